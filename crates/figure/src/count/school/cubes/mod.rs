//! The fewest unit cubes that look like a drawing, if each rests on the floor or on another, and they hang together
//! wherever they can.
//!
//! The columns are taken from the viewer back. Each gets a height at which what shows of it is drawn, and the search
//! keeps the stacks that explain the drawing best with the fewest cubes.

mod projection;
mod raster;

use std::collections::HashSet;

use super::super::effort::Effort;
use crate::figure::Figure;
use crate::geometry::Point;
use crate::sets::Sets;
use crate::stats::SortByNumber;
use projection::Projection;
use raster::{Mask, Raster};

/// The most columns each way from the nearest, and the most cubes in one.
const REACH: i32 = 9;
const TALLEST: usize = 10;
/// The stacks that are kept from column to column.
const BEAM: usize = 120;
/// A cube is added if it explains this share of an edge's length. Less builds on slips of the pen.
const CUBE_COST: f64 = 0.1;
/// The same for columns that stand apart from the rest. An isometric drawing can often be explained by fewer cubes that
/// lie far behind, which nobody would take it for.
const APART_COST: f64 = 1.5;
/// A stack looks like the drawing if the lines that they do not share are less than this part of the drawing's, and
/// beyond doubt below that part.
const FITS: f64 = 0.09;
const FITS_WELL: f64 = 0.015;

#[derive(Clone, Debug)]
pub struct Stack {
    projection: Projection,
    /// The nearest first. None is empty.
    pub columns: Vec<Column>,
    /// Whether it looks like the drawing in every detail.
    pub is_exact: bool,
    /// Whether a further cube would be out of sight.
    pub may_hide_more: bool,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub place: [i32; 2],
    /// For each cube from the floor up, whether any of it shows.
    pub shown: Vec<bool>,
    pub has_top_in_view: bool,
}

/// A place on the floor, and how a column there looks at each height from 1 that stays within the drawing.
struct Site {
    place: [i32; 2],
    looks: Vec<Look>,
}

struct Look {
    /// All that it covers, with the width of its lines.
    cover: Mask,
    /// Its edges that are not drawn, and the drawn lines that cross its faces.
    faults: Mask,
    /// The middles of the faces of its top cube, and of that one's top.
    faces: Mask,
    top: Mask,
}

#[derive(Clone)]
struct Attempt {
    heights: Vec<usize>,
    cover: Mask,
    faults: u32,
}

impl Stack {
    /// `down` is the picture's. The outer None is for a search that takes too much effort, the inner for no stack.
    pub(in crate::count) fn of(figure: &Figure, down: Point, effort: &Effort) -> Option<Option<Self>> {
        let Some(projection) = Projection::of(figure, down) else { return Some(None) };
        let Some(raster) = Raster::of(figure, &projection) else { return Some(None) };
        let sites = sites(&projection, &raster);
        effort.spend(
            (sites.iter().map(|site| site.looks.len()).sum::<usize>() * BEAM * raster.words()) as u64 / 8,
        )?;
        let best = search(&sites, &raster);
        let misfit = f64::from(best.faults + raster.lines.count_outside(&best.cover))
            / f64::from(raster.lines.count());

        let (mut cover, mut columns, mut may_hide_more) = (raster.blank(), Vec::new(), false);
        for (Site { place, looks }, &height) in sites.iter().zip(&best.heights) {
            let shows = |part: &Mask| part.count_outside(&cover) > 0;
            let outline = projection.outline(*place, height);
            may_hide_more |= looks.get(height).is_some_and(|look| !shows(&look.faces))
                && outline.into_iter().all(|corner| raster.encloses(corner));
            if let Some(look) = looks[..height].last() {
                let shown =
                    (0..height).map(|k| shows(&looks[k].faces.without(&looks[k].top))).collect::<Vec<_>>();
                let has_top_in_view = shows(&look.top);
                let shown = shown
                    .iter()
                    .enumerate()
                    .map(|(k, &side)| side || k + 1 == height && has_top_in_view)
                    .collect();
                columns.push(Column { place: *place, shown, has_top_in_view });
                cover = cover.with(&look.cover);
            }
        }
        Some((misfit < FITS && !columns.is_empty()).then_some(Self {
            projection,
            columns,
            is_exact: misfit < FITS_WELL,
            may_hide_more,
        }))
    }

    /// Each cube's layer, from 1, its outline, and whether any of it shows.
    pub fn cubes(&self) -> impl Iterator<Item = (usize, Vec<Point>, bool)> {
        self.columns.iter().flat_map(move |Column { place, shown, .. }| {
            let cube =
                |(level, &is_shown)| (level + 1, self.projection.outline(*place, level).into(), is_shown);
            shown.iter().enumerate().map(cube)
        })
    }

