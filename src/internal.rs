//! What the library, the command, the web page and the training tools must agree on. It is no part of the library's
//! interface, and may change in any release.

pub use crate::answer::grounds::narrowed;
pub use crate::answer::grounds::{numbers_in, picture_of};
pub use crate::answer::{PageReadings, checksum};
pub use crate::count::LIKE;
pub use crate::picture::pdf_start;
pub use crate::picture::plain::{decode_plain, is_animated, is_damaged, preview};
pub use crate::text::as_text;
pub use crate::vision::{classifier_samples, search_samples};
pub use crate::working::amounts;
