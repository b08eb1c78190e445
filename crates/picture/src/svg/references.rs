//! The graph of which clip paths, masks, patterns, markers and filters of an SVG refer to which.
//!
//! resvg follows such references without a limit, so their depth and their expanded size are checked here. The graph
//! also tells whether an unsupported feature is in something that is actually used.

use std::collections::{BTreeMap, HashMap};

use super::PictureError;
use crate::budget::{Budget, check_depth};

/// Longest chain of references. Each can hold a layer of the picture's size, so a higher value takes more memory; a
/// lower one may refuse real drawings, which have three or four.
const MAX_CHAIN_LENGTH: usize = 16;
/// Largest number of elements, counting each once for every reference that leads to it. A higher value allows slower
/// drawings; a lower one refuses plots with many markers.
const MAX_EXPANDED_ELEMENTS: u64 = 2_000_000;

/// Each element that can be referred to, by its id. The drawing itself has the empty id.
#[derive(Default)]
pub struct ReferenceGraph(HashMap<String, Definition>);

/// An element that can be referred to, with its descendants.
#[derive(Default)]
struct Definition {
    elements: f64,
    /// How often it refers to each other id.
    uses: BTreeMap<String, f64>,
    /// The first thing in it that is not drawn as in a browser.
    unsupported: Option<String>,
}

/// The cost of a definition with everything that it refers to.
#[derive(Clone, Copy, Default)]
struct ExpandedSize {
    elements: f64,
    /// Length of the longest chain of references that starts at it.
    chain: usize,
}

impl ReferenceGraph {
    pub fn add_element(&mut self, owner: &str) {
        self.0.entry(owner.to_owned()).or_default().elements += 1.0;
    }

    pub fn add_use(&mut self, owner: &str, target: &str, times: usize) {
        *self.0.entry(owner.to_owned()).or_default().uses.entry(target.to_owned()).or_default() +=
            times as f64;
    }

    pub fn add_unsupported(&mut self, owner: &str, what: String) {
        self.0.entry(owner.to_owned()).or_default().unsupported.get_or_insert(what);
    }

    /// Fails if the references exceed a limit. Otherwise names an unsupported feature that is in use, if there is one.
    pub fn check(&self) -> Result<Option<String>, PictureError> {
        let mut used = BTreeMap::new();
        let expanded_size = self.expanded_size("", 0, &mut used)?;
        Budget::new(MAX_EXPANDED_ELEMENTS, "elements, with each use of a marker, pattern or clip path")
            .check_room(expanded_size.elements)?;
        Ok(used.keys().find_map(|&id| self.0[id].unsupported.clone()))
    }

    fn expanded_size<'a>(
        &'a self,
        id: &'a str,
        depth: usize,
        known: &mut BTreeMap<&'a str, ExpandedSize>,
    ) -> Result<ExpandedSize, PictureError> {
        let Some(definition) = self.0.get(id) else { return Ok(ExpandedSize::default()) };
        let seen = known.get(id).copied();
        check_depth(
            depth + seen.map_or(0, |seen| seen.chain),
            MAX_CHAIN_LENGTH,
            "clip paths, masks or patterns",
        )?;
        if let Some(expanded_size) = seen {
            return Ok(expanded_size);
        }
        // resvg breaks cycles, so a reference back to this definition costs nothing.
        known.insert(id, ExpandedSize::default());
        let mut expanded_size = ExpandedSize { elements: definition.elements, chain: 0 };
        for (target, times) in &definition.uses {
            let used = self.expanded_size(target, depth + 1, known)?;
            expanded_size = ExpandedSize {
                elements: expanded_size.elements + times * used.elements,
                chain: expanded_size.chain.max(used.chain + 1),
            };
        }
        known.insert(id, expanded_size);
        Ok(expanded_size)
    }
}
