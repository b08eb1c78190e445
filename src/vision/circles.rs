//! Which ovals are circles of the figure.

use std::f64::consts::PI;

use super::ink::Oval;
use super::look::Look;
use super::stats::ratio;
use crate::geometry::{Bounds, Circle, Point};

/// The longest an oval may be for its width and yet be a circle: if ruled, and if drawn by hand or
/// photographed. Less loses stretched circles; more counts ellipses.
const ROUND: (f64, f64) = (1.1, 1.35);
/// A circle narrower than this share of the figure is a letter, a badge or a dot on a corner.
/// Less counts those; more loses small ears.
const SMALLEST: f64 = 0.02;
/// Among written cells, a circle narrower than this share of a cell is a nought. Less counts written
/// zeros; more loses circles that fill their cells.
const NOUGHT: f64 = 0.85;
/// An oval weaker than this share of the strongest is a watermark. Lower counts watermarks; higher loses
/// pale circles.
const FAINT: f64 = 0.25;
/// A disc on a drawing in lines must be this many times [`SMALLEST`]. Less counts badges; more loses
/// filled circles.
const SMALLEST_DISC: f64 = 5.0;
/// An oval touches what lies this many canvas pixels beyond its ink. Less loses ears; more takes in
/// neighbours.
const TOUCHING: f64 = 2.0;

pub fn bounds(oval: &Oval) -> Bounds {
    Bounds::around([oval.centre]).grown(oval.axes[0].length())
}

/// The ovals of `look` that touch `core`, or touch one that does; with no core, all of them.
pub fn belonging(look: &Look, core: Option<Bounds>) -> Vec<Oval> {
    let main = look.main().filter(|_| core.is_some());
    let whole = core.unwrap_or_else(|| {
        Bounds::around(look.ovals.iter().flat_map(|oval| [bounds(oval).min, bounds(oval).max]))
    });
    let strongest = look
        .ovals
        .iter()
        .map(|oval| oval.ink.strength)
        .chain(main.map(|main| main.pieces[0].ink.strength))
        .fold(0.0, f64::max);
    let written = main.filter(|main| main.is_written_in()).map_or(0.0, |main| NOUGHT * main.pieces[0].pitch);
    // Discs on a drawing in lines are its dots and badges, unless they are large.
    let least = |oval: &Oval| {
        let disc_on_lines = main.is_some_and(|main| !main.pieces[0].ink.is_border()) && oval.ink.is_border();
        whole.longer_side() * if disc_on_lines { SMALLEST_DISC * SMALLEST } else { SMALLEST }
    };
    let mut left: Vec<_> = look
        .ovals
        .iter()
        .filter(|oval| {
            2.0 * oval.radius() > least(oval).max(written) && oval.ink.strength > FAINT * strongest
        })
        .collect();
    let (mut reached, mut found) = (vec![whole], Vec::new());
    while let Some(place) = reached.pop() {
        for oval in left.extract_if(.., |oval| bounds(oval).grown(oval.ink.width + TOUCHING).meets(place)) {
            reached.push(bounds(oval));
            found.push(*oval);
        }
    }
    found
}

/// The circles among `ovals`, where `flatten` carries canvas pixels into the figure. An oval that is
/// round in the picture or in the figure is one, since a figure's cells may have been made square.
pub fn flattened(ovals: &[Oval], photo: bool, flatten: impl Fn(Point) -> Point) -> Vec<Circle> {
    let circle = |oval: &Oval| {
        let across = [0.0, 0.25, 0.5, 0.75]
            .map(|turn| [turn * PI, turn * PI + PI].map(|angle| flatten(oval.at(angle))));
        let widths = across.map(|[a, b]| a.distance(b));
        let long = ratio(widths[0], widths[2])
            .max(ratio(widths[1], widths[3]))
            .min(ratio(oval.axes[0].length(), oval.axes[1].length()));
        let centre = across.iter().flatten().fold(Point::default(), |sum, &p| sum + p) / 8.0;
        (long < if photo { ROUND.1 } else { ROUND.0 })
            .then(|| Circle::new(centre, widths.iter().sum::<f64>() / 8.0))
    };
    ovals.iter().filter_map(circle).collect()
}
