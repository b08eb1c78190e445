//! The rivals that come within the margin of the reading, in words, and what else makes it unsafe.

use super::candidate::Candidate;
use super::check::Check;
use super::choices::MARGIN;
use super::graph::crossings::TOUCH;
use super::judge::Case;
use super::search::{Outcome, Rival, is_close};
use super::trace::lines::MOST_LINES;
use crate::reading::{Choice, Doubt, DoubtKind, Matter};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Hull, Segment, polygon};

/// The most rivals that are told of.
const MOST_RIVALS: usize = 8;
/// A figure is too crowded to read if this share of its sides are no longer than its lines are wide.
const CROWDED: f64 = 0.1;

/// A rival that gives one of the figures that are `ruled_out` is no doubt.
pub fn all(case: &Case, outcome: &Outcome<Candidate>, ruled_out: &[Figure]) -> Vec<Doubt> {
    let unexplained = Check::new(case, &outcome.best).doubt();
    of_rivals(outcome, ruled_out)
        .into_iter()
        .chain(unexplained)
        .chain(of_disorder(case, &outcome.best))
        .collect()
}

/// One for each other figure that the picture may well show, the likeliest first.
fn of_rivals(Outcome { best, rivals }: &Outcome<Candidate>, ruled_out: &[Figure]) -> Vec<Doubt> {
    let mut known = Vec::from_iter(ruled_out.iter().chain([&best.exact.figure]).map(Some));
    let close = rivals.iter().filter(|rival| is_close(&rival.flips, rival.excess)).filter(|rival| {
        let figure = rival.proposal.as_ref().map(|proposal| &proposal.exact.figure);
        let is_new = !known.iter().any(|other| {
            other.zip(figure).map_or(other.is_none() && figure.is_none(), |(a, b)| are_alike(a, b))
        });
        known.push(figure);
        is_new
    });
    close.take(MOST_RIVALS).map(|rival| of_rival(rival, best)).collect()
}

fn of_rival(Rival { flips, proposal, .. }: &Rival<Candidate>, best: &Candidate) -> Doubt {
    let Choice { matter, place, pair: [a, b], is_yes, is_arguable, .. } = flips[0];
    let kind = match matter {
        Matter::Side if is_arguable => DoubtKind::TintEdge,
        Matter::Side if flips.len() == 1 => DoubtKind::FaintLine,
        Matter::Side => DoubtKind::FaintLines,
        Matter::Meeting => DoubtKind::NearMeeting,
        Matter::Straight => DoubtKind::NearlyStraight,
        Matter::Frame => DoubtKind::Frame,
        Matter::Member => DoubtKind::SeparateShape,
        Matter::Tilt => DoubtKind::Slant,
        Matter::Lens => DoubtKind::SlantedCells,
        Matter::Parallel => DoubtKind::NearlyParallel,
        Matter::RightAngle => DoubtKind::NearlyRightAngle,
        Matter::EqualSides => DoubtKind::NearlySquare,
        Matter::EvenSpacing if best.main().cells() == 1 => DoubtKind::NearlySquare,
        Matter::EvenSpacing => DoubtKind::NearlyEven,
        Matter::Stretch => DoubtKind::Stretch,
        Matter::Round => DoubtKind::NearlyRound,
    };
    let place = if matter == Matter::EqualSides { Segment::new(a.from, b.to) } else { place };
    let mut outlines = Vec::from_iter(flips.iter().map(|flip| outline(flip, best)));
    outlines.dedup();
    let doubt = Doubt {
        outline: outlines.concat(),
        is_yes: !is_yes,
        flips: flips.clone(),
        ..Doubt::new(place, kind)
    };
    doubt.or(proposal.as_ref().map(|proposal| proposal.exact.reading()))
}

