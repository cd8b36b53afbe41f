use egui::{Key, Modifiers};

use crate::driver::Driver;

#[test]
fn a_found_solution_plays_itself_to_a_win() {
    let mut editor = Driver::level("sokoban", &["@ $  ."]);
    editor.wait_for("Watch the solution");
    editor.click("Watch the solution");
    editor.wait_for("Won");
    assert_eq!(editor.board(), ["    @*"]);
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
