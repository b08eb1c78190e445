//! Finds the damage that zune-jpeg passes over: a scan that has data left when all its blocks are done.
//!
//! After a flipped bit the codes soon fall into step again, but often with a block too many. All that follows is
//! then shifted sideways, and the spare bytes at the end are the only trace.

use super::segments::{self, BASELINE_FRAME, EXTENDED_FRAME, HUFFMAN_TABLES, RESTART_INTERVAL, SCAN};

/// The bytes that are read at once.
const WINDOW: usize = 8;

/// For the next 16 bits: the length of their code with its value, and its symbol. That holds the zeros before the
/// coefficient, and the bits of its value.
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
            let mut bits = Bits::new(own);
            for _ in first..self.units.min(first + self.interval) {
                self.blocks.iter().try_for_each(|tables| bits.pass_block(tables.map(|t| &self.tables[t])))?;
            }
            if bits.has_more_than_padding()? {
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
            table.resize((table.len() + (1 << (16 - length))).min(1 << 16), [length + (symbol & 15), symbol]);
        }
        body = rest;
    }
    Some(())
}

struct Bits {
    /// With a window's worth of zeros at the end.
    bytes: Vec<u8>,
    /// The place of the next bit.
    at: usize,
}

impl Bits {
    fn new(stuffed: &[u8]) -> Self {
        let mut bytes = Vec::with_capacity(stuffed.len() + WINDOW);
        // A zero follows each 0xff that is no marker.
        for (index, piece) in stuffed.split_inclusive(|&byte| byte == 0xff).enumerate() {
            bytes.extend(&piece[usize::from(index > 0)..]);
        }
        bytes.extend([0; WINDOW]);
        Self { bytes, at: 0 }
    }

    fn pass_block(&mut self, [first, others]: [&Codes; 2]) -> Option<()> {
        let (mut codes, mut place) = (first, 0);
        loop {
            // A window holds at least 57 bits, and no coefficient takes more than 31.
            let mut window =
                u64::from_be_bytes(*self.bytes.get(self.at / 8..)?.first_chunk()?) << (self.at % 8);
            let last = self.at + 26;
            while self.at <= last {
                let [used, symbol] = *codes.get((window >> 48) as usize)?;
                (window, self.at) = (window << used, self.at + usize::from(used));
                let is_end = place > 0 && symbol & 15 == 0 && symbol != 0xf0;
                (codes, place) = (others, place + 1 + (symbol >> 4));
                if is_end || place >= 64 {
                    return Some(());
                }
            }
        }
    }

    /// Cameras pad with zeros or ones. None if the data had run out.
    fn has_more_than_padding(&self) -> Option<bool> {
        let rest = self.bytes[..self.bytes.len() - WINDOW].get(self.at.div_ceil(8)..)?;
        Some(rest.iter().any(|byte| !matches!(byte, 0 | 0xff)))
    }
}
