//! Resolves a CSS value to a form that resvg understands: no `var()` or `calc()`, colours in hex, lengths in pixels.

use std::collections::HashMap;
use std::rc::Rc;

use csscolorparser::Color;
use cssparser::{ParseError, Parser, ToCss, Token};

use super::style_sheet::remaining_text;
use super::user_space::DEFAULT_FONT_SIZE_PX;

/// Deepest nesting of functions and variables, which also ends a cycle of variables. A higher value takes more stack;
/// with a lower one, a deeply nested value is treated as unset.
const MAX_NESTING_DEPTH: usize = 32;
/// Largest number of bytes written while resolving one value. Each variable can double them, so a higher value costs
/// time and memory; with a lower one, a long value is treated as unset.
const MAX_VALUE_BYTES: usize = 1 << 20;

/// The custom properties that one element sets, and those of its ancestors.
pub struct Variables {
    pub values: HashMap<String, String>,
    pub outer: Option<Rc<Variables>>,
}

/// Resolves values in the context of one element.
pub struct Resolver<'a> {
    pub variables: Option<&'a Variables>,
    pub current_colour: &'a str,
    pub is_dark: bool,
    /// How many bytes have been written.
    pub written: usize,
}

impl<'a> Resolver<'a> {
    /// Resolves a value, leaving unknown functions as they are. Returns `None` if it needs a variable that is not set,
    /// or exceeds a limit.
    pub fn resolve(&mut self, value: &str) -> Option<String> {
        self.rewrite(&mut Parser::new(value), self.variables, 0)
    }

    fn rewrite(
        &mut self,
        input: &mut Parser,
        variables: Option<&'a Variables>,
        depth: usize,
    ) -> Option<String> {
        let (mut resolved, mut is_valid) = (String::new(), depth < MAX_NESTING_DEPTH);
        while let Ok(token) = input.next_including_whitespace().cloned() {
            let word = match token {
                _ if !is_valid => None,
                Token::Function(name) => {
                    self.function(&name.to_ascii_lowercase(), input, variables, depth + 1)
                }
                Token::ParenthesisBlock => self.function("", input, variables, depth + 1),
                Token::Dimension { value, ref unit, .. }
                    if let Some((factor, unit)) = canonical_unit(unit) =>
                {
                    Some(format!("{}{unit}", value * factor))
                }
                Token::Ident(word) => Some(self.keyword(&word.to_ascii_lowercase(), depth)),
                token => Some(token.to_css_string()),
            };
            self.written += word.as_ref().map_or(1, String::len);
            is_valid = word.is_some() && self.written < MAX_VALUE_BYTES;
            resolved.extend(word);
        }
        is_valid.then(|| resolved.trim().to_owned())
    }

    /// Replaces system colours, and `currentcolor` inside a function, by actual colours.
    fn keyword(&self, word: &str, depth: usize) -> String {
        let [background, foreground] = if self.is_dark { ["#121212", "white"] } else { ["white", "black"] };
        match word {
            "currentcolor" if depth > 0 => self.current_colour,
            "currentcolor" => "currentColor",
            "canvas" | "field" | "window" | "buttonface" => background,
            "canvastext" | "fieldtext" | "windowtext" | "buttontext" | "buttonborder" => foreground,
            word => word,
        }
        .to_owned()
    }

    fn function(
        &mut self,
        name: &str,
        input: &mut Parser,
        variables: Option<&'a Variables>,
        depth: usize,
    ) -> Option<String> {
        let text = input.parse_nested_block(|inner| Ok::<_, ParseError<()>>(remaining_text(inner))).ok()?;
        if name == "var" {
            return self.variable(&mut Parser::new(text), variables, depth);
        }
        let inner = self.rewrite(&mut Parser::new(text), variables, depth)?;
        let call = format!("{name}({inner})");
        let known = match (name, &arguments(&inner)[..]) {
            ("url", _) => Some(format!("url({})", inner.trim_matches('"'))),
            ("light-dark", &[light, dark]) => Some(if self.is_dark { dark } else { light }.to_owned()),
            ("color-mix", &[_, first, second] | &[first, second]) => mix_colours(first, second).map(to_hex),
            ("calc" | "", &[sum]) => evaluate_calc(sum).map(|(number, unit)| format!("{number}{unit}")),
            _ => csscolorparser::parse(&call).ok().map(to_hex),
        };
        Some(known.unwrap_or(call))
    }

    fn variable(
        &mut self,
        input: &mut Parser,
        variables: Option<&'a Variables>,
        depth: usize,
    ) -> Option<String> {
        let name = input.expect_ident_cloned().ok()?;
        let mut scopes = std::iter::successors(variables, |scope| scope.outer.as_deref());
        // Variables within a variable's value are looked up from the element that sets it.
        let set = scopes.find_map(|scope| Some((scope.values.get(&*name)?, scope)));
        set.filter(|(value, _)| *value != "initial")
            .and_then(|(value, scope)| self.rewrite(&mut Parser::new(value), Some(scope), depth))
            .or_else(|| input.expect_comma().ok().and_then(|()| self.rewrite(input, variables, depth)))
    }
}

