//! From the paths on the command line to a lazy list of inputs, folders walked.

use std::io;
use std::path::{Path, PathBuf};

use gridcount::Picture;
use walkdir::{DirEntry, WalkDir};

use super::names::{Bases, Product, Taken, has_picture_extension, names_corrections};
use super::skipped::{Reason, Skipped};
use super::stamp::Format;
use super::{files, text};

/// One file to answer.
#[derive(Clone)]
pub struct Input {
    /// As given, or as found under a folder that was given; `-` for standard input.
    pub path: PathBuf,
    /// The base of its answers' names when they lie beside it: `scans/may/photo`.
    beside: PathBuf,
    /// The same within a folder for answers, unlike any other input's: `may/photo`.
    mirrored: PathBuf,
    /// What went wrong in looking for it.
    fault: Option<String>,
}

impl Input {
    /// The path of its answers without their endings, in `folder` or else beside it.
    pub fn base(&self, folder: Option<&Path>) -> PathBuf {
        folder.map_or_else(|| self.beside.clone(), |folder| folder.join(&self.mirrored))
    }

    /// Its bytes, or why there are none.
    pub fn read(&self) -> Result<Vec<u8>, String> {
        self.fault.clone().map_or_else(|| files::read(&self.path), Err)
    }

    fn faulty(path: PathBuf, fault: String) -> Self {
        Self { path, beside: PathBuf::new(), mirrored: PathBuf::new(), fault: Some(fault) }
    }
}

/// Every input under `paths`, in order. A folder's entries come sorted by name, its files first.
pub fn find<'a>(
    paths: &'a [PathBuf],
    skipped: &'a Skipped,
    with_pdfs: bool,
) -> impl Iterator<Item = Input> + Send + 'a {
    let (mut bases, mut taken_by_files, mut taken_by_folders) =
        (Bases::default(), Taken::default(), Taken::default());
    paths.iter().flat_map(move |path| -> Box<dyn Iterator<Item = Input> + Send + 'a> {
        if !is_folder(path) {
            let base = if files::is_standard_input(path) { "stdin".as_ref() } else { bases.of(path) };
            // A pipe has no folder to speak of, so its answers go in the current one.
            let beside = if path.is_file() { path.with_file_name(base) } else { base.into() };
            let mirrored = taken_by_files.claim(base).into();
            return Box::new(std::iter::once(Input { path: path.clone(), beside, mirrored, fault: None }));
        }
        // A lone folder's tree is mirrored as it is; among others, each keeps its own name.
        let own_name = path.canonicalize().ok().and_then(|path| Some(path.file_name()?.to_owned()));
        let branch =
            (paths.len() > 1).then(|| taken_by_folders.claim(&own_name.unwrap_or_else(|| "root".into())));
        let mut inputs = walk(path, branch.unwrap_or_default().into(), skipped, with_pdfs);
        let first = inputs
            .next()
            .unwrap_or_else(|| Input::faulty(path.clone(), "this folder holds no pictures".into()));
        Box::new(std::iter::once(first).chain(inputs))
    })
}

/// The input of a command that takes just one, unless it is a folder.
pub fn only(path: &PathBuf) -> Option<Input> {
    find(std::slice::from_ref(path), &Skipped::default(), false).next().filter(|_| !is_folder(path))
}

pub fn is_pdf(path: &Path) -> bool {
    path.is_file() && gridcount::Document::starts_a_pdf(&files::head(path))
}

pub fn is_folder(path: &Path) -> bool {
    !files::is_standard_input(path) && path.is_dir()
}

fn walk<'a>(
    root: &'a Path,
    branch: PathBuf,
    skipped: &'a Skipped,
    with_pdfs: bool,
) -> impl Iterator<Item = Input> + Send + 'a {
    let mut bases = Bases::default();
    let entries = WalkDir::new(root)
        .follow_links(true)
        .sort_by(|a, b| (a.file_type().is_dir(), a.file_name()).cmp(&(b.file_type().is_dir(), b.file_name())))
        .into_iter()
        .filter_entry(|entry| {
            let is_hidden = entry.depth() > 0 && entry.is_hidden();
            is_hidden.then(|| skipped.add(entry.path(), Reason::Hidden)).is_none()
        });
    entries.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if let Some(reason) = reason_to_skip(&entry, with_pdfs) => {
            skipped.add(entry.path(), reason);
            None
        }
        Ok(entry) => {
            let base = bases.of(entry.path());
            let mirrored = branch.join(entry.relative_path().with_file_name(base));
            let (path, beside) = (entry.path().to_owned(), entry.path().with_file_name(base));
            Some(Input { path, beside, mirrored, fault: None })
        }
        Err(error) => {
            let (path, cause) = (error.path().unwrap_or(root), error.io_error()?);
            if !could_hide_a_picture(path, cause) {
                skipped.add(path, Reason::NotAPicture);
                return None;
            }
            Some(Input::faulty(path.to_owned(), text::cause(cause)))
        }
    })
}

/// None for a file that claims to be a picture, by name or by content, and that is no answer from this program.
fn reason_to_skip(entry: &DirEntry, with_pdfs: bool) -> Option<Reason> {
    let path = entry.path();
    if !entry.file_type().is_file() {
        return Some(Reason::NotAPicture);
    }
    let origin = Format::of(path).and_then(|format| Some((format, format.origin(path)?)));
    // The picture of a puzzle that was made is there to be counted.
    let is_own = origin.is_some_and(|(format, origin)| (format, &*origin.command) != (Format::Png, "make"));
    if is_own || names_corrections(path) || Product::names_an_answer(path) {
        Some(Reason::OwnFile)
    } else if has_picture_extension(path) || Picture::recognises(&files::head(path)) {
        None
    } else if is_pdf(path) {
        (!with_pdfs).then_some(Reason::Pdf)
    } else {
        Some(Reason::of_other_file(path))
    }
}

/// A closed folder or a dead link to a picture is worth a line; other dead links are not.
fn could_hide_a_picture(path: &Path, cause: &io::Error) -> bool {
    let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden
        && (has_picture_extension(path)
            || !path.is_symlink()
            || cause.kind() == io::ErrorKind::PermissionDenied)
}