    /// The corners of the top of the cube on that `level`, from 0.
    pub fn top(&self, column: &Column, level: usize) -> [Point; 4] {
        self.projection.faces(column.place, level)[0]
    }

    /// The heights as seen from above, with the farthest row first.
    pub fn plan(&self) -> Vec<Vec<usize>> {
        let range = |axis: usize| {
            let places = || self.columns.iter().map(move |column| column.place[axis]);
            places().min().unwrap_or(0)..=places().max().unwrap_or(0)
        };
        let height = |place| {
            self.columns.iter().find(|column| column.place == place).map_or(0, |column| column.shown.len())
        };
        let row = |y: i32| {
            let mut row = Vec::from_iter(range(0).map(|x| height([x, y])));
            if self.projection.is_mirrored() {
                row.reverse();
            }
            row
        };
        range(1).map(row).collect()
    }
}

impl Attempt {
    /// How many groups its columns make, if those that stand face to face are one.
    fn parts(&self, sites: &[Site]) -> usize {
        let places = Vec::from_iter(
            sites.iter().zip(&self.heights).filter(|site| *site.1 > 0).map(|site| site.0.place),
        );
        let mut sets = Sets::new(places.len());
        let pairs = (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let touch = |&(a, b): &(usize, usize)| {
            places[a][0].abs_diff(places[b][0]) + places[a][1].abs_diff(places[b][1]) == 1
        };
        places.len() - pairs.filter(touch).filter(|&(a, b)| sets.join(a, b)).count()
    }
}

/// The nearest first.
fn sites(projection: &Projection, raster: &Raster) -> Vec<Site> {
    let mut places = Vec::from_iter((-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |y| [x, y])));
    places.sort_by_number(|[x, y]| -(x + y) as f64);
    let site = |place: [i32; 2]| {
        let is_within = |level: &usize| {
            projection.faces(place, *level).iter().all(|face| raster.encloses(face[0].towards(face[2], 0.5)))
        };
        let (mut looks, mut sides): (Vec<Look>, _) = (Vec::new(), raster.blank());
        for level in (0..TALLEST).take_while(is_within) {
            let [top, first, second] = projection.faces(place, level).map(|face| raster.face(&face));
            sides = sides.with(&first.faults).with(&second.faults);
            let cover = top.cover.with(&first.cover).with(&second.cover);
            looks.push(Look {
                cover: looks.last().map_or(cover.clone(), |below| below.cover.with(&cover)),
                faults: sides.with(&top.faults),
                faces: top.middle.with(&first.middle).with(&second.middle),
                top: top.middle,
            });
        }
        (!looks.is_empty()).then_some(Site { place, looks })
    };
    places.into_iter().filter_map(site).collect()
}

fn search(sites: &[Site], raster: &Raster) -> Attempt {
    // Before each site, the lines that neither it nor any later one can explain.
    let mut lost = vec![raster.lines.clone()];
    for site in sites.iter().rev() {
        lost.push(lost[lost.len() - 1].without(&site.looks[site.looks.len() - 1].cover));
    }
    lost.pop();
    let mut beam = vec![Attempt { heights: Vec::new(), cover: raster.blank(), faults: 0 }];
    for (site, lost) in sites.iter().zip(lost.iter().rev()) {
        let mut next = Vec::new();
        for attempt in &beam {
            let heights = |height: usize| [&attempt.heights[..], &[height]].concat();
            next.push(Attempt { heights: heights(0), ..attempt.clone() });
            let seen =
                (1..).zip(&site.looks).filter(|(_, look)| look.faces.count_outside(&attempt.cover) > 0);
            next.extend(seen.map(|(height, look)| Attempt {
                heights: heights(height),
                cover: attempt.cover.with(&look.cover),
                faults: attempt.faults + look.faults.count_outside(&attempt.cover),
            }));
        }
        // Until the end, what is explained already counts a little, or the beam would fill with empty stacks.
        next.sort_by_cached_key(|attempt| {
            let (faults, open) = (
                attempt.faults + lost.count_outside(&attempt.cover),
                raster.lines.count_outside(&attempt.cover),
            );
            let cubes = CUBE_COST * attempt.heights.iter().sum::<usize>() as f64
                + APART_COST * attempt.parts(sites) as f64;
            4 * u64::from(faults) + u64::from(open) + (4.0 * cubes * raster.edge()) as u64
        });
        let mut seen = HashSet::new();
        let is_new = |attempt: &Attempt| seen.insert((attempt.cover.clone(), attempt.parts(sites)));
        beam = next.into_iter().filter(is_new).take(BEAM).collect();
    }
    beam.swap_remove(0)
}
