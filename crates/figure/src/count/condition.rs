//! Conditions that narrow a count, such as "2×2" or "pointing up", and the words for them.

use std::str::FromStr;

use super::Shape;
use crate::figure::decimal;

/// What a shape must be like to be counted. Lengths are in cells, and directions are as the picture shows them.
///
/// It parses from the words of the command's `--only`, such as `2x2`, `side=3`, `right` or `not-square`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Condition {
    /// The shape's two sides have these lengths, either way round.
    Size(f64, f64),
    /// The shape's sides have this length. In a triangle, two of them are enough.
    Side(f64),
    /// The shape covers this many square cells.
    Area(f64),
    /// The shape is made of this many undivided regions.
    Pieces(u64),
    /// The shape has the least area among those that meet the other conditions.
    Smallest,
    /// The shape has the greatest area among those that meet the other conditions.
    Largest,
    /// The shape is also a square, a rectangle or a rhombus.
    Is(Shape),
    /// An angle of 90°, or a triangle that has one.
    Right,
    /// An angle under 90°, or a triangle whose angles are all under 90°.
    Acute,
    /// An angle over 90°, or a triangle that has one.
    Obtuse,
    /// A triangle with two equal sides, or three.
    Isosceles,
    /// A triangle with three equal sides.
    Equilateral,
    /// A triangle with no equal sides.
    Scalene,
    /// No side is horizontal or vertical.
    Tilted,
    /// A horizontal line, or a rectangle that is wider than tall.
    Horizontal,
    /// A vertical line, or a rectangle that is taller than wide.
    Vertical,
    /// A triangle with a horizontal side at the bottom.
    PointingUp,
    /// A triangle with a horizontal side at the top.
    PointingDown,
    /// The shape has the picture's mark inside it.
    Marked,
    /// All of the shape is shaded.
    Shaded,
    /// No part of the shape is shaded.
    Unshaded,
    /// A cube of which no part is visible.
    Hidden,
    /// A path between opposite corners. Both pairs of them must give the same number.
    Across,
    /// A path between the top left and the bottom right corner.
    FromTopLeft,
    /// A path between the bottom left and the top right corner.
    FromBottomLeft,
    /// A path between the corners that have these letters.
    Between(char, char),
    /// A path that takes only horizontal and vertical steps, and never turns back.
    Stepwise,
    /// The opposite of a condition.
    Not(Box<Self>),
}

/// A word that names no [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "give a size such as 2x2, side=3, area=4, pieces=2 or between=AB, or one of: upright, {}; not- before any gives its opposite",
    NAMED.map(|named| named.0).join(", ")
)]
#[non_exhaustive]
pub struct UnknownCondition;

/// The conditions that `--only` takes as a single word.
const NAMED: [(&str, Condition); 24] = [
    ("smallest", Condition::Smallest),
    ("largest", Condition::Largest),
    ("square", Condition::Is(Shape::Square)),
    ("rectangle", Condition::Is(Shape::Rectangle)),
    ("rhombus", Condition::Is(Shape::Rhombus)),
    ("right", Condition::Right),
    ("acute", Condition::Acute),
    ("obtuse", Condition::Obtuse),
    ("isosceles", Condition::Isosceles),
    ("equilateral", Condition::Equilateral),
    ("scalene", Condition::Scalene),
    ("tilted", Condition::Tilted),
    ("horizontal", Condition::Horizontal),
    ("vertical", Condition::Vertical),
    ("up", Condition::PointingUp),
    ("down", Condition::PointingDown),
    ("marked", Condition::Marked),
    ("shaded", Condition::Shaded),
    ("unshaded", Condition::Unshaded),
    ("hidden", Condition::Hidden),
    ("across", Condition::Across),
    ("from-top-left", Condition::FromTopLeft),
    ("from-bottom-left", Condition::FromBottomLeft),
    ("stepwise", Condition::Stepwise),
];

