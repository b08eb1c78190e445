//! Writes the HTML report: one self-contained web page with a card for each answer.

mod card;

use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use crate::html::escaped;
pub use card::Card;
use card::Status;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = concat!(include_str!("viewer.js"), "\n", include_str!("cards.js"));

/// A web page of [`Card`]s that works offline, with the doubtful and the failed first.
///
/// Cards wait in a spool until the page is written. With a temporary file as the spool, a report of
/// any length takes little memory.
///
/// ```
/// use gridcount::{Card, Question, Report};
///
/// let answer = gridcount::answer(b"+-+\n| |\n+-+", &Question::default())?;
/// let mut report = Report::new(std::io::Cursor::new(Vec::new()));
/// report.add(&Card::answered("box.txt", &answer))?;
/// let mut page = Vec::new();
/// report.write(&mut page)?;
/// assert!(String::from_utf8(page)?.contains("box.txt"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Report<Spool> {
    /// A line for each card: one byte for its status, and then its HTML.
    spool: Spool,
    /// The number of cards with each status.
    cards: [usize; Status::ALL.len()],
    title: String,
}

impl<Spool: Read + Write + Seek> Report<Spool> {
    /// A report with no cards yet. The spool must be empty.
    pub fn new(spool: Spool) -> Self {
        Self { spool, cards: [0; _], title: "Answer key".to_owned() }
    }

    /// Sets a heading in place of `Answer key`. It is shown as plain text, whatever it holds.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Adds a card after the others of its kind.
    ///
    /// # Errors
    ///
    /// The spool cannot be written.
    pub fn add(&mut self, card: &Card) -> io::Result<()> {
        // Printing puts the cards back in the order in which they came.
        let opening = format!(r#"<article style="--place:{}">"#, self.cards.iter().sum::<usize>());
        self.cards[card.status as usize] += 1;
        self.spool
            .write_all(&[&[card.status as u8], opening.as_bytes(), card.html.as_bytes(), b"\n"].concat())
    }

    /// Writes the page.
    ///
    /// # Errors
    ///
    /// The spool cannot be read, or the page cannot be written.
    pub fn write(mut self, mut page: impl Write) -> io::Result<()> {
        let statuses = || Status::ALL.into_iter().zip(self.cards).filter(|&(_, cards)| cards > 0);
        let links = statuses().map(|(status, cards)| {
            format!(r##"<a class="{0}" href="#{0}">{cards} {1}</a>"##, status.id(), status.words())
        });
        let frame = PAGE
            .replace("{{style}}", STYLE)
            .replace("{{script}}", SCRIPT)
            .replace("{{summary}}", &links.collect::<String>());
        let (head, tail) = frame.split_once("{{cards}}").expect("the page has a place for its cards");

        // The title is filled in last, so that nothing in it is taken for a placeholder.
        page.write_all(head.replace("{{title}}", &escaped(&self.title)).as_bytes())?;
        for (status, _) in statuses() {
            writeln!(
                page,
                r#"<section id="{0}" class="{0}"><h2>{1}</h2><div class="cards">"#,
                status.id(),
                status.words()
            )?;
            self.spool.rewind()?;
            for line in BufReader::new(&mut self.spool).split(b'\n') {
                page.write_all(line?.strip_prefix(&[status as u8]).unwrap_or_default())?;
            }
            writeln!(page, "</div></section>")?;
        }
        page.write_all(tail.as_bytes())?;
        page.flush()
    }
}
