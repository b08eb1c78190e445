//! Draws a picture of each stage of each pass, for `--debug`.
//!
//! [`StageRecorder`] observes a reading, and collects a [`Stage`] for the canvas, the heatmaps, the Hough votes,
//! the edge lines, the traced lines and the sides.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::{Mutex, PoisonError};

use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_antialiased_line_segment_mut, draw_filled_circle_mut};
use imageproc::pixelops::interpolate;

use super::choices::DOUBT_MARGIN;
use super::classify::Observations;
use super::hough::HoughAccumulator;
use super::search::candidate::Candidate;
use super::trace::RidgePoint;
use super::{ReadContext, ReadError, reader};
use crate::reading::Reading;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// Size of a stage's picture, as a multiple of the canvas's. A higher value makes larger files; a lower one runs
/// neighbouring lines together.
const ZOOM: u32 = 2;

const BLUE: Rgb<u8> = Rgb([0, 114, 178]);
const ORANGE: Rgb<u8> = Rgb([230, 159, 0]);
const GREEN: Rgb<u8> = Rgb([0, 158, 115]);
const RED: Rgb<u8> = Rgb([213, 50, 0]);
const GREY: Rgb<u8> = Rgb([140, 140, 140]);
const BLACK: Rgb<u8> = Rgb([0, 0, 0]);

/// A picture of one stage of reading.
#[derive(Clone, Debug)]
pub struct Stage {
    name: String,
    picture: Picture,
}

impl Stage {
    /// A name that is fit for a file, such as `pass1-2-maps`. The names sort in the order of the
    /// stages. A later version may have other stages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the stage found.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }
}

/// Collects the stages of the readings of one picture, if they are wanted. Each reading's names start with its own
/// heading.
#[derive(Default)]
pub(super) struct StageRecorder(Option<Mutex<BTreeMap<String, Vec<Stage>>>>);

impl StageRecorder {
    pub fn new(is_wanted: bool) -> Self {
        Self(is_wanted.then(Mutex::default))
    }

    /// Reads the main figure, or the one in a `part` of a page, and records its stages.
    pub fn read(
        &self,
        part: Option<Bounds>,
        picture: &Picture,
        context: ReadContext,
    ) -> Result<Reading, ReadError> {
        let heading = part.map_or(String::new(), |part| {
            let size = part.size();
            format!("part-y{:05.0}-x{:05.0}-{:.0}x{:.0}-", part.min.y, part.min.x, size.x, size.y)
        });
        reader::read_observed(picture, context, &mut |observations, best| {
            self.add(&heading, observations, best)
        })
    }

    /// Records the stages of one pass under `heading`.
    pub fn add(&self, heading: &str, observations: &Observations, best: Option<&Candidate>) {
        if let Some(all) = &self.0 {
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            add_stages(all.entry(heading.to_owned()).or_default(), heading, observations, best);
        }
    }

    /// All the stages, sorted by heading.
    pub fn into_stages(self) -> Vec<Stage> {
        let all = self.0.into_iter().flat_map(|all| all.into_inner().unwrap_or_else(PoisonError::into_inner));
        all.flat_map(|(_, stages)| stages).collect()
    }
}

/// Draws the six stages of one pass, and appends them to `stages`.
fn add_stages(stages: &mut Vec<Stage>, heading: &str, observations: &Observations, best: Option<&Candidate>) {
    let images = [
        ("canvas", Overlay::over(observations, 1.0).0),
        ("maps", maps(observations)),
        ("hough", hough(observations)),
        ("edges", edges(observations)),
        ("lines", lines(observations)),
        ("sides", sides(observations, best)),
    ];
    let number = 1 + stages.len() / images.len();
    stages.extend(images.into_iter().zip(1..).filter_map(|((name, image), index)| {
        let picture = Picture::from_rgb(image.width(), image.height(), image.into_raw()).ok()?;
        Some(Stage { name: format!("{heading}pass{number}-{index}-{name}"), picture })
    }));
}

/// A zoomed copy of the canvas to draw on.
struct Overlay(RgbImage);

impl Overlay {
    /// Makes an image whose colour at each point of the canvas is given by `paint`.
    fn painted(observations: &Observations, paint: impl Fn(Point) -> [f64; 3]) -> Self {
        let [width, height] = observations.canvas().size.map(|side| side as u32 * ZOOM);
        let pixel = |x: u32, y: u32| paint(Point::new(x.into(), y.into()) / f64::from(ZOOM));
        Self(RgbImage::from_fn(width, height, |x, y| Rgb(pixel(x, y).map(|level| level as u8))))
    }

    /// A faded copy of the picture. `weight` is 1 for its own colours and 0 for white.
    fn over(observations: &Observations, weight: f64) -> Self {
        Self::painted(observations, |p| {
            let colour = if observations.canvas().bounds().depth(p) < 0.0 {
                GREY.0.map(f64::from)
            } else {
                observations.detail_image.colour(p).map(f64::from).into()
            };
            colour.map(|level| 255.0 - weight * (255.0 - level))
        })
    }

