//! The words of a counting question. A language is one row.
//!
//! Each entry lists the beginnings of words, in small letters. One with accents is also given without, as people type it.

use crate::count::Shape::{self, *};

/// The kinds that a row has words for, in order.
pub const KINDS: [Shape; 9] =
    [Square, Rectangle, Triangle, Parallelogram, Rhombus, Trapezoid, Quadrilateral, Hexagon, Circle];

pub struct Language {
    /// What comes before the kind that is asked for, such as "how many", and what comes after it.
    pub before: &'static str,
    pub after: &'static str,
    pub kinds: [&'static str; KINDS.len()],
}

const fn row(before: &'static str, after: &'static str, kinds: [&'static str; KINDS.len()]) -> Language {
    Language { before, after, kinds }
}

#[rustfmt::skip]
pub const LANGUAGES: &[Language] = &[
    // English
    row("how many, number of, no. of, count, find all, total", "", ["square", "rectangle, oblong", "triangle", "parallelogram", "rhomb, diamond", "trapez", "quadrilateral, quadrangle", "hexagon", "circle"]),
    // Spanish
    row("cuánt, cuant, número de, numero de, cuenta, cantidad de", "", ["cuadrad", "rectángulo, rectangulo", "triángulo, triangulo", "paralelogramo", "rombo", "trapecio", "cuadrilátero, cuadrilatero", "hexágono, hexagono", "círculo, circulo, circunferencia"]),
    // Portuguese
    row("quant, número de, numero de, conte", "", ["quadrad", "retângulo, retangulo, rectângulo", "triângulo, triangulo", "paralelogramo", "losango", "trapézio, trapezio", "quadrilátero, quadrilatero", "hexágono, hexagono", "círculo, circulo"]),
    // French
    row("combien, nombre de, compte, dénombre", "", ["carré, carre", "rectangle", "triangle", "parallélogramme, parallelogramme", "losange", "trapèze, trapeze", "quadrilatère, quadrilatere", "hexagone", "cercle"]),
    // German
    row("wie viel, wieviel, anzahl, zähl, zaehl", "", ["quadrat", "rechteck", "dreieck", "parallelogramm", "raute, rhomb", "trapez", "viereck", "sechseck", "kreis"]),
    // Italian
    row("quant, numero di, numero dei, conta", "", ["quadrat", "rettangol", "triangol", "parallelogramm", "romb", "trapez", "quadrilater", "esagon", "cerchi"]),
    // Dutch
    row("hoeveel, aantal, tel de", "", ["vierkant", "rechthoek", "driehoek", "parallellogram", "ruit", "trapezi", "vierhoek", "zeshoek", "cirkel"]),
    // Polish
    row("ile, liczb, policz", "", ["kwadrat", "prostokąt, prostokat", "trójkąt, trojkat", "równoległobok, rownoleglobok", "romb", "trapez", "czworokąt, czworokat", "sześciokąt, szesciokat", "okręg, okrąg, kół"]),
    // Turkish
    row("kaç, kac", "sayısı, sayisi", ["kare", "dikdörtgen, dikdortgen", "üçgen, ucgen", "paralelkenar", "eşkenar dörtgen, eskenar dortgen", "yamuk", "dörtgen, dortgen", "altıgen, altigen", "daire, çember, cember"]),
    // Indonesian
    row("berapa, jumlah, banyak, hitung", "", ["persegi, bujur sangkar, bujursangkar, kotak", "persegi panjang, persegipanjang", "segitiga, segi tiga", "jajar genjang, jajargenjang, jajaran genjang", "belah ketupat", "trapesium", "segi empat, segiempat", "segi enam, segienam", "lingkaran"]),
    // Vietnamese
    row("bao nhiêu, bao nhieu, mấy, đếm, số hình, so hinh", "", ["hình vuông, hinh vuong, ô vuông", "chữ nhật, chu nhat", "tam giác, tam giac", "bình hành, binh hanh", "hình thoi, hinh thoi", "hình thang, hinh thang", "tứ giác, tu giac", "lục giác, luc giac", "hình tròn, hinh tron, đường tròn"]),
    // Russian
    row("сколько, количеств, числ, посчита, сосчита", "", ["квадрат", "прямоугольник", "треугольник", "параллелограмм", "ромб", "трапеци", "четырёхугольник, четырехугольник", "шестиугольник", "круг, окружност"]),
    // Ukrainian
    row("скільки, кількість, пораху, поліч", "", ["квадрат", "прямокутник", "трикутник", "паралелограм", "ромб", "трапеці", "чотирикутник", "шестикутник", "кіл , кіл?, кола, коло, круг"]),
    // Hindi
    row("कितन", "की संख्या, की कुल संख्या, कितने हैं, गिन", ["वर्ग", "आयत", "त्रिभुज, त्रिकोण", "समांतर चतुर्भुज, समानांतर चतुर्भुज, समान्तर चतुर्भुज", "समचतुर्भुज", "समलंब चतुर्भुज, समलंब, समलम्ब", "चतुर्भुज", "षट्भुज, षटकोण", "वृत्त"]),
    // Arabic
    row("كم, عدد", "", ["مربع", "مستطيل", "مثلث", "متوازي, متوازيات", "معين", "منحرف", "رباعي", "سداسي, مسدس", "دائرة, دوائر"]),
    // Chinese
    row("多少, 几, 幾, 数一数, 數一數", "的个数, 的個數, 的数量, 的數量", ["正方形", "长方形, 長方形, 矩形", "三角形", "平行四边形, 平行四邊形", "菱形", "梯形", "四边形, 四邊形", "六边形, 六邊形", "圆, 圓"]),
    // Japanese
    row("いくつの, 何個の", "いくつ, 何個, 何こ, なんこ, の数, の個数", ["正方形", "長方形", "三角", "平行四辺形", "ひし形, 菱形", "台形", "四角", "六角形", "円"]),
    // Korean
    row("몇 개의", "몇, 개수, 갯수", ["정사각형", "직사각형", "삼각형", "평행사변형", "마름모", "사다리꼴", "사각형", "육각형", "원은, 원이, 원의, 원을"]),
];
