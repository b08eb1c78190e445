//! Worksheets: every figure of every page, from PDF, SVG and pictures.

use image::ImageFormat;
use serde_json::{Value, json};

use crate::support::{CELL, Run, TestDir, grid, saved};

/// In points from the top left of an A4 page.
type Line = [f64; 4];

fn cells(x: f64, y: f64, columns: u8, rows: u8, side: f64) -> Vec<Line> {
    let (right, bottom) = (x + side * f64::from(columns), y + side * f64::from(rows));
    let across = (0..=rows).map(|row| y + side * f64::from(row)).map(|y| [x, y, right, y]);
    across
        .chain((0..=columns).map(|column| x + side * f64::from(column)).map(|x| [x, y, x, bottom]))
        .collect()
}

fn outline(corners: &[[f64; 2]]) -> Vec<Line> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&[a, b], &[c, d])| [a, b, c, d]).collect()
}

fn boxed(x: f64, y: f64, width: f64, height: f64) -> Vec<Line> {
    outline(&[[x, y], [x + width, y], [x + width, y + height], [x, y + height]])
}

/// Four figures with 5, 3, 14 and no squares, among a frame, a rule and boxes for the answers.
fn worksheet() -> Vec<Line> {
    let figures = [
        cells(70.0, 130.0, 2, 2, 60.0),
        cells(330.0, 120.0, 3, 1, 60.0),
        cells(70.0, 430.0, 3, 3, 50.0),
        outline(&[[330.0, 580.0], [500.0, 580.0], [400.0, 420.0]]),
    ];
    let blanks = [[120.0, 300.0], [380.0, 300.0], [120.0, 620.0]].map(|[x, y]| boxed(x, y, 36.0, 18.0));
    [figures.concat(), blanks.concat(), boxed(20.0, 20.0, 555.0, 800.0), vec![[330.0, 60.0, 550.0, 60.0]]]
        .concat()
}

const WORDS: [(u32, u32, &str); 3] = [
    (50, 60, "Counting figures"),
    (50, 100, "1. How many squares are there?"),
    (50, 400, "3. And how many here?"),
];

fn svg(lines: &[Line]) -> String {
    let paths = lines
        .iter()
        .map(|[a, b, c, d]| format!("<path d='M{a} {b}L{c} {d}' stroke='black' stroke-linecap='square'/>"));
    let words = WORDS.map(|(x, y, words)| format!("<text x='{x}' y='{y}'>{words}</text>"));
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 595 842'>{}</svg>",
        String::from_iter(paths.chain(words))
    )
}

fn pdf(pages: &[Vec<Line>], trailer: &str) -> Vec<u8> {
    let kids = String::from_iter((0..pages.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)));
    let font = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 595 842] >>", pages.len()),
    ];
    for lines in pages {
        let paths =
            lines.iter().map(|[a, b, c, d]| format!("2 J {a} {} m {c} {} l S\n", 842.0 - b, 842.0 - d));
        let words = WORDS.map(|(x, y, words)| format!("BT /F 12 Tf {x} {} Td ({words}) Tj ET\n", 842 - y));
        let content = String::from_iter(paths.chain(words));
        objects.push(format!("<< /Type /Page /Parent 2 0 R {font} /Contents {} 0 R >>", objects.len() + 2));
        objects.push(format!("<< /Length {} >>\nstream\n{content}endstream", content.len()));
    }
    let (mut file, mut table) =
        ("%PDF-1.4\n".to_owned(), format!("xref\n0 {}\n0000000000 65535 f \n", objects.len() + 1));
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let size = objects.len() + 1;
    format!(
        "{file}{table}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{}\n%%EOF\n",
        file.len()
    )
    .into()
}

/// The page, number and squares of each line.
fn figures(run: &Run) -> Value {
    run.lines().iter().map(|line| json!([line["page"], line["number"], line["counts"]["squares"]])).collect()
}

