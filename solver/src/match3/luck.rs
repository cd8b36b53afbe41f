//! How much of a level is skill, and how much is the deal.
//!
//! The skilled bot plays one seed nearly the same way each time, which would make every game look
//! decided by its seed. So seeds are replayed by a player who now and then slips, as people do.

use gridwright_rules::match3::Puzzle;
use gridwright_rules::{Code, Outcome, Problem, Rng};
use rayon::prelude::*;

use super::bots::{bot_rng, choose};
use super::playtest::{MOST_MOVES, Playtest};
use super::sim::{Layout, Sim, sized};
use crate::{Bot, Control, Share};

/// The replaying player makes one move in this many as the casual bot, and the rest as the skilled one.
const SLIP_ODDS: usize = 5;
/// The games of each of [`Bot::ALL`]. The expert's are far slower.
const GAMES: [u64; 4] = [400, 400, 400, 100];
/// The seeds, and the replays of each, that show how far the seed decides a game.
const SEEDS: u64 = 100;
const REPLAYS: u64 = 20;
/// The replays that judge one seed.
const JUDGING_REPLAYS: u64 = 100;
/// A seed is offered as fair within this of the level's win rate, and reported as unfair beyond twice this.
const FAIR_MARGIN: f64 = 0.1;

/// What decides a level's games.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Luck {
    /// The wins of each of [`Bot::ALL`], on the same seeds.
    pub wins: [Share; 4],
    /// The share of the variance in winning that the seed explains, from 0 to 1. There is none if
    /// every game ends alike.
    pub deal_share: Option<f64>,
    /// The win rates of an unlucky and of a lucky seed: those that a tenth of seeds are below, and above.
    pub seed_range: [f64; 2],
}

impl Luck {
    /// Measures a level on the current rayon pool, unless it is endless or this is cancelled.
    pub fn of(puzzle: &Puzzle, first_seed: u64, control: &Control) -> Option<Self> {
        Self::of_with(puzzle, first_seed, control, |_, _| {})
    }

    /// The same, with a call of `played` as soon as each bot's wins are known.
    pub fn of_with(
        puzzle: &Puzzle,
        first_seed: u64,
        control: &Control,
        played: impl Fn(Bot, Share),
    ) -> Option<Self> {
        if puzzle.draft().goals.is_empty() {
            return None;
        }
        let wins = Bot::ALL.map(|bot| {
            let mut playtest = Playtest::new(puzzle, bot, first_seed).without_overtime();
            playtest.play(puzzle, GAMES[bot as usize], control);
            played(bot, playtest.wins());
            playtest.wins()
        });
        let seeds = Vec::from_iter((0..SEEDS).map(|index| first_seed.wrapping_add(index)));
        let mut rates = replay(puzzle, &seeds, REPLAYS, control)?;
        rates.sort_by(f64::total_cmp);
        let tenth = rates.len() / 10;
        let seed_range = [rates[tenth], rates[rates.len() - 1 - tenth]];
        Some(Self { wins, deal_share: explained_variance(&rates), seed_range })
    }

    /// How much more often the expert wins than the random bot, from 0 to 1.
    pub fn skill_gap(&self) -> f64 {
        (self.wins[Bot::Expert as usize].rate() - self.wins[Bot::Random as usize].rate()).max(0.0)
    }
}

/// The intraclass correlation of a one-way analysis of variance, which leaves out the spread that
/// the seeds' rates would have by chance alone.
fn explained_variance(rates: &[f64]) -> Option<f64> {
    let (seeds, replays) = (rates.len() as f64, REPLAYS as f64);
    let mean = rates.iter().sum::<f64>() / seeds;
    let between =
        replays * rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / (seeds - 1.0);
    let within = rates.iter().map(|rate| rate * (1.0 - rate)).sum::<f64>() / seeds * replays
        / (replays - 1.0);
    let total = between + (replays - 1.0) * within;
    (total > 0.0).then(|| ((between - within) / total).max(0.0))
}

/// The first `count` seeds from `first_seed` that can be won, and about as often as the level is on
/// all seeds. There are fewer if this is cancelled, or if fair seeds are very rare.
pub fn fair_seeds(puzzle: &Puzzle, count: usize, first_seed: u64, control: &Control) -> Vec<u64> {
    fair_seeds_with(puzzle, count, first_seed, control, |_| {})
}

