//! Tests that every format decodes to the same picture, and that bad files are refused.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::{Picture, PictureError, catch_decoder_panic, orient};

const RED: [u8; 3] = [220, 30, 30];
const GREEN: [u8; 3] = [30, 180, 60];
const BLUE: [u8; 3] = [40, 60, 210];
const WHITE: [u8; 3] = [255; 3];

/// Four coloured quarters. The files in `tests/files` hold this picture too, the tiled one at twice the size because
/// tiles have a minimum size.
fn quadrants() -> RgbImage {
    RgbImage::from_fn(96, 64, |x, y| Rgb([[RED, GREEN], [BLUE, WHITE]][y as usize / 32][x as usize / 48]))
}

pub(super) fn encode_as(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

macro_rules! fixtures {
    ($($name:literal),*) => { [$(($name, include_bytes!(concat!("../../tests/files/", $name)).to_vec())),*] };
}

mod metadata_and_damage;
mod tiff;

/// [`quadrants`] in every format: made here where `image` can write it, else by other programs.
fn every_format() -> Vec<(&'static str, Vec<u8>)> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    let made =
        [Png, Jpeg, WebP, Gif, Bmp].map(|format| (format.to_mime_type(), encode_as(quadrants(), format)));
    let kept = fixtures![
        "progressive.jpg",
        "cmyk.jpg",
        "lossy.webp",
        "plain.heic",
        "turned.heic",
        "plain.avif",
        "turned.avif",
        "clear-corner.avif",
        "ten-bit-tiles.avif",
        "aperture.avif",
        "arithmetic.jpg",
        "arithmetic-progressive.jpg",
        "jpeg-strips.tif",
        "big-lzw-tiles.tif",
        "deflate-planes.tif",
        "packbits-low-bit-first.tif"
    ];
    made.into_iter().chain(kept).collect()
}

#[track_caller]
fn assert_is_quadrants(name: &str, picture: &Picture) {
    let scale = if name == "ten-bit-tiles.avif" { 2 } else { 1 };
    assert_eq!((picture.width(), picture.height()), (96 * scale, 64 * scale), "{name}");
    for (x, y) in [(24, 16), (72, 16), (24, 48), (72, 48)] {
        let (got, want) = (picture.rgb()[(x * scale, y * scale)].0, quadrants()[(x, y)].0);
        assert!(
            got.iter().zip(want).all(|(got, want)| got.abs_diff(want) <= 8),
            "{name}: {got:?} for {want:?}"
        );
    }
}

#[test]
fn every_format_gives_the_same_upright_colours() {
    for (name, bytes) in every_format() {
        let picture = Picture::decode(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_is_quadrants(name, &picture);
        let held = if name == "aperture.avif" { 160 * 80 } else { picture.width() * picture.height() };
        assert_eq!(Picture::measure(&bytes), Ok(held.into()), "{name}");
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_or_has_every_pixel() {
    for (name, bytes) in every_format() {
        let whole = Picture::decode(&bytes).unwrap();
        for length in (0..bytes.len()).rev().step_by(bytes.len().div_ceil(1500)) {
            if let Ok(picture) = Picture::decode(&bytes[..length]) {
                assert!(picture.rgb() == whole.rgb(), "{name} cut to {length} of {} bytes", bytes.len());
            }
        }
    }
}

#[test]
fn a_jpeg_may_have_a_tail_but_no_hole() {
    let whole = encode_as(quadrants(), ImageFormat::Jpeg);
    let (body, end) = whole.split_at(whole.len() - 2);
    assert_is_quadrants(
        "with a video",
        &Picture::decode(&[&whole[..], b"\0\0\0\x18ftypmp42"].concat()).unwrap(),
    );
    assert_is_quadrants("without its end marker", &Picture::decode(body).unwrap());
    let cut = &body[..body.len() - 60];
    assert_eq!(Picture::decode(cut).unwrap_err(), PictureError::Truncated);
    assert!(Picture::decode(&[cut, end].concat()).is_err());
}

/// A JPEG file with some EXIF tags.
pub(super) fn with_exif(image: &RgbImage, metadata: &[(exif::Tag, u16)]) -> Vec<u8> {
    let field = |&(tag, value): &(_, u16)| exif::Field {
        tag,
        ifd_num: exif::In::PRIMARY,
        value: exif::Value::Short(vec![value]),
    };
    let fields: Vec<_> = metadata.iter().map(field).collect();
    let (mut writer, mut block) = (exif::experimental::Writer::new(), Cursor::new(Vec::new()));
    fields.iter().for_each(|field| writer.push_field(field));
    writer.write(&mut block, true).unwrap();

    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(block.into_inner()).unwrap();
    encoder.encode_image(image).unwrap();
    file
}

#[test]
fn exif_turns_the_picture_and_names_the_lens() {
    let metadata = [(exif::Tag::Orientation, 6), (exif::Tag::FocalLengthIn35mmFilm, 27)];
    let file = with_exif(&image::imageops::rotate270(&quadrants()), &metadata);
    let picture = Picture::decode(&file).unwrap();
    assert_is_quadrants("turned", &picture);
    // The picture is 3:2, like the film, whose longer side is 36 mm.
    assert!((picture.focal_length.unwrap() - 27.0 / 36.0).abs() < 1e-3);
}

#[test]
fn all_eight_orientations_agree_with_the_image_crate() {
    let stored = RgbImage::from_fn(75, 41, |x, y| Rgb([x as u8, y as u8, 0]));
    for orientation in (1..=8).filter_map(Orientation::from_exif) {
        let mut expected = DynamicImage::from(stored.clone());
        expected.apply_orientation(orientation);
        assert!(orient::upright(stored.clone(), orientation) == expected.into_rgb8(), "{orientation:?}");
    }
}

#[test]
fn ink_of_any_colour_shows_on_its_backdrop() {
    for ink in [[0; 3], WHITE, [255, 255, 120], BLUE] {
        let [red, green, blue] = ink;
        let cross = RgbaImage::from_fn(40, 40, |x, y| {
            Rgba([red, green, blue, if x == 20 || y == 20 { 255 } else { 0 }])
        });
        let picture = Picture::decode(&encode_as(cross, ImageFormat::Png)).unwrap();
        let (line, backdrop) = (picture.rgb()[(20, 5)].0, picture.rgb()[(5, 5)].0);
        assert_eq!(line, ink);
        assert!(line[0].abs_diff(backdrop[0]) > 150, "{ink:?} on {backdrop:?}");
    }
}

#[test]
fn other_types_are_named() {
    let cases: [(&[u8], &str); 7] = [
        (b"", "empty"),
        (b"\0\0\0\x0cjP  \r\n", "JPEG 2000"),
        (b"P6\n9 9\n255\n", "Netpbm"),
        (b"\n<!DOCTYPE html><svg/>", "web page"),
        (b"PK\x03\x04", "office document"),
        (b"\0\0\0\x18ftypmp42", "video"),
        (b"BMW squares puzzle, typed", "not a JPEG"),
    ];
    for (bytes, words) in cases {
        let message = Picture::decode(bytes).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_huge_picture_is_refused_from_its_header() {
    let mut jpeg = encode_as(quadrants(), ImageFormat::Jpeg);
    let size = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap() + 5;
    jpeg[size..size + 4].fill(0xf0);
    assert_eq!(Picture::decode(&jpeg).unwrap_err(), PictureError::TooLarge { width: 0xf0f0, height: 0xf0f0 });
}

#[test]
fn a_decoder_that_panics_gives_an_error() {
    assert!(matches!(
        catch_decoder_panic::<()>(|| panic!("index out of bounds")),
        Err(PictureError::Damaged(_))
    ));
}

#[test]
fn raw_pixels_must_fill_their_size() {
    assert!(Picture::from_rgb(2, 2, vec![0; 12]).is_ok());
    for (width, bytes) in [(2, 11), (2, 13), (0, 0)] {
        assert!(Picture::from_rgb(width, 2, vec![0; bytes]).is_err());
    }
}
