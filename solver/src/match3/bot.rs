//! Looks for one winning game, as a witness. It sees each move's refills before it chooses, so how
//! often it wins says nothing about difficulty.

use gridwright_rules::match3::{Match3, Puzzle, State, Swap};
use gridwright_rules::{Code, Genre, Outcome, Problem, Rng};

use super::available_moves;
use crate::budget::Meter;
use crate::{Limit, Solution, Verdict};

const MAX_GAMES: u64 = 200;
/// Where a game without a move limit is given up.
const MAX_MOVES: usize = 500;

/// Plays the games of `first_seed` and the seeds after it, until one is won.
pub(super) fn find_win(
    puzzle: &Puzzle,
    first_seed: u64,
    meter: &mut Meter<'_>,
    notes: &mut Vec<Problem>,
) -> Result<Verdict<Swap>, Limit> {
    for game in 0..MAX_GAMES {
        let seed = first_seed.wrapping_add(game);
        let mut state = Match3::start(puzzle, seed);
        meter.work(step_cost(&state))?;
        let is_endless = puzzle.draft().goals.is_empty();
        let is_playable = Match3::outcome(puzzle, &state) == Outcome::Playing;
        let mut choices = Rng::new(game);
        let mut moves = Vec::new();
        // One move of an endless level shows whether its board ever settles.
        let most_moves = if is_endless { 1 } else { MAX_MOVES };
        while moves.len() < most_moves && Match3::outcome(puzzle, &state) == Outcome::Playing {
            let Some((swap, next)) = best_move(puzzle, &state, &mut choices, meter)? else { break };
            moves.push(swap);
            state = next;
        }
        if let Some(cap) = state.cap().filter(|_| notes.is_empty()) {
            notes.push(Problem::new(Code::CapReached, format!("with seed {seed}, {cap}")));
        }
        if is_endless && is_playable {
            return Ok(Verdict::Endless { seed });
        }
        if Match3::outcome(puzzle, &state) == Outcome::Won {
            return Ok(Verdict::Solvable(Solution { moves, seed }));
        }
    }
    Err(Limit::Games)
}

/// The move that gets nearest to the goals, give or take some noise that makes games differ.
fn best_move(
    puzzle: &Puzzle,
    state: &State,
    choices: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<Option<(Swap, State)>, Limit> {
    const MOST_TRIED: usize = 24;
    let mut swaps = available_moves(state.board());
    choices.shuffle(&mut swaps);
    let before = progress(puzzle, state);
    let mut best = None;
    let mut events = Vec::new();
    for swap in swaps.into_iter().take(MOST_TRIED) {
        meter.node()?;
        let mut next = state.clone();
        events.clear();
        if Match3::step(puzzle, &mut next, swap, &mut events).is_err() {
            continue;
        }
        meter.work(step_cost(state) + events.len())?;
        let gain = progress(puzzle, &next) - before;
        let worth = match Match3::outcome(puzzle, &next) {
            Outcome::Won => return Ok(Some((swap, next))),
            // The other moves are likely to end the same way, and each takes long to do so.
            Outcome::Lost if next.cap().is_some() && best.is_none() => {
                return Ok(Some((swap, next)));
            }
            Outcome::Lost => -1.0,
            Outcome::Playing => gain * (1 + choices.below(3)) as f64,
        };
        if best.as_ref().is_none_or(|(most, _)| worth > *most) {
            best = Some((worth, (swap, next)));
        }
    }
    Ok(best.map(|(_, choice)| choice))
}

/// Grows by about one with each goal that is met.
fn progress(puzzle: &Puzzle, state: &State) -> f64 {
    let goals = &puzzle.draft().goals;
    let share =
        |done: u64, wanted: std::num::NonZeroU32| (done as f64 / f64::from(wanted.get())).min(1.0);
    let colors: f64 =
        goals.colors.iter().map(|(&color, &count)| share(state.cleared(color), count)).sum();
    let score = goals.score.map_or(0.0, |score| share(state.score(), score));
    let boxes = if goals.boxes { 1.0 / (1.0 + state.box_layers() as f64).sqrt() } else { 0.0 };
    colors + score + boxes
}

fn step_cost(state: &State) -> usize {
    usize::from(state.board().width()) * usize::from(state.board().height()) * 20
}
