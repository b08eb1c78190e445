//! What answers are called, so that no two inputs share one.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::stamp::Format;

/// Extensions that promise a picture, readable or not.
const PICTURE_EXTENSIONS: [&str; 19] = [
    "avif", "bmp", "dib", "gif", "heic", "heif", "hif", "jfif", "jpe", "jpeg", "jpg", "jxl", "pjpeg", "png",
    "svg", "svgz", "tif", "tiff", "webp",
];

const CORRECTIONS: &str = "corrections.json";

/// A kind of file that is written for an input.
#[derive(Clone, Copy, PartialEq)]
pub struct Product<'a> {
    /// What the JSON calls it.
    pub key: &'static str,
    word: &'a str,
    pub format: Format,
}

impl<'a> Product<'a> {
    pub const ANSWER: Self = Self { key: "answer", word: "answer", format: Format::Png };
    pub const SHEET: Self = Self { key: "sheet", word: "sheet", format: Format::Png };
    pub const KEY: Self = Self { key: "key", word: "key", format: Format::Png };
    pub const GIF: Self = Self { key: "gif", word: "answer", format: Format::Gif };
    pub const FIGURE: Self = Self { key: "figure", word: "figure", format: Format::Json };

    /// The picture of a stage of the reading.
    pub fn stage(word: &'a str) -> Self {
        Self { key: "stage", word, format: Format::Png }
    }

    /// Its usual path, such as `photo.answer.png`.
    pub fn path(self, base: &Path) -> PathBuf {
        base.with_added_extension(self.word).with_added_extension(self.format.extension())
    }

    /// Whether the file is named like an answer picture. Chat apps and editors strip its stamp.
    pub fn names_an_answer(path: &Path) -> bool {
        let word = path.file_stem().and_then(|stem| Path::new(stem).extension());
        [Self::ANSWER, Self::SHEET, Self::GIF].iter().any(|product| {
            word == Some(product.word.as_ref())
                && path.extension() == Some(product.format.extension().as_ref())
        })
    }
}

/// Where the corrections to an input are kept. It has the input's whole name, which no other file can change.
pub fn corrections_of(input: &Path) -> PathBuf {
    input.with_added_extension(CORRECTIONS)
}

pub fn names_corrections(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(CORRECTIONS.as_bytes())
}

pub fn has_picture_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| PICTURE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// The paths that a file may take, best first: `photo.answer.png`, `photo.answer-2.png` and so on.
pub fn alternatives(path: &Path) -> impl Iterator<Item = PathBuf> {
    let extension = path.extension().unwrap_or_default();
    numbered(path.file_stem().unwrap_or_default())
        .map(move |stem| path.with_file_name(stem).with_added_extension(extension))
}

/// `name`, `name-2`, `name-3` and so on.
fn numbered(name: &OsStr) -> impl Iterator<Item = OsString> {
    let later = (2_u64..).map(move |number| [name, format!("-{number}").as_ref()].into_iter().collect());
    std::iter::once(name.to_owned()).chain(later)
}

/// Names that differ only in case are one name on many disks.
fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

/// Names that have been given out in one folder.
#[derive(Default)]
pub struct Taken(HashSet<String>);

impl Taken {
    /// The name, with a number added if it was given out before.
    pub fn claim(&mut self, name: &OsStr) -> OsString {
        numbered(name).find(|name| self.0.insert(folded(name))).expect("numbers do not run out")
    }
}

/// Chooses the base of a file's answers: `photo` for `photo.jpg`, but `photo.jpg` beside a `photo.png`.
///
/// It goes by what is on the disk, not by what is in this run, so that separate runs agree.
#[derive(Default)]
pub struct Bases {
    /// The folder that was listed last; inputs mostly come folder by folder.
    folder: Option<PathBuf>,
    stems: HashMap<String, Rivals>,
}

/// How many files could want one stem.
#[derive(Clone, Copy, Default)]
struct Rivals {
    /// Pictures with this stem, and files whose whole name it is.
    first: u32,
    /// Other files with this stem, which give way: a `photo.txt` does not rename the photo's answer.
    second: u32,
}

impl Bases {
    pub fn of<'a>(&mut self, file: &'a Path) -> &'a OsStr {
        let (Some(folder), Some(name), Some(stem)) = (file.parent(), file.file_name(), file.file_stem())
        else {
            return file.as_os_str();
        };
        if self.folder.as_deref() != Some(folder) {
            self.list(folder);
        }
        let Rivals { first, second } = self.stems.get(&folded(stem)).copied().unwrap_or_default();
        let wanting = if has_picture_extension(file) { first } else { first + second };
        if wanting > 1 { name } else { stem }
    }

    fn list(&mut self, folder: &Path) {
        self.folder = Some(folder.to_owned());
        self.stems.clear();
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        for entry in entries.filter(|entry| !entry.file_type().is_ok_and(|kind| kind.is_dir())) {
            let name = PathBuf::from(entry.file_name());
            if Product::names_an_answer(&name) {
                continue;
            }
            self.stems.entry(folded(name.as_os_str())).or_default().first += 1;
            if let Some(stem) = name.extension().and(name.file_stem()) {
                let rivals = self.stems.entry(folded(stem)).or_default();
                *(if has_picture_extension(&name) { &mut rivals.first } else { &mut rivals.second }) += 1;
            }
        }
    }
}
