//! Many doubts of one sort are put as one question, so that a few answers settle a figure.

use crate::reading::{Doubt, DoubtKind, Reading};

/// Gathers doubts of `reading` until those that are `listed`, by index and the weightiest first, fit in so much
/// `room`. The least weighty go first. Returns whether any were gathered.
pub(crate) fn gather(reading: &mut Reading, listed: &[usize], room: usize) -> bool {
    let mut groups = Vec::from_iter(listed.iter().map(|&doubt| vec![doubt]));
    let are_alike = |a: &[usize], b: &[usize]| {
        let sort =
            |doubt: &Doubt| doubt.flips.first().map(|flip| (flip.matter, flip.is_yes, flip.is_arguable));
        let [a, b] = [a[0], b[0]].map(|doubt| &reading.doubts[doubt]);
        sort(a).is_some() && sort(a) == sort(b) && a.kind != DoubtKind::Frame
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
    let mut slots = Vec::from_iter(std::mem::take(&mut reading.doubts).into_iter().map(Some));
    for group in &groups {
        let members = Vec::from_iter(group.iter().filter_map(|&doubt| slots[doubt].take()));
        slots[group[0]] = Some(with_its_rival(one_of(&members), reading));
        reading.lapsed.extend(members.into_iter().map(|member| member.or(None)));
    }
    reading.doubts = slots.into_iter().flatten().collect();
    !groups.is_empty()
}

fn one_of(members: &[Doubt]) -> Doubt {
    let kind = if members[0].kind == DoubtKind::FaintLine { DoubtKind::FaintLines } else { members[0].kind };
    Doubt {
        outline: members.iter().flat_map(|member| member.outline.clone()).collect(),
        flips: members.iter().flat_map(|member| member.flips.clone()).collect(),
        is_yes: members[0].is_yes,
        is_gathered: true,
        ..Doubt::new(members[0].place, kind)
    }
}

/// `doubt`, with what `reading` would be if it were flipped.
pub(super) fn with_its_rival(doubt: Doubt, reading: &Reading) -> Doubt {
    let flipped = reading.source.as_ref().and_then(|source| source.knowing(&doubt.flips, None));
    doubt.or(flipped.and_then(|source| source.glance()))
}
