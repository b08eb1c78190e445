//! Saves and loads a user's corrections to one puzzle file. `docs/corrections.md` describes the format.
//!
//! The corrected figure is stored, and not the edits that led to it, so a later release cannot change the result.

mod stored;

use serde::{Deserialize, Serialize};

use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::as_text;
pub(crate) use stored::StoredReading;

/// The version of the file format.
const VERSION: u32 = 1;

/// What a user has changed about the figures of one file.
///
/// ```
/// use gridcount::{Corrections, Edit, Figures, Point, PuzzleFile, Question};
///
/// let (file, question) = (PuzzleFile::open(b"+-+-+\n| | |\n+-+-+".to_vec())?, Question::default());
/// let mut corrections = Corrections::default();
/// let page = file.answers(1, &question, Figures::Main, &corrections)?;
/// let mended = page.answers[0].mended(Edit::Drop(Point::new(1.0, 0.5)))?;
/// corrections.figures.extend(mended.saved(1, Figures::Main, file.checksum()));
///
/// let reopened = Corrections::parse(corrections.to_json().as_bytes())?;
/// let page = file.answers(1, &question, Figures::Main, &reopened)?;
/// assert_eq!(page.answers[0].summary(), "0 squares, 1 rectangle, 0 triangles");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Corrections {
    /// The heading of the answer key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// A record for each figure that has any changes.
    pub figures: Vec<SavedFigure>,
}

/// One figure as the user left it, made by [`Answer::saved`](crate::Answer::saved).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SavedFigure {
    /// The number of its page, from 1.
    pub page: usize,
    /// Whether it was answered as the picture's [main figure](crate::Figures::Main), and not as one of several.
    #[serde(default, rename = "main", skip_serializing_if = "is_false")]
    pub is_main: bool,
    /// X, Y, width and height of the place where it was first read.
    #[serde(rename = "box")]
    pub place: [f64; 4],
    /// The [checksum](crate::PuzzleFile::checksum) of the file as it was then.
    pub checksum: u32,
    /// What the user has set for it.
    #[serde(flatten)]
    pub entry: KeyEntry,
    /// The options of the last command that corrected it, which are not applied twice.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub last_options: Vec<String>,
    /// The corrected figure. It is `None` if the lines were left as they were read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reading: Option<StoredReading>,
}

/// How a figure appears in an answer key, as far as the user has said.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct KeyEntry {
    /// Its number, such as `14` or `3b`, in place of the one that the page prints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// Its own question, in words, or the plural name of a shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// An answer that the key gives in place of the count, and marks as entered by hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// Whether it is left out of the key.
    #[serde(rename = "skip", skip_serializing_if = "is_false")]
    pub is_skipped: bool,
}

/// Why a file of corrections cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CorrectionsError {
    /// The file is not a corrections file, or it has a mistake in it.
    #[error("not a corrections file: {0}")]
    Malformed(String),
    /// A later release wrote it.
    #[error("these corrections use format version {0}; install a newer gridcount to open them")]
    UnknownVersion(u32),
}

/// The version of a corrections file. It is parsed first, because a later version may lay out the rest differently.
#[derive(Deserialize)]
struct Header {
    corrections_version: u32,
}

impl Corrections {
    /// Reads a file that [`Corrections::to_json`] wrote.
    ///
    /// # Errors
    ///
    /// The bytes are not a corrections file, or a later release wrote them.
    pub fn parse(bytes: &[u8]) -> Result<Self, CorrectionsError> {
        let malformed = |error: serde_json::Error| CorrectionsError::Malformed(error.to_string());
        let text = as_text(bytes).ok_or_else(|| CorrectionsError::Malformed("it is not text".to_owned()))?;
        match serde_json::from_str::<Header>(&text).map_err(malformed)?.corrections_version {
            VERSION => serde_json::from_str(&text).map_err(malformed),
            version => Err(CorrectionsError::UnknownVersion(version)),
        }
    }

    /// A note for the user, if any correction is for a page that an input with `page_count` pages does not have.
    pub fn missing_pages_note(&self, page_count: usize) -> Option<String> {
        let has_other_pages = self.figures.iter().any(|figure| !(1..=page_count).contains(&figure.page));
        has_other_pages
            .then(|| "some saved corrections are for pages that this file does not have".to_owned())
    }

    /// Returns the text of a corrections file, with one line for each figure.
    pub fn to_json(&self) -> String {
        let title =
            self.title.iter().map(|title| format!("  \"title\": {},\n", json(title))).collect::<String>();
        let rows: Vec<_> = self.figures.iter().map(|figure| format!("\n    {}", json(figure))).collect();
        format!(
            "{{\n  \"corrections_version\": {VERSION},\n{title}  \"figures\": [{}\n  ]\n}}\n",
            rows.join(",")
        )
    }
}

impl SavedFigure {
    pub(crate) fn new(page: usize, is_main: bool, place: Bounds, checksum: u32) -> Self {
        let place = [place.min.x, place.min.y, place.size().x, place.size().y].map(stored::rounded);
        Self {
            page,
            is_main,
            place,
            checksum,
            entry: KeyEntry::default(),
            last_options: Vec::new(),
            reading: None,
        }
    }

    /// Whether its lines were corrected, and not only its [entry](SavedFigure::entry).
    pub fn is_redrawn(&self) -> bool {
        self.reading.is_some()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let [x, y, width, height] = self.place;
        Bounds::around([Point::new(x, y), Point::new(x + width, y + height)])
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("corrections hold only text, numbers and lists")
}

fn is_false(flag: &bool) -> bool {
    !flag
}
