//! Prints the samples on which the classifiers are fitted, or with `--search` those for the search's weights.
//!
//! Each line of standard input is a picture's path, optionally followed by a tab and a random seed. Each line of output
//! is that picture's samples as JSON. `models/README.md` has the commands.

use std::error::Error;
use std::{env, fs, io};

use gridcount::Picture;
use gridcount::training_samples::{classifier_samples, search_samples};

/// Largest number of network passes that are sampled from one picture. A higher value spends most of the time on hard
/// scenes; a lower one leaves out the close passes that the classifiers must also handle.
const MAX_PASSES: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let is_for_search = env::args().any(|argument| argument == "--search");
    for line in io::stdin().lines() {
        let line = line?;
        let (path, seed) = match line.split_once('\t') {
            Some((path, seed)) => (path, Some(seed.parse()?)),
            None => (line.as_str(), None),
        };
        let picture = Picture::decode(&fs::read(path)?)?;
        let samples = match is_for_search {
            true => search_samples(&picture),
            false => classifier_samples(&picture, MAX_PASSES, seed),
        };
        println!("{}", serde_json::to_string(&samples)?);
    }
    Ok(())
}
