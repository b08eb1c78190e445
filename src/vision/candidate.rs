//! One way to read the picture: every choice made, and the main group of sides turned into an exact [`Figure`].

use std::f64::consts::PI;
use std::sync::Arc;

use super::choices::{Choices, MARGIN, OPEN};
use super::flat::{CARELESS, Draft, Flat, undo_perspective};
use super::graph::{Group, groups, runs};
use super::judge::{Case, Judged, probability};
use super::search::{self, Outcome, Proposal};
use super::trace::Oval;
use super::weights::{Irregularities, WEIGHTS};
use super::{Scope, Setting, dismissed};
use crate::reading::{Choice, Locator, Matter, NoteKind, Reading, Steps};
use crate::transform::{Homography, Warp};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Bounds, Circle, Point, Segment};
use gridcount_figure::stats::{mean, ratio};

/// An oval is a circle if it is longer than wide by less than this many times the precision.
const ROUND: f64 = 4.0;

/// The search tries this many flips in a round, and fewer as a graph has more than so many spans.
const BREADTH: usize = 16;
const MANY_SPANS: usize = 600;
/// The mean of the map and the judge along a figure that is as likely real as not, and what each unit adds to the odds.
const BELIEVABLE: f64 = 0.68;
const BELIEF_RATE: f64 = 12.0 * MARGIN;
/// Between these numbers of spans to a cell, a figure is ever more sparse, as twigs and scaffolding are.
const SPARSE: [f64; 2] = [3.0, 7.0];
/// Off any lattice, a figure of more cells than this is a scribble, on which another look could take a minute.
const TANGLE: usize = 700;
/// The same for the lines that were traced.
pub const MANY_LINES: usize = 200;
/// The same for the close choices that are left after a look at the figure itself. Sixty lines at random leave 130.
const MANY_CLOSE: usize = 100;

pub struct Candidate {
    pub judged: Arc<Judged>,
    /// For each span, whether it is a side.
    pub drawn: Vec<bool>,
    /// The main one first.
    pub groups: Vec<Group>,
    pub exact: Exact,
    choices: Vec<Choice>,
    unexplained: Vec<Choice>,
}

/// A group, made exact.
pub struct Exact {
    pub draft: Draft,
    pub flat: Flat,
    pub figure: Figure,
    untilt: Homography,
    /// From the page, as `untilt` shows it, to the flat plane.
    forth: Warp,
    /// The length, in the flat plane, that is 1 in the figure.
    cell: f64,
}

impl Candidate {
    /// That which follows all the odds but the `pins`; none if it holds nothing that can be counted.
    pub fn new(case: &Case, setting: Setting, pins: &[Choice]) -> Option<Self> {
        let mut choices = Choices::new(&case.known, pins);
        Self::of(case, Arc::new(case.judge(&mut choices, None)), setting, choices)
    }

    /// The cheapest that can be reached from this one, and its rivals.
    pub fn improved(self, case: &Case, setting: Setting, steps: Steps) -> Outcome<Self> {
        let (judged, is_meeting) = (self.judged.clone(), |choice: &&Choice| choice.matter == Matter::Meeting);
        let meetings = Vec::from_iter(self.choices.iter().filter(is_meeting).copied());
        if self.is_hopeless(case) {
            return Outcome { best: self, rivals: Vec::new() };
        }
        let breadth = (BREADTH * MANY_SPANS / judged.odds.len().max(MANY_SPANS)).max(1);
        search::improve(self, steps, breadth, |pins| {
            let mut choices = Choices::new(&case.known, pins);
            // Only a meeting changes the graph.
            if pins.iter().any(|pin| is_meeting(&pin)) {
                return Self::of(case, case.judge(&mut choices, Some(&judged)).into(), setting, choices);
            }
            choices.made.clone_from(&meetings);
            Self::of(case, judged.clone(), setting, choices)
        })
    }

