//! Synthetic scenes for unit tests: the heatmaps and pixels of a few segments, as a perfect network and a black pen
//! would give them.

use image::{Rgb, RgbImage};

use super::classify::Observations;
use super::edges::Edges;
use super::heatmaps::{Canvas, FusedHeatmaps, Heatmap, Heatmaps, Pass, View};
use super::rectify::Camera;
use super::{ReadContext, Scope};
use crate::pixels::Pixels;
use gridcount_figure::Cancel;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_picture::Picture;

/// Width and height of a scene, in pixels.
const PICTURE_SIDE_PX: u32 = 246;

/// Segments from rows of `[x1, y1, x2, y2]`.
pub fn segments(ends: &[[f64; 4]]) -> Vec<Segment> {
    ends.iter().map(|&[a, b, c, d]| Segment::new(Point::new(a, b), Point::new(c, d))).collect()
}

/// Two cells by two, each 100 pixels square. Its last line is the upright one in the middle.
pub fn window() -> Vec<Segment> {
    let level = [20.0, 220.0, 120.0].map(|y| [20.0, y, 220.0, y]);
    segments(&[level, level.map(|[a, b, c, d]| [b, a, d, c])].concat())
}

/// The context for reading all of a drawing.
pub fn context(cancel: &Cancel, limits: Bounds) -> ReadContext<'_> {
    let camera = Camera { frame: limits, focal_length: None, is_photo: false };
    ReadContext {
        cancel,
        limits,
        camera,
        line_periods: [None; 2],
        exact: false,
        open_lines: false,
        scope: Scope::Picture,
    }
}

/// How much of the pixel at `p` the pen covers, from 0 to 1.
pub fn cover(segments: &[Segment], p: Point) -> f64 {
    segments.iter().map(|segment| 1.5 - segment.distance(p)).fold(0.0, f64::max).min(1.0)
}

/// The observations of a picture of the `inked` segments. There is one pass for each entry of `seen`, which shows
/// those segments.
pub fn observations(inked: &[Segment], seen: &[&[Segment]]) -> Observations {
    observe(&picture(|p| cover(inked, p)), seen, &Edges::default())
}

/// The observations of both detectors. `ink` gives the darkness of each point, from 0 to 1, and the one pass shows the
/// segments that are `seen`.
pub fn observations_with_edges(ink: impl Fn(Point) -> f64, seen: &[Segment]) -> Observations {
    observe(&picture(&ink), &[seen], &edges(ink))
}

/// What the edge detector finds, in picture pixels, where `ink` gives the darkness of each point.
pub fn edges(ink: impl Fn(Point) -> f64) -> Edges {
    let (picture, cancel) = (picture(ink), Cancel::default());
    Edges::find(&picture, context(&cancel, picture.bounds()))
}

fn picture(ink: impl Fn(Point) -> f64) -> Picture {
    let level = |x: u32, y: u32| 255.0 * (1.0 - ink(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)));
    let image = RgbImage::from_fn(PICTURE_SIDE_PX, PICTURE_SIDE_PX, |x, y| Rgb([level(x, y) as u8; 3]));
    Picture::from_rgb(PICTURE_SIDE_PX, PICTURE_SIDE_PX, image.into_raw()).unwrap()
}

fn observe(picture: &Picture, seen: &[&[Segment]], edges: &Edges) -> Observations {
    let pass = |lines: &&[Segment]| {
        let view = View { region: picture.bounds(), scale: 1.0, mirrored: false };
        let canvas = Canvas::new(picture, view, picture.bounds()).unwrap();
        let crossings = lines.iter().flat_map(|a| {
            lines.iter().filter_map(move |b| {
                let at = Axis::of(a).crossing(Axis::of(b))?;
                (a.distance(at).max(b.distance(at)) < 1.0).then_some(Segment::zero_length(at))
            })
        });
        let map = |segments: &[Segment], bolder: f64| {
            let pixels = (0..canvas.size[1])
                .flat_map(|y| (0..canvas.size[0]).map(move |x| Point::new(x as f64, y as f64)));
            let probability = |p: Point| {
                segments.iter().map(|segment| bolder - segment.distance(p)).fold(0.0, f64::max).min(1.0)
            };
            Heatmap {
                values: pixels.map(|p| probability(canvas.to_picture(p)) as f32).collect(),
                size: canvas.size,
            }
        };
        let maps = Heatmaps {
            lines: map(lines, 1.6),
            circles: map(&[], 0.0),
            corners: map(&crossings.collect::<Vec<_>>(), 2.5),
        };
        Pass { dots: map(&[], 0.0), maps, canvas, confidence: 0.85 }.into()
    };
    Observations::new(
        FusedHeatmaps::new(&seen.iter().map(pass).collect::<Vec<_>>(), picture.bounds(), 1.0),
        picture,
        edges,
    )
}
