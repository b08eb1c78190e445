//! The `--pages` option.

use std::ops::RangeInclusive;

/// The pages to answer, numbered from 1.
#[derive(Clone)]
pub struct PageRanges(Vec<RangeInclusive<usize>>);

impl PageRanges {
    /// Reads `2-5,8`, or `3-` for the rest.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let last = if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            let first = first.trim().parse().ok()?;
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges: Option<Vec<_>> = text.split(',').map(range).collect();
        ranges.map(Self).ok_or("give pages from 1, such as 2-5,8")
    }

    pub fn contains(&self, page: usize) -> bool {
        self.0.iter().any(|range| range.contains(&page))
    }

    /// Refuses a range that starts after the file's last page. A range may end after it.
    pub fn check(&self, page_count: usize) -> Result<(), String> {
        match self.0.iter().map(RangeInclusive::start).find(|&&first| first > page_count) {
            Some(first) => Err(format!("there is no page {first}: the last is page {page_count}")),
            None => Ok(()),
        }
    }
}
