//! What the maps and the ink show along one span.

use super::ink::Ink;
use super::series::Series;
use super::{Case, Inputs, log};
use crate::geometry::Point;
use crate::stats::mean;
use crate::vision::evidence::{LINE_WIDTH, Map};
use crate::vision::graph::crossings::TOUCH;

pub struct Finding {
    pub length: f64,
    pub way: Point,
    pub map: Series,
    /// The mean of the map of circles.
    pub round: f64,
    /// The map's mean in the finest look, and the least and the greatest in any that has some weight.
    looks: [f64; 3],
    pub ink: Ink,
    pub shown: Series,
    pub covered: Series,
}

impl Finding {
    pub fn along(case: &Case, course: &[Point]) -> Self {
        let (evidence, step) = (&case.evidence, course[course.len() - 1] - course[0]);
        // Looks may place a line a little apart.
        let aside = step.unit().turned() * (LINE_WIDTH / 3.0);
        let lit = |map: &Map, p: Point| map.at(p).max(map.at(p + aside)).max(map.at(p - aside));
        let heaviest = evidence.looks.iter().map(|look| look.1).fold(0.0, f64::max);
        let middle = evidence.canvas().to_picture(course[course.len() / 2]);
        let heard = evidence
            .looks
            .iter()
            .filter(|(look, weight)| 8.0 * weight > heaviest && look.canvas.window.depth(middle) > 0.0);
        let map = Series::of(&Vec::from_iter(course.iter().map(|&p| lit(&evidence.maps.lines, p))));
        let mut looks = Vec::from_iter(heard.map(|(look, _)| {
            let there = course[1..course.len() - 1]
                .iter()
                .step_by(2)
                .map(|&p| look.canvas.to_canvas(evidence.canvas().to_picture(p)));
            (look.scale(), mean(there.map(|p| lit(&look.maps.lines, p))))
        }));
        looks.push((0.0, map.mean));
        let finest = looks.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |look| look.1);
        let [least, most] =
            [f64::min, f64::max].map(|pick| looks.iter().map(|look| look.1).fold(finest, pick));
        let ink = Ink::along(&case.close_up, course);
        Self {
            length: step.length(),
            way: step.unit(),
            round: mean(course.iter().map(|&p| evidence.maps.circles.at(p))),
            looks: [finest, least, most],
            shown: Series::of(&ink.shown),
            covered: Series::of(&ink.covered),
            map,
            ink,
        }
    }

    /// Whether the map shows it well enough to set a standard for others.
    pub fn is_fellow(&self) -> bool {
        self.map.mean > 0.5 && self.length > TOUCH
    }

    /// The logarithm of its contrast over another.
    pub fn against(&self, contrast: f64) -> f64 {
        ((self.ink.contrast() + 1.0) / (contrast + 1.0)).ln()
    }

    pub fn inputs(&self, pitch: f64) -> Inputs<31> {
        let Self { length, map, ink, shown, covered, .. } = self;
        let [first, middle, last] = ink.thirds;
        let bow = (last - first).unit().cross(middle - first).abs();
        [
            ("length", log(*length)),
            ("length of pitch", log(length / pitch)),
            ("map mean", map.mean),
            ("map speck", map.least[0]),
            ("map least", map.least[1]),
            ("map end", map.end),
            ("map gap", map.gap.ln_1p()),
            ("map gap of pitch", (map.gap / pitch).sqrt()),
            ("map round", self.round),
            ("finest look", self.looks[0]),
            ("least look", self.looks[1]),
            ("greatest look", self.looks[2]),
            ("stroke", ink.stroke.ln_1p()),
            ("border", ink.border / (ink.contrast() + 1.0)),
            ("flanks", ink.flanks / (ink.flanks + ink.contrast() + 1.0)),
            ("grain", log(ink.grain / (ink.contrast() + 1.0))),
            ("bow", log(bow)),
            ("bow of length", (bow / (length + 1.0)).sqrt()),
            ("ink mean", shown.mean),
            ("ink speck", shown.least[0]),
            ("ink least", shown.least[1]),
            ("ink end", shown.end),
            ("ink absent", shown.absent),
            ("ink gap", shown.gap.ln_1p()),
            ("ink gaps", shown.gaps.ln_1p()),
            ("bare least", covered.least[1]),
            ("bare absent", covered.absent),
            ("bare gap", covered.gap.ln_1p()),
            ("bare gap of length", (covered.gap / (length + 1.0)).sqrt()),
            ("bare gap of pitch", (covered.gap / pitch).sqrt()),
            ("bare end", covered.end_gap.ln_1p()),
        ]
    }
}
