//! The entry points that go from the bytes of a file to its answers: [`answer()`] for one figure, and [`PuzzleFile`]
//! for pages and saved corrections.

use std::sync::Arc;

use super::{Answer, Error, Figures, PageAnswers, Puzzle, Question};
use crate::corrections::Corrections;
use gridcount_picture::{Document, PictureError};

/// A picture, a document or a figure file. It holds no pixels, and cloning is cheap.
#[derive(Clone)]
pub struct PuzzleFile {
    bytes: Arc<Vec<u8>>,
    /// The pages of a picture or document. It is `None` for a figure file.
    document: Option<Document>,
    checksum: u32,
}

impl PuzzleFile {
    /// Opens a file and finds its pages. Each page is decoded only when it is asked for.
    ///
    /// # Errors
    ///
    /// As for [`Document::open`], but text is taken for a figure file.
    pub fn open(bytes: impl Into<Arc<Vec<u8>>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        let document = match Document::open(bytes.clone()) {
            Err(PictureError::Unknown) => None,
            document => Some(document?),
        };
        Ok(Self { checksum: checksum(&bytes), bytes, document })
    }

    /// How many pages there are: at least one.
    pub fn pages(&self) -> usize {
        self.document.as_ref().map_or(1, Document::pages)
    }

    /// Whether it is a PDF, whose pages seldom hold one figure alone.
    pub fn is_pdf(&self) -> bool {
        self.document.as_ref().is_some_and(Document::is_pdf)
    }

    /// The CRC-32 of its bytes. Corrections keep it, to tell whether the file has changed since.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Decodes the page of that number, from 1.
    ///
    /// # Errors
    ///
    /// There is no such page, or it cannot be read.
    pub fn page(&self, number: usize) -> Result<Puzzle, Error> {
        match &self.document {
            Some(document) => Ok(Puzzle::Picture(document.page(number)?)),
            None if number == 1 => Puzzle::decode(&self.bytes),
            None => Err(PictureError::NoSuchPage { number, pages: 1 }.into()),
        }
    }

    /// Decodes, reads and counts the page of that `number`, with the `corrections` that were saved for this file.
    ///
    /// # Errors
    ///
    /// There is no such page, it cannot be read, or its figure is too large to count.
    pub fn answers(
        &self,
        number: usize,
        question: &Question,
        figures: Figures,
        corrections: &Corrections,
    ) -> Result<PageAnswers, Error> {
        let saved = corrections.figures.iter().filter(|figure| figure.page == number);
        self.page(number)?.answers(question, figures, saved, self.checksum)
    }
}

impl std::fmt::Debug for PuzzleFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "PuzzleFile({} pages)", self.pages())
    }
}

/// The CRC-32 of a file's bytes, as [`PuzzleFile::checksum`] gives it.
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The whole job for one figure: from the bytes of a picture or figure file to its answer.
///
/// ```
/// use gridcount::{Question, Shape};
///
/// let mut question = Question::default();
/// question.shapes = vec![Shape::Square];
/// let answer = gridcount::answer(&std::fs::read("samples/forty-squares.png")?, &question)?;
/// assert_eq!(answer.summary(), "40 squares");
/// assert!(answer.is_sure());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The bytes cannot be read, or they hold no figure.
pub fn answer(bytes: &[u8], question: &Question) -> Result<Answer, Error> {
    Puzzle::decode(bytes)?.answer(question)
}
