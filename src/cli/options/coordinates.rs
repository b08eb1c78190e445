//! Parses the points and lines that options take, such as `412,230`.

use crate::{Point, Segment};

pub fn parse_point(text: &str) -> Result<Point, &'static str> {
    let [x, y] = finite_numbers(text).ok_or("give two numbers, such as 412,230")?;
    Ok(Point::new(x, y))
}

pub fn parse_segment(text: &str) -> Result<Segment, &'static str> {
    let [x1, y1, x2, y2] = finite_numbers(text).ok_or("give four numbers, such as 100,50,100,200")?;
    Ok(Segment::new(Point::new(x1, y1), Point::new(x2, y2)))
}

/// Parses exactly `N` finite numbers with commas between them.
fn finite_numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let parse = |number: &str| number.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Vec<f64> = text.split(',').map(parse).collect::<Option<_>>()?;
    numbers.try_into().ok()
}
