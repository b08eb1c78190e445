//! Decodes a TIFF page with old-style JPEG compression (code 6), by rebuilding an ordinary JPEG file from it.
//!
//! Copiers disagree on this format: the tags may point to a whole JPEG file, to its headers only, or to bare tables.

use super::directory::{Directory, Tag};
use super::layout::SampleLayout;
use crate::jpeg::segments::{self, START_OF_IMAGE, encode};
use crate::{PictureError, RawImage, jpeg};

pub fn decode(strips: &[&[u8]], layout: &SampleLayout, page: &Directory) -> Result<RawImage, PictureError> {
    let stream = page.numbers(Tag::OldJpegOffset).next().and_then(|offset| page.file.bytes_from(offset));
    // The JPEG may be padded, but one far larger than the page is refused before it takes memory.
    let decode = |file: &[u8]| match jpeg::size(file)? {
        (width, height) if width as usize * height as usize > 2 * layout.width * layout.height + 1024 => {
            Err(PictureError::damaged("its JPEG is larger than its page"))
        }
        _ => jpeg::decode(file),
    };
    // The stream may be a whole file, or only its head.
    let stated_length = page.number(Tag::OldJpegLength).map_or(usize::MAX, |length| length as usize);
    let stream = stream.map(|stream| &stream[..stated_length.min(stream.len())]);
    let stream = stream.filter(|stream| stream.starts_with(START_OF_IMAGE));
    if let Some(Ok(raw_image)) = stream.map(decode) {
        return Ok(raw_image);
    }
    let head = stream.map(Vec::from).or_else(|| head_from_tags(layout, page));
    let head = head.ok_or(PictureError::damaged("its JPEG tables are missing"))?;
    decode(&join_strips(head, strips, layout, page))
}

/// Builds a JPEG file from `head` and the strips, each as one restart interval. Adds a scan header if there is none.
fn join_strips(head: Vec<u8>, strips: &[&[u8]], layout: &SampleLayout, page: &Directory) -> Vec<u8> {
    let [block_width, block_height] = layout.subsampling.map(|factor| 8 * factor);
    let rows_per_strip = layout.chunk[1];
    let interval = match strips.len() {
        1 => page.number(Tag::OldJpegRestartInterval).unwrap_or(0) as u16,
        _ => (layout.width.div_ceil(block_width) * rows_per_strip.div_ceil(block_height)) as u16,
    };
    let mut file =
        [START_OF_IMAGE, &encode(segments::RESTART_INTERVAL, &interval.to_be_bytes()), &head[2..]].concat();
    let has_scan =
        |bytes: &[u8]| segments::parse(bytes).any(|segment| segment.marker == segments::START_OF_SCAN);
    let strip_has_scan =
        strips.first().is_some_and(|strip| strip.starts_with(&[0xff, segments::START_OF_SCAN]));
    if !has_scan(&head) && !strip_has_scan {
        // Each component's id and Huffman tables (0 for luma, 1 for chroma), and then: coefficients 0 to 63, in full.
        let components = (0..layout.samples as u8).flat_map(|c| [c + 1, 0x11 * c.min(1)]);
        let body = [&[layout.samples as u8], &Vec::from_iter(components)[..], &[0, 63, 0]].concat();
        file.extend(encode(segments::START_OF_SCAN, &body));
    }
    for (index, strip) in strips.iter().enumerate() {
        if index > 0 {
            file.extend([0xff, segments::FIRST_RESTART + (index - 1) as u8 % 8]);
        }
        // Strips that overlap could repeat the file many times over, so the result is capped at twice its size.
        file.extend(&strip[..strip.len().min(page.file.bytes.len().saturating_sub(file.len() / 2))]);
    }
    file.extend(segments::END_OF_IMAGE);
    file
}

/// Builds JPEG headers from the luma and chroma tables that the tags point to, and from the page's size.
fn head_from_tags(layout: &SampleLayout, page: &Directory) -> Option<Vec<u8>> {
    let mut head = START_OF_IMAGE.to_vec();
    for slot in 0..layout.samples.min(2) as u8 {
        // The tag's table for this slot, or its last one if it has fewer.
        let table = |tag| page.file.bytes_from(page.numbers(tag).take(usize::from(slot) + 1).last()?);
        let quantisation = table(Tag::OldJpegQuantisation)?.get(..64)?;
        head.extend(encode(segments::QUANTISATION_TABLES, &[&[slot], quantisation].concat()));
        for (tag, class) in [(Tag::OldJpegDcTables, 0), (Tag::OldJpegAcTables, 0x10)] {
            let symbols: usize = table(tag)?.get(..16)?.iter().copied().map(usize::from).sum();
            let codes = table(tag)?.get(..16 + symbols)?;
            head.extend(encode(segments::HUFFMAN_TABLES, &[&[class + slot], codes].concat()));
        }
    }
    let [height, width] = [layout.height, layout.width].map(|side| (side as u16).to_be_bytes());
    let sampling = (layout.subsampling[0] << 4 | layout.subsampling[1]) as u8;
    // The frame header: 8 bits per sample, the size, and each component's id, sampling factors and quantisation table.
    let components =
        (0..layout.samples as u8).flat_map(|c| [c + 1, if c == 0 { sampling } else { 0x11 }, c.min(1)]);
    let frame = [&[8], &height[..], &width, &[layout.samples as u8], &Vec::from_iter(components)].concat();
    head.extend(encode(segments::BASELINE_FRAME, &frame));
    Some(head)
}
