//! What is doubtful in a level that can be played.

use super::matches::{Match, find_matches};
use super::{Amount, Draft, Flow, Layer, Piece, Place, Puzzle, Slot, Spawner, State, Swap, Tile};
use crate::{Cell, Code, Problem, counted, listed_cells};

pub(super) fn of(puzzle: &Puzzle, flow: &Flow) -> Vec<Problem> {
    let draft = puzzle.draft();
    let buried = Layer::ALL.iter().map(|&layer| buried(draft, layer));
    let others = [
        starts_with_match(draft),
        never_filled(puzzle, flow),
        never_matched(flow),
        trapped_ingredients(puzzle, flow),
        trapped_elements(puzzle, flow),
    ];
    others.into_iter().chain(buried).flatten().chain(idle_settings(puzzle)).collect()
}

/// A problem at `cells`, if there are any.
fn at(code: Code, cells: Vec<Cell>, message: impl FnOnce(&[Cell]) -> String) -> Option<Problem> {
    (!cells.is_empty()).then(|| Problem::new(code, message(&cells)).at(cells))
}

fn starts_with_match(draft: &Draft) -> Option<Problem> {
    let cells =
        find_matches(&draft.painted(), &draft.rules).iter().flat_map(Match::cells).collect();
    at(Code::StartsWithMatch, cells, |_| {
        "painted pieces already match, and clear before the first move".into()
    })
}

fn never_filled(puzzle: &Puzzle, flow: &Flow) -> Option<Problem> {
    let draft = puzzle.draft();
    let mut starved = draft.board.find(|tile| draft.rules.refill && tile.is_ground());
    starved.retain(|&cell| puzzle.can_hold_piece(cell) && !flow.refilled[cell]);
    at(Code::NeverFilled, starved, |cells| {
        let (count, slide) = (counted(cells.len(), "cell"), draft.rules.slide.name());
        format!("no refill reaches {count} under slide = {slide:?}")
    })
}

fn never_matched(flow: &Flow) -> Option<Problem> {
    let mut lonely = flow.held.find(|&is_held| is_held);
    lonely.retain(|&cell| !flow.matched[cell]);
    at(Code::NeverMatched, lonely, |cells| {
        format!("{} can never be part of a match", counted(cells.len(), "cell"))
    })
}

fn trapped_ingredients(puzzle: &Puzzle, flow: &Flow) -> Option<Problem> {
    let painted = puzzle.draft().board.find(|&tile| tile == Tile::Ingredient);
    let mut cells = [painted, ingredient_entries(puzzle)].concat();
    cells.sort_unstable();
    cells.dedup();
    at(Code::TrappedIngredient, flow.without_exit(puzzle, cells), |cells| {
        let places = listed_cells(cells);
        format!("an ingredient that starts or enters at {places} can reach no exit")
    })
}

/// Where new ingredients can land: at each spawner, and past each hole or portal below one.
fn ingredient_entries(puzzle: &Puzzle) -> Vec<Cell> {
    let (draft, board) = (puzzle.draft(), &puzzle.draft().board);
    let Some(wanted) = draft.goals.ingredients.filter(|_| draft.rules.refill) else {
        return Vec::new();
    };
    // None enters if the board has all that the goal needs, once it has opened.
    let is_ingredient = |slot: &Slot| slot.any_piece() == Some(Piece::Ingredient);
    let suffices = |cells: Vec<Cell>| cells.len() >= wanted.get() as usize;
    if suffices(draft.painted().find(is_ingredient))
        && suffices(State::open(puzzle, 0).board().find(is_ingredient))
    {
        return Vec::new();
    }
    let routes = puzzle.routes();
    let entries = |spawner: Cell| {
        let path = || std::iter::once(spawner).chain(routes.downstream(spawner));
        let jumps = path().zip(path().skip(1)).filter(|&(from, to)| Swap::new(from, to).is_none());
        std::iter::once(spawner).chain(jumps.map(|(_, to)| to))
    };
    let spawners =
        board.cells().filter(|&cell| board[cell].is_ground() && puzzle.spawner(cell).is_some());
    spawners.flat_map(entries).collect()
}

fn trapped_elements(puzzle: &Puzzle, flow: &Flow) -> Option<Problem> {
    let draft = puzzle.draft();
    let is_collected =
        |&cell: &Cell| draft.element_at(cell, Place::Cell).is_some_and(|(own, _)| own.is_collected);
    let painted = draft.board.cells().filter(is_collected).collect();
    at(Code::TrappedIngredient, flow.without_exit(puzzle, painted), |cells| {
        format!("an element that is to be collected can reach no exit from {}", listed_cells(cells))
    })
}

/// Settings that have no effect in this level.
fn idle_settings(puzzle: &Puzzle) -> Vec<Problem> {
    let (draft, mut found) = (puzzle.draft(), Vec::new());
    for element in draft.used_elements().into_iter().filter_map(|id| draft.elements.get(id)) {
        let (id, name) = (element.id, &element.name);
        let working = |&kind: &Spawner| {
            draft.rules.refill && draft.board.cells().any(|cell| puzzle.spawner(cell) == Some(kind))
        };
        let mut dropping =
            Spawner::ALL.into_iter().filter(|&kind| draft.drops[kind as usize].contains_key(&id));
        if dropping.clone().count() > 0 {
            if draft.goals.elements.get(&id) == Some(&Amount::All) {
                found.push(("weights", format!("`{name}` never enters, since its goal is for all of it; give the goal a count")));
            } else if !dropping.any(|kind| working(&kind)) {
                found.push((
                    "weights",
                    format!(
                        "`{name}` never enters, since no spawner with a weight for it is at work"
                    ),
                ));
            }
        }
        let is_painted = puzzle.undealt().stacks_of(id).next().is_some();
        if !is_painted && draft.goals.elements.get(&id) == Some(&Amount::All) {
            found.push(("goals", format!("the goal is all of `{name}`, but the board has none")));
        }
    }
    if draft.move_limit.is_none() && draft.boosters.moves > 0 {
        found
            .push(("boosters", "extra moves do nothing, since the level has no move limit".into()));
    }
    found
        .into_iter()
        .map(|(key, message)| Problem::new(Code::IdleSetting, message).about(key))
        .collect()
}

/// The marks of a layer that the engine leaves out, since their tiles can't have them.
fn buried(draft: &Draft, layer: Layer) -> Option<Problem> {
    let ground = "an obstacle or a hole can't have";
    let (mark, can_hold, cause): (_, fn(Tile) -> bool, _) = match layer {
        Layer::Jelly => ("jelly", Tile::is_ground, ground),
        Layer::Locks => ("a lock", Tile::is_piece, "only a piece can have"),
        Layer::Specials => (
            "a special",
            |tile| matches!(tile, Tile::Piece(_) | Tile::Random),
            "only a coloured or random piece can be",
        ),
        Layer::Spawners => ("a spawner", Tile::is_ground, ground),
        Layer::Exits => ("an exit", Tile::is_ground, ground),
        Layer::Carpet => ("carpet", Tile::is_ground, ground),
        Layer::Layers => (
            "layers there",
            |tile| matches!(tile, Tile::Element(_)),
            "only a defined element on the board can have",
        ),
        Layer::Gravity | Layer::PortalsIn | Layer::PortalsOut => return None,
    };
    let mut cells = draft.board.find(|&tile| !can_hold(tile));
    cells.retain(|&cell| layer.symbol(draft.marks(cell)) != '.');
    at(Code::BuriedLayer, cells, |cells| {
        format!("`{}` does nothing at {}: {cause} {mark}", layer.name(), listed_cells(cells))
    })
}
