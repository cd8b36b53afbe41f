use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use crate::driver::{Driver, sokoban};

#[test]
fn a_field_is_defined_once_and_each_level_gets_its_form() {
    let mut editor = Driver::on(&sokoban("One", "#@$ .#", ""));
    editor.click("The pack");
    editor.fill(Role::TextInput, "New field", "music");
    editor.type_keys("c");
    editor.fill(Role::TextInput, "Choices of music", "forest, cave");
    editor.0.get_by_label("music is required").click();
    editor.wait_for_badge("One", "Fails its check");
    assert!(editor.mentions("The field `music` has no value"));
    editor.unfold("This level");
    editor.0.get_by_role_and_label(Role::ComboBox, "music").click();
    editor.settle();
    editor.click("cave");
    editor.wait_for_badge("One", "Passes its check");

    editor.click("The pack");
    editor.fill(Role::TextInput, "Name of music", "track");
    let saved = editor.saved();
    assert!(
        saved.contains(
            "[field.track]\ntype = \"choice\"\nchoices = [\"forest\", \"cave\"]\nrequired = true"
        ),
        "{saved}"
    );
    assert!(saved.contains("track = \"cave\"") && !saved.contains("music"), "{saved}");
}

#[test]
fn a_wrong_value_is_refused_with_its_reason_and_one_from_the_file_fails_the_level() {
    let mut editor = Driver::on(&format!(
        "field.coins = {{ type = 'integer', max = 9 }}\n{}",
        sokoban("One", "#@$ .#", "meta.coins = 'x'")
    ));
    editor.wait_for_badge("One", "Fails its check");
    editor.fill(Role::TextInput, "coins", "5");
    editor.wait_for_badge("One", "Passes its check");
    editor.fill(Role::TextInput, "coins", "12");
    assert!(editor.shows("It must be a whole number up to 9. The change was not made."));
    assert_eq!(editor.saved_levels()[0].meta().unwrap()["coins"].as_integer(), Some(5));
}

#[test]
fn a_refused_id_says_why() {
    let mut editor =
        Driver::on(&(sokoban("One", "#@$ .#", "id = 'a'") + &sokoban("Two", "#@$.#", "id = 'bb'")));
    editor.fill(Role::TextInput, "Id", "bb");
    assert!(editor.shows("No. 2, Two, has this id already. The change was not made."));
    assert_eq!(editor.saved_levels()[0].id, "a");
}

#[test]
fn notes_are_shown_and_escape_takes_back_what_was_typed() {
    let mut editor = Driver::on(&sokoban("One", "#@$ .#", "notes = 'Teaches pushing.'"));
    assert_eq!(
        editor.0.get_by_role_and_label(Role::MultilineTextInput, "Notes").value().unwrap(),
        "Teaches pushing."
    );
    editor.keys(&[Key::F2]);
    editor.type_keys("two");
    assert!(editor.0.query_by_role_and_label(Role::Button, "two").is_some());
    editor.keys(&[Key::Escape]);
    assert_eq!(editor.saved_levels()[0].title.as_deref(), Some("One"));
}

#[test]
fn typing_a_key_and_then_its_value_chooses_no_brush_or_tool() {
    let mut editor = Driver::level("sokoban", &["@$. "]);
    editor.click("Target");
    editor.unfold("Level's meta");
    editor.0.get_by_role_and_label(Role::TextInput, "New key").focus();
    editor.settle();
    editor.enter("par");
    editor.enter("12");
    editor.drag(&[[3, 0]]);
    assert_eq!(editor.board(), ["@$.."]);
    assert_eq!(editor.saved_levels()[0].meta().unwrap()["par"].as_integer(), Some(12));
}

#[test]
fn par_is_the_proved_fewest_though_a_careless_win_is_stored() {
    let (mut editor, folder) = (
        Driver::on(&sokoban("One", "#@ $ .#", "solution = 'rlrlrRR'")),
        tempfile::tempdir().unwrap(),
    );
    editor.command("Edit: Par");
    editor.keys(&[Key::Enter]);
    editor.click("Proved fewest moves");
    editor.press(Modifiers::COMMAND, Key::E);
    editor.keys(&[Key::Enter]);
    editor.wait_for("Path");
    editor.enter_path(&folder.path().join("out.toml"));
    editor.wait_for("Exported");
    let text = std::fs::read_to_string(folder.path().join("out.toml")).unwrap();
    assert!(text.contains("par_moves = 3\n") && text.contains("par_proved = \"moves\""), "{text}");
}

#[test]
fn a_value_is_given_to_all_selected_levels_and_enter_goes_down_the_table() {
    let levels = ["One", "Two", "Three"].map(|title| sokoban(title, "#@$ .#", "")).concat();
    let mut editor =
        Driver::on(&format!("field.coins = {{ type = 'integer', max = 50 }}\n{levels}"));
    editor.fill(Role::TextInput, "coins", "4");
    editor.command("Select all levels");
    editor.unfold("Set coins for all 3 selected levels");
    assert_eq!(editor.saved().matches("coins = 4").count(), 3);

    editor.click("Overview");
    editor.click("Table");
    editor.0.get_by_label("coins of no. 1").focus();
    editor.settle();
    editor.press(Modifiers::COMMAND, Key::A);
    for typed in ["12", "99", "7", "8"] {
        editor.type_keys(typed);
        editor.keys(&[Key::Enter]);
    }
    let coins = |level: &gridwright_formats::Level| level.meta()?["coins"].as_integer();
    assert_eq!(Vec::from_iter(editor.saved_levels().iter().filter_map(coins)), [12, 7, 8]);
}
