//! Turns a reading or a figure into an [`Answer`]: the counts, the doubts that could change them, and pictures that
//! show the working.
//!
//! ```text
//! file, puzzle, page                   go from the bytes of a file to its figures
//! question, page_text, headline        decide what to count
//! counter, assess, concern, caveats    count it, and choose the doubts to show
//! json, wording, letters, steps        put the result into data and words
//! overlay, legend, sheet, animation    draw the pictures of one figure
//! key, report                          show many figures at once
//! matches, magic_square                show the answers to the other puzzles
//! ```

mod animation;
mod assess;
mod caveats;
mod close_up;
mod concern;
mod counter;
mod crop;
mod entry;
mod file;
mod headline;
mod input;
mod json;
mod key;
mod legend;
mod letters;
mod magic_square;
mod matches;
mod overlay;
mod page;
mod page_text;
mod puzzle;
mod question;
mod report;
mod sheet;
mod steps;
mod viewport;
mod wording;

pub use animation::Animation;
pub use concern::Concern;
pub use file::{PuzzleFile, answer, checksum};
pub use headline::Lead;
pub use key::answer_key;
pub use letters::Named;
pub use matches::MatchAnswer;
pub use page::{Figures, PageAnswers, PageReadings};
pub use puzzle::{Error, Puzzle};
pub use question::{Example, Question, Spot};
pub use report::{Card, Report};
pub use steps::{Step, steps};

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::mend::{self, Edit, MendError};
use crate::numbers::{NumberReading, read_numbers};
use crate::reading::{DoubtKind, NoteKind, Notes, Reading};
use crate::vision;
use assess::{Assessment, MAX_SHOWN_DOUBTS};
use gridcount_figure::Figure;
use gridcount_figure::ask::Query;
use gridcount_figure::count::{CountDetails, Counts, Shape, Tally};
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::working::Working;
use gridcount_picture::Picture;
use input::AnswerInput;
use letters::{Letters, MAX_NAMED};

/// The counts for one puzzle, with all that is needed to show them.
#[derive(Debug)]
pub struct Answer {
    input: AnswerInput,
    question: Question,
    /// What was asked of the figure, by the user or by its page.
    query: Option<Query>,
    counts: Counts,
    /// The kinds of shape that head the answer. `None` stands for copies of an example.
    lead: Vec<Option<Shape>>,
    /// The working of each headline tally. It is cached because the pictures, the report and the JSON all show it.
    lead_workings: [OnceLock<Working>; 2],
    concerns: Vec<Concern>,
    /// The numbers of all the doubts that have been shown, before and after any corrections.
    shown_doubt_numbers: BTreeSet<usize>,
    others: Vec<OtherFigure>,
    notes: Notes,
    letters: Option<Letters>,
    /// The places that the question is about.
    spots: Vec<Point>,
}

/// A figure in the picture beside the main one.
///
/// It displays as `another figure at 600,120: 5 squares`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OtherFigure {
    /// From the top left to the bottom right of its box, in the picture's pixels.
    pub place: Segment,
    /// The counts of its shapes.
    pub counts: Counts,
    /// The doubts that could change those counts.
    pub concerns: Vec<Concern>,
}

impl Answer {
    /// Counts a figure that is known exactly.
    pub fn from_figure(figure: Figure, question: &Question) -> Self {
        Self::new(AnswerInput::new(None, Reading::from_figure_file(figure), question), question)
    }

    /// Counts the figure that was [read](crate::read) in `picture`, and finds the doubts that could change a count.
    ///
    /// If that figure has none of what is asked for and one of the [others](Reading::others) has, that one is taken.
    pub fn from_reading(picture: Picture, reading: Reading, question: &Question) -> Self {
        Self::of_figure_with_shapes(AnswerInput::new(Some(picture), reading, question), question)
    }

    /// Answers the main figure. If that has none of the shapes and another figure has, it answers that one instead.
    fn of_figure_with_shapes(input: AnswerInput, question: &Question) -> Self {
        let answer = Self::new(input, question);
        let has_shapes = |counts: &Counts| counts.tallies().iter().any(|tally| tally.total() > 0);
        let has_nothing = !has_shapes(&answer.counts)
            && answer.counts.cut_short().is_empty()
            && answer.counts.get(Shape::Shaded).is_none();
        if has_nothing && let Some(other) = answer.others.iter().position(|other| has_shapes(&other.counts)) {
            let reading = answer.input.reading.promote(other);
            return Self::new(
                AnswerInput { home: Some(reading.bounds()), reading, ..answer.input },
                question,
            );
        }
        answer
    }

    /// An empty figure on `picture`, which [`Edit::Add`] can trace line by line.
    pub fn blank(picture: Picture, question: &Question) -> Self {
        let reading = vision::empty_reading(&picture, &question.read_options());
        Self::new(AnswerInput { home: None, ..AnswerInput::new(Some(picture), reading, question) }, question)
    }

