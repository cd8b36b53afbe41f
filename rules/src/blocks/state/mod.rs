//! The plain engine.

mod clock;
mod locking;

use std::time::Duration;

use super::opponent::Opponent;
use super::queue::Dealer;
use super::stack::Arrival;
use super::{
    Adaptation, Award, Event, Move, Pace, Piece, Position, Puzzle, Rank, Spin, Stack, Streak, Tile,
    route,
};
use crate::{IllegalMove, Outcome, Rng, Symbol};

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain them")]
pub enum Loss {
    #[error("the stack reached the top")]
    ToppedOut,
    #[error("the queue ran out")]
    OutOfPieces,
    #[error("the stack is too high for the perfect clear")]
    TooHigh,
    #[error("the time ran out")]
    OutOfTime,
}

/// What has happened in a game so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Pieces locked.
    pub pieces: u32,
    /// Rows that those pieces cleared.
    pub lines: u32,
    /// Rows that were already full on the painted board.
    pub painted_lines: u32,
    /// Time passed.
    pub time: Duration,
    /// Points.
    pub score: u64,
    /// Full T-spins that cleared one, two and three lines.
    pub t_spins: [u32; 3],
    /// Rows of garbage that have risen.
    pub risen: u32,
}

/// The piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Falling {
    at: Position,
    arrival: Arrival,
    may_be_held: bool,
    since_fall: Duration,
    rested: Duration,
    resets: u8,
    lowest: i8,
}

/// A game of blocks at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    stack: Stack,
    size: [u8; 2],
    /// The piece in play, or how the game ended.
    falling: Result<Falling, Option<Loss>>,
    held: Option<Piece>,
    dealer: Dealer,
    holes: Rng,
    rank: Rank,
    counts: Counts,
    since_garbage: Duration,
    /// How many rows of garbage will rise when the piece locks.
    garbage_due: usize,
    opponent: Opponent,
    speed: u16,
    streak: Streak,
    award: Option<Award>,
}

impl State {
    pub(super) fn new(puzzle: &Puzzle, seed: u64) -> Self {
        let mut stack = Stack::of(&puzzle.draft().board);
        let counts = Counts { painted_lines: stack.clear().count_ones(), ..Counts::default() };
        let mut state = Self {
            stack,
            size: [puzzle.width(), puzzle.height()],
            falling: Err(None),
            held: None,
            dealer: Dealer::new(puzzle.queue(), seed),
            holes: Rng::new(!seed),
            rank: Rank { level: puzzle.draft().curve.first_level(), progress: 0 },
            counts,
            since_garbage: Duration::ZERO,
            garbage_due: 0,
            opponent: Opponent::default(),
            speed: Adaptation::USUAL_SPEED,
            streak: Streak::default(),
            award: None,
        };
        state.go_on(puzzle);
        state
    }

    /// What lies in the well.
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The piece in play, until the game is over.
    pub fn falling(&self) -> Option<Position> {
        self.falling.ok().map(|falling| falling.at)
    }

    /// The piece that is put aside.
    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    /// The pieces that the queue still has.
    pub fn next_pieces(&self, puzzle: &Puzzle) -> impl Iterator<Item = Piece> {
        let mut dealer = self.dealer.clone();
        std::iter::from_fn(move || dealer.deal(puzzle.queue()))
    }

    /// The level, and the progress toward the next.
    pub fn rank(&self) -> Rank {
        self.rank
    }

    /// What has happened so far.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The speed as a percentage of the curve's. It changes only if the curve [adapts](Adaptation).
    pub fn speed(&self) -> u16 {
        self.speed
    }

    /// The level's speeds and delays, as they have been adapted to the player.
    pub fn pace(&self, puzzle: &Puzzle) -> Pace {
        let pace = puzzle.pace(self.rank.level);
        if self.speed == Adaptation::USUAL_SPEED {
            return pace;
        }
        let micros = pace.fall.as_micros() as u64 * u64::from(Adaptation::USUAL_SPEED);
        Pace { fall: Duration::from_micros((micros / u64::from(self.speed)).max(1)), ..pace }
    }

