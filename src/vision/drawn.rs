//! For unit tests: the maps and pixels of a few segments, as a perfect network and a black pen would give them.

use image::{Rgb, RgbImage};

use super::edges::Edges;
use super::evidence::{Canvas, Evidence, Look, Map, Maps, View};
use super::flat::Camera;
use super::judge::Case;
use super::{Scope, Setting};
use crate::pixels::Pixels;
use gridcount_figure::Cancel;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_picture::Picture;

const SIDE: u32 = 246;

pub fn segments(ends: &[[f64; 4]]) -> Vec<Segment> {
    ends.iter().map(|&[a, b, c, d]| Segment::new(Point::new(a, b), Point::new(c, d))).collect()
}

/// Two cells by two, each 100 pixels square. Its last line is the upright one in the middle.
pub fn window() -> Vec<Segment> {
    let level = [20.0, 220.0, 120.0].map(|y| [20.0, y, 220.0, y]);
    segments(&[level, level.map(|[a, b, c, d]| [b, a, d, c])].concat())
}

/// That of a drawing, read whole.
pub fn setting(cancel: &Cancel, limits: Bounds) -> Setting<'_> {
    let camera = Camera { frame: limits, focal_length: None, is_grainy: false };
    Setting {
        cancel,
        limits,
        camera,
        steps: [None; 2],
        exact: false,
        open_lines: false,
        scope: Scope::Picture,
    }
}

fn cover(segments: &[Segment], p: Point) -> f64 {
    segments.iter().map(|segment| 1.5 - segment.distance(p)).fold(0.0, f64::max).min(1.0)
}

/// A picture of the `inked` segments, of which each look shows the segments in one of `seen`.
pub fn case(inked: &[Segment], seen: &[&[Segment]]) -> Case {
    let level =
        |x: u32, y: u32| 255.0 * (1.0 - cover(inked, Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)));
    let image = RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb([level(x, y) as u8; 3]));
    let picture = Picture::from_rgb(SIDE, SIDE, image.into_raw()).unwrap();
    let look = |lines: &&[Segment]| {
        let view = View { region: picture.bounds(), scale: 1.0, mirrored: false };
        let canvas = Canvas::new(&picture, view, picture.bounds()).unwrap();
        let crossings = lines.iter().flat_map(|a| {
            lines.iter().filter_map(move |b| {
                let at = Axis::of(a).crossing(Axis::of(b))?;
                (a.distance(at).max(b.distance(at)) < 1.0).then_some(Segment::spot(at))
            })
        });
        let map = |segments: &[Segment], bolder: f64| {
            let pixels = (0..canvas.size[1])
                .flat_map(|y| (0..canvas.size[0]).map(move |x| Point::new(x as f64, y as f64)));
            let lit = |p: Point| {
                segments.iter().map(|segment| bolder - segment.distance(p)).fold(0.0, f64::max).min(1.0)
            };
            Map { values: pixels.map(|p| lit(canvas.to_picture(p)) as f32).collect(), size: canvas.size }
        };
        let maps = Maps {
            lines: map(lines, 1.6),
            circles: map(&[], 0.0),
            corners: map(&Vec::from_iter(crossings), 2.5),
        };
        Look { dots: map(&[], 0.0), maps, canvas, firmness: 0.85 }.into()
    };
    Case::new(
        Evidence::of(&Vec::from_iter(seen.iter().map(look)), picture.bounds(), 1.0),
        &picture,
        &Edges::default(),
    )
}
