//! Mechanics, and the pane with a level's rules.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::driver::Driver;

const GAME: &str = include_str!("../../../tests/cli/crates.txt");

fn rules() -> &'static str {
    GAME.split("message Push").next().unwrap_or_default()
}

fn type_rules(editor: &mut Driver, text: &str) {
    editor.0.get_by_role_and_label(Role::MultilineTextInput, "The rules").focus();
    editor.settle();
    editor.press(Modifiers::COMMAND, Key::A);
    editor.send(Event::Text(text.into()));
}

#[test]
fn a_mechanic_is_added_painted_and_taken_away() {
    let mut editor = Driver::level("sokoban", &["#######", "#@$  .#", "#######"]);
    editor.choose("Mechanics", "Ice");
    editor.drag(&[[3, 1], [4, 1]]);
    editor.wait_for("1 move, the fewest possible");
    let saved = editor.saved();
    assert!(
        saved.contains("format = 2")
            && saved.contains("mechanics = [\"ice\"]")
            && saved.contains("#@$~~.#"),
        "{saved}"
    );
    editor.undo();
    editor.undo();
    editor.choose("Mechanics", "Holes");
    editor.drag(&[[3, 1]]);
    editor.press(Modifiers::SHIFT, Key::X);
    editor.choose("Mechanics", "Holes");
    let saved = editor.saved();
    assert!(
        saved.contains("sokoban")
            && !saved.contains("mechanics")
            && !saved.contains("format = 2")
            && saved.contains("#.  $@#"),
        "{saved}"
    );
}

#[test]
fn arrows_turn_with_the_board() {
    let mut editor = Driver::level("script", &["@>$6."]);
    editor.press(Modifiers::SHIFT, Key::X);
    assert_eq!(editor.board(), [".4$<@"]);
    editor.press(Modifiers::SHIFT, Key::R);
    assert_eq!(editor.board(), [".", "8", "$", "^", "@"]);
}

#[test]
fn a_game_is_saved_with_only_the_edit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let mut editor = Driver::on_file(&path, GAME);
    editor.keys(&[Key::PageDown, Key::PageDown]);
    editor.paint("Crate", &[[3, 2]]);
    editor.paint("Wall", &[[2, 1]]);
    editor.press(Modifiers::COMMAND, Key::S);
    let expected = GAME
        .replace("#P.*O# (", "#P#*O# (")
        .replace("#..G.#", "#..a.#")
        .replace("G = Gem\n", "G = Gem\na = Background and Gem and Crate\n");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
    editor.choose("Level", "Delete level");
    editor.press(Modifiers::COMMAND, Key::S);
    let without = GAME.replace("(needs: kick)\n######\n#P.*O# (row two)\n#..G.#\n######\n", "");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), without);
}

#[test]
fn a_change_of_rule_shows_what_it_does_and_is_saved_to_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, file) = (folder.path().join("a.toml"), folder.path().join("rules.txt"));
    std::fs::write(&file, rules()).unwrap();
    let pack = "format = 2\nscript = 'rules.txt'\n[[level]]\nid = 'a'\ngenre = 'script'\nboard = ['P*.O']\n[[level]]\nid = 'b'\ngenre = 'script'\nboard = ['P*O.']\n";
    let mut editor = Driver::on_file(&path, pack);
    editor.choose("Mechanics", "Show the rules");
    let mistaken = rules().replace("> Crate ]\n[", "> Crat ]\n[");
    type_rules(&mut editor, &mistaken);
    editor.wait_until("the mistake", |editor| editor.mentions("Line 54: `crat` is not defined"));
    editor.press(Modifiers::COMMAND, Key::S);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), mistaken);
    type_rules(
        &mut editor,
        &rules()
            .replace("Crate ] -> [ > Player | > Crate ]", "Crate | | ] -> [ Player | | | Crate ]")
            .replace("[ action Player | Crate ] -> [ Player | > Crate ]", ""),
    );
    editor.wait_for("Level a is shortened from 2 moves to 1");
    editor.wait_for("Level b is broken");
    editor.press(Modifiers::COMMAND, Key::S);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), pack);
}

#[test]
fn a_game_with_a_mistake_is_saved_with_its_new_levels() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.txt");
    let mut editor = Driver::on_file(&path, GAME);
    editor.choose("Level", "Empty level with these rules");
    editor.paint("Gem", &[[1, 1]]);
    editor.paint("Wall", &[[1, 1]]);
    editor.choose("Mechanics", "Show the rules");
    type_rules(&mut editor, &rules().replace("(kick)", "oops"));
    editor.press(Modifiers::COMMAND, Key::S);
    let saved = std::fs::read_to_string(&path).unwrap();
    let parts = [
        "oops",
        "a = Background and Gem and Wall",
        "#P*.O#\n######\n\n######\n#a...#\n######\n\n(a dead end)",
    ];
    assert!(parts.iter().all(|part| saved.contains(part)), "{saved}");
}
