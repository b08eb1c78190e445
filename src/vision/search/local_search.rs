//! Local search over yes-or-no choices. It knows nothing of pictures.
//!
//! A solution costs the log odds of the choices that it makes against their odds, plus its irregularity. Each round
//! tries *moves*, which flip one choice or a natural group of them, and takes the best, until none lowers the cost.
//! The best solution comes out, with the moves of the last round as its alternatives.

use rayon::prelude::*;

use crate::reading::{Choice, ChoiceKind, SearchMode};
use crate::vision::choices::{DOUBT_MARGIN, MAX_OPEN_LOG_ODDS};
use gridcount_figure::stats::SortByNumber;
use gridcount_figure::union_find::UnionFind;

/// Largest number of rounds. A higher value costs time; a lower one stops before the cheapest reading.
const MAX_ROUNDS: usize = 5;
/// Largest number of choices that moves are made from in one round, the closest first. A higher value costs time; a
/// lower one leaves close choices untried.
const MAX_CHOICES: usize = 200;
/// Largest number of groups of suspect choices that are tried. A higher value asks more questions than anyone
/// answers; a lower one leaves visible lines without a doubt.
const MAX_SUSPECT_GROUPS: usize = 4;
/// Largest angle, in radians, at which touching sides are flipped together as one line. A higher value groups the
/// sides of a blunt corner; a lower one splits a freehand line.
const MAX_COLLINEAR_ANGLE: f64 = 0.3;

/// What the search needs to know of the result of a set of choices.
pub trait Solution: Send {
    /// The choices that are open or forced.
    fn choices(&self) -> &[Choice];
    /// The cost of the regularity prior. It is never negative.
    fn irregularity(&self) -> f64;
    /// Choices that lie apart, but would make the solution more regular if flipped together.
    fn regularising_move(&self) -> Vec<Choice>;

    /// The choices that the search has flipped.
    fn choices_against_odds(&self) -> Vec<Choice> {
        self.choices().iter().copied().filter(Choice::is_against_odds).collect()
    }
}

/// The cheapest solution that was found, and the alternatives to it.
pub struct SearchResult<T> {
    pub best: T,
    /// The moves that were tried from `best`, the cheapest first.
    pub alternatives: Vec<Alternative<T>>,
}

/// The result of one move.
pub struct Alternative<T> {
    /// The choices that the move flips, with their new answers.
    pub flips: Vec<Choice>,
    /// The solution after the move, or `None` if nothing is left.
    pub solution: Option<T>,
    /// How much more it costs than the best solution.
    pub extra_cost: f64,
}

/// Whether a move of these `flips` is a doubt: it is nearly as cheap as the best solution, or people disagree on
/// it.
pub fn is_close(flips: &[Choice], extra_cost: f64) -> bool {
    extra_cost < DOUBT_MARGIN || flips[0].is_ambiguous
}

/// Searches from `best`. `solve` builds the solution in which the given choices are forced, and `breadth` limits
/// the moves in a round. `suspect` lists the choices of a solution that a person would question, as when something
/// visible is left out. Each group of those is a doubt, whatever it costs.
pub fn minimise<T: Solution>(
    mut best: T,
    mode: SearchMode,
    breadth: usize,
    solve: impl Fn(&[Choice]) -> Option<T> + Sync,
    suspect: impl Fn(&T) -> Vec<Choice>,
) -> SearchResult<T> {
    let mut forced = best.choices_against_odds();
    let max_rounds = if mode == SearchMode::Optimise { MAX_ROUNDS } else { 1 };
    let mut further_rounds = 1..max_rounds;
    loop {
        let best_cost = cost(&best);
        let irregularity = best.irregularity();
        let evaluate = |flips: Vec<Choice>| {
            let solution = solve(&[&forced[..], &flips].concat());
            // A flip may remove its own choice from the solution, and must be paid for all the same.
            let actual_change = solution.as_ref().map_or(f64::MIN, |solution| cost(solution) - best_cost);
            let nominal_change =
                flip_cost(&flips) + solution.as_ref().map_or(0.0, |p| p.irregularity() - irregularity);
            Alternative { extra_cost: actual_change.max(nominal_change), flips, solution }
        };
        let mut moves = moves(best.choices().to_vec(), breadth, irregularity);
        let regularising_move: Vec<_> = best.regularising_move().into_iter().map(Choice::flipped).collect();
        moves.extend((regularising_move.len() > 1).then_some(regularising_move));
        let mut alternatives: Vec<_> = moves.into_par_iter().map(evaluate).collect();

        let suspect: Vec<_> = suspect(&best).into_iter().map(Choice::flipped).collect();
        for flips in linked_groups(&suspect).into_iter().take(breadth.min(MAX_SUSPECT_GROUPS)) {
            let is_raised = |flip: &Choice| {
                let mut close = alternatives
                    .iter()
                    .filter(|alternative| is_close(&alternative.flips, alternative.extra_cost));
                close.any(|alternative| alternative.flips.iter().any(|other| other.is_same(flip)))
            };
            if !flips.iter().all(is_raised) {
                let alternative = evaluate(flips);
                alternatives.push(Alternative {
                    extra_cost: alternative.extra_cost.min(DOUBT_MARGIN.next_down()),
                    ..alternative
                });
            }
        }
        alternatives.sort_by_number(|alternative| alternative.extra_cost);
        let helps = |alternative: &Alternative<T>| {
            alternative.extra_cost < 0.0
                && alternative.solution.is_some()
                && !alternative.flips[0].is_ambiguous
        };
        let helpful: Vec<_> = alternatives
            .iter()
            .filter(|alternative| helps(alternative))
            .map(|alternative| &alternative.flips[..])
            .collect();
        if helpful.is_empty() || further_rounds.next().is_none() {
            return SearchResult { best, alternatives };
        }

        // Take the best move, or all the helpful ones at once if that is cheaper.
        let together = (helpful.len() > 1).then(|| evaluate(helpful.concat()));
        let cheapest = alternatives
            .into_iter()
            .chain(together)
            .filter(helps)
            .min_by(|a, b| a.extra_cost.total_cmp(&b.extra_cost));
        if let Some(Alternative { flips, solution: Some(better), .. }) = cheapest {
            forced.extend(flips);
            best = better;
        }
    }
}

