//! How a page's samples are laid out: in which strips or tiles, at what depth, and meaning what.

use super::directory::{Directory, Tag};
use crate::{MAX_BYTES, PictureError, check_size};

/// The most samples in a pixel: four inks and transparency, with a few to spare.
const MOST_SAMPLES: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    None,
    /// Each row by itself, in the codes of a fax.
    RunLengths,
    Group3,
    Group4,
    Lzw,
    OldJpeg,
    Jpeg,
    Deflate,
    PackBits,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colours {
    WhiteIsZero,
    BlackIsZero,
    Rgb,
    Palette,
    Cmyk,
    YCbCr,
    /// Of which the lightness alone is read.
    Lab,
}

pub struct Layout {
    pub width: usize,
    pub height: usize,
    /// The width and height of a strip or tile.
    pub chunk: [usize; 2],
    pub samples: usize,
    /// 1 if a pixel's samples lie together.
    pub planes: usize,
    pub bits: usize,
    pub compression: Compression,
    pub colours: Colours,
    /// The pixels, across and down, that share their colour.
    pub subsampling: [usize; 2],
}

impl Layout {
    pub fn of(page: &Directory) -> Result<Self, PictureError> {
        let ((width, height), number) = (page.size(), |tag, default| page.number(tag).unwrap_or(default));
        let (samples, bits) = (number(Tag::SamplesPerPixel, 1), number(Tag::BitsPerSample, 1));
        let is_even =
            page.numbers(Tag::BitsPerSample).take(samples as usize).all(|own| own == u64::from(bits));
        if !(1..=MOST_SAMPLES).contains(&samples) || !matches!(bits, 1..=16 | 24 | 32 | 64) || !is_even {
            return Err(PictureError::Unsupported(format!("TIFF with {samples} samples of {bits} bits")));
        }
        let chunk = match page.number(Tag::TileWidth) {
            Some(across) => [across, number(Tag::TileHeight, across)],
            None => {
                [width, page.number(Tag::RowsPerStrip).filter(|&rows| rows > 0).unwrap_or(height).min(height)]
            }
        };
        check_size(width, height)?;
        // Tiles may overhang the page, and all of each is decoded.
        let covered = |side: u32, chunk: u32| side.checked_next_multiple_of(chunk).unwrap_or(0);
        let pixels = check_size(covered(width, chunk[0]), covered(height, chunk[1]))?;
        if pixels * u64::from(samples * bits.div_ceil(8)) > MAX_BYTES {
            return Err(PictureError::TooLarge { width, height });
        }

        let compression = Compression::of(number(Tag::Compression, 1))?;
        let colours =
            Colours::of(number(Tag::Photometric, if samples > 2 { 2 } else { u32::from(bits > 1) }))?;
        let planes = if number(Tag::PlanarConfiguration, 1) == 2 { samples } else { 1 };
        let mut factors = page.numbers(Tag::Subsampling).map(|factor| factor.clamp(1, 4) as usize);
        let is_subsampled = colours == Colours::YCbCr && samples == 3;
        let subsampling = [(); 2].map(|()| if is_subsampled { factors.next().unwrap_or(2) } else { 1 });
        if subsampling != [1, 1] && (planes > 1 || bits != 8) {
            return Err(PictureError::Unsupported("TIFF with subsampled colour in planes".into()));
        }
        let [width, height, samples, planes, bits] =
            [width, height, samples, planes, bits].map(|n| n as usize);
        let chunk = chunk.map(|side| side as usize);
        Ok(Self { width, height, chunk, samples, planes, bits, compression, colours, subsampling })
    }

    /// The samples that a chunk has for each pixel.
    pub fn depth(&self) -> usize {
        self.samples / self.planes
    }

    pub fn row_bytes(&self) -> usize {
        (self.chunk[0] * self.depth() * self.bits).div_ceil(8)
    }
}

impl Compression {
    fn of(code: u32) -> Result<Self, PictureError> {
        let name = match code {
            0 | 1 => return Ok(Self::None),
            2 => return Ok(Self::RunLengths),
            3 => return Ok(Self::Group3),
            4 => return Ok(Self::Group4),
            5 => return Ok(Self::Lzw),
            6 => return Ok(Self::OldJpeg),
            7 => return Ok(Self::Jpeg),
            8 | 32946 => return Ok(Self::Deflate),
            32773 => return Ok(Self::PackBits),
            9 | 10 | 34661 => "JBIG".to_owned(),
            33003 | 33005 | 34712 => "JPEG 2000".to_owned(),
            34925 => "LZMA".to_owned(),
            50000 => "Zstandard".to_owned(),
            50001 => "WebP".to_owned(),
            _ => format!("method {code}"),
        };
        Err(PictureError::Unsupported(format!("TIFF compressed with {name}")))
    }
}

impl Colours {
    fn of(code: u32) -> Result<Self, PictureError> {
        match code {
            0 | 4 => Ok(Self::WhiteIsZero),
            1 => Ok(Self::BlackIsZero),
            2 => Ok(Self::Rgb),
            3 => Ok(Self::Palette),
            5 => Ok(Self::Cmyk),
            6 => Ok(Self::YCbCr),
            8..=10 => Ok(Self::Lab),
            32803 | 34892 => Err(PictureError::Unsupported("a camera's raw file".into())),
            _ => Err(PictureError::Unsupported(format!("TIFF with colours of kind {code}"))),
        }
    }
}
