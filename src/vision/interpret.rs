//! Turns a group of pieces into a [`Reading`].

use super::draft::Draft;
use super::flat::{Camera, Flat, Homography, Leeway, Locator, undo_perspective};
use super::grid::{Grid, Ground};
use super::look::Look;
use super::reading::Reading;
use super::select::Group;
use crate::figure::Figure;

/// What is fixed for one picture while its drafts are flattened.
#[derive(Clone, Copy)]
pub struct Setting {
    pub camera: Camera,
    pub exact: bool,
}

/// A draft made into a figure, with what was decided on the way.
pub struct Interpretation {
    pub draft: Draft,
    pub view: Homography,
    pub flat: Flat,
    pub leeway: Leeway,
    pub locator: Locator,
    pub grid: Option<Grid>,
    /// The figure with the lines around its grid, if those were left out.
    pub untrimmed: Option<Figure>,
    pub figure: Figure,
    exact: bool,
}

impl Interpretation {
    pub fn of(look: &Look, group: &Group, setting: Setting) -> Option<Self> {
        let draft = look.draft(&look.selection, &group.spans());
        let view = undo_perspective(&draft, setting.camera).unwrap_or_else(Homography::identity);
        let mut leeway = Leeway::default();
        let ink = group.pieces[0].ink;
        let written_in = look.canvas.photo && group.is_written_in();
        let flat = Flat::of(&draft, &view, setting.exact, &mut leeway);
        trace!("view {view:?} lattice {} stretch {:?} faithful {} runs {}", flat.on_lattice.contains(&true), flat.stretch, flat.faithful, draft.runs.len());
        let locator = Locator::new(flat.corners.iter().copied().zip(draft.corners.iter().copied()), &view);
        let graph = &look.selection.graph;
        let followed = group.spans().into_iter().map(|s| graph.spans[s]).filter(|span| span.unfollowed < 0.5 && !span.doubtful);
        let followed: Vec<_> = followed.map(|span| graph.segment(&span)).collect();
        let ground = Ground { followed: &followed, canvas: &look.canvas, locator: &locator, ink, written_in };
        // On squared paper every place has ink.
        let grid = if look.ruling.is_some() { None } else { Grid::measure(&draft, &flat, &ground) };
        if grid.is_none() && (written_in || look.canvas.photo && ink.is_border())
            && let Some(core) = Flat::regular_core(&draft, &view)
        {
            let mut leeway = Leeway::default();
            let inner = Flat::of(&core, &view, setting.exact, &mut leeway);
            let locator = Locator::new(inner.corners.iter().copied().zip(core.corners.iter().copied()), &view);
            if let Some(grid) = Grid::measure(&core, &inner, &Ground { locator: &locator, ..ground }) {
                let untrimmed = Figure::new(&flat.segments(&draft), &[], &[]).ok();
                let figure = Figure::new(&grid.segments(&[]), &[], &[]).ok()?;
                return Some(Self { draft: core, view, flat: inner, leeway, locator, grid: Some(grid), untrimmed, figure, exact: setting.exact });
            }
        }
        let segments = grid.as_ref().map_or_else(|| flat.segments(&draft), |grid| grid.segments(&[]));
        let figure = Figure::new(&segments, &[], &[]).ok()?;
        Some(Self { draft, view, flat, leeway, locator, grid, untrimmed: None, figure, exact: setting.exact })
    }

    /// The figure that another draft of the same page makes.
    pub fn redone(&self, draft: &Draft, mut leeway: Leeway) -> Option<Figure> {
        if draft.runs.is_empty() {
            return Figure::new(&[], &[], &[]).ok();
        }
        Figure::new(&Flat::of(draft, &self.view, self.exact, &mut leeway).segments(draft), &[], &[]).ok()
    }

    /// The reading, as yet without doubts or other figures.
    pub fn into_reading(self, look: &Look, group: &Group) -> Reading {
        let mut notes = Vec::new();
        if look.closed_by_rim {
            notes.push("the tiles reach the picture's edge, which was taken as their last side".to_owned());
        }
        if look.ruling.is_some() {
            notes.push("the faint lines were taken for ruled paper and left out".to_owned());
        }
        if let Some(stretch) = self.flat.stretch {
            let (more, way) = if stretch > 1.0 { (stretch, "wider than tall") } else { (1.0 / stretch, "taller than wide") };
            notes.push(format!("the cells are {:.0}% {way} and were read as squares; --exact measures them as they are", 100.0 * (more - 1.0)));
        }
        Reading {
            locator: self.locator,
            figure: self.figure,
            stroke_width: group.pieces[0].ink.width / look.canvas.placement.scale,
            notes,
            doubts: Vec::new(),
            others: Vec::new(),
        }
    }
}
