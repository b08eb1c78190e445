//! Lists the annotations of a PDF page that a browser shows.
//!
//! Browsers draw lines and shapes that have no appearance stream, and hayro does not, so one is generated for them
//! here.

use hayro::hayro_syntax::object::{Array, Dict, Name, Object, Rect, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{self, BezPath, Ellipse, PathEl, Point, Shape};

use super::layers::Layers;
use super::{has_name, resolve};
use crate::Flaw;

/// The annotation flags Hidden and NoView.
const HIDDEN_FLAGS: u32 = 1 << 1 | 1 << 5;
/// Largest distance, in points, between an ellipse and the curves that stand for it. A higher value distorts it; a
/// lower one takes more curves.
const CURVE_TOLERANCE_PT: f64 = 0.01;

/// A visible annotation.
pub enum Annotation<'a> {
    /// The annotation's dictionary, and the appearance stream that the file gives it.
    WithAppearance(Dict<'a>, Stream<'a>),
    /// Content generated here, in page coordinates. The opacity goes into the graphics state named `/Pen`.
    Generated { content: String, opacity: f64, is_highlight: bool },
}

/// The visible annotations of a page.
#[derive(Default)]
pub struct Annotations<'a> {
    pub all: Vec<Annotation<'a>>,
    /// Whether hayro, given the original page, would show different annotations.
    pub needs_rewrite: bool,
    pub flaw: Option<Flaw>,
}

/// Collects the visible annotations of a page, and notes a flaw for any that cannot be drawn.
pub fn shown<'a>(page: &Page<'a>, layers: &Layers<'a>) -> Annotations<'a> {
    let mut shown = Annotations::default();
    for entry in page.raw().get::<Array>("Annots").into_iter().flat_map(|all| all.raw_iter()) {
        let annotation = match resolve(entry, page.xref()) {
            Some(Object::Dict(annotation)) => annotation,
            // hayro stops at the first entry that is not a dictionary.
            other => {
                shown.needs_rewrite = true;
                shown.flaw =
                    shown.flaw.or(other.is_none().then_some(Flaw::Damage("damaged annotation on the page")));
                continue;
            }
        };
        let layer = annotation.get_raw::<Object>("OC").and_then(|layer| layers.shows(&layer));
        if annotation.get::<u32>("F").unwrap_or(0) & HIDDEN_FLAGS != 0 || layer == Some(false) {
            continue;
        }
        let appearances = annotation.get::<Dict>("AP").unwrap_or_default();
        let appearance = match appearances.get::<Object>("N") {
            Some(Object::Stream(appearance)) => Some(appearance),
            Some(Object::Dict(states)) => {
                let state = annotation.get::<Name>("AS").and_then(|state| states.get::<Stream>(state));
                if let Some(appearance) = state.or(states.get("Off")) {
                    shown.all.push(Annotation::WithAppearance(annotation.clone(), appearance));
                }
                continue;
            }
            _ => None,
        };
        if let Some(appearance) = appearance {
            shown.all.push(Annotation::WithAppearance(annotation, appearance));
        } else if let Some(generated) = generate_appearance(&annotation) {
            shown.needs_rewrite = true;
            shown.all.push(generated);
        } else if appearances.contains_key("N")
            || ["FreeText", "Stamp", "Watermark"].iter().any(|kind| has_name(&annotation, "Subtype", kind))
        {
            shown.flaw = shown.flaw.or(Some(Flaw::Limit("annotation that could not be drawn")));
        }
    }
    shown
}

