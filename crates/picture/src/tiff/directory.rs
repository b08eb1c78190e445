//! The directories of a TIFF or BigTIFF file: for each picture, its tags and their values.

use std::collections::{BTreeMap, BTreeSet};

use crate::{MAX_PAGES, PictureError};

/// The most tags of a directory that are read. Real ones have a few dozen.
const MOST_TAGS: u64 = 500;
/// A picture up to this many pixels long is a preview, even unmarked, beside a much longer one.
const PREVIEW_SIDE: u32 = 320;
/// How many times longer that one is.
const PREVIEW_FACTOR: u32 = 4;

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
    StripLengths = 279,
    XResolution = 282,
    YResolution = 283,
    PlanarConfiguration = 284,
    Group3Options = 292,
    Predictor = 317,
    ColourMap = 320,
    TileWidth = 322,
    TileHeight = 323,
    TileOffsets = 324,
    TileLengths = 325,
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

#[derive(Clone, Copy)]
pub struct File<'a> {
    pub bytes: &'a [u8],
    pub is_big_endian: bool,
    /// The bytes in an offset: 8 in BigTIFF, and else 4.
    word: usize,
}

pub struct Directory<'a> {
    pub file: File<'a>,
    /// For each tag, the bytes in one of its numbers, and all its bytes.
    fields: BTreeMap<u64, (usize, &'a [u8])>,
    next: u64,
}

/// The directories that hold pages, as opposed to previews and masks. There is at least one.
pub fn pages(bytes: &[u8]) -> Result<Vec<Directory<'_>>, PictureError> {
    let word = if bytes.iter().take(4).any(|&byte| byte == b'+') { 8 } else { 4 };
    let file = File { bytes, is_big_endian: bytes.starts_with(b"MM"), word };
    let (mut offset, mut seen) =
        (file.number_at(word as u64, word).ok_or(PictureError::Truncated)?, BTreeSet::new());
    let mut all = Vec::new();
    while offset != 0 && seen.insert(offset) {
        let directory = file.directory(offset).ok_or(PictureError::Truncated)?;
        let whole = directory.numbers(Tag::SubDirectories).next().filter(|_| directory.is_marked_lesser());
        offset = directory.next;
        all.extend([Some(directory), whole.and_then(|offset| file.directory(offset))].into_iter().flatten());
        if all.len() > MAX_PAGES {
            return Err(PictureError::TooManyPages);
        }
    }
    if all.iter().any(|directory| !directory.is_marked_lesser()) {
        all.retain(|directory| !directory.is_marked_lesser());
    }
    let longest =
        all.iter().map(Directory::longer_side).max().ok_or(PictureError::damaged("it has no pages"))?;
    all.retain(|directory| directory.longer_side() >= PREVIEW_SIDE.min(longest / PREVIEW_FACTOR));
    Ok(all)
}

impl<'a> File<'a> {
    pub fn number(self, bytes: &[u8]) -> u64 {
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    }

    pub fn from(self, offset: u64) -> Option<&'a [u8]> {
        self.bytes.get(usize::try_from(offset).ok()?..)
    }

    fn number_at(self, offset: u64, size: usize) -> Option<u64> {
        Some(self.number(self.from(offset)?.get(..size)?))
    }

    /// None if the file ends before it or one of its values does.
    fn directory(self, offset: u64) -> Option<Directory<'a>> {
        let (count_size, entry_size) = (if self.word == 8 { 8 } else { 2 }, 4 + 2 * self.word);
        let count = self.number_at(offset, count_size)?.min(MOST_TAGS) as usize;
        let (entries, rest) = self.from(offset)?[count_size..].split_at_checked(count * entry_size)?;
        let mut fields = BTreeMap::new();
        for entry in entries.chunks_exact(entry_size) {
            let (tag, kind) = (self.number(&entry[..2]), self.number(&entry[2..4]));
            let (count, place) = entry[4..].split_at(self.word);
            let (size, numbers) = match kind {
                3 | 8 => (2, 1),
                4 | 9 | 11 | 13 => (4, 1),
                5 | 10 => (4, 2),
                12 | 16..=18 => (8, 1),
                _ => (1, 1),
            };
            let length = usize::try_from(self.number(count)).ok()?.checked_mul(size * numbers)?;
            let values = place.get(..length).or_else(|| self.from(self.number(place))?.get(..length));
            // Editors leave makers' tags and text pointing nowhere.
            match values {
                Some(values) => drop(fields.insert(tag, (size, values))),
                None if kind == 2 || tag > Tag::Subsampling as u64 => {}
                None => return None,
            }
        }
        Some(Directory {
            file: self,
            fields,
            next: rest.get(..self.word).map_or(0, |next| self.number(next)),
        })
    }
}

impl<'a> Directory<'a> {
    pub fn bytes(&self, tag: Tag) -> &'a [u8] {
        self.fields.get(&(tag as u64)).map_or(&[], |field| field.1)
    }

    /// A fraction comes as two numbers.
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

    /// Whether it says that it is a preview or a mask.
    fn is_marked_lesser(&self) -> bool {
        self.number(Tag::SubfileType).is_some_and(|kind| kind & 0b101 != 0)
            || self.number(Tag::OldSubfileType) == Some(2)
    }
}
