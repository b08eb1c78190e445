//! The part of edge finding that touches every pixel: how steep each is, and which are peaks.
//!
//! The loops here are written to be vectorised, and are compiled for AVX2 as well as for any processor.
//! `cargo bench --bench edges` shows whether a change has kept them so.

use multiversion::multiversion;

use super::pixels::Pixel;

/// A window that moves down a canvas. Its middle row is two above the last one that was pushed.
pub struct Sweep {
    channels: [Channels; 3],
    rows: [Steepness; 3],
}

impl Sweep {
    pub fn new(width: usize) -> Self {
        Self {
            channels: [(); 3].map(|()| [(); 3].map(|()| vec![0.0; width])),
            rows: [(); 3].map(|()| Steepness { energy: vec![0.0; width], across: vec![false; width] }),
        }
    }

    pub fn push(&mut self, row: &[Pixel]) {
        self.channels.rotate_left(1);
        separate(row, &mut self.channels[2]);
        self.rows.rotate_left(1);
        measure(&self.channels, &mut self.rows[2]);
    }

    /// Sets `peaks` to 1 where the middle row peaks along the axis that is nearer to the gradient, and
    /// to 0 elsewhere. That gives one point per row or column of an edge.
    pub fn peaks(&self, least_energy: f32, peaks: &mut [u8]) {
        mark_peaks(&self.rows, least_energy, peaks);
    }

    /// The energy before, at and after `x` along that axis, and whether the axis runs across.
    #[inline]
    pub fn profile(&self, x: usize) -> ([f32; 3], bool) {
        let [above, here, below] = &self.rows;
        let (before, after) = std::hint::select_unpredictable(
            here.across[x],
            (here.energy[x - 1], here.energy[x + 1]),
            (above.energy[x], below.energy[x]),
        );
        ([before, here.energy[x], after], here.across[x])
    }
}

/// How fast colour changes at each pixel of a row.
struct Steepness {
    /// The squared differences across and down, in a pixel's steps, summed over the channels.
    energy: Vec<f32>,
    /// Whether the liveliest channel changes more across than down.
    across: Vec<bool>,
}

/// One row of pixels, channel by channel.
type Channels = [Vec<f32>; 3];

#[multiversion(targets("x86_64+avx2"))]
fn separate(row: &[Pixel], out: &mut Channels) {
    let [luma, blue, red] = out;
    for (pixel, ((luma, blue), red)) in row.iter().zip(luma.iter_mut().zip(blue).zip(red)) {
        // Taken apart as two words, which needs far fewer shuffles than four halves.
        let word = |c: usize| i32::from(pixel[c]) | i32::from(pixel[c + 1]) << 16;
        (*luma, *blue, *red) = ((word(0) & 0xffff) as f32, (word(0) >> 16) as f32, word(2) as f32);
    }
}

/// The steepness of the middle one of `rows`.
#[multiversion(targets("x86_64+avx2"))]
fn measure(rows: &[Channels; 3], out: &mut Steepness) {
    let len = out.energy.len() - 2;
    let [left, right] = [shifted(&rows[1], 0, len), shifted(&rows[1], 2, len)];
    let [up, down] = [shifted(&rows[0], 1, len), shifted(&rows[2], 1, len)];
    let (energy, across) = (&mut out.energy[1..][..len], &mut out.across[1..][..len]);
    for x in 0..len {
        let (mut total, mut most, mut lead) = (0.0, 0.0, 0.0);
        for c in 0..3 {
            let (dx, dy) = (right[c][x] - left[c][x], down[c][x] - up[c][x]);
            let own = dx * dx + dy * dy;
            total += own;
            if own > most {
                (most, lead) = (own, dx * dx - dy * dy);
            }
        }
        (energy[x], across[x]) = (total, lead > 0.0);
    }
}

#[inline(always)]
fn shifted([luma, blue, red]: &Channels, start: usize, len: usize) -> [&[f32]; 3] {
    [&luma[start..][..len], &blue[start..][..len], &red[start..][..len]]
}

#[multiversion(targets("x86_64+avx2"))]
fn mark_peaks(rows: &[Steepness; 3], least_energy: f32, peaks: &mut [u8]) {
    let [above, here, below] = rows;
    let len = here.energy.len() - 4;
    let (left, middle, right) =
        (&here.energy[1..][..len], &here.energy[2..][..len], &here.energy[3..][..len]);
    let (up, down) = (&above.energy[2..][..len], &below.energy[2..][..len]);
    let (across, peaks) = (&here.across[2..][..len], &mut peaks[2..][..len]);
    for x in 0..len {
        let tops = |before: f32, after: f32| (middle[x] > before) & (middle[x] >= after);
        let is_peak = across[x] & tops(left[x], right[x]) | !across[x] & tops(up[x], down[x]);
        peaks[x] = u8::from(is_peak & (middle[x] >= least_energy));
    }
}
