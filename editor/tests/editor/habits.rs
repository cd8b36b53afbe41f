//! What the editor remembers, and how it fits its window.

use std::fs;
use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::{BOTH, Driver, sokoban};

fn start(state: &Path, path: Option<&Path>) -> Driver {
    let mut editor = Driver::keeping_state(&sokoban("Starter", "#@$ .#", ""), Some(state));
    editor.0.state_mut().resume(path);
    editor.settle();
    editor
}

#[test]
fn the_starter_opens_only_the_first_time_and_later_the_last_file() {
    let state = tempfile::tempdir().unwrap();
    assert!(start(state.path(), None).shows("Starter"));
    let mut second = start(state.path(), None);
    assert!(!second.shows("Starter"));
    second.click("Open the starter pack");
    assert!(second.shows("Starter"));

    let path = state.path().join("mine.toml");
    let mut third = start(state.path(), Some(&path));
    third.click("Sokoban: two rooms");
    third.press(Modifiers::COMMAND, Key::S);
    assert_eq!(start(state.path(), None).board(), third.board());
    fs::remove_file(path).unwrap();
    assert!(start(state.path(), None).mentions("mine.toml, is no longer there"));
}

#[test]
fn the_recovery_prompt_names_the_file_and_the_time() {
    let state = tempfile::tempdir().unwrap();
    let path = state.path().join("mine.toml");
    fs::write(&path, sokoban("One", "#@$ .#", "")).unwrap();
    let day = || jiff::Zoned::now().strftime("%-d %B %Y at").to_string();
    let before = day();
    start(state.path(), Some(&path)).paint("Wall", &[[3, 1]]);
    let mut next = start(state.path(), None);
    assert!(
        next.mentions("mine.toml had changes") && (next.mentions(&before) || next.mentions(&day()))
    );
    next.keys(&[Key::Enter]);
    assert_eq!(next.board()[1], "#@$#.#");
}

#[test]
fn an_export_is_remembered_and_repeats_on_each_save_unless_a_level_fails() {
    let state = tempfile::tempdir().unwrap();
    let (pack, out) = (state.path().join("mine.toml"), state.path().join("levels.json"));
    fs::write(&pack, sokoban("One", "#@$ .#", "")).unwrap();
    let mut editor = start(state.path(), Some(&pack));
    editor.press(Modifiers::COMMAND, Key::E);
    editor.wait_for("Every level passes its check.");
    for option in ["JSON, for Unity and Cocos", "Export again on each save"] {
        editor.0.get_by_label(option).click();
        editor.settle();
    }
    editor.click("Choose a file…");
    editor.enter_path(&out);
    editor.wait_for("Exported");
    drop(editor);

    let (mut editor, exported) = (start(state.path(), None), || fs::read_to_string(&out).unwrap());
    editor.fill(Role::TextInput, "Title", "Second");
    editor.press(Modifiers::COMMAND, Key::E);
    editor.keys(&[Key::Enter]);
    editor.wait_for("Exported");
    editor.keys(&[Key::Enter]);
    assert!(exported().contains("Second"));
    editor.paint("Wall", &[[3, 1]]);
    editor.press(Modifiers::COMMAND, Key::S);
    editor.wait_until("a refusal", |editor| {
        editor.mentions("Not exported: 1 level can't be exported")
    });
    editor.undo();
    editor.fill(Role::TextInput, "Title", "Third");
    editor.press(Modifiers::COMMAND, Key::N);
    editor.click("Save");
    editor.wait_for("This pack is empty");
    assert!(exported().contains("Third"));

    fs::remove_file(&out).unwrap();
    let mut editor = start(state.path(), None);
    editor.press(BOTH, Key::E);
    editor.wait_until("the export", |editor| editor.mentions("Wrote 1 level") && out.exists());
}

#[test]
fn a_large_file_is_read_while_the_window_answers() {
    let folder = tempfile::tempdir().unwrap();
    let notes = format!("notes = '{}'", "word ".repeat(300_000));
    let mut editor = Driver::on_file(
        &folder.path().join("large.toml"),
        sokoban("One", "#@$ .#", "") + &sokoban("Two", "#@$.#", &notes),
    );
    editor.wait_for("Two");
}

#[test]
fn painting_past_the_edge_grows_the_board_and_erasing_does_not() {
    let mut editor = Driver::on(&sokoban("One", "#@$ .#", "solution = 'RR'\npinned = [[2, 1]]"));
    let edge = editor.rect("Board").left_center();
    editor.drag_along(PointerButton::Primary, &[editor.centre([0, 1]), edge - vec2(10.0, 0.0)]);
    editor.drag_with(PointerButton::Secondary, &[[0, -1]]);
    assert_eq!(editor.board(), ["######", "#@$ .#", "######"]);
    editor.drag(&[[0, 0], [-1, 0], [-1, -1]]);
    assert_eq!(editor.board(), ["#      ", "#######", " #@$ .#", " ######"]);
    assert_eq!(editor.saved_levels()[0].pinned, [gridwright_rules::Cell::new(3, 2)]);
    editor.undo();
    editor.drag(&[[2, 3]]);
    assert_eq!(editor.board()[3], "  #   ");
}

#[test]
fn menus_show_only_what_applies_to_the_level() {
    let entries = [
        ("View", "Dead squares"),
        ("View", "Misses"),
        ("Edit", "Wall in the floor"),
        ("Game", "Skilled bot"),
        ("Assist", "Tune"),
    ];
    for (genre, row, expected) in [
        ("sokoban", "@$.", [true, false, true, false, false]),
        ("match3", "????", [false, true, false, true, true]),
    ] {
        let mut editor = Driver::level(genre, &[row; 1]);
        let is_offered = |(menu, entry)| {
            let outside = editor.0.query_all_by_label(entry).count();
            editor.0.get_all_by_role_and_label(Role::Button, menu).next().unwrap().click();
            editor.settle();
            let is_there = editor.0.query_all_by_label(entry).count() > outside;
            editor.keys(&[Key::Escape]);
            is_there
        };
        assert_eq!(entries.map(is_offered), expected, "{genre}");
    }
}

