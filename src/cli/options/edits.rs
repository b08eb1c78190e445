//! Edits to a figure's lines as the command line gives them: `--add`, `--drop`, `--dot` and `--flip`.

use std::fmt;

use crate::{Answer, Edit, MendError, Segment};

/// An edit, and the flag that asked for it.
#[derive(Clone, Copy)]
pub struct EditOption {
    pub flag: &'static str,
    pub edit: Edit,
}

/// Writes the option as it is typed. Saved corrections and file stamps hold this text, so it must not change.
impl fmt::Display for EditOption {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let flag = self.flag;
        match self.edit {
            Edit::Add(Segment { from, to }) => write!(f, "{flag} {},{},{},{}", from.x, from.y, to.x, to.y),
            Edit::Drop(at) | Edit::AddDot(at) => write!(f, "{flag} {},{}", at.x, at.y),
            Edit::Flip(number) => write!(f, "{flag} {number}"),
            _ => f.write_str(flag),
        }
    }
}

/// Applies the edits in order. A flip whose doubt does not exist yet waits, since a later edit may raise that doubt.
pub fn apply(mut answer: Answer, edits: impl IntoIterator<Item = EditOption>) -> Result<Answer, String> {
    let mut waiting: Vec<_> = edits.into_iter().collect();
    while !waiting.is_empty() {
        let (index, corrected) = apply_first_possible(&answer, &waiting)?;
        waiting.remove(index);
        answer = corrected;
    }
    Ok(answer)
}

/// Applies the first edit that is not waiting for a doubt, and returns its index with the new answer.
fn apply_first_possible(answer: &Answer, edits: &[EditOption]) -> Result<(usize, Answer), String> {
    let mut first_missing_doubt = None;
    for (index, EditOption { flag, edit }) in edits.iter().enumerate() {
        match answer.mended(*edit) {
            Ok(corrected) => return Ok((index, corrected)),
            Err(error @ MendError::NoSuchDoubt(_)) => {
                first_missing_doubt.get_or_insert(format!("{flag}: {error}"));
            }
            Err(error) => return Err(format!("{flag}: {error}")),
        }
    }
    Err(first_missing_doubt.unwrap_or_default())
}
