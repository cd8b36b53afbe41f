//! Lets a bot play many games.

use gridwright_rules::match3::{Puzzle, Swap};
use gridwright_rules::{Grid, Outcome};
use rayon::prelude::*;

use super::bots::{bot_rng, choose};
use super::playtest::{MOST_MOVES, Playtest, Shortfall};
use super::sim::{Layout, Sim, sized};
use crate::bits::{Bits, PerSquare};
use crate::{Bot, Control};

impl Playtest {
    /// Plays the next `games` on the current rayon pool. If it is cancelled, none of them count.
    pub fn play(&mut self, puzzle: &Puzzle, games: u64, control: &Control) {
        let batch = sized!(puzzle, batch)(self, puzzle, games, control);
        if !control.is_cancelled() {
            self.absorb(batch);
        }
    }

    fn play_game<const N: usize, const X: usize>(
        &mut self,
        layout: &Layout<'_, N, X>,
        seed: u64,
        clears: &mut PerSquare<u64>,
        control: &Control,
    ) {
        let (mut sim, mut rng) = (Sim::new(layout, seed), bot_rng(seed));
        let bot = self.mix.map_or(self.bot, |mix| mix.bot_of(seed));
        let goes_on = |sim: &Sim<'_, N, X>, limit| {
            sim.counts.moves < limit && sim.outcome() == Outcome::Playing && !control.is_cancelled()
        };
        while goes_on(&sim, self.move_limit)
            && let Some(step) = choose(bot, &sim, &mut rng)
        {
            self.choices += sim.moves.len() as u64;
            sim.play(step);
            sim.cleared.into_iter().for_each(|square| clears[square] += 1);
        }
        self.games += 1;
        self.moves_played += u64::from(sim.counts.moves);
        self.waves += sim.counts.waves;
        self.pieces_cleared += sim.counts.pieces;
        self.shuffles += u64::from(sim.counts.shuffles);
        self.capped = (self.capped.0 + u64::from(sim.cap.is_some()), self.capped.1.or(sim.cap));
        if sim.is_won() || layout.goals.is_empty() {
            self.count_score(sim.clone());
        } else {
            self.count_loss(&sim, seed);
        }

        while goes_on(&sim, self.horizon)
            && let Some(step) = choose(bot, &sim, &mut rng)
        {
            sim.play(step);
        }
        if sim.is_won() {
            let moves = sim.counts.moves as usize;
            self.moves_to_win.resize(self.moves_to_win.len().max(moves + 1), 0);
            self.moves_to_win[moves] += 1;
        }
    }

    fn count_score<const N: usize, const X: usize>(&mut self, mut sim: Sim<'_, N, X>) {
        let draft = sim.layout.puzzle.draft();
        let moves_left = match draft.move_limit {
            Some(limit) if sim.is_won() => limit.get() - sim.counts.moves,
            _ => 0,
        };
        sim.award_bonus(moves_left);
        let score = sim.counts.score;
        let stars = self.stars_earned.iter_mut().flatten().zip(draft.stars.iter().flatten());
        stars.for_each(|(earned, &needed)| *earned += u64::from(score >= needed.into()));
        if draft.move_limit.is_some() || draft.goals.is_empty() {
            let assumed = u64::from(moves_left) * u64::from(self.assumed_bonus.unwrap_or(0));
            *self.scores.entry(score + assumed).or_default() += 1;
        }
    }

    fn count_loss<const N: usize, const X: usize>(&mut self, sim: &Sim<'_, N, X>, seed: u64) {
        let count = |grid: &mut Grid<u64>, squares: Bits<N>| {
            squares.into_iter().for_each(|square| grid[sim.layout.cell(square)] += 1);
        };
        let blame = |shortfall: &mut Shortfall, squares| {
            shortfall.games += 1;
            shortfall.seed = Some(shortfall.seed.map_or(seed, |first| first.min(seed)));
            count(&mut shortfall.cells, squares);
        };
        let mut missed = sim.overdue();
        if !missed.is_empty() {
            blame(&mut self.countdowns, missed);
        } else if sim.moves.is_empty() && sim.cap.is_none() && sim.counts.moves < self.move_limit {
            blame(&mut self.dead_ends, Bits::EMPTY);
        }
        for (index, (goal, left)) in self.goals_left.iter_mut().enumerate() {
            if sim.left(*goal) > 0 {
                *left += sim.left(*goal);
                missed |= sim.needed_by(index);
                blame(&mut self.shortfalls[index], sim.needed_by(index));
            }
        }
        count(&mut self.misses, missed);
    }
}

/// A layout in which games go on past the move limit.
fn unlimited<const N: usize, const X: usize>(puzzle: &Puzzle) -> Layout<'_, N, X> {
    let mut layout = Layout::new(puzzle);
    layout.move_limit = u32::MAX;
    layout
}

fn batch<const N: usize, const X: usize>(
    before: &Playtest,
    puzzle: &Puzzle,
    games: u64,
    control: &Control,
) -> Playtest {
    let layout = unlimited::<N, X>(puzzle);
    let blank = || Playtest {
        horizon: before.horizon,
        mix: before.mix,
        ..Playtest::new(puzzle, before.bot, before.seed)
    };
    let play = |(mut part, mut clears): (Playtest, PerSquare<u64>), game: u64| {
        if !control.is_cancelled() {
            let seed = before.seed.wrapping_add(before.games).wrapping_add(game);
            part.play_game(&layout, seed, &mut clears, control);
        }
        (part, clears)
    };
    let parts = (0..games).into_par_iter().fold(|| (blank(), PerSquare(vec![0; N * 64])), play);
    let parts = parts.map(|(mut part, clears)| {
        part.clears.cells().for_each(|cell| part.clears[cell] = clears[layout.square(cell)]);
        part
    });
    parts.reduce(blank, |mut all, part| {
        all.absorb(part);
        all
    })
}

/// The moves that `bot` plays in the game of `seed`, as it would in a playtest.
pub fn bot_game(puzzle: &Puzzle, bot: Bot, seed: u64) -> Vec<Swap> {
    fn play<const N: usize, const X: usize>(puzzle: &Puzzle, bot: Bot, seed: u64) -> Vec<Swap> {
        let layout = unlimited::<N, X>(puzzle);
        let limit = Playtest::new(puzzle, bot, seed).move_limit.min(MOST_MOVES);
        let (mut sim, mut rng, mut swaps) = (Sim::new(&layout, seed), bot_rng(seed), Vec::new());
        while sim.counts.moves < limit
            && sim.outcome() == Outcome::Playing
            && let Some(step) = choose(bot, &sim, &mut rng)
        {
            swaps.extend(sim.swap(step));
            sim.play(step);
        }
        swaps
    }
    sized!(puzzle, play)(puzzle, bot, seed)
}
