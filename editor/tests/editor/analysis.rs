use egui::{Key, PointerButton};
use gridwright_formats::{Format, Pack};
use gridwright_rules::Draft;

use crate::driver::Driver;

/// How many shapes the window has, which grows with an overlay.
fn shapes(editor: &Driver) -> usize {
    editor.0.output().shapes.len()
}

fn assert_overlays_draw(editor: &mut Driver, overlays: &[&str]) {
    for overlay in overlays {
        editor.choose("View", overlay);
        let with = shapes(editor);
        editor.choose("View", overlay);
        assert!(shapes(editor) < with, "{overlay}");
    }
}

#[test]
fn a_clicked_problem_shows_its_cells() {
    let mut editor = Driver::level("sokoban", &["######", "#@$ . ", "######"]);
    let warning = "The player can walk to the board's edge, which acts as a wall";
    editor.wait_for(warning);
    editor.click(warning);
    assert!(editor.shows("Marked: 5,1"));
    editor.keys(&[Key::Escape]);
    assert!(!editor.shows("Marked: 5,1"));
}

#[test]
fn a_sokoban_level_has_measures_and_overlays() {
    let mut editor = Driver::level("sokoban", &["     ", "@$ . ", "     "]);
    editor.wait_for("Fewest pushes");
    assert_overlays_draw(&mut editor, &["Dead squares", "Paths", "Unused floor"]);
}

#[test]
fn a_long_search_can_be_stopped_and_kept_on() {
    let mut rows = vec![" $ ".repeat(12); 30];
    rows.iter_mut().step_by(2).for_each(|row| *row = " ".repeat(36));
    rows.extend([" ".repeat(36), "#".repeat(17) + "@" + &"#".repeat(18)]);
    rows.extend(vec![".".repeat(36); 5]);
    let mut editor = Driver::level("sokoban", &rows.iter().map(String::as_str).collect::<Vec<_>>());
    editor.click("Stop searching");
    editor.wait_for("The search was stopped");
    editor.click("Keep searching");
    assert!(editor.shows("Checking…"));
}

#[test]
fn a_match3_level_has_heat_maps_and_a_curve_that_sets_the_limit() {
    let level = "[[level]]\ngenre = 'match3'\nmove_limit = 3\ngoals = { boxes = true }\nrules = { slide = 'none' }\n";
    let mut editor =
        Driver::on(&format!("{level}board = ['rrgr?#', '??????', '??????', '??????', '2?????']"));
    editor.wait_for("2000");
    assert!(editor.shows("1 × three"));
    assert_overlays_draw(&mut editor, &["Moves", "No refill", "Clears", "Misses"]);
    editor.drag_along(PointerButton::Primary, &[editor.rect("Win rate by move limit").center()]);
    let pack = Pack::parse(&editor.saved(), Format::Toml).unwrap();
    assert!(
        matches!(&pack.levels[0].draft, Some(Draft::Match3(draft)) if draft.move_limit.unwrap().get() > 3)
    );
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut editor = Driver::level("sokoban", &["@$ ."]);
    editor.wait_for("Fewest pushes");
    assert!(editor.0.run_ok().is_some());
}

#[test]
fn a_packs_policy_is_applied_to_its_levels() {
    let mut editor =
        Driver::on("check.min_pushes = 3\n[[level]]\ngenre = 'sokoban'\nboard = ['@$ .']");
    editor.wait_for("The level can be won in 2 pushes, and `min_pushes` is 3");
}
