//! Goes through a drawing as resvg would, adds up the work, and looks out for hairlines.

use std::collections::HashMap;
use std::sync::Arc;

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::{ClipPath, Group, ImageKind, Mask, Node, Paint, Path, Tree};

use super::PictureError;
use crate::hairlines::{self, Pens};
use crate::work::{self, BLENDED, Work};

/// resvg cuts a layer down to this many times the picture's width and height.
const LARGEST_LAYER: f64 = 5.0;
/// A pixel of a blur or a like filter takes as long as so many of flat colour.
const FILTERED: f64 = 100.0;
/// The edges of one outline are kept sorted along each row, which takes this long, in pixels of flat colour, for every
/// two of them that lie side by side.
const CROSSING: f64 = 4.0;

type Outcome = Result<(), PictureError>;

pub struct Cost {
    work: Work,
    picture: [f64; 2],
    /// Whether a filled shape is too thin to show.
    has_slivers: bool,
    pens: Pens,
    /// The largest scale at which each PNG file is shown, by its address in memory.
    scales: HashMap<*const Vec<u8>, f64>,
}

/// In pixels.
#[derive(Clone, Copy)]
struct Layers {
    /// The one that is drawn on.
    top: f64,
    held: f64,
}

impl Cost {
    /// Of drawing `tree` on a picture of some size. Refuses one that is beyond a limit.
    pub fn of(tree: &Tree, transform: Transform, (width, height): (u32, u32)) -> Result<Self, PictureError> {
        let (picture, work) = ([width, height].map(f64::from), Work::new());
        let mut cost =
            Self { work, picture, has_slivers: false, pens: Pens::default(), scales: HashMap::new() };
        cost.children(tree.root(), transform, Layers { top: picture[0] * picture[1], held: 0.0 })?;
        Ok(cost)
    }

