//! The `--crop` option, which means the same to every command.

use crate::{Crop, Picture};

pub fn parse(text: &str) -> Result<Crop, &'static str> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0 && height > 0 => Ok(Crop::new(x, y, width, height)),
        Some([_, _, _, _]) => Err("the width and height must be above 0"),
        _ => Err("give four whole numbers, such as 100,50,600,600"),
    }
}

/// Refuses a crop that lies outside the picture. That is a mistake to report, and not a case of "no figure".
pub fn check(crop: Option<Crop>, picture: &Picture) -> Result<(), String> {
    let (width, height) = (picture.width(), picture.height());
    if crop.is_some_and(|crop| crop.misses(picture)) {
        return Err(format!("--crop lies outside the picture, which is {width}×{height} pixels"));
    }
    Ok(())
}
