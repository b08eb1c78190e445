//! From a figure to an answer: the counts, how far to trust them, and pictures that prove them.

mod animation;
mod brief;
mod captions;
mod close_up;
mod concern;
mod entry;
mod file;
mod filled;
mod json;
mod key;
mod lead;
mod legend;
mod letters;
mod limits;
mod matches;
mod overlay;
mod page;
mod puzzle;
mod question;
mod report;
mod scene;
mod sheet;
mod steps;
mod viewport;
mod wording;
mod written;

pub use animation::Animation;
pub use concern::Concern;
pub use file::{PuzzleFile, answer, checksum};
pub use key::answer_key;
pub use lead::Lead;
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
use crate::vision::{self};
use concern::{MOST_AT_ONCE, Weighed};
use gridcount_figure::Figure;
use gridcount_figure::ask::Query;
use gridcount_figure::count::{Counts, Finding, Shape, Tally};
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::working::Working;
use gridcount_picture::Picture;
use letters::{Letters, MOST_NAMED};
use scene::Scene;

/// The counts for one puzzle, with all that is needed to show them.
#[derive(Debug)]
pub struct Answer {
    scene: Scene,
    question: Question,
    /// What was asked of the figure, by the user or by its page.
    query: Option<Query>,
    counts: Counts,
    /// The kinds that head it.
    lead: Vec<Option<Shape>>,
    /// The working of each leading tally, kept because the pictures, the report and the JSON all show it.
    lead_workings: [OnceLock<Working>; 2],
    concerns: Vec<Concern>,
    /// The numbers of the concerns that it has had, through all its mending.
    raised: BTreeSet<usize>,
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
    /// What it holds.
    pub counts: Counts,
    /// The doubts that could change those counts.
    pub concerns: Vec<Concern>,
}

impl Answer {
    /// Counts a figure that is known exactly.
    pub fn from_figure(figure: Figure, question: &Question) -> Self {
        Self::new(Scene::new(None, Reading::from_figure_file(figure), question), question)
    }

    /// Counts the figure that was [read](crate::read) in `picture`, and weighs the doubts about it.
    ///
    /// If that figure has none of what is asked for and one of the [others](Reading::others) has, that one is taken.
    pub fn from_reading(picture: Picture, reading: Reading, question: &Question) -> Self {
        Self::of_richest(Scene::new(Some(picture), reading, question), question)
    }

    fn of_richest(scene: Scene, question: &Question) -> Self {
        let answer = Self::new(scene, question);
        let has_any = |counts: &Counts| counts.tallies().iter().any(|tally| tally.total() > 0);
        let is_barren = !has_any(&answer.counts)
            && answer.counts.cut_short().is_empty()
            && answer.counts.get(Shape::Shaded).is_none();
        match answer.others.iter().position(|other| is_barren && has_any(&other.counts)) {
            Some(other) => {
                let reading = answer.scene.reading.promote(other);
                Self::new(Scene { home: Some(reading.bounds()), reading, ..answer.scene }, question)
            }
            None => answer,
        }
    }

    /// An empty figure on `picture`, which [`Edit::Add`] can trace line by line.
    pub fn blank(picture: Picture, question: &Question) -> Self {
        let reading = vision::empty_reading(&picture, &question.read_options());
        Self::new(Scene { home: None, ..Scene::new(Some(picture), reading, question) }, question)
    }

