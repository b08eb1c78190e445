//! One look at the picture: the stages from pixels to the choice of a figure, at one scale.

use std::sync::OnceLock;

use super::flat::Draft;
use super::graph::{self, Joinery, Joints, Paper, Track};
use super::ink::edges::{self, Edges};
use super::ink::hough::Votes;
use super::ink::marks::{self, Marks};
use super::ink::{Canvas, Oval, Stroke, View, ovals, strokes};
use super::select::{self, Group, Scene, Selection, Sieve, rim, ruling, sticks};
use super::sketch::Sketch;
use crate::geometry::{Bounds, Point};
use crate::picture::Picture;

/// What the stages found, apart from the edges and votes, which are large and soon done with.
pub struct Look {
    pub view: View,
    pub canvas: Canvas,
    pub marks: Marks,
    pub strokes: Vec<Stroke>,
    pub ovals: Vec<Oval>,
    pub tracks: Vec<Track>,
    pub selection: Selection,
    /// The strength below which strokes were left out as ruled paper.
    pub ruling: Option<f64>,
    /// Whether tiles run off the picture, whose edge was taken as their last side.
    pub closed_by_rim: bool,
    /// The part of the picture that may be read, in canvas pixels.
    pub limits: Bounds,
    sketch: OnceLock<Option<Sketch>>,
}

impl Look {
    /// `limits` is the part of `picture` that may be read, and holds the view.
    pub fn take(picture: &Picture, view: View, limits: Bounds) -> Option<Self> {
        let canvas = Canvas::new(&*picture.scaled(view.region, view.scale())?, view);
        let Edges { map, noise } = edges::find(&canvas);
        let marks = marks::pair(&canvas, map, view.widest);
        let proposals = Votes::cast(&marks.items, canvas.size()).proposals();
        let mut strokes = strokes::follow(&marks, proposals);
        let ovals = ovals::find(&canvas, &marks, &strokes);
        strokes.retain(|stroke| !ovals.iter().any(|oval| oval.explains(stroke)));
        let limits = Bounds::around([limits.min, limits.max].map(|p| canvas.placement.to_canvas(p)));
        let trackless = Scene {
            tracks: &[],
            marks: &marks.items,
            strokes: &strokes,
            ovals: &ovals,
            canvas: canvas.size(),
            picture: limits,
        };
        let choose = |ruling: f64| {
            let tracks = graph::tracks(&canvas, Paper { noise, ruling }, &strokes);
            let scene = Scene { tracks: &tracks, ..trackless };
            let select =
                |joints| select::select(&scene, Joinery { joints, photo: canvas.photo, merging: 1.0 });
            let (closed, open) = rayon::join(|| select(Joints::Closed), || select(Joints::Open));
            let selection = if sticks::explain_better(&open, &closed) { open } else { closed };
            (tracks, selection)
        };
        let (mut tracks, mut selection) = choose(0.0);
        let ruling = selection
            .groups
            .first()
            .and_then(|main| ruling::strength_between(&main.pieces[0], &selection.graph, &tracks));
        if let Some(weakest) = ruling {
            (tracks, selection) = choose(weakest);
        }
        let scene = Scene { tracks: &tracks, ..trackless };
        let rim = rim::closing(&selection, &scene);
        if !rim.is_empty() {
            let tracks_with_rim = [tracks.as_slice(), &rim].concat();
            selection = select::select(&Scene { tracks: &tracks_with_rim, ..scene }, selection.joinery);
            tracks = tracks_with_rim;
        }
        let closed_by_rim = !rim.is_empty();
        Some(Self {
            closed_by_rim,
            view,
            canvas,
            marks,
            strokes,
            ovals,
            tracks,
            selection,
            ruling,
            limits,
            sketch: OnceLock::new(),
        })
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            tracks: &self.tracks,
            marks: &self.marks.items,
            strokes: &self.strokes,
            ovals: &self.ovals,
            canvas: self.canvas.size(),
            picture: self.limits,
        }
    }

    pub fn main(&self) -> Option<&Group> {
        self.selection.groups.first()
    }

    /// Its loose lines and circles, if they are a figure. Only some looks are asked, but several times.
    pub fn sketch(&self) -> Option<&Sketch> {
        self.sketch.get_or_init(|| Sketch::of(self)).as_ref()
    }

    pub fn to_picture(&self, p: Point) -> Point {
        self.canvas.placement.to_picture(p)
    }

    /// Where `group` lies, in picture pixels.
    pub fn place_of(&self, group: &Group) -> Bounds {
        let bounds = group.bounds();
        Bounds::around([bounds.min, bounds.max].map(|p| self.to_picture(p)))
    }

    pub fn sieve<'a>(&'a self, group: &'a Group) -> Sieve<'a> {
        Sieve::new(&group.pieces[0], &self.selection.graph, &self.tracks, self.selection.joinery, group.loose)
    }

    /// The draft that some spans of `selection` make.
    pub fn draft(&self, selection: &Selection, spans: &[usize]) -> Draft {
        Draft::of(&selection.graph, spans, self.canvas.placement, self.canvas.photo, selection.joinery.joints)
    }
}
