//! The forms for a blocks level's queue, goals and rules.

use std::num::NonZeroU32;

use egui::{CollapsingHeader, DragValue, Ui};
use gridwright_rules::blocks::{Decimal, Descent, Draft, Kicks, Rules};

use crate::widgets::form::{choice, count, count_field, flag, grid, row, text};

pub(super) fn goals(ui: &mut Ui, draft: &mut Draft) {
    grid(ui, "goals", |ui| {
        let mut queue = Some(draft.queue.clone());
        text(ui, "Queue", &mut queue)
            .on_hover_text("A list like TIO, a pattern like I,*p4 or [SZ], bag or random");
        draft.queue = queue.unwrap_or_default();
        let goals = &mut draft.goals;
        count(ui, "Perfect clear", &mut goals.perfect_clear, 0.05);
        count(ui, "Lines", &mut goals.lines, 0.1);
        flag(ui, "All garbage", &mut goals.garbage);
        count(ui, "Pieces", &mut goals.survive, 0.3);
        count(ui, "Reach level", &mut goals.level, 0.05);
        count(ui, "T-spins", &mut goals.t_spins, 0.05);
        ui.label("   of 1, 2, 3 lines").on_hover_text("T-spin singles, doubles and triples");
        ui.horizontal(|ui| {
            for (size, own) in
                ["singles", "doubles", "triples"].into_iter().zip(&mut goals.t_spins_by_size)
            {
                let name = format!("T-spin {size}");
                ui.add(count_field(own, 0.05)).accessible_name(&name).on_hover_text(name);
            }
        });
        ui.end_row();
        count(ui, "Score", &mut goals.score, 10.0);
        let whole = goals.seconds.and_then(|own| NonZeroU32::new(own.get().ceil() as u32));
        let mut seconds = whole;
        count(ui, "Within seconds", &mut seconds, 0.5);
        if seconds != whole {
            goals.seconds = seconds.and_then(|own| Decimal::new(own.get().min(1_000_000).into()));
        }
    })
}

pub(super) fn show(ui: &mut Ui, draft: &mut Draft) {
    grid(ui, "rules", |ui| {
        let mut height = draft.visible_rows();
        if row(
            ui,
            "Well's height",
            DragValue::new(&mut height).range(4..=40).clamp_existing_to_range(false).speed(0.05),
        )
        .changed()
        {
            draft.height = NonZeroU32::new(height);
        }
        let rules = &mut draft.rules;
        flag(ui, "Hold", &mut rules.hold);
        choice(ui, "Drop", &mut rules.drop, Descent::ALL, Descent::name);
        choice(ui, "Kicks", &mut rules.kicks, Kicks::ALL, Kicks::name);
        flag(ui, "Half turns", &mut rules.half_turns);
        row(
            ui,
            "Next pieces",
            DragValue::new(&mut rules.previews).range(0..=Rules::MOST_PREVIEWS).speed(0.05),
        );
    });
    CollapsingHeader::new("Speed curve")
        .show_unindented(ui, |ui| super::curve_form::show(ui, &mut draft.curve));
}
