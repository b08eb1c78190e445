//! The rules of a drawing's style sheets that hold on a screen in light colours, read by cssparser.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token, parse_important,
};
use resvg::usvg::roxmltree::{Document, Node};
use selectors::context::SelectorCaches;

use super::selector::{self, Element, Selectors};
use super::{style, supported};

pub const NOT_DRAWN: &str = "element or style that could not be drawn";
const LINKED: &str = "linked style sheet that was not opened";

/// Rules within each other. Each level can multiply the length of a selector; people write three or four.
const MOST_NESTED: usize = 6;
/// Looking at so many siblings takes as long as trying one selector.
const SIBLINGS_PER_STEP: usize = 4;
/// The layer of rules that are in none, which outranks the others.
const NO_LAYER: usize = usize::MAX;

#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    is_important: bool,
}

struct Rule {
    selectors: Selectors,
    layer: usize,
    declarations: Vec<Declaration>,
    /// Whether it holds only in some windows or browsers.
    is_uncertain: bool,
}

#[derive(Default)]
pub struct Sheet {
    rules: Vec<Rule>,
    layers: Vec<String>,
    /// How many selectors go through the siblings or the children of an element.
    searches: usize,
    caches: SelectorCaches,
    pub flaw: Option<&'static str>,
}

impl Sheet {
    pub fn of(document: &Document) -> Self {
        let mut sheet = Self::default();
        for node in document.descendants() {
            if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
                sheet.link(node.pi().and_then(|instruction| instruction.value).unwrap_or_default());
            } else if node.has_tag_name("link") && node.attribute("rel") == Some("stylesheet") {
                sheet.link(node.attribute("href").unwrap_or_default());
            } else if is_css(node) {
                let text = String::from_iter(node.children().filter(Node::is_text).filter_map(|n| n.text()));
                let holds = media(&mut Parser::new(node.attribute("media").unwrap_or("all")));
                if holds != Some(false) {
                    let mut block = Block { is_uncertain: holds.is_none(), ..Block::top(&mut sheet) };
                    StyleSheetParser::new(&mut Parser::new(&text), &mut block).for_each(drop);
                }
            }
        }
        sheet
    }

    /// How many steps it takes to try all the selectors on one of a `document`'s elements.
    pub fn steps(&self, document: &Document) -> usize {
        let widest = || document.descendants().map(|node| node.children().count()).max().unwrap_or(0);
        let searches = if self.searches == 0 { 0 } else { self.searches * widest() / SIBLINGS_PER_STEP };
        searches + self.rules.iter().map(|rule| rule.selectors.slice().len()).sum::<usize>()
    }

    /// What the rules and its own `style` say of an element, the weakest first.
    pub fn declarations(&mut self, element: Element) -> Vec<Declaration> {
        // What is known of an element's neighbours does not hold for a copy of it.
        let (mut ranked, mut fresh) = (Vec::new(), SelectorCaches::default());
        let caches = if element.1.is_some() { &mut fresh } else { &mut self.caches };
        for rule in &self.rules {
            if let Some(specificity) = selector::specificity(&rule.selectors, element, caches) {
                if rule.is_uncertain {
                    self.flaw.get_or_insert("style that depends on the window or the browser");
                    continue;
                }
                let layer = |is_important| if is_important { NO_LAYER - rule.layer } else { rule.layer };
                let rank = |own: &Declaration| (own.is_important, layer(own.is_important), specificity);
                ranked.extend(rule.declarations.iter().map(|own| (rank(own), own.clone())));
            }
        }
        if let Some(style) = element.0.attribute("style") {
            let mut block = Block::top(self);
            RuleBodyParser::new(&mut Parser::new(style), &mut block).for_each(drop);
            let own = block.declarations.into_iter();
            ranked.extend(own.map(|own| ((own.is_important, NO_LAYER, u32::MAX), own)));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, declaration)| declaration).collect()
    }

    /// Lettering is set in one face, so a sheet of fonts is no loss.
    fn link(&mut self, address: &str) {
        if !address.to_ascii_lowercase().contains("font") {
            self.flaw.get_or_insert(LINKED);
        }
    }

    fn layer(&mut self, name: &str) -> usize {
        self.layers.iter().position(|known| known == name && !name.is_empty()).unwrap_or_else(|| {
            self.layers.push(name.to_owned());
            self.layers.len() - 1
        })
    }
}

/// What is being read: a whole sheet, or what lies between a pair of braces.
struct Block<'a> {
    sheet: &'a mut Sheet,
    selectors: Option<Selectors>,
    layer: usize,
    is_uncertain: bool,
    depth: usize,
    declarations: Vec<Declaration>,
}

/// What an at-rule does to the rules in it.
enum Effect {
    /// None if that depends on the window.
    Holds(Option<bool>),
    Layer(usize),
}

impl<'a> Block<'a> {
    fn top(sheet: &'a mut Sheet) -> Self {
        Self {
            sheet,
            selectors: None,
            layer: NO_LAYER,
            is_uncertain: false,
            depth: 0,
            declarations: Vec::new(),
        }
    }

    fn read_inner(&mut self, input: &mut Parser, change: impl FnOnce(&mut Block)) {
        self.end_rule();
        let Self { layer, is_uncertain, depth, .. } = *self;
        let selectors = self.selectors.clone();
        let mut inner = Block { selectors, layer, is_uncertain, depth: depth + 1, ..Block::top(self.sheet) };
        change(&mut inner);
        if depth < MOST_NESTED {
            RuleBodyParser::new(input, &mut inner).for_each(drop);
            inner.end_rule();
        } else {
            self.sheet.flaw.get_or_insert(NOT_DRAWN);
        }
    }

