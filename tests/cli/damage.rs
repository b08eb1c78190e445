//! Damaged and degenerate input goes through the whole pipeline without a panic.

use gridcount::{Answer, Card, Error, Figure, Point, Question, Segment, Shape};
use image::{ImageFormat, Rgb, RgbImage};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::{grid, saved};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Draws every kind of answer, and checks that each is a file that can be read.
fn draw_everything(answer: &Answer) {
    for file in [answer.overlay(), answer.sheet(), answer.gif()] {
        assert!(image::load_from_memory(&file).unwrap().width() >= 100);
    }
    Card::answered("name", answer);
}

#[test]
fn degenerate_pictures_have_no_figure() {
    for (width, height) in [(1, 1), (1, 10_000), (10_000, 1), (2, 3), (400, 300)] {
        let flat = RgbImage::from_pixel(width, height, Rgb([90, 20, 200]));
        let answer = gridcount::answer(&saved(&flat, ImageFormat::Png), &Question::default());
        assert_eq!(answer.err(), Some(Error::NoFigure), "{width}×{height}");
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_damaged_file_with_checksums_or_codes_is_never_silently_wrong(
        format in select(&[ImageFormat::Png, ImageFormat::Jpeg][..]),
        blows in vec((any::<Index>(), 0..8), 1..3),
    ) {
        let mut bytes = saved(&grid(3, 2), format);
        // A JPEG file's size and tables can be changed into those of another sound file.
        let first = if format == ImageFormat::Jpeg { 700 } else { 0 };
        for (place, bit) in blows {
            let at = first + place.index(bytes.len() - first);
 bytes[at] ^= 1_u8 << bit;
        }
        match gridcount::answer(&bytes, &Question::default()) {
            Ok(answer) if answer.is_sure() => prop_assert_eq!(answer.summary(), "8 squares, 18 rectangles, 0 triangles"),
            Ok(_) => {}
            Err(error) => prop_assert!(matches!(error, Error::Picture(_)), "{error}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_figure_at_any_scale_can_be_drawn(
        ends in vec([0..3_i32, 0..3, 0..3, 0..3], 0..7),
        dots in vec([0..3_i32, 0..2], 0..4),
        unit in select(&[1e-30, 1.0, 1e30][..]),
        stretch in select(&[1.0, 1e4][..]),
    ) {
        let point = |x: i32, y: i32| Point::new(f64::from(x) * unit * stretch, f64::from(y) * unit);
        let segments: Vec<_> = ends.iter().map(|&[a, b, c, d]| Segment::new(point(a, b), point(c, d))).collect();
        let dots: Vec<_> = dots.iter().map(|&[x, y]| point(x, y)).collect();
        let mut question = Question::default();
        question.shapes = Shape::ALL.to_vec();
        draw_everything(&Answer::from_figure(Figure::new(&segments, &[], &dots).unwrap(), &question));
    }

    #[test]
    fn noise_of_any_grain_ends_in_an_answer_or_in_no_figure(
        (width, height, grain) in (1..300_u32, 1..300_u32, 1..40_u32),
        levels in vec(any::<u8>(), 97),
    ) {
        let level = |x: u32, y: u32| levels[((x / grain * 31 + (y / grain).pow(2)) % 97) as usize];
        let noise = RgbImage::from_fn(width, height, |x, y| Rgb([level(x, y); 3]));
        match gridcount::answer(&saved(&noise, ImageFormat::Png), &Question::default()) {
            Ok(answer) => prop_assert!(image::load_from_memory(&answer.overlay()).unwrap().height() >= 100),
            Err(error) => prop_assert_eq!(error, Error::NoFigure),
        }
    }
}
