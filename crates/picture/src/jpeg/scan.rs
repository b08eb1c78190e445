//! Walks the Huffman codes of a sequential JPEG, to find where they end and whether data is left over.
//!
//! zune-jpeg does not report such data. After a flipped bit the codes soon resynchronise, but often with a block too
//! many. All that follows is then shifted sideways, and the unused bytes before the next marker are the only trace.

use super::segments::{
    self, BASELINE_FRAME, END_OF_IMAGE, EXTENDED_FRAME, FIRST_RESTART, HUFFMAN_TABLES, RESTART_INTERVAL,
    START_OF_SCAN,
};

/// The side of a block, in samples.
const BLOCK_SIDE: usize = 8;
/// The bits in the longest Huffman code.
const MAX_CODE_BITS: u8 = 16;
/// The AC symbol for a run of sixteen zeros (ZRL): the only one without a value that does not end a block.
const SIXTEEN_ZEROS: u8 = 0xf0;
/// The bits in the longest code that is looked up in the first step. A higher value makes the tables outgrow the
/// processor's cache; a lower one sends more codes to the second step.
const SHORT_CODE_BITS: u8 = 11;

/// Lookup tables for a Huffman code. Each entry holds the number of bits to skip (the code and the value after it) and
/// the code's symbol.
#[derive(Default)]
struct HuffmanTable {
    /// The short codes, indexed by the next [`SHORT_CODE_BITS`] bits.
    short: Vec<[u8; 2]>,
    /// The longer codes, which follow those in numerical order, with an entry for each value of the next 16 bits.
    long: Vec<[u8; 2]>,
}

impl HuffmanTable {
    /// Adds the next code. Codes come shortest first.
    fn push(&mut self, length: u8, symbol: u8) {
        let (entries, bits) = if length <= SHORT_CODE_BITS {
            (&mut self.short, SHORT_CODE_BITS)
        } else {
            (&mut self.long, MAX_CODE_BITS)
        };
        let end = (entries.len() + (1 << (bits - length))).min(1 << bits);
        entries.resize(end, [length + (symbol & 15), symbol]);
    }

    /// The entry for the code in the highest bits of `window`.
    fn get(&self, window: u64) -> Option<[u8; 2]> {
        let long = || {
            let first = self.short.len() << (MAX_CODE_BITS - SHORT_CODE_BITS);
            self.long.get((window >> (64 - MAX_CODE_BITS)) as usize - first)
        };
        self.short.get((window >> (64 - SHORT_CODE_BITS)) as usize).or_else(long).copied()
    }
}

/// How the compressed data ends.
pub struct ScanEnd {
    /// Where in the file the first marker after the last block is.
    pub marker: usize,
    /// Whether bytes other than padding follow the last block of the scan, or of a restart interval.
    pub has_leftover_data: bool,
}

