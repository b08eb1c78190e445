//! Groups the text of a PDF page or an SVG into phrases.
//!
//! Takes letters or lines in the file's order, each with its bounding box, and joins those that continue one another.

use kurbo::Rect;

/// Largest number of phrases kept. A higher value spends time and memory on pages of prose; a lower one may drop the
/// puzzle's question.
const MAX_PHRASES: usize = 1_000;
/// Gap, in text heights, above which a space is put between two letters. A higher value runs words together; a lower
/// one splits them.
const MIN_WORD_GAP: f64 = 0.15;
/// Horizontal distance, in text heights, from which text belongs to another column. A higher value joins neighbouring
/// captions; a lower one splits a phrase at a wide space or an indent.
const MIN_COLUMN_GAP: f64 = 2.5;
/// Largest gap between lines, in text heights, across which a sentence continues. A higher value joins separate
/// paragraphs; a lower one splits a sentence with wide line spacing.
const MAX_LINE_GAP: f64 = 0.8;

/// The phrases found so far on a page.
#[derive(Clone, Debug, Default)]
pub(crate) struct PageText {
    /// Each phrase's bounding box, in pixels, and its text.
    pub phrases: Vec<(Rect, String)>,
    /// The bounding box of the text that was added last.
    last: Option<Rect>,
}

impl PageText {
    /// Adds a letter or a line, in the order of the file.
    pub fn add(&mut self, bounds: Rect, text: &str) {
        let previous = self.last.replace(bounds).zip(self.phrases.last());
        let gap = previous.and_then(|(last, (phrase_bounds, phrase))| {
            gap_if_continued(phrase, *phrase_bounds, last, bounds)
        });
        let has_room = self.phrases.len() < MAX_PHRASES;
        match (gap, self.phrases.last_mut()) {
            (Some(gap), Some((phrase_bounds, phrase))) => {
                *phrase_bounds = phrase_bounds.union(bounds);
                phrase.extend([if gap > MIN_WORD_GAP { " " } else { "" }, text]);
            }
            _ if has_room => self.phrases.push((bounds, text.to_owned())),
            _ => self.last = None,
        }
    }
}

/// Returns the gap before the text at `next`, in text heights, if it continues `phrase`, whose latest piece is at
/// `last`. A line break counts as a wide gap.
fn gap_if_continued(phrase: &str, phrase_bounds: Rect, last: Rect, next: Rect) -> Option<f64> {
    let height = next.height();
    let is_same_line = (next.y1 - last.y1).abs() < height / 2.0;
    if is_same_line {
        let distance = (next.x0 - last.x1).max(last.x0 - next.x1) / height;
        return (distance < MIN_COLUMN_GAP).then_some(distance);
    }
    let is_next_line = (last.y1 - height / 2.0..last.y1 + MAX_LINE_GAP * height).contains(&next.y0);
    let is_same_column = (next.x0 - phrase_bounds.x0).abs() < MIN_COLUMN_GAP * height;
    let is_finished = phrase.trim_end().ends_with(['?', '.', '!', '？', '。', '؟']);
    (is_next_line && is_same_column && !is_finished).then_some(MIN_COLUMN_GAP)
}
