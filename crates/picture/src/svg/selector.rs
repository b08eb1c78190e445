//! Parses CSS selectors and matches them against the elements of an XML document, through the `selectors` crate.
//!
//! The document is taken as it is before any user interaction, so `:hover` and the like never match.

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

use super::supported::list_contains;

pub type Selectors = selectors::SelectorList<SvgSelectors>;

/// Parses the selectors of a rule, which may be nested in a rule with the selectors `parent`.
pub fn parse(input: &mut cssparser::Parser, parent: Option<&Selectors>) -> Option<Selectors> {
    let relative = if parent.is_some() { ParseRelative::ForNesting } else { ParseRelative::No };
    let own = Selectors::parse(&SvgSelectors, input, relative).ok()?;
    Some(parent.map_or_else(|| own.clone(), |parent| own.replace_parent_selector(parent)))
}

/// Returns the highest specificity among the selectors that match `element`, or `None` if none does.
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

/// Tells the `selectors` crate which types and which syntax to use.
#[derive(Clone, Debug)]
pub struct SvgSelectors;

/// A name or attribute value in a selector.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct CssString(String);

/// A pseudo-class such as `:hover`, or a pseudo-element such as `::before`. It never matches in a still drawing.
#[derive(Clone, PartialEq, Eq)]
pub struct NeverMatches;

impl SelectorImpl for SvgSelectors {
    type ExtraMatchingData<'a> = ();
    type AttrValue = CssString;
    type Identifier = CssString;
    type LocalName = CssString;
    type NamespaceUrl = CssString;
    type NamespacePrefix = CssString;
    type BorrowedNamespaceUrl = CssString;
    type BorrowedLocalName = CssString;
    type NonTSPseudoClass = NeverMatches;
    type PseudoElement = NeverMatches;
}

impl<'i> selectors::Parser<'i> for SvgSelectors {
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

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<NeverMatches, ParseError<Self::Error>> {
        let needs_interaction = list_contains("hover active focus* visited target checked disabled", name);
        needs_interaction.then_some(NeverMatches).ok_or_else(ParseError::unexpected_token)
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<NeverMatches, ParseError<Self::Error>> {
        list_contains("before after selection", name)
            .then_some(NeverMatches)
            .ok_or_else(ParseError::unexpected_token)
    }
}

impl From<&str> for CssString {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl AsRef<str> for CssString {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for CssString {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl precomputed_hash::PrecomputedHash for CssString {
    /// Only the Bloom filter of ancestors needs a hash, and none is used.
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl ToCss for NeverMatches {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        Ok(())
    }
}

impl parser::PseudoElement for NeverMatches {}

impl parser::NonTSPseudoClass for NeverMatches {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

/// A node, and the target of the `use` through which it is shown, if any. Selectors see nothing outside that target.
#[derive(Clone, Copy, Debug)]
pub struct Element<'a>(pub Node<'a, 'a>, pub Option<Node<'a, 'a>>);

impl<'a> Element<'a> {
    /// Wraps a parent or sibling, unless it lies outside the `use`'s target.
    fn neighbour(&self, node: Option<Node<'a, 'a>>) -> Option<Self> {
        node.filter(|_| Some(self.0) != self.1).map(|node| Self(node, self.1))
    }
}

impl selectors::Element for Element<'_> {
    type Impl = SvgSelectors;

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

    fn has_local_name(&self, name: &CssString) -> bool {
        self.0.tag_name().name() == name.0
    }

    fn has_namespace(&self, _: &CssString) -> bool {
        true
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.0.tag_name() == other.0.tag_name()
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&CssString>,
        name: &CssString,
        test: &AttrSelectorOperation<&CssString>,
    ) -> bool {
        self.0.attribute(name.as_ref()).is_some_and(|value| test.eval_str(value))
    }

    fn has_id(&self, id: &CssString, _: CaseSensitivity) -> bool {
        self.0.attribute("id") == Some(&id.0)
    }

    fn has_class(&self, name: &CssString, _: CaseSensitivity) -> bool {
        self.0.attribute("class").is_some_and(|all| all.split_ascii_whitespace().any(|own| own == name.0))
    }

    fn is_empty(&self) -> bool {
        !self.0.children().any(|child| child.is_element() || child.is_text())
    }

    fn is_root(&self) -> bool {
        self.0.parent_element().is_none()
    }

    fn match_non_ts_pseudo_class(&self, _: &NeverMatches, _: &mut MatchingContext<SvgSelectors>) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &NeverMatches, _: &mut MatchingContext<SvgSelectors>) -> bool {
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

    fn has_custom_state(&self, _: &CssString) -> bool {
        false
    }

    fn imported_part(&self, _: &CssString) -> Option<CssString> {
        None
    }

    fn is_part(&self, _: &CssString) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
