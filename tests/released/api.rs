//! Uses each item of the API of 0.1.0, as a program written against it might.

use std::fmt::{Debug, Display};
use std::io::Cursor;

use gridcount::numbers::*;
use gridcount::*;

#[test]
fn types_keep_their_traits() {
    fn shared<T: Send + Sync + Debug + Unpin + 'static>() {}
    fn cloned<T: Send + Sync + Debug + Clone + 'static>() {}
    fn compared<T: Send + Sync + Debug + Clone + Eq + 'static>() {}
    fn copied<T: Copy + Debug + PartialEq>() {}
    fn failure<T: std::error::Error + Send + Sync + Clone + Eq + 'static>() {}
    fn shown<T: Display>() {}
    fn keyed<T: Ord + std::hash::Hash>() {}
    shared::<(Answer, Report<Cursor<Vec<u8>>>, Stage)>();
    cloned::<(Card, Concern, Example, OtherFigure, Puzzle, Question, Counts, Tally, Figure, Picture)>();
    cloned::<(Doubt, ReadOptions, Reading, NumberReading, Outline, Part)>();
    compared::<(
        Size,
        Crop,
        NumberGrid,
        Clue,
        Completions,
        MagicRules,
        NumberDoubt,
        Extent,
        Formulas,
        Limits,
        Solutions,
    )>();
    copied::<(Point, Segment, Circle, Shape, Crop, Limits)>();
    [failure::<Error>, failure::<FigureError>, failure::<PictureError>, failure::<PuzzleError>]
        .iter()
        .for_each(|check| check());
    [shown::<Concern>, shown::<OtherFigure>, shown::<Clue>, shown::<NumberDoubt>, keyed::<Shape>]
        .iter()
        .for_each(|check| check());
}

#[test]
fn figures_are_made_and_counted() {
    let Point { x, y } = (-Point::new(1.0, 2.0) + Point::default() - Point { x: 1.0, y: 0.0 }) * 2.0 / 4.0;
    let (Segment { from, to }, Circle { centre, radius }) =
        (Segment::new(Point::new(x, y), Point::default()), Circle::new(Point::default(), 1.0));
    let mixed = Figure::new(&[Segment { from, to }], &[Circle { centre, radius }], &[from]).unwrap();
    assert_eq!(
        [mixed.runs().len(), mixed.corners().len(), mixed.circles().len(), mixed.dots().len()],
        [1, 0, 1, 1]
    );

    let square = Figure::parse(&Figure::parse("+-+\n| |\n+-+").unwrap().to_json()).unwrap();
    let counts: Counts = count(&square, Shape::ALL);
    let tally: &Tally = counts.get(Shape::Square).unwrap();
    let (Size { label, count, tilted, .. }, Outline { size, parts, .. }) =
        (&tally.sizes()[0], tally.outlines().next().unwrap());
    assert_eq!((&label[..], *count, *tilted, size, tally.shape()), ("1×1", 1, false, 0, Some(Shape::Square)));
    assert!(
        matches!(parts[..], [Part::Polygon(_)]) && !matches!(parts[0], Part::Circle(_) | Part::Segment(_))
    );
    use Shape::{Hexagon, Parallelogram, Quadrilateral, Rectangle, Rhombus, Square, Trapezoid, Triangle};
    let all = [
        Square,
        Rectangle,
        Triangle,
        Parallelogram,
        Rhombus,
        Trapezoid,
        Quadrilateral,
        Hexagon,
        Shape::Circle,
    ];
    assert_eq!((Shape::ALL, Rhombus.name(), Rhombus.singular()), (&all[..], "rhombuses", "rhombus"));
    assert_eq!((counts.total(Triangle), count_like(&square, &square, 0.0).total()), (Some(0), 1));
    assert!(!square.is_empty() && Counts::default().tallies().is_empty());
}

#[test]
fn pictures_are_read_and_answered() {
    let bytes = include_bytes!("../../samples/forty-squares.png");
    let Ok(Puzzle::Picture(picture)) = Puzzle::decode(bytes) else { panic!("no picture") };
    let copy = Picture::from_rgb(picture.width(), picture.height(), picture.pixels().to_vec()).unwrap();
    assert!(Picture::recognises(&copy.to_png()) && Picture::measure(bytes).unwrap() < Picture::MAX_PIXELS);

    let mut question = Question::default();
    let Ok(Puzzle::Figure(square)) = Puzzle::decode(b"+-+\n| |\n+-+") else { panic!("no figure") };
    let crop @ Crop { x, y, width, height, .. } = Crop::new(0, 0, 9999, 9999);
    (question.shapes, question.like) = (vec![Shape::Triangle], Some(Example::from(square.clone())));
    (question.reading.crop, question.reading.exact) = (Some(crop).filter(|_| x + y < width + height), false);
    let (reading, stages): (Option<Reading>, Vec<Stage>) = read_with_stages(&picture, &question.reading);
    assert!(reading.is_some() && !stages[0].name().is_empty() && stages[0].picture().width() > 0);
    let reading = read(&Picture::decode(bytes).unwrap(), &ReadOptions::default()).unwrap();
    let doubt =
        |doubt: &Doubt| (doubt.place(), doubt.what().len(), doubt.alternative().map(Figure::is_empty));
    assert!(reading.doubts().iter().map(doubt).all(|doubt| doubt.1 > 0) && reading.others().is_empty());
    assert!(reading.locate(reading.figure().corners()[0]).x > 0.0 && reading.notes().is_empty());

    let answered = Answer::from_reading(copy, reading, &question);
    let concern =
        |Concern { what, place, otherwise, .. }: &Concern| (what.clone(), *place, otherwise.is_some());
    let other = |OtherFigure { place, counts, .. }: &OtherFigure| (*place, counts.tallies().len());
    assert_eq!(
        (answered.concerns().first().map(concern), answered.others().first().map(other)),
        (None, None)
    );
    assert!(answered.is_sure() && answered.notes().is_empty() && answered.figure().runs().len() == 18);
    assert_eq!(
        (answered.counts().tallies()[0].total(), &answered.summary()[..]),
        (40, "40 copies, 0 triangles")
    );
    let plain = Answer::from_figure(square, &question);
    assert!([plain.overlay(), plain.sheet(), plain.gif()].iter().all(|file| Picture::recognises(file)));

    let (mut report, mut page) = (Report::new(Cursor::new(Vec::new())), Vec::new());
    for card in
        [Card::answered("a", &plain), Card::without_figure("b", Some(&picture), "c"), Card::failed("d", "e")]
    {
        report.add(&card).unwrap();
    }
    report.write(&mut page).unwrap();
    assert!(page.starts_with(b"<!doctype html>") && Example::decode(bytes).is_ok());
}

