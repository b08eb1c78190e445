//! Finds the regions of a figure that the picture marks with a star, a dot or shading.
//!
//! Each region is sampled on a grid, away from the lines. It is marked if some samples stand out from the paper of
//! its neighbours.

use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::Region;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{SortByNumber, median, weighted_quantile};
use gridcount_picture::Picture;

/// Number of samples along each side of a region's bounding box. A higher value costs time; a lower one misses
/// small marks.
const SAMPLES_PER_AXIS: u32 = 28;
/// Smallest distance of a sample from any line, as a fraction of the region's width. A higher value misses marks
/// near a line; a lower one takes a bold line for a mark.
const LINE_CLEARANCE: f64 = 0.14;
/// Smallest difference of a mark from bare paper, in levels out of 255. A higher value misses pale marks; a lower
/// one takes grain for marks.
const MIN_MARK_CONTRAST: f64 = 26.0;
/// Smallest ratio of a mark's contrast to the highest in a typical region. A higher value misses marks on rough
/// paper; a lower one takes contents that every cell has for marks.
const MIN_CONTRAST_OVER_TYPICAL: f64 = 2.5;
/// Largest number of regions that are sampled. A higher value costs time; a lower one finds no marks or shading in
/// large grids.
const MAX_REGIONS: usize = 1000;
/// Number of nearest regions from which a region's paper colour is taken. A higher value follows uneven light less
/// well; a lower one takes a few shaded neighbours for paper.
const NEIGHBOUR_COUNT: usize = 8;
/// Longer side of the copy that is sampled, in pixels, at most. A higher value costs time; a lower one blurs small
/// marks.
const WORKING_SIZE_PX: f64 = 600.0;

/// Distance outside the figure at which the paper is sampled, as a fraction of the figure's size. A higher value
/// samples captions or the table; a lower one samples the outline.
const PAPER_MARGIN: f64 = 0.04;

/// Points of the figure, each with the picture's colour there.
type Samples = Vec<(Point, Colour)>;
/// Red, green and blue, in levels out of 255.
pub(super) type Colour = [f64; 3];

/// Returns the samples of each of the figure's regions, and the colour just outside the figure. Returns `None` if
/// there are too many regions.
pub(super) fn sample_regions(picture: &Picture, reading: &Reading) -> Option<(Vec<Samples>, Colour)> {
    let window = reading
        .bounds()
        .grown(PAPER_MARGIN * reading.bounds().longer_side())
        .intersection(reading.visible_bounds);
    let scale = (WORKING_SIZE_PX / window.longer_side()).min(1.0);
    let regions = Some(reading.figure.regions()).filter(|regions| regions.len() <= MAX_REGIONS)?;
    let copy = picture.scaled(window, scale)?;
    let colour = |at: Point| Some(copy.get_pixel_checked(at.x as u32, at.y as u32)?.0.map(f64::from));
    let sample = |p: Point| Some((p, colour((reading.locate(p) - window.min) * scale)?));
    let samples =
        regions.iter().map(|region| sample_points(region, &regions, reading).filter_map(sample).collect());
    let rim = Bounds { min: Point::default(), max: window.size() * scale }.grown(-1.5).corners();
    Some((samples.collect(), median_colour(rim.into_iter().filter_map(colour))))
}

/// Returns one point, in the figure's coordinates, for each region that is marked.
pub(crate) fn marked_regions(picture: &Picture, reading: &Reading) -> Vec<Point> {
    let (mut sampled, _) = sample_regions(picture, reading).unwrap_or_default();
    sampled.retain(|samples| samples.len() > 2);
    let backgrounds: Vec<_> =
        sampled.iter().map(|own| (own[own.len() / 2].0, median_colour(own.iter().map(|s| s.1)))).collect();

    let strongest_mark = |(samples, &(at, own)): (&Samples, &(Point, Colour))| {
        let mut near = backgrounds.clone();
        near.sort_by_number(|entry| entry.0.distance(at));
        // If there are only two regions, the lighter one is the paper.
        let paper = match near[..] {
            [_, (_, other)] if other.iter().sum::<f64>() < own.iter().sum() => own,
            [_, (_, other)] => other,
            _ => median_colour(near.iter().take(1 + NEIGHBOUR_COUNT).map(|background| background.1)),
        };
        let mut contrasts: Vec<_> =
            samples.iter().map(|&(p, colour)| (colour_distance(colour, paper), p)).collect();
        contrasts.sort_by_number(|entry| -entry.0);
        // Use the second highest contrast, since the highest may be a speck.
        let level = contrasts[1].0;
        let inked = contrasts.iter().take_while(|sample| sample.0 >= contrasts[1].0 / 2.0);
        let centre =
            inked.clone().fold(Point::default(), |sum, sample| sum + sample.1) / inked.clone().count() as f64;
        (level, inked.map(|sample| sample.1).min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre))))
    };
    let marks: Vec<_> = sampled.iter().zip(&backgrounds).map(strongest_mark).collect();
    let levels = marks.iter().map(|&(level, _)| (level, 1.0));
    let typical = if marks.len() > 1 { weighted_quantile(levels, 0.4) } else { 0.0 };
    let threshold = MIN_MARK_CONTRAST.max(MIN_CONTRAST_OVER_TYPICAL * typical);
    marks.into_iter().filter(|&(level, _)| level > threshold).filter_map(|(_, point)| point).collect()
}

/// Points of `region` that are well clear of the figure's lines, and in none of the regions inside it.
fn sample_points<'a>(
    region: &'a Region,
    all: &'a [Region],
    reading: &'a Reading,
) -> impl Iterator<Item = Point> + 'a {
    let bounds = region.bounds();
    let figure = &reading.figure;
    let clearance = LINE_CLEARANCE * region.area / bounds.longer_side();
    let holes: Vec<_> =
        all.iter().filter(|other| other.area < region.area && region.contains(other.inside)).collect();
    let fraction = |k: u32| (f64::from(k) + 0.5) / f64::from(SAMPLES_PER_AXIS);
    let grid = (0..SAMPLES_PER_AXIS * SAMPLES_PER_AXIS).map(move |k| {
        let (column, row) = (k % SAMPLES_PER_AXIS, k / SAMPLES_PER_AXIS);
        bounds.min + Point::new(fraction(column) * bounds.size().x, fraction(row) * bounds.size().y)
    });
    grid.filter(move |&p| {
        let is_inside = region.contains(p) && !holes.iter().any(|hole| hole.contains(p));
        let distances_to_runs = figure.runs().iter().map(|run| run.distance(p));
        let distances_to_circles =
            figure.circles().iter().map(|circle| (circle.centre.distance(p) - circle.radius).abs());
        is_inside && distances_to_runs.chain(distances_to_circles).all(|distance| distance > clearance)
    })
}

/// The median of each channel.
pub(super) fn median_colour(colours: impl Iterator<Item = Colour> + Clone) -> Colour {
    [0, 1, 2].map(|channel| median(colours.clone().map(|colour| colour[channel])))
}

/// The largest difference in any channel.
pub(super) fn colour_distance(a: Colour, b: Colour) -> f64 {
    (0..3).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f64::max)
}
