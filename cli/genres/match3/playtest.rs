//! The figures of a bot's match-3 games, for people and as JSON.

use gridwright_rules::{Cell, Grid, counted, listed_cells};
use gridwright_solver::match3::{Playtest, Shortfall};
use serde_json::{Value, json};

use crate::shared::wins::win_line;

fn goals_left(figures: &Playtest) -> impl Iterator<Item = (&str, f64)> {
    let losses = (figures.games - figures.wins().count).max(1) as f64;
    let named = figures.shortfalls.iter().zip(&figures.goals_left);
    named.map(move |(shortfall, (_, left))| (&*shortfall.cause, *left as f64 / losses))
}

/// Each way in which a game was lost.
fn losses(figures: &Playtest) -> impl Iterator<Item = &Shortfall> {
    figures
        .shortfalls
        .iter()
        .chain([&figures.countdowns, &figures.dead_ends])
        .filter(|own| own.games > 0)
}

pub(super) fn json(figures: &Playtest) -> Value {
    let rows = |grid: &Grid<u64>| -> Vec<Vec<u64>> {
        (0..grid.height())
            .map(|y| (0..grid.width()).map(|x| grid[Cell::new(x, y)]).collect())
            .collect()
    };
    let limits = 0..figures.moves_to_win.len() as u32;
    json!({
        "bot": figures.bot.name(),
        "first_seed": figures.seed,
        "move_limit": figures.move_limit,
        "moves_played": figures.moves_played,
        "waves": figures.waves,
        "pieces_cleared": figures.pieces_cleared,
        "shuffles": figures.shuffles,
        "legal_moves": figures.choices,
        "capped_games": figures.capped.0,
        "moves_to_win": figures.moves_to_win,
        "win_rate_by_limit": limits.map(|limit| figures.wins_within(limit).rate()).collect::<Vec<_>>(),
        "best_5_percent_moves": figures.moves_for(0.05),
        "near_misses": figures.near_misses(),
        "goals_left": goals_left(figures).map(|(name, left)| (name.to_owned(), left.into())).collect::<serde_json::Map<_, _>>(),
        "losses": Vec::from_iter(losses(figures).map(|own| json!({
            "cause": own.cause, "games": own.games, "seed": own.seed.map(|seed| seed.to_string()), "cells": rows(&own.cells),
        }))),
        "stars": figures.stars(),
        "stars_assume_points_a_move_left": figures.assumed_bonus,
        "stars_earned": figures.stars_earned,
        "clears": rows(&figures.clears),
        "misses": rows(&figures.misses),
    })
}

pub(super) fn lines(figures: &Playtest) -> Vec<String> {
    let (wins, games) = (figures.wins(), figures.games as f64);
    let a_move = |total: u64| total as f64 / figures.moves_played.max(1) as f64;
    let mut lines = vec![format!(
        "the {} bot, {} of up to {}",
        figures.bot.name(),
        counted(figures.games as usize, "game"),
        counted(figures.move_limit as usize, "move")
    )];
    if !figures.goals_left.is_empty() {
        lines.push(win_line(wins));
        let took =
            [(0.05, "the best 5% win within"), (0.5, "half within")].map(|(share, words)| {
                Some(format!("{words} {}", counted(figures.moves_for(share)? as usize, "move")))
            });
        lines.extend(
            took[0].is_some().then(|| took.into_iter().flatten().collect::<Vec<_>>().join(", ")),
        );
    }
    if !figures.goals_left.is_empty() && wins.count < wins.total {
        let left: Vec<String> =
            goals_left(figures).map(|(name, left)| format!("{left:.1} {name}")).collect();
        lines.push(format!(
            "a loss leaves {}; {} within 3 moves of a win",
            left.join(", "),
            counted(figures.near_misses() as usize, "loss")
        ));
        let causes =
            Vec::from_iter(losses(figures).map(|own| format!("{} {}", own.cause, own.games)));
        lines.extend(
            (causes.len() > 1 || figures.shortfalls.iter().all(|own| own.games == 0))
                .then(|| format!("games lost by cause: {}", causes.join(", ")))
                .filter(|_| !causes.is_empty()),
        );
        let most = figures.misses.iter().map(|(_, &count)| count).max().unwrap_or(0);
        let worst = figures.misses.find(|&count| count > 0 && count * 10 >= most * 8);
        lines.extend((most > 0).then(|| format!("most often missed: {}", listed_cells(&worst))));
    }
    lines.push(format!(
        "a move has {:.1} choices, {:.2} waves and {:.1} pieces; {:.2} shuffles a game",
        a_move(figures.choices),
        a_move(figures.waves),
        a_move(figures.pieces_cleared),
        figures.shuffles as f64 / games
    ));
    lines.extend(star_lines(figures));
    lines.extend(
        figures.capped.1.map(|cap| {
            format!("{} ended because {cap}", counted(figures.capped.0 as usize, "game"))
        }),
    );
    lines.extend(histogram(figures));
    lines
}

fn star_lines(figures: &Playtest) -> impl Iterator<Item = String> {
    let assumed = figures.assumed_bonus.map(|points| {
        format!(", if each move left scores {points} (rules.end_bonus = \"points\")")
    });
    let suggested = figures.stars().map(|[one, two, three]| {
        format!("suggested stars: {one}, {two} and {three} points{}", assumed.unwrap_or_default())
    });
    let wins = figures.wins().count;
    let earned = figures.stars_earned.filter(|_| wins > 0).map(|earned| {
        let [one, two, three] = earned.map(|count| 100.0 * count as f64 / wins as f64);
        format!("the level's own stars: {one:.0}%, {two:.0}% and {three:.0}% of wins reach them")
    });
    suggested.into_iter().chain(earned)
}

/// A histogram of the number of moves that wins took, with the win rate that each move limit would
/// give.
fn histogram(figures: &Playtest) -> Vec<String> {
    let Some(first) = figures.moves_for(0.0) else { return Vec::new() };
    let last = figures.moves_for(0.99 * figures.wins_within(u32::MAX - 1).rate()).unwrap_or(first);
    let counts = &figures.moves_to_win[first as usize..=last as usize];
    let step = counts.len().div_ceil(10);
    let bars: Vec<u64> = counts.chunks(step).map(|chunk| chunk.iter().sum()).collect();
    let tallest = bars.iter().copied().max().unwrap_or(1);
    let line = |(index, count): (usize, u64)| {
        let limit = (first + ((index + 1) * step) as u32 - 1).min(last);
        let bar = "#".repeat((count * 30).div_ceil(tallest) as usize);
        format!("{limit:>5} {:>5.0}%  {bar}", figures.wins_within(limit).rate() * 100.0)
    };
    std::iter::once("limit   wins  moves used".into())
        .chain(bars.into_iter().enumerate().map(line))
        .collect()
}
