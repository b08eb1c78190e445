//! Walks resvg's tree of a drawing without drawing it.
//!
//! This refuses a drawing that would cost too much to render, finds lines that are too thin, and records the scale at
//! which each embedded picture is shown.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::{ClipPath, Group, ImageKind, Mask, Node, Paint, Path, Tree};

use super::PictureError;
use crate::budget::{self, BLENDED_PIXEL_COST, RenderBudget};
use crate::hairlines::{self, StrokeWidths};

/// The factor of the picture's width and height to which resvg limits a layer.
const MAX_LAYER_SIZE_FACTOR: f64 = 5.0;
/// Cost of one pixel of a filter such as a blur, in pixels of flat colour. A higher value refuses drawings with a few
/// shadows; a lower one lets slow ones through.
const FILTER_PIXEL_COST: f64 = 100.0;
/// Cost of each pair of a path's edges that share a row, in pixels of flat colour: the rasteriser keeps them sorted. A
/// higher value refuses long paths that are quick enough; a lower one lets slow ones through.
const EDGE_PAIR_COST: f64 = 4.0;

type BudgetResult = Result<(), PictureError>;

/// The state and the findings of a dry run.
pub struct DryRun {
    work: RenderBudget,
    /// Width and height of the rendered picture, in pixels.
    picture_size: [f64; 2],
    /// Whether a filled shape is too thin to show.
    has_slivers: bool,
    stroke_widths: StrokeWidths,
    /// The largest scale at which each PNG file is shown, by its address in memory.
    scales: HashMap<*const Vec<u8>, f64>,
}

/// The sizes of the open layers, in pixels.
#[derive(Clone, Copy)]
struct Layers {
    /// The layer that is being drawn on.
    top: f64,
    /// All open layers together, without the picture itself.
    total: f64,
}

impl DryRun {
    /// Adds up the cost of rendering `tree` at the given size. Fails if that exceeds a limit.
    pub fn run(tree: &Tree, transform: Transform, (width, height): (u32, u32)) -> Result<Self, PictureError> {
        let (picture_size, work) = ([width, height].map(f64::from), RenderBudget::new());
        let mut dry_run = Self {
            work,
            picture_size,
            has_slivers: false,
            stroke_widths: StrokeWidths::default(),
            scales: HashMap::new(),
        };
        dry_run.children(
            tree.root(),
            transform,
            Layers { top: picture_size[0] * picture_size[1], total: 0.0 },
        )?;
        Ok(dry_run)
    }

