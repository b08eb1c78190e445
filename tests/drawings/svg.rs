//! SVG drawings: CSS, strokes, embedded pictures, unsupported features and limits.

use std::io::{Cursor, Write};

use base64::Engine;
use gridcount::Picture;
use image::{ImageFormat, Rgb, RgbImage};

use crate::{HIDDEN, SHOWN, assert_outcomes};

/// The path data of the vertical line.
const LINE: &str = "d='M200 50V350'";

fn drawing(attributes: &str, body: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' {attributes}>{body}</svg>").into()
}

/// A drawing of the box and of the markup `more`, in which the word `LINE` is replaced by [`LINE`].
fn with_box(more: &str) -> Vec<u8> {
    let more = more.replace("LINE", LINE);
    let body = format!(
        "<g fill='none' stroke-width='2'><path d='M50 50H350V350H50ZM50 200H350' stroke='black'/>{more}</g>"
    );
    drawing("width='400' height='400'", &body)
}

/// A drawing of the box, and of a vertical line that is styled only by `sheet`.
fn with_style_sheet(sheet: &str) -> Vec<u8> {
    with_box(&format!("<style>{sheet}</style><g id='outer'><path id='it' class='a b' LINE/></g>"))
}

#[test]
fn colours_are_those_of_modern_css() {
    let line = |colour: &str| {
        with_box(&format!("<path LINE stroke='white' color='#123' style='stroke: {colour}'/>"))
    };
    let dark = [
        "light-dark(rgb(0, 0, 0), rgb(255, 255, 255))",
        "light-dark(#000, var(--unset, #fff))",
        "var(--unset, var(--other, navy))",
        "oklch(30% 0.1 250)",
        "lab(20 10 -10)",
        "hwb(200 0% 80%)",
        "hsl(210deg 50% 20%)",
        "rgb(0 0 0 / 90%)",
        "RGB(0 0 0) !important",
        "color(display-p3 0.1 0.1 0.2)",
        "color-mix(in oklab, currentColor 90%, white)",
        "rgb(from white calc(r - 250) 0 0)",
        "currentcolor",
        "CanvasText",
        "black; stroke: null",
    ];
    assert_outcomes(SHOWN, &dark, line);
    let invisible = [
        "light-dark(transparent, black)",
        "rgb(0 0 0 / 0)",
        "black; stroke: var(--unset)",
        "black; stroke: initial",
        "NONE",
    ];
    assert_outcomes(HIDDEN, &invisible, line);
    assert_outcomes(
        "style that could not be drawn",
        &["paint(squiggle)", "url(other.svg#ink)", "black; stroke: nonsense"],
        line,
    );
}

#[test]
fn style_sheets_cascade_as_in_a_browser() {
    let shown = [
        ":root { --pen: #123 } .a { stroke: var(--pen) }",
        ":root { --pen: none; --ink: black } #outer { --pen: var(--ink) } .a { --ink: none; stroke: var(--pen) }",
        "#it { stroke: black } .a.b { stroke: none }",
        ".a { stroke: black !important } #it { stroke: none }",
        "g > path:last-of-type:not(.c):is(.a, .d) { stroke: black }",
        "path ~ g :nth-child(odd) { stroke: black }",
        "#outer { fill: none; .a { stroke: black } }",
        "@media screen { .a { stroke: black } } @media print { .a { stroke: none } }",
        ".a { stroke: black } @media (prefers-color-scheme: dark) { .a { stroke: none } }",
        "@supports (color: light-dark(#000, #fff)) { .a { stroke: black } }",
        ".a { stroke: black } @layer base { #it { stroke: none } }",
        ".a { stroke: black; stroke-width: calc(var(--half, 1px) * 2) } .a:hover { stroke: none }",
        "@import url(https://example.com/fonts.css); .a { --a: var(--b); --b: var(--a); stroke: var(--a, black) }",
        ".a { stroke: black; d: path('M100 50V350'); transform: translateX(100px) rotate(0turn) }",
    ];
    assert_outcomes(SHOWN, &shown, with_style_sheet);
    let hidden = [
        ".a { stroke: black } g:has(> .a) { display: none }",
        ".a { stroke: black; opacity: var(--answer, 0) }",
        ".a { stroke: black; transform: translate(900px, 0) }",
        "@media print { .a { stroke: black } }",
    ];
    assert_outcomes(HIDDEN, &hidden, with_style_sheet);
    assert_outcomes("linked style sheet", &["@import 'theme.css';"], with_style_sheet);
    assert_outcomes(
        "depends on the window",
        &["@media (min-width: 600px) { .a { stroke: black } }"],
        with_style_sheet,
    );
    assert_outcomes(
        "could not be drawn",
        &[".a { stroke: black; clip-path: inset(50%) }", ".a { stroke: black; rotate: 5deg }"],
        with_style_sheet,
    );
}

