//! Walks the blocks of a sequential JPEG, and finds the damage that zune-jpeg passes over: data left after the last.
//!
//! After a flipped bit the codes soon fall into step again, but often with a block too many. All that follows is
//! then shifted sideways, and the spare bytes at the end are the only trace.

use super::huffman::{Bits, Codes};
use super::segments::{
    self, BASELINE_FRAME, EXTENDED_FRAME, HUFFMAN_TABLES, QUANTISATION_TABLES, RESTART_INTERVAL, SCAN,
};

/// The side of a block, in samples.
pub const BLOCK: usize = 8;

pub struct Scan<'a> {
    data: &'a [u8],
    pub components: Vec<Component>,
    /// The pixels in a unit, which holds some blocks of each component, and the units in the picture.
    pub unit: [usize; 2],
    pub units: [usize; 2],
    /// The units between restart markers.
    interval: usize,
}

pub struct Component {
    /// Across and down in a unit.
    pub blocks: [usize; 2],
    /// For the first coefficient of a block, and for the others.
    pub codes: [Codes; 2],
    /// What each coefficient is multiplied by, in the file's order.
    pub steps: [u16; 64],
}

/// What follows the last block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Clean,
    SpareData,
}

/// How a sequential file ends. Of any other, nothing is known.
pub fn ending(file: &[u8]) -> Option<Ending> {
    let scan = Scan::first(file)?;
    scan.walk(scan.units[1], |_, bits| {
        for Component { blocks: [across, down], codes, .. } in &scan.components {
            (0..across * down).try_for_each(|_| bits.skip(codes).map(drop))?;
        }
        Some(())
    })
}

impl<'a> Scan<'a> {
    /// None unless it is sequential, and holds every component.
    pub fn first(file: &'a [u8]) -> Option<Self> {
        let (mut codes, mut steps) = (<[Option<Codes>; 8]>::default(), [None; 4]);
        let (mut frame, mut interval) = (&[][..], 0);
        for segment in segments::of(file) {
            match (segment.marker, segment.body) {
                (BASELINE_FRAME | EXTENDED_FRAME, body) => frame = body,
                (HUFFMAN_TABLES, body) => read_codes(body, &mut codes)?,
                (QUANTISATION_TABLES, body) => read_steps(body, &mut steps)?,
                (RESTART_INTERVAL, &[high, low]) => interval = u16::from_be_bytes([high, low]).into(),
                _ => {}
            }
        }
        let scan = segments::of(file).find(|segment| segment.marker == SCAN)?;
        let (&[_, h1, h0, w1, w0, count], stated) = frame.split_first_chunk()?;
        let choices = scan.body.strip_prefix(&[count])?.as_chunks().0;
        let component = |(&[name, factors, table], &[chosen, choice]): (&[u8; 3], &[u8; 2])| {
            let [first, others] =
                [choice >> 4 & 3, 4 + (choice & 3)].map(|slot| codes[usize::from(slot)].clone());
            (name == chosen).then_some(Component {
                blocks: if count == 1 { [1, 1] } else { [factors >> 4, factors & 15].map(usize::from) },
                codes: [first?, others?],
                steps: (*steps.get(usize::from(table))?)?,
            })
        };
        let components: Vec<_> =
            stated.as_chunks().0.iter().zip(choices).map(component).collect::<Option<_>>()?;
        let unit = [0, 1].map(|axis| BLOCK * components.iter().map(|c| c.blocks[axis]).max().unwrap_or(0));
        let size = [[w1, w0], [h1, h0]].map(|pair| usize::from(u16::from_be_bytes(pair)));
        if unit.contains(&0) || size.contains(&0) {
            return None;
        }
        let units = [0, 1].map(|axis| size[axis].div_ceil(unit[axis]));
        let interval = if interval == 0 { units[0] * units[1] } else { interval };
        Some(Self { data: scan.after, components, unit, units, interval })
    }

    /// Gives `read` the number of each unit in the first so many `rows`, and the bits from which it must take that
    /// unit's blocks. None if they are unsound.
    #[inline(always)]
    pub fn walk(&self, rows: usize, mut read: impl FnMut(usize, &mut Bits) -> Option<()>) -> Option<Ending> {
        let (mut data, mut ending, units) = (self.data, Ending::Clean, self.units[0] * self.units[1]);
        for first in (0..units).step_by(self.interval) {
            let end = segments::find_marker(data)?;
            let mut bits = Bits::new(&data[..end]);
            for unit in first..units.min(first + self.interval) {
                if unit == rows * self.units[0] {
                    return Some(ending);
                }
                read(unit, &mut bits)?;
            }
            if bits.has_more_than_padding()? {
                ending = Ending::SpareData;
            }
            data = &data[end + 2..];
        }
        Some(ending)
    }

    /// Whether blocks are coded afresh from this unit on, and not as differences from the ones before.
    pub fn restarts_at(&self, unit: usize) -> bool {
        unit.is_multiple_of(self.interval)
    }
}

/// Four tables for the first coefficient of a block, and four for the others.
fn read_codes(mut body: &[u8], tables: &mut [Option<Codes>; 8]) -> Option<()> {
    while let Some(([slot, counts @ ..], rest)) = body.split_first_chunk::<17>() {
        let lengths = (1..).zip(counts).flat_map(|(length, &n)| std::iter::repeat_n(length, n.into()));
        let (symbols, rest) = rest.split_at_checked(lengths.clone().count())?;
        tables[usize::from((slot >> 4 & 1) * 4 + (slot & 3))] =
            Codes::new(lengths.zip(symbols.iter().copied()));
        body = rest;
    }
    Some(())
}

fn read_steps(mut body: &[u8], tables: &mut [Option<[u16; 64]>; 4]) -> Option<()> {
    while let Some((slot, rest)) = body.split_first() {
        let width = if slot >> 4 == 0 { 1 } else { 2 };
        let (steps, rest) = rest.split_at_checked(64 * width)?;
        let step =
            |k: usize| steps[k * width..][..width].iter().fold(0, |high, &low| high << 8 | u16::from(low));
        tables[usize::from(slot & 3)] = Some(std::array::from_fn(step));
        body = rest;
    }
    Some(())
}
