//! Errors in how a level uses elements, portals, gravity and stars.

use super::{Amount, Draft, Elements, Place, Routes, Spawner, Tile};
use crate::{Cell, Code, Problem, listed_cells};

/// The most defined elements that one level may use. A pack may define more.
pub const MOST_ELEMENTS: usize = 12;
/// The most of those that may fall.
pub const MOST_FALLING_ELEMENTS: usize = 7;
/// A goal needs a limit, because a spawner on an exit makes one wave collect ingredients until the
/// goal is met.
const MOST_COLLECTED: u32 = 10_000;

/// `draft` must be unfolded.
pub(super) fn errors(draft: &Draft, routes: &Routes) -> Vec<Problem> {
    let mut problems = element_errors(draft);
    if problems.is_empty() {
        problems.extend(placement_errors(draft));
    }
    problems.extend(portal_errors(draft));
    let ring = &routes.endless_loop;
    problems.extend((!ring.is_empty()).then(|| {
        let message =
            format!("pieces would fall in a loop for ever, through {}", listed_cells(ring));
        Problem::new(Code::GravityLoop, message).at(ring.iter().copied())
    }));
    if let Some(wanted) = draft.goals.ingredients.filter(|count| count.get() > MOST_COLLECTED) {
        let message =
            format!("the goal is {wanted} ingredients, and can be at most {MOST_COLLECTED}");
        problems.push(Problem::new(Code::BadValue, message).about("goals"));
    }
    if let Some([one, two, three]) = draft.stars.filter(|stars| !stars.is_sorted()) {
        let message =
            format!("the scores for stars must not fall, but are {one}, {two} and {three}");
        problems.push(Problem::new(Code::BadValue, message).about("stars"));
    }
    problems
}

fn element_errors(draft: &Draft) -> Vec<Problem> {
    let (used, mut messages) = (draft.used_elements(), Vec::new());
    for &id in &used {
        let Some(element) = draft.elements.get(id) else {
            messages.push(format!("no element has the symbol {:?}", id.symbol()));
            continue;
        };
        let is_dropped = draft.drops.iter().any(|drops| drops.contains_key(&id));
        let goal = draft.goals.elements.get(&id);
        let faults = [
            Elements::name_fault(&element.name),
            element.fault(),
            element
                .yields
                .as_deref()
                .and_then(Elements::yield_fault)
                .map(|_| "yields something that can't be a goal"),
            (is_dropped && !element.falls).then_some("is in a spawner's weights, but doesn't fall"),
            (is_dropped && element.countdown.is_some()).then_some(
                "has a countdown, which runs from the first move, so it can't enter later",
            ),
            (element.yields.is_some() && goal == Some(&Amount::All))
                .then_some("never breaks, so its goal must be a count"),
        ];
        messages.extend(
            faults
                .into_iter()
                .flatten()
                .map(|fault| format!("the element `{}` {fault}", element.name)),
        );
    }
    let dropped = Spawner::ALL.iter().flat_map(|&spawner| draft.drops[spawner as usize].keys());
    messages.extend(dropped.filter(|id| id.is_built_in()).filter_map(|&id| {
        Some(format!(
            "a {} doesn't fall, so it can't be in a spawner's weights",
            draft.elements.get(id)?.name
        ))
    }));
    let falling =
        used.iter().filter_map(|&id| draft.elements.get(id)).filter(|own| own.falls).count();
    if used.len() > MOST_ELEMENTS || falling > MOST_FALLING_ELEMENTS {
        messages.push(format!(
            "the level uses {} defined elements, of which {falling} fall, and the limits are {MOST_ELEMENTS} and {MOST_FALLING_ELEMENTS}",
            used.len()
        ));
    }
    messages.into_iter().map(|message| Problem::new(Code::BadElement, message)).collect()
}

fn placement_errors(draft: &Draft) -> Vec<Problem> {
    let strays = draft.blocks().1;
    let stray_error = |element: &super::Element| {
        let is_own = |cell: &Cell| {
            draft.element_at(*cell, element.place).is_some_and(|(own, _)| own.id == element.id)
        };
        let cells = Vec::from_iter(strays.iter().copied().filter(is_own));
        let ([columns, rows], name) = (element.size, &element.name);
        let message = format!(
            "`{name}` is {columns}×{rows}, so its symbol must fill a rectangle of that size, and doesn't at {}",
            listed_cells(&cells)
        );
        (!cells.is_empty()).then(|| Problem::new(Code::BadElement, message).at(cells))
    };
    let misplaced = draft.marked_cells().filter(|(_, marks)| {
        let is_wrong = |id, place| draft.elements.get(id).is_some_and(|own| own.place != place);
        marks.under.is_some_and(|id| is_wrong(id, Place::Under))
            || marks.over.is_some_and(|id| is_wrong(id, Place::Over))
    });
    let misplaced = misplaced.map(|(cell, _)| {
        Problem::new(Code::BadElement, format!("an element at {cell} is not in its own place"))
            .at([cell])
    });
    let large = draft.elements.defined().iter().filter(|own| own.is_large());
    large.filter_map(stray_error).chain(misplaced).collect()
}

fn portal_errors(draft: &Draft) -> Vec<Problem> {
    let fault = |portal: super::Portal| {
        let ends = Vec::from_iter(portal.from.into_iter().chain(portal.to));
        let blocked = ends.iter().find(|&&cell| !Tile::is_ground(draft.board[cell]));
        let message = match (portal.from, portal.to, blocked) {
            (_, _, Some(cell)) => format!("a portal can't be on the obstacle or hole at {cell}"),
            (Some(from), None, _) => format!("the portal at {from} has no way out"),
            (None, Some(to), _) => format!("the portal at {to} has no way in"),
            _ => return None,
        };
        Some(Problem::new(Code::BadPortal, message).at(ends))
    };
    draft.portals().into_iter().filter_map(fault).collect()
}
