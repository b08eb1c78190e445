//! The tracks of an animated AVIF, which heifer passes over: where each frame's data lies, and how long it stays.

/// The most frames of a track. It bounds what a small file can claim.
const MOST_SAMPLES: usize = 100_000;

pub(super) struct Sample<'a> {
    pub data: &'a [u8],
    /// In the track's own unit.
    pub duration: u32,
}

/// The track of colours, and that of transparency if there is one.
pub(super) fn tracks(file: &[u8]) -> Option<(Vec<Sample<'_>>, Option<Vec<Sample<'_>>>)> {
    let tracks = boxes(within(file, &[b"moov"])?).filter(|(kind, _)| *kind == b"trak").map(|(_, body)| body);
    let (alpha, colour): (Vec<_>, Vec<_>) =
        tracks.partition(|track| within(track, &[b"tref", b"auxl"]).is_some());
    Some((samples(file, colour.first()?)?, alpha.first().and_then(|track| samples(file, track))))
}

fn samples<'a>(file: &'a [u8], track: &[u8]) -> Option<Vec<Sample<'a>>> {
    let table = within(track, &[b"mdia", b"minf", b"stbl"])?;
    // Each list follows four bytes of version and flags.
    let numbers = |kind| -> Option<Vec<_>> {
        Some(within(table, &[kind])?.as_chunks().0.iter().skip(1).copied().map(u32::from_be_bytes).collect())
    };
    let (sizes, starts, runs, times) =
        (numbers(b"stsz")?, numbers(b"stco")?, numbers(b"stsc")?, numbers(b"stts")?);
    let (&[common_size, count], own_sizes) = sizes.split_first_chunk()?;
    let sizes = own_sizes.iter().copied().chain(std::iter::repeat(common_size));
    let times = times.get(1..)?.as_chunks().0.iter();
    let durations = times.flat_map(|&[count, duration]| std::iter::repeat_n(duration, count as usize));
    let mut pending = sizes.zip(durations).take(MOST_SAMPLES.min(count as usize));

    let (runs, mut samples) = (runs.get(1..)?.as_chunks::<3>().0, Vec::new());
    for (chunk, &start) in (1..).zip(starts.get(1..)?) {
        let [_, in_chunk, _] = runs.get(runs.partition_point(|run| run[0] <= chunk).checked_sub(1)?)?;
        let mut rest = file.get(start as usize..)?;
        for (size, duration) in pending.by_ref().take(*in_chunk as usize) {
            samples.push(Sample { data: rest.split_off(..size as usize)?, duration });
        }
    }
    Some(samples)
}

/// The body of the box that a path of kinds leads to.
fn within<'a>(bytes: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    path.iter().try_fold(bytes, |bytes, wanted| Some(boxes(bytes).find(|(kind, _)| kind == wanted)?.1))
}

/// The kind and the body of each box.
fn boxes(mut bytes: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    std::iter::from_fn(move || {
        let whole = bytes.split_off(..u32::from_be_bytes(*bytes.first_chunk()?) as usize)?;
        whole.get(4..)?.split_first_chunk()
    })
}
