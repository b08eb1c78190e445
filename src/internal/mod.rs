//! What the library, the command, the web page and the training tools must agree on. It is no part of the library's
//! interface, and may change in any release.

pub mod amounts;
mod encoding;

pub use encoding::as_text;

pub use crate::answer::grounds::{numbers_in, picture_of};
pub use crate::picture::pdf_start;
pub use crate::picture::plain::{decode_plain, is_animated, preview};
pub use crate::vision::judges_questions;

/// Stands within the first 1,024 bytes of every PNG, GIF and web page that gridcount makes, so that
/// the command can tell them from its user's own files.
pub const MAKERS_MARK: &str = "Made by gridcount";

/// The name of the count of an example's copies.
pub const LIKE: &str = "like";

/// How a picture's flaw starts if its file is at fault, and not gridcount's drawing of it.
pub const DAMAGED: &str = "damaged";
