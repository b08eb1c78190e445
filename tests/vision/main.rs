//! Reading pictures. Every test draws its own, and each shows one thing that can go wrong.

mod clutter;
mod details;
mod doubts;
mod figures;
mod freehand;
mod geometry;
mod letters;
mod mending;
mod page;
mod photos;
mod round;
mod round_trip;
mod scale;
mod school;
mod strokes;
mod styles;
