//! The plot of how many bots get through each level, with what the game throws at them there.

use egui::{Color32, Ui};
use egui_plot::{Bar, BarChart, Line, LineStyle, VLine};
use gridwright_rules::blocks::Puzzle;
use gridwright_rules::capitalised;
use gridwright_solver::Bot;
use gridwright_solver::blocks::Playtest;

use crate::widgets::plots;

/// Each bot's colour.
pub(super) const COLORS: [Color32; 4] = [
    Color32::from_rgb(0x8a, 0x93, 0xa8),
    Color32::from_rgb(0x3f, 0xa8, 0x6f),
    Color32::from_rgb(0xe0, 0x8b, 0x1a),
    Color32::from_rgb(0xd0, 0x4f, 0xc4),
];
/// The share of the plot's height that the tallest bar of garbage takes.
const BAR_HEIGHT: f64 = 0.4;

/// `chosen` is the bot whose speed and garbage are shown.
pub(super) fn show(ui: &mut Ui, puzzle: &Puzzle, playtests: &[Playtest], chosen: Bot) {
    let curve = &puzzle.draft().curve;
    let extras = [
        (curve.adapt.is_some(), ". Dashes: speed"),
        (puzzle.has_rising_garbage(), ". Bars: garbage"),
    ];
    let extras = String::from_iter(extras.into_iter().filter(|own| own.0).map(|own| own.1));
    ui.add(
        egui::Label::new(
            egui::RichText::new(format!("Bots that survive each level{extras}")).weak(),
        )
        .truncate(),
    );
    let pressures = Vec::from_iter(
        playtests.get(chosen as usize).into_iter().flat_map(Playtest::pressure_by_level),
    );
    let ([first, last], own_color) =
        (super::curve::span(curve).map(f64::from), COLORS[chosen as usize]);
    let shown = plots::fixed("Survival")
        .grid_color(ui.visuals().widgets.inactive.bg_fill)
        .y_axis_formatter(|mark, _| format!("{:.0}%", mark.value * 100.0))
        .show(ui, |plot| {
            plot.set_plot_bounds_x(first - 0.8..=last + 0.8);
            plot.set_plot_bounds_y(-0.04..=1.04);
            let most = pressures.iter().fold(0.0, |most, &(.., rows)| rows.max(most));
            let bars = pressures.iter().filter(|own| own.2 > 0.0).map(|&(level, _, rows)| {
                Bar::new(level.into(), BAR_HEIGHT * rows / most).width(0.6)
            });
            plot.bar_chart(
                BarChart::new("", bars.collect())
                    .color(own_color.gamma_multiply(0.6))
                    .allow_hover(false),
            );
            if let Some(adapt) = curve.adapt {
                let point = |&(level, speed, _): &(u8, Option<f64>, f64)| {
                    Some([level.into(), speed? / f64::from(adapt.fastest)])
                };
                let line = Line::new("", Vec::from_iter(pressures.iter().filter_map(point)));
                plot.line(line.color(own_color).width(1.5).style(LineStyle::dashed_dense()));
            }
            for (playtest, color) in playtests.iter().zip(COLORS) {
                let points =
                    playtest.survival().into_iter().map(|(level, alive)| [level.into(), alive]);
                let line = Line::new(
                    "",
                    Vec::from_iter(std::iter::once([first - 0.8, 1.0]).chain(points)),
                );
                plot.line(line.color(color).width(if playtest.bot == chosen { 2.5 } else { 1.5 }));
                for level in playtest.jumps().into_iter().filter(|_| playtest.bot == chosen) {
                    plot.vline(VLine::new("", level).color(color.gamma_multiply(0.4)));
                }
            }
        });
    shown.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Survival"));
    let Some(position) = shown.response.hover_pos() else { return };
    let level = shown.transform.value_from_position(position).x.round() as u8;
    let share = |playtest: &Playtest| {
        let (_, alive) = playtest.survival().into_iter().find(|&(own, _)| own == level)?;
        Some(format!("{}: {:.0}%", capitalised(playtest.bot.name()), alive * 100.0))
    };
    let mut lines = Vec::from_iter(
        [format!("Level {level}")].into_iter().chain(playtests.iter().filter_map(share)),
    );
    if let Some(&(_, speed, rows)) = pressures.iter().find(|own| own.0 == level) {
        let name = chosen.name();
        lines.extend(
            curve
                .adapt
                .and(speed)
                .map(|own| format!("The {name} bot's speed: {own:.0}% of the curve's")),
        );
        lines.extend(
            puzzle
                .has_rising_garbage()
                .then(|| format!("The {name} bot's garbage: {rows:.1} rows")),
        );
    }
    shown.response.on_hover_text_at_pointer(lines.join("\n"));
}
