//! Turns what a look found into an exact [`Figure`], and keeps what was decided on the way.

use super::circles;
use super::dots::Dots;
use super::flat::{Camera, Draft, Flat, Homography, Leeway, Locator, Warp, undo_perspective};
use super::grid::{Grid, Ground};
use super::ink::Oval;
use super::look::Look;
use super::reading::{Doubt, Reading};
use super::select::Group;
use super::sketch::Sketch;
use crate::figure::Figure;
use crate::geometry::{Circle, Point, Segment};

/// In a photo, a span is measured again from this unfollowed share. Less risks sound sides; more trusts
/// sides read into shadows.
const FIRM: f64 = 0.5;

/// What is fixed for one picture while its drafts are flattened.
#[derive(Clone, Copy)]
pub struct Setting {
    pub camera: Camera,
    pub exact: bool,
}

/// A draft made into a figure.
pub struct Interpretation {
    pub draft: Draft,
    view: Homography,
    pub flat: Flat,
    pub leeway: Leeway,
    pub locator: Locator,
    circles: Vec<Circle>,
    /// The length, in the flat plane, that is 1 in the figure.
    cell: f64,
    /// The second opinion, which then stands in for the draft's runs.
    pub grid: Option<Grid>,
    /// The figure with the lines around its grid, if those were left out.
    pub untrimmed: Option<Figure>,
    exact: bool,
}

impl Interpretation {
    pub fn of(look: &Look, group: &Group, setting: Setting) -> Self {
        let mut draft = look.draft(&look.selection, &group.spans());
        let view = undo_perspective(&draft, setting.camera);
        // A view in perspective is a photo, however clean its background.
        draft.photo |= view.is_some();
        let view = view.unwrap_or_else(Homography::identity);
        let ovals = circles::belonging(look, (!group.is_simple_shapes()).then(|| group.bounds()));
        let whole = Self::flatten(look, draft, view, &ovals, setting).measured(look, group);
        let is_board = whole.draft.photo && (group.is_written_in() || group.pieces[0].ink.is_border());
        if whole.grid.is_none()
            && is_board
            && let Some(core) = Flat::regular_core(&whole.draft, &view)
        {
            let core = Self::flatten(look, core, view, &ovals, setting).measured(look, group);
            if core.grid.is_some() {
                return Self { untrimmed: whole.figure(), ..core };
            }
        }
        whole
    }

    pub fn of_sketch(look: &Look, sketch: &Sketch, setting: Setting) -> Self {
        Self::flatten(look, sketch.draft.clone(), Homography::identity(), &sketch.ovals, setting)
    }

    fn flatten(look: &Look, draft: Draft, view: Homography, ovals: &[Oval], setting: Setting) -> Self {
        let mut leeway = Leeway::default();
        let flat = Flat::of(&draft, &view, setting.exact, &mut leeway);
        let pairs = || flat.corners.iter().copied().zip(draft.corners.iter().copied());
        let forth = Warp::through(pairs().map(|(flat, seen)| (view.apply(seen), flat)).collect());
        let circles = circles::flattened(ovals, draft.photo, |p| forth.apply(view.apply(look.to_picture(p))));
        let locator = Locator::new(pairs(), &view);
        Self {
            cell: flat.cell(&draft),
            draft,
            view,
            flat,
            leeway,
            locator,
            circles,
            grid: None,
            untrimmed: None,
            exact: setting.exact,
        }
    }

    /// With every side of its lattice measured, if it is a grid.
    fn measured(self, look: &Look, group: &Group) -> Self {
        let graph = &look.selection.graph;
        let sieve = look.sieve(group);
        let firm = group.spans().into_iter().map(|s| graph.spans[s]).filter(|span| {
            (span.unfollowed < FIRM || !self.draft.photo) && !span.doubtful && !sieve.is_pale(span)
        });
        let followed: Vec<_> = firm.map(|span| graph.segment(&span)).collect();
        let others = look
            .selection
            .groups
            .iter()
            .filter(|&other| !std::ptr::eq(other, group) && !other.is_simple_shapes());
        let neighbours: Vec<_> = others.map(|other| &other.pieces[0].hull).collect();
        let written_in = self.draft.photo && group.is_written_in();
        let ground = Ground {
            canvas: &look.canvas,
            locator: &self.locator,
            ink: group.pieces[0].ink,
            written_in,
            followed: &followed,
            neighbours: &neighbours,
        };
        // On squared paper every place has ink.
        let grid = look.ruling.is_none().then(|| Grid::measure(&self.draft, &self.flat, &ground)).flatten();
        Self { grid, ..self }
    }

    /// The figure that `segments` make with this one's circles.
    pub fn with(&self, segments: &[Segment]) -> Option<Figure> {
        let segments: Vec<_> =
            segments.iter().map(|s| Segment::new(s.from / self.cell, s.to / self.cell)).collect();
        let circles: Vec<_> =
            self.circles.iter().map(|c| Circle::new(c.centre / self.cell, c.radius / self.cell)).collect();
        Figure::new(&segments, &circles, &[]).ok()
    }

    pub fn figure(&self) -> Option<Figure> {
        self.with(
            &self.grid.as_ref().map_or_else(|| self.flat.segments(&self.draft), |grid| grid.segments(&[])),
        )
    }

    /// The figure that another draft of the same page makes.
    pub fn redone(&self, draft: &Draft, mut leeway: Leeway) -> Option<Figure> {
        let draft = Draft { photo: self.draft.photo, ..draft.clone() };
        self.with(&Flat::of(&draft, &self.view, self.exact, &mut leeway).segments(&draft))
    }

    /// The reading, as yet without doubts or other figures.
    pub fn into_reading(self, look: &Look) -> Option<Reading> {
        let mut notes = Vec::new();
        if look.view.smoothing > 1 {
            notes.push("sides drawn as two outlines or as dots were read as single lines".to_owned());
        }
        if look.closed_by_rim {
            notes.push("the tiles reach the picture's edge, which was taken as their last side".to_owned());
        }
        if look.ruling.is_some() {
            notes.push("the faint lines were taken for ruled paper and left out".to_owned());
        }
        if let Some(stretch) = self.flat.stretch {
            let (more, way) = if stretch > 1.0 {
                (stretch, "wider than tall")
            } else {
                (1.0 / stretch, "taller than wide")
            };
            notes.push(format!(
                "the cells are {:.0}% {way} and were read as squares; --exact measures them as they are",
                100.0 * (more - 1.0)
            ));
        }
        Some(Reading { notes, ..Reading::new(self.figure()?, self.locator.in_units_of(self.cell)) })
    }
}

pub fn dots(dots: Dots) -> Option<Reading> {
    let places: Vec<Point> = dots.places.iter().map(|place| place.0).collect();
    let circles: Vec<_> = dots
        .radius
        .iter()
        .flat_map(|&radius| places.iter().map(move |&at| Circle::new(at, radius)))
        .collect();
    let doubt = |&at: &Point| Doubt::new(Segment::spot(at), "dot off the lattice");
    let reading = Reading::new(
        Figure::new(&[], &circles, &places).ok()?,
        Locator::new(dots.places.into_iter(), &dots.view),
    );
    Some(Reading { doubts: dots.astray.iter().map(doubt).collect(), ..reading })
}
