//! Recognises ruled, dashed lines by their regular pattern.
//!
//! The network loses dashes that are far apart on its canvas, and the edge detector those that are hardly longer than
//! wide. So this looks at the picture's own pixels along a span, or between two corners. They are split into *pieces*,
//! each a dash or a gap.

use super::ink::{Ink, magnitude};
use crate::vision::graph::{Crossings, TOUCH_PX};
use crate::vision::heatmaps::{DetailImage, LINE_WIDTH_PX};
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{mean, weighted_median};

/// Largest number of corners between which dashed lines are sought. The time grows with its square; a lower value
/// leaves the dashes in larger figures to the two detectors.
const MAX_CORNERS: usize = 40;
/// Smallest contrast of a dashed line, gaps included, as a fraction of the figure's. A higher value misses pale dashes;
/// a lower one takes in faint guides.
const MIN_CONTRAST: f64 = 0.25;
/// Smallest fraction of a span's mean contrast that is a dash. A higher value breaks up pale dashes; a lower one closes
/// blurred gaps.
const MIN_DASH_CONTRAST: f64 = 0.7;
/// Smallest number of regular pieces in a row. A higher value misses short dashed sides; a lower one takes in rows of
/// letters, and sides that are broken on purpose.
const MIN_REGULAR_PIECES: usize = 7;
/// Smallest fraction of the span that those pieces cover. A higher value misses dashes that the corners cut short; a
/// lower one takes in lines that are dashed only in part.
const MIN_REGULAR_FRACTION: f64 = 0.6;
/// Largest difference between a regular piece's length and the typical one, in canvas pixels. A higher value takes in
/// rows of letters; a lower one misses blurred dashes.
const MAX_LENGTH_ERROR_PX: f64 = 1.5;
/// Largest amount by which any gap is longer than the typical one, in canvas pixels. A higher value bridges a gap that
/// is meant; a lower one misses a line whose last dash is lost in a sharp corner.
const MAX_GAP_EXCESS_PX: f64 = 2.0 * TOUCH_PX;
/// Smallest ratio of a dash to a gap. A higher value misses dotted lines; a lower one takes in dotted paper.
const MIN_DASH_RATIO: f64 = 0.4;

