//! Questions in words: every word is accounted for, or the question is not understood.

use gridcount::matches::Change;
use gridcount::{OtherPuzzle, Query};

/// Describes what `query` asks, in the notation of the headings in `wordings.txt`.
fn understood(query: &Query) -> String {
    match query.puzzle() {
        _ if query.is_empty() => "?".to_owned(),
        _ if !query.is_understood() => "-".to_owned(),
        Some(OtherPuzzle::Matches(task)) => {
            let change = match task.change {
                Change::Move(count) => format!("move {count}"),
                Change::Remove(count) => format!("remove {count}"),
                Change::Add(count) => format!("add {count}"),
                _ => "remove fewest".to_owned(),
            };
            format!("{change} to leave {} {}", task.leave, task.shape.unwrap().name())
        }
        Some(_) => "magic square".to_owned(),
        None => query.understood().unwrap(),
    }
}

#[test]
fn each_wording_is_understood_as_its_heading_says() {
    let (mut heading, mut misread, mut count) = ("", Vec::new(), 0);
    for line in include_str!("wordings.txt").lines().filter(|line| !line.starts_with('#')) {
        if let Some(next) = line.strip_prefix("= ") {
            heading = next;
            continue;
        }
        let query = Query::parse(line);
        count += 1;
        if understood(&query) != heading {
            misread.push(format!(
                "{line} => {} {:?}, not {heading}",
                understood(&query),
                query.unknown_words()
            ));
        }
    }
    assert!(count > 400 && misread.is_empty(), "{} of {count}:\n{}", misread.len(), misread.join("\n"));
}

#[test]
fn the_words_that_are_not_understood_are_named_as_they_were_typed() {
    let unknown = |text: &str| Query::parse(text).unknown_words().to_vec();
    assert_eq!(unknown("How many PURPLE squares?"), ["PURPLE"]);
    assert_eq!(unknown("赤い三角形はいくつありますか"), ["赤い"]);
    assert_eq!(unknown("How many \u{1b}[31m squares?"), ["31m"]);
}

#[test]
fn a_question_as_people_paste_it_reads_as_a_clean_one() {
    let clean = Query::parse("How many rectangles aren't squares?");
    for pasted in
        ["\u{feff}“How many rectangles aren’t squares?”\r\n", "How\u{a0}many\trectangles\naren't  squares ?"]
    {
        assert_eq!(Query::parse(pasted).understood(), clean.understood(), "{pasted}");
    }
    assert_eq!(Query::parse("Cua\u{301}ntos tria\u{301}ngulos").understood().unwrap(), "triangles");
}

#[test]
fn no_jumble_of_known_words_panics() {
    let words: Vec<_> = include_str!("wordings.txt").split_whitespace().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let text: Vec<_> = (0..rng.usize(..9)).map(|_| words[rng.usize(..words.len())]).collect();
        let query = Query::parse(&text.join(" "));
        assert!(
            query.conditions().iter().all(|condition| condition.suits(query.kind().unwrap())),
            "{text:?}"
        );
    }
}
