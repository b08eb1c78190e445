//! The words of a counting question. A language is one row.
//!
//! Each entry lists the beginnings of words, in small letters. One with accents is also given without, as people type it.

use crate::count::Shape::{self, *};

/// The kinds that a row has words for, in order.
pub const KINDS: [Shape; 16] = [
    Square,
    Rectangle,
    Triangle,
    Parallelogram,
    Rhombus,
    Trapezoid,
    Quadrilateral,
    Hexagon,
    Circle,
    Line,
    Segment,
    Angle,
    Corner,
    Region,
    Cube,
    Shaded,
];

pub struct Language {
    /// What comes before the kind that is asked for, such as "how many", and what comes after it.
    pub before: &'static str,
    pub after: &'static str,
    pub shapes: [&'static str; 9],
    pub others: [&'static str; 7],
}

const fn row(
    before: &'static str,
    after: &'static str,
    shapes: [&'static str; 9],
    others: [&'static str; 7],
) -> Language {
    Language { before, after, shapes, others }
}

#[rustfmt::skip]
pub const LANGUAGES: &[Language] = &[
    // English
    row("how many, number of, no. of, count, find all, total", "", ["square", "rectangle, oblong", "triangle", "parallelogram", "rhomb, diamond", "trapez", "quadrilateral, quadrangle", "hexagon", "circle"],
        ["line, straight line", "segment, line segment", "angle", "corner, vertices, vertex, intersection", "region", "cube, block", "fraction, shaded area, shaded part"]),
    // Spanish
    row("cuánt, cuant, número de, numero de, cuenta, cantidad de", "", ["cuadrad", "rectángulo, rectangulo", "triángulo, triangulo", "paralelogramo", "rombo", "trapecio", "cuadrilátero, cuadrilatero", "hexágono, hexagono", "círculo, circulo, circunferencia"],
        ["recta, línea, linea", "segmento", "ángulo, angulo", "vértice, vertice", "region, región", "cubo, cubito", "fracción, fraccion, área sombreada"]),
    // Portuguese
    row("quant, número de, numero de, conte", "", ["quadrad", "retângulo, retangulo, rectângulo", "triângulo, triangulo", "paralelogramo", "losango", "trapézio, trapezio", "quadrilátero, quadrilatero", "hexágono, hexagono", "círculo, circulo"],
        ["reta, linha", "segmento", "ângulo, angulo", "vértice, vertice", "regiõ, região, regio", "cubo, cubinho", "fração, fracao, fracção, área sombreada"]),
    // French
    row("combien, nombre de, compte, dénombre", "", ["carré, carre", "rectangle", "triangle", "parallélogramme, parallelogramme", "losange", "trapèze, trapeze", "quadrilatère, quadrilatere", "hexagone", "cercle"],
        ["droite, ligne", "segment", "angle", "sommet", "région, region", "cube", "fraction, aire colori"]),
    // German
    row("wie viel, wieviel, anzahl, zähl, zaehl", "", ["quadrat", "rechteck", "dreieck", "parallelogramm", "raute, rhomb", "trapez", "viereck", "sechseck", "kreis"],
        ["gerade, linie", "strecke", "winkel", "ecken, schnittpunkt", "gebiet", "würfel, wuerfel", "bruchteil, anteil"]),
    // Italian
    row("quant, numero di, numero dei, conta", "", ["quadrat", "rettangol", "triangol", "parallelogramm", "romb", "trapez", "quadrilater", "esagon", "cerchi"],
        ["rette, linee", "segment", "angol", "vertic", "region", "cubi, cubett", "frazione"]),
    // Dutch
    row("hoeveel, aantal, tel de", "", ["vierkant", "rechthoek", "driehoek", "parallellogram", "ruit", "trapezi", "vierhoek", "zeshoek", "cirkel"],
        ["lijnen", "lijnstuk", "hoeken", "hoekpunt", "gebied", "kubus, blokje", "welk deel, breuk"]),
    // Polish
    row("ile, liczb, policz", "", ["kwadrat", "prostokąt, prostokat", "trójkąt, trojkat", "równoległobok, rownoleglobok", "romb", "trapez", "czworokąt, czworokat", "sześciokąt, szesciokat", "okręg, okrąg, kół"],
        ["prostych, linii", "odcink", "kątów, kąty", "wierzchołk", "obszar", "sześcian, kostek", "ułam, jaka część"]),
    // Turkish
    row("kaç, kac", "sayısı, sayisi", ["kare", "dikdörtgen, dikdortgen", "üçgen, ucgen", "paralelkenar", "eşkenar dörtgen, eskenar dortgen", "yamuk", "dörtgen, dortgen", "altıgen, altigen", "daire, çember, cember"],
        ["doğru, çizgi", "doğru parça, dogru parca", "açı", "köşe", "bölge", "küp", "kaçta kaç, kesir"]),
    // Indonesian
    row("berapa, jumlah, banyak, hitung", "", ["persegi, bujur sangkar, bujursangkar, kotak", "persegi panjang, persegipanjang", "segitiga, segi tiga", "jajar genjang, jajargenjang, jajaran genjang", "belah ketupat", "trapesium", "segi empat, segiempat", "segi enam, segienam", "lingkaran"],
        ["garis", "ruas garis", "sudut", "titik sudut", "daerah", "kubus", "pecahan, diarsir"]),
    // Vietnamese
    row("bao nhiêu, bao nhieu, mấy, đếm, số hình, so hinh", "", ["hình vuông, hinh vuong, ô vuông", "chữ nhật, chu nhat", "tam giác, tam giac", "bình hành, binh hanh", "hình thoi, hinh thoi", "hình thang, hinh thang", "tứ giác, tu giac", "lục giác, luc giac", "hình tròn, hinh tron, đường tròn"],
        ["đường thẳng, duong thang", "đoạn thẳng, doan thang", "góc", "đỉnh", "miền", "lập phương, lap phuong", "phân số, tô màu"]),
    // Russian
    row("сколько, количеств, числ, посчита, сосчита", "", ["квадрат", "прямоугольник", "треугольник", "параллелограмм", "ромб", "трапеци", "четырёхугольник, четырехугольник", "шестиугольник", "круг, окружност"],
        ["прямых, линий", "отрезк", "углов, углы", "вершин", "област", "кубик, кубов", "какая часть, какую часть"]),
    // Ukrainian
    row("скільки, кількість, пораху, поліч", "", ["квадрат", "прямокутник", "трикутник", "паралелограм", "ромб", "трапеці", "чотирикутник", "шестикутник", "кіл , кіл?, кола, коло, круг"],
        ["прямих, ліній", "відрізк", "кутів, кути", "вершин", "област", "кубик, кубів", "яка частина, яку частину"]),
    // Hindi
    row("कितन", "की संख्या, की कुल संख्या, कितने हैं, गिन", ["वर्ग", "आयत", "त्रिभुज, त्रिकोण", "समांतर चतुर्भुज, समानांतर चतुर्भुज, समान्तर चतुर्भुज", "समचतुर्भुज", "समलंब चतुर्भुज, समलंब, समलम्ब", "चतुर्भुज", "षट्भुज, षटकोण", "वृत्त"],
        ["रेखा", "रेखाखंड, रेखाखण्ड", "कोण", "शीर्ष", "क्षेत्र", "घन", "छायांकित"]),
    // Arabic
    row("كم, عدد", "", ["مربع", "مستطيل", "مثلث", "متوازي, متوازيات", "معين", "منحرف", "رباعي", "سداسي, مسدس", "دائرة, دوائر"],
        ["مستقيم, خطوط", "قطعة مستقيمة, قطع مستقيمة, القطع المستقيمة", "زاوية, زوايا", "رأس, رؤوس", "منطقة, مناطق", "مكعب", "كسر, المظلل"]),
    // Chinese
    row("多少, 几, 幾, 数一数, 數一數", "的个数, 的個數, 的数量, 的數量", ["正方形", "长方形, 長方形, 矩形", "三角形", "平行四边形, 平行四邊形", "菱形", "梯形", "四边形, 四邊形", "六边形, 六邊形", "圆, 圓"],
        ["直线, 直線", "线段, 線段", "角", "顶点, 頂點, 交点, 交點", "区域, 區域", "正方体, 正方體, 立方体, 立方體", "几分之几, 幾分之幾, 阴影, 陰影"]),
    // Japanese
    row("いくつの, 何個の", "いくつ, 何個, 何こ, なんこ, の数, の個数", ["正方形", "長方形", "三角", "平行四辺形", "ひし形, 菱形", "台形", "四角", "六角形", "円"],
        ["直線", "線分", "角", "頂点, 交点", "領域", "立方体, 積み木, つみき", "何分の, 色をぬった"]),
    // Korean
    row("몇 개의", "몇, 개수, 갯수", ["정사각형", "직사각형", "삼각형", "평행사변형", "마름모", "사다리꼴", "사각형", "육각형", "원은, 원이, 원의, 원을"],
        ["직선", "선분", "각은, 각이, 각의, 각을", "꼭짓점", "영역", "쌓기나무, 정육면체", "색칠한, 분수"]),
];