/// The cost that the search minimises.
fn cost(solution: &impl Solution) -> f64 {
    flip_cost(&solution.choices_against_odds()) + solution.irregularity()
}

/// The cost of answering `choices` as they stand, which is negative if they follow their log odds. Linked choices
/// rest on the same observations, and so cost less than their sum.
fn flip_cost(choices: &[Choice]) -> f64 {
    let of_group = |group: &Vec<Choice>| {
        let size = |is_against_odds: bool| {
            let log_odds = group
                .iter()
                .filter(|choice| choice.is_against_odds() == is_against_odds)
                .map(|c| c.log_odds.abs());
            log_odds.fold(0.0, if group[0].kind == ChoiceKind::Side { libm::hypot } else { f64::max })
        };
        size(true) - size(false)
    };
    linked_groups(choices).iter().map(of_group).sum()
}

/// Splits `choices` into the groups that are right or wrong together.
pub fn linked_groups(choices: &[Choice]) -> Vec<Vec<Choice>> {
    groups(choices, are_linked)
}

/// Whether two like choices are right or wrong together. Sides and meetings are if they touch. Lengths and angles
/// rest on one tolerance, wherever they are.
fn are_linked(a: &Choice, b: &Choice) -> bool {
    let touch = || [a.place.from, a.place.to].iter().any(|end| [b.place.from, b.place.to].contains(end));
    let is_local = matches!(a.kind, ChoiceKind::Side | ChoiceKind::Meeting);
    (a.kind, a.is_yes, a.is_ambiguous) == (b.kind, b.is_yes, b.is_ambiguous) && (!is_local || touch())
}

/// The connected components of `choices` under `are_joined`.
fn groups(choices: &[Choice], are_joined: impl Fn(&Choice, &Choice) -> bool) -> Vec<Vec<Choice>> {
    let mut sets = UnionFind::new(choices.len());
    for (a, b) in (0..choices.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        if are_joined(&choices[a], &choices[b]) {
            sets.join(a, b);
        }
    }
    let mut groups = vec![Vec::new(); choices.len()];
    choices.iter().enumerate().for_each(|(k, &choice)| groups[sets.root(k)].push(choice));
    groups.retain(|group| !group.is_empty());
    groups
}