    /// The answer after a correction. The picture is read again with that knowledge, so the figure is snapped afresh.
    /// Doubts that are left keep their numbers, and their counts follow the change.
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
            && !self.raised.contains(&number)
        {
            return Err(MendError::NoSuchDoubt(number));
        }
        let reading = match self.concerns.iter().find(|concern| edit == Edit::Keep(concern.number)) {
            Some(&Concern {
                kind:
                    kind @ (DoubtKind::RoughStack
                    | DoubtKind::PaleShade
                    | DoubtKind::PartlyShaded
                    | DoubtKind::LooseEnds
                    | DoubtKind::FullGrid
                    | DoubtKind::Borderline),
                ..
            }) => Reading {
                settled: [&self.scene.reading.settled[..], &[kind]].concat(),
                ..self.scene.reading.clone()
            },
            _ if edit == Edit::Clear
                && let Some(blank) = self.blank_reading() =>
            {
                blank
            }
            // Lines that are drawn on nothing snap as traced ones do.
            _ if let (Edit::Add(_), true, None) =
                (edit, self.figure().is_empty(), &self.scene.reading.rereader)
                && let Some(blank) = self.blank_reading() =>
            {
                mend::apply(&blank, edit, false)?
            }
            _ => mend::apply(&self.scene.reading, edit, self.scene.picture.is_none())?,
        };
        // The other figures need no second count, unless one has become the main one.
        let boxes = |reading: &Reading| Vec::from_iter(reading.others().iter().map(Reading::bounds));
        let others = (boxes(&reading) == boxes(&self.scene.reading)).then(|| self.others.clone());
        // An answer to a doubt is to leave fewer.
        let room = match edit {
            Edit::Flip(_) | Edit::Keep(_) => self.concerns.len().clamp(2, MOST_AT_ONCE) - 1,
            _ => MOST_AT_ONCE,
        };
        let scene = Scene { is_corrected: true, ..self.scene.with(reading) };
        let mut mended = Self::weighed(scene, &self.question, others, room);
        mended.raised.extend(&self.raised);
        Ok(mended)
    }

    /// A reading of nothing, in the same part of the picture. None for a figure file.
    fn blank_reading(&self) -> Option<Reading> {
        let Reading { visible_bounds: shown, last_doubt_number: numbered, ref frame, .. } =
            self.scene.reading;
        let blank =
            vision::empty_reading_within(self.scene.picture.as_ref()?, &self.question.read_options(), shown);
        Some(Reading { last_doubt_number: numbered, frame: frame.clone(), ..blank })
    }

    /// The answer once a person has found the figure right. The doubts about it become notes.
    pub fn checked(&self) -> Self {
        let mut scene = self.scene.clone();
        let is_of_figure = |concern: &&Concern| {
            !matches!(
                concern.kind,
                DoubtKind::CutShort | DoubtKind::Mark | DoubtKind::Unsuited | DoubtKind::Question
            )
        };
        scene.reading.settled.extend(self.concerns.iter().map(|concern| concern.kind));
        let notes = Vec::from_iter(
            self.concerns.iter().filter(is_of_figure).map(|concern| format!("checked: {concern}")),
        );
        scene.reading.notes.add(NoteKind::Checked, notes);
        scene.reading.doubts.clear();
        scene.is_corrected |= !self.is_sure();
        Self::weighed(scene, &self.question, Some(self.others.clone()), MOST_AT_ONCE)
    }

    /// The answer to another question about the same figure, with all its corrections.
    pub fn asked(&self, question: &Question) -> Self {
        Self::new(self.scene.clone(), question)
    }

    fn new(scene: Scene, question: &Question) -> Self {
        Self::weighed(scene, question, None, MOST_AT_ONCE)
    }

    /// `others` are the counts of the scene's other figures, if they are known. There is `room` for so many doubts.
    fn weighed(mut scene: Scene, question: &Question, others: Option<Vec<OtherFigure>>, room: usize) -> Self {
        let mut reading = scene.reading.clone();
        let Weighed { counts, lead, concerns, marks, query } =
            concern::weigh(&mut reading, &scene, question, room);
        let other = |other: &Reading| {
            let (Weighed { counts, concerns, .. }, bounds) =
                (concern::weigh(&mut other.clone(), &scene, question, MOST_AT_ONCE), other.bounds());
            OtherFigure { place: Segment::new(bounds.min, bounds.max), counts, concerns }
        };
        let others = others.unwrap_or_else(|| reading.others().iter().map(other).collect());
        scene.reading = reading;

        let letters = question.lettered.then(|| Letters::new(&scene, &counts, &question.labels));
        let mut notes = scene.reading.notes.clone();
        let place = |&mark: &Point| wording::place(Segment::spot(mark), scene.decimals());
        notes.add(NoteKind::Mark, marks.iter().map(|mark| format!("the mark is at {}", place(mark))));
        notes.add(NoteKind::Letters, letters.iter().flat_map(|letters| letters.notes(&scene, &counts)));
        let may_hide_more =
            |tally: &Tally| matches!(tally.finding(), Some(Finding::Stack(stack)) if stack.may_hide_more);
        notes.add(
            NoteKind::Hidden,
            counts.tallies().iter().any(may_hide_more).then_some("more cubes could be hidden behind these"),
        );
        let at = |spot: &Spot| if let Spot::At(place) = spot { Some(*place) } else { None };
        let spots =
            question.containing.iter().chain(&question.avoiding).filter_map(at).chain(marks).collect();
        let raised = concerns.iter().map(|concern| concern.number).collect();
        Self {
            scene,
            question: question.clone(),
            query,
            counts,
            lead,
            lead_workings: Default::default(),
            concerns,
            raised,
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
        if query.conditions().is_empty() { self.counts.get(query.kind()?) } else { self.counts.narrowed() }
    }

    /// The tally that heads the answer, or two that are both likely to be asked for. One that was cut short is left out.
    pub fn lead(&self) -> impl Iterator<Item = &Tally> {
        let plain = self
            .lead
            .iter()
            .filter_map(|&kind| self.counts.tallies().iter().find(|tally| tally.shape() == kind));
        let narrowed = self.counts.narrowed();
        narrowed.into_iter().chain(plain.filter(move |_| narrowed.is_none()))
    }

    /// All the tallies, with those that [lead](Answer::lead) first.
    pub fn lead_first(&self) -> impl Iterator<Item = &Tally> {
        self.lead().chain(self.counts.tallies().iter().filter(|tally| !self.leads_with(tally)))
    }

    fn leads_with(&self, tally: &Tally) -> bool {
        self.lead().any(|lead| std::ptr::eq(lead, tally))
    }

    /// Whether pictures and keys show `tally`. They leave out what nobody asked for, and what there is none of.
    fn shows(&self, tally: &Tally) -> bool {
        self.leads_with(tally) || self.question.names_its_shapes() && tally.total() > 0
    }

    /// The shapes of one of this answer's tallies, in the order and the groups of its working. If there are more than
    /// `most`, one stands for each group.
    pub fn steps(&self, tally: &Tally, mut most: u64) -> Vec<Step> {
        steps::Chapter::worked(self, tally, &mut most).0.public_steps()
    }

    /// The argument for one of this answer's tallies.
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
        self.scene.figure()
    }

    /// The picture that was read, or `None` for a figure file. For an animation, it is the frame that was chosen.
    pub fn picture(&self) -> Option<&Picture> {
        self.scene.picture.as_ref()
    }

    /// Reads the numbers in the cells of the figure, with its corrections. Returns `None` unless it is a grid in a
    /// picture.
    pub fn numbers(&self) -> Option<NumberReading> {
        read_numbers(self.picture()?, &self.scene.reading)
    }

    /// Where a point of the [figure](Answer::figure) lies, in the picture's pixels or the figure file's unit.
    pub fn locate(&self, point: Point) -> Point {
        self.scene.reading.locate(point)
    }

    /// From the top left to the bottom right of the figure's box, in the picture's pixels or the figure file's unit.
    pub fn place(&self) -> Segment {
        let bounds = self.scene.bounds();
        Segment::new(bounds.min, bounds.max)
    }

    /// The shapes of one of this answer's tallies, by size and then by name.
    ///
    /// None unless the question was [lettered](Question::lettered), or if there are more than 50,000.
    pub fn named(&self, tally: &Tally) -> Option<Vec<Named>> {
        self.letters
            .as_ref()
            .filter(|_| tally.total() <= MOST_NAMED)
            .map(|letters| letters.named(tally, &self.scene))
    }

    /// Whether nothing that is in doubt could change a count.
    pub fn is_sure(&self) -> bool {
        self.concerns.is_empty()
    }

    /// The doubts that could change a count, the weightiest first. At most three are about the figure.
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

    /// A GIF file that lights the leading shapes one after another, with a running count.
    pub fn gif(&self) -> Vec<u8> {
        self.animated(Animation::default())
    }

    /// The same, in another size or at another pace.
    pub fn animated(&self, animation: Animation) -> Vec<u8> {
        animation::encode(self, animation)
    }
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