/// Returns the dashed lines that join two of the `crossings` and are not traced whole as `lines`, in a figure whose ink
/// has that contrast.
pub fn overlooked(
    crossings: &Crossings,
    lines: &[Line],
    detail_image: &DetailImage,
    figure_contrast: f64,
) -> Vec<Segment> {
    let mut corners: Vec<Point> = Vec::new();
    for crossing in &crossings.near {
        if corners.iter().all(|corner| corner.distance(crossing.at) > TOUCH_PX) {
            corners.push(crossing.at);
        }
        if corners.len() > MAX_CORNERS {
            return Vec::new();
        }
    }
    let is_traced = |chord: &Segment| {
        let holds =
            |line: &Line, p: Point| line.distance(p) < LINE_WIDTH_PX && line.shortfall(p).0 < TOUCH_PX;
        let near_end = (2.0 * TOUCH_PX / chord.length()).min(0.5);
        let points = [near_end, 0.5, 1.0 - near_end].map(|part| chord.from.towards(chord.to, part));
        points.iter().all(|&p| lines.iter().any(|line| holds(line, p)))
    };
    let shows_dashes = |chord: &Segment| {
        let polyline = chord.polyline();
        alternates(detail_image, &polyline)
            && is_regularly_dashed(&Ink::along(detail_image, &polyline), figure_contrast)
    };
    let chords = (0..corners.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    chords
        .map(|[a, b]| Segment::new(corners[a], corners[b]))
        .filter(|chord| !is_traced(chord))
        .filter(shows_dashes)
        .collect()
}

/// Whether `ink` is a dashed stroke, in a figure whose ink has that contrast.
pub fn is_regularly_dashed(ink: &Ink, figure_contrast: f64) -> bool {
    ink.stroke > ink.border.max(MIN_CONTRAST * figure_contrast) && are_regular(&ink.shown)
}

/// Whether the colour on `polyline` itself changes often enough to be dashes. This is quicker than measuring its ink,
/// and false where only the background changes, as beside a chessboard's diagonal.
fn alternates(detail_image: &DetailImage, polyline: &[Point]) -> bool {
    let colours: Vec<_> = polyline.iter().map(|&p| detail_image.colour(p)).collect();
    let middle = colours[colours.len() / 2];
    let changes: Vec<f64> = colours.iter().map(|colour| magnitude(colour - middle).into()).collect();
    let usual = mean(changes.iter().copied()) + 1.0;
    let is_changed = |change: &f64| *change > usual;
    changes.chunk_by(|a, b| is_changed(a) == is_changed(b)).count() >= MIN_REGULAR_PIECES
}

/// Whether the ink that is `shown` at each canvas pixel of a span, as a fraction of its mean, makes equal dashes and
/// equal gaps.
fn are_regular(shown: &[f64]) -> bool {
    let is_dash = |fraction: &f64| *fraction > MIN_DASH_CONTRAST;
    let pieces: Vec<_> = shown
        .chunk_by(|a, b| is_dash(a) == is_dash(b))
        .map(|piece| (is_dash(&piece[0]), piece.len() as f64))
        .collect();
    if pieces.len() < MIN_REGULAR_PIECES {
        return false;
    }
    let lengths =
        |of_dashes: bool| pieces.iter().filter(move |piece| piece.0 == of_dashes).map(|piece| piece.1);
    let [dash, gap] =
        [true, false].map(|of_dashes| weighted_median(lengths(of_dashes).map(|piece| (piece, piece))));
    let is_irregular = |&(is_dash, length): &(bool, f64)| {
        (length - if is_dash { dash } else { gap }).abs() > MAX_LENGTH_ERROR_PX
    };
    let is_most_of_span = |regular: &[(bool, f64)]| {
        regular.len() >= MIN_REGULAR_PIECES
            && regular.iter().map(|piece| piece.1).sum::<f64>() > MIN_REGULAR_FRACTION * shown.len() as f64
    };
    dash > MIN_DASH_RATIO * gap
        && lengths(false).all(|length| length < gap + MAX_GAP_EXCESS_PX)
        && pieces.split(is_irregular).any(is_most_of_span)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::choices::Choices;
    use crate::vision::test_scenes::{observations, window};

    /// Whether a line of these lengths, which are dashes and gaps in turn, is regular.
    fn is_regular(lengths: &[usize]) -> bool {
        let pieces = lengths.iter().zip([1.5, 0.0].into_iter().cycle());
        are_regular(&pieces.flat_map(|(&length, ink)| vec![ink; length]).collect::<Vec<_>>())
    }

    #[test]
    fn dashes_are_regular_and_letters_sparse_dots_and_broken_lines_are_not() {
        assert!(is_regular(&[2, 3, 8, 5, 7, 5, 8, 4, 8, 5, 3]));
        assert!(!is_regular(&[3, 5, 9, 2, 4, 8, 12, 3, 6, 7, 2]));
        assert!(!is_regular(&[2, 9, 2, 9, 2, 9, 2, 9, 2]));
        assert!(!is_regular(&[8, 5, 8, 5, 8, 5, 8, 5, 8, 18, 8]));
    }

    #[test]
    fn a_dashed_diagonal_that_neither_detector_sees_is_a_side() {
        let at = |along: f64| Point::new(20.0 + along, 20.0 + along);
        let dashes = (0..10).map(f64::from).map(|k| Segment::new(at(10.0 * k), at(10.0 * k + 5.0)));
        let observations = observations(&[window(), dashes.collect()].concat(), &[&window()]);
        let scored = observations.score_spans(&mut Choices::default(), None);
        let sides = (0..scored.log_odds.len()).filter(|&span| scored.log_odds[span] > 0.0);
        assert_eq!(sides.count(), 13);
    }
}
