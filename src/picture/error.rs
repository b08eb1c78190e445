//! Why bytes did not become a picture.

/// Why bytes did not become a [`Picture`](crate::Picture).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The decoder could not make sense of the file.
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    /// Raw pixels do not fill the stated size, or the size is zero.
    #[error("{bytes} bytes are not an RGB picture of {width}×{height} pixels")]
    WrongLength {
        /// The stated width.
        width: u32,
        /// The stated height.
        height: u32,
        /// How many bytes came with it.
        bytes: usize,
    },
}
