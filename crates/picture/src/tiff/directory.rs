//! Parses the image file directories (IFDs) of a TIFF or BigTIFF file, which hold each page's tags and their values.

use std::collections::{BTreeMap, BTreeSet};

use crate::{MAX_PAGES, PictureError};

/// Largest number of tags read from a directory. Real ones have a few dozen. A higher value lets a malformed file take
/// longer; a lower one could drop tags that are needed.
const MAX_TAGS: u64 = 500;
/// Longer side, in pixels, below which an unmarked image may be a preview. A higher value drops small real pages; a
/// lower one keeps thumbnails as pages.
const MAX_PREVIEW_SIDE_PX: u32 = 320;
/// Factor by which the file's largest image must be longer than an unmarked preview. A higher value keeps thumbnails as
/// pages; a lower one drops small real pages.
const MIN_PAGE_TO_PREVIEW_RATIO: u32 = 4;

/// The tags that are read, by their numbers in the specification.
#[derive(Clone, Copy)]
pub enum Tag {
    SubfileType = 254,
    OldSubfileType = 255,
    Width = 256,
    Height = 257,
    BitsPerSample = 258,
    Compression = 259,
    Photometric = 262,
    FillOrder = 266,
    StripOffsets = 273,
    Orientation = 274,
    SamplesPerPixel = 277,
    RowsPerStrip = 278,
    StripByteCounts = 279,
    XResolution = 282,
    YResolution = 283,
    PlanarConfiguration = 284,
    Group3Options = 292,
    Predictor = 317,
    ColourMap = 320,
    TileWidth = 322,
    TileHeight = 323,
    TileOffsets = 324,
    TileByteCounts = 325,
    SubDirectories = 330,
    ExtraSamples = 338,
    SampleFormat = 339,
    JpegTables = 347,
    OldJpegOffset = 513,
    OldJpegLength = 514,
    OldJpegRestartInterval = 515,
    OldJpegQuantisation = 519,
    OldJpegDcTables = 520,
    OldJpegAcTables = 521,
    Subsampling = 530,
}

/// A file's bytes, and how numbers are encoded in it.
#[derive(Clone, Copy)]
pub struct TiffFile<'a> {
    pub bytes: &'a [u8],
    pub is_big_endian: bool,
    /// Size of an offset in bytes: 8 in BigTIFF, and otherwise 4.
    offset_bytes: usize,
}

/// The tags of one image.
pub struct Directory<'a> {
    pub file: TiffFile<'a>,
    /// For each tag, the size in bytes of one number, and the bytes of all its numbers.
    fields: BTreeMap<u64, (usize, &'a [u8])>,
    /// Offset of the next directory, or 0 after the last.
    next: u64,
}

/// The directories that hold pages, as opposed to previews and masks. There is at least one.
pub fn pages(bytes: &[u8]) -> Result<Vec<Directory<'_>>, PictureError> {
    let offset_bytes = if bytes.iter().take(4).any(|&byte| byte == b'+') { 8 } else { 4 };
    let file = TiffFile { bytes, is_big_endian: bytes.starts_with(b"MM"), offset_bytes };
    let (mut offset, mut seen) =
        (file.number_at(offset_bytes as u64, offset_bytes).ok_or(PictureError::Truncated)?, BTreeSet::new());
    let mut all = Vec::new();
    while offset != 0 && seen.insert(offset) {
        let directory = file.directory(offset).ok_or(PictureError::Truncated)?;
        let full_size_offset =
            directory.numbers(Tag::SubDirectories).next().filter(|_| directory.is_preview_or_mask());
        offset = directory.next;
        all.push(directory);
        all.extend(full_size_offset.and_then(|offset| file.directory(offset)));
        if all.len() > MAX_PAGES {
            return Err(PictureError::TooManyPages);
        }
    }
    if all.iter().any(|directory| !directory.is_preview_or_mask()) {
        all.retain(|directory| !directory.is_preview_or_mask());
    }
    let longest =
        all.iter().map(Directory::longer_side).max().ok_or(PictureError::damaged("it has no pages"))?;
    all.retain(|directory| {
        directory.longer_side() >= MAX_PREVIEW_SIDE_PX.min(longest / MIN_PAGE_TO_PREVIEW_RATIO)
    });
    Ok(all)
}

