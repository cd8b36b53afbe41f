//! Levels that are copied, duplicated, added or generated.

use egui::{Event, Key, Modifiers};
use gridwright_formats::{Format, Level, Pack};
use gridwright_rules::Draft;
use gridwright_rules::match3::Rules;

use crate::driver::{Driver, sokoban};

const RULED: &str = "rules = { lines = 'across', bombs = 'colorless' }\n[[level]]\ngenre = 'match3'\n\
    move_limit = 20\ngoals = { red = 20 }\nboard = ['??????', '??????', '??????', '??????', '??????']\n";

fn rules(level: &Level) -> Option<Rules> {
    if let Some(Draft::Match3(draft)) = &level.draft { Some(draft.rules) } else { None }
}

fn tables(pack: &str) -> Vec<toml::Table> {
    let mut pack: toml::Table = pack.parse().expect("TOML");
    pack.remove("level").expect("levels").try_into().expect("tables")
}

#[test]
fn every_key_of_a_level_is_pasted_and_duplicated() {
    for extra in [
        "meta = { world = 2, tags = ['ice'] }",
        "[level.meta.music]\ntrack = 'sea'",
        "pinned = [[2, 1]]",
        "check = { max_width = 9 }",
        "notes = \"One\\n\\n  two \"\nauthor = 'Ann'",
        "saved_games = [{ title = 'Start', moves = 'R' }]",
        "solution = 'RR'\nseed = 7",
        "weather = 'rain'",
        "id = 'porch'",
    ] {
        let id = if extra.starts_with("id") { "" } else { "id = '1'\n" };
        let mut source = Driver::on(&sokoban("A", "#@$ .#", &format!("{id}{extra}")));
        let (text, mut editor) = (source.copy(), Driver::empty());
        let original = tables(&source.saved());
        editor.send(Event::Paste(text));
        assert_eq!(tables(&editor.saved()), original);
        source.press(Modifiers::COMMAND, Key::D);
        let mut twin = tables(&source.saved()).remove(1);
        twin.insert("id".into(), original[0]["id"].clone());
        assert_eq!(twin, original[0]);
    }
}

#[test]
fn a_board_is_copied_as_plain_text_where_that_loses_nothing() {
    let plain = "######\n#@$ .#\n######\nTitle: A\n";
    assert!(Driver::on(&sokoban("A", "#@$ .#", "")).copy().contains(plain));
}

#[test]
fn a_pasted_level_keeps_the_rules_that_it_was_played_by() {
    let plain = RULED.split_once('\n').unwrap().1;
    for (from, to) in [(RULED, plain), (plain, RULED), (RULED, RULED)] {
        let (text, mut editor) = (Driver::on(from).copy(), Driver::on(to));
        editor.send(Event::Paste(text));
        let original = Pack::parse(from, Format::Toml).unwrap().levels.remove(0);
        assert_eq!(rules(&editor.saved_levels()[1]), rules(&original));
        assert_eq!(tables(&editor.saved())[1].contains_key("rules"), from != to);
    }
}

#[test]
fn a_pasted_pack_leaves_its_policy_behind() {
    let mut editor = Driver::empty();
    editor.send(Event::Paste(format!("[check]\nmax_width = 3\n{}", sokoban("A", "#@$ .#", ""))));
    editor.wait_for_badge("A", "Passes its check");
}

#[test]
fn new_levels_inherit_the_packs_rules() {
    let mut editor = Driver::on(RULED);
    editor.choose("Level", "Match-3: jelly");
    editor.send(Event::Paste("r???\n????".into()));
    editor.send(Event::Paste("[[level]]\ngenre = 'match3'\nboard = ['????']".into()));
    let levels = tables(&editor.saved());
    assert!(levels.len() == 4 && levels.iter().all(|level| !level.contains_key("rules")));
}

#[test]
fn a_generated_level_is_added_under_the_packs_rules() {
    let mut editor = Driver::on(&format!("{RULED}title = 'Mine'"));
    let before = editor.saved_levels();
    editor.choose("Assist", "Generate");
    editor.wait_for("Card 1");
    editor.click("Card 1");
    let after = editor.saved_levels();
    assert!(after.len() == 2 && after[0] == before[0]);
    assert!(!tables(&editor.saved())[1].contains_key("rules"));
    editor.wait_for("2 solvable");
    editor.undo();
    assert_eq!(editor.saved_levels(), before);
}
