//! Parses the style sheets of an SVG with cssparser, and lists the declarations that apply to each element.
//!
//! Media queries are evaluated for a screen with a light colour scheme.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token, parse_important,
};
use resvg::usvg::roxmltree::{Document, Node};
use selectors::context::SelectorCaches;

use super::property_syntax;
use super::selector::{self, Element, Selectors};
use super::supported::{self, UNSUPPORTED_FLAW};

/// The message for a style sheet in another file.
const EXTERNAL_SHEET_FLAW: &str = "linked style sheet that was not opened";

/// Deepest nesting of rules. Each level can multiply the length of a selector, so a higher value costs time and memory;
/// a lower one puts real drawings in doubt, as people write three or four levels.
const MAX_RULE_DEPTH: usize = 6;
/// Number of siblings that can be scanned in the time of trying one selector. A higher value lets slow drawings
/// through; a lower one refuses large drawings that use `~` or `:has()`.
const SIBLINGS_PER_STEP: usize = 4;
/// The cascade layer of rules outside any `@layer`, which outranks all others.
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
    /// Whether the rule applies only in some windows or browsers.
    is_uncertain: bool,
}

/// The rules of all of a drawing's style sheets, in order.
#[derive(Default)]
pub struct StyleSheet {
    rules: Vec<Rule>,
    layers: Vec<String>,
    /// Number of `~` and `:has()` in the selectors. Each scans an element's siblings or children.
    scanning_selectors: usize,
    caches: SelectorCaches,
    pub flaw: Option<&'static str>,
}

impl StyleSheet {
    pub fn collect(document: &Document) -> Self {
        let mut sheet = Self::default();
        for node in document.descendants() {
            if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
                sheet.note_external_sheet(
                    node.pi().and_then(|instruction| instruction.value).unwrap_or_default(),
                );
            } else if node.has_tag_name("link") && node.attribute("rel") == Some("stylesheet") {
                sheet.note_external_sheet(node.attribute("href").unwrap_or_default());
            } else if is_css(node) {
                let text: String = node.children().filter(Node::is_text).filter_map(|n| n.text()).collect();
                let applies = media_matches(&mut Parser::new(node.attribute("media").unwrap_or("all")));
                if applies != Some(false) {
                    let mut block = Block { is_uncertain: applies.is_none(), ..Block::top_level(&mut sheet) };
                    StyleSheetParser::new(&mut Parser::new(&text), &mut block).for_each(drop);
                }
            }
        }
        sheet
    }

    /// Returns the cost of trying all selectors on one element of `document`, in steps of styling.
    pub fn matching_cost(&self, document: &Document) -> usize {
        let max_children = || document.descendants().map(|node| node.children().count()).max().unwrap_or(0);
        let scan_cost = if self.scanning_selectors == 0 {
            0
        } else {
            self.scanning_selectors * max_children() / SIBLINGS_PER_STEP
        };
        scan_cost + self.rules.iter().map(|rule| rule.selectors.slice().len()).sum::<usize>()
    }

    /// Returns the declarations for an element from the rules and its `style` attribute, lowest priority first.
    pub fn declarations(&mut self, element: Element) -> Vec<Declaration> {
        // Cached facts about an element's neighbours do not hold for its copy in a `use`.
        let (mut ranked, mut fresh) = (Vec::new(), SelectorCaches::default());
        let caches = if element.1.is_some() { &mut fresh } else { &mut self.caches };
        for rule in &self.rules {
            if let Some(specificity) = selector::specificity(&rule.selectors, element, caches) {
                if rule.is_uncertain {
                    self.flaw.get_or_insert("style that depends on the window or the browser");
                    continue;
                }
                let layer = |is_important| if is_important { NO_LAYER - rule.layer } else { rule.layer };
                let rank = |declaration: &Declaration| {
                    (declaration.is_important, layer(declaration.is_important), specificity)
                };
                ranked.extend(
                    rule.declarations.iter().map(|declaration| (rank(declaration), declaration.clone())),
                );
            }
        }
        if let Some(style) = element.0.attribute("style") {
            let mut block = Block::top_level(self);
            RuleBodyParser::new(&mut Parser::new(style), &mut block).for_each(drop);
            let inline = block.declarations.into_iter();
            ranked.extend(
                inline.map(|declaration| ((declaration.is_important, NO_LAYER, u32::MAX), declaration)),
            );
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, declaration)| declaration).collect()
    }

    /// Records a flaw for an external style sheet. One that seems to hold fonts is no loss, since only one font is
    /// used.
    fn note_external_sheet(&mut self, address: &str) {
        if !address.to_ascii_lowercase().contains("font") {
            self.flaw.get_or_insert(EXTERNAL_SHEET_FLAW);
        }
    }

    /// Returns the rank of the named cascade layer, adding it if it is new or anonymous.
    fn layer(&mut self, name: &str) -> usize {
        self.layers.iter().position(|known| known == name && !name.is_empty()).unwrap_or_else(|| {
            self.layers.push(name.to_owned());
            self.layers.len() - 1
        })
    }
}

