//! Separates the writing in a cell from the cell's borders, its neighbours' digits and specks of dirt.

use std::ops::Range;

use image::imageops::rotate270;
use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::float_image::{FloatImage, image_from_fn};
use super::patch::{CELL_SIDE_PX, MARGIN_PX};
use gridcount_figure::stats::{SortByNumber, quantile};

/// Smallest share of a cell's side that a border covers. A higher value loses a border that is a little slanted; a
/// lower one takes a row of digits for a border.
const MIN_BORDER_COVER: f32 = 0.8;
/// Smallest contrast of a border, as a share of the paper's brightness. A higher value leaves a faint border in the
/// cell; a lower one takes grain for a border.
const MIN_BORDER_CONTRAST: f32 = 0.03;
/// The share of its peak darkness at which a border ends. A higher value leaves a fringe that joins the digits; a lower
/// one eats into the digits in a blurred photo.
const BORDER_FADE: f32 = 0.3;
/// The quantile of a cell's pixels that is taken as its darkest ink. A higher value lets one speck decide; a lower one
/// understates small, thin writing.
const DARKEST_QUANTILE: f32 = 0.995;
/// The share of the darkest ink above which a pixel belongs to a stroke. A higher value breaks the hairlines of a serif
/// font; a lower one joins strokes to shadows.
const STROKE_LEVEL: f32 = 0.33;
/// A blob that stays within this distance of a border, in patch pixels, is dropped. A higher value loses a digit that
/// is written against the border; a lower one keeps scraps of the border or of a neighbour's digit.
const BORDER_ZONE_PX: u32 = CELL_SIDE_PX / 9;
/// A blob with less than this share of the heaviest blob's ink is a speck, unless it nearly touches the writing. A
/// higher value loses a minus sign; a lower one takes dirt for one.
const SPECK_SHARE: f32 = 0.1;
/// Largest gap between two blobs of one number, as a share of the heaviest blob's longer side. A higher value joins
/// stray marks to the number; a lower one drops a digit that stands apart.
const MAX_GAP: f32 = 0.8;
/// Smallest size of writing, in patch pixels. A higher value loses small digits; a lower one tries to read dots.
const MIN_SIZE_PX: u32 = CELL_SIDE_PX / 8;
/// The margin around the writing's box that is kept with it, in patch pixels. A higher value keeps dirt; a lower one
/// clips the soft edges of strokes.
const SOFT_EDGE_PX: u32 = 4;

/// What is written in one cell.
#[derive(Clone)]
pub(super) struct Writing {
    /// The patch with all other ink erased.
    pub ink: FloatImage,
    /// The darkest ink, as a share of the paper's light.
    pub contrast: f32,
    /// The longer side of its box, in pixels.
    pub size: u32,
    /// Whether all of it lies in one quarter of the cell.
    pub is_in_corner: bool,
}

impl Writing {
    /// The same writing after a quarter turn anticlockwise.
    pub fn turned(&self) -> Self {
        Self { ink: rotate270(&self.ink), ..*self }
    }
}

/// A box in a patch.
#[derive(Clone)]
pub(super) struct PixelBox {
    pub x: Range<u32>,
    pub y: Range<u32>,
}

impl PixelBox {
    pub fn pixel(x: u32, y: u32) -> Self {
        Self { x: x..x + 1, y: y..y + 1 }
    }

    pub fn union(self, other: Self) -> Self {
        let union = |a: Range<u32>, b: Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        Self { x: union(self.x, other.x), y: union(self.y, other.y) }
    }

    fn contains(&self, x: u32, y: u32) -> bool {
        self.x.contains(&x) && self.y.contains(&y)
    }

    fn shrunk(&self, by: u32) -> Self {
        Self { x: self.x.start + by..self.x.end - by, y: self.y.start + by..self.y.end - by }
    }

    /// The number of empty pixels between two boxes, across and down.
    fn gaps(&self, other: &Self) -> [u32; 2] {
        let gap = |a: &Range<u32>, b: &Range<u32>| a.start.max(b.start).saturating_sub(a.end.min(b.end));
        [gap(&self.x, &other.x), gap(&self.y, &other.y)]
    }

    /// Whether it is thin and runs right across the cell's `interior`, as a misplaced border or a crease does.
    fn is_line_across(&self, interior: &Self) -> bool {
        let is_thin = |range: &Range<u32>| range.len() <= 2 * BORDER_ZONE_PX as usize;
        (self.x == interior.x && is_thin(&self.y)) || (self.y == interior.y && is_thin(&self.x))
    }

    fn longer_side(&self) -> u32 {
        self.x.len().max(self.y.len()) as u32
    }
}

/// One connected stroke or smudge.
#[derive(Clone)]
struct Blob {
    label: u32,
    area: PixelBox,
    /// The sum of its pixels' ink.
    weight: f32,
    reaches_middle: bool,
}