#[test]
fn elements_are_drawn_as_in_a_browser() {
    let shown = [
        "<defs><path id='a' LINE stroke='var(--pen)'/></defs><use href='#a' style='--pen: black'/>",
        "<symbol id='a' viewBox='0 0 4 4'><path d='M2 .5v3' stroke-width='.02'/></symbol><use xlink:href='#a' stroke='black'/>",
        "<path LINE stroke='black' filter='url(#missing)'/>",
        "<clipPath id='a'><rect width='400' height='400'/></clipPath><clipPath id='a'><rect width='1' height='1'/></clipPath><path LINE stroke='black' clip-path='url(#a)'/>",
        "<g id='a'><path LINE stroke='black'/><use href='#a' x='40'/></g>",
        "<path LINE stroke='black'/><switch><foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>A</p></foreignObject><text y='20'>A</text></switch>",
    ];
    assert_outcomes(SHOWN, &shown, with_box);
    assert_outcomes(
        "animation or script",
        &["<script>draw()</script>", "<path LINE><set attributeName='stroke' to='black'/></path>"],
        with_box,
    );
    assert_outcomes("linked drawing", &["<use href='other.svg#line'/>"], with_box);
    assert_outcomes("linked picture", &["<image href='line.png'/>"], with_box);
    assert_outcomes(
        "web page content",
        &["<foreignObject><table xmlns='http://www.w3.org/1999/xhtml'/></foreignObject>"],
        with_box,
    );
}

#[test]
fn a_stroke_that_does_not_scale_is_like_any_other() {
    let unscaled =
        |more: &str| with_box(&more.replace("PEN", "stroke='black' vector-effect='non-scaling-stroke'"));
    let shown = [
        "<path LINE PEN stroke-opacity='.8'/>",
        "<path d='M2 .5v3' transform='scale(100)' PEN/>",
        "<line x1='2' x2='2' y1='50' y2='350' transform='scale(100 1)' PEN/>",
        "<style>.a { vector-effect : non-scaling-stroke }</style><defs><path id='a' class='a' d='M2 .5v3'/></defs><use href='#a' transform='scale(100)' stroke='black'/>",
        "<svg viewBox='0 0 4 40' preserveAspectRatio='none'><path d='M2 5v30' PEN/></svg>",
    ];
    assert_outcomes(SHOWN, &shown, unscaled);
    let hidden = [
        "<path LINE PEN stroke-opacity='0'/>",
        "<path d='M2 .5v3' transform='scale(100)' PEN stroke-dasharray='400' stroke-dashoffset='420'/>",
        "<g opacity='0'><path LINE PEN/></g>",
        "<path LINE PEN/><path d='M200 51V199M200 201V349' stroke='white' stroke-width='4'/>",
        "<clipPath id='a'><rect width='99' height='400'/></clipPath><path LINE PEN clip-path='url(#a)'/>",
    ];
    assert_outcomes(HIDDEN, &hidden, unscaled);
    let grid = "<path d='M1 1H5V5H1ZM3 1V5M1 3H5' fill='none' stroke='black' stroke-width='2' vector-effect='non-scaling-stroke'/>";
    let sizes = [
        "viewBox='0 0 6 6'",
        "viewBox='0 0 6 6' width='100%' height='100%'",
        "viewBox='0 0 6 6' width='10cm'",
    ];
    assert_outcomes(SHOWN, &sizes, |size| drawing(size, grid));
}

