//! One look at the picture: the stages from pixels to spans, at one scale.

use super::Setting;
use super::evidence::{Canvas, Evidence, View};
use super::leeway::{CloseCall, Leeway};
use super::trace::hough::Votes;
use super::trace::marks::{self, Mark};
use super::trace::{Graph, Line, Oval, arcs, lines, ovals, strokes};
use crate::geometry::{Bounds, Point};
use crate::picture::Picture;

pub struct Look {
    pub evidence: Evidence,
    pub marks: Vec<Mark>,
    /// Those of the map of circles.
    pub round_marks: Vec<Mark>,
    /// From 0 to 1: how firmly the map shows the lines that it shows at all.
    pub firmness: f64,
    /// Whether the picture is of a real surface, on which shadows may fall.
    pub is_grainy: bool,
    pub lines: Vec<Line>,
    pub ovals: Vec<Oval>,
    pub graph: Graph,
    /// The crossings that were nearly taken for one corner, or nearly not.
    pub close_calls: Vec<CloseCall>,
}

impl Look {
    /// The view lies within the setting's limits. None if the reading was cancelled.
    pub fn take(picture: &Picture, view: View, setting: Setting) -> Option<Self> {
        let canvas = Canvas::new(picture, view, setting.limits).filter(|_| !setting.cancel.is_cancelled())?;
        let evidence = Evidence::of(canvas);
        let round_marks = marks::find(&evidence.circles);
        let ovals = ovals::find(&evidence.circles, &round_marks);
        let mut marks = marks::find(&evidence.lines);
        let lit = || marks.items.iter().map(|mark| evidence.lines.at(mark.at));
        let firmness = (lit().map(|p| p * p).sum::<f64>() + 1.0) / (lit().sum::<f64>() + 1.0);
        // What looks round and makes no oval may be a polygon of many sides.
        if ovals.is_empty() {
            round_marks.items.iter().for_each(|&mark| marks.insert(mark.at, mark));
        }
        let proposals = Votes::cast(&marks.items, evidence.canvas.size).proposals();
        let lines = lines::link(&marks.items, &strokes::follow(&evidence, &marks, &proposals));
        let lines = arcs::without(lines, &ovals, &evidence.canvas, picture, setting.limits);
        let mut leeway = Leeway::default();
        let graph = Graph::new(&lines, &evidence, &mut leeway);
        Some(Self {
            evidence,
            marks: marks.items,
            round_marks: round_marks.items,
            firmness,
            is_grainy: setting.texture.is_grainy,
            lines,
            ovals,
            graph,
            close_calls: leeway.close_calls,
        })
    }

    pub fn canvas(&self) -> &Canvas {
        &self.evidence.canvas
    }

    /// Canvas pixels per picture pixel.
    pub fn scale(&self) -> f64 {
        self.canvas().view.scale
    }

    pub fn to_picture(&self, p: Point) -> Point {
        self.canvas().to_picture(p)
    }

    /// Where a box on the canvas lies in the picture.
    pub fn place_of(&self, bounds: Bounds) -> Bounds {
        Bounds { min: self.to_picture(bounds.min), max: self.to_picture(bounds.max) }
    }
}
