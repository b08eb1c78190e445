//! The answer to a matchstick puzzle: its solutions, how far to trust them, and their picture.

mod panel;
mod picture;

use super::assess::MAX_SHOWN_DOUBTS;
use super::letters::Letters;
use super::{Answer, Concern, wording};
use crate::reading::Doubt;
use gridcount_figure::Figure;
use gridcount_figure::geometry::Segment;
use gridcount_figure::matches::{Change, MatchError, MatchLayout, Solutions, Task};
use gridcount_solver::{Extent, Limits};

/// The solutions of a matchstick puzzle, with all that is needed to show them.
#[derive(Debug)]
pub struct MatchAnswer<'a> {
    answer: &'a Answer,
    task: Task,
    solutions: Solutions,
    concerns: Vec<Concern>,
    letters: Letters,
    has_loose_solution: bool,
}

impl Answer {
    /// Takes the figure as matches, and finds every way to do `task` with them.
    ///
    /// ```
    /// use gridcount::matches::{Change, Task};
    ///
    /// let answer = gridcount::answer(&std::fs::read("samples/five-squares.jpg")?, &Default::default())?;
    /// let solved = answer.matches(Task::new(Change::Move(2), 4), Default::default())?;
    /// assert_eq!(solved.question(), "Move 2 matches to leave 4 squares");
    /// let png: Vec<u8> = solved.picture();
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`matches::solve`](gridcount_figure::matches::solve).
    pub fn matches(&self, task: Task, limits: Limits) -> Result<MatchAnswer<'_>, MatchError> {
        let layout_of = |figure: &Figure| MatchLayout::of(figure, task, self.input.picture.is_some());
        let layout = layout_of(self.figure())?;
        // A doubt that changes no count may still change the matches. An alternative not made of matches is ignored.
        let matters = |doubt: &&Doubt| {
            doubt.alternative().is_none_or(|alternative| {
                layout_of(alternative).is_ok_and(|alternative| !alternative.has_same_matches(&layout))
            })
        };
        let concern = |doubt: &Doubt| {
            let shown = self.concerns.iter().find(|concern| concern.number == doubt.number);
            shown.cloned().unwrap_or_else(|| Concern::new(doubt, &self.input))
        };
        let doubts = self.input.reading.doubts().iter().filter(matters);
        let concerns = doubts.take(MAX_SHOWN_DOUBTS).map(concern).collect();
        let solutions = layout.solve(task, limits)?;
        let mut loose_task = task;
        loose_task.loose = true;
        let loosely = || layout_of(self.figure()).ok()?.solve(loose_task, limits).ok();
        let has_loose_solution = solutions.extent == Extent::Exactly(0)
            && !task.loose
            && loosely()
                .is_some_and(|loose| matches!(loose.extent, Extent::Exactly(1..) | Extent::AtLeast(1..)));
        let placed = solutions
            .listed
            .iter()
            .filter(|solution| !solution.is_repeat)
            .flat_map(|solution| solution.added.iter().copied());
        let letters = Letters::of_matches(&solutions.matches, placed);
        Ok(MatchAnswer { answer: self, task, concerns, letters, has_loose_solution, solutions })
    }
}

impl MatchAnswer<'_> {
    /// The solutions, in the figure's coordinates. [`Answer::locate`] finds them in the picture.
    pub fn solutions(&self) -> &Solutions {
        &self.solutions
    }

    /// Whether there is no solution, but would be if the task were [loose](Task::loose).
    pub fn has_loose_solution(&self) -> bool {
        self.has_loose_solution
    }

    /// Instructions for each listed solution that is not a repeat, such as `take the match between B and E`. The
    /// letters are those of the [picture](MatchAnswer::picture).
    pub fn instructions(&self) -> impl Iterator<Item = String> {
        self.solutions.listed.iter().filter(|solution| !solution.is_repeat).map(|solution| {
            let between = |sides: &[Segment]| {
                let mut ends: Vec<_> = sides.iter().map(|&side| self.letters.ends(side)).collect();
                ends.sort_unstable();
                ends.iter().map(|[from, to]| format!("{from} and {to}")).collect::<Vec<_>>().join(", ")
            };
            let take = if solution.removed.len() > 1 { "take the matches" } else { "take the match" };
            let place = if solution.added.len() > 1 { "place one each" } else { "place one" };
            let parts = [(take, &solution.removed), (place, &solution.added)]
                .into_iter()
                .filter(|part| !part.1.is_empty());
            let parts =
                Vec::from_iter(parts.map(|(verb, sides)| format!("{verb} between {}", between(sides))));
            if parts.is_empty() { "leave it as it is".to_owned() } else { parts.join("; ") }
        })
    }

    /// The doubts that could change which matches there are.
    pub fn concerns(&self) -> &[Concern] {
        &self.concerns
    }

    /// The task in words: `Move 2 matches to leave 4 squares`.
    pub fn question(&self) -> String {
        let change = self.task.change;
        let verb = if matches!(self.task.change, Change::Add(_)) { "make" } else { "leave" };
        let count = if self.task.leave == 0 { "no".to_owned() } else { self.task.leave.to_string() };
        format!(
            "{change} to {verb} {count} {}",
            wording::noun(Some(self.solutions.shape), self.task.leave as u64)
        )
    }

    /// The outcome in words: `4 solutions, 1 if turned and mirrored copies count as one`.
    pub fn summary(&self) -> String {
        let Solutions { ref extent, distinct, fewest, .. } = self.solutions;
        let solutions =
            |count: u64| format!("{} solution{}", wording::number(count), if count == 1 { "" } else { "s" });
        let outcome = match *extent {
            Extent::Exactly(0) if self.has_loose_solution => {
                return "no solution, unless spare matches that belong to no shape are allowed".to_owned();
            }
            Extent::Exactly(0) => return "no solution".to_owned(),
            Extent::Exactly(count) => match distinct.filter(|&distinct| distinct < count) {
                Some(distinct) => {
                    format!(
                        "{}, {} if turned and mirrored copies count as one",
                        solutions(count),
                        wording::number(distinct)
                    )
                }
                None => solutions(count),
            },
            Extent::AtLeast(found @ 1..) => {
                format!("at least {}; the search was cut short", solutions(found))
            }
            _ => {
                let proved = fewest.map(|fewest| format!("; it takes at least {}", matches(fewest)));
                return format!(
                    "the search was cut short before it found a solution{}",
                    proved.unwrap_or_default()
                );
            }
        };
        fewest.map_or(outcome.clone(), |fewest| format!("the fewest is {}: {outcome}", matches(fewest)))
    }

    /// A PNG file of the first solutions, without repeats. Matches that are taken away are faded, and new ones are
    /// bright.
    pub fn picture(&self) -> Vec<u8> {
        picture::draw(self).into_picture().to_png()
    }
}

fn matches(count: usize) -> String {
    format!("{count} {}", if count == 1 { "match" } else { "matches" })
}
