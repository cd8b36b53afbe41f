//! The figures of a bot's blocks games, for people and as JSON.

use gridwright_rules::{counted, listed};
use gridwright_solver::blocks::{Luck, Playtest, Profile};
use serde_json::{Value, json};

use crate::shared::wins::win_line;

/// The droughts and repeats of the two standard ways to deal pieces, for comparison.
fn luck() -> [(&'static str, Luck); 2] {
    let [bag, chance] = Luck::of_bag_and_chance();
    [("bag", bag), ("random", chance)]
}

/// Pieces per second.
fn pace(figures: &Playtest) -> f64 {
    figures.pieces as f64 / figures.time.as_secs_f64().max(1e-3)
}

pub(super) fn json(figures: &Playtest) -> Value {
    let profile = Profile::of(figures.bot);
    let luck = luck().map(|(name, luck)| (name.to_owned(), json!({ "longest_drought": luck.longest_drought, "longest_run": luck.longest_run, "repeat_rate": luck.repeats })));
    json!({
        "bot": figures.bot.name(),
        "first_seed": figures.seed,
        "moves_played": figures.pieces,
        "lines": figures.lines,
        "pieces_per_second": pace(figures),
        "survival": figures.survival(),
        "speeds": Vec::from_iter(figures.pressure_by_level().filter_map(|(level, speed, _)| Some((level, speed?)))),
        "garbage_rows": Vec::from_iter(figures.pressure_by_level().map(|(level, _, rows)| (level, rows))),
        "top_out_level": figures.top_out_level(),
        "jumps": figures.jumps(),
        "model": { "reaction_ms": profile.reaction, "key_interval_ms": profile.key_interval, "mistake_rate": profile.mistakes, "holds": profile.holds, "spins": profile.spins, "features": profile.features },
        "luck": serde_json::Map::from_iter(luck),
    })
}

pub(super) fn lines(figures: &Playtest, has_goals: bool) -> Vec<String> {
    let games = figures.wins.total.max(1) as f64;
    let mut lines = vec![format!(
        "the {} bot, {}; a model's estimate: {}",
        figures.bot.name(),
        counted(games as usize, "game"),
        Profile::of(figures.bot)
    )];
    lines.extend(has_goals.then(|| win_line(figures.wins)));
    lines.push(format!(
        "a game has {:.0} pieces and {:.0} lines, at {:.2} pieces a second",
        figures.pieces as f64 / games,
        figures.lines as f64 / games,
        pace(figures)
    ));
    lines.extend(
        figures.top_out_level().map(|level| format!("half of the games top out by level {level}")),
    );
    lines.extend(
        Some(figures.jumps())
            .filter(|jumps| !jumps.is_empty())
            .map(|jumps| format!("the curve jumps at level {}", listed(&jumps))),
    );
    let survival = figures.survival();
    if survival.len() > 1 {
        let pressures = Vec::from_iter(figures.pressure_by_level());
        let adapts = pressures.iter().any(|&(_, speed, _)| speed.is_some_and(|own| own != 100.0));
        let rises = pressures.iter().any(|&(.., rows)| rows > 0.0);
        let columns = |speed: String, rows: String| {
            String::from_iter(
                [adapts.then(|| format!("{speed:>7}")), rises.then(|| format!("{rows:>9}"))]
                    .into_iter()
                    .flatten(),
            )
        };
        lines.push(format!("level{}  survive it", columns("speed".into(), "garbage".into())));
        let levels = Vec::from_iter(survival.iter().zip(&pressures));
        for run in levels.chunks(levels.len().div_ceil(15)) {
            lines.extend(run.last().map(|((level, alive), (_, speed, rows))| {
                let extras = columns(
                    speed.map_or(String::new(), |own| format!("{own:.0}%")),
                    format!("{rows:.1}"),
                );
                format!(
                    "{level:>5}{extras} {:>5.0}%  {}",
                    alive * 100.0,
                    "#".repeat((alive * 30.0).round() as usize)
                )
            }));
        }
        lines.extend(luck().map(|(name, luck)| {
            format!(
                "a {name} queue has droughts of up to {} pieces, and {:.0}% repeats",
                luck.longest_drought,
                luck.repeats * 100.0
            )
        }));
    }
    lines
}
