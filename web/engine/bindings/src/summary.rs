//! The summary of an answer that the page receives as JSON. Places are in the picture's pixels, or the figure's own
//! unit.

use std::collections::BTreeMap;

use gridcount::{Answer, Concern, Shape, Tally};
use serde::Serialize;
use tsify::Tsify;

use crate::drawing::{Ends, ends};
use crate::question::IN_WORDS;

/// The count of each kind of shape. A count is null if it was cut short, or does not suit the figure.
#[derive(Serialize, Tsify)]
pub struct Counts(BTreeMap<String, Option<Amount>>);

/// A count, or the shaded share as a fraction.
#[derive(Clone, Serialize, Tsify)]
#[serde(untagged)]
pub enum Amount {
    Number(f64),
    Fraction(String),
}

/// Everything that the page says about one figure.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    status: Status,
    counts: Counts,
    notes: Vec<String>,
    doubts: Vec<Doubt>,
    /// The boxes of the picture's other figures.
    others: Vec<Ends>,
    /// The one or two kinds that a puzzle with this figure is likely to ask for.
    lead: Vec<String>,
    /// The working for each kind of shape.
    working: BTreeMap<String, Working>,
    headline: Option<Headline>,
    r#box: Ends,
    /// Its box when it was first read, which corrections do not move.
    home: Ends,
    entry: Entry,
    is_corrected: bool,
    /// The singular name of every kind of shape, by its plural.
    singulars: BTreeMap<&'static str, &'static str>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Sure,
    Unsure,
}

/// A doubt that could change a count.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Doubt {
    number: usize,
    kind: &'static str,
    what: String,
    question: String,
    /// How the present reading answers the question.
    is_yes: bool,
    place: Ends,
    /// The lines to highlight. There are none for a doubt about the whole figure.
    outline: Vec<Ends>,
    /// The counts for the other answer, if they are known.
    otherwise: Option<Counts>,
}

/// The explanation of one count.
#[derive(Serialize, Tsify)]
pub struct Working {
    steps: Vec<String>,
    /// The sum as it is printed, if it has terms.
    sum: Option<String>,
}

/// What heads the answer to a question in words. That question serves as a `kind` of its own.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Headline {
    kind: String,
    question: String,
    is_answered: bool,
    shape: &'static str,
    unit: String,
}

/// How a figure appears in the key.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// The number that the user gave it, or else the one that the page prints.
    number: Option<String>,
    /// The kind that was saved with it.
    kind: Option<String>,
    answer: Option<String>,
    is_skipped: bool,
}

impl Summary {
    pub fn of(answer: &Answer) -> Self {
        let first = answer.lead().next();
        let headline =
            answer.query().and_then(|query| query.text()).zip(first).map(|(text, tally)| Headline {
                kind: format!("{IN_WORDS}{text}"),
                question: text.to_owned(),
                is_answered: answer.reply().is_some(),
                shape: name(tally),
                unit: tally.unit(),
            });
        let asked = headline.as_ref().map(|headline| headline.kind.clone()).zip(first);
        let tallies = answer.counts().tallies().iter().map(|tally| (name(tally).to_owned(), tally));
        let working = tallies.chain(asked.clone()).map(|(kind, tally)| {
            let working = answer.working(tally);
            (kind, Working { sum: working.has_terms().then(|| working.to_string()), steps: working.steps })
        });
        let mut lead: Vec<_> = answer.lead().map(|tally| name(tally).to_owned()).collect();
        lead.iter_mut().zip(asked).for_each(|(first, (kind, _))| *first = kind);
        Self {
            status: if answer.is_sure() { Status::Sure } else { Status::Unsure },
            counts: Counts::of(answer.counts(), headline.as_ref()),
            notes: answer.notes().to_vec(),
            doubts: answer.concerns().iter().map(|concern| Doubt::of(concern, headline.as_ref())).collect(),
            others: answer.others().iter().map(|other| ends(other.place)).collect(),
            lead,
            working: by_key(working),
            headline,
            r#box: ends(answer.place()),
            home: ends(answer.home()),
            entry: Entry::of(answer),
            is_corrected: answer.is_corrected(),
            singulars: by_key(Shape::every().map(|kind| (kind.name(), kind.singular()))),
        }
    }
}

impl Counts {
    fn of(counts: &gridcount::Counts, headline: Option<&Headline>) -> Self {
        let amount = |tally: &Tally| match tally.share() {
            Some(share) => Amount::Fraction(share.to_string()),
            None => Amount::Number(tally.area().unwrap_or(tally.total() as f64)),
        };
        let uncounted = counts.cut_short().iter().flatten().chain(counts.unsuited());
        let counted = counts.tallies().iter().map(|tally| (name(tally).to_owned(), Some(amount(tally))));
        let mut all = by_key(counted.chain(uncounted.map(|kind| (kind.name().to_owned(), None))));
        if let Some(Headline { kind, shape, .. }) = headline {
            let asked = counts.filtered().map(amount).or_else(|| all.get(*shape)?.clone());
            all.insert(kind.clone(), asked);
        }
        Self(all)
    }
}

impl Doubt {
    fn of(concern: &Concern, headline: Option<&Headline>) -> Self {
        Self {
            number: concern.number,
            kind: concern.kind.name(),
            what: concern.what.clone(),
            question: concern.question.clone(),
            is_yes: concern.is_yes,
            place: ends(concern.place),
            outline: concern.outline.iter().copied().map(ends).collect(),
            otherwise: concern.otherwise.as_ref().map(|counts| Counts::of(counts, headline)),
        }
    }
}

impl Entry {
    fn of(answer: &Answer) -> Self {
        let entry = answer.entry();
        let kind = |text: &str| match Shape::every().any(|kind| kind.name() == text) {
            true => text.to_owned(),
            false => format!("{IN_WORDS}{text}"),
        };
        Self {
            number: answer.label().map(str::to_owned),
            kind: entry.question.as_deref().map(kind),
            answer: entry.answer.clone(),
            is_skipped: entry.is_skipped,
        }
    }
}

fn name(tally: &Tally) -> &'static str {
    tally.shape().map_or(Tally::LIKE, Shape::name)
}

/// Builds a map. `collect` would compile a sort for each type of map, which would make the first download larger.
fn by_key<K: Ord, V>(entries: impl Iterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}
