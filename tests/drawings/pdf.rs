//! PDF pages: annotations, layers, damage, thin lines and limits.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use gridcount::Document;

use crate::{HIDDEN, SHOWN, assert_outcomes, outcome};

/// Content that draws the box and its horizontal line.
const BOX: &str = "2 w 50 50 300 300 re 50 200 m 350 200 l S\n";
/// Content that draws the vertical line.
const LINE: &str = "2 w 200 50 m 200 350 l S\n";
/// The dictionary entries of a form that covers the page.
const FORM: &str = "/Subtype/Form/BBox[0 0 400 400]";

/// A PDF of one page, 400 points square. Its content is object 4, and the `objects` are numbered from 5.
#[derive(Default)]
struct TestPdf<'a> {
    catalog: &'a str,
    page: &'a str,
    resources: &'a str,
    content: &'a str,
    objects: Vec<Vec<u8>>,
}

impl TestPdf<'_> {
    fn bytes(self) -> Vec<u8> {
        let Self { catalog, page, resources, content, objects } = self;
        let contents = if page.contains("/Contents") { "" } else { "/Contents 4 0 R" };
        let first = [
            format!("<</Type/Catalog/Pages 2 0 R {catalog}>>").into(),
            format!("<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 400 400]/Resources<<{resources}>>>>")
                .into(),
            format!("<</Type/Page/Parent 2 0 R {contents} {page}>>").into(),
            stream("", format!("{BOX}{content}").as_bytes()),
        ];
        file(&[&first[..], &objects].concat())
    }
}

/// Assembles objects, numbered from 1, into a PDF file with a cross-reference table.
fn file(objects: &[Vec<u8>]) -> Vec<u8> {
    let size = objects.len() + 1;
    let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), format!("xref\n0 {size}\n0000000000 65535 f \n"));
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let end = format!("{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, end.into()].concat()
}

fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{entries}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

fn compress(data: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), level);
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

fn with_content(content: &str) -> Vec<u8> {
    TestPdf { content, ..TestPdf::default() }.bytes()
}

/// A page that draws its first object.
fn with_objects(objects: Vec<Vec<u8>>) -> Vec<u8> {
    TestPdf { content: "/X Do", resources: "/XObject<</X 5 0 R>>", objects, ..TestPdf::default() }.bytes()
}

#[test]
fn an_annotation_without_an_appearance_is_drawn() {
    let annotated = |entries: &str| {
        TestPdf { page: &format!("/Annots[null <<{entries}>>]"), ..TestPdf::default() }.bytes()
    };
    let shown = [
        "/Subtype/Ink/InkList[[200 50 200 200][200 200 200 350]]/BS<</W 2>>",
        "/Subtype/Line/L[200 50 200 350]/C[0.6 0 0]/Border[0 0 2]/IC[1 0 0]",
        "/Subtype/PolyLine/Vertices[200 50 200 350 350 350]/C[0 0 0 1]/BS<</W 2>>",
        "/Subtype/Polygon/Vertices[200 50 200 350 350 350 350 50]/C[0]/BS<</W 2>>",
        "/Subtype/Square/Rect[44 44 206 356]/RD[5 5 5 5]/BS<</W 2>>",
        "/Subtype/Widget/Rect[49 49 201 351]/MK<</BC[0]>>/BS<</W 2>>",
    ];
    assert_outcomes(SHOWN, &shown, annotated);
    let invisible = ["/F 2", "/F 32", "/C[]", "/CA 0", "/BS<</W 0>>"]
        .map(|more| format!("/Subtype/Line/L[200 50 200 350]{more}"));
    assert_outcomes(HIDDEN, &invisible, annotated);
    assert_outcomes(HIDDEN, &["/Subtype/Link/Rect[50 50 200 350]"], annotated);
    assert_outcomes(
        "annotation that could not be drawn",
        &["/Subtype/Stamp/Rect[0 0 9 9]", "/Subtype/Text/AP<</N 99 0 R>>"],
        annotated,
    );
}

