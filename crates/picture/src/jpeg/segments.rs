//! Splits the head of a JPEG file into marker segments, and encodes new ones. The constants are the standard's markers.

pub const START_OF_IMAGE: &[u8] = b"\xff\xd8";
pub const END_OF_IMAGE: &[u8] = b"\xff\xd9";

pub const BASELINE_FRAME: u8 = 0xc0;
pub const EXTENDED_FRAME: u8 = 0xc1;
pub const HUFFMAN_TABLES: u8 = 0xc4;
pub const FIRST_RESTART: u8 = 0xd0;
pub const START_OF_SCAN: u8 = 0xda;
pub const QUANTISATION_TABLES: u8 = 0xdb;
pub const RESTART_INTERVAL: u8 = 0xdd;
pub const JFIF: u8 = 0xe0;

/// A marker and its payload, without the length field.
#[derive(Clone, Copy)]
pub struct Segment<'a> {
    pub marker: u8,
    pub body: &'a [u8],
    /// The rest of the file.
    pub after: &'a [u8],
}

/// Iterates over the segments up to and including the first scan header, skipping any padding between them.
pub fn parse(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let first = file.strip_prefix(START_OF_IMAGE).and_then(next_segment);
    std::iter::successors(first, |last| (last.marker != START_OF_SCAN).then(|| next_segment(last.after))?)
}

fn next_segment(bytes: &[u8]) -> Option<Segment<'_>> {
    let (marker, rest) = bytes[find_marker(bytes)? + 1..].split_first()?;
    let (&length, rest) = rest.split_first_chunk()?;
    let (body, after) = rest.split_at_checked(usize::from(u16::from_be_bytes(length)).checked_sub(2)?)?;
    Some(Segment { marker: *marker, body, after })
}

/// Where the next marker starts.
pub fn find_marker(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(0xff, bytes).find(|&at| !matches!(bytes.get(at + 1), None | Some(0 | 0xff)))
}

/// Encodes a segment: its marker, length and body.
pub fn encode(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(body.len() as u16).wrapping_add(2).to_be_bytes(), body].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_is_skipped_and_the_scan_is_not_entered() {
        let file = [
            START_OF_IMAGE,
            &encode(JFIF, b"ab"),
            b"\0\0\xff",
            &encode(START_OF_SCAN, b"c"),
            &encode(JFIF, b""),
        ]
        .concat();
        assert!(
            parse(&file)
                .map(|segment| (segment.marker, segment.body.len()))
                .eq([(JFIF, 2), (START_OF_SCAN, 1)])
        );
    }
}
