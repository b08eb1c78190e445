//! Which spans are sides, which sides are the figure, and how well that explains the evidence.

pub mod groups;
mod ink;
pub mod neighbours;
pub mod pieces;
mod pool;
mod ruling;
pub mod runs;
pub mod score;
pub mod sides;

pub use groups::Group;
pub use pool::Pool;
