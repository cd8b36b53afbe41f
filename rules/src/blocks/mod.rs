//! Falling blocks: seven pieces, a well, and full rows that clear.

mod adaptation;
mod curve;
mod decimal;
mod draft;
mod goals;
mod kicks;
mod likeness;
mod moves;
mod opponent;
mod piece;
mod puzzle;
mod queue;
mod route;
mod score;
mod stack;
mod state;
mod table;

use std::time::Duration;

pub use adaptation::Adaptation;
pub use curve::{Advance, Curve, CurveKind, LAST_LEVEL, Pace, Points, Surplus};
pub use decimal::Decimal;
pub use draft::{Descent, Draft, Rules};
pub use goals::Goals;
pub use kicks::Kicks;
pub use moves::{Event, Move};
pub use opponent::Burst;
pub use piece::{Facing, Piece, Position, Tile};
pub use puzzle::{Puzzle, Rank};
pub use queue::Queue;
pub use score::{Award, Spin, Streak};
pub use stack::Stack;
pub use state::{Counts, Loss, State};

use crate::{
    Genre, Grid, IllegalMove, Likeness, MoveTextError, Outcome, Paintable, TileTable, Validation,
};

/// The rules of falling blocks.
#[derive(Clone, Copy, Debug)]
pub struct Blocks;

impl Genre for Blocks {
    type Tile = Tile;
    type Draft = Draft;
    type Puzzle = Puzzle;
    type State = State;
    type Move = Move;
    type Event = Event;

    const MOVE_SEPARATOR: &'static str = " ";

    fn board(draft: &Draft) -> &Grid<Tile> {
        &draft.board
    }

    fn board_mut(draft: &mut Draft) -> &mut Grid<Tile> {
        &mut draft.board
    }

    fn validate(draft: &Draft) -> Validation<Puzzle> {
        Puzzle::validate(draft)
    }

    fn has_chance(puzzle: &Puzzle) -> bool {
        !puzzle.queue().is_fixed() || puzzle.has_rising_garbage()
    }

    fn start(puzzle: &Puzzle, seed: u64) -> State {
        State::new(puzzle, seed)
    }

    fn step(
        puzzle: &Puzzle,
        state: &mut State,
        attempt: Move,
        events: &mut Vec<Event>,
    ) -> Result<Move, IllegalMove> {
        state.play(puzzle, attempt, events)
    }

    fn waiting(time: Duration) -> Option<Move> {
        Some(Move::Wait(time.as_millis().try_into().unwrap_or(u32::MAX)))
    }

    fn time_of(played: Move) -> Option<Duration> {
        if let Move::Wait(milliseconds) = played {
            Some(Duration::from_millis(milliseconds.into()))
        } else {
            None
        }
    }

    fn outcome(_: &Puzzle, state: &State) -> Outcome {
        state.outcome()
    }

    fn rows(state: &State) -> Vec<String> {
        state.text()
    }

    fn parse_moves(text: &str) -> Result<Vec<Move>, MoveTextError> {
        moves::parse(text)
    }
}

impl Paintable for Blocks {
    const NAME: &'static str = "blocks";

    fn usual_tiles() -> &'static TileTable {
        &table::TABLE
    }

    fn draft_of(board: Grid<Tile>) -> Draft {
        Draft::new(board)
    }

    fn likeness(draft: &Draft) -> Option<Likeness> {
        Some(likeness::of(draft))
    }
}
