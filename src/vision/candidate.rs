//! One way to read the picture: a group of sides from one look, made into an exact [`Figure`].

use std::f64::consts::PI;

use super::flat::{Draft, Flat, Homography, Locator, Tolerance, Warp, filled, undo_perspective};
use super::judge::{Group, runs};
use super::leeway::{CloseCall, Leeway};
use super::look::Look;
use super::reading::Reading;
use super::trace::{Graph, Oval};
use super::{Scope, Setting};
use crate::figure::Figure;
use crate::geometry::{Circle, Point, Segment};
use crate::internal::READ_AS_SQUARES;
use crate::stats::ratio;

/// The longest an oval may be for its width and yet be a circle. Less loses stretched circles; more counts ellipses.
const ROUND: Tolerance = Tolerance { ruled: 1.1, rough: 1.35 };

/// Lower costs prefer a look that broke a line at a smudge; higher ones a look that lost a short line.
const COSTS: Costs = Costs { run: 1.2, corner: 0.1, saved_on_grid: 0.08, contradiction: 2.0 };

struct Costs {
    run: f64,
    corner: f64,
    /// By each run of a plain grid, and more if it is rough: many equal cells are no accident.
    saved_on_grid: f64,
    /// Of meetings and right angles that cannot all be exact.
    contradiction: f64,
}

pub struct Candidate {
    pub draft: Draft,
    pub figure: Figure,
    /// The lengths and angles that were nearly taken another way.
    pub close_calls: Vec<CloseCall>,
    pub flat: Flat,
    view: Homography,
    /// The length, in the flat plane, that is 1 in the figure.
    cell: f64,
}

impl Candidate {
    /// None if `group` holds nothing that can be counted.
    pub fn new(
        look: &Look,
        graph: &Graph,
        group: &Group,
        setting: Setting,
        mut leeway: Leeway,
    ) -> Option<Self> {
        let mut draft = runs::draft(look, graph, group, setting.texture.is_grainy);
        let view = match setting.scope {
            Scope::Figure(Some(view)) => Some(view),
            _ => undo_perspective(&draft, setting.camera),
        };
        if view.is_some() || draft.may_be_askew || draft.runs.is_empty() && setting.texture.is_grainy {
            draft.roughness = draft.roughness.max(1.0);
        }
        let view = view.unwrap_or_else(Homography::identity);
        let flat = Flat::of(&draft, &view, setting.exact, &mut leeway);
        let locator = locator(&draft, &flat, &view);
        let is_board = flat.is_grid && !group.is_simple();
        let whole = is_board.then(|| filled(&draft, &flat, look.canvas(), |p| locator.locate_once(p)));
        let (draft, flat) = whole.flatten().unwrap_or((draft, flat));
        let cell = flat.cell(&draft);
        let segments: Vec<_> =
            flat.segments(&draft).iter().map(|s| Segment::new(s.from / cell, s.to / cell)).collect();
        let forth =
            Warp::through(draft.corners.iter().map(|&p| view.apply(p)).zip(flat.corners.clone()).collect());
        let flatten = |p: Point| forth.apply(view.apply(look.to_picture(p))) / cell;
        let circles: Vec<_> =
            group.ovals.iter().filter_map(|oval| circle(oval, draft.allow(ROUND), flatten)).collect();
        let figure = Figure::new(&segments, &circles, &[]).ok().filter(|figure| !figure.is_empty())?;
        Some(Self { draft, figure, close_calls: leeway.close_calls, flat, view, cell })
    }

    /// What it costs to describe, as a logarithm of odds.
    pub fn complexity(&self) -> f64 {
        let Self { draft, flat, .. } = self;
        let per_run = COSTS.run - f64::from(flat.is_grid) * COSTS.saved_on_grid * (1.0 + draft.roughness);
        per_run * draft.runs.len() as f64
            + COSTS.corner * draft.corners.len() as f64
            + COSTS.contradiction * f64::from(!flat.faithful)
    }

    /// The reading, as yet without doubts or other figures.
    pub fn reading(&self) -> Reading {
        let note = |stretch: f64| {
            let way = if stretch > 1.0 { "wider than tall" } else { "taller than wide" };
            let more = 100.0 * (ratio(stretch, 1.0) - 1.0);
            format!("the cells are {more:.0}% {way} and {READ_AS_SQUARES}")
        };
        let locator = locator(&self.draft, &self.flat, &self.view).in_units_of(self.cell);
        Reading {
            notes: self.flat.stretch.map(note).into_iter().collect(),
            ..Reading::new(self.figure.clone(), locator)
        }
    }
}

fn locator(draft: &Draft, flat: &Flat, view: &Homography) -> Locator {
    Locator::new(flat.corners.iter().copied().zip(draft.corners.iter().copied()), view)
}

/// `oval` as a circle of the figure, into which `flatten` carries canvas pixels. It may be round in the picture
/// or in the figure, since a figure's cells may have been made square.
fn circle(oval: &Oval, longest: f64, flatten: impl Fn(Point) -> Point) -> Option<Circle> {
    let across =
        [0.0, 0.25, 0.5, 0.75].map(|turn| [turn * PI, turn * PI + PI].map(|angle| flatten(oval.at(angle))));
    let widths = across.map(|[a, b]| a.distance(b));
    let long = ratio(widths[0], widths[2])
        .max(ratio(widths[1], widths[3]))
        .min(ratio(oval.axes[0].length(), oval.axes[1].length()));
    let centre = across.iter().flatten().fold(Point::default(), |sum, &p| sum + p) / 8.0;
    (long < longest).then(|| Circle::new(centre, widths.iter().sum::<f64>() / 8.0))
}