#[test]
fn what_is_on_a_layer_is_shown_only_if_that_is_on() {
    // Layer 5 is on, 6 is off, 7 is off for viewing, and 8 is on for viewing only.
    let catalog = "/OCProperties<</OCGs[5 0 R 6 0 R 7 0 R 8 0 R]/D<</OFF[6 0 R 8 0 R]/AS[<</Event/View/Category[/View]/OCGs[7 0 R 8 0 R]>>]>>>>";
    let uses = [
        ("/OC/L BDC /Plain Do EMC", ""),
        ("/Own Do", ""),
        ("", "/Annots[<</Subtype/Stamp/Rect[0 0 400 400]/OC LAYER/AP<</N 10 0 R>>>>]"),
    ];
    for (content, page) in uses {
        let layered = |layer: &str| {
            let (layer, rule) = if layer.ends_with('R') { (layer, "") } else { ("9 0 R", layer) };
            let usages = ["", "", "/Usage<</View<</ViewState/OFF>>>>", "/Usage<</View<</ViewState/ON>>>>"];
            let mut objects = usages.map(|usage| format!("<</Type/OCG{usage}>>").into_bytes()).to_vec();
            objects.push(format!("<</Type/OCMD{rule}>>").into());
            objects.extend(
                [FORM, &format!("{FORM}/OC {layer}")].map(|entries| stream(entries, LINE.as_bytes())),
            );
            let resources = &format!("/Properties<</L {layer}>>/XObject<</Plain 10 0 R/Own 11 0 R>>");
            TestPdf { catalog, page: &page.replace("LAYER", layer), resources, content, objects }.bytes()
        };
        assert_outcomes(SHOWN, &["5 0 R", "8 0 R", "/OCGs[5 0 R 7 0 R]", "/VE[/Not 7 0 R]"], layered);
        assert_outcomes(
            HIDDEN,
            &["6 0 R", "7 0 R", "/OCGs[5 0 R 7 0 R]/P/AllOn", "/VE[/And 5 0 R[/Or 6 0 R 7 0 R]]"],
            layered,
        );
    }
}

#[test]
fn damage_is_always_reported() {
    let damaged = "damaged content on the page";
    let contents = [
        "/Missing Do",
        "200 m 200 350 l S",
        ") 200 50 m 200 350 l S",
        "200 50 m 200 350 k S",
        "/Pattern CS /Missing SCN",
    ];
    assert_outcomes(damaged, &contents, with_content);
    assert_outcomes(HIDDEN, &["BX new EX"], with_content);

    // Stored without compression, the changed data still unpacks, and only its checksum tells.
    let intact = compress(LINE.as_bytes(), Compression::none());
    let mut changed = intact.clone();
    changed[7 + LINE.find("350").unwrap()] = b'1';
    let hex = |data: &[u8]| data.iter().map(|byte| format!("{byte:02x}")).collect::<String>() + ">";
    for (data, wanted) in [
        (&intact[..], SHOWN),
        (&intact[..intact.len() - 4], SHOWN),
        (&changed, damaged),
        (&intact[..15], damaged),
        (&[0; 40], damaged),
    ] {
        let parts = [
            stream(&format!("{FORM}/Filter/FlateDecode"), data),
            stream(&format!("{FORM}/Filter[/ASCIIHexDecode/FlateDecode]"), hex(data).as_bytes()),
        ];
        for part in parts {
            assert_outcomes(wanted, &["a form"], |_| with_objects(vec![part.clone()]));
            assert_outcomes(wanted, &["/Contents[4 0 R 5 0 R]"], |page| {
                TestPdf { page, objects: vec![part.clone()], ..TestPdf::default() }.bytes()
            });
        }
    }
    let with_page = |page: &str| TestPdf { page, ..TestPdf::default() }.bytes();
    assert_outcomes(damaged, &["/Contents[4 0 R 99 0 R]"], with_page);
    assert_outcomes("content cannot be read", &["/Contents 99 0 R"], with_page);
    assert_outcomes("no figure found", &["/Contents null", "/Contents[]"], with_page);
    let picture =
        "/Subtype/Image/Width 5/Height 5/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/FlateDecode";
    assert!(outcome(&with_objects(vec![stream(picture, &changed)])).contains("damaged picture"));
}

#[test]
fn an_unreadable_page_keeps_its_number() {
    let page = "<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 400]/Contents 3 0 R>>";
    let objects =
        ["<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[4 0 R 5 0 R 6 0 R]/Count 3>>"].map(Vec::from);
    let pages = [page, "<</Type/Pa (", page].map(Vec::from);
    let document =
        Document::open(file(&[&objects[..], &[stream("", BOX.as_bytes())], &pages].concat())).unwrap();
    assert_eq!([1, 2, 3].map(|number| document.page(number).is_ok()), [true, false, true]);
}

#[test]
fn bytes_before_and_after_the_document_are_ignored() {
    let whole = with_content(LINE);
    assert_outcomes(
        SHOWN,
        &["Content-Type: application/pdf\r\n\r\n", "<html><b>Warning</b>", "\u{feff}", "\0\0\0"],
        |before| [before.as_bytes(), &whole].concat(),
    );
    assert_outcomes(SHOWN, &["\0".repeat(20_000), "<html></html>".repeat(900)], |after| {
        [&whole, after.as_bytes()].concat()
    });
    assert_outcomes("truncated", &["4 0 obj\n<</Length 900>>\nstream\n"], |update| {
        [&whole, update.as_bytes()].concat()
    });
}

