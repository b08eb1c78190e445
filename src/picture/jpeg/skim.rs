//! Finds the damage that zune-jpeg passes over: a scan that has data left when all its blocks are done.
//!
//! After a flipped bit the codes soon fall into step again, but often with a block too many. All that follows is
//! then shifted sideways, and the spare bytes at the end are the only trace.

use super::segments::{self, BASELINE_FRAME, EXTENDED_FRAME, HUFFMAN_TABLES, RESTART_INTERVAL, SCAN};

/// For the next 16 bits, the length of their code and its symbol.
type Codes = Vec<[u8; 2]>;

/// Whether a sequential file has spare data. Of any other, nothing is known.
pub fn has_spare_data(file: &[u8]) -> bool {
    Scan::first(file).and_then(|scan| scan.has_spare_data()).unwrap_or(false)
}

struct Scan<'a> {
    data: &'a [u8],
    /// Four for the first coefficient of a block, and four for the others.
    tables: [Codes; 8],
    /// The two tables of each block in a unit.
    blocks: Vec<[usize; 2]>,
    units: usize,
    /// The units between restart markers.
    interval: usize,
}

impl<'a> Scan<'a> {
    /// None unless it is sequential, and holds every component.
    fn first(file: &'a [u8]) -> Option<Self> {
        let (mut tables, mut frame, mut interval) = (<[Codes; 8]>::default(), &[][..], 0);
        let number = |high: u8, low: u8| usize::from(u16::from_be_bytes([high, low]));
        for segment in segments::of(file) {
            match (segment.marker, segment.body) {
                (BASELINE_FRAME | EXTENDED_FRAME, body) => frame = body,
                (HUFFMAN_TABLES, body) => read_tables(body, &mut tables)?,
                (RESTART_INTERVAL, &[high, low]) => interval = number(high, low),
                _ => {}
            }
        }
        let scan = segments::of(file).find(|segment| segment.marker == SCAN)?;
        let (&[_, h1, h0, w1, w0, count], components) = frame.split_first_chunk()?;
        let choices = scan.body.strip_prefix(&[count])?.as_chunks::<2>().0;
        let sampling = |&[_, factors, _]: &[u8; 3]| match count {
            1 => [1, 1],
            _ => [factors >> 4, factors & 15].map(usize::from),
        };
        let samplings: Vec<_> = components.as_chunks().0.iter().map(sampling).collect();
        let units = |axis: usize, pixels: usize| {
            Some(pixels.div_ceil(8 * samplings.iter().map(|s| s[axis]).max().filter(|&most| most > 0)?))
        };
        let units = units(0, number(w1, w0))? * units(1, number(h1, h0))?;
        let blocks = samplings.iter().zip(choices).flat_map(|([across, down], [_, choice])| {
            std::iter::repeat_n([choice >> 4 & 3, 4 + (choice & 3)].map(usize::from), across * down)
        });
        let interval = if interval == 0 { units } else { interval };
        (units > 0).then(|| Self { data: scan.after, tables, blocks: blocks.collect(), units, interval })
    }

    fn has_spare_data(&self) -> Option<bool> {
        let mut data = self.data;
        for first in (0..self.units).step_by(self.interval) {
            let (own, rest) = data.split_at(segments::find_marker(data)?);
            let mut bits = Bits { rest: own, held: 0, count: 0 };
            for _ in first..self.units.min(first + self.interval) {
                self.blocks.iter().try_for_each(|tables| bits.pass_block(tables.map(|t| &self.tables[t])))?;
            }
            if bits.has_more_than_padding() {
                return Some(true);
            }
            data = &rest[2..];
        }
        Some(false)
    }
}

fn read_tables(mut body: &[u8], tables: &mut [Codes; 8]) -> Option<()> {
    while let Some(([slot, counts @ ..], rest)) = body.split_first_chunk::<17>() {
        let lengths = (1..).zip(counts).flat_map(|(length, &n)| std::iter::repeat_n(length, n.into()));
        let (symbols, rest) = rest.split_at_checked(lengths.clone().count())?;
        let table = &mut tables[usize::from((slot >> 4 & 1) * 4 + (slot & 3))];
        table.clear();
        for (length, &symbol) in lengths.zip(symbols) {
            table.resize((table.len() + (1 << (16 - length))).min(1 << 16), [length, symbol]);
        }
        body = rest;
    }
    Some(())
}

struct Bits<'a> {
    rest: &'a [u8],
    /// The next bits, from the top.
    held: u64,
    count: u32,
}

impl Bits<'_> {
    fn pass_block(&mut self, [first, others]: [&Codes; 2]) -> Option<()> {
        self.pass_coefficient(first)?;
        let mut place = 1;
        while place < 64 {
            match self.pass_coefficient(others)? {
                symbol if symbol & 15 == 0 && symbol != 0xf0 => break,
                symbol => place += 1 + (symbol >> 4),
            }
        }
        Some(())
    }

    /// Gives its symbol: the zeros before it, and the bits of its value.
    #[inline]
    fn pass_coefficient(&mut self, codes: &Codes) -> Option<u8> {
        if self.count < 32 {
            while let (..=56, [byte, rest @ ..]) = (self.count, self.rest) {
                // A zero follows each 0xff that is no marker.
                self.rest = if *byte == 0xff { rest.get(1..).unwrap_or(rest) } else { rest };
                self.held |= u64::from(*byte) << (56 - self.count);
                self.count += 8;
            }
        }
        let [length, symbol] = *codes.get((self.held >> 48) as usize)?;
        let used = u32::from(length + (symbol & 15));
        (self.held, self.count) = (self.held << used, self.count.checked_sub(used)?);
        Some(symbol)
    }

    /// Cameras pad with zeros or ones.
    fn has_more_than_padding(&self) -> bool {
        let held = (self.held << (self.count % 8)).to_be_bytes();
        held[..self.count as usize / 8].iter().chain(self.rest).any(|byte| !matches!(byte, 0 | 0xff))
    }
}
