//! The interface by which a picture is read again after a correction. `vision` implements it and `mend` calls it,
//! so neither depends on the other.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Choice, Reading};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Point, Segment};

/// A shared handle to what a reading was made from.
pub type Rereader = Arc<dyn Reread>;

/// Reads a picture again under the user's constraints. A method that adds a constraint returns a new handle. Places
/// are in picture pixels.
pub trait Reread: Debug + Send + Sync + RefUnwindSafe {
    /// The figure that follows from the constraints, with no search and no doubts. Returns `None` if nothing is
    /// enclosed.
    fn read_without_search(&self) -> Option<Reading>;
    /// The figure and its doubts, after a search.
    fn read(&self, mode: SearchMode) -> Option<Reading>;
    /// Adds the user's `answers`, and perhaps a figure that they have `ruled_out`.
    fn with_answers(&self, answers: &[Choice], ruled_out: Option<&Figure>) -> Option<Rereader>;
    /// Whether the user has drawn every line.
    fn is_hand_traced(&self) -> bool;
    /// Switches to keeping loose ends. Returns `None` if they are kept already.
    fn opened(&self) -> Option<Rereader>;
    /// Adds a side along `gesture`, and also returns where that side lies. Returns `None` if it lies far outside
    /// the picture.
    fn with_side(&self, gesture: Gesture) -> Option<(Rereader, Segment)>;
    /// Removes a `side`.
    fn without_side(&self, side: Segment) -> Option<Rereader>;
    /// Removes the circle that passes nearest to `place`.
    fn without_circle(&self, place: Point) -> Option<Rereader>;
}

/// Whether the search may leave the reading that it starts from.
#[derive(Clone, Copy, PartialEq)]
pub enum SearchMode {
    /// It moves to the cheapest reading that it finds.
    Optimise,
    /// It stays, and only lists the alternatives.
    AlternativesOnly,
}

/// A line that the user has drawn, in picture pixels.
#[derive(Clone, Copy)]
pub struct Gesture {
    /// The line as it was drawn.
    pub rough: Segment,
    /// The line after snapping to the figure.
    pub snapped: Segment,
    /// Whether both snapped ends are on corners of the figure.
    pub joins_corners: bool,
    /// Whether both snapped ends are on lines of the figure.
    pub is_guided: bool,
}
