//! Stage 8: corners are where lines cross. Crossings that nearly coincide are one corner.

use nalgebra::{Matrix2, Vector2};

use super::Track;
use crate::geometry::{Axis, Bounds, Point};
use crate::vision::sets::Sets;

/// The sine of the sharpest corner. Sharper lets two readings of one line cross; blunter loses the
/// tip of a narrow fan.
const SHARPEST: f64 = 0.045;
/// Parallel lines that keep company for this many canvas pixels are two lines and share no corner.
/// Less parts the halves of a line that overlap; more fuses a figure with the frame around it.
const SIDE_BY_SIDE: f64 = 50.0;
/// The most crossings. It bounds the time spent on texture.
const MOST_CROSSINGS: usize = 30_000;
/// How far a track may bulge from the box around its ends and middle, in canvas pixels. Less misses
/// crossings of bent lines; more costs time.
const BULGE: f64 = 8.0;
/// How many of the next crossings on a track each may merge with. Fewer leave busy corners split; more
/// cost time.
const NEIGHBOURS: usize = 3;
/// The sine of the sharpest corner whose scattered crossings are sought along a track. Less costs time;
/// more leaves the tip of a fan split.
const SHARPEST_MERGED: f64 = 0.15;
/// A line's say in a corner's place grows up to this length, in canvas pixels. Shorter lets scraps drag
/// the corner; longer lets one line decide.
const SURE_LENGTH: f64 = 100.0;

/// A place where lines meet.
#[derive(Clone, Debug)]
pub struct Corner {
    pub at: Point,
    /// The indices of the tracks that meet here.
    pub tracks: Vec<usize>,
    /// How far the farthest of them passes from `at`, as a share of what is allowed.
    pub spread: f64,
}

/// The corners of the tracks at `chosen`. `reach` says how far beyond its ink a track may cross
/// another, and `miss` how far from a corner it may pass.
pub fn find(
    tracks: &[Track],
    chosen: &[usize],
    reach: impl Fn(&Track) -> f64,
    miss: impl Fn(&Track) -> f64,
) -> Vec<Corner> {
    let crossings = crossings(tracks, chosen, reach);
    let miss: Vec<f64> = tracks.iter().map(miss).collect();
    merge(tracks, crossings, &miss)
}

fn crossings(tracks: &[Track], chosen: &[usize], reach: impl Fn(&Track) -> f64) -> Vec<Corner> {
    let reaches: Vec<_> = chosen
        .iter()
        .map(|&i| {
            let track = &tracks[i];
            let range = track.inked[0] - reach(track)..=track.inked[1] + reach(track);
            let points = [*range.start(), (range.start() + range.end()) / 2.0, *range.end()]
                .map(|t| track.line.curve.at(t));
            (i, &track.line.curve, range, Bounds::around(points).grown(BULGE))
        })
        .collect();
    let mut found = Vec::new();
    for (k, (a, curve_a, range_a, bounds_a)) in reaches.iter().enumerate() {
        for (b, curve_b, range_b, bounds_b) in &reaches[..k] {
            if bounds_a.meets(*bounds_b)
                && curve_a.direction().cross(curve_b.direction()).abs() > SHARPEST
                && let Some(at) = curve_a.crossing(curve_b)
                && range_a.contains(&curve_a.position(at))
                && range_b.contains(&curve_b.position(at))
            {
                found.push(Corner { at, tracks: vec![*b, *a], spread: 0.0 });
            }
        }
        if found.len() > MOST_CROSSINGS {
            break;
        }
    }
    found
}

/// Merges neighbours along each track, the closest first, while all their tracks pass near one point.
fn merge(tracks: &[Track], mut corners: Vec<Corner>, miss: &[f64]) -> Vec<Corner> {
    let mut neighbours = Vec::new();
    for row in rows(tracks, &corners) {
        for (k, &(position, a)) in row.iter().enumerate() {
            let allowed = corners[a].tracks.iter().map(|&t| miss[t]).fold(0.0, f64::max);
            let near = row[k + 1..]
                .iter()
                .take(NEIGHBOURS)
                .filter(|(other, _)| other - position < 2.0 * allowed / SHARPEST_MERGED);
            neighbours.extend(near.map(|&(other, b)| (other - position, a, b)));
        }
    }
    neighbours.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut groups = Sets::new(corners.len());
    for (_, a, b) in neighbours {
        let (a, b) = (groups.root(a), groups.root(b));
        if a != b
            && let Some(merged) = merged(tracks, &corners[a], &corners[b], miss)
        {
            groups.join(a, b);
            corners[a] = merged;
        }
    }
    corners.into_iter().enumerate().filter(|&(i, _)| groups.root(i) == i).map(|(_, corner)| corner).collect()
}

/// For each track, the position and index of every corner on it, in order.
pub fn rows(tracks: &[Track], corners: &[Corner]) -> Vec<Vec<(f64, usize)>> {
    let mut rows = vec![Vec::new(); tracks.len()];
    for (index, corner) in corners.iter().enumerate() {
        for &track in &corner.tracks {
            rows[track].push((tracks[track].line.curve.position(corner.at), index));
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.0.total_cmp(&b.0)));
    rows
}

fn merged(tracks: &[Track], a: &Corner, b: &Corner, miss: &[f64]) -> Option<Corner> {
    let mut members = [a.tracks.as_slice(), &b.tracks].concat();
    members.sort_unstable();
    members.dedup();
    let between = a.at.towards(b.at, 0.5);
    let tangents: Vec<_> = members
        .iter()
        .map(|&t| tracks[t].line.curve.tangent(tracks[t].line.curve.position(between)))
        .collect();
    let side_by_side = |(i, j): (usize, usize)| {
        let (one, other) = (&tracks[members[i]].line, &tracks[members[j]].line);
        let [from, to] = other.extent.map(|end| one.curve.position(other.curve.at(end)));
        let shared = from.max(to).min(one.extent[1]) - from.min(to).max(one.extent[0]);
        tangents[i].along.cross(tangents[j].along).abs() < SHARPEST && shared > SIDE_BY_SIDE
    };
    if (0..members.len()).flat_map(|j| (0..j).map(move |i| (i, j))).any(side_by_side) {
        return None;
    }
    // A long line is surer of its course than a scrap, which must not drag the corner off it.
    let weights = members.iter().map(|&t| tracks[t].line.length().min(SURE_LENGTH).powi(2));
    let at = nearest_point(tangents.iter().copied().zip(weights))?;
    let spread = tangents
        .iter()
        .zip(&members)
        .map(|(tangent, &t)| tangent.local(at).y.abs() / miss[t])
        .fold(0.0, f64::max);
    (spread <= 1.0).then_some(Corner { at, tracks: members, spread })
}

/// The point with the least weighted sum of squared distances from some lines.
fn nearest_point(lines: impl Iterator<Item = (Axis, f64)>) -> Option<Point> {
    let (mut normal, mut target) = (Matrix2::zeros(), Vector2::zeros());
    for (line, weight) in lines {
        let across = Vector2::new(-line.along.y, line.along.x);
        normal += across * across.transpose() * weight;
        target += across * (line.along.cross(line.origin) * weight);
    }
    normal.try_inverse().map(|inverse| inverse * target).map(|p| Point::new(p.x, p.y))
}
