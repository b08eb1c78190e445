//! Perspective is undone.
//!
//! Runs that are parallel on the page fix the horizon. The lens then fixes how much the page is
//! foreshortened, so the outline is never simply warped to a square.

use nalgebra::{Matrix3, Rotation3, Vector3};

use super::draft::{Draft, PHOTOGRAPHED, RULED};
use super::horizon::Horizon;
use super::layout::{self, Family, Layout};
use crate::reading::Matter;
use crate::transform::Homography;
use crate::vision::choices::{Choices, MARGIN, OPEN};
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{ratio, weighted_median};

/// The focal length of a phone's main lens, in the picture's longer sides. An error either way stretches
/// the cells of a tilted page.
const PHONE_LENS: f64 = 0.9;
/// How far a lens may be from the expected one, as the logarithm of a factor, without and with EXIF. Less misjudges
/// zoomed and cropped photos; more squares parallelograms.
const UNKNOWN_LENS: f64 = 0.35;
const STATED_LENS: f64 = 0.08;
/// The usual error in a measured right angle, in radians.
const ANGLE_NOISE: f64 = 0.025;
/// The largest cosine between the only two families that is taken for a right angle when the lens is sought.
const SQUARE_OF_TWO: f64 = 0.4;
/// The odds that a photographed figure's usual cell is a square, and no oblong that some lens would make one.
const SQUARE_CELLS: f64 = 3.5;

/// What is known of the camera.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The whole picture, in its own pixels.
    pub frame: Bounds,
    /// From EXIF, in the picture's longer sides.
    pub focal_length: Option<f64>,
    /// Whether the picture shows a real surface, with noise and uneven light, and not flat colours.
    pub is_grainy: bool,
}

/// The map from the picture to the page seen from straight above; none if the picture is that already.
pub fn undo(draft: &Draft, camera: Camera, choices: &mut Choices) -> Option<Homography> {
    let principal = camera.frame.centre();
    let Horizon { line, parallels: [flat, tilted] } =
        Horizon::of(draft, principal).filter(|h| h.parallels[1] > 1)?;
    let place = layout::place(draft, 0);
    // Two new parallels make a rectangle of any trapezoid. More are no accident.
    let by_shape = if tilted > 3 { tilted as f64 - flat as f64 - 1.5 } else { f64::MIN };
    let by_looks = if draft.is_askew() { f64::from(camera.is_grainy) * OPEN - MARGIN / 2.0 } else { -OPEN };
    if !choices.decide(Matter::Tilt, place, (OPEN * by_shape).max(by_looks)) {
        return None;
    }
    let expected = camera.focal_length.unwrap_or(PHONE_LENS) * camera.frame.longer_side();
    let untilt = |factor: f64| from_above(line, principal, expected * libm::exp(factor));
    let Some(cell) = usual_cell(draft, &untilt(0.0)) else { return Some(untilt(0.0)) };
    // The lens that best squares the cell's corner, and the one that makes its sides equal too. Under a tilt about
    // one axis, the corner is square through any lens.
    let lenses = (-60..=120).map(|step| {
        let factor = f64::from(step) * STATED_LENS / 5.0;
        let [origin, a, b] = cell.map(|p| untilt(factor).apply(p));
        let skew = ((a - origin).unit().dot((b - origin).unit()) / ANGLE_NOISE).powi(2) / 2.0;
        let oblong = (libm::log(ratio(a.distance(origin), b.distance(origin))) / RULED).powi(2) / 2.0;
        (factor, [skew + oddness(camera, factor), skew + oddness(camera, factor) + oblong], oblong)
    });
    let lenses = Vec::from_iter(lenses);
    let best = |k: usize| lenses.iter().min_by(|a, b| a.1[k].total_cmp(&b.1[k]));
    let (plain, square) = (best(0)?, best(1)?);
    let is_square =
        plain.2 > OPEN && choices.decide(Matter::Lens, place, SQUARE_CELLS + plain.1[0] - square.1[1]);
    Some(untilt(if is_square { square.0 } else { plain.0 }))
}

/// Turns a camera of `focal` pixels until it looks straight at the plane whose horizon is `line`.
fn from_above(line: Vector3<f64>, principal: Point, focal: f64) -> Homography {
    let normal = Vector3::new(line.x * focal, line.y * focal, line.z);
    let turn = Rotation3::rotation_between(&normal, &Vector3::z()).unwrap_or_else(Rotation3::identity);
    let rays = Matrix3::new(1.0, 0.0, -principal.x, 0.0, 1.0, -principal.y, 0.0, 0.0, focal);
    Homography(Matrix3::from_diagonal(&Vector3::new(focal, focal, 1.0)) * turn.matrix() * rays)
}

/// What it costs to believe in a lens that is longer than the expected one by the logarithm `factor`.
fn oddness(camera: Camera, factor: f64) -> f64 {
    let [loose, tight] = [UNKNOWN_LENS, STATED_LENS].map(|spread| (factor / spread).powi(2) / 2.0);
    // A crop can only lengthen the lens, and by any amount.
    let cropped = MARGIN + if factor > 0.0 { factor / 2.0 } else { loose };
    if camera.focal_length.is_none() { loose.min(cropped) } else { tight.min(cropped) }
}

/// The sides of a usual cell of two families that may be square, as three points of the picture.
fn usual_cell(draft: &Draft, untilt: &Homography) -> Option<[Point; 3]> {
    let layout =
        Layout::new(draft, draft.corners.iter().map(|&p| untilt.apply(p)).collect(), &mut Choices::default());
    let families: Vec<_> = layout.families.iter().filter(|family| family.runs.len() > 1).collect();
    // With only two families, a right angle is likelier than any other, however it measures at first.
    let widest = if families.len() == 2 { SQUARE_OF_TWO } else { layout::ROUND_ANGLE * PHOTOGRAPHED };
    let square = |(k, &a): (usize, &&'_ Family)| {
        Some([k, k + 1 + families[k + 1..].iter().position(|b| a.along.dot(b.along).abs() < widest)?])
    };
    let [a, b] = families.iter().enumerate().find_map(square)?.map(|k| {
        let spans = families[k].runs.iter().flat_map(|&run| draft.runs[run].windows(2));
        let lengths = spans.map(|pair| layout.corners[pair[0]].distance(layout.corners[pair[1]]));
        families[k].along * weighted_median(lengths.map(|length| (length, length)))
    });
    let (back, origin) = (untilt.inverse(), layout.corners[0]);
    Some([origin, origin + a, origin + b].map(|p| back.apply(p)))
}
