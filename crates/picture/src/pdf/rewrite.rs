//! Writes one page as a new PDF file, in which layers and annotations are as a browser would show them.
//!
//! hayro renders only from a file, so this is the way to change what it draws.

use std::collections::HashMap;

use hayro::hayro_syntax::object::{Dict, MaybeRef, ObjRef, Object, Rect};
use hayro::hayro_syntax::page::{Page, Resources};

use super::annotations::Annotation;
use super::layers::Layers;

/// The objects that precede the page: the catalog, the page tree, and a single layer that is always on.
const FIXED_OBJECTS: [&str; 3] = [
    "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[3 0 R]/D<<>>>>>>",
    "<</Type/Pages/Kids[4 0 R]/Count 1>>",
    "<</Type/OCG>>",
];

/// Returns a PDF file that holds `page` and every object that it refers to.
pub fn single_page_pdf<'a>(page: &Page<'a>, layers: &Layers<'a>, annotations: &[Annotation<'a>]) -> Vec<u8> {
    let mut writer = Writer {
        layers,
        file: b"%PDF-1.7\n".into(),
        offsets: Vec::new(),
        new_numbers: HashMap::new(),
        pending: Vec::new(),
    };
    for object in FIXED_OBJECTS {
        writer.object(|writer| writer.add(object));
    }
    writer.object(|writer| writer.page(page, annotations));
    let media_box = format_rect(page.media_box());
    for done in 0.. {
        let Some(next) = writer.pending.get(done).copied() else { break };
        writer.object(|writer| match next {
            Pending::Copied(original) => match page.xref().get::<Object>(original.into()) {
                Some(object) => writer.entry(MaybeRef::NotRef(object)),
                None => writer.add("null"),
            },
            Pending::Layer(is_shown) => writer.layer(is_shown),
            Pending::Appearance(index) => writer.appearance(&annotations[index], &media_box),
        });
    }

    let (size, xref_offset) = (writer.offsets.len() + 1, writer.file.len());
    let rows: String = writer.offsets.iter().map(|offset| format!("{offset:010} 00000 n \n")).collect();
    writer.add(&format!("xref\n0 {size}\n0000000000 65535 f \n{rows}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{xref_offset}\n%%EOF\n"));
    writer.file
}

struct Writer<'a, 'b> {
    layers: &'b Layers<'a>,
    file: Vec<u8>,
    /// The offset of each object written, for the cross-reference table.
    offsets: Vec<usize>,
    /// The new number of each original object.
    new_numbers: HashMap<ObjRef, usize>,
    /// The objects after the page, in order.
    pending: Vec<Pending>,
}

/// An object that has a number but is not written yet.
#[derive(Clone, Copy)]
enum Pending {
    Copied(ObjRef),
    /// A stand-in for a layer, and whether it is visible.
    Layer(bool),
    /// The appearance of the annotation with that index.
    Appearance(usize),
}

