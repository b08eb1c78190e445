//! The text of a PDF or SVG, phrase by phrase.

use kurbo::Rect;

/// More phrases than this are prose, and the rest are left out.
const MOST_PHRASES: usize = 1_000;
// In heights of the text.
/// Letters farther apart have a space between them, and those farther still are in different columns.
const SPACE: f64 = 0.15;
const COLUMN: f64 = 2.5;
/// A sentence runs on to a line that begins no lower than this.
const LEADING: f64 = 0.8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Writing {
    /// Each with its box, in pixels.
    pub phrases: Vec<(Rect, String)>,
    /// That of what was added last.
    last: Option<Rect>,
}

impl Writing {
    /// Adds a letter or a line, in the order of the file.
    pub fn add(&mut self, place: Rect, text: &str) {
        let height = place.height();
        let gap = self.last.replace(place).zip(self.phrases.last()).and_then(|(last, (all, so_far))| {
            let apart = (place.x0 - last.x1).max(last.x0 - place.x1) / height;
            let is_abreast = (place.y1 - last.y1).abs() < height / 2.0;
            let runs_on = (last.y1 - height / 2.0..last.y1 + LEADING * height).contains(&place.y0)
                && (place.x0 - all.x0).abs() < COLUMN * height
                && !so_far.trim_end().ends_with(['?', '.', '!', '？', '。', '؟']);
            if is_abreast { (apart < COLUMN).then_some(apart) } else { runs_on.then_some(COLUMN) }
        });
        let has_room = self.phrases.len() < MOST_PHRASES;
        match (gap, self.phrases.last_mut()) {
            (Some(gap), Some((all, so_far))) => {
                *all = all.union(place);
                so_far.extend([if gap > SPACE { " " } else { "" }, text]);
            }
            _ if has_room => self.phrases.push((place, text.to_owned())),
            _ => self.last = None,
        }
    }
}
