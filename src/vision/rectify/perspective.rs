//! Decides whether a figure is seen in perspective, and finds the homography that undoes it.
//!
//! Runs that are parallel on the page fix the horizon. The focal length then fixes how much the page is
//! foreshortened, so the outline is never simply warped to a square.

use std::cell::LazyCell;

use nalgebra::{Matrix3, Rotation3, Vector3};

use super::arrangement::{self, Family, LineArrangement};
use super::horizon::Horizon;
use super::raw_figure::{PHOTO_TOLERANCE, RULED_TOLERANCE, RawFigure};
use crate::reading::ChoiceKind;
use crate::transform::Homography;
use crate::vision::choices::{Choices, DOUBT_MARGIN, MAX_OPEN_LOG_ODDS};
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{ratio, weighted_median};

/// Focal length of a phone's main lens, as a multiple of the picture's longer side. It is used when EXIF gives
/// none. An error either way stretches the cells of a tilted page.
const DEFAULT_FOCAL_LENGTH: f64 = 0.9;
/// Standard deviation of the logarithm of the focal length, without EXIF. A higher value squares parallelograms; a
/// lower one misjudges zoomed and cropped photos.
const DEFAULT_FOCAL_SIGMA: f64 = 0.35;
/// Standard deviation of the logarithm of the focal length, with EXIF. It also sets the step and range of the
/// search. A higher value lets noise overrule EXIF; a lower one narrows the range, and misjudges cropped photos.
const EXIF_FOCAL_SIGMA: f64 = 0.08;
/// Standard deviation of a measured right angle, in radians. A higher value ignores what the angle says of the
/// lens; a lower one lets its noise pick the lens.
const RIGHT_ANGLE_SIGMA: f64 = 0.025;
/// Largest cosine between a figure's only two families at which they are assumed perpendicular while the lens is
/// sought. A higher value squares parallelograms; a lower one misses right angles that a wrong lens has skewed.
const MAX_TWO_FAMILY_COSINE: f64 = 0.4;
/// Log odds that a photographed figure's typical cell is a square. A higher value picks an odd lens to make squares
/// of rectangles; a lower one reads the squares of a zoomed photo as rectangles.
const SQUARE_CELL_PRIOR: f64 = 3.5;
/// Largest tilt of a camera that is usual, in radians. A higher value takes a photographed trapezoid for a rectangle
/// without a doubt; a lower one doubts ordinary photos.
const MAX_USUAL_TILT: f64 = 0.6;
/// Log odds against perspective for each radian of tilt beyond that, where the figure's shape does not settle it. A
/// higher value takes a rectangle in a steep view for a trapezoid; a lower one does the reverse.
const STEEP_TILT_COST: f64 = 9.0;

/// What is known of the camera.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The whole picture, in its own pixels.
    pub frame: Bounds,
    /// The focal length from EXIF, as a multiple of the picture's longer side.
    pub focal_length: Option<f64>,
    /// Whether the picture shows a real surface, with noise and uneven light, and not flat colours.
    pub is_photo: bool,
}

/// The homography from the picture to the page seen from straight above, or `None` if the picture has no
/// perspective.
pub fn undo_perspective(raw: &RawFigure, camera: Camera, choices: &mut Choices) -> Option<Homography> {
    let principal = camera.frame.centre();
    let Horizon { line, parallels: [parallels_before, parallels_after] } =
        Horizon::estimate(raw, principal).filter(|h| h.parallels[1] > 1)?;
    let place = arrangement::place(raw, 0);
    // Perspective can give any quadrilateral two pairs of parallels, so only more than that are a sign of it.
    let by_shape =
        if parallels_after > 3 { parallels_after as f64 - parallels_before as f64 - 1.5 } else { f64::MIN };
    let expected = camera.focal_length.unwrap_or(DEFAULT_FOCAL_LENGTH) * camera.frame.longer_side();
    let homography_for = |factor: f64| from_above(line, principal, expected * libm::exp(factor));
    let lenses = LazyCell::new(|| likeliest_lenses(raw, camera, homography_for));
    let by_appearance = if !raw.is_askew() {
        -MAX_OPEN_LOG_ODDS
    } else if camera.is_photo {
        // Through a longer lens, the same convergence needs a steeper view.
        let lengthening = lenses.as_ref().map_or(0.0, |[plain, _]| plain.factor.max(0.0));
        let focal = expected * libm::exp(lengthening);
        let tilt = libm::atan2(focal * libm::hypot(line.x, line.y), line.z.abs());
        MAX_OPEN_LOG_ODDS - STEEP_TILT_COST * (tilt - MAX_USUAL_TILT).max(0.0) - DOUBT_MARGIN / 2.0
    } else {
        -DOUBT_MARGIN / 2.0
    };
    if !choices.decide(ChoiceKind::Perspective, place, (MAX_OPEN_LOG_ODDS * by_shape).max(by_appearance)) {
        return None;
    }
    let Some([plain, square]) = &*lenses else { return Some(homography_for(0.0)) };
    let is_square = plain.oblong_cost > MAX_OPEN_LOG_ODDS
        && choices.decide(
            ChoiceKind::FocalLength,
            place,
            SQUARE_CELL_PRIOR + plain.cost - square.cost_if_square(),
        );
    Some(homography_for(if is_square { square.factor } else { plain.factor }))
}