#[test]
fn hairlines_are_drawn_and_in_doubt_beside_bold_lines() {
    let grid = |pen: &str| {
        drawing(
            "width='400' height='400'",
            &format!("<path d='M50 50H350V350H50ZM200 50V350M50 200H350' fill='none' stroke='black' {pen}/>"),
        )
    };
    assert_outcomes(SHOWN, &["stroke-width='.01'", "stroke-width='.1' shape-rendering='crispEdges'"], grid);
    assert_outcomes(
        "5 squares; very thin lines next to thick ones",
        &["<path LINE stroke='black' stroke-width='.1'/>"],
        with_box,
    );
    assert_outcomes(
        "too thin to see",
        &["<rect x='200' y='50' width='.02' height='300' fill='black'/>"],
        with_box,
    );
}

/// A grid of 2×2 cells in lines of two pixels.
fn grid(side: u32, format: ImageFormat) -> Vec<u8> {
    let is_line = |at: u32| [1, 4, 7].iter().any(|eighths| at / 2 == side * eighths / 16);
    let is_within = |at: u32| (side / 16..=side * 7 / 16).contains(&(at / 2));
    let is_ink = |x, y| is_within(x) && is_within(y) && (is_line(x) || is_line(y));
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_fn(side, side, |x, y| Rgb([if is_ink(x, y) { 0 } else { 255 }; 3]))
        .write_to(&mut file, format)
        .unwrap();
    file.into_inner()
}

/// An `image` element that embeds `file`, always labelled as a PNG.
fn image(side: u32, file: &[u8]) -> String {
    let data = base64::engine::general_purpose::STANDARD.encode(file);
    format!("<image width='{side}' height='{side}' href='data:image/png;base64,{data}'/>")
}

#[test]
fn an_embedded_picture_is_known_by_its_content() {
    let formats =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP];
    let others = [grid(4000, ImageFormat::Png), with_style_sheet(".a { stroke: oklch(0 0 0) }")];
    let images: Vec<_> =
        formats.map(|format| grid(400, format)).iter().chain(&others).map(|file| image(400, file)).collect();
    let alone = |image: &str| drawing("width='400' height='400'", image);
    assert_outcomes(SHOWN, &images, alone);

    let truncated = [ImageFormat::Png, ImageFormat::Jpeg]
        .map(|format| grid(400, format))
        .map(|file| file[..file.len() / 2].to_vec());
    assert_outcomes(
        "a picture in it cannot be drawn",
        &truncated.each_ref().map(|file| image(400, file)),
        alone,
    );
    assert_outcomes(
        "1 square; embedded picture that could not be drawn",
        &truncated.map(|file| image(30, &file)),
        with_box,
    );
}

#[test]
fn a_drawing_is_measured_by_its_first_tag() {
    let file = drawing("content='a > b' viewBox='0 0 30 20' width='6in'", "");
    let picture = Picture::decode(&file).unwrap();
    assert_eq!((picture.width(), picture.height()), (1200, 800));
    assert_eq!(Picture::measure(&file[..file.len() - 3]), Ok(1200 * 800));
}

#[test]
fn a_drawing_beyond_a_limit_is_refused_by_name() {
    let chain = |length: usize, link: &dyn Fn(usize) -> String| (0..length).map(link).collect::<String>();
    let whole = "<rect width='400' height='400' fill='red'";
    let cases = [
        ("200 elements within", "<g>".repeat(250) + &"</g>".repeat(250)),
        (
            "16 clip paths",
            chain(1000, &|k| {
                format!("<clipPath id='c{k}' clip-path='url(#c{})'>{whole}/></clipPath>", k + 1)
            }) + whole
                + " clip-path='url(#c0)'/>",
        ),
        (
            "250000 elements",
            chain(9, &|k| format!("<g id='u{k}'>{}</g>", format!("<use href='#u{}'/>", k + 1).repeat(9))),
        ),
        (
            "each use of a marker",
            chain(9, &|k| {
                format!(
                    "<marker id='m{k}'><path d='M0 0{}' marker-mid='url(#m{})'/></marker>",
                    "h1v1".repeat(9),
                    k + 1
                )
            }) + "<path LINE marker-end='url(#m0)'/>",
        ),
        ("radius of an arc", "<path d='M0 0A1e40 1e40 0 1 1 1e37 9'/>".to_owned()),
        ("radius of an arc", "<path d='M0 1e11A1e11 1e-4 0 1 1 0 0'/>".to_owned()),
        ("pixels of line", "<path d='M0 0L400 400' stroke='red'/>".repeat(20_000)),
        ("strokes and dashes", "<path LINE stroke='red' stroke-dasharray='.00001'/>".to_owned()),
        ("pixels to paint", format!("{whole} opacity='.5'/>").repeat(1000)),
        ("pixels in layers", "<g opacity='.9'>".repeat(150) + whole + "/>" + &"</g>".repeat(150)),
        ("30000 clip paths", "<path LINE fill='url(#shade)'/>".repeat(30_001)),
        ("steps of styling", "<style>.a ~ g { fill: red }</style>".to_owned() + &"<g/>".repeat(50_000)),
        ("steps of styling", format!("<text>{}</text>", "a".repeat(100_000))),
    ];
    cases.into_iter().for_each(|(limit, body)| assert_outcomes(limit, &[body], with_box));
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(2000));
    assert_outcomes("entities written out", &["&a;".repeat(60_000)], |text| {
        [entity.as_bytes(), &with_box(text)].concat()
    });
}

