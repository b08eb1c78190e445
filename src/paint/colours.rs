//! The colours of answers. Those that carry meaning are from Okabe and Ito's set, which readers
//! with any common kind of colour blindness can tell apart.

/// A colour: red, green and blue, and then its opacity, each from 0 to 255.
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

    /// Blends this colour into a pixel, of which it covers the given `share`. The share is clamped to the range 0 to 1.
    pub(super) fn cover(self, pixel: &mut [u8; 3], share: f64) {
        if share > 0.0 {
            *pixel = self.with_opacity((f64::from(self.1) * share.min(1.0)) as u8).over(*pixel);
        }
    }

    /// Returns the colour that shows where this one is painted over an opaque one.
    pub(crate) fn over(self, below: [u8; 3]) -> [u8; 3] {
        let Self(above, opacity) = self;
        let (opacity, transparency) = (u16::from(opacity), u16::from(u8::MAX - opacity));
        std::array::from_fn(|i| {
            ((u16::from(above[i]) * opacity + u16::from(below[i]) * transparency + 127) / 255) as u8
        })
    }
}

/// The background of every picture.
pub(crate) const PAPER: Colour = Colour::hex(0xffffff);
/// The colour of text and plain lines.
pub(crate) const INK: Colour = Colour::hex(0x1c1c1c);
/// The colour of less important text, and of the small diagrams.
pub(crate) const GREY_INK: Colour = Colour::hex(0x686868);
/// The colour of frames around pictures, and of shading in new puzzles.
pub(crate) const LIGHT_GREY: Colour = Colour::hex(0xc4c4c4);
/// The pale outline around a line, which makes it visible on a picture of any colour.
pub(crate) const HALO: Colour = PAPER.with_opacity(220);

const BLUE: Colour = Colour::hex(0x0072b2);
const VERMILION: Colour = Colour::hex(0xd55e00);
const SKY: Colour = Colour::hex(0x56b4e9);
const ORANGE: Colour = Colour::hex(0xe69f00);
const GREEN: Colour = Colour::hex(0x009e73);
const PURPLE: Colour = Colour::hex(0xcc79a7);

/// The colour of the figure that was counted.
pub(crate) const FIGURE: Colour = BLUE;
/// The colour of other figures in the same picture.
pub(crate) const OTHER_FIGURE: Colour = PURPLE;
/// The colour of the figure's corners and dots.
pub(crate) const CORNER: Colour = ORANGE;
/// The colour of doubts and warnings.
pub(crate) const DOUBT: Colour = VERMILION;

/// The colours that the groups of shapes take in turn. Neighbours also differ in lightness.
pub(crate) const GROUP_COLOURS: [Colour; 6] = [BLUE, ORANGE, GREEN, PURPLE, SKY, VERMILION];

/// The opacity of a highlighted shape's fill, out of 255.
pub(crate) const FILL_OPACITY: u8 = 105;
