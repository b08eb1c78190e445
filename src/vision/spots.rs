//! The marked spots of a figure in a picture: a star, a dot or a shaded cell.

use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::Region;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{SortByNumber, median, weighted_quantile};
use gridcount_picture::Picture;

/// Samples along each side of a region's box.
const SAMPLES: u32 = 28;
/// Samples keep this share of a region's width from every line.
const CLEARANCE: f64 = 0.14;
/// A mark differs from bare paper by this many levels.
const STANDS_OUT: f64 = 26.0;
/// And by this many times as much as the usual region does.
const UNUSUAL: f64 = 2.5;
/// The most regions that are searched, and the neighbours that each is held against.
const MOST_REGIONS: usize = 1000;
const NEIGHBOURS: usize = 8;
/// The longer side of the copy that is sampled, in pixels.
const SIDE: f64 = 600.0;

/// How far outside the figure the paper is sampled, as a share of its size.
const OUTSIDE: f64 = 0.04;

type Samples = Vec<(Point, Colour)>;
pub(super) type Colour = [f64; 3];

/// For each of the figure's regions, points of it with their colours; and the colour just outside the figure. None if
/// there are too many regions.
pub(super) fn sampled(picture: &Picture, reading: &Reading) -> Option<(Vec<Samples>, Colour)> {
    let window = reading.bounds().grown(OUTSIDE * reading.bounds().longer_side()).within(reading.shown);
    let scale = (SIDE / window.longer_side()).min(1.0);
    let regions = Some(reading.figure.regions()).filter(|regions| regions.len() <= MOST_REGIONS)?;
    let copy = picture.scaled(window, scale)?;
    let colour = |at: Point| Some(copy.get_pixel_checked(at.x as u32, at.y as u32)?.0.map(f64::from));
    let sample = |p: Point| Some((p, colour((reading.locate(p) - window.min) * scale)?));
    let samples = regions.iter().map(|region| places(region, &regions, reading).filter_map(sample).collect());
    let rim = Bounds { min: Point::default(), max: window.size() * scale }.grown(-1.5).corners();
    Some((samples.collect(), middle(rim.into_iter().filter_map(colour))))
}

/// One point of the figure for each region that is marked.
pub(crate) fn marked(picture: &Picture, reading: &Reading) -> Vec<Point> {
    let (mut sampled, _) = sampled(picture, reading).unwrap_or_default();
    sampled.retain(|samples| samples.len() > 2);
    let grounds: Vec<_> =
        sampled.iter().map(|own| (own[own.len() / 2].0, middle(own.iter().map(|s| s.1)))).collect();

    let oddest = |(samples, &(at, own)): (&Samples, &(Point, Colour))| {
        let mut near = grounds.clone();
        near.sort_by_number(|entry| entry.0.distance(at));
        // Between two, the lighter is the paper.
        let paper = match near[..] {
            [_, (_, other)] if other.iter().sum::<f64>() < own.iter().sum() => own,
            [_, (_, other)] => other,
            _ => middle(near.iter().take(1 + NEIGHBOURS).map(|ground| ground.1)),
        };
        let mut odd: Vec<_> = samples.iter().map(|&(p, colour)| (apart(colour, paper), p)).collect();
        odd.sort_by_number(|entry| -entry.0);
        // One odd sample may be a speck.
        let (level, inked) = (odd[1].0, odd.iter().take_while(|sample| sample.0 >= odd[1].0 / 2.0));
        let centre =
            inked.clone().fold(Point::default(), |sum, sample| sum + sample.1) / inked.clone().count() as f64;
        (level, inked.map(|sample| sample.1).min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre))))
    };
    let odd: Vec<_> = sampled.iter().zip(&grounds).map(oddest).collect();
    let usual = if odd.len() > 1 { weighted_quantile(odd.iter().map(|odd| (odd.0, 1.0)), 0.4) } else { 0.0 };
    odd.into_iter().filter(|odd| odd.0 > STANDS_OUT.max(UNUSUAL * usual)).filter_map(|odd| odd.1).collect()
}

/// Points of `region` that are well clear of the figure's lines, and in none of the regions inside it.
fn places<'a>(
    region: &'a Region,
    all: &'a [Region],
    reading: &'a Reading,
) -> impl Iterator<Item = Point> + 'a {
    let (bounds, figure) = (region.bounds(), &reading.figure);
    let clearance = CLEARANCE * region.area / bounds.longer_side();
    let holes: Vec<_> =
        all.iter().filter(|other| other.area < region.area && region.holds(other.inside)).collect();
    let share = |k: u32| (f64::from(k) + 0.5) / f64::from(SAMPLES);
    let grid = (0..SAMPLES * SAMPLES).map(move |k| {
        bounds.min + Point::new(share(k % SAMPLES) * bounds.size().x, share(k / SAMPLES) * bounds.size().y)
    });
    grid.filter(move |&p| {
        region.holds(p)
            && !holes.iter().any(|hole| hole.holds(p))
            && figure.runs().iter().all(|run| run.distance(p) > clearance)
            && figure
                .circles()
                .iter()
                .all(|circle| (circle.centre.distance(p) - circle.radius).abs() > clearance)
    })
}

pub(super) fn middle(colours: impl Iterator<Item = Colour> + Clone) -> Colour {
    [0, 1, 2].map(|channel| median(colours.clone().map(|colour| colour[channel])))
}

pub(super) fn apart(a: Colour, b: Colour) -> f64 {
    (0..3).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f64::max)
}
