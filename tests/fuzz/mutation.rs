//! A small mutation fuzzer. An input that ends in a new way becomes a seed too.

use std::cell::Cell;
use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

use fastrand::Rng;

/// The inputs of a run that has no time given.
const SHORT_RUN: u64 = 3000;
const MOST_SEEDS: usize = 2000;
const LONGEST: usize = 20_000;

const WORDS: [&[u8]; 12] = [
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
    /// The library turns a panic in decoding into an error. One in its own code is a bug all the same.
    static OWN_PANIC: Cell<bool> = const { Cell::new(false) };
}

/// `check` panics if an input is handled wrongly, and else says how it ended.
pub fn fuzz(name: &str, mut seeds: Vec<Vec<u8>>, check: impl Fn(&[u8]) -> String + Sync) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if panic
                .location()
                .is_some_and(|at| at.file().starts_with("src") || at.file().starts_with("tests"))
            {
                OWN_PANIC.set(true);
                report(panic);
            }
        }));
    });
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().expect("a whole number"));
    let (time, mut dice) =
        (setting("FUZZ_SECONDS").map(Duration::from_secs), Rng::with_seed(setting("FUZZ_SEED").unwrap_or(1)));
    let (start, sound, mut endings, mut tried) = (Instant::now(), seeds.len(), HashSet::new(), 0);
    let mut run = || {
        while time.map_or(tried < SHORT_RUN, |time| start.elapsed() < time) {
            let among = if dice.bool() { sound } else { seeds.len() };
            let mut input = seeds[dice.usize(..among)].clone();
            (0..dice.u8(1..5)).for_each(|_| mutate(&mut input, &seeds, &mut dice));
            let ending =
                panic::catch_unwind(AssertUnwindSafe(|| check(&input))).ok().filter(|_| !OWN_PANIC.get());
            let Some(mut ending) = ending else { panic!("{name} fails on b\"{}\"", input.escape_ascii()) };
            ending.retain(|character| !character.is_ascii_digit());
            if seeds.len() < MOST_SEEDS && endings.insert(ending) {
                seeds.push(input);
            }
            tried += 1;
        }
    };
    // On one thread, so that every panic is seen there.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(&mut run);
    println!("{name}: {tried} inputs in {:.0?}, {} endings", start.elapsed(), endings.len());
}

fn mutate(input: &mut Vec<u8>, seeds: &[Vec<u8>], dice: &mut Rng) {
    // Headers and directories lie at either end.
    let near = dice.usize(..=input.len().min(300));
    let at = [near, input.len() - near, dice.usize(..=input.len())][dice.usize(..3)];
    let end = input.len().min(at + dice.usize(1..9));
    let other = &seeds[dice.usize(..seeds.len())];
    let from = dice.usize(..=other.len());
    let piece = match dice.bool() {
        true => &other[from..other.len().min(from + dice.usize(1..13))],
        false => WORDS[dice.usize(..WORDS.len())],
    };
    match (dice.u8(..8), input.get_mut(at)) {
        (0, Some(byte)) => *byte ^= 1 << dice.u8(..8),
        (1, Some(byte)) => *byte = dice.u8(..),
        (2, Some(byte)) => *byte = byte.wrapping_add_signed(dice.i8(-3..=3)),
        (3 | 4, _) => input[at..].iter_mut().zip(piece).for_each(|(byte, new)| *byte = *new),
        (5, _) => drop(input.drain(at..end)),
        (6, _) => drop(input.splice(at..at, input[at..end].repeat(dice.usize(1..9)))),
        _ => drop(input.splice(at..at, piece.iter().copied())),
    }
    input.truncate(LONGEST);
}
