//! Stage 7: how much ink lies along each line, where no stroke was followed as well as where one was.
//!
//! Following stops at crossings, in fills and where a line fades. Knowing the line's course and ink,
//! a much weaker trace is enough to tell that it goes on.

use super::lines::{Line, Stretch};
use crate::geometry::Point;
use crate::vision::ink::{Canvas, Colour};

/// Canvas pixels between readings along a line. Fewer cost time; more step over small gaps.
pub const STEP: f64 = 2.0;
/// How far beyond its last stroke a line is probed: canvas pixels, and a share of its length. Less
/// stops short of a sharp tip or a faded end; more costs time.
const BEYOND: (f64, f64) = (20.0, 0.6);
/// Probing beyond the end stops after this many canvas pixels without ink. Fewer stop at a joint; more
/// run on into clutter.
const GIVE_UP: f64 = 24.0;
/// A stroke is its line's own ink from this share of the line's strength, in a drawing and in a
/// photo. Lower takes the smudge of an erased side for the side; higher loses a pale colour.
const OWN_INK: (f64, f64) = (0.15, 0.4);
/// A line with this many bare breaks, at most [`LONGEST_DASH`] canvas pixels apart on average, is dashed
/// and its breaks are no gaps. Fewer or longer would mend lines that are broken on purpose; more or
/// shorter would break long dashes.
const FEWEST_DASHES: usize = 2;
const LONGEST_DASH: f64 = 36.0;
/// A line that leaves a photo is taken to run on for this many canvas pixels, so that a corner just out
/// of frame still closes. Farther invents sides; nearer loses a clipped corner.
const OUT_OF_FRAME: f64 = 14.0;
/// The reading there: enough for the usual judge and too little for the strict one, hence a doubt.
const UNSEEN: f32 = 0.4;
/// The flanks are read this many canvas pixels outside the stroke. Nearer lies in its blur; farther
/// in its neighbours.
const FLANK: f64 = 2.5;
/// Ink at least this many levels from its ground is known by its colour alone, also where strokes run
/// together. Lower takes shadows for ink; higher loses the tips of fans.
const VIVID: f32 = 45.0;
/// A stroke this wide, in canvas pixels, shows its true colour at its centre. Less loses thin lines where
/// they run together; more expects ink darker than it is.
const RESOLVED: f32 = 5.0;
/// What a step in colour counts for beside a ridge of the same height, along a stroke. More takes a
/// shadow's edge for the stroke; less loses an outline beside a dark fill.
const STEP_WORTH: f32 = 0.45;
/// A reading below this share of the line's ink is bare ground. Lower probes on through grain; higher
/// gives up on faded ends.
const BARE: f32 = 0.3;
/// In a photo, a border along a stroke is its own ink from this share of its strength. Lower takes in
/// shadows; higher loses a side with one flank in shade.
const OWN_BORDER: f64 = 0.7;
/// A stroke is a model of its line's ink from this share of the longest, or this many canvas pixels.
/// Shorter copies blots; longer misses a change of colour.
const MAIN_STROKE: (f64, f64) = (0.3, 30.0);
/// The share of the ruling's strength that is taken off each reading. Less takes ruled paper for sides;
/// more loses faint ones.
const RULING: f64 = 0.7;
/// The most that is taken off, as a share of the line's ink. Less lets ruling prolong a faint line;
/// more magnifies noise.
const MOST_RULING: f64 = 0.7;
/// How far inside the picture's edge the view ends, in canvas pixels, in a photo and in a drawing. Less
/// reads the margin; more loses sides along the edge.
const VIEW_ENDS: (f64, f64) = (1.5, -1.0);
/// A patch may be ink if it stands out from the ground by this share of the stroke's height. Less takes
/// shadows for ink; more loses strokes that run together.
const PATCH: f32 = 0.7;
/// A model's height is at least this many times the noise. Less reads grain as ink; more loses faint
/// lines.
const ABOVE_NOISE: f32 = 5.0;
/// The share of the difference between its flanks that is taken off a faint ridge. Less takes steps for
/// strokes; more loses outlines beside a fill.
const LOPSIDED: f32 = 0.35;

/// What the ground shows where there is no figure.
#[derive(Clone, Copy)]
pub struct Paper {
    /// In levels per canvas pixel.
    pub noise: f32,
    /// The strength below which strokes are the paper's own lines; 0 for plain paper.
    pub ruling: f64,
}

