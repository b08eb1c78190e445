//! Splits a PNG file into chunks, to find metadata and to repair a missing end.
//!
//! The PNG decoder reads only the metadata before the pixels, and refuses a file without an `IEND` chunk.

use std::borrow::Cow;

/// Length of the signature that precedes the first chunk.
const SIGNATURE_BYTES: usize = 8;
/// The chunk that ends a file, with its length and checksum.
const IEND_CHUNK: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

struct Chunk<'a> {
    kind: &'a [u8; 4],
    body: &'a [u8],
    /// Offset in the file at which the next chunk starts.
    end: usize,
}

/// The body of the first chunk of a kind.
pub(super) fn find<'a>(file: &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
    complete_chunks(file).find(|chunk| chunk.kind == kind).map(|chunk| chunk.body)
}

/// Returns the file unchanged if it has an `IEND` chunk, and otherwise its complete chunks followed by one.
pub(super) fn with_end(file: &[u8]) -> Cow<'_, [u8]> {
    match complete_chunks(file).last() {
        Some(last) if find(file, b"IEND").is_none() => [&file[..last.end], IEND_CHUNK].concat().into(),
        _ => file.into(),
    }
}

/// Iterates over the chunks, stopping before one that is cut off.
fn complete_chunks(file: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let chunk_at = move |start: usize| {
        let (&length, rest) = file.get(start..)?.split_first_chunk()?;
        let (kind, rest) = rest.split_first_chunk()?;
        let (body, rest) = rest.split_at_checked(u32::from_be_bytes(length) as usize)?;
        Some(Chunk { kind, body, end: file.len() - rest.get(4..)?.len() })
    };
    std::iter::successors(chunk_at(SIGNATURE_BYTES), move |last| chunk_at(last.end))
}
