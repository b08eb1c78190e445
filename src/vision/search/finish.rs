//! From a verdict to a [`Reading`]: its notes, its frame, and the other figures beside it.

use super::Found;
use crate::geometry::{Bounds, Segment};
use crate::picture::Picture;
use crate::stats::{median, ratio};
use crate::vision::candidate::Candidate;
use crate::vision::evidence::{Canvas, View};
use crate::vision::judge::Group;
use crate::vision::judge::pieces::{self, Piece};
use crate::vision::leeway::Leeway;
use crate::vision::reading::{Doubt, Reading};
use crate::vision::verdict::{Entry, Verdict};
use crate::vision::{ReadError, Scope, Setting};

/// The most figures beside the main one that are taken from the first look. More cost time.
const MOST_OTHERS: usize = 30;
/// A frame is a doubt unless the log odds against one of its sides are greater than this. Less passes over a bare
/// frame; more doubts the edge of every sheet.
const FAINT_FRAME: f64 = 1.5;
/// Lines within this share of the picture's size from its edge, all round, are a frame even if they do not close.
/// Less misses an inset frame; more doubts the edge of a sheet.
const AT_THE_EDGE: f64 = 0.06;
/// Circles whose radii are within this factor are equal. Less loses coins in perspective; more makes
/// dots of a pattern of circles.
const EQUAL_CIRCLES: f64 = 1.5;
/// The longer side of the canvas on which dots are sought, and the most that a picture is enlarged for it. Less loses
/// fine dots; more costs time.
const DOTS_CANVAS: f64 = 640.0;
const MOST_ENLARGEMENT: f64 = 2.5;
/// Regular lines closer than this share of the usual side are not the figure's own. It only decides a note.
const RULING: f64 = 0.6;

pub fn reading(
    picture: &Picture,
    verdict: &Verdict,
    mut doubts: Vec<Doubt>,
    setting: Setting,
) -> Result<Reading, ReadError> {
    let best = verdict.best();
    if best.main().is_simple()
        && best.main().pieces.len() <= 1
        && let Some(dots) = dots(picture, Some(best), setting)
    {
        return dots;
    }
    let mut reading = best.candidate.reading();
    if setting.texture.steps.iter().flatten().any(|&step| step < RULING * median(best.lengths())) {
        reading.notes.push("the fine lines were taken for ruled paper and left out".to_owned());
    }
    let draft = &best.candidate.draft;
    if draft
        .runs
        .iter()
        .any(|run| run.len() > 2 && run.iter().all(|&c| setting.limits.depth(draft.corners[c]) < draft.pixel))
    {
        reading
            .notes
            .push("the figure reaches the picture's edge, which was taken as its last side".to_owned());
    }
    let mut others = Vec::new();
    // Only a look at the whole picture knows what lies around the figure.
    let sees_all = |entry: &&Entry| entry.look.canvas().view.region == setting.limits;
    if let Some(wide) = verdict.entries.iter().find(sees_all) {
        let place = best.place();
        doubts.extend(frame(wide, place, setting).filter(|_| matches!(setting.scope, Scope::Picture)));
        let is_beside = |group: &&Group| place.depth(wide.look.place_of(group.bounds()).centre()) < 0.0;
        let glimpse = |group: &Group| {
            let other =
                Candidate::new(wide.look, &wide.look.graph, group, setting, Leeway::default())?.reading();
            Some(Reading {
                doubts: vec![Doubt::everywhere(other.bounds(), "figure that was only glimpsed")],
                ..other
            })
        };
        others = wide.groups.iter().filter(is_beside).take(MOST_OTHERS).filter_map(glimpse).collect();
    }
    for Segment { from, to } in doubts.iter_mut().map(|doubt| &mut doubt.place) {
        (*from, *to) = (setting.limits.nearest(*from), setting.limits.nearest(*to));
    }
    reading.doubts = doubts;
    reading.set_others(others);
    Ok(reading)
}

/// The doubt about a box around the figure at `place`, which the `wide` look shows, if only faintly.
fn frame(wide: &Entry, place: Bounds, setting: Setting) -> Option<Doubt> {
    let Entry { look, sides, .. } = wide;
    // The wide look may put the figure's own rim a pixel farther out.
    let place = place.grown(1.0 / look.scale());
    let is_outside =
        |span: usize| look.graph.ends(span).iter().all(|&end| place.depth(look.to_picture(end)) < 0.0);
    let faint: Vec<_> =
        (0..sides.len()).map(|span| is_outside(span) && sides[span].odds > -FAINT_FRAME).collect();
    let limits = Bounds::around([setting.limits.min, setting.limits.max].map(|p| look.canvas().to_canvas(p)));
    let is_frame = |piece: &Piece| {
        let along_the_edge = piece.bounds.grown(AT_THE_EDGE * limits.longer_side()).holds(limits);
        along_the_edge
            || piece.cells == 1
                && wide.main().frame.as_ref().is_some_and(|frame| frame.spans[0] == piece.spans[0])
    };
    let frame = pieces::find(&look.graph, &faint).into_iter().find(is_frame)?;
    let [from, to] = look.graph.ends(frame.spans[0]).map(|end| look.to_picture(end));
    let mut whole = wide.main().clone();
    let is_closed = frame.cells > 0;
    whole.pieces.push(frame);
    let rival =
        is_closed.then(|| Candidate::new(look, &look.graph, &whole, setting, Leeway::default())).flatten();
    let doubt = Doubt::new(Segment::new(from, to), "frame that may be part of the figure");
    Some(doubt.or(("without it", "with"), rival.map(|rival| rival.reading())))
}

/// A figure of dots, where the lines show nothing, or no more than `entry`: a box around them, or equal circles,
/// which are dots as well.
pub fn dots(picture: &Picture, entry: Option<&Entry>, setting: Setting) -> Found {
    let ovals = entry.map_or(&[][..], |entry| &entry.main().ovals);
    if ovals.iter().any(|a| ovals.iter().any(|b| ratio(a.radius(), b.radius()) > EQUAL_CIRCLES)) {
        return None;
    }
    let scale = (DOTS_CANVAS / setting.limits.longer_side()).min(MOST_ENLARGEMENT);
    let canvas =
        Canvas::new(picture, View { region: setting.limits, scale, mirrored: false }, setting.limits)?;
    let count =
        |found: &Result<Reading, _>| found.as_ref().map_or(usize::MAX, |reading| reading.figure.dots().len());
    let blobs = crate::vision::dots::find(&canvas, &[], setting).filter(|found| count(found) >= ovals.len());
    let coins = entry
        .filter(|_| !ovals.is_empty())
        .and_then(|e| crate::vision::dots::find(e.look.canvas(), ovals, setting));
    blobs.into_iter().chain(coins).max_by_key(count)
}
