//! The kinds of doubt, with each one's name in JSON and the wording of its question.

/// What a doubt is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoubtKind {
    /// One side may be there or not.
    FaintLine,
    /// Several faint sides are either all there or all absent.
    FaintLines,
    /// All the lines of one colour or width may be the paper's ruling, a frame, or something else behind the figure.
    OtherPen,
    /// In a figure that is drawn in outline, a side is only the edge of a tint.
    TintEdge,
    /// Lines may meet at one point, or miss it.
    NearMeeting,
    /// A line may bend at a corner, or be an arc.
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
    /// The strokes are so thick that the figure was read from a shrunken copy, which may lose thin lines.
    BoldStrokes,
    /// A figure beside the main one was seen only in the pass over the whole picture, and not read in detail.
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
    /// Wide bands may be very bold or hollow lines, or the space between separate shapes.
    StrokesOrEdges,
}

/// The wording of one kind of doubt.
pub(crate) struct Words {
    /// The fixed word in JSON.
    name: &'static str,
    /// A short description of what is in doubt.
    pub what: &'static str,
    /// A question that can be answered with yes or no by looking at the picture.
    pub question: &'static str,
    /// The JSON's `ways`: a phrase for the answer yes, and one for the answer no.
    pub ways: [&'static str; 2],
}

impl DoubtKind {
    /// The fixed word that the JSON has for it, such as `faint_line`.
    pub fn name(self) -> &'static str {
        self.words().name
    }

    #[rustfmt::skip]
    pub(crate) fn words(self) -> Words {
        const WITH_OR_WITHOUT: [&str; 2] = ["with it", "without"];
        const IF_SO_OR_NOT: [&str; 2] = ["if it is", "if it is not"];
        const TRACED_RIGHT: &str = "Does the traced figure match the picture?";
        let (name, what, question, ways) = match self {
            Self::FaintLine => ("faint_line", "faint line", "Is there a line here?", WITH_OR_WITHOUT),
            Self::FaintLines => ("faint_lines", "faint lines", "Are there lines here?", ["with them", "without"]),
            Self::OtherPen => ("other_pen", "lines that look different from the rest", "Are these lines part of the figure?", ["with them", "without"]),
            Self::TintEdge => ("tint_edge", "coloured edge with no line drawn on it", "Does the edge of this colour count as a line?", WITH_OR_WITHOUT),
            Self::NearMeeting => ("near_meeting", "lines that nearly meet", "Do these lines meet at one point?", ["if they meet", "if they do not"]),
            Self::NearlyStraight => ("nearly_straight", "nearly straight line", "Is this one straight line?", ["if it is straight", "if it is bent"]),
            Self::NearlyParallel => ("nearly_parallel", "nearly parallel line", "Are these two lines meant to be parallel?", ["if it is parallel", "if it is slanted"]),
            Self::NearlyRightAngle => ("nearly_right_angle", "nearly square corner", "Are these two lines meant to be at a right angle?", ["if it is square", "if it is slanted"]),
            Self::NearlySquare => ("nearly_square", "nearly square rectangle", "Is this meant to be a square?", ["if it is a square", "if it is an oblong"]),
            Self::NearlyEven => ("nearly_even", "nearly even spacing", "Are the cells all the same size?", ["if it is even", "if it is uneven"]),
            Self::Stretch => ("stretch", "nearly square cells", "Are the cells meant to be squares?", ["if they are stretched squares", "if they are oblongs"]),
            Self::Slant => ("slant", "figure that may be seen at a slant", "Was the picture taken at a slant?", ["if it is", "if it is drawn so"]),
            Self::SlantedCells => ("slanted_cells", "cells that may be squares seen at a slant", "Are the cells squares, seen at a slant?", ["if they are", "if they are oblongs"]),
            Self::Frame => ("frame", "frame that may be part of the figure", "Is this frame part of the figure?", WITH_OR_WITHOUT),
            Self::SeparateShape => ("separate_shape", "separate shape that may be part of the figure", "Is this shape part of the figure?", WITH_OR_WITHOUT),
            Self::OtherFigure => ("other_figure", "second figure that stands out as much", "Is this the figure that you meant?", ["in that one", "in the marked one"]),
            Self::DotsOrLines => ("dots_or_lines", "shape drawn among dots", "Is the puzzle about the dots, and not this shape?", ["among the dots", "in the drawn shape"]),
            Self::StrokesOrEdges => ("strokes_or_edges", "line that may be one edge of a thick line", "Is this only the edge of a thick line?", ["with thick lines", "with each edge as a line"]),
            Self::NearlyRound => ("nearly_round", "nearly round oval", "Is this meant to be a circle?", IF_SO_OR_NOT),
            Self::FullGrid => ("full_grid", "grid that may be complete", "Is this a complete grid, with no line missing and none extra?", IF_SO_OR_NOT),
            Self::FileChanged => ("file_changed", "the file has changed since this figure was corrected", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::LooseEnds => ("loose_ends", "the corrected figure may be missing lines that stick out", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::FaintDot => ("faint_dot", "faint dot", "Is there a dot here?", WITH_OR_WITHOUT),
            Self::StrayDot => ("stray_dot", "dot out of line with the others", "Is this one of the figure's dots?", WITH_OR_WITHOUT),
            Self::LineLeftOut => ("line_left_out", "line that was left out", "Does the figure have a line here?", WITH_OR_WITHOUT),
            Self::ShapeLeftOut => ("shape_left_out", "shape that was left out", "Does the figure have a shape here?", WITH_OR_WITHOUT),
            Self::CircleLeftOut => ("circle_left_out", "circle that was left out", "Does the figure have a circle here?", WITH_OR_WITHOUT),
            Self::MaybeNoFigure => ("maybe_no_figure", "lines that may not be a puzzle", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::MaybeNoDots => ("maybe_no_dots", "spots that may not be a puzzle's dots", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::TooManyLines => ("too_many_lines", "too many lines to trace them all", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::Crowded => ("crowded", "lines too close to tell apart", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::Inexact => ("inexact", "lines drawn too roughly to read exactly", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::BoldStrokes => ("bold_strokes", "lines so thick that thinner ones may have been missed", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::Glimpsed => ("glimpsed", "figure that was not read in detail", TRACED_RIGHT, IF_SO_OR_NOT),
            Self::Damage => ("damage", "damage in the file", "Does the picture show the whole figure?", IF_SO_OR_NOT),
            Self::CutShort => ("cut_short", "count that was cut short", "Can you do without this count?", IF_SO_OR_NOT),
            Self::Mark => ("mark", "unclear mark", "Are the crosses on the places that you meant?", IF_SO_OR_NOT),
            Self::Unsuited => ("unsuited", "count that does not suit the figure", "Can you do without this count?", IF_SO_OR_NOT),
            Self::RoughStack => ("rough_stack", "lines that do not quite match a stack of cubes", "Do the heights match the picture?", IF_SO_OR_NOT),
            Self::PaleShade => ("pale_shade", "shading too pale to be sure of", "Are the highlighted pieces the shaded ones?", IF_SO_OR_NOT),
            Self::Question => ("question", "the question was not understood", "Can you put it more simply?", IF_SO_OR_NOT),
            Self::Borderline => ("borderline", "sides or angles that only just pass or fail the question's test", "Are the shapes that are shown the right ones?", IF_SO_OR_NOT),
            Self::PartlyShaded => ("partly_shaded", "piece that is only partly shaded", "Are the highlighted pieces the shaded ones?", IF_SO_OR_NOT),
        };
        Words { name, what, question, ways }
    }
}
