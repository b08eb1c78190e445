//! Reads the capital letters that label a figure's corners in the picture.
//!
//! A picture, its reading and the points that could be labelled go in. `glyph` cuts out and classifies the marks
//! around the figure, and this file matches the capitals among them to the nearest points.

mod glyph;

use crate::pixels::Pixels;
use crate::reading::Reading;
use crate::vision::contrast;
use glyph::Glyph;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{SortByNumber, median, ratio};
use gridcount_picture::Picture;

/// Length to which the figure's longer side is scaled while its letters are read, in pixels. A higher value costs
/// time; a lower one makes small letters unreadable.
const WORKING_SIZE_PX: f64 = 480.0;
/// Largest factor by which the picture is enlarged for that. A higher value tries to read letters of a few pixels;
/// a lower one misses those of a small figure.
const MAX_ENLARGEMENT: f64 = 4.0;
/// Distance beyond the figure in which letters are sought, as a fraction of its size. A higher value takes in
/// captions; a lower one cuts letters off.
const SEARCH_PADDING: f64 = 0.25;
/// Largest number of points in a figure whose letters are read. A higher value costs time on grids that nobody
/// letters; a lower one misses the letters of large figures.
const MAX_POINTS: usize = 100;
/// Height of the smallest letter, in working pixels. A higher value misses small letters; a lower one reads specks.
const MIN_LETTER_HEIGHT_PX: f64 = 9.0;
/// Largest distance of a letter from its point, in letter heights. A higher value takes a side's label for a
/// corner's; a lower one loses one that was set off generously.
const MAX_LABEL_DISTANCE: f64 = 1.8;
/// Largest ratio between a letter's height and the median. A higher value takes small letters for capitals; a lower
/// one loses uneven handwriting.
const MAX_HEIGHT_RATIO: f64 = 1.4;
/// Largest gap between the letters of a word, as a fraction of their height. A higher value takes the labels of
/// close corners for a word; a lower one takes a word's letters for labels.
const MAX_LETTER_GAP: f64 = 0.4;
/// Probability above which a letter is sure. A higher value doubts clear letters; a lower one trusts misread ones.
const MIN_SURE_PROBABILITY: f64 = 0.8;
/// A letter is in doubt if an unlabelled point is within this factor of being as near as its own. A higher value
/// doubts clear labels; a lower one trusts a label between two corners.
const MAX_AMBIGUOUS_DISTANCE_RATIO: f64 = 1.15;

/// A letter that labels one point of the figure.
pub(crate) struct Capital {
    pub letter: char,
    /// The index of the point that it labels.
    pub point: usize,
    /// Whether both the letter and its point are beyond doubt.
    pub is_sure: bool,
}

/// A glyph that was classified as a capital.
struct Letter<'a> {
    glyph: &'a Glyph,
    letter: char,
    probability: f64,
}

/// Reads the labels of the figure's `points`. Each point gets at most one, and no letter is used twice.
pub(crate) fn read(picture: &Picture, reading: &Reading, points: &[Point]) -> Vec<Capital> {
    let size = reading.bounds().longer_side();
    let window = reading.bounds().grown(SEARCH_PADDING * size).intersection(reading.visible_bounds);
    let scale = (WORKING_SIZE_PX / size).min(MAX_ENLARGEMENT);
    let Some(image) = (points.len() <= MAX_POINTS).then(|| picture.scaled(window, scale)).flatten() else {
        return Vec::new();
    };
    let to_working = |point: Point| (reading.locate(point) - window.min) * scale;
    let sides = reading.figure().sides();
    let lines: Vec<_> =
        sides.iter().map(|side| Segment::new(to_working(side.from), to_working(side.to))).collect();
    let contrast = contrast(&image);
    let points: Vec<_> = points.iter().copied().map(to_working).collect();

    let mut glyphs = glyph::find(&contrast, &lines);
    glyphs.retain(|glyph| {
        glyph.height() >= MIN_LETTER_HEIGHT_PX && glyph.bounds.size().x < 2.0 * glyph.height()
    });
    let is_in_a_word = |glyph: &Glyph| {
        let is_beside = |other: &&Glyph| {
            ratio(other.height(), glyph.height()) < 1.2 * MAX_HEIGHT_RATIO
                && (other.bounds.max.y - glyph.bounds.max.y).abs() < MAX_LETTER_GAP / 2.0 * glyph.height()
                && other.bounds.grown(MAX_LETTER_GAP * glyph.height()).intersects(glyph.bounds)
        };
        glyphs.iter().filter(is_beside).count() > 1
    };
    let is_near =
        |glyph: &&Glyph| points.iter().any(|&point| relative_distance(glyph, point) < MAX_LABEL_DISTANCE);
    let candidates = glyphs.iter().filter(is_near).filter(|glyph| !is_in_a_word(glyph));
    let mut letters: Vec<_> = candidates
        .filter_map(|glyph| {
            glyph.capital(&contrast).map(|(letter, probability)| Letter { glyph, letter, probability })
        })
        .collect();
    let typical = median(letters.iter().map(|letter| letter.glyph.height()));
    letters.retain(|letter| ratio(letter.glyph.height(), typical) < MAX_HEIGHT_RATIO);
    let capitals = assign(&letters, &points);
    // A single letter is more likely to label something else.
    if capitals.len() > 1 { capitals } else { Vec::new() }
}

/// The distance from the centre of `glyph` to `point`, in glyph heights.
fn relative_distance(glyph: &Glyph, point: Point) -> f64 {
    glyph.bounds.centre().distance(point) / glyph.height()
}

/// Matches letters to points greedily, the closest pairs first.
fn assign(letters: &[Letter], points: &[Point]) -> Vec<Capital> {
    let pairs = (0..letters.len()).flat_map(|k| (0..points.len()).map(move |point| (k, point)));
    let distance = |&(k, point): &(usize, usize)| relative_distance(letters[k].glyph, points[point]);
    let mut pairs: Vec<_> = pairs.filter(|pair| distance(pair) < MAX_LABEL_DISTANCE).collect();
    pairs.sort_by_number(distance);
    let mut taken: Vec<(usize, usize)> = Vec::new();
    for &(k, point) in &pairs {
        let is_new =
            taken.iter().all(|other| letters[other.0].letter != letters[k].letter && other.1 != point);
        taken.extend(is_new.then_some((k, point)));
    }
    let capital = |own @ &(k, point): &(usize, usize)| {
        let Letter { letter, probability, .. } = letters[k];
        let is_competing = |other: &(usize, usize)| {
            letters[other.0].letter == letter
                && taken.iter().all(|taken| taken.1 != other.1)
                && (other.0 != k || distance(other) < MAX_AMBIGUOUS_DISTANCE_RATIO * distance(own))
        };
        Capital {
            letter,
            point,
            is_sure: probability > MIN_SURE_PROBABILITY && !pairs.iter().any(is_competing),
        }
    };
    taken.iter().map(capital).collect()
}
