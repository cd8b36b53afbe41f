//! A hint for a game in progress.

use gridwright_rules::blocks::{Position, Puzzle, State};

use super::features::BCTS;
use super::forward;
use super::line::Turn;
use super::state_space::StateSpace;
use super::taste::Taste;
use super::timing::is_timeless;
use super::well::Well;
use crate::budget::Budget;
use crate::{Control, Limits};

/// The node limit, which is low enough for a search between two frames of the editor.
const NODES: u64 = 4000;
const LOOKAHEAD: usize = 12;

/// The first turn of a win, or `Some(None)` for a proof that there is none. The piece in play is taken to be
/// where it appeared, from where it can do all that it can do now.
fn search(puzzle: &Puzzle, state: &State) -> Option<Option<Turn>> {
    let goals = puzzle.draft().goals;
    let queue: Vec<_> = std::iter::once(state.falling()?.piece)
        .chain(state.next_pieces(puzzle))
        .take(LOOKAHEAD + 1)
        .collect();
    if goals.is_empty() || queue.len() > LOOKAHEAD && goals.perfect_clear.is_none() {
        return None;
    }
    let (limits, control) = (Limits { nodes: Some(NODES), ..Limits::default() }, Control::new());
    let space = StateSpace::new(puzzle, state, &queue, usize::MAX);
    match forward::search(&space, &mut Budget::new(&limits, &control).meter()).ok()? {
        Some(line) => line.first().copied().map(Some),
        None => (queue.len() <= LOOKAHEAD && is_timeless(puzzle)).then_some(None),
    }
}

/// Whether the game could still be won when the piece in play appeared, if a short search shows it.
pub fn is_open(puzzle: &Puzzle, state: &State) -> Option<bool> {
    if state.falling().is_none() {
        return Some(state.loss().is_none());
    }
    search(puzzle, state).map(|turn| turn.is_some())
}

/// Where to put the falling piece: on a line of play that wins, if a short search finds one, and
/// otherwise where the board evaluates best. There is no advice if it is proved that no line wins.
pub fn advice(puzzle: &Puzzle, state: &State) -> Option<Position> {
    let falling = state.falling()?;
    if let Some(turn) = search(puzzle, state) {
        return turn.map(|turn| turn.at);
    }
    let well = Well::of(state.stack(), puzzle.width());
    let taste = Taste::new(puzzle, state, &BCTS, true);
    let valued = |(at, spin)| (taste.of(&well, at, spin), at);
    let landings = well.spun_landings(puzzle, falling.piece).into_iter().map(valued);
    landings.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, at)| at)
}