/// The moves that are worth trying, the cheapest first: single choices, whole lines, and linked groups.
fn moves(mut choices: Vec<Choice>, breadth: usize, irregularity: f64) -> Vec<Vec<Choice>> {
    choices.iter_mut().for_each(|choice| *choice = choice.flipped());
    let mut ambiguous: Vec<_> = choices.extract_if(.., |choice| choice.is_ambiguous).collect();
    ambiguous.truncate(MAX_CHOICES);
    choices.sort_by_number(|choice| choice.log_odds.abs());
    choices.truncate(MAX_CHOICES);
    let direction = |choice: &Choice| (choice.place.to - choice.place.from).unit();
    let in_line = |a: &Choice, b: &Choice| {
        a.kind == ChoiceKind::Side
            && are_linked(a, b)
            && direction(a).angle_between_lines(direction(b)) < MAX_COLLINEAR_ANGLE
    };
    let mut moves: Vec<_> = choices.iter().map(|&choice| vec![choice]).collect();
    for level in [DOUBT_MARGIN, MAX_OPEN_LOG_ODDS] {
        let close = &choices[..choices.partition_point(|choice| choice.log_odds.abs() < level)];
        moves.extend([groups(close, in_line), linked_groups(close)].concat());
    }
    let mut costed: Vec<_> = moves.into_iter().map(|flips| (flip_cost(&flips), flips)).collect();
    costed.sort_by_cached_key(|(_, flips)| flips.len());
    costed.sort_by_number(|(flip_cost, _)| *flip_cost);
    costed.dedup_by(|a, b| a.0 == b.0 && a.1.len() == b.1.len() && a.1[0].is_same(&b.1[0]));
    // Close choices that exceed `breadth` are flipped together, so that they still raise a doubt.
    let rest = costed.split_off(breadth.min(costed.len()));
    let is_close_single =
        |(flip_cost, flips): &(f64, Vec<Choice>)| *flip_cost < DOUBT_MARGIN && flips.len() == 1;
    let untried: Vec<_> = rest.into_iter().filter(is_close_single).map(|(_, flips)| flips[0]).collect();
    let together = groups(&untried, |a, b| a.kind == b.kind && a.is_yes == b.is_yes);
    // A flip that would lose even if it ended all the `irregularity` need not be tried.
    costed.retain(|(flip_cost, _)| flip_cost - irregularity < DOUBT_MARGIN);
    let ambiguous = linked_groups(&ambiguous).into_iter().take(breadth);
    costed.into_iter().map(|(_, flips)| flips).chain(together).chain(ambiguous).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::choices::Choices;
    use crate::vision::constraints::UserConstraints;
    use gridcount_figure::geometry::{Point, Segment};

    /// Spans in a row. Each place where a side follows a blank, or a blank a side, is irregular.
    struct Row(Vec<Choice>, Vec<bool>);

    impl Solution for Row {
        fn choices(&self) -> &[Choice] {
            &self.0
        }

        fn regularising_move(&self) -> Vec<Choice> {
            Vec::new()
        }

        fn irregularity(&self) -> f64 {
            self.1.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64
        }
    }

    fn span(k: usize) -> Segment {
        Segment::new(Point::new(10.0 * k as f64, 0.0), Point::new(10.0 * (k + 1) as f64, 0.0))
    }

    fn searched(log_odds: &[f64], answers: &[Choice], breadth: usize) -> SearchResult<Row> {
        let constraints =
            UserConstraints { answers: answers.to_vec(), reach: 1.0, ..UserConstraints::default() };
        let solve = |forced: &[Choice]| {
            let mut choices = Choices::new(&constraints, forced);
            let drawn = log_odds
                .iter()
                .enumerate()
                .map(|(k, &log_odds)| choices.decide(ChoiceKind::Side, span(k), log_odds))
                .collect();
            Some(Row(choices.made, drawn))
        };
        minimise(solve(&[]).unwrap(), SearchMode::Optimise, breadth, solve, |_| Vec::new())
    }

    #[test]
    fn regularity_closes_a_doubtful_gap_and_not_a_plain_one() {
        let SearchResult { best, alternatives } = searched(&[9.0, -0.5, 9.0, -9.0, 9.0], &[], 10);
        assert_eq!(best.1, [true, true, true, false, true]);
        assert!(
            matches!(&alternatives[..], [Alternative { extra_cost, .. }] if (extra_cost - 1.5).abs() < 1e-9)
        );
    }

    #[test]
    fn a_row_of_sides_is_flipped_whole_where_no_single_flip_helps() {
        assert_eq!(searched(&[9.0, -1.0, -1.0, -1.0, 9.0], &[], 10).best.1, [true; 5]);
    }

    #[test]
    fn a_constraint_is_never_flipped_and_the_rest_adapt_to_it() {
        let fixed = [Choice::new(ChoiceKind::Side, span(1), 0.0)];
        let SearchResult { best, alternatives } = searched(&[-9.0, 3.0, 0.5, -9.0], &fixed, 10);
        assert_eq!(best.1, [false; 4]);
        assert!(
            alternatives
                .iter()
                .flat_map(|alternative| &alternative.flips)
                .all(|flip| !flip.is_same(&fixed[0]))
        );
    }

    #[test]
    fn what_can_be_seen_and_is_left_out_is_a_doubt_at_any_odds() {
        let solve = |forced: &[Choice]| Some(Row(forced.to_vec(), vec![!forced.is_empty(); 2]));
        let seen = |_: &Row| [0, 1].map(|k| Choice::new(ChoiceKind::Side, span(k), -9.0)).into();
        let SearchResult { best, alternatives } =
            minimise(solve(&[]).unwrap(), SearchMode::Optimise, 10, solve, seen);
        assert_eq!(best.1, [false; 2]);
        assert!(
            matches!(&alternatives[..], [only] if only.flips.len() == 2 && is_close(&only.flips, only.extra_cost))
        );
    }

    #[test]
    fn every_close_choice_is_tried_however_little_time_there_is() {
        let alternatives = searched(&[1.0, 9.0, 1.1, 9.0, 1.2, 9.0, 1.3], &[], 1).alternatives;
        assert_eq!(
            alternatives.iter().map(|alternative| alternative.flips.len()).collect::<Vec<_>>(),
            [1, 3]
        );
    }
}
