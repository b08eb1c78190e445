//! Puts answers where they belong, and never over a file of the user's.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::inputs::Input;
use super::names::Product;
use super::{files, text};

/// Where a run's answers go.
pub struct Shelf {
    folder: Option<PathBuf>,
    /// Files named on the command line, which stay even if an earlier run made them.
    inputs: HashSet<PathBuf>,
}

/// Where a file went.
pub struct Stored {
    pub path: String,
    /// Says why, if that is not the usual place.
    pub warning: Option<String>,
}

impl Shelf {
    /// A shelf in `folder`, or else beside each input.
    pub fn new<'a>(folder: Option<&Path>, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let inputs = inputs.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
        Self { folder: folder.map(Path::to_owned), inputs }
    }

    /// Writes one of an input's answers under the first of its names that is free.
    pub fn store(&self, input: &Input, product: Product, bytes: &[u8]) -> Result<Stored, String> {
        let base = input.base(self.folder.as_deref());
        let mut warning = None;
        for path in product.paths(&base) {
            if self.must_keep(&path, bytes) {
                warning.get_or_insert_with(|| {
                    format!("{} is yours, so it was left as it is", text::name(&path))
                });
            } else {
                files::write(&path, bytes)?;
                return Ok(Stored { path: text::name(&path), warning });
            }
        }
        unreachable!("numbers do not run out")
    }

    pub fn is_input(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.inputs.contains(&path))
    }

    /// Whether writing would lose something: an input, an edited figure, or someone else's picture.
    fn must_keep(&self, path: &Path, bytes: &[u8]) -> bool {
        let Some(old) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return false };
        let unchanged = || old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes);
        self.is_input(path) || !(files::is_marked(&files::head(path)) || unchanged())
    }
}