    fn pixel(p: Point) -> (i32, i32) {
        ((p.x * f64::from(ZOOM)).round() as i32, (p.y * f64::from(ZOOM)).round() as i32)
    }

    fn dot(&mut self, at: Point, radius: i32, colour: Rgb<u8>) {
        draw_filled_circle_mut(&mut self.0, Self::pixel(at), radius, colour);
    }

    /// Draws the curve through the points that `at` gives from 0 to 1.
    fn curve(&mut self, at: impl Fn(f64) -> Point, colour: Rgb<u8>) {
        (0..64).for_each(|k| self.line(at(f64::from(k) / 64.0), at(f64::from(k + 1) / 64.0), colour));
    }

    fn line(&mut self, from: Point, to: Point, colour: Rgb<u8>) {
        for aside in [-0.4, 0.0, 0.4].map(|shift| (to - from).unit().perpendicular() * shift) {
            draw_antialiased_line_segment_mut(
                &mut self.0,
                Self::pixel(from + aside),
                Self::pixel(to + aside),
                colour,
                interpolate,
            );
        }
    }
}

/// Draws the heatmaps: lines in black, circles in blue, corners in red, dots in green.
fn maps(observations: &Observations) -> RgbImage {
    let super::heatmaps::Heatmaps { lines, circles, corners } = &observations.fused.maps;
    let paint = |p: Point| {
        let maps = [lines, circles, corners, &observations.fused.passes[0].0.dots];
        maps.into_iter().zip([BLACK, BLUE, RED, GREEN]).fold([255.0; 3], |under, (map, colour)| {
            [0, 1, 2].map(|c| under[c] + (f64::from(colour[c]) - under[c]) * map.at(p))
        })
    };
    Overlay::painted(observations, paint).0
}

/// Draws the Hough accumulator. Direction runs down and distance across; the darker, the more votes.
fn hough(observations: &Observations) -> RgbImage {
    let votes = HoughAccumulator::cast(
        observations.curves.ridge_points.iter().map(RidgePoint::axis),
        observations.canvas().size,
    );
    let most = f32::from(votes.cells.iter().copied().max().unwrap_or(0).max(1));
    RgbImage::from_fn(
        votes.columns as u32 * ZOOM,
        (votes.cells.len() / votes.columns) as u32 * ZOOM,
        |x, y| {
            let cell = votes.cells[(y / ZOOM) as usize * votes.columns + (x / ZOOM) as usize];
            Rgb([(255.0 - 255.0 * (f32::from(cell) / most).sqrt()) as u8; 3])
        },
    )
}

/// Draws the edge detector's lines in grey. Those that joined the graph are red in proportion to their probability.
fn edges(observations: &Observations) -> RgbImage {
    let mut overlay = Overlay::over(observations, 0.15);
    for (x, y, pixel) in overlay.0.enumerate_pixels_mut() {
        let p = Point::new(x.into(), y.into()) / f64::from(ZOOM);
        *pixel = interpolate(GREY, *pixel, observations.edge_maps.all.at(p) as f32);
        *pixel = interpolate(RED, *pixel, observations.edge_maps.admitted.at(p).sqrt() as f32);
    }
    overlay.0
}

/// Draws the lines in blue with their ends in orange, and the ellipses in green.
fn lines(observations: &Observations) -> RgbImage {
    let mut overlay = Overlay::over(observations, 0.3);
    for (line, &[from, to]) in
        observations.curves.lines.iter().flat_map(|line| line.intervals.iter().map(move |s| (line, s)))
    {
        overlay.curve(|fraction| line.at(from + (to - from) * fraction), BLUE);
        [from, to].into_iter().for_each(|end| overlay.dot(line.at(end), 2, ORANGE));
    }
    for ellipse in &observations.curves.ellipses {
        overlay.curve(|fraction| ellipse.at(fraction * TAU), GREEN);
    }
    overlay.0
}

/// Draws the main figure in green, other sides in blue, rejected spans in orange, and close choices in red.
fn sides(observations: &Observations, best: Option<&Candidate>) -> RgbImage {
    let mut overlay = Overlay::over(observations, 0.3);
    let Some(best) = best else { return overlay.0 };
    let graph = &best.scored.graph;
    let log_odds = &best.scored.log_odds;
    let mut colours: Vec<_> = best.drawn.iter().map(|&is_side| if is_side { BLUE } else { ORANGE }).collect();
    best.main().spans().for_each(|span| colours[span] = GREEN);
    for (span, colour) in colours.into_iter().enumerate() {
        let [from, to] = graph.ends(span);
        overlay.line(from, to, if log_odds[span].abs() < DOUBT_MARGIN { RED } else { colour });
    }
    best.main().spans().flat_map(|span| graph.ends(span)).for_each(|corner| overlay.dot(corner, 2, BLACK));
    overlay.0
}
