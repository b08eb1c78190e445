//! Runs the network in `models/`, and turns its scores into the likeliest texts.

use std::collections::BTreeMap;

use rten::{Model, ModelOptions, Value, op_registry};

use super::plane::Plane;

/// What the network scores at each column: a gap, a digit, a minus, or anything else.
const CLASSES: [char; 13] = [GAP, '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '?'];
const GAP: char = ' ';
/// Texts followed from column to column. Fewer understate the chance of a long number.
const BEAM: usize = 12;

pub(super) struct Network(Model);

impl Network {
    /// Loads the network and runs `work` with it, on rten's threads.
    ///
    /// It is loaded afresh, which is quick. Behind a lock it could deadlock: a rayon thread that waits
    /// for the loading takes up other work meanwhile, and that work would wait for the lock.
    pub fn with<T: Send>(work: impl FnOnce(&Self) -> T + Send) -> T {
        rten::thread_pool().run(|| {
            let options = ModelOptions::with_ops(op_registry!(Conv, MaxPool, Relu));
            let model = options.load_static_slice(include_bytes!("../../../models/digits.onnx"));
            work(&Self(model.expect("the embedded model is valid")))
        })
    }

    /// The texts that a strip may show, each with its probability.
    pub fn texts(&self, strip: &Plane) -> Vec<(String, f32)> {
        let shape = [1, 1, strip.height() as usize, strip.width() as usize];
        let input = Value::from_shape(shape, strip.to_vec()).expect("a plane fills its shape");
        let output = self.0.run_one(input.into(), None).expect("the model takes strips of any width");
        let ([.., columns], scores) = output.into_shape_vec::<f32, 4>().expect("the model gives scores");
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
