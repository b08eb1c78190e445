//! Which clusters and circles make one figure, and which figure is the main one.

use super::clusters::{self, Cluster};
use super::crossings::TOUCH;
use super::{Graph, membership};
use crate::reading::{Matter, Subject, prominence};
use crate::vision::choices::{Choices, MARGIN};
use crate::vision::judge::{Case, Judged};
use crate::vision::known::Meant;
use crate::vision::trace::Oval;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{SortByNumber, mean};

/// A cluster is at least this share of the main one's size to be counted with it or reported beside it. Less
/// counts icons; more loses the smallest of scattered shapes.
const COMPANION: f64 = 0.09;
/// The smallest cluster, in canvas pixels. Smaller ones are the holes in letters.
const SMALLEST: f64 = 1.5 * TOUCH;
const LIT_POWER: f64 = 2.0;
/// The most cells in a few outlines laid over each other.
const SIMPLE_CELLS: usize = 4;
/// The odds that a bare box around a compound figure is a part of it. It is mostly a frame, but never surely.
const BOXED: f64 = -MARGIN / 8.0;

/// The clusters and circles that make one figure, in canvas pixels.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub clusters: Vec<Cluster>,
    pub ovals: Vec<Oval>,
    pub prominence: f64,
}

impl Group {
    /// All that the `drawn` spans enclose of the figure that the user has `meant`.
    pub fn meant(meant: &Meant, graph: &Graph, drawn: &[bool]) -> Self {
        let is_meant = |end: Point| meant.corners.iter().any(|corner| corner.distance(end) < TOUCH);
        let mut clusters = clusters::find(graph, drawn);
        clusters.retain(|cluster| {
            cluster.cells > 0 && cluster.spans.iter().flat_map(|&span| graph.ends(span)).any(is_meant)
        });
        Self { clusters, ovals: meant.ovals.clone(), ..Self::default() }
    }

    pub fn spans(&self) -> impl Iterator<Item = usize> {
        self.clusters.iter().flat_map(|cluster| cluster.spans.iter().copied())
    }

    pub fn cells(&self) -> usize {
        self.clusters.iter().map(|cluster| cluster.cells).sum()
    }

    /// Whether it is single outlines and lines, and no compound figure.
    pub fn is_simple(&self) -> bool {
        self.clusters.iter().all(|cluster| cluster.is_simple)
    }

    fn boxes(&self) -> impl Iterator<Item = Bounds> {
        self.clusters.iter().map(|cluster| cluster.bounds).chain(self.ovals.iter().map(Oval::bounds))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.boxes().flat_map(|bounds| [bounds.min, bounds.max]))
    }

    fn size(&self) -> f64 {
        self.boxes().map(Bounds::longer_side).fold(0.0, f64::max)
    }

    fn absorb(&mut self, other: Self) {
        self.clusters.extend(other.clusters);
        self.ovals.extend(other.ovals);
    }
}

/// The mean of the map along `spans`.
pub fn lit(spans: impl Iterator<Item = usize>, Judged { graph, lit, .. }: &Judged) -> f64 {
    let (mut light, mut length) = (0.0, 0.0);
    for span in spans {
        light += lit[span] * graph.length(span);
        length += graph.length(span);
    }
    light / length
}

