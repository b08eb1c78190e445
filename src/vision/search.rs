//! One search under one cost. It knows only choices, and nothing of pictures.
//!
//! A reading costs the odds of the choices that it overrules, and its own irregularity. The search flips single
//! choices and natural groups of them until none helps. The flips that were nearly as good are the rivals.

use rayon::prelude::*;

use super::choices::{MARGIN, OPEN};
use crate::reading::{Choice, Matter, Steps};
use gridcount_figure::sets::Sets;
use gridcount_figure::stats::SortByNumber;

/// The most rounds of flips, and the most choices that are flipped in one, the closest first. They bound the time.
const MOST_ROUNDS: usize = 5;
const MOST_CHOICES: usize = 200;
/// The most groups of unexplained choices that are tried. More would be more questions than anyone answers.
const MAX_UNEXPLAINED: usize = 4;
/// Sides are on one line within this many radians.
const IN_LINE: f64 = 0.3;

/// What is made under some pins.
pub trait Proposal: Send {
    /// The choices that are open or pinned.
    fn choices(&self) -> &[Choice];
    /// Never negative.
    fn irregularity(&self) -> f64;
    /// Choices that lie apart, but whose flips would make it more regular together.
    fn shortcut(&self) -> Vec<Choice>;
    /// Choices that leave out something that a person can see. Each group of them is a doubt, whatever its odds.
    fn unexplained(&self) -> &[Choice];
}

pub struct Outcome<T> {
    pub best: T,
    /// The cheapest first.
    pub rivals: Vec<Rival<T>>,
}

pub struct Rival<T> {
    /// The choices that it makes the other way, as it makes them.
    pub flips: Vec<Choice>,
    /// None if nothing is left.
    pub proposal: Option<T>,
    /// How much more it costs.
    pub excess: f64,
}

/// Whether `flips` that cost so much more than the reading are a doubt.
pub fn is_close(flips: &[Choice], excess: f64) -> bool {
    excess < MARGIN || flips[0].is_arguable
}

/// Improves on `best`. Each round tries so many flips as `breadth` allows.
pub fn improve<T: Proposal>(
    mut best: T,
    steps: Steps,
    breadth: usize,
    propose: impl Fn(&[Choice]) -> Option<T> + Sync,
) -> Outcome<T> {
    let mut pins = Vec::from_iter(best.choices().iter().copied().filter(Choice::is_overruled));
    let mut rounds = 1..if steps == Steps::Any { MOST_ROUNDS } else { 1 };
    loop {
        let (own, irregularity) = (cost(&best), best.irregularity());
        let rival = |flips: Vec<Choice>| {
            let proposal = propose(&[&pins[..], &flips].concat());
            // A flip may undo its own question, and must be paid for all the same.
            let paid = proposal.as_ref().map_or(f64::MIN, |proposal| cost(proposal) - own);
            let owed = price(&flips) + proposal.as_ref().map_or(0.0, |p| p.irregularity() - irregularity);
            Rival { excess: paid.max(owed), flips, proposal }
        };
        let mut moves = moves(best.choices().to_vec(), breadth, irregularity);
        let shortcut = Vec::from_iter(best.shortcut().into_iter().map(Choice::flipped));
        moves.extend((shortcut.len() > 1).then_some(shortcut));
        let mut rivals: Vec<_> = moves.into_par_iter().map(rival).collect();
        let unexplained =
            linked(&best.unexplained().iter().map(|choice| choice.flipped()).collect::<Vec<_>>());
        for flips in unexplained.into_iter().take(breadth.min(MAX_UNEXPLAINED)) {
            let is_raised = |flip: &Choice| {
                let mut close = rivals.iter().filter(|rival| is_close(&rival.flips, rival.excess));
                close.any(|rival| rival.flips.iter().any(|other| other.is_same(flip)))
            };
            if !flips.iter().all(is_raised) {
                let rival = rival(flips);
                rivals.push(Rival { excess: rival.excess.min(MARGIN.next_down()), ..rival });
            }
        }
        rivals.sort_by_number(|rival| rival.excess);
        let helps =
            |rival: &Rival<T>| rival.excess < 0.0 && rival.proposal.is_some() && !rival.flips[0].is_arguable;
        let helpful =
            Vec::from_iter(rivals.iter().filter(|rival| helps(rival)).map(|rival| &rival.flips[..]));
        if helpful.is_empty() || rounds.next().is_none() {
            return Outcome { best, rivals };
        }
        let together = (helpful.len() > 1).then(|| rival(helpful.concat()));
        let cheapest =
            rivals.into_iter().chain(together).filter(helps).min_by(|a, b| a.excess.total_cmp(&b.excess));
        if let Some(Rival { flips, proposal: Some(better), .. }) = cheapest {
            pins.extend(flips);
            best = better;
        }
    }
}

