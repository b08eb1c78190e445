//! The pictures that prove a count.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, GrayImage, ImageFormat, Luma, RgbImage};
use imageproc::region_labelling::{Connectivity, connected_components};

use crate::support::{CELL, TYPED, TestDir, blank_png, doubtful_png, grid, grid_file, png, sample, saved};

const FIGURE: [u8; 3] = [0x00, 0x72, 0xb2];
const CORNER: [u8; 3] = [0xe6, 0x9f, 0x00];
const DOUBT: [u8; 3] = [0xd5, 0x5e, 0x00];

/// The box of each patch of pixels that pass a test, as left, top, right and bottom.
fn patches(picture: &RgbImage, test: impl Fn([u8; 3]) -> bool) -> Vec<[u32; 4]> {
    let mask =
        GrayImage::from_fn(picture.width(), picture.height(), |x, y| Luma([test(picture[(x, y)].0).into()]));
    let mut boxes = std::collections::BTreeMap::new();
    for (x, y, &Luma([label])) in
        connected_components(&mask, Connectivity::Eight, Luma([0])).enumerate_pixels()
    {
        if label > 0 {
            let [left, top, right, bottom] = *boxes.entry(label).or_insert([x, y, x, y]);
            boxes.insert(label, [left.min(x), top.min(y), right.max(x), bottom.max(y)]);
        }
    }
    boxes.into_values().collect()
}

/// The lit shapes in a picture of a black and white puzzle: coloured patches that are not thin rules.
fn lit(picture: &RgbImage) -> Vec<[u32; 4]> {
    let mut boxes = patches(picture, |pixel| pixel.iter().max().unwrap() - pixel.iter().min().unwrap() > 30);
    boxes.retain(|[_, top, _, bottom]| bottom - top > 5);
    boxes
}

/// Each frame of a GIF as it is seen, with its time in milliseconds.
fn frames(gif: &[u8]) -> Vec<(RgbImage, u32)> {
    let frames = GifDecoder::new(Cursor::new(gif)).unwrap().into_frames().map(Result::unwrap);
    frames
        .map(|frame| {
            (image::DynamicImage::from(frame.buffer().clone()).into_rgb8(), frame.delay().numer_denom_ms().0)
        })
        .collect()
}

#[test]
fn the_answer_draws_the_figure_on_the_ink_with_the_legend_beside_it() {
    // At this size the picture is not scaled.
    let dir = TestDir::new().with("a.png", png(9, 8));
    dir.run("a.png");
    let answer = dir.picture("a.answer.png");
    assert_eq!(answer[(CELL + CELL / 2, CELL)].0, FIGURE);
    assert_eq!(answer[(CELL + CELL / 2, CELL + CELL / 2)].0, [255; 3]);
    let (picture, legend): (Vec<_>, Vec<_>) =
        patches(&answer, |pixel| pixel == CORNER).into_iter().partition(|[left, ..]| *left < 11 * CELL);
    assert_eq!(picture.len(), 10 * 9);
    assert!(!legend.is_empty());
    assert!(patches(&answer, |pixel| pixel == DOUBT).iter().all(|[left, ..]| *left > 11 * CELL));
}