#[test]
fn errors_keep_their_cases() {
    let error = |bytes: &[u8]| answer(bytes, &Question::default()).unwrap_err();
    assert_eq!(
        [error(b""), error(b"\0"), error(b"{}")],
        [PictureError::Empty.into(), Error::Picture(PictureError::Unknown), Error::NoFigure]
    );
    assert_eq!(
        [error(b"a"), error(b"{\"version\": 9}")],
        [FigureError::NotAFigure.into(), Error::Figure(FigureError::UnknownVersion("9".into()))]
    );
    let fields = |error: Error| match error {
        Error::Figure(FigureError::Malformed { line, column, problem, .. }) => line + column + problem.len(),
        Error::Figure(
            FigureError::BadNumber { part, number: n, .. } | FigureError::TooLarge { part, limit: n, .. },
        ) => part.len() + n,
        Error::Picture(PictureError::OtherType { what, advice, .. }) => what.len() + advice.len(),
        Error::Picture(PictureError::Damaged(cause) | PictureError::Unsupported(cause)) => cause.len(),
        Error::Picture(PictureError::TooLarge { width, height, .. }) => (width + height) as usize,
        Error::Picture(PictureError::WrongLength { width, height, bytes, .. }) => {
            (width + height) as usize + bytes
        }
        Error::Picture(PictureError::Truncated) => 1,
        _ => 0,
    };
    assert_eq!(fields(Picture::from_rgb(1, 2, vec![0; 4]).unwrap_err().into()), 7);
    let fields = |error: PuzzleError| match error {
        PuzzleError::Rule { rule: at, column, problem, .. }
        | PuzzleError::Grid { line: at, column, problem, .. } => at + column + problem.len(),
        PuzzleError::NotSquare { rows, columns, .. } => rows + columns,
        PuzzleError::Empty { wanted, .. } => wanted.len(),
        PuzzleError::Unbounded { name, .. } => name.len(),
        PuzzleError::TooLarge { part, limit, .. } => part.len() + limit,
        PuzzleError::Overflow | PuzzleError::FractionalPower => 1,
        _ => 0,
    };
    assert_eq!(fields(solve(&["abc > 0"], Limits::default()).unwrap_err()), 3);
}

#[test]
fn number_puzzles_are_read_and_solved() {
    let picture = Picture::decode(include_bytes!("../../samples/birthday-square.jpg")).unwrap();
    let numbers: NumberReading =
        read_numbers(&picture, &read(&picture, &ReadOptions::default()).unwrap()).unwrap();
    let doubt = |NumberDoubt { cell, reason, .. }: &NumberDoubt| (*cell, reason.clone());
    assert_eq!((numbers.quarter_turns(), numbers.doubts().first().map(doubt)), (0, None));
    let typed = NumberGrid::parse(include_str!("../../samples/birthday-square.txt")).ok();
    assert_eq!(
        (NumberGrid::new(numbers.grid().rows().to_vec()), NumberGrid::cell_name(1, 2)),
        (typed, "b3".into())
    );

    let (mut wanted, mut limits) = (MagicRules::default(), Limits::default());
    (wanted.diagonals, wanted.normal, wanted.sum, wanted.rules) =
        (true, false, Some(65), vec!["sum = 1".into()]);
    (limits.listed, limits.steps) = (1, 1_000_000);
    let completions = complete_magic(numbers.grid(), &wanted, limits).unwrap();
    let Completions { solutions: Solutions { names, extent, listed, fixed, .. }, conflict, .. } =
        &completions;
    assert_eq!((names.len(), extent, listed.len(), fixed.len()), (17, &Extent::Exactly(0), 0, 17));
    assert!(conflict.ends_with(&[Clue::Sum(65), Clue::Rule("sum = 1".into())]));
    assert!(
        !matches!(conflict[0], Clue::Cell { row: 9, column: 9, value: 9, .. })
            && completions.draw(&numbers).width() > 0
    );

    let extent = solve(&["x = 2*y"], limits).unwrap().extent;
    let Formulas { free, values, restricted, .. } = match &extent {
        Extent::Endless(_) => extent.formulas().unwrap(),
        Extent::Exactly(count) | Extent::AtLeast(count) => panic!("{count} solutions"),
    };
    assert_eq!((free.concat(), values.join(" "), restricted), ("y".into(), "2*y y".into(), &false));
}
