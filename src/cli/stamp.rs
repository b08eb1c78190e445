//! Marks each file that is written with what it was made from, so that a later run knows which it may replace.
//!
//! The stamp comes last in the file, in a comment of its format: `gridcount:COMMAND:PLACE:CONTENT:SEAL`. The three
//! numbers are checksums of where the input lies, of what it holds, and of all the file before the seal.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use flate2::{Crc, CrcReader};

use super::files;

const NAME: &str = "gridcount:";
/// How much of a file's end holds its stamp, in bytes.
const TAIL: u64 = 128;
/// The characters in a checksum.
const DIGITS: usize = 8;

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
    /// The way from the file to its input, which stays the same when both are moved.
    pub place: u32,
    /// A report has none.
    pub content: Option<u32>,
}

/// Whose a file is that is already there.
pub enum Maker {
    Gridcount(Origin),
    /// A release that did not say what it made the file from.
    Unstamped,
    /// That includes a file of gridcount's that was edited.
    User,
}

pub fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}

impl Origin {
    /// An input that was edited or moved is still the same input.
    pub fn matches(&self, other: &Self) -> bool {
        let has_same_content = self.content.is_some() && self.content == other.content;
        self.command == other.command && (self.place == other.place || has_same_content)
    }
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["png", "gif", "json", "html", "svg"][self as usize]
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

    /// What opens a comment of so many bytes.
    fn opening(self, length: usize) -> Vec<u8> {
        match self {
            Self::Png => [&(length as u32 + 7).to_be_bytes()[..], b"tEXtSource\0"].concat(),
            Self::Gif => vec![0x21, 0xfe, length as u8],
            Self::Json => b",\n  \"stamp\": \"".into(),
            Self::Html | Self::Svg => b"<!-- ".into(),
        }
    }

    fn closing(self, stamp: &str) -> Vec<u8> {
        let closing: &[u8] = match self {
            Self::Png => &checksum(&[b"tEXtSource\0", stamp.as_bytes()].concat()).to_be_bytes(),
            Self::Gif => b"\0",
            Self::Json => b"\"",
            Self::Html | Self::Svg => b" -->\n",
        };
        [closing, self.ending()].concat()
    }

    /// Stamps a whole file of this format.
    pub fn stamp(self, file: &mut File, origin: &Origin) -> io::Result<()> {
        let digits = |sum: Option<u32>| sum.map(|sum| format!("{sum:08x}")).unwrap_or_default();
        let unsealed =
            format!("{NAME}{}:{}:{}:", origin.command, digits(Some(origin.place)), digits(origin.content));
        file.seek(SeekFrom::End(-(self.ending().len() as i64)))?;
        file.write_all(&[&self.opening(unsealed.len() + DIGITS), unsealed.as_bytes()].concat())?;
        let length = file.stream_position()?;
        let seal = digits(Some(seal(file, length)?));
        file.write_all(&[seal.as_bytes(), &self.closing(&(unsealed + &seal))].concat())
    }

    /// Who made the file at `path`.
    pub fn maker(self, path: &Path) -> Maker {
        let head = files::head(path);
        let start: &[u8] = match self {
            Self::Png => b"\x89PNG",
            Self::Gif => b"GIF8",
            Self::Json => b"{",
            Self::Html => b"<!doctype html>",
            Self::Svg => b"<svg",
        };
        match File::open(path).ok().and_then(|mut file| self.stamped(&mut file)) {
            Some(maker) => maker,
            // An editor that keeps comments moves them to the head.
            None if head.starts_with(start) && files::is_marked(&head) && find_name(&head).is_none() => {
                Maker::Unstamped
            }
            None => Maker::User,
        }
    }

    /// None if the file has no stamp.
    fn stamped(self, file: &mut File) -> Option<Maker> {
        let (start, mut tail) = (file.metadata().ok()?.len().saturating_sub(TAIL), Vec::new());
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut tail)).ok()?;
        let at = find_name(&tail)?;
        let text = String::from_utf8_lossy(&tail[at..]);
        let [name, command, place, content, rest] = Vec::from_iter(text.splitn(5, ':')).try_into().ok()?;
        let (before, number) = (text.len() - rest.len(), |digits| u32::from_str_radix(digits, 16).ok());
        let stamp = [name, command, place, content, rest.get(..DIGITS)?].join(":");
        let is_intact = number(&rest[..DIGITS]) == seal(file, start + (at + before) as u64).ok()
            && tail.get(at + stamp.len()..) == Some(&self.closing(&stamp));
        let origin = Origin { command: command.to_owned(), place: number(place)?, content: number(content) };
        Some(if is_intact { Maker::Gridcount(origin) } else { Maker::User })
    }
}

fn find_name(bytes: &[u8]) -> Option<usize> {
    bytes.windows(NAME.len()).rposition(|window| window == NAME.as_bytes())
}

/// The checksum of the first bytes of a file, which is left just after them.
fn seal(file: &mut File, length: u64) -> io::Result<u32> {
    file.rewind()?;
    let mut reader = CrcReader::new(file.take(length));
    io::copy(&mut reader, &mut io::sink())?;
    Ok(reader.crc().sum())
}