    /// Returns the answer after a correction. The picture is read again, and the correction is kept. The doubts that
    /// remain keep their numbers, and their counts are updated.
    ///
    /// ```
    /// use gridcount::{Edit, Point, Question};
    ///
    /// let answer = gridcount::answer(b"+-+-+\n| | |\n+-+-+", &Question::default())?;
    /// let mended = answer.mended(Edit::Drop(Point::new(1.0, 0.5)))?;
    /// assert_eq!(mended.summary(), "0 squares, 1 rectangle, 0 triangles");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The edit names no doubt of this answer, or cannot be made.
    pub fn mended(&self, edit: Edit) -> Result<Self, MendError> {
        if let Edit::Flip(number) | Edit::Keep(number) = edit
            && !self.shown_doubt_numbers.contains(&number)
        {
            return Err(MendError::NoSuchDoubt(number));
        }
        let reading = self.edited_reading(edit)?;
        // The other figures need no second count, unless one has become the main one.
        let boxes = |reading: &Reading| reading.others().iter().map(Reading::bounds).collect::<Vec<_>>();
        let others = (boxes(&reading) == boxes(&self.input.reading)).then(|| self.others.clone());
        // Answering a doubt should leave fewer of them, so the rest are merged if they can be.
        let max_doubts = match edit {
            Edit::Flip(_) | Edit::Keep(_) => self.concerns.len().clamp(2, MAX_SHOWN_DOUBTS) - 1,
            _ => MAX_SHOWN_DOUBTS,
        };
        let input = AnswerInput { is_corrected: true, ..self.input.with_reading(reading) };
        let mut mended = Self::build(input, &self.question, others, max_doubts);
        mended.shown_doubt_numbers.extend(&self.shown_doubt_numbers);
        Ok(mended)
    }

    /// Applies an edit to the reading.
    fn edited_reading(&self, edit: Edit) -> Result<Reading, MendError> {
        let reading = &self.input.reading;
        // These doubts are worked out afresh for each answer, so the reading must remember that they are settled.
        let is_recomputed = |kind: DoubtKind| {
            use DoubtKind::{Borderline, FullGrid, LooseEnds, PaleShade, PartlyShaded, RoughStack};
            matches!(kind, RoughStack | PaleShade | PartlyShaded | LooseEnds | FullGrid | Borderline)
        };
        let confirmed = self.concerns.iter().find(|concern| edit == Edit::Keep(concern.number));
        if let Some(concern) = confirmed
            && is_recomputed(concern.kind)
        {
            let mut reading = reading.clone();
            reading.settled.push(concern.kind);
            return Ok(reading);
        }
        if edit == Edit::Clear
            && let Some(blank) = self.blank_reading()
        {
            return Ok(blank);
        }
        // The first line of an empty figure starts a tracing, so that it snaps as traced lines do.
        let starts_tracing =
            matches!(edit, Edit::Add(_)) && self.figure().is_empty() && reading.rereader.is_none();
        if starts_tracing && let Some(blank) = self.blank_reading() {
            return mend::apply(&blank, edit, false);
        }
        mend::apply(reading, edit, self.input.picture.is_none())
    }

    /// An empty reading of the same part of the picture. Returns `None` for a figure file.
    fn blank_reading(&self) -> Option<Reading> {
        let Reading { visible_bounds, last_doubt_number, ref frame, .. } = self.input.reading;
        let picture = self.input.picture.as_ref()?;
        let blank = vision::empty_reading_within(picture, &self.question.read_options(), visible_bounds);
        Some(Reading { last_doubt_number, frame: frame.clone(), ..blank })
    }

    /// The answer once a person has found the figure right. The doubts about it become notes.
    pub fn checked(&self) -> Self {
        let mut input = self.input.clone();
        let is_of_figure = |concern: &&Concern| {
            !matches!(
                concern.kind,
                DoubtKind::CutShort | DoubtKind::Mark | DoubtKind::Unsuited | DoubtKind::Question
            )
        };
        input.reading.settled.extend(self.concerns.iter().map(|concern| concern.kind));
        let notes: Vec<_> =
            self.concerns.iter().filter(is_of_figure).map(|concern| format!("checked: {concern}")).collect();
        input.reading.notes.add(NoteKind::Checked, notes);
        input.reading.doubts.clear();
        input.is_corrected |= !self.is_sure();
        Self::build(input, &self.question, Some(self.others.clone()), MAX_SHOWN_DOUBTS)
    }

    /// The answer to another question about the same figure, with all its corrections.
    pub fn asked(&self, question: &Question) -> Self {
        Self::new(self.input.clone(), question)
    }

