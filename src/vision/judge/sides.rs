//! Each span is judged once: how likely is it that this is a side?

use super::ink::{self, Ink};
use super::pool::Pool;
use super::ruling;
use crate::geometry::Point;
use crate::stats::weighted_quantile;
use crate::vision::look::Look;
use crate::vision::trace::{Graph, Line};

/// Canvas pixels at each end of a span that are lit by the lines that cross there. Fewer make sides of short
/// gaps; more leave nothing of a short side.
const CORNER: usize = 2;
/// A gap is measured over this share of a span, and at least so many canvas pixels. Less breaks a side at a speck; more
/// overlooks a gap.
const GAP_SHARE: f64 = 0.16;
const GAP_PIXELS: usize = 3;
/// What the map's least mean over a usual side's length, over a gap, and at an end each add to the log odds, from 0 to
/// 1, and the odds of a blank span. A stroke that stops short is surer not to be a side than one with a hole in it.
const WEIGHTS: [f64; 3] = [6.0, 2.5, 2.0];
const BLANK_ODDS: f64 = -5.0;
/// Sides are held against the fellow at this quantile of contrast. Lower lets a ghost set the standard; higher
/// doubts the thin lines of a grid that has bold ones.
const FELLOW: f64 = 0.3;
/// A side under this share of its fellow's contrast loses so much of its log odds with each halving. A greater share
/// doubts sides in shadow; a smaller believes what the network made up.
const PALE: f64 = 0.4;
const PALE_RATE: f64 = 4.0;

/// What ink as strong as its fellows' from end to end adds to the log odds of a span that the map shows a third of.
/// Less loses a long side where the map fades; more believes in the edge of a shadow.
const UNBROKEN: f64 = 2.0;
/// A span under this share of the pitch loses so much of its log odds with each halving. Less ties a figure to its
/// neighbour across a narrow gap; more doubts small cells.
const SHORT: f64 = 0.4;
const SHORT_RATE: f64 = 1.2;
/// Lines are solid if their weakest parts have this share of their ink. Less doubts the spaces in a dotted line; more
/// overlooks a gap in grainy print.
const SOLID: f64 = 0.7;
/// A border counts as this many times its contrast, since flat colours may be close. Less doubts the dark tiles
/// along a board's rim; more believes in shadows.
const BORDER: f64 = 3.0;
/// In a photo where under this share of the sides are borders, one is a doubt if the map along it, or its contrast
/// beside its fellow's, is under that share. Less takes a shadow across a pen drawing for a side; more doubts the edge
/// of a black cell.
const FEW_BORDERS: f64 = 0.2;
const SHADOW: f64 = 0.8;
/// A span that the map shows half of is at least a doubt if every part has this share of a pale side's ink. Less doubts
/// sides that were rubbed out; more drops a long side where the map fades.
const INKED: f64 = 0.6;
/// A span may be hidden if the map's mean along it is over `GLIMMER`, and something lies on top of it or a side that it
/// meets has under the share `DIM` of its fellow's ink. Looser doubts every gap; stricter drops a side under a badge or
/// in glare in silence.
const GLIMMER: f64 = 0.25;
const DIM: f64 = 0.45;
/// What lies on top differs from the ground by this many levels, at least. Fewer take grain for it; more overlook a
/// pale badge.
const COVER: f64 = 30.0;
/// A span that bows by more than this share of its length loses log odds at this rate. Stricter loses a hand's sides;
/// looser takes arcs for sides.
const BOW: f64 = 0.035;
const BOW_RATE: f64 = 200.0;
/// What it adds to the log odds of a weak span that it would close the figure's outline. Less opens a grid where
/// glare or shadow falls on it; more doubts every notch.
const OUTER: f64 = 2.0;
/// A side that the map shows by `PLAIN_ODDS`, and that something else speaks against, is left with the log odds
/// `IN_DOUBT`. Less drops thin lines in shadow; more doubts every side that was rubbed out.
const IN_DOUBT: f64 = 0.5;
const PLAIN_ODDS: f64 = 4.5;

