use egui::Key::{
    ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, Delete, Enter, Escape, Space,
};
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::driver::{Driver, sokoban};

#[test]
fn a_level_is_made_named_and_won_by_keyboard_alone() {
    let mut editor = Driver::empty();
    editor.command("empty room");
    editor.keys(&[
        Down,
        Down,
        Right,
        Key::Num5,
        Space,
        Right,
        Key::Num3,
        Space,
        Right,
        Space,
        Delete,
        Right,
        Key::Period,
        Space,
    ]);
    assert!(editor.shows("Cursor at 4,1"));
    editor.keys(&[Key::F2]);
    editor.enter("First");
    editor.wait_for_badge("First", "Passes its check");
    assert_eq!(editor.board()[1], "#@$ .   #");
    editor.keys(&[Key::P, Right, Right]);
    assert!(editor.shows("Won"));
}

#[test]
fn the_cursor_draws_shapes_and_grows_the_board() {
    let mut editor = Driver::level("sokoban", &["@  ", "   ", "   "]);
    editor.keys(&[Left, Left, Space]);
    assert_eq!((editor.board()[0].as_str(), editor.shows("Cursor at 0,0")), ("#@  ", true));
    editor.keys(&[Key::L, Down, Space, Right, Right, Space]);
    assert_eq!(editor.board(), ["#@  ", "### ", "    "]);
    editor.undo();
    editor.undo();
    assert_eq!(editor.board()[0], "@  ");
}

#[test]
fn arrows_select_and_nudge_as_one_undo_step() {
    let mut editor = Driver::level("sokoban", &["@$ #", "  . ", "    "]);
    editor.press(Modifiers::SHIFT, Right);
    editor.keys(&[Down, Right, Down, Escape]);
    assert_eq!(editor.board(), ["   #", "  . ", " @$ "]);
    editor.undo();
    assert_eq!(editor.board()[0], "@$ #");
}

#[test]
fn the_palette_finds_brushes_fields_and_levels_and_only_what_can_be_done() {
    let mut editor = Driver::on(&format!(
        "field.coins.type = 'integer'\n{}{}",
        sokoban("One", "#@$ .#", ""),
        sokoban("Two", "#@$.#", "")
    ));
    editor.command("go two");
    editor.command("coins");
    editor.enter("4");
    editor.command("brush target");
    editor.drag(&[[0, 0]]);
    assert_eq!(editor.board()[0], ".####");
    editor.command("saga");
    assert!(editor.shows("Nothing that can be done now has that name."));
    editor.keys(&[Escape]);
    assert_eq!(editor.saved_levels()[1].meta().unwrap()["coins"].as_integer(), Some(4));
}

#[test]
fn enter_and_escape_answer_dialogs_and_enter_replaces_no_file() {
    let (mut editor, file) =
        (Driver::edited(), tempfile::NamedTempFile::with_suffix(".toml").unwrap());
    for (modifiers, key, heading) in [
        (Modifiers::NONE, Key::F1, "Keys and buttons"),
        (Modifiers::COMMAND, Key::N, "Save your changes?"),
        (Modifiers::COMMAND, Key::E, "Export for a game"),
    ] {
        editor.press(modifiers, key);
        assert!(editor.shows(heading));
        editor.keys(&[Escape]);
        assert!(!editor.shows(heading));
    }
    editor.press(Modifiers::COMMAND, Key::N);
    editor.keys(&[Enter]);
    assert!(
        editor
            .0
            .get_by_role_and_label(Role::TextInput, "Path")
            .value()
            .unwrap()
            .ends_with("Untitled.toml")
    );
    editor.enter_path(file.path());
    assert!(editor.shows("Replace the file?"));
    editor.keys(&[Enter]);
    assert_eq!(
        (editor.board(), std::fs::read(file.path()).unwrap().len()),
        (vec!["@$.#".to_owned()], 0)
    );
}

#[test]
fn match3_is_played_with_the_keyboard() {
    let mut editor = Driver::level("match3", &["rrbr", "gbyg", "bygb"]);
    editor.keys(&[Key::P, Right, Right, Right, Space]);
    assert!(editor.shows("Cursor at 2,0") && editor.board()[0] == "rrbr");
    editor.keys(&[Right]);
    assert_ne!(editor.board()[0], "rrbr");
}
