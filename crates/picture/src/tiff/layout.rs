//! Reads from a TIFF page's tags how its samples are stored, and refuses variants that are unsupported or too large.

use super::directory::{Directory, Tag};
use crate::{MAX_DECODED_BYTES, PictureError, check_size};

/// Largest number of samples per pixel: CMYK and alpha, with a few to spare. A lower value refuses files with extra
/// channels; a higher one spends memory on channels that are never used.
const MAX_SAMPLES_PER_PIXEL: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    None,
    /// One-dimensional fax coding, with each row starting on a new byte.
    ModifiedHuffman,
    Group3,
    Group4,
    Lzw,
    OldJpeg,
    Jpeg,
    Deflate,
    PackBits,
}

/// The photometric interpretation: what the samples of a pixel mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Photometric {
    WhiteIsZero,
    BlackIsZero,
    Rgb,
    Palette,
    Cmyk,
    YCbCr,
    /// CIE Lab, of which only the lightness is read.
    Lab,
}

/// The size, chunking, depth and encoding of one page.
pub struct SampleLayout {
    pub width: usize,
    pub height: usize,
    /// The width and height of a strip or tile.
    pub chunk: [usize; 2],
    /// Samples per pixel.
    pub samples: usize,
    /// Number of planes: 1 if a pixel's samples are interleaved, and otherwise one per sample.
    pub planes: usize,
    /// Bits per sample.
    pub bits: usize,
    pub compression: Compression,
    pub colours: Photometric,
    /// Width and height, in pixels, of a block that shares its chroma samples.
    pub subsampling: [usize; 2],
}

impl SampleLayout {
    pub fn from_tags(page: &Directory) -> Result<Self, PictureError> {
        let ((width, height), number) = (page.size(), |tag, default| page.number(tag).unwrap_or(default));
        let (samples, bits) = (number(Tag::SamplesPerPixel, 1), number(Tag::BitsPerSample, 1));
        let has_equal_depths = page
            .numbers(Tag::BitsPerSample)
            .take(samples as usize)
            .all(|sample_bits| sample_bits == u64::from(bits));
        let is_supported_depth = matches!(bits, 1..=16 | 24 | 32 | 64) && has_equal_depths;
        if !(1..=MAX_SAMPLES_PER_PIXEL).contains(&samples) || !is_supported_depth {
            return Err(PictureError::Unsupported(format!("TIFF with {samples} samples of {bits} bits")));
        }
        let chunk = match page.number(Tag::TileWidth) {
            Some(tile_width) => [tile_width, number(Tag::TileHeight, tile_width)],
            None => {
                [width, page.number(Tag::RowsPerStrip).filter(|&rows| rows > 0).unwrap_or(height).min(height)]
            }
        };
        check_size(width, height)?;
        // Tiles may overhang the page, and all of each is decoded.
        let covered = |side: u32, chunk: u32| side.checked_next_multiple_of(chunk).unwrap_or(0);
        let pixels = check_size(covered(width, chunk[0]), covered(height, chunk[1]))?;
        if pixels * u64::from(samples * bits.div_ceil(8)) > MAX_DECODED_BYTES {
            return Err(PictureError::TooLarge { width, height });
        }

        let compression = Compression::from_code(number(Tag::Compression, 1))?;
        // Without the tag, assume RGB for colour, white as zero for a fax, and black as zero for grey.
        let default_photometric = if samples > 2 { 2 } else { u32::from(bits > 1) };
        let colours = Photometric::from_code(number(Tag::Photometric, default_photometric))?;
        let planes = if number(Tag::PlanarConfiguration, 1) == 2 { samples } else { 1 };
        let mut factors = page.numbers(Tag::Subsampling).map(|factor| factor.clamp(1, 4) as usize);
        let is_subsampled = colours == Photometric::YCbCr && samples == 3;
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
    pub fn samples_per_plane(&self) -> usize {
        self.samples / self.planes
    }

    /// The bytes in one row of a chunk, after decompression.
    pub fn row_bytes(&self) -> usize {
        (self.chunk[0] * self.samples_per_plane() * self.bits).div_ceil(8)
    }
}

impl Compression {
    fn from_code(code: u32) -> Result<Self, PictureError> {
        let name = match code {
            0 | 1 => return Ok(Self::None),
            2 => return Ok(Self::ModifiedHuffman),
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

impl Photometric {
    fn from_code(code: u32) -> Result<Self, PictureError> {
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
