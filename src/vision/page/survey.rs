//! Where the figures of a page lie, and which of its boxes only frame a question or an answer.

use std::collections::BTreeSet;

use super::small;
use crate::transform::Homography;
use crate::vision::Setting;
use crate::vision::blobs::{self, Blob};
use crate::vision::choices::Choices;
use crate::vision::edges::Edges;
use crate::vision::evidence::{Evidence, Look, View};
use crate::vision::flat::undo_perspective;
use crate::vision::graph::{
    Graph, Group,
    clusters::{self, Cluster},
    runs,
};
use crate::vision::judge::{Case, Judged};
use crate::vision::stages::Album;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// The side of a square as large as the page, in canvas pixels: in the look that finds its figures, and in one for
/// figures that are too bold for that.
const FINE: f64 = 700.0;
const COARSE: f64 = 224.0;
/// The most that a picture is enlarged.
const MOST_ENLARGEMENT: f64 = 1.5;
/// Ink is a part of a drawing where the map is this high.
const LIT: f64 = 0.5;
/// The smallest drawing, as a share of the page's longer side.
const SMALLEST: f64 = 0.022;
/// A bare box or ring that is narrower than this share of the page's longer side is for writing in. Less counts the
/// blank for an answer; more loses a small lone square.
const LOW_BOX: f64 = 0.04;
/// So is a bare box that is this many times as long as wide, beside other drawings.
const LONG_BOX: f64 = 4.5;
/// A box with so many letters in it, outside any drawing, is a frame or a panel. Fewer take a lettered figure for one;
/// more keep the frame around a short question.
const LETTERS: usize = 10;
/// A blob up to this many canvas pixels long is no letter.
const DUST: f64 = 2.0;
/// Drawings are one if their boxes share this much of the smaller. Less joins neighbours that interlock; more leaves
/// a figure in the parts that the map broke it into.
const OVERLAP: f64 = 0.3;

/// The map's mean over a blob of ink that is a drawing. Lower takes in cartoons; higher loses crowded drawings.
const NET: f64 = 0.3;
/// The map and the ink show one thing if their boxes share this much. Less loses the parts of a drawing that do not
/// touch; more reads a frame that a letter touches, and keeps neighbours that the map has joined.
const SAME: f64 = 0.7;

#[derive(Default)]
pub struct Survey {
    /// The box around each figure, in picture pixels.
    pub places: Vec<Bounds>,
    /// What undoes the page's perspective, if it has any.
    pub untilt: Option<Homography>,
    /// Points all over each blob of ink, in picture pixels.
    pub ink: Vec<Vec<Point>>,
}

/// Lines that hang together, or a ring, in picture pixels.
#[derive(Clone, Copy)]
struct Drawing {
    bounds: Bounds,
    cells: usize,
    /// The shorter side, if it is a bare box or ring.
    width: Option<f64>,
    /// Whether nearly all of it runs along two directions, as frames and tables do.
    is_boxy: bool,
}

impl Drawing {
    fn is_long_box(&self) -> bool {
        self.width.is_some_and(|width| self.bounds.longer_side() > LONG_BOX * width)
    }
}

impl Survey {
    pub fn of(picture: &Picture, setting: Setting, album: &Album) -> Self {
        let limits = setting.limits;
        let look = |side: f64| {
            let scale =
                (side / limits.area().sqrt()).min(4.0 * side / limits.longer_side()).min(MOST_ENLARGEMENT);
            let look = Look::take(picture, View { region: limits, scale, mirrored: false }, setting)?;
            Some(Case::new(Evidence::of(&[look.into()], limits, scale), picture, &Edges::default()))
        };
        let looks = look(FINE).zip(look(COARSE));
        let Some((fine, coarse)) = looks else { return Self::default() };
        [&fine, &coarse].into_iter().for_each(|case| album.add("page-", case, None));

        let sides = judged(&fine);
        let mut found = drawings(&fine, &sides);
        let from_afar = drawings(&coarse, &judged(&coarse));
        // Up close, fine lines in a bold border may pass for the paper's ruling, and the border for a frame.
        for near in found.iter_mut().filter(|near| near.is_boxy) {
            let richer =
                from_afar.iter().find(|far| far.cells > near.cells && are_same(far.bounds, near.bounds));
            *near = richer.copied().unwrap_or(*near);
        }
        // Up close, each hollow stick of a bold figure is a long box.
        let is_new = |bold: &Drawing| {
            let known = found
                .iter()
                .filter(|known| known.cells > 0 && !known.is_long_box())
                .map(|known| known.bounds.within(bold.bounds).area());
            bold.cells > 0 && known.sum::<f64>() < OVERLAP * bold.bounds.area()
        };
        let bold: Vec<_> = from_afar.into_iter().filter(is_new).collect();
        found.extend(bold);
        found.retain(|drawing| drawing.bounds.longer_side() > SMALLEST * limits.longer_side());

        let blobs = blobs::find(fine.canvas());
        let is_letter =
            |blob: &Bounds| blob.longer_side() > DUST && fine.evidence.maps.lines.at(blob.centre()) < LIT;
        let letters = blobs
            .iter()
            .map(Blob::bounds)
            .filter(is_letter)
            .map(|blob| fine.canvas().to_picture(blob.centre()));
        let page = Page { drawings: &found, letters: letters.collect(), limits };
        let (frames, figures): (Vec<&Drawing>, Vec<_>) =
            found.iter().partition(|drawing| page.is_panel(drawing) || page.is_blank(drawing));
        // Two thin lines side by side look like one hollow stroke, and the map breaks there. The ink does not.
        let nets =
            blobs.iter().filter(|blob| is_net(blob, &fine)).map(|blob| fine.canvas().place_of(blob.bounds()));
        let nets = nets.filter(|net| {
            let is_panel = |drawing: &&Drawing| page.is_panel(drawing) && are_same(drawing.bounds, *net);
            net.longer_side() > SMALLEST * limits.longer_side() && !frames.iter().any(is_panel)
        });
        let nets = Vec::from_iter(nets);
        // In a photo, it may be the ink that breaks.
        let is_known = |figure: &Bounds| {
            let shared = nets.iter().map(|net| net.within(*figure).area());
            !setting.camera.is_grainy && shared.sum::<f64>() > SAME * figure.area()
        };
        let figures = figures.iter().map(|drawing| drawing.bounds).filter(|figure| !is_known(figure));
        let mut places = merged(figures.chain(nets.iter().copied()));
        places.extend(small::places(
            picture,
            setting,
            &places,
            &Vec::from_iter(frames.iter().map(|drawing| drawing.bounds)),
        ));
        let ink = blobs
            .iter()
            .map(|blob| blob.pixels.iter().map(|&pixel| fine.canvas().to_picture(pixel)).collect());
        Self { places, untilt: untilt(&fine, sides, setting), ink: ink.collect() }
    }
}