    /// Why some lines may be lost.
    pub fn flaw(&self) -> Option<&'static str> {
        (self.has_slivers.then_some("filled lines too fine to be seen"))
            .or(self.pens.clash().then_some(hairlines::FLAW))
    }

    /// The largest scale at which an embedded picture is shown.
    pub fn scale_of(&self, picture: &ImageKind) -> f32 {
        let ImageKind::PNG(file) = picture else { return 1.0 };
        self.scales.get(&Arc::as_ptr(file)).map_or(0.0, |&scale| scale as f32)
    }

    fn children(&mut self, group: &Group, transform: Transform, layers: Layers) -> Outcome {
        group.children().iter().try_for_each(|node| match node {
            Node::Group(group) => self.group(group, transform, layers),
            Node::Text(text) => {
                let before = self.has_slivers;
                self.group(text.flattened(), transform, layers).map(|()| self.has_slivers = before)
            }
            Node::Path(path) if path.is_visible() => self.path(path, transform, layers),
            Node::Path(_) => Ok(()),
            Node::Image(image) => match image.kind() {
                ImageKind::SVG(tree) => {
                    let layers = self.layer(layers.top, layers)?;
                    self.children(tree.root(), transform, layers)
                }
                kind => {
                    if let ImageKind::PNG(file) = kind {
                        let largest = self.scales.entry(Arc::as_ptr(file)).or_default();
                        *largest = largest.max(scale(transform));
                    }
                    let own = f64::from(image.size().width() * image.size().height());
                    let area = self.area(Some(image.bounding_box()), transform).min(layers.top);
                    self.work.painted.spend(BLENDED * (own + 4.0 * area))
                }
            },
        })
    }

    fn group(&mut self, group: &Group, transform: Transform, mut layers: Layers) -> Outcome {
        let transform = transform.pre_concat(group.transform());
        if group.should_isolate() {
            layers = self
                .layer(self.area(group.layer_bounding_box().map(|area| area.to_rect()), transform), layers)?;
        }
        group.filters().iter().try_for_each(|filter| self.filter(filter, transform, layers))?;
        group.clip_path().map_or(Ok(()), |clip| self.clip(clip, transform, layers))?;
        group.mask().map_or(Ok(()), |mask| self.mask(mask, transform, layers))?;
        self.children(group, transform, layers)
    }

    /// One more layer, of so many pixels.
    fn layer(&mut self, top: f64, under: Layers) -> Result<Layers, PictureError> {
        self.work.held.admits(under.held + top)?;
        self.work.painted.spend(BLENDED * top)?;
        Ok(Layers { top, held: under.held + top })
    }

    fn clip(&mut self, clip: &ClipPath, transform: Transform, layers: Layers) -> Outcome {
        let (layers, before) = (self.layer(layers.top, layers)?, self.has_slivers);
        self.children(clip.root(), transform.pre_concat(clip.transform()), layers)?;
        self.has_slivers = before;
        clip.clip_path().map_or(Ok(()), |clip| self.clip(clip, transform, layers))
    }

    fn mask(&mut self, mask: &Mask, transform: Transform, layers: Layers) -> Outcome {
        let layers = self.layer(layers.top, layers)?;
        self.children(mask.root(), transform, layers)?;
        mask.mask().map_or(Ok(()), |mask| self.mask(mask, transform, layers))
    }

    fn filter(&mut self, filter: &Filter, transform: Transform, mut layers: Layers) -> Outcome {
        for primitive in filter.primitives() {
            // Each result is kept to the end.
            layers = self.layer(layers.top, layers)?;
            let neighbours = match primitive.kind() {
                Kind::ConvolveMatrix(convolve) => {
                    f64::from(convolve.matrix().columns()) * f64::from(convolve.matrix().rows())
                }
                Kind::Morphology(shape) => {
                    4.0 * f64::from(shape.radius_x().get() * shape.radius_y().get())
                        * scale(transform).powi(2)
                }
                Kind::Turbulence(noise) => FILTERED * f64::from(noise.num_octaves()),
                Kind::Image(image) => self.children(image.root(), transform, layers).map(|()| 0.0)?,
                _ => 0.0,
            };
            self.work.painted.spend(layers.top * (FILTERED + 4.0 * neighbours))?;
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, transform: Transform, layers: Layers) -> Outcome {
        let (scale, reach) = (scale(transform), libm::hypot(self.picture[0], self.picture[1]));
        let legs =
            || path.data().points().windows(2).map(|ends| scale * f64::from(ends[0].distance(ends[1])));
        let area = self.area(Some(path.data().bounds()), transform).min(layers.top);
        if let Some(fill) = path.fill() {
            let length = self.work.outline(legs(), reach, 0.0)?;
            self.paint(fill.paint(), area, length, transform, layers)?;
            let is_seen = path.stroke().is_none() && fill.opacity().get() > 0.0;
            self.has_slivers |= is_seen && has_sliver(path, scale);
        }
        if let Some(stroke) = path.stroke() {
            let dashes = work::dashes(stroke.dasharray().unwrap_or_default(), scale);
            let length = self.work.outline(legs(), reach, dashes)?;
            let width = scale * f64::from(stroke.width().get());
            // A hairline that was widened has left an invisible stroke of its true width.
            let is_seen = stroke.opacity().get() > 0.0 || width < hairlines::FINEST;
            if let Some(place) = path.data().bounds().transform(transform).filter(|_| is_seen) {
                self.pens.add(super::to_rect(place), width);
            }
            let area = (length * width).min(layers.top);
            self.paint(stroke.paint(), area, 2.0 * length, transform, layers)?;
        }
        Ok(())
    }

    fn paint(
        &mut self,
        paint: &Paint,
        area: f64,
        edges: f64,
        transform: Transform,
        layers: Layers,
    ) -> Outcome {
        let abreast = edges / self.picture[0].max(self.picture[1]);
        let weight = if matches!(paint, Paint::Color(_)) { 1.0 } else { BLENDED };
        self.work.painted.spend(weight * area + CROSSING * abreast * abreast)?;
        let Paint::Pattern(pattern) = paint else { return Ok(()) };
        let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
        let tile = f64::from(pattern.rect().width() * across) * f64::from(pattern.rect().height() * down);
        let layers = self.layer(tile, layers)?;
        self.children(pattern.root(), Transform::from_scale(across, down), layers)
    }

    fn area(&self, bounds: Option<Rect>, transform: Transform) -> f64 {
        let side = |side: f32, whole: f64| f64::from(side).min(LARGEST_LAYER * whole);
        let placed = bounds.and_then(|bounds| bounds.transform(transform));
        placed.map_or(0.0, |placed| {
            side(placed.width(), self.picture[0]) * side(placed.height(), self.picture[1])
        })
    }
}

fn scale(transform: Transform) -> f64 {
    let (across, down) = transform.get_scale();
    across.max(down).into()
}

/// Whether a part of a filled outline is a level or plumb hairline.
fn has_sliver(path: &Path, scale: f64) -> bool {
    let mut parts: Vec<Vec<_>> = Vec::new();
    for segment in path.data().segments() {
        use resvg::tiny_skia::PathSegment::{Close, CubicTo, LineTo, MoveTo, QuadTo};
        match segment {
            MoveTo(start) => parts.push(vec![start]),
            LineTo(to) => parts.last_mut().into_iter().for_each(|part| part.push(to)),
            QuadTo(by, to) | CubicTo(by, _, to) => {
                parts.last_mut().into_iter().for_each(|part| part.extend([by, to]))
            }
            Close => {}
        }
    }
    parts.iter().filter(|part| part.len() > 3).filter_map(|part| Rect::from_points(part)).any(|bounds| {
        let [width, height] = [bounds.width(), bounds.height()].map(|side| scale * f64::from(side));
        width.min(height) > 0.0 && hairlines::is_sliver(width, height)
    })
}
