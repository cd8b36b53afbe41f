use std::fs;
use std::path::Path;

use egui::{Key, Modifiers};

use crate::driver::{Driver, sokoban};

const READY: &str = "Every level passes its check.";

fn review(editor: &mut Driver) {
    editor.press(Modifiers::COMMAND, Key::E);
    editor.wait_until("the check's end", |editor| !editor.mentions("Checked "));
    editor.settle();
}

fn export_to(editor: &mut Driver, path: &Path) {
    editor.click("Choose a file…");
    editor.enter_path(path);
}

#[test]
fn what_fails_is_named_before_a_path_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Driver::on(&(sokoban("A", "#@$ .#", "") + &sokoban("B", "#@$#.#", "")));
    review(&mut editor);
    editor.click("Choose a file…");
    assert!(!editor.shows("Path"));
    editor.click("B: The target at 4,1 is walled off from the player");
    editor.paint("Floor", &[[3, 1]]);

    review(&mut editor);
    editor.unfold("JSON, for Unity and Cocos");
    export_to(&mut editor, &folder.path().join("game"));
    editor.wait_for(&format!("Wrote 2 levels to {}.", folder.path().join("game.json").display()));
    let exported = fs::read_to_string(folder.path().join("game.json")).unwrap();
    assert!(exported.contains("\"solution\": \"RR\""));
}

#[test]
fn a_failing_level_is_exported_when_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Driver::on(&(sokoban("A", "#@$#.#", "") + &sokoban("B", "#@%#", "")));
    review(&mut editor);
    editor.unfold("Also levels that don't pass their check");
    export_to(&mut editor, &folder.path().join("game"));
    editor.wait_until("the export", |editor| {
        editor.mentions("game.toml, and left out 1 that can't be read.")
    });
}

#[test]
fn all_stored_solutions_are_mended_in_one_undo_step() {
    let pack = [
        sokoban("A", "#@$ .#", "solution = 'R'"),
        sokoban("B", "# @$  .#", "solution = 'lrRRR'"),
        "[[level]]\ngenre = 'match3'\ngoals = { red = 9 }\nsolution = '0,0-0,1'\n".into(),
        "board = ['?????', '?????', '?????', '?????']\n".into(),
        sokoban("D", "#@$    .#", ""),
    ];
    let mut editor = Driver::on(&pack.concat());
    let before = editor.saved_levels();
    review(&mut editor);
    assert!(editor.mentions("A: The stored solution fails"));
    editor.click("Mend 2 stored solutions");
    editor.wait_for(READY);
    editor.keys(&[Key::Escape]);
    let after = editor.saved_levels();
    let kept = Vec::from_iter(before.iter().zip(&after).map(|(old, new)| old == new));
    assert_eq!(kept, [false, true, false, true]);
    editor.undo();
    assert_eq!(editor.saved_levels(), before);
}

#[test]
fn the_folders_policy_holds_for_an_export() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Driver::on_file(&folder.path().join("a.toml"), sokoban("A", "#@$ .#", ""));
    for (policy, cause) in [("max_width = 3", "A: The level is 6 wide"), ("=", "can't be read")] {
        fs::write(folder.path().join("gridwright.toml"), format!("[check]\n{policy}")).unwrap();
        review(&mut editor);
        editor.click("Choose a file…");
        assert!(editor.mentions(cause) && !editor.shows("Path"));
        editor.click("Cancel");
    }
}

#[test]
fn the_packs_own_name_is_not_proposed() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Driver::on_file(&folder.path().join("w.1.toml"), sokoban("A", "#@$ .#", ""));
    editor
        .0
        .state_mut()
        .set_file_dialog(|request| Some(request.folder.as_ref()?.join(request.name.as_ref()?)));
    review(&mut editor);
    editor.click("Choose a file…");
    editor.wait_for("Exported");
    assert!(folder.path().join("w.1-export.toml").exists());
}

#[test]
fn the_pack_and_its_policy_are_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let (pack, policy) = (sokoban("A", "#@$ .#", "id = 'a'"), "[check]\nmax_width = 9\n");
    fs::write(at("gridwright.toml"), policy).unwrap();
    fs::create_dir(at("sub")).unwrap();
    let mut editor = Driver::on_file(&at("game-a.toml"), &pack);
    let mut names = vec!["game-a.toml", "game-a", "sub/../game-a", "gridwright", "sub/gridwright"];
    #[cfg(unix)]
    for (link, file) in [("one.toml", "game-a.toml"), ("two.toml", "gridwright.toml")] {
        std::os::unix::fs::symlink(file, at(link)).unwrap();
        names.push(link);
    }
    review(&mut editor);
    for name in names {
        export_to(&mut editor, &at(name));
        assert!(editor.shows("That file is left as it is"), "{name}");
    }
    editor.click("Cancel");
    review(&mut editor);
    editor.unfold("A file for each level");
    export_to(&mut editor, &at("game"));
    assert!(editor.shows("That file is left as it is"));
    assert_eq!(fs::read_to_string(at("game-a.toml")).unwrap(), pack);
    assert_eq!(fs::read_to_string(at("gridwright.toml")).unwrap(), policy);
}

#[test]
fn a_split_export_asks_about_the_files_that_it_would_replace() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = folder.path().join("game-1.toml");
    fs::write(&theirs, "precious").unwrap();
    let mut editor = Driver::on(&sokoban("A", "#@$ .#", ""));
    review(&mut editor);
    editor.unfold("A file for each level");
    export_to(&mut editor, &folder.path().join("game"));
    assert!(editor.shows(&format!("{} exists already.", theirs.display())));
    assert_eq!(fs::read_to_string(&theirs).unwrap(), "precious");
    editor.click("Replace");
    editor.wait_for("Exported");
    assert!(fs::read_to_string(&theirs).unwrap().contains("solution"));
}
