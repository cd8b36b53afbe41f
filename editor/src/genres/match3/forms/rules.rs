//! The form for the rules of a level, or of a pack.

use egui::{CollapsingHeader, DragValue, Ui};
use gridwright_rules::capitalised;
use gridwright_rules::match3::{
    Bombs, Coloring, DeadBoard, Elements, EndBonus, Lines, Pairs, Pattern, Points, Rules, Slide,
    Special,
};

use crate::widgets::form::{choice, flag, grid, optional_choice, row};

pub(crate) fn show(ui: &mut Ui, rules: &mut Rules) {
    grid(ui, "rules", |ui| {
        flag(ui, "Squares match", &mut rules.squares);
        choice(ui, "Slide", &mut rules.slide, Slide::ALL, Slide::name);
        flag(ui, "Refill", &mut rules.refill);
        choice(ui, "Dead board", &mut rules.dead_board, DeadBoard::ALL, DeadBoard::name);
        choice(ui, "End bonus", &mut rules.end_bonus, EndBonus::ALL, EndBonus::name);
    });
    CollapsingHeader::new("Special pieces")
        .show_unindented(ui, |ui| grid(ui, "specials", |ui| specials(ui, rules)));
    CollapsingHeader::new("Points")
        .show_unindented(ui, |ui| grid(ui, "points", |ui| points(ui, &mut rules.points)));
}

fn specials(ui: &mut Ui, rules: &mut Rules) {
    flag(ui, "Are made", &mut rules.specials);
    for &pattern in Pattern::ALL {
        let name = format!("{} makes", capitalised(pattern.name()));
        optional_choice(
            ui,
            &name,
            &mut rules.makes[pattern],
            (Special::ALL, Special::name),
            "nothing",
        );
    }
    choice(ui, "Lines", &mut rules.lines, Lines::ALL, Lines::name);
    choice(ui, "Line pieces", &mut rules.line_pieces, Coloring::ALL, Coloring::name);
    choice(ui, "Bombs", &mut rules.bombs, Bombs::ALL, Bombs::name);
    choice(ui, "Propellers", &mut rules.propellers, Coloring::ALL, Coloring::name);
    choice(ui, "Pairs go off at", &mut rules.pairs, Pairs::ALL, Pairs::name);
    Special::ALL.iter().for_each(|&special| {
        flag(ui, &format!("Tap a {}", special.name()), &mut rules.tap[special])
    });
}

fn points(ui: &mut Ui, points: &mut Points) {
    let mut field = |name: &str, value: &mut u32| {
        _ = row(ui, name, DragValue::new(value).range(0..=Points::MOST))
    };
    field("A piece", &mut points.piece);
    Special::ALL.iter().for_each(|&special| {
        field(&format!("A {}", special.name()), &mut points.specials[special])
    });
    for (element, value) in Elements::default().all().iter().zip(&mut points.elements) {
        field(&format!("A hit on {}", element.name), value);
    }
    field("An ingredient", &mut points.ingredient);
    field("A move left", &mut points.move_left);
}