    fn end_rule(&mut self) {
        if let Some(selectors) = self.selectors.clone().filter(|_| !self.declarations.is_empty()) {
            let Self { layer, is_uncertain, .. } = *self;
            let declarations = std::mem::take(&mut self.declarations);
            self.sheet.rules.push(Rule { selectors, layer, declarations, is_uncertain });
        }
    }
}

impl<'i> DeclarationParser<'i> for Block<'_> {
    type Declaration = ();
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        _: &ParserState,
    ) -> Result<(), ParseError<()>> {
        let start = input.position();
        let (end, is_important) = loop {
            input.skip_whitespace();
            let end = input.position();
            if input.try_parse(parse_important).is_ok() {
                break (end, true);
            }
            match input.next() {
                // This is a rule, such as `g:first-child { }`.
                Ok(Token::CurlyBracketBlock) => return Err(ParseError::unexpected_token()),
                Ok(_) => {}
                Err(_) => break (input.position(), false),
            }
        };
        let name = if name.starts_with("--") { name.to_string() } else { name.to_ascii_lowercase() };
        let value = input.slice(start..end).trim().to_owned();
        if style::is_drawn(&name) || !supported::is_ignored_property(&name) {
            self.declarations.push(Declaration { name, value, is_important });
        }
        Ok(())
    }
}

impl<'i> QualifiedRuleParser<'i> for Block<'_> {
    type Prelude = Selectors;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<Selectors, ParseError<()>> {
        let start = input.position();
        let selectors = selector::parse(input, self.selectors.as_ref());
        let text = input.slice_from(start);
        self.sheet.searches += text.matches('~').count() + text.matches(":has(").count();
        selectors.ok_or_else(|| {
            self.sheet.flaw.get_or_insert(NOT_DRAWN);
            ParseError::unexpected_token()
        })
    }

    fn parse_block(
        &mut self,
        selectors: Selectors,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        self.read_inner(input, |inner| inner.selectors = Some(selectors));
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for Block<'_> {
    type Prelude = Effect;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Result<Effect, ParseError<()>> {
        let text = rest(input);
        Ok(match &*name.to_ascii_lowercase() {
            "media" => Effect::Holds(media(&mut Parser::new(text))),
            // draw.io asks this.
            "supports" => Effect::Holds(text.starts_with("(color: light-dark(").then_some(true)),
            "layer" if !text.contains('.') => {
                Effect::Layer(text.split(',').fold(0, |_, name| self.sheet.layer(name.trim())))
            }
            "import" => {
                self.sheet.link(text);
                Effect::Holds(Some(false))
            }
            other => {
                if !supported::is_in("font-* keyframes -* page charset", other) {
                    self.sheet.flaw.get_or_insert(NOT_DRAWN);
                }
                Effect::Holds(Some(false))
            }
        })
    }

    fn parse_block(
        &mut self,
        effect: Effect,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        match effect {
            Effect::Holds(Some(false)) => {}
            Effect::Holds(holds) => self.read_inner(input, |inner| inner.is_uncertain |= holds.is_none()),
            Effect::Layer(layer) => self.read_inner(input, |inner| inner.layer = layer),
        }
        Ok(())
    }
}

impl RuleBodyItemParser<'_, (), ()> for Block<'_> {
    fn parse_declarations(&self) -> bool {
        self.selectors.is_some() || self.depth == 0
    }

    fn parse_qualified(&self) -> bool {
        self.depth > 0
    }
}

fn is_css(node: Node) -> bool {
    node.has_tag_name("style")
        && node.tag_name().namespace().is_none_or(|namespace| namespace.starts_with("http://www.w3.org/"))
        && matches!(node.attribute("type"), None | Some("" | "text/css"))
}

/// All the text that is left.
pub fn rest<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}

/// Whether any of a list of media queries holds; none if that depends on the window.
fn media(input: &mut Parser) -> Option<bool> {
    let queries = input.parse_comma_separated_ignoring_errors(|query| Ok::<_, ParseError<()>>(holds(query)));
    if queries.contains(&Some(true)) { Some(true) } else { queries.into_iter().min().flatten() }
}

fn holds(query: &mut Parser) -> Option<bool> {
    let (mut is_denied, mut tests) = (false, Vec::new());
    while let Ok(token) = query.next().cloned() {
        match token {
            Token::Ident(word) => match &*word.to_ascii_lowercase() {
                "not" => is_denied = true,
                "and" | "only" | "all" | "screen" => {}
                "or" => return None,
                _ => tests.push(Some(false)),
            },
            Token::ParenthesisBlock => {
                let test = query.parse_nested_block(|test| Ok::<_, ParseError<()>>(rest(test))).ok()?;
                let test = test.to_ascii_lowercase();
                let is_taste = test.contains(':')
                    && ["prefers-", "forced-", "inverted-"].iter().any(|start| test.starts_with(start));
                tests.push(
                    is_taste
                        .then(|| ["light", "no-preference", "none"].iter().any(|end| test.ends_with(end))),
                );
            }
            _ => return None,
        }
    }
    let all = if tests.contains(&Some(false)) {
        Some(false)
    } else {
        tests.iter().all(Option::is_some).then_some(true)
    };
    all.map(|all| all != is_denied)
}
