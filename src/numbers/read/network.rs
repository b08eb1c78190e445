//! Runs the network in `models/`, and turns its scores into the likeliest texts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::plane::Plane;
use crate::inference::{Network, Tensor};
use gridcount_figure::stats::SortByNumber;

/// What the network scores at each column: a gap, a digit, a minus, or anything else.
const CLASSES: [char; 13] = [GAP, '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '?'];
const GAP: char = ' ';
/// Texts followed from column to column. Fewer understate the chance of a long number.
const BEAM: usize = 12;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::load(include_bytes!("../../../models/digits.onnx")).expect("the embedded model is valid")
});

/// The texts that a strip may show, each with its probability.
pub(super) fn texts(strip: &Plane) -> Vec<(String, f32)> {
    let size = [strip.width() as usize, strip.height() as usize];
    let scores = NETWORK.run(Tensor { size, channels: 1, values: strip.to_vec() });
    decode(scores.pixels().map(|column| softmax(std::array::from_fn(|class| column[class]))))
}

fn softmax(scores: [f32; CLASSES.len()]) -> [f32; CLASSES.len()] {
    let best = scores.into_iter().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| libm::expf(score - best));
    odds.map(|odd| odd / odds.iter().sum::<f32>())
}

/// Beam search over the columns: a class that repeats without a gap between is one character.
fn decode(columns: impl Iterator<Item = [f32; CLASSES.len()]>) -> Vec<(String, f32)> {
    let mut beam = vec![((String::new(), GAP), 1.0)];
    for chances in columns {
        let mut next = BTreeMap::<_, f32>::new();
        for ((text, last), so_far) in beam {
            for (class, chance) in CLASSES.into_iter().zip(chances) {
                let mut text = text.clone();
                text.extend((class != GAP && class != last).then_some(class));
                *next.entry((text, class)).or_default() += so_far * chance;
            }
        }
        beam = next.into_iter().collect();
        beam.sort_by_number(|entry| -entry.1);
        beam.truncate(BEAM);
    }
    beam.into_iter().map(|((text, _), chance)| (text, chance)).collect()
}