#[test]
fn the_thinnest_box_is_a_line_unless_it_is_covered() {
    assert_outcomes(
        SHOWN,
        &["200 50 0.01 300 re f", "200 50 0.05 150 re 200 200 0.05 150 re f", "0 w 200 50 m 200 350 l S"],
        with_content,
    );
    assert_outcomes(HIDDEN, &["200 50 0.01 300 re f 1 g 190 51 20 148 re 190 201 20 148 re f"], with_content);
    assert_outcomes(
        "very thin lines next to thick ones",
        &["12 w 50 50 300 300 re S 0 w 200 50 m 200 350 l S"],
        with_content,
    );
}

#[test]
fn a_page_beyond_a_limit_is_refused_by_name() {
    let forms = |depth: usize, calls: usize| {
        let form = |k: usize| {
            let content = if k + 1 < depth { "/X Do ".repeat(calls) } else { LINE.to_owned() };
            stream(&format!("{FORM}/Resources<</XObject<</X {} 0 R>>>>", k + 6), content.as_bytes())
        };
        outcome(&with_objects((0..depth).map(form).collect()))
    };
    assert_eq!(forms(50, 1), SHOWN);
    assert!(forms(51, 1).contains("50 forms within each other") && forms(12, 9).contains("bytes of content"));
    let cases = [
        ("pixels of line", "0 0 m 400 400 l S ".repeat(20_000)),
        ("200 clip paths", "0 0 m 900 0 l 0 900 l W n ".repeat(1000)),
        ("strokes and dashes", format!("[0.00001] 0 d {LINE}")),
        ("pixels to paint", "0 0 m 400 0 l 400 400 l f ".repeat(5_500)),
        ("too large", "BI/W 60000/H 60000/CS/G/BPC 8 ID 0 EI".to_owned()),
    ];
    cases.into_iter().for_each(|(limit, content)| assert_outcomes(limit, &[content], with_content));
    let glyphs = TestPdf {
        resources: "/Font<</F 5 0 R>>",
        content: &format!("BT /F 1 Tf ({}) Tj ET", "a".repeat(2000)),
        objects: vec![
            "<</Subtype/Type3/FontBBox[0 0 1 1]/FontMatrix[1 0 0 1 0 0]/CharProcs<</a 6 0 R>>/Encoding<</Differences[97/a]>>>>".into(),
            stream("", &[b' '; 100_000]),
        ],
        ..TestPdf::default()
    };
    assert!(outcome(&glyphs.bytes()).contains("bytes of content"));
    let bomb = stream(
        &format!("{FORM}/Filter/FlateDecode"),
        &compress(&vec![b' '; 101_000_000], Compression::fast()),
    );
    assert!(outcome(&with_objects(vec![bomb])).contains("bytes of content"));
}

#[test]
fn a_board_with_a_pixel_for_each_cell_stays_sharp() {
    let pixels = stream(
        "/Subtype/Image/Width 2/Height 2/ColorSpace/DeviceGray/BitsPerComponent 8",
        &[40, 200, 200, 40],
    );
    let board = |content: &str| {
        TestPdf {
            content,
            resources: "/XObject<</X 5 0 R>>",
            objects: vec![pixels.clone()],
            ..TestPdf::default()
        }
        .bytes()
    };
    assert_outcomes(SHOWN, &["298 0 0 298 51 51 cm /X Do"], board);
}

#[test]
fn patches_of_one_colour_leave_no_seams() {
    let halves =
        "0.3 g 51 51 149.1 148 re f 200.1 51 148.9 148 re f 51 201 149.1 148 re f 200.1 201 148.9 148 re f";
    let page = gridcount::Picture::decode(&with_content(halves)).unwrap();
    let row = &page.pixels()[3 * page.width() as usize * 300..][3 * 300..3 * 800];
    assert!(row.iter().all(|&level| level == row[0]));
}

#[test]
fn a_hairline_in_a_pattern_is_in_doubt() {
    let tiled = |tile: &str| {
        let entries =
            "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 400 400]/XStep 400/YStep 400/Resources<<>>";
        let (content, resources) = ("/Pattern cs /P scn 50 50 300 300 re f", "/Pattern<</P 5 0 R>>");
        TestPdf { content, resources, objects: vec![stream(entries, tile.as_bytes())], ..TestPdf::default() }
            .bytes()
    };
    assert_outcomes(SHOWN, &[LINE], tiled);
    assert_outcomes(
        "very thin lines in a pattern",
        &["0 w 200 50 m 200 350 l S", "200 50 0.05 300 re f"],
        tiled,
    );
}

#[test]
fn a_document_of_too_many_pages_is_refused_by_the_limits_name() {
    let kids: String = (3..5004).map(|number| format!("{number} 0 R ")).collect();
    let tree = format!("<</Type/Pages/Kids[{kids}]/Count 5001/MediaBox[0 0 400 400]>>");
    let mut objects = vec![b"<</Type/Catalog/Pages 2 0 R>>".to_vec(), tree.into()];
    objects.resize(5003, b"<</Type/Page/Parent 2 0 R>>".to_vec());
    assert_eq!(outcome(&file(&objects)), "the document is too long: the limit is 5000 pages");
}
