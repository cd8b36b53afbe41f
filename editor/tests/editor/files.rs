use std::fs;

use egui::{Key, Modifiers};

use crate::driver::Driver;

fn edited() -> Driver {
    let mut editor = Driver::level("sokoban", &["@$. "]);
    editor.paint("Wall", &[[3, 0]]);
    editor
}

#[test]
fn unsaved_changes_are_asked_about() {
    let mut editor = edited();
    editor.press(Modifiers::COMMAND, Key::N);
    editor.click("Cancel");
    assert_eq!(editor.board(), ["@$.#"]);
    editor.press(Modifiers::COMMAND, Key::N);
    editor.click("Discard");
    assert!(!editor.shows("Board"));
}

#[test]
fn a_failed_save_says_why_and_keeps_the_document() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nowhere/pack.toml");
    let mut editor = edited();
    editor.press(Modifiers::COMMAND, Key::N);
    editor.click("Save");
    editor.enter_path(&path);
    assert!(
        editor.shows(&format!("{}: can't be saved: its folder does not exist", path.display()))
    );
    editor.click("OK");
    assert_eq!(editor.board(), ["@$.#"]);
}

#[test]
fn a_typed_path_does_not_replace_a_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.toml");
    fs::write(&path, "precious").unwrap();
    let mut editor = edited();
    editor.press(Modifiers::COMMAND, Key::S);
    editor.enter_path(&folder.path().join("pack"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    editor.click("Replace");
    assert!(fs::read_to_string(&path).unwrap().contains("@$.#"));
}
