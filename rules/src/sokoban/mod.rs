//! Sokoban: push every box onto a target.

mod moves;
mod puzzle;
mod state;
mod tile;

pub use moves::Move;
pub use puzzle::Puzzle;
pub use state::{Event, State};
pub use tile::Tile;

use crate::{Genre, Grid, IllegalMove, MoveTextError, Outcome, Validation};

/// The Sokoban genre.
#[derive(Clone, Copy, Debug)]
pub struct Sokoban;

impl Genre for Sokoban {
    type Tile = Tile;
    type Draft = Grid<Tile>;
    type Puzzle = Puzzle;
    type State = State;
    type Move = Move;
    type Event = Event;

    const MOVE_SEPARATOR: &'static str = "";

    fn board(draft: &Grid<Tile>) -> &Grid<Tile> {
        draft
    }

    fn board_mut(draft: &mut Grid<Tile>) -> &mut Grid<Tile> {
        draft
    }

    fn validate(draft: &Grid<Tile>) -> Validation<Puzzle> {
        puzzle::validate(draft)
    }

    fn has_chance(_: &Puzzle) -> bool {
        false
    }

    fn start(puzzle: &Puzzle, _seed: u64) -> State {
        puzzle.start().clone()
    }

    fn step(
        _: &Puzzle,
        state: &mut State,
        attempt: Move,
        events: &mut Vec<Event>,
    ) -> Result<Move, IllegalMove> {
        state.step(attempt.direction, events)
    }

    fn outcome(_: &Puzzle, state: &State) -> Outcome {
        if state.is_won() { Outcome::Won } else { Outcome::Playing }
    }

    fn rows(state: &State) -> Vec<String> {
        state.board().rows()
    }

    fn parse_moves(text: &str) -> Result<Vec<Move>, MoveTextError> {
        moves::parse(text)
    }

    fn write_moves(moves: &[Move]) -> String {
        moves.iter().map(|step| step.letter()).collect()
    }
}
