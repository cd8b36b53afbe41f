//! Changes a match-3 level so that a bot wins as often as is wanted.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;
use std::time::Duration;

use gridwright_rules::match3::{Draft, Match3};
use gridwright_rules::{Cell, Genre};

use super::difference::Difference;
use super::steer::{Knob, MOST_MISS, Steering};
use crate::design::proof::{Clock, THOROUGH_NODES, prove, suggestion};
use crate::design::{AnySuggestion, FRESH_SEED, Figures, Purpose, Request, Suggestion};
use crate::match3::Playtest;
use crate::{Bot, Control, Mix, Share};

/// The longest game that a playtest follows.
const MOST_MOVES: u32 = 500;
const PILOT_GAMES: u64 = 60;
/// About how many moves a tuning plays to choose a move limit.
const USUAL_EFFORT: u64 = 400_000;
/// The change of win rate that "easier" and "harder" aim for, and the least that counts as one.
const NOTICEABLE: [f64; 2] = [0.13, 0.06];

/// What to tune a level to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The wanted win rate, from 0 to 1.
    pub win_rate: f64,
    /// The bot whose win rate is tuned.
    pub bot: Bot,
    /// Players of mixed skill, whose win rate is tuned in place of that bot's.
    pub mix: Option<Mix>,
    /// The first game's seed.
    pub seed: u64,
    /// The move limits that may be set.
    pub moves: RangeInclusive<u32>,
    /// Whether the move limit stays as it is, whatever [`Self::moves`] says.
    pub keeps_moves: bool,
    /// Whether the goals' counts may change, if no move limit that is allowed will do.
    pub may_scale_goals: bool,
    /// The same for the number of colours.
    pub may_recolor: bool,
    /// The same for layers and blockers. The board keeps its symmetry.
    pub may_repaint: bool,
    /// The same for the weights of the colours that enter.
    pub may_reweigh: bool,
    /// Cells that must stay as they are.
    pub pinned: Vec<Cell>,
    /// After this long, tuning makes do with the games played so far.
    pub time: Option<Duration>,
}

impl Tuning {
    /// A tuning for the skilled bot that changes only the move limit.
    pub fn new(win_rate: f64) -> Self {
        Self {
            win_rate,
            bot: Bot::Skilled,
            mix: None,
            seed: 0,
            moves: 1..=MOST_MOVES,
            keeps_moves: false,
            may_scale_goals: false,
            may_recolor: false,
            may_repaint: false,
            may_reweigh: false,
            pinned: Vec::new(),
            time: None,
        }
    }

    /// A tuning for the skilled bot that keeps the move limit, and changes counts, layers, blockers and weights.
    pub fn keeping_moves(win_rate: f64) -> Self {
        Self {
            keeps_moves: true,
            may_scale_goals: true,
            may_repaint: true,
            may_reweigh: true,
            ..Self::new(win_rate)
        }
    }

    fn knobs(&self) -> Vec<Knob> {
        let allowed = [
            (Knob::WorstCount, self.may_scale_goals),
            (Knob::Counts, self.may_scale_goals),
            (Knob::Layers, self.may_repaint),
            (Knob::Blockers, self.may_repaint),
            (Knob::Weights, self.may_reweigh),
            (Knob::Colors, self.may_recolor),
        ];
        allowed.into_iter().filter_map(|(knob, is_allowed)| is_allowed.then_some(knob)).collect()
    }

    /// The lowest and the highest move limit for a level.
    fn limits(&self, draft: &Draft) -> [u32; 2] {
        match self.keeps_moves {
            true => [draft.move_limit.map_or(MOST_MOVES, u32::from); 2],
            false => {
                [*self.moves.start(), *self.moves.end()].map(|limit| limit.clamp(1, MOST_MOVES))
            }
        }
    }

    fn steering<'a>(
        &'a self,
        original: &'a Draft,
        knobs: &'a [Knob],
        effort: u64,
        clock: &'a Clock<'a>,
    ) -> Steering<'a> {
        let (&Self { win_rate, bot, mix, seed, .. }, moves) = (self, self.limits(original));
        let games = (effort / 6 / u64::from(moves[1].min(100))).clamp(200, 2400);
        Steering {
            original,
            win_rate,
            moves,
            knobs,
            pinned: &self.pinned,
            bot,
            mix,
            seed,
            games,
            clock,
        }
    }
}

