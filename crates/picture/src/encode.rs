//! Writes pictures as PNG.

use png::{ColorType, DeflateCompression, Encoder, Filter};

use super::Picture;

impl Picture {
    /// The picture as a PNG file, compressed for speed.
    pub fn to_png(&self) -> Vec<u8> {
        self.encode(DeflateCompression::FdeflateUltraFast)
    }

    /// The picture as a PNG file, compressed for size. It is slower, but far smaller for a page of similar panels.
    pub fn to_compact_png(&self) -> Vec<u8> {
        self.encode(DeflateCompression::Level(3))
    }

    fn encode(&self, compression: DeflateCompression) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.width(), self.height());
        encoder.set_color(ColorType::Rgb);
        encoder.set_deflate_compression(compression);
        // Choosing a filter for each row takes longer than compressing it.
        encoder.set_filter(Filter::Up);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(self.pixels()))
            .expect("the pixels fill the picture, and memory takes every write");
        file
    }
}
