use std::fmt;

use super::deal::{self, MAX_ATTEMPTS};
use super::matches::{check_swap, has_legal_swap};
use super::settle::Settling;
use super::{Color, DeadBoard, Piece, Puzzle, Slot, Swap, Tile, wave};
use crate::{Cell, Grid, IllegalMove, Outcome, Rng};

const MAX_WAVES: u64 = 200;
/// What a piece scores in a move's first wave. The second wave doubles it, the third triples it.
const POINTS_PER_PIECE: u64 = 10;

/// A match-3 game between moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    board: Grid<Slot>,
    rng: Rng,
    moves: u32,
    score: u64,
    cleared: [u64; Color::ALL.len()],
    cap: Option<Cap>,
    opened_by_chance: bool,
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

/// Something that a match-3 move did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields explain themselves")]
pub enum Event {
    /// Two pieces changed places.
    Swapped(Swap),
    /// A match cleared.
    Matched { cells: Vec<Cell> },
    /// A special, or a swapped pair, went off.
    Fired { cell: Cell, hits: Vec<Cell> },
    /// A box lost a layer.
    Cracked { cell: Cell },
    /// A match left a special.
    Made { cell: Cell, piece: Piece },
    /// A piece fell or slid.
    Fell { from: Cell, to: Cell },
    /// A new piece entered.
    Spawned { cell: Cell, color: Color },
    /// A board with no move was shuffled or dealt anew.
    Shuffled,
}

impl State {
    /// The board.
    pub fn board(&self) -> &Grid<Slot> {
        &self.board
    }

    /// The score so far.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// How many pieces of `color` the moves have cleared.
    pub fn cleared(&self, color: Color) -> u64 {
        self.cleared[color as usize]
    }

    /// How many layers the boxes have left, together.
    pub fn box_layers(&self) -> u64 {
        let layers = |(_, slot): (Cell, &Slot)| match slot {
            Slot::Box(layers) => u64::from(layers.get()),
            _ => 0,
        };
        self.board.iter().map(layers).sum()
    }

    /// The cap that ended the game, if one did.
    pub fn cap(&self) -> Option<Cap> {
        self.cap
    }

    /// Whether another seed could have given another opening board.
    pub fn opened_by_chance(&self) -> bool {
        self.opened_by_chance
    }

    pub(super) fn open(puzzle: &Puzzle, seed: u64) -> Self {
        let painted = &puzzle.draft().board;
        let undealt = painted.map(|&tile| Slot::from(tile));
        let random = painted.find(|&tile| tile == Tile::Random);
        let mut state = Self {
            board: undealt.clone(),
            rng: Rng::new(seed),
            moves: 0,
            score: 0,
            cleared: Default::default(),
            cap: None,
            opened_by_chance: false,
        };
        let events = &mut Vec::new();
        let dealt = (0..MAX_ATTEMPTS).any(|_| {
            state.board.clone_from(&undealt);
            events.clear();
            deal::deal(&mut state.board, &random, puzzle.colors(), &mut state.rng) && {
                state.settle(puzzle, events);
                state.resolve(puzzle, None, events);
                random.is_empty() || state.cap.is_some() || has_legal_swap(&state.board)
            }
        });
        (state.score, state.cleared) = Default::default();
        state.opened_by_chance = state.rng != Rng::new(seed);
        if !dealt {
            state.cap = Some(Cap::Deals);
        } else if state.opened_by_chance {
            // An opening that the designer fixed is left dead, so that they hear of it.
            state.revive(puzzle, events);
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
        let [a, b] = swap.cells();
        self.board.swap(a, b);
        events.push(Event::Swapped(swap));
        self.moves = self.moves.saturating_add(1);
        self.resolve(puzzle, Some(swap), events);
        self.revive(puzzle, events);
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
    fn ending(&self, puzzle: &Puzzle) -> Option<Outcome> {
        let draft = puzzle.draft();
        let goals = &draft.goals;
        let won = !goals.is_empty()
            && goals.score.is_none_or(|score| self.score >= score.get().into())
            && goals.colors.iter().all(|(&color, count)| self.cleared(color) >= count.get().into())
            && (!goals.boxes || self.box_layers() == 0);
        let out_of_moves = draft.move_limit.is_some_and(|limit| self.moves >= limit.get());
        match self.cap {
            Some(_) => Some(Outcome::Lost),
            None if won => Some(Outcome::Won),
            None => out_of_moves.then_some(Outcome::Lost),
        }
    }

    fn resolve(&mut self, puzzle: &Puzzle, mut swap: Option<Swap>, events: &mut Vec<Event>) {
        for wave in 1..=MAX_WAVES {
            let specials = puzzle.draft().rules.specials;
            let cleared = wave::clear(&mut self.board, swap.take(), specials, events);
            if cleared.is_empty() {
                return;
            }
            self.score += cleared.len() as u64 * POINTS_PER_PIECE * wave;
            for color in cleared.into_iter().filter_map(Piece::color) {
                self.cleared[color as usize] += 1;
            }
            self.settle(puzzle, events);
        }
        self.cap = Some(Cap::Waves);
    }

    fn settle(&mut self, puzzle: &Puzzle, events: &mut Vec<Event>) {
        let (rules, colors) = (puzzle.draft().rules, puzzle.colors());
        Settling { board: &mut self.board, rules, colors, rng: &mut self.rng, events }.run();
    }

    /// Applies the dead-board rule, if the game goes on and has no move.
    fn revive(&mut self, puzzle: &Puzzle, events: &mut Vec<Event>) {
        if self.ending(puzzle).is_some() || has_legal_swap(&self.board) {
            return;
        }
        let revived = match puzzle.draft().rules.dead_board {
            DeadBoard::Shuffle => deal::shuffled(&self.board, &mut self.rng).ok_or(Cap::Shuffles),
            DeadBoard::Regenerate => {
                deal::regenerated(&self.board, puzzle.colors(), &mut self.rng).ok_or(Cap::Deals)
            }
            DeadBoard::Lose => return,
        };
        match revived {
            Ok(board) => {
                self.board = board;
                events.push(Event::Shuffled);
            }
            Err(cap) => self.cap = Some(cap),
        }
    }
}
