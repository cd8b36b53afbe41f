//! Makes a long game harder or easier. Every change is one that works the same way for any player.

use gridwright_rules::Genre;
use gridwright_rules::blocks::{
    Blocks, Burst, Curve, CurveKind, Decimal, Draft, LAST_LEVEL, Points,
};

use crate::Bot;
use crate::blocks::Playtest;
use crate::design::proof::{Clock, THOROUGH_NODES, prove, suggestion};
use crate::design::{AnySuggestion, FRESH_SEED, Figures, GAMES, Purpose, Request};

/// The change of a bot's win rate that "Harder" and "Easier" aim for, where there is room for it.
const STEP: f64 = 0.22;
/// A bot whose rate is nearer than this to none or all can't show a change.
const LEAST_ROOM: f64 = 0.15;
/// How far a win rate that was asked for may be missed.
const TOLERANCE: f64 = 0.035;
/// The games with which a change is tried, before it is measured with more.
const TRIAL_GAMES: u64 = 40;
/// No time is multiplied or divided by more than this.
const MOST_FACTOR: f64 = 32.0;
const ROUNDS: usize = 8;
/// The seconds between rows of new garbage, before they are divided by a factor.
const SELDOM: f64 = 24.0;

fn times(value: Decimal, factor: f64) -> Decimal {
    Decimal::new(rounded((value.get() * factor).min(3600.0))).unwrap_or(value)
}

