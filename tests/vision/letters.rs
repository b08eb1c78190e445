//! Shapes are named by the picture's own letters.

use gridcount::{Answer, Point, Question, ReadOptions};

use crate::figures::*;
use crate::page::*;

/// A triangle that a line from its apex cuts in two, with `letters` at its apex, its left, the foot and its right.
fn lettered(letters: [&str; 4], labels: &[(&str, Point)]) -> Answer {
    let corners =
        [(250.0, 130.0), (70.0, 420.0), (230.0, 420.0), (450.0, 420.0)].map(|(x, y)| Point::new(x, y));
    let figure =
        [outline(&[corners[0], corners[1], corners[3]]), outline(&[corners[0], corners[2]])].concat();
    let page = Page::white(520).lines(&figure, 2.5, BLACK).text("How Many", [180.0, 60.0], 34.0, BLACK).text(
        "7",
        [180.0, 340.0],
        34.0,
        BLACK,
    );
    let places = [[240.0, 120.0], [40.0, 440.0], [220.0, 444.0], [458.0, 436.0]];
    let page = letters
        .into_iter()
        .zip(places)
        .fold(page, |page, (letter, place)| page.text(letter, place, 34.0, BLACK));
    let mut question = Question::default();
    question.lettered = true;
    question.labels = labels.iter().map(|&(name, place)| (name.to_owned(), place)).collect();
    page.answer_with(&ReadOptions::default(), &question)
}

fn names(answer: &Answer) -> Vec<String> {
    answer.lead().flat_map(|tally| answer.named(tally).unwrap()).map(|shape| shape.name).collect()
}

#[test]
fn the_pictures_capitals_name_its_shapes_and_a_caption_does_not() {
    let answer = lettered(["R", "P", "S", "Q"], &[]);
    assert_eq!((names(&answer), answer.notes()), (["PRS", "QSR", "PRQ"].map(String::from).into(), &[][..]));
}

#[test]
fn a_bare_corner_gets_an_unused_letter_and_a_label_overrules() {
    let answer = lettered(["C", "A", "", "B"], &[]);
    assert_eq!(
        (names(&answer), &answer.notes()[0]),
        (["ACD", "BDC", "ACB"].map(String::from).into(), &"gridcount has added these letters: D".to_owned())
    );
    assert_eq!(
        names(&lettered(
            ["C", "A", "D", "B"],
            &[("Z", Point::new(255.0, 120.0)), ("A", Point::new(228.0, 425.0))]
        ))[1],
        "AZB"
    );
}

#[test]
fn a_letter_that_stands_twice_is_in_doubt() {
    assert!(
        lettered(["A", "B", "B", "C"], &[]).notes().iter().any(|note| note.starts_with("the letter B at"))
    );
}
