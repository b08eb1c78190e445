//! Notes: sentences that tell the user what was assumed on the way to an answer, each with a kind that programs can
//! rely on.

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoteKind {
    /// How the file was turned into a picture.
    File,
    /// Nearly square cells were read as squares.
    Stretch,
    /// Fine lines were taken for ruled paper.
    RuledPaper,
    /// The picture's edge was taken as a side.
    Edge,
    /// Where the mark is that the question is about.
    Mark,
    /// How the corners were lettered.
    Letters,
    /// A stack could have more cubes that are out of sight.
    Hidden,
    /// A doubt that the user has [checked](crate::Answer::checked).
    Checked,
}

impl NoteKind {
    /// Whether someone who sees only the answer picture or the key needs it. The others tell how the file was read.
    pub(crate) fn is_shown_with_answer(self) -> bool {
        matches!(self, Self::Letters | Self::Hidden | Self::Checked)
    }

    /// The fixed word that the JSON has for it, such as `ruled_paper`.
    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Stretch => "stretch",
            Self::RuledPaper => "ruled_paper",
            Self::Edge => "edge",
            Self::Mark => "mark",
            Self::Letters => "letters",
            Self::Hidden => "hidden",
            Self::Checked => "checked",
        }
    }
}

/// A list of notes. `kinds` and `texts` have one entry for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    kinds: Vec<NoteKind>,
    texts: Vec<String>,
}

impl Notes {
    /// Adds each of `texts` as a note of that `kind`.
    pub fn add(&mut self, kind: NoteKind, texts: impl IntoIterator<Item = impl Into<String>>) {
        self.texts.extend(texts.into_iter().map(Into::into));
        self.kinds.resize(self.texts.len(), kind);
    }

    /// A copy in which the notes of one `kind` are replaced by those of `other`.
    pub fn with(&self, kind: NoteKind, other: &Self) -> Self {
        let notes = other.all().filter(|note| note.0 == kind).chain(self.all().filter(|note| note.0 != kind));
        let (kinds, texts) = notes.unzip();
        Self { kinds, texts }
    }

    pub fn all(&self) -> impl Iterator<Item = (NoteKind, String)> {
        self.kinds.iter().copied().zip(self.texts.iter().cloned())
    }

    pub fn kinds(&self) -> &[NoteKind] {
        &self.kinds
    }

    pub fn texts(&self) -> &[String] {
        &self.texts
    }
}
