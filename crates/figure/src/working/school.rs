//! The arguments for the other school questions.

use std::collections::BTreeMap;

use super::measures::{self, MOST_NUMBERED};
use super::shapes::MOST_LISTED;
use super::{Drawing, Group, MOST_TERMS, Sketch, Term, Working, is, noun, pairs, pretty};
use crate::count::school::arms;
use crate::count::school::cubes::Stack;
use crate::count::school::routes::Routes;
use crate::count::school::shading::{Shading, Share};
use crate::count::{Condition, Finding, Outline, Part, Shape, Size, Tally};
use crate::figure::Figure;
use crate::geometry::{Point, Segment};
use crate::text::number;

/// None for a closed shape.
pub fn working(figure: &Figure, tally: &Tally) -> Option<Working> {
    Some(match (tally.shape()?, tally.finding()) {
        (_, Some(Finding::Stack(stack))) if tally.conditions().is_empty() => of_stack(stack, tally),
        (_, Some(Finding::Stack(_))) => by_layer(tally),
        (_, Some(Finding::Area(area))) => measures::of_area(area, tally),
        (_, Some(Finding::Routes(routes))) => of_routes(routes),
        (_, Some(Finding::Shading(shading))) => of_shading(
            shading,
            if tally.conditions() == [Condition::Unshaded] { "unshaded" } else { "shaded" },
        ),
        (Shape::Line, _) => {
            by_direction(tally, "Count each straight line once, from end to end, whatever crosses it.")
        }
        (Shape::Match, _) => {
            by_direction(tally, "Take each side of a cell for one match, and count them by direction.")
        }
        (Shape::Perimeter, _) => {
            by_direction(tally, "Count the sides of cells all round the border, by direction.")
        }
        (Shape::Angle, _) if !tally.conditions().is_empty() && tally.total() <= MOST_LISTED => {
            measures::by_corner(tally)
        }
        (Shape::Corner | Shape::Region, _) => one_by_one(tally),
        (Shape::Segment, _) => {
            let lines = figure.runs().iter().enumerate().map(|(run, &line)| {
                let points = figure.points_on(run).len();
                Site { size: points, count: pairs(points).0, parts: vec![Part::Segment(line)] }
            });
            by_site(lines, tally, ["line", "points", "Any two points on one line make a segment."])?
        }
        (Shape::Angle, _) => {
            let corners = arms(figure).into_iter().zip(figure.corners()).map(|(arms, &at)| {
                let straight = (0..arms.len())
                    .filter(|&k| arms[..k].iter().any(|other| other.run == arms[k].run))
                    .count();
                let count = pairs(arms.len()).0 - straight as u64;
                Site {
                    size: arms.len(),
                    count,
                    parts: arms.iter().map(|arm| Part::Segment(Segment::new(at, arm.end))).collect(),
                }
            });
            by_site(
                corners,
                tally,
                [
                    "corner",
                    "rays",
                    "Any two rays from one corner make an angle, unless they make a straight line.",
                ],
            )?
        }
        _ => return None,
    })
}

/// A line with so many points, or a corner with so many rays, and the pairs of those that count.
struct Site {
    size: usize,
    count: u64,
    parts: Vec<Part>,
}

/// None if only some are wanted.
fn by_site(
    sites: impl Iterator<Item = Site>,
    tally: &Tally,
    [site, members, rule]: [&str; 3],
) -> Option<Working> {
    let mut alike: BTreeMap<_, Vec<Site>> = BTreeMap::new();
    sites
        .filter(|site| site.count > 0)
        .for_each(|site| alike.entry((site.size, site.count)).or_default().push(site));
    let mut working = Working::bare(vec![rule.to_owned()], String::new(), 0);
    let mut sums = Vec::new();
    for (&(size, count), sites) in &alike {
        let (times, nouns) = (sites.len(), noun(tally, count));
        working.total += count * times as u64;
        if alike.len() == 1 && times == 1 && count == pairs(size).0 && size <= MOST_TERMS {
            working.steps.push(format!(
                "Of {size} {members}, the first pairs with {} others, the next with one fewer, and so on.",
                size - 1
            ));
            sums.extend((1..size).rev().map(|left| left.to_string()));
            working.sketches = by_size(tally);
            break;
        }
        let group = format!("{} {site}{}", number(times as u64), if times == 1 { "" } else { "s" });
        working.steps.push(format!(
            "A {site} with {size} {members} has {} {nouns}, and there {} {group} like that.",
            number(count),
            is(times as u64)
        ));
        sums.push(if times == 1 { count.to_string() } else { format!("{times}*{count}") });
        let drawing =
            Drawing::Lit(sites.iter().take(MOST_NUMBERED).flat_map(|site| site.parts.clone()).collect());
        working.sketches.push(Sketch {
            amount: pretty(&sums[sums.len() - 1]),
            caption: format!("{group} with {size} {members}"),
            drawing,
        });
    }
    working.sketches.truncate(2 * MOST_TERMS);
    (working.total == tally.total()).then(|| Working { sum: sums.join(" + "), ..working })
}

