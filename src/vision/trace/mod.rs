//! Turns heatmaps into curves: lines that may bend a little, and ellipses.
//!
//! ```text
//! ridges     heatmap      -> sub-pixel ridge points, each with a direction
//! regions    heatmap      -> the blank regions between its lines
//! outlines   regions      -> the ridge points around them
//! boxes      outlines     -> freehand boxes, each as four straight lines
//! hexagon    an outline   -> how well six sides would fit it
//! strokes    other points -> unbroken strokes, followed with a Kalman filter from Hough seeds
//! lines      strokes      -> lines, joined across gaps
//! bends      lines        -> freehand lines, joined across sharp bends
//! ellipses   ridge points -> whole ellipses
//! ```

mod bends;
mod boxes;
mod ellipses;
mod hexagon;
pub mod lines;
mod outlines;
mod quadrilateral;
mod regions;
mod ridges;
mod strokes;

pub use boxes::FreehandBox;
pub use ellipses::Ellipse;
pub use lines::Line;
pub use ridges::RidgePoint;

use super::heatmaps::Heatmaps;
use super::hough::HoughAccumulator;
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// All the curves that the heatmaps show, however faintly, in canvas pixels.
#[derive(Clone)]
pub struct TracedCurves {
    /// The ridge points of the line heatmap.
    pub ridge_points: Vec<RidgePoint>,
    /// The ridge points of the circle heatmap.
    pub circle_ridge_points: Vec<RidgePoint>,
    pub lines: Vec<Line>,
    pub ellipses: Vec<Ellipse>,
    /// The boxes whose sides are among the `lines`.
    pub boxes: Vec<FreehandBox>,
    /// The points of each closed outline, whether or not it is a box.
    pub outlines: Vec<Vec<Point>>,
}

impl TracedCurves {
    /// Traces `maps`. `picture_area` is the part of them that shows the picture. No freehand box is sought along
    /// the lines that are known to be `ruled`.
    pub fn trace(maps: &Heatmaps, picture_area: Bounds, ruled: &[Segment]) -> Self {
        let circle_ridge_points = ridges::find(&maps.circles);
        let ellipses = ellipses::find(maps, &circle_ridge_points);
        let mut ridge_points = ridges::find(&maps.lines);
        let seeds =
            HoughAccumulator::cast(ridge_points.items.iter().map(RidgePoint::axis), maps.lines.size).seeds();
        let outlines = outlines::find(&maps.lines, &ridge_points.items);
        let boxes = boxes::find(maps, &ridge_points.items, &outlines, ruled);
        let outlines = outlines.iter().map(|outline| outline.points(&ridge_points.items)).collect();
        let on_boxes = boxes.iter().flat_map(|found| found.ridge_points.iter().copied());
        let strokes = strokes::follow(&maps.lines, picture_area, &ridge_points, &seeds, on_boxes);
        // Passes place a side on the picture's edge differently, some beyond it. Clamping the points to the
        // picture keeps it from becoming two lines.
        for ridge_point in &mut ridge_points.items {
            ridge_point.at = picture_area.grown(1.0).nearest(ridge_point.at);
        }
        let mut lines = lines::link(&ridge_points.items, &strokes);
        lines.retain(|line| !is_repeat(line, &ellipses, &boxes));
        bends::join(&mut lines, &ridge_points.items, maps);
        for (index, found) in boxes.iter().enumerate() {
            lines.splice(..0, found.lines(index, &mut ridge_points.items));
        }
        Self {
            ridge_points: ridge_points.items,
            circle_ridge_points: circle_ridge_points.items,
            lines,
            ellipses,
            boxes,
            outlines,
        }
    }

    /// Adds straight `segments`, each with its probability. One that continues a line becomes a part of it, and one
    /// that lies on an ellipse or a box is left out.
    pub fn add(&mut self, segments: &[(Segment, f64)]) {
        let first_new = self.lines.len();
        for &(Segment { from, to }, probability) in segments {
            let line = Line::straight(&mut self.ridge_points, [from, to], probability);
            if !is_repeat(&line, &self.ellipses, &self.boxes) {
                self.lines.push(line);
            }
        }
        lines::join(&mut self.lines, first_new, &self.ridge_points);
    }

