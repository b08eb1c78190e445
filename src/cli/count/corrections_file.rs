//! The file of corrections that lies beside an input.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::{Corrections, SavedFigure};

use crate::cli::{files, names, text};

/// An input's saved corrections, as this run changes them.
#[derive(Default)]
pub struct CorrectionsFile {
    /// `None` for piped input, which has no file to save them beside.
    path: Option<PathBuf>,
    corrections: Corrections,
}

impl CorrectionsFile {
    /// Loads the corrections that lie beside `input`. There are none if that file does not exist.
    pub fn beside(input: &Path) -> Result<Self, String> {
        let path =
            (input.is_file() && !files::is_standard_input(input)).then(|| names::corrections_path(input));
        let read = |path: &Path| {
            let corrections = files::read(path)
                .and_then(|bytes| Corrections::parse(&bytes).map_err(|error| error.to_string()));
            corrections.map_err(|cause| {
                format!("{}: {cause}. --no-corrections answers without it", text::path_name(path))
            })
        };
        let corrections = path.as_deref().filter(|path| path.exists()).map(read).transpose()?;
        Ok(Self { path, corrections: corrections.unwrap_or_default() })
    }

    pub fn title(&self) -> Option<&str> {
        self.corrections.title.as_deref()
    }

    pub fn missing_pages_note(&self, page_count: usize) -> Option<String> {
        self.corrections.missing_pages_note(page_count)
    }

    pub fn on_page(&self, page: usize) -> Vec<SavedFigure> {
        self.corrections.figures.iter().filter(|figure| figure.page == page).cloned().collect()
    }

    /// Removes the figures at these `places` on a page, and adds `figures`. If that changes anything, writes the file
    /// and returns its name.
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
            self.path.as_deref().ok_or("--save-corrections needs a file to save them beside, not a pipe")?;
        if path.symlink_metadata().is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
            return Err(format!(
                "cannot write {}: it is read-only, or not a regular file",
                text::path_name(path)
            ));
        }
        files::write_with(path, |file| file.write_all(after.as_bytes()))?;
        Ok(Some(text::path_name(path)))
    }
}
