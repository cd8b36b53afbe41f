use egui::{Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

fn level(keys: &str) -> String {
    format!("[[level]]\ngenre = 'match3'\nboard = {:?}\n{keys}\n", ["??????"; 6])
}

#[test]
fn a_level_is_built_with_propellers_a_falling_blocker_and_a_portal() {
    let mut editor = Driver::on(&[level("move_limit = 15"), level("")].concat());
    editor.click("Rules");
    editor.click("Define elements");
    editor.choose("Add an element", "Barrel: falls and swaps");
    editor.fill(Role::SpinButton, "Layers", "3");
    editor.drag(&[[1, 1], [2, 1]]);
    editor.click("Close");
    editor.paint_from("Specials", "Propeller", &[[3, 3]]);
    editor.paint_from("Gravity", "Portal in", &[[0, 5]]);
    editor.wait_for("The portal at 0,5 has no way out");
    editor.paint("Portal out", &[[5, 0]]);
    editor.click("Playtest");
    editor.choose("Add a goal", "Barrel");
    editor.wait_for("Solvable");
    let saved = editor.saved();
    let lines = [
        "format = 2",
        "[element.barrel]\nsymbol = \"B\"\nfalls = true",
        "?BB???",
        ".33...",
        "...p..",
        "{ barrel = true }",
    ];
    assert!(
        lines.iter().all(|line| saved.contains(line))
            && saved.contains("{ from = [0, 5], to = [5, 0] }"),
        "{saved}"
    );
    assert_eq!(saved.matches("barrel").count(), 2, "{saved}");
}

#[test]
fn one_brush_paints_any_number_of_layers() {
    let mut editor = Driver::on(&level(""));
    editor.paint_from("Blockers", "Box", &[[0, 5]]);
    editor.keys(&[Key::CloseBracket, Key::CloseBracket]);
    editor.drag(&[[1, 5]]);
    editor.keys(&[Key::Num1, Key::I]);
    editor.drag(&[[1, 5]]);
    editor.drag(&[[2, 5]]);
    assert_eq!(editor.board()[5], "133???");
}

#[test]
fn gravity_turns_with_the_board() {
    let mut editor = Driver::on("[[level]]\ngenre = 'match3'\nboard = ['??']\ngravity = ['>.']");
    editor.press(Modifiers::SHIFT, Key::R);
    assert!(editor.saved().contains("gravity = [\n  \".\",\n  \"<\",\n]"));
}

#[test]
fn a_loss_can_be_watched() {
    let mut editor = Driver::on(&level("move_limit = 3\ngoals = { red = 12 }"));
    editor.wait_for("2000");
    assert!(editor.mentions("Red: 100%") && editor.mentions("A bot wins"));
    editor.click("Watch a loss");
    editor.wait_for("Lost");
}

#[test]
fn each_tune_card_names_its_limit_and_agrees_with_the_panel() {
    let mut editor = Driver::on(&level("move_limit = 8\ngoals = { red = 40 }"));
    editor.choose("Assist", "Tune");
    editor.fill(Role::SpinButton, "Win rate", "70");
    editor.wait_for("Again");
    let card = editor.0.get_all_by_label_contains("Set the move limit to").next().unwrap();
    let figures = card.value().unwrap();
    card.click();
    editor.settle();
    editor.wait_for("2000");
    let (rate, limit) = figures.split_once(" in ").unwrap();
    assert!(
        editor.mentions(&format!("{rate},")) && (66..=74).contains(&rate[11..13].parse().unwrap()),
        "{figures}"
    );
    assert!(editor.saved().contains(&format!("move_limit = {}", limit.replace(" moves", ""))));
}

#[test]
fn a_hint_shows_every_piece_that_would_match_and_a_tap_fires() {
    let keys =
        "rules = { refill = false, tap = true }\nboard = ['rrgrb#y']\nspecials = ['......|']";
    let mut editor = Driver::on(&format!("[[level]]\ngenre = 'match3'\n{keys}"));
    editor.choose("Game", "Hint after 1 second");
    editor.keys(&[Key::P]);
    editor.drag(&[[6, 0]]);
    editor.wait_for("It matches (0,0), (1,0) and (3,0)");
    assert_eq!(editor.board(), ["rrgrb#."]);
}

#[test]
fn the_saga_is_drawn_tuned_and_applied_as_one_step() {
    let keys = "move_limit = 8\ngoals = { red = 40 }";
    let mut editor = Driver::on(&[level(keys), level(keys)].concat());
    editor.press(Modifiers::COMMAND, Key::G);
    let plot = editor.rect("Saga plot");
    editor.drag_along(
        PointerButton::Primary,
        &[plot.left_center() + vec2(9.0, 0.0), plot.center(), plot.right_center() - vec2(9.0, 0.0)],
    );
    let drawn = editor.saved();
    assert_eq!(drawn.matches("target_win_rate = 0.5\n").count(), 2, "{drawn}");
    editor.click("Tune all");
    editor.wait_for("Tuned, but not applied yet");
    editor.click("Close");
    editor.press(Modifiers::COMMAND, Key::G);
    editor.click("Apply to 2 levels");
    let tuned = editor.saved();
    assert!(!tuned.contains("red = 40") && tuned.matches("move_limit = 8").count() == 2, "{tuned}");
    editor.undo();
    assert_eq!(editor.saved(), drawn);
}

#[test]
fn a_change_of_the_packs_rules_shows_what_it_does_to_each_level() {
    let keys = "move_limit = 8\ngoals = { red = 20 }\n";
    let mut editor =
        Driver::on(&[level(keys), level(&format!("{keys}rules.squares = true"))].concat());
    editor.press(Modifiers::COMMAND, Key::G);
    editor.0.get_by_role_and_label(Role::CheckBox, "Squares match").click();
    editor.wait_for("Since before: 1 easier and 0 harder, by over 5 points.");
    assert!(editor.saved().starts_with("format = 2\nrules = { squares = true }"));
}

#[test]
fn a_large_element_is_mirrored_whole() {
    let mut editor = Driver::on(&level(""));
    editor.click("Rules");
    editor.click("Define elements");
    editor.choose("Add an element", "Chest: covers 2×2");
    editor.keys(&[Key::X]);
    editor.drag(&[[0, 0]]);
    editor.drag(&[[2, 3]]);
    assert_eq!([&editor.board()[1], &editor.board()[4]], ["CC??CC", "??CC??"]);
}
