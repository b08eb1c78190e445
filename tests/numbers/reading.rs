//! Reading the numbers in pictures that the tests draw.

use std::io::Cursor;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use gridcount::numbers::{NumberReading, read_numbers};
use gridcount::{Picture, ReadOptions};
use image::{GrayImage, ImageFormat, Luma, imageops};

use crate::grid;

const CELL: u32 = 90;
const MARGIN: u32 = 40;

/// An empty grid, in black on white.
fn lines(columns: u32, rows: u32) -> GrayImage {
    GrayImage::from_fn(columns * CELL + 2 * MARGIN, rows * CELL + 2 * MARGIN, |x, y| {
        let [x, y] = [x, y].map(|place| place.wrapping_sub(MARGIN));
        let inside = x < columns * CELL + 3 && y < rows * CELL + 3;
        Luma([if inside && (x % CELL < 3 || y % CELL < 3) { 0 } else { 255 }])
    })
}

/// Writes in a cell, with ink that takes `strength` of the paper's light.
fn write(page: &mut GrayImage, [row, column]: [u32; 2], text: &str, font: &[u8], strength: f32) {
    let font = FontRef::try_from_slice(font).unwrap();
    let font = font.as_scaled(if text.len() > 2 { 30.0 } else { 50.0 });
    let width: f32 = text.chars().map(|c| font.h_advance(font.glyph_id(c))).sum();
    let centre = |index: u32| (MARGIN + index * CELL + CELL / 2) as f32;
    let mut pen = point(centre(column) - width / 2.0, centre(row) + 0.35 * font.height());
    for mut glyph in text.chars().map(|c| font.scaled_glyph(c)) {
        glyph.position = pen;
        pen.x += font.h_advance(glyph.id);
        let outline = font.outline_glyph(glyph).unwrap();
        let corner = outline.px_bounds().min;
        outline.draw(|x, y, cover| {
            let Luma([level]) = &mut page[(corner.x as u32 + x, corner.y as u32 + y)];
            *level = (f32::from(*level) * (1.0 - strength * cover.min(1.0))) as u8;
        });
    }
}

fn page(rows: &str, font: &[u8]) -> GrayImage {
    let rows: Vec<Vec<_>> = rows.split('/').map(|row| row.split_whitespace().collect()).collect();
    let mut page = lines(rows[0].len() as u32, rows.len() as u32);
    for (row, texts) in (0..).zip(rows) {
        for (column, text) in (0..).zip(texts).filter(|&(_, text)| text != ".") {
            write(&mut page, [row, column], text, font, 1.0);
        }
    }
    page
}

fn read(page: &GrayImage) -> NumberReading {
    let mut png = Cursor::new(Vec::new());
    page.write_to(&mut png, ImageFormat::Png).unwrap();
    let picture = Picture::decode(png.get_ref()).unwrap();
    read_numbers(&picture, &gridcount::read(&picture, &ReadOptions::default()).unwrap()).unwrap()
}

const ROWS: &str = "0 1 2 3 4 / 5 6 7 8 9 / -7 11 x 208 ? / . -35 A 1066 .";

#[test]
fn digits_signs_and_long_numbers_are_read_and_letters_are_unknown() {
    for font in [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::serif::regular()] {
        let numbers = read(&page(ROWS, font));
        assert_eq!((numbers.grid(), numbers.doubts()), (&grid(ROWS), &[][..]));
    }
}

#[test]
fn the_way_up_is_found() {
    let mut page = page(ROWS, dejavu::sans::regular());
    for quarter_turns in 1..4 {
        page = imageops::rotate90(&page);
        let numbers = read(&page);
        assert_eq!((numbers.grid(), numbers.quarter_turns()), (&grid(ROWS), quarter_turns));
    }
}

#[test]
fn numbers_that_read_both_ways_stay_as_they_lie() {
    let rows = "6 . . / . 8 . / . . 96";
    assert_eq!(read(&page(rows, dejavu::sans::regular())).grid(), &grid(rows));
}

#[test]
fn chalk_on_a_blackboard_is_read() {
    let mut page = page(ROWS, dejavu::sans::regular());
    imageops::invert(&mut page);
    assert_eq!(read(&imageops::blur(&page, 1.2)).grid(), &grid(ROWS));
}

#[test]
fn shade_and_print_from_the_back_are_blank() {
    let rows = "4 . 2 / . 5 . / 8 . .";
    let mut page = page(rows, dejavu::sans::regular());
    write(&mut page, [0, 1], "3", dejavu::sans::regular(), 0.15);
    let shade = GrayImage::from_pixel(CELL - 3, CELL - 3, Luma([150]));
    imageops::replace(&mut page, &shade, (MARGIN + 3).into(), (MARGIN + CELL + 3).into());
    assert_eq!(read(&page).grid(), &grid(rows));
}

#[test]
fn a_small_mark_in_a_corner_is_not_the_cells_number() {
    let mut marked = page("1 4 . / 2 5 . / 3 . 7", dejavu::sans::bold());
    let mut eight = GrayImage::from_pixel(2 * CELL, 2 * CELL, Luma([255]));
    write(&mut eight, [0, 0], "8", dejavu::sans::bold(), 0.8);
    let eight =
        imageops::crop_imm(&eight, MARGIN + CELL / 4, MARGIN + CELL / 4, CELL / 2, CELL / 2).to_image();
    let small = imageops::resize(&eight, CELL / 4, CELL / 4, imageops::FilterType::Triangle);
    imageops::replace(&mut marked, &small, (MARGIN + 2 * CELL + 12).into(), (MARGIN + 12).into());
    let numbers = read(&marked);
    assert_eq!((numbers.grid(), numbers.doubts()), (&grid("1 4 . / 2 5 . / 3 . 7"), &[][..]));
}

#[test]
fn a_decimal_is_a_doubt_and_not_a_wrong_number() {
    let numbers = read(&page("4 2.5 / 7 3", dejavu::sans::regular()));
    assert_eq!(numbers.grid(), &grid("4 . / 7 3"));
    assert_eq!(Vec::from_iter(numbers.doubts().iter().map(|doubt| doubt.cell)), [Some([0, 1])]);
}

#[test]
fn a_column_whose_lines_hang_loose_is_kept() {
    let rows = "1 . 3 4/. 6 7 8/9 2 . 5";
    let mut page = page(rows, dejavu::sans::regular());
    let mut erase = |x, y, width, height| {
        let eraser = GrayImage::from_pixel(width, height, Luma([255]));
        imageops::replace(&mut page, &eraser, i64::from(MARGIN + x), i64::from(MARGIN + y));
    };
    // Of the last column only its far border is left, and four sides within the rest go too.
    (0..4).for_each(|row| erase(3 * CELL + 3, row * CELL, CELL - 3, 3));
    (0..2).for_each(|k| erase((k + 1) * CELL, k * CELL + 3, 3, CELL - 3));
    (0..2).for_each(|k| erase(k * CELL + 3, (k + 1) * CELL, CELL - 3, 3));
    assert_eq!(read(&page).grid(), &grid(rows));
}
