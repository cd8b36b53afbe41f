use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use egui::{Key, Modifiers};

use crate::driver::Driver;

#[test]
fn unsaved_changes_are_asked_about() {
    let mut editor = Driver::edited();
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
    let mut editor = Driver::edited();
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
    let mut editor = Driver::edited();
    editor.press(Modifiers::COMMAND, Key::S);
    editor.enter_path(&folder.path().join("pack"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    editor.click("Replace");
    assert!(fs::read_to_string(&path).unwrap().contains("@$.#"));
}

#[test]
fn a_file_changed_on_disk_is_noticed_before_it_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.toml");
    let mut editor = Driver::edited();
    editor.press(Modifiers::COMMAND, Key::S);
    editor.enter_path(&path);
    fs::write(&path, "theirs").unwrap();
    editor.press(Modifiers::COMMAND, Key::S);
    editor.click("Cancel");
    assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    editor.press(Modifiers::COMMAND, Key::S);
    editor.click("Save over it");
    assert!(fs::read_to_string(&path).unwrap().contains("@$.#"));
}

#[test]
fn a_dropped_file_opens_and_is_among_the_recent_ones_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("theirs.xsb");
    fs::write(&path, "#####\n#@$.#\n#####").unwrap();
    let mut editor = Driver::keeping_state("", Some(folder.path()));
    editor.drop_file(&path);
    assert_eq!(editor.board()[1], "#@$.#");

    let mut next = Driver::keeping_state("", Some(folder.path()));
    next.choose("File", &path.display().to_string());
    assert_eq!(next.board()[1], "#@$.#");
}

fn unsaved_copies(state: &Path) -> Vec<String> {
    let paths = fs::read_dir(state.join("unsaved"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "toml"))
        .filter_map(|path| fs::read_to_string(path).ok())
        .collect()
}

/// Runs itself in a second process, which edits until it is killed.
#[test]
fn work_is_recovered_after_the_process_is_killed() {
    if let Some(state) = std::env::var_os("EDITOR_TO_KILL").map(PathBuf::from) {
        let mut editor = Driver::keeping_state("", Some(&state));
        editor.open(&state.join("mine.toml"));
        editor.paint("Wall", &[[3, 0]]);
        return editor.wait_for("what never shows");
    }
    let folder = tempfile::tempdir().unwrap();
    let (state, path) = (folder.path(), folder.path().join("mine.toml"));
    fs::write(&path, "[[level]]\ngenre = 'sokoban'\nboard = ['@$. ']").unwrap();
    let mut victim = Command::new(std::env::current_exe().unwrap());
    let mut victim = victim
        .arg("after_the_process_is_killed")
        .env("EDITOR_TO_KILL", state)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let started = Instant::now();
    while !unsaved_copies(state).iter().any(|copy| copy.contains("@$.#"))
        && started.elapsed() < Duration::from_secs(60)
    {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(
        !Driver::keeping_state("", Some(state)).shows("Recover"),
        "a running editor's work is its own"
    );
    victim.kill().unwrap();
    victim.wait().unwrap();

    let mut editor = Driver::keeping_state("", Some(state));
    editor.click("Recover");
    assert_eq!(editor.board(), ["@$.#"]);
    editor.press(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(&path).unwrap().contains("@$.#"));
    drop(editor);
    assert_eq!(unsaved_copies(state), [""; 0]);
}
