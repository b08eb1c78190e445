//! Has hayro go through a page without drawing it, adds up the work, looks out for hairlines, and takes down its
//! text.

use std::collections::HashSet;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, ParamCurve, PathEl, Point, Rect, Shape};

use super::PictureError;
use super::audit::Audit;
use crate::Writing;
use crate::hairlines::{self, FINEST, Pens};
use crate::work::{self, BLENDED, Work, check_depth};

/// Clip paths within each other. Each keeps an outline of its own; documents have a dozen.
const MOST_CLIPS: usize = 200;
/// Tiles, soft masks and glyphs within each other. Each level can multiply the work; documents have two or three.
const MOST_NESTED: usize = 12;
/// A letter takes as long as so many strokes.
const LETTER: f64 = 10.0;
/// A pixel of a gradient takes as long as so many of flat colour.
const SHADED: f64 = 100.0;

type Outcome = Result<(), PictureError>;

/// A picture whose pixels are enlarged by more than this factor is shown as blocks, as browsers show it. A lower
/// value makes coarse scans jagged; a higher one blurs boards that have a pixel for each cell.
const MAX_SMOOTH_ZOOM: f64 = 6.0;

/// What is on a page, in pixels.
#[derive(Default)]
pub struct Findings {
    /// Filled boxes that are too thin to show.
    pub slivers: Vec<Rect>,
    pub pens: Pens,
    pub writing: Writing,
    pub has_pixel_art: bool,
    /// hayro does not widen the lines in a pattern's tile, so these may vanish.
    pub has_tiled_hairlines: bool,
}

/// Refuses a page that is beyond a limit.
pub fn run(page: &Page, scale: f32, audit: Audit) -> Result<Findings, PictureError> {
    let (width, height) = page.render_dimensions();
    let whole = Rect::new(0.0, 0.0, (width * scale).into(), (height * scale).into());
    let transform = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
    let mut rehearsal = Rehearsal {
        audit,
        work: Work::new(),
        clips: vec![whole],
        layers: 0.0,
        depth: 0,
        masks: HashSet::new(),
        is_in_tile: false,
        found: Findings::default(),
        outcome: Ok(()),
    };
    let cache = InterpreterCache::new();
    let mut context = Context::new(transform, whole, &cache, page.xref(), InterpreterSettings::default());
    interpret_page(page, &mut context, &mut rehearsal);
    rehearsal.outcome.map(|()| rehearsal.found)
}

struct Rehearsal {
    audit: Audit,
    work: Work,
    /// The box that can be drawn in, at each depth. The first is the page.
    clips: Vec<Rect>,
    layers: f64,
    depth: usize,
    /// hayro draws each soft mask once.
    masks: HashSet<u128>,
    is_in_tile: bool,
    found: Findings,
    outcome: Outcome,
}

impl Rehearsal {
    /// The interpreter cannot be stopped, but after a refusal it is given nothing more to do.
    fn step(&mut self, step: impl FnOnce(&mut Self) -> Outcome) {
        if self.outcome.is_ok() {
            let outcome = step(self);
            self.outcome = self.outcome.clone().and(outcome);
        }
    }

    fn visible(&self, bounds: Rect) -> Rect {
        self.clips.last().map_or(bounds, |clip| clip.intersect(bounds))
    }

    fn outline(&mut self, path: &BezPath, transform: Affine, dashes: f64) -> Result<f64, PictureError> {
        let legs = path
            .segments()
            .map(|leg| (transform * leg).to_cubic())
            .map(|leg| leg.start().distance(leg.p1) + leg.p1.distance(leg.p2) + leg.p2.distance(leg.end()));
        self.work.outline(legs, self.clips[0].size().to_vec2().hypot(), dashes)
    }

    /// Goes through content of up to so many `bytes`.
    fn nested(&mut self, bytes: f64, interpret: impl FnOnce(&mut Self)) -> Outcome {
        check_depth(self.depth + 1, MOST_NESTED, "patterns, masks or glyphs")?;
        self.audit.content.spend(bytes)?;
        self.depth += 1;
        interpret(self);
        self.depth -= 1;
        self.outcome.clone()
    }

    fn mask(&mut self, mask: Option<&SoftMask>) -> Outcome {
        let Some(mask) = mask.filter(|mask| self.masks.insert(mask.cache_key())) else { return Ok(()) };
        // Each is kept to the end, at a byte a pixel.
        self.work.held.spend(self.clips[0].area() / 4.0)?;
        self.nested(0.0, |rehearsal| mask.interpret(rehearsal))
    }

    fn paint(&mut self, props: &DrawProps, area: f64) -> Outcome {
        self.mask(props.soft_mask.as_ref())?;
        let Paint::Pattern(pattern) = &props.paint else {
            return self
                .work
                .painted
                .spend(area * if props.soft_mask.is_some() { BLENDED } else { 1.0 + self.layers });
        };
        let Pattern::Tiling(tile) = &**pattern else { return self.work.painted.spend(SHADED * area) };
        self.work.painted.spend(BLENDED * area)?;
        // Tiles that overlap are drawn once for each that reaches into one step.
        let copies = [(tile.bbox.width(), tile.x_step), (tile.bbox.height(), tile.y_step)]
            .map(|(side, step)| (side / f64::from(step.abs())).ceil());
        (0..(copies[0] * copies[1]) as u64).try_for_each(|_| {
            self.nested(self.audit.tile.max(1.0), |rehearsal| {
                let was_in_tile = std::mem::replace(&mut rehearsal.is_in_tile, true);
                tile.interpret(rehearsal, tile.matrix, false);
                rehearsal.is_in_tile = was_in_tile;
            })
        })
    }