#[test]
fn a_pdf_gets_a_line_and_a_proof_for_each_figure_and_a_key_for_each_page() {
    let pages = [worksheet(), Vec::new(), cells(100.0, 150.0, 4, 4, 70.0)];
    let dir = TestDir::new().with("a.pdf", pdf(&pages, ""));
    let run = dir.run("a.pdf --json");
    assert_eq!(figures(&run), json!([[1, 1, 5], [1, 2, 3], [1, 3, 14], [1, 4, 0], [3, 5, 30]]));
    assert!(
        run.code == 0 && run.column("status") == ["sure"; 5] && run.lines()[3]["counts"]["triangles"] == 1
    );
    // At 200 dots an inch.
    let is_near = |(got, want): (&Value, i64)| got.as_i64().unwrap().abs_diff(want * 200 / 72) <= 3;
    assert!(run.lines()[0]["box"].as_array().unwrap().iter().zip([70, 130, 120, 120]).all(is_near));
    assert_eq!([&run.lines()[4]["answer"], &run.lines()[4]["key"]], ["a.5.answer.png", "a.page-3.key.png"]);
    assert_eq!(dir.list("").len(), 1 + 5 + 2);

    assert_eq!(figures(&dir.run("a.pdf --json --no-image --pages 2-9")), json!([[3, 1, 30]]));
    let blank = dir.run("a.pdf --json --pages 2");
    assert_eq!((blank.code, blank.column("status")), (1, vec!["no_figure".into()]));
    assert!(dir.run("a.pdf --pages 1,4").err.contains("there is no page 4: the last is page 3"));
    let csv = dir.run("a.pdf --csv --no-image --pages 3 --shapes squares").out;
    assert_eq!(
        csv,
        "file,status,squares,doubts,notes,answer,error,page,number,lead,lead_count\na.pdf,sure,30,,,,,3,1,squares,30\n"
    );
}

#[test]
fn without_each_a_page_says_what_else_it_holds_and_gives_a_figure_that_has_the_shape() {
    let slashed = [cells(330.0, 430.0, 1, 1, 100.0), vec![[330.0, 430.0, 430.0, 530.0]]].concat();
    let lines = [
        cells(70.0, 130.0, 2, 2, 60.0),
        cells(330.0, 120.0, 3, 1, 60.0),
        cells(70.0, 430.0, 3, 3, 60.0),
        slashed,
    ];
    let dir = TestDir::new().with("a.svg", svg(&lines.concat()));
    let line = dir.run("a.svg --json --no-image").json();
    let others = line["others"]
        .as_array()
        .unwrap()
        .iter()
        .map(|other| json!([other["counts"]["squares"], other["status"]]));
    assert_eq!(Value::from_iter(others), json!([[3, "sure"], [5, "sure"], [1, "sure"]]));
    assert!(
        line["counts"]["squares"] == 14 && line["notes"].to_string().contains("4 figures; --each"),
        "{line}"
    );
    assert_eq!(dir.run("a.svg --json --no-image --shapes triangles").json()["counts"]["triangles"], 2);
}

#[test]
fn close_figures_stay_apart_and_a_folder_gives_up_its_pdfs_to_each() {
    let strips = (0..6).flat_map(|k| cells(60.0 + 32.0 * f64::from(k), 130.0, 1, 2 + k, 24.0));
    let dir =
        TestDir::new().with("in/a.pdf", pdf(&[strips.collect()], "")).with("in/b.svg", svg(&worksheet()));
    let squares =
        |run: Run| Value::from_iter(run.lines().iter().map(|line| line["counts"]["squares"].clone()));
    assert_eq!(squares(dir.run("in --each --json --no-image")), json!([2, 3, 4, 5, 6, 7, 5, 3, 14, 0]));
    assert!(dir.run("in --no-image").err.contains("1 file skipped"));
}

