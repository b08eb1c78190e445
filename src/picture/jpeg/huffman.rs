//! The coefficients of a block, from the bits of a sequential scan.

/// The bytes that are read at once.
const WINDOW: usize = 8;
/// Codes of up to so many bits have a table of their own, which fits the cache.
const SHORT: u8 = 11;
const LONGEST: u8 = 16;

/// The length of a code with its value, and its symbol. That holds the zeros before the coefficient, and the bits of
/// its value.
type Entry = [u8; 2];

/// The entries for the next bits: for the first `SHORT` of them, and after those for all `LONGEST`.
#[derive(Clone, Default)]
pub struct Codes {
    short: Vec<Entry>,
    long: Vec<Entry>,
    /// For each entry of `short`.
    leaps: Vec<Leap>,
}

/// All the coefficients whose codes lie within `SHORT` bits, to be passed over at once.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Leap {
    bits: u8,
    places: u8,
    ends_block: bool,
}

impl Codes {
    /// From each code's length and symbol, shortest first. None if there are more than those lengths allow.
    pub fn new(codes: impl Iterator<Item = (u8, u8)>) -> Option<Self> {
        let mut all = Self::default();
        for (length, symbol) in codes {
            let (table, bits) =
                if length <= SHORT { (&mut all.short, SHORT) } else { (&mut all.long, LONGEST) };
            table.resize(table.len() + (1 << (bits - length)), [length + (symbol & 15), symbol]);
        }
        all.leaps = (0..all.short.len()).map(|start| all.leap(start)).collect();
        (all.first_long() + all.long.len() <= 1 << LONGEST).then_some(all)
    }

    fn leap(&self, start: usize) -> Leap {
        let mut leap = Leap::default();
        while !leap.ends_block
            && let Some(&[used, symbol]) = self.short.get((start << leap.bits.min(SHORT)) % (1 << SHORT))
            && leap.bits + used - (symbol & 15) <= SHORT
        {
            let places = leap.places + 1 + (symbol >> 4);
            leap = Leap { bits: leap.bits + used, places, ends_block: ends_block(symbol) };
        }
        leap
    }

    fn first_long(&self) -> usize {
        self.short.len() << (LONGEST - SHORT)
    }

    /// The entry at the start of `window`, and its coefficient.
    #[inline(always)]
    fn at(&self, window: u64) -> Option<(Entry, i32)> {
        let start = |bits: u8| (window >> (64 - bits)) as usize;
        let entry @ [used, symbol] =
            *self.short.get(start(SHORT)).or_else(|| self.long.get(start(LONGEST) - self.first_long()))?;
        let mask = (1 << (symbol & 15)) - 1;
        let value = start(used) as i32 & mask;
        // The lower half of the values stands for the negative ones.
        Some((entry, if value <= mask >> 1 { value - mask } else { value }))
    }
}

/// Sixteen zeros are the one symbol without a value that does not.
#[inline(always)]
fn ends_block(symbol: u8) -> bool {
    symbol & 15 == 0 && symbol != 0xf0
}

pub struct Bits {
    /// With a window's worth of zeros at the end.
    bytes: Vec<u8>,
    /// The place of the next bit.
    at: usize,
}

impl Bits {
    pub fn new(stuffed: &[u8]) -> Self {
        let mut bytes = Vec::with_capacity(stuffed.len() + WINDOW);
        // A zero follows each 0xff that is no marker.
        let mut start = 0;
        for end in memchr::memchr_iter(0xff, stuffed) {
            bytes.extend(stuffed.get(start..=end).unwrap_or_default());
            start = end + 2;
        }
        bytes.extend(stuffed.get(start..).unwrap_or_default());
        bytes.extend([0; WINDOW]);
        Self { bytes, at: 0 }
    }

    /// At least 57 bits. No coefficient takes more than 31.
    #[inline(always)]
    fn window(&self) -> Option<u64> {
        Some(u64::from_be_bytes(*self.bytes.get(self.at / 8..)?.first_chunk()?) << (self.at % 8))
    }

    #[inline(always)]
    fn coefficient(&mut self, codes: &Codes) -> Option<i32> {
        let ([used, _], value) = codes.at(self.window()?)?;
        self.at += usize::from(used);
        Some(value)
    }

    /// Reads a block. Its first coefficient is returned, and each other goes to `visit` with its place.
    #[inline(always)]
    pub fn block(&mut self, [first, others]: &[Codes; 2], mut visit: impl FnMut(usize, i32)) -> Option<i32> {
        let (level, mut place) = (self.coefficient(first)?, 0);
        loop {
            let (mut window, last) = (self.window()?, self.at + 26);
            while self.at <= last {
                let ([used, symbol], value) = others.at(window)?;
                (window, self.at) = (window << used, self.at + usize::from(used));
                place += 1 + usize::from(symbol >> 4);
                if ends_block(symbol) || place > 63 {
                    return Some(level);
                }
                visit(place, value);
                if place == 63 {
                    return Some(level);
                }
            }
        }
    }

    /// Passes over a block, and returns its first coefficient.
    #[inline(always)]
    pub fn skip(&mut self, [first, others]: &[Codes; 2]) -> Option<i32> {
        let (level, mut place) = (self.coefficient(first)?, 0);
        loop {
            let (mut window, last) = (self.window()?, self.at + 26);
            while self.at <= last {
                let leap = match others.leaps.get((window >> (64 - SHORT)) as usize) {
                    // A block that is full has no code for its end.
                    Some(&leap) if place + usize::from(leap.places) < 64 => leap,
                    _ => {
                        let ([bits, symbol], _) = others.at(window)?;
                        Leap { bits, places: 1 + (symbol >> 4), ends_block: ends_block(symbol) }
                    }
                };
                (window, self.at) = (window << leap.bits, self.at + usize::from(leap.bits));
                place += usize::from(leap.places);
                if leap.ends_block || place >= 63 {
                    return Some(level);
                }
            }
        }
    }

    /// Cameras pad with zeros or ones. None if the data had run out.
    pub fn has_more_than_padding(&self) -> Option<bool> {
        let rest = self.bytes[..self.bytes.len() - WINDOW].get(self.at.div_ceil(8)..)?;
        Some(rest.iter().any(|byte| !matches!(byte, 0 | 0xff)))
    }
}
