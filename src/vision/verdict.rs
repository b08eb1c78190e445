//! Each look's candidate is held against the evidence of all the looks, and the cheapest is the reading.

use rayon::prelude::*;

use super::Setting;
use super::candidate::Candidate;
use super::judge::score::{self, Cover};
use super::judge::sides::{self, Side, drawn};
use super::judge::{Group, Pool, groups, neighbours};
use super::leeway::{Leeway, Matter};
use super::look::Look;
use crate::count::{Shape, total};
use crate::figure::Figure;
use crate::geometry::Bounds;
use crate::stats::weighted_quantile;

/// A rival that costs less than this much more than the reading is a doubt. Costs are logarithms of odds. Less
/// calls wrong answers sure; more doubts right ones.
pub const MARGIN: f64 = 1.5;
/// What a side's length of misfit costs, the quantile of the sides that sets that length, and its limits in canvas
/// pixels. Less lets a majority of looks overrule the evidence; more lets noise overrule them.
const MISFIT_COST: f64 = 5.0;
const SIDE_QUANTILE: f64 = 0.1;
const SIDE_LIMITS: [f64; 2] = [12.0, 30.0];
/// What the logarithm of that cost counts beside the logarithm of the looks' votes. Less lets the votes decide;
/// more lets a smudge on the map decide.
const SCEPTICISM: f64 = 1.1;
/// The map's mean along a figure that is as likely real as not, and what each unit of it adds to the log odds. Stricter
/// loses faint drawings; looser counts scaffolding.
const BELIEVABLE: f64 = 0.68;
const BELIEF_RATE: f64 = 18.0;
/// Between these numbers of spans to a cell, a figure straggles ever more, and is harder to believe. Lower doubts plain
/// shapes; higher believes in twigs.
const COMPACT: f64 = 3.0;
const STRAGGLING: f64 = 7.0;
/// The map's mean along a figure that is seen clearly. Lower trusts one look at a blur; higher costs time.
const CLEAR: f64 = 0.88;
/// The most cells off any lattice that are worth another look. Fewer give up on a fine drawing; more spend a minute
/// on a scribble.
const TANGLE: usize = 700;
/// A look that disagrees earns another look if its vote is this share of the best one's. Less costs time; more
/// settles early on a mistake.
const HEARD: f64 = 0.2;

/// A look's main figure, with all that led to it.
pub struct Entry<'a> {
    pub look: &'a Look,
    pub sides: Vec<Side>,
    /// The main one first.
    pub groups: Vec<Group>,
    pub candidate: Candidate,
    pub totals: Totals,
    /// How much its look's word counts.
    vote: f64,
    pub cost: f64,
}

/// The counts by which candidates are told apart.
pub type Totals = [u64; 4];

pub fn totals(figure: &Figure) -> Totals {
    [Shape::Square, Shape::Rectangle, Shape::Triangle, Shape::Circle].map(|shape| total(figure, shape))
}

impl<'a> Entry<'a> {
    pub fn new(look: &'a Look, pool: &Pool, setting: Setting) -> Option<Self> {
        let whole = Self::of(look, sides::judge(look, &look.graph, pool), setting)?;
        let trimmed = || {
            let sides = neighbours::trimmed(look, &look.graph, &whole.sides, pool)?;
            Self::of(look, sides, setting).filter(|entry| entry.candidate.flat.is_grid)
        };
        (!whole.candidate.flat.is_grid).then(trimmed).flatten().or(Some(whole))
    }

    fn of(look: &'a Look, sides: Vec<Side>, setting: Setting) -> Option<Self> {
        let groups = groups::find(look, &look.graph, &sides, &drawn(&sides));
        let read = |leeway| Candidate::new(look, &look.graph, groups.first()?, setting, leeway);
        let first = read(Leeway::default())?;
        // A tolerance that was only just missed gives way to a much simpler figure.
        let missed = first.close_calls.iter().filter(|call| !call.allowed && call.matter != Matter::Stretch);
        let mut rivals = missed.filter_map(|&call| read(Leeway::overturning(call)));
        let candidate =
            rivals.find(|rival| rival.complexity() + MARGIN < first.complexity()).unwrap_or(first);
        Some(Self { look, sides, groups, totals: totals(&candidate.figure), candidate, vote: 0.0, cost: 0.0 })
    }

    pub fn main(&self) -> &Group {
        &self.groups[0]
    }

    /// Whether it is a plain grid of several cells, seen clearly.
    pub fn is_grid(&self) -> bool {
        self.candidate.flat.is_grid && !self.main().is_simple() && self.is_clear()
    }

    fn is_clear(&self) -> bool {
        groups::lit(self.main().spans(), &self.look.graph, &self.sides) > CLEAR
    }

    /// Whether it is a plain grid that lacks no side.
    pub fn is_full_grid(&self) -> bool {
        let size = Bounds::around(self.candidate.figure.corners().iter().copied()).size();
        self.is_grid() && self.main().cells() as f64 == (size.x * size.y).round()
    }

    /// Whether it has so many cells, and on no lattice, that no look will make them all out.
    pub fn is_tangle(&self) -> bool {
        self.main().cells() > TANGLE && !self.has_lattice()
    }

    /// Whether any of its runs lie on one.
    pub fn has_lattice(&self) -> bool {
        self.candidate.flat.on_lattice.contains(&true)
    }

    /// The box around its corners, in the picture.
    fn corners(&self) -> Bounds {
        Bounds::around(self.candidate.draft.corners.iter().copied())
    }