/// What was found along a span.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// The natural logarithm of the odds that it is a side.
    pub odds: f64,
    /// The mean of the map along it.
    pub lit: f64,
    pub stray: Option<Stray>,
}

/// Why a span that the map shows is left out all the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stray {
    Ruling,
    Neighbour,
}

impl Side {
    pub fn astray(self, why: Stray) -> Self {
        Self { odds: -IN_DOUBT, stray: Some(why), ..self }
    }
}

/// For each span, whether it is likelier a side than not.
pub fn drawn(sides: &[Side]) -> Vec<bool> {
    sides.iter().map(|side| side.odds > 0.0).collect()
}

/// One for each span of `graph`, which was traced in `look`.
pub fn judge(look: &Look, graph: &Graph, pool: &Pool) -> Vec<Side> {
    let measure = |span: usize| {
        let course = graph.course(span, &look.lines);
        let (canvas, there) = pool.sharpest(look, &course);
        let ink = ink::along(canvas, &there, graph.pitch * canvas.view.scale / look.scale());
        (Light::along(look, &look.lines[graph.spans[span].line], &course, graph.pitch, pool), ink)
    };
    let (lights, inks): (Vec<_>, Vec<_>) = (0..graph.spans.len()).map(measure).unzip();
    let shown: Vec<_> = lights.iter().map(|light| light.odds(0.0) > 0.0).collect();
    let is_ruling = ruling::find(look, graph, &shown, &inks, pool);
    let standard = |level: fn(Ink) -> f64| {
        let fellows = (0..shown.len()).filter(|&span| shown[span] && !is_ruling[span]);
        let levels = fellows.filter_map(|span| Some((level(inks[span]?), graph.length(span))));
        PALE * weighted_quantile(levels, FELLOW).max(1.0)
    };
    let (whole, least) = (standard(|ink| ink.whole), standard(|ink| ink.least));
    let is_solid = least > SOLID * whole;
    let kinds = || (0..shown.len()).filter(|&span| shown[span]).filter_map(|span| inks[span]);
    let is_pen_drawing = look.is_grainy
        && (kinds().filter(|ink| ink.is_border).count() as f64) < FEW_BORDERS * kinds().count() as f64;
    let mut arms = vec![Vec::new(); graph.corners.len()];
    for span in (0..shown.len()).filter(|&span| shown[span] && graph.is_usual(span)) {
        graph.spans[span].corners.into_iter().for_each(|corner| arms[corner].push(span));
    }
    let meeting = |span: usize| {
        graph.spans[span].corners.into_iter().flat_map(|c| &arms[c]).filter(move |&&o| o != span)
    };
    let side = |span: usize| {
        let (light, ink) = (&lights[span], inks[span]);
        let shortness = SHORT_RATE * (SHORT * graph.pitch / graph.length(span)).log2().clamp(0.0, 2.0);
        // Stray arcs cut the sides near a circle into short spans, through no fault of theirs.
        let shortness = if light.is_by_circle { 0.0 } else { shortness };
        let mut odds =
            light.odds(ink.map_or(0.0, |ink| (ink.least / whole - 1.0).clamp(0.0, 1.0))) - shortness;
        if let Some(ink) = ink {
            // A longer span may be two matches, with a joint between them.
            let is_solid = is_solid && graph.length(span) < 1.5 * graph.pitch;
            let share = (ink.whole / whole).min(if is_solid { ink.least / least } else { f64::MAX })
                * if ink.is_border { BORDER } else { 1.0 };
            odds = (odds + PALE_RATE * share.log2().min(0.0)).max(IN_DOUBT.min(odds - PLAIN_ODDS));
            if is_pen_drawing && ink.is_border && light.mean.min(PALE * ink.whole / whole) < SHADOW {
                odds = odds.min(IN_DOUBT);
            } else if light.mean > 0.5 && !ink.is_border && ink.least > INKED * whole && light.bow < BOW {
                odds = odds.max(-IN_DOUBT);
            }
            let is_covered = ink.least < whole && ink.cover > whole.max(COVER);
            let is_dim = |other: &usize| inks[*other].is_some_and(|ink| PALE * ink.whole < DIM * whole);
            if light.least[0] > GLIMMER && (is_covered || meeting(span).any(is_dim)) {
                odds = odds.max(2.0 * light.mean - 1.0);
            }
        }
        if odds < 0.0 && graph.is_usual(span) && is_outer(graph, span, meeting(span)) {
            odds = (odds + OUTER).min(IN_DOUBT);
        }
        let side = Side { odds, lit: light.mean, stray: None };
        if is_ruling[span] { side.astray(Stray::Ruling) } else { side }
    };
    (0..shown.len()).map(side).collect()
}

