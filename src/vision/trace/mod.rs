//! From the maps to geometry: crests, Hough votes, strokes, and from those lines and ovals.

pub mod crests;
pub mod fusion;
pub mod hough;
pub mod lines;
mod ovals;
mod pixel_map;
mod strokes;

pub use crests::Crest;
pub use lines::Line;
pub use ovals::Oval;
pub use pixel_map::PixelMap;

use super::evidence::Maps;
use gridcount_figure::geometry::{Bounds, Segment};

/// All that the maps show, however faintly, in canvas pixels.
#[derive(Clone)]
pub struct Tracing {
    pub crests: Vec<Crest>,
    /// Those of the map of circles.
    pub round_crests: Vec<Crest>,
    pub lines: Vec<Line>,
    pub ovals: Vec<Oval>,
}

impl Tracing {
    /// `seen` is the part of the maps that shows the picture.
    pub fn of(maps: &Maps, seen: Bounds) -> Self {
        let round_crests = crests::find(&maps.circles);
        let ovals = ovals::find(&maps.circles, &round_crests);
        let mut crests = crests::find(&maps.lines);
        let proposals = hough::Votes::cast(crests.items.iter().map(Crest::axis), maps.lines.size).proposals();
        let strokes = strokes::follow(&maps.lines, seen, &crests, &proposals);
        // Looks place a side on the picture's edge differently, some beyond it, and it would be traced twice.
        crests.items.iter_mut().for_each(|crest| crest.at = seen.grown(1.0).nearest(crest.at));
        let mut lines = lines::link(&crests.items, &strokes);
        lines.retain(|line| {
            !ovals.iter().any(|oval| line.course(line.traced()).into_iter().all(|p| oval.passes(p)))
        });
        Self { crests: crests.items, round_crests: round_crests.items, lines, ovals }
    }

    /// Adds straight `segments`, each with its probability. One that continues a line becomes a part of it.
    pub fn add(&mut self, segments: &[(Segment, f64)]) {
        let known = self.lines.len();
        for &(Segment { from, to }, probability) in segments {
            self.lines.push(Line::straight(&mut self.crests, [from, to], probability));
        }
        lines::join(&mut self.lines, known, &self.crests);
    }
}

#[cfg(test)]
mod tests {
    use crate::vision::drawn::{case, segments, window};

    #[test]
    fn lines_are_found_whole_through_their_crossings_and_to_a_fraction_of_a_pixel() {
        let drawn = [window(), segments(&[[20.0, 20.0, 220.0, 153.3]])].concat();
        let case = case(&drawn, &[&drawn]);
        assert_eq!(case.tracing.lines.len(), drawn.len());
        for segment in drawn {
            let ends = [segment.from, segment.to].map(|end| case.canvas().to_canvas(end));
            let passes = |line: &super::Line| {
                ends.iter().all(|&end| line.distance(end) < 0.3 && line.shortfall(end).0 < 1.0)
            };
            assert!(case.tracing.lines.iter().any(passes), "{segment:?}");
        }
    }

    #[test]
    fn what_two_looks_each_half_see_is_one_line() {
        let halves = segments(&[[20.0, 100.0, 130.0, 100.0], [110.0, 100.0, 220.0, 100.0]]);
        let lines = case(&halves, &[&halves[..1], &halves[1..]]).tracing.lines;
        assert!(matches!(&lines[..], [line] if line.length() > 190.0));
    }

    #[test]
    fn a_line_goes_on_across_a_gap_and_not_into_its_neighbour() {
        let drawn = segments(&[
            [20.0, 100.0, 90.0, 100.0],
            [130.0, 100.0, 220.0, 100.0],
            [20.0, 106.0, 220.0, 106.0],
        ]);
        let mut stretches =
            Vec::from_iter(case(&drawn, &[&drawn]).tracing.lines.iter().map(|line| line.stretches.len()));
        stretches.sort_unstable();
        assert_eq!(stretches, [1, 2]);
    }
}
