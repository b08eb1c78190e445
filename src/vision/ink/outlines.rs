//! Spotting sides that are drawn as two lines: hollow strokes, outlined matches, sticks with shadows.

use super::strokes::Stroke;
use crate::geometry::Axis;
use crate::vision::stats::{ratio, weighted_median};

/// The farthest apart that two outlines of one side lie, in canvas pixels. Nearer misses fat matches;
/// farther takes the rows of a fine grid for them.
const WIDEST: f64 = 28.0;
/// The same in the outlines' own widths. Nearer misses thinly outlined sticks; farther fuses the
/// narrow bands of a figure.
const MOST_WIDTHS: f64 = 4.6;
/// Strokes shorter than this, in canvas pixels, are lettering and are not asked. Shorter lets letters
/// vote; longer misses short sticks.
const SHORTEST: f64 = 22.0;
/// Strokes weaker than this share of the usual strength are echoes and are not asked. Lower pairs lines
/// with their ringing; higher misses soft shadows.
const WEAKEST: f64 = 0.3;
/// The share of all strokes' length that must have a partner at the same distance. Less fuses
/// nested squares; more misses matches whose shadows fall to one side.
const DOUBLED: f64 = 0.45;
/// Distances within this factor are the same. Less misses tapering sticks; more pools unrelated pairs.
const SAME_DISTANCE: f64 = 1.45;
/// The longest strokes that are compared. More cost time.
const MOST_STROKES: usize = 300;
/// Outlines count as at least this wide, in canvas pixels. Less misses sticks outlined in hairlines;
/// more fuses narrow bands.
const THINNEST: f64 = 2.8;
/// The nearest that two outlines lie, in canvas pixels. Nearer pairs a stroke with itself; farther
/// misses thin hollow strokes.
const NARROWEST: f64 = 2.0;
/// Two outlines run together for at least this many times their distance. Less pairs the sides of small
/// cells; more misses stubby sticks.
const ALONGSIDE: f64 = 2.5;
/// The sine of the largest angle between them. Less misses tapering sticks; more pairs the sides of
/// wedges.
const PARALLEL: f64 = 0.08;
/// The company on one side is this many times as long as on the other. Less fuses rows of lines; more
/// misses sticks that lie close.
const ONE_SIDED: f64 = 2.0;

/// The distance between the two lines, if most of `strokes` (longest first) come in pairs.
pub fn spacing<'a>(strokes: impl Iterator<Item = &'a Stroke> + Clone) -> Option<f64> {
    let long = || strokes.clone().take(MOST_STROKES).filter(|s| s.length() > SHORTEST);
    let usual = weighted_median(long().map(|s| (s.ink.strength, s.length() * s.ink.strength)));
    let clear: Vec<_> = long().filter(|s| s.ink.strength > WEAKEST * usual).collect();
    let paired: Vec<_> = clear.iter().filter_map(|stroke| partner(stroke, &clear)).collect();
    let spacing = weighted_median(paired.iter().copied());
    let width = weighted_median(clear.iter().map(|s| (s.ink.width, s.length()))).max(THINNEST);
    let doubled: f64 =
        paired.iter().filter(|pair| ratio(pair.0, spacing) < SAME_DISTANCE).map(|pair| pair.1).sum();
    (doubled > DOUBLED * clear.iter().map(|s| s.length()).sum::<f64>())
        .then_some(spacing)
        .filter(|&spacing| spacing < MOST_WIDTHS * width)
}

/// How far off the strokes beside `stroke` lie and how much of it they accompany, if it has such
/// company on one side only. With company on both it is one of a row of lines.
fn partner(stroke: &Stroke, all: &[&Stroke]) -> Option<(f64, f64)> {
    let axis = Axis { origin: stroke.ends[0], along: stroke.direction() };
    let mut sides = [(0.0, 0.0); 2];
    for other in all {
        let [a, b] = other.ends.map(|end| axis.local(end));
        let (shared, aside) =
            (a.x.max(b.x).min(stroke.length()) - a.x.min(b.x).max(0.0), axis.local(other.middle()).y);
        if shared > ALONGSIDE * aside.abs()
            && (NARROWEST..WIDEST).contains(&aside.abs())
            && axis.along.cross(other.direction()).abs() < PARALLEL
        {
            let side = &mut sides[usize::from(aside > 0.0)];
            *side = (side.0 + aside.abs() * shared, side.1 + shared);
        }
    }
    let [lone, company] = if sides[0].1 < sides[1].1 { sides } else { [sides[1], sides[0]] };
    (company.1 > ONE_SIDED * lone.1).then(|| (company.0 / company.1, company.1.min(stroke.length())))
}
