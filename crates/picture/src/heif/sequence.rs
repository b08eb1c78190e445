//! Finds the compressed data and the duration of each frame of an animated AVIF file.
//!
//! They are in MP4-style tracks, which heifer does not read.

/// Largest number of frames read from a track. A higher value lets a small file claim more memory; a lower one cuts off
/// long animations.
const MAX_SAMPLES: usize = 100_000;

/// One compressed frame.
pub(super) struct Sample<'a> {
    pub data: &'a [u8],
    /// How long the frame is shown, in the track's own time unit.
    pub duration: u32,
}

/// Returns the frames of the colour track, and those of the alpha track if there is one.
pub(super) fn tracks(file: &[u8]) -> Option<(Vec<Sample<'_>>, Option<Vec<Sample<'_>>>)> {
    let tracks =
        boxes(find_box(file, &[b"moov"])?).filter(|(kind, _)| *kind == b"trak").map(|(_, body)| body);
    let (alpha, colour): (Vec<_>, Vec<_>) =
        tracks.partition(|track| find_box(track, &[b"tref", b"auxl"]).is_some());
    Some((samples(file, colour.first()?)?, alpha.first().and_then(|track| samples(file, track))))
}

/// Reads a track's sample table. Returns `None` if it is incomplete or points outside the file.
fn samples<'a>(file: &'a [u8], track: &[u8]) -> Option<Vec<Sample<'a>>> {
    let table = find_box(track, &[b"mdia", b"minf", b"stbl"])?;
    // Each list follows four bytes of version and flags.
    let read_table = |kind| -> Option<Vec<_>> {
        let words = find_box(table, &[kind])?.as_chunks().0;
        Some(words.iter().skip(1).copied().map(u32::from_be_bytes).collect())
    };
    let (sizes, chunk_offsets, sample_to_chunk, time_to_sample) =
        (read_table(b"stsz")?, read_table(b"stco")?, read_table(b"stsc")?, read_table(b"stts")?);
    let (&[default_size, count], individual_sizes) = sizes.split_first_chunk()?;
    let sizes = individual_sizes.iter().copied().chain(std::iter::repeat(default_size));
    let time_to_sample = time_to_sample.get(1..)?.as_chunks().0.iter();
    let durations =
        time_to_sample.flat_map(|&[count, duration]| std::iter::repeat_n(duration, count as usize));
    let mut pending = sizes.zip(durations).take(MAX_SAMPLES.min(count as usize));

    let (sample_to_chunk, mut samples) = (sample_to_chunk.get(1..)?.as_chunks::<3>().0, Vec::new());
    for (chunk, &start) in (1..).zip(chunk_offsets.get(1..)?) {
        let [_, samples_per_chunk, _] =
            sample_to_chunk.get(sample_to_chunk.partition_point(|run| run[0] <= chunk).checked_sub(1)?)?;
        let mut rest = file.get(start as usize..)?;
        for (size, duration) in pending.by_ref().take(*samples_per_chunk as usize) {
            samples.push(Sample { data: rest.split_off(..size as usize)?, duration });
        }
    }
    Some(samples)
}

/// Returns the body of the nested box that a path of box types leads to.
fn find_box<'a>(bytes: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(bytes, |bytes, wanted| Some(boxes(bytes).find(|(kind, _)| kind == wanted)?.1))
}

/// Iterates over consecutive boxes, giving the type and body of each.
fn boxes(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let whole = bytes.split_off(..u32::from_be_bytes(*bytes.first_chunk()?) as usize)?;
        whole.get(4..)?.split_first_chunk()
    })
}