    fn of(case: &Case, judged: Arc<Judged>, setting: Setting, mut choices: Choices) -> Option<Self> {
        let Judged { graph, odds, .. } = &*judged;
        let place = |span: usize| case.place(graph.ends(span));
        let known = Vec::from_iter((0..odds.len()).map(|span| case.known.answer(Matter::Side, place(span))));
        let may_be_side = |span: usize| {
            known[span].unwrap_or_else(|| odds[span] > -OPEN || choices.is_pinned(Matter::Side, place(span)))
        };
        let could_close = graph.closed((0..odds.len()).map(may_be_side).collect());
        let is_side = |span: usize| {
            if could_close[span] || setting.open_lines {
                choices.argue(Matter::Side, place(span), odds[span], judged.is_tint_edge[span])
            } else {
                known[span].unwrap_or(odds[span] > 0.0)
            }
        };
        let drawn = Vec::from_iter((0..odds.len()).map(is_side));
        let groups = match &case.known.meant {
            Some(meant) => vec![Group::meant(meant, graph, &drawn)],
            None => groups::find(case, &judged, &drawn, setting.open_lines, &mut choices),
        };
        let main = groups.first()?;
        let exact = Exact::new(case, &judged, main, setting, &mut choices)?;
        // What lies apart from a compound figure cannot change it.
        let near = case.canvas().place_of(main.bounds().grown(graph.pitch));
        let mut choices = choices.made;
        choices.retain(|choice| {
            main.is_simple()
                || choice.is_overruled()
                || choice.is_arguable
                || near.depth(choice.place.middle()) > 0.0
        });
        let unexplained = dismissed::sides(case, &judged, &drawn, main);
        Some(Self { judged, drawn, groups, exact, choices, unexplained })
    }

    pub fn main(&self) -> &Group {
        &self.groups[0]
    }

    /// The length of each side, in picture pixels.
    pub fn lengths(&self) -> impl Iterator<Item = f64> {
        let Draft { corners, runs, .. } = &self.exact.draft;
        runs.iter().flat_map(|run| run.windows(2)).map(|pair| corners[pair[0]].distance(corners[pair[1]]))
    }

    /// Whether it is a plain grid that lacks no side.
    pub fn is_full_grid(&self) -> bool {
        let size = Bounds::around(self.exact.figure.corners().iter().copied()).size();
        self.exact.flat.is_grid() && self.main().cells() as f64 == (size.x * size.y).round()
    }

    pub fn irregularities(&self) -> Irregularities {
        let (graph, Exact { draft, flat, .. }) = (&self.judged.graph, &self.exact);
        let spans = Vec::from_iter((0..self.drawn.len()).filter(|&span| self.drawn[span]));
        let breaks = spans
            .windows(2)
            .filter(|pair| pair[0] + 1 < pair[1] && graph.spans[pair[0]].line == graph.spans[pair[1]].line);
        let breaks = breaks.count();
        let loose = graph.arms(spans.into_iter()).iter().filter(|arms| arms.len() == 1).count();
        let runs = draft.runs.len() as f64 * (1.0 - flat.grid_likeness());
        [(breaks + loose) as f64, runs, (!self.is_full_grid()).into(), (!flat.faithful).into()]
    }

    /// Whether it has so many cells, and on no lattice, that no look will make them all out.
    fn is_tangle(&self) -> bool {
        self.main().cells() > TANGLE && !self.has_lattice()
    }

    /// Whether more looks, or a search, would be wasted on it.
    pub fn is_hopeless(&self, case: &Case) -> bool {
        let close = self.choices.iter().filter(|choice| choice.odds.abs() < MARGIN);
        // Among so many lines, a few lie on a lattice by chance.
        let on_lattice = &self.exact.flat.on_lattice;
        let is_irregular = 4 * on_lattice.iter().filter(|&&is_on| is_on).count() < on_lattice.len();
        let is_muddle = case.evidence.looks.len() > 1 && is_irregular && close.count() > MANY_CLOSE;
        is_muddle || self.is_tangle() || case.tracing.lines.len() > MANY_LINES && !self.has_lattice()
    }

    /// Whether any of its runs lie on one.
    fn has_lattice(&self) -> bool {
        self.exact.flat.on_lattice.contains(&true)
    }

    /// The odds that this is a figure at all, and not the straighter parts of a picture of something else.
    pub fn belief(&self) -> f64 {
        let main = self.main();
        if main.clusters.is_empty() || self.is_tangle() {
            return f64::INFINITY;
        }
        let spans_per_cell = self.lengths().count() as f64 / main.cells() as f64;
        let sparseness = ((spans_per_cell - SPARSE[0]) / (SPARSE[1] - SPARSE[0])).clamp(0.0, 1.0);
        let is_grid = self.exact.flat.is_grid() && sparseness == 0.0;
        let judged = mean(main.spans().map(|span| probability(self.judged.odds[span])));
        let clarity = judged.midpoint(groups::lit(main.spans(), &self.judged));
        BELIEF_RATE * (clarity - BELIEVABLE) + MARGIN * (f64::from(is_grid) - sparseness)
    }
}

impl Proposal for Candidate {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    fn unexplained(&self) -> &[Choice] {
        &self.unexplained
    }

