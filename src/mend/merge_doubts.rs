//! Merges many doubts of one sort into a single question, so that a few answers settle a figure.

use crate::reading::{Doubt, DoubtKind, Reading};

/// Merges like doubts of `reading` until no more than `room` are left of those `listed`, if it can. `listed` has
/// their indices, the most important first, and the least important are merged first. Returns whether any were
/// merged.
pub(crate) fn merge_doubts(reading: &mut Reading, listed: &[usize], room: usize) -> bool {
    let mut groups: Vec<_> = listed.iter().map(|&doubt| vec![doubt]).collect();
    let are_alike = |a: &[usize], b: &[usize]| {
        let sort_of =
            |doubt: &Doubt| doubt.flips.first().map(|flip| (flip.kind, flip.is_yes, flip.is_ambiguous));
        let [a, b] = [a[0], b[0]].map(|doubt| &reading.doubts[doubt]);
        let stands_alone = |doubt: &Doubt| matches!(doubt.kind, DoubtKind::Frame | DoubtKind::OtherPen);
        sort_of(a).is_some() && sort_of(a) == sort_of(b) && !stands_alone(a) && !stands_alone(b)
    };
    while groups.len() > room {
        let mut pairs =
            (0..groups.len()).rev().flat_map(|late| (0..late).rev().map(move |early| (early, late)));
        let Some((early, late)) = pairs.find(|&(early, late)| are_alike(&groups[early], &groups[late]))
        else {
            break;
        };
        let late = groups.remove(late);
        groups[early].extend(late);
    }
    groups.retain(|group| group.len() > 1);
    let mut slots: Vec<_> = std::mem::take(&mut reading.doubts).into_iter().map(Some).collect();
    for group in &groups {
        let members: Vec<_> = group.iter().filter_map(|&doubt| slots[doubt].take()).collect();
        slots[group[0]] = Some(with_own_alternative(merged(&members), reading));
        reading.lapsed.extend(members.into_iter().map(|member| member.with_alternative(None)));
    }
    reading.doubts = slots.into_iter().flatten().collect();
    !groups.is_empty()
}

/// One doubt that stands for all the `members`.
fn merged(members: &[Doubt]) -> Doubt {
    let kind = if members[0].kind == DoubtKind::FaintLine { DoubtKind::FaintLines } else { members[0].kind };
    Doubt {
        outline: members.iter().flat_map(|member| member.outline.clone()).collect(),
        flips: members.iter().flat_map(|member| member.flips.clone()).collect(),
        is_yes: members[0].is_yes,
        is_merged: true,
        ..Doubt::new(members[0].place, kind)
    }
}

/// Returns `doubt` with its alternative: what `reading` would be if the doubt were flipped.
pub(super) fn with_own_alternative(doubt: Doubt, reading: &Reading) -> Doubt {
    let flipped = reading.rereader.as_ref().and_then(|source| source.with_answers(&doubt.flips, None));
    doubt.with_alternative(flipped.and_then(|source| source.read_without_search()))
}
