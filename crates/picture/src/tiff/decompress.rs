//! Decompresses one strip or tile of a TIFF page: LZW, Deflate, PackBits or a fax code.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use hayro_ccitt::{DecodeSettings, DecoderContext, EncodingMode};
use weezl::BitOrder;

use super::directory::{Directory, Tag};
use super::layout::{Compression, SampleLayout};
use crate::PictureError;

/// The bytes of a chunk, and whether a damaged row had to be skipped.
pub struct Decompressed<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub has_damaged_rows: bool,
}

/// Decompresses `data` to at least `length` bytes, or fails if it holds fewer.
pub fn decompress<'a>(
    data: &'a [u8],
    length: usize,
    layout: &SampleLayout,
    page: &Directory,
) -> Result<Decompressed<'a>, PictureError> {
    let is_uncompressed = layout.compression == Compression::None;
    let mut data = Cow::Borrowed(if is_uncompressed { &data[..length.min(data.len())] } else { data });
    if page.number(Tag::FillOrder) == Some(2) {
        data.to_mut().iter_mut().for_each(|byte| *byte = byte.reverse_bits());
    }
    let mut has_damaged_rows = false;
    let bytes = match layout.compression {
        Compression::Lzw => lzw(&data, length)?.into(),
        Compression::Deflate => deflate(&data, length)?.into(),
        Compression::PackBits => pack_bits(&data, length).into(),
        Compression::ModifiedHuffman | Compression::Group3 | Compression::Group4 => {
            let strict_result =
                fax(&data, length, layout, page, true).ok().filter(|bytes| bytes.len() >= length);
            has_damaged_rows = strict_result.is_none();
            strict_result.map_or_else(|| fax(&data, length, layout, page, false), Ok)?.into()
        }
        Compression::None | Compression::Jpeg | Compression::OldJpeg => data,
    };
    if bytes.len() < length {
        return Err(PictureError::Truncated);
    }
    Ok(Decompressed { bytes, has_damaged_rows })
}

fn lzw(mut data: &[u8], length: usize) -> Result<Vec<u8>, PictureError> {
    // Files from before TIFF 6 put the low bit first, which shows in their first code.
    let mut decoder = match data {
        [0, second, ..] if second & 1 == 1 => weezl::decode::Decoder::new(BitOrder::Lsb, 8),
        _ => weezl::decode::Decoder::with_tiff_size_switch(BitOrder::Msb, 8),
    };
    let (mut bytes, mut filled) = (vec![0; length], 0);
    while filled < length {
        let step = decoder.decode_bytes(data, &mut bytes[filled..]);
        (data, filled) = (&data[step.consumed_in..], filled + step.consumed_out);
        if filled < length && !matches!(step.status.map_err(PictureError::damaged)?, weezl::LzwStatus::Ok) {
            break;
        }
    }
    bytes.truncate(filled);
    Ok(bytes)
}

fn deflate(data: &[u8], length: usize) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    // Asking for one byte more reaches the checksum.
    match flate2::bufread::ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes) {
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(PictureError::damaged(error)),
        _ => Ok(bytes),
    }
}

fn pack_bits(mut data: &[u8], length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(&count) = data.split_off_first().filter(|_| bytes.len() < length) {
        match count {
            ..128 => {
                bytes.extend(data.split_off(..data.len().min(usize::from(count) + 1)).unwrap_or_default())
            }
            128 => {}
            _ => bytes.extend(data.split_off_first().into_iter().cycle().take(257 - usize::from(count))),
        }
    }
    bytes
}

/// Decodes a CCITT fax code. Unless `strict`, it carries on after a damaged row.
fn fax(
    data: &[u8],
    length: usize,
    layout: &SampleLayout,
    page: &Directory,
    strict: bool,
) -> Result<Vec<u8>, PictureError> {
    let is_2d = page.number(Tag::Group3Options).is_some_and(|options| options & 1 == 1);
    let mut context = DecoderContext::new(DecodeSettings {
        columns: layout.chunk[0] as u32,
        rows: (length / layout.row_bytes()) as u32,
        end_of_block: layout.compression != Compression::ModifiedHuffman,
        end_of_line: false,
        rows_are_byte_aligned: layout.compression == Compression::ModifiedHuffman,
        encoding: match layout.compression {
            Compression::Group4 => EncodingMode::Group4,
            Compression::Group3 if is_2d => EncodingMode::Group3_2D,
            _ => EncodingMode::Group3_1D,
        },
        strict,
    });
    let mut rows = FaxRows { bytes: Vec::new(), row_bytes: layout.row_bytes() };
    match hayro_ccitt::decode(data, &mut rows, &mut context) {
        Err(error) if rows.bytes.len() < length => Err(PictureError::damaged(error)),
        _ => Ok(rows.bytes),
    }
}

/// Rows of one bit a pixel, set where the fax is black.
struct FaxRows {
    bytes: Vec<u8>,
    row_bytes: usize,
}

impl hayro_ccitt::Decoder for FaxRows {
    fn push_row(&mut self, changes: &[u32]) {
        let (start, width) = (self.bytes.len(), 8 * self.row_bytes);
        self.bytes.resize(start + self.row_bytes, 0);
        for black in changes.chunks(2) {
            for x in black[0] as usize..black.get(1).map_or(width, |&end| width.min(end as usize)) {
                self.bytes[start + x / 8] |= 0x80 >> (x % 8);
            }
        }
    }
}
