//! A tool for fitting the judge. For each path on standard input, it prints one line of JSON: what the judge is asked
//! of that picture. `models/README.md` has the commands.

use std::error::Error;
use std::{fs, io};

use gridcount::Picture;
use gridcount::internal::judges_questions;

/// Only hard scenes get more, and they would take most of the time.
const LOOKS: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    for path in io::stdin().lines() {
        let picture = Picture::decode(&fs::read(path?)?)?;
        println!("{}", serde_json::to_string(&judges_questions(&picture, LOOKS))?);
    }
    Ok(())
}