/// Whether the sides that `span` meets all lie to one side of it.
fn is_outer<'a>(graph: &Graph, span: usize, meeting: impl Iterator<Item = &'a usize>) -> bool {
    let [from, to] = graph.ends(span);
    let asides = meeting.flat_map(|&other| graph.ends(other)).map(|end| (to - from).unit().cross(end - from));
    let sides: Vec<_> = asides.filter(|aside| aside.abs() > graph.pitch / 3.0).map(f64::signum).collect();
    !sides.is_empty() && sides.iter().all(|&side| side == sides[0])
}

/// The pooled map of lines along a span.
struct Light {
    mean: f64,
    /// Its least mean over a usual side's length, over a gap, and at an end.
    least: [f64; 3],
    /// How far it bows, as a share of its length.
    bow: f64,
    /// Whether it is a part of a ruled line that a circle touches.
    is_by_circle: bool,
}

impl Light {
    fn along(look: &Look, line: &Line, course: &[Point], pitch: f64, pool: &Pool) -> Self {
        let along = (course[course.len() - 1] - course[0]).unit();
        let trim = CORNER.min((course.len() - 1) / 2);
        let is_near_circles = course.iter().any(|&p| look.evidence.circles.at(p) > GLIMMER);
        let mut sums = vec![0.0];
        for &p in &course[trim..course.len() - trim] {
            let straight = pool.line_at(look, p, along);
            let round = if is_near_circles { pool.circle_at(look, p, along) } else { 0.0 };
            // A circle that touches a side outshines it there. Along any other line, it is what was traced.
            let lit = if line.is_ruled() { (straight + round).min(1.0) } else { straight * (1.0 - round) };
            sums.push(sums[sums.len() - 1] + lit);
        }
        let count = sums.len() - 1;
        let mean = |from: usize, window: usize| (sums[from + window] - sums[from]) / window as f64;
        let least = |window: usize| (0..=count - window).map(|from| mean(from, window)).fold(1.0, f64::min);
        let gap = ((GAP_SHARE * count as f64) as usize).max(GAP_PIXELS).min(count);
        let end = mean(0, gap).min(mean(count - gap, gap));
        let aside = course.iter().map(|&p| along.cross(p - course[0]).abs()).fold(0.0, f64::max);
        Self {
            is_by_circle: is_near_circles && line.is_ruled(),
            bow: aside / course.len() as f64,
            mean: mean(0, count),
            least: [least((pitch as usize).clamp(1, count)), least(gap), end],
        }
    }

    /// The log odds of a side. As far as its ink is `unbroken`, from 0 to 1, a gap in the map is none.
    fn odds(&self, unbroken: f64) -> f64 {
        let terms = self
            .least
            .iter()
            .zip(WEIGHTS)
            .map(|(least, weight)| weight * (least + unbroken * (self.mean - least)));
        BLANK_ODDS + terms.sum::<f64>() + UNBROKEN * unbroken * (3.0 * self.mean).min(1.0)
            - BOW_RATE * (self.bow - BOW).max(0.0)
    }
}
