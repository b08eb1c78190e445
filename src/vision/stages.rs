//! A picture of what each stage found.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::{Mutex, PoisonError};

use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_antialiased_line_segment_mut, draw_filled_circle_mut};
use imageproc::pixelops::interpolate;

use super::candidate::Candidate;
use super::choices::MARGIN;
use super::judge::Case;
use super::trace::Crest;
use super::trace::hough::Votes;
use super::{ReadError, Setting, looking};
use crate::reading::Reading;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// Stage pictures are this many times the canvas, so that neighbouring lines can be told apart.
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
    /// A name that is fit for a file, such as `look1-2-maps`. The names sort in the order of the
    /// stages. A later version may have other stages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the stage found.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }
}

/// Collects the stages of the readings of one picture, if they are wanted. Each reading's have a heading.
#[derive(Default)]
pub(super) struct Album(Option<Mutex<BTreeMap<String, Vec<Stage>>>>);

impl Album {
    pub fn new(is_wanted: bool) -> Self {
        Self(is_wanted.then(Mutex::default))
    }

    /// Reads the main figure, or that in one `part` of a page.
    pub fn read(
        &self,
        part: Option<Bounds>,
        picture: &Picture,
        setting: Setting,
    ) -> Result<Reading, ReadError> {
        let heading = part.map_or(String::new(), |part| {
            let size = part.size();
            format!("part-y{:05.0}-x{:05.0}-{:.0}x{:.0}-", part.min.y, part.min.x, size.x, size.y)
        });
        looking::read_watched(picture, setting, &mut |case, best| self.add(&heading, case, best))
    }

    pub fn add(&self, heading: &str, case: &Case, best: Option<&Candidate>) {
        if let Some(all) = &self.0 {
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            add(all.entry(heading.to_owned()).or_default(), heading, case, best);
        }
    }

    pub fn into_stages(self) -> Vec<Stage> {
        let all = self.0.into_iter().flat_map(|all| all.into_inner().unwrap_or_else(PoisonError::into_inner));
        all.flat_map(|(_, stages)| stages).collect()
    }
}

/// Adds the stages that follow one more look.
fn add(stages: &mut Vec<Stage>, heading: &str, case: &Case, best: Option<&Candidate>) {
    let images = [
        ("canvas", Sheet::over(case, 1.0).0),
        ("maps", maps(case)),
        ("hough", hough(case)),
        ("edges", edges(case)),
        ("lines", lines(case)),
        ("sides", sides(case, best)),
    ];
    let number = 1 + stages.len() / images.len();
    stages.extend(images.into_iter().zip(1..).filter_map(|((name, image), index)| {
        let picture = Picture::from_rgb(image.width(), image.height(), image.into_raw()).ok()?;
        Some(Stage { name: format!("{heading}look{number}-{index}-{name}"), picture })
    }));
}

/// A zoomed copy of the canvas to draw on.
struct Sheet(RgbImage);

impl Sheet {
    fn painted(case: &Case, paint: impl Fn(Point) -> [f64; 3]) -> Self {
        let [width, height] = case.canvas().size.map(|side| side as u32 * ZOOM);
        let pixel = |x: u32, y: u32| paint(Point::new(x.into(), y.into()) / f64::from(ZOOM));
        Self(RgbImage::from_fn(width, height, |x, y| Rgb(pixel(x, y).map(|level| level as u8))))
    }

    /// `weight` is 1 for the canvas's own colours and 0 for white.
    fn over(case: &Case, weight: f64) -> Self {
        Self::painted(case, |p| {
            let colour = if case.canvas().bounds().depth(p) < 0.0 {
                GREY.0.map(f64::from)
            } else {
                case.close_up.colour(p).map(f64::from).into()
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

    /// The points that `at` gives from 0 to 1.
    fn curve(&mut self, at: impl Fn(f64) -> Point, colour: Rgb<u8>) {
        (0..64).for_each(|k| self.line(at(f64::from(k) / 64.0), at(f64::from(k + 1) / 64.0), colour));
    }

    fn line(&mut self, from: Point, to: Point, colour: Rgb<u8>) {
        for aside in [-0.4, 0.0, 0.4].map(|shift| (to - from).unit().turned() * shift) {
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

/// Lines in black, circles in blue, corners in red, dots in green.
fn maps(case: &Case) -> RgbImage {
    let super::evidence::Maps { lines, circles, corners } = &case.evidence.maps;
    let paint = |p: Point| {
        let maps = [lines, circles, corners, &case.evidence.looks[0].0.dots];
        maps.into_iter().zip([BLACK, BLUE, RED, GREEN]).fold([255.0; 3], |under, (map, colour)| {
            [0, 1, 2].map(|c| under[c] + (f64::from(colour[c]) - under[c]) * map.at(p))
        })
    };
    Sheet::painted(case, paint).0
}

/// Direction runs down and distance across; the darker, the more votes.
fn hough(case: &Case) -> RgbImage {
    let votes = Votes::cast(case.tracing.crests.iter().map(Crest::axis), case.canvas().size);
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

/// The edge detector's lines in grey. Those that only it saw are red as far as they are likely to be sides.
fn edges(case: &Case) -> RgbImage {
    let mut sheet = Sheet::over(case, 0.15);
    for (x, y, pixel) in sheet.0.enumerate_pixels_mut() {
        let p = Point::new(x.into(), y.into()) / f64::from(ZOOM);
        *pixel = interpolate(GREY, *pixel, case.edge_maps.all.at(p) as f32);
        *pixel = interpolate(RED, *pixel, case.edge_maps.admitted.at(p).sqrt() as f32);
    }
    sheet.0
}

/// Lines in blue with their ends in orange, and whole ovals in green.
fn lines(case: &Case) -> RgbImage {
    let mut sheet = Sheet::over(case, 0.3);
    for (line, &[from, to]) in
        case.tracing.lines.iter().flat_map(|line| line.stretches.iter().map(move |s| (line, s)))
    {
        sheet.curve(|share| line.at(from + (to - from) * share), BLUE);
        [from, to].into_iter().for_each(|end| sheet.dot(line.at(end), 2, ORANGE));
    }
    case.tracing.ovals.iter().for_each(|oval| sheet.curve(|share| oval.at(share * TAU), GREEN));
    sheet.0
}

/// The main figure in green, other sides in blue, spans that are no sides in orange, and close calls in red.
fn sides(case: &Case, best: Option<&Candidate>) -> RgbImage {
    let mut sheet = Sheet::over(case, 0.3);
    let Some(best) = best else { return sheet.0 };
    let (graph, odds) = (&best.judged.graph, &best.judged.odds);
    let mut colours: Vec<_> = best.drawn.iter().map(|&is_side| if is_side { BLUE } else { ORANGE }).collect();
    best.main().spans().for_each(|span| colours[span] = GREEN);
    for (span, colour) in colours.into_iter().enumerate() {
        let [from, to] = graph.ends(span);
        sheet.line(from, to, if odds[span].abs() < MARGIN { RED } else { colour });
    }
    best.main().spans().flat_map(|span| graph.ends(span)).for_each(|corner| sheet.dot(corner, 2, BLACK));
    sheet.0
}
