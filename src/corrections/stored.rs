//! The stored form of a corrected reading: its exact figure, where that lies in the picture, and the doubts that are
//! still open. The field names here are keys of the file format.

use nalgebra::Matrix3;
use serde::{Deserialize, Serialize};

use super::is_false;
use crate::pixels::Pixels;
use crate::reading::{Doubt, DoubtKind, Locator, NoteKind, Reading};
use crate::transform::Homography;
use gridcount_figure::geometry::{Bounds, Circle, Point, Segment};
use gridcount_figure::{Figure, FigureError};
use gridcount_picture::Picture;

/// A [`Reading`] as it is written in a corrections file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredReading {
    figure: StoredFigure,
    /// The width and height of the picture, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture_size: Option<[u32; 2]>,
    /// The top left and bottom right of the part of the picture that answers may show.
    shown: [f64; 4],
    /// Whether lines that close no shape were dropped before the figure was saved.
    #[serde(default, skip_serializing_if = "is_false")]
    lacks_loose_ends: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    doubts: Vec<StoredDoubt>,
    /// The kinds of doubt that the user has already answered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    settled: Vec<DoubtKind>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<(NoteKind, String)>,
}

/// A figure, with what is needed to place it on its picture.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredFigure {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    segments: Vec<[f64; 4]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    circles: Vec<[f64; 3]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    dots: Vec<[f64; 2]>,
    tolerance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    match_length: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    names: Vec<(String, [f64; 2])>,
    /// Points of the figure, each with its place in the picture.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    anchors: Vec<[f64; 4]>,
    /// The homography from the flat page to the picture, row by row.
    #[serde(skip_serializing_if = "Option::is_none")]
    perspective: Option<[[f64; 3]; 3]>,
}

/// An open doubt, with the figure that its other answer would give.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredDoubt {
    number: usize,
    kind: DoubtKind,
    place: [f64; 4],
    outline: Vec<[f64; 4]>,
    is_yes: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    otherwise: Option<StoredFigure>,
}

impl StoredReading {
    pub fn of(reading: &Reading, picture: Option<&Picture>) -> Self {
        let place = |side: &Segment| ends(side).map(rounded);
        let doubt = |doubt: &Doubt| StoredDoubt {
            number: doubt.number,
            kind: doubt.kind,
            place: place(&doubt.place),
            outline: doubt.outline.iter().map(place).collect(),
            is_yes: doubt.is_yes,
            otherwise: doubt.alternative.as_deref().map(StoredFigure::of),
        };
        Self {
            figure: StoredFigure::of(reading),
            picture_size: picture.map(|picture| [picture.width(), picture.height()]),
            shown: place(&Segment::new(reading.visible_bounds.min, reading.visible_bounds.max)),
            lacks_loose_ends: reading.lacks_loose_ends(),
            // A user who corrects a figure has shown that it is the one they meant.
            doubts: reading
                .doubts
                .iter()
                .filter(|own| own.kind != DoubtKind::OtherFigure)
                .map(doubt)
                .collect(),
            settled: reading.settled.clone(),
            notes: reading.notes.all().collect(),
        }
    }

    /// Rebuilds the reading on `picture`, without reading the picture again.
    pub fn reading(&self, picture: Option<&Picture>) -> Result<Reading, FigureError> {
        let mut reading = self.figure.reading()?;
        let Segment { from, to } = segment(&self.shown);
        reading.visible_bounds = picture
            .map_or(reading.visible_bounds, |whole| Bounds::around([from, to]).intersection(whole.bounds()));
        for stored in &self.doubts {
            let flaw = picture.and_then(Picture::flaw).filter(|_| stored.kind == DoubtKind::Damage);
            let doubt = Doubt {
                number: stored.number.min(u16::MAX.into()),
                what: flaw.unwrap_or(stored.kind.words().what),
                outline: stored.outline.iter().map(segment).collect(),
                is_yes: stored.is_yes,
                ..Doubt::new(segment(&stored.place), stored.kind)
            };
            reading.last_doubt_number = reading.last_doubt_number.max(doubt.number);
            reading.doubts.push(
                doubt.with_alternative(stored.otherwise.as_ref().map(StoredFigure::reading).transpose()?),
            );
        }
        self.notes.iter().for_each(|(kind, text)| reading.notes.add(*kind, [text]));
        Ok(Reading { settled: self.settled.clone(), has_lost_loose_ends: self.lacks_loose_ends, ..reading })
    }
}

impl StoredFigure {
    fn of(Reading { figure, locator, .. }: &Reading) -> Self {
        let anchors: Vec<_> =
            locator.anchors().map(|(own, seen)| [own.x, own.y, rounded(seen.x), rounded(seen.y)]).collect();
        Self {
            segments: figure.runs().iter().map(ends).collect(),
            circles: figure
                .circles()
                .iter()
                .map(|circle| [circle.centre.x, circle.centre.y, circle.radius])
                .collect(),
            dots: figure.dots().iter().map(|dot| [dot.x, dot.y]).collect(),
            tolerance: figure.tolerance(),
            match_length: Some(figure.match_length()).filter(|length| length.is_finite()),
            names: figure.names().iter().map(|(name, at)| (name.clone(), [at.x, at.y])).collect(),
            perspective: (!anchors.is_empty()).then(|| locator.perspective().0.transpose().into()),
            anchors,
        }
    }

    fn reading(&self) -> Result<Reading, FigureError> {
        let segments: Vec<_> = self.segments.iter().map(segment).collect();
        let circles: Vec<_> =
            self.circles.iter().map(|&[x, y, radius]| Circle::new(Point::new(x, y), radius)).collect();
        let dots: Vec<_> = self.dots.iter().map(|&[x, y]| Point::new(x, y)).collect();
        let names = self.names.iter().map(|(name, [x, y])| (name.clone(), Point::new(*x, *y))).collect();
        let figure =
            Figure::restored((&segments, &circles, &dots), self.tolerance, self.match_length, names)?;
        let anchors = self.anchors.iter().map(segment).map(|pair| (pair.from, pair.to));
        let perspective =
            self.perspective.map_or_else(Matrix3::identity, |rows| Matrix3::from(rows).transpose());
        Ok(Reading::new(figure, Locator::new(anchors, &Homography(perspective).inverse())))
    }
}

/// Rounds a coordinate to six significant digits, which is far finer than a pixel.
pub(super) fn rounded(place: f64) -> f64 {
    format!("{place:.5e}").parse().unwrap_or(place)
}

fn ends(&Segment { from, to }: &Segment) -> [f64; 4] {
    [from.x, from.y, to.x, to.y]
}

fn segment(&[x1, y1, x2, y2]: &[f64; 4]) -> Segment {
    Segment::new(Point::new(x1, y1), Point::new(x2, y2))
}
