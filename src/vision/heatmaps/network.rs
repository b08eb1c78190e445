//! Loads and runs the line network, `models/lines.onnx`: an input tensor goes in, and four heatmaps come out.

use std::sync::LazyLock;

use super::heatmap::{Heatmap, are_all_at_most};
use crate::inference::{Network, Tensor};

/// The network's total downsampling factor. The width and height of its input must be multiples of it.
pub const STRIDE: usize = 32;
/// Width of every line in the network's output, in canvas pixels, whatever pen drew it. Training fixes it.
pub const LINE_WIDTH_PX: f64 = 2.0;
/// Logit at or below which a probability is stored as zero, which saves most of the exponentials. A higher value
/// cuts off faint responses; a lower one costs time.
const MIN_LOGIT: f32 = -7.0;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    // `build.rs` has put the even bytes of `models/lines.onnx` before the odd ones.
    let planes = include_bytes!(concat!(env!("OUT_DIR"), "/lines.planes"));
    let (even, odd) = planes.split_at(planes.len().div_ceil(2));
    let pairs: Vec<_> = even.iter().zip(odd).map(|(&low, &high)| [low, high]).collect();
    let mut model = pairs.into_flattened();
    model.extend(&even[odd.len()..]);
    Network::load(&model).expect("the embedded model is valid")
});

/// Loads the network now, so that the first pass need not wait for it.
pub fn preload_network() {
    LazyLock::force(&NETWORK);
}

/// Returns the heatmaps of lines, circles, corners and dots. If the `features` are `mirrored`, the heatmaps are
/// flipped back.
pub fn predict(features: Tensor, mirrored: bool) -> [Heatmap; 4] {
    let [width, height] = features.size;
    let logits = NETWORK.run(features);
    let mut maps = [(); 4].map(|()| Heatmap::zeros([width, height]));
    // Each heatmap comes at half size, as four channels for the pixels of a 2×2 block. This is a pixel shuffle.
    for y in 0..height / 2 {
        for (x, pixel) in logits.row(y).chunks_exact(logits.channels).enumerate() {
            let block = 2 * (y * width + x);
            for (map, quarters) in maps.iter_mut().zip(pixel.as_chunks::<4>().0) {
                if are_all_at_most(quarters, MIN_LOGIT) {
                    continue;
                }
                for (step, &logit) in [0, 1, width, width + 1].into_iter().zip(quarters) {
                    if logit > MIN_LOGIT {
                        map.values[block + step] = 1.0 / (1.0 + libm::expf(-logit));
                    }
                }
            }
        }
    }
    if mirrored {
        maps.iter_mut().flat_map(|map| map.values.chunks_exact_mut(width)).for_each(<[f32]>::reverse);
    }
    maps
}