    fn new(input: AnswerInput, question: &Question) -> Self {
        Self::build(input, question, None, MAX_SHOWN_DOUBTS)
    }

    /// Counts the figure and builds its answer. `others` are the picture's other figures, if they have been counted
    /// already. Similar doubts are merged until there are at most `max_doubts`, if that is possible.
    fn build(
        mut input: AnswerInput,
        question: &Question,
        others: Option<Vec<OtherFigure>>,
        max_doubts: usize,
    ) -> Self {
        let mut reading = input.reading.clone();
        let Assessment { counts, lead, concerns, marks, query } =
            assess::assess(&mut reading, &input, question, max_doubts);
        let other = |other: &Reading| {
            let Assessment { counts, concerns, .. } =
                assess::assess(&mut other.clone(), &input, question, MAX_SHOWN_DOUBTS);
            let bounds = other.bounds();
            OtherFigure { place: Segment::new(bounds.min, bounds.max), counts, concerns }
        };
        let others = others.unwrap_or_else(|| reading.others().iter().map(other).collect());
        input.reading = reading;

        let letters = question.lettered.then(|| Letters::new(&input, &counts, &question.labels));
        let notes = all_notes(&input, &counts, &marks, letters.as_ref());
        let at = |spot: &Spot| if let Spot::At(place) = spot { Some(*place) } else { None };
        let spots =
            question.containing.iter().chain(&question.avoiding).filter_map(at).chain(marks).collect();
        let shown_doubt_numbers = concerns.iter().map(|concern| concern.number).collect();
        Self {
            input,
            question: question.clone(),
            query,
            counts,
            lead,
            lead_workings: Default::default(),
            concerns,
            shown_doubt_numbers,
            others,
            notes,
            letters,
            spots,
        }
    }

    fn places_in_doubt(&self) -> Vec<Segment> {
        self.concerns.iter().map(Concern::bounds).map(|bounds| Segment::new(bounds.min, bounds.max)).collect()
    }

    /// How many there are of each shape that was asked for.
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// What was asked of this figure: [by the user](Question::query), or by the text beside it in a PDF or SVG.
    pub fn query(&self) -> Option<&Query> {
        self.query.as_ref()
    }