#[test]
fn scattered_shapes_are_lit_on_the_picture_and_near_misses_are_not() {
    let rings = "[0, 0, 4], [0, 0, 2], [10, 0, 4], [10, 0, 3], [20, 0, 3], [20, 0, 1.5]";
    let file = |circles: &str| format!(r#"{{"version": 1, "circles": [{circles}]}}"#);
    let dir = TestDir::new().with("rings.json", file(rings)).with("ring.json", file("[0, 0, 2], [0, 0, 1]"));
    assert_eq!(dir.run("rings.json --json --like ring.json").json()["counts"]["like"], 2);
    let answer = dir.picture("rings.answer.png");
    // Just above the middle of each ring, clear of its number.
    let is_lit = |x: u32| answer[(x, 110)].0 != [255; 3];
    assert_eq!([138, 372, 606].map(is_lit), [true, false, true]);
}

#[test]
fn a_doubt_is_ringed_where_it_lies() {
    let dir = TestDir::new().with("a.png", doubtful_png());
    let place = dir.run("a.png --json").json()["doubt_details"][0]["place"].clone();
    // The picture is enlarged from 300 pixels to 600, so the sum of the ends is their middle.
    let [x, y] =
        [0, 1].map(|axis| (place[axis].as_u64().unwrap() + place[axis + 2].as_u64().unwrap()) as u32);
    assert!(x.abs_diff(4 * CELL) < 10 && y.abs_diff(5 * CELL) < 10, "{place}");
    let rings = patches(&dir.picture("a.answer.png"), |pixel| pixel == DOUBT);
    assert!(
        rings
            .iter()
            .any(|&[left, top, right, bottom]| (left..right).contains(&x) && (top..bottom).contains(&y))
    );
}

#[test]
fn the_sheet_has_a_panel_for_each_shape_asked_for() {
    let dir = TestDir::new().with("a.png", png(3, 3));
    for (shapes, panels) in [("squares", 14), ("squares,rectangles", 14 + 36), ("triangles", 0)] {
        dir.run(&format!("a.png --sheet --shapes {shapes}"));
        assert_eq!(lit(&dir.picture("a.sheet.png")).len(), panels, "{shapes}");
    }
}

#[test]
fn the_gif_lights_each_shape_once_and_pauses_on_the_total() {
    let dir = TestDir::new().with("a.png", png(3, 3));
    dir.run("a.png --gif --shapes squares");
    let frames = frames(&dir.read("a.answer.gif"));
    let [(question, _), steps @ .., (total, pause)] = &frames[..] else { panic!("too few frames") };
    assert!(lit(question).is_empty() && lit(total).is_empty());
    assert!(steps.iter().all(|(frame, time)| lit(frame).len() == 1 && 3 * time < *pause));
    let places: std::collections::BTreeSet<_> = steps.iter().map(|(frame, _)| lit(frame)[0]).collect();
    assert_eq!((steps.len(), places.len()), (14, 14));
}

#[test]
fn thousands_of_shapes_are_shown_one_of_each_size() {
    let dir = TestDir::new().with("a.json", grid_file(16));
    assert_eq!(dir.run("a.json --json --sheet --gif --shapes squares").json()["counts"]["squares"], 1496);
    assert_eq!(lit(&dir.picture("a.sheet.png")).len(), 16);
    assert_eq!(frames(&dir.read("a.answer.gif")).len(), 1 + 16 + 1);
}

#[test]
fn circles_dots_and_copies_are_lit_too() {
    let dots: Vec<_> = (0..9).map(|index| [index % 3, index / 3]).collect();
    let dir = TestDir::new()
        .with("rings.json", r#"{"version": 1, "circles": [[0, 0, 2], [3, 0, 2], [9, 0, 1]]}"#)
        .with("dots.json", serde_json::json!({"version": 1, "dots": dots}).to_string())
        .with("grid.json", grid_file(2))
        .with("cross.json", r#"{"version": 1, "segments": [[-1, 0, 1, 0], [0, -1, 0, 1]]}"#);
    for (name, options, shapes) in
        [("rings", "circles", 3), ("dots", "squares", 6), ("grid", "circles --like cross.json", 1)]
    {
        dir.run(&format!("{name}.json --sheet --gif --shapes {options}"));
        assert_eq!(lit(&dir.picture(&format!("{name}.sheet.png"))).len(), shapes, "{name}");
        assert_eq!(frames(&dir.read(&format!("{name}.answer.gif"))).len(), shapes + 2, "{name}");
    }
}

#[test]
fn the_gif_of_forty_squares_is_small_enough_to_post() {
    for name in ["forty-squares.png", "photo.jpg"] {
        let dir = TestDir::new().with("a", sample(name));
        assert_eq!(dir.run("a --json --gif").json()["counts"]["squares"], 40, "{name}");
        assert!(dir.read("a.answer.gif").len() < 2_000_000, "{name}");
    }
}

#[test]
fn answers_to_tiny_and_huge_pictures_are_of_a_sensible_size() {
    for side in [100, 4000] {
        let picture = image::imageops::resize(&grid(2, 2), side, side, image::imageops::FilterType::Triangle);
        let dir = TestDir::new().with("a.bmp", saved(&picture, ImageFormat::Bmp));
        assert_eq!(dir.run("a.bmp").code, 0);
        assert!((600..=1000).contains(&dir.picture("a.answer.png").height()), "{side}");
    }
}

#[test]
fn the_report_puts_trouble_first() {
    let dir = TestDir::new()
        .with("a.txt", TYPED)
        .with("b.png", blank_png())
        .with("c.png", "")
        .with("d.png", doubtful_png());
    dir.run("a.txt b.png c.png d.png --no-image --report pages/all.html");
    let page = String::from_utf8(dir.read("pages/all.html")).unwrap();
    let names: Vec<_> = page.split("<h3>").skip(1).map(|card| &card[..5]).collect();
    assert_eq!(names, ["d.png", "c.png", "b.png", "a.txt"]);
    assert!(
        page.contains("5\u{a0}squares<span class=\"unasked\">, 9\u{a0}rectangles") && !page.contains("://")
    );
}

#[test]
fn the_reports_title_is_text_and_needs_a_report() {
    let dir = TestDir::new().with("a.txt", TYPED);
    assert_eq!(dir.run("a.txt --no-image --title Week").code, 2);
    dir.run("a.txt --no-image --report key.html --title <b>{{cards}}");
    let page = String::from_utf8(dir.read("key.html")).unwrap();
    assert_eq!(page.matches("&#60;b&#62;{{cards}}</").count(), 2);
}

#[test]
fn the_default_gif_of_forty_squares_plays_for_about_fifteen_seconds() {
    let dir = TestDir::new().with("a", sample("forty-squares.png"));
    dir.run("a --gif");
    let frames = frames(&dir.read("a.answer.gif"));
    assert!(
        frames.len() == 42 && (13_000..=15_000).contains(&frames.iter().map(|frame| frame.1).sum::<u32>())
    );
}

#[test]
fn the_gif_has_the_size_and_pace_that_are_asked_for_and_holds_its_question() {
    let dir = TestDir::new().with("a.txt", TYPED);
    dir.run("a.txt --gif --gif-size 300 --gif-pace 1.5");
    let frames = frames(&dir.read("a.answer.gif"));
    assert_eq!(
        Vec::from_iter(frames.iter().map(|frame| frame.1)),
        [2000, 1500, 1500, 1500, 1500, 1500, 2500]
    );
    assert!(frames.iter().all(|frame| frame.0.width() == 300));
    for arguments in ["--gif-size 300", "--gif --gif-size 9", "--gif --gif-pace NaN"] {
        assert_eq!(dir.run(&format!("a.txt {arguments}")).code, 2, "{arguments}");
    }
}

#[test]
fn the_question_chooses_the_lead_of_the_json_the_table_and_the_gif() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    let crossed = "a.png --add 60,60,180,180 --add 60,180,180,60";
    for (options, lead) in [
        ("", &["triangles", "squares"][..]),
        ("--shapes squares,rectangles,triangles", &["squares"]),
        ("--shapes circles,rectangles", &["rectangles"]),
        ("--ask Combien-de-triangles?", &["triangles"]),
        ("--shapes squares --ask 有几个菱形", &["rhombuses"]),
    ] {
        let line = dir.run(&format!("{crossed} {options} --json --gif")).json();
        assert_eq!(line["lead"], serde_json::json!(lead), "{options}");
        let shapes: u64 = lead.iter().map(|&kind| line["counts"][kind].as_u64().unwrap()).sum();
        assert_eq!(frames(&dir.read("a.answer.gif")).len() as u64, shapes + 2, "{options}");
        assert!(
            line["working"][lead[0]]["sum"].is_string() && line["working"][lead[0]]["steps"][0].is_string()
        );
        let table = dir.run(&format!("{crossed} {options} --no-image")).out;
        assert!(
            table.lines().skip(1).find(|line| !line.contains('“')).unwrap().trim().starts_with(lead[0])
                && !table.contains("1.41"),
            "{table}"
        );
    }
    let run = dir.run("a.png --ask hello");
    assert!(run.code == 2 && run.err.contains("no kind of shape"), "{}", run.err);
}

#[test]
fn the_labels_of_a_crowded_key_keep_clear_of_each_other() {
    let mut page = RgbImage::from_pixel(700, 900, image::Rgb([255; 3]));
    let strip = image::imageops::resize(&grid(1, 3), 90, 150, image::imageops::FilterType::Triangle);
    let strip = image::imageops::crop_imm(&strip, 24, 24, 42, 102).to_image();
    for k in 0..24 {
        image::imageops::replace(&mut page, &strip, 120 + 50 * (k % 8), 150 + 130 * (k / 8));
    }
    let dir = TestDir::new().with("a.png", saved(&page, ImageFormat::Png));
    assert_eq!(dir.run("a.png --each --json").column("status"), ["sure"; 24]);
    // A label's frame and its number are one blue patch, and the number on its figure another.
    let mut patches = patches(&dir.picture("a.key.png"), |pixel| pixel[2].saturating_sub(pixel[0]) > 25);
    patches.retain(|[_, top, _, bottom]| bottom - top > 18);
    assert!(patches.iter().filter(|[left, _, right, _]| right - left > 40).count() >= 24, "{patches:?}");
}

#[test]
fn nothing_outside_a_crop_is_shown() {
    let mut chat = RgbImage::from_pixel(600, 500, image::Rgb([255, 0, 255]));
    image::imageops::replace(&mut chat, &grid(3, 3), 100, 100);
    let dir = TestDir::new().with("a.png", saved(&chat, ImageFormat::Png));
    let assert_hidden =
        |picture: &RgbImage| assert!(!picture.pixels().any(|p| p[0].min(p[2]).saturating_sub(p[1]) > 60));
    // The first crop has a figure, the second has none.
    for crop in ["100,100,300,300", "100,100,50,50"] {
        dir.run(&format!("a.png --crop {crop} --shapes squares --sheet --gif --report a.html"));
        let page = String::from_utf8(dir.read("a.html")).unwrap();
        let data = page.split("base64,").nth(1).unwrap().split('"').next().unwrap();
        let jpeg = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, data).unwrap();
        assert_hidden(&image::load_from_memory(&jpeg).unwrap().into_rgb8());
    }
    ["a.answer.png", "a.sheet.png", "a.answer.gif"].iter().for_each(|name| assert_hidden(&dir.picture(name)));
}
