//! Unpacks a stream strictly and within a limit. hayro checks no checksum, and takes as much memory as a stream asks.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{FromBytes, Stream};

use super::PictureError;
use crate::work::Allowance;

/// The most times that run-length coding can pack its data.
const RUN_LENGTH: f64 = 64.0;

/// The stream's data, without any predictor or picture codec undone; none if it is damaged.
pub fn unpacked<'a>(stream: &Stream<'a>, bytes: &Allowance) -> Result<Option<Cow<'a, [u8]>>, PictureError> {
    let mut data = stream.raw_data();
    for filter in stream.filters() {
        let mut plain = Limited { data: Vec::new(), bytes, refusal: Ok(()) };
        let is_whole = match filter {
            Filter::FlateDecode => inflate(&data, &mut plain),
            Filter::LzwDecode => {
                // Its variants differ, and it has no checksum, so this only measures it.
                let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
                drop(decoder.into_stream(&mut plain).decode_all(&*data));
                plain.refusal?;
                return Ok(stream.decoded().ok());
            }
            Filter::RunLengthDecode => {
                bytes.admits(RUN_LENGTH * data.len() as f64)?;
                by_hayro("RunLengthDecode", &data, &mut plain)
            }
            Filter::Ascii85Decode => by_hayro("ASCII85Decode", &data, &mut plain),
            Filter::AsciiHexDecode => by_hayro("ASCIIHexDecode", &data, &mut plain),
            _ => continue,
        };
        plain.refusal?;
        if !is_whole {
            return Ok(None);
        }
        data = plain.data.into();
    }
    Ok(Some(data))
}

struct Limited<'a> {
    data: Vec<u8>,
    bytes: &'a Allowance,
    refusal: Result<(), PictureError>,
}

impl Write for Limited<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.refusal = self.bytes.admits((self.data.len() + more.len()) as f64);
        self.refusal.clone().map_err(io::Error::other)?;
        self.data.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Some writers leave out the checksum or the header, which loses nothing.
fn inflate(packed: &[u8], plain: &mut Limited) -> bool {
    let mut copy = |decoder: &mut dyn Read| {
        plain.data.clear();
        io::copy(decoder, plain).is_ok()
    };
    if packed.trim_ascii().is_empty() || copy(&mut ZlibDecoder::new(packed)) {
        return true;
    }
    let has_header = packed
        .first_chunk()
        .is_some_and(|&header| u16::from_be_bytes(header) % 31 == 0 && header[0] & 0xf == 8);
    let mut decoder = DeflateDecoder::new(&packed[if has_header { 2 } else { 0 }..]);
    copy(&mut decoder) && decoder.total_in() as usize + 2 + size_of::<u32>() > packed.len()
}

/// Undoes one filter.
fn by_hayro(filter: &str, data: &[u8], plain: &mut Limited) -> bool {
    let alone =
        [format!("<</Filter/{filter}/Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"]
            .concat();
    Stream::from_bytes(&alone).and_then(|stream| plain.write_all(&stream.decoded().ok()?).ok()).is_some()
}