    /// Where the main figure lies in the picture.
    pub fn place(&self) -> Bounds {
        self.look.place_of(self.main().bounds())
    }

    /// The length of each side, in picture pixels.
    pub fn lengths(&self) -> impl Iterator<Item = f64> {
        self.main().spans().map(|span| self.look.graph.length(span) / self.look.scale())
    }

    /// The log odds that this is a figure at all, and not the straighter parts of a picture of something else.
    pub fn belief(&self) -> f64 {
        let main = self.main();
        if main.pieces.is_empty() || self.is_tangle() {
            return f64::INFINITY;
        }
        let spans_per_cell = main.spans().count() as f64 / main.cells() as f64;
        let straggle = ((spans_per_cell - COMPACT) / (STRAGGLING - COMPACT)).clamp(0.0, 1.0);
        let is_grid = self.candidate.flat.is_grid && straggle == 0.0;
        let lit = groups::lit(main.spans(), &self.look.graph, &self.sides);
        BELIEF_RATE * (lit - BELIEVABLE) + MARGIN * (f64::from(is_grid) - straggle)
    }

    pub fn cover(&self, scale: f64) -> Cover<'a> {
        let strays = (0..self.sides.len()).filter(|&span| self.sides[span].stray.is_some());
        Cover::new(self.look, self.groups.iter().flat_map(Group::spans).chain(strays), scale)
    }
}

pub struct Verdict<'a> {
    pub pool: Pool<'a>,
    /// The cheapest first. There is at least one.
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Verdict<'a> {
    /// None if no look shows a figure. `scale` is the one that suits the figure.
    pub fn between(looks: &'a [Look], scale: f64, setting: Setting) -> Option<Self> {
        let pool = Pool::new(looks, scale);
        let entry = |&(look, weight): &(&'a Look, f64)| {
            // Whether near crossings are one corner leaves no misfit. There the finer looks know better.
            Some(Entry { vote: weight * look.scale(), ..Entry::new(look, &pool, setting)? })
        };
        let mut entries: Vec<_> = pool.looks.par_iter().filter_map(entry).collect();
        // A look that sees only a part of another's plain grid has nothing to say about the whole.
        let grids: Vec<_> = entries.iter().filter(|entry| entry.is_grid()).map(Entry::corners).collect();
        let sees_all = |entry: &Entry| {
            let window = entry.look.canvas().window.grown(2.0 / entry.look.scale());
            grids.iter().all(|&grid| window.holds(grid) || !grid.meets(entry.place()))
        };
        if entries.iter().any(sees_all) {
            entries.retain(sees_all);
        }
        if entries.iter().any(|entry| entry.totals != entries[0].totals) {
            weigh(&mut entries, &pool);
        }
        entries.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(b.vote.total_cmp(&a.vote)));
        (!entries.is_empty()).then_some(Self { pool, entries })
    }

    /// Whether the looks that see the figure well all count the same, and have a second witness. For a figure that is
    /// seen clearly, that may be a poorer look; a plain grid is its own.
    pub fn is_unanimous(&self) -> bool {
        let best = self.best();
        let heard = || self.entries.iter().filter(|entry| entry.vote > HEARD * best.vote);
        let agreeing = self.entries.iter().filter(|entry| entry.totals == best.totals).count();
        let has_witness = best.is_grid() || heard().count() > 1 || best.is_clear() && agreeing > 1;
        best.main().pieces.is_empty() || heard().all(|entry| entry.totals == best.totals) && has_witness
    }

    pub fn best(&self) -> &Entry<'a> {
        &self.entries[0]
    }
}

/// Sets each entry's cost. Those that count alike stand together: they share their votes and their best fit.
fn weigh(entries: &mut [Entry], pool: &Pool) {
    let scale = pool.scale;
    let corners = entries.iter().flat_map(|entry| entry.candidate.draft.corners.iter().copied());
    let region = Bounds::around(corners).grown(2.0 / scale);
    let claims = score::claims(pool, region);
    let lengths = entries.iter().flat_map(Entry::lengths).map(|length| (length * scale, 1.0));
    let side = weighted_quantile(lengths, SIDE_QUANTILE).clamp(SIDE_LIMITS[0], SIDE_LIMITS[1]) / scale;
    let alone = |entry: &Entry| {
        let misfit = score::misfit(&entry.cover(pool.scale), entry.main(), &entry.sides, &claims)
            + score::round_misfit(entry.look, pool);
        // The other figures there explain their own ink, and cost as much for it.
        let is_there =
            |&span: &usize| region.depth(entry.look.to_picture(entry.look.graph.ends(span)[0])) > 0.0;
        let others = entry.groups[1..].iter().flat_map(Group::spans).filter(is_there).count();
        let share = 1.0 + others as f64 / entry.main().spans().count().max(1) as f64;
        (entry.totals, MISFIT_COST * misfit / side + share * entry.candidate.complexity(), entry.vote)
    };
    let all: Vec<_> = entries.iter().map(alone).collect();
    let least = all.iter().map(|other| other.1).fold(f64::MAX, f64::min);
    for entry in entries {
        let alike = all.iter().filter(|other| other.0 == entry.totals);
        let (cost, votes) =
            alike.fold((f64::MAX, 0.0), |(cost, votes), other| (cost.min(other.1), votes + other.2));
        // The map's mistakes come in stretches, so twice the misfit is not twice the proof.
        entry.cost = SCEPTICISM * (cost - least).ln_1p() - votes.ln();
    }
}
