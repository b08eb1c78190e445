//! Decodes the pages of a TIFF file, as scanners, copiers and fax software write it, into a [`RawImage`] each.
//!
//! The `tiff` crate refuses palettes, Group 3, YCbCr and sloppy tags before it gives any access to the data, so the
//! container is read here. A "chunk" is a strip or a tile.
//!
//! 1. [`directory`] finds the pages and their tags.
//! 2. [`layout`] reads from the tags how the samples are stored.
//! 3. [`decompress`] decompresses each chunk; [`old_jpeg`] handles the obsolete form of JPEG.
//! 4. [`samples`] unpacks a chunk to one byte per sample.
//! 5. [`colours`] converts the samples to RGB.

mod colours;
mod decompress;
mod directory;
mod layout;
mod old_jpeg;
mod samples;

use super::jpeg::segments::{END_OF_IMAGE, START_OF_IMAGE};
use super::{Flaw, Metadata, PictureError, RawImage, jpeg, metadata};
use directory::{Directory, Tag};
use layout::{Compression, Photometric, SampleLayout};

/// Largest number of strips or tiles read for a page. A higher value lets a file claim more memory; a lower one
/// refuses large pages that have small tiles.
const MAX_CHUNKS: usize = 1 << 22;

/// Returns the width and height of each page, in pixels.
pub(super) fn sizes(bytes: &[u8]) -> Result<Vec<(u32, u32)>, PictureError> {
    Ok(directory::pages(bytes)?.iter().map(Directory::size).collect())
}

/// Decodes the page at `index`, from 0, which must be less than the length of [`sizes`].
pub(super) fn decode(bytes: &[u8], index: usize) -> Result<RawImage, PictureError> {
    let page = &directory::pages(bytes)?[index];
    let (mut layout, chunks) = (SampleLayout::from_tags(page)?, chunks(page));
    let metadata = Metadata {
        orientation: metadata::orientation(page.number(Tag::Orientation)),
        density: page.fraction(Tag::XResolution).zip(page.fraction(Tag::YResolution)).map(Into::into),
        focal_length: None,
    };
    if layout.compression == Compression::OldJpeg {
        if !chunks.iter().all(|chunk| chunk.starts_with(START_OF_IMAGE)) || chunks.is_empty() {
            return Ok(RawImage { metadata, ..old_jpeg::decode(&chunks, &layout, page)? });
        }
        layout.compression = Compression::Jpeg;
    }
    let (levels, has_damaged_rows) = assemble(&chunks, &layout, page)?;
    if layout.compression == Compression::Jpeg && layout.colours == Photometric::YCbCr && layout.planes == 1 {
        layout.colours = Photometric::Rgb;
    }
    let flaw = has_damaged_rows.then_some(Flaw::Damage("damaged rows in the file"));
    Ok(RawImage { flaw, ..RawImage::new(colours::image(levels, &layout, page)?, metadata) })
}

/// Returns the compressed data of each strip or tile. One without a stated length extends to the next.
fn chunks<'a>(page: &Directory<'a>) -> Vec<&'a [u8]> {
    let read_either =
        |tiles, strips| page.numbers(tiles).chain(page.numbers(strips)).take(MAX_CHUNKS).collect::<Vec<_>>();
    let (offsets, lengths) = (
        read_either(Tag::TileOffsets, Tag::StripOffsets),
        read_either(Tag::TileByteCounts, Tag::StripByteCounts),
    );
    let chunk = |(index, &offset): (usize, &u64)| {
        let data = page.file.bytes_from(offset).unwrap_or_default();
        let stated = lengths.get(index).copied().filter(|&length| length > 0);
        let length = stated.or_else(|| offsets.get(index + 1)?.checked_sub(offset)).unwrap_or(u64::MAX);
        &data[..length.min(data.len() as u64) as usize]
    };
    offsets.iter().enumerate().map(chunk).collect()
}

/// Decodes all chunks into interleaved 8-bit samples. Also returns whether any row was damaged.
fn assemble(
    chunks: &[&[u8]],
    layout: &SampleLayout,
    page: &Directory,
) -> Result<(Vec<u8>, bool), PictureError> {
    let &SampleLayout { width, height, samples, chunk: [chunk_width, chunk_height], .. } = layout;
    let (columns, rows, samples_per_plane) =
        (width.div_ceil(chunk_width), height.div_ceil(chunk_height), layout.samples_per_plane());
    let chunks = chunks
        .get(..columns * rows * layout.planes)
        .ok_or(PictureError::damaged("parts of the picture are missing"))?;
    let (mut page_samples, mut has_damaged_rows) = (vec![0; width * height * samples], false);
    for (index, data) in chunks.iter().enumerate() {
        let (plane, left, top) =
            (index / (columns * rows), index % columns * chunk_width, index / columns % rows * chunk_height);
        let (visible_width, visible_height) = (chunk_width.min(width - left), chunk_height.min(height - top));
        let (levels, stride) = if layout.compression == Compression::Jpeg {
            decode_jpeg_chunk(data, layout, page)?
        } else {
            let length = samples::length(visible_height, layout);
            let decompressed = decompress::decompress(data, length, layout, page)?;
            has_damaged_rows |= decompressed.has_damaged_rows;
            (samples::levels(&decompressed.bytes[..length], layout, page), chunk_width * samples_per_plane)
        };
        for y in 0..visible_height {
            let source = levels
                .get(y * stride..)
                .and_then(|row| row.get(..stride)?.get(..visible_width * samples_per_plane));
            let source = source.ok_or(PictureError::Truncated)?;
            let target = &mut page_samples[((top + y) * width + left) * samples + plane..];
            target.iter_mut().step_by(layout.planes).zip(source).for_each(|(level, source)| *level = *source);
        }
    }
    Ok((page_samples, has_damaged_rows))
}

/// Decodes a JPEG-compressed chunk. Returns its samples, and the number of them in a row.
fn decode_jpeg_chunk(
    data: &[u8],
    layout: &SampleLayout,
    page: &Directory,
) -> Result<(Vec<u8>, usize), PictureError> {
    let tables = page.bytes(Tag::JpegTables).strip_suffix(END_OF_IMAGE).unwrap_or(START_OF_IMAGE);
    let file = [tables, data.strip_prefix(START_OF_IMAGE).ok_or(PictureError::Truncated)?].concat();
    let (width, height) = jpeg::size(&file)?;
    // The JPEG may be padded, but one far larger than its chunk is refused before it takes memory.
    let fits = |side: u32, chunk: usize| side as usize <= 2 * chunk + 64;
    let as_rgb = layout.colours == Photometric::YCbCr && layout.samples_per_plane() == 3;
    let levels = (fits(width, layout.chunk[0]) && fits(height, layout.chunk[1]))
        .then(|| jpeg::samples(&file, as_rgb))
        .transpose()?;
    let stride = width as usize * layout.samples_per_plane();
    let levels = levels.filter(|levels| levels.len() == stride * height as usize);
    Ok((levels.ok_or(PictureError::damaged("a part of the picture has the wrong size"))?, stride))
}
