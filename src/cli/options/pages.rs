//! The `--pages` option.

use std::ops::RangeInclusive;

/// Page numbers, from 1.
#[derive(Clone)]
pub struct Pages(Vec<RangeInclusive<usize>>);

impl Pages {
    /// Reads `2-5,8`, or `3-` for the rest.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let last = if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            first.trim().parse().ok().filter(|first| (1..=last).contains(first)).map(|first| first..=last)
        };
        text.split(',').map(range).collect::<Option<_>>().map(Self).ok_or("give pages from 1, such as 2-5,8")
    }

    pub fn contains(&self, page: usize) -> bool {
        self.0.iter().any(|range| range.contains(&page))
    }

    /// A range may run past the last of so many pages, but must not start past it.
    pub fn check(&self, pages: usize) -> Result<(), String> {
        match self.0.iter().map(RangeInclusive::start).find(|&&first| first > pages) {
            Some(first) => Err(format!("there is no page {first}: the last is page {pages}")),
            None => Ok(()),
        }
    }
}
