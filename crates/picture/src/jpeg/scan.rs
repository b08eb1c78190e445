//! Finds the damage in a sequential JPEG that zune-jpeg does not report: data left over after the last block.
//!
//! After a flipped bit the codes soon fall into step again, but often with a block too many. All that follows is
//! then shifted sideways, and the spare bytes before the next marker are the only trace.

use super::segments::{
    self, BASELINE_FRAME, END, EXTENDED_FRAME, FIRST_RESTART, HUFFMAN_TABLES, RESTART_INTERVAL, SCAN,
};

/// The side of a block, in samples.
const BLOCK: usize = 8;
/// The bits in the longest Huffman code.
const MAX_CODE_BITS: u8 = 16;
/// The one symbol without a value that does not end a block.
const SIXTEEN_ZEROS: u8 = 0xf0;

/// A Huffman table. For any 16 bits, it gives the length of the first code with its value, and the code's symbol.
type Table = Vec<[u8; 2]>;

pub struct Ending {
    /// Where in the file the first marker after the last block is.
    pub marker: usize,
    pub has_spare_data: bool,
}

/// None if the file is not sequential, or its blocks cannot be followed.
pub fn ending(file: &[u8]) -> Option<Ending> {
    let (mut tables, mut frame, mut interval) = (<[Table; 8]>::default(), &[][..], 0);
    for segment in segments::of(file) {
        match (segment.marker, segment.body) {
            (BASELINE_FRAME | EXTENDED_FRAME, body) => frame = body,
            (HUFFMAN_TABLES, body) => read_tables(body, &mut tables)?,
            (RESTART_INTERVAL, &[high, low]) => interval = u16::from_be_bytes([high, low]).into(),
            _ => {}
        }
    }
    let scan = segments::of(file).find(|segment| segment.marker == SCAN)?;
    let (&[_, h1, h0, w1, w0, count], components) = frame.split_first_chunk()?;
    let choices = scan.body.strip_prefix(&[count])?.as_chunks().0;

    // A unit (MCU) holds some blocks of each component. Each block has a DC table and an AC table.
    let (mut blocks, mut unit) = (Vec::new(), [BLOCK; 2]);
    for (&[_, sampling, _], &[_, choice]) in components.as_chunks().0.iter().zip(choices) {
        let [across, down] =
            if count == 1 { [1, 1] } else { [sampling >> 4, sampling & 15].map(usize::from) };
        let pair = [choice >> 4 & 3, 4 + (choice & 3)].map(|slot| &tables[usize::from(slot)]);
        blocks.extend(std::iter::repeat_n(pair, across * down));
        unit = [unit[0].max(BLOCK * across), unit[1].max(BLOCK * down)];
    }
    let [width, height] = [[w1, w0], [h1, h0]].map(|pair| usize::from(u16::from_be_bytes(pair)));
    let mut units_left = width.div_ceil(unit[0]) * height.div_ceil(unit[1]);

    let (mut rest, mut is_spare) = (scan.after, false);
    while units_left > 0 {
        let units = if interval == 0 { units_left } else { units_left.min(interval) };
        let (data, after) = rest.split_at(segments::find_marker(rest)?);
        let (data, mut bit) = (unstuffed(data), 0);
        for _ in 0..units {
            bit = blocks.iter().try_fold(bit, |bit, &tables| end_of_block(&data, bit, tables))?;
        }
        // Cameras pad with zeros or ones. Some phones put their own data in place of the end marker.
        let is_padding = data.get(bit.div_ceil(8)..)?.iter().all(|byte| matches!(byte, 0 | 0xff));
        let is_closed = after.starts_with(END) || after[1] & !7 == FIRST_RESTART;
        is_spare |= is_closed && !is_padding;
        (rest, units_left) = (&after[2..], units_left - units);
    }
    Some(Ending { marker: file.len() - rest.len() - END.len(), has_spare_data: is_spare })
}

/// Four DC tables, and then four AC tables.
fn read_tables(mut body: &[u8], tables: &mut [Table; 8]) -> Option<()> {
    while let Some(([slot, counts @ ..], rest)) = body.split_first_chunk::<17>() {
        let lengths = (1..).zip(counts).flat_map(|(length, &n)| std::iter::repeat_n(length, n.into()));
        let (symbols, rest) = rest.split_at_checked(lengths.clone().count())?;
        let entries = lengths.zip(symbols).flat_map(|(length, &symbol)| {
            std::iter::repeat_n([length + (symbol & 15), symbol], 1 << (MAX_CODE_BITS - length))
        });
        tables[usize::from((slot >> 4 & 1) * 4 + (slot & 3))] = entries.take(1 << MAX_CODE_BITS).collect();
        body = rest;
    }
    Some(())
}

/// The data without the zero that follows each 0xff, and with enough zeros at its end to read the last code.
fn unstuffed(data: &[u8]) -> Vec<u8> {
    let (mut bytes, mut start) = (Vec::with_capacity(data.len() + 4), 0);
    for end in memchr::memchr_iter(0xff, data) {
        bytes.extend(data.get(start..=end).unwrap_or_default());
        start = end + 2;
    }
    bytes.extend(data.get(start..).unwrap_or_default());
    bytes.extend([0; 4]);
    bytes
}

/// The bit after the block that starts at `bit`.
fn end_of_block(data: &[u8], mut bit: usize, [dc, ac]: [&Table; 2]) -> Option<usize> {
    let mut next_symbol = |table: &Table| {
        let window = u32::from_be_bytes(*data.get(bit / 8..)?.first_chunk()?) << (bit % 8);
        let [length, symbol] = *table.get((window >> (32 - MAX_CODE_BITS)) as usize)?;
        bit += usize::from(length);
        Some(symbol)
    };
    next_symbol(dc)?;
    let mut coefficients = 1;
    while coefficients < BLOCK * BLOCK {
        let symbol = next_symbol(ac)?;
        if symbol & 15 == 0 && symbol != SIXTEEN_ZEROS {
            break;
        }
        coefficients += 1 + usize::from(symbol >> 4);
    }
    Some(bit)
}