#[test]
fn a_picture_is_as_sharp_in_a_pattern_as_outside_one() {
    // Figma fills a box so.
    let filled = |side: &str| {
        let picture = image(side.parse().unwrap(), &grid(side.parse().unwrap(), ImageFormat::Png));
        let body = format!(
            "<rect width='400' height='400' fill='url(#a)'/><defs><g id='b'>{picture}</g>\
             <pattern id='a' width='1' height='1' patternContentUnits='objectBoundingBox'>\
             <use href='#b' transform='scale({})'/></pattern></defs>",
            1.0 / side.parse::<f64>().unwrap()
        );
        drawing("width='400' height='400'", &body)
    };
    assert_outcomes(SHOWN, &["400", "4000"], filled);
}

#[test]
fn sizes_and_selectors_follow_a_use() {
    let bar = "viewBox='0 0 2 300'><rect width='2' height='300' fill='black'/></symbol>";
    let shown = [
        format!("<symbol id='a' width='2' height='300' {bar}<use href='#a' x='199' y='50'/>"),
        format!("<symbol id='a' width='.5%' height='9' {bar}<use href='#a' x='199' y='50' height='75%'/>"),
        "<style>defs path { stroke: none }</style><defs><path id='a' LINE/></defs><use href='#a' stroke='black'/>".into(),
    ];
    assert_outcomes(SHOWN, &shown, with_box);
    assert_outcomes(HIDDEN, &["<svg width='100'><path LINE stroke='black'/></svg>"], with_box);
}

#[test]
fn a_drawing_is_known_however_it_was_saved() {
    let plain = String::from_utf8(with_box("<path LINE stroke='black'/>")).unwrap();
    let saved = |variant: &str| match variant {
        "prefix" => plain.replace('<', "<n:").replace("<n:/", "</n:").replace("xmlns=", "xmlns:n=").into(),
        "comment" => {
            format!("<?xml version='1.0'?><!-- <html> <svg> {} -->{plain}", "-x".repeat(9000)).into()
        }
        _ => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
            encoder.write_all(plain.as_bytes()).unwrap();
            encoder.finish().unwrap()
        }
    };
    assert_outcomes(SHOWN, &["prefix", "comment", "gzip"], saved);
    assert_outcomes("a web page", &["<html>"], |start| format!("{start}{plain}").into());
}