fn cost(proposal: &impl Proposal) -> f64 {
    let overruled = Vec::from_iter(proposal.choices().iter().copied().filter(Choice::is_overruled));
    price(&overruled) + proposal.irregularity()
}

/// What it costs to make `choices` so: negative if they follow their odds. Those that fall together share their
/// evidence, and so cost less than their sum.
fn price(choices: &[Choice]) -> f64 {
    let of_group = |group: &Vec<Choice>| {
        let size = |is_overruled: bool| {
            let odds =
                group.iter().filter(|choice| choice.is_overruled() == is_overruled).map(|c| c.odds.abs());
            odds.fold(0.0, if group[0].matter == Matter::Side { libm::hypot } else { f64::max })
        };
        size(true) - size(false)
    };
    linked(choices).iter().map(of_group).sum()
}

/// The `choices` in the groups that stand or fall together.
pub fn linked(choices: &[Choice]) -> Vec<Vec<Choice>> {
    groups(choices, fall_together)
}

/// Sides and meetings fall together where they touch. Lengths and angles rest on one tolerance wherever they are.
fn fall_together(a: &Choice, b: &Choice) -> bool {
    let touch = || [a.place.from, a.place.to].iter().any(|end| [b.place.from, b.place.to].contains(end));
    let is_local = matches!(a.matter, Matter::Side | Matter::Meeting);
    (a.matter, a.is_yes, a.is_arguable) == (b.matter, b.is_yes, b.is_arguable) && (!is_local || touch())
}