/// Generates the appearance of an annotation that has none. Returns `None` if its type is not supported or its geometry
/// is missing.
fn generate_appearance(annotation: &Dict) -> Option<Annotation<'static>> {
    let kind = annotation.get::<Name>("Subtype")?;
    let (style, border) = (annotation.get::<Dict>("BS"), annotation.get::<Array>("Border"));
    let border: Vec<_> = border.into_iter().flat_map(|border| border.iter::<Object>()).collect();
    let (width, dashes) = match &style {
        Some(style) => (
            style.get::<f64>("W"),
            has_name(style, "S", "D").then(|| style.get::<Array>("D").map_or(vec![3.0], numbers)),
        ),
        None => (
            border.get(2).cloned().and_then(Object::into_f32).map(f64::from),
            border.get(3).cloned().and_then(Object::into_array).map(numbers),
        ),
    };
    let width = width.unwrap_or(1.0);
    let colour = |dictionary: &Dict, key| dictionary.get::<Array>(key).map(numbers);
    let (mut stroke_colour, mut fill_colour) =
        (colour(annotation, "C").unwrap_or(vec![0.0]), colour(annotation, "IC").unwrap_or_default());

    let points = |key| annotation.get::<Array>(key).map(points);
    let frame = || {
        let Rect { x0, y0, x1, y1 } = annotation.get("Rect")?;
        let [left, top, right, bottom] = annotation.get::<[f64; 4]>("RD").unwrap_or_default();
        Some(kurbo::Rect::new(x0 + left, y0 + bottom, x1 - right, y1 - top).inset(-width / 2.0))
    };
    // Each marked word has its top left, top right, bottom left and bottom right.
    let quad_paths = |path: fn(&[Point; 4]) -> BezPath| {
        Some(points("QuadPoints")?.as_chunks().0.iter().flat_map(path).collect())
    };
    let path: BezPath = match kind.as_str() {
        "Ink" => annotation
            .get::<Array>("InkList")?
            .iter::<Array>()
            .flat_map(|stroke| polyline(&self::points(stroke), false))
            .collect(),
        "Line" => polyline(&points("L")?, false),
        "PolyLine" => polyline(&points("Vertices")?, false),
        "Polygon" => polyline(&points("Vertices")?, true),
        "Square" => frame()?.to_path(CURVE_TOLERANCE_PT),
        "Circle" => Ellipse::from_rect(frame()?).to_path(CURVE_TOLERANCE_PT),
        "Underline" | "Squiggly" => quad_paths(|quad| polyline(&quad[2..], false))?,
        "StrikeOut" => quad_paths(|&[a, b, c, d]| polyline(&[a.midpoint(c), b.midpoint(d)], false))?,
        "Highlight" => {
            (fill_colour, stroke_colour) =
                (colour(annotation, "C").unwrap_or(vec![1.0, 1.0, 0.0]), Vec::new());
            quad_paths(|&[a, b, c, d]| polyline(&[a, b, d, c], true))?
        }
        "Widget" => {
            let field = annotation.get::<Dict>("MK")?;
            (stroke_colour, fill_colour) =
                (colour(&field, "BC").unwrap_or_default(), colour(&field, "BG").unwrap_or_default());
            frame()?.to_path(CURVE_TOLERANCE_PT)
        }
        _ => return None,
    };
    // On an open line, the inner colour is that of its arrowheads.
    let is_closed = path.elements().contains(&PathEl::ClosePath) || kind.as_str() == "Circle";
    let (stroke, fill) = (
        colour_operator(&stroke_colour, ["G", "RG", "K"]).filter(|_| width > 0.0),
        colour_operator(&fill_colour, ["g", "rg", "k"]).filter(|_| is_closed),
    );
    let paint = match (stroke.is_some(), fill.is_some()) {
        (false, false) => "n",
        (false, true) => "f",
        (true, false) => "S",
        (true, true) => "B",
    };
    let line_style = format!("/Pen gs {width} w [{}] 0 d", format_numbers(&dashes.unwrap_or_default()));
    let content = [
        line_style,
        stroke.unwrap_or_default(),
        fill.unwrap_or_default(),
        operators(&path),
        paint.to_owned(),
    ]
    .join("\n");
    let opacity = annotation.get("CA").unwrap_or(1.0);
    Some(Annotation::Generated { content, opacity, is_highlight: kind.as_str() == "Highlight" })
}

fn numbers(array: Array) -> Vec<f64> {
    array.iter().collect()
}

fn points(array: Array) -> Vec<Point> {
    numbers(array).as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect()
}

/// Builds a polyline through the points.
fn polyline(points: &[Point], is_closed: bool) -> BezPath {
    let elements = points
        .iter()
        .enumerate()
        .map(|(k, &point)| if k == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) });
    elements.chain((is_closed && !points.is_empty()).then_some(PathEl::ClosePath)).collect()
}

/// Returns the operator that sets a grey, RGB or CMYK colour, or `None` if the colour is transparent.
fn colour_operator(colour: &[f64], [grey, rgb, cmyk]: [&str; 3]) -> Option<String> {
    let operator = [None, Some(grey), None, Some(rgb), Some(cmyk)].get(colour.len()).copied()??;
    Some(format!("{} {operator}", format_numbers(colour)))
}

fn format_numbers(numbers: &[f64]) -> String {
    numbers.iter().map(|number| format!("{number:.3} ")).collect()
}

/// Writes a path as PDF operators.
fn operators(path: &BezPath) -> String {
    let operator = |element| match element {
        PathEl::MoveTo(to) => format_numbers(&[to.x, to.y]) + "m\n",
        PathEl::LineTo(to) | PathEl::QuadTo(_, to) => format_numbers(&[to.x, to.y]) + "l\n",
        PathEl::CurveTo(a, b, to) => format_numbers(&[a.x, a.y, b.x, b.y, to.x, to.y]) + "c\n",
        PathEl::ClosePath => "h\n".to_owned(),
    };
    path.iter().map(operator).collect()
}