    /// The tally that answers the [query](Answer::query). None if that is not understood, or cannot be counted here.
    ///
    /// ```
    /// let mut question = gridcount::Question::default();
    /// question.query = Some(gridcount::Query::parse("How many rectangles are not squares?"));
    /// let answer = gridcount::answer(b"+-+-+\n| | |\n+-+-+", &question)?;
    /// assert_eq!(answer.reply().map(|tally| tally.total()), Some(1));
    /// assert_eq!(answer.summary(), "2 squares, 3 rectangles, 0 triangles");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reply(&self) -> Option<&Tally> {
        let query = self.query().filter(|query| query.is_understood())?;
        if query.conditions().is_empty() { self.counts.get(query.kind()?) } else { self.counts.filtered() }
    }

    /// The tally that heads the answer, or two that are both likely to be asked for. One that was cut short is left out.
    pub fn lead(&self) -> impl Iterator<Item = &Tally> {
        let plain = self
            .lead
            .iter()
            .filter_map(|&kind| self.counts.tallies().iter().find(|tally| tally.shape() == kind));
        let narrowed = self.counts.filtered();
        narrowed.into_iter().chain(plain.filter(move |_| narrowed.is_none()))
    }

    /// All the tallies, with those that [lead](Answer::lead) first.
    pub fn lead_first(&self) -> impl Iterator<Item = &Tally> {
        self.lead().chain(self.counts.tallies().iter().filter(|tally| !self.is_in_headline(tally)))
    }

    fn is_in_headline(&self, tally: &Tally) -> bool {
        self.lead().any(|lead| std::ptr::eq(lead, tally))
    }

    /// Whether pictures and keys show `tally`: it is in the headline, or the user chose the shapes and there are some
    /// of this kind.
    fn shows(&self, tally: &Tally) -> bool {
        self.is_in_headline(tally) || self.question.names_its_shapes() && tally.total() > 0
    }

    /// The shapes of one of this answer's tallies, in the order and the groups of its working. If there are more than
    /// `max_shapes`, one example stands for each group.
    pub fn steps(&self, tally: &Tally, mut max_shapes: u64) -> Vec<Step> {
        steps::Section::by_working(self, tally, &mut max_shapes).0.public_steps()
    }

    /// A short explanation of how one of this answer's tallies adds up.
    ///
    /// ```
    /// let answer = gridcount::answer(b"+-+-+\n| | |\n+-+-+\n| | |\n+-+-+", &Default::default())?;
    /// let working = answer.lead().map(|tally| answer.working(tally).to_string());
    /// assert!(working.eq(["4 + 1 = 5"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn working(&self, tally: &Tally) -> Working {
        let has_spots = !(self.question.containing.is_empty() && self.question.avoiding.is_empty());
        let find = || Working::of(self.figure(), tally, has_spots || !tally.conditions().is_empty());
        match self.lead().zip(&self.lead_workings).find(|&(lead, _)| std::ptr::eq(lead, tally)) {
            Some((_, kept)) => kept.get_or_init(find).clone(),
            None => find(),
        }
    }

    /// The figure that was counted.
    pub fn figure(&self) -> &Figure {
        self.input.figure()
    }

    /// The picture that was read, or `None` for a figure file. For an animation, it is the frame that was chosen.
    pub fn picture(&self) -> Option<&Picture> {
        self.input.picture.as_ref()
    }

    /// Reads the numbers in the cells of the figure, with its corrections. Returns `None` unless it is a grid in a
    /// picture.
    pub fn numbers(&self) -> Option<NumberReading> {
        read_numbers(self.picture()?, &self.input.reading)
    }

    /// Where a point of the [figure](Answer::figure) lies, in the picture's pixels or the figure file's unit.
    pub fn locate(&self, point: Point) -> Point {
        self.input.reading.locate(point)
    }

    /// From the top left to the bottom right of the figure's box, in the picture's pixels or the figure file's unit.
    pub fn place(&self) -> Segment {
        let bounds = self.input.bounds();
        Segment::new(bounds.min, bounds.max)
    }

    /// The shapes of one of this answer's tallies, by size and then by name.
    ///
    /// Returns `None` if the question was not [lettered](Question::lettered), or if there are more than 50,000.
    pub fn named(&self, tally: &Tally) -> Option<Vec<Named>> {
        self.letters
            .as_ref()
            .filter(|_| tally.total() <= MAX_NAMED)
            .map(|letters| letters.named(tally, &self.input))
    }

    /// Whether nothing that is in doubt could change a count.
    pub fn is_sure(&self) -> bool {
        self.concerns.is_empty()
    }

    /// The doubts that could change a count, the most important first. At most three are about the figure.
    pub fn concerns(&self) -> &[Concern] {
        &self.concerns
    }

    /// What was assumed in reading the picture.
    pub fn notes(&self) -> &[String] {
        self.notes.texts()
    }

    /// What each of the [notes](Answer::notes) is about.
    pub fn note_kinds(&self) -> &[NoteKind] {
        self.notes.kinds()
    }

    /// The picture's other figures.
    pub fn others(&self) -> &[OtherFigure] {
        &self.others
    }

    /// The counts in a phrase: `40 squares, 118 rectangles, 0 triangles`.
    pub fn summary(&self) -> String {
        wording::totals(&self.counts)
    }

    /// A PNG file of the picture with the figure and its doubts drawn on, beside the count and its working.
    pub fn overlay(&self) -> Vec<u8> {
        overlay::draw(self).into_picture().to_png()
    }

    /// A PNG file with a small numbered panel for each shape, or for each size where there are thousands.
    pub fn sheet(&self) -> Vec<u8> {
        sheet::draw(self).into_picture().to_compact_png()
    }

    /// A GIF file that highlights the headline's shapes one after another, with a running count.
    pub fn gif(&self) -> Vec<u8> {
        self.animated(Animation::default())
    }

    /// Like [`Answer::gif`], but in another size or at another pace.
    pub fn animated(&self, animation: Animation) -> Vec<u8> {
        animation::encode(self, animation)
    }
}

/// The notes of the reading, and then those about marks, letters and hidden cubes.
fn all_notes(input: &AnswerInput, counts: &Counts, marks: &[Point], letters: Option<&Letters>) -> Notes {
    let mut notes = input.reading.notes.clone();
    let place = |&mark: &Point| wording::place(Segment::zero_length(mark), input.decimals());
    notes.add(NoteKind::Mark, marks.iter().map(|mark| format!("the mark is at {}", place(mark))));
    notes.add(NoteKind::Letters, letters.iter().flat_map(|letters| letters.notes(input, counts)));
    let may_hide_more =
        |tally: &Tally| matches!(tally.details(), Some(CountDetails::Stack(stack)) if stack.may_hide_more);
    let may_hide_cubes = counts.tallies().iter().any(may_hide_more);
    notes.add(NoteKind::Hidden, may_hide_cubes.then_some("more cubes could be hidden behind these"));
    notes
}

impl std::fmt::Display for OtherFigure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let caveat = if self.concerns.is_empty() { "" } else { " (unsure)" };
        write!(
            f,
            "another figure at {}: {}{caveat}",
            wording::place(self.place, 0),
            wording::totals(&self.counts)
        )
    }
}
