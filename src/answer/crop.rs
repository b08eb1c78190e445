//! Chooses where to crop a picture around its figure, so that no edge cuts through printed text.

use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// The longer side of the shrunken copy that is searched for text, in pixels. A higher value is slower; a lower one
/// blurs small print away.
const SEARCH_SIDE_PX: f64 = 400.0;
/// Smallest difference in level, out of 255, between pixels two apart at the edge of a letter. A higher value misses
/// pale text; a lower one takes grain for text.
const MIN_CONTRAST: u8 = 40;
/// Width of the blank band that a cut needs, as a share of the window's longer side. A higher value finds no place to
/// cut; a lower one cuts between two words.
const BLANK_BAND_SHARE: f64 = 0.05;
/// Largest number of edge pixels in a band that still counts as blank. A higher value cuts through small text; a lower
/// one is stopped by specks.
const MAX_SPECKS: usize = 3;
/// Smallest share of the cropped picture that the figure must span. A higher value leaves out captions that would have
/// fitted; a lower one leaves the figure too small to see.
const MIN_FIGURE_SHARE: f64 = 0.3;

/// Moves each edge of `window` outwards, within `whole`, until it crosses no text. If that would leave the `figure` too
/// small, the edges move inwards instead.
pub(super) fn avoid_text(picture: &Picture, window: Bounds, whole: Bounds, figure: Bounds) -> Bounds {
    let scale = (SEARCH_SIDE_PX / whole.longer_side()).min(1.0);
    let Some(copy) = (window != whole).then(|| picture.scaled(whole, scale)).flatten() else { return window };
    let is_text_edge = |(x, y): (u32, u32)| {
        let level = |x: u32, y: u32| copy.get_pixel_checked(x, y).map(|pixel| pixel[1]);
        let differs =
            |other: Option<u8>| level(x, y).zip(other).is_some_and(|(a, b)| a.abs_diff(b) > MIN_CONTRAST);
        differs(level(x + 2, y)) || differs(level(x, y + 2))
    };
    let is_blank = |band: Bounds| {
        let [min, max] = [band.min, band.max].map(|corner| (corner - whole.min) * scale);
        let pixels =
            (min.y as u32..max.y as u32).flat_map(|y| (min.x as u32..max.x as u32).map(move |x| (x, y)));
        pixels.filter(|&pixel| is_text_edge(pixel)).nth(MAX_SPECKS).is_none()
    };
    let reach = BLANK_BAND_SHARE * window.longer_side() / 2.0;
    let moved = |limits: Bounds| {
        let mut window = window;
        // Moving one side lengthens two others, so all are tried again.
        while let Some(next) = (0..4).find_map(|side| step_edge(window, side, limits, reach, &is_blank)) {
            window = next;
        }
        window
    };
    let wider = moved(whole);
    if figure.longer_side() >= MIN_FIGURE_SHARE * wider.longer_side() {
        wider
    } else {
        moved(figure.intersection(window))
    }
}

/// Moves one `side` of `window` a step towards that of `limits`. Returns `None` if it is there already, or if there is
/// no text within `reach` of it.
fn step_edge(
    window: Bounds,
    side: usize,
    limits: Bounds,
    reach: f64,
    is_blank: &impl Fn(Bounds) -> bool,
) -> Option<Bounds> {
    let sides = |Bounds { min, max }: Bounds| [min.x, min.y, max.x, max.y];
    let bounds = |[left, top, right, bottom]: [f64; 4]| Bounds {
        min: Point::new(left, top),
        max: Point::new(right, bottom),
    };
    let (mut edges, limit) = (sides(window), sides(limits)[side]);
    let mut band = edges;
    (band[side % 2], band[side % 2 + 2]) = (edges[side] - reach, edges[side] + reach);
    if edges[side] == limit || is_blank(bounds(band)) {
        return None;
    }
    edges[side] = limit.clamp(edges[side] - reach / 2.0, edges[side] + reach / 2.0);
    Some(bounds(edges))
}
