//! How far a bot gets under a level's curve.

use std::sync::LazyLock;
use std::time::Duration;

use gridwright_rules::blocks::{Blocks, LAST_LEVEL, Loss, Puzzle, Queue};
use gridwright_rules::{Genre, Outcome};
use rayon::prelude::*;

use super::bots::{Player, Profile};
use crate::{Bot, Control, Share};

/// A level is a jump in the curve if its top-out rate exceeds the previous level's by this much.
const JUMP: f64 = 0.15;

/// A bot's games of one level. The figures don't depend on the threads or the batches.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playtest {
    /// Who played.
    pub bot: Bot,
    /// The first game's seed. Each later game has the next seed.
    pub seed: u64,
    /// The games won, out of those played.
    pub wins: Share,
    /// Pieces placed in all games.
    pub pieces: u64,
    /// Lines cleared in all games.
    pub lines: u64,
    /// The time that all games took on their own clocks.
    pub time: Duration,
    /// The level that games start at.
    pub first_level: u8,
    /// For each level from the first: the games that topped out in it, out of those that reached
    /// it.
    pub top_outs: Vec<Share>,
    /// For each level from the first: what the game has thrown at the bot in it.
    pub pressures: Vec<Pressure>,
}

/// Sums over the pieces that came into play in one level, in all games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pressure {
    pieces: u64,
    speeds: u64,
    /// The rows of garbage that rose.
    pub risen: u64,
}

impl Pressure {
    /// The mean speed, as a percentage of the curve's. There is none if the level had no piece of its own.
    pub fn speed(&self) -> Option<f64> {
        (self.pieces > 0).then(|| self.speeds as f64 / self.pieces as f64)
    }

    fn add(&mut self, other: Self) {
        (self.pieces, self.speeds) = (self.pieces + other.pieces, self.speeds + other.speeds);
        self.risen += other.risen;
    }
}

impl Playtest {
    /// A playtest with no games yet.
    pub fn new(puzzle: &Puzzle, bot: Bot, seed: u64) -> Self {
        let first_level = puzzle.draft().curve.first_level();
        Self {
            bot,
            seed,
            wins: Share::default(),
            pieces: 0,
            lines: 0,
            time: Duration::ZERO,
            first_level,
            top_outs: Vec::new(),
            pressures: Vec::new(),
        }
    }

    /// Plays more games on the current rayon pool. If it is cancelled, none of them counts.
    pub fn play(&mut self, puzzle: &Puzzle, games: u64, control: &Control) {
        let play = |game: u64| {
            let mut player =
                Player::new(puzzle, Profile::of(self.bot), self.seed.wrapping_add(game));
            let mut pressures = Vec::<Pressure>::new();
            while player.goes_on() {
                let state = &player.state;
                let (index, speeds) =
                    (usize::from(state.rank().level - self.first_level), state.speed().into());
                let before = state.counts().risen;
                (!control.is_cancelled()).then(|| player.place())?;
                pressures.resize(index + 1, Pressure::default());
                let risen = (player.state.counts().risen - before).into();
                pressures[index].add(Pressure { pieces: 1, speeds, risen });
            }
            let state = player.state;
            Some((
                Blocks::outcome(puzzle, &state),
                state.loss(),
                state.counts(),
                state.rank().level,
                pressures,
            ))
        };
        let endings: Option<Vec<_>> =
            (self.wins.total..self.wins.total + games).into_par_iter().map(play).collect();
        for (outcome, loss, counts, level, pressures) in endings.into_iter().flatten() {
            self.wins = Share {
                count: self.wins.count + u64::from(outcome == Outcome::Won),
                total: self.wins.total + 1,
            };
            (self.pieces, self.lines, self.time) = (
                self.pieces + u64::from(counts.pieces),
                self.lines + u64::from(counts.lines),
                self.time + counts.time,
            );
            let last = usize::from(level - self.first_level);
            self.top_outs.resize(self.top_outs.len().max(last + 1), Share::default());
            self.pressures.resize(self.top_outs.len(), Pressure::default());
            self.pressures.iter_mut().zip(pressures).for_each(|(all, own)| all.add(own));
            self.top_outs[..=last].iter_mut().for_each(|level| level.total += 1);
            self.top_outs[last].count += u64::from(loss == Some(Loss::ToppedOut));
        }
    }

    /// For each level, the share of games that get through it. A game that ends without topping out
    /// counts only for the levels that it reached, as in the Kaplan–Meier estimator.
    pub fn survival(&self) -> Vec<(u8, f64)> {
        let mut alive = 1.0;
        let survive = |top_outs: &Share| {
            alive *= 1.0 - top_outs.rate();
            alive
        };
        (self.first_level..=LAST_LEVEL).zip(self.top_outs.iter().map(survive)).collect()
    }

    /// For each level: the mean speed as a percentage of the curve's, and the rows that rise in a game that gets there.
    pub fn pressure_by_level(&self) -> impl Iterator<Item = (u8, Option<f64>, f64)> {
        let levels = (self.first_level..=LAST_LEVEL).zip(self.pressures.iter().zip(&self.top_outs));
        levels.map(|(level, (own, games))| {
            (level, own.speed(), own.risen as f64 / games.total as f64)
        })
    }

    /// The level by the end of which half of the games have topped out.
    pub fn top_out_level(&self) -> Option<u8> {
        self.survival().into_iter().find(|&(_, alive)| alive <= 0.5).map(|(level, _)| level)
    }

    /// The levels whose top-out rate is much higher than the previous level's, by more than chance
    /// can explain.
    pub fn jumps(&self) -> Vec<u8> {
        let is_jump = |pair: &[Share]| {
            pair[1].rate() >= pair[0].rate() + JUMP && pair[1].interval()[0] > pair[0].interval()[1]
        };
        (self.first_level + 1..)
            .zip(self.top_outs.windows(2))
            .filter(|(_, pair)| is_jump(pair))
            .map(|(level, _)| level)
            .collect()
    }
}

/// How evenly a queue deals, over 100 games of up to 1,000 pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Luck {
    /// The most consecutive pieces among which one kind of piece is missing.
    pub longest_drought: usize,
    /// The longest run of one kind of piece.
    pub longest_run: usize,
    /// The share of pieces that are of the same kind as the piece before.
    pub repeats: f64,
}

impl Luck {
    /// The figures of the seven-piece bag, and those of a purely random queue.
    pub fn of_bag_and_chance() -> [Self; 2] {
        static BOTH: LazyLock<[Luck; 2]> =
            LazyLock::new(|| [Queue::bag(), Queue::random()].map(|queue| Luck::of(&queue)));
        *BOTH
    }

    /// Measures `queue`.
    pub fn of(queue: &Queue) -> Self {
        let (mut longest_drought, mut longest_run, mut repeats) = (0, 0, Share::default());
        for seed in 0..100 {
            let (mut last_seen, mut run) = ([0; 7], 0);
            for (number, piece) in (1..=1000).zip(queue.pieces(seed)) {
                let drought =
                    number - 1 - std::mem::replace(&mut last_seen[piece as usize], number);
                run = if drought == 0 { run + 1 } else { 1 };
                (longest_drought, longest_run) =
                    (longest_drought.max(drought), longest_run.max(run));
                repeats = Share {
                    count: repeats.count + u64::from(run > 1),
                    total: repeats.total + u64::from(number > 1),
                };
            }
        }
        Self { longest_drought, longest_run, repeats: repeats.rate() }
    }
}
