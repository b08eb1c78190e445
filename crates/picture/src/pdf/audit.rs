//! Reads all that a page's content calls on, before hayro does. hayro skips what is damaged or too deep, and repeats a
//! form as often as it is asked to.

use std::collections::HashMap;

use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::content::ops::TypedInstruction as Instruction;
use hayro::hayro_syntax::object::{Dict, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::{Page, Resources};

use super::annotations::Annotation;
use super::{PictureError, has_name, resolved, stream};
use crate::work::{Allowance, check_depth};
use crate::{Flaw, MAX_BYTES, Picture, check_size, jpeg};

pub const DAMAGED_PICTURE: Flaw = Flaw::Damage("damaged picture on the page");
const DAMAGED: Flaw = Flaw::Damage("damaged content on the page");

/// hayro draws no deeper.
const MAX_DEPTH: usize = 50;
/// The bytes of content, with each use of a form written out. A street map has 30 million.
const MOST_CONTENT: u64 = 100_000_000;
/// Each use of a form takes as long as so many bytes of content, however empty it is.
const CALL: f64 = 100.0;
/// An operator of no PDF. Where it is not reached after some content, hayro gives up before the end.
const END: &[u8] = b"gridcountEnd";

/// What is known of a page before it is drawn.
pub struct Audit {
    /// Why it may not be drawn whole.
    pub flaw: Option<Flaw>,
    /// How much more content it may have.
    pub content: Allowance,
    /// The bytes of its longest glyph, and of its longest tile. How often those are drawn is not known yet.
    pub glyph: f64,
    pub tile: f64,
    pixels: Allowance,
    known: HashMap<ObjectIdentifier, Extent>,
}

pub fn page<'a>(page: &Page<'a>, annotations: &[Annotation<'a>]) -> Result<Audit, PictureError> {
    let mut audit = Audit {
        content: Allowance::new(MOST_CONTENT, "bytes of content, with each use of a form written out"),
        pixels: Allowance::new(Picture::MAX_PIXELS, "pixels of embedded pictures"),
        known: HashMap::new(),
        flaw: None,
        glyph: 0.0,
        tile: 0.0,
    };
    let parts = match page.raw().get_raw::<Object>("Contents").map(|entry| resolved(entry, page.xref())) {
        Some(Some(Object::Array(parts))) => {
            parts.raw_iter().map(|part| resolved(part, page.xref())).collect()
        }
        part => Vec::from_iter(part),
    };
    // An instruction may run on from one part into the next.
    let (mut content, mut lost) = (Vec::new(), 0);
    for part in &parts {
        let data = match part {
            Some(Object::Null(_)) => continue,
            Some(Object::Stream(part)) => audit.unpack(part)?,
            _ => None,
        };
        lost += usize::from(data.is_none());
        content.extend(data.into_iter().flatten().chain(*b"\n"));
    }
    if lost > 0 && lost == parts.len() {
        return Err(PictureError::damaged("the page's content cannot be read"));
    }
    audit.expect(lost == 0, DAMAGED);
    audit.instructions(content, page.resources(), 0)?;
    for annotation in annotations {
        if let Annotation::Own(_, look) = annotation {
            audit.form(look, page.resources(), 0)?;
        }
    }
    Ok(audit)
}

/// Of some content with all that it calls on.
#[derive(Clone, Copy, Default)]
struct Extent {
    bytes: f64,
    depth: usize,
}

impl Audit {
    fn expect(&mut self, is_sound: bool, flaw: Flaw) {
        self.flaw = self.flaw.or((!is_sound).then_some(flaw));
    }

    /// None if it is damaged.
    fn unpack(&mut self, stream: &Stream) -> Result<Option<Vec<u8>>, PictureError> {
        let Some(data) = stream::unpacked(stream, &self.content)? else {
            // hayro will make what it can of it.
            return self.content.spend(stream.raw_data().len() as f64).map(|()| None);
        };
        self.content.spend(data.len() as f64)?;
        let has_predictor = stream.dict().contains_key("DecodeParms");
        Ok(if has_predictor { stream.decoded_data().ok() } else { Some(data) }.map(Vec::from))
    }

    /// The extent of what `content` calls on.
    fn instructions(
        &mut self,
        mut content: Vec<u8>,
        resources: &Resources,
        depth: usize,
    ) -> Result<Extent, PictureError> {
        content.push(b'\n');
        content.extend(END);
        let (mut instructions, mut extent) = (TypedIter::new(&content), Extent::default());
        let (mut is_lenient, mut is_ended) = (false, false);
        while let Some(instruction) = instructions.next() {
            // None where what it names is missing.
            let called = match instruction {
                Instruction::XObject(name) => resources.get_x_object(name.0).map(|called| vec![called]),
                Instruction::InlineImage(image) => self.picture(image.0).map(|()| Some(Vec::new()))?,
                Instruction::Shading(name) => resources.get_shading(name.0).map(|_| Vec::new()),
                Instruction::SetGraphicsState(name) => Some(Vec::from_iter(
                    resources.get_ext_g_state(name.0).and_then(|state| state.get::<Dict>("SMask")?.get("G")),
                )),
                Instruction::StrokeColorNamed(colour) if let Some(name) = colour.1 => {
                    resources.get_pattern(name).map(tile)
                }
                Instruction::NonStrokeColorNamed(colour) if let Some(name) = colour.1 => {
                    resources.get_pattern(name).map(tile)
                }
                Instruction::TextFont(font) => {
                    resources.get_font(font.0).map_or(Ok(()), |font| self.font(&font, resources, depth))?;
                    continue;
                }
                Instruction::BeginCompatibility(_) | Instruction::EndCompatibility(_) => {
                    is_lenient = matches!(instruction, Instruction::BeginCompatibility(_));
                    continue;
                }
                Instruction::Fallback(operator) => {
                    is_ended = &**operator == END;
                    (is_ended || is_lenient).then(Vec::new)
                }
                _ => continue,
            };
            self.expect(called.is_some(), DAMAGED);
            for stream in called.into_iter().flatten() {
                let own = self.form(&stream, resources, depth)?;
                extent = Extent { bytes: extent.bytes + own.bytes, depth: extent.depth.max(own.depth) };
            }
        }
        self.expect(is_ended, DAMAGED);
        Ok(extent)
    }

    /// One use of a form, or of a picture, a tile or a glyph.
    fn form(&mut self, stream: &Stream, outer: &Resources, depth: usize) -> Result<Extent, PictureError> {
        let dictionary = stream.dict();
        let known = self.known.get(&stream.obj_id()).copied();
        let extent = if let Some(known) = known {
            self.content.spend(known.bytes).map(|()| known)?
        } else if has_name(dictionary, "Subtype", "Image") {
            let masks = ["SMask", "Mask"].into_iter().filter_map(|key| dictionary.get::<Stream>(key));
            masks.chain([stream.clone()]).try_for_each(|picture| self.picture(&picture))?;
            Extent { bytes: CALL, depth: 0 }
        } else {
            check_depth(depth + 1, MAX_DEPTH, "forms")?;
            self.content.spend(CALL)?;
            let content = self.unpack(stream)?;
            let is_glyph = !["Subtype", "Type", "PatternType", "Resources"]
                .iter()
                .any(|key| dictionary.contains_key(key));
            self.expect(
                content.is_some() && (is_glyph || dictionary.get::<[f32; 4]>("BBox").is_some()),
                DAMAGED,
            );
            let (content, resources) =
                (content.unwrap_or_default(), dictionary.get("Resources").map(Resources::new));
            let bytes = CALL + content.len() as f64;
            let inner = self.instructions(content, resources.as_ref().unwrap_or(outer), depth + 1)?;
            Extent { bytes: bytes + inner.bytes, depth: inner.depth + 1 }
        };
        check_depth(depth + extent.depth, MAX_DEPTH, "forms")?;
        self.known.insert(stream.obj_id(), extent);
        if dictionary.contains_key("PatternType") {
            self.tile = self.tile.max(extent.bytes);
        }
        Ok(extent)
    }

    /// The glyphs of a Type 3 font are content too.
    fn font(&mut self, font: &Dict, outer: &Resources, depth: usize) -> Result<(), PictureError> {
        let Some((glyphs, id)) = font.get::<Dict>("CharProcs").zip(font.obj_id()) else { return Ok(()) };
        if self.known.insert(id, Extent::default()).is_none() {
            let resources = font.get("Resources").map(Resources::new);
            for glyph in glyphs.keys().filter_map(|name| glyphs.get::<Stream>(name)) {
                self.glyph =
                    self.glyph.max(self.form(&glyph, resources.as_ref().unwrap_or(outer), depth)?.bytes);
            }
        }
        Ok(())
    }

    fn picture(&mut self, picture: &Stream) -> Result<(), PictureError> {
        let side = |keys: [&str; 2]| {
            keys.into_iter().find_map(|key| picture.dict().get::<u32>(key)).filter(|&side| side > 0)
        };
        let Some((width, height)) = side(["Width", "W"]).zip(side(["Height", "H"])) else {
            self.expect(false, DAMAGED_PICTURE);
            return Ok(());
        };
        self.pixels.spend(check_size(width, height)? as f64)?;
        // Four channels of 16 bits, and a byte a row for the predictor. Some writers add a little.
        let room = (u64::from(width + 1) * u64::from(height) * 8 + MOST_CONTENT / 100).min(MAX_BYTES);
        let data = stream::unpacked(picture, &Allowance::new(room, "bytes in one picture"))?;
        let is_sound = match data {
            Some(data) if picture.filters().last() == Some(&Filter::DctDecode) => !jpeg::is_damaged(&data)?,
            data => data.is_some(),
        };
        self.expect(is_sound, DAMAGED_PICTURE);
        Ok(())
    }
}

/// The content of a pattern, unless it is a gradient.
fn tile(pattern: Object) -> Vec<Stream> {
    Vec::from_iter(pattern.into_stream())
}