#[test]
fn an_encrypted_or_damaged_pdf_is_named_as_such() {
    let digest = "ab".repeat(32);
    let lock = format!(
        "/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{digest}> /U <{digest}> >>"
    );
    let whole = pdf(&[worksheet()], "");
    let cases = [
        (pdf(&[worksheet()], &lock), "encrypted"),
        (whole[..900].into(), "truncated"),
        ("%PDF-1.4 %%EOF".into(), "damaged"),
    ];
    for (bytes, cause) in cases {
        let run = TestDir::new().with("a.pdf", bytes).run("a.pdf --json");
        assert!(run.code == 2 && run.column("error")[0].contains(cause), "{}", run.out);
    }
}

#[test]
fn an_svg_opens_nothing_that_it_links_to_and_keeps_its_unscaled_lines_thin() {
    let dir = TestDir::new().with("grid.png", saved(&grid(3, 3), ImageFormat::Png));
    let drawing =
        |body: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 300 300'>{body}</svg>");
    let link = format!("<image href='{}' width='300' height='300'/>", dir.path("grid.png").display());
    let nested = |depth: usize| {
        let lines = "<path d='M1 1H5V5H1ZM3 1V5' vector-effect='non-scaling-stroke'/><path d='M1 3H5' style='vector-effect: non-scaling-stroke'/>";
        drawing(&format!(
            "<g transform='scale(50)' stroke='black' fill='none'>{}{lines}{}</g>",
            "<g>".repeat(depth),
            "</g>".repeat(depth)
        ))
    };
    let dir = dir
        .with("link.svg", drawing(&link))
        .with("deep.svg", nested(190))
        .with("deeper.svg", nested(100_000));
    let run = dir.run("link.svg deep.svg deeper.svg --json");
    assert_eq!(
        (run.column("status"), &run.lines()[1]["counts"]["squares"]),
        (["no_figure", "sure", "error"].map(String::from).into(), &json!(5))
    );
    assert!(
        run.lines()[0]["notes"].to_string().contains("linked picture")
            && run.err.contains("too deeply nested")
    );
}

#[test]
fn a_picture_is_asked_about_a_point_its_mark_its_pieces_and_its_names() {
    let marked = |size: u32, level: u8| {
        let (mut picture, at) = (grid(3, 3), i64::from((5 * CELL + 1 - size) / 2));
        image::imageops::replace(
            &mut picture,
            &image::RgbImage::from_pixel(size, size, [level; 3].into()),
            at,
            at,
        );
        saved(&picture, ImageFormat::Png)
    };
    let dir = TestDir::new()
        .with("dot.png", marked(7, 0))
        .with("shaded.png", marked(CELL - 3, 190))
        .with("a.png", marked(1, 255));
    let line = |arguments: &str| dir.run(&format!("{arguments} --json --shapes squares,oblongs")).json();
    for arguments in
        ["dot.png --containing mark", "shaded.png --containing mark", "a.png --containing 150,150"]
    {
        assert_eq!(
            [&line(arguments)["counts"], &line(arguments)["status"]],
            [&json!({"squares": 6, "oblongs": 10}), &json!("sure")]
        );
    }
    assert_eq!(line("dot.png --avoiding mark --avoiding 70,70")["counts"]["squares"], 7);
    assert!(line("a.png --containing mark")["doubts"].to_string().contains("no mark was found"));

    let line = line("a.png --by pieces --list --sheet");
    assert_eq!(
        line["pieces"],
        json!({"squares": {"1": 9, "4": 4, "9": 1}, "oblongs": {"2": 12, "3": 6, "6": 4}})
    );
    let first = &line["shapes"]["squares"][0];
    assert!(
        first["name"] == "ABFE" && (first["corners"][2][0].as_f64().unwrap() - 120.5).abs() < 1.5,
        "{first}"
    );
    assert!(line["notes"].to_string().contains("gridcount chose the letters"));
}

