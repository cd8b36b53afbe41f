//! Match-3: swap neighbours to make runs of one colour.

mod deal;
mod draft;
mod matches;
mod puzzle;
mod settle;
mod slot;
mod specials;
mod state;
mod swap;
mod tile;
mod wave;

pub use draft::{DeadBoard, Draft, Goals, Rules, Slide};
pub use matches::legal_swaps;
pub use puzzle::Puzzle;
pub use slot::{Piece, Slot};
pub use state::{Cap, Event, State};
pub use swap::Swap;
pub use tile::{Color, ColorCount, Layers, Tile};

use crate::{Genre, Grid, IllegalMove, MoveTextError, Outcome, Validation};

/// The match-3 genre.
#[derive(Clone, Copy, Debug)]
pub struct Match3;

impl Genre for Match3 {
    type Tile = Tile;
    type Draft = Draft;
    type Puzzle = Puzzle;
    type State = State;
    type Move = Swap;
    type Event = Event;

    const MOVE_SEPARATOR: &'static str = " ";

    fn board(draft: &Draft) -> &Grid<Tile> {
        &draft.board
    }

    fn board_mut(draft: &mut Draft) -> &mut Grid<Tile> {
        &mut draft.board
    }

    fn validate(draft: &Draft) -> Validation<Puzzle> {
        puzzle::validate(draft)
    }

    fn has_chance(puzzle: &Puzzle) -> bool {
        let Draft { rules, .. } = puzzle.draft();
        rules.refill || rules.dead_board != DeadBoard::Lose || !puzzle.is_fully_painted()
    }

    fn start(puzzle: &Puzzle, seed: u64) -> State {
        State::open(puzzle, seed)
    }

    fn step(
        puzzle: &Puzzle,
        state: &mut State,
        swap: Swap,
        events: &mut Vec<Event>,
    ) -> Result<Swap, IllegalMove> {
        state.step(puzzle, swap, events).map(|()| swap)
    }

    fn outcome(puzzle: &Puzzle, state: &State) -> Outcome {
        state.outcome(puzzle)
    }

    fn rows(state: &State) -> Vec<String> {
        state.board().rows_with(|slot| slot.symbol())
    }

    fn parse_moves(text: &str) -> Result<Vec<Swap>, MoveTextError> {
        text.split_whitespace().map(str::parse).collect()
    }
}
