//! Exports the samples on which the three classifiers are fitted: their inputs, and where each lies in the picture.
//! `models/training/lines/samples.py` gives them their labels.

use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::vision::classify::{EdgeCandidates, Observations, SideFeatures};
use crate::vision::edges::Edges;
use crate::vision::fusion;
use crate::vision::graph::Graph;
use crate::vision::heatmaps::{FusedHeatmaps, LINE_WIDTH_PX, Pass};
use crate::vision::trace::TracedCurves;
use crate::vision::{ReadContext, ReadOptions, reader};
use gridcount_figure::geometry::{Point, Segment};
use gridcount_picture::Picture;

/// Rough limit on the samples of each kind from one pass. A higher value lets a hard scene swamp the rest; a lower
/// one needs more scenes.
const MAX_SAMPLES: usize = 96;

/// The samples from each of up to `max_passes` over `picture`.
///
/// The network seldom misses a line in the scenes that it learned from, so a classifier fitted on those alone would
/// never trust the edge detector. Given a `seed`, one more entry has some of the network's lines erased.
pub fn classifier_samples(picture: &Picture, max_passes: usize, seed: Option<u64>) -> Vec<Value> {
    let options = ReadOptions::default();
    let mut samples = Vec::new();
    let gather = |context: ReadContext| {
        let mut all_observations = Vec::new();
        let reading = reader::read_observed(picture, context, &mut |observations, _| {
            all_observations.push(observations.clone());
            if all_observations.len() == max_passes {
                options.cancel.cancel();
            }
        });
        let edges = Edges::find(picture, context);
        if let Some(mut rng) = seed.filter(|_| !all_observations.is_empty()).map(Rng::with_seed) {
            let fused = with_lines_erased(&all_observations[rng.usize(..all_observations.len())], &mut rng);
            all_observations.push(Observations::new(fused, picture, &edges));
        }
        samples = all_observations.iter().map(|observations| samples_of(observations, &edges)).collect();
        reading
    };
    ReadContext::run(picture, &options, gather).ok();
    samples
}

/// The fused heatmaps of `observations`, as if the network had missed some whole lines, or all that lies in one
/// place.
fn with_lines_erased(observations: &Observations, rng: &mut Rng) -> FusedHeatmaps {
    let lines = &observations.curves.lines;
    let fraction = rng.f64().powi(2).max(0.1);
    let remainder = (0.4 * rng.f32() - 0.2).max(0.0);
    let strokes =
        lines.iter().flat_map(|line| line.intervals.iter().map(|ends| ends.map(|end| line.at(end))));
    let mut strokes: Vec<_> = strokes.map(|ends| observations.place(ends)).collect();
    match rng.choice(&strokes).filter(|_| rng.bool()).copied() {
        Some(near) => strokes.retain(|stroke| {
            stroke.length() < 1.2 * near.length() && stroke.distance(near.middle()) < 1.2 * near.length()
        }),
        None => strokes.retain(|_| rng.f64() < fraction),
    }
    let erase = |(pass, weight): &(Arc<Pass>, f64)| {
        let mut pass = Pass::clone(pass);
        for stroke in &strokes {
            let stroke = Segment::new(pass.canvas.to_canvas(stroke.from), pass.canvas.to_canvas(stroke.to));
            for map in [&mut pass.maps.lines, &mut pass.maps.corners] {
                map.update_near(stroke, 1.2 * LINE_WIDTH_PX, |value| value.min(remainder));
            }
        }
        (Arc::new(pass), *weight)
    };
    FusedHeatmaps::from_weighted(observations.fused.passes.iter().map(erase).collect())
}

/// The samples of all three classifiers from one set of observations.
fn samples_of(observations: &Observations, edges: &Edges) -> Value {
    let canvas = observations.canvas();
    let lines = &observations.curves.lines;
    let point = |p: Point| Some(canvas.to_picture(p)).map(|p| [p.x, p.y]);
    let mut names = json!({});
    let mut sample = |kind: &str, place: Value, inputs: Vec<(&str, f64)>| {
        let (labels, values): (Vec<_>, Vec<_>) =
            inputs.into_iter().map(|(name, value)| (name, value as f32)).unzip();
        if names[kind].is_null() {
            names[kind] = json!(labels);
        }
        json!({"place": place, "inputs": values})
    };
    let some_of = |count: usize| (0..count).step_by(1 + count / MAX_SAMPLES);

    let edges = edges.on_canvas(canvas);
    let traced = TracedCurves::trace(&observations.fused.maps, canvas.bounds(), &fusion::ruled_lines(&edges));
    let edge_candidates =
        EdgeCandidates::new(&observations.fused, &observations.detail_image, &edges, &traced.lines);
    let candidate = |index: usize| {
        let Segment { from, to } = edge_candidates.candidates[index].segment;
        let polyline = (0..=10).map(|step| point(from.towards(to, f64::from(step) / 10.0)));
        sample("edges", json!(polyline.collect::<Vec<_>>()), edge_candidates.features(index))
    };
    let candidates: Vec<_> = some_of(edge_candidates.candidates.len()).map(candidate).collect();

    let mut meetings = Vec::new();
    let graph = Graph::new(lines, &observations.crossings, |meeting| {
        let parts = meeting.parts.map(|part| {
            let directions = part.lines.iter().map(|&l| lines[l].tangent(lines[l].position(part.at)).along);
            let directions: Vec<_> = directions.map(|direction| [direction.x, direction.y]).collect();
            json!({"at": point(part.at), "ways": directions})
        });
        meetings.push(sample("meetings", json!(parts), observations.meeting_features(meeting)));
        observations.meeting_log_odds(meeting) > 0.0
    });
    let meetings: Vec<_> = some_of(meetings.len()).map(|index| meetings[index].take()).collect();

    let spans = SideFeatures::new(observations, &graph, None);
    let side = |span: usize| {
        let polyline = graph.polyline(span, lines).into_iter().map(point);
        sample("sides", json!(polyline.collect::<Vec<_>>()), spans.features(span))
    };
    let sides: Vec<_> = some_of(graph.spans.len()).map(side).collect();
    let scale = observations.fused.scale();
    json!({"scale": scale, "names": names, "edges": candidates, "meetings": meetings, "sides": sides})
}
