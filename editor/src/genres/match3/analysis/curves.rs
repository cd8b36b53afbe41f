//! The plots of how many moves the bot needs.

use egui::Ui;
use egui_plot::{Bar, BarChart, Line, VLine};
use gridwright_solver::Share;
use gridwright_solver::match3::Playtest;

use crate::theme;
use crate::widgets::plots::{self, Axes};

/// Shows the plots, and returns the move limit that was clicked.
pub(super) fn show(ui: &mut Ui, playtest: &Playtest) -> Option<u32> {
    let (accent, mark) = (theme::accent(ui), ui.visuals().weak_text_color());
    // Without a move limit, games run to 500 moves and are nearly all won long before.
    let last = match playtest.move_limit {
        ..=45 => 60,
        limit @ ..500 => limit.next_multiple_of(50) + 50,
        _ => playtest.moves_for(0.98).map_or(500, |moves| moves.next_multiple_of(100).max(100)),
    };
    let axes = Axes {
        x: [0.0, last.into()],
        top: 100.0,
        unit: "%",
        height: (ui.available_height() - 26.0).max(60.0),
    };
    let (limit, nearest) = (
        || VLine::new("", playtest.move_limit.min(last)).color(mark),
        |x: f64| (x.round() as u32).clamp(1, last),
    );

    let curve = |pick: fn(Share) -> f64| {
        Line::new(
            "",
            Vec::from_iter(
                (0..=last).map(|moves| [moves.into(), 100.0 * pick(playtest.wins_within(moves))]),
            ),
        )
    };
    let describe = |x| {
        Some(format!(
            "{:.0}% within {} moves",
            playtest.wins_within(nearest(x)).rate() * 100.0,
            nearest(x)
        ))
    };
    let halves = ui.available_rect_before_wrap().split_left_right_at_fraction(0.55);
    let [left, right] =
        &mut [halves.0, halves.1].map(|half| ui.new_child(egui::UiBuilder::new().max_rect(half)));
    left.weak("Win rate by move limit; click to set it");
    right.weak("Moves used to win");
    let clicked = plots::show(left, "Win rate by move limit", axes, describe, |plot| {
        plot.line(curve(|wins| wins.interval()[0]).color(accent.gamma_multiply(0.35)));
        plot.line(curve(|wins| wins.interval()[1]).color(accent.gamma_multiply(0.35)));
        plot.line(curve(Share::rate).color(accent).width(2.0));
        plot.vline(limit());
    });

    let games = |moves: u32| playtest.moves_to_win.get(moves as usize).copied().unwrap_or(0);
    let share = |moves| 100.0 * Share { count: games(moves), total: playtest.games }.rate();
    let top = if (0..=last).any(|moves| share(moves) > 25.0) { 100.0 } else { 20.0 };
    let describe = |x| Some(format!("{} games took {} moves", games(nearest(x)), nearest(x)));
    plots::show(right, "Moves used", Axes { top, ..axes }, describe, |plot| {
        let bar = |moves: u32| {
            Bar::new(moves.into(), share(moves)).width(0.8).fill(accent).stroke(egui::Stroke::NONE)
        };
        plot.bar_chart(BarChart::new("", (0..=last).map(bar).collect()));
        plot.vline(limit());
    });
    clicked.map(nearest)
}
