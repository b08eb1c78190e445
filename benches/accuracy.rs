//! How often drawn puzzles are counted rightly: `cargo bench --bench accuracy`.
//!
//! `SEED` in the environment draws other pictures, and `KEEP` names a folder for those that are missed. The true counts
//! are those of the lines that were drawn. Nothing here was used to train or tune the reader.

#[allow(dead_code)]
#[path = "../tests/vision/figures.rs"]
mod figures;
#[allow(dead_code)]
#[path = "../tests/vision/page.rs"]
mod page;

use std::path::PathBuf;
use std::process::ExitCode;

use figures::{grid, mapped, outline, parts, placed, rectangle, segment, triangles};
use gridcount::{Answer, Figure, Point, Question, Segment};
use image::imageops::{FilterType, resize};
use page::{BLACK, Page, SplitMix, totals};
use rayon::prelude::*;

/// Pictures in each look.
const EACH: u64 = 40;
/// The page's side, and the figure's, in pixels.
const PAGE: u32 = 800;
const SIDE: f64 = 480.0;
/// The run fails below this share of right answers, or above that of wrong ones that are called sure.
const FLOOR: f64 = 0.95;
const CEILING: f64 = 0.01;

type Look = fn(&[Segment], &mut SplitMix) -> Page;

const LOOKS: [(&str, Look); 6] = [
    ("a screenshot with captions", screenshot),
    ("a small, rough JPEG", thumbnail),
    ("light lines on a dark ground", dark),
    ("dashed lines", dashed),
    ("a photo of print, tilted and in shadow", printed),
    ("a photo of a pen drawing on ruled paper", sketched),
];

#[derive(Clone, Copy)]
struct Trial {
    is_right: bool,
    is_sure: bool,
}

