//! Searches that try every key on the plain engine.

use std::collections::{BTreeMap, HashSet};

use gridwright_rules::blocks::{Blocks, Move, Piece, Puzzle, Spin, State};
use gridwright_rules::{Genre, Outcome};

use super::sorted;

/// The cells that a piece locks on, and its spin.
pub(super) type Lock = ([[i8; 2]; 4], Option<Spin>);

fn after(puzzle: &Puzzle, state: &State, key: Move) -> Option<State> {
    let mut state = state.clone();
    Blocks::step(puzzle, &mut state, key, &mut Vec::new()).ok().map(|_| state)
}

/// Each way in which keys can lock the piece, with the state that follows.
pub(super) fn locks(puzzle: &Puzzle, state: &State) -> BTreeMap<Lock, State> {
    use Move::*;
    let (mut seen, mut pending, mut found) = (HashSet::new(), vec![state.clone()], BTreeMap::new());
    while let Some(state) = pending.pop() {
        let Some(at) = state.falling() else { continue };
        // Whatever can fall further locks as it would after falling.
        if state.stack().landing(at) == at {
            let locked = after(puzzle, &state, Drop).expect("a drop");
            found.entry((sorted(at), locked.award().and_then(|own| own.spin))).or_insert(locked);
        }
        if seen.insert(at) {
            let keys = [Left, Right, Clockwise, Anticlockwise, Flip, Down];
            pending.extend(keys.into_iter().filter_map(|key| after(puzzle, &state, key)));
        }
    }
    found
}

pub(super) fn can_win(puzzle: &Puzzle, state: &State) -> bool {
    let starts = [Some(state.clone()), after(puzzle, state, Move::Hold)];
    Blocks::outcome(puzzle, state) == Outcome::Won
        || starts
            .iter()
            .flatten()
            .flat_map(|own| locks(puzzle, own).into_values())
            .any(|next| can_win(puzzle, &next))
}

/// Splits games by what their player can see of the pieces, and adds up what `play` wins of each part.
fn by_sight(puzzle: &Puzzle, games: Vec<State>, play: &dyn Fn(&[State]) -> u64) -> u64 {
    let mut parts = BTreeMap::<Vec<Piece>, Vec<State>>::new();
    let won = games.iter().filter(|own| Blocks::outcome(puzzle, own) == Outcome::Won).count();
    for game in games {
        let Some(at) = game.falling() else { continue };
        let previews = game.next_pieces(puzzle).take(puzzle.draft().rules.previews.into());
        parts.entry([at.piece].into_iter().chain(previews).collect()).or_default().push(game);
    }
    won as u64 + parts.values().map(|part| play(part)).sum::<u64>()
}

/// How many of these games one player can win, who has to play alike in those that look alike.
pub(super) fn wins_by_sight(puzzle: &Puzzle, games: Vec<State>) -> u64 {
    let place = |alike: &[State]| {
        let all = Vec::from_iter(alike.iter().map(|own| locks(puzzle, own)));
        let wins = |lock| wins_by_sight(puzzle, all.iter().map(|own| own[lock].clone()).collect());
        all[0].keys().map(wins).max().unwrap_or(0)
    };
    by_sight(puzzle, games, &|alike| {
        let held = alike.iter().filter_map(|own| after(puzzle, own, Move::Hold)).collect();
        place(alike).max(by_sight(puzzle, held, &place))
    })
}
