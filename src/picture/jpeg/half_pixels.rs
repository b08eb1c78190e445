//! Decodes a scan straight to half its width and height: each coefficient adds its wave, already shrunk.

use std::f32::consts::{FRAC_1_SQRT_2, PI};
use std::ops::Range;

use multiversion::multiversion;
use rayon::prelude::*;

use super::huffman::Bits;
use super::scan::{BLOCK, Component, Ending, Scan};

/// The most threads that share a scan. Each must first skip all that comes before its part.
const MOST_PARTS: usize = 4;
/// The time that skipping a block takes, as a share of decoding it.
const SKIPPING: f64 = 0.3;

/// The RGB pixels of a half of that size. None if the scan is unsound, or is not brightness and two colours at the
/// usual sizes.
pub fn of(scan: &Scan, [width, height]: [usize; 2]) -> Option<(Vec<u8>, Ending)> {
    let count = rayon::current_num_threads().min(MOST_PARTS) as i32;
    // Later parts are smaller, so that all end together.
    let share = |parts: i32| 1.0 - (1.0 - SKIPPING).powi(parts);
    let first_row = |part: i32| (scan.units[1] as f64 * share(part) / share(count)).round() as usize;
    let mut pixels = vec![0; 3 * width * height];
    let mut rest = pixels.as_chunks_mut().0;
    let parts = Vec::from_iter((0..count).map(|k| {
        let rows = first_row(k)..first_row(k + 1);
        let own = rest.split_off_mut(..rest.len().min(rows.len() * scan.unit[1] / 2 * width));
        (rows, own.unwrap_or_default())
    }));
    let endings: Vec<_> =
        parts.into_par_iter().map(|(rows, pixels)| part(scan, rows, width, pixels)).collect();
    Some((pixels, endings.into_iter().try_fold(Ending::Clean, |worst, ending| Some(worst.max(ending?)))?))
}

/// Fills `pixels` from these `rows` of units.
#[multiversion(targets("x86_64+avx2+bmi2"))]
fn part(scan: &Scan, rows: Range<usize>, width: usize, pixels: &mut [[u8; 3]]) -> Option<Ending> {
    let stripes = scan.components.iter().map(|component| Stripe::new(scan, component));
    let mut stripes: [Stripe; 3] = stripes.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let (mut lines, first) = (pixels.chunks_exact_mut(width), rows.start * scan.units[0]);
    scan.walk(
        rows.end,
        #[inline(always)]
        |unit, bits| {
            let (column, is_restart) = (unit % scan.units[0], scan.restarts_at(unit));
            for stripe in &mut stripes {
                if is_restart {
                    stripe.level = 0;
                }
                match stripe.block {
                    _ if unit < first => stripe.skip(bits)?,
                    [4, 4] => stripe.read::<4, 16>(bits, column)?,
                    [4, _] => stripe.read::<4, 32>(bits, column)?,
                    [_, 4] => stripe.read::<8, 32>(bits, column)?,
                    _ => stripe.read::<8, 64>(bits, column)?,
                }
            }
            if unit >= first && column + 1 == scan.units[0] {
                for (y, line) in (0..scan.unit[1] / 2).zip(&mut lines) {
                    to_rgb(stripes.each_ref().map(|stripe| &stripe.samples[y * stripe.width..]), line);
                }
            }
            Some(())
        },
    )
}

/// One component of a row of units, with a sample for each pixel of the half.
struct Stripe<'a> {
    component: &'a Component,
    /// The pixels of the half that a block covers, across and down.
    block: [usize; 2],
    /// What a coefficient of 1 at each place adds to each of them.
    waves: Vec<f32>,
    /// The first coefficient of the last block.
    level: i32,
    samples: Vec<u8>,
    width: usize,
}

