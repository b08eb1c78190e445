//! The files in a folder that get no answer, and why.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::{terminal, text};

/// How many files are listed for each reason; the rest are only counted. A longer list would bury the run's summary.
const MAX_NAMED: usize = 5;
const OFFICE_EXTENSIONS: [&str; 10] =
    ["doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "ppsx", "odp", "key"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Pdf,
    Office,
    NotAPicture,
    Hidden,
    OwnFile,
}

impl Reason {
    /// For a file that is neither a picture nor a PDF.
    pub fn of_other_file(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if OFFICE_EXTENSIONS.iter().any(|&office| extension == office) {
            Self::Office
        } else {
            Self::NotAPicture
        }
    }
}

/// For each reason, the first names and the number of files. A hidden folder counts as one.
#[derive(Default)]
pub struct Skipped(Mutex<BTreeMap<Reason, (Vec<String>, usize)>>);

impl Skipped {
    pub fn add(&self, path: &Path, reason: Reason) {
        let mut reasons = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (names, count) = reasons.entry(reason).or_default();
        if *count < MAX_NAMED {
            names.push(text::path_name(path));
        }
        *count += 1;
    }

    /// Prints a line for each reason, and returns the total in words if any files were skipped.
    /// `pdf_advice` tells the user how to have a PDF answered.
    pub fn report(&self, pdf_advice: &str) -> Option<String> {
        let reasons = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for (reason, (names, count)) in reasons.iter() {
            let why = match reason {
                Reason::Pdf => &format!("PDF; {pdf_advice}"),
                Reason::Office => "office document; save it as PDF first",
                Reason::NotAPicture => "not a picture; name a figure file to have it read",
                Reason::Hidden => "hidden",
                Reason::OwnFile => "made by gridcount",
            };
            let more =
                if *count > names.len() { format!(" and {} more", count - names.len()) } else { "".into() };
            terminal::inform(&format!("skipped {}{more} ({why})", names.join(", ")));
        }
        let total: usize = reasons.values().map(|(_, count)| count).sum();
        (total > 0).then(|| format!("{total} {} skipped", if total == 1 { "file" } else { "files" }))
    }
}