impl<'a> Writer<'a, '_> {
    /// Appends `text` and a space.
    fn add(&mut self, text: &str) {
        self.file.extend(text.bytes().chain(*b" "));
    }

    fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.offsets.push(self.file.len());
        self.add(&format!("{} 0 obj", self.offsets.len()));
        fill(self);
        self.file.extend(b"\nendobj\n");
    }

    /// Queues an object, and returns the number that it will have.
    fn enqueue(&mut self, object: Pending) -> usize {
        self.pending.push(object);
        FIXED_OBJECTS.len() + 1 + self.pending.len()
    }

    fn page(&mut self, page: &Page<'a>, annotations: &[Annotation<'a>]) {
        let (media_box, rotation) = (format_rect(page.media_box()), 90 * page.rotation() as u32);
        self.add(&format!(
            "<</Type/Page/Parent 2 0 R/MediaBox{media_box}/CropBox{}/Rotate {rotation}",
            format_rect(page.crop_box())
        ));
        self.entries(page.raw(), |key| key == "Contents");
        let Resources { ext_g_states, fonts, properties, color_spaces, x_objects, patterns, shadings } =
            page.resources();
        let kinds = ["ExtGState", "Font", "Properties", "ColorSpace", "XObject", "Pattern", "Shading"];
        self.add("/Resources<<");
        for (kind, all) in
            kinds.iter().zip([ext_g_states, fonts, properties, color_spaces, x_objects, patterns, shadings])
        {
            self.add(&format!("/{kind}<<"));
            self.entries(all, |_| true);
            self.add(">>");
        }
        self.add(">>/Annots[");
        for (index, annotation) in annotations.iter().enumerate() {
            let appearance = self.enqueue(Pending::Appearance(index));
            self.add(&format!("<</AP<</N {appearance} 0 R>>"));
            match annotation {
                Annotation::WithAppearance(dictionary, _) => self.entries(dictionary, |key| key == "Rect"),
                Annotation::Generated { .. } => self.add(&format!("/Rect{media_box}")),
            }
            self.add(">>");
        }
        self.add("]>>");
    }

    fn appearance(&mut self, annotation: &Annotation<'a>, media_box: &str) {
        match annotation {
            Annotation::WithAppearance(_, appearance) => {
                self.entry(MaybeRef::NotRef(Object::Stream(appearance.clone())))
            }
            Annotation::Generated { content, opacity, is_highlight } => {
                let blend = if *is_highlight { "Multiply" } else { "Normal" };
                self.add(&format!("<</Subtype/Form/BBox{media_box}/Resources<</ExtGState<</Pen<</CA {opacity}/ca {opacity}/BM/{blend}>>>>>>"));
                self.end_stream(content.as_bytes());
            }
        }
    }

    /// Closes an open stream dictionary with its length, and writes the data.
    fn end_stream(&mut self, data: &[u8]) {
        self.file.extend(format!("/Length {}>>\nstream\n", data.len()).bytes());
        self.file.extend(data);
        self.file.extend(b"\nendstream");
    }

    fn entries(&mut self, dictionary: &Dict<'a>, is_wanted: impl Fn(&str) -> bool) {
        for (key, entry) in dictionary.entries().filter(|(key, _)| is_wanted(key.as_str())) {
            self.entry(MaybeRef::NotRef(Object::Name(key)));
            self.entry(entry);
        }
    }

    fn entry(&mut self, entry: MaybeRef<Object<'a>>) {
        // hayro honours a layer only if it is given by reference, so a reference must stay one.
        let layer = self.layers.shows(&entry);
        match (entry, layer) {
            (MaybeRef::Ref(original), _) => {
                let number =
                    self.new_numbers.get(&original).copied().unwrap_or_else(|| {
                        self.enqueue(layer.map_or(Pending::Copied(original), Pending::Layer))
                    });
                self.new_numbers.insert(original, number);
                self.add(&format!("{number} 0 R"));
            }
            (_, Some(is_shown)) => self.layer(is_shown),
            (MaybeRef::NotRef(object), None) => self.direct(object),
        }
    }

    /// Writes a membership dictionary that is always visible or always hidden.
    fn layer(&mut self, is_shown: bool) {
        self.add(&format!("<</Type/OCMD/OCGs[3 0 R]/P/{}>>", if is_shown { "AllOn" } else { "AllOff" }));
    }

    /// Writes an object in place. Strings and streams are written decrypted.
    fn direct(&mut self, object: Object<'a>) {
        let hex =
            |bytes: &[u8], mark| bytes.iter().map(|byte| format!("{mark}{byte:02x}")).collect::<String>();
        match object {
            Object::Null(_) => self.add("null"),
            Object::Boolean(value) => self.add(&value.to_string()),
            Object::Number(value) => self.add(&value.as_f64().to_string()),
            Object::String(text) => self.add(&format!("<{}>", hex(&text, ""))),
            Object::Name(name) if name.iter().all(u8::is_ascii_alphanumeric) => {
                self.add(&format!("/{}", name.as_str()))
            }
            Object::Name(name) => self.add(&format!("/{}", hex(&name, "#"))),
            Object::Array(array) => {
                self.add("[");
                array.raw_iter().for_each(|entry| self.entry(entry));
                self.add("]");
            }
            Object::Dict(dictionary) => {
                self.add("<<");
                // These lead to the rest of the document, unless they are the names of resources.
                let is_typed = dictionary.contains_key("Type");
                self.entries(&dictionary, |key| !(is_typed && matches!(key, "Parent" | "P")));
                self.add(">>");
            }
            Object::Stream(stream) => {
                self.add("<<");
                self.entries(stream.dict(), |key| !matches!(key, "Length" | "PieceInfo" | "Metadata"));
                self.end_stream(&stream.raw_data());
            }
        }
    }
}

fn format_rect(Rect { x0, y0, x1, y1 }: Rect) -> String {
    format!("[{x0} {y0} {x1} {y1}]")
}