/// Tries a range of focal lengths, and returns the likeliest if the typical cell is any rectangle, and if it is a square.
/// The corner alone may not tell them apart: under a tilt about one axis, it is square through any lens.
fn likeliest_lenses(
    raw: &RawFigure,
    camera: Camera,
    homography_for: impl Fn(f64) -> Homography,
) -> Option<[LensTrial; 2]> {
    let cell = typical_cell(raw, &homography_for(0.0))?;
    let try_lens = |step: i32| {
        let factor = f64::from(step) * EXIF_FOCAL_SIGMA / 5.0;
        let homography = homography_for(factor);
        let [origin, a, b] = cell.map(|p| homography.apply(p));
        let skew = ((a - origin).unit().dot((b - origin).unit()) / RIGHT_ANGLE_SIGMA).powi(2) / 2.0;
        let oblong =
            (libm::log(ratio(a.distance(origin), b.distance(origin))) / RULED_TOLERANCE).powi(2) / 2.0;
        let cost = skew + focal_length_cost(camera, factor);
        LensTrial { factor, cost, oblong_cost: oblong }
    };
    let trials: Vec<_> = (-60..=120).map(try_lens).collect();
    let plain = trials.iter().min_by(|a, b| a.cost.total_cmp(&b.cost))?;
    let square = trials.iter().min_by(|a, b| a.cost_if_square().total_cmp(&b.cost_if_square()))?;
    Some([*plain, *square])
}

/// How well one focal length explains the typical cell. Costs are in log odds.
#[derive(Clone, Copy)]
struct LensTrial {
    /// The logarithm of the focal length over the expected one.
    factor: f64,
    /// The cost of that focal length, and of the cell's corner not being square.
    cost: f64,
    /// The cost of the cell's sides not being equal.
    oblong_cost: f64,
}

impl LensTrial {
    /// The total cost if the cell is meant to be a square.
    fn cost_if_square(&self) -> f64 {
        self.cost + self.oblong_cost
    }
}

/// The homography that turns a camera, with a focal length of `focal` pixels, to face the plane whose horizon is
/// `line`.
fn from_above(line: Vector3<f64>, principal: Point, focal: f64) -> Homography {
    let normal = Vector3::new(line.x * focal, line.y * focal, line.z);
    let turn = Rotation3::rotation_between(&normal, &Vector3::z()).unwrap_or_else(Rotation3::identity);
    let rays = Matrix3::new(1.0, 0.0, -principal.x, 0.0, 1.0, -principal.y, 0.0, 0.0, focal);
    Homography(Matrix3::from_diagonal(&Vector3::new(focal, focal, 1.0)) * turn.matrix() * rays)
}

/// The cost, in log odds, of a focal length that is `exp(factor)` times the expected one.
fn focal_length_cost(camera: Camera, factor: f64) -> f64 {
    let [loose, tight] =
        [DEFAULT_FOCAL_SIGMA, EXIF_FOCAL_SIGMA].map(|spread| (factor / spread).powi(2) / 2.0);
    // A crop can only lengthen the lens, and by any amount.
    let cropped = DOUBT_MARGIN + if factor > 0.0 { factor / 2.0 } else { loose };
    if camera.focal_length.is_none() { loose.min(cropped) } else { tight.min(cropped) }
}

/// A typical cell of two families that may be perpendicular: a corner and the ends of its two sides, in picture
/// pixels.
fn typical_cell(raw: &RawFigure, rectification: &Homography) -> Option<[Point; 3]> {
    let arrangement = LineArrangement::new(
        raw,
        raw.corners.iter().map(|&p| rectification.apply(p)).collect(),
        &mut Choices::default(),
    );
    let families: Vec<_> = arrangement.families.iter().filter(|family| family.runs.len() > 1).collect();
    // With only two families, a right angle is likelier than any other, however it measures at first.
    let widest = if families.len() == 2 {
        MAX_TWO_FAMILY_COSINE
    } else {
        arrangement::MAX_ANGLE_TOLERANCES * PHOTO_TOLERANCE
    };
    let square = |(k, &a): (usize, &&'_ Family)| {
        Some([k, k + 1 + families[k + 1..].iter().position(|b| a.along.dot(b.along).abs() < widest)?])
    };
    let [a, b] = families.iter().enumerate().find_map(square)?.map(|k| {
        let spans = families[k].runs.iter().flat_map(|&run| raw.runs[run].windows(2));
        let lengths = spans.map(|pair| arrangement.corners[pair[0]].distance(arrangement.corners[pair[1]]));
        families[k].along * weighted_median(lengths.map(|length| (length, length)))
    });
    let back = rectification.inverse();
    let origin = arrangement.corners[0];
    Some([origin, origin + a, origin + b].map(|p| back.apply(p)))
}
