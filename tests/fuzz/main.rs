//! Fuzz tests: feeds mutations of valid files to each parser that the project wrote.
//!
//! No input may cause a panic, and whatever is accepted must pass that parser's consistency checks.
//!
//! A run is short and seeded. For a long one, give seconds and a seed:
//!
//! ```sh
//! FUZZ_SECONDS=600 FUZZ_SEED=2 cargo test --test fuzz -- --nocapture
//! ```

mod mutation;

use std::fs;

use gridcount::numbers::{Extent, Limits, NumberGrid, solve};
use gridcount::{Corrections, Document, Figure, FigureError, Figures, Picture, PictureError, Puzzle};
use mutation::fuzz;

/// Number of pixels from which a mutated picture is not decoded. A higher value slows the run; a lower one leaves
/// rendering untested, since a drawing's longer side has at least 1,000 pixels.
const MAX_PIXELS: u64 = 1 << 20;

/// Checks that a parsed figure can be saved and parsed again, and that an error's line number is within the text.
fn check_figure(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    match Figure::parse(&text) {
        Ok(figure) => {
            assert!(figure.runs().iter().all(|run| run.from != run.to));
            Figure::parse(&figure.to_json()).unwrap();
            let answer = gridcount::Answer::from_figure(figure, &Default::default());
            let [squares, rectangles] = [0, 1].map(|kind| answer.counts().tallies()[kind].total());
            assert!(squares <= rectangles);
            format!("{} {}", answer.is_sure(), rectangles.min(20))
        }
        Err(error) => {
            if let FigureError::Malformed { line, .. } = error {
                assert!((1..=text.split(['\n', '\r', '\u{2028}', '\u{2029}']).count()).contains(&line));
            }
            error.to_string()
        }
    }
}

#[test]
fn figure_json() {
    let seeds = [
        include_str!("../counting/fixtures/version-1.figure.json"),
        "// a\n{version: '1', segments: [[0,0,2.5,0], [0,\"0\",0,2.51], /* b */ [2.5,0,2.5,2.5], [0,2.5,2.49,2.5],], # c\n}",
    ];
    fuzz("figure JSON", seeds.map(Vec::from).into(), check_figure);
}

#[test]
fn typed_grids() {
    let seeds = [
        "Title\n+--+--+\n|  |A |\n+--+--+\n|\t|\n+--+--+",
        "┌─┬─┐\n├─┼─┤\n└─┴─┘",
        "o - o - o\n|   |   |\no - o - o",
        " _ _\n|_|_|\n|_ _|",
        "+---+---+\n| / | ╳ |\n+---+---+",
        "A 0 0\nB (4, 0)\nC1 = 2, -3.5\nLines: AB B-C1 C1A",
        "##.\n.##",
        ". . .\n. . .",
    ];
    fuzz("typed grids", seeds.map(Vec::from).into(), check_figure);
}

#[test]
fn number_grids() {
    let seeds = [
        "A title\n. . 19\n-39 x 1\n5 2 ?",
        "1,,3\r\n4;5;6\n# note\n7\t8\t",
        "+--+--+\n|1 |  |\n+--+--+\n|a |−2|\n+--+--+",
    ];
    fuzz("number grids", seeds.map(Vec::from).into(), |bytes| {
        match NumberGrid::parse(&String::from_utf8_lossy(bytes)) {
            Ok(grid) => {
                assert_eq!(NumberGrid::new(grid.rows().to_vec()).as_ref(), Some(&grid));
                format!("{:?}", [grid.rows().len(), grid.rows()[0].len()].map(|side| "#".repeat(side.min(6))))
            }
            Err(error) => error.to_string(),
        }
    });
}

