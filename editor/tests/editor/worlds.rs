//! Worlds, tags, and several levels at once.

use egui::{Event, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;

use crate::driver::{BOTH, Driver, sokoban};

/// Levels that get easier, from the first world to the last.
pub(crate) fn three_worlds() -> String {
    let levels = [
        ("Oak", "Forest", 5),
        ("Elm", "Forest", 4),
        ("Bat", "Cave", 3),
        ("Orb", "Cave", 2),
        ("Peak", "Sky", 1),
    ];
    let level = |(title, world, gap)| {
        sokoban(title, &format!("#@${}.#", " ".repeat(gap)), &format!("world = '{world}'"))
    };
    levels.map(level).concat()
}

/// Each level as `world/title`.
fn outline(editor: &mut Driver) -> String {
    let levels = editor.saved_levels().into_iter();
    Vec::from_iter(
        levels.map(|own| {
            format!("{}/{}", own.world.unwrap_or_default(), own.title.unwrap_or_default())
        }),
    )
    .join(" ")
}

#[test]
fn worlds_are_made_and_renamed_in_a_dialog_that_refuses_a_taken_name() {
    let mut editor = Driver::on(&["A", "B"].map(|title| sokoban(title, "#@$ .#", "")).concat());
    editor.press(Modifiers::SHIFT, Key::PageDown);
    editor.press(BOTH, Key::N);
    editor.enter("Forest");
    editor.click("B");
    editor.choose("Worlds", "New world…");
    editor.enter("Forest");
    assert!(editor.shows("Another world has this name."));
    editor.enter("Cave");
    assert_eq!(outline(&mut editor), "Forest/A Forest/B Cave/");
    editor.choose("Worlds", "Rename the world…");
    editor.enter("Grotto");
    editor.choose("Worlds", "Move the world up");
    assert_eq!(outline(&mut editor), "Grotto/ Forest/A Forest/B");
    editor.undo();
    editor.undo();
    assert!(editor.shows("World Cave"));
}

#[test]
fn a_world_folds_and_rows_keep_their_numbers() {
    let mut editor = Driver::on(&three_worlds());
    editor.click("World Cave");
    assert_eq!(
        ["Elm", "Bat", "Peak", "No. 3", "No. 5"].map(|label| editor.shows(label)),
        [true, false, true, false, true]
    );
    editor.keys(&[Key::PageDown, Key::PageDown]);
    assert!(editor.shows("Bat"));
}

#[test]
fn several_levels_are_moved_copied_to_another_pack_and_deleted() {
    let mut editor = Driver::on(&three_worlds());
    editor.click_with(Modifiers::COMMAND, "Orb");
    let text = editor.copy();
    editor.drag_along(
        PointerButton::Primary,
        &[
            editor.rect("Oak").center(),
            editor.rect("Bat").center(),
            editor.rect("World Sky").center(),
        ],
    );
    assert_eq!(outline(&mut editor), "Forest/Elm Cave/Bat Sky/Peak Sky/Oak Sky/Orb");
    editor.click("Bat");
    editor.click_with(Modifiers::SHIFT, "Oak");
    assert!(editor.shows("3 levels selected"));
    editor.choose("Level", "Delete level");
    assert_eq!(outline(&mut editor), "Forest/Elm Sky/Orb");
    editor.undo();
    assert!(editor.shows("Peak"));

    let mut other = Driver::on(&sokoban("Own", "#@$.#", "world = 'Home'"));
    other.send(Event::Paste(text));
    assert_eq!(outline(&mut other), "Home/Own Forest/Oak Cave/Orb");
}

#[test]
fn a_drag_to_the_bottom_scrolls_the_list() {
    let mut editor = Driver::on(&String::from_iter(
        (1..=60).map(|number| sokoban(&format!("L{number}"), "#@$ .#", "")),
    ));
    let start = editor.rect("L1").center();
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in [
        Event::PointerMoved(start),
        button(start, true),
        Event::PointerMoved(start + vec2(0.0, 100.0)),
        Event::PointerMoved(egui::pos2(start.x, 685.0)),
    ] {
        editor.send(event);
    }
    editor.wait_for("L60");
    editor.0.run_steps(10);
    let end = editor.rect("L58").center();
    editor.send(Event::PointerMoved(end));
    editor.send(button(end, false));
    assert_eq!(editor.saved_levels()[57].title.as_deref(), Some("L1"));
}

#[test]
fn search_covers_tags_worlds_fields_and_their_defaults() {
    let mut editor = Driver::on(&format!(
        "field.music = {{ type = 'text', default = 'calm' }}\n{}meta.music = 'drums'",
        three_worlds()
    ));
    editor.fill(Role::TextInput, "Tags", "boss, Late");
    for (words, found) in [
        ("late", "Oak"),
        ("tag:boss", "Oak"),
        ("world:cave", "Bat Orb"),
        ("music:drums", "Peak"),
        ("calm forest", "Oak Elm"),
    ] {
        editor.fill(Role::TextInput, "Search", words);
        let listed = ["Oak", "Elm", "Bat", "Orb", "Peak"]
            .into_iter()
            .filter(|&title| editor.0.query_by_role_and_label(Role::Button, title).is_some());
        assert_eq!(Vec::from_iter(listed).join(" "), found, "{words}");
    }
    assert_eq!(editor.saved_levels()[0].tags, ["boss", "Late"]);
}

#[test]
fn ordering_by_difficulty_keeps_each_level_in_its_world() {
    let mut editor = Driver::on(&three_worlds());
    editor.command_when_possible("Order the world by difficulty");
    assert_eq!(outline(&mut editor), "Forest/Elm Forest/Oak Cave/Bat Cave/Orb Sky/Peak");
    editor.command_when_possible("Order by difficulty");
    assert_eq!(outline(&mut editor), "Forest/Elm Forest/Oak Cave/Orb Cave/Bat Sky/Peak");
}

#[test]
fn a_level_comes_under_the_policy_and_the_jumps_of_its_world() {
    let mut editor = Driver::on(&format!(
        "world.Sky.check.max_pushes = 3\nworld.Cave.check.max_difficulty_jump = 0\n{}",
        three_worlds()
    ));
    editor.wait_for_badge("Oak", "Passes its check");
    for world in ["Sky", "Cave"] {
        editor.command(&format!("Move to world: {world}"));
        editor.wait_until(world, |editor| {
            editor.mentions(if world == "Sky" {
                "`max_pushes` is 3"
            } else {
                "The difficulty rises"
            })
        });
        assert_eq!(editor.badge("Oak"), "Fails its check");
    }
    // As the first of its world, it follows an easier level but is not compared with it.
    (0..2).for_each(|_| editor.press(Modifiers::COMMAND, Key::PageUp));
    editor.wait_for_badge("Oak", "Passes its check");
    assert_eq!(outline(&mut editor), "Forest/Elm Cave/Oak Cave/Bat Cave/Orb Sky/Peak");
}

#[test]
fn a_world_is_played_through() {
    let mut editor = Driver::on(
        &three_worlds().replace("title = 'Bat'", "title = 'Bat'\nnotes = 'Mind the drop.'"),
    );
    editor.click("Orb");
    editor.press(Modifiers::SHIFT, Key::P);
    assert!(
        editor.shows("Cave, level 1 of 2: Bat")
            && editor.shows("Mind the drop.")
            && !editor.shows("Next level")
    );
    editor.keys(&[Key::ArrowRight; 4]);
    editor.click("Next level");
    editor.keys(&[Key::ArrowRight; 3]);
    assert!(editor.shows("That was the last level of Cave.") && editor.shows("Next world"));
    editor.keys(&[Key::Enter]);
    assert!(editor.shows("Sky, level 1 of 1: Peak") && editor.shows("Playing"));
}
