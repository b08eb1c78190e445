//! Why a matchstick puzzle could not be set up.

use crate::count::Shape;

/// Why a matchstick puzzle could not be set up. Having no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The figure's lines are not unit sides of one lattice, or it has circles or no lines.
    #[error("this figure is not made of equal matches on a square or triangular lattice")]
    NoLattice,
    /// The shape that was asked for is not the lattice's.
    #[error("these matches lie on a lattice of {}, so they make no {}", lattice.name(), wanted.name())]
    #[non_exhaustive]
    WrongShape {
        /// What was asked for.
        wanted: Shape,
        /// What the lattice has.
        lattice: Shape,
    },
    /// More matches are to be taken than there are.
    #[error("{wanted} matches cannot be taken from a figure of {owned}")]
    #[non_exhaustive]
    TooFew {
        /// How many are to be taken.
        wanted: usize,
        /// How many there are.
        owned: usize,
    },
    /// The figure is beyond one of the limits on size.
    #[error("the figure is too large: it has more than {limit} {part}")]
    #[non_exhaustive]
    TooLarge {
        /// What it has too many of, such as `matches`.
        part: &'static str,
        /// How many are allowed.
        limit: usize,
    },
}