    fn note_fill(&mut self, bounds: Rect) {
        if hairlines::is_sliver(bounds.width(), bounds.height()) {
            self.found.slivers.extend((self.depth == 0).then_some(bounds));
            self.note_line(bounds, bounds.width().min(bounds.height()));
        }
    }

    fn note_letter(&mut self, place: Rect, letter: Option<BfString>) {
        match letter.filter(|_| self.depth == 0) {
            Some(BfString::Char(letter)) => self.found.writing.add(place, letter.encode_utf8(&mut [0; 4])),
            Some(BfString::String(letters)) => self.found.writing.add(place, &letters),
            None => {}
        }
    }

    fn note_line(&mut self, place: Rect, width: f64) {
        self.found.has_tiled_hairlines |=
            self.is_in_tile && hairlines::is_sliver(width, place.size().max_side());
        if self.depth == 0 {
            self.found.pens.add(place, width.max(FINEST));
        }
    }
}

impl<'a> Device<'a> for Rehearsal {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.step(|rehearsal| {
            let bounds = props.transform.transform_rect_bbox(path.control_box());
            if let DrawMode::Fill(_) | DrawMode::FillAndStroke(..) = mode {
                rehearsal.outline(path, props.transform, 0.0)?;
                for part in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
                    rehearsal.note_fill(props.transform.transform_rect_bbox(part.bounding_box()));
                }
                rehearsal.paint(&props, rehearsal.visible(bounds).area())?;
            }
            if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
                let scale = props.transform.determinant().abs().sqrt();
                rehearsal.note_line(bounds, scale * f64::from(pen.line_width));
                let length =
                    rehearsal.outline(path, props.transform, work::dashes(&pen.dash_array, scale))?;
                // A pattern is worked out for the whole box.
                let width = scale * f64::from(pen.line_width);
                let whole = rehearsal.visible(bounds.inflate(width, width)).area();
                rehearsal.paint(
                    &props,
                    if let Paint::Color(_) = props.paint { whole.min(length * width) } else { whole },
                )?;
            }
            Ok(())
        });
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        self.step(|rehearsal| {
            let mut area = 0.0;
            for glyph in run.glyphs() {
                rehearsal.work.strokes.spend(LETTER)?;
                match &**glyph {
                    Glyph::Type3(drawn) => rehearsal.nested(rehearsal.audit.glyph, |rehearsal| {
                        drawn.interpret(rehearsal, props.transform, glyph.transform(), &props.paint)
                    })?,
                    // A font has a thousand units to the em.
                    Glyph::Outline(outline) => {
                        let place = |width: f32| {
                            let letter = Rect::from_origin_size(Point::ZERO, (width.into(), 1000.0));
                            (props.transform * glyph.transform()).transform_rect_bbox(letter)
                        };
                        area += rehearsal.visible(place(1000.0)).area();
                        rehearsal.note_letter(
                            place(outline.advance_width().unwrap_or(1000.0)),
                            outline.as_unicode(),
                        );
                    }
                }
            }
            rehearsal.paint(&props, area)
        });
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step(|rehearsal| {
            let bounds = props.transform.transform_rect_bbox(Rect::new(
                0.0,
                0.0,
                image.width().into(),
                image.height().into(),
            ));
            // TeX draws its rules as stencils of one pixel.
            if matches!(image, Image::Stencil(_)) {
                rehearsal.note_fill(bounds);
            }
            rehearsal.mask(props.soft_mask.as_ref())?;
            let own = f64::from(image.width()) * f64::from(image.height());
            let is_enlarged = bounds.area() > own * MAX_SMOOTH_ZOOM.powi(2);
            rehearsal.found.has_pixel_art |= is_enlarged && own > 1.0;
            rehearsal.work.painted.spend(BLENDED * (own + rehearsal.visible(bounds).area()))
        });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.visible(clip.path.control_box()));
        self.step(|rehearsal| {
            check_depth(rehearsal.clips.len() - 1, MOST_CLIPS, "clip paths")?;
            // A box takes next to no time, and most forms have one of the page's size.
            if clip.path.elements().len() > 6 {
                rehearsal.outline(&clip.path, Affine::IDENTITY, 0.0).map(drop)
            } else {
                rehearsal.work.strokes.spend(LETTER)
            }
        });
    }

    fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    fn push_transparency_group(&mut self, _: f32, mask: Option<SoftMask<'a>>, _: BlendMode) {
        self.layers += 1.0;
        self.step(|rehearsal| rehearsal.mask(mask.as_ref()));
    }

    fn pop_transparency_group(&mut self) {
        self.layers -= 1.0;
    }
}
