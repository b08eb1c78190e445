//! Runs the line network in `models/`.

use std::sync::LazyLock;

use super::map::Map;
use crate::inference::{Network, Tensor};

/// The sides of its input are multiples of this.
pub const STRIDE: usize = 32;
/// How wide it draws every line, in canvas pixels, whatever pen drew it.
pub const LINE_WIDTH: f64 = 2.0;
/// A logit below this is a probability of nought, to three places. Most are, and skipping them saves time.
const NOTHING: f32 = -7.0;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    // `build.rs` has put the even bytes of `models/lines.onnx` before the odd ones.
    let planes = include_bytes!(concat!(env!("OUT_DIR"), "/lines.planes"));
    let (even, odd) = planes.split_at(planes.len().div_ceil(2));
    let pairs: Vec<_> = even.iter().zip(odd).map(|(&low, &high)| [low, high]).collect();
    let mut model = pairs.into_flattened();
    model.extend(&even[odd.len()..]);
    Network::load(&model).expect("the embedded model is valid")
});

/// Does now what the first look would wait for.
pub fn load_network() {
    LazyLock::force(&NETWORK);
}

/// The maps of lines, circles, corners and dots, from a canvas's `features`. Where those are `mirrored`, the maps are put
/// right again.
pub fn maps(features: Tensor, mirrored: bool) -> [Map; 4] {
    let [width, height] = features.size;
    let logits = NETWORK.run(features);
    let mut maps = [(); 4].map(|()| Map::blank([width, height]));
    // Each map comes at half size, as four channels: one for each quarter of a pixel.
    let corners = (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| y * width + x));
    for (corner, pixel) in corners.zip(logits.pixels()) {
        for (map, quarters) in maps.iter_mut().zip(pixel.as_chunks::<4>().0) {
            let lit =
                [0, 1, width, width + 1].into_iter().zip(quarters).filter(|(_, logit)| **logit > NOTHING);
            lit.for_each(|(step, logit)| map.values[corner + step] = 1.0 / (1.0 + libm::expf(-logit)));
        }
    }
    if mirrored {
        maps.iter_mut().flat_map(|map| map.values.chunks_exact_mut(width)).for_each(<[f32]>::reverse);
    }
    maps
}
