//! Decodes a GIF file into full-size RGBA frames with their delays.
//!
//! It uses gif-dispose, which redraws only what a frame changes, because `image` redraws the whole screen pixel by
//! pixel.

use std::io::ErrorKind;

use gif::{DecodeOptions, Decoder, DecodingError, MemoryLimit};
use gif_dispose::{RGB8, Screen};
use image::RgbaImage;

use super::animation::Frame;
use super::{Picture, PictureError};

fn open(bytes: &[u8]) -> Result<Decoder<&[u8]>, PictureError> {
    let mut options = DecodeOptions::new();
    options
        .set_memory_limit(MemoryLimit::Bytes(Picture::MAX_PIXELS.try_into().expect("the limit is above 0")));
    options.read_info(bytes).map_err(convert_error)
}

/// Returns the size of the logical screen, enlarged to hold the first frame as browsers do.
pub(super) fn size(bytes: &[u8]) -> Result<[u16; 2], PictureError> {
    let mut decoder = open(bytes)?;
    let (width, height) = (decoder.width(), decoder.height());
    let first = decoder.next_frame_info().map_err(convert_error)?.ok_or(PictureError::Truncated)?;
    Ok([
        width.max(first.left.saturating_add(first.width)),
        height.max(first.top.saturating_add(first.height)),
    ])
}

/// Iterates over the frames, each composited over those before it.
pub(super) fn frames(
    bytes: &[u8],
) -> Result<impl Iterator<Item = Result<Frame, PictureError>>, PictureError> {
    let (decoder, size) = (open(bytes)?, size(bytes)?);
    let palette = decoder.global_palette().map(|bytes| {
        bytes.as_chunks().0.iter().map(|&[red, green, blue]| RGB8::new(red, green, blue)).collect::<Vec<_>>()
    });
    let mut screen = Screen::new(size[0].into(), size[1].into(), palette.as_deref());
    Ok(decoder.into_iter().map(move |frame| {
        let frame = clip_to_screen(frame.map_err(convert_error)?, size);
        screen.blit_frame(&frame).map_err(PictureError::damaged)?;
        let pixels: Vec<_> = screen.pixels_rgba().buf().iter().map(|p| [p.r, p.g, p.b, p.a]).collect();
        let image = RgbaImage::from_raw(size[0].into(), size[1].into(), pixels.into_flattened());
        Ok((image.expect("the screen has that size"), frame.delay.into()))
    }))
}

/// Cuts off the part of a frame that lies outside the screen, as browsers do.
fn clip_to_screen(frame: gif::Frame, [screen_width, screen_height]: [u16; 2]) -> gif::Frame {
    let width = frame.width.min(screen_width.saturating_sub(frame.left));
    let height = frame.height.min(screen_height.saturating_sub(frame.top));
    if width == 0 || height == 0 {
        // Keep one transparent pixel, since the previous frame must still be disposed of.
        return gif::Frame {
            width: 1,
            height: 1,
            buffer: vec![0].into(),
            transparent: Some(0),
            delay: frame.delay,
            palette: frame.palette,
            ..Default::default()
        };
    }
    let rows = frame.buffer.chunks_exact(frame.width.into()).take(height.into());
    let buffer = rows.map(|row| &row[..width.into()]).collect::<Vec<_>>().concat().into();
    gif::Frame { width, height, buffer, ..frame }
}

fn convert_error(error: DecodingError) -> PictureError {
    match error {
        DecodingError::UnexpectedEof => PictureError::Truncated,
        DecodingError::Io(cause) if cause.kind() == ErrorKind::UnexpectedEof => PictureError::Truncated,
        error => PictureError::damaged(error),
    }
}

#[cfg(test)]
mod tests {
    use gif::DisposalMethod::{Background, Keep, Previous};
    use image::AnimationDecoder;
    use image::codecs::gif::GifDecoder;

    use super::*;

    #[test]
    fn frames_are_those_that_image_gives_even_where_they_overhang() {
        let (mut rng, mut file) = (fastrand::Rng::with_seed(1), Vec::new());
        let mut encoder = gif::Encoder::new(&mut file, 12, 9, &Vec::from_iter(0..12)).unwrap();
        encoder.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [1], None)).unwrap();
        for _ in 0..200 {
            let [left, top, width, height] = [0, 0, 1, 1].map(|min| rng.u16(min..14));
            let buffer = (0..width * height).map(|_| rng.u8(..4)).collect::<Vec<_>>().into();
            let (dispose, transparent) =
                ([Keep, Background, Previous][rng.usize(..3)], rng.bool().then_some(0));
            let frame =
                gif::Frame { left, top, width, height, buffer, dispose, transparent, ..Default::default() };
            encoder.write_frame(&frame).unwrap();
        }
        drop(encoder);
        let expected = GifDecoder::new(std::io::Cursor::new(&file)).unwrap().into_frames();
        let expected: Vec<_> = expected.map(|frame| frame.unwrap().into_buffer()).collect();
        assert!(frames(&file).unwrap().map(|frame| frame.unwrap().0).eq(expected));
    }

    #[test]
    fn the_screen_grows_to_hold_the_first_frame() {
        let mut encoder = gif::Encoder::new(Vec::new(), 2, 9, &[0, 0, 0, 9, 9, 9]).unwrap();
        encoder.write_frame(&gif::Frame::from_indexed_pixels(5, 1, [0, 0, 0, 0, 1], None)).unwrap();
        let picture = Picture::decode(&encoder.into_inner().unwrap()).unwrap();
        assert_eq!((picture.width(), picture.height(), picture.rgb()[(4, 0)].0), (5, 9, [9; 3]));
    }
}