    /// The box that the line at `index` is a side of, if any.
    pub fn box_of(&self, index: usize) -> Option<&FreehandBox> {
        self.lines[index].freehand_box.map(|found| &self.boxes[found])
    }
}

/// The ellipses that `maps` show.
pub fn ellipses_in(maps: &Heatmaps) -> Vec<Ellipse> {
    ellipses::find(maps, &ridges::find(&maps.circles))
}

/// Whether `line` is only a short arc of one of the `ellipses`, or a part of one of the `boxes`.
fn is_repeat(line: &Line, ellipses: &[Ellipse], boxes: &[FreehandBox]) -> bool {
    let is_arc =
        |ellipse: &Ellipse| line.polyline(line.ridge_range()).into_iter().all(|p| ellipse.is_near(p));
    ellipses.iter().any(is_arc) || boxes.iter().any(|found| found.is_repeated_by(line))
}

#[cfg(test)]
mod tests {
    use crate::vision::test_scenes::{observations, segments, window};
    use gridcount_figure::geometry::Point;

    #[test]
    fn lines_are_found_whole_through_their_crossings_and_to_a_fraction_of_a_pixel() {
        let drawn = [window(), segments(&[[20.0, 20.0, 220.0, 153.3]])].concat();
        let observations = observations(&drawn, &[&drawn]);
        assert_eq!(observations.curves.lines.len(), drawn.len());
        for segment in drawn {
            let ends = [segment.from, segment.to].map(|end| observations.canvas().to_canvas(end));
            let runs_through = |line: &super::Line| {
                ends.iter().all(|&end| line.distance(end) < 0.3 && line.shortfall(end).0 < 1.0)
            };
            assert!(observations.curves.lines.iter().any(runs_through), "{segment:?}");
        }
    }

    #[test]
    fn what_two_passes_each_half_see_is_one_line() {
        let halves = segments(&[[20.0, 100.0, 130.0, 100.0], [110.0, 100.0, 220.0, 100.0]]);
        let lines = observations(&halves, &[&halves[..1], &halves[1..]]).curves.lines;
        assert!(matches!(&lines[..], [line] if line.length() > 190.0));
    }

    #[test]
    fn a_blurred_line_is_followed_only_if_it_ends_on_clear_ones() {
        let line_count = |clear: &[[f64; 4]]| {
            let fused = observations(&[], &[&segments(clear)]).fused;
            let mut maps = fused.maps.clone();
            let blurred = segments(&[[25.0, 125.0, 225.0, 125.0]])[0];
            for (index, value) in maps.lines.values.iter_mut().enumerate() {
                let [x, y] = [index % maps.lines.size[0], index / maps.lines.size[0]].map(|at| at as f64);
                *value = value.max((0.3 - 0.04 * blurred.distance(Point::new(x, y))) as f32);
            }
            super::TracedCurves::trace(&maps, fused.canvas().bounds(), &[]).lines.len()
        };
        let uprights = [[20.0, 20.0, 20.0, 220.0], [220.0, 20.0, 220.0, 220.0]];
        assert_eq!([line_count(&uprights), line_count(&uprights[..1])], [3, 1]);
    }

    #[test]
    fn a_line_goes_on_across_a_gap_and_not_into_its_neighbour() {
        let drawn = segments(&[
            [20.0, 100.0, 90.0, 100.0],
            [130.0, 100.0, 220.0, 100.0],
            [20.0, 106.0, 220.0, 106.0],
        ]);
        let mut intervals: Vec<_> =
            observations(&drawn, &[&drawn]).curves.lines.iter().map(|line| line.intervals.len()).collect();
        intervals.sort_unstable();
        assert_eq!(intervals, [1, 2]);
    }
}
