//! Has hayro interpret a PDF page without drawing it.
//!
//! This refuses a page that would cost too much to render, and collects its text and its thin lines as [`Findings`].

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
use super::content_check::ContentCheck;
use crate::PageText;
use crate::budget::{self, BLENDED_PIXEL_COST, RenderBudget, check_depth};
use crate::hairlines::{self, MIN_STROKE_WIDTH_PX, StrokeWidths};

/// Deepest nesting of clip paths. Each keeps an outline of its own, so a higher value takes more memory; a lower one
/// may refuse real documents, which have about a dozen.
const MAX_CLIP_DEPTH: usize = 200;
/// Deepest nesting of tiles, soft masks and glyphs. Each level can multiply the work, so a higher value allows slower
/// pages; a lower one may refuse real documents, which have two or three.
const MAX_NESTING_DEPTH: usize = 12;
/// Cost of one glyph, or of one rectangular clip, in path segments. A higher value refuses pages of small print; a
/// lower one lets slow pages through.
const GLYPH_COST_SEGMENTS: f64 = 10.0;
/// Cost of one pixel of a gradient, in pixels of flat colour. A higher value refuses shaded illustrations; a lower one
/// lets slow pages through.
const GRADIENT_PIXEL_COST: f64 = 100.0;

/// Largest number of elements in a clip path that is taken for a box, and not charged for its length. A higher value
/// lets complex clips go uncounted; a lower one charges every form for the outline of its bounding box.
const MAX_BOX_ELEMENTS: usize = 6;

type BudgetResult = Result<(), PictureError>;

/// A picture whose pixels are enlarged by more than this factor is shown as blocks, as browsers show it. A lower
/// value makes coarse scans jagged; a higher one blurs boards that have a pixel for each cell.
const MAX_SMOOTH_ZOOM: f64 = 6.0;

/// What the dry run found on a page. All coordinates are in rendered pixels.
#[derive(Default)]
pub struct Findings {
    /// Filled boxes that are too thin to show.
    pub slivers: Vec<Rect>,
    pub stroke_widths: StrokeWidths,
    pub page_text: PageText,
    /// Whether some picture is enlarged by more than [`MAX_SMOOTH_ZOOM`].
    pub has_pixel_art: bool,
    /// Whether a pattern's tile has very thin lines. hayro does not widen those, so they may vanish.
    pub has_tiled_hairlines: bool,
}

/// Interprets a page at `scale` pixels per point. Fails if it exceeds a limit.
pub fn run(page: &Page, scale: f32, content_check: ContentCheck) -> Result<Findings, PictureError> {
    let (width, height) = page.render_dimensions();
    let page_bounds = Rect::new(0.0, 0.0, (width * scale).into(), (height * scale).into());
    let transform = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
    let mut dry_run = DryRun {
        content_check,
        work: RenderBudget::new(),
        clips: vec![page_bounds],
        open_groups: 0.0,
        depth: 0,
        masks: HashSet::new(),
        is_in_tile: false,
        found: Findings::default(),
        outcome: Ok(()),
    };
    let cache = InterpreterCache::new();
    let mut context =
        Context::new(transform, page_bounds, &cache, page.xref(), InterpreterSettings::default());
    interpret_page(page, &mut context, &mut dry_run);
    dry_run.outcome.map(|()| dry_run.found)
}

/// A hayro device that counts work instead of drawing.
struct DryRun {
    content_check: ContentCheck,
    work: RenderBudget,
    /// The box that can be drawn in, at each depth. The first is the page.
    clips: Vec<Rect>,
    /// Number of transparency groups that are open.
    open_groups: f64,
    /// Number of tiles, soft masks and glyphs that are being interpreted.
    depth: usize,
    /// The soft masks charged so far. hayro draws each only once.
    masks: HashSet<u128>,
    is_in_tile: bool,
    found: Findings,
    /// The first limit that was exceeded, if any.
    outcome: BudgetResult,
}

impl DryRun {
    /// Runs `step` unless a limit has been exceeded. The interpreter cannot be stopped, so the rest is skipped instead.
    fn step(&mut self, step: impl FnOnce(&mut Self) -> BudgetResult) {
        if self.outcome.is_ok() {
            let outcome = step(self);
            self.outcome = self.outcome.clone().and(outcome);
        }
    }

