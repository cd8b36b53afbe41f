use egui::Event;

use crate::driver::{Driver, sokoban};

const PACK: &str = include_str!("../../../tests/plays/pack.toml");
/// Chromium made these.
const RECORDING: &str = include_str!("../../../tests/plays/version-1.json");
const CODE: &str = include_str!("../../../tests/plays/version-1.txt");

#[test]
fn the_pack_is_shared_as_one_page() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Driver::on(PACK);
    editor.choose("File", "Share as a web page…");
    editor.enter_path(&folder.path().join("game"));
    let page = std::fs::read_to_string(folder.path().join("game.html")).unwrap();
    assert!(page.contains("<title>One room</title>") && !page.contains("udRR"));
    assert!(editor.mentions("Send it to your players"));
}

#[test]
fn a_dropped_recording_shows_how_people_fared_and_can_be_watched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("plays.json");
    std::fs::write(&file, RECORDING).unwrap();
    let mut editor = Driver::on(PACK);
    editor.drop_file(&file);
    editor.wait_for("1 of 3 (33%)");
    assert!(
        editor.shows("4.0 of 5, from 1")
            && editor.shows("Given up in 1 attempt, after 1 push, 3 moves.")
    );
    assert!(editor.mentions("Shorter than your solution: 2 pushes, 2 moves"));
    editor.unfold("Watch: A dead end in 2 attempts, by pushing the box at 2,2 up.");
    editor.wait_until("the losing push", |editor| editor.board()[1].contains('$'));

    editor.keys(&[egui::Key::P]);
    editor.unfold("Watch an attempt");
    assert!(editor.mentions("restarted: 2 moves, 2 undos"));
    editor.keys(&[egui::Key::Escape]);
    editor.paint("Wall", &[[4, 1]]);
    editor.wait_for("3 attempts, not counted");
}

#[test]
fn a_pasted_code_is_there_the_next_time() {
    let folder = tempfile::tempdir().unwrap();
    let (state, pack) = (folder.path().join("state"), folder.path().join("pack.toml"));
    std::fs::write(&pack, PACK).unwrap();
    let start = || {
        let mut editor = Driver::keeping_state("", Some(&state));
        editor.open(&pack);
        editor
    };
    let mut editor = start();
    editor.send(Event::Paste(CODE[..80].into()));
    assert!(editor.mentions("is cut short"));
    editor.send(Event::Paste(CODE.into()));
    editor.wait_for("1 of 3 (33%)");
    drop(editor);
    let mut editor = start();
    editor.unfold("People");
    editor.wait_for("1 of 3 (33%)");
}

#[test]
fn the_prediction_names_its_causes_is_fitted_to_a_table_and_is_plotted() {
    let mut editor = Driver::on(include_str!("../../../levels/garden/garden.toml"));
    editor.command("Last light");
    editor.unfold("People");
    editor.wait_until("a cause", |editor| editor.mentions("a simulated player gets stuck"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("funnel.csv");
    let rows = (1..=10).map(|number| format!("{number},100,{}\n", 30 - number));
    std::fs::write(&file, format!("level,attempts,wins\n{}", String::from_iter(rows))).unwrap();
    let corridor =
        |number: usize| sokoban(&number.to_string(), &format!("#@${}.#", " ".repeat(number)), "");
    let mut editor = Driver::on(&String::from_iter((1..=10).map(corridor)));
    editor.choose("File", "Open plays…");
    editor.enter_path(&file);
    editor.wait_for("29 of 100 (29%)");
    editor.unfold("Fit the prediction to these plays");
    editor.wait_for("Fitted to your own players.");
    assert!(
        editor.mentions("is fitted to 10 levels")
            && editor.saved().contains("[check.people]\nsokoban = { base = ")
    );
    editor.undo();
    editor.wait_until("the usual prediction", |editor| editor.mentions("Fitted to people who"));

    editor.command("Predicted win rate");
    editor.send(Event::PointerMoved(editor.rect("Difficulty curve").center()));
    editor.wait_until("a point of the curve", |editor| {
        editor.mentions(": 9") && editor.mentions("%")
    });
}
