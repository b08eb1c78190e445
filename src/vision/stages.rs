//! A picture of what each stage found, for `--debug`.

use std::f64::consts::TAU;

use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_antialiased_line_segment_mut, draw_filled_circle_mut};
use imageproc::pixelops::interpolate;

use super::ink::edges;
use super::ink::hough::Votes;
use super::look::Look;
use crate::geometry::Point;
use crate::picture::Picture;

/// Stage pictures are this many times the canvas, so that neighbouring lines can be told apart.
const ZOOM: u32 = 2;

const BLUE: Rgb<u8> = Rgb([0, 114, 178]);
const ORANGE: Rgb<u8> = Rgb([230, 159, 0]);
const GREEN: Rgb<u8> = Rgb([0, 158, 115]);
const RED: Rgb<u8> = Rgb([213, 50, 0]);
const PINK: Rgb<u8> = Rgb([204, 121, 167]);
const GREY: Rgb<u8> = Rgb([140, 140, 140]);
const BLACK: Rgb<u8> = Rgb([0, 0, 0]);

/// A picture of one stage of reading.
#[derive(Clone, Debug)]
pub struct Stage {
    name: String,
    picture: Picture,
}

impl Stage {
    /// A name that is fit for a file, such as `look1-2-edges`. The names sort in the order of the
    /// stages. A later version may have other stages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the stage found.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }
}

type Painter = fn(&Look) -> RgbImage;

/// The stages of the `number`th look.
pub fn of(look: &Look, number: usize) -> Vec<Stage> {
    let painters: [(&str, Painter); 7] = [
        ("canvas", canvas),
        ("edges", edges),
        ("marks", marks),
        ("hough", hough),
        ("strokes", strokes),
        ("lines", lines),
        ("figure", figure),
    ];
    let stage = |(index, (name, paint)): (usize, (&str, Painter))| {
        let image = paint(look);
        let picture = Picture::from_rgb(image.width(), image.height(), image.into_raw()).ok()?;
        Some(Stage { name: format!("look{number}-{}-{name}", index + 1), picture })
    };
    painters.into_iter().enumerate().filter_map(stage).collect()
}

/// A zoomed copy of the canvas to draw on.
struct Sheet(RgbImage);

impl Sheet {
    /// `weight` is 1 for the canvas's own brightness and 0 for white.
    fn over(look: &Look, weight: f32) -> Self {
        let canvas = &look.canvas;
        Self(RgbImage::from_fn(
            canvas.pixels.width as u32 * ZOOM,
            canvas.pixels.height as u32 * ZOOM,
            |x, y| {
                let luma = canvas.colour(Point::new(x.into(), y.into()) / f64::from(ZOOM)).luma();
                Rgb([(255.0 - weight * (255.0 - luma)) as u8; 3])
            },
        ))
    }

    fn pixel(p: Point) -> (i32, i32) {
        ((p.x * f64::from(ZOOM)).round() as i32, (p.y * f64::from(ZOOM)).round() as i32)
    }

    fn dot(&mut self, at: Point, radius: i32, colour: Rgb<u8>) {
        draw_filled_circle_mut(&mut self.0, Self::pixel(at), radius, colour);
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

fn canvas(look: &Look) -> RgbImage {
    Sheet::over(look, 1.0).0
}

fn edges(look: &Look) -> RgbImage {
    let mut sheet = Sheet::over(look, 0.0);
    for edge in edges::find(&look.canvas).map.edges {
        sheet.dot(edge.at, 1, Rgb([(230.0 - 60.0 * edge.strength.ln_1p()) as u8; 3]));
    }
    sheet.0
}

/// Stroke centres in blue, borders in orange.
fn marks(look: &Look) -> RgbImage {
    let mut sheet = Sheet::over(look, 0.3);
    for mark in &look.marks.items {
        sheet.dot(mark.at, 1, if mark.is_border() { ORANGE } else { BLUE });
    }
    sheet.0
}

/// Direction runs down and distance across; the darker, the more votes.
fn hough(look: &Look) -> RgbImage {
    let votes = Votes::cast(&look.marks.items, look.canvas.size());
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

/// Strokes in blue, borders in orange, arcs in pink, whole ovals in green.
fn strokes(look: &Look) -> RgbImage {
    let mut sheet = Sheet::over(look, 0.3);
    for stroke in &look.strokes {
        let colour = if super::graph::is_arc(stroke) {
            PINK
        } else if stroke.ink.is_border() {
            ORANGE
        } else {
            BLUE
        };
        stroke.knots.windows(2).for_each(|pair| sheet.line(pair[0], pair[1], colour));
        stroke.ends.iter().for_each(|&end| sheet.dot(end, 2, BLACK));
    }
    for oval in &look.ovals {
        (0..64)
            .map(|k| [k, k + 1].map(|k| oval.at(f64::from(k) * TAU / 64.0)))
            .for_each(|[from, to]| sheet.line(from, to, GREEN));
    }
    sheet.0
}

/// Along each line: green for full ink, orange for faint ink, red for none.
fn lines(look: &Look) -> RgbImage {
    let mut sheet = Sheet::over(look, 0.3);
    for track in &look.tracks {
        for position in (track.inked[0] as i32..=track.inked[1] as i32).map(f64::from) {
            let colour = match track.ink_at(position) {
                1.0.. => GREEN,
                0.33.. => ORANGE,
                _ => RED,
            };
            sheet.dot(track.line.curve.at(position), 1, colour);
        }
    }
    sheet.0
}

/// The main figure in green, other figures in blue, what was left out in grey, doubts in red.
fn figure(look: &Look) -> RgbImage {
    let (mut sheet, graph) = (Sheet::over(look, 0.3), &look.selection.graph);
    let mut colours = vec![GREY; graph.spans.len()];
    for (rank, group) in look.selection.groups.iter().enumerate() {
        group.spans().into_iter().for_each(|s| colours[s] = if rank == 0 { GREEN } else { BLUE });
    }
    for (span, colour) in graph.spans.iter().zip(colours) {
        let [from, to] = span.corners.map(|c| graph.corners[c].at);
        sheet.line(from, to, if span.doubtful && (colour != GREY || !span.drawn) { RED } else { colour });
    }
    for corner in look.main().iter().flat_map(|main| main.spans()).flat_map(|s| graph.spans[s].corners) {
        sheet.dot(graph.corners[corner].at, 3, BLACK);
    }
    sheet.0
}
