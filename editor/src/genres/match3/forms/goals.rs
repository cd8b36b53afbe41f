//! The form for the move limit and the goals that are set.

use std::num::NonZeroU32;

use egui::{Button, DragValue, ScrollArea, Ui};
use gridwright_rules::capitalised;
use gridwright_rules::match3::{Amount, Color, Draft, ElementId, Goal, Special};

use crate::widgets::Icon;
use crate::widgets::form::{count_field, grid};

pub(crate) fn show(ui: &mut Ui, draft: &mut Draft) {
    grid(ui, "goals", |ui| {
        let label = ui.label("Move limit");
        ui.horizontal(|ui| {
            ui.add(count_field(&mut draft.move_limit, 0.1)).labelled_by(label.id);
            ui.menu_button("Add a goal", |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ScrollArea::vertical().show(ui, |ui| {
                    for goal in offers(draft) {
                        if ui.button(name(draft, goal)).clicked() {
                            draft.goals.set(goal);
                        }
                    }
                });
            });
        });
        ui.end_row();
        for goal in Vec::from_iter(draft.goals.list()) {
            let name = name(draft, goal);
            let label = ui.label(&name);
            let new = ui
                .push_id(&name, |ui| {
                    ui.horizontal(|ui| amount(ui, draft, goal, &name, label.id)).inner
                })
                .inner;
            if new != Some(goal) {
                draft.goals.remove(goal);
                new.inspect(|&new| draft.goals.set(new));
            }
            ui.end_row();
        }
    });
}

fn name(draft: &Draft, goal: Goal) -> String {
    match goal {
        Goal::Color(color, _) => format!("{} pieces", capitalised(color.name())),
        Goal::Special(special, _) => format!("{}s fired", capitalised(special.name())),
        Goal::Element(ElementId::BOX, _) => "Boxes".into(),
        _ => capitalised(draft.goal_name(goal)),
    }
}

/// Shows a goal's fields, and returns what it has become, unless it was removed.
fn amount(ui: &mut Ui, draft: &Draft, mut goal: Goal, name: &str, label: egui::Id) -> Option<Goal> {
    let counted = |goal: Goal, count| goal.with_amount(Amount::Count(NonZeroU32::new(count)?));
    let all = match goal {
        Goal::Element(ElementId::BOX, _) => Some(Goal::Boxes),
        Goal::Element(id, _) if draft.elements.get(id).is_some_and(|own| own.yields.is_some()) => {
            None
        }
        _ => goal.with_amount(Amount::All),
    };
    let some = counted(
        if goal == Goal::Boxes { Goal::Element(ElementId::BOX, Amount::All) } else { goal },
        10,
    );
    if let Some(mut count) = goal.count().map(u32::from) {
        let speed = if let Goal::Score(_) = goal { 10.0 } else { 0.2 };
        ui.add(DragValue::new(&mut count).range(1..=u32::MAX).speed(speed)).labelled_by(label);
        goal = counted(goal, count)?;
    }
    if let Some((all, some)) = all.zip(some) {
        let is_all = goal.count().is_none();
        if ui
            .add(Button::new("All").selected(is_all))
            .on_hover_text("All that there is, or else a count")
            .clicked()
        {
            goal = if is_all { some } else { all };
        }
    }
    let removal = format!("Remove the goal: {name}");
    (!Icon::CROSS.small_button(ui, &removal).on_hover_text(removal).clicked()).then_some(goal)
}

/// Each goal that the level could have and has not, with a usual amount.
fn offers(draft: &Draft) -> Vec<Goal> {
    let count = |count| NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN);
    let is_weighted =
        |color: &Color| draft.weights.iter().any(|weights| weights.contains_key(color));
    let colors = Color::ALL
        .into_iter()
        .filter(|color| draft.dealt_colors().contains(color) || is_weighted(color));
    let mut goals = Vec::from_iter(colors.map(|color| Goal::Color(color, count(30))));
    goals.extend([
        Goal::Jelly,
        Goal::Boxes,
        Goal::Carpet(Amount::All),
        Goal::Element(ElementId::LOCK, Amount::All),
    ]);
    for element in draft.elements.defined() {
        let is_counted = element.yields.is_some()
            || draft.drops.iter().any(|drops| drops.contains_key(&element.id));
        let counted_as = draft.elements.of_goal(element.yields.as_ref().unwrap_or(&element.name));
        let is_color =
            Color::ALL.iter().any(|color| element.yields.as_deref() == Some(color.name()));
        if counted_as == Some(element) && !is_color {
            goals.push(Goal::Element(
                element.id,
                if is_counted { Amount::Count(count(10)) } else { Amount::All },
            ));
        }
    }
    goals.extend([Goal::Ingredients(count(1)), Goal::Score(count(1000))]);
    goals.extend(Special::ALL.iter().map(|&special| Goal::Special(special, count(3))));
    goals.retain(|&offer| draft.goals.list().all(|goal| name(draft, goal) != name(draft, offer)));
    goals
}