/// The whole thing that a `choice` is about.
fn outline(&Choice { matter, place, pair: [a, b], .. }: &Choice, best: &Candidate) -> Vec<Segment> {
    let ring = |corners: &[_]| polygon::sides(corners).map(|[from, to]| Segment::new(from, to)).collect();
    match matter {
        Matter::Side | Matter::Meeting | Matter::Round => vec![place],
        Matter::Straight | Matter::Parallel | Matter::RightAngle => vec![a, b],
        Matter::Frame | Matter::Member | Matter::EqualSides => ring(&[a.from, a.to, b.to, b.from]),
        Matter::Tilt | Matter::Lens | Matter::Stretch | Matter::EvenSpacing => {
            ring(Hull::around(best.exact.draft.corners.iter().copied()).corners())
        }
    }
}

/// Whether they have the same runs, and so the same answer to any question.
fn are_alike(a: &Figure, b: &Figure) -> bool {
    let is_same =
        |(p, q): (&Segment, &Segment)| p.from.distance(q.from).max(p.to.distance(q.to)) <= a.tolerance();
    a.circles().len() == b.circles().len()
        && a.runs().len() == b.runs().len()
        && a.runs().iter().zip(b.runs()).all(is_same)
}

/// What makes the whole figure unsafe.
fn of_disorder(case: &Case, best: &Candidate) -> Option<Doubt> {
    let short = best.lengths().filter(|&length| length * case.evidence.scale() < TOUCH).count();
    let kind = if case.tracing.lines.len() >= MOST_LINES || best.is_hopeless(case) {
        DoubtKind::TooManyLines
    } else if short > 2 && short as f64 > CROWDED * best.lengths().count() as f64 {
        DoubtKind::Crowded
    } else if best.belief() < MARGIN {
        DoubtKind::MaybeNoFigure
    } else if !best.exact.flat.faithful {
        DoubtKind::Inexact
    } else {
        return None;
    };
    Some(Doubt::everywhere(case.canvas().place_of(best.main().bounds()), kind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::Steps;
    use crate::vision::drawn::{case, segments, setting, window};
    use gridcount_figure::Cancel;
    use gridcount_figure::geometry::Point;

    fn raised(case: &Case) -> Vec<&'static str> {
        let limits = case.canvas().window;
        let cancel = Cancel::default();
        let setting = setting(&cancel, limits);
        let outcome = Candidate::new(case, setting, &[]).unwrap().improved(case, setting, Steps::Any);
        all(case, &outcome, &[]).iter().map(|doubt| doubt.what).collect()
    }

    /// Asserts that `figure` is beyond doubt as it is drawn at 0, and raises `what` somewhere on its way to `most`.
    #[track_caller]
    fn comes_with(what: &str, most: f64, figure: impl Fn(f64) -> Vec<Segment>) {
        let at = |step: u32| {
            let drawn = figure(most * f64::from(step) / 10.0);
            raised(&case(&drawn, &[&drawn]))
        };
        assert_eq!(at(0), [""; 0]);
        assert!((1..=10).any(|step| at(step).contains(&what)), "{:?}", Vec::from_iter((1..=10).map(at)));
    }

    fn outline(corners: &[[f64; 2]]) -> Vec<Segment> {
        let corner = |k: usize| Point::new(corners[k % corners.len()][0], corners[k % corners.len()][1]);
        (0..corners.len()).map(|k| Segment::new(corner(k), corner(k + 1))).collect()
    }

    #[test]
    fn lengths_and_angles_pass_through_doubt() {
        let quadrilateral =
            |top: [f64; 2]| outline(&[[top[0], 30.0], [top[1], 30.0], [190.0, 200.0], [20.0, 200.0]]);
        comes_with("nearly parallel line", 20.0, |by| quadrilateral([20.0, 190.0 + by]));
        comes_with("nearly square corner", 25.0, |by| quadrilateral([20.0 + by, 190.0 + by]));
        let moved = |place: &dyn Fn(f64) -> f64| {
            let moved = |p: Point| Point::new(place(p.x), p.y);
            Vec::from_iter(window().iter().map(|line| Segment::new(moved(line.from), moved(line.to))))
        };
        comes_with("nearly even spacing", 15.0, |by| moved(&|x| if x == 120.0 { x + by } else { x }));
        comes_with("nearly square cells", 0.25, |by| moved(&|x| x * (1.0 - by)));
        let inner = |by: f64| outline(&[[43.0, 47.0], [99.0 + by, 47.0], [99.0 + by, 103.0], [43.0, 103.0]]);
        comes_with("nearly square rectangle", 6.0, |by| [window(), inner(by)].concat());
    }

    #[test]
    fn a_line_that_bends_at_a_corner_and_lines_that_drift_apart_pass_through_doubt() {
        let rim = outline(&[[120.0, 20.0], [220.0, 220.0], [20.0, 220.0]]);
        let crossed = |lines: &[[f64; 4]]| [rim.clone(), segments(lines)].concat();
        comes_with("nearly straight line", 10.0, |by| {
            crossed(&[
                [120.0, 20.0, 120.0, 220.0],
                [50.0, 160.0, 120.0, 160.0 + by],
                [120.0, 160.0 + by, 190.0, 160.0],
            ])
        });
        comes_with("lines that nearly meet", 15.0, |by| {
            crossed(&[
                [120.0, 20.0, 120.0 + by, 220.0],
                [20.0, 220.0, 170.0, 120.0],
                [220.0, 220.0, 70.0, 120.0],
            ])
        });
    }

    #[test]
    fn a_trapezoid_with_no_level_side_may_be_a_rectangle_seen_at_a_slant() {
        let askew = outline(&[[50.0, 30.0], [190.0, 42.0], [215.0, 215.0], [15.0, 196.0]]);
        assert!(raised(&case(&askew, &[&askew])).contains(&"figure that may be seen at a slant"));
    }

    #[test]
    fn a_bare_box_around_a_compound_figure_may_be_its_frame() {
        let shrunk = window().into_iter().map(|line| {
            Segment::new(line.from / 2.0 + Point::new(50.0, 60.0), line.to / 2.0 + Point::new(50.0, 60.0))
        });
        let drawn = Vec::from_iter(shrunk.chain(outline(&[
            [20.0, 20.0],
            [220.0, 20.0],
            [220.0, 220.0],
            [20.0, 220.0],
        ])));
        assert_eq!(raised(&case(&drawn, &[&drawn])), ["frame that may be part of the figure"]);
    }

    #[test]
    fn sparse_lines_that_a_look_has_missed_may_be_no_figure() {
        let corner = |k: u32| {
            Point::new(120.0, 120.0) + Point::heading(0.785 * f64::from(k)) * [100.0, 40.0][k as usize % 2]
        };
        let star = outline(&Vec::from_iter((0..8).map(corner).map(|p| [p.x, p.y])));
        let is_doubted =
            |seen: &[&[Segment]]| raised(&case(&star, seen)).contains(&"lines that may be no figure");
        assert!(!is_doubted(&[&star]) && is_doubted(&[&star, &star, &[]]));
    }

    #[test]
    fn double_lines_are_too_close_to_tell_apart() {
        let doubled = |apart: f64| {
            let level = [20.0, 120.0, 120.0 + apart, 220.0].map(|y| [20.0, y, 220.0, y]);
            let drawn = segments(&[level, level.map(|[a, b, c, d]| [b, a, d, c])].concat());
            raised(&case(&drawn, &[&drawn])).contains(&"lines too close to tell apart")
        };
        assert!(!doubled(20.0) && [3.5, 4.0, 4.5, 5.0].into_iter().any(doubled));
    }

    #[test]
    fn what_the_maps_show_and_the_tracing_lost_is_a_doubt() {
        let drawn = [window(), outline(&[[50.0, 50.0], [90.0, 50.0], [90.0, 90.0], [50.0, 90.0]])].concat();
        let mut lost = case(&drawn, &[&drawn]);
        let kept = case(&window(), &[&window()]);
        (lost.tracing.lines, lost.crossings) = (kept.tracing.lines, kept.crossings);
        assert_eq!(raised(&lost), ["line that was left out"]);
        lost.tracing.crests = kept.tracing.crests;
        assert_eq!(raised(&lost), ["shape that was left out"]);
    }
}