#[test]
fn a_damaged_page_among_good_ones_gets_an_error_line() {
    let good = cells(100.0, 150.0, 2, 2, 70.0);
    let file = String::from_utf8(pdf(&[good.clone(), vec![[7.0, 7.0, 9.0, 9.0]], good], "")).unwrap();
    let run = TestDir::new()
        .with("a.pdf", file.replace("2 J 7 835 m", "2 J 7 )35 m"))
        .run("a.pdf --json --no-image");
    assert_eq!(figures(&run), json!([[1, 1, 5], [2, null, null], [3, 2, 5]]));
    assert!(run.code == 2 && run.column("error")[1].contains("damaged content"), "{}", run.out);
}

#[test]
fn small_figures_on_a_large_page_are_found_and_its_letters_are_not() {
    let triangle = outline(&[[400.0, 300.0], [414.0, 300.0], [407.0, 288.0]]);
    let lines = [cells(50.0, 200.0, 3, 3, 5.0), cells(250.0, 200.0, 2, 2, 6.0), triangle].concat();
    let poster = svg(&lines).replace("viewBox", "width='2380' stroke-width='.3' font-size='14' viewBox");
    let poster = poster
        .replace("</svg>", "<text x='50' y='700'>B 8 400 ODD</text><text x='300' y='800'>8</text></svg>");
    let run = TestDir::new().with("a.svg", poster).run("a.svg --each --json --no-image");
    assert_eq!(figures(&run), json!([[1, 1, 14], [1, 2, 5], [1, 3, 0]]));
}

#[test]
fn a_page_in_columns_is_numbered_down_each() {
    let order = |tops: [f64; 4], rules: &[Line]| {
        let places = [70.0, 70.0, 340.0, 340.0].into_iter().zip(tops);
        let strips = (2..).zip(places).flat_map(|(length, (x, y))| cells(x, y, length, 1, 40.0));
        let words = [(60, 250), (330, 250), (60, 560), (330, 560)].map(|(x, y)| {
            format!("<text x='{x}' y='{y}' font-size='12'>How many squares can you find?</text>")
        });
        let page = svg(&Vec::from_iter(strips.chain(rules.iter().copied())))
            .replace("</svg>", &(words.concat() + "</svg>"));
        let run = TestDir::new().with("a.svg", page).run("a.svg --each --json --no-image");
        Value::from_iter(run.lines().iter().map(|line| line["counts"]["squares"].clone()))
    };
    let (abreast, rule) = ([150.0, 450.0, 150.0, 450.0], [305.0, 120.0, 305.0, 800.0]);
    assert_eq!(order(abreast, &[rule]), json!([2, 3, 4, 5]));
    assert_eq!(order([150.0, 450.0, 300.0, 620.0], &[]), json!([2, 3, 4, 5]));
    assert_eq!(order(abreast, &[]), json!([2, 4, 3, 5]));
    assert_eq!(order(abreast, &[rule, [30.0, 330.0, 570.0, 330.0]]), json!([2, 4, 3, 5]));
}

#[test]
fn the_stages_of_a_page_are_those_of_each_figure() {
    let dir = TestDir::new()
        .with("a.svg", svg(&[cells(70.0, 130.0, 2, 2, 60.0), cells(330.0, 430.0, 3, 1, 60.0)].concat()));
    dir.run("a.svg --each --no-image --debug stages");
    let firsts =
        Vec::from_iter(dir.list("stages").into_iter().filter(|name| name.ends_with("pass1-1-canvas.png")));
    assert!(
        matches!(&firsts[..], [page, a, b] if page.contains("page") && a.contains("part") && b.contains("part")),
        "{firsts:?}"
    );
}

