use std::fs;

use egui::{Key, Modifiers, PointerButton, Role, vec2};

use crate::driver::Driver;
use crate::worlds::three_worlds;

fn table() -> Driver {
    let mut editor = Driver::on(&format!(
        "field.coins = {{ type = 'integer', default = 7 }}\n{}",
        three_worlds()
    ));
    editor.click("Overview");
    editor.click("Table");
    editor
}

#[test]
fn a_thumbnail_or_a_click_on_the_curve_opens_a_level() {
    let mut editor = Driver::on(&three_worlds());
    editor.click("Overview");
    assert!(editor.shows("5. Peak") && !editor.shows("Board"));
    let [forest, cave, sky] = ["Forest", "Cave", "Sky"]
        .map(|world| editor.rect(&format!("{world} starts here")).center());
    assert!(forest.x < cave.x && cave.x < sky.x);
    editor.drag_along(PointerButton::Primary, &[cave + vec2(40.0, 40.0)]);
    assert_eq!(editor.board()[1], "#@$   .#");

    editor.press(Modifiers::COMMAND, Key::Num2);
    editor.click("2. Elm");
    editor.keys(&[Key::ArrowDown, Key::Enter]);
    assert_eq!(editor.board()[1], "#@$  .#");
}

#[test]
fn the_table_sorts_and_is_edited_in_place() {
    let mut editor = table();
    let order = |editor: &Driver| {
        let mut numbers = [1, 2, 3, 4, 5];
        numbers.sort_by_key(|number| editor.rect(&format!("Open no. {number}")).top() as i32);
        numbers
    };
    editor.click("Sort by Title");
    assert_eq!(order(&editor), [3, 2, 1, 4, 5]);
    editor.fill(Role::TextInput, "coins of no. 2", "10");
    editor.fill(Role::TextInput, "coins of no. 4", "many");
    editor.fill(Role::TextInput, "Title of no. 5", "Summit");
    editor.click("Sort by coins");
    editor.click("Sort by coins");
    assert_eq!(order(&editor), [2, 1, 3, 4, 5]);
    editor.click("Sort by Difficulty");
    editor.wait_until("the easiest first", |editor| order(editor) == [5, 4, 3, 2, 1]);
    let levels = editor.saved_levels();
    assert_eq!(
        (levels[1].meta().unwrap()["coins"].as_integer(), levels[3].meta()),
        (Some(10), None)
    );
    assert_eq!(levels[4].title.as_deref(), Some("Summit"));
}

#[test]
fn the_table_is_exported_with_its_text_as_text() {
    let (mut editor, folder) = (table(), tempfile::tempdir().unwrap());
    editor.fill(Role::TextInput, "Title of no. 1", "=1+1, \"숲\"");
    editor.wait_for_badge("Peak", "Passes its check");
    editor.click("Export the table as CSV…");
    editor.enter_path(&folder.path().join("all"));
    let text = fs::read_to_string(folder.path().join("all.csv")).unwrap();
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let (headings, first) =
        (reader.headers().unwrap().clone(), reader.records().next().unwrap().unwrap());
    let value = |name| &first[headings.iter().position(|own| own == name).expect(name)];
    assert_eq!(
        ["No.", "Title", "World", "coins", "Boxes"].map(value),
        ["1", "'=1+1, \"숲\"", "Forest", "7", "1"]
    );
    assert_eq!(text.lines().count(), 6);
}
