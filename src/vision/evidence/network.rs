//! Runs the line network in `models/`.

use rten::{Value, op_registry};

use super::map::Map;
use crate::inference::Runner;

/// The sides of its input are multiples of this.
pub const STRIDE: usize = 32;
/// A logit below this is a probability of nought, to three places. Most are, and skipping them saves time.
const NOTHING: f32 = -7.0;

pub struct Network(Runner);

impl Network {
    /// Loads the network and runs `work` with it.
    pub fn with<T: Send>(work: impl FnOnce(&Self) -> T + Send) -> T {
        let model = include_bytes!("../../../models/lines.onnx");
        Runner::with(model, || op_registry!(Add, Conv, Relu, Resize), |runner| work(&Self(runner)))
    }

    /// The maps of lines, circles and corners, from the planes of a canvas's `features`.
    pub fn maps(&self, mut features: Vec<f32>, [width, height]: [usize; 2], mirrored: bool) -> [Map; 3] {
        let mirror = |values: &mut [f32]| {
            if mirrored {
                values.chunks_exact_mut(width).for_each(<[f32]>::reverse);
            }
        };
        mirror(&mut features);
        let shape = [1, features.len() / (width * height), height, width];
        let (_, logits) = self.0.run(Value::from_shape(shape, features).expect("planes fill their shape"));
        // Each map comes at half size, as four planes: one for each quarter of a pixel.
        let mut quarters = logits.chunks_exact(width * height / 4);
        [(); 3].map(|()| {
            let mut map = Map::blank([width, height]);
            for (start, quarter) in [0, 1, width, width + 1].into_iter().zip(quarters.by_ref()) {
                for (y, row) in quarter.chunks_exact(width / 2).enumerate() {
                    for (x, logit) in row.iter().enumerate().filter(|(_, logit)| **logit > NOTHING) {
                        map.values[start + 2 * (y * width + x)] = 1.0 / (1.0 + (-logit).exp());
                    }
                }
            }
            mirror(&mut map.values);
            map
        })
    }
}
