//! Turns the result of the search into doubts for the user.
//!
//! There is one for each close alternative that gives a different figure, one for doubtful sides in another pen, one
//! for anything that the reading leaves unexplained, and one if the figure as a whole is unreliable.

use super::candidate::Candidate;
use super::local_search::{Alternative, SearchResult, Solution, is_close};
use super::other_pen;
use super::residuals::Residuals;
use crate::reading::{Choice, ChoiceKind, Doubt, DoubtKind};
use crate::vision::ReadContext;
use crate::vision::choices::DOUBT_MARGIN;
use crate::vision::classify::Observations;
use crate::vision::graph::TOUCH_PX;
use crate::vision::trace::lines::MAX_TRACED_LINES;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Hull, Segment, polygon};

/// Largest number of alternatives that become doubts. A higher value asks more questions; a lower one may drop one
/// that changes a count.
const MAX_ALTERNATIVES: usize = 16;
/// Fraction of sides shorter than [`TOUCH_PX`] above which a figure is too crowded to read. A higher value trusts
/// readings of lines that run together; a lower one doubts figures with a few tiny sides.
const MAX_TINY_SIDE_FRACTION: f64 = 0.1;

/// Returns all the doubts about the best candidate. An alternative that gives a figure in `ruled_out` raises none.
pub fn all(
    observations: &Observations,
    context: ReadContext,
    outcome: &SearchResult<Candidate>,
    ruled_out: &[Figure],
) -> Vec<Doubt> {
    let mut doubts = from_alternatives(outcome, ruled_out);
    if let Some(doubt) = about_other_pen(observations, context, &outcome.best, &doubts) {
        doubts.retain(|other| {
            other.alternative().zip(doubt.alternative()).is_none_or(|(a, b)| !are_alike(a, b))
        });
        doubts.insert(doubts.len().min(1), doubt);
    }
    doubts.extend(Residuals::new(observations, &outcome.best).doubt());
    doubts.extend(about_whole_figure(observations, context, &outcome.best));
    doubts
}

/// A doubt about all the sides in another pen, if one of the other `doubts` is about some of them and a figure is left
/// without them.
fn about_other_pen(
    observations: &Observations,
    context: ReadContext,
    best: &Candidate,
    doubts: &[Doubt],
) -> Option<Doubt> {
    let flips: Vec<_> = other_pen::sides(observations, best).into_iter().map(Choice::flipped).collect();
    let is_doubted =
        |flip: &Choice| doubts.iter().flat_map(|doubt| &doubt.flips).any(|other| other.is_same(flip));
    let place = flips.iter().find(|flip| is_doubted(flip))?.place;
    let without =
        Candidate::new(observations, context, &[best.choices_against_odds(), flips.clone()].concat())?;
    let outline = flips.iter().map(|flip| flip.place).collect();
    let doubt = Doubt { outline, is_yes: true, flips, ..Doubt::new(place, DoubtKind::OtherPen) };
    Some(doubt.with_alternative(Some(without.exact.reading())))
}

/// A doubt for each different figure among the close alternatives, the likeliest first.
fn from_alternatives(
    SearchResult { best, alternatives }: &SearchResult<Candidate>,
    ruled_out: &[Figure],
) -> Vec<Doubt> {
    // `None` stands for a reading in which no figure is left.
    let mut seen: Vec<_> = ruled_out.iter().chain([&best.exact.figure]).map(Some).collect();
    let mut doubts = Vec::new();
    for alternative in
        alternatives.iter().filter(|alternative| is_close(&alternative.flips, alternative.extra_cost))
    {
        if doubts.len() == MAX_ALTERNATIVES {
            break;
        }
        let figure = alternative.solution.as_ref().map(|solution| &solution.exact.figure);
        let is_repeat = seen.iter().any(|&other| match (other, figure) {
            (Some(a), Some(b)) => are_alike(a, b),
            (a, b) => a.is_none() && b.is_none(),
        });
        seen.push(figure);
        if !is_repeat {
            doubts.push(from_alternative(alternative, best));
        }
    }
    doubts
}

