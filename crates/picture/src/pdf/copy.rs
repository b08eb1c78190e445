//! One page as a PDF file of its own, with its layers and annotations settled. hayro's renderer takes nothing but a file.

use std::collections::HashMap;

use hayro::hayro_syntax::object::{Dict, MaybeRef, ObjRef, Object, Rect};
use hayro::hayro_syntax::page::{Page, Resources};

use super::annotations::Annotation;
use super::layers::Layers;

/// The objects before the page: the catalog, the list of pages, and the one layer, which is on.
const FIRST: [&str; 3] = [
    "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[3 0 R]/D<<>>>>>>",
    "<</Type/Pages/Kids[4 0 R]/Count 1>>",
    "<</Type/OCG>>",
];

pub fn of<'a>(page: &Page<'a>, layers: &Layers<'a>, annotations: &[Annotation<'a>]) -> Vec<u8> {
    let mut copy = Writer {
        layers,
        file: b"%PDF-1.7\n".into(),
        starts: Vec::new(),
        numbers: HashMap::new(),
        pending: Vec::new(),
    };
    for object in FIRST {
        copy.object(|copy| copy.add(object));
    }
    copy.object(|copy| copy.page(page, annotations));
    let area = corners(page.media_box());
    for done in 0.. {
        let Some(next) = copy.pending.get(done).copied() else { break };
        copy.object(|copy| match next {
            Pending::Copied(original) => match page.xref().get::<Object>(original.into()) {
                Some(object) => copy.entry(MaybeRef::NotRef(object)),
                None => copy.add("null"),
            },
            Pending::Layer(is_shown) => copy.layer(is_shown),
            Pending::Look(index) => copy.look(&annotations[index], &area),
        });
    }

    let (size, table) = (copy.starts.len() + 1, copy.file.len());
    let rows = String::from_iter(copy.starts.iter().map(|start| format!("{start:010} 00000 n \n")));
    copy.add(&format!("xref\n0 {size}\n0000000000 65535 f \n{rows}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{table}\n%%EOF\n"));
    copy.file
}

struct Writer<'a, 'b> {
    layers: &'b Layers<'a>,
    file: Vec<u8>,
    starts: Vec<usize>,
    numbers: HashMap<ObjRef, usize>,
    /// The objects after the page, in order.
    pending: Vec<Pending>,
}

#[derive(Clone, Copy)]
enum Pending {
    Copied(ObjRef),
    /// Whether it is shown.
    Layer(bool),
    /// The appearance of the annotation with that index.
    Look(usize),
}

impl<'a> Writer<'a, '_> {
    fn add(&mut self, text: &str) {
        self.file.extend(text.bytes().chain(*b" "));
    }

    fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.starts.push(self.file.len());
        self.add(&format!("{} 0 obj", self.starts.len()));
        fill(self);
        self.file.extend(b"\nendobj\n");
    }

    /// The number that it will have.
    fn postpone(&mut self, object: Pending) -> usize {
        self.pending.push(object);
        FIRST.len() + 1 + self.pending.len()
    }

    fn page(&mut self, page: &Page<'a>, annotations: &[Annotation<'a>]) {
        let (area, turn) = (corners(page.media_box()), 90 * page.rotation() as u32);
        self.add(&format!(
            "<</Type/Page/Parent 2 0 R/MediaBox{area}/CropBox{}/Rotate {turn}",
            corners(page.crop_box())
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
            let look = self.postpone(Pending::Look(index));
            self.add(&format!("<</AP<</N {look} 0 R>>"));
            match annotation {
                Annotation::Own(own, _) => self.entries(own, |key| key == "Rect"),
                Annotation::Drawn { .. } => self.add(&format!("/Rect{area}")),
            }
            self.add(">>");
        }
        self.add("]>>");
    }

    fn look(&mut self, annotation: &Annotation<'a>, area: &str) {
        match annotation {
            Annotation::Own(_, look) => self.entry(MaybeRef::NotRef(Object::Stream(look.clone()))),
            Annotation::Drawn { content, opacity, is_highlight } => {
                let blend = if *is_highlight { "Multiply" } else { "Normal" };
                self.add(&format!("<</Subtype/Form/BBox{area}/Resources<</ExtGState<</Pen<</CA {opacity}/ca {opacity}/BM/{blend}>>>>>>"));
                self.end_stream(content.as_bytes());
            }
        }
    }

    fn end_stream(&mut self, data: &[u8]) {
        self.file.extend(
            format!("/Length {}>>\nstream\n", data.len())
                .bytes()
                .chain(data.iter().copied())
                .chain(*b"\nendstream"),
        );
    }

    fn entries(&mut self, dictionary: &Dict<'a>, is_wanted: impl Fn(&str) -> bool) {
        for (key, entry) in dictionary.entries().filter(|(key, _)| is_wanted(key.as_str())) {
            self.entry(MaybeRef::NotRef(Object::Name(key)));
            self.entry(entry);
        }
    }

    fn entry(&mut self, entry: MaybeRef<Object<'a>>) {
        // hayro heeds a layer only by reference, so a reference stays one.
        let layer = self.layers.shows(&entry);
        match (entry, layer) {
            (MaybeRef::Ref(original), _) => {
                let number = self.numbers.get(&original).copied().unwrap_or_else(|| {
                    self.postpone(layer.map_or(Pending::Copied(original), Pending::Layer))
                });
                self.numbers.insert(original, number);
                self.add(&format!("{number} 0 R"));
            }
            (_, Some(is_shown)) => self.layer(is_shown),
            (MaybeRef::NotRef(object), None) => self.direct(object),
        }
    }

    fn layer(&mut self, is_shown: bool) {
        self.add(&format!("<</Type/OCMD/OCGs[3 0 R]/P/{}>>", if is_shown { "AllOn" } else { "AllOff" }));
    }

    /// Strings and streams come out decrypted.
    fn direct(&mut self, object: Object<'a>) {
        let hex =
            |bytes: &[u8], mark| String::from_iter(bytes.iter().map(|byte| format!("{mark}{byte:02x}")));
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

fn corners(Rect { x0, y0, x1, y1 }: Rect) -> String {
    format!("[{x0} {y0} {x1} {y1}]")
}
