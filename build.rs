//! Stores the even and the odd bytes of the line network apart. Those are the low and the high bytes of its weights, and
//! so the web page's first download compresses to 130 kB less.

use std::path::Path;
use std::{env, fs, io};

const MODEL: &str = "models/lines.onnx";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={MODEL}");
    let model = fs::read(MODEL)?;
    let planes: Vec<u8> =
        [0, 1].iter().flat_map(|&start| model[start..].iter().step_by(2)).copied().collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("lines.planes"), planes)
}
