//! How a reading is made again with what the user knows. `vision` does that; `mend` asks for it.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Choice, Reading};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Point, Segment};

/// What a reading was made from.
pub type Source = Arc<dyn Reread>;

/// Places are in picture pixels.
pub trait Reread: Debug + Send + Sync + RefUnwindSafe {
    /// The figure that follows from all that is known; none if nothing is enclosed.
    fn glance(&self) -> Option<Reading>;
    /// The same after a search, with its doubts.
    fn read(&self, steps: Steps) -> Option<Reading>;
    /// With the user's `answers`, by which a figure may be `ruled_out`.
    fn knowing(&self, answers: &[Choice], ruled_out: Option<&Figure>) -> Option<Source>;
    /// Whether the user has drawn every line.
    fn is_traced(&self) -> bool;
    /// For a reading that keeps loose ends, unless this one does already.
    fn opened(&self) -> Option<Source>;
    /// With a side along a `gesture`, and where that lies. None if it leaves the picture.
    fn with_side(&self, gesture: Gesture) -> Option<(Source, Segment)>;
    fn without_side(&self, side: Segment) -> Option<Source>;
    /// Without the circle that passes nearest to a `place`.
    fn without_circle(&self, place: Point) -> Option<Source>;
}

/// Whether the search may leave the reading that it starts from.
#[derive(Clone, Copy, PartialEq)]
pub enum Steps {
    Any,
    /// It only finds the rivals.
    None,
}

/// A line that the user has drawn, in picture pixels.
#[derive(Clone, Copy)]
pub struct Gesture {
    pub rough: Segment,
    /// As the figure so far would snap it.
    pub snapped: Segment,
    /// Whether both of those ends are on corners of the figure, and whether both are on the figure at all.
    pub joins_corners: bool,
    pub is_guided: bool,
}