fn are_same(a: Bounds, b: Bounds) -> bool {
    a.within(b).area() > SAME * a.area().max(b.area())
}

/// Whether a blob has several cells, and the map shows much of it.
fn is_net(blob: &Blob, case: &Case) -> bool {
    let lit = || blob.pixels.iter().map(|&pixel| case.evidence.maps.lines.at(pixel)).sum::<f64>();
    blob.holes > 1 && lit() > NET * blob.pixels.len() as f64
}

/// What hangs together by the sides that are likelier than not.
fn judged(case: &Case) -> (Graph, Vec<Cluster>) {
    let Judged { graph, odds, .. } = case.judge(&mut Choices::default(), None);
    let clusters = clusters::find(&graph, &Vec::from_iter(odds.iter().map(|&odds| odds > 0.0)));
    (graph, clusters)
}

fn drawings(case: &Case, (graph, clusters): &(Graph, Vec<Cluster>)) -> Vec<Drawing> {
    let of_cluster = |cluster: &Cluster| {
        let lines = BTreeSet::from_iter(cluster.spans.iter().map(|&span| graph.spans[span].line)).len();
        let is_boxy = cluster.is_boxy(graph);
        let width = (is_boxy && cluster.cells <= 1)
            .then(|| cluster.hull.area() / cluster.size() / case.evidence.scale());
        // One line is a rule, and two are a corner of something.
        (lines > 2).then(|| Drawing {
            bounds: case.canvas().place_of(cluster.bounds),
            cells: cluster.cells,
            width,
            is_boxy,
        })
    };
    let rings = case.tracing.ovals.iter().map(|oval| {
        let bounds = case.canvas().place_of(oval.bounds());
        Drawing { bounds, cells: 1, width: Some(bounds.size().x.min(bounds.size().y)), is_boxy: false }
    });
    clusters.iter().filter_map(of_cluster).chain(rings).collect()
}

/// One perspective from every line on the page, which fix it far better than those of one figure.
fn untilt(case: &Case, (graph, mut clusters): (Graph, Vec<Cluster>), setting: Setting) -> Option<Homography> {
    clusters.retain(|cluster| cluster.cells > 0);
    let mut choices = Choices::default();
    let draft = runs::draft(case, &graph, &Group { clusters, ..Group::default() }, false, &mut choices);
    (setting.camera.is_grainy && !draft.runs.is_empty())
        .then(|| undo_perspective(&draft, setting.camera, &mut choices))?
}

struct Page<'a> {
    drawings: &'a [Drawing],
    /// The middle of each blob of ink that is no part of a drawing.
    letters: Vec<Point>,
    limits: Bounds,
}

impl Page<'_> {
    fn others(&self, own: &Drawing) -> impl Iterator<Item = &Drawing> {
        self.drawings.iter().filter(move |other| other.bounds != own.bounds && other.cells > 0)
    }

    /// Whether it is a frame or a table, around writing or several figures.
    fn is_panel(&self, drawing: &Drawing) -> bool {
        let inner = Vec::from_iter(self.others(drawing).filter(|other| drawing.bounds.holds(other.bounds)));
        let is_loose = |p: &&Point| {
            drawing.bounds.depth(**p) > 0.0 && inner.iter().all(|other| other.bounds.depth(**p) < 0.0)
        };
        let letters = self.letters.iter().filter(is_loose).count();
        let apart = merged(inner.iter().filter(|other| other.cells > 1).map(|other| other.bounds)).len();
        drawing.is_boxy && (letters >= LETTERS * drawing.cells.max(1) || apart > 1)
    }

    /// Whether it is for writing in.
    fn is_blank(&self, drawing: &Drawing) -> bool {
        let Some(width) = drawing.width else { return false };
        (width < LOW_BOX * self.limits.longer_side() || drawing.is_long_box())
            && self.others(drawing).any(|other| other.width.is_none_or(|other| other > 2.0 * width))
            && !self.others(drawing).any(|other| drawing.bounds.holds(other.bounds))
    }
}

/// The boxes, with those that overlap made one.
fn merged(boxes: impl Iterator<Item = Bounds>) -> Vec<Bounds> {
    let mut merged: Vec<Bounds> = Vec::new();
    for mut own in boxes {
        let overlaps = |a: Bounds, b: Bounds| a.within(b).area() > OVERLAP * a.area().min(b.area());
        while let Some(other) = merged.iter().position(|&other| overlaps(own, other)) {
            let other = merged.swap_remove(other);
            own = Bounds::around([own.min, own.max, other.min, other.max]);
        }
        merged.push(own);
    }
    merged
}
