//! Checks a PDF page's content, and every form, picture, pattern and glyph that it uses, before hayro renders it.
//!
//! hayro silently skips what is damaged or too deeply nested, and repeats a form as often as it is asked to. Here
//! damage becomes a flaw, and excess becomes an error.

use std::collections::HashMap;

use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::content::ops::TypedInstruction as Instruction;
use hayro::hayro_syntax::object::{Dict, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::{Page, Resources};

use super::annotations::Annotation;
use super::{PictureError, has_name, resolve, stream};
use crate::budget::{Budget, check_depth};
use crate::{Flaw, MAX_DECODED_BYTES, Picture, check_size, jpeg};

pub const DAMAGED_PICTURE: Flaw = Flaw::Damage("damaged picture on the page");
const DAMAGED_CONTENT: Flaw = Flaw::Damage("damaged content on the page");

/// Deepest nesting of forms, which is hayro's own limit. With a higher value, deeper forms would be left out silently;
/// a lower one refuses pages that can be drawn.
const MAX_FORM_DEPTH: usize = 50;
/// Largest size of the content in bytes, counting a form once for each use. A higher value allows slower pages; a lower
/// one refuses real ones: a street map has 30 million.
const MAX_CONTENT_BYTES: u64 = 100_000_000;
/// Fixed cost of one use of a form, in bytes of content. A lower value lets countless empty forms take long; a higher
/// one refuses pages with many small symbols.
const FORM_USE_COST_BYTES: f64 = 100.0;
/// A made-up operator that is appended to content. If parsing does not reach it, hayro would stop early too.
const END_SENTINEL: &[u8] = b"gridcountEnd";

/// What is known of a page before it is drawn.
pub struct ContentCheck {
    /// The first damage that was found.
    pub flaw: Option<Flaw>,
    /// The budget for bytes of content.
    pub content: Budget,
    /// Size of the largest Type 3 glyph, in bytes of content. The dry run charges this for each glyph drawn.
    pub max_glyph_bytes: f64,
    /// Size of the largest pattern tile, in bytes of content. The dry run charges this for each tile drawn.
    pub max_tile_bytes: f64,
    /// The budget for pixels of embedded pictures.
    pixels: Budget,
    /// The cost of each object that has been checked.
    known: HashMap<ObjectIdentifier, ContentCost>,
}

/// Checks a page and the appearances of its annotations.
pub fn page<'a>(page: &Page<'a>, annotations: &[Annotation<'a>]) -> Result<ContentCheck, PictureError> {
    let mut check = ContentCheck {
        content: Budget::new(MAX_CONTENT_BYTES, "bytes of content, with each use of a form written out"),
        pixels: Budget::new(Picture::MAX_PIXELS, "pixels of embedded pictures"),
        known: HashMap::new(),
        flaw: None,
        max_glyph_bytes: 0.0,
        max_tile_bytes: 0.0,
    };
    let parts = match page.raw().get_raw::<Object>("Contents").map(|entry| resolve(entry, page.xref())) {
        Some(Some(Object::Array(parts))) => parts.raw_iter().map(|part| resolve(part, page.xref())).collect(),
        part => Vec::from_iter(part),
    };
    // An instruction may run on from one part into the next.
    let (mut content, mut unreadable) = (Vec::new(), 0);
    for part in &parts {
        let data = match part {
            Some(Object::Null(_)) => continue,
            Some(Object::Stream(part)) => check.unpack(part)?,
            _ => None,
        };
        unreadable += usize::from(data.is_none());
        content.extend(data.into_iter().flatten().chain(*b"\n"));
    }
    if unreadable > 0 && unreadable == parts.len() {
        return Err(PictureError::damaged("the page's content cannot be read"));
    }
    check.flag_unless(unreadable == 0, DAMAGED_CONTENT);
    check.check_instructions(content, page.resources(), 0)?;
    for annotation in annotations {
        if let Annotation::WithAppearance(_, appearance) = annotation {
            check.check_form(appearance, page.resources(), 0)?;
        }
    }
    Ok(check)
}

/// The size and nesting depth of some content, including everything that it uses.
#[derive(Clone, Copy, Default)]
struct ContentCost {
    bytes: f64,
    depth: usize,
}

impl ContentCheck {
    /// Records `flaw` unless `is_intact`. Only the first flaw is kept.
    fn flag_unless(&mut self, is_intact: bool, flaw: Flaw) {
        self.flaw = self.flaw.or((!is_intact).then_some(flaw));
    }

    /// Decompresses a content stream and charges for its size. Returns `None` if it is damaged.
    fn unpack(&mut self, stream: &Stream) -> Result<Option<Vec<u8>>, PictureError> {
        let Some(data) = stream::decompress(stream, &self.content)? else {
            // hayro will still draw what it can of it.
            return self.content.spend(stream.raw_data().len() as f64).map(|()| None);
        };
        self.content.spend(data.len() as f64)?;
        let has_predictor = stream.dict().contains_key("DecodeParms");
        Ok(if has_predictor { stream.decoded_data().ok() } else { Some(data) }.map(Vec::from))
    }

    /// Checks each instruction of `content`, and returns the cost of the objects that it uses.
    fn check_instructions(
        &mut self,
        mut content: Vec<u8>,
        resources: &Resources,
        depth: usize,
    ) -> Result<ContentCost, PictureError> {
        content.push(b'\n');
        content.extend(END_SENTINEL);
        let (mut instructions, mut cost) = (TypedIter::new(&content), ContentCost::default());
        let (mut allows_unknown_operators, mut reached_end) = (false, false);
        while let Some(instruction) = instructions.next() {
            // The streams that the instruction uses, or `None` if it names a missing resource or is unknown.
            let called = match instruction {
                Instruction::XObject(name) => resources.get_x_object(name.0).map(|called| vec![called]),
                Instruction::InlineImage(image) => self.check_picture(image.0).map(|()| Some(Vec::new()))?,
                Instruction::Shading(name) => resources.get_shading(name.0).map(|_| Vec::new()),
                Instruction::SetGraphicsState(name) => {
                    let state = resources.get_ext_g_state(name.0);
                    let soft_mask = state.and_then(|state| state.get::<Dict>("SMask")?.get("G"));
                    Some(soft_mask.into_iter().collect())
                }
                Instruction::StrokeColorNamed(colour) if let Some(name) = colour.1 => {
                    resources.get_pattern(name).map(tile_streams)
                }
                Instruction::NonStrokeColorNamed(colour) if let Some(name) = colour.1 => {
                    resources.get_pattern(name).map(tile_streams)
                }
                Instruction::TextFont(font) => {
                    resources
                        .get_font(font.0)
                        .map_or(Ok(()), |font| self.check_font(&font, resources, depth))?;
                    continue;
                }
                Instruction::BeginCompatibility(_) | Instruction::EndCompatibility(_) => {
                    allows_unknown_operators = matches!(instruction, Instruction::BeginCompatibility(_));
                    continue;
                }
                Instruction::Fallback(operator) => {
                    reached_end = &**operator == END_SENTINEL;
                    (reached_end || allows_unknown_operators).then(Vec::new)
                }
                _ => continue,
            };
            self.flag_unless(called.is_some(), DAMAGED_CONTENT);
            for stream in called.into_iter().flatten() {
                let form_cost = self.check_form(&stream, resources, depth)?;
                cost = ContentCost {
                    bytes: cost.bytes + form_cost.bytes,
                    depth: cost.depth.max(form_cost.depth),
                };
            }
        }
        self.flag_unless(reached_end, DAMAGED_CONTENT);
        Ok(cost)
    }

    /// Checks and charges for one use of a form, picture, tile or glyph.
    fn check_form(
        &mut self,
        stream: &Stream,
        parent_resources: &Resources,
        depth: usize,
    ) -> Result<ContentCost, PictureError> {
        let dictionary = stream.dict();
        let known = self.known.get(&stream.obj_id()).copied();
        let cost = if let Some(known) = known {
            self.content.spend(known.bytes).map(|()| known)?
        } else if has_name(dictionary, "Subtype", "Image") {
            let masks = ["SMask", "Mask"].into_iter().filter_map(|key| dictionary.get::<Stream>(key));
            masks.chain([stream.clone()]).try_for_each(|picture| self.check_picture(&picture))?;
            ContentCost { bytes: FORM_USE_COST_BYTES, depth: 0 }
        } else {
            check_depth(depth + 1, MAX_FORM_DEPTH, "forms")?;
            self.content.spend(FORM_USE_COST_BYTES)?;
            let content = self.unpack(stream)?;
            let is_glyph = !["Subtype", "Type", "PatternType", "Resources"]
                .iter()
                .any(|key| dictionary.contains_key(key));
            let has_bounds = is_glyph || dictionary.get::<[f32; 4]>("BBox").is_some();
            self.flag_unless(content.is_some() && has_bounds, DAMAGED_CONTENT);
            let (content, resources) =
                (content.unwrap_or_default(), dictionary.get("Resources").map(Resources::new));
            let bytes = FORM_USE_COST_BYTES + content.len() as f64;
            let inner =
                self.check_instructions(content, resources.as_ref().unwrap_or(parent_resources), depth + 1)?;
            ContentCost { bytes: bytes + inner.bytes, depth: inner.depth + 1 }
        };
        check_depth(depth + cost.depth, MAX_FORM_DEPTH, "forms")?;
        self.known.insert(stream.obj_id(), cost);
        if dictionary.contains_key("PatternType") {
            self.max_tile_bytes = self.max_tile_bytes.max(cost.bytes);
        }
        Ok(cost)
    }

    /// Checks the glyphs of a Type 3 font, which are content streams too.
    fn check_font(
        &mut self,
        font: &Dict,
        parent_resources: &Resources,
        depth: usize,
    ) -> Result<(), PictureError> {
        let Some((glyphs, id)) = font.get::<Dict>("CharProcs").zip(font.obj_id()) else { return Ok(()) };
        if self.known.insert(id, ContentCost::default()).is_none() {
            let resources = font.get("Resources").map(Resources::new);
            for glyph in glyphs.keys().filter_map(|name| glyphs.get::<Stream>(name)) {
                let cost = self.check_form(&glyph, resources.as_ref().unwrap_or(parent_resources), depth)?;
                self.max_glyph_bytes = self.max_glyph_bytes.max(cost.bytes);
            }
        }
        Ok(())
    }

    /// Checks an embedded picture for damage, and charges for its pixels.
    fn check_picture(&mut self, picture: &Stream) -> Result<(), PictureError> {
        let side = |keys: [&str; 2]| {
            keys.into_iter().find_map(|key| picture.dict().get::<u32>(key)).filter(|&side| side > 0)
        };
        let Some((width, height)) = side(["Width", "W"]).zip(side(["Height", "H"])) else {
            self.flag_unless(false, DAMAGED_PICTURE);
            return Ok(());
        };
        self.pixels.spend(check_size(width, height)? as f64)?;
        // Four channels of 16 bits, and a byte a row for the predictor. Some writers add a little.
        let max_bytes =
            (u64::from(width + 1) * u64::from(height) * 8 + MAX_CONTENT_BYTES / 100).min(MAX_DECODED_BYTES);
        let data = stream::decompress(picture, &Budget::new(max_bytes, "bytes in one picture"))?;
        let is_intact = match data {
            Some(data) if picture.filters().last() == Some(&Filter::DctDecode) => !jpeg::is_damaged(&data)?,
            data => data.is_some(),
        };
        self.flag_unless(is_intact, DAMAGED_PICTURE);
        Ok(())
    }
}

/// The content of a pattern, unless it is a gradient.
fn tile_streams(pattern: Object) -> Vec<Stream> {
    Vec::from_iter(pattern.into_stream())
}
