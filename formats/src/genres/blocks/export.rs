//! What an export has for a blocks level.

use std::time::Duration;

use gridwright_rules::blocks::{Advance, Blocks, Curve, Decimal, Draft, LAST_LEVEL, Pace, Piece};
use gridwright_rules::{Game, Genre};

use crate::Level;
use crate::export::record::{Record, winning_moves};

pub(super) fn write(draft: &Draft, level: &Level, record: &mut Record) {
    let rules = draft.rules;
    record.put("well_height", draft.visible_rows());
    record.put("queue", draft.queue.as_str());
    record.put("rule_hold", rules.hold);
    record.put("rule_drop", rules.drop.name());
    record.put("rule_kicks", rules.kicks.name());
    record.put("rule_previews", rules.previews);
    record.put("rule_half_turns", rules.half_turns);
    record.put("time_limit_micros", draft.goals.seconds.map_or(0, micros));
    record.put_list("goal_names", draft.goals.list().map(|(name, _)| name));
    record.put_list("goal_counts", draft.goals.list().map(|(_, count)| count));
    record.put_tiles::<Blocks>(draft);
    write_curve(&draft.curve, record);
    write_responses(draft, record);

    let (seed, moves) = (level.seed.unwrap_or(0), winning_moves::<Blocks>(draft, level));
    let dealt_and_placed = || {
        let mut game = Game::<Blocks>::new(Blocks::validate(draft).puzzle?, seed);
        game.play_all(&moves).ok()?;
        let (queue, placed) = (game.puzzle().queue(), game.state().counts().pieces);
        let dealt = queue.pieces(seed).take(queue.length().unwrap_or(placed as usize + 1));
        Some((dealt.map(Piece::letter).collect::<String>(), placed))
    };
    let (dealt, placed) = dealt_and_placed().unwrap_or_default();
    record.put_seed(level);
    record.put("pieces", dealt);
    record.put_solution::<Blocks>(&moves);
    record.put("par_pieces", placed);
}

/// Writes the pace of each speed level, up to the last level at which it changes.
fn write_curve(curve: &Curve, record: &mut Record) {
    let mut paces: Vec<Pace> =
        (curve.first_level()..=LAST_LEVEL).map(|level| curve.pace(level)).collect();
    while matches!(paces[..], [.., before, last] if before == last) {
        paces.pop();
    }
    record.put_list("curve_levels", (curve.first_level()..).take(paces.len()));
    let mut column =
        |key, value: &dyn Fn(&Pace) -> u64| record.put_list(key, paces.iter().map(value));
    let micros = |time: Duration| time.as_micros() as u64;
    let is_timed = matches!(curve.advance, Advance::Seconds(_));
    column("curve_fall_micros", &|pace| micros(pace.fall));
    column("curve_lock_micros", &|pace| micros(pace.lock));
    column("curve_garbage_micros", &|pace| micros(pace.garbage.unwrap_or_default()));
    column("curve_next_lines", &|pace| if is_timed { 0 } else { pace.length });
    column("curve_next_micros", &|pace| if is_timed { pace.length } else { 0 });
    record.put("curve_lock_resets", curve.resets());
    record.put("curve_surplus", curve.surplus.name());
}

fn micros(seconds: Decimal) -> u64 {
    seconds.as_seconds().as_micros() as u64
}

/// Writes how the game answers its player: the speed that adapts, and the opponent's bursts.
fn write_responses(draft: &Draft, record: &mut Record) {
    let (curve, adapt) = (&draft.curve, draft.curve.adapt.unwrap_or_default());
    let [low, high] = adapt.rows(draft.visible_rows());
    record.put("curve_adapts", curve.adapt.is_some());
    record.put("adapt_low_rows", low);
    record.put("adapt_high_rows", high);
    record.put("adapt_rise", adapt.rise);
    record.put("adapt_relief", adapt.relief);
    record.put("adapt_slowest", adapt.slowest);
    record.put("adapt_fastest", adapt.fastest);
    record.put_list("burst_micros", curve.bursts.iter().map(|burst| micros(burst.seconds())));
    record.put_list("burst_rows", curve.bursts.iter().map(|burst| burst.rows()));
    record.put("burst_warning_micros", micros(curve.burst_warning));
}
