//! Runs the network in `models/`, and turns its scores into the likeliest texts.

use std::collections::BTreeMap;

use rten::{Value, op_registry};

use super::plane::Plane;
use crate::inference::Runner;

/// What the network scores at each column: a gap, a digit, a minus, or anything else.
const CLASSES: [char; 13] = [GAP, '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '?'];
const GAP: char = ' ';
/// Texts followed from column to column. Fewer understate the chance of a long number.
const BEAM: usize = 12;

pub(super) struct Network(Runner);

impl Network {
    /// Loads the network and runs `work` with it.
    pub fn with<T: Send>(work: impl FnOnce(&Self) -> T + Send) -> T {
        let model = include_bytes!("../../../models/digits.onnx");
        Runner::with(model, || op_registry!(Conv, MaxPool, Relu), |runner| work(&Self(runner)))
    }

    /// The texts that a strip may show, each with its probability.
    pub fn texts(&self, strip: &Plane) -> Vec<(String, f32)> {
        let shape = [1, 1, strip.height() as usize, strip.width() as usize];
        let input = Value::from_shape(shape, strip.to_vec()).expect("a plane fills its shape");
        let ([.., columns], scores) = self.0.run(input);
        decode(
            (0..columns).map(|column| softmax(std::array::from_fn(|class| scores[class * columns + column]))),
        )
    }
}

fn softmax(scores: [f32; CLASSES.len()]) -> [f32; CLASSES.len()] {
    let best = scores.into_iter().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| (score - best).exp());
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
        beam.sort_by(|a, b| b.1.total_cmp(&a.1));
        beam.truncate(BEAM);
    }
    beam.into_iter().map(|((text, _), chance)| (text, chance)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_network_keeps_to_the_callers_number_of_threads() {
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| Network::with(|_| rayon::current_num_threads())), threads);
        }
    }
}