    /// The sides that a grid lacks.
    fn shortcut(&self) -> Vec<Choice> {
        let is_lacking = |choice: &&Choice| {
            let ends = [choice.place.from, choice.place.to].map(|end| self.exact.untilt.apply(end));
            choice.matter == Matter::Side && !choice.is_yes && !choice.is_arguable && self.exact.is_step(ends)
        };
        self.choices.iter().filter(|_| self.exact.flat.is_grid()).filter(is_lacking).copied().collect()
    }

    fn irregularity(&self) -> f64 {
        WEIGHTS.cost(self.irregularities())
    }
}

impl Exact {
    /// None if `group` holds nothing that can be counted.
    pub fn new(
        case: &Case,
        judged: &Judged,
        group: &Group,
        setting: Setting,
        choices: &mut Choices,
    ) -> Option<Self> {
        let mut draft = runs::draft(case, &judged.graph, group, setting.open_lines, choices);
        let untilt = match setting.scope {
            Scope::Figure(Some(untilt)) => Some(untilt),
            _ => undo_perspective(&draft, setting.camera, choices),
        };
        if untilt.is_some() || draft.is_askew() && setting.camera.is_grainy {
            draft.allow_for_a_camera();
        }
        let untilt = untilt.unwrap_or_else(Homography::identity);
        let flat = Flat::of(&draft, &untilt, setting.exact, choices);
        let cell = flat.cell(&draft);
        let segments =
            Vec::from_iter(flat.segments(&draft).iter().map(|s| Segment::new(s.from / cell, s.to / cell)));
        let forth =
            Warp::through(draft.corners.iter().map(|&p| untilt.apply(p)).zip(flat.corners.clone()).collect());
        let flatten = |p: Point| forth.apply(untilt.apply(case.canvas().to_picture(p))) / cell;
        let round = |oval: &Oval| {
            let ((circle, elongation), axis) =
                (circle(oval, flatten), case.place([oval.at(0.0), oval.at(PI)]));
            choices.allows(elongation - 1.0, ROUND * draft.precision, Matter::Round, axis).then_some(circle)
        };
        let circles: Vec<_> = group.ovals.iter().filter_map(round).collect();
        let figure = Figure::new(&segments, &circles, &[]).ok().filter(|figure| !figure.is_empty())?;
        Some(Self { draft, flat, figure, untilt, forth, cell })
    }

    /// Whether two points of the page are neighbouring nodes of the lattice, within the figure's box.
    fn is_step(&self, ends: [Point; 2]) -> bool {
        let [from, to] = ends.map(|end| self.forth.apply(end));
        let node = |p: Point| Point::new(p.x.round(), p.y.round());
        let is_node = |p: Point| {
            p.distance(node(p)) < CARELESS && Bounds::around(self.flat.corners.clone()).depth(node(p)) >= 0.0
        };
        is_node(from) && is_node(to) && node(from).distance(node(to)) == 1.0
    }

    /// The reading, as yet without doubts or other figures.
    pub fn reading(&self) -> Reading {
        let note = |stretch: f64| {
            let way = if stretch > 1.0 { "wider than tall" } else { "taller than wide" };
            let more = 100.0 * (ratio(stretch, 1.0) - 1.0);
            format!("the cells are {more:.0}% {way} and were read as squares")
        };
        let pairs = self.flat.corners.iter().copied().zip(self.draft.corners.iter().copied());
        let mut reading =
            Reading::new(self.figure.clone(), Locator::new(pairs, &self.untilt).in_units_of(self.cell));
        reading.notes.add(NoteKind::Stretch, self.flat.stretch.map(note));
        reading
    }
}

/// `oval` as a circle of the figure, into which `flatten` carries canvas pixels, and how many times as long as wide it is.
/// It may be round in the picture or in the figure, since a figure's cells may have been made square.
fn circle(oval: &Oval, flatten: impl Fn(Point) -> Point) -> (Circle, f64) {
    let across =
        [0.0, 0.25, 0.5, 0.75].map(|turn| [turn * PI, turn * PI + PI].map(|angle| flatten(oval.at(angle))));
    let widths = across.map(|[a, b]| a.distance(b));
    let long = ratio(widths[0], widths[2])
        .max(ratio(widths[1], widths[3]))
        .min(ratio(oval.axes[0].length(), oval.axes[1].length()));
    let centre = across.iter().flatten().fold(Point::default(), |sum, &p| sum + p) / 8.0;
    (Circle::new(centre, widths.iter().sum::<f64>() / 8.0), long)
}
