//! Draws the answer sheet: a small numbered panel for each shape, grouped as in the working.

use rayon::prelude::*;

use super::letters::Letters;
use super::overlay::mark_spots;
use super::steps::{self, Group, Section};
use super::viewport::Viewport;
use super::{Answer, Concern, wording};
use crate::paint::colours::{DOUBT, GREY_INK, INK, LIGHT_GREY, PAPER};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::geometry::Point;
use gridcount_figure::working::Working;

/// Largest number of shapes that each get a panel. A higher value makes a sheet that viewers refuse to open; a much
/// lower one leaves out the 673 triangles and quadrilaterals of a classic star.
const MAX_PANELS: u64 = 1000;

/// The longer side of a panel, in pixels.
const PANEL_SIDE_PX: f64 = 150.0;
/// The space between two panels, in pixels.
const PANEL_GAP_PX: f64 = 14.0;
/// The space between two groups, across and down, in pixels.
const GROUP_GAP_PX: Point = Point::new(2.0 * PANEL_GAP_PX, 18.0);
/// The space around the sheet, in pixels.
const MARGIN_PX: f64 = 28.0;

const HEADLINE: TextStyle = TextStyle::bold(44.0, INK);
const HEADING: TextStyle = TextStyle::bold(20.0, INK);
const SUM: TextStyle = TextStyle::regular(24.0, INK);
const NUMBER: TextStyle = TextStyle::regular(17.0, GREY_INK);

pub(super) fn draw(answer: &Answer) -> Canvas {
    let sections =
        steps::sections(answer, answer.lead_first().filter(|tally| answer.shows(tally)), MAX_PANELS);
    let viewport = Viewport::with_surroundings(&answer.input, &[], PANEL_SIDE_PX);
    let mut background = viewport.faded_backdrop();
    mark_spots(&mut background, &viewport, answer);
    background.frame(LIGHT_GREY);
    let panels = sections.iter().flat_map(|(section, _)| section.steps()).count();
    // Somewhat taller than wide, like a page, and no wider than a screen can show.
    let columns = (0.6 * panels as f64).sqrt().ceil().clamp(9.0, 16.0);
    let sheet = Sheet {
        viewport,
        background,
        letters: answer.letters.as_ref(),
        width: columns * (PANEL_SIDE_PX + PANEL_GAP_PX),
    };

    let quote = wording::quote(answer).map(|quote| Canvas::text(&quote, SUM, sheet.width));
    let mut parts: Vec<_> = quote.into_iter().chain(sheet.warning(answer)).collect();
    parts.extend(sections.iter().map(|(section, working)| sheet.section(section, working)));
    if sections.is_empty() {
        parts.extend([
            Canvas::text(&wording::totals_of(answer.lead(), &answer.counts), SUM, sheet.width),
            Viewport::close_up(&answer.input, 3.0 * PANEL_SIDE_PX).faded_backdrop(),
        ]);
    }
    Canvas::stack(&parts, 2.0 * MARGIN_PX).padded(MARGIN_PX)
}

/// What all the parts of one sheet share.
struct Sheet<'a> {
    viewport: Viewport<'a>,
    /// A panel with no shape highlighted.
    background: Canvas,
    letters: Option<&'a Letters>,
    width: f64,
}

impl Sheet<'_> {
    /// Draws the doubts, if there are any. A sheet may be passed on without the answer picture, so it needs them too.
    fn warning(&self, answer: &Answer) -> Option<Canvas> {
        let concerns: Vec<_> = answer.concerns.iter().map(Concern::drawable_text).collect();
        let text = format!("Unsure: {}.", concerns.join("; "));
        (!answer.is_sure()).then(|| Canvas::text(&text, TextStyle { colour: DOUBT, ..SUM }, self.width))
    }

    /// Draws the section for one kind of shape: its total, its working, its groups of panels and its sum.
    fn section(&self, section: &Section, working: &Working) -> Canvas {
        let groups: Vec<_> = section.groups.par_iter().map(|group| self.group(section, group)).collect();
        let mut parts = vec![Canvas::text(&wording::total(section.tally), HEADLINE, self.width)];
        let remarks = [working.steps.join(" ")].into_iter().chain(section.caveat());
        parts.extend(
            remarks.map(|remark| Canvas::text(&remark, TextStyle { size: 20.0, ..NUMBER }, self.width)),
        );
        parts.push(Canvas::flow(&groups, self.width, GROUP_GAP_PX));
        parts.extend(working.has_terms().then(|| Canvas::text(&working.to_string(), SUM, self.width)));
        Canvas::stack(&parts, 14.0)
    }

    /// Draws the panels of one group, under a heading.
    fn group(&self, section: &Section, group: &Group) -> Canvas {
        let panels: Vec<_> = (section.steps_in(group))
            .map(|step| {
                let mut panel = self.background.clone();
                self.viewport.highlight(&mut panel, &step.outline.parts, group.colour);
                let numbers = match step.reached - group.before {
                    2.. if !section.is_complete => {
                        format!("{} to {}", wording::number(group.before + 1), wording::number(step.reached))
                    }
                    _ => wording::number(step.reached),
                };
                if let Some(letters) = self.letters {
                    letters.draw(&mut panel, &self.viewport, Some(&step.outline.parts));
                }
                let name =
                    self.letters.filter(|_| section.is_complete).map(|letters| letters.name(step.outline));
                let numbers = name.map_or(numbers.clone(), |name| format!("{numbers}  {name}"));
                let width =
                    panel.width().max(if section.is_complete { PANEL_SIDE_PX / 3.0 } else { PANEL_SIDE_PX });
                Canvas::stack_centred(&[panel, Canvas::line(&numbers, NUMBER, width)], width, 0.0)
            })
            .collect();
        let panels = Canvas::flow(&panels, self.width, Point::new(PANEL_GAP_PX, PANEL_GAP_PX / 2.0));

        let label = group.heading();
        let width = panels.width().max(PANEL_SIDE_PX);
        let mut heading = Canvas::new(width, HEADING.line_height() + 5.0, PAPER);
        heading.write(&label, Point::default(), HEADING.shrunk_to_fit(&label, width));
        heading.rectangle(Point::new(0.0, HEADING.line_height()), width, 4.0, group.colour);
        Canvas::stack(&[heading, panels], 6.0)
    }
}
