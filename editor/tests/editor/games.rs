//! A game's own files, opened and saved in place.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::driver::Driver;

const SOURCE: &str =
    "[[source]]\nfiles = 'level*.csv'\nlegend = '0=floor,1=wall,2=target,3=box,4=player'\n";
const LEVEL: &str = "1,1,1,1,1,1,1\r\n1,4,0,3,0,2,1\r\n1,0,0,0,0,0,1\r\n1,1,1,1,1,1,1\r\n";
const COLLECTION: &str = "; First\n######\n#@$ .#\n######\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().expect("a folder");
    files
        .iter()
        .for_each(|(name, text)| fs::write(folder.path().join(name), text).expect("a file"));
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).expect(name)
}

fn open_folder(folder: &Path) -> Driver {
    let mut editor = Driver::empty();
    editor.choose("File", "Open a game's folder…");
    editor.enter_path(folder);
    editor
}

fn save(editor: &mut Driver) {
    editor.press(Modifiers::COMMAND, Key::S);
}

fn save_as(editor: &mut Driver, path: PathBuf) {
    editor.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    editor.enter_path(&path);
}

#[test]
fn a_folder_gets_a_description_in_which_a_token_can_be_corrected() {
    let folder = folder_with(&[("level1.csv", &LEVEL.replace("1,0,0,0,0,0,1", "1,0,0,0,0,7,1"))]);
    let mut editor = open_folder(folder.path());
    editor.wait_for("Under this legend 1 of 1 is solvable.");
    let preview = |editor: &Driver| editor.0.get_by_label("Preview").value().unwrap_or_default();
    assert!(preview(&editor).contains("#@ $ .#"));

    editor.settle();
    editor.click("2 = target");
    editor.click("Wall");
    editor.wait_until("a wall", |editor| {
        editor.shows("Preview") && preview(editor).contains("#@ $ ##")
    });
    editor.wait_until("new evidence", |editor| editor.mentions("Under this legend 0 of 1"));
    editor.click("Target");
    editor.wait_for("Under this legend 1 of 1 is solvable.");
    assert!(!folder.path().join("gridwright.toml").exists());

    editor.settle();
    editor.click("Save gridwright.toml and open");
    assert_eq!(editor.board()[1], "#@ $ .#");
    assert!(read(&folder, "gridwright.toml").contains("2 = \"target\""));
}

#[test]
fn a_series_opens_as_one_pack_and_saving_touches_only_what_changed() {
    let second = LEVEL.replace("4,0,3", "0,4,3");
    let folder =
        folder_with(&[("gridwright.toml", SOURCE), ("level1.csv", LEVEL), ("level2.csv", &second)]);
    let mut editor = Driver::empty();
    editor.open(&folder.path().join("level2.csv"));
    assert_eq!(editor.board()[1], "# @$ .#");
    editor.paint("Wall", &[[1, 2]]);
    save(&mut editor);
    assert_eq!(
        [read(&folder, "level1.csv"), read(&folder, "level2.csv")],
        [LEVEL.into(), second.replace("1,0,0,0", "1,1,0,0")]
    );

    editor.undo();
    editor.press(Modifiers::COMMAND, Key::D);
    save(&mut editor);
    assert_eq!(
        [read(&folder, "level2.csv"), read(&folder, "level3.csv")],
        [second.clone(), second]
    );
    editor.undo();
    save(&mut editor);
    assert!(!folder.path().join("level3.csv").exists());
}

#[test]
fn a_game_with_several_files_offers_them() {
    let source = "[[source]]\nfiles = '*.txt'";
    let both = [COLLECTION, "\n", &COLLECTION.replace("$ ", " $")].concat();
    let folder =
        folder_with(&[("gridwright.toml", source), ("a.txt", COLLECTION), ("b.txt", &both)]);
    let mut editor = open_folder(folder.path());
    editor.click("b.txt (2 levels)");
    editor.keys(&[Key::PageDown]);
    assert_eq!(editor.board()[1], "#@ $.#");
}

#[test]
fn what_the_file_cannot_hold_is_refused_or_asked_about() {
    let folder = folder_with(&[("gridwright.toml", SOURCE), ("level1.csv", LEVEL)]);
    let mut editor = open_folder(folder.path());
    editor.paint("Box", &[[5, 1]]);
    save(&mut editor);
    assert!(editor.mentions("no way to hold `box` on `target`, which is at 5,1"));
    assert_eq!(read(&folder, "level1.csv"), LEVEL);

    let folder = folder_with(&[]);
    let mut editor = Driver::on_file(&folder.path().join("a.txt"), COLLECTION);
    editor.wait_for_badge("First", "Passes its check");
    editor.choose("Game", "Store the solver's solution");
    editor.paint("Wall", &[[3, 1]]);
    save(&mut editor);
    assert!(editor.mentions("the `solution` of 1 level"));
    assert_eq!(read(&folder, "a.txt"), COLLECTION);
    editor.click("Save without them");
    assert_eq!(read(&folder, "a.txt"), COLLECTION.replace("$ ", "$#"));
    editor.undo();
    save(&mut editor);
    assert_eq!(read(&folder, "a.txt"), COLLECTION, "the question is asked only once");
}