/// Finds the writing in a patch, if there is any. The caller decides whether it is too faint to count.
pub(super) fn find(patch: &FloatImage) -> Option<Writing> {
    let (width, height) = patch.dimensions();
    let interior = PixelBox {
        x: between_borders(width, height, |x, y| patch[(x, y)][0]),
        y: between_borders(height, width, |y, x| patch[(x, y)][0]),
    };
    let middle = interior.shrunk(BORDER_ZONE_PX);
    let inner = patch.enumerate_pixels().filter(|&(x, y, _)| middle.contains(x, y));
    let contrast = quantile(inner.map(|(.., ink)| ink[0]), DARKEST_QUANTILE);

    let is_stroke = |x, y| interior.contains(x, y) && patch[(x, y)][0] > STROKE_LEVEL * contrast;
    let strokes = GrayImage::from_fn(width, height, |x, y| Luma([is_stroke(x, y).into()]));
    let labels = connected_components(&strokes, Connectivity::Eight, Luma([0]));
    let mut blobs = std::collections::BTreeMap::new();
    for (x, y, &Luma([label])) in labels.enumerate_pixels().filter(|(.., label)| label[0] > 0) {
        let blob = blobs.entry(label).or_insert(Blob {
            label,
            area: PixelBox::pixel(x, y),
            weight: 0.0,
            reaches_middle: false,
        });
        blob.area = blob.area.clone().union(PixelBox::pixel(x, y));
        blob.weight += patch[(x, y)][0];
        blob.reaches_middle |= middle.contains(x, y);
    }

    let written =
        blobs.into_values().filter(|blob| blob.reaches_middle && !blob.area.is_line_across(&interior));
    let (kept, area) = belonging_together(written.collect())?;
    // Faint ink around the strokes stays: it is their soft edge, or a hairline.
    let is_kept = |x, y| {
        let label = labels[(x, y)][0];
        let is_near = area.gaps(&PixelBox::pixel(x, y)).iter().all(|&gap| gap < SOFT_EDGE_PX);
        is_near && interior.contains(x, y) && (label == 0 || kept.contains(&label))
    };
    let ink = image_from_fn(width, height, |x, y| if is_kept(x, y) { patch[(x, y)][0] } else { 0.0 });
    let is_off_centre = |range: &Range<u32>, length: u32| !range.contains(&(length / 2));
    let is_in_corner = is_off_centre(&area.x, width) && is_off_centre(&area.y, height);
    Some(Writing { ink, contrast, size: area.longer_side(), is_in_corner })
}

/// Returns the labels of the heaviest blob and of those that make one number with it, and the box around them.
fn belonging_together(mut blobs: Vec<Blob>) -> Option<(Vec<u32>, PixelBox)> {
    blobs.sort_by_number(|blob| blob.weight);
    let Blob { label, mut area, weight, .. } = blobs.pop()?;
    let (mut kept, size) = (vec![label], area.longer_side());
    let belongs = |blob: &Blob, area: &PixelBox| {
        let [across, down] = blob.area.gaps(area);
        let reach =
            if blob.weight < SPECK_SHARE * weight { SOFT_EDGE_PX as f32 } else { MAX_GAP * size as f32 };
        across.max(down) as f32 <= reach && across.min(down) == 0
    };
    while let Some(next) = blobs.iter().rposition(|blob| belongs(blob, &area)) {
        let blob = blobs.remove(next);
        kept.push(blob.label);
        area = area.union(blob.area);
    }
    (area.longer_side() >= MIN_SIZE_PX).then_some((kept, area))
}

/// Finds the range of pixels along one axis that lies between the cell's two borders.
fn between_borders(length: u32, breadth: u32, ink: impl Fn(u32, u32) -> f32) -> Range<u32> {
    let inset = |place_at: &dyn Fn(u32) -> u32| {
        let cover = |depth| {
            quantile(
                (MARGIN_PX..breadth - MARGIN_PX).map(|along| ink(place_at(depth), along)),
                1.0 - MIN_BORDER_COVER,
            )
        };
        let profile: Vec<_> = (0..2 * MARGIN_PX + BORDER_ZONE_PX / 2).map(cover).collect();
        let peak =
            (0..2 * MARGIN_PX as usize).max_by(|&a, &b| profile[a].total_cmp(&profile[b])).unwrap_or(0);
        if profile[peak] < MIN_BORDER_CONTRAST {
            return MARGIN_PX + 1;
        }
        let end = (peak..profile.len()).find(|&depth| profile[depth] < BORDER_FADE * profile[peak]);
        end.unwrap_or(profile.len()) as u32 + 1
    };
    inset(&|depth| depth)..length - inset(&|depth| length - 1 - depth)
}