#[test]
fn the_frame_of_an_animation_is_chosen_within_the_crop() {
    let frame = |left: u32, right: u32| {
        let mut frame = image::RgbImage::from_pixel(12 * CELL, 6 * CELL, [255; 3].into());
        for (side, x) in [(left, 0), (right, 6 * CELL)].into_iter().filter(|&(side, _)| side > 0) {
            image::imageops::replace(&mut frame, &grid(side, side), x.into(), 0);
        }
        image::Frame::new(image::DynamicImage::from(frame).into_rgba8())
    };
    let mut gif = Vec::new();
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames([frame(0, 4), frame(3, 0)]).unwrap();
    let dir = TestDir::new().with("a.gif", &gif);
    for (options, squares) in [("", 30), ("--crop 0,0,360,360", 14), ("--crop 0,0,360,360 --each", 14)] {
        assert_eq!(dir.run(&format!("a.gif --json {options}")).json()["counts"]["squares"], squares);
    }
    assert_eq!(dir.run("numbers a.gif --json --crop 0,0,360,360").json()["cells"], json!(vec![[(); 3]; 3]));
    let question = gridcount::Question::default();
    question.reading.cancel.cancel();
    assert_eq!(gridcount::answer(&gif, &question).err(), Some(gridcount::Error::Cancelled));
}

#[test]
fn text_about_cubes_does_not_unsettle_a_flat_figure() {
    let text = String::from_utf8(pdf(&[cells(70.0, 130.0, 2, 2, 60.0)], "")).unwrap();
    let reworded = text.replace("1. How many squares are there?", "1. How many cubes can it make?");
    assert_ne!(text, reworded);
    let line = &TestDir::new().with("a.pdf", reworded).run("a.pdf --json --no-image").lines()[0];
    assert_eq!([&line["status"], &line["lead"]], [&json!("sure"), &json!(["squares"])]);
}

#[test]
fn a_figure_takes_only_its_own_question_and_all_of_it() {
    let lines = [cells(70.0, 130.0, 3, 2, 60.0), cells(70.0, 430.0, 2, 2, 60.0)].concat();
    let answers = |first: &str, second: &str| {
        let text = svg(&lines)
            .replace("1. How many squares are there?", first)
            .replace("3. And how many here?", second);
        let lines = TestDir::new().with("a.svg", text).run("a.svg --each --json --no-image").lines();
        [0, 1].map(|k| {
            json!([lines[k]["status"], lines[k]["asked"]["answer"], lines[k].get("asked").is_some()])
        })
    };
    let (unasked, unknown) = (json!(["sure", null, false]), json!(["unsure", null, true]));
    assert_eq!(
        answers("1. What is the perimeter?", "3. Colour the shape in."),
        [json!(["sure", 10, true]), unasked.clone()]
    );
    assert_eq!(
        answers("Count the corners in each figure.", "Good luck"),
        [json!(["sure", 12, true]), json!(["sure", 9, true])]
    );
    assert_eq!(answers("1. How many corners are red?", "Good luck"), [unknown, unasked]);
}

#[test]
fn the_text_of_a_document_is_the_question_for_the_figure_below_it() {
    let crossed = |x: f64, y: f64| {
        [cells(x, y, 2, 2, 60.0), vec![[x, y, x + 120.0, y + 120.0], [x, y + 120.0, x + 120.0, y]]].concat()
    };
    let lines = [crossed(70.0, 130.0), crossed(70.0, 430.0)].concat();
    let (first, second) = ("1. How many squares are there?", "3. And how many here?");
    let reworded = |file: &[u8]| {
        let text = String::from_utf8(file.into()).unwrap();
        text.replace(first, "1. How many rectangles, then ?").replace(second, "3. Count the corners.")
    };
    let dir = TestDir::new()
        .with("a.pdf", reworded(&pdf(std::slice::from_ref(&lines), "")))
        .with("a.svg", reworded(svg(&lines).as_bytes()));
    for name in ["a.pdf", "a.svg"] {
        let lines = dir.run(&format!("{name} --each --json --no-image")).lines();
        assert_eq!(
            [&lines[0]["lead"], &lines[1]["lead"], &lines[1]["counts"]["corners"]],
            [&json!(["rectangles"]), &json!(["corners"]), &json!(9)],
            "{name}"
        );
        assert_eq!(
            dir.run(&format!("{name} --each --json --no-image --ask squares")).lines()[1]["lead"],
            json!(["squares"])
        );
    }
}
