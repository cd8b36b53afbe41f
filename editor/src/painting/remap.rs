//! Moves a level's decoration, pins, solution and saved games along with its cells.

use std::collections::BTreeMap;

use gridwright_formats::Level;
use gridwright_rules::{Cell, Game, Outcome, with_draft};

use crate::genre_traits::{BoardChange, Editable};
use crate::geometry::{Area, Transform, cell_of, cell_within, coord};

pub(super) type Decoration = BTreeMap<Cell, String>;

/// As much of `decoration` as `transform` takes onto a board of this size.
pub(super) fn moved(decoration: &Decoration, transform: Transform, size: [u16; 2]) -> Decoration {
    decoration
        .iter()
        .filter_map(|(&cell, name)| {
            Some((cell_within(size, transform.apply(coord(cell)))?, name.clone()))
        })
        .collect()
}

/// Gives `level` the pins and games of `before`, mapped by `transform`. If only a `part` of the
/// board has moved, the pins outside it stay where they are.
pub(super) fn remap(before: &Level, level: &mut Level, transform: Transform, part: Option<Area>) {
    let Some(draft) = level.any_draft().map(ToOwned::to_owned) else { return };
    with_draft!(&*draft, |own: G| remap_as::<G>(own, before, level, transform, part));
}

fn remap_as<G: Editable>(
    to: &G::Draft,
    before: &Level,
    level: &mut Level,
    transform: Transform,
    part: Option<Area>,
) {
    let Some(from) = before.any_draft().and_then(|draft| draft.downcast::<G>()) else { return };
    (level.solution, level.seed) = (before.solution.clone(), before.seed);
    level.saved_games.clone_from(&before.saved_games);
    level.pinned.clone_from(&before.pinned);
    if transform == Transform::shift([0, 0]) && from == to {
        return;
    }

    let moved =
        |at| if part.is_none_or(|part| part.contains(at)) { transform.apply(at) } else { at };
    level.pinned = before
        .pinned
        .iter()
        .filter_map(|&cell| cell_of(G::board(to), moved(coord(cell))))
        .collect();
    level.pinned.sort_unstable();
    level.pinned.dedup();

    let seed = before.seed.unwrap_or(0);
    let Some(first) =
        before.solution.as_ref().or(before.saved_games.first().map(|game| &game.moves))
    else {
        return;
    };
    let (change, puzzle) = (BoardChange { from, seed, to, transform }, G::validate(to).puzzle);
    // The results are ordered: illegal moves are `None`, which is worse than legal moves that don't win.
    let wins = |moves: &str, seed| {
        let mut game = Game::<G>::new(puzzle.clone()?, seed);
        game.play_text(moves).ok().map(|()| game.outcome() == Outcome::Won)
    };
    // The old moves are kept if they do better than the remapped ones, as on a symmetric board
    // whose random pieces don't turn with it. If only a part has moved, they are also kept in a
    // tie.
    let remapped = |moves: &str, new_seed| {
        G::remapped_moves(&change, moves, new_seed).filter(|remapped| {
            let (new, old) = (wins(remapped, new_seed), wins(moves, seed));
            new > old || new == old && part.is_none()
        })
    };
    let new_seed = Some(G::remapped_seed(&change, first))
        .filter(|&new_seed| new_seed != seed && remapped(first, new_seed).is_some());
    level.seed = new_seed.or(before.seed);
    let saved = level.saved_games.iter_mut().map(|game| &mut game.moves);
    for moves in level.solution.iter_mut().chain(saved) {
        if let Some(remapped) = remapped(moves, new_seed.unwrap_or(seed)) {
            *moves = remapped;
        }
    }
}