#[test]
fn save_as_writes_the_format_that_the_extension_names() {
    let folder = folder_with(&[("gridwright.toml", SOURCE), ("level1.csv", LEVEL)]);
    for (name, expected) in [
        ("a.csv", LEVEL),
        ("a.xsb", "\n#@ $ .#\n"),
        ("a.slc", "<L>#@ $ .#</L>"),
        ("a.tmx", "<map "),
        ("a.toml", "[[level]]"),
    ] {
        let mut editor = open_folder(folder.path());
        save_as(&mut editor, folder.path().join(name));
        if editor.shows("Save without them") {
            editor.click("Save without them");
        }
        assert!(read(&folder, name).contains(expected), "{name}");
    }
    assert!(folder.path().join("gridwright-sokoban.png").exists());
    let mut editor = open_folder(folder.path());
    save_as(&mut editor, folder.path().join("a.ldtk"));
    assert!(
        editor.mentions("can't be written in this format")
            && !folder.path().join("a.ldtk").exists()
    );
}

#[test]
fn a_file_that_changes_outside_is_reloaded_or_asked_about() {
    let folder = folder_with(&[("gridwright.toml", SOURCE), ("level1.csv", LEVEL)]);
    let mut editor = open_folder(folder.path());
    let change = |editor: &mut Driver, name: &str, row: &str| {
        fs::write(folder.path().join(name), LEVEL.replace("4,0,3,0,2", row)).unwrap();
        editor.send(Event::WindowFocused(true));
    };
    change(&mut editor, "level1.csv", "0,4,3,0,2");
    assert_eq!(editor.board()[1], "# @$ .#");

    editor.paint("Wall", &[[1, 2]]);
    change(&mut editor, "level1.csv", "0,0,4,3,2");
    editor.click("Keep my edits");
    editor.send(Event::WindowFocused(true));
    assert_eq!(editor.board()[1..3], ["# @$ .#", "##    #"]);
    save(&mut editor);
    assert!(editor.shows("Save over it"));
    editor.click("Cancel");

    change(&mut editor, "level2.csv", "4,3,0,0,2");
    editor.click("Reload");
    assert_eq!(editor.board()[1..3], ["#  @$.#", "#     #"]);
    assert!(editor.0.query_by_role_and_label(Role::Button, "Level level2").is_some());
    editor.undo();
    assert_eq!(editor.board()[1..3], ["# @$ .#", "##    #"]);
}

#[test]
fn saving_a_series_keeps_outside_changes_to_its_other_levels() {
    let folder =
        folder_with(&[("gridwright.toml", SOURCE), ("level1.csv", LEVEL), ("level2.csv", LEVEL)]);
    let (mut editor, theirs) = (open_folder(folder.path()), LEVEL.replace("4,0,3", "0,4,3"));
    editor.paint("Wall", &[[1, 2]]);
    fs::write(folder.path().join("level2.csv"), &theirs).unwrap();
    save(&mut editor);
    assert!(editor.mentions("has changed level2.csv."));
    editor.click("Save over it");
    assert_eq!(
        [read(&folder, "level1.csv"), read(&folder, "level2.csv")],
        [LEVEL.replace("1,0,0,0", "1,1,0,0"), theirs]
    );
    editor.keys(&[Key::PageDown]);
    assert_eq!(editor.board()[1], "# @$ .#");
}

#[test]
fn recovered_work_is_saved_into_the_games_file() {
    let folder =
        folder_with(&[("gridwright.toml", SOURCE), ("level1.csv", LEVEL), ("level2.csv", LEVEL)]);
    let state = tempfile::tempdir().unwrap();
    let mut editor = Driver::keeping_state("", Some(state.path()));
    editor.open(folder.path());
    editor.paint("Wall", &[[1, 2]]);
    drop(editor);
    let mut editor = Driver::keeping_state("", Some(state.path()));
    editor.click("Recover");
    save(&mut editor);
    assert_eq!(
        [read(&folder, "level1.csv"), read(&folder, "level2.csv")],
        [&LEVEL.replace("1,0,0,0", "1,1,0,0"), LEVEL]
    );
}

#[test]
fn a_file_that_needs_a_legend_leads_to_the_search() {
    let folder = folder_with(&[]);
    let mut editor = Driver::on_file(&folder.path().join("level1.csv"), LEVEL);
    editor.click("Look through its folder");
    editor.wait_for("Under this legend 1 of 1 is solvable.");
}

#[test]
fn a_described_game_keeps_worlds_and_fields_beside_its_files() {
    let folder = folder_with(&[("level1.csv", LEVEL)]);
    let mut editor = open_folder(folder.path());
    editor.wait_for("Under this legend 1 of 1 is solvable.");
    editor.keys(&[Key::Enter]);
    for (command, text) in [("new world", "Forest"), ("new field", "music"), ("edit music", "calm")]
    {
        editor.command(command);
        editor.enter(text);
    }
    save(&mut editor);
    assert_eq!(read(&folder, "level1.csv"), LEVEL);
    let again = open_folder(folder.path());
    assert!(again.shows("World Forest"));
    assert_eq!(
        again.0.get_by_role_and_label(egui::Role::TextInput, "music").value().unwrap(),
        "calm"
    );
}
