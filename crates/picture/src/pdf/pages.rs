//! Lists the pages of a PDF in order, by walking its page tree.
//!
//! hayro leaves out the pages that it cannot read, which would change the numbers of the rest.

use std::collections::{HashMap, HashSet};

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Array, Dict};
use hayro::hayro_syntax::page::Page;

use super::has_name;

/// Returns every page. `None` stands for a page, or a branch of the tree, that cannot be read.
pub fn all(pdf: &Pdf) -> Vec<Option<&Page<'_>>> {
    let (xref, found) = (pdf.xref(), pdf.pages());
    let kids = |node: &Dict<'_>| {
        node.get::<Array>("Kids")
            .into_iter()
            .flat_map(|kids| kids.raw_iter().map(|kid| kid.as_obj_ref()))
            .collect::<Vec<_>>()
    };
    let root = xref.get::<Dict>(xref.root_id()).and_then(|catalog| catalog.get::<Dict>("Pages"));
    let by_id: HashMap<_, _> = found.iter().map(|page| (page.raw().obj_id(), page)).collect();

    let (mut pages, mut seen) = (Vec::new(), HashSet::new());
    let mut pending: Vec<_> = root.iter().flat_map(kids).flatten().rev().collect();
    while let Some(kid) = pending.pop() {
        let node = xref.get::<Dict>(kid.into());
        match node {
            _ if !seen.insert(kid) => {}
            Some(node) if has_name(&node, "Type", "Pages") && node.contains_key("Kids") => {
                pending.extend(kids(&node).into_iter().flatten().rev());
            }
            // hayro takes any dictionary for a blank page.
            Some(node) if has_name(&node, "Type", "Page") || node.contains_key("Contents") => {
                pages.push(by_id.get(&Some(kid.into())).copied());
            }
            _ => pages.push(None),
        }
    }
    // Where the tree itself is lost, hayro has searched the whole file for pages.
    if pages.len() < found.len() { found.iter().map(Some).collect() } else { pages }
}