    fn visible(&self, bounds: Rect) -> Rect {
        self.clips.last().map_or(bounds, |clip| clip.intersect(bounds))
    }

    /// Charges for a path, measured along its control polygon, and returns its length in pixels.
    fn charge_path(&mut self, path: &BezPath, transform: Affine, dashes: f64) -> Result<f64, PictureError> {
        let segment_lengths =
            path.segments().map(|segment| (transform * segment).to_cubic()).map(|segment| {
                segment.start().distance(segment.p1)
                    + segment.p1.distance(segment.p2)
                    + segment.p2.distance(segment.end())
            });
        self.work.charge_outline(segment_lengths, self.clips[0].size().to_vec2().hypot(), dashes)
    }

    /// Charges `bytes` of content, and runs `interpret` one level deeper.
    fn nested(&mut self, bytes: f64, interpret: impl FnOnce(&mut Self)) -> BudgetResult {
        check_depth(self.depth + 1, MAX_NESTING_DEPTH, "patterns, masks or glyphs")?;
        self.content_check.content.spend(bytes)?;
        self.depth += 1;
        interpret(self);
        self.depth -= 1;
        self.outcome.clone()
    }

    fn charge_mask(&mut self, mask: Option<&SoftMask>) -> BudgetResult {
        let Some(mask) = mask.filter(|mask| self.masks.insert(mask.cache_key())) else { return Ok(()) };
        // Each mask is kept to the end, at one byte per pixel where a layer takes four.
        self.work.layer_pixels.spend(self.clips[0].area() / 4.0)?;
        self.nested(0.0, |dry_run| mask.interpret(dry_run))
    }

    /// Charges for painting `area` pixels.
    fn charge_paint(&mut self, props: &DrawProps, area: f64) -> BudgetResult {
        self.charge_mask(props.soft_mask.as_ref())?;
        let Paint::Pattern(pattern) = &props.paint else {
            let pixel_cost =
                if props.soft_mask.is_some() { BLENDED_PIXEL_COST } else { 1.0 + self.open_groups };
            return self.work.painted_pixels.spend(area * pixel_cost);
        };
        let Pattern::Tiling(tile) = &**pattern else {
            return self.work.painted_pixels.spend(GRADIENT_PIXEL_COST * area);
        };
        self.work.painted_pixels.spend(BLENDED_PIXEL_COST * area)?;
        // Tiles that overlap are drawn once for each that reaches into one step.
        let copies = [(tile.bbox.width(), tile.x_step), (tile.bbox.height(), tile.y_step)]
            .map(|(side, step)| (side / f64::from(step.abs())).ceil());
        (0..(copies[0] * copies[1]) as u64).try_for_each(|_| {
            self.nested(self.content_check.max_tile_bytes.max(1.0), |dry_run| {
                let was_in_tile = std::mem::replace(&mut dry_run.is_in_tile, true);
                tile.interpret(dry_run, tile.matrix, false);
                dry_run.is_in_tile = was_in_tile;
            })
        })
    }

    fn record_fill(&mut self, bounds: Rect) {
        if hairlines::is_sliver(bounds.width(), bounds.height()) {
            self.found.slivers.extend((self.depth == 0).then_some(bounds));
            self.record_line(bounds, bounds.width().min(bounds.height()));
        }
    }

    fn record_letter(&mut self, bounds: Rect, letter: Option<BfString>) {
        match letter.filter(|_| self.depth == 0) {
            Some(BfString::Char(letter)) => self.found.page_text.add(bounds, letter.encode_utf8(&mut [0; 4])),
            Some(BfString::String(letters)) => self.found.page_text.add(bounds, &letters),
            None => {}
        }
    }

    fn record_line(&mut self, bounds: Rect, width: f64) {
        self.found.has_tiled_hairlines |=
            self.is_in_tile && hairlines::is_sliver(width, bounds.size().max_side());
        if self.depth == 0 {
            self.found.stroke_widths.add(bounds, width.max(MIN_STROKE_WIDTH_PX));
        }
    }
}