/// The parser's state for a whole sheet, or for the text between a pair of braces.
struct Block<'a> {
    sheet: &'a mut StyleSheet,
    selectors: Option<Selectors>,
    layer: usize,
    is_uncertain: bool,
    depth: usize,
    declarations: Vec<Declaration>,
}

/// What an at-rule does to the rules in it.
enum AtRuleEffect {
    /// Whether they apply, or `None` if that depends on the window or the browser.
    Condition(Option<bool>),
    /// Puts them in the cascade layer of this rank.
    Layer(usize),
}

impl<'a> Block<'a> {
    fn top_level(sheet: &'a mut StyleSheet) -> Self {
        Self {
            sheet,
            selectors: None,
            layer: NO_LAYER,
            is_uncertain: false,
            depth: 0,
            declarations: Vec::new(),
        }
    }

    /// Parses a nested block, whose state is this block's after `change`.
    fn read_inner(&mut self, input: &mut Parser, change: impl FnOnce(&mut Block)) {
        self.end_rule();
        let Self { layer, is_uncertain, depth, .. } = *self;
        let selectors = self.selectors.clone();
        let mut inner =
            Block { selectors, layer, is_uncertain, depth: depth + 1, ..Block::top_level(self.sheet) };
        change(&mut inner);
        if depth < MAX_RULE_DEPTH {
            RuleBodyParser::new(input, &mut inner).for_each(drop);
            inner.end_rule();
        } else {
            self.sheet.flaw.get_or_insert(UNSUPPORTED_FLAW);
        }
    }

    /// Stores the declarations read so far as a rule.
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
        if property_syntax::is_supported_property(&name) || !supported::is_ignored_property(&name) {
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
        self.sheet.scanning_selectors += text.matches('~').count() + text.matches(":has(").count();
        selectors.ok_or_else(|| {
            self.sheet.flaw.get_or_insert(UNSUPPORTED_FLAW);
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
    type Prelude = AtRuleEffect;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Result<AtRuleEffect, ParseError<()>> {
        let text = remaining_text(input);
        Ok(match &*name.to_ascii_lowercase() {
            "media" => AtRuleEffect::Condition(media_matches(&mut Parser::new(text))),
            // Only this condition, which draw.io writes, is known to hold.
            "supports" => AtRuleEffect::Condition(text.starts_with("(color: light-dark(").then_some(true)),
            "layer" if !text.contains('.') => {
                AtRuleEffect::Layer(text.split(',').fold(0, |_, name| self.sheet.layer(name.trim())))
            }
            "import" => {
                self.sheet.note_external_sheet(text);
                AtRuleEffect::Condition(Some(false))
            }
            other => {
                if !supported::list_contains("font-* keyframes -* page charset", other) {
                    self.sheet.flaw.get_or_insert(UNSUPPORTED_FLAW);
                }
                AtRuleEffect::Condition(Some(false))
            }
        })
    }

    fn parse_block(
        &mut self,
        effect: AtRuleEffect,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        match effect {
            AtRuleEffect::Condition(Some(false)) => {}
            AtRuleEffect::Condition(applies) => {
                self.read_inner(input, |inner| inner.is_uncertain |= applies.is_none())
            }
            AtRuleEffect::Layer(layer) => self.read_inner(input, |inner| inner.layer = layer),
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

/// Consumes and returns the remaining text.
pub fn remaining_text<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}

/// Whether any of a list of media queries matches, or `None` if that depends on the window.
fn media_matches(input: &mut Parser) -> Option<bool> {
    let queries =
        input.parse_comma_separated_ignoring_errors(|query| Ok::<_, ParseError<()>>(query_matches(query)));
    if queries.contains(&Some(true)) { Some(true) } else { queries.into_iter().min().flatten() }
}

/// Whether one media query matches, or `None` if that depends on the window.
fn query_matches(query: &mut Parser) -> Option<bool> {
    let (mut is_negated, mut tests) = (false, Vec::new());
    while let Ok(token) = query.next().cloned() {
        match token {
            Token::Ident(word) => match &*word.to_ascii_lowercase() {
                "not" => is_negated = true,
                "and" | "only" | "all" | "screen" => {}
                "or" => return None,
                _ => tests.push(Some(false)),
            },
            Token::ParenthesisBlock => {
                let test =
                    query.parse_nested_block(|test| Ok::<_, ParseError<()>>(remaining_text(test))).ok()?;
                let test = test.to_ascii_lowercase();
                let is_user_preference = test.contains(':')
                    && ["prefers-", "forced-", "inverted-"].iter().any(|start| test.starts_with(start));
                let is_default = ["light", "no-preference", "none"].iter().any(|end| test.ends_with(end));
                tests.push(is_user_preference.then_some(is_default));
            }
            _ => return None,
        }
    }
    let all = if tests.contains(&Some(false)) {
        Some(false)
    } else {
        tests.iter().all(Option::is_some).then_some(true)
    };
    all.map(|all| all != is_negated)
}
