//! The kinds of doubt, with each one's name in JSON and the wording of its question.

/// What a doubt is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoubtKind {
    /// One side may be there or not.
    FaintLine,
    /// Several sides stand or fall together.
    FaintLines,
    /// In a figure that is drawn in outline, a side is only the edge of a tint.
    TintEdge,
    /// Lines may meet at one point, or miss it.
    NearMeeting,
    /// A line may bend at a corner.
    NearlyStraight,
    /// Two lines may be parallel.
    NearlyParallel,
    /// Two lines may make a right angle.
    NearlyRightAngle,
    /// A rectangle may be a square.
    NearlySquare,
    /// Rows or columns may be evenly spaced.
    NearlyEven,
    /// The cells may be squares in a stretched picture.
    Stretch,
    /// The figure may be seen in perspective.
    Slant,
    /// The cells may be squares that are seen in perspective.
    SlantedCells,
    /// A box around the figure may be a part of it.
    Frame,
    /// A separate shape beside the figure may be a part of it.
    SeparateShape,
    /// Another figure may be the one that was meant.
    OtherFigure,
    /// The figure may be the dots, or the shape that is drawn among them.
    DotsOrLines,
    /// A dot may be there or not.
    FaintDot,
    /// A dot is on no node of the lattice, and was left out.
    StrayDot,
    /// The picture shows a line that the figure lacks.
    LineLeftOut,
    /// The picture shows a shape that the figure lacks.
    ShapeLeftOut,
    /// The picture shows a circle that the figure lacks.
    CircleLeftOut,
    /// The lines may belong to a picture of something else.
    MaybeNoFigure,
    /// The dots may belong to a picture of something else.
    MaybeNoDots,
    /// There are more lines than can be followed.
    TooManyLines,
    /// Lines lie too close to be told apart.
    Crowded,
    /// No exact figure has the meetings and angles that were seen.
    Inexact,
    /// The strokes are so bold that the figure was read from afar.
    BoldStrokes,
    /// A figure beside the main one was read only from a view of the whole picture.
    Glimpsed,
    /// The file is damaged, or could not be drawn in full.
    Damage,
    /// A count needs more [effort](crate::Question::effort).
    CutShort,
    /// The question is about a mark, and the picture has none, or several.
    Mark,
    /// The figure is [not of the sort](crate::Counts::unsuited) that a count needs.
    Unsuited,
    /// The stack of cubes that fits best does not fit in every detail.
    RoughStack,
    /// A region may be shaded or not.
    PaleShade,
    /// Shading covers only a part of a region, and no line bounds it.
    PartlyShaded,
    /// The question has words that are not understood, or is for another solver.
    Question,
    /// Some shapes only just meet the question's conditions, or only just fail them.
    Borderline,
    /// An ellipse is nearly a circle.
    NearlyRound,
    /// A grid with sides in doubt has so few gaps or stray lines that it may be whole.
    FullGrid,
    /// The file is not as it was when this figure was corrected and saved.
    FileChanged,
    /// The question needs the lines that close no shape, and the corrected figure was kept without them.
    LooseEnds,
}

/// The wording of one kind of doubt.
pub(crate) struct Words {
    /// The fixed word in JSON.
    name: &'static str,
    /// A short description of what is in doubt.
    pub what: &'static str,
    /// A question that can be answered with yes or no by looking at the picture.
    pub question: &'static str,
    /// The words that follow the count if the answer is yes, and if it is no.
    pub ways: [&'static str; 2],
}

impl DoubtKind {
    /// The fixed word that the JSON has for it, such as `faint_line`.
    pub fn name(self) -> &'static str {
        self.words().name
    }

