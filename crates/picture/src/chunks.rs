//! The chunks of a PNG file. Its decoder reads only those before the pixels, and insists on the last.

use std::borrow::Cow;

const SIGNATURE: usize = 8;
const END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

struct Chunk<'a> {
    kind: &'a [u8; 4],
    body: &'a [u8],
    /// Where in the file the next one starts.
    end: usize,
}

/// The body of the first chunk of a kind.
pub(super) fn find<'a>(file: &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
    whole(file).find(|chunk| chunk.kind == kind).map(|chunk| chunk.body)
}

/// The file, or if it has no end chunk, its whole chunks and one.
pub(super) fn with_end(file: &[u8]) -> Cow<'_, [u8]> {
    match whole(file).last() {
        Some(last) if find(file, b"IEND").is_none() => [&file[..last.end], END].concat().into(),
        _ => file.into(),
    }
}

fn whole(file: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let at = move |start: usize| {
        let (&length, rest) = file.get(start..)?.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        let (body, rest) = rest.split_at_checked(u32::from_be_bytes(length) as usize)?;
        Some(Chunk { kind, body, end: file.len() - rest.get(4..)?.len() })
    };
    std::iter::successors(at(SIGNATURE), move |last| at(last.end))
}
