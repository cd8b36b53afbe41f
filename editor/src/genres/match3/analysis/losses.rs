//! Why games are lost.

use egui::{Align, Color32, Label, Layout, Sense, Ui, Vec2};
use gridwright_rules::capitalised;
use gridwright_solver::match3::{Playtest, Shortfall};

use crate::canvas::Canvas;
use crate::commands::Command;

/// Each is dark enough for white numbers.
const COLORS: [Color32; 5] = [
    Color32::from_rgb(0xc9, 0x2a, 0x2a),
    Color32::from_rgb(0x5f, 0x3d, 0xc4),
    Color32::from_rgb(0x0b, 0x72, 0x85),
    Color32::from_rgb(0xb3, 0x5c, 0x00),
    Color32::from_rgb(0x2b, 0x7a, 0x3e),
];

/// Each cause of a loss, with its colour and, for a goal, what it lacked in all.
fn causes(playtest: &Playtest) -> impl Iterator<Item = (&Shortfall, Color32, Option<u64>)> {
    let goals =
        playtest.shortfalls.iter().zip(playtest.goals_left.iter().map(|&(_, left)| Some(left)));
    let all = goals
        .chain([(&playtest.countdowns, None), (&playtest.dead_ends, None)])
        .zip(COLORS.into_iter().cycle());
    all.map(|((cause, left), color)| (cause, color, left)).filter(|(cause, ..)| cause.games > 0)
}

/// How much of the lost games `count` is, in percent.
fn of_losses(playtest: &Playtest, count: u64) -> f64 {
    100.0 * count as f64 / (playtest.games - playtest.wins().count).max(1) as f64
}

pub(super) fn show(ui: &mut Ui, playtest: &Playtest, asked: &mut Vec<Command>) {
    if causes(playtest).next().is_some() {
        ui.horizontal(|ui| {
            ui.weak("Why games are lost");
            ui.weak(format!("({} of {})", playtest.games - playtest.wins().count, playtest.games));
        });
    }
    for (cause, color, left) in causes(playtest) {
        let short = left
            .map(|left| format!(", {:.1} short", left as f64 / cause.games as f64))
            .unwrap_or_default();
        let text = format!(
            "{}: {:.0}%{short}",
            capitalised(&cause.cause),
            of_losses(playtest, cause.games)
        );
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
            // The colour is a key to the board's numbers, and would be misread beside "Blue".
            if !cause.cells.find(|&count| count > 0).is_empty() {
                ui.painter().rect_filled(swatch, 2.0, color);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let watch = cause.seed.map(Command::WatchLoss);
                asked.extend(watch.filter(|watch| ui.small_button(watch.name()).clicked()));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let meaning = "The share of lost games that had this cause, and how much they lacked on average";
                    ui.add(Label::new(text).truncate()).on_hover_text(meaning);
                });
            });
        });
    }
}

/// Each cell gets the number and the colour of the cause that it is most often part of.
pub(super) fn draw(ui: &Ui, canvas: &Canvas, playtest: &Playtest) {
    let mut legend = Vec::new();
    for cell in playtest.misses.find(|&count| count > 0) {
        let Some((cause, color, _)) = causes(playtest).max_by_key(|(cause, ..)| cause.cells[cell])
        else {
            continue;
        };
        let percent = of_losses(playtest, cause.cells[cell]);
        canvas.shade(cell, color.gamma_multiply(0.6 * percent as f32 / 100.0));
        canvas.tag(cell, &if percent < 0.5 { "<1".into() } else { format!("{percent:.0}") }, color);
        if !legend.contains(&(&*cause.cause, color)) {
            legend.push((&*cause.cause, color));
        }
    }
    let title = if legend.is_empty() {
        "No lost game left a cell unfinished"
    } else {
        "% of lost games that left the cell unfinished:"
    };
    canvas.legend(ui, title, &legend);
}