    #[rustfmt::skip]
    pub(crate) fn words(self) -> Words {
        const WITH: [&str; 2] = ["with it", "without"];
        const SO: [&str; 2] = ["if it is", "if it is not"];
        const MATCHES: &str = "Does the traced figure match the picture?";
        let (name, what, question, ways) = match self {
            Self::FaintLine => ("faint_line", "faint line", "Is there a line here?", WITH),
            Self::FaintLines => ("faint_lines", "faint lines", "Are there lines here?", ["with them", "without"]),
            Self::TintEdge => ("tint_edge", "edge of a colour with no line on it", "Does the edge of this colour count as a line?", WITH),
            Self::NearMeeting => ("near_meeting", "lines that nearly meet", "Do these lines meet at one point?", ["if they meet", "if they do not"]),
            Self::NearlyStraight => ("nearly_straight", "nearly straight line", "Is this one straight line?", ["if it is straight", "if it is bent"]),
            Self::NearlyParallel => ("nearly_parallel", "nearly parallel line", "Are these two lines meant to be parallel?", ["if it is parallel", "if it is slanted"]),
            Self::NearlyRightAngle => ("nearly_right_angle", "nearly square corner", "Are these two lines meant to be at a right angle?", ["if it is square", "if it is slanted"]),
            Self::NearlySquare => ("nearly_square", "nearly square rectangle", "Is this meant to be a square?", ["if it is a square", "if it is an oblong"]),
            Self::NearlyEven => ("nearly_even", "nearly even spacing", "Are the lines meant to be evenly spaced, as on squared paper?", ["if it is even", "if it is uneven"]),
            Self::Stretch => ("stretch", "nearly square cells", "Are the cells meant to be squares?", ["if they are stretched squares", "if they are oblongs"]),
            Self::Slant => ("slant", "figure that may be seen at a slant", "Was the picture taken at a slant?", ["if it is", "if it is drawn so"]),
            Self::SlantedCells => ("slanted_cells", "cells that may be squares seen at a slant", "Are the cells squares, seen at a slant?", ["if they are", "if they are oblongs"]),
            Self::Frame => ("frame", "frame that may be part of the figure", "Is this frame part of the figure?", WITH),
            Self::SeparateShape => ("separate_shape", "separate shape that may be part of the figure", "Is this shape part of the figure?", WITH),
            Self::OtherFigure => ("other_figure", "second figure as prominent", "Is this the figure that you meant?", ["in that one", "in the marked one"]),
            Self::DotsOrLines => ("dots_or_lines", "shape drawn among dots", "Is the puzzle about the dots, and not this shape?", ["among the dots", "in the drawn shape"]),
            Self::NearlyRound => ("nearly_round", "nearly round oval", "Is this meant to be a circle?", SO),
            Self::FullGrid => ("full_grid", "grid that may be whole", "Is this one whole grid, with no line missing and none extra?", SO),
            Self::FileChanged => ("file_changed", "the file has changed since this figure was corrected", MATCHES, SO),
            Self::LooseEnds => ("loose_ends", "the corrected figure may lack loose ends", MATCHES, SO),
            Self::FaintDot => ("faint_dot", "faint dot", "Is there a dot here?", WITH),
            Self::StrayDot => ("stray_dot", "dot off the lattice", "Is this one of the figure's dots?", WITH),
            Self::LineLeftOut => ("line_left_out", "line that was left out", "Does the figure have a line here?", WITH),
            Self::ShapeLeftOut => ("shape_left_out", "shape that was left out", "Does the figure have a shape here?", WITH),
            Self::CircleLeftOut => ("circle_left_out", "circle that was left out", "Does the figure have a circle here?", WITH),
            Self::MaybeNoFigure => ("maybe_no_figure", "lines that may be no figure", MATCHES, SO),
            Self::MaybeNoDots => ("maybe_no_dots", "spots that may be no dots", MATCHES, SO),
            Self::TooManyLines => ("too_many_lines", "more lines than can be followed", MATCHES, SO),
            Self::Crowded => ("crowded", "lines too close to tell apart", MATCHES, SO),
            Self::Inexact => ("inexact", "lines that fit no exact figure", MATCHES, SO),
            Self::BoldStrokes => ("bold_strokes", "strokes so bold that fine lines may be lost", MATCHES, SO),
            Self::Glimpsed => ("glimpsed", "figure that was only glimpsed", MATCHES, SO),
            Self::Damage => ("damage", "damage in the file", "Does the picture show the whole figure?", SO),
            Self::CutShort => ("cut_short", "count that was cut short", "Can you do without this count?", SO),
            Self::Mark => ("mark", "unclear mark", "Are the crosses on the places that you meant?", SO),
            Self::Unsuited => ("unsuited", "count that does not suit the figure", "Can you do without this count?", SO),
            Self::RoughStack => ("rough_stack", "lines that fit no stack of cubes exactly", "Do the heights match the picture?", SO),
            Self::PaleShade => ("pale_shade", "shading too pale to be sure of", "Are the pieces that are lit the shaded ones?", SO),
            Self::Question => ("question", "the question was not understood", "Can you put it more simply?", SO),
            Self::Borderline => ("borderline", "sides or angles that are only nearly as asked", "Are the shapes that are shown the right ones?", SO),
            Self::PartlyShaded => ("partly_shaded", "piece that is only partly shaded", "Are the pieces that are lit the shaded ones?", SO),
        };
        Words { name, what, question, ways }
    }
}
