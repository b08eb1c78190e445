//! From pixels to evidence: the maps of all the looks, laid over one another on one canvas.

mod canvas;
mod close_up;
mod features;
mod look;
mod map;
mod network;

use std::sync::Arc;

pub use canvas::{Canvas, MOST_PIXELS, View};
pub use close_up::{CloseUp, Colour};
pub use look::{Look, Maps};
pub use map::Map;
pub use network::{LINE_WIDTH, load_network};

use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::SortByNumber;

/// A look counts in full between these factors of the scale that suits the figure, and ever less beyond: a coarser
/// one blurs the cells, and a finer one sees too little at a time.
const SUITED: [f64; 2] = [0.88, 2.6];
/// The power by which a look's weight falls with its scale, and with the firmness of its maps.
const FALL: i32 = 4;
/// The power by which it grows with its scale otherwise, since a finer look may be alone in seeing a detail.
const FINER: f64 = 1.25;

pub struct Evidence {
    /// Each with its weight, the finest that can be trusted first. The maps lie on its canvas.
    pub looks: Vec<(Arc<Look>, f64)>,
    /// The weighted mean of the looks' maps.
    pub maps: Maps,
}

impl Evidence {
    /// What one or more `looks` show of a `region` of the picture that is best seen at `scale`.
    pub fn of(looks: &[Arc<Look>], region: Bounds, scale: f64) -> Self {
        let weight = |look: &Look| {
            let suits = (look.scale() / scale / SUITED[0]).min(SUITED[1] * scale / look.scale()).min(1.0);
            (suits * look.firmness).powi(FALL) * libm::pow(look.scale() / scale, FINER)
        };
        let mut looks = Vec::from_iter(looks.iter().map(|look| (look.clone(), weight(look))));
        let rank =
            |(look, weight): &(Arc<Look>, f64)| f64::from(look.canvas.shows(region)) * weight * look.scale();
        looks.sort_by_number(|look| -rank(look));
        Self::weighed(looks)
    }

    pub fn weighed(looks: Vec<(Arc<Look>, f64)>) -> Self {
        let [lines, circles, corners] = fused(&looks);
        Self { looks, maps: Maps { lines, circles, corners } }
    }

    pub fn canvas(&self) -> &Canvas {
        &self.looks[0].0.canvas
    }

    /// Canvas pixels per picture pixel.
    pub fn scale(&self) -> f64 {
        self.canvas().view.scale
    }
}

fn fused(looks: &[(Arc<Look>, f64)]) -> [Map; 3] {
    let base = &looks[0].0.canvas;
    let (mut sums, mut weights) = ([(); 3].map(|()| Map::blank(base.size)), Map::blank(base.size));
    for (look, weight) in looks {
        // A line on the picture's edge shows a little beyond it.
        let shown = look.canvas.bounds().grown(LINE_WIDTH);
        let carried = |k: usize| look.canvas.to_canvas(base.to_picture(Point::new(k as f64, k as f64)));
        let columns = Vec::from_iter(
            (0..base.size[0])
                .map(|x| (x, carried(x).x))
                .filter(|x| (shown.min.x..shown.max.x).contains(&x.1)),
        );
        let rows = Vec::from_iter(
            (0..base.size[1])
                .map(|y| (y, carried(y).y))
                .filter(|y| (shown.min.y..shown.max.y).contains(&y.1)),
        );
        let span =
            |places: &[(usize, f64)]| places.first().map_or(0..0, |first| first.0..first.0 + places.len());
        for (sum, map) in sums.iter_mut().zip([&look.maps.lines, &look.maps.circles, &look.maps.corners]) {
            match Arc::ptr_eq(look, &looks[0].0) {
                true => sum.add_own(map, span(&columns), span(&rows), *weight as f32),
                false => sum.add(map, &columns, &rows, *weight as f32),
            }
        }
        for y in span(&rows) {
            weights.values[y * base.size[0]..][span(&columns)]
                .iter_mut()
                .for_each(|sum| *sum += *weight as f32);
        }
    }
    for sum in &mut sums {
        sum.values
            .iter_mut()
            .zip(&weights.values)
            .for_each(|(sum, weight)| *sum /= weight.max(f32::MIN_POSITIVE));
    }
    sums
}
