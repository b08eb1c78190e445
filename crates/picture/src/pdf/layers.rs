//! Decides which layers (optional content groups) of a PDF a browser shows.
//!
//! hayro knows their default states, but ignores view states and visibility expressions.

use std::collections::HashMap;

use hayro::hayro_syntax::object::{Array, Dict, MaybeRef, Name, ObjRef, Object};
use hayro::hayro_syntax::xref::XRef;

use super::{has_name, resolve};

/// Largest number of subexpressions evaluated in a visibility expression, which can refer to itself. A higher value
/// recurses deeper; with a lower one, the rest of a long expression is taken as true.
const MAX_EXPRESSION_TERMS: usize = 200;

/// The visibility of each layer of a document.
pub struct Layers<'a> {
    xref: &'a XRef,
    is_on: HashMap<ObjRef, bool>,
}

impl<'a> Layers<'a> {
    pub fn read(xref: &'a XRef) -> Self {
        let properties =
            xref.get::<Dict>(xref.root_id()).and_then(|catalog| catalog.get::<Dict>("OCProperties"));
        let properties = properties.unwrap_or_default();
        let default = properties.get::<Dict>("D").unwrap_or_default();
        let layers_in = |list: &Dict, key| {
            list.get::<Array>(key)
                .into_iter()
                .flat_map(|list| list.raw_iter())
                .filter_map(|entry| entry.as_obj_ref())
                .collect::<Vec<_>>()
        };
        let states = [
            (&properties, "OCGs", !has_name(&default, "BaseState", "OFF")),
            (&default, "ON", true),
            (&default, "OFF", false),
        ];
        let mut is_on = HashMap::new();
        for (list, key, state) in states {
            is_on.extend(layers_in(list, key).into_iter().map(|layer| (layer, state)));
        }

        let events = default.get::<Array>("AS").into_iter().flat_map(|events| events.iter::<Dict>());
        let automatic: Vec<_> = events
            .filter(|event| has_name(event, "Event", "View"))
            .flat_map(|event| layers_in(&event, "OCGs"))
            .collect();
        for (&layer, is_on) in &mut is_on {
            let view = xref
                .get::<Dict>(layer.into())
                .and_then(|layer| layer.get::<Dict>("Usage")?.get::<Dict>("View"));
            let view = view.unwrap_or_default();
            let is_off_for_viewing = has_name(&view, "ViewState", "OFF");
            let is_on_for_viewing = has_name(&view, "ViewState", "ON") && automatic.contains(&layer);
            *is_on = !is_off_for_viewing && (*is_on || is_on_for_viewing);
        }
        Self { xref, is_on }
    }

    pub fn has_any(&self) -> bool {
        !self.is_on.is_empty()
    }

    /// Whether content that belongs to `entry` is visible. Returns `None` if `entry` is neither a layer nor a
    /// membership dictionary.
    pub fn shows(&self, entry: &MaybeRef<Object<'a>>) -> Option<bool> {
        if let Some(&is_on) = entry.as_obj_ref().and_then(|layer| self.is_on.get(&layer)) {
            return Some(is_on);
        }
        let membership = match entry {
            MaybeRef::Ref(membership) => self.xref.get::<Dict>((*membership).into()),
            MaybeRef::NotRef(membership) => membership.clone().into_dict(),
        };
        let membership = membership.filter(|membership| has_name(membership, "Type", "OCMD"))?;
        if let Some(expression) = membership.get_raw::<Object>("VE") {
            return Some(self.evaluate(expression, &mut (0..MAX_EXPRESSION_TERMS)));
        }
        let members = match membership.get::<Array>("OCGs") {
            Some(members) => members.raw_iter().filter_map(|member| member.as_obj_ref()).collect(),
            None => Vec::from_iter(membership.get_ref("OCGs")),
        };
        let states: Vec<_> = members.iter().filter_map(|member| self.is_on.get(member)).copied().collect();
        if states.is_empty() {
            return Some(true);
        }
        Some(match membership.get::<Name>("P").as_ref().map(Name::as_str) {
            Some("AllOn") => !states.contains(&false),
            Some("AllOff") => !states.contains(&true),
            Some("AnyOff") => states.contains(&false),
            _ => states.contains(&true),
        })
    }

    /// Evaluates a visibility expression. Each subexpression takes one item from `budget`.
    fn evaluate(&self, term: MaybeRef<Object<'a>>, budget: &mut impl Iterator) -> bool {
        if let Some(&is_on) = term.as_obj_ref().and_then(|layer| self.is_on.get(&layer)) {
            return is_on;
        }
        let Some(expression) = budget.next().and(resolve(term, self.xref)).and_then(Object::into_array)
        else {
            return true;
        };
        let mut terms = expression.raw_iter().skip(1).map(|term| self.evaluate(term, budget));
        match expression.iter::<Name>().next().as_ref().map(Name::as_str) {
            Some("Not") => terms.next() != Some(true),
            Some("Or") => terms.any(|value| value),
            _ => terms.all(|value| value),
        }
    }
}