/// A level that has been tuned.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The level, and what has changed.
    pub level: Suggestion,
    /// The bot's wins in games that the tuning didn't see.
    pub confirmed: Share,
    /// Whether the wanted win rate lies between the rates at the lowest and the highest allowed
    /// move limit. If more than the limit may change, being within five points of it will do.
    pub is_in_reach: bool,
}

/// Makes the smallest change that lets an allowed move limit give the wanted win rate, and picks that
/// limit, on the current rayon pool. Returns `None` if the level is endless, is invalid or is never
/// won, or if the tuning is cancelled.
pub fn tune(draft: &Draft, tuning: &Tuning, control: &Control) -> Option<Tuned> {
    // The expert looks ahead, which makes its games far slower.
    let effort = match tuning.mix {
        Some(mix) if mix.has_expert() => USUAL_EFFORT / 4,
        None if tuning.bot == Bot::Expert => USUAL_EFFORT / 10,
        _ => USUAL_EFFORT,
    };
    tune_for(draft, tuning, effort, &Clock::new(tuning.time, control))
}

/// Like [`tune`], where `effort` is about how many moves to play in choosing the limit.
pub(super) fn tune_for(
    level: &Draft,
    tuning: &Tuning,
    effort: u64,
    clock: &Clock<'_>,
) -> Option<Tuned> {
    let (original, knobs, [least, most]) = (level.unfolded(), tuning.knobs(), tuning.limits(level));
    if level.goals.is_empty() || least > most {
        return None;
    }
    let steering = tuning.steering(&original, &knobs, effort, clock);
    let mut draft =
        if knobs.is_empty() { original.clone().into_owned() } else { steering.steer()? };
    let (mut games, mut is_in_reach) = (steering.games, false);
    if !tuning.keeps_moves {
        let choice = choose_limit(&draft, tuning, effort, clock)?;
        (draft.move_limit, games, is_in_reach) =
            (NonZeroU32::new(choice.limit), choice.games / 4, choice.is_in_reach);
    }
    let (mut tuned, confirmed) = confirm(&original, draft, tuning, games.max(200), clock)?;
    if tuned.cells.is_empty() {
        keep_spelling(&mut tuned, level);
    }
    let is_near = (tuning.keeps_moves || !knobs.is_empty())
        && (confirmed.rate() - tuning.win_rate).abs() <= MOST_MISS;
    Some(Tuned { level: tuned.into_released()?, confirmed, is_in_reach: is_in_reach || is_near })
}

/// Gives a level whose board has not changed the very symbols that its designer wrote.
fn keep_spelling(tuned: &mut AnySuggestion, level: &Draft) {
    if let Some(mut draft) = tuned.draft.downcast::<Match3>().cloned() {
        draft.board = level.board.clone();
        level.board.cells().for_each(|cell| draft.set_marks(cell, level.marks(cell)));
        tuned.draft = Box::new(draft);
    }
}

/// For each kind of change, the smallest that makes a level noticeably easier or harder at its own
/// move limit. The smallest of them comes first.
pub(super) fn adjustments(
    level: &Draft,
    request: &Request,
    clock: &Clock<'_>,
) -> Option<Vec<AnySuggestion>> {
    const GAMES: u64 = 1000;
    let sign = match request.purpose {
        Purpose::Easier => 1.0,
        Purpose::Harder => -1.0,
        _ => return None,
    };
    let original =
        Some(level.unfolded()).filter(|own| own.move_limit.is_some() && !own.goals.is_empty())?;
    let mut tuning = Tuning { pinned: request.pinned.clone(), ..Tuning::keeping_moves(0.0) };
    let base = play(&original, GAMES, FRESH_SEED, false, &tuning, clock)?.wins().rate();
    tuning.win_rate = (base + sign * NOTICEABLE[0]).clamp(0.02, 0.98);
    let mut found = Vec::from_iter(tuning.knobs().chunks(1).filter_map(|knob| {
        let steering = Some(tuning.steering(&original, knob, USUAL_EFFORT / 4, clock))
            .filter(|_| !clock.is_up())?;
        let draft = steering.steer().filter(|draft| *draft != *original)?;
        let (size, (level, wins)) =
            (steering.size(&draft), confirm(&original, draft, &tuning, GAMES, clock)?);
        (sign * (wins.rate() - base) > NOTICEABLE[1]).then_some((size, level))
    }));
    found.sort_by(|one, other| one.0.total_cmp(&other.0));
    found.dedup_by(|one, other| *one.1.draft == *other.1.draft);
    Some(found.into_iter().map(|(_, level)| level).collect())
}