#[test]
fn whatever_is_not_known_to_be_drawn_is_in_doubt() {
    let sheets = [
        ".a { outline: 2px solid }",
        ".a { scale: 0 }",
        ".a { animation: fade 1s }",
        ".a { all: unset }",
        ".a { opacity: inherit }",
        ".a { transform: translate(900, 0) }",
        ".a { stroke-width: -1 }",
        ".a { mix-blend-mode: screen }",
        "#outer { display: contents }",
        "#outer { filter: invert(1) }",
        "svg { background: grey none repeat }",
        "a:any-link { stroke: none }",
        "@future { .a { stroke: none } }",
    ];
    assert_outcomes("could not be drawn", &sheets, with_style_sheet);
    assert_outcomes(
        "the browser",
        &["@supports (-ms-ime-align: auto) { .a { stroke: none } }"],
        with_style_sheet,
    );
    let elements = [
        "<future/>",
        "<g onload='draw()'/>",
        "<path LINE transform='translate(9px, 0)'/>",
        "<path LINE systemLanguage='de'/>",
        "<symbol id='a' x='9'/><use href='#a'/>",
        "<g id='a'/><path LINE clip-path='url(#a)'/>",
        "<g display='none'><clipPath id='a'/></g><path LINE clip-path='url(#a)'/>",
        "<filter id='a'><feTurbulence/></filter><path LINE filter='url(#a)'/>",
    ];
    assert_outcomes("could not be drawn", &elements, with_box);
    let html = "<style>.a { background: black }</style><foreignObject><p xmlns='http://www.w3.org/1999/xhtml' class='a'/></foreignObject>";
    assert_outcomes("web page content", &[html], with_box);
    let answer = gridcount::answer(&with_style_sheet(sheets[0]), &Default::default()).unwrap();
    assert!(answer.notes().iter().any(|note| note.ends_with("outline")), "{:?}", answer.notes());
}

#[test]
fn what_drawing_programs_add_raises_no_doubt() {
    let label = "<switch><foreignObject style='overflow: visible; text-align: left' pointer-events='none' width='100%' \
        height='100%' requiredFeatures='http://www.w3.org/TR/SVG11/feature#Extensibility'><div \
        xmlns='http://www.w3.org/1999/xhtml' style='display: flex; background-color: #fff'><b>A</b></div>\
        </foreignObject><text y='20' font-family='Helvetica'>A</text></switch>";
    let draw_io = format!(
        "<g data-cell-id='2' style='filter: drop-shadow(rgba(0, 0, 0, 0.25) 2px 3px 2px)'>\
         <path LINE stroke='#000' pointer-events='stroke'/></g>{label}"
    );
    let inkscape = "<defs><filter id='unused'><feTurbulence/></filter></defs><i:view xmlns:i='editor' zoom='2'/>\
        <path LINE style='font-variation-settings:normal;line-height:1.25;display:inline;overflow:visible;\
        solid-color:#000;vector-effect:none;stroke:#000;marker:none;paint-order:markers fill stroke;\
        shape-rendering:auto;enable-background:accumulate;-inkscape-stroke:none;stop-color:#000'/>";
    let figma = "<g clip-path='url(#a)' style='mix-blend-mode:multiply'><path LINE stroke='black'/></g>\
        <foreignObject><div xmlns='http://www.w3.org/1999/xhtml' style='backdrop-filter:blur(2px)'/></foreignObject>\
        <defs><clipPath id='a'><rect width='400' height='400' fill='white'/></clipPath></defs>";
    let excalidraw = "<metadata/><defs><style class='style-fonts'>@font-face { font-family: Virgil; src: url(a.woff2) }\
        </style></defs><g stroke-linecap='round' transform='translate(0 0) rotate(0 9 9)'><path LINE stroke='#1e1e1e'/></g>";
    let matplotlib = "<defs><style type='text/css'>*{stroke-linejoin: round; stroke-linecap: butt}</style></defs>\
        <g id='line2d_1'><path LINE style='fill: none; stroke: #000000; stroke-linecap: square'/></g>";
    assert_outcomes(SHOWN, &[&draw_io, inkscape, figma, excalidraw, matplotlib], with_box);
}

#[test]
fn patches_of_one_colour_leave_no_seams() {
    let board = |page: &str| {
        let patch = |k: usize| {
            let ([x, y], colour) =
                ([k % 4, k / 4].map(|at| 50.2 + 70.4 * at as f64), (k % 4 / 2 + k / 8) % 2);
            format!("<rect x='{x}' y='{y}' width='70.4' height='70.4' fill='{}'/>", ["#123", "#c33"][colour])
        };
        drawing("width='400' height='400'", &(page.to_owned() + &(0..16).map(patch).collect::<String>()))
    };
    assert_outcomes(SHOWN, &["", "<rect width='400' height='400' fill='white'/>"], board);
}