impl<'a> Stripe<'a> {
    fn new(scan: &Scan, component: &'a Component) -> Option<Self> {
        let side = |axis: usize| {
            [4, 8].into_iter().find(|side| 2 * side * component.blocks[axis] == scan.unit[axis])
        };
        let (block, width) = ([side(0)?, side(1)?], scan.units[0] * scan.unit[0] / 2);
        let [across, down] =
            block.map(|side| [0, 1, 2, 3, 4, 5, 6, 7].map(|frequency| cosine(frequency, side)));
        let mut waves = Vec::new();
        for ([u, v], step) in zigzag().into_iter().zip(component.steps) {
            waves.extend(down[v].iter().flat_map(|y| across[u].iter().map(move |x| x * y * f32::from(step))));
        }
        Some(Self { component, block, waves, level: 0, samples: vec![0; width * scan.unit[1] / 2], width })
    }

    #[inline(always)]
    fn skip(&mut self, bits: &mut Bits) -> Option<()> {
        for _ in 0..self.component.blocks[0] * self.component.blocks[1] {
            self.level = self.level.wrapping_add(bits.skip(&self.component.codes)?);
        }
        Some(())
    }

    /// Reads its blocks of the unit in `column`. Their size is a constant, so that their sums stay in registers.
    #[inline(always)]
    fn read<const WIDTH: usize, const AREA: usize>(&mut self, bits: &mut Bits, column: usize) -> Option<()> {
        let waves: &[[f32; AREA]; 64] = self.waves.as_chunks().0.try_into().ok()?;
        let [across, down] = self.component.blocks;
        for y in 0..down {
            for x in column * across..(column + 1) * across {
                let mut sums = [0.0; AREA];
                let change = bits.block(&self.component.codes, |place, value| {
                    sums.iter_mut().zip(&waves[place]).for_each(|(sum, wave)| *sum += wave * value as f32);
                })?;
                self.level = self.level.wrapping_add(change);
                let mean = 128.0 + self.level as f32 * waves[0][0];
                let mut levels = [0; AREA];
                levels.iter_mut().zip(sums).for_each(|(level, sum)| *level = rounded(mean + sum));
                for (row, levels) in (y * self.block[1]..).zip(levels.as_chunks::<WIDTH>().0) {
                    self.samples[row * self.width + x * WIDTH..][..WIDTH].copy_from_slice(levels);
                }
            }
        }
        Some(())
    }
}

/// Adding 2²³ leaves the nearest whole number in the lowest bits. Unlike a cast, that is done for a whole vector at once.
#[inline(always)]
fn rounded(level: f32) -> u8 {
    (level.clamp(0.0, 255.0) + (1 << 23) as f32).to_bits() as u8
}

/// A block's wave of that frequency along one side, averaged down to so many `samples`.
fn cosine(frequency: u8, samples: usize) -> Vec<f32> {
    let height = if frequency == 0 { FRAC_1_SQRT_2 / 2.0 } else { 0.5 };
    let whole: [f32; BLOCK] =
        std::array::from_fn(|x| height * ((x as f32 + 0.5) * f32::from(frequency) * PI / BLOCK as f32).cos());
    whole.chunks(BLOCK / samples).map(|part| part.iter().sum::<f32>() / part.len() as f32).collect()
}

/// The frequencies across and down of a block's coefficients, in the file's order.
fn zigzag() -> [[usize; 2]; 64] {
    let mut places = std::array::from_fn(|k| [k % BLOCK, k / BLOCK]);
    places.sort_by_key(|&[u, v]| (u + v, if (u + v) % 2 == 0 { u } else { v }));
    places
}

/// JFIF's conversion from brightness, blueness and redness, with its factors in 64ths.
#[inline(always)]
fn to_rgb([luma, blue, red]: [&[u8]; 3], out: &mut [[u8; 3]]) {
    for (out, ((&luma, &blue), &red)) in out.iter_mut().zip(luma.iter().zip(blue).zip(red)) {
        let (blue, red) = (i16::from(blue) - 128, i16::from(red) - 128);
        let level = |tint: i16| (i16::from(luma) + ((tint + 32) >> 6)).clamp(0, 255) as u8;
        *out = [level(90 * red), level(-22 * blue - 46 * red), level(113 * blue)];
    }
}