    /// The opponent's rows that wait to rise, and those of them whose warning is over.
    pub fn incoming(&self, puzzle: &Puzzle) -> [u32; 2] {
        let script = &puzzle.draft().curve.bursts;
        [self.counts.time, self.before_warning(puzzle)]
            .map(|time| self.opponent.waiting(script, time))
    }

    fn before_warning(&self, puzzle: &Puzzle) -> Duration {
        self.counts.time.saturating_sub(puzzle.draft().curve.burst_warning.as_seconds())
    }

    /// What earlier pieces add to the next one's points.
    pub fn streak(&self) -> Streak {
        self.streak
    }

    /// What the last piece that locked has earned.
    pub fn award(&self) -> Option<Award> {
        self.award
    }

    /// Why the game was lost, if it was.
    pub fn loss(&self) -> Option<Loss> {
        self.falling.err().flatten()
    }

    /// Key presses that lock a piece on the cells of `goal`. They start with a hold if `goal` is for another piece.
    pub fn keys_to(&self, puzzle: &Puzzle, goal: Position) -> Option<Vec<Move>> {
        self.keys_to_spin(puzzle, goal, None)
    }

    /// Like [`Self::keys_to`], but the keys make this spin, if one is given.
    pub fn keys_to_spin(
        &self,
        puzzle: &Puzzle,
        goal: Position,
        spin: Option<Spin>,
    ) -> Option<Vec<Move>> {
        let (mut state, mut keys) = (self.clone(), Vec::new());
        if self.falling()?.piece != goal.piece {
            keys.push(state.play(puzzle, Move::Hold, &mut Vec::new()).ok()?);
        }
        keys.extend(route::keys(
            &self.stack,
            [state.falling()?, goal],
            spin,
            puzzle.draft().rules,
        )?);
        Some(keys)
    }

    pub(super) fn outcome(&self) -> Outcome {
        match self.falling {
            Ok(_) => Outcome::Playing,
            Err(None) => Outcome::Won,
            Err(Some(_)) => Outcome::Lost,
        }
    }

    /// The visible rows and any above that have cells, with the piece in play in small letters.
    pub(super) fn text(&self) -> Vec<String> {
        let [width, height] = self.size.map(|side| side as i8);
        let symbol = |x: i8, y: i8| match self.falling().filter(|at| at.cells().contains(&[x, y])) {
            Some(at) => at.piece.letter().to_ascii_lowercase(),
            None => self
                .stack
                .rows()
                .get(y as usize)
                .map_or(Tile::Empty, |row| row[x as usize])
                .symbol(),
        };
        (0..height.max(self.stack.rows().len() as i8))
            .rev()
            .map(|y| (0..width).map(|x| symbol(x, y)).collect())
            .collect()
    }

    pub(super) fn play(
        &mut self,
        puzzle: &Puzzle,
        attempt: Move,
        events: &mut Vec<Event>,
    ) -> Result<Move, IllegalMove> {
        let falling = self.falling.map_err(|_| IllegalMove("the game is over"))?;
        let rules = puzzle.draft().rules;
        match attempt {
            Move::Wait(milliseconds) => {
                self.wait(puzzle, Duration::from_millis(milliseconds.into()), events)
            }
            Move::Drop => match self.stack.landing(falling.at) {
                at if at == falling.at => self.lock(puzzle, at, falling.arrival, events),
                at => self.lock(puzzle, at, Arrival::Straight, events),
            },
            Move::Flip if !rules.half_turns => {
                return Err(IllegalMove("this level has no half turns"));
            }
            Move::Hold if !rules.hold => return Err(IllegalMove("this level has no hold")),
            Move::Hold if !falling.may_be_held => {
                return Err(IllegalMove("hold works once a piece"));
            }
            Move::Hold => {
                let next = self
                    .held
                    .or_else(|| self.dealer.deal(puzzle.queue()))
                    .ok_or(IllegalMove("there is no other piece"))?;
                self.held = Some(falling.at.piece);
                self.spawn(puzzle, next, false);
            }
            key => {
                let (to, arrival) = self
                    .stack
                    .after(falling.at, key, rules)
                    .ok_or(IllegalMove("the piece can't go there"))?;
                let mut falling = Falling { arrival, ..falling };
                if matches!(key, Move::Down | Move::Sink) {
                    falling.since_fall = Duration::ZERO;
                } else if !falling.rested.is_zero()
                    && falling.resets < puzzle.draft().curve.resets()
                {
                    (falling.rested, falling.resets) = (Duration::ZERO, falling.resets + 1);
                }
                self.shift(falling, to, events);
            }
        }
        Ok(attempt)
    }