impl<'a> TiffFile<'a> {
    /// Reads an unsigned integer in the file's byte order.
    pub fn number(self, bytes: &[u8]) -> u64 {
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    }

    /// Returns the bytes from `offset` to the end of the file.
    pub fn bytes_from(self, offset: u64) -> Option<&'a [u8]> {
        self.bytes.get(usize::try_from(offset).ok()?..)
    }

    fn number_at(self, offset: u64, size: usize) -> Option<u64> {
        Some(self.number(self.bytes_from(offset)?.get(..size)?))
    }

    /// Parses the directory at `offset`. Returns `None` if it, or a value that may be needed, lies beyond the file's
    /// end.
    fn directory(self, offset: u64) -> Option<Directory<'a>> {
        let (count_size, entry_size) =
            (if self.offset_bytes == 8 { 8 } else { 2 }, 4 + 2 * self.offset_bytes);
        let count = self.number_at(offset, count_size)?.min(MAX_TAGS) as usize;
        let (entries, rest) = self.bytes_from(offset)?[count_size..].split_at_checked(count * entry_size)?;
        let mut fields = BTreeMap::new();
        for entry in entries.chunks_exact(entry_size) {
            let (tag, type_code) = (self.number(&entry[..2]), self.number(&entry[2..4]));
            let (count, value_or_offset) = entry[4..].split_at(self.offset_bytes);
            // The bytes in one number, and the numbers in one value: two for a rational.
            let (size, numbers) = match type_code {
                3 | 8 => (2, 1),
                4 | 9 | 11 | 13 => (4, 1),
                5 | 10 => (4, 2),
                12 | 16..=18 => (8, 1),
                _ => (1, 1),
            };
            let length = usize::try_from(self.number(count)).ok()?.checked_mul(size * numbers)?;
            let values = value_or_offset
                .get(..length)
                .or_else(|| self.bytes_from(self.number(value_or_offset))?.get(..length));
            // Editors leave text and private tags with invalid offsets, which does no harm.
            match values {
                Some(values) => drop(fields.insert(tag, (size, values))),
                None if type_code == 2 || tag > Tag::Subsampling as u64 => {}
                None => return None,
            }
        }
        Some(Directory {
            file: self,
            fields,
            next: rest.get(..self.offset_bytes).map_or(0, |next| self.number(next)),
        })
    }
}

impl<'a> Directory<'a> {
    pub fn bytes(&self, tag: Tag) -> &'a [u8] {
        self.fields.get(&(tag as u64)).map_or(&[], |field| field.1)
    }

    /// Iterates over a tag's values. A rational gives its numerator and then its denominator.
    pub fn numbers(&self, tag: Tag) -> impl Iterator<Item = u64> + use<'a> {
        let (file, size) = (self.file, self.fields.get(&(tag as u64)).map_or(1, |field| field.0));
        self.bytes(tag).chunks_exact(size).map(move |bytes| file.number(bytes))
    }

    pub fn number(&self, tag: Tag) -> Option<u32> {
        self.numbers(tag).next().map(|number| number.try_into().unwrap_or(u32::MAX))
    }

    pub fn fraction(&self, tag: Tag) -> Option<f64> {
        let mut numbers = self.numbers(tag).map(|number| number as f64);
        Some(numbers.next()? / numbers.next().unwrap_or(1.0))
    }

    pub fn size(&self) -> (u32, u32) {
        (self.number(Tag::Width).unwrap_or(0), self.number(Tag::Height).unwrap_or(0))
    }

    fn longer_side(&self) -> u32 {
        self.size().0.max(self.size().1)
    }

    /// Whether the tags mark this image as a preview or a mask.
    fn is_preview_or_mask(&self) -> bool {
        self.number(Tag::SubfileType).is_some_and(|flags| flags & 0b101 != 0)
            || self.number(Tag::OldSubfileType) == Some(2)
    }
}
