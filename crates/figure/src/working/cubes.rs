//! Explains a count of cubes layer by layer, from the floor up.

use super::{Group, Sketch, SketchContent, Term, Working};
use crate::count::school::cubes::Stack;
use crate::count::{Part, Size, Tally};
use crate::text::number;

/// The first step of each working in this module.
const INTRODUCTION: &str =
    "Count layer by layer, from the bottom. A cube that is off the floor has another below it.";

/// Counts all the cubes of a stack, and says how many of each layer are hidden.
pub fn explain_stack(stack: &Stack, tally: &Tally) -> Working {
    let mut working = Working::from_steps(vec![INTRODUCTION.to_owned()], String::new(), tally.total());
    working.sketches.push(Sketch {
        amount: "From above".to_owned(),
        caption: "the height of each column".to_owned(),
        drawing: SketchContent::Table(stack.floor_plan()),
    });
    for (level, size) in tally.sizes().iter().enumerate() {
        let columns = || stack.columns.iter().filter(move |column| column.shown.len() > level);
        let hidden = columns().filter(|column| !column.shown[level]).count();
        let hidden = if hidden == 0 { String::new() } else { format!(" ({hidden} hidden)") };
        let subject = if level == 0 { "The bottom layer".to_owned() } else { format!("Layer {}", level + 1) };
        working.steps.push(format!("{subject} has {}{hidden}.", size.count));
        let drawing = SketchContent::Highlighted(
            columns().map(|column| Part::Polygon(stack.top(column, level).into())).collect(),
        );
        working.sketches.push(Sketch {
            amount: number(size.count),
            caption: format!("{}{hidden}", layer_name(level)),
            drawing,
        });
    }
    let tops = stack.columns.iter().filter(|column| column.has_top_in_view);
    working.labels = tops
        .map(|column| {
            let [near, _, far, _] = stack.top(column, column.shown.len() - 1);
            (near.towards(far, 0.5), column.shown.len().to_string())
        })
        .collect();
    Working {
        sum: tally.sizes().iter().map(|size| size.count.to_string()).collect::<Vec<_>>().join(" + "),
        ..working
    }
}

/// Counts only the cubes that meet a condition, such as the hidden ones.
pub fn by_layer(tally: &Tally) -> Working {
    let term = |(index, size): (usize, &Size)| {
        let outlines = tally.outlines().filter(|outline| outline.size == index).collect();
        let label = match size.label.as_str() {
            "layer 1" => "in the bottom layer".to_owned(),
            layer => format!("in {layer}"),
        };
        Term::counted(Group { label: label.clone(), outlines }, &label)
    };
    let mut working = Working::from_terms(INTRODUCTION, tally.sizes().iter().enumerate().map(term).collect());
    working.highlight_whole_groups();
    working
}

/// Words for the layer at `level`, counted from 0.
fn layer_name(level: usize) -> String {
    if level == 0 { "bottom layer".to_owned() } else { format!("layer {}", level + 1) }
}
