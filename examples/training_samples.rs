//! A tool for fitting the classifiers, or with `--search` the search's weights. Each line of standard input is a
//! picture's path, perhaps with a tab and a seed after it. For each, it prints that picture's samples as one line of
//! JSON. `models/README.md` has the commands.

use std::error::Error;
use std::{env, fs, io};

use gridcount::Picture;
use gridcount::training::{classifier_samples, search_samples};

/// Only hard scenes get more passes, and they would take most of the time.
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
