//! Which layers (optional content) a browser shows. hayro knows their default states, but neither a state for
//! viewing nor a formula over several layers.

use std::collections::HashMap;

use hayro::hayro_syntax::object::{Array, Dict, MaybeRef, Name, ObjRef, Object};
use hayro::hayro_syntax::xref::XRef;

use super::{has_name, resolved};

/// The most parts of a formula that are looked at. It can refer to itself.
const MOST_TERMS: usize = 200;

pub struct Layers<'a> {
    xref: &'a XRef,
    is_on: HashMap<ObjRef, bool>,
}

impl<'a> Layers<'a> {
    pub fn of(xref: &'a XRef) -> Self {
        let all = xref.get::<Dict>(xref.root_id()).and_then(|catalog| catalog.get::<Dict>("OCProperties"));
        let all = all.unwrap_or_default();
        let default = all.get::<Dict>("D").unwrap_or_default();
        let listed = |list: &Dict, key| {
            Vec::from_iter(
                list.get::<Array>(key)
                    .into_iter()
                    .flat_map(|list| list.raw_iter())
                    .filter_map(|entry| entry.as_obj_ref()),
            )
        };
        let states = [
            (&all, "OCGs", !has_name(&default, "BaseState", "OFF")),
            (&default, "ON", true),
            (&default, "OFF", false),
        ];
        let mut is_on = HashMap::new();
        for (list, key, state) in states {
            is_on.extend(listed(list, key).into_iter().map(|layer| (layer, state)));
        }

        let events = default.get::<Array>("AS").into_iter().flat_map(|events| events.iter::<Dict>());
        let automatic = Vec::from_iter(
            events.filter(|event| has_name(event, "Event", "View")).flat_map(|event| listed(&event, "OCGs")),
        );
        for (&layer, is_on) in &mut is_on {
            let view = xref
                .get::<Dict>(layer.into())
                .and_then(|layer| layer.get::<Dict>("Usage")?.get::<Dict>("View"));
            let view = view.unwrap_or_default();
            *is_on = !has_name(&view, "ViewState", "OFF")
                && (*is_on || has_name(&view, "ViewState", "ON") && automatic.contains(&layer));
        }
        Self { xref, is_on }
    }

    pub fn exist(&self) -> bool {
        !self.is_on.is_empty()
    }

    /// Whether what belongs to `entry` is shown; none if that is neither a layer nor a rule over layers.
    pub fn shows(&self, entry: &MaybeRef<Object<'a>>) -> Option<bool> {
        if let Some(&is_on) = entry.as_obj_ref().and_then(|layer| self.is_on.get(&layer)) {
            return Some(is_on);
        }
        let rule = match entry {
            MaybeRef::Ref(rule) => self.xref.get::<Dict>((*rule).into()),
            MaybeRef::NotRef(rule) => rule.clone().into_dict(),
        };
        let rule = rule.filter(|rule| has_name(rule, "Type", "OCMD"))?;
        if let Some(formula) = rule.get_raw::<Object>("VE") {
            return Some(self.holds(formula, &mut (0..MOST_TERMS)));
        }
        let members = match rule.get::<Array>("OCGs") {
            Some(members) => members.raw_iter().filter_map(|member| member.as_obj_ref()).collect(),
            None => Vec::from_iter(rule.get_ref("OCGs")),
        };
        let states = Vec::from_iter(members.iter().filter_map(|member| self.is_on.get(member)).copied());
        Some(
            states.is_empty()
                || match rule.get::<Name>("P").as_ref().map(Name::as_str) {
                    Some("AllOn") => !states.contains(&false),
                    Some("AllOff") => !states.contains(&true),
                    Some("AnyOff") => states.contains(&false),
                    _ => states.contains(&true),
                },
        )
    }

    fn holds(&self, term: MaybeRef<Object<'a>>, budget: &mut impl Iterator) -> bool {
        if let Some(&is_on) = term.as_obj_ref().and_then(|layer| self.is_on.get(&layer)) {
            return is_on;
        }
        let Some(formula) = budget.next().and(resolved(term, self.xref)).and_then(Object::into_array) else {
            return true;
        };
        let mut terms = formula.raw_iter().skip(1).map(|term| self.holds(term, budget));
        match formula.iter::<Name>().next().as_ref().map(Name::as_str) {
            Some("Not") => terms.next() != Some(true),
            Some("Or") => terms.any(|holds| holds),
            _ => terms.all(|holds| holds),
        }
    }
}
