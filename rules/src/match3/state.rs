use std::fmt;

use super::deal::{self, MAX_ATTEMPTS};
use super::matches::{check_swap, has_legal_swap};
use super::turn::{MAX_WAVES, Turn};
use super::{Color, Event, Layers, Puzzle, Slot, Swap, Tile};
use crate::{Grid, IllegalMove, Outcome, Rng};

/// A match-3 game between moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(super) board: Grid<Slot>,
    pub(super) jelly: Grid<u8>,
    pub(super) rng: Rng,
    pub(super) counts: Counts,
    pub(super) cap: Option<Cap>,
    opened_by_chance: bool,
    dead_deals: u32,
}

/// What the moves of a game have done. The opening counts for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counts {
    /// Moves made.
    pub moves: u32,
    /// Points scored.
    pub score: u64,
    /// Pieces cleared of each of [`Color::ALL`].
    pub colors: [u64; Color::ALL.len()],
    /// All pieces cleared.
    pub pieces: u64,
    /// Ingredients collected.
    pub ingredients: u32,
    /// Waves, with each swap's own.
    pub waves: u64,
    /// Dead boards that were shuffled or dealt anew.
    pub shuffles: u32,
}

/// Something that could go on for ever, and ended the game by running to its cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// Matches kept forming.
    Waves,
    /// No shuffle gave a playable board.
    Shuffles,
    /// No deal gave a playable board.
    Deals,
}

impl fmt::Display for Cap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let playable = "gave no board with a move and without a match";
        match self {
            Self::Waves => write!(f, "the board had not settled after {MAX_WAVES} waves"),
            Self::Shuffles => write!(f, "{MAX_ATTEMPTS} shuffles {playable}"),
            Self::Deals => write!(f, "{MAX_ATTEMPTS} deals {playable}"),
        }
    }
}

impl State {
    /// The board.
    pub fn board(&self) -> &Grid<Slot> {
        &self.board
    }

    /// The layers of jelly under each cell.
    pub fn jelly(&self) -> &Grid<u8> {
        &self.jelly
    }

    /// What the moves have done.
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// The generator, as it stands.
    pub fn rng(&self) -> &Rng {
        &self.rng
    }

    /// How many layers the boxes and spreaders have left, together.
    pub fn box_layers(&self) -> u64 {
        self.board.iter().map(|(_, slot)| u64::from(slot.layers())).sum()
    }

    /// How many layers of jelly are left.
    pub fn jelly_layers(&self) -> u64 {
        self.jelly.iter().map(|(_, &layers)| u64::from(layers)).sum()
    }

    /// The cap that ended the game, if one did.
    pub fn cap(&self) -> Option<Cap> {
        self.cap
    }

    /// Whether another seed could have given another opening board.
    pub fn opened_by_chance(&self) -> bool {
        self.opened_by_chance
    }

    /// How many opening boards were thrown away for having no move.
    pub fn dead_deals(&self) -> u32 {
        self.dead_deals
    }

    pub(super) fn open(puzzle: &Puzzle, seed: u64) -> Self {
        let draft = puzzle.draft();
        let random = draft.board.find(|&tile| tile == Tile::Random);
        let jelly = |cell| {
            draft.marks(cell).jelly.filter(|_| draft.board[cell].is_ground()).map_or(0, Layers::get)
        };
        let undealt = Self {
            board: draft.painted(),
            jelly: Grid::from_fn(draft.board.width(), draft.board.height(), jelly),
            rng: Rng::new(seed),
            counts: Counts::default(),
            cap: None,
            opened_by_chance: false,
            dead_deals: 0,
        };
        let mut state = undealt.clone();
        let events = &mut Vec::new();
        let is_dealt = (0..MAX_ATTEMPTS).any(|_| {
            state =
                Self { rng: state.rng.clone(), dead_deals: state.dead_deals, ..undealt.clone() };
            events.clear();
            if !deal::deal(&mut state.board, &random, puzzle.colors(), &mut state.rng) {
                return false;
            }
            for &cell in &random {
                state.board[cell] = draft.marked(cell, state.board[cell]);
            }
            let mut turn = Turn { puzzle, state: &mut state, events };
            turn.settle();
            turn.resolve(None);
            let is_dead =
                !random.is_empty() && state.cap.is_none() && !has_legal_swap(&state.board);
            state.dead_deals += u32::from(is_dead);
            !is_dead
        });
        state.counts = Counts::default();
        state.opened_by_chance = state.rng != undealt.rng;
        if !is_dealt {
            state.cap = Some(Cap::Deals);
        } else if state.opened_by_chance {
            // An opening that the designer fixed is left dead, so that they hear of it.
            Turn { puzzle, state: &mut state, events }.revive();
            state.dead_deals += std::mem::take(&mut state.counts.shuffles);
        }
        state
    }

    pub(super) fn step(
        &mut self,
        puzzle: &Puzzle,
        swap: Swap,
        events: &mut Vec<Event>,
    ) -> Result<(), IllegalMove> {
        if self.outcome(puzzle) != Outcome::Playing {
            return Err(IllegalMove("the game is over"));
        }
        check_swap(&self.board, swap)?;
        Turn { puzzle, state: self, events }.play(swap);
        Ok(())
    }

    pub(super) fn outcome(&self, puzzle: &Puzzle) -> Outcome {
        match self.ending(puzzle) {
            Some(outcome) => outcome,
            None if has_legal_swap(&self.board) => Outcome::Playing,
            None => Outcome::Lost,
        }
    }

    /// How the game has ended, whether or not the board has a move.
    pub(super) fn ending(&self, puzzle: &Puzzle) -> Option<Outcome> {
        let draft = puzzle.draft();
        let is_won = !draft.goals.is_empty() && draft.goals.list().all(|goal| self.left(goal) == 0);
        let is_out_of_moves =
            draft.move_limit.is_some_and(|limit| self.counts.moves >= limit.get());
        match self.cap {
            Some(_) => Some(Outcome::Lost),
            None if is_won => Some(Outcome::Won),
            None => is_out_of_moves.then_some(Outcome::Lost),
        }
    }

    /// How many points, pieces, layers or ingredients are missing from a goal.
    pub fn left(&self, goal: super::Goal) -> u64 {
        goal.left(&self.counts, || self.box_layers(), || self.jelly_layers())
    }
}
