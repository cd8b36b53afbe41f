use egui::{Key, Modifiers, PointerButton};

use crate::driver::Driver;

#[test]
fn a_level_is_painted_judged_played_saved_and_reopened() {
    let mut editor = Driver::empty();
    editor.click("Add level");
    editor.click("New Sokoban level");
    editor.wait_for("Invalid");
    editor.paint("Player", &[[2, 3]]);
    editor.paint("Box", &[[4, 3]]);
    editor.paint("Target", &[[6, 3]]);
    editor.wait_for("Solvable");
    let painted = editor.board();
    assert_eq!(painted[3], "# @ $ . #");

    editor.paint("Wall", &[[3, 2], [5, 2], [5, 4], [3, 4], [3, 2]]);
    assert!(!editor.shows("Solvable"));
    editor.wait_for("Unsolvable");
    assert!(editor.shows("The box at 4,3 is walled off from the player"));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.board(), painted);
    assert!(editor.shows("Solvable"));

    editor.keys(&[Key::P, Key::ArrowRight, Key::ArrowRight]);
    assert!(editor.shows("Playing"));
    editor.keys(&[Key::D]);
    assert!(editor.shows("Won"));
    assert_eq!(editor.board()[3], "#    @* #");
    editor.keys(&[Key::P]);
    assert_eq!(editor.board(), painted);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    editor.press(Modifiers::COMMAND, Key::S);
    editor.enter_path(&path);

    let mut reopened = Driver::empty();
    reopened.press(Modifiers::COMMAND, Key::O);
    reopened.enter_path(&path);
    assert_eq!(reopened.board(), painted);
    reopened.wait_for("Solvable");
}

#[test]
fn a_fast_stroke_has_no_gaps_and_is_one_step() {
    let mut editor = Driver::level("sokoban", &["      ", "      "]);
    editor.paint("Wall", &[[0, 0], [5, 0]]);
    editor.drag_with(PointerButton::Secondary, &[[2, 0], [3, 0]]);
    assert_eq!(editor.board()[0], "##  ##");
    editor.click("Undo");
    assert_eq!(editor.board()[0], "######");
    editor.click("Undo");
    assert_eq!(editor.board()[0], "      ");
    editor.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(editor.board()[0], "######");
}

#[test]
fn the_player_moves_and_targets_stay_under_things() {
    let mut editor = Driver::level("sokoban", &["+ $ "]);
    editor.paint("Player", &[[1, 0]]);
    editor.paint("Target", &[[2, 0]]);
    assert_eq!(editor.board(), [".@* "]);
}

#[test]
fn painting_a_piece_gives_a_dead_board_a_move() {
    let mut editor = Driver::level("match3", &["rygb", "gbry"]);
    editor.wait_for("Unsolvable");
    editor.paint("Red", &[[1, 0]]);
    assert_eq!(editor.board(), ["rrgb", "gbry"]);
    editor.wait_for("Solvable");
}
