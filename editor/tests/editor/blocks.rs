use egui::{Event, Key, Modifiers, PointerButton, Role, vec2};

use crate::driver::Driver;

const MARATHON: &str = "[[level]]\ngenre = 'blocks'\nboard = []\nqueue = 'bag'";

#[test]
fn a_puzzle_is_painted_given_a_queue_and_played() {
    let mut editor = Driver::on(
        "[[level]]\ngenre = 'blocks'\nboard = ['###.....##']\nqueue = 'O'\ngoals.perfect_clear = 1",
    );
    editor.wait_for("Unsolvable");
    editor.paint("Garbage", &[[3, 0]]);
    editor.fill(Role::TextInput, "Queue", "[OS],I");
    editor.wait_for("2 of 2 queues can be solved: 100.0%");
    editor.keys(&[Key::P, Key::C, Key::ArrowRight, Key::Space]);
    editor.wait_for("The level is won");
}

#[test]
fn a_spin_is_set_as_a_goal_and_named_and_its_puzzle_has_no_plot() {
    let mut editor = Driver::on(
        "[[level]]\ngenre = 'blocks'\nboard = ['####......', '###...####', '####.#####']\nqueue = 'TO'\nrules.half_turns = true",
    );
    editor.wait_for("Survival");
    editor.fill(Role::SpinButton, "T-spin doubles", "1");
    editor.wait_until("a solution", |editor| editor.mentions("1 piece"));
    editor.settle();
    assert!(!editor.shows("Survival") && !editor.shows("Curve") && !editor.shows("Bot's win rate"));
    let saved = editor.saved();
    assert!(saved.contains("format = 2") && saved.contains("t_spin_doubles = 1"), "{saved}");
    editor.keys(&[Key::P, Key::Z, Key::A]);
    editor.send(Event::Paste("sink cw drop".into()));
    editor.wait_for("T-spin double");
    editor.wait_for("The level is won");
}

#[test]
fn a_level_up_is_heard_and_its_shake_can_be_turned_off_for_good() {
    let folder = tempfile::tempdir().unwrap();
    let level = "[[level]]\ngenre = 'blocks'\nboard = ['###....###']\nqueue = 'IO'\ncurve.lines = ";
    let heard = [1, 2].map(|lines| {
        let mut editor = Driver::keeping_state(&format!("{level}{lines}"), Some(folder.path()));
        let heard = editor.listen();
        editor.keys(&[Key::P, Key::Space]);
        if lines == 2 {
            editor.choose("Game", "Shake at a level-up");
        }
        heard.lock().unwrap()[0].clone()
    });
    assert_ne!(heard[0], heard[1]);
    let preferences = std::fs::read_to_string(folder.path().join("preferences.toml")).unwrap();
    assert!(preferences.contains("is_steady = true"), "{preferences}");
}

#[test]
fn the_speed_adapts_and_an_opponent_joins_by_the_form() {
    let mut editor = Driver::on(MARATHON);
    editor.click("Rules");
    editor.unfold("Speed curve");
    editor.unfold("Speed adapts");
    editor.unfold("Opponent");
    editor.wait_for("Bots that survive each level. Dashes: speed. Bars: garbage");
    assert!(
        editor.saved().contains("curve = { adapt = true, bursts = [[15.0, 3]] }"),
        "{}",
        editor.saved()
    );
    editor.fill(Role::SpinButton, "Fastest", "300");
    assert!(editor.saved().contains("adapt = { fastest = 300 }"), "{}", editor.saved());
}

#[test]
fn the_clock_starts_with_a_key_and_stops_for_a_pause() {
    let mut editor = Driver::on(MARATHON);
    let is_in_sight = |editor: &Driver| editor.board().concat().contains(char::is_lowercase);
    editor.keys(&[Key::P]);
    editor.0.run_steps(20);
    assert!(!is_in_sight(&editor));
    editor.keys(&[Key::ArrowLeft]);
    editor.0.run_steps(10);
    assert!(is_in_sight(&editor));
    editor.keys(&[Key::Q]);
    let paused = editor.board();
    editor.0.run_steps(20);
    assert_eq!(editor.board(), paused);

    editor.send(Event::Key {
        key: Key::ArrowRight,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    });
    editor.0.run_steps(6);
    assert!(
        editor.board().iter().any(|row| row.ends_with(char::is_lowercase)),
        "a held key repeats"
    );
}

#[test]
fn dragging_a_point_shapes_the_curve_in_one_undo_step() {
    let mut editor = Driver::on(MARATHON);
    editor.wait_for("Survival");
    editor.settle();
    let point = editor.rect("Speed at level 10").center();
    editor.drag_along(
        PointerButton::Primary,
        &[point, point - vec2(0.0, 20.0), point - vec2(0.0, 50.0)],
    );
    let saved = editor.saved();
    assert!(saved.contains("kind = \"points\", points = [[1, 1.0], [5, 0.8], [10, 0.0"), "{saved}");
    editor.undo();
    assert!(!editor.saved().contains("curve"));
}

#[test]
fn a_pasted_link_to_a_fumen_becomes_a_level() {
    let mut editor = Driver::empty();
    editor.send(Event::Paste("https://example.org/?v115@bhC8DeC8JeAgH".into()));
    assert_eq!(editor.board().last().unwrap(), "###....###");
}
