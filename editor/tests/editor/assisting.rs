use egui::{Event, Key, Modifiers};

use crate::driver::Driver;

const WALLED: &[&str] = &["########", "#@$ # .#", "########"];
const FIX: &str = "Remove the wall at 4,1";

#[test]
fn a_fix_shows_on_the_board_under_the_pointer_and_is_one_undo_step() {
    let mut editor = Driver::level("sokoban", WALLED);
    editor.wait_for("Suggest a fix");
    editor.click("Suggest a fix");
    editor.wait_for("Again");
    editor.send(Event::PointerMoved(editor.rect(FIX).center()));
    assert_eq!(editor.board()[1], "#@$   .#");
    editor.send(Event::PointerGone);
    assert_eq!(editor.board(), WALLED);
    editor.click(FIX);
    editor.wait_for("Solvable");
    assert!(!editor.shows("Close"));
    editor.undo();
    assert_eq!(editor.board(), WALLED);
}

#[test]
fn a_pinned_cell_is_saved_and_left_alone() {
    let mut editor = Driver::level("sokoban", WALLED);
    editor.send(Event::PointerMoved(editor.centre([4, 1])));
    editor.keys(&[Key::K]);
    editor.wait_for("Suggest a fix");
    editor.press(Modifiers::SHIFT, Key::F);
    editor.wait_for("Again");
    assert!(!editor.shows(FIX) && !editor.shows("Nothing was found."));
    assert!(editor.saved().contains("pinned = [[4, 1]]"));
}

#[test]
fn painted_walls_are_filled_with_a_level() {
    let mut editor = Driver::level(
        "sokoban",
        &["########", "#      #", "#  #   #", "#    # #", "#      #", "########"],
    );
    editor.choose("Assist", "Fill the walls");
    editor.wait_for("Card 2");
    editor.click("Card 2");
    editor.wait_for("Solvable");
    assert_eq!(editor.board().concat().matches('$').count(), 3);
}
