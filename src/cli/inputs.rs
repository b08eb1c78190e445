//! Turns the paths on the command line into a lazy list of files to answer, walking any folders.

use std::io;
use std::path::{Path, PathBuf};

use crate::Picture;
use walkdir::{DirEntry, WalkDir};

use super::names::{BaseNames, OutputKind, UsedNames, has_picture_extension, is_corrections_name};
use super::skipped::{Reason, Skipped};
use super::stamp::Format;
use super::{files, text};

/// One file to answer.
#[derive(Clone)]
pub struct Input {
    /// As given, or as found under a folder that was given; `-` for standard input.
    pub path: PathBuf,
    /// The path of its output files without their endings, if they go beside it: `scans/may/photo`.
    base_beside: PathBuf,
    /// The same path relative to the `--out` folder, which no other input shares: `may/photo`.
    base_in_output: PathBuf,
    /// Why it cannot be read, if walking the folder already showed that.
    error: Option<String>,
}

impl Input {
    /// The path of its answers without their endings, in `folder` or else beside it.
    pub fn base(&self, folder: Option<&Path>) -> PathBuf {
        folder.map_or_else(|| self.base_beside.clone(), |folder| folder.join(&self.base_in_output))
    }

    /// Its bytes, or why there are none.
    pub fn read(&self) -> Result<Vec<u8>, String> {
        self.error.clone().map_or_else(|| files::read(&self.path), Err)
    }

    fn unreadable(path: PathBuf, error: String) -> Self {
        Self { path, base_beside: PathBuf::new(), base_in_output: PathBuf::new(), error: Some(error) }
    }
}

/// Every input under `paths`, in order. A folder's entries come sorted by name, its files first.
///
/// Files in a folder that get no answer are added to `skipped`. That includes PDFs, unless `with_pdfs` is set.
pub fn find<'a>(
    paths: &'a [PathBuf],
    skipped: &'a Skipped,
    with_pdfs: bool,
) -> impl Iterator<Item = Input> + Send + 'a {
    // A base is how the names of a file's outputs start: `photo` for `photo.jpg`.
    let mut bases = BaseNames::default();
    // The names taken so far at the top of the `--out` folder. A repeated name gets a number.
    let (mut file_names, mut folder_names) = (UsedNames::default(), UsedNames::default());
    paths.iter().flat_map(move |path| -> Box<dyn Iterator<Item = Input> + Send + 'a> {
        if !is_folder(path) {
            let base = if files::is_standard_input(path) { "stdin".as_ref() } else { bases.base_of(path) };
            // A pipe has no folder, so its answers go in the current one.
            let base_beside = if path.is_file() { path.with_file_name(base) } else { base.into() };
            let base_in_output = file_names.reserve(base).into();
            return Box::new(std::iter::once(Input {
                path: path.clone(),
                base_beside,
                base_in_output,
                error: None,
            }));
        }
        // With one input folder, the output mirrors its contents. With several, each gets a subfolder of its name.
        let own_name = path.canonicalize().ok().and_then(|path| Some(path.file_name()?.to_owned()));
        let subfolder =
            (paths.len() > 1).then(|| folder_names.reserve(&own_name.unwrap_or_else(|| "root".into())));
        let mut inputs = walk(path, subfolder.unwrap_or_default().into(), skipped, with_pdfs);
        // A folder without pictures yields one input that fails, so that the user is told.
        let first = inputs
            .next()
            .unwrap_or_else(|| Input::unreadable(path.clone(), "this folder holds no pictures".into()));
        Box::new(std::iter::once(first).chain(inputs))
    })
}

/// The input of a command that takes just one, unless it is a folder.
pub fn single_file(path: &PathBuf) -> Option<Input> {
    find(std::slice::from_ref(path), &Skipped::default(), false).next().filter(|_| !is_folder(path))
}

pub fn is_pdf(path: &Path) -> bool {
    path.is_file() && crate::Document::starts_a_pdf(&files::read_head(path))
}

pub fn is_folder(path: &Path) -> bool {
    !files::is_standard_input(path) && path.is_dir()
}

fn walk<'a>(
    root: &'a Path,
    subfolder: PathBuf,
    skipped: &'a Skipped,
    with_pdfs: bool,
) -> impl Iterator<Item = Input> + Send + 'a {
    let mut bases = BaseNames::default();
    let entries = WalkDir::new(root)
        .follow_links(true)
        .sort_by(|a, b| (a.file_type().is_dir(), a.file_name()).cmp(&(b.file_type().is_dir(), b.file_name())))
        .into_iter()
        .filter_entry(|entry| {
            let is_hidden = entry.depth() > 0 && entry.is_hidden();
            if is_hidden {
                skipped.add(entry.path(), Reason::Hidden);
            }
            !is_hidden
        });
    entries.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if let Some(reason) = reason_to_skip(&entry, with_pdfs) => {
            skipped.add(entry.path(), reason);
            None
        }
        Ok(entry) => {
            let base = bases.base_of(entry.path());
            let base_in_output = subfolder.join(entry.relative_path().with_file_name(base));
            let (path, base_beside) = (entry.path().to_owned(), entry.path().with_file_name(base));
            Some(Input { path, base_beside, base_in_output, error: None })
        }
        Err(error) => {
            // The only error without an I/O cause is a link back to an enclosing folder, which is ignored.
            let (path, cause) = (error.path().unwrap_or(root), error.io_error()?);
            if !could_hide_a_picture(path, cause) {
                skipped.add(path, Reason::NotAPicture);
                return None;
            }
            Some(Input::unreadable(path.to_owned(), text::describe_error(cause)))
        }
    })
}

/// Why a file in a folder gets no answer. Returns `None` for a picture, by name or content, unless gridcount wrote it.
fn reason_to_skip(entry: &DirEntry, with_pdfs: bool) -> Option<Reason> {
    let path = entry.path();
    if !entry.file_type().is_file() {
        return Some(Reason::NotAPicture);
    }
    // gridcount stamps each file that it writes with its origin, which names the subcommand.
    let stamp = Format::from_extension(path).and_then(|format| Some((format, format.read_origin(path)?)));
    let is_own_output = stamp.is_some_and(|(format, origin)| {
        // A picture from `gridcount make` is there to be counted.
        let is_new_puzzle = format == Format::Png && origin.command == "make";
        !is_new_puzzle
    });
    if is_own_output || is_corrections_name(path) || OutputKind::is_answer_name(path) {
        Some(Reason::OwnFile)
    } else if has_picture_extension(path) || Picture::recognises(&files::read_head(path)) {
        None
    } else if is_pdf(path) {
        (!with_pdfs).then_some(Reason::Pdf)
    } else {
        Some(Reason::of_other_file(path))
    }
}

/// Whether an unreadable entry should be reported: a locked folder or a dead link to a picture, but no other dead link.
fn could_hide_a_picture(path: &Path, cause: &io::Error) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden
        && (has_picture_extension(path)
            || !path.is_symlink()
            || cause.kind() == io::ErrorKind::PermissionDenied)
}
