//! Decompresses a PDF stream strictly and within a size limit.
//!
//! hayro verifies no checksums, and takes as much memory as a stream asks for.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{FromBytes, Stream};

use super::PictureError;
use crate::budget::Budget;

/// The largest factor by which run-length decoding can expand its data: 2 bytes become 128.
const MAX_RUN_LENGTH_EXPANSION: f64 = 64.0;

/// Returns the stream's data, with any picture codec still in place, or `None` if it is damaged. Fails if it would
/// exceed the `budget`.
pub fn decompress<'a>(stream: &Stream<'a>, budget: &Budget) -> Result<Option<Cow<'a, [u8]>>, PictureError> {
    let mut data = stream.raw_data();
    for filter in stream.filters() {
        let mut output = LimitedBuffer { data: Vec::new(), budget, limit_check: Ok(()) };
        let is_intact = match filter {
            Filter::FlateDecode => inflate(&data, &mut output),
            Filter::LzwDecode => {
                // LZW has several variants and no checksum, so this only checks the size, and hayro decodes it.
                let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
                drop(decoder.into_stream(&mut output).decode_all(&*data));
                output.limit_check?;
                return Ok(stream.decoded().ok());
            }
            Filter::RunLengthDecode => {
                budget.check_room(MAX_RUN_LENGTH_EXPANSION * data.len() as f64)?;
                decode_with_hayro("RunLengthDecode", &data, &mut output)
            }
            Filter::Ascii85Decode => decode_with_hayro("ASCII85Decode", &data, &mut output),
            Filter::AsciiHexDecode => decode_with_hayro("ASCIIHexDecode", &data, &mut output),
            _ => continue,
        };
        output.limit_check?;
        if !is_intact {
            return Ok(None);
        }
        data = output.data.into();
    }
    Ok(Some(data))
}

/// A buffer that refuses to grow beyond a budget.
struct LimitedBuffer<'a> {
    data: Vec<u8>,
    budget: &'a Budget,
    limit_check: Result<(), PictureError>,
}

impl Write for LimitedBuffer<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.limit_check = self.budget.check_room((self.data.len() + more.len()) as f64);
        self.limit_check.clone().map_err(io::Error::other)?;
        self.data.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Decompresses Flate data, and returns whether it was intact. A missing checksum or header is accepted, since some
/// writers leave them out.
fn inflate(compressed: &[u8], output: &mut LimitedBuffer) -> bool {
    let mut copy = |decoder: &mut dyn Read| {
        output.data.clear();
        io::copy(decoder, output).is_ok()
    };
    if compressed.trim_ascii().is_empty() || copy(&mut ZlibDecoder::new(compressed)) {
        return true;
    }
    let has_header = compressed
        .first_chunk()
        .is_some_and(|&header| u16::from_be_bytes(header) % 31 == 0 && header[0] & 0xf == 8);
    let mut decoder = DeflateDecoder::new(&compressed[if has_header { 2 } else { 0 }..]);
    // Data that has a complete checksum after it has failed that checksum above, and so is damaged.
    copy(&mut decoder) && decoder.total_in() as usize + 2 + size_of::<u32>() > compressed.len()
}

/// Undoes one filter with hayro's decoder, and returns whether that succeeded.
fn decode_with_hayro(filter: &str, data: &[u8], output: &mut LimitedBuffer) -> bool {
    let stream_object =
        [format!("<</Filter/{filter}/Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"]
            .concat();
    Stream::from_bytes(&stream_object)
        .and_then(|stream| output.write_all(&stream.decoded().ok()?).ok())
        .is_some()
}
