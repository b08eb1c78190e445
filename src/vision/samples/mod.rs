//! What the training scripts are told of a picture. `models/README.md` has the commands.

mod classifiers;
mod search;

pub use classifiers::classifier_samples;
pub use search::search_samples;