/// The doubt that offers one alternative in place of the `best` candidate.
fn from_alternative(Alternative { flips, solution, .. }: &Alternative<Candidate>, best: &Candidate) -> Doubt {
    let Choice { kind, place, pair: [a, b], is_yes, is_ambiguous, .. } = flips[0];
    let doubt_kind = match kind {
        ChoiceKind::Side if is_ambiguous => DoubtKind::TintEdge,
        ChoiceKind::Side if flips.len() == 1 => DoubtKind::FaintLine,
        ChoiceKind::Side => DoubtKind::FaintLines,
        ChoiceKind::Meeting => DoubtKind::NearMeeting,
        ChoiceKind::Straight => DoubtKind::NearlyStraight,
        ChoiceKind::Frame => DoubtKind::Frame,
        ChoiceKind::Membership => DoubtKind::SeparateShape,
        ChoiceKind::Perspective => DoubtKind::Slant,
        ChoiceKind::FocalLength => DoubtKind::SlantedCells,
        ChoiceKind::Parallel => DoubtKind::NearlyParallel,
        ChoiceKind::RightAngle => DoubtKind::NearlyRightAngle,
        ChoiceKind::EqualSides => DoubtKind::NearlySquare,
        ChoiceKind::EvenSpacing if best.main().cells() == 1 => DoubtKind::NearlySquare,
        ChoiceKind::EvenSpacing => DoubtKind::NearlyEven,
        ChoiceKind::Stretch => DoubtKind::Stretch,
        ChoiceKind::Round => DoubtKind::NearlyRound,
    };
    let place = if kind == ChoiceKind::EqualSides { Segment::new(a.from, b.to) } else { place };
    let mut outlines: Vec<_> = flips.iter().map(|flip| outline(flip, best)).collect();
    outlines.dedup();
    let doubt = Doubt {
        outline: outlines.concat(),
        is_yes: !is_yes,
        flips: flips.clone(),
        ..Doubt::new(place, doubt_kind)
    };
    doubt.with_alternative(solution.as_ref().map(|solution| solution.exact.reading()))
}

/// The segments to highlight for a choice: the whole thing that it is about.
fn outline(&Choice { kind, place, pair: [a, b], .. }: &Choice, best: &Candidate) -> Vec<Segment> {
    let ring = |corners: &[_]| polygon::sides(corners).map(|[from, to]| Segment::new(from, to)).collect();
    match kind {
        ChoiceKind::Side | ChoiceKind::Meeting | ChoiceKind::Round => vec![place],
        ChoiceKind::Straight | ChoiceKind::Parallel | ChoiceKind::RightAngle => vec![a, b],
        ChoiceKind::Frame | ChoiceKind::Membership | ChoiceKind::EqualSides => {
            ring(&[a.from, a.to, b.to, b.from])
        }
        ChoiceKind::Perspective | ChoiceKind::FocalLength | ChoiceKind::Stretch | ChoiceKind::EvenSpacing => {
            ring(Hull::around(best.exact.raw.corners.iter().copied()).corners())
        }
    }
}

/// Whether two figures have the same runs and as many circles.
fn are_alike(a: &Figure, b: &Figure) -> bool {
    let is_same =
        |(p, q): (&Segment, &Segment)| p.from.distance(q.from).max(p.to.distance(q.to)) <= a.tolerance();
    a.circles().len() == b.circles().len()
        && a.runs().len() == b.runs().len()
        && a.runs().iter().zip(b.runs()).all(is_same)
}