/// The same, with a call of `found` for each seed as soon as it is known.
pub fn fair_seeds_with(
    puzzle: &Puzzle,
    count: usize,
    first_seed: u64,
    control: &Control,
    found: impl Fn(u64),
) -> Vec<u64> {
    const BATCH: u64 = 8;
    let Some(usual) = usual_rate(puzzle, control).filter(|&rate| rate > 0.0) else {
        return Vec::new();
    };
    let batches = (0..4 * count as u64 + 8).map_while(|batch| {
        let seeds =
            Vec::from_iter((0..BATCH).map(|index| first_seed.wrapping_add(batch * BATCH + index)));
        let rates = replay(puzzle, &seeds, JUDGING_REPLAYS, control)?;
        Some(seeds.into_iter().zip(rates))
    });
    let fair =
        batches.flatten().filter(|&(_, rate)| rate > 0.0 && (rate - usual).abs() <= FAIR_MARGIN);
    fair.map(|(seed, _)| seed).take(count).inspect(|&seed| found(seed)).collect()
}

/// A warning for each seed that the level lists as fair and that is not. `None` if this is cancelled.
pub fn unfair_seeds(puzzle: &Puzzle, control: &Control) -> Option<Vec<Problem>> {
    let draft = puzzle.draft();
    if draft.fair_seeds.is_empty() || draft.goals.is_empty() {
        return Some(Vec::new());
    }
    let usual = usual_rate(puzzle, control)?;
    let rates =
        draft.fair_seeds.iter().zip(replay(puzzle, &draft.fair_seeds, JUDGING_REPLAYS, control)?);
    let unfair = rates.filter(|&(_, rate)| rate == 0.0 || (rate - usual).abs() > 2.0 * FAIR_MARGIN);
    let warning = |(seed, rate): (_, f64)| {
        let message = format!(
            "seed {seed} is listed as fair, but is won in {:.0}% of replays, and the level in {:.0}%",
            rate * 100.0,
            usual * 100.0
        );
        Problem::new(Code::UnfairSeed, message).about("fair_seeds")
    };
    Some(unfair.map(warning).collect())
}

/// The replaying player's win rate on all seeds.
fn usual_rate(puzzle: &Puzzle, control: &Control) -> Option<f64> {
    let rates = replay(puzzle, &Vec::from_iter(0..800), 1, control)?;
    Some(rates.iter().sum::<f64>() / rates.len() as f64)
}

/// The share of `replays` that are won, for each seed.
fn replay(puzzle: &Puzzle, seeds: &[u64], replays: u64, control: &Control) -> Option<Vec<f64>> {
    fn rates<const N: usize, const X: usize>(
        puzzle: &Puzzle,
        seeds: &[u64],
        replays: u64,
        control: &Control,
    ) -> Vec<f64> {
        let mut layout = Layout::<N, X>::new(puzzle);
        layout.move_limit = layout.move_limit.min(MOST_MOVES);
        let rate = |&seed: &u64| {
            let (opening, mut rng) = (Sim::new(&layout, seed), bot_rng(seed));
            let played = (0..replays).take_while(|_| !control.is_cancelled());
            played.filter(|_| wins(opening.clone(), &mut rng)).count() as f64 / replays as f64
        };
        seeds.par_iter().map(|seed| if control.is_cancelled() { 0.0 } else { rate(seed) }).collect()
    }
    Some(sized!(puzzle, rates)(puzzle, seeds, replays, control)).filter(|_| !control.is_cancelled())
}

fn wins<const N: usize, const X: usize>(mut sim: Sim<'_, N, X>, rng: &mut Rng) -> bool {
    while sim.outcome() == Outcome::Playing {
        let bot = if rng.below(SLIP_ODDS) == 0 { Bot::Casual } else { Bot::Skilled };
        let Some(step) = choose(bot, &sim, rng) else { break };
        sim.play(step);
    }
    sim.is_won()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_explains_all_of_games_that_it_decides_and_none_of_coin_tosses() {
        assert_eq!(explained_variance(&[0.0, 1.0, 1.0, 0.0]), Some(1.0));
        assert_eq!(explained_variance(&[1.0; 4]), None);
        let mut rng = Rng::new(1);
        let tosses = |_| (0..REPLAYS).filter(|_| rng.below(2) == 0).count() as f64 / REPLAYS as f64;
        assert!(explained_variance(&Vec::from_iter((0..500).map(tosses))).unwrap() < 0.01);
    }
}
