//! Finds traced lines that only repeat a stroke: those on its rims if it is bold, and those on its drop shadow.
//!
//! The network traces such lines when it sees a stroke enlarged. They would double the side and make slivers, so each
//! is replaced by the part of the edge detector's line that it repeats.

use super::edge_features::are_parallel;
use super::ink::magnitude;
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{Colour, DetailImage, LINE_WIDTH_PX};
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Axis, Point, Segment};
use gridcount_figure::stats::{mean, median};

/// Length of the shortest stroke that may have an echo, in canvas pixels. A higher value leaves the sides of small
/// shapes doubled; a lower one costs time on lettering.
const MIN_STROKE_LENGTH_PX: f64 = 10.0 * TOUCH_PX;
/// Largest distance of an echo from its stroke, as a fraction of the stroke's length. A higher value takes a filled
/// rectangle for a stroke; a lower one leaves short, bold strokes doubled.
const MAX_OFFSET_OF_LENGTH: f64 = 0.08;
/// Smallest fraction of an echo along which the stroke is unbroken. A higher value misses strokes that many lines
/// cross; a lower one lets chance pieces straighten a freehand line.
const MIN_UNBROKEN_FRACTION: f64 = 0.6;
/// Width of the narrowest stroke whose rims may be traced, in canvas pixels. A higher value leaves such strokes
/// doubled; a lower one merges close parallel lines.
const MIN_RIMMED_WIDTH_PX: f64 = 1.5 * LINE_WIDTH_PX;
/// Smallest fraction of a bold stroke that has one colour. A higher value rejects a stroke that other lines cross; a
/// lower one takes a chessboard's row for a stroke.
const MIN_ONE_COLOUR_FRACTION: f64 = 0.75;
/// Largest distance of a shadow from the centre of its stroke, in widths of the stroke. A higher value loses a pale
/// side beside a bold one; a lower one counts the shadows of diagonals.
const MAX_SHADOW_WIDTHS: f64 = 3.0;
/// Range of a shadow's contrast, as fractions of its stroke's. A wider range takes grain, or the second of two like
/// lines, for a shadow; a narrower one counts pale or dark shadows.
const SHADOW_CONTRASTS: [f32; 2] = [0.15, 0.75];

/// Removes the `lines` that are echoes of `edges`. Returns what they repeat, with the probability that it is a side.
pub fn replace(lines: &mut Vec<Line>, edges: &Edges, detail_image: &DetailImage) -> Vec<(Segment, f64)> {
    let original = |line: &Line| {
        let strokes = edges.lines.iter().filter(|edge| edge.segment.length() > MIN_STROKE_LENGTH_PX);
        let mut beside = strokes.filter_map(|edge| Stroke::beside(line, edge));
        let is_echoed = |stroke: &Stroke| {
            if stroke.is_under(stroke.offset) {
                stroke.width > MIN_RIMMED_WIDTH_PX
                    && stroke.is_traced_twice(lines)
                    && stroke.is_one_colour(detail_image)
            } else {
                // In a photo, a paler line beside a stroke is as likely a second try of the pen.
                !edges.is_photo
                    && stroke.offset < MAX_SHADOW_WIDTHS * stroke.width
                    && stroke.has_only_a_shadow(stroke.is_traced_twice(lines), detail_image)
            }
        };
        beside.find(is_echoed).map(|stroke| (stroke.segment, line.density().min(1.0)))
    };
    let originals: Vec<_> = lines.iter().map(original).collect();
    let mut of_each_line = originals.iter();
    lines.retain(|_| of_each_line.next() == Some(&None));
    originals.into_iter().flatten().collect()
}

/// The part of an edge line that a traced line runs beside. Lengths are in canvas pixels.
struct Stroke {
    segment: Segment,
    /// Its boldest quarter, since a fine line may be drawn over in part.
    boldest: Segment,
    /// The width of that quarter.
    width: f64,
    /// In levels out of 255.
    contrast: f64,
    /// The largest distance of the traced line from it.
    offset: f64,
}