/// Finds the end of the first scan. Returns `None` if the file is not sequential or its codes are invalid.
pub fn find_end(file: &[u8]) -> Option<ScanEnd> {
    let (mut tables, mut frame, mut restart_interval) = (<[HuffmanTable; 8]>::default(), &[][..], 0);
    for segment in segments::parse(file) {
        match (segment.marker, segment.body) {
            (BASELINE_FRAME | EXTENDED_FRAME, body) => frame = body,
            (HUFFMAN_TABLES, body) => read_tables(body, &mut tables)?,
            (RESTART_INTERVAL, &[high, low]) => restart_interval = u16::from_be_bytes([high, low]).into(),
            _ => {}
        }
    }
    let scan = segments::parse(file).find(|segment| segment.marker == START_OF_SCAN)?;
    let (&[_, h1, h0, w1, w0, count], components) = frame.split_first_chunk()?;
    let table_selectors = scan.body.strip_prefix(&[count])?.as_chunks().0;

    // A minimum coded unit (MCU) holds some blocks of each component. Each block has a DC table and an AC table.
    let (mut blocks, mut mcu_size) = (Vec::new(), [BLOCK_SIDE; 2]);
    for (&[_, sampling, _], &[_, selector]) in components.as_chunks().0.iter().zip(table_selectors) {
        let [blocks_wide, blocks_high] =
            if count == 1 { [1, 1] } else { [sampling >> 4, sampling & 15].map(usize::from) };
        let pair = [selector >> 4 & 3, 4 + (selector & 3)].map(|slot| &tables[usize::from(slot)]);
        blocks.extend(std::iter::repeat_n(pair, blocks_wide * blocks_high));
        mcu_size = [mcu_size[0].max(BLOCK_SIDE * blocks_wide), mcu_size[1].max(BLOCK_SIDE * blocks_high)];
    }
    let [width, height] = [[w1, w0], [h1, h0]].map(|pair| usize::from(u16::from_be_bytes(pair)));
    let mut mcus_left = width.div_ceil(mcu_size[0]) * height.div_ceil(mcu_size[1]);

    let (mut rest, mut has_leftovers) = (scan.after, false);
    while mcus_left > 0 {
        let mcus = if restart_interval == 0 { mcus_left } else { mcus_left.min(restart_interval) };
        let (data, after) = rest.split_at(segments::find_marker(rest)?);
        let (data, mut bit) = (remove_byte_stuffing(data), 0);
        for _ in 0..mcus {
            bit = blocks.iter().try_fold(bit, |bit, &tables| end_of_block(&data, bit, tables))?;
        }
        // Cameras pad with zeros or ones. Some phones put their own data in place of the end marker.
        let is_padding = data.get(bit.div_ceil(8)..)?.iter().all(|byte| matches!(byte, 0 | 0xff));
        let ends_at_valid_marker = after.starts_with(END_OF_IMAGE) || after[1] & !7 == FIRST_RESTART;
        has_leftovers |= ends_at_valid_marker && !is_padding;
        (rest, mcus_left) = (&after[2..], mcus_left - mcus);
    }
    Some(ScanEnd { marker: file.len() - rest.len() - END_OF_IMAGE.len(), has_leftover_data: has_leftovers })
}

/// Reads a DHT segment into `tables`, which holds four DC tables and then four AC tables.
fn read_tables(mut body: &[u8], tables: &mut [HuffmanTable; 8]) -> Option<()> {
    while let Some(([slot, counts @ ..], rest)) = body.split_first_chunk::<17>() {
        let lengths = (1..).zip(counts).flat_map(|(length, &n)| std::iter::repeat_n(length, n.into()));
        let (symbols, rest) = rest.split_at_checked(lengths.clone().count())?;
        let mut table = HuffmanTable::default();
        lengths.zip(symbols).for_each(|(length, &symbol)| table.push(length, symbol));
        tables[usize::from((slot >> 4 & 1) * 4 + (slot & 3))] = table;
        body = rest;
    }
    Some(())
}

/// The data without the zero that follows each 0xff, and with enough zeros at its end to read the last code.
fn remove_byte_stuffing(data: &[u8]) -> Vec<u8> {
    let (mut bytes, mut start) = (Vec::with_capacity(data.len() + 8), 0);
    for end in memchr::memchr_iter(0xff, data) {
        bytes.extend(data.get(start..=end).unwrap_or_default());
        start = end + 2;
    }
    bytes.extend(data.get(start..).unwrap_or_default());
    bytes.extend([0; 8]);
    bytes
}

/// Skips the block that starts at offset `bit`, and returns the offset after it.
fn end_of_block(data: &[u8], mut bit: usize, [dc, ac]: [&HuffmanTable; 2]) -> Option<usize> {
    let window_at = |bit: usize| Some(u64::from_be_bytes(*data.get(bit / 8..)?.first_chunk()?) << (bit % 8));
    let mut window = window_at(bit)?;
    let mut next_symbol = |table: &HuffmanTable| {
        let [length, symbol] = table.get(window)?;
        // The window holds the next code too, so it can be loaded without waiting for this code's length.
        window = window_at(bit)? << length;
        bit += usize::from(length);
        Some(symbol)
    };
    next_symbol(dc)?;
    let mut coefficients = 1;
    while coefficients < BLOCK_SIDE * BLOCK_SIDE {
        let symbol = next_symbol(ac)?;
        if symbol & 15 == 0 && symbol != SIXTEEN_ZEROS {
            break;
        }
        coefficients += 1 + usize::from(symbol >> 4);
    }
    Some(bit)
}
