//! The edge stage against imageproc's Canny, on a grainy grid of 1200 by 900 pixels.
//!
//! Both sides smooth the picture, take its gradient and thin it. Canny is handed a grey picture; ours
//! starts from RGB, works in colour and places each edge to a fraction of a pixel. Each uses one thread.

// The stage is private to the library, so its files are compiled in here, with parts that go unused.
#![allow(dead_code, unused_imports)]

#[path = "../src/geometry/mod.rs"]
mod geometry;

#[path = "../src/vision"]
mod vision {
    pub mod ink {
        pub mod canvas;
        pub mod colour;
        pub mod edge_map;
        pub mod edges;
        pub mod pixels;
        pub mod sweep;
    }
}

use criterion::Criterion;
use geometry::{Bounds, Point};
use image::{Rgb, RgbImage, imageops};
use vision::ink::canvas::{Canvas, View};
use vision::ink::edges;

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let picture = RgbImage::from_fn(1200, 900, |x, y| {
        let on_line = (x + y / 8) % 100 < 3 || (y + 1200 - x / 8) % 100 < 3;
        Rgb([if on_line { 40 } else { 200 } + random.u8(..8); 3])
    });
    let grey = imageops::grayscale(&picture);
    let region = Bounds { min: Point::default(), max: Point::new(1200.0, 900.0) };
    let view = View { region, side: 1200.0, smoothing: 1, widest: 0.0 };

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("edges at 1200 px");
    group
        .bench_function("imageproc canny", |bench| bench.iter(|| imageproc::edges::canny(&grey, 20.0, 60.0)));
    group
        .bench_function("canvas and edges", |bench| bench.iter(|| edges::find(&Canvas::new(&picture, view))));
    let canvas = Canvas::new(&picture, view);
    group.bench_function("edges alone", |bench| bench.iter(|| edges::find(&canvas)));
    group.finish();
    criterion.final_summary();
}