/// Returns the factor that converts a unit to pixels or degrees, and the resulting unit.
fn canonical_unit(unit: &str) -> Option<(f32, &'static str)> {
    Some(match &*unit.to_ascii_lowercase() {
        "px" => (1.0, "px"),
        "rem" => (DEFAULT_FONT_SIZE_PX, "px"),
        "in" => (96.0, "px"),
        "cm" => (96.0 / 2.54, "px"),
        "mm" => (96.0 / 25.4, "px"),
        "pt" => (96.0 / 72.0, "px"),
        "deg" => (1.0, "deg"),
        "grad" => (0.9, "deg"),
        "rad" => (1_f32.to_degrees(), "deg"),
        "turn" => (360.0, "deg"),
        _ => return None,
    })
}

fn arguments(text: &str) -> Vec<&str> {
    Parser::new(text)
        .parse_comma_separated_ignoring_errors(|one| Ok::<_, ParseError<()>>(remaining_text(one)))
}

fn to_hex(colour: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour.clamp().to_rgba8()))
}

/// Evaluates `color-mix()` for two colours with optional percentages. It always mixes in sRGB, which only shifts the
/// shade.
fn mix_colours(first: &str, second: &str) -> Option<Color> {
    let part = |text: &str| {
        let (shares, colour): (Vec<_>, Vec<_>) =
            text.split_whitespace().partition(|word| word.ends_with('%'));
        let share = shares.first().and_then(|share| share.trim_end_matches('%').parse::<f32>().ok());
        Some((csscolorparser::parse(&colour.join(" ")).ok()?.to_array(), share.map(|share| share / 100.0)))
    };
    let ((first, first_share), (second, second_share)) = (part(first)?, part(second)?);
    let first_share = first_share.unwrap_or(1.0 - second_share.unwrap_or(0.5));
    let second_share = second_share.unwrap_or(1.0 - first_share);
    let weights = [first[3] * first_share, second[3] * second_share];
    let alpha = weights[0] + weights[1];
    let [red, green, blue] =
        [0, 1, 2].map(|c| (first[c] * weights[0] + second[c] * weights[1]) / alpha.max(f32::MIN_POSITIVE));
    Some(Color::new(red, green, blue, alpha / (first_share + second_share).max(1.0)))
}

/// Splits a dimension such as `2px` into its number and its unit.
fn parse_dimension(word: &str) -> Option<(f32, &str)> {
    let number = word.trim_end_matches(|character: char| character.is_ascii_alphabetic() || character == '%');
    Some((number.parse().ok()?, &word[number.len()..]))
}

/// Evaluates a `calc()` expression whose brackets are already resolved. CSS requires spaces around `+` and `-`.
fn evaluate_calc(sum: &str) -> Option<(f32, String)> {
    let spaced = sum.replace('*', " * ").replace('/', " / ");
    let words: Vec<_> = ["+"].into_iter().chain(spaced.split_whitespace()).collect();
    let (mut terms, mut unit) = (Vec::new(), "");
    for step in words.chunks(2) {
        let (number, operand_unit) = parse_dimension(step.get(1)?)?;
        match step[0] {
            _ if !unit.is_empty() && !operand_unit.is_empty() && operand_unit != unit => return None,
            "+" => terms.push(number),
            "-" => terms.push(-number),
            "*" => *terms.last_mut()? *= number,
            "/" => *terms.last_mut()? /= number,
            _ => return None,
        }
        unit = unit.max(operand_unit);
    }
    Some((terms.iter().sum(), unit.to_owned()))
}

/// Converts a resolved CSS transform to the syntax of the `transform` attribute. Returns `None` if its units or commas
/// are not valid CSS.
pub fn transform(resolved: &str) -> Option<String> {
    let function = |text: &str| {
        let (name, inner) = text.trim().split_once('(')?;
        let needs_unit = ["translate", "rotate", "skew"].iter().any(|start| name.starts_with(start));
        let has_valid_unit = |argument: &str| {
            parse_dimension(argument.trim())
                .is_some_and(|(number, unit)| number == 0.0 || needs_unit != unit.is_empty())
        };
        if !inner.split(',').all(has_valid_unit) || name == "rotate" && inner.contains(',') {
            return None;
        }
        let inner = inner.replace("px", "").replace("deg", "");
        Some(match name {
            "translatex" => format!("translate({inner} 0)"),
            "translatey" => format!("translate(0 {inner})"),
            "scalex" => format!("scale({inner} 1)"),
            "scaley" => format!("scale(1 {inner})"),
            "rotatez" => format!("rotate({inner})"),
            "skewx" => format!("skewX({inner})"),
            "skewy" => format!("skewY({inner})"),
            _ => format!("{name}({inner})"),
        })
    };
    if resolved == "none" {
        Some("scale(1)".to_owned())
    } else {
        let functions: String = resolved.split_terminator(')').map(function).collect::<Option<_>>()?;
        functions.parse::<svgtypes::Transform>().is_ok().then_some(functions)
    }
}
