use egui::{Event, Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;
use gridwright_formats::{Format, Pack};

use crate::driver::{Driver, sokoban};

fn three() -> Driver {
    let level = |title, row| {
        format!("[[level]]\ngenre = 'sokoban'\ntitle = '{title}'\nboard = ['{row}']\n")
    };
    Driver::on(&[level("Kırmızı", "@$ ."), level("상자", "$@."), level("仓库", "@$   .")].concat())
}

fn titles(editor: &mut Driver) -> Vec<String> {
    let pack = Pack::parse(&editor.saved(), Format::Toml).expect("a pack");
    assert!(pack.levels.iter().all(|level| level.problems().is_empty()));
    pack.levels.into_iter().filter_map(|level| level.title).collect()
}

#[test]
fn levels_are_duplicated_renamed_reordered_and_deleted_in_a_step_each() {
    let mut editor = three();
    editor.press(Modifiers::COMMAND, Key::D);
    editor.keys(&[Key::F2]);
    editor.fill(Role::TextInput, "Title", "Copy");
    let (from, to) = (editor.rect("Copy").center(), editor.rect("仓库").center());
    editor.drag_along(PointerButton::Primary, &[from, from.lerp(to, 0.5), to]);
    editor.click("상자");
    editor.choose("Level", "Delete level");
    assert_eq!(titles(&mut editor), ["Kırmızı", "仓库", "Copy"]);
    (0..4).for_each(|_| editor.undo());
    assert_eq!(titles(&mut editor), ["Kırmızı", "상자", "仓库"]);
}

#[test]
fn the_list_is_searched_and_filtered_by_verdict() {
    let mut editor = three();
    editor.wait_for("2 solvable");
    editor.wait_for("1 unsolvable");
    editor.click("1 unsolvable");
    assert!(editor.shows("상자") && !editor.shows("仓库"));
    editor.click("1 unsolvable");
    editor.fill(Role::TextInput, "Search", "仓");
    assert!(editor.shows("仓库") && !editor.shows("상자"));
}

#[test]
fn a_level_goes_to_the_clipboard_and_text_becomes_a_level() {
    for (genre, rows) in
        [("sokoban", ["#####", "#@$.#", "#####"]), ("match3", ["r???", "?#??", "????"])]
    {
        let text = Driver::level(genre, &rows).copy();
        for text in [text, rows.join("\n")] {
            let mut editor = three();
            editor.send(Event::Paste(text));
            assert_eq!(editor.board(), rows);
        }
    }
    let mut editor = three();
    editor.send(Event::Paste("Hello there".into()));
    assert!(editor.shows("The pasted text has no level in it."));
}

#[test]
fn forms_edit_the_goals_the_rules_and_the_meta() {
    let mut editor = Driver::on(
        "[[level]]\ngenre = 'match3'\nboard = ['????', '????']\nmeta = { old = 1, world = 1 }",
    );
    editor.choose("Add a goal", "Red pieces");
    editor.fill(Role::SpinButton, "Red pieces", "12");
    editor.click("Rules");
    editor.0.get_by_role_and_label(Role::CheckBox, "Refill").click_accesskit();
    for part in ["This level", "Level's meta", "Remove old"] {
        editor.unfold(part);
    }
    editor.fill(Role::TextInput, "world", "2.5");
    editor.fill(Role::TextInput, "New key", "music");
    editor.fill(Role::TextInput, "music", "calm sea");
    let saved = editor.saved();
    for line in [
        "goals = { red = 12 }",
        "rules = { refill = false }",
        "meta = { world = 2.5, music = \"calm sea\" }",
    ] {
        assert!(saved.contains(line), "{saved}");
    }
}

#[test]
fn backspace_deletes_as_a_macs_delete_key_should() {
    let mut editor = three();
    editor.keys(&[Key::M]);
    editor.drag(&[[0, 0], [1, 0]]);
    editor.keys(&[Key::Backspace]);
    assert_eq!(editor.board(), ["   ."]);
    editor.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Backspace);
    editor.keys(&[Key::F2, Key::End, Key::Backspace]);
    editor.press(Modifiers::NONE, Key::Enter);
    assert_eq!(titles(&mut editor), ["상", "仓库"]);
}

#[test]
fn an_id_that_is_taken_leaves_the_level_its_own() {
    let pack = sokoban("A", "#@$ .#", "id = 'porch'") + &sokoban("B", "#@$  .#", "id = 'hall'");
    let mut editor = Driver::on(&pack);
    editor.fill(Role::TextInput, "Id", "hall");
    assert_eq!(editor.saved_levels()[0].id, "porch");
}

#[test]
fn passing_through_a_field_leaves_its_number_as_it_is() {
    let mut editor = Driver::on(
        "[[level]]\ngenre = 'blocks'\nboard = []\ncurve = { kind = 'linear', floor = 0.016667 }",
    );
    let before = editor.saved();
    editor.click("Rules");
    editor.unfold("Speed curve");
    editor.0.get_by_role_and_label(Role::SpinButton, "Least row time").focus();
    editor.settle();
    editor.keys(&[Key::Enter]);
    assert_eq!(editor.saved(), before);
}
