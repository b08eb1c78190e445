//! Tests of TIFF as scanners write it. The fixtures come from libtiff; files that it will not write are built here.

use image::{ImageFormat, RgbImage};

use super::{assert_is_quadrants, encode_as, quadrants};
use crate::jpeg::segments::{self, START_OF_SCAN};
use crate::{Document, Picture, PictureError};

type Tags = Vec<(u16, Vec<u32>)>;

/// A file with one strip for each page, which starts at byte 8 for the first. A tag with no values is left out.
fn file(pages: &[(&[u8], Tags)]) -> Vec<u8> {
    let (mut file, mut link) = (b"II*\0\0\0\0\0".to_vec(), 4);
    for (strip, page_tags) in pages {
        let defaults = [(256, 96), (257, 64), (258, 8), (273, file.len() as u32), (279, strip.len() as u32)];
        let mut tags = std::collections::BTreeMap::from(defaults.map(|(tag, value)| (tag, vec![value])));
        tags.extend(page_tags.clone());
        tags.retain(|_, values| !values.is_empty());
        file.extend(*strip);
        let mut directory = (tags.len() as u16).to_le_bytes().to_vec();
        for (tag, values) in tags {
            let value_or_offset = if values.len() == 1 { values[0] } else { file.len() as u32 };
            file.extend(values.iter().flat_map(|value| value.to_le_bytes()));
            directory.extend(
                [u32::from(tag) | 4 << 16, values.len() as u32, value_or_offset]
                    .map(u32::to_le_bytes)
                    .concat(),
            );
        }
        let start = file.len() as u32;
        file[link..link + 4].copy_from_slice(&start.to_le_bytes());
        link = file.len() + directory.len();
        file.extend(directory.into_iter().chain([0; 4]));
    }
    file
}

fn rgb_tags(more: &[(u16, &[u32])]) -> Tags {
    let defaults: [(u16, &[u32]); 2] = [(262, &[2]), (277, &[3])];
    defaults.iter().chain(more).map(|(tag, values)| (*tag, values.to_vec())).collect()
}

pub fn uncompressed(image: &RgbImage, more: &[(u16, &[u32])]) -> Vec<u8> {
    let size = [(256, &[image.width()][..]), (257, &[image.height()])];
    file(&[(image, rgb_tags(&[&size, more].concat()))])
}

#[test]
fn every_layout_of_colour_gives_the_same_picture() {
    let (picture, corners) = (quadrants(), [(0, 0), (95, 0), (0, 63), (95, 63)]);
    let palette = corners.map(|at| picture[at].0);
    let pairs = picture.as_chunks::<3>().0.iter().step_by(2);
    let nibbles = pairs.map(|pixel| 0x11 * palette.iter().position(|colour| colour == pixel).unwrap() as u8);
    let map: Vec<_> = (0..48).map(|k| 257 * u32::from(palette[k % 4][k / 16])).collect();
    let blocks = (0..32).flat_map(|y| (0..48).map(move |x| (2 * x, 2 * y))).flat_map(|at| {
        let [red, green, blue] = picture[at].0.map(f32::from);
        let y = 0.299 * red + 0.587 * green + 0.114 * blue;
        [y, y, y, y, 128.0 + (blue - y) / 1.772, 128.0 + (red - y) / 1.402].map(|level| level.round() as u8)
    });
    let cases: [(_, Vec<u8>, _); 6] = [
        ("no strip lengths", picture.to_vec(), rgb_tags(&[(279, &[])])),
        ("16 bits", picture.iter().flat_map(|&level| [7, level]).collect(), rgb_tags(&[(258, &[16; 3])])),
        (
            "floats",
            picture.iter().flat_map(|&level| (f32::from(level) / 255.0).to_le_bytes()).collect(),
            rgb_tags(&[(258, &[32]), (339, &[3])]),
        ),
        ("palette", nibbles.collect(), rgb_tags(&[(258, &[4]), (262, &[3]), (277, &[1]), (320, &map)])),
        ("YCbCr", blocks.collect(), rgb_tags(&[(262, &[6])])),
        (
            "CMYK",
            picture.pixels().flat_map(|pixel| [!pixel[0], !pixel[1], !pixel[2], 0]).collect(),
            rgb_tags(&[(262, &[5]), (277, &[4])]),
        ),
    ];
    for (name, strip, tags) in cases {
        assert_is_quadrants(name, &Picture::decode(&file(&[(&strip, tags)])).unwrap());
    }
}

