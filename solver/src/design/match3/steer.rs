//! Brings a level to a win rate by the smallest change.
//!
//! Each kind of change makes a ladder: levels that get easier, or harder, one small step at a time.
//! Bisection finds where each ladder crosses the wanted rate, and the crossing that differs least
//! from the designer's level wins. If its step was too coarse, another round starts from there.

use std::num::NonZeroU32;

use gridwright_rules::match3::{Draft, Match3, Puzzle};
use gridwright_rules::{Cell, Code, Genre};

use super::board_steps::Blame;
use super::difference::Difference;
use super::number_steps;
use super::step::Step;
use crate::design::proof::Clock;
use crate::match3::{Playtest, goal_problems};
use crate::{Bot, Mix};

/// A win rate this near to the wanted one will do.
const TOLERANCE: f64 = 0.015;
/// One that is further off than this is a failure.
pub(super) const MOST_MISS: f64 = 0.05;
/// What missing by all of 100 points would cost, in the unit of [`Difference::size`].
const MISS_COST: f64 = 60.0;
const ROUNDS: usize = 4;
const MOST_RUNGS: usize = 120;
const FIRST_GAMES: u64 = 50;

/// A kind of change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Knob {
    WorstCount,
    Counts,
    Layers,
    Blockers,
    Weights,
    Colors,
}

pub(super) struct Steering<'a> {
    /// The designer's level, unfolded.
    pub(super) original: &'a Draft,
    pub(super) win_rate: f64,
    /// The lowest and the highest move limit. The wanted rate may be reached at any between them.
    pub(super) moves: [u32; 2],
    pub(super) knobs: &'a [Knob],
    pub(super) pinned: &'a [Cell],
    pub(super) bot: Bot,
    pub(super) mix: Option<Mix>,
    pub(super) seed: u64,
    /// The most games for one level.
    pub(super) games: u64,
    pub(super) clock: &'a Clock<'a>,
}

/// A level that has been played.
struct Probe {
    draft: Draft,
    puzzle: Puzzle,
    games: Playtest,
    /// By how much it is won too often, or below zero too seldom.
    miss: f64,
}

/// Levels, each with the step that leads to it.
type Ladder = Vec<(Step, Draft)>;

