//! Tells what is written in a cell from its borders, its neighbours and specks.

use std::ops::Range;

use image::imageops::rotate270;
use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::patch::{MARGIN, SIDE};
use super::plane::{Plane, plane};
use gridcount_figure::stats::{SortByNumber, quantile};

/// A border covers at least this share of its side. Less takes a row of digits for one; more loses
/// a border that is a little aslant.
const BORDER_COVER: f32 = 0.8;
/// A border fainter than this share of the paper's light is only grain, and its place means nothing.
const NO_BORDER: f32 = 0.03;
/// A border ends where it has faded to this share of its darkest. Less eats into digits in a blurred
/// photo; more leaves a fringe that joins them.
const BORDER_FADE: f32 = 0.3;
/// The darkest ink is taken at this quantile of a cell's pixels.
const DARKEST_QUANTILE: f32 = 0.995;
/// Pixels with this share of the darkest ink belong to strokes. Less joins strokes to shade; more
/// breaks the hairlines of a serif face.
const STROKE_LEVEL: f32 = 0.33;
/// A blob that stays within this many pixels of a border is a scrap of it, or of a neighbour's digit.
/// Fewer keep such scraps; more lose a digit that is written against the border.
const FRINGE: u32 = SIDE / 9;
/// A blob with less than this share of the heaviest one's ink is a speck, unless it is among the others.
/// More loses a minus sign; less takes dirt for one.
const SPECK_SHARE: f32 = 0.1;
/// Blobs further apart than this, in heights of the writing, are not one number.
const MAX_GAP: f32 = 0.8;
/// Writing is at least this many pixels long. Anything less is a dot, and no digit could be read in it.
const MIN_SIZE: u32 = SIDE / 8;
/// Pixels around the writing's box that belong to it.
const HALO: u32 = 4;

/// What is written in one cell.
#[derive(Clone)]
pub(super) struct Writing {
    /// The patch with all other ink erased.
    pub ink: Plane,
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
pub(super) struct Area {
    pub x: Range<u32>,
    pub y: Range<u32>,
}

impl Area {
    pub fn pixel(x: u32, y: u32) -> Self {
        Self { x: x..x + 1, y: y..y + 1 }
    }

    pub fn hull(self, other: Self) -> Self {
        let hull = |a: Range<u32>, b: Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        Self { x: hull(self.x, other.x), y: hull(self.y, other.y) }
    }

    fn contains(&self, x: u32, y: u32) -> bool {
        self.x.contains(&x) && self.y.contains(&y)
    }

    fn shrunk(&self, by: u32) -> Self {
        Self { x: self.x.start + by..self.x.end - by, y: self.y.start + by..self.y.end - by }
    }

    /// The empty pixels between two boxes, across and down.
    fn gaps(&self, other: &Self) -> [u32; 2] {
        let gap = |a: &Range<u32>, b: &Range<u32>| a.start.max(b.start).saturating_sub(a.end.min(b.end));
        [gap(&self.x, &other.x), gap(&self.y, &other.y)]
    }

    /// Whether it is thin and runs from wall to wall, as a misplaced border or a crease does.
    fn is_line_across(&self, room: &Self) -> bool {
        let is_thin = |range: &Range<u32>| range.len() <= 2 * FRINGE as usize;
        (self.x == room.x && is_thin(&self.y)) || (self.y == room.y && is_thin(&self.x))
    }

