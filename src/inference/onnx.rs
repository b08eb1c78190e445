//! Loads a network from an ONNX file. Only the operators that the training scripts write are supported: `Conv`,
//! `Relu`, `MaxPool`, `Add`, and `Resize` just before an `Add`.

use rten_onnx::onnx::{DataType, GraphProto, ModelProto, NodeProto};

use super::convolution::Convolution;
use super::direct::Window;
use super::{Layer, Network};

impl Network {
    /// Parses an ONNX model. Returns `None` unless it is a chain of supported layers whose skip connections nest.
    pub fn load(onnx: &[u8]) -> Option<Self> {
        let graph = ModelProto::parse_buf(onnx).ok()?.graph?;
        let is = |node: &NodeProto, kind: &str| node.op_type.as_deref() == Some(kind);
        let mut last = graph.input.first()?.name.as_ref()?;
        let (mut layers, mut skips) = (Vec::new(), Vec::new());
        let mut is_upsampled = false;
        // The only constants are the factors of `Resize`, which are taken to be 2.
        for node in graph.node.iter().filter(|node| !is(node, "Constant")) {
            if node.input.first()? != last || (is_upsampled && !is(node, "Add")) {
                return None;
            }
            match (node.op_type.as_deref()?, layers.last_mut()) {
                ("Conv", _) => layers.push(Layer::Convolve(convolution(node, &graph)?)),
                ("Relu", Some(Layer::Convolve(convolution))) => convolution.min_output = 0.0,
                ("MaxPool", _) if pair(node, "kernel_shape")? == [2, 2] => layers.push(Layer::MaxPool),
                ("Resize", _) => is_upsampled = true,
                ("Add", _) if skips.pop() == node.input.get(1) => {
                    layers.push(if is_upsampled { Layer::UpsampleAndAddSkip } else { Layer::AddSkip });
                    is_upsampled = false;
                }
                _ => return None,
            }
            last = node.output.first()?;
            if graph.node.iter().any(|node| is(node, "Add") && node.input.get(1) == Some(last)) {
                skips.push(last);
                layers.push(Layer::SaveSkip);
            }
        }
        (!is_upsampled).then_some(Self(layers))
    }
}

/// Builds the layer for a `Conv` node. Returns `None` if it is dilated or has no biases.
fn convolution(node: &NodeProto, graph: &GraphProto) -> Option<Convolution> {
    let window = Window {
        size: pair(node, "kernel_shape")?,
        stride: pair(node, "strides")?,
        padding: pair(node, "pads")?,
    };
    let [_, weights, biases] = &node.input[..] else { return None };
    let is_plain = pair(node, "dilations")? == [1, 1];
    is_plain.then_some(Convolution::new(window, &initializer(graph, weights)?, &initializer(graph, biases)?))
}

/// The horizontal and the vertical value of an attribute. ONNX stores them the other way round.
fn pair(node: &NodeProto, name: &str) -> Option<[usize; 2]> {
    let attribute = node.attribute.iter().find(|attribute| attribute.name.as_deref() == Some(name))?;
    let &[down, across] = attribute.ints.first_chunk()?;
    Some([across.try_into().ok()?, down.try_into().ok()?])
}

/// The values of the stored tensor called `name`.
fn initializer(graph: &GraphProto, name: &str) -> Option<Vec<f32>> {
    let tensor = graph.initializer.iter().find(|tensor| tensor.name.as_deref() == Some(name))?;
    let bytes = tensor.raw_data.as_ref()?.borrow();
    match tensor.data_type? {
        DataType::FLOAT => Some(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()),
        DataType::FLOAT16 => Some(bytes.as_chunks().0.iter().map(f16_to_f32).collect()),
        _ => None,
    }
}

/// Converts a finite half-precision number, whose exponent's bias is 112 less. Having no branch makes the models
/// load sooner.
fn f16_to_f32(&half: &[u8; 2]) -> f32 {
    let bits = u32::from(u16::from_le_bytes(half));
    f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13) * 2_f32.powi(112)
}