fn by_size(tally: &Tally) -> Vec<Sketch> {
    let sketch = |(place, size): (usize, &Size)| {
        let parts = tally.outlines().find(|outline| outline.size == place)?.parts;
        Some(Sketch { amount: number(size.count), caption: size.label.clone(), drawing: Drawing::Lit(parts) })
    };
    tally.sizes().iter().enumerate().filter_map(sketch).collect()
}

fn by_direction(tally: &Tally, plan: &str) -> Working {
    const WAYS: [&str; 4] = ["across", "down", "rising", "falling"];
    /// The sine within which a line is level or upright.
    const SLACK: f64 = 0.05;
    let mut ways: BTreeMap<usize, Vec<Outline>> = BTreeMap::new();
    for outline in tally.outlines() {
        let [Part::Segment(run)] = outline.parts[..] else { continue };
        let Point { x, y } = (run.to - run.from).unit();
        let way = if y.abs() < SLACK {
            0
        } else if x.abs() < SLACK {
            1
        } else {
            2 + usize::from(x * y > 0.0)
        };
        ways.entry(way).or_default().push(outline);
    }
    let term = |(way, outlines): (usize, Vec<Outline>)| {
        Term::counted(Group { label: WAYS[way].to_owned(), outlines }, WAYS[way])
    };
    let mut working = Working::adding(plan, ways.into_iter().map(term).collect());
    for (sketch, group) in working.sketches.iter_mut().zip(&working.groups) {
        sketch.drawing =
            Drawing::Lit(group.outlines.iter().flat_map(|outline| outline.parts.clone()).collect());
    }
    if tally.conditions().is_empty() && tally.shape() == Some(Shape::Line) {
        return working;
    }
    Working { labels: one_by_one(tally).labels, ..working }
}

/// Only some cubes of a stack.
fn by_layer(tally: &Tally) -> Working {
    let term = |(place, size): (usize, &Size)| {
        let outlines = tally.outlines().filter(|outline| outline.size == place).collect();
        Term::counted(Group { label: format!("in {}", size.label), outlines }, &format!("in {}", size.label))
    };
    let plan = "Count layer by layer, from the floor. A cube that is off the floor has another below it.";
    let mut working = Working::adding(plan, tally.sizes().iter().enumerate().map(term).collect());
    for (sketch, group) in working.sketches.iter_mut().zip(&working.groups) {
        sketch.drawing =
            Drawing::Lit(group.outlines.iter().flat_map(|outline| outline.parts.clone()).collect());
    }
    working
}

fn one_by_one(tally: &Tally) -> Working {
    let total = tally.total();
    let mut outlines =
        Vec::from_iter(tally.outlines().take(MOST_LISTED as usize).filter(|_| total <= MOST_NUMBERED as u64));
    outlines.sort_by_cached_key(Outline::reading_order);
    let steps =
        vec![format!("Number the {} one by one, so that none is missed or counted twice.", noun(tally, 2))];
    let labels = outlines
        .iter()
        .zip(1_u64..)
        .filter_map(|(outline, nth)| Some((outline.middle()?, nth.to_string())))
        .collect();
    Working { labels, ..Working::bare(steps, total.to_string(), total) }
}