#[test]
fn rules() {
    let seeds = [
        "s, w, l in 10..99; w <= l; l = 2*s; s*s = 38% * w*l",
        "x, y in -3..12; x^y = y^x; distinct(x, y + 1, 2) # note",
        "3*a + 7*b - c = 1000000007; a - 99999999999*b = (c + 0.5) * 2; 1 ≤ a / (b - 2) < 50",
    ];
    let mut limits = Limits::default();
    (limits.listed, limits.steps) = (1, 20_000);
    fuzz("rules", seeds.map(Vec::from).into(), |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let solutions = match solve(&[&text], limits) {
            Ok(solutions) => solutions,
            Err(error) => return error.to_string(),
        };
        // A solution is found again when its values are given.
        if let Some(values) = solutions.listed.first() {
            let fixed_values =
                solutions.names.iter().zip(values).map(|(name, value)| format!("{name} in {value}..{value}"));
            let again = solve(&fixed_values.chain([text.to_string()]).collect::<Vec<_>>(), Limits::default());
            assert_eq!(again.map(|again| again.extent), Ok(Extent::Exactly(1)));
        }
        format!("{:?} {}", std::mem::discriminant(&solutions.extent), "x".repeat(solutions.names.len()))
    });
}

#[test]
fn containers_and_tags() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/picture/tests/files")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    let mut seeds: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    for format in
        [image::ImageFormat::Png, image::ImageFormat::Bmp, image::ImageFormat::Gif, image::ImageFormat::Jpeg]
    {
        let mut file = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_fn(20, 12, |x, y| [x as u8 * 9, y as u8, 0].into())
            .write_to(&mut file, format)
            .unwrap();
        seeds.push(file.into_inner());
    }
    fuzz("containers and tags", seeds, check_picture);
}

#[test]
fn corrections() {
    let puzzle = Puzzle::decode(b"+-+-+\n| | |\n+-+-+").unwrap();
    let fixture = include_str!("../cli/fixtures/version-1.corrections.json");
    let for_a_figure_file = fixture.replace(r#""picture_size":[1020,300],"#, "");
    fuzz("corrections", vec![for_a_figure_file.into()], |bytes| {
        let corrections = match Corrections::parse(bytes) {
            Ok(corrections) => corrections,
            Err(error) => return format!("{:.45}", error.to_string()),
        };
        let page = puzzle.answers(&Default::default(), Figures::Each, &corrections.figures, 1).unwrap();
        // What was restored can be saved and read again.
        let mut again = Corrections::default();
        again.figures.extend(page.answers.iter().filter_map(|answer| answer.saved(1, Figures::Each, 1)));
        Corrections::parse(again.to_json().as_bytes()).unwrap();
        format!("{} {}", page.answers.len(), "x".repeat(page.lapsed.len()))
    });
}

#[test]
fn svg() {
    fuzz_drawings("SVG", [include_bytes!("seeds/styles.svg"), include_bytes!("seeds/links.svg")]);
}

#[test]
fn pdf() {
    fuzz_drawings("PDF", [include_bytes!("seeds/drawing.pdf"), include_bytes!("seeds/annotations.pdf")]);
}

fn fuzz_drawings(name: &str, seeds: [&[u8]; 2]) {
    assert!(seeds.iter().all(|seed| Picture::decode(seed).is_ok()));
    fuzz(name, seeds.map(Vec::from).into(), check_picture);
}

/// Checks that a decoded picture's pixels fill its stated size.
fn check_picture(bytes: &[u8]) -> String {
    let decoded = Document::open(bytes.to_vec()).and_then(|document| match document.measure(1)? {
        ..MAX_PIXELS => document.page(1),
        _ => Err(PictureError::Unknown),
    });
    let check = |picture: Picture| {
        assert_eq!(
            picture.pixels().len() as u64,
            3 * u64::from(picture.width()) * u64::from(picture.height())
        );
        picture.flaw().map(str::to_owned)
    };
    // Shorten the message: one that quotes the file would make every input's outcome look new.
    format!("{:?} {:.40}", &bytes[..bytes.len().min(2)].is_ascii(), format!("{:?}", decoded.map(check)))
}