/// Readings along one line: 1 for the line's own ink, 0 for bare ground.
#[derive(Clone, Debug)]
pub struct Evidence {
    start: f64,
    readings: Vec<f32>,
}

impl Evidence {
    pub fn gather(canvas: &Canvas, paper: Paper, line: &Line) -> Self {
        let beyond = BEYOND.0 + BEYOND.1 * line.length();
        let start = line.extent[0] - beyond;
        let index = |position: f64| ((position - start) / STEP).round() as usize;
        let mut readings = vec![0.0; index(line.extent[1] + beyond) + 1];
        for stretch in line.stretches.iter().filter(|s| is_own(s, line, canvas.photo)) {
            readings[index(stretch.from)..=index(stretch.to)].fill(1.0);
        }
        let breaks: Vec<_> =
            line.breaks.iter().map(|&[from, to]| index(from) + 1..index(to).max(index(from) + 1)).collect();
        breaks.iter().for_each(|range| readings[range.clone()].fill(0.0));
        let probe = Probe::new(canvas, paper, line);
        let (first, last) = (index(line.extent[0]), index(line.extent[1]));
        for (k, reading) in readings.iter_mut().enumerate().take(last).skip(first).filter(|(_, r)| **r == 0.0)
        {
            *reading = probe.read(start + k as f64 * STEP);
        }
        let bare = breaks.iter().filter(|&range| readings[range.clone()].iter().any(|&r| r < BARE)).count();
        if bare >= FEWEST_DASHES && line.length() < LONGEST_DASH * bare as f64 {
            breaks.into_iter().for_each(|range| readings[range].fill(1.0));
        }
        let outwards: [Box<dyn Iterator<Item = usize>>; 2] =
            [Box::new((0..first).rev()), Box::new(last + 1..readings.len())];
        for way in outwards {
            let mut bare = 0.0;
            for k in way {
                readings[k] = probe.read(start + k as f64 * STEP);
                bare = if readings[k] < BARE { bare + STEP } else { (bare - STEP).max(0.0) };
                if bare > GIVE_UP {
                    break;
                }
            }
        }
        Self { start, readings }
    }

    /// Ink all along `line`.
    pub fn full(line: &Line) -> Self {
        Self { start: line.extent[0], readings: vec![1.0; (line.length() / STEP) as usize + 1] }
    }

    /// The reading at `position`.
    pub fn at(&self, position: f64) -> f32 {
        let k = ((position - self.start) / STEP + 0.5).floor();
        if k < 0.0 { 0.0 } else { self.readings.get(k as usize).copied().unwrap_or(0.0) }
    }

    /// How far from `position`, going `way` (1 or -1), the readings stay at `level` or above.
    pub fn lasts(&self, position: f64, way: f64, level: f32) -> f64 {
        (1..).take_while(|&k| self.at(position + way * f64::from(k) * STEP) >= level).count() as f64 * STEP
    }

    /// Like [`Evidence::lasts`], but across short breaks.
    pub fn runs_on(&self, position: f64, way: f64, level: f32) -> f64 {
        let (mut distance, mut best, mut balance, mut reached) = (0.0, 0, 0, 0.0);
        while balance > best - (GIVE_UP / STEP) as i32 {
            distance += STEP;
            balance += if self.at(position + way * distance) >= level { 1 } else { -1 };
            if balance > best {
                (best, reached) = (balance, distance);
            }
        }
        reached
    }
}

/// Whether `stretch` is the line's own ink, and not a smudge or a shadow that lies along its course.
fn is_own(stretch: &Stretch, line: &Line, photo: bool) -> bool {
    let share = stretch.ink.strength / line.ink.strength;
    if photo {
        share > OWN_INK.1 && (line.ink.is_border() || !stretch.ink.is_border() || share > OWN_BORDER)
    } else {
        share > OWN_INK.0
    }
}

/// Looks for one line's ink.
struct Probe<'a> {
    canvas: &'a Canvas,
    line: &'a Line,
    /// The line's main strokes, each with how it shows.
    models: Vec<(Stretch, Model)>,
    /// What a line of the ruled paper would read.
    ruling: f32,
}

/// How a stroke shows in a profile across it.
#[derive(Clone, Copy)]
struct Model {
    /// From the centre to a flank.
    half: f64,
    border: bool,
    /// The colour of a patch of this ink: darker than a thin line of it, which blur has diluted.
    solid: Colour,
    /// The unit step in colour from the flanks to the centre.
    tint: Colour,
    /// The size of that step, or of the step across a border, in levels.
    height: f32,
}