#[test]
fn grey_comes_in_four_bits_and_with_transparency() {
    let first_two =
        |strip: &[u8], tags: Tags| Picture::decode(&file(&[(strip, tags)])).unwrap().pixels()[2..4].to_vec();
    assert_eq!(first_two(&[0x3c; 48 * 64], vec![(258, vec![4]), (262, vec![0])]), [0xcc, 0x33]);
    assert_eq!(first_two(&[0, 255, 0, 0].repeat(48 * 64), vec![(277, vec![2]), (338, vec![2])]), [0, 255]);
}

#[test]
fn every_fax_code_gives_the_same_bits() {
    let wanted = RgbImage::from_fn(93, 40, |x, y| [if (x / 7 + y / 5) % 3 == 0 { 0 } else { 255 }; 3].into());
    for (name, bytes) in fixtures!["fax-rle.tif", "fax-group3.tif", "fax-group3-2d.tif", "fax-group4.tif"] {
        let picture = Picture::decode(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(*picture.rgb() == wanted && picture.flaw.is_none(), "{name}");
    }
}

#[test]
fn old_jpeg_is_read_from_a_whole_stream_a_head_or_bare_tables() {
    let jpeg = encode_as(quadrants(), ImageFormat::Jpeg);
    let start_of = |part: &[u8]| (8 + part.as_ptr().addr() - jpeg.as_ptr().addr()) as u32;
    let bodies =
        |marker| segments::parse(&jpeg).filter(move |segment| segment.marker == marker).map(|s| s.body);
    let tables = |marker, class: u8| {
        bodies(marker)
            .filter(|body| body[0] >> 4 == class)
            .map(|body| start_of(&body[1..]))
            .collect::<Vec<_>>()
    };
    let (quantisation, dc, ac) = (tables(0xdb, 0), tables(0xc4, 0), tables(0xc4, 1));
    let scan = segments::parse(&jpeg).find(|segment| segment.marker == START_OF_SCAN).unwrap().after;
    let (start, length, head) = ([start_of(scan)], [scan.len() as u32 - 2], [start_of(scan) - 8]);
    let variants: [&[(u16, &[u32])]; 4] = [
        &[(513, &[8]), (514, &[0]), (519, &quantisation), (520, &dc), (521, &ac)],
        &[(513, &[8])],
        &[(513, &[8]), (514, &head)],
        &[(519, &quantisation), (520, &dc), (521, &ac)],
    ];
    for variant in variants {
        let defaults: [(u16, &[u32]); 5] =
            [(259, &[6]), (262, &[6]), (530, &[1, 1]), (273, &start), (279, &length)];
        let picture = Picture::decode(&file(&[(&jpeg, rgb_tags(&[&defaults, variant].concat()))]));
        assert_is_quadrants("old JPEG", &picture.unwrap_or_else(|error| panic!("{variant:?}: {error}")));
    }
}

#[test]
fn previews_are_not_pages() {
    let (picture, black) = (quadrants(), [0; 96 * 64]);
    let marked = (&black[..], vec![(254, vec![1])]);
    let tiny = (&black[..], vec![(256, vec![12]), (257, vec![8])]);
    let document =
        Document::open(file(&[marked, tiny, (&picture, rgb_tags(&[])), (&black, vec![])])).unwrap();
    assert_eq!(document.pages(), 2);
    assert_is_quadrants("first", &document.page(1).unwrap());
    assert_eq!(document.page(2).unwrap().pixels()[0], 0);
    assert_eq!(document.page(3).unwrap_err(), PictureError::NoSuchPage { number: 3, pages: 2 });
}
