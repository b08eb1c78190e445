//! Tests of half-size decoding and of damage detection in large JPEG files.

use image::{ImageFormat, Rgb};

use super::*;
use crate::tests::{encode_as, with_exif};
use crate::{Rect, scale};

/// The colour gradient that the fixture files hold. They store chroma at half the width, or half the width and height.
fn ramps(width: u32) -> RgbImage {
    let rise = |x: u32| (x * 255 / (width - 1)) as u8;
    RgbImage::from_fn(width, 22, |x, y| Rgb([rise(x), 255 - rise(x), 10 * y as u8 + 20]))
}

fn large_files() -> [Vec<u8>; 4] {
    [
        include_bytes!("../../tests/files/wide-420.jpg").to_vec(),
        include_bytes!("../../tests/files/wide-422-restarts.jpg").to_vec(),
        encode_as(ramps(3002), ImageFormat::Jpeg),
        with_exif(&image::imageops::rotate270(&ramps(3002)), &[(exif::Tag::Orientation, 6)]),
    ]
}

#[test]
fn a_large_photo_serves_at_half_size_until_more_is_needed() {
    let window = Rect::new(1000.0, 4.0, 3000.0, 20.0);
    let drawn = Picture::from_rgb(3002, 22, ramps(3002).into_raw()).unwrap();
    let progressive = include_bytes!("../../tests/files/wide-422-progressive.jpg").to_vec();
    for file in large_files().into_iter().chain([progressive]) {
        let picture = Picture::decode(&file).unwrap();
        let Pixels::HalfSize(photo) = &*picture.pixels else { panic!("decoded whole") };
        assert_eq!((picture.width(), picture.height()), (3002, 22));
        for (scale, needs_whole) in [(0.25, false), (0.5, false), (0.75, true)] {
            let [got, want] =
                [&picture, &drawn].map(|picture| scale::for_reading(picture, window, scale).unwrap());
            let worst = got.iter().zip(want.iter()).map(|(got, &want)| got.abs_diff(want)).max();
            assert!(got.dimensions() == want.dimensions() && worst <= Some(8), "{scale}: {worst:?}");
            assert_eq!(photo.full_size.get().is_some(), needs_whole);
        }
    }
    let odd = Picture::decode(&encode_as(ramps(3003), ImageFormat::Jpeg)).unwrap();
    assert_eq!((odd.width(), odd.pixels().len()), (3003, 3 * 3003 * 22));
}

#[test]
fn spare_data_is_damage_but_a_trailer_in_place_of_the_end_marker_is_not() {
    let trailer = [&b"\0\0\x30\x0aMotionPhoto_Data"[..], &[7; 200], b"\xff\x72 SEFT"].concat();
    for file in large_files() {
        let is_flawed =
            |end: &[u8]| Picture::decode(&[&file[..file.len() - 2], end].concat()).unwrap().flaw.is_some();
        assert_eq!([segments::END_OF_IMAGE, b"spare\xff\xd9", &trailer].map(is_flawed), [false, true, false]);
    }
}

#[test]
fn half_size_accepts_no_damage_that_full_size_refuses() {
    for file in large_files() {
        for cut in (1..20).map(|part| &file[..file.len() * part / 20]) {
            assert!(Picture::decode(cut).is_err());
            let closed = [cut, segments::END_OF_IMAGE].concat();
            assert_eq!(Picture::decode(&closed).err(), decode(&closed).err());
        }
    }
}
