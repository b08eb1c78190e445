//! [`Meaning`]: the language-independent vocabulary into which a question's words are translated.

use crate::count::{Condition, Shape};

/// What a word or phrase means to the grammar. The examples are English.
#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// "how many"
    Count,
    /// A kind of shape: "squares".
    Kind(Shape),
    /// A word that is a condition by itself: "tilted".
    Condition(Condition),
    /// A word that changes nothing: "please", "the", "can you find".
    Filler,
    /// A word that is not in the lexicon.
    Unknown,
    /// A word that is known to change a question, even from another sentence, in a way that cannot be answered: "cut",
    /// "red", "next".
    Unsupported,
    Not,
    Cannot,
    Including,
    In,
    /// "on", in a language that also says "2 on 2" for a size.
    InOrBy,
    Of,
    Each,
    Only,
    /// "in", where that follows its noun.
    InAfter,
    Is,
    With,
    Without,
    Or,
    /// "star"
    Mark,
    /// "dots", which may be a mark or what the figure is made of.
    Dots,
    /// "picture", "grid"
    Figure,
    Big,
    /// "a" or "one".
    One,
    Number(f64),
    /// "by" or "×", between the two numbers of a size.
    By,
    /// "side", "size", "length"
    Side,
    Pieces,
    Cells,
    /// "cm", which needs a scale.
    Metric,
    /// The unit of a number that is not about the figure: "seconds", "%".
    OtherUnit,
    See,
    /// "needed", "made of"
    Build,
    Fewest,
    Shortest,
    Move,
    Remove,
    Add,
    Leave,
    MagicSquare,
    /// "complete", "fill in"
    Complete,
    /// The end of a sentence.
    Stop,
    Colon,
}

impl Meaning {
    /// Whether text with this word in it may be a question.
    pub fn opens_a_question(&self) -> bool {
        matches!(
            self,
            Self::Count
                | Self::Kind(Shape::Shaded | Shape::Area | Shape::Perimeter | Shape::Match)
                | Self::MagicSquare
        )
    }

    /// The meaning that has this `name` in the language files.
    pub fn from_name(name: &str) -> Option<Self> {
        if let Some(kind) = name.strip_prefix("kind ") {
            return Shape::every().find(|shape| shape.singular() == kind).map(Self::Kind);
        }
        if let Some(condition) = name.strip_prefix("only ") {
            return condition.parse().ok().map(Self::Condition);
        }
        Some(match name {
            "count" => Self::Count,
            "filler" => Self::Filler,
            "unsupported" => Self::Unsupported,
            "not" => Self::Not,
            "cannot" => Self::Cannot,
            "including" => Self::Including,
            "in" => Self::In,
            "in or by" => Self::InOrBy,
            "just" => Self::Only,
            "each" => Self::Each,
            "of" => Self::Of,
            "in after" => Self::InAfter,
            "is" => Self::Is,
            "with" => Self::With,
            "without" => Self::Without,
            "or" => Self::Or,
            "mark" => Self::Mark,
            "dots" => Self::Dots,
            "figure" => Self::Figure,
            "big" => Self::Big,
            "one" => Self::One,
            "by" => Self::By,
            "side" => Self::Side,
            "pieces" => Self::Pieces,
            "cells" => Self::Cells,
            "metric" => Self::Metric,
            "trivia" => Self::OtherUnit,
            "see" => Self::See,
            "build" => Self::Build,
            "fewest" => Self::Fewest,
            "shortest" => Self::Shortest,
            "move" => Self::Move,
            "remove" => Self::Remove,
            "add" => Self::Add,
            "leave" => Self::Leave,
            "magic square" => Self::MagicSquare,
            "complete" => Self::Complete,
            number => Self::Number(number.parse().ok()?),
        })
    }
}
