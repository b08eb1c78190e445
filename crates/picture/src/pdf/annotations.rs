//! The annotations that a browser shows. It draws a line or a shape that has no appearance of its own, and hayro does not.

use hayro::hayro_syntax::object::{Array, Dict, Name, Object, Rect, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{self, BezPath, Ellipse, PathEl, Point, Shape};

use super::layers::Layers;
use super::{has_name, resolved};
use crate::Flaw;

/// The flags Hidden and NoView.
const UNSEEN: u32 = 1 << 1 | 1 << 5;
/// How far a drawn ellipse may be from the true one, in points.
const CLOSE: f64 = 0.01;

pub enum Annotation<'a> {
    /// With its own appearance.
    Own(Dict<'a>, Stream<'a>),
    /// Drawn here, in the page's units. The opacity is that of the graphics state `/Pen`.
    Drawn { content: String, opacity: f64, is_highlight: bool },
}

#[derive(Default)]
pub struct Annotations<'a> {
    pub all: Vec<Annotation<'a>>,
    /// Whether hayro would show others.
    pub differ: bool,
    pub flaw: Option<Flaw>,
}

pub fn shown<'a>(page: &Page<'a>, layers: &Layers<'a>) -> Annotations<'a> {
    let mut shown = Annotations::default();
    for entry in page.raw().get::<Array>("Annots").into_iter().flat_map(|all| all.raw_iter()) {
        let annotation = match resolved(entry, page.xref()) {
            Some(Object::Dict(annotation)) => annotation,
            // hayro stops at the first that is not one.
            other => {
                shown.differ = true;
                shown.flaw =
                    shown.flaw.or(other.is_none().then_some(Flaw::Damage("damaged annotation on the page")));
                continue;
            }
        };
        let layer = annotation.get_raw::<Object>("OC").and_then(|layer| layers.shows(&layer));
        if annotation.get::<u32>("F").unwrap_or(0) & UNSEEN != 0 || layer == Some(false) {
            continue;
        }
        let looks = annotation.get::<Dict>("AP").unwrap_or_default();
        let look = match looks.get::<Object>("N") {
            Some(Object::Stream(look)) => Some(look),
            Some(Object::Dict(states)) => {
                let state = annotation.get::<Name>("AS").and_then(|state| states.get::<Stream>(state));
                shown.all.extend(
                    state.or(states.get("Off")).map(|look| Annotation::Own(annotation.clone(), look)),
                );
                continue;
            }
            _ => None,
        };
        if let Some(look) = look {
            shown.all.push(Annotation::Own(annotation, look));
        } else if let Some(drawn) = drawn(&annotation) {
            shown.differ = true;
            shown.all.push(drawn);
        } else if looks.contains_key("N")
            || ["FreeText", "Stamp", "Watermark"].iter().any(|kind| has_name(&annotation, "Subtype", kind))
        {
            shown.flaw = shown.flaw.or(Some(Flaw::Limit("annotation that could not be drawn")));
        }
    }
    shown
}

