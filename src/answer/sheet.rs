//! The answer sheet: a small numbered panel for each shape, grouped as in the working.

use rayon::prelude::*;

use super::letters::Letters;
use super::overlay::mark_spots;
use super::steps::{self, Chapter, Group};
use super::viewport::Viewport;
use super::{Answer, Concern, wording};
use crate::paint::colours::{DOUBT, GREY_INK, INK, LIGHT_GREY, PAPER};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::geometry::Point;
use gridcount_figure::working::Working;

/// The most shapes that get a panel of their own. More make a sheet that viewers refuse to open;
/// fewer would leave out the 673 triangles and quadrilaterals of a classic star.
const MOST_PANELS: u64 = 1000;

/// The longer side of a panel, and the spaces between panels and between groups, in pixels.
const PANEL: f64 = 150.0;
const PANEL_GAP: f64 = 14.0;
const GROUP_GAP: Point = Point::new(2.0 * PANEL_GAP, 18.0);
const MARGIN: f64 = 28.0;

const HEADLINE: TextStyle = TextStyle::bold(44.0, INK);
const HEADING: TextStyle = TextStyle::bold(20.0, INK);
const SUM: TextStyle = TextStyle::regular(24.0, INK);
const NUMBER: TextStyle = TextStyle::regular(17.0, GREY_INK);

pub(super) fn draw(answer: &Answer) -> Canvas {
    let chapters =
        steps::chapters(answer, answer.lead_first().filter(|tally| answer.shows(tally)), MOST_PANELS);
    let viewport = Viewport::with_surroundings(&answer.scene, &[], PANEL);
    let mut stage = viewport.stage();
    mark_spots(&mut stage, &viewport, answer);
    stage.frame(LIGHT_GREY);
    let panels = chapters.iter().flat_map(|(chapter, _)| chapter.steps()).count();
    // Somewhat taller than wide, like a page, and no wider than a screen can show.
    let across = (0.6 * panels as f64).sqrt().ceil().clamp(9.0, 16.0);
    let page =
        Page { viewport, stage, letters: answer.letters.as_ref(), width: across * (PANEL + PANEL_GAP) };

    let quote = wording::quote(answer).map(|quote| Canvas::text(&quote, SUM, page.width));
    let mut parts: Vec<_> = quote.into_iter().chain(page.warning(answer)).collect();
    parts.extend(chapters.iter().map(|(chapter, working)| page.chapter(chapter, working)));
    if chapters.is_empty() {
        parts.extend([
            Canvas::text(&wording::totals_of(answer.lead(), &answer.counts), SUM, page.width),
            Viewport::close_up(&answer.scene, 3.0 * PANEL).stage(),
        ]);
    }
    Canvas::stack(&parts, 2.0 * MARGIN).padded(MARGIN)
}

struct Page<'a> {
    viewport: Viewport<'a>,
    /// A panel with nothing lit.
    stage: Canvas,
    letters: Option<&'a Letters>,
    width: f64,
}

impl Page<'_> {
    /// A sheet is passed on without the answer picture, so it carries the doubts too.
    fn warning(&self, answer: &Answer) -> Option<Canvas> {
        let concerns = Vec::from_iter(answer.concerns.iter().map(Concern::drawable_text));
        let text = format!("Unsure: {}.", concerns.join("; "));
        (!answer.is_sure()).then(|| Canvas::text(&text, TextStyle { colour: DOUBT, ..SUM }, self.width))
    }

    fn chapter(&self, chapter: &Chapter, working: &Working) -> Canvas {
        let groups: Vec<_> = chapter.groups.par_iter().map(|group| self.group(chapter, group)).collect();
        let mut parts = vec![Canvas::text(&wording::total(chapter.tally), HEADLINE, self.width)];
        let remarks = [working.steps.join(" ")].into_iter().chain(chapter.caveat());
        parts.extend(
            remarks.map(|remark| Canvas::text(&remark, TextStyle { size: 20.0, ..NUMBER }, self.width)),
        );
        parts.push(Canvas::flow(&groups, self.width, GROUP_GAP));
        parts.extend(working.has_terms().then(|| Canvas::text(&working.to_string(), SUM, self.width)));
        Canvas::stack(&parts, 14.0)
    }

    fn group(&self, chapter: &Chapter, group: &Group) -> Canvas {
        let panels: Vec<_> = (chapter.steps_in(group))
            .map(|step| {
                let mut panel = self.stage.clone();
                self.viewport.light(&mut panel, &step.outline.parts, group.colour);
                let numbers = match step.reached - group.before {
                    2.. if !chapter.is_complete => {
                        format!("{} to {}", wording::number(group.before + 1), wording::number(step.reached))
                    }
                    _ => wording::number(step.reached),
                };
                self.letters
                    .iter()
                    .for_each(|letters| letters.draw(&mut panel, &self.viewport, Some(&step.outline.parts)));
                let name =
                    self.letters.filter(|_| chapter.is_complete).map(|letters| letters.name(step.outline));
                let numbers = name.map_or(numbers.clone(), |name| format!("{numbers}  {name}"));
                let width = panel.width().max(if chapter.is_complete { PANEL / 3.0 } else { PANEL });
                Canvas::stack_centred(&[panel, Canvas::line(&numbers, NUMBER, width)], width, 0.0)
            })
            .collect();
        let panels = Canvas::flow(&panels, self.width, Point::new(PANEL_GAP, PANEL_GAP / 2.0));

        let label = group.heading();
        let width = panels.width().max(PANEL);
        let mut heading = Canvas::new(width, HEADING.line_height() + 5.0, PAPER);
        heading.write(&label, Point::default(), HEADING.shrunk_to_fit(&label, width));
        heading.rectangle(Point::new(0.0, HEADING.line_height()), width, 4.0, group.colour);
        Canvas::stack(&[heading, panels], 6.0)
    }
}
