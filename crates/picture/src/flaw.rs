//! Why decoded pixels may not be the ones that were meant.

/// Each has the words that tell of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    /// The file is at fault.
    Damage(&'static str),
    /// gridcount cannot show all that the file holds.
    Limit(&'static str),
}

impl Flaw {
    pub fn words(self) -> &'static str {
        let (Self::Damage(words) | Self::Limit(words)) = self;
        words
    }
}