fn groups(choices: &[Choice], are_joined: impl Fn(&Choice, &Choice) -> bool) -> Vec<Vec<Choice>> {
    let mut sets = Sets::new(choices.len());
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

/// The flips that are worth trying, the cheapest first: of single choices, whole lines, and all that hang together.
fn moves(mut choices: Vec<Choice>, breadth: usize, irregularity: f64) -> Vec<Vec<Choice>> {
    choices.iter_mut().for_each(|choice| *choice = choice.flipped());
    let mut arguable: Vec<_> = choices.extract_if(.., |choice| choice.is_arguable).collect();
    arguable.truncate(MOST_CHOICES);
    choices.sort_by_number(|choice| choice.odds.abs());
    choices.truncate(MOST_CHOICES);
    let way = |choice: &Choice| (choice.place.to - choice.place.from).unit();
    let in_line = |a: &Choice, b: &Choice| {
        a.matter == Matter::Side && fall_together(a, b) && way(a).slant(way(b)) < IN_LINE
    };
    let mut moves = Vec::from_iter(choices.iter().map(|&choice| vec![choice]));
    for level in [MARGIN, OPEN] {
        let close = &choices[..choices.partition_point(|choice| choice.odds.abs() < level)];
        moves.extend([groups(close, in_line), linked(close)].concat());
    }
    let mut priced = Vec::from_iter(moves.into_iter().map(|flips| (price(&flips), flips)));
    priced.sort_by_cached_key(|(_, flips)| flips.len());
    priced.sort_by_number(|(price, _)| *price);
    priced.dedup_by(|a, b| a.0 == b.0 && a.1.len() == b.1.len() && a.1[0].is_same(&b.1[0]));
    // No close choice goes untried: those that there is no time for are flipped together.
    let rest = priced.split_off(breadth.min(priced.len()));
    let untried = Vec::from_iter(
        rest.into_iter().filter(|(price, flips)| *price < MARGIN && flips.len() == 1).map(|m| m.1[0]),
    );
    let together = groups(&untried, |a, b| a.matter == b.matter && a.is_yes == b.is_yes);
    // A flip that would lose even if it ended all the `irregularity` need not be tried.
    priced.retain(|(price, _)| price - irregularity < MARGIN);
    let arguable = linked(&arguable).into_iter().take(breadth);
    priced.into_iter().map(|(_, flips)| flips).chain(together).chain(arguable).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::choices::Choices;
    use crate::vision::known::Known;
    use gridcount_figure::geometry::{Point, Segment};

    /// Spans in a row. Each place where a side follows a blank, or a blank a side, is irregular. The last field has
    /// the blanks that can be seen.
    struct Row(Vec<Choice>, Vec<bool>, Vec<Choice>);

    impl Proposal for Row {
        fn choices(&self) -> &[Choice] {
            &self.0
        }

        fn shortcut(&self) -> Vec<Choice> {
            Vec::new()
        }

        fn unexplained(&self) -> &[Choice] {
            &self.2
        }

        fn irregularity(&self) -> f64 {
            self.1.windows(2).filter(|pair| pair[0] != pair[1]).count() as f64
        }
    }

    fn span(k: usize) -> Segment {
        Segment::new(Point::new(10.0 * k as f64, 0.0), Point::new(10.0 * (k + 1) as f64, 0.0))
    }

    fn searched(odds: &[f64], answers: &[Choice], breadth: usize) -> Outcome<Row> {
        let known = Known { answers: answers.to_vec(), reach: 1.0, ..Known::default() };
        let propose = |pins: &[Choice]| {
            let mut choices = Choices::new(&known, pins);
            let drawn = odds
                .iter()
                .enumerate()
                .map(|(k, &odds)| choices.decide(Matter::Side, span(k), odds))
                .collect();
            Some(Row(choices.made, drawn, Vec::new()))
        };
        improve(propose(&[]).unwrap(), Steps::Any, breadth, propose)
    }

    #[test]
    fn regularity_closes_a_doubtful_gap_and_not_a_plain_one() {
        let Outcome { best, rivals } = searched(&[9.0, -0.5, 9.0, -9.0, 9.0], &[], 10);
        assert_eq!(best.1, [true, true, true, false, true]);
        assert!(matches!(&rivals[..], [Rival { excess, .. }] if (excess - 1.5).abs() < 1e-9));
    }

    #[test]
    fn a_stretch_is_flipped_whole_where_no_single_flip_helps() {
        assert_eq!(searched(&[9.0, -1.0, -1.0, -1.0, 9.0], &[], 10).best.1, [true; 5]);
    }

    #[test]
    fn what_is_known_is_never_flipped_and_the_rest_settle_around_it() {
        let fixed = [Choice::new(Matter::Side, span(1), 0.0)];
        let Outcome { best, rivals } = searched(&[-9.0, 3.0, 0.5, -9.0], &fixed, 10);
        assert_eq!(best.1, [false; 4]);
        assert!(rivals.iter().flat_map(|rival| &rival.flips).all(|flip| !flip.is_same(&fixed[0])));
    }

    #[test]
    fn what_can_be_seen_and_is_left_out_is_a_doubt_at_any_odds() {
        let propose = |pins: &[Choice]| {
            let seen = [0, 1].map(|k| Choice::new(Matter::Side, span(k), -9.0));
            Some(Row(pins.to_vec(), vec![!pins.is_empty(); 2], seen.into()))
        };
        let Outcome { best, rivals } = improve(propose(&[]).unwrap(), Steps::Any, 10, propose);
        assert_eq!(best.1, [false; 2]);
        assert!(
            matches!(&rivals[..], [Rival { flips, excess, .. }] if flips.len() == 2 && is_close(flips, *excess))
        );
    }

    #[test]
    fn every_close_choice_is_tried_however_little_time_there_is() {
        let rivals = searched(&[1.0, 9.0, 1.1, 9.0, 1.2, 9.0, 1.3], &[], 1).rivals;
        assert_eq!(rivals.iter().map(|rival| rival.flips.len()).collect::<Vec<_>>(), [1, 3]);
    }
}