/// Solves a changed level, and plays it on seeds that had no part in choosing the changes.
fn confirm(
    original: &Draft,
    draft: Draft,
    tuning: &Tuning,
    games: u64,
    clock: &Clock<'_>,
) -> Option<(AnySuggestion, Share)> {
    let played = play(&draft, games, tuning.seed.wrapping_add(FRESH_SEED), false, tuning, clock)?;
    let proof =
        prove::<Match3>(&draft, THOROUGH_NODES, false, &Clock::new(None, clock.control)).ok()?;
    let difference = Difference { before: original, after: &draft };
    let (changes, cells) = (difference.descriptions(), difference.cells());
    let figures = Figures::of_games(played.wins(), (played.move_limit as usize, "move"));
    Some((
        AnySuggestion { changes, cells, ..suggestion(draft, &proof, Some(figures)) },
        played.wins(),
    ))
}

struct LimitChoice {
    limit: u32,
    games: u64,
    is_in_reach: bool,
}

/// No bot takes the move limit into account, so games that go on past it give the win rate at every limit.
fn choose_limit(
    draft: &Draft,
    tuning: &Tuning,
    effort: u64,
    clock: &Clock<'_>,
) -> Option<LimitChoice> {
    let [least, most] = tuning.limits(draft);
    let play_around = |limit: u32, count: u64| {
        let mut draft = draft.clone();
        draft.move_limit = NonZeroU32::new(limit);
        play(&draft, count, tuning.seed, true, tuning, clock)
    };
    let pilot = play_around((2 * most).min(MOST_MOVES / 2), PILOT_GAMES)?;
    pilot.moves_for(0.0)?;
    let [needed, typical] =
        [tuning.win_rate, 0.5].map(|share| pilot.moves_for(share).unwrap_or(MOST_MOVES));
    let guess = needed.clamp(least, most);
    let games = (effort / u64::from(typical.min(2 * guess.max(30)) + 10)).clamp(200, 20_000);
    let playtest = play_around(guess, games)?;
    let rate = |limit: u32| playtest.wins_within(limit).rate();
    let (miss, last) = (
        |limit: &u32| (rate(*limit) - tuning.win_rate).abs(),
        most.min(playtest.moves_to_win.len() as u32 - 1),
    );
    // A limit at which no game is won might leave the level unsolvable.
    let limit = (least..=last)
        .filter(|&limit| rate(limit) > 0.0)
        .min_by(|one, other| miss(one).total_cmp(&miss(other)))?;
    let is_in_reach = (rate(least - 1) - 0.02..=rate(last) + 0.02).contains(&tuning.win_rate);
    Some(LimitChoice { limit, games, is_in_reach })
}

/// Gives up if most games reach a cap: they are slow, and the next would be the same.
fn play(
    draft: &Draft,
    count: u64,
    seed: u64,
    has_overtime: bool,
    tuning: &Tuning,
    clock: &Clock<'_>,
) -> Option<Playtest> {
    let puzzle = Match3::validate(draft).puzzle?;
    let playtest = Playtest::new(&puzzle, tuning.bot, seed).by(tuning.mix);
    let mut playtest = if has_overtime { playtest } else { playtest.without_overtime() };
    while playtest.games < count && (playtest.games < PILOT_GAMES || !clock.is_up()) {
        playtest.play(
            &puzzle,
            playtest.games.clamp(10, 400).min(count - playtest.games),
            clock.control,
        );
        if clock.control.is_cancelled() || playtest.capped.0 * 2 > playtest.games {
            return None;
        }
    }
    Some(playtest)
}
