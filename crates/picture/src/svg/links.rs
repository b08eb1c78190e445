//! Which clip paths, masks, patterns, markers and filters use which. resvg follows such links without a limit.

use std::collections::{BTreeMap, HashMap};

use super::PictureError;
use crate::work::{Allowance, check_depth};

/// The longest chain of links. Each can hold a layer of the picture's size; drawings have three or four.
const LONGEST_CHAIN: usize = 16;
/// Elements, each counted as often as it is linked to.
const MOST_LINKED: u64 = 2_000_000;

/// By the id of each part that can be linked to. The drawing itself has the empty id.
#[derive(Default)]
pub struct Links(HashMap<String, Part>);

#[derive(Default)]
struct Part {
    elements: f64,
    /// How often each other part is used.
    uses: BTreeMap<String, f64>,
    /// The first thing in it that is not drawn as in a browser.
    unsupported: Option<String>,
}

/// Of a part with all that it leads to.
#[derive(Clone, Copy, Default)]
struct Extent {
    elements: f64,
    chain: usize,
}

impl Links {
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

    /// Refuses links that are beyond a limit. Gives something unsupported, if the drawing or a part in use has any.
    pub fn check(&self) -> Result<Option<String>, PictureError> {
        let mut used = BTreeMap::new();
        let extent = self.extent("", 0, &mut used)?;
        Allowance::new(MOST_LINKED, "elements, with each use of a marker, pattern or clip path")
            .admits(extent.elements)?;
        Ok(used.keys().find_map(|&id| self.0[id].unsupported.clone()))
    }

    fn extent<'a>(
        &'a self,
        id: &'a str,
        depth: usize,
        known: &mut BTreeMap<&'a str, Extent>,
    ) -> Result<Extent, PictureError> {
        let Some(part) = self.0.get(id) else { return Ok(Extent::default()) };
        let seen = known.get(id).copied();
        check_depth(
            depth + seen.map_or(0, |seen| seen.chain),
            LONGEST_CHAIN,
            "clip paths, masks or patterns",
        )?;
        if let Some(extent) = seen {
            return Ok(extent);
        }
        // resvg cuts a link that leads back.
        known.insert(id, Extent::default());
        let mut extent = Extent { elements: part.elements, chain: 0 };
        for (target, times) in &part.uses {
            let used = self.extent(target, depth + 1, known)?;
            extent = Extent {
                elements: extent.elements + times * used.elements,
                chain: extent.chain.max(used.chain + 1),
            };
        }
        known.insert(id, extent);
        Ok(extent)
    }
}
