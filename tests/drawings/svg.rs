use std::io::Cursor;

use base64::Engine;
use gridcount::Picture;
use image::{ImageFormat, Rgb, RgbImage};

use crate::{HIDDEN, SHOWN, check};

const LINE: &str = "d='M200 50V350'";

fn drawing(attributes: &str, body: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' {attributes}>{body}</svg>").into()
}

/// The box, and `more`, in which `LINE` stands for the place of the plumb line.
fn boxed(more: &str) -> Vec<u8> {
    let more = more.replace("LINE", LINE);
    let body = format!(
        "<g fill='none' stroke-width='2'><path d='M50 50H350V350H50ZM50 200H350' stroke='black'/>{more}</g>"
    );
    drawing("width='400' height='400'", &body)
}

fn styled(sheet: &str) -> Vec<u8> {
    boxed(&format!("<style>{sheet}</style><g id='outer'><path id='it' class='a b' LINE/></g>"))
}

#[test]
fn colours_are_those_of_modern_css() {
    let line =
        |colour: &str| boxed(&format!("<path LINE stroke='white' color='#123' style='stroke: {colour}'/>"));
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
        "black; stroke: nonsense",
    ];
    check(SHOWN, &dark, line);
    let unseen = [
        "light-dark(transparent, black)",
        "rgb(0 0 0 / 0)",
        "black; stroke: var(--unset)",
        "black; stroke: initial",
        "NONE",
    ];
    check(HIDDEN, &unseen, line);
    check("style that could not be drawn", &["paint(squiggle)", "url(other.svg#ink)"], line);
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
    check(SHOWN, &shown, styled);
    let hidden = [
        ".a { stroke: black } g:has(> .a) { display: none }",
        ".a { stroke: black; opacity: var(--answer, 0) }",
        ".a { stroke: black; transform: translate(900px, 0) }",
        "@media print { .a { stroke: black } }",
    ];
    check(HIDDEN, &hidden, styled);
    check("animation", &[".a { stroke: black; animation: fade 1s }"], styled);
    check("linked style sheet", &["@import 'theme.css';"], styled);
    check("depends on the window", &["@media (min-width: 600px) { .a { stroke: black } }"], styled);
    check(
        "could not be drawn",
        &[".a { stroke: black; clip-path: inset(50%) }", ".a { stroke: black; rotate: 5deg }"],
        styled,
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
    check(SHOWN, &shown, boxed);
    check(
        "animation or script",
        &["<script>draw()</script>", "<path LINE><set attributeName='stroke' to='black'/></path>"],
        boxed,
    );
    check("linked drawing", &["<use href='other.svg#line'/>"], boxed);
    check("linked picture", &["<image href='line.png'/>"], boxed);
    check(
        "web page content",
        &["<foreignObject><table xmlns='http://www.w3.org/1999/xhtml'/></foreignObject>"],
        boxed,
    );
}

#[test]
fn a_stroke_that_does_not_scale_is_like_any_other() {
    let unscaled =
        |more: &str| boxed(&more.replace("PEN", "stroke='black' vector-effect='non-scaling-stroke'"));
    let shown = [
        "<path LINE PEN stroke-opacity='.8'/>",
        "<path d='M2 .5v3' transform='scale(100)' PEN/>",
        "<line x1='2' x2='2' y1='50' y2='350' transform='scale(100 1)' PEN/>",
        "<style>.a { vector-effect : non-scaling-stroke }</style><defs><path id='a' class='a' d='M2 .5v3'/></defs><use href='#a' transform='scale(100)' stroke='black'/>",
        "<svg viewBox='0 0 4 40' preserveAspectRatio='none'><path d='M2 5v30' PEN/></svg>",
    ];
    check(SHOWN, &shown, unscaled);
    let hidden = [
        "<path LINE PEN stroke-opacity='0'/>",
        "<g opacity='0'><path LINE PEN/></g>",
        "<path LINE PEN/><path d='M200 51V199M200 201V349' stroke='white' stroke-width='4'/>",
        "<clipPath id='a'><rect width='99' height='400'/></clipPath><path LINE PEN clip-path='url(#a)'/>",
    ];
    check(HIDDEN, &hidden, unscaled);
    let grid = "<path d='M1 1H5V5H1ZM3 1V5M1 3H5' fill='none' stroke='black' stroke-width='2' vector-effect='non-scaling-stroke'/>";
    let sizes = [
        "viewBox='0 0 6 6'",
        "viewBox='0 0 6 6' width='100%' height='100%'",
        "viewBox='0 0 6 6' width='10cm'",
    ];
    check(SHOWN, &sizes, |size| drawing(size, grid));
}

#[test]
fn hairlines_are_drawn_and_in_doubt_beside_bold_lines() {
    let grid = |pen: &str| {
        drawing(
            "width='400' height='400'",
            &format!("<path d='M50 50H350V350H50ZM200 50V350M50 200H350' fill='none' stroke='black' {pen}/>"),
        )
    };
    check(SHOWN, &["stroke-width='.01'", "stroke-width='.1' shape-rendering='crispEdges'"], grid);
    check(
        "5 squares; hairlines beside bold lines",
        &["<path LINE stroke='black' stroke-width='.1'/>"],
        boxed,
    );
    check("too fine to be seen", &["<rect x='200' y='50' width='.02' height='300' fill='black'/>"], boxed);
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

fn image(side: u32, file: &[u8]) -> String {
    let data = base64::engine::general_purpose::STANDARD.encode(file);
    format!("<image width='{side}' height='{side}' href='data:image/png;base64,{data}'/>")
}

#[test]
fn an_embedded_picture_is_known_by_its_content() {
    let formats =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::WebP];
    let others = [grid(4000, ImageFormat::Png), styled(".a { stroke: oklch(0 0 0) }")];
    let images = Vec::from_iter(
        formats.map(|format| grid(400, format)).iter().chain(&others).map(|file| image(400, file)),
    );
    let alone = |image: &str| drawing("width='400' height='400'", image);
    check(SHOWN, &images, alone);

    let cut = [ImageFormat::Png, ImageFormat::Jpeg]
        .map(|format| grid(400, format))
        .map(|file| file[..file.len() / 2].to_vec());
    check("a picture in it cannot be drawn", &cut.each_ref().map(|file| image(400, file)), alone);
    check("1 square; embedded picture that could not be drawn", &cut.map(|file| image(30, &file)), boxed);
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
    let chain = |length: usize, link: &dyn Fn(usize) -> String| String::from_iter((0..length).map(link));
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
        ("pixels of line", "<path d='M0 0L400 400' stroke='red'/>".repeat(20_000)),
        ("strokes and dashes", "<path LINE stroke='red' stroke-dasharray='.00001'/>".to_owned()),
        ("pixels to paint", format!("{whole} opacity='.5'/>").repeat(1000)),
        ("pixels in layers", "<g opacity='.9'>".repeat(150) + whole + "/>" + &"</g>".repeat(150)),
        ("30000 clip paths", "<path LINE fill='url(#shade)'/>".repeat(30_001)),
        ("steps of styling", "<style>.a ~ g { fill: red }</style>".to_owned() + &"<g/>".repeat(50_000)),
        ("steps of styling", format!("<text>{}</text>", "a".repeat(100_000))),
    ];
    cases.into_iter().for_each(|(limit, body)| check(limit, &[body], boxed));
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(2000));
    check("entities written out", &["&a;".repeat(60_000)], |text| [entity.as_bytes(), &boxed(text)].concat());
}