fn main() -> ExitCode {
    let seed: u64 = std::env::var("SEED").map_or(1, |seed| seed.parse().expect("SEED is a whole number"));
    println!(
        "{:40}  {:>8}  {:>5}  {:>15}  {:>15}",
        "", "pictures", "right", "right, and sure", "wrong, but sure"
    );
    let mut all = Vec::new();
    for (&(name, look), first) in LOOKS.iter().zip((0..).step_by(EACH as usize)) {
        let trials: Vec<_> =
            (first..first + EACH).into_par_iter().map(|k| attempt(look, seed << 20 | k)).collect();
        report(name, &trials);
        all.extend(trials);
    }
    let [right, silent] = report("all", &all);
    if right >= FLOOR && silent <= CEILING { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Gives the shares that are right, and wrong but sure.
fn report(name: &str, trials: &[Trial]) -> [f64; 2] {
    let count = |is_right: bool, is_sure: bool| {
        trials.iter().filter(|trial| (trial.is_right, trial.is_sure) == (is_right, is_sure)).count()
    };
    let (sure, silent) = (count(true, true), count(false, true));
    let right = sure + count(true, false);
    println!("{name:40}  {:8}  {right:5}  {sure:15}  {silent:15}", trials.len());
    [right, silent].map(|count| count as f64 / trials.len() as f64)
}

fn attempt(look: Look, seed: u64) -> Trial {
    let mut rng = SplitMix(seed);
    let lines = puzzle(&mut rng);
    let figure = Figure::new(&lines, &[], &[]).expect("the puzzles are small");
    let truth = totals(&Answer::from_figure(figure, &Question::default()));
    let extent =
        lines.iter().flat_map(|line| [line.from, line.to]).fold(0.0, |most, p| p.x.max(p.y).max(most));
    let page = look(&placed(&lines, [(f64::from(PAGE) - SIDE) / 2.0; 2], SIDE / extent), &mut rng);
    let answer =
        page.reading().map(|reading| Answer::from_reading(page.picture(), reading, &Question::default()));
    let is_right = answer.as_ref().map(totals) == Some(truth);
    if let Some(folder) = std::env::var_os("KEEP").map(PathBuf::from).filter(|_| !is_right) {
        let [squares, rectangles, triangles] = truth;
        std::fs::create_dir_all(&folder).expect("KEEP can be made");
        let name = format!("{seed}-has-{squares}-{rectangles}-{triangles}.png");
        std::fs::write(folder.join(name), page.picture().to_png()).expect("KEEP can be written in");
    }
    Trial { is_right, is_sure: answer.is_some_and(|answer| answer.is_sure()) }
}

fn whole(rng: &mut SplitMix, least: u32, most: u32) -> u32 {
    rng.between(least.into(), f64::from(most + 1)) as u32
}

/// A figure with its top left at the origin.
fn puzzle(rng: &mut SplitMix) -> Vec<Segment> {
    let (columns, rows) = (whole(rng, 3, 6), whole(rng, 3, 6));
    let cell = |rng: &mut SplitMix, margin: u32| {
        [columns, rows].map(|cells| f64::from(whole(rng, 0, cells - 1 - margin)))
    };
    match whole(rng, 0, 4) {
        0 => {
            let mut sides = grid(columns, rows);
            sides.retain(|_| rng.between(0.0, 1.0) > 0.15);
            [sides, rectangle(0.0, 0.0, columns.into(), rows.into())].concat()
        }
        1 => {
            let offsets =
                (0..2).map(|_| cell(rng, 1)).flat_map(|[x, y]| rectangle(x + 0.5, y + 0.5, 1.0, 1.0));
            offsets.chain(grid(columns, rows)).collect()
        }
        2 => {
            let diagonal = |k: u32| {
                let ([x, y], lean) = (cell(rng, 0), f64::from(k % 2));
                segment(x + lean, y, x + 1.0 - lean, y + 1.0)
            };
            (0..columns).map(diagonal).chain(grid(columns, rows)).collect()
        }
        3 => triangles(columns),
        _ => {
            let apex = Point::new(rng.between(0.3, 0.7), 0.0);
            let ray = |k: u32| Segment::new(apex, Point::new(f64::from(k) / f64::from(columns), 1.0));
            let level = |k: u32| {
                let y = f64::from(k) / f64::from(rows - 1);
                segment(apex.x * (1.0 - y), y, apex.x + (1.0 - apex.x) * y, y)
            };
            let rim = outline(&[apex, Point::new(0.0, 1.0), Point::new(1.0, 1.0)]);
            (1..columns).map(ray).chain((1..rows - 1).map(level)).chain(rim).collect()
        }
    }
}

fn captioned(page: Page, ink: page::Colour) -> Page {
    page.text("How many can you find?", [130.0, 100.0], 52.0, ink).text(
        "97% will FAIL #47",
        [220.0, 730.0],
        40.0,
        ink,
    )
}

fn screenshot(lines: &[Segment], rng: &mut SplitMix) -> Page {
    captioned(Page::white(PAGE).lines(lines, rng.between(1.5, 8.0), BLACK), BLACK)
}

fn thumbnail(lines: &[Segment], rng: &mut SplitMix) -> Page {
    let side = whole(rng, 200, 320);
    Page(resize(&screenshot(lines, rng).0, side, side, FilterType::Triangle)).jpeg(whole(rng, 20, 50) as u8)
}

fn dark(lines: &[Segment], rng: &mut SplitMix) -> Page {
    let [ground, ink] =
        [(0, 70), (140, 255)].map(|(low, high)| [(); 3].map(|()| whole(rng, low, high) as u8));
    captioned(Page::new(PAGE, PAGE, ground).lines(lines, rng.between(2.0, 7.0), ink), ink).jpeg(70)
}

fn dashed(lines: &[Segment], rng: &mut SplitMix) -> Page {
    let period = rng.between(12.0, 20.0);
    let dashes = lines.iter().flat_map(|&line| {
        let count = (page::length(line.to - line.from) / period).round();
        (0..=count as u32)
            .map(f64::from)
            .flat_map(move |k| parts(&[line], (k - 0.25).max(0.0) / count, (k + 0.25).min(count) / count))
    });
    Page::white(PAGE).lines(&Vec::from_iter(dashes), rng.between(2.0, 4.0), BLACK)
}

fn photographed(page: Page, rng: &mut SplitMix) -> Page {
    let (edge, depth) = (rng.between(300.0, 900.0), rng.between(0.0, 0.45));
    let shadow = |p: Point| 1.0 - depth / (1.0 + ((p.x + 0.5 * p.y - edge) / 8.0).exp());
    page.lit(shadow).photographed(rng.between(0.0, 40.0), rng.between(-25.0, 25.0)).jpeg(70)
}

fn printed(lines: &[Segment], rng: &mut SplitMix) -> Page {
    let page = Page::new(PAGE, PAGE, [235, 232, 222]).lines(lines, rng.between(1.5, 4.0), [50; 3]);
    photographed(captioned(page, BLACK), rng)
}

fn sketched(lines: &[Segment], rng: &mut SplitMix) -> Page {
    let ruling =
        Vec::from_iter((1..23).map(|k| 35.0 * f64::from(k)).map(|y| segment(0.0, y, PAGE.into(), y)));
    let [a, b] = [(); 2].map(|()| rng.between(0.0, 6.0));
    let wobble = |p: Point| {
        p + Point::new((p.y / 37.0 + p.x / 90.0 + a).sin(), (p.x / 41.0 + p.y / 80.0 + b).sin()) * 2.5
    };
    let bits =
        Vec::from_iter((0..16).flat_map(|k| parts(lines, f64::from(k) / 16.0, f64::from(k + 1) / 16.0)));
    let page = Page::new(PAGE, PAGE, [250, 248, 240]).lines(&ruling, 1.5, [175, 200, 230]);
    photographed(page.lines(&mapped(&bits, wobble), rng.between(2.0, 4.0), [20, 30, 110]), rng)
}
