//! Draws the answer picture of a matchstick puzzle: the task, its outcome, and a panel for each of the first solutions.

use rayon::prelude::*;

use super::MatchAnswer;
use super::panel::PanelPainter;
use crate::paint::colours::{DOUBT, GREY_INK, INK};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::geometry::Point;

/// Largest number of solutions that are shown. A higher value makes a tall picture; a lower one hides solutions.
const MAX_PANELS: usize = 9;

/// The width of a row of panels, in pixels. Chat apps shrink anything wider.
const ROW_WIDTH_PX: f64 = 1080.0;
/// The longer side of a panel that stands alone, in pixels.
const MAX_PANEL_PX: f64 = 720.0;
/// The space between panels, in pixels.
const GAP_PX: f64 = 14.0;
/// The space around the picture, in pixels.
const MARGIN_PX: f64 = 24.0;

const HEADLINE: TextStyle = TextStyle::bold(36.0, INK);
const BODY: TextStyle = TextStyle::regular(23.0, INK);
const SMALL: TextStyle = TextStyle::regular(18.0, GREY_INK);

pub(super) fn draw(solved: &MatchAnswer) -> Canvas {
    let listed = &solved.solutions.listed;
    let is_shown = |place: usize| !listed[place].is_repeat || place == 0;
    let shown: Vec<_> = (0..listed.len().min(MAX_PANELS))
        .filter(|&place| is_shown(place))
        .map(|place| &listed[place])
        .collect();
    let columns = if shown.len() == 4 { 2.0 } else { shown.len().clamp(1, 3) as f64 };
    let side = ((ROW_WIDTH_PX - (columns - 1.0) * GAP_PX) / columns).floor().min(MAX_PANEL_PX);
    let painter = PanelPainter::new(solved, &shown, side);
    let mut panels: Vec<_> = shown.par_iter().map(|solution| painter.panel(Some(solution))).collect();
    for (panel, words) in panels.iter_mut().zip(solved.instructions()) {
        *panel = Canvas::stack(&[panel.clone(), Canvas::text(&words, SMALL, panel.width())], 4.0);
    }
    if panels.is_empty() {
        panels.push(painter.panel(None));
    }
    let panels = Canvas::flow(&panels, ROW_WIDTH_PX + columns, Point::new(GAP_PX, GAP_PX));

    let width = panels.width().max(MAX_PANEL_PX);
    let mut parts =
        vec![Canvas::line(&solved.question(), HEADLINE, width), Canvas::text(&solved.summary(), BODY, width)];
    let doubts = solved.concerns.iter().map(|concern| format!("Unsure: {concern}"));
    parts.extend(doubts.map(|doubt| Canvas::text(&doubt, TextStyle { colour: DOUBT, ..SMALL }, width)));
    parts = vec![Canvas::stack(&parts, 2.0), panels];
    if let Some(first) = shown.first() {
        let is_partial = solved.solutions.distinct.is_none_or(|distinct| distinct > shown.len() as u64);
        let key = [
            is_partial.then(|| format!("{} shown.", shown.len())),
            (!first.removed.is_empty()).then(|| "Take away the matches that are crossed out.".to_owned()),
            (!first.added.is_empty()).then(|| "Put down the bright blue matches.".to_owned()),
        ];
        parts.push(Canvas::text(&key.into_iter().flatten().collect::<Vec<_>>().join(" "), SMALL, width));
    }
    Canvas::stack(&parts, GAP_PX).padded(MARGIN_PX)
}
