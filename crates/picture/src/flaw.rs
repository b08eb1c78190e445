//! Flaws: reasons why a picture that did decode may differ from what its author saw.

/// A problem that puts any reading of a picture in doubt, with its message for the user.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    /// The file is damaged.
    Damage(&'static str),
    /// gridcount cannot show all that the file holds.
    Limit(&'static str),
}

impl Flaw {
    pub fn message(self) -> &'static str {
        let (Self::Damage(message) | Self::Limit(message)) = self;
        message
    }
}
