//! Exports what the training scripts need from a picture, as JSON: the classifiers' inputs, and the terms of the
//! search's cost. `models/README.md` has the commands. The keys of that JSON change whenever the models do.

mod classifiers;
mod search;

pub use classifiers::classifier_samples;
pub use search::search_samples;