impl Steering<'_> {
    /// The nearest that these knobs come. `None` if the level is invalid or never settles.
    pub(super) fn steer(&self) -> Option<Draft> {
        let mut best = self.steer_from(self.probe(self.original, self.games)?);
        // One move can be worth many points, so that the wanted rate falls between two limits.
        let gap = |limit: &u32| (best.games.wins_within(*limit).rate() - self.win_rate).abs();
        let limit = (self.moves[0]..=self.moves[1]).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        if best.miss == 0.0 && gap(&limit) > 2.0 * TOLERANCE {
            let fixed = Steering { moves: [limit; 2], ..*self };
            best = fixed.steer_from(fixed.probe(&best.draft, self.games)?);
        }
        // No change is worth making if the level is still never won.
        Some(if best.games.wins().count > 0 { best.draft } else { self.original.clone() })
    }

    /// A round may overshoot by a coarse step, so that the next can come back by fine ones.
    fn steer_from(&self, first: Probe) -> Probe {
        let mut path = vec![first];
        while let Some(last) = path.last()
            && last.miss.abs() > TOLERANCE
            && path.len() <= ROUNDS
            && !self.clock.is_up()
            && let Some(next) = self.round(last)
        {
            let was_near = last.miss.abs() <= MOST_MISS;
            if next.miss.abs() > last.miss.abs() && (was_near || next.miss * last.miss > 0.0) {
                break;
            }
            path.push(next);
        }
        let nearest =
            (0..path.len()).min_by(|&a, &b| path[a].miss.abs().total_cmp(&path[b].miss.abs()));
        path.swap_remove(nearest.unwrap_or(0))
    }

    fn round(&self, from: &Probe) -> Option<Probe> {
        let mut ladders = Vec::from_iter(
            self.knobs.iter().map(|&knob| self.ladder(from, self.steps(from, knob))),
        );
        ladders.retain(|ladder| !ladder.is_empty());
        if ladders.len() > 1 {
            let mut steps = Vec::from_iter(
                ladders.iter().flatten().map(|(step, draft)| (self.size(draft), step.clone())),
            );
            steps.retain(|(_, step)| !matches!(step, Step::Colors(_)));
            steps.sort_by(|one, other| one.0.total_cmp(&other.0));
            ladders.push(self.ladder(from, steps.into_iter().map(|(_, step)| step).collect()));
        }
        let mut best: Option<(f64, &Ladder, usize)> = None;
        for ladder in &ladders {
            let to_beat = best.map_or(f64::MAX, |(cost, ..)| cost);
            let affordable = ladder.iter().rposition(|(_, draft)| self.size(draft) < to_beat);
            let crossing = affordable.and_then(|last| self.crossing(from, &ladder[..=last]));
            if let Some((rung, miss)) = crossing {
                let cost =
                    self.size(&ladder[rung].1) + MISS_COST * (miss.abs() - TOLERANCE).max(0.0);
                best = best.filter(|_| cost >= to_beat).or(Some((cost, ladder, rung)));
            }
        }
        match best {
            Some((_, ladder, rung)) => self.refine(ladder, rung, from.miss),
            None => self.probe(&ladders.last()?.last()?.1, self.games),
        }
    }

    fn steps(&self, from: &Probe, knob: Knob) -> Vec<Step> {
        let (Probe { puzzle, games, .. }, is_easier) = (from, from.miss < 0.0);
        match knob {
            Knob::WorstCount | Knob::Counts => {
                number_steps::counts(games, is_easier, knob == Knob::WorstCount)
            }
            Knob::Layers => Blame::new(puzzle, games, self.pinned).layers(is_easier),
            Knob::Blockers => Blame::new(puzzle, games, self.pinned).blockers(is_easier),
            Knob::Weights => number_steps::weights(puzzle, games, is_easier),
            Knob::Colors => number_steps::colors(&from.draft, is_easier),
        }
    }

    /// Leaves out each step that changes nothing, earns a new problem, or meets a goal before the first move.
    fn ladder(&self, from: &Probe, steps: Vec<Step>) -> Ladder {
        let (known, mut ladder) = (flaws(&from.draft).unwrap_or_default(), Ladder::new());
        for step in steps.into_iter().take_while(|_| !self.clock.is_up()) {
            let below = ladder.last().map_or(&from.draft, |(_, draft)| draft);
            let draft = step.taken_from(below);
            let is_sound =
                || flaws(&draft).is_some_and(|own| own.iter().all(|flaw| known.contains(flaw)));
            if ladder.len() < MOST_RUNGS && draft != *below && is_sound() {
                ladder.push((step, draft));
            }
        }
        ladder
    }

    /// The rung nearest the wanted rate and its miss, if the ladder gets there.
    fn crossing(&self, from: &Probe, ladder: &[(Step, Draft)]) -> Option<(usize, f64)> {
        // A level that never settles is as good as past the mark.
        let miss_of = |rung: usize| {
            self.probe(&ladder[rung].1, self.games / 5).map_or(-from.miss.signum(), |own| own.miss)
        };
        let is_short = |miss: f64| miss * from.miss.signum() > TOLERANCE / 2.0;
        let (mut short, mut over) = (None, (ladder.len() - 1, miss_of(ladder.len() - 1)));
        if is_short(over.1) {
            return None;
        }
        while !self.clock.is_up()
            && let first = short.map_or(0, |(rung, _)| rung + 1)
            && first < over.0
        {
            let rung = (first + over.0) / 2;
            match miss_of(rung) {
                miss if is_short(miss) => short = Some((rung, miss)),
                miss => over = (rung, miss),
            }
        }
        let is_progress =
            |miss: f64| miss.abs() < over.1.abs().min((from.miss.abs() / 2.0).max(MOST_MISS));
        Some(short.filter(|&(_, miss)| is_progress(miss)).unwrap_or(over))
    }

    /// Bisection plays few games, so this walks on from its rung with more.
    fn refine(&self, ladder: &Ladder, mut rung: usize, first_miss: f64) -> Option<Probe> {
        let mut best = self.probe(&ladder[rung].1, self.games)?;
        // Going back from a coarse step would only lead the next round to the same step.
        if best.miss.abs() > 2.0 * MOST_MISS {
            return Some(best);
        }
        for _ in 0..4 {
            let next = rung.checked_add_signed(if best.miss * first_miss > 0.0 { 1 } else { -1 });
            let next = next.filter(|&next| {
                next < ladder.len() && best.miss.abs() > TOLERANCE && !self.clock.is_up()
            });
            match next.and_then(|next| Some((next, self.probe(&ladder[next].1, self.games)?))) {
                Some(nearer) if nearer.1.miss.abs() < best.miss.abs() => (rung, best) = nearer,
                _ => break,
            }
        }
        Some(best)
    }

    /// Plays until the level is clearly far from the wanted rate, or for `most` games.
    fn probe(&self, draft: &Draft, most: u64) -> Option<Probe> {
        let mut limited = draft.clone();
        limited.move_limit = NonZeroU32::new(self.moves[1]);
        let puzzle = Match3::validate(&limited).puzzle?;
        let mut games = Playtest::new(&puzzle, self.bot, self.seed).by(self.mix).without_overtime();
        loop {
            games.play(&puzzle, games.games.clamp(FIRST_GAMES, 400), self.clock.control);
            if self.clock.control.is_cancelled() || games.capped.0 * 2 > games.games {
                return None;
            }
            let [low, high] = self.moves.map(|limit| games.wins_within(limit));
            let miss =
                (low.rate() - self.win_rate).max(0.0) + (high.rate() - self.win_rate).min(0.0);
            let clearance =
                (low.interval()[0] - self.win_rate).max(self.win_rate - high.interval()[1]);
            if clearance > MOST_MISS || games.games >= most || self.clock.is_up() {
                return Some(Probe { draft: draft.clone(), puzzle, games, miss });
            }
        }
    }

    pub(super) fn size(&self, draft: &Draft) -> f64 {
        Difference { before: self.original, after: draft }.size()
    }
}

#[derive(PartialEq)]
enum Flaw {
    Problem(Code),
    /// The goal at this index is met from the start.
    Met(usize),
}

/// `None` if the level is invalid.
fn flaws(draft: &Draft) -> Option<Vec<Flaw>> {
    let validation = Match3::validate(draft);
    let puzzle = validation.puzzle?;
    let problems = validation.problems.into_iter().chain(goal_problems(&puzzle));
    let opening = Match3::start(&puzzle, 0);
    let met = draft.goals.list().enumerate().filter(|&(_, goal)| opening.left(goal) == 0);
    Some(
        problems
            .map(|problem| Flaw::Problem(problem.code))
            .chain(met.map(|(index, _)| Flaw::Met(index)))
            .collect(),
    )
}
