//! The file of corrections that lies beside an input.

use std::io::Write;
use std::path::{Path, PathBuf};

use gridcount::{Corrections, SavedFigure};

use crate::cli::{files, names, text};

/// An input's saved corrections, as this run changes them.
#[derive(Default)]
pub struct Saved {
    /// None for a pipe, which has no place for them.
    path: Option<PathBuf>,
    corrections: Corrections,
}

impl Saved {
    /// Those beside `input`, if there are any.
    pub fn beside(input: &Path) -> Result<Self, String> {
        let path =
            (input.is_file() && !files::is_standard_input(input)).then(|| names::corrections_of(input));
        let read = |path: &Path| {
            let corrections = files::read(path)
                .and_then(|bytes| Corrections::parse(&bytes).map_err(|error| error.to_string()));
            corrections.map_err(|cause| {
                format!("{}: {cause}. --no-corrections answers without it", text::name(path))
            })
        };
        let corrections = path.as_deref().filter(|path| path.exists()).map(read).transpose()?;
        Ok(Self { path, corrections: corrections.unwrap_or_default() })
    }

    pub fn title(&self) -> Option<&str> {
        self.corrections.title.as_deref()
    }

    /// Whether any are for a page that a file of so many `pages` does not have.
    pub fn has_other_pages(&self, pages: usize) -> bool {
        self.corrections.figures.iter().any(|figure| !(1..=pages).contains(&figure.page))
    }

    pub fn on_page(&self, page: usize) -> Vec<SavedFigure> {
        self.corrections.figures.iter().filter(|figure| figure.page == page).cloned().collect()
    }

    /// Replaces the figures of a `page` that lie at some `places` by `figures`. Gives the file's name if it is written.
    pub fn replace(
        &mut self,
        page: usize,
        places: &[[f64; 4]],
        figures: Vec<SavedFigure>,
    ) -> Result<Option<String>, String> {
        let before = self.corrections.to_json();
        self.corrections.figures.retain(|old| old.page != page || !places.contains(&old.place));
        self.corrections.figures.extend(figures);
        self.corrections.figures.sort_by_key(|figure| figure.page);
        let after = self.corrections.to_json();
        if after == before {
            return Ok(None);
        }
        let path =
            self.path.as_deref().ok_or("--save-corrections needs a file to lie beside, and not a pipe")?;
        if path.symlink_metadata().is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(format!("cannot write {}: it is read-only, or no plain file", text::name(path)));
        }
        files::write_with(path, |file| file.write_all(after.as_bytes()))?;
        Ok(Some(text::name(path)))
    }
}
