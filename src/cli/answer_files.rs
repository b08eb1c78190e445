//! Writes output files without destroying anything of the user's.
//!
//! An existing file is replaced only if the same subcommand made it from the same input, and it holds no corrections
//! that the new file lacks. Otherwise the new file gets a numbered name. Each file's [stamp](super::stamp) tells how it
//! was made.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use crate::checksum;

use super::names::{self, OutputKind};
use super::stamp::{Format, Origin};
use super::{files, text};

/// Writes the output files of one run.
pub struct AnswerFiles {
    command: &'static str,
    /// Files named on the command line. They are never replaced, even if an earlier run made them.
    inputs: HashSet<PathBuf>,
}

/// What an output file is made from: an input, and any corrections to it.
#[derive(Clone)]
pub struct InputIdentity {
    path: PathBuf,
    /// The checksum of the input's bytes, if they are known.
    content: Option<u32>,
    /// The checksum of the user's corrections, if any go into the file.
    corrections: Option<u32>,
}

/// A file that has been written.
pub struct Stored {
    pub path: String,
    /// Explains the name, if the usual one was taken.
    pub warning: Option<String>,
}

/// Why an existing file must not be replaced.
#[derive(Clone, Copy, PartialEq)]
pub enum KeepReason {
    MadeByUser,
    ReadOnly,
    OtherInput,
    HasCorrections,
}

impl InputIdentity {
    pub fn new(path: &Path, content: Option<u32>) -> Self {
        Self { path: path.to_owned(), content, corrections: None }
    }

    /// Adds `corrections`, given as any text that tells different corrections apart.
    pub fn with_corrections(&self, corrections: &[String]) -> Self {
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
        identity: &InputIdentity,
        base: &Path,
        kind: OutputKind,
        bytes: &[u8],
    ) -> Result<Stored, String> {
        let (identities, path) = (std::slice::from_ref(identity), kind.path(base));
        self.store_with(identities, &path, kind.format, |file| file.write_all(bytes))
    }

    /// Calls `fill` to write a file that is made from these inputs. If the file at `path` must be kept, the new one
    /// takes the first free numbered name.
    pub fn store_with(
        &self,
        identities: &[InputIdentity],
        path: &Path,
        format: Format,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<Stored, String> {
        let reason_to_keep = |path: &Path| self.reason_to_keep(identities, path, format);
        let free = names::alternatives(path)
            .find(|path| reason_to_keep(path).is_none())
            .expect("numbers do not run out");
        let warning = reason_to_keep(path).filter(|_| free != path).map(|reason| {
            let why = match reason {
                KeepReason::MadeByUser => "is yours",
                KeepReason::ReadOnly => "is read-only",
                KeepReason::OtherInput => "was made from another input or by another command",
                KeepReason::HasCorrections => "has other corrections in it",
            };
            format!(
                "{} {why}, so it was left as it is and {} was written",
                text::path_name(path),
                text::path_name(&free)
            )
        });
        files::write_with(&free, |file| {
            fill(file)?;
            format.stamp(file, &self.origin(&identities[0], &free))
        })?;
        Ok(Stored { path: text::path_name(&free), warning })
    }

    /// Why the file at `path` must be kept, or `None` if it can be written.
    pub fn reason_to_keep(
        &self,
        identities: &[InputIdentity],
        path: &Path,
        format: Format,
    ) -> Option<KeepReason> {
        // A folder needs no protection: writing over it fails with a clear error.
        let old = fs::symlink_metadata(path).ok().filter(|old| !old.is_dir())?;
        let is_input = path.canonicalize().is_ok_and(|path| self.inputs.contains(&path));
        if is_input || !old.is_file() {
            return Some(KeepReason::MadeByUser);
        } else if old.permissions().readonly() {
            return Some(KeepReason::ReadOnly);
        }
        let Some(old_origin) = format.read_origin(path) else {
            return (old.len() > 0).then_some(KeepReason::MadeByUser);
        };
        if !identities.iter().any(|identity| old_origin.is_same_input(&self.origin(identity, path))) {
            return Some(KeepReason::OtherInput);
        }
        let would_lose_corrections =
            old_origin.corrections.is_some() && old_origin.corrections != identities[0].corrections;
        would_lose_corrections.then_some(KeepReason::HasCorrections)
    }

    fn origin(&self, identity: &InputIdentity, file: &Path) -> Origin {
        let folder = Path::new(".").join(file.parent().unwrap_or(file));
        let relative = relative_path(&folder, &identity.path);
        let checksum_of = |path: &Path| checksum(path.as_os_str().as_encoded_bytes());
        // Piped input has no path, so it is identified by its content.
        let place = relative
            .as_deref()
            .map(checksum_of)
            .or(identity.content)
            .unwrap_or_else(|| checksum_of(&identity.path));
        Origin {
            command: self.command.to_owned(),
            corrections: identity.corrections,
            place,
            content: identity.content,
        }
    }
}

/// The relative path from a folder to a file or folder, unless that is a pipe.
fn relative_path(folder: &Path, input: &Path) -> Option<PathBuf> {
    if files::is_standard_input(input) || !(input.is_file() || input.is_dir()) {
        return None;
    }
    let (from, to) = (folder.canonicalize().ok()?, input.canonicalize().ok()?);
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let upwards = from.components().skip(shared).map(|_| Component::ParentDir);
    Some(upwards.chain(to.components().skip(shared)).collect())
}
