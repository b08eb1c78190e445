//! A file of one or more pages, each decoded when it is asked for.

use std::sync::Arc;

use super::{FileType, Picture, PictureError, catch_decoder_panic, check_size, pdf, tiff};

/// The pages of a PDF or TIFF file. Any other picture is a document of one page. Cloning is cheap.
///
/// It holds the file and no pixels, so a long one can be worked through page by page.
#[derive(Clone)]
pub struct Document {
    bytes: Arc<Vec<u8>>,
    file_type: FileType,
    /// The width and height of each page, in pixels.
    sizes: Arc<[(u32, u32)]>,
}

impl Document {
    /// Finds the pages.
    ///
    /// # Errors
    ///
    /// The file is of no type that [`Picture::decode`] takes, is encrypted, or is damaged outside its pages.
    pub fn open(bytes: impl Into<Arc<Vec<u8>>>) -> Result<Self, PictureError> {
        let bytes = bytes.into();
        let file_type = FileType::detect(&bytes)?;
        let sizes = catch_decoder_panic(|| match file_type {
            FileType::Pdf => pdf::sizes(&bytes),
            FileType::Tiff => tiff::sizes(&bytes),
            _ => Ok(vec![file_type.size(&bytes)?]),
        })?;
        Ok(Self { bytes, file_type, sizes: sizes.into() })
    }

    /// Whether a file that starts with `head` is a PDF. Its header may lie anywhere in the first kilobyte.
    pub fn starts_a_pdf(head: &[u8]) -> bool {
        pdf::start(head).is_some()
    }

    /// How many pages there are: at least one.
    pub fn pages(&self) -> usize {
        self.sizes.len()
    }

    /// Whether the file is a PDF, whose pages seldom hold one figure alone.
    pub fn is_pdf(&self) -> bool {
        matches!(self.file_type, FileType::Pdf)
    }

    /// As [`Picture::measure`], for the page of that number, from 1.
    ///
    /// # Errors
    ///
    /// There is no such page, or it is too large.
    pub fn measure(&self, number: usize) -> Result<u64, PictureError> {
        let size = self.sizes.get(number.wrapping_sub(1));
        let &(width, height) = size.ok_or(PictureError::NoSuchPage { number, pages: self.pages() })?;
        check_size(width, height)
    }

    /// Decodes or renders the page of that number, from 1.
    ///
    /// # Errors
    ///
    /// There is no such page, or it is damaged or too large.
    pub fn page(&self, number: usize) -> Result<Picture, PictureError> {
        self.measure(number)?;
        catch_decoder_panic(|| match self.file_type {
            FileType::Pdf => pdf::decode(&self.bytes, number - 1)?.into_picture(),
            FileType::Tiff => tiff::decode(&self.bytes, number - 1)?.into_picture(),
            _ => self.file_type.decode(&self.bytes),
        })
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Document({} pages)", self.pages())
    }
}
