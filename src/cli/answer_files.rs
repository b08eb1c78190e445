//! Every file is written through here, under one rule: replace only what gridcount made from the same input, by the
//! same subcommand, and what holds no other corrections than the new file does.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use gridcount::checksum;

use super::names::{self, Product};
use super::stamp::{Format, Origin};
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
    /// The checksum of the user's corrections, if any go into the file.
    corrections: Option<u32>,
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
    Corrected,
}

impl Source {
    /// `content` is the checksum of its bytes, if they are known.
    pub fn new(path: &Path, content: Option<u32>) -> Self {
        Self { path: path.to_owned(), content, corrections: None }
    }

    /// The same input with some `corrections`, in any words that tell them from others.
    pub fn corrected(&self, corrections: &[String]) -> Self {
        let sum = checksum(corrections.join("\n").as_bytes());
        Self { corrections: (!corrections.is_empty()).then_some(sum), ..self.clone() }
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
        self.store_with(sources, &path, product.format, |file| file.write_all(bytes))
    }

    /// Has `fill` write a file that is made from `sources`: at `path`, or else under the first numbered name that is
    /// free.
    pub fn store_with(
        &self,
        sources: &[Source],
        path: &Path,
        format: Format,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Stored, String> {
        let claim = |path: &Path| self.claim(sources, path, format);
        let free =
            names::alternatives(path).find(|path| claim(path).is_none()).expect("numbers do not run out");
        let warning = claim(path).filter(|_| free != path).map(|claim| {
            let why = match claim {
                Claim::Users => "is yours",
                Claim::ReadOnly => "is read-only",
                Claim::OtherInput => "was made from another input or by another command",
                Claim::Corrected => "has other corrections in it",
            };
            format!(
                "{} {why}, so it was left as it is and {} was written",
                text::name(path),
                text::name(&free)
            )
        });
        files::write_with(&free, |file| {
            fill(file)?;
            format.stamp(file, &self.origin(&sources[0], &free))
        })?;
        Ok(Stored { path: text::name(&free), warning })
    }

    /// Why writing at `path` would lose something, if it would.
    pub fn claim(&self, sources: &[Source], path: &Path, format: Format) -> Option<Claim> {
        // Writing over a folder fails, and says so.
        let old = fs::symlink_metadata(path).ok().filter(|old| !old.is_dir())?;
        if !old.is_file() || path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)) {
            return Some(Claim::Users);
        } else if old.permissions().readonly() {
            return Some(Claim::ReadOnly);
        }
        let Some(made) = format.origin(path) else { return (old.len() > 0).then_some(Claim::Users) };
        if !sources.iter().any(|source| made.matches(&self.origin(source, path))) {
            return Some(Claim::OtherInput);
        }
        (made.corrections.is_some() && made.corrections != sources[0].corrections).then_some(Claim::Corrected)
    }

    fn origin(&self, source: &Source, file: &Path) -> Origin {
        let way = way(&Path::new(".").join(file.parent().unwrap_or(file)), &source.path);
        let of = |path: &Path| checksum(path.as_os_str().as_encoded_bytes());
        // A pipe lies nowhere, so only its content tells one from the next.
        let place = way.as_deref().map(of).or(source.content).unwrap_or_else(|| of(&source.path));
        Origin {
            command: self.command.to_owned(),
            corrections: source.corrections,
            place,
            content: source.content,
        }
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