impl<'a> Probe<'a> {
    fn new(canvas: &'a Canvas, paper: Paper, line: &'a Line) -> Self {
        let own = || line.stretches.iter().filter(|s| is_own(s, line, canvas.photo));
        let longest = own().map(Stretch::length).fold(0.0, f64::max);
        let main = own().filter(|s| s.length() > (MAIN_STROKE.0 * longest).min(MAIN_STROKE.1));
        Self {
            canvas,
            line,
            models: main.map(|s| (*s, Model::of(canvas, paper.noise, line, s))).collect(),
            ruling: (RULING * paper.ruling / line.ink.strength).min(MOST_RULING) as f32,
        }
    }

    fn read(&self, position: f64) -> f32 {
        let distance = |s: &Stretch| (s.from - position).max(position - s.to);
        let nearest = self.models.iter().min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0)));
        let Some(&(_, model)) = nearest else { return 0.0 };
        let tangent = self.line.curve.tangent(position);
        let depth = self.canvas.bounds().depth(tangent.origin);
        if self.canvas.photo && depth < VIEW_ENDS.0 {
            return if depth > -OUT_OF_FRAME { UNSEEN } else { 0.0 };
        } else if depth < VIEW_ENDS.1 {
            return 0.0;
        }
        // Faint ink needs the noise averaged out along the line; vivid ink shows where it ends.
        let alongs: &[f64] = if model.height > VIVID { &[0.0] } else { &[-3.0, 0.0, 3.0] };
        let colour = |across: f64| {
            let sum = alongs.iter().fold(Colour::default(), |sum, &along| {
                sum + self.canvas.colour(tangent.global(Point::new(along, across)))
            });
            sum * (1.0 / alongs.len() as f32)
        };
        let flanks = [colour(-model.half - 1.0), colour(model.half + 1.0)];
        // A shadow, or another part of the picture, may have the colour of the ink.
        let patch = |centre: Colour| {
            (centre - self.canvas.ground(tangent.origin)).dot(model.tint) > PATCH * model.height
        };
        let shows = [0.0, -1.2, 1.2]
            .map(colour)
            .into_iter()
            .map(|centre| model.shows(centre, flanks, patch(centre)))
            .fold(0.0, f32::max);
        ((shows - self.ruling) / (1.0 - self.ruling)).clamp(0.0, 1.0)
    }
}

impl Model {
    fn of(canvas: &Canvas, noise: f32, line: &Line, stretch: &Stretch) -> Self {
        const SAMPLES: usize = 7;
        let (half, border) = (stretch.ink.width / 2.0 + FLANK, stretch.ink.is_border());
        let mut profiles: [_; SAMPLES] = std::array::from_fn(|k| {
            let tangent =
                line.curve.tangent(stretch.from + stretch.length() * (k as f64 + 0.5) / SAMPLES as f64);
            let [left, centre, right] =
                [-half, 0.0, half].map(|across| canvas.colour(tangent.global(Point::new(0.0, across))));
            (centre, if border { left - right } else { centre - (left + right) * 0.5 })
        });
        profiles.sort_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        let (centre, step) = profiles[SAMPLES / 2];
        let height = step.length().max(f32::EPSILON);
        let solid = centre + step * (1.0 - stretch.ink.width as f32 / RESOLVED).clamp(0.0, 0.5) * 1.5;
        Self { half, border, solid, tint: step * (1.0 / height), height: height.max(ABOVE_NOISE * noise) }
    }

    /// How much of this ink a profile shows. With `patch`, the centre's colour alone may show it.
    fn shows(&self, centre: Colour, [left, right]: [Colour; 2], patch: bool) -> f32 {
        let step = (left - right).length() / self.height;
        if self.border {
            let (a, b) = (centre - left, centre - right);
            let ridge = if a.dot(b) > 0.0 { a.length().min(b.length()) / self.height } else { 0.0 };
            return step.max(ridge);
        }
        let (a, b) =
            ((centre - left).dot(self.tint) / self.height, (centre - right).dot(self.tint) / self.height);
        let ridge = a.min(b);
        if self.height < VIVID {
            return ridge.max(0.5 * (a + b) - LOPSIDED * (a - b).abs());
        }
        let off = centre - self.solid;
        let inked = 1.0 + off.dot(self.tint).min(0.0) / self.height
            - (off - self.tint * off.dot(self.tint)).length() / self.height;
        ridge.max(STEP_WORTH * step.min(a.max(b))).max(if patch { 2.0 * inked - 0.7 } else { 0.0 })
    }
}
