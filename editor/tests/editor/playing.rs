use egui::{Key, Modifiers, Role};

use crate::driver::{Driver, sokoban};

#[test]
fn a_found_solution_plays_itself_to_a_win() {
    let mut editor = Driver::level("sokoban", &["@ $  ."]);
    editor.wait_for("Watch the solution");
    editor.click("Watch the solution");
    editor.wait_for("Won");
    assert_eq!(editor.board(), ["    @*"]);
    editor.click("Step back");
    assert_eq!(editor.board(), ["   @$."]);
    editor.click("Restart");
    editor.click("Speed 1×");
    editor.click("Step forward");
    assert!(editor.shows("Speed 2×") && editor.board() == [" @$  ."]);
}

#[test]
fn undo_in_play_takes_back_a_move_and_not_an_edit() {
    let mut editor = Driver::level("sokoban", &["@ $   "]);
    editor.paint("Target", &[[5, 0]]);
    editor.keys(&[Key::P, Key::D, Key::D]);
    for _ in 0..3 {
        editor.press(Modifiers::COMMAND, Key::Z);
    }
    editor.keys(&[Key::P]);
    assert_eq!(editor.board(), ["@ $  ."]);
}

#[test]
fn pieces_swap_by_drag_or_by_two_clicks() {
    let pack = r#"[[level]]
        genre = "match3"
        goals = { red = 3 }
        rules = { refill = false }
        board = ["rrgr"]"#;
    for gestures in [&[&[[2, 0], [3, 0]][..]][..], &[&[[3, 0]], &[[2, 0]]]] {
        let mut editor = Driver::on(pack);
        editor.keys(&[Key::P]);
        gestures.iter().for_each(|cells| editor.drag(cells));
        editor.wait_for("Won");
    }
}

#[test]
fn a_click_walks_a_drag_pushes_and_the_win_is_stored() {
    let mut editor = Driver::level("sokoban", &["@    ", " $   ", "   . "]);
    editor.keys(&[Key::P]);
    editor.drag(&[[4, 0]]);
    assert_eq!(editor.board()[0], "    @");
    editor.drag(&[[1, 1], [3, 2]]);
    editor.wait_for("Won");
    editor.click("Store as the solution");
    assert!(editor.shows("Won") && editor.saved().contains("solution = \"rrrr"));
}

#[test]
fn a_hint_names_the_next_push_and_a_notice_the_fatal_one() {
    let mut editor = Driver::level("sokoban", &["@$.   "]);
    editor.paint("Floor", &[[2, 0]]);
    editor.paint("Target", &[[3, 0]]);
    editor.keys(&[Key::P, Key::H]);
    editor.wait_for("Push the box at 1,0 right");
    editor.press(Modifiers::NONE, Key::Escape);

    let mut editor = Driver::level("sokoban", &["      ", "@$    ", " .    ", "######"]);
    editor.keys(&[
        Key::P,
        Key::W,
        Key::D,
        Key::D,
        Key::S,
        Key::S,
        Key::A,
        Key::W,
        Key::A,
        Key::W,
        Key::D,
    ]);
    editor.wait_for("Push 1 lost the level: the box at 2,0 can reach no target.");
    editor.click("Go back to before it");
    assert_eq!(editor.board()[..3], ["      ", " $    ", " +    "]);
}

#[test]
fn an_edit_that_breaks_the_stored_solution_offers_the_solvers() {
    let mut editor = Driver::on("[[level]]\ngenre = 'sokoban'\nboard = [' @$ .']\nsolution = 'RR'");
    editor.paint("Player", &[[0, 0]]);
    editor.wait_for("The stored solution fails: the level is not yet won after move 2, its last");
    editor.click("Store the solver's solution");
    assert!(editor.saved().contains("\"rRR\""));
}

#[test]
fn a_swap_without_a_match_goes_back_and_a_hint_comes_after_a_pause() {
    let mut editor = Driver::on(
        "[[level]]\ngenre = 'match3'\nmove_limit = 7\nrules = { refill = false }\nboard = ['rrgrb']",
    );
    editor.keys(&[Key::P]);
    editor.drag(&[[3, 0], [4, 0]]);
    assert!(editor.board() == ["rrgrb"] && editor.shows("7") && !editor.shows("Hint: 2,0-3,0"));
    editor.wait_for("Hint: 2,0-3,0");
}

#[test]
fn a_seed_plays_again_and_a_bot_can_be_watched() {
    let mut editor = Driver::on(
        "[[level]]\ngenre = 'match3'\ngoals = { red = 9 }\nboard = ['?????', '?????', '?????', '?????']",
    );
    editor.wait_for("Watch the bot");
    editor.keys(&[Key::P]);
    let first = editor.board();
    editor.click("Next deal");
    assert_ne!(editor.board(), first);
    editor.fill(Role::SpinButton, "Seed", "0");
    assert_eq!(editor.board(), first);
    editor.choose("Game", "Watch the bot");
    editor.wait_for("Won");
}

/// A game that is won the long way round, in a pack of two levels.
fn won() -> Driver {
    let mut editor = Driver::on(&(sokoban("A", "# @$ .#", "") + &sokoban("B", "#@$ .#", "")));
    editor.wait_for("Watch the solution");
    editor.keys(&[Key::P, Key::A, Key::D, Key::D, Key::D]);
    editor.wait_for("Won");
    editor
}

#[test]
fn enter_goes_on_to_the_next_level_and_loses_no_win() {
    let mut editor = won();
    editor.keys(&[Key::Enter, Key::D, Key::D, Key::Enter]);
    editor.click("Store as the solution");
    editor.keys(&[Key::Escape, Key::PageUp]);
    editor.click("Store your last win");
    let saved = editor.saved();
    assert!(saved.contains("\"lrRR\"") && saved.contains("\"RR\""));
}

#[test]
fn a_win_can_be_stored_after_its_game_is_left() {
    let ways: [fn(&mut Driver); 4] = [
        |editor| editor.keys(&[Key::Escape]),
        |editor| editor.keys(&[Key::Home, Key::D]),
        |editor| editor.keys(&[Key::PageDown, Key::PageUp]),
        |editor| {
            editor.click("Watch the solution");
            editor.wait_for("Won");
        },
    ];
    for leave in ways {
        let mut editor = won();
        leave(&mut editor);
        editor.click("Store your last win");
        assert!(!editor.shows("Store your last win") && editor.saved().contains("\"lrRR\""));
    }
}