    /// The message for lines that may be too thin to read, if there are any.
    pub fn flaw(&self) -> Option<&'static str> {
        (self.has_slivers.then_some("lines that are too thin to see"))
            .or(self.stroke_widths.has_hairline_touching_bold_line().then_some(hairlines::BESIDE_BOLD_LINES))
    }

    /// The largest scale at which an embedded picture is shown.
    pub fn scale_of(&self, picture: &ImageKind) -> f32 {
        let ImageKind::PNG(file) = picture else { return 1.0 };
        self.scales.get(&Arc::as_ptr(file)).map_or(0.0, |&scale| scale as f32)
    }

    fn children(&mut self, group: &Group, transform: Transform, layers: Layers) -> BudgetResult {
        group.children().iter().try_for_each(|node| match node {
            Node::Group(group) => self.group(group, transform, layers),
            Node::Text(text) => {
                let had_slivers = self.has_slivers;
                self.group(text.flattened(), transform, layers).map(|()| self.has_slivers = had_slivers)
            }
            Node::Path(path) if path.is_visible() => self.path(path, transform, layers),
            Node::Path(_) => Ok(()),
            Node::Image(image) => match image.kind() {
                ImageKind::SVG(tree) => {
                    let layers = self.open_layer(layers.top, layers)?;
                    self.children(tree.root(), transform, layers)
                }
                kind => {
                    if let ImageKind::PNG(file) = kind {
                        let largest = self.scales.entry(Arc::as_ptr(file)).or_default();
                        *largest = largest.max(scale(transform));
                    }
                    let source_pixels = f64::from(image.size().width() * image.size().height());
                    let area = self.area(Some(image.bounding_box()), transform).min(layers.top);
                    self.work.painted_pixels.spend(BLENDED_PIXEL_COST * (source_pixels + 4.0 * area))
                }
            },
        })
    }

    fn group(&mut self, group: &Group, transform: Transform, mut layers: Layers) -> BudgetResult {
        let transform = transform.pre_concat(group.transform());
        if group.should_isolate() {
            let bounds = group.layer_bounding_box().map(|area| area.to_rect());
            layers = self.open_layer(self.area(bounds, transform), layers)?;
        }
        group.filters().iter().try_for_each(|filter| self.filter(filter, transform, layers))?;
        group.clip_path().map_or(Ok(()), |clip| self.clip(clip, transform, layers))?;
        group.mask().map_or(Ok(()), |mask| self.mask(mask, transform, layers))?;
        self.children(group, transform, layers)
    }

    /// Charges for opening a layer of `top` pixels over those `under` it.
    fn open_layer(&mut self, top: f64, under: Layers) -> Result<Layers, PictureError> {
        self.work.layer_pixels.check_room(under.total + top)?;
        self.work.painted_pixels.spend(BLENDED_PIXEL_COST * top)?;
        Ok(Layers { top, total: under.total + top })
    }

    fn clip(&mut self, clip: &ClipPath, transform: Transform, layers: Layers) -> BudgetResult {
        let (layers, had_slivers) = (self.open_layer(layers.top, layers)?, self.has_slivers);
        self.children(clip.root(), transform.pre_concat(clip.transform()), layers)?;
        self.has_slivers = had_slivers;
        clip.clip_path().map_or(Ok(()), |clip| self.clip(clip, transform, layers))
    }

    fn mask(&mut self, mask: &Mask, transform: Transform, layers: Layers) -> BudgetResult {
        let layers = self.open_layer(layers.top, layers)?;
        self.children(mask.root(), transform, layers)?;
        mask.mask().map_or(Ok(()), |mask| self.mask(mask, transform, layers))
    }

    fn filter(&mut self, filter: &Filter, transform: Transform, mut layers: Layers) -> BudgetResult {
        for primitive in filter.primitives() {
            // Each result is kept to the end.
            layers = self.open_layer(layers.top, layers)?;
            let neighbours = match primitive.kind() {
                Kind::ConvolveMatrix(convolve) => {
                    f64::from(convolve.matrix().columns()) * f64::from(convolve.matrix().rows())
                }
                Kind::Morphology(shape) => {
                    4.0 * f64::from(shape.radius_x().get() * shape.radius_y().get())
                        * scale(transform).powi(2)
                }
                Kind::Turbulence(noise) => FILTER_PIXEL_COST * f64::from(noise.num_octaves()),
                Kind::Image(image) => self.children(image.root(), transform, layers).map(|()| 0.0)?,
                _ => 0.0,
            };
            self.work.painted_pixels.spend(layers.top * (FILTER_PIXEL_COST + 4.0 * neighbours))?;
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, transform: Transform, layers: Layers) -> BudgetResult {
        let (scale, diagonal) = (scale(transform), libm::hypot(self.picture_size[0], self.picture_size[1]));
        let segment_lengths =
            || path.data().points().windows(2).map(|ends| scale * f64::from(ends[0].distance(ends[1])));
        let area = self.area(Some(path.data().bounds()), transform).min(layers.top);
        if let Some(fill) = path.fill() {
            let length = self.work.charge_outline(segment_lengths(), diagonal, 0.0)?;
            self.paint(fill.paint(), area, length, transform, layers)?;
            let is_visible = path.stroke().is_none() && fill.opacity().get() > 0.0;
            self.has_slivers |= is_visible && has_sliver(path, scale);
        }
        if let Some(stroke) = path.stroke() {
            let dashes = budget::dashes_per_pixel(stroke.dasharray().unwrap_or_default(), scale);
            let length = self.work.charge_outline(segment_lengths(), diagonal, dashes)?;
            let width = scale * f64::from(stroke.width().get());
            // A hairline that was widened has left an invisible stroke of its true width.
            let is_visible = stroke.opacity().get() > 0.0 || width < hairlines::MIN_STROKE_WIDTH_PX;
            if let Some(bounds) = path.data().bounds().transform(transform).filter(|_| is_visible) {
                self.stroke_widths.add(super::to_rect(bounds), width);
            }
            let area = (length * width).min(layers.top);
            self.paint(stroke.paint(), area, 2.0 * length, transform, layers)?;
        }
        Ok(())
    }

    /// Charges for painting `area` pixels inside edges whose total length is `edges` pixels.
    fn paint(
        &mut self,
        paint: &Paint,
        area: f64,
        edges: f64,
        transform: Transform,
        layers: Layers,
    ) -> BudgetResult {
        let edges_per_row = edges / self.picture_size[0].max(self.picture_size[1]);
        let weight = if matches!(paint, Paint::Color(_)) { 1.0 } else { BLENDED_PIXEL_COST };
        self.work.painted_pixels.spend(weight * area + EDGE_PAIR_COST * edges_per_row * edges_per_row)?;
        let Paint::Pattern(pattern) = paint else { return Ok(()) };
        let (scale_x, scale_y) = transform.pre_concat(pattern.transform()).get_scale();
        let tile = f64::from(pattern.rect().width() * scale_x) * f64::from(pattern.rect().height() * scale_y);
        let layers = self.open_layer(tile, layers)?;
        self.children(pattern.root(), Transform::from_scale(scale_x, scale_y), layers)
    }

    /// Returns the area of `bounds` in pixels, limited as resvg limits a layer.
    fn area(&self, bounds: Option<Rect>, transform: Transform) -> f64 {
        let side = |side: f32, whole: f64| f64::from(side).min(MAX_LAYER_SIZE_FACTOR * whole);
        let placed = bounds.and_then(|bounds| bounds.transform(transform));
        placed.map_or(0.0, |placed| {
            side(placed.width(), self.picture_size[0]) * side(placed.height(), self.picture_size[1])
        })
    }
}

fn scale(transform: Transform) -> f64 {
    let (scale_x, scale_y) = transform.get_scale();
    scale_x.max(scale_y).into()
}

/// Whether a subpath of a filled path is a horizontal or vertical line too thin to show.
fn has_sliver(path: &Path, scale: f64) -> bool {
    let mut subpaths: Vec<Vec<_>> = Vec::new();
    for segment in path.data().segments() {
        use resvg::tiny_skia::PathSegment::{Close, CubicTo, LineTo, MoveTo, QuadTo};
        match segment {
            MoveTo(start) => subpaths.push(vec![start]),
            LineTo(to) => subpaths.last_mut().into_iter().for_each(|subpath| subpath.push(to)),
            QuadTo(control, to) | CubicTo(control, _, to) => {
                subpaths.last_mut().into_iter().for_each(|subpath| subpath.extend([control, to]))
            }
            Close => {}
        }
    }
    let polygons = subpaths.iter().filter(|subpath| subpath.len() > 3);
    polygons.filter_map(|points| Rect::from_points(points)).any(|bounds| {
        let [width, height] = [bounds.width(), bounds.height()].map(|side| scale * f64::from(side));
        width.min(height) > 0.0 && hairlines::is_sliver(width, height)
    })
}
