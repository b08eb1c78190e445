//! One figure's answer: its JSON, its pictures, and the corrections that can be made to it.

use std::sync::Arc;

use gridcount::results::CountResult;
use gridcount::{Answer, Corrections, Edit, Figures, Point, Segment};
use serde::Deserialize;

use crate::CallError;

/// The answer for one figure, or for an input that has none. It never changes: a correction gives a new one.
#[derive(Clone)]
pub struct CountAnswer {
    result: CountResult,
    figure: Option<(Arc<Answer>, Origin)>,
}

/// Where in its input a figure was found.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) page: usize,
    pub(crate) page_count: usize,
    pub(crate) scope: Figures,
    pub(crate) checksum: u32,
}

/// A correction as JSON, such as `{"drop": [120, 80]}`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Correction {
    Flip(usize),
    Add([f64; 4]),
    Drop([f64; 2]),
    Dot([f64; 2]),
    Checked,
}

impl CountAnswer {
    /// Completes a `result` that already has its file, page and number. The `notes` are about saved corrections.
    pub(crate) fn new(mut result: CountResult, answer: Answer, origin: Origin, notes: Vec<String>) -> Self {
        result.set_answer(&answer);
        for note in notes {
            result.add_corrections_note(note);
        }
        if origin.scope == Figures::Main {
            result.hint_at_other_figures(origin.page_count);
        }
        Self { result, figure: Some((Arc::new(answer), origin)) }
    }

    pub(crate) fn without_figure(result: CountResult) -> Self {
        Self { result, figure: None }
    }

    pub(crate) fn is_blank_page(&self) -> bool {
        self.result.is_blank_page()
    }

    pub(crate) fn name(&self) -> &str {
        &self.result.file
    }

    pub(crate) fn answer(&self) -> Option<&Answer> {
        self.figure.as_ref().map(|(answer, _)| &**answer)
    }

    /// The command's line of JSON.
    pub fn json(&self) -> String {
        self.result.to_json().to_string()
    }

    /// The counts in a phrase, if there is a figure.
    pub fn summary(&self) -> Option<String> {
        self.answer().map(Answer::summary)
    }

    /// The bytes of the `png`, the `sheet`, the `gif` or the `figure` file. Returns `None` if there is no figure, or no
    /// such kind of file.
    pub fn render(&self, kind: &str) -> Option<Vec<u8>> {
        let answer = self.answer()?;
        match kind {
            "png" => Some(answer.overlay()),
            "sheet" => Some(answer.sheet()),
            "gif" => Some(answer.gif()),
            "figure" => Some(answer.figure().to_json().into_bytes()),
            _ => None,
        }
    }

    /// Applies one correction, given as JSON.
    ///
    /// # Errors
    ///
    /// There is no figure, or the correction cannot be made.
    pub fn corrected(&self, correction: &str) -> Result<Self, CallError> {
        let correction =
            serde_json::from_str::<serde_json::Value>(correction).and_then(Correction::deserialize);
        let (answer, origin) =
            self.figure.as_ref().ok_or(CallError::correction("there is no figure to correct"))?;
        let corrected = match correction.map_err(CallError::option)? {
            Correction::Flip(number) => answer.mended(Edit::Flip(number)),
            Correction::Add([x1, y1, x2, y2]) => {
                answer.mended(Edit::Add(Segment::new(Point::new(x1, y1), Point::new(x2, y2))))
            }
            Correction::Drop([x, y]) => answer.mended(Edit::Drop(Point::new(x, y))),
            Correction::Dot([x, y]) => answer.mended(Edit::AddDot(Point::new(x, y))),
            Correction::Checked => Ok(answer.checked()),
        };
        Ok(Self::new(self.result.clone(), corrected.map_err(CallError::correction)?, *origin, Vec::new()))
    }
}

/// The text of a file of corrections for these answers, which must all come from one input.
///
/// # Errors
///
/// They come from different inputs.
pub fn corrections_json(answers: &[CountAnswer]) -> Result<String, CallError> {
    let figures: Vec<_> = answers.iter().filter_map(|answer| answer.figure.as_ref()).collect();
    if figures.iter().any(|(_, origin)| origin.checksum != figures[0].1.checksum) {
        return Err(CallError::correction("these answers come from different inputs"));
    }
    let mut corrections = Corrections::default();
    for (answer, origin) in figures {
        corrections.figures.extend(answer.saved(origin.page, origin.scope, origin.checksum));
    }
    Ok(corrections.to_json())
}
