//! The colours of answers. Those that carry meaning are from Okabe and Ito's set, which readers
//! with any common kind of colour blindness can tell apart.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub [u8; 3], pub u8);

impl Colour {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue], u8::MAX)
    }

    pub(crate) const fn with_opacity(self, opacity: u8) -> Self {
        Self(self.0, opacity)
    }

    /// Paints over so much of a pixel: none of it up to 0, and all from 1.
    pub(super) fn cover(self, pixel: &mut [u8; 3], share: f64) {
        if share > 0.0 {
            *pixel = self.with_opacity((f64::from(self.1) * share.min(1.0)) as u8).over(*pixel);
        }
    }

    /// What shows where this colour lies over an opaque one.
    pub(crate) fn over(self, below: [u8; 3]) -> [u8; 3] {
        let Self(above, opacity) = self;
        let (opacity, clarity) = (u16::from(opacity), u16::from(u8::MAX - opacity));
        std::array::from_fn(|i| {
            ((u16::from(above[i]) * opacity + u16::from(below[i]) * clarity + 127) / 255) as u8
        })
    }
}

pub(crate) const PAPER: Colour = Colour::hex(0xffffff);
pub(crate) const INK: Colour = Colour::hex(0x1c1c1c);
pub(crate) const QUIET_INK: Colour = Colour::hex(0x686868);
pub(crate) const RULE: Colour = Colour::hex(0xc4c4c4);
/// Goes around lines, so that they show on a picture of any colour.
pub(crate) const HALO: Colour = PAPER.with_opacity(220);

const BLUE: Colour = Colour::hex(0x0072b2);
const VERMILION: Colour = Colour::hex(0xd55e00);
const SKY: Colour = Colour::hex(0x56b4e9);
const ORANGE: Colour = Colour::hex(0xe69f00);
const GREEN: Colour = Colour::hex(0x009e73);
const PURPLE: Colour = Colour::hex(0xcc79a7);

/// The figure that was read.
pub(crate) const FIGURE: Colour = BLUE;
/// Other figures in the same picture.
pub(crate) const OTHER_FIGURE: Colour = PURPLE;
pub(crate) const CORNER: Colour = ORANGE;
pub(crate) const DOUBT: Colour = VERMILION;

/// One for each size of shape, in turn. Neighbours also differ in lightness.
pub(crate) const SIZES: [Colour; 6] = [BLUE, ORANGE, GREEN, PURPLE, SKY, VERMILION];

/// The opacity of a lit shape's fill.
pub(crate) const FILL_OPACITY: u8 = 105;
