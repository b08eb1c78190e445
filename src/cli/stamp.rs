//! Marks each file that is written with what it was made from, so that a later run knows which it may replace.
//!
//! The stamp comes last in the file, in a comment of its format: `gridcount:COMMAND:PLACE:CONTENT:SEAL`. The three
//! numbers are checksums of where the input lies, of what it holds, and of all the file before the seal. A file with
//! the user's corrections in it has `+` and their checksum after the command.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::checksum;
use flate2::{Crc, CrcReader};

const PREFIX: &str = "gridcount:";
/// How many bytes at the end of a file are searched for a stamp. It must cover the longest stamp and file ending.
const MAX_TAIL_BYTES: u64 = 128;
/// The length of a checksum in hexadecimal.
const CHECKSUM_DIGITS: usize = 8;
/// The type of a PNG text chunk, and its keyword.
const PNG_COMMENT: &[u8] = b"tEXtSource\0";
/// The part of [`PNG_COMMENT`] that counts towards the length of the chunk: all but the four bytes of its type.
const PNG_KEYWORD_BYTES: u32 = PNG_COMMENT.len() as u32 - 4;

/// The formats that gridcount writes.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Png,
    Gif,
    Json,
    Html,
    Svg,
}

/// What a file was made from.
#[derive(Clone, PartialEq)]
pub struct Origin {
    pub command: String,
    /// The checksum of the corrections that went into it, if any did.
    pub corrections: Option<u32>,
    /// The checksum of the relative path from the file to its input. It stays the same if both are moved together.
    pub place: u32,
    /// The checksum of the input's bytes. A report has none, since it has many inputs.
    pub content: Option<u32>,
}

impl Origin {
    /// Whether both were made by one subcommand from one input. That input may since have been edited or moved.
    pub fn is_same_input(&self, other: &Self) -> bool {
        let has_same_content = self.content.is_some() && self.content == other.content;
        self.command == other.command && (self.place == other.place || has_same_content)
    }
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["png", "gif", "json", "html", "svg"][self as usize]
    }

    /// The format that a path's extension names.
    pub fn from_extension(path: &Path) -> Option<Self> {
        let formats = [Self::Png, Self::Gif, Self::Json, Self::Html, Self::Svg];
        formats.into_iter().find(|format| path.extension() == Some(format.extension().as_ref()))
    }

    /// What a file ends with. The stamp goes before that.
    fn ending(self) -> &'static [u8] {
        match self {
            Self::Png => b"\0\0\0\0IEND\xae\x42\x60\x82",
            Self::Gif => b";",
            Self::Json => b"\n}\n",
            Self::Html | Self::Svg => b"",
        }
    }

    /// The stamp and the ending of a file, given the checksum of all that goes before them.
    fn tail(self, mut seal: Crc, origin: &Origin) -> Vec<u8> {
        let content = origin.content.map(|sum| format!("{sum:08x}")).unwrap_or_default();
        let corrections = origin.corrections.map(|sum| format!("+{sum:08x}")).unwrap_or_default();
        let unsealed = format!("{PREFIX}{}{corrections}:{:08x}:{content}:", origin.command, origin.place);
        let length = unsealed.len() + CHECKSUM_DIGITS;
        let opening = match self {
            Self::Png => [&(length as u32 + PNG_KEYWORD_BYTES).to_be_bytes()[..], PNG_COMMENT].concat(),
            // A comment extension, with one block of data.
            Self::Gif => vec![0x21, 0xfe, length as u8],
            Self::Json => b",\n  \"stamp\": \"".into(),
            Self::Html | Self::Svg => b"<!-- ".into(),
        };
        seal.update(&[&opening, unsealed.as_bytes()].concat());
        let stamp = format!("{unsealed}{:08x}", seal.sum()).into_bytes();
        let closing: &[u8] = match self {
            Self::Png => &checksum(&[PNG_COMMENT, &stamp].concat()).to_be_bytes(),
            Self::Gif => b"\0",
            Self::Json => b"\"",
            Self::Html | Self::Svg => b" -->\n",
        };
        [&opening, &stamp, closing, self.ending()].concat()
    }

    /// Stamps a whole file of this format.
    pub fn stamp(self, file: &mut File, origin: &Origin) -> io::Result<()> {
        let body = checksum_without_tail(file, self.ending().len())?;
        file.write_all(&self.tail(body, origin))
    }

    /// Reads the stamp of the file at `path`. Returns `None` if it has none, or if the file was changed afterwards.
    pub fn read_origin(self, path: &Path) -> Option<Origin> {
        let (mut file, mut tail) = (File::open(path).ok()?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(MAX_TAIL_BYTES))).ok()?;
        file.read_to_end(&mut tail).ok()?;
        let text = String::from_utf8_lossy(&tail);
        let mut fields = text.rsplit_once(PREFIX)?.1.split(':');
        let number = |text| u32::from_str_radix(text, 16).ok();
        let mut command = fields.next()?.split('+');
        let origin = Origin {
            command: command.next()?.to_owned(),
            corrections: command.next().and_then(number),
            place: number(fields.next()?)?,
            content: number(fields.next()?),
        };
        let body = checksum_without_tail(&mut file, self.tail(Crc::new(), &origin).len()).ok()?;
        tail.ends_with(&self.tail(body, &origin)).then_some(origin)
    }
}

/// The checksum of a file without its `last` bytes. Leaves the file positioned just before them.
fn checksum_without_tail(file: &mut File, last: usize) -> io::Result<Crc> {
    let (length, mut crc) = (file.seek(SeekFrom::End(-(last as i64)))?, Crc::new());
    file.rewind()?;
    let mut reader = CrcReader::new(file.take(length));
    io::copy(&mut reader, &mut io::sink())?;
    crc.combine(reader.crc());
    Ok(crc)
}
