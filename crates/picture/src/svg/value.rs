//! A CSS value in the words that resvg knows: with no variables or sums, its colours in hex, and its lengths in pixels.

use std::collections::HashMap;
use std::rc::Rc;

use csscolorparser::Color;
use cssparser::{ParseError, Parser, ToCss, Token};

use super::sheet::rest;
use super::space::FONT_SIZE;

/// Functions and variables within each other. A variable that leads back to itself ends here.
const MOST_NESTED: usize = 32;
/// The bytes of one value, with its variables written out. Each variable can double them.
const MOST_BYTES: usize = 1 << 20;

/// The custom properties that one element sets, and those of its ancestors.
pub struct Variables {
    pub own: HashMap<String, String>,
    pub outer: Option<Rc<Variables>>,
}

/// What the values of one element depend on.
pub struct Resolver<'a> {
    pub variables: Option<&'a Variables>,
    pub current_colour: &'a str,
    pub is_dark: bool,
    /// How many bytes have been written.
    pub written: usize,
}

impl<'a> Resolver<'a> {
    /// None if it needs a variable that is not set. A function that is not known stays as it is.
    pub fn plain(&mut self, value: &str) -> Option<String> {
        self.rewrite(&mut Parser::new(value), self.variables, 0)
    }

    fn rewrite(
        &mut self,
        input: &mut Parser,
        variables: Option<&'a Variables>,
        depth: usize,
    ) -> Option<String> {
        let (mut plain, mut is_whole) = (String::new(), depth < MOST_NESTED);
        while let Ok(token) = input.next_including_whitespace().cloned() {
            let word = match token {
                _ if !is_whole => None,
                Token::Function(name) => {
                    self.function(&name.to_ascii_lowercase(), input, variables, depth + 1)
                }
                Token::ParenthesisBlock => self.function("", input, variables, depth + 1),
                Token::Dimension { value, ref unit, .. } if let Some((factor, unit)) = common_unit(unit) => {
                    Some(format!("{}{unit}", value * factor))
                }
                Token::Ident(word) => Some(self.keyword(&word.to_ascii_lowercase(), depth)),
                token => Some(token.to_css_string()),
            };
            self.written += word.as_ref().map_or(1, String::len);
            is_whole = word.is_some() && self.written < MOST_BYTES;
            plain.extend(word);
        }
        is_whole.then(|| plain.trim().to_owned())
    }

    fn keyword(&self, word: &str, depth: usize) -> String {
        let [paper, ink] = if self.is_dark { ["#121212", "white"] } else { ["white", "black"] };
        match word {
            "currentcolor" if depth > 0 => self.current_colour,
            "currentcolor" => "currentColor",
            "canvas" | "field" | "window" | "buttonface" => paper,
            "canvastext" | "fieldtext" | "windowtext" | "buttontext" | "buttonborder" => ink,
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
        let text = input.parse_nested_block(|inner| Ok::<_, ParseError<()>>(rest(inner))).ok()?;
        if name == "var" {
            return self.variable(&mut Parser::new(text), variables, depth);
        }
        let inner = self.rewrite(&mut Parser::new(text), variables, depth)?;
        let whole = format!("{name}({inner})");
        let known = match (name, &arguments(&inner)[..]) {
            ("url", _) => Some(format!("url({})", inner.trim_matches('"'))),
            ("light-dark", &[light, dark]) => Some(if self.is_dark { dark } else { light }.to_owned()),
            ("color-mix", &[_, first, second] | &[first, second]) => mixed(first, second).map(hex),
            ("calc" | "", &[sum]) => amount_of_sum(sum).map(|(number, unit)| format!("{number}{unit}")),
            _ => csscolorparser::parse(&whole).ok().map(hex),
        };
        Some(known.unwrap_or(whole))
    }

    fn variable(
        &mut self,
        input: &mut Parser,
        variables: Option<&'a Variables>,
        depth: usize,
    ) -> Option<String> {
        let name = input.expect_ident_cloned().ok()?;
        let mut scopes = std::iter::successors(variables, |scope| scope.outer.as_deref());
        // A variable's own variables are those of the element that sets it.
        let set = scopes.find_map(|scope| Some((scope.own.get(&*name)?, scope)));
        set.filter(|(value, _)| *value != "initial")
            .and_then(|(value, scope)| self.rewrite(&mut Parser::new(value), Some(scope), depth))
            .or_else(|| input.expect_comma().ok().and_then(|()| self.rewrite(input, variables, depth)))
    }
}

/// The factor that turns a unit into pixels or degrees.
fn common_unit(unit: &str) -> Option<(f32, &'static str)> {
    Some(match &*unit.to_ascii_lowercase() {
        "px" => (1.0, "px"),
        "rem" => (FONT_SIZE, "px"),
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
    Parser::new(text).parse_comma_separated_ignoring_errors(|one| Ok::<_, ParseError<()>>(rest(one)))
}

fn hex(colour: Color) -> String {
    format!("#{:08x}", u32::from_be_bytes(colour.clamp().to_rgba8()))
}

/// Two colours, each perhaps with its percentage. They are mixed in sRGB whatever is asked, which only shifts the shade.
fn mixed(first: &str, second: &str) -> Option<Color> {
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

/// A number and its unit.
fn amount(word: &str) -> Option<(f32, &str)> {
    let number = word.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic() || symbol == '%');
    Some((number.parse().ok()?, &word[number.len()..]))
}

/// Of a sum of products whose brackets are worked out already. CSS has spaces around each `+` and `-`.
fn amount_of_sum(sum: &str) -> Option<(f32, String)> {
    let spaced = sum.replace('*', " * ").replace('/', " / ");
    let words = Vec::from_iter(["+"].into_iter().chain(spaced.split_whitespace()));
    let (mut terms, mut unit) = (Vec::new(), "");
    for step in words.chunks(2) {
        let (number, own) = amount(step.get(1)?)?;
        match step[0] {
            _ if !unit.is_empty() && !own.is_empty() && own != unit => return None,
            "+" => terms.push(number),
            "-" => terms.push(-number),
            "*" => *terms.last_mut()? *= number,
            "/" => *terms.last_mut()? /= number,
            _ => return None,
        }
        unit = unit.max(own);
    }
    Some((terms.iter().sum(), unit.to_owned()))
}

/// The functions of a plain CSS transform, as the attribute has them. None unless each has its units and commas.
pub fn transform(plain: &str) -> Option<String> {
    let function = |text: &str| {
        let (name, inner) = text.trim().split_once('(')?;
        let needs_unit = ["translate", "rotate", "skew"].iter().any(|start| name.starts_with(start));
        let is_sound = |argument: &str| {
            amount(argument.trim())
                .is_some_and(|(number, unit)| number == 0.0 || needs_unit != unit.is_empty())
        };
        if !inner.split(',').all(is_sound) || name == "rotate" && inner.contains(',') {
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
    if plain == "none" {
        Some("scale(1)".to_owned())
    } else {
        let functions: String = plain.split_terminator(')').map(function).collect::<Option<_>>()?;
        functions.parse::<svgtypes::Transform>().is_ok().then_some(functions)
    }
}
