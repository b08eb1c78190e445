//! Chooses the names of output files, so that no two inputs write to the same one.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::stamp::Format;

/// Extensions of picture files, including some that gridcount cannot decode and so must report.
const PICTURE_EXTENSIONS: [&str; 19] = [
    "avif", "bmp", "dib", "gif", "heic", "heif", "hif", "jfif", "jpe", "jpeg", "jpg", "jxl", "pjpeg", "png",
    "svg", "svgz", "tif", "tiff", "webp",
];

const CORRECTIONS: &str = "corrections.json";

/// A kind of file that is written for an input.
#[derive(Clone, Copy, PartialEq)]
pub struct OutputKind<'a> {
    /// What the JSON calls it.
    pub key: &'static str,
    /// The word before the extension, as in `photo.answer.png`.
    word: &'a str,
    pub format: Format,
}

impl<'a> OutputKind<'a> {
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

    /// Whether the file is named like an answer picture. The name matters, because chat apps and editors strip the stamp.
    pub fn is_answer_name(path: &Path) -> bool {
        let word = path.file_stem().and_then(|stem| Path::new(stem).extension());
        [Self::ANSWER, Self::SHEET, Self::GIF].iter().any(|kind| {
            word == Some(kind.word.as_ref()) && path.extension() == Some(kind.format.extension().as_ref())
        })
    }
}

/// Where an input's corrections are saved. This uses the input's full name, so it does not depend on other files.
pub fn corrections_path(input: &Path) -> PathBuf {
    input.with_added_extension(CORRECTIONS)
}

pub fn is_corrections_name(path: &Path) -> bool {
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
fn case_folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase()
}

/// Names that have been given out in one folder.
#[derive(Default)]
pub struct UsedNames(HashSet<String>);

impl UsedNames {
    /// Marks a name as used and returns it, with a number added if it was used before.
    pub fn reserve(&mut self, name: &OsStr) -> OsString {
        numbered(name).find(|name| self.0.insert(case_folded(name))).expect("numbers do not run out")
    }
}

/// Chooses how the names of a file's outputs start: `photo` for `photo.jpg`, but `photo.jpg` beside a `photo.png`.
///
/// It goes by what is on the disk, not by what is in this run, so that separate runs agree.
#[derive(Default)]
pub struct BaseNames {
    /// The folder that `stems` describes. One is enough, since inputs mostly come folder by folder.
    folder: Option<PathBuf>,
    stems: HashMap<String, StemUsers>,
}

/// How many files in a folder could use one stem, such as `photo`, for their outputs.
#[derive(Clone, Copy, Default)]
struct StemUsers {
    /// Pictures with this stem, and files whose whole name it is.
    with_priority: u32,
    /// Other files with this stem, which give way: a `photo.txt` does not rename the photo's answer.
    others: u32,
}

impl BaseNames {
    pub fn base_of<'a>(&mut self, file: &'a Path) -> &'a OsStr {
        let (Some(folder), Some(name), Some(stem)) = (file.parent(), file.file_name(), file.file_stem())
        else {
            return file.as_os_str();
        };
        if self.folder.as_deref() != Some(folder) {
            self.scan(folder);
        }
        let StemUsers { with_priority, others } =
            self.stems.get(&case_folded(stem)).copied().unwrap_or_default();
        let competing = if has_picture_extension(file) { with_priority } else { with_priority + others };
        if competing > 1 { name } else { stem }
    }

    fn scan(&mut self, folder: &Path) {
        self.folder = Some(folder.to_owned());
        self.stems.clear();
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        for entry in entries.filter(|entry| !entry.file_type().is_ok_and(|kind| kind.is_dir())) {
            let name = PathBuf::from(entry.file_name());
            if OutputKind::is_answer_name(&name) {
                continue;
            }
            self.stems.entry(case_folded(name.as_os_str())).or_default().with_priority += 1;
            if let Some(stem) = name.extension().and(name.file_stem()) {
                let users = self.stems.entry(case_folded(stem)).or_default();
                if has_picture_extension(&name) {
                    users.with_priority += 1;
                } else {
                    users.others += 1;
                }
            }
        }
    }
}