impl FromStr for Condition {
    type Err = UnknownCondition;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_lowercase();
        let length =
            |digits: &str| digits.parse().ok().filter(|&length: &f64| length > 0.0 && length.is_finite());
        let condition = match (text.split_once('='), text.split_once(['x', '×'])) {
            _ if let Some(opposite) = text.strip_prefix("not-") => Some(opposite.parse::<Self>()?.negated()),
            _ if text == "upright" => Some(Self::Tilted.negated()),
            (Some(("side", side)), _) => length(side).map(Self::Side),
            (Some(("area", area)), _) => length(area).map(Self::Area),
            (Some(("between", ends)), _) => match *ends.to_uppercase().as_bytes() {
                [from @ b'A'..=b'Z', to @ b'A'..=b'Z'] => Some(Self::Between(from.into(), to.into())),
                _ => None,
            },
            (Some(("pieces", pieces)), _) => pieces.parse().ok().map(Self::Pieces),
            (_, Some((a, b))) => length(a).zip(length(b)).map(|(a, b)| Self::Size(a, b)),
            _ => NAMED.into_iter().find(|named| named.0 == text).map(|named| named.1),
        };
        condition.ok_or(UnknownCondition)
    }
}

impl Condition {
    /// The opposite condition. The opposite of [`Shaded`](Self::Shaded) is [`Unshaded`](Self::Unshaded).
    pub fn negated(self) -> Self {
        match self {
            Self::Not(condition) => *condition,
            Self::Shaded => Self::Unshaded,
            Self::Unshaded => Self::Shaded,
            condition => Self::Not(condition.into()),
        }
    }

    /// Whether the condition can be applied to shapes of this `kind`. For example, a circle cannot be right-angled.
    pub fn suits(&self, kind: Shape) -> bool {
        use Shape::*;
        let is_polygon = kind.is_closed() && kind != Circle;
        let is_line = matches!(kind, Line | Segment | Match);
        match self {
            Self::Size(..) => matches!(kind, Square | Rectangle | Oblong | Parallelogram | Rhombus),
            Self::Side(_) => matches!(kind, Square | Triangle | Rhombus | Hexagon | Segment),
            Self::Area(_) | Self::Pieces(_) => is_polygon,
            Self::Smallest | Self::Largest | Self::Marked => kind.is_closed(),
            Self::Is(Square) => matches!(kind, Rectangle | Rhombus | Parallelogram | Quadrilateral),
            Self::Is(Rectangle | Rhombus) => matches!(kind, Parallelogram | Quadrilateral),
            Self::Is(_) => false,
            Self::Right | Self::Acute | Self::Obtuse => matches!(kind, Triangle | Angle),
            Self::Isosceles | Self::Equilateral | Self::Scalene => kind == Triangle,
            Self::PointingUp | Self::PointingDown => kind == Triangle,
            Self::Tilted => is_line || matches!(kind, Square | Rectangle | Oblong),
            Self::Horizontal | Self::Vertical => is_line || matches!(kind, Rectangle | Oblong),
            Self::Shaded | Self::Unshaded => is_polygon || matches!(kind, Region | Shaded | Area | Perimeter),
            Self::Hidden => kind == Cube,
            Self::Across | Self::FromTopLeft | Self::FromBottomLeft | Self::Between(..) | Self::Stepwise => {
                kind == Path
            }
            Self::Not(condition) => {
                !matches!(kind, Path | Shaded | Area | Perimeter) && condition.suits(kind)
            }
        }
    }

    /// The condition with any [`Not`](Self::Not) removed.
    #[doc(hidden)]
    pub fn without_negation(&self) -> &Self {
        if let Self::Not(condition) = self { condition.without_negation() } else { self }
    }