#[test]
fn what_does_not_fit_has_a_cue_and_sizes_are_remembered() {
    let state = tempfile::tempdir().unwrap();
    let mut editor = start(state.path(), None);
    editor.wait_for("Search effort");
    assert!(!editor.shows("More below") && editor.rect("Level's meta").bottom() < 700.0);
    let before = editor.rect("This level").left();
    let edge = egui::pos2(1280.0 - 324.0, 400.0);
    editor.drag_along(
        PointerButton::Primary,
        &[edge, edge - vec2(30.0, 0.0), edge - vec2(100.0, 0.0)],
    );
    let after = editor.rect("This level").left();
    assert!(after < before - 90.0);
    let mut next = Driver::keeping_state(&sokoban("One", "#@$ .#", ""), Some(state.path()));
    assert!((next.rect("This level").left() - after).abs() < 1.5);

    next.command("match-3 jelly");
    next.click("Rules");
    ["Special pieces", "Points"].into_iter().for_each(|section| next.unfold(section));
    for _ in 0..5 {
        next.shows("More below").then(|| next.click("More below"));
        next.settle();
    }
    assert!(!next.shows("More below"));
    assert!(next.rect("Boosters").bottom() < 700.0 && next.rect("Refill").top() < 200.0);
}

#[test]
fn z_u_and_backspace_take_back_moves_and_r_restarts() {
    let mut editor = Driver::level("sokoban", &["@    $."]);
    editor.keys(&[Key::P, Key::D, Key::D, Key::D, Key::D, Key::Z, Key::U, Key::Backspace]);
    assert_eq!(editor.board(), [" @   $."]);
    editor.keys(&[Key::Y]);
    assert_eq!(editor.board(), ["  @  $."]);
    editor.keys(&[Key::R]);
    assert_eq!(editor.board(), ["@    $."]);
}

#[test]
fn pasted_moves_are_played_as_far_as_they_are_legal() {
    let mut editor = Driver::on(&sokoban("One", "#@ $ .#", ""));
    editor.send(Event::Paste("ru".into()));
    assert!(editor.mentions("move 2 (u) is illegal"));
    editor.wait_until("one move", |editor| editor.board()[1] == "# @$ .#");
    editor.send(Event::Paste("Solution: 2R\r\n".into()));
    editor.wait_for("Won");
    editor.click("Store as the solution");
    assert_eq!(
        editor.saved_levels().into_iter().map(|own| own.solution).collect::<Vec<_>>(),
        [Some("rRR".into())]
    );
}

#[test]
fn a_level_is_copied_without_its_solution() {
    let mut editor =
        Driver::on(&sokoban("One", "#@$ .#", "solution = 'RR'\nsaved_games = [{ moves = 'RR' }]"));
    assert!(editor.copy().contains("RR"));
    editor.click("Level");
    editor.0.get_by_label("Copy level without its solution").click();
    let text = editor.copied();
    assert!(text.contains("#@$ .#") && !text.contains("RR"), "{text}");
}

#[test]
fn each_kind_of_event_has_its_own_sound_until_they_are_muted() {
    let sounds = |level: &str, keys: &[Key]| {
        let mut editor = Driver::on(level);
        let heard = editor.listen();
        editor.keys(&[Key::P]);
        editor.keys(keys);
        let all = std::mem::take(&mut *heard.lock().unwrap());
        editor.choose("Game", "Mute the sounds");
        editor.keys(&[Key::R]);
        editor.keys(keys);
        assert!(heard.lock().unwrap().is_empty());
        all
    };
    let blocks = |keys| {
        format!("[[level]]\ngenre = 'blocks'\nqueue = 'IIIIIIII'\nboard = ['###....###']\n{keys}")
    };
    let mut all = sounds(&sokoban("One", "#@ $.#", ""), &[Key::D, Key::D]);
    all.push(sounds(&blocks(""), &[Key::Space]).remove(0));
    all.push(sounds(&blocks("curve.lines = 1"), &[Key::Space]).remove(0));
    all.push(
        sounds(
            "[[level]]\ngenre = 'match3'\nboard = ['rrbr', 'gbyg', 'bygb']",
            &[Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::Space, Key::ArrowRight],
        )
        .remove(0),
    );
    assert_eq!(all.len(), 6);
    assert!((1..6).all(|index| !all[..index].contains(&all[index])));
}

#[test]
fn generated_cards_have_the_size_and_boxes_that_were_asked_for_and_several_are_kept() {
    let mut editor = Driver::on(&sokoban("One", "#@$ .#", "world = 'Forest'"));
    editor.choose("Assist", "Generate");
    for (name, value) in
        [("Generated columns", "7"), ("Generated rows", "6"), ("Generated boxes", "2")]
    {
        editor.fill(Role::SpinButton, name, value);
    }
    editor.click("Easy");
    editor.wait_for("Card 3");
    editor.click("Card 1");
    editor.click("Card 3");
    editor.click("Card 1 is added");
    let levels = editor.saved_levels();
    assert_eq!(levels.len(), 3);
    for level in &levels[1..] {
        let draft = level.any_draft().unwrap();
        assert!(draft.size()[0] <= 7 && (4..=6).contains(&draft.size()[1]), "{:?}", draft.rows());
        assert_eq!(
            (draft.rows().concat().matches('$').count(), level.world.as_deref()),
            (2, Some("Forest"))
        );
    }
}
