//! Simulated players, who take time to see a piece and to press each key, and who make mistakes.
//! They play on the plain engine, so a plan that gravity spoils goes wrong as it would for a
//! person.

mod plan;
mod profile;

use std::time::Duration;

use gridwright_rules::blocks::{Blocks, Move, Puzzle, State};
use gridwright_rules::{Genre, Outcome, Rng};

pub use self::profile::Profile;
use super::costs;
use crate::budget::Meter;
use crate::{Bot, Limit, Solution, Verdict};

/// A bot gives a game up after this many pieces.
pub(super) const MOST_PIECES: u32 = 20_000;
const MOST_ENDLESS_PIECES: u32 = 1000;

pub(super) struct Player<'a> {
    puzzle: &'a Puzzle,
    profile: Profile,
    pub(super) state: State,
    rng: Rng,
    /// The moves played, which are recorded only for a game that is to be shown.
    moves: Option<Vec<Move>>,
    events: Vec<gridwright_rules::blocks::Event>,
}

impl<'a> Player<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, profile: Profile, seed: u64) -> Self {
        Self {
            puzzle,
            profile,
            state: Blocks::start(puzzle, seed),
            rng: Rng::new(seed ^ 0xb07),
            moves: None,
            events: Vec::new(),
        }
    }

    pub(super) fn goes_on(&self) -> bool {
        let most =
            if self.puzzle.draft().goals.is_empty() { MOST_ENDLESS_PIECES } else { MOST_PIECES };
        self.state.falling().is_some() && self.state.counts().pieces < most
    }

    /// Plays the whole game, and returns its moves if they win with at most `most_pieces` pieces.
    fn win(
        mut self,
        place: fn(&mut Self),
        most_pieces: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        self.moves = Some(Vec::new());
        while self.goes_on() {
            meter.node()?;
            meter.work(costs::BOT_PIECE)?;
            place(&mut self);
            if self.state.counts().pieces as usize > most_pieces {
                return Ok(None);
            }
        }
        Ok(self.moves.filter(|_| Blocks::outcome(self.puzzle, &self.state) == Outcome::Won))
    }

    /// Plays until the piece has locked.
    pub(super) fn place(&mut self) {
        let piece = self.state.counts().pieces;
        self.steer(piece);
        self.press(Move::Drop, piece);
    }

    /// Lets the piece fall and lock by itself, so that as much time as possible passes.
    fn place_slowly(&mut self) {
        let piece = self.state.counts().pieces;
        self.steer(piece);
        while let Some(rows) = self.room().filter(|_| self.state.counts().pieces == piece) {
            let pace = self.state.pace(self.puzzle);
            let time = if rows == 0 { pace.lock } else { pace.fall * rows };
            self.press(Move::Wait((time.as_millis() as u32).max(1)), piece);
        }
    }

    /// How many rows the piece can fall.
    fn room(&self) -> Option<u32> {
        self.state.falling().map(|at| (at.y - self.state.stack().landing(at).y) as u32)
    }

    /// Moves the piece to the place where it is to land, or to above it.
    fn steer(&mut self, piece: u32) {
        let pace = self.state.pace(self.puzzle);
        let time: Duration = pace.fall * self.room().unwrap_or(0) + pace.lock;
        self.press(Move::Wait(self.profile.reaction), piece);
        if self.state.counts().pieces != piece {
            return;
        }
        let mut keys = plan::keys(self.puzzle, &self.profile, &self.state, &mut self.rng);
        let (chance, side) =
            (self.rng.below(1 << 20) as f64 / f64::from(1 << 20), self.rng.below(2));
        if chance < self.profile.slips(keys.len(), time) {
            // One step too many, or one too few.
            let end = keys
                .iter()
                .position(|key| matches!(key, Move::Sink | Move::Down))
                .unwrap_or(keys.len());
            match keys[..end].last() {
                Some(Move::Left | Move::Right) if side == 0 => _ = keys.remove(end - 1),
                Some(&step @ (Move::Left | Move::Right)) => keys.insert(end, step),
                _ => keys.insert(end, [Move::Left, Move::Right][side]),
            }
        }
        for key in keys {
            self.press(key, piece);
            self.press(Move::Wait(self.profile.key_interval), piece);
        }
    }

    /// A key that comes too late for its piece, or that the rules forbid, does nothing.
    fn press(&mut self, key: Move, piece: u32) {
        self.events.clear();
        if self.state.counts().pieces == piece
            && key != Move::Wait(0)
            && Blocks::step(self.puzzle, &mut self.state, key, &mut self.events).is_ok()
        {
            self.moves.iter_mut().for_each(|moves| moves.push(key));
        }
    }
}

/// The moves of a bot's game.
pub fn bot_game(puzzle: &Puzzle, bot: Bot, seed: u64) -> Vec<Move> {
    let mut player =
        Player { moves: Some(Vec::new()), ..Player::new(puzzle, Profile::of(bot), seed) };
    while player.goes_on() {
        player.place();
    }
    player.moves.unwrap_or_default()
}

/// The players whose wins show that a level can be won. The first plays at a person's pace, which
/// lets enough time pass to reach a level that advances with time.
const WITNESSES: [Profile; 2] = [
    Profile { mistakes: 0.0, ..Profile::of(Bot::Expert) },
    Profile { reaction: 0, key_interval: 10, mistakes: 0.0, ..Profile::of(Bot::Expert) },
];

/// Plays the games of `seeds` in real time, and returns the first that a bot wins.
pub(super) fn witness(
    puzzle: &Puzzle,
    seeds: impl Iterator<Item = u64>,
    meter: &mut Meter<'_>,
) -> Verdict<Move> {
    for (seed, profile) in seeds.flat_map(|seed| WITNESSES.map(|profile| (seed, profile))) {
        match Player::new(puzzle, profile, seed).win(Player::place, usize::MAX, meter) {
            Ok(None) => {}
            Ok(Some(moves)) => {
                return Verdict::Solvable(Solution { moves, seed, is_shortest: false });
            }
            Err(limit) => return Verdict::Unknown(limit),
        }
    }
    Verdict::Unknown(Limit::Games)
}

/// A bot's win of the game of `seed` in real time, with at most `most_pieces` pieces.
pub(super) fn win_within(
    puzzle: &Puzzle,
    seed: u64,
    most_pieces: usize,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Move>>, Limit> {
    let styles = [Player::place_slowly, Player::place];
    let games = styles.into_iter().flat_map(|place| WITNESSES.map(|profile| (place, profile)));
    games
        .map(|(place, profile)| Player::new(puzzle, profile, seed).win(place, most_pieces, meter))
        .find_map(Result::transpose)
        .transpose()
}