/// A doubt about the figure as a whole, if it is too complex, crowded, faint or rough.
fn about_whole_figure(observations: &Observations, context: ReadContext, best: &Candidate) -> Option<Doubt> {
    // Few people sketch a puzzle with no shape in it, so a side or a corner was probably lost.
    let encloses_nothing = best.main().cells() == 0 && best.main().ellipses.is_empty();
    let is_open_sketch = encloses_nothing && !context.open_lines && !observations.style.is_ruled();
    let short = best.side_lengths().filter(|&length| length * observations.fused.scale() < TOUCH_PX).count();
    let kind = if observations.curves.lines.len() >= MAX_TRACED_LINES || best.is_too_complex(observations) {
        DoubtKind::TooManyLines
    } else if short > 2 && short as f64 > MAX_TINY_SIDE_FRACTION * best.side_lengths().count() as f64 {
        DoubtKind::Crowded
    } else if best.figure_log_odds() < DOUBT_MARGIN {
        DoubtKind::MaybeNoFigure
    } else if !best.exact.rectified.is_consistent || is_open_sketch {
        DoubtKind::Inexact
    } else {
        return None;
    };
    Some(Doubt::about_whole_figure(observations.canvas().bounds_in_picture(best.main().bounds()), kind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::SearchMode;
    use crate::vision::test_scenes::{context, observations, segments, window};
    use gridcount_figure::Cancel;
    use gridcount_figure::geometry::Point;

    fn raised(observations: &Observations) -> Vec<&'static str> {
        let limits = observations.canvas().window;
        let cancel = Cancel::default();
        let context = context(&cancel, limits);
        let outcome = Candidate::new(observations, context, &[]).unwrap().optimised(
            observations,
            context,
            SearchMode::Optimise,
        );
        all(observations, context, &outcome, &[]).iter().map(|doubt| doubt.what).collect()
    }

    /// Asserts that `figure` is beyond doubt as it is drawn at 0, and raises `what` somewhere on its way to `most`.
    #[track_caller]
    fn comes_with(what: &str, most: f64, figure: impl Fn(f64) -> Vec<Segment>) {
        let at = |step: u32| {
            let drawn = figure(most * f64::from(step) / 10.0);
            raised(&observations(&drawn, &[&drawn]))
        };
        assert_eq!(at(0), [""; 0]);
        assert!((1..=10).any(|step| at(step).contains(&what)), "{:?}", (1..=10).map(at).collect::<Vec<_>>());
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
            window().iter().map(|line| Segment::new(moved(line.from), moved(line.to))).collect::<Vec<_>>()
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
        assert!(raised(&observations(&askew, &[&askew])).contains(&"figure that may be seen at a slant"));
    }

    #[test]
    fn a_bare_box_around_a_compound_figure_may_be_its_frame() {
        let shrunk = window().into_iter().map(|line| {
            Segment::new(line.from / 2.0 + Point::new(50.0, 60.0), line.to / 2.0 + Point::new(50.0, 60.0))
        });
        let drawn: Vec<_> =
            shrunk.chain(outline(&[[20.0, 20.0], [220.0, 20.0], [220.0, 220.0], [20.0, 220.0]])).collect();
        assert_eq!(raised(&observations(&drawn, &[&drawn])), ["frame that may be part of the figure"]);
    }

    #[test]
    fn sparse_lines_that_a_pass_has_missed_may_be_no_figure() {
        let corner = |k: u32| {
            Point::new(120.0, 120.0) + Point::from_angle(0.785 * f64::from(k)) * [100.0, 40.0][k as usize % 2]
        };
        let star = outline(&(0..8).map(corner).map(|p| [p.x, p.y]).collect::<Vec<_>>());
        let is_doubted = |seen: &[&[Segment]]| {
            raised(&observations(&star, seen)).contains(&"lines that may not be a puzzle")
        };
        assert!(!is_doubted(&[&star]) && is_doubted(&[&star, &star, &[]]));
    }

    #[test]
    fn double_lines_are_too_close_to_tell_apart() {
        let doubled = |apart: f64| {
            let level = [20.0, 120.0, 120.0 + apart, 220.0].map(|y| [20.0, y, 220.0, y]);
            let drawn = segments(&[level, level.map(|[a, b, c, d]| [b, a, d, c])].concat());
            raised(&observations(&drawn, &[&drawn])).contains(&"lines too close to tell apart")
        };
        assert!(!doubled(20.0) && [3.5, 4.0, 4.5, 5.0].into_iter().any(doubled));
    }

    #[test]
    fn what_the_maps_show_and_the_tracing_lost_is_a_doubt() {
        let drawn = [window(), outline(&[[50.0, 50.0], [90.0, 50.0], [90.0, 90.0], [50.0, 90.0]])].concat();
        let mut lost = observations(&drawn, &[&drawn]);
        let kept = observations(&window(), &[&window()]);
        (lost.curves.lines, lost.crossings) = (kept.curves.lines, kept.crossings);
        assert_eq!(raised(&lost), ["line that was left out"]);
        lost.curves.ridge_points = kept.curves.ridge_points;
        assert_eq!(raised(&lost), ["shape that was left out"]);
    }

    #[test]
    fn an_outline_beside_a_shape_is_a_doubt_if_the_tracing_lost_it() {
        let [first, second] =
            [20.0, 140.0].map(|x| outline(&[[x, 80.0], [x + 80.0, 80.0], [x + 80.0, 160.0], [x, 160.0]]));
        let both = [first.clone(), second].concat();
        let mut lost = observations(&both, &[&both]);
        assert_eq!(raised(&lost), [""; 0]);
        let kept = observations(&first, &[&first]);
        (lost.curves.lines, lost.curves.ridge_points) = (kept.curves.lines, kept.curves.ridge_points);
        lost.crossings = kept.crossings;
        assert_eq!(raised(&lost), ["shape that was left out"]);
    }
}
