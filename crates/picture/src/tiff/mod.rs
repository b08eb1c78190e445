//! TIFF, as scanners, copiers and fax software write it.
//!
//! The `tiff` crate refuses palettes, Group 3, YCbCr and sloppy tags before it gives any access to the data. So the
//! container is read here, and each codec by its own crate:
//!
//! ```text
//! directory ─ layout ─ expand ─ samples ─ colours
//! ```

mod colours;
mod directory;
mod expand;
mod layout;
mod old_jpeg;
mod samples;

use super::jpeg::segments::{END, START};
use super::{Flaw, PictureError, Stored, Tags, jpeg, tags};
use directory::{Directory, Tag};
use layout::{Colours, Compression, Layout};

/// The width and height of each page.
pub(super) fn sizes(bytes: &[u8]) -> Result<Vec<(u32, u32)>, PictureError> {
    Ok(directory::pages(bytes)?.iter().map(Directory::size).collect())
}

/// `index` is below the number of [`sizes`].
pub(super) fn decode(bytes: &[u8], index: usize) -> Result<Stored, PictureError> {
    let page = &directory::pages(bytes)?[index];
    let (mut layout, chunks) = (Layout::of(page)?, chunks(page));
    let tags = Tags {
        orientation: tags::orientation(page.number(Tag::Orientation)),
        density: page.fraction(Tag::XResolution).zip(page.fraction(Tag::YResolution)).map(Into::into),
        focal_length: None,
    };
    if layout.compression == Compression::OldJpeg {
        if !chunks.iter().all(|chunk| chunk.starts_with(START)) || chunks.is_empty() {
            return Ok(Stored { tags, ..old_jpeg::decode(&chunks, &layout, page)? });
        }
        layout.compression = Compression::Jpeg;
    }
    let (levels, is_flawed) = assemble(&chunks, &layout, page)?;
    if layout.compression == Compression::Jpeg && layout.colours == Colours::YCbCr && layout.planes == 1 {
        layout.colours = Colours::Rgb;
    }
    let flaw = is_flawed.then_some(Flaw::Damage("damaged rows in the file"));
    Ok(Stored { flaw, ..Stored::new(colours::image(levels, &layout, page)?, tags) })
}

/// The data of each strip or tile. One whose length is not given goes on to the next.
fn chunks<'a>(page: &Directory<'a>) -> Vec<&'a [u8]> {
    let either =
        |tiles, strips| Vec::from_iter(page.numbers(tiles).chain(page.numbers(strips)).take(1 << 22));
    let (offsets, lengths) =
        (either(Tag::TileOffsets, Tag::StripOffsets), either(Tag::TileLengths, Tag::StripLengths));
    let chunk = |(index, &offset): (usize, &u64)| {
        let data = page.file.from(offset).unwrap_or_default();
        let stated = lengths.get(index).copied().filter(|&length| length > 0);
        let length = stated.or_else(|| offsets.get(index + 1)?.checked_sub(offset)).unwrap_or(u64::MAX);
        &data[..length.min(data.len() as u64) as usize]
    };
    offsets.iter().enumerate().map(chunk).collect()
}

/// Every pixel's samples, and whether any chunk was flawed.
fn assemble(chunks: &[&[u8]], layout: &Layout, page: &Directory) -> Result<(Vec<u8>, bool), PictureError> {
    let &Layout { width, height, samples, chunk: [across, down], .. } = layout;
    let (columns, rows, depth) = (width.div_ceil(across), height.div_ceil(down), layout.depth());
    let chunks =
        chunks.get(..columns * rows * layout.planes).ok_or(PictureError::damaged("it lacks some strips"))?;
    let (mut whole, mut is_flawed) = (vec![0; width * height * samples], false);
    for (index, data) in chunks.iter().enumerate() {
        let (plane, left, top) =
            (index / (columns * rows), index % columns * across, index / columns % rows * down);
        let (wide, tall) = (across.min(width - left), down.min(height - top));
        let (levels, stride) = if layout.compression == Compression::Jpeg {
            jpeg_levels(data, layout, page)?
        } else {
            let length = samples::length(tall, layout);
            let expanded = expand::expand(data, length, layout, page)?;
            is_flawed |= expanded.is_flawed;
            (samples::levels(&expanded.bytes[..length], layout, page), across * depth)
        };
        for y in 0..tall {
            let source = levels.get(y * stride..).and_then(|row| row.get(..stride)?.get(..wide * depth));
            let source = source.ok_or(PictureError::Truncated)?;
            let target = &mut whole[((top + y) * width + left) * samples + plane..];
            target.iter_mut().step_by(layout.planes).zip(source).for_each(|(level, source)| *level = *source);
        }
    }
    Ok((whole, is_flawed))
}

/// The samples of a chunk that is a JPEG file, and how many are in a row.
fn jpeg_levels(data: &[u8], layout: &Layout, page: &Directory) -> Result<(Vec<u8>, usize), PictureError> {
    let tables = page.bytes(Tag::JpegTables).strip_suffix(END).unwrap_or(START);
    let file = [tables, data.strip_prefix(START).ok_or(PictureError::Truncated)?].concat();
    let (width, height) = jpeg::size(&file)?;
    let fits = |side: u32, chunk: usize| side as usize <= 2 * chunk + 64;
    let is_converted = layout.colours == Colours::YCbCr && layout.depth() == 3;
    let levels = (fits(width, layout.chunk[0]) && fits(height, layout.chunk[1]))
        .then(|| jpeg::samples(&file, is_converted))
        .transpose()?;
    let stride = width as usize * layout.depth();
    let levels = levels.filter(|levels| levels.len() == stride * height as usize);
    Ok((levels.ok_or(PictureError::damaged("a strip is not of its stated size"))?, stride))
}
