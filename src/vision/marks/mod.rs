//! Finds what a picture marks on a figure that has already been read.
//!
//! `points` finds dots and ticks on its lines, `spots` finds regions with a star or dot in them, and `shading`
//! finds shaded regions. All work on the picture's own pixels, without the network.

pub(super) mod points;
pub(super) mod shading;
pub(crate) mod spots;
