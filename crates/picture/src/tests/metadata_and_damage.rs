//! Tests of pixel density, animation frames and the detection of damage.

use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::{JpegEncoder, PixelDensity, PixelDensityUnit};
use image::imageops::{FilterType, resize, rotate270};
use image::{DynamicImage, Frame, ImageFormat, Rgb, RgbImage};

use super::{assert_is_quadrants, encode_as, quadrants, tiff};
use crate::{Picture, PictureError};

/// Encodes a PNG file, with encoder settings from `prepare` and the `last` chunks after the pixels.
fn png(
    image: &RgbImage,
    prepare: impl Fn(&mut png::Encoder<&mut Vec<u8>>),
    last: &[(&[u8; 4], &[u8])],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgb);
    prepare(&mut encoder);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(image).unwrap();
    last.iter().for_each(|(kind, body)| writer.write_chunk(png::chunk::ChunkType(**kind), body).unwrap());
    drop(writer);
    file
}

#[test]
fn oblong_pixels_are_made_square() {
    let squashed = resize(&quadrants(), 96, 32, FilterType::Nearest);
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder.set_pixel_density(PixelDensity { density: (200, 100), unit: PixelDensityUnit::Inches });
    encoder.encode_image(&squashed).unwrap();
    let mut bmp = encode_as(squashed.clone(), ImageFormat::Bmp);
    bmp[38..46].copy_from_slice(&[8000_u32, 4000].map(u32::to_le_bytes).concat());
    let density = png::PixelDimensions { xppu: 2, yppu: 1, unit: png::Unit::Unspecified };
    let files = [
        ("JPEG", jpeg),
        ("DIB", bmp[14..].to_vec()),
        ("BMP", bmp),
        ("PNG", png(&squashed, |encoder| encoder.set_pixel_dims(Some(density)), &[])),
        ("TIFF", tiff::uncompressed(&squashed, &[(282, &[204, 1]), (283, &[204, 2])])),
        (
            "turned TIFF",
            tiff::uncompressed(&rotate270(&squashed), &[(282, &[100]), (283, &[200]), (274, &[6])]),
        ),
    ];
    for (name, bytes) in files {
        let picture = Picture::decode(&bytes).unwrap();
        assert_is_quadrants(name, &picture);
        assert!(picture.notes[0].contains("stretched by 2.00"), "{name}");
    }
    for junk in [[0, 72], [1, 300], [300, 299]] {
        let bytes = tiff::uncompressed(&quadrants(), &[(282, &junk[..1]), (283, &junk[1..])]);
        assert_is_quadrants("junk", &Picture::decode(&bytes).unwrap());
    }
}

#[test]
fn a_png_may_lack_its_end_and_have_its_exif_last() {
    let turned = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let file = png(&rotate270(&quadrants()), |_| {}, &[(b"eXIf", turned)]);
    assert_is_quadrants("whole", &Picture::decode(&file).unwrap());
    assert_is_quadrants("no end", &Picture::decode(&file[..file.len() - 12]).unwrap());
}

#[test]
fn an_avif_of_odd_size_keeps_all_its_colours() {
    let picture = Picture::decode(include_bytes!("../../tests/files/odd.avif")).unwrap();
    assert_eq!((picture.width(), picture.height()), (97, 65));
    assert_is_quadrants("odd", &picture.cropped(crate::Crop::new(0, 0, 96, 64)).unwrap());
}

#[test]
fn an_animation_is_read_at_its_fullest() {
    let blank = RgbImage::from_pixel(96, 64, Rgb([255; 3]));
    let mut gif = Vec::new();
    let frames = [&blank, &blank, &quadrants(), &blank]
        .map(|f| Frame::new(DynamicImage::from(f.clone()).into_rgba8()));
    GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    let mut apng = Vec::new();
    let mut encoder = png::Encoder::new(&mut apng, 96, 64);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(4, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    [&blank, &blank, &quadrants(), &blank].iter().for_each(|frame| writer.write_image_data(frame).unwrap());
    drop(writer);

    let truncated = Picture::decode(&gif[..gif.len() - 20]).unwrap();
    assert_eq!(truncated.flaw(), Some("animation whose last frames are damaged or missing"));
    for (name, bytes) in
        fixtures!["fading.avif", "fading.webp"].into_iter().chain([("GIF", gif), ("APNG", apng)])
    {
        let picture = Picture::decode(&bytes).unwrap();
        assert_is_quadrants(name, &picture);
        assert_eq!((&picture.notes[0][..], picture.flaw), ("this is frame 3 of an animation of 4", None));
    }
}

#[test]
fn an_animation_in_16_bits_says_that_its_later_frames_are_unread() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 8);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    [[0; 128], [255; 128]].iter().for_each(|frame| writer.write_image_data(frame).unwrap());
    drop(writer);
    assert_eq!(
        Picture::decode(&file).unwrap().flaw(),
        Some("animation of which only the first frame was read")
    );
}

#[test]
fn a_jpeg_that_is_shifted_by_a_flipped_bit_is_refused_or_flawed() {
    let mut rng = fastrand::Rng::with_seed(1);
    let bar =
        image::GrayImage::from_fn(96, 64, |x, _| [if x / 8 == 5 { 190 } else { 70 } + rng.u8(..30)].into());
    let intact = encode_as(bar, ImageFormat::Jpeg);
    let padded = [&intact[..intact.len() - 2], &[0; 40], b"\xff\xd9"].concat();
    assert!([&intact, &padded].iter().all(|bytes| Picture::decode(bytes).unwrap().flaw.is_none()));
    let flipped = (400 * 8..(intact.len() - 200) * 8).filter_map(|bit| {
        let mut bytes = intact.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        Picture::decode(&bytes).ok()
    });
    let shifted: Vec<_> = flipped
        .filter(|picture| picture.rgb()[(52, 60)][0] > picture.rgb()[(44, 60)][0].saturating_add(70))
        .collect();
    assert!(shifted.len() > 10 && shifted.iter().all(|picture| picture.flaw.is_some()), "{}", shifted.len());
}

#[test]
fn a_kind_that_is_not_read_is_named() {
    let cases = [
        (include_bytes!("../../tests/files/twelve-bit.jpg").to_vec(), "12-bit JPEG"),
        (tiff::uncompressed(&quadrants(), &[(259, &[34712])]), "TIFF compressed with JPEG 2000"),
        (tiff::uncompressed(&quadrants(), &[(262, &[32803])]), "a camera's raw file"),
    ];
    for (bytes, kind) in cases {
        assert_eq!(Picture::decode(&bytes).unwrap_err(), PictureError::Unsupported(kind.into()));
    }
}
