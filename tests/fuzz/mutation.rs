//! A small mutation fuzzer. It changes seed inputs at random, and keeps an input with a new outcome as another seed.

use std::cell::Cell;
use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

use fastrand::Rng;

/// Number of inputs tried when `FUZZ_SECONDS` is not set. More slow down the test suite; fewer find less.
const DEFAULT_INPUT_COUNT: u64 = 3000;
/// Largest number of seeds. With more, each is mutated less often; with fewer, new outcomes stop being explored.
const MAX_SEEDS: usize = 2000;
/// Longest input, in bytes. A higher value slows the run; a lower one cuts off the larger seed files.
const MAX_INPUT_BYTES: usize = 20_000;

/// Byte strings that often hit edge cases in binary and text formats.
const EDGE_CASE_BYTES: [&[u8]; 12] = [
    b"\0\0\0\0",
    b"\xff\xff\xff\xff",
    b"\x7f\xff",
    b"\0\x01",
    b"\x01\0",
    b"\xff\xd9",
    b"1e50",
    b"1e-300",
    b"-",
    b"\n",
    b"9223372036854775807",
    b".0001",
];

thread_local! {
    /// Whether the project's own code has panicked. The library turns a panic in decoding into an error, but it is
    /// still a bug.
    static OWN_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// Runs `check` on mutations of the `seeds`. It must panic if an input is handled wrongly, and otherwise describe the
/// outcome. Outcomes that differ only in digits count as the same.
pub fn fuzz(name: &str, mut seeds: Vec<Vec<u8>>, check: impl Fn(&[u8]) -> String + Sync) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let is_ours =
                |file: &str| ["src", "crates", "tests"].iter().any(|folder| file.starts_with(folder));
            if panic.location().is_some_and(|at| is_ours(at.file())) {
                OWN_PANIC.set(true);
                report(panic);
            }
        }));
    });
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().expect("a whole number"));
    let time_limit = setting("FUZZ_SECONDS").map(Duration::from_secs);
    let mut rng = Rng::with_seed(setting("FUZZ_SEED").unwrap_or(1));
    let (start, original_seeds) = (Instant::now(), seeds.len());
    let (mut outcomes, mut tried) = (HashSet::new(), 0);
    let mut run = || {
        while time_limit.map_or(tried < DEFAULT_INPUT_COUNT, |limit| start.elapsed() < limit) {
            let pool_size = if rng.bool() { original_seeds } else { seeds.len() };
            let mut input = seeds[rng.usize(..pool_size)].clone();
            (0..rng.u8(1..5)).for_each(|_| mutate(&mut input, &seeds, &mut rng));
            let outcome =
                panic::catch_unwind(AssertUnwindSafe(|| check(&input))).ok().filter(|_| !OWN_PANIC.get());
            let Some(mut outcome) = outcome else { panic!("{name} fails on b\"{}\"", input.escape_ascii()) };
            outcome.retain(|character| !character.is_ascii_digit());
            if seeds.len() < MAX_SEEDS && outcomes.insert(outcome) {
                seeds.push(input);
            }
            tried += 1;
        }
    };
    // On one thread, so that every panic is seen there.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(&mut run);
    println!("{name}: {tried} inputs in {:.0?}, {} outcomes", start.elapsed(), outcomes.len());
}

/// Makes one random change: to a bit or a byte, or by overwriting, deleting, repeating or inserting a few bytes.
fn mutate(input: &mut Vec<u8>, seeds: &[Vec<u8>], rng: &mut Rng) {
    // Headers and directories lie at either end.
    let distance_from_end = rng.usize(..=input.len().min(300));
    let at = [distance_from_end, input.len() - distance_from_end, rng.usize(..=input.len())][rng.usize(..3)];
    let end = input.len().min(at + rng.usize(1..9));
    let other = &seeds[rng.usize(..seeds.len())];
    let from = rng.usize(..=other.len());
    let piece = match rng.bool() {
        true => &other[from..other.len().min(from + rng.usize(1..13))],
        false => EDGE_CASE_BYTES[rng.usize(..EDGE_CASE_BYTES.len())],
    };
    match (rng.u8(..8), input.get_mut(at)) {
        (0, Some(byte)) => *byte ^= 1 << rng.u8(..8),
        (1, Some(byte)) => *byte = rng.u8(..),
        (2, Some(byte)) => *byte = byte.wrapping_add_signed(rng.i8(-3..=3)),
        (3 | 4, _) => input[at..].iter_mut().zip(piece).for_each(|(byte, new)| *byte = *new),
        (5, _) => drop(input.drain(at..end)),
        (6, _) => drop(input.splice(at..at, input[at..end].repeat(rng.usize(1..9)))),
        _ => drop(input.splice(at..at, piece.iter().copied())),
    }
    input.truncate(MAX_INPUT_BYTES);
}