    fn shift(&mut self, mut falling: Falling, to: Position, events: &mut Vec<Event>) {
        let bottom = to.cells().into_iter().map(|[_, y]| y).min().unwrap_or(to.y);
        if bottom < falling.lowest {
            (falling.lowest, falling.rested, falling.resets) = (bottom, Duration::ZERO, 0);
        }
        self.falling = Ok(Falling { at: to, ..falling });
        events.push(Event::Moved(to));
    }

    fn promote(&mut self, puzzle: &Puzzle, gain: u64, events: &mut Vec<Event>) -> bool {
        let before = self.rank.level;
        self.rank = puzzle.promoted(self.rank, gain);
        events.extend((self.rank.level > before).then_some(Event::Promoted(self.rank.level)));
        self.rank.level > before
    }

    /// Ends the game, or brings on the next piece.
    fn go_on(&mut self, puzzle: &Puzzle) {
        if self.meets_goals(puzzle) {
            self.falling = Err(None);
        } else if puzzle
            .draft()
            .goals
            .perfect_clear
            .is_some_and(|most| self.rows_used() > most.get())
        {
            self.falling = Err(Some(Loss::TooHigh));
        } else if let Some(next) = self.dealer.deal(puzzle.queue()).or_else(|| self.held.take()) {
            self.spawn(puzzle, next, true);
        } else {
            self.falling = Err(Some(Loss::OutOfPieces));
        }
    }

    fn spawn(&mut self, puzzle: &Puzzle, piece: Piece, may_be_held: bool) {
        let at = puzzle.spawn(piece);
        let falling = Falling {
            at,
            arrival: Arrival::Straight,
            may_be_held,
            since_fall: Duration::ZERO,
            rested: Duration::ZERO,
            resets: 0,
            lowest: at.y,
        };
        self.falling = if self.stack.fits(at) { Ok(falling) } else { Err(Some(Loss::ToppedOut)) };
    }

    /// The fewest rows that a perfect clear could now use, counting those already cleared.
    fn rows_used(&self) -> u32 {
        self.counts.painted_lines + self.counts.lines + self.stack.rows().len() as u32
    }

    fn meets_goals(&self, puzzle: &Puzzle) -> bool {
        let (goals, counts) = (puzzle.draft().goals, self.counts);
        let is_cleared = counts.pieces > 0 && self.stack.rows().is_empty();
        !goals.is_empty()
            && goals.perfect_clear.is_none_or(|most| is_cleared && self.rows_used() <= most.get())
            && goals.lines.is_none_or(|lines| counts.lines >= lines.get())
            && goals.survive.is_none_or(|pieces| counts.pieces >= pieces.get())
            && goals.level.is_none_or(|level| u32::from(self.rank.level) >= level.get())
            && goals.score.is_none_or(|score| counts.score >= score.get().into())
            && goals.missing_spins(counts.t_spins) == [0; 3]
            && !(goals.garbage && self.stack.has_garbage())
    }
}
