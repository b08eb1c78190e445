//! TIFF's first way to hold a JPEG, which every copier took differently. Each way is made into a JPEG file.

use super::directory::{Directory, Tag};
use super::layout::Layout;
use crate::jpeg::segments::{self, START, written};
use crate::{PictureError, Stored, jpeg};

pub fn decode(strips: &[&[u8]], layout: &Layout, page: &Directory) -> Result<Stored, PictureError> {
    let stream = page.numbers(Tag::OldJpegOffset).next().and_then(|offset| page.file.from(offset));
    let stream = stream.filter(|stream| stream.starts_with(START));
    let decode = |file: &[u8]| match jpeg::size(file)? {
        (width, height) if width as usize * height as usize > 2 * layout.width * layout.height + 1024 => {
            Err(PictureError::damaged("its JPEG is larger than its page"))
        }
        _ => jpeg::decode(file),
    };
    // The stream may be a whole file, or only its head.
    let stated = page.number(Tag::OldJpegLength).map_or(usize::MAX, |length| length as usize);
    let stream = stream.map(|stream| &stream[..stated.min(stream.len())]);
    if let Some(Ok(stored)) = stream.map(decode) {
        return Ok(stored);
    }
    let head = stream.map(Vec::from).or_else(|| head_from_tags(layout, page));
    decode(&joined(head.ok_or(PictureError::damaged("its JPEG tables are missing"))?, strips, layout, page))
}

/// Adds the strips to `head`, each as one restart interval, and what `head` lacks for that.
fn joined(head: Vec<u8>, strips: &[&[u8]], layout: &Layout, page: &Directory) -> Vec<u8> {
    let [across, down] = layout.subsampling.map(|factor| 8 * factor);
    let interval = match strips.len() {
        1 => page.number(Tag::OldJpegRestartInterval).unwrap_or(0) as u16,
        _ => (layout.width.div_ceil(across) * layout.chunk[1].div_ceil(down)) as u16,
    };
    let mut file =
        [START, &written(segments::RESTART_INTERVAL, &interval.to_be_bytes()), &head[2..]].concat();
    let has_scan = |bytes: &[u8]| segments::of(bytes).any(|segment| segment.marker == segments::SCAN);
    if !has_scan(&head) && !strips.iter().take(1).any(|strip| strip.starts_with(&[0xff, segments::SCAN])) {
        let components = (0..layout.samples as u8).flat_map(|c| [c + 1, 0x11 * c.min(1)]);
        let body = [&[layout.samples as u8], &Vec::from_iter(components)[..], &[0, 63, 0]].concat();
        file.extend(written(segments::SCAN, &body));
    }
    for (index, strip) in strips.iter().enumerate() {
        if index > 0 {
            file.extend([0xff, segments::FIRST_RESTART + (index - 1) as u8 % 8]);
        }
        // Strips that overlap could repeat the file many times over.
        file.extend(&strip[..strip.len().min(page.file.bytes.len().saturating_sub(file.len() / 2))]);
    }
    file.extend(segments::END);
    file
}

/// The tables of brightness and of colour, which tags point to, and the frame.
fn head_from_tags(layout: &Layout, page: &Directory) -> Option<Vec<u8>> {
    let mut head = START.to_vec();
    for slot in 0..layout.samples.min(2) as u8 {
        let table = |tag| page.file.from(page.numbers(tag).take(usize::from(slot) + 1).last()?);
        let steps = table(Tag::OldJpegQuantisation)?.get(..64)?;
        head.extend(written(segments::QUANTISATION_TABLES, &[&[slot], steps].concat()));
        for (tag, class) in [(Tag::OldJpegDcTables, 0), (Tag::OldJpegAcTables, 0x10)] {
            let symbols: usize = table(tag)?.get(..16)?.iter().copied().map(usize::from).sum();
            let codes = table(tag)?.get(..16 + symbols)?;
            head.extend(written(segments::HUFFMAN_TABLES, &[&[class + slot], codes].concat()));
        }
    }
    let [height, width] = [layout.height, layout.width].map(|side| (side as u16).to_be_bytes());
    let sampling = (layout.subsampling[0] << 4 | layout.subsampling[1]) as u8;
    let components =
        (0..layout.samples as u8).flat_map(|c| [c + 1, if c == 0 { sampling } else { 0x11 }, c.min(1)]);
    let frame = [&[8], &height[..], &width, &[layout.samples as u8], &Vec::from_iter(components)].concat();
    head.extend(written(segments::BASELINE_FRAME, &frame));
    Some(head)
}