    /// The English words that express the condition for shapes of this `kind`.
    fn modifier(&self, kind: Shape) -> Modifier {
        let (before, after) =
            (|word: &str| Modifier::Before(word.into()), |word: &str| Modifier::After(word.into()));
        let angled = if kind == Shape::Angle { "" } else { "-angled" };
        match self {
            Self::Size(a, b) => Modifier::After(format!("of size {}", format_size(*a, *b))),
            Self::Side(side) if kind == Shape::Segment => {
                Modifier::After(format!("of length {}", decimal(*side, 2)))
            }
            Self::Side(side) => Modifier::After(format!("of side {}", decimal(*side, 2))),
            Self::Area(area) => Modifier::After(format!("of area {}", decimal(*area, 2))),
            Self::Pieces(1) => after("of one piece"),
            Self::Pieces(pieces) => Modifier::After(format!("of {pieces} pieces")),
            Self::Smallest => after("of the smallest size"),
            Self::Largest => after("of the largest size"),
            Self::Is(shape) => Modifier::After(format!("that are {}", shape.name())),
            Self::Right => Modifier::Before(format!("right{angled}")),
            Self::Acute => before("acute"),
            Self::Obtuse => before("obtuse"),
            Self::Isosceles => before("isosceles"),
            Self::Equilateral => before("equilateral"),
            Self::Scalene => before("scalene"),
            Self::Tilted => before("tilted"),
            Self::Horizontal => before("horizontal"),
            Self::Vertical => before("vertical"),
            Self::PointingUp => after("pointing up"),
            Self::PointingDown => after("pointing down"),
            Self::Marked => after("with the mark inside"),
            Self::Shaded => before("shaded"),
            Self::Unshaded => before("unshaded"),
            Self::Hidden => before("hidden"),
            Self::Across => after("between opposite corners"),
            Self::FromTopLeft => after("from top left to bottom right"),
            Self::FromBottomLeft => after("from bottom left to top right"),
            Self::Between(from, to) => Modifier::After(format!("from {from} to {to}")),
            Self::Stepwise => after("that never turn back"),
            Self::Not(condition) => match (&**condition, condition.modifier(kind)) {
                (Self::Tilted, _) => before("upright"),
                (Self::Hidden, _) => before("visible"),
                (Self::Marked, _) => after("without the mark inside"),
                (Self::Is(shape), _) => Modifier::After(format!("other than {}", shape.name())),
                (_, Modifier::Before(word)) => Modifier::Before(format!("non-{word}")),
                (_, Modifier::After(words)) => Modifier::After(format!("not {words}")),
            },
        }
    }
}

/// Words that qualify a noun, and the side of the noun on which they go.
enum Modifier {
    Before(String),
    After(String),
}

fn format_size(a: f64, b: f64) -> String {
    format!("{}×{}", decimal(a, 2), decimal(b, 2))
}

/// The noun phrase that follows the number `count`, such as `right-angled triangles of side 2`.
pub(crate) fn describe(kind: Shape, conditions: &[Condition], count: u64) -> String {
    let noun = match kind {
        Shape::Shaded if conditions.is_empty() => Some("shaded"),
        Shape::Shaded => None,
        Shape::Path if !conditions.is_empty() => {
            Some(if count == 1 { "shortest path" } else { "shortest paths" })
        }
        _ => Some(if count == 1 { kind.singular() } else { kind.name() }),
    };
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for condition in conditions {
        match condition.modifier(kind) {
            Modifier::Before(words) => before.push(words),
            Modifier::After(words) => after.push(words),
        }
    }
    before.into_iter().chain(noun.map(str::to_owned)).chain(after).collect::<Vec<_>>().join(" ")
}

/// The noun phrase for a heading, where no number precedes it and a size can come first, such as `2×2 squares`.
pub(crate) fn title(kind: Shape, conditions: &[Condition]) -> String {
    match conditions {
        [Condition::Size(a, b)] => format!("{} {}", format_size(*a, *b), kind.name()),
        _ if kind == Shape::Shaded => describe(kind, conditions, 2) + " share",
        _ => describe(kind, conditions, 2),
    }
}