    fn longer_side(&self) -> u32 {
        self.x.len().max(self.y.len()) as u32
    }
}

/// One connected stroke or smudge.
#[derive(Clone)]
struct Blob {
    label: u32,
    area: Area,
    weight: f32,
    reaches_middle: bool,
}

/// The writing in a patch, unless there is none. It may still be too faint to be meant.
pub(super) fn find(patch: &Plane) -> Option<Writing> {
    let (width, height) = patch.dimensions();
    let room = Area {
        x: between_borders(width, height, |x, y| patch[(x, y)][0]),
        y: between_borders(height, width, |y, x| patch[(x, y)][0]),
    };
    let middle = room.shrunk(FRINGE);
    let inner = patch.enumerate_pixels().filter(|&(x, y, _)| middle.contains(x, y));
    let contrast = quantile(inner.map(|(.., ink)| ink[0]), DARKEST_QUANTILE);

    let is_stroke = |x, y| room.contains(x, y) && patch[(x, y)][0] > STROKE_LEVEL * contrast;
    let strokes = GrayImage::from_fn(width, height, |x, y| Luma([is_stroke(x, y).into()]));
    let labels = connected_components(&strokes, Connectivity::Eight, Luma([0]));
    let mut blobs = std::collections::BTreeMap::new();
    for (x, y, &Luma([label])) in labels.enumerate_pixels().filter(|(.., label)| label[0] > 0) {
        let blob = blobs.entry(label).or_insert(Blob {
            label,
            area: Area::pixel(x, y),
            weight: 0.0,
            reaches_middle: false,
        });
        blob.area = blob.area.clone().hull(Area::pixel(x, y));
        blob.weight += patch[(x, y)][0];
        blob.reaches_middle |= middle.contains(x, y);
    }

    let written = blobs.into_values().filter(|blob| blob.reaches_middle && !blob.area.is_line_across(&room));
    let (kept, area) = belonging_together(written.collect())?;
    // Faint ink around the strokes stays: it is their soft edge, or a hairline.
    let is_kept = |x, y| {
        let label = labels[(x, y)][0];
        let is_near = area.gaps(&Area::pixel(x, y)).iter().all(|&gap| gap < HALO);
        is_near && room.contains(x, y) && (label == 0 || kept.contains(&label))
    };
    let ink = plane(width, height, |x, y| if is_kept(x, y) { patch[(x, y)][0] } else { 0.0 });
    let is_off_centre = |range: &Range<u32>, length: u32| !range.contains(&(length / 2));
    let is_in_corner = is_off_centre(&area.x, width) && is_off_centre(&area.y, height);
    Some(Writing { ink, contrast, size: area.longer_side(), is_in_corner })
}

/// The labels of the heaviest blob and of those that make one number with it, and their box.
fn belonging_together(mut blobs: Vec<Blob>) -> Option<(Vec<u32>, Area)> {
    blobs.sort_by_number(|blob| blob.weight);
    let Blob { label, mut area, weight, .. } = blobs.pop()?;
    let (mut kept, size) = (vec![label], area.longer_side());
    let belongs = |blob: &Blob, area: &Area| {
        let [across, down] = blob.area.gaps(area);
        let reach = if blob.weight < SPECK_SHARE * weight { HALO as f32 } else { MAX_GAP * size as f32 };
        across.max(down) as f32 <= reach && across.min(down) == 0
    };
    while let Some(next) = blobs.iter().rposition(|blob| belongs(blob, &area)) {
        let blob = blobs.remove(next);
        kept.push(blob.label);
        area = area.hull(blob.area);
    }
    (area.longer_side() >= MIN_SIZE).then_some((kept, area))
}

/// The places along one axis that lie between the cell's two borders.
fn between_borders(length: u32, breadth: u32, ink: impl Fn(u32, u32) -> f32) -> Range<u32> {
    let inset = |place_at: &dyn Fn(u32) -> u32| {
        let cover = |depth| {
            quantile((MARGIN..breadth - MARGIN).map(|along| ink(place_at(depth), along)), 1.0 - BORDER_COVER)
        };
        let profile: Vec<_> = (0..2 * MARGIN + FRINGE / 2).map(cover).collect();
        let peak = (0..2 * MARGIN as usize).max_by(|&a, &b| profile[a].total_cmp(&profile[b])).unwrap_or(0);
        if profile[peak] < NO_BORDER {
            return MARGIN + 1;
        }
        let end = (peak..profile.len()).find(|&depth| profile[depth] < BORDER_FADE * profile[peak]);
        end.unwrap_or(profile.len()) as u32 + 1
    };
    inset(&|depth| depth)..length - inset(&|depth| length - 1 - depth)
}