/// The figures that the `drawn` spans and the ovals make, the main one first. With `open_lines`, even one line is one.
pub fn find(
    case: &Case,
    judged: &Judged,
    drawn: &[bool],
    open_lines: bool,
    choices: &mut Choices,
) -> Vec<Group> {
    let (graph, lit) = (&judged.graph, |cluster: &Cluster| lit(cluster.spans.iter().copied(), judged));
    let bends = |cluster: &Cluster| {
        cluster.spans.iter().any(|&s| graph.spans[s].line != graph.spans[cluster.spans[0]].line)
    };
    // Lines that enclose nothing may be the seams of a floor, unless they are beyond doubt.
    let is_plain = |cluster: &Cluster| mean(cluster.spans.iter().map(|&span| judged.odds[span])) > MARGIN;
    let mut clusters = clusters::find(graph, drawn);
    clusters.retain(|cluster| {
        cluster.size() > SMALLEST
            && (cluster.cells > 0 || (open_lines || bends(cluster)) && is_plain(cluster))
    });

    let mut groups: Vec<Group> = Vec::new();
    for cluster in clusters {
        let prominence = prominence(cluster.size(), cluster.cells) * libm::pow(lit(&cluster), LIT_POWER);
        match groups.iter_mut().find(|group| group.clusters[0].encloses(&cluster)) {
            Some(_) if cluster.cells == 0 => {}
            Some(group)
                if !cluster.is_simple
                    && group.cells() == 1
                    && cluster.size() > COMPANION * group.size()
                    && !choices.argue(Matter::Frame, boxed(case, graph, &group.clusters[0]), BOXED, true) =>
            {
                *group = Group { clusters: vec![cluster], ovals: Vec::new(), prominence };
            }
            Some(group) => group.clusters.push(cluster),
            None => groups.push(Group { clusters: vec![cluster], prominence, ..Group::default() }),
        }
    }
    groups.sort_by_number(|group| -group.prominence);
    add_ovals(&mut groups, case.tracing.ovals.clone());
    groups.sort_by_number(|group| -group.prominence);
    let least = groups.first().map_or(0.0, |main| COMPANION * main.size());
    groups.retain(|group| group.size() >= least);
    gather(&mut groups, case, judged, choices);
    groups
}

/// A cluster as the subject of a choice: one of its sides, and the top and bottom of the box around it.
fn boxed(case: &Case, graph: &Graph, cluster: &Cluster) -> Subject {
    let Bounds { min, max } = cluster.bounds;
    let pair = [min.y, max.y].map(|y| case.place([Point::new(min.x, y), Point::new(max.x, y)]));
    Subject { place: case.place(graph.ends(cluster.spans[0])), pair }
}

/// Gives each group the ovals that touch it, or touch one that does. Those left over make groups of their own.
fn add_ovals(groups: &mut Vec<Group>, mut ovals: Vec<Oval>) {
    let mut next = 0;
    while !ovals.is_empty() {
        if next == groups.len() {
            groups.push(Group { ovals: vec![ovals.remove(0)], ..Group::default() });
        }
        let group = &mut groups[next];
        while let Some(k) =
            ovals.iter().position(|oval| group.boxes().any(|b| b.grown(TOUCH).meets(oval.bounds())))
        {
            group.ovals.push(ovals.remove(k));
        }
        if group.clusters.is_empty() {
            group.prominence = prominence(group.size(), 0);
        }
        next += 1;
    }
}

/// Gives the main group the simple shapes that belong to it, and drops the rest of those. Simple shapes that are
/// scattered over a page are one figure.
fn gather(groups: &mut Vec<Group>, case: &Case, judged: &Judged, choices: &mut Choices) {
    let Some((main, rest)) = groups.split_first() else { return };
    let graph = &judged.graph;
    let simple = rest.iter().filter(|group| group.is_simple()).count();
    let is_outlines = |group: &Group| {
        group.is_simple()
            || group.cells() <= SIMPLE_CELLS
                && !group.clusters.iter().any(|cluster| cluster.is_subdivided(graph))
    };
    let is_scatter = main.is_simple() || is_outlines(main) && simple > 1;
    let mut is_member = |shape: &Group| {
        let log_odds =
            membership::log_odds(case, judged, main, shape, simple - usize::from(shape.is_simple()));
        choices.argue(
            Matter::Member,
            boxed(case, graph, &shape.clusters[0]),
            log_odds,
            log_odds.abs() < MARGIN,
        )
    };
    let belongs = |group: &Group| match is_scatter {
        true => is_outlines(group),
        false => {
            (group.is_simple() || simple > 1 && group.cells() <= SIMPLE_CELLS)
                && group.cells() > 0
                && is_member(group)
        }
    };
    let belong: Vec<_> = rest.iter().map(belongs).collect();
    for (group, belongs) in groups.split_off(1).into_iter().zip(belong) {
        if belongs {
            groups[0].absorb(group);
        } else if !group.is_simple() {
            groups.push(group);
        }
    }
}
