//! The things other than closed shapes that school questions count: segments, angles, routes, cubes, shading and
//! measures.

pub(crate) mod angles;
pub mod cubes;
pub mod measures;
pub(super) mod precomputed;
pub mod routes;
pub(super) mod segments;
pub mod shading;