fn of_routes(routes: &Routes) -> Working {
    let Some(&(end, total)) = routes.numbers.last() else {
        return Working::bare(
            vec!["No line leads from the one corner to the other.".to_owned()],
            "0".to_owned(),
            0,
        );
    };
    let number_at =
        |at: Point| routes.numbers.iter().rfind(|corner| corner.0 == at).map(|corner| corner.1.to_string());
    let last = Vec::from_iter(
        routes.sides.iter().filter(|side| side.to == end).filter_map(|side| number_at(side.from)),
    );
    let steps = [
        "Write 1 at the start.",
        "At each corner on a shortest route, add up the numbers at the corners that lead to it.",
        "The number at the end counts the routes.",
    ];
    let sum = if last.is_empty() { total.to_string() } else { last.join(" + ") };
    let drawing = Drawing::Lit(routes.sides.iter().copied().map(Part::Segment).collect());
    Working {
        labels: routes
            .numbers
            .iter()
            .filter(|_| routes.numbers.len() <= MOST_NUMBERED)
            .map(|&(at, routes)| (at, routes.to_string()))
            .collect(),
        sketches: vec![Sketch { amount: number(total), caption: "along these lines".to_owned(), drawing }],
        ..Working::bare(steps.map(str::to_owned).into(), sum, total)
    }
}

fn of_stack(stack: &Stack, tally: &Tally) -> Working {
    let mut working = Working::bare(
        vec!["Count layer by layer. A cube that is off the floor has another below it.".to_owned()],
        String::new(),
        tally.total(),
    );
    working.sketches.push(Sketch {
        amount: "From above".to_owned(),
        caption: "the height of each column".to_owned(),
        drawing: Drawing::Table(stack.plan()),
    });
    for (level, size) in tally.sizes().iter().enumerate() {
        let columns = || stack.columns.iter().filter(move |column| column.shown.len() > level);
        let hidden = columns().filter(|column| !column.shown[level]).count();
        let hidden = if hidden == 0 { String::new() } else { format!(", {hidden} of them hidden") };
        working.steps.push(format!("Layer {} has {}{hidden}.", level + 1, size.count));
        let drawing =
            Drawing::Lit(columns().map(|column| Part::Polygon(stack.top(column, level).into())).collect());
        working.sketches.push(Sketch {
            amount: number(size.count),
            caption: format!("{}{hidden}", size.label),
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
        sum: Vec::from_iter(tally.sizes().iter().map(|size| size.count.to_string())).join(" + "),
        ..working
    }
}

fn of_shading(Shading { pieces, share, cells }: &Shading, shaded: &str) -> Working {
    let mut alike: Vec<(Share, Vec<Part>)> = Vec::new();
    for (corners, own) in pieces {
        let place =
            alike.iter().position(|known| known.0.to_string() == own.to_string()).unwrap_or(alike.len());
        alike.resize(alike.len().max(place + 1), (*own, Vec::new()));
        alike[place].1.push(Part::Polygon(corners.clone()));
    }
    let term = |(own, parts): &(Share, Vec<Part>)| {
        if parts.len() == 1 { own.to_string() } else { format!("{}*{own}", parts.len()) }
    };
    let step = |(own, parts): &(Share, Vec<Part>)| match parts.len() {
        1 => format!("One {shaded} piece is {own} of the figure."),
        count => format!("{count} {shaded} pieces are {own} of the figure each."),
    };
    let sketch = |kind: &(Share, Vec<Part>)| Sketch {
        amount: pretty(&term(kind)),
        caption: "of the figure".to_owned(),
        drawing: Drawing::Lit(kind.1.clone()),
    };
    let area = cells.map(|cells| format!("The {shaded} area is that of {} cells.", Share::new(cells, false)));
    let steps = alike.iter().map(step).chain([format!("Together, {share} is {shaded}.")]).chain(area);
    let middle = |corners: &[Point]| Outline { size: 0, parts: vec![Part::Polygon(corners.into())] }.middle();
    Working {
        sketches: alike.iter().take(MOST_TERMS).map(sketch).collect(),
        labels: pieces
            .iter()
            .take(MOST_NUMBERED)
            .filter_map(|(corners, own)| Some((middle(corners)?, own.to_string())))
            .collect(),
        result: Some(share.to_string()),
        ..Working::bare(
            steps.collect(),
            if alike.is_empty() {
                "0".to_owned()
            } else {
                Vec::from_iter(alike.iter().map(term)).join(" + ")
            },
            pieces.len() as u64,
        )
    }
}
