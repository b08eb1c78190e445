//! A shrunken copy of a picture, for the page to display.

use gridcount::Picture;
use wasm_bindgen::prelude::*;

/// The RGBA pixels of a shrunken picture. It is `columns` pixels wide, and `width` and `height` are those of the
/// original.
#[wasm_bindgen]
pub struct Preview {
    rgba: Vec<u8>,
    pub columns: u32,
    pub width: u32,
    pub height: u32,
}

impl Preview {
    pub(crate) fn of(picture: &Picture, longest: u32) -> Option<Self> {
        let small = picture.preview(longest)?;
        let (pixels, _) = small.pixels().as_chunks();
        let rgba: Vec<_> = pixels.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let (columns, width, height) = (small.width(), picture.width(), picture.height());
        Some(Self { rgba: rgba.into_flattened(), columns, width, height })
    }
}

#[wasm_bindgen]
impl Preview {
    #[wasm_bindgen(js_name = intoPixels)]
    pub fn into_pixels(self) -> Vec<u8> {
        self.rgba
    }
}
