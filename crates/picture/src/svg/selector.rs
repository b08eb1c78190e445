//! Lets the `selectors` crate match the elements of an XML document, as they are before anyone touches the page.

use std::fmt;

use cssparser::{ParseError, ToCss};
use resvg::usvg::roxmltree::Node;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector};
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use selectors::{OpaqueElement, SelectorImpl};

use super::supported::is_in;

pub type Selectors = selectors::SelectorList<Svg>;

/// The selectors of a rule, which may lie within that of a `parent`.
pub fn parse(input: &mut cssparser::Parser, parent: Option<&Selectors>) -> Option<Selectors> {
    let relative = if parent.is_some() { ParseRelative::ForNesting } else { ParseRelative::No };
    let own = Selectors::parse(&Svg, input, relative).ok()?;
    Some(parent.map_or_else(|| own.clone(), |parent| own.replace_parent_selector(parent)))
}

/// That of the most specific selector that matches, if any does.
pub fn specificity(selectors: &Selectors, element: Element, caches: &mut SelectorCaches) -> Option<u32> {
    let mut context = MatchingContext::new(
        MatchingMode::Normal,
        None,
        caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    let all = selectors.slice().iter();
    let matching = all.filter(|selector| matches_selector(selector, 0, None, element, &mut context));
    matching.map(|selector| selector.specificity()).max()
}

#[derive(Clone, Debug)]
pub struct Svg;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Word(String);

/// A state such as `:hover`, or a part such as `::before`. Neither is in a still drawing.
#[derive(Clone, PartialEq, Eq)]
pub struct Absent;

impl SelectorImpl for Svg {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = Absent;
    type PseudoElement = Absent;
}

impl<'i> selectors::Parser<'i> for Svg {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Absent, ParseError<Self::Error>> {
        let is_untouched = is_in("hover active focus* visited target checked disabled", name);
        is_untouched.then_some(Absent).ok_or_else(ParseError::unexpected_token)
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Absent, ParseError<Self::Error>> {
        is_in("before after selection", name).then_some(Absent).ok_or_else(ParseError::unexpected_token)
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl precomputed_hash::PrecomputedHash for Word {
    /// Only a filter of ancestors asks, and none is used.
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl ToCss for Absent {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        Ok(())
    }
}

impl parser::PseudoElement for Absent {}

impl parser::NonTSPseudoClass for Absent {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

/// A node, and the top of the copy that it is in, if a `use` shows it. Selectors see nothing outside that copy.
#[derive(Clone, Copy, Debug)]
pub struct Element<'a>(pub Node<'a, 'a>, pub Option<Node<'a, 'a>>);

impl<'a> Element<'a> {
    fn neighbour(&self, node: Option<Node<'a, 'a>>) -> Option<Self> {
        node.filter(|_| Some(self.0) != self.1).map(|node| Self(node, self.1))
    }
}

impl selectors::Element for Element<'_> {
    type Impl = Svg;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(&self.0.document().input_text().as_bytes()[self.0.range().start])
    }

    fn parent_element(&self) -> Option<Self> {
        self.neighbour(self.0.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.neighbour(self.0.prev_sibling_element())
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.neighbour(self.0.next_sibling_element())
    }

    fn first_element_child(&self) -> Option<Self> {
        self.0.first_element_child().map(|node| Self(node, self.1))
    }

    fn has_local_name(&self, name: &Word) -> bool {
        self.0.tag_name().name() == name.0
    }

    fn has_namespace(&self, _: &Word) -> bool {
        true
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.0.tag_name() == other.0.tag_name()
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Word>,
        name: &Word,
        test: &AttrSelectorOperation<&Word>,
    ) -> bool {
        self.0.attribute(name.as_ref()).is_some_and(|value| test.eval_str(value))
    }

    fn has_id(&self, id: &Word, _: CaseSensitivity) -> bool {
        self.0.attribute("id") == Some(&id.0)
    }

    fn has_class(&self, name: &Word, _: CaseSensitivity) -> bool {
        self.0.attribute("class").is_some_and(|all| all.split_ascii_whitespace().any(|own| own == name.0))
    }

    fn is_empty(&self) -> bool {
        !self.0.children().any(|child| child.is_element() || child.is_text())
    }

    fn is_root(&self) -> bool {
        self.0.parent_element().is_none()
    }

    fn match_non_ts_pseudo_class(&self, _: &Absent, _: &mut MatchingContext<Svg>) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Absent, _: &mut MatchingContext<Svg>) -> bool {
        false
    }

    // The rest is for HTML.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn is_html_element_in_html_document(&self) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Word) -> bool {
        false
    }

    fn imported_part(&self, _: &Word) -> Option<Word> {
        None
    }

    fn is_part(&self, _: &Word) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
