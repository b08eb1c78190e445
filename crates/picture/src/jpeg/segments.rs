//! The marked segments at the head of a JPEG file.

pub const START: &[u8] = b"\xff\xd8";
pub const END: &[u8] = b"\xff\xd9";

pub const BASELINE_FRAME: u8 = 0xc0;
pub const EXTENDED_FRAME: u8 = 0xc1;
pub const HUFFMAN_TABLES: u8 = 0xc4;
pub const FIRST_RESTART: u8 = 0xd0;
pub const SCAN: u8 = 0xda;
pub const QUANTISATION_TABLES: u8 = 0xdb;
pub const RESTART_INTERVAL: u8 = 0xdd;
pub const JFIF: u8 = 0xe0;

#[derive(Clone, Copy)]
pub struct Segment<'a> {
    pub marker: u8,
    pub body: &'a [u8],
    /// The rest of the file.
    pub after: &'a [u8],
}

/// The segments up to the header of the first scan, which is the last. Padding between them is passed over.
pub fn of(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let first = file.strip_prefix(START).and_then(next);
    std::iter::successors(first, |last| (last.marker != SCAN).then(|| next(last.after))?)
}

fn next(bytes: &[u8]) -> Option<Segment<'_>> {
    let (marker, rest) = bytes[find_marker(bytes)? + 1..].split_first()?;
    let (&length, rest) = rest.split_first_chunk()?;
    let (body, after) = rest.split_at_checked(usize::from(u16::from_be_bytes(length)).checked_sub(2)?)?;
    Some(Segment { marker: *marker, body, after })
}

/// Where the next marker starts.
pub fn find_marker(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(0xff, bytes).find(|&at| !matches!(bytes.get(at + 1), None | Some(0 | 0xff)))
}

/// A segment as it stands in a file.
pub fn written(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(body.len() as u16).wrapping_add(2).to_be_bytes(), body].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_is_passed_over_and_the_scan_is_not_entered() {
        let file =
            [START, &written(JFIF, b"ab"), b"\0\0\xff", &written(SCAN, b"c"), &written(JFIF, b"")].concat();
        assert!(of(&file).map(|segment| (segment.marker, segment.body.len())).eq([(JFIF, 2), (SCAN, 1)]));
    }
}