impl Stroke {
    /// The part of `edge` that all of `line` runs close beside, if it does. A line that lies on `edge` does not.
    fn beside(line: &Line, edge: &EdgeLine) -> Option<Self> {
        let [first, last] = line.visible_range();
        if !are_parallel(edge.segment, line.chord()) {
            return None;
        }
        let (axis, length) = (Axis::of(&edge.segment), edge.segment.length());
        let points =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| axis.local(line.at(first + part * (last - first))));
        let offset = points.iter().map(|p| p.y.abs()).fold(0.0, f64::max);
        let overhang = 2.0 * (offset + TOUCH_PX);
        let is_close = (LINE_WIDTH_PX..MAX_OFFSET_OF_LENGTH * length).contains(&offset);
        if !is_close || !points.iter().all(|p| (-overhang..length + overhang).contains(&p.x)) {
            return None;
        }
        let between =
            |a: Point, b: Point| [a.x.min(b.x), a.x.max(b.x)].map(|at| (at / length).clamp(0.0, 1.0));
        let [from, to] = between(points[0], points[4]);
        let unbroken: f64 =
            edge.intervals.iter().map(|[start, end]| (end.min(to) - start.max(from)).max(0.0)).sum();
        let segment = edge.part([from, to]);
        let quarters = points.windows(2).map(|pair| between(pair[0], pair[1]));
        let (width, boldest) = quarters
            .map(|quarter| (edge.width_between(quarter), quarter))
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        (segment.length() > 2.0 * offset && unbroken > MIN_UNBROKEN_FRACTION * (to - from)).then(|| Self {
            segment,
            boldest: edge.part(boldest),
            width,
            contrast: edge.contrast(boldest),
            offset,
        })
    }

    /// Whether its ink lies under what is at that `distance` from its centre.
    fn is_under(&self, distance: f64) -> bool {
        distance < (self.width + LINE_WIDTH_PX) / 2.0
    }

    /// Whether more than one of the `lines` runs along its middle.
    fn is_traced_twice(&self, lines: &[Line]) -> bool {
        let middle = self.segment.middle();
        let is_on_it = |line: &&Line| {
            are_parallel(self.segment, line.chord())
                && line.distance(middle) < self.offset.max(self.width / 2.0) + LINE_WIDTH_PX
                && line.shortfall(middle).0 < 0.0
        };
        lines.iter().filter(is_on_it).count() > 1
    }

    /// Whether it has one colour along its centre. A narrow row of tiles also has two parallel edges, but does not.
    fn is_one_colour(&self, detail_image: &DetailImage) -> bool {
        let colours = colours(self.boldest, 0.0, detail_image);
        let typical = median_colour(&colours);
        let is_typical = |colour: &Colour| f64::from((colour - typical).amax()) < self.contrast / 2.0;
        mean(colours.iter().map(|colour| is_typical(colour).into())) > MIN_ONE_COLOUR_FRACTION
    }

    /// Whether nothing runs beside it but one paler band. The fine lines of a grid make several. A band that touches it
    /// may be the body of a tube, and counts only if it `may_touch`.
    fn has_only_a_shadow(&self, may_touch: bool, detail_image: &DetailImage) -> bool {
        let colour = |offset: f64| median_colour(&colours(self.segment, offset, detail_image));
        let offsets: Vec<_> =
            (-24..=24).map(|step| 2.0 * MAX_SHADOW_WIDTHS * self.width * f64::from(step) / 24.0).collect();
        let profile: Vec<_> = offsets.iter().copied().map(colour).collect();
        let paper = median_colour(&profile);
        let levels: Vec<_> = profile.iter().map(|colour| magnitude(colour - paper)).collect();
        let [palest, darkest] = SHADOW_CONTRASTS.map(|fraction| fraction * levels[levels.len() / 2]);
        let band_count = levels.split(|&level| level < palest).filter(|band| !band.is_empty()).count();
        (band_count == 2 || (band_count == 1 && may_touch))
            && offsets
                .iter()
                .zip(&levels)
                .all(|(offset, &level)| self.is_under(offset.abs()) || level < darkest)
    }
}

/// Some colours along a segment, at an `offset` to one side.
fn colours(Segment { from, to }: Segment, offset: f64, detail_image: &DetailImage) -> Vec<Colour> {
    let aside = (to - from).unit().perpendicular() * offset;
    (1..24).map(|step| detail_image.colour(from.towards(to, f64::from(step) / 24.0) + aside)).collect()
}

/// The median of each channel.
fn median_colour(colours: &[Colour]) -> Colour {
    Colour::from_fn(|channel, _| median(colours.iter().map(|colour| colour[channel])))
}

#[cfg(test)]
mod tests {
    use crate::vision::test_scenes::{observations_with_edges, segments};
    use gridcount_figure::geometry::Point;

    /// The heights of the lines that are left in a picture of level `strokes`, each a height, a width and a darkness,
    /// when the network shows lines at the heights that are `seen`.
    fn heights(strokes: &[[f64; 3]], seen: &[f64]) -> Vec<f64> {
        let ink = |p: Point| {
            let covers = |[height, width, _]: &&[f64; 3]| {
                (20.0..220.0).contains(&p.x) && (p.y - height).abs() < width / 2.0
            };
            strokes.iter().find(covers).map_or(0.0, |stroke| stroke[2])
        };
        let seen: Vec<_> = seen.iter().map(|&y| [20.0, y, 220.0, y]).collect();
        let observations = observations_with_edges(ink, &segments(&seen));
        let lines = observations.curves.lines.iter();
        let mut heights: Vec<_> =
            lines.map(|line| observations.canvas().to_picture(line.axis.origin).y.round()).collect();
        heights.sort_by(f64::total_cmp);
        heights
    }

    #[test]
    fn the_two_rims_of_a_bold_stroke_become_its_centre_line() {
        assert_eq!(heights(&[[100.0, 8.0, 1.0]], &[96.5, 103.5]), [100.0]);
    }

    #[test]
    fn a_shadow_is_dropped_and_a_second_stroke_or_a_fine_grid_is_not() {
        let stroke = [100.0, 4.0, 1.0];
        assert_eq!(heights(&[stroke, [108.0, 4.0, 0.4]], &[100.0, 108.0]), [100.0]);
        assert_eq!(heights(&[stroke, [108.0, 4.0, 1.0]], &[100.0, 108.0]), [100.0, 108.0]);
        let grid = [100.0, 108.0, 116.0];
        assert_eq!(heights(&[stroke, [108.0, 2.0, 0.4], [116.0, 2.0, 0.4]], &grid), grid);
    }
}
