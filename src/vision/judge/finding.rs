//! What the maps and the ink show along one span.

use super::ink::Ink;
use super::series::Series;
use super::{Case, Inputs, log, path};
use crate::vision::evidence::{LINE_WIDTH, Map};
use crate::vision::graph::crossings::TOUCH;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::mean;

/// A span with a lower mean on the map is no side that strays, and the search for its way is saved.
const MIN_STRAYING_MEAN: f64 = 0.2;
/// The network sees a trace of a span from this mean on its map. A lower value takes in the paper's ruling.
const MIN_TRACE_MEAN: f64 = 0.15;
/// It sees the span from this mean. A lower value takes in frames and letters; a higher one loses fine lines.
const MIN_SEEN_MEAN: f64 = 0.4;
/// It sees the span clearly from this mean. A lower value takes in letters that nearly fill a cell.
const MIN_CLEAR_MEAN: f64 = 0.6;
/// A gap under this share of a span may be a nick. A higher value doubts gaps that are plainly meant.
const MAX_NICK_SHARE: f64 = 0.11;
/// The map is at least this high on the weakest fifth of a dashed span. A lower value takes in a row of letters.
const MIN_DASHED_LEAST: f64 = 0.25;
/// The longest gap between dashes, in canvas pixels. A higher value bridges a gap that is meant.
const MAX_DASH_GAP: f64 = 6.0;
/// The fewest gaps in a dashed span. With fewer, a side that is broken on purpose passes for one.
const MIN_DASH_GAPS: f64 = 5.0;
/// A span is faint, and not broken, if the map on its weakest fifth is this share of its mean. That is so beside a
/// caption. A lower value doubts gaps that are plainly meant.
const MIN_EVENNESS: f64 = 0.4;
/// The least mean on the map of such a span. A lower value takes in the paper's ruling.
const MIN_FAINT_MEAN: f64 = 0.2;
/// The share of it that the edge detector must see. A lower value takes in rows of letters.
const MIN_FAINT_EDGE_SHARE: f64 = 0.7;
/// The share of it that must have ink. A lower value takes in a side that was rubbed out.
const MIN_FAINT_INK_SHARE: f64 = 0.8;
/// The weakest fifth of an inked span shows this share of its contrast. A lower value takes in a side with a gap.
const MIN_INK_SHARE: f64 = 0.6;

pub struct Finding {
    pub length: f64,
    pub way: Point,
    /// The greater of the network's map and the probability of an edge line that it did not see.
    pub map: Series,
    /// The mean of the network's map alone.
    network: f64,
    /// The network's map on the brightest way along it.
    path: Series,
    /// Where the edge detector has a line.
    pub edge: Series,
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
        let along = |map: &Map| course.iter().map(|&p| lit(map, p)).collect::<Vec<_>>();
        let (network, admitted) = (along(&evidence.maps.lines), along(&case.edge_maps.admitted));
        let either: Vec<_> =
            network.iter().zip(admitted).map(|(seen, admitted)| seen.max(admitted)).collect();
        let (map, network) = (Series::of(&either), Series::of(&network).mean);
        let may_stray = map.least[0] < 0.5 && map.mean > MIN_STRAYING_MEAN;
        let path = if may_stray { Series::of(&path::brightest(&evidence.maps.lines, course)) } else { map };
        let mut looks = Vec::from_iter(heard.map(|(look, _)| {
            let there = course[1..course.len() - 1]
                .iter()
                .step_by(2)
                .map(|&p| look.canvas.to_canvas(evidence.canvas().to_picture(p)));
            (look.scale(), mean(there.map(|p| lit(&look.maps.lines, p))))
        }));
        looks.push((0.0, network));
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
            edge: Series::of(&along(&case.edge_maps.all)),
            network,
            path,
            map,
            ink,
        }
    }

    /// Whether the map shows it well enough to set a standard for others.
    pub fn is_fellow(&self) -> bool {
        self.map.mean > 0.5 && self.length > TOUCH
    }

    /// Whether the network sees it, if only faintly, and the pixels show it whole, nearly whole, or as a row of dashes.
    pub fn is_visible(&self) -> bool {
        let Self { map, edge, covered, shown, length, .. } = self;
        let is_nearly_whole = map.mean > MIN_CLEAR_MEAN && covered.gap < MAX_NICK_SHARE * length;
        let is_dashed =
            map.least[1] > MIN_DASHED_LEAST && covered.gap < MAX_DASH_GAP && shown.gaps >= MIN_DASH_GAPS;
        let is_evenly_faint = (MIN_FAINT_MEAN..MIN_CLEAR_MEAN).contains(&map.mean)
            && map.least[1] > MIN_EVENNESS * map.mean
            && edge.mean > MIN_FAINT_EDGE_SHARE
            && covered.mean > MIN_FAINT_INK_SHARE;
        is_evenly_faint || map.mean > MIN_SEEN_MEAN && (edge.gap == 0.0 || is_nearly_whole || is_dashed)
    }

    /// Whether the network sees a trace of it, and some ink runs all along it.
    pub fn is_faintly_inked(&self) -> bool {
        self.map.mean > MIN_TRACE_MEAN && self.shown.least[1] > MIN_INK_SHARE
    }

    /// The logarithm of its contrast over another.
    pub fn against(&self, contrast: f64) -> f64 {
        libm::log((self.ink.contrast() + 1.0) / (contrast + 1.0))
    }

    pub fn inputs(&self, pitch: f64) -> Inputs<40> {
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
            ("map gap", libm::log1p(map.gap)),
            ("map gap of pitch", (map.gap / pitch).sqrt()),
            ("network mean", self.network),
            ("network log odds", log(self.network) - log(1.0 - self.network)),
            ("path mean", self.path.mean),
            ("path speck", self.path.least[0]),
            ("path gap", libm::log1p(self.path.gap)),
            ("edge mean", self.edge.mean),
            ("edge least", self.edge.least[1]),
            ("edge end", self.edge.end),
            ("edge gap", libm::log1p(self.edge.gap)),
            ("map round", self.round),
            ("finest look", self.looks[0]),
            ("least look", self.looks[1]),
            ("greatest look", self.looks[2]),
            ("stroke", libm::log1p(ink.stroke)),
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
            ("ink gap", libm::log1p(shown.gap)),
            ("ink gaps", libm::log1p(shown.gaps)),
            ("bare least", covered.least[1]),
            ("bare absent", covered.absent),
            ("bare gap", libm::log1p(covered.gap)),
            ("bare gap of length", (covered.gap / (length + 1.0)).sqrt()),
            ("bare gap of pitch", (covered.gap / pitch).sqrt()),
            ("bare end", libm::log1p(covered.end_gap)),
        ]
    }
}
