//! A small inference engine for the convolutional networks in `models/`: an ONNX file and an input tensor go in,
//! and an output tensor comes out.
//!
//! It uses rten's ONNX parser and vector instructions, but its own convolutions. These networks have few channels,
//! and rten's convolution then spends most of its time on gathering pixels for a matrix product. `docs/speed.md`
//! has the gain.

mod convolution;
mod direct;
mod kernel;
mod onnx;
mod tensor;
mod winograd;

use std::rc::Rc;

use convolution::Convolution;
pub(crate) use tensor::Tensor;

/// A network as a sequence of layers, with skip connections that nest as a U-Net's do.
pub(crate) struct Network(Vec<Layer>);

/// One operation on the output of the layer before.
enum Layer {
    Convolve(Convolution),
    /// 2×2 max pooling.
    MaxPool,
    /// Pushes the tensor on the stack of skip connections.
    SaveSkip,
    /// Pops the latest skip connection, and adds it.
    AddSkip,
    /// Like [`Layer::AddSkip`], after nearest-neighbour upsampling by 2.
    UpsampleAndAddSkip,
}

impl Network {
    /// Runs every layer on `tensor`, and returns the output.
    pub fn run(&self, tensor: Tensor) -> Tensor {
        const SKIPS_ARE_PAIRED: &str = "loading pairs each sum with a skip connection";
        let mut tensor = Rc::new(tensor);
        let mut skips = Vec::new();
        for layer in &self.0 {
            match layer {
                Layer::Convolve(convolution) => tensor = convolution.apply(&tensor).into(),
                Layer::MaxPool => tensor = tensor.max_pooled().into(),
                Layer::SaveSkip => skips.push(tensor.clone()),
                Layer::AddSkip => Rc::make_mut(&mut tensor).add(&skips.pop().expect(SKIPS_ARE_PAIRED)),
                Layer::UpsampleAndAddSkip => {
                    let mut skip = skips.pop().expect(SKIPS_ARE_PAIRED);
                    Rc::make_mut(&mut skip).add_upsampled(&tensor);
                    tensor = skip;
                }
            }
        }
        Rc::unwrap_or_clone(tensor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outputs at two pixels, for an input that has no pattern to speak of.
    fn outputs(onnx: &[u8], size: [usize; 2], channels: usize, pixels: [usize; 2]) -> Vec<f32> {
        let values = (0..size[0] * size[1] * channels).map(|k| (k * k % 101) as f32 / 100.0).collect();
        let output = Network::load(onnx).unwrap().run(Tensor { size, channels, values });
        pixels.iter().flat_map(|&pixel| &output.pixels().nth(pixel).unwrap()[..3]).copied().collect()
    }

    #[test]
    fn both_networks_give_what_onnx_runtime_gives() {
        let lines = outputs(include_bytes!("../../models/lines.onnx"), [96, 64], 5, [0, 1000]);
        let digits = outputs(include_bytes!("../../models/digits.onnx"), [52, 24], 1, [0, 12]);
        let expected = [
            [-3.6488, -4.4035, -4.2917, -7.8113, -6.8422, -7.6502],
            [4.5259, -3.6402, -2.6992, 3.578, -4.6137, -5.2333],
        ];
        for (found, expected) in [lines, digits].iter().zip(expected) {
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
        }
    }
}