fn drawn(annotation: &Dict) -> Option<Annotation<'static>> {
    let kind = annotation.get::<Name>("Subtype")?;
    let (style, border) = (annotation.get::<Dict>("BS"), annotation.get::<Array>("Border"));
    let border = Vec::from_iter(border.into_iter().flat_map(|border| border.iter::<Object>()));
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
    let (mut ink, mut inside) =
        (colour(annotation, "C").unwrap_or(vec![0.0]), colour(annotation, "IC").unwrap_or_default());

    let points = |key| annotation.get::<Array>(key).map(points);
    let frame = || {
        let Rect { x0, y0, x1, y1 } = annotation.get("Rect")?;
        let [left, top, right, bottom] = annotation.get::<[f64; 4]>("RD").unwrap_or_default();
        Some(kurbo::Rect::new(x0 + left, y0 + bottom, x1 - right, y1 - top).inset(-width / 2.0))
    };
    // Each marked word has its top left, top right, bottom left and bottom right.
    let words = |path: fn(&[Point; 4]) -> BezPath| {
        Some(points("QuadPoints")?.as_chunks().0.iter().flat_map(path).collect())
    };
    let path: BezPath = match kind.as_str() {
        "Ink" => annotation
            .get::<Array>("InkList")?
            .iter::<Array>()
            .flat_map(|stroke| through(&self::points(stroke), false))
            .collect(),
        "Line" => through(&points("L")?, false),
        "PolyLine" => through(&points("Vertices")?, false),
        "Polygon" => through(&points("Vertices")?, true),
        "Square" => frame()?.to_path(CLOSE),
        "Circle" => Ellipse::from_rect(frame()?).to_path(CLOSE),
        "Underline" | "Squiggly" => words(|word| through(&word[2..], false))?,
        "StrikeOut" => words(|&[a, b, c, d]| through(&[a.midpoint(c), b.midpoint(d)], false))?,
        "Highlight" => {
            (inside, ink) = (colour(annotation, "C").unwrap_or(vec![1.0, 1.0, 0.0]), Vec::new());
            words(|&[a, b, c, d]| through(&[a, b, d, c], true))?
        }
        "Widget" => {
            let field = annotation.get::<Dict>("MK")?;
            (ink, inside) =
                (colour(&field, "BC").unwrap_or_default(), colour(&field, "BG").unwrap_or_default());
            frame()?.to_path(CLOSE)
        }
        _ => return None,
    };
    // On an open line, the inner colour is that of its arrowheads.
    let is_closed = path.elements().contains(&PathEl::ClosePath) || kind.as_str() == "Circle";
    let (stroke, fill) = (
        set(&ink, ["G", "RG", "K"]).filter(|_| width > 0.0),
        set(&inside, ["g", "rg", "k"]).filter(|_| is_closed),
    );
    let paint = [["n", "f"], ["S", "B"]][usize::from(stroke.is_some())][usize::from(fill.is_some())];
    let pen = format!("/Pen gs {width} w [{}] 0 d", listed(&dashes.unwrap_or_default()));
    let content =
        [pen, stroke.unwrap_or_default(), fill.unwrap_or_default(), operators(&path), paint.to_owned()]
            .join("\n");
    let opacity = annotation.get("CA").unwrap_or(1.0);
    Some(Annotation::Drawn { content, opacity, is_highlight: kind.as_str() == "Highlight" })
}

fn numbers(array: Array) -> Vec<f64> {
    array.iter().collect()
}

fn points(array: Array) -> Vec<Point> {
    numbers(array).as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect()
}

fn through(points: &[Point], is_closed: bool) -> BezPath {
    let steps = points
        .iter()
        .enumerate()
        .map(|(k, &point)| if k == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) });
    steps.chain((is_closed && !points.is_empty()).then_some(PathEl::ClosePath)).collect()
}

/// What sets a grey, RGB or CMYK colour; none if it is transparent.
fn set(colour: &[f64], [grey, rgb, cmyk]: [&str; 3]) -> Option<String> {
    let operator = [None, Some(grey), None, Some(rgb), Some(cmyk)].get(colour.len()).copied()??;
    Some(format!("{} {operator}", listed(colour)))
}

fn listed(numbers: &[f64]) -> String {
    numbers.iter().map(|number| format!("{number:.3} ")).collect()
}

fn operators(path: &BezPath) -> String {
    let operator = |step| match step {
        PathEl::MoveTo(to) => listed(&[to.x, to.y]) + "m\n",
        PathEl::LineTo(to) | PathEl::QuadTo(_, to) => listed(&[to.x, to.y]) + "l\n",
        PathEl::CurveTo(a, b, to) => listed(&[a.x, a.y, b.x, b.y, to.x, to.y]) + "c\n",
        PathEl::ClosePath => "h\n".to_owned(),
    };
    path.iter().map(operator).collect()
}