/// Three digits keep the file tidy.
fn rounded(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

fn scale(points: &mut Points, factor: f64) {
    points.values_mut().for_each(|seconds| *seconds = times(*seconds, factor));
}

/// Multiplies the time that a piece takes to fall, at every level.
fn slow_down(curve: &mut Curve, factor: f64) {
    if let CurveKind::Linear | CurveKind::Power = curve.kind {
        let step = if curve.kind == CurveKind::Linear { factor } else { 1.0 };
        (curve.base, curve.floor) = (times(curve.base, factor), times(curve.floor, factor));
        return curve.step = times(curve.step, step);
    } else if curve.kind != CurveKind::Points {
        let fall = |level: u8| curve.pace(level).fall;
        let is_bend = |&level: &u8| {
            fall(level) != fall(level + 1) || fall(level) != fall(level.saturating_sub(1))
        };
        let points = (curve.first_level()..LAST_LEVEL).filter(is_bend).chain([curve.first_level()]);
        let points = Points::from_iter(
            points.filter_map(|level| Some((level, Decimal::new(fall(level).as_secs_f64())?))),
        );
        curve.set_points(points.clone(), points);
    }
    scale(&mut curve.points, factor);
}

/// Multiplies the time for which a piece rests.
fn delay_lock(curve: &mut Curve, factor: f64) {
    if curve.lock_delay.is_empty() {
        // The usual delay is the same at all levels, or the classic curve's time for a row.
        let levels = if curve.kind == CurveKind::Classic { 0..30 } else { 0..1 };
        let delay = |level| Some((level, Decimal::new(curve.pace(level).lock.as_secs_f64())?));
        curve.lock_delay = levels.filter_map(delay).collect();
    }
    scale(&mut curve.lock_delay, factor);
}

#[derive(Clone, Copy)]
enum Knob {
    Time,
    Fall,
    FallAndLock,
    Garbage,
}

impl Knob {
    /// The level with this knob's times divided or multiplied `by` a factor, and words for that.
    fn turn(self, draft: &Draft, is_harder: bool, by: f64) -> Option<(Draft, String)> {
        let (mut draft, factor) = (draft.clone(), if is_harder { 1.0 / by } else { by });
        let (curve, pace) = (&mut draft.curve, if is_harder { "faster" } else { "slower" });
        let words = match self {
            Self::Time => {
                let seconds = (draft.goals.seconds?.get() * factor).ceil();
                draft.goals.seconds = Some(Decimal::new(seconds)?);
                format!("a time of {seconds} s")
            }
            Self::Fall => {
                slow_down(curve, factor);
                format!("a {by}× {pace} fall")
            }
            Self::FallAndLock => {
                delay_lock(curve, factor);
                slow_down(curve, factor);
                format!("a {by}× {pace} fall and lock")
            }
            Self::Garbage if curve.garbage.is_empty() && curve.bursts.is_empty() => {
                let seconds = is_harder.then(|| rounded(SELDOM / by))?;
                curve.garbage = [(0, Decimal::new(seconds)?)].into();
                format!("garbage every {seconds} s")
            }
            Self::Garbage => {
                scale(&mut curve.garbage, factor);
                for burst in &mut curve.bursts {
                    let seconds = times(burst.seconds(), factor).get().max(*Burst::SECONDS.start());
                    *burst = Burst::new(seconds, burst.rows())?;
                }
                format!("{by}× {pace} garbage")
            }
        };
        Some((draft, words))
    }
}

fn play(draft: &Draft, bot: Bot, seed: u64, games: u64, clock: &Clock<'_>) -> Option<crate::Share> {
    let puzzle = Blocks::validate(draft).puzzle?;
    let mut playtest = Playtest::new(&puzzle, bot, seed);
    playtest.play(&puzzle, games, &clock.timed);
    (playtest.wins.total > 0).then_some(playtest.wins)
}

/// The win rate that a bot is to be brought to.
struct Aim {
    bot: Bot,
    before: f64,
    rate: f64,
    tolerance: f64,
}

impl Aim {
    /// The skilled bot judges, unless its rate has no room to move.
    fn of(draft: &Draft, purpose: Purpose, clock: &Clock<'_>) -> Option<Self> {
        let (sign, other) = match purpose {
            Purpose::Harder => (-1.0, Bot::Expert),
            Purpose::Easier => (1.0, Bot::Casual),
            Purpose::Aim(difficulty) => {
                let (bot, rate) = (Bot::Skilled, 1.0 - difficulty / 10.0);
                let before = play(draft, bot, 0, GAMES, clock)?.rate();
                return ((rate - before).abs() > TOLERANCE).then_some(Self {
                    bot,
                    before,
                    rate,
                    tolerance: TOLERANCE,
                });
            }
            _ => return None,
        };
        [Bot::Skilled, other].into_iter().find_map(|bot| {
            let before = play(draft, bot, FRESH_SEED, GAMES, clock)?.rate();
            let room = if sign > 0.0 { 1.0 - before } else { before };
            // An aim of none or all would be met by any change, however drastic.
            let step = STEP.min(0.65 * room);
            (room > LEAST_ROOM).then_some(Self {
                bot,
                before,
                rate: before + sign * step,
                tolerance: 0.35 * step,
            })
        })
    }

    /// Halves the range of a knob's factor until the rate is near enough.
    fn reach(&self, draft: &Draft, knob: Knob, clock: &Clock<'_>) -> Option<(Draft, String)> {
        let (is_harder, mut range) = (self.rate < self.before, [1.0, MOST_FACTOR]);
        for _ in 0..ROUNDS {
            let by = rounded(f64::sqrt(range[0] * range[1]));
            let (changed, words) = knob.turn(draft, is_harder, by)?;
            let miss = |games| Some(play(&changed, self.bot, 0, games, clock)?.rate() - self.rate);
            let rough = miss(TRIAL_GAMES)?;
            let miss = if rough.abs() < 0.15 { miss(GAMES)? } else { rough };
            if miss.abs() <= self.tolerance {
                return Some((changed, words));
            }
            range[usize::from((miss < 0.0) == is_harder)] = by;
        }
        None
    }
}

/// A suggestion for each kind of change that can bring a bot to the win rate that is wanted.
pub(super) fn adjustments(
    draft: &Draft,
    request: &Request,
    clock: &Clock<'_>,
) -> Vec<AnySuggestion> {
    let Some(aim) = Aim::of(draft, request.purpose, clock) else { return Vec::new() };
    let attempt = |knob| {
        let (changed, words) = aim.reach(draft, knob, clock)?;
        let wins = |bot| play(&changed, bot, FRESH_SEED, GAMES, clock);
        let after = wins(aim.bot)
            .filter(|own| (own.rate() - aim.before) / (aim.rate - aim.before) > 0.45)?;
        let proof = prove::<Blocks>(&changed, THOROUGH_NODES, false, clock).ok()?;
        let skilled = if aim.bot == Bot::Skilled { after } else { wins(Bot::Skilled)? };
        let figures =
            Figures::of_games(skilled, (proof.end()?.state().counts().pieces as usize, "piece"));
        let figures = Figures { wins: Some(after), ..figures };
        let words =
            format!("{words}; the {} bot won {:.0}% before", aim.bot.name(), aim.before * 100.0);
        Some(AnySuggestion { changes: vec![words], ..suggestion(changed, &proof, Some(figures)) })
    };
    // A good player keeps up with any speed of fall, as long as the pieces rest.
    let knobs = match aim.bot {
        Bot::Casual => [Knob::Time, Knob::Fall, Knob::Garbage, Knob::FallAndLock],
        _ => [Knob::Time, Knob::FallAndLock, Knob::Garbage, Knob::Fall],
    };
    knobs.into_iter().filter_map(attempt).take(request.count.max(1)).collect()
}