impl<'a> Device<'a> for DryRun {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.step(|dry_run| {
            let bounds = props.transform.transform_rect_bbox(path.control_box());
            if let DrawMode::Fill(_) | DrawMode::FillAndStroke(..) = mode {
                dry_run.charge_path(path, props.transform, 0.0)?;
                for part in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
                    dry_run.record_fill(props.transform.transform_rect_bbox(part.bounding_box()));
                }
                dry_run.charge_paint(&props, dry_run.visible(bounds).area())?;
            }
            if let DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) = mode {
                let scale = props.transform.determinant().abs().sqrt();
                dry_run.record_line(bounds, scale * f64::from(stroke.line_width));
                let dashes = budget::dashes_per_pixel(&stroke.dash_array, scale);
                let length = dry_run.charge_path(path, props.transform, dashes)?;
                // A pattern is worked out for the whole box.
                let width = scale * f64::from(stroke.line_width);
                let box_area = dry_run.visible(bounds.inflate(width, width)).area();
                let area =
                    if let Paint::Color(_) = props.paint { box_area.min(length * width) } else { box_area };
                dry_run.charge_paint(&props, area)?;
            }
            Ok(())
        });
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        self.step(|dry_run| {
            let mut area = 0.0;
            for glyph in run.glyphs() {
                dry_run.work.strokes.spend(GLYPH_COST_SEGMENTS)?;
                match &**glyph {
                    Glyph::Type3(drawn) => dry_run
                        .nested(dry_run.content_check.max_glyph_bytes, |dry_run| {
                            drawn.interpret(dry_run, props.transform, glyph.transform(), &props.paint)
                        })?,
                    // A font has a thousand units to the em.
                    Glyph::Outline(outline) => {
                        let glyph_bounds = |width: f32| {
                            let letter = Rect::from_origin_size(Point::ZERO, (width.into(), 1000.0));
                            (props.transform * glyph.transform()).transform_rect_bbox(letter)
                        };
                        area += dry_run.visible(glyph_bounds(1000.0)).area();
                        dry_run.record_letter(
                            glyph_bounds(outline.advance_width().unwrap_or(1000.0)),
                            outline.as_unicode(),
                        );
                    }
                }
            }
            dry_run.charge_paint(&props, area)
        });
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step(|dry_run| {
            let bounds = props.transform.transform_rect_bbox(Rect::new(
                0.0,
                0.0,
                image.width().into(),
                image.height().into(),
            ));
            // TeX draws its rules as stencils of one pixel.
            if matches!(image, Image::Stencil(_)) {
                dry_run.record_fill(bounds);
            }
            dry_run.charge_mask(props.soft_mask.as_ref())?;
            let source_pixels = f64::from(image.width()) * f64::from(image.height());
            let is_enlarged = bounds.area() > source_pixels * MAX_SMOOTH_ZOOM.powi(2);
            dry_run.found.has_pixel_art |= is_enlarged && source_pixels > 1.0;
            let pixels = source_pixels + dry_run.visible(bounds).area();
            dry_run.work.painted_pixels.spend(BLENDED_PIXEL_COST * pixels)
        });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.visible(clip.path.control_box()));
        self.step(|dry_run| {
            check_depth(dry_run.clips.len() - 1, MAX_CLIP_DEPTH, "clip paths")?;
            // A box takes next to no time, and most forms have one of the page's size.
            if clip.path.elements().len() > MAX_BOX_ELEMENTS {
                dry_run.charge_path(&clip.path, Affine::IDENTITY, 0.0).map(drop)
            } else {
                dry_run.work.strokes.spend(GLYPH_COST_SEGMENTS)
            }
        });
    }

    fn pop_clip(&mut self) {
        self.clips.truncate((self.clips.len() - 1).max(1));
    }

    fn push_transparency_group(&mut self, _: f32, mask: Option<SoftMask<'a>>, _: BlendMode) {
        self.open_groups += 1.0;
        self.step(|dry_run| dry_run.charge_mask(mask.as_ref()));
    }

    fn pop_transparency_group(&mut self) {
        self.open_groups -= 1.0;
    }
}
