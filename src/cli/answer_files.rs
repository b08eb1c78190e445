//! Every file is written through here, under one rule: replace only what gridcount made from the same input, by the
//! same subcommand, and what nobody has corrected.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use super::names::{self, Product};
use super::stamp::{Format, Origin, checksum};
use super::{files, text};

pub struct AnswerFiles {
    command: &'static str,
    /// Files named on the command line, which stay even if an earlier run made them.
    inputs: HashSet<PathBuf>,
}

/// An input, as far as its files depend on it.
#[derive(Clone)]
pub struct Source {
    path: PathBuf,
    content: Option<u32>,
    /// Whether the user's corrections went into the file. It then gets no stamp, which makes it theirs.
    is_mended: bool,
}

/// Where a file went.
pub struct Stored {
    pub path: String,
    /// Says why, if that is not the usual place.
    pub warning: Option<String>,
}

/// Why a file must stay.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Users,
    ReadOnly,
    OtherInput,
}

impl Source {
    pub fn new(path: &Path, bytes: Option<&[u8]>) -> Self {
        Self { path: path.to_owned(), content: bytes.map(checksum), is_mended: false }
    }

    pub fn mended(&self, is_mended: bool) -> Self {
        Self { is_mended, ..self.clone() }
    }
}

impl AnswerFiles {
    pub fn new<'a>(command: &'static str, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self { command, inputs: inputs.into_iter().filter_map(|path| path.canonicalize().ok()).collect() }
    }

    /// Writes one of an input's answers, whose name starts with `base`.
    pub fn store(
        &self,
        source: &Source,
        base: &Path,
        product: Product,
        bytes: &[u8],
    ) -> Result<Stored, String> {
        let (sources, path) = (std::slice::from_ref(source), product.path(base));
        self.store_with(sources, &path, product.format, Some(bytes), |file| file.write_all(bytes))
    }

    /// Has `fill` write a file that is made from `sources`: at `path`, or else under the first numbered name that is
    /// free. `bytes` are what it will write, if that is known.
    pub fn store_with(
        &self,
        sources: &[Source],
        path: &Path,
        format: Format,
        bytes: Option<&[u8]>,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Stored, String> {
        let claim = |path: &Path| self.claim(sources, path, format, bytes);
        let free =
            names::alternatives(path).find(|path| claim(path).is_none()).expect("numbers do not run out");
        let warning = claim(path).filter(|_| free != path).map(|claim| {
            let why = ["is yours", "is read-only", "was made from another input or by another command"]
                [claim as usize];
            format!(
                "{} {why}, so it was left as it is and {} was written",
                text::name(path),
                text::name(&free)
            )
        });
        files::write_with(&free, |file| {
            fill(file)?;
            if sources[0].is_mended { Ok(()) } else { format.stamp(file, &self.origin(&sources[0], &free)) }
        })?;
        Ok(Stored { path: text::name(&free), warning })
    }

    /// Why writing at `path` would lose something, if it would.
    pub fn claim(
        &self,
        sources: &[Source],
        path: &Path,
        format: Format,
        bytes: Option<&[u8]>,
    ) -> Option<Claim> {
        // Writing over a folder fails, and says so.
        let old = fs::symlink_metadata(path).ok().filter(|old| !old.is_dir())?;
        if !old.is_file() || path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)) {
            return Some(Claim::Users);
        } else if old.permissions().readonly() {
            return Some(Claim::ReadOnly);
        }
        let is_unchanged =
            |bytes: &[u8]| old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes);
        match format.origin(path) {
            Some(made) if sources.iter().any(|source| made.matches(&self.origin(source, path))) => None,
            Some(_) => Some(Claim::OtherInput),
            None => (old.len() > 0 && !bytes.is_some_and(is_unchanged)).then_some(Claim::Users),
        }
    }

    fn origin(&self, source: &Source, file: &Path) -> Origin {
        let way = way(&Path::new(".").join(file.parent().unwrap_or(file)), &source.path);
        let of = |path: &Path| checksum(path.as_os_str().as_encoded_bytes());
        // A pipe lies nowhere, so only its content tells one from the next.
        let place = way.as_deref().map(of).or(source.content).unwrap_or_else(|| of(&source.path));
        Origin { command: self.command.to_owned(), place, content: source.content }
    }
}

/// The relative path from a folder to a file or folder, unless that is a pipe.
fn way(folder: &Path, input: &Path) -> Option<PathBuf> {
    if files::is_standard_input(input) || !(input.is_file() || input.is_dir()) {
        return None;
    }
    let (from, to) = (folder.canonicalize().ok()?, input.canonicalize().ok()?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    Some(
        from.components()
            .skip(shared)
            .map(|_| Component::ParentDir)
            .chain(to.components().skip(shared))
            .collect(),
    )
}
