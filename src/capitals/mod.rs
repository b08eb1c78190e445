//! Reads the capitals that a picture has at its figure's corners.

mod glyph;

use crate::pixels::Pixels;
use crate::reading::Reading;
use crate::vision::contrast;
use glyph::Glyph;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{SortByNumber, median, ratio};
use gridcount_picture::Picture;

/// The figure's longer side while its letters are read, in pixels, and the most that it is enlarged for that.
const FIGURE: f64 = 480.0;
const MOST_ENLARGEMENT: f64 = 4.0;
/// Letters are sought this share of the figure's size beyond it.
const SURROUNDINGS: f64 = 0.25;
/// A figure with more corners than this is not lettered by hand.
const MOST_CORNERS: usize = 100;
/// A letter is at least so many of those pixels tall. Smaller ones cannot be read.
const LOWEST: f64 = 9.0;
/// A letter lies within so many of its heights of its corner. Less loses one that was set off generously; more takes a
/// side's label for a corner's.
const REACH: f64 = 1.8;
/// The letters of one figure differ in height by less than this factor. More takes small letters for capitals.
const ALIKE: f64 = 1.4;
/// Letters of one word are less than this share of their height apart.
const KERNING: f64 = 0.4;
/// A letter is in doubt below this probability, or if another corner is within this factor of being as near.
const SURE: f64 = 0.8;
const AS_NEAR: f64 = 1.15;

pub(crate) struct Capital {
    pub letter: char,
    /// Its place among the points that could be lettered.
    pub point: usize,
    pub is_sure: bool,
}

struct Letter<'a> {
    glyph: &'a Glyph,
    letter: char,
    chance: f64,
}

/// At most one for each of the figure's `points`, and no letter twice.
pub(crate) fn read(picture: &Picture, reading: &Reading, points: &[Point]) -> Vec<Capital> {
    let size = reading.bounds().longer_side();
    let (window, scale) = (
        reading.bounds().grown(SURROUNDINGS * size).within(reading.shown),
        (FIGURE / size).min(MOST_ENLARGEMENT),
    );
    let Some(image) = (points.len() <= MOST_CORNERS).then(|| picture.scaled(window, scale)).flatten() else {
        return Vec::new();
    };
    let shown = |point: Point| (reading.locate(point) - window.min) * scale;
    let lines = Vec::from_iter(
        reading.figure().sides().iter().map(|side| Segment::new(shown(side.from), shown(side.to))),
    );
    let (contrast, points) = (contrast(&image), Vec::from_iter(points.iter().copied().map(shown)));

    let mut glyphs = glyph::find(&contrast, &lines);
    glyphs.retain(|glyph| glyph.height() >= LOWEST && glyph.bounds.size().x < 2.0 * glyph.height());
    let is_in_a_word = |glyph: &Glyph| {
        let is_beside = |other: &&Glyph| {
            ratio(other.height(), glyph.height()) < 1.2 * ALIKE
                && (other.bounds.max.y - glyph.bounds.max.y).abs() < KERNING / 2.0 * glyph.height()
                && other.bounds.grown(KERNING * glyph.height()).meets(glyph.bounds)
        };
        glyphs.iter().filter(is_beside).count() > 1
    };
    let is_near = |glyph: &&Glyph| points.iter().any(|&point| gap(glyph, point) < REACH);
    let candidates = glyphs.iter().filter(is_near).filter(|glyph| !is_in_a_word(glyph));
    let mut letters = Vec::from_iter(candidates.filter_map(|glyph| {
        glyph.capital(&contrast).map(|(letter, chance)| Letter { glyph, letter, chance })
    }));
    let usual = median(letters.iter().map(|letter| letter.glyph.height()));
    letters.retain(|letter| ratio(letter.glyph.height(), usual) < ALIKE);
    // One alone is likelier a label of something else.
    Some(assigned(&letters, &points)).filter(|capitals| capitals.len() > 1).unwrap_or_default()
}

/// How far a `glyph`'s middle is from a `point`, in its own heights.
fn gap(glyph: &Glyph, point: Point) -> f64 {
    glyph.bounds.centre().distance(point) / glyph.height()
}

/// The closest pairs of a letter and a point are made first.
fn assigned(letters: &[Letter], points: &[Point]) -> Vec<Capital> {
    let pairs = (0..letters.len()).flat_map(|k| (0..points.len()).map(move |point| (k, point)));
    let distance = |&(k, point): &(usize, usize)| gap(letters[k].glyph, points[point]);
    let mut pairs = Vec::from_iter(pairs.filter(|pair| distance(pair) < REACH));
    pairs.sort_by_number(distance);
    let mut taken: Vec<(usize, usize)> = Vec::new();
    for &(k, point) in &pairs {
        let is_new =
            taken.iter().all(|other| letters[other.0].letter != letters[k].letter && other.1 != point);
        taken.extend(is_new.then_some((k, point)));
    }
    let capital = |own @ &(k, point): &(usize, usize)| {
        let Letter { letter, chance, .. } = letters[k];
        let is_rival = |other: &(usize, usize)| {
            letters[other.0].letter == letter
                && taken.iter().all(|taken| taken.1 != other.1)
                && (other.0 != k || distance(other) < AS_NEAR * distance(own))
        };
        Capital { letter, point, is_sure: chance > SURE && !pairs.iter().any(is_rival) }
    };
    taken.iter().map(capital).collect()
}
