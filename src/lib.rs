//! Reads a picture of a "how many squares?" puzzle and counts its shapes.

mod count;
mod figure;
mod geometry;
mod picture;
mod vision;

pub use count::{Counts, Outline, Part, Shape, Size, Tally, count, count_like};
pub use figure::{Figure, FigureError};
pub use geometry::{Circle, Point, Segment};
pub use picture::{MAKERS_MARK, Picture, PictureError};
pub use vision::{Crop, Doubt, ReadOptions, Reading, Stage, read, read_with_stages};
