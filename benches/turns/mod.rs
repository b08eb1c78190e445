//! The two sides of a comparison take turns, so that a machine whose speed drifts slows both alike.

use std::time::Instant;

/// Prints the median ratio of their times.
pub fn compare(name: &str, turns: usize, first: impl Fn(), second: impl Fn()) {
    let seconds = |work: &dyn Fn()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let pairs: Vec<_> = (0..turns).map(|_| (seconds(&first), seconds(&second))).collect();
    let quartiles = |value: fn(&(f64, f64)) -> f64| {
        let mut values: Vec<_> = pairs.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        [1, 2, 3].map(|quarter| values[quarter * (turns - 1) / 4])
    };
    let ([_, first, _], [_, second, _]) = (quartiles(|pair| pair.0), quartiles(|pair| pair.1));
    let [low, ratio, high] = quartiles(|pair| pair.0 / pair.1);
    println!(
        "{name}: {ratio:.3}x the time (quartiles {low:.3} and {high:.3}; {first:.4} s and {second:.4} s)"
    );
}
