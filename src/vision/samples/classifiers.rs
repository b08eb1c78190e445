//! The samples on which the classifiers are fitted: their inputs, and where each lies in the picture.
//! `models/training/lines/samples.py` gives them their labels.

use std::sync::Arc;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::vision::edges::Edges;
use crate::vision::evidence::{Evidence, LINE_WIDTH, Look};
use crate::vision::graph::Graph;
use crate::vision::judge::{Case, Screening, Spans};
use crate::vision::trace::Tracing;
use crate::vision::{ReadOptions, Setting, looking};
use gridcount_figure::geometry::{Point, Segment};
use gridcount_picture::Picture;

/// The most samples of each kind from one pass, or a hard scene would swamp the rest.
const MAX_SAMPLES: usize = 96;

/// The samples from each of up to `max_passes` over `picture`.
///
/// The network seldom misses a line in the scenes that it learned from, so a classifier fitted on those alone would
/// never trust the edge detector. Given a `seed`, one more entry has some of the network's lines erased.
pub fn classifier_samples(picture: &Picture, max_passes: usize, seed: Option<u64>) -> Vec<Value> {
    let options = ReadOptions::default();
    let mut samples = Vec::new();
    let gather = |setting: Setting| {
        let mut cases = Vec::new();
        let reading = looking::read_watched(picture, setting, &mut |case, _| {
            cases.push(case.clone());
            if cases.len() == max_passes {
                options.cancel.cancel();
            }
        });
        let edges = Edges::find(picture, setting);
        if let Some(mut rng) = seed.filter(|_| !cases.is_empty()).map(Rng::with_seed) {
            let evidence = with_lines_erased(&cases[rng.usize(..cases.len())], &mut rng);
            cases.push(Case::new(evidence, picture, &edges));
        }
        samples = cases.iter().map(|case| of_case(case, &edges)).collect();
        reading
    };
    Setting::with(picture, &options, gather).ok();
    samples
}

/// The evidence of `case`, as if the network had missed some whole lines, or all that lies in one place.
fn with_lines_erased(case: &Case, rng: &mut Rng) -> Evidence {
    let lines = &case.tracing.lines;
    let (share, remainder) = (rng.f64().powi(2).max(0.1), (0.4 * rng.f32() - 0.2).max(0.0));
    let strokes =
        lines.iter().flat_map(|line| line.stretches.iter().map(|ends| ends.map(|end| line.at(end))));
    let mut strokes: Vec<_> = strokes.map(|ends| case.place(ends)).collect();
    match rng.choice(&strokes).filter(|_| rng.bool()).copied() {
        Some(near) => strokes.retain(|stroke| {
            stroke.length() < 1.2 * near.length() && stroke.distance(near.middle()) < 1.2 * near.length()
        }),
        None => strokes.retain(|_| rng.f64() < share),
    }
    let erase = |(look, weight): &(Arc<Look>, f64)| {
        let mut look = Look::clone(look);
        for stroke in &strokes {
            let stroke = Segment::new(look.canvas.to_canvas(stroke.from), look.canvas.to_canvas(stroke.to));
            for map in [&mut look.maps.lines, &mut look.maps.corners] {
                map.change_near(stroke, 1.2 * LINE_WIDTH, |value| value.min(remainder));
            }
        }
        (Arc::new(look), *weight)
    };
    Evidence::weighed(case.evidence.looks.iter().map(erase).collect())
}

fn of_case(case: &Case, edges: &Edges) -> Value {
    let (canvas, lines) = (case.canvas(), &case.tracing.lines);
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

    let (edges, traced) = (edges.on(canvas), Tracing::of(&case.evidence.maps, canvas.bounds()));
    let screening = Screening::new(&case.evidence, &case.close_up, &edges, &traced.lines);
    let candidate = |index: usize| {
        let Segment { from, to } = screening.candidates[index].segment;
        let course = (0..=10).map(|step| point(from.towards(to, f64::from(step) / 10.0)));
        sample("edges", json!(course.collect::<Vec<_>>()), screening.inputs(index))
    };
    let candidates: Vec<_> = some_of(screening.candidates.len()).map(candidate).collect();

    let mut meetings = Vec::new();
    let graph = Graph::new(lines, &case.crossings, |meeting| {
        let parts = meeting.parts.map(|part| {
            let ways = part.lines.iter().map(|&l| lines[l].tangent(lines[l].position(part.at)).along);
            json!({"at": point(part.at), "ways": ways.map(|way| [way.x, way.y]).collect::<Vec<_>>()})
        });
        meetings.push(sample("meetings", json!(parts), case.meeting_inputs(meeting)));
        case.meeting_log_odds(meeting) > 0.0
    });
    let meetings: Vec<_> = some_of(meetings.len()).map(|index| meetings[index].take()).collect();

    let spans = Spans::of(case, &graph, None);
    let side = |span: usize| {
        let course = graph.course(span, lines).into_iter().map(point);
        sample("sides", json!(course.collect::<Vec<_>>()), spans.inputs(span))
    };
    let sides: Vec<_> = some_of(graph.spans.len()).map(side).collect();
    json!({"scale": case.evidence.scale(), "names": names, "edges": candidates, "meetings": meetings, "sides": sides})
}
