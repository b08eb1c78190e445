//! Runs the digit network, `models/digits.onnx`, and decodes its scores into the likeliest texts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::float_image::FloatImage;
use crate::inference::{Network, Tensor};
use gridcount_figure::stats::SortByNumber;

/// The classes that the network scores at each column: the CTC blank, a digit, a minus, or anything else.
const CLASSES: [char; 13] = [BLANK, '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '?'];
const BLANK: char = ' ';
/// Number of texts that the beam search keeps after each column. A higher value is slower; a lower one understates the
/// probability of a long number.
const BEAM_WIDTH: usize = 12;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::load(include_bytes!("../../../models/digits.onnx")).expect("the embedded model is valid")
});

/// The texts that a strip may show, each with its probability.
pub(super) fn texts(strip: &FloatImage) -> Vec<(String, f32)> {
    let size = [strip.width() as usize, strip.height() as usize];
    let scores = NETWORK.run(Tensor { size, channels: 1, values: strip.to_vec() });
    decode(scores.pixels().map(|column| softmax(std::array::from_fn(|class| column[class]))))
}

fn softmax(scores: [f32; CLASSES.len()]) -> [f32; CLASSES.len()] {
    let best = scores.into_iter().fold(f32::MIN, f32::max);
    let weights = scores.map(|score| libm::expf(score - best));
    weights.map(|weight| weight / weights.iter().sum::<f32>())
}

/// Decodes the columns by CTC beam search. A class that repeats with no blank between is one character.
fn decode(columns: impl Iterator<Item = [f32; CLASSES.len()]>) -> Vec<(String, f32)> {
    let mut beam = vec![((String::new(), BLANK), 1.0)];
    for probabilities in columns {
        let mut next = BTreeMap::<_, f32>::new();
        for ((text, last), so_far) in beam {
            for (class, probability) in CLASSES.into_iter().zip(probabilities) {
                let mut text = text.clone();
                text.extend((class != BLANK && class != last).then_some(class));
                *next.entry((text, class)).or_default() += so_far * probability;
            }
        }
        beam = next.into_iter().collect();
        beam.sort_by_number(|entry| -entry.1);
        beam.truncate(BEAM_WIDTH);
    }
    beam.into_iter().map(|((text, _), probability)| (text, probability)).collect()
}
