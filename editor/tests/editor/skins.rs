use std::fs;
use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Role, Shape, vec2};
use gridwright_rules::Cell;

use crate::driver::{Driver, sokoban};

/// Writes a sheet of 8×4 tiles, each of one colour.
fn write_sheet(path: &Path) {
    let pixel =
        |index: u32| [index % 128 / 16 * 30, index / 128 / 16 * 60, 90].map(|own| own as u8);
    let mut encoder = png::Encoder::new(fs::File::create(path).expect("a file"), 128, 64);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = Vec::from_iter((0..128 * 64).flat_map(pixel));
    encoder.write_header().and_then(|mut own| own.write_image_data(&pixels)).expect("an image");
}

impl Driver {
    fn pick(&mut self, column: u8, row: u8) {
        let sheet = self.rect("Sprite sheet");
        let at =
            sheet.min + vec2(f32::from(column) + 0.5, f32::from(row) + 0.5) * sheet.width() / 8.0;
        self.drag_along(PointerButton::Primary, &[at]);
    }

    /// Whether a picture is drawn in the middle of the widget with this label.
    fn has_picture_on(&self, label: &str, offset: egui::Vec2) -> bool {
        let point = self.rect(label).left_center() + offset;
        self.0.output().shapes.iter().any(|clipped| match &clipped.shape {
            Shape::Mesh(mesh) if mesh.texture_id != egui::TextureId::default() => {
                mesh.calc_bounds().contains(point)
            }
            _ => false,
        })
    }

    fn is_skinned(&self) -> bool {
        self.has_picture_on("Board", vec2(10.0, 0.0))
    }
}

const SKIN: &str = "skin = { image = 'tiles.png', tile_size = 16, tiles.wall = [0, 0], decorations.moss = [1, 0] }\n";

#[test]
fn a_skin_is_made_by_dropping_a_sheet_and_picking_each_tile() {
    let folder = tempfile::tempdir().unwrap();
    let (sheet, pack) = (folder.path().join("tiles.png"), folder.path().join("game.toml"));
    write_sheet(&sheet);
    let mut editor = Driver::on(&sokoban("One", "#@$ .#", ""));
    assert!(!editor.is_skinned());
    editor.drop_file(&sheet);
    editor.wait_for("Sprite sheet");
    assert!(editor.shows("Picking: Wall"));
    editor.click("Joins up");
    editor.pick(0, 0);
    editor.click("Variants");
    editor.pick(4, 0);
    editor.pick(5, 0);
    editor.keys(&[Key::Period, Key::ArrowRight, Key::ArrowDown, Key::Space]);
    editor.click("New decoration");
    editor.fill(Role::TextInput, "Decoration's name", "moss");
    editor.pick(7, 3);
    editor.click("Canvas");
    editor.wait_until("the skin", Driver::is_skinned);
    assert!(editor.has_picture_on("One", vec2(38.0, 0.0)));
    editor.paint("Decoration: moss", &[[3, 1]]);
    editor.click("Play");
    assert!(editor.is_skinned());

    editor.press(Modifiers::COMMAND, Key::S);
    editor.enter_path(&pack);
    let saved = fs::read_to_string(pack).unwrap();
    for line in [
        "image = \"tiles.png\"",
        "tile_size = 16",
        "wall = { joins = [0, 0] }",
        "floor = [[4, 0], [5, 0]]",
        "box = [0, 1]",
        "moss = [7, 3]",
        "moss = [[3, 1]]",
    ] {
        assert!(saved.contains(line), "{line} in {saved}");
    }
}

#[test]
fn single_images_become_the_tiles_that_they_are_named_like() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor =
        Driver::on_file(&folder.path().join("game.toml"), sokoban("One", "#@$ .#", ""));
    write_sheet(&folder.path().join("Crate.png"));
    editor.drop_file(&folder.path().join("Crate.png"));
    editor.press(Modifiers::COMMAND, Key::S);
    assert!(
        fs::read_to_string(folder.path().join("game.toml"))
            .unwrap()
            .contains("box = \"Crate.png\"")
    );
}

#[test]
fn a_missing_or_damaged_image_warns_and_a_mended_one_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("tiles.png");
    let mut editor = Driver::on_file(
        &folder.path().join("game.toml"),
        SKIN.to_owned() + &sokoban("One", "#@$ .#", ""),
    );
    editor.wait_for_badge("One", "Passes its check, with a warning");
    assert!(editor.mentions("\"tiles.png\" can't be used") && !editor.is_skinned());
    write_sheet(&sheet);
    editor.wait_until("the skin", Driver::is_skinned);
    editor.wait_for_badge("One", "Passes its check");
    fs::write(&sheet, &fs::read(&sheet).unwrap()[..60]).unwrap();
    editor.wait_until("our own art", |editor| {
        !editor.is_skinned() && editor.mentions("can't be used")
    });
}

#[test]
fn the_skin_still_finds_its_image_from_another_folder() {
    let folder = tempfile::tempdir().unwrap();
    write_sheet(&folder.path().join("tiles.png"));
    let mut editor = Driver::on_file(
        &folder.path().join("game.toml"),
        SKIN.to_owned() + &sokoban("One", "#@$ .#", ""),
    );
    fs::create_dir(folder.path().join("old")).unwrap();
    editor.press(crate::driver::BOTH, Key::S);
    editor.enter_path(&folder.path().join("old/copy.toml"));
    assert!(
        fs::read_to_string(folder.path().join("old/copy.toml")).unwrap().contains("../tiles.png")
    );
}

#[test]
fn a_map_opens_in_its_own_tileset() {
    let folder = tempfile::tempdir().unwrap();
    write_sheet(&folder.path().join("tiles.png"));
    let tiles = String::from_iter(
        ["wall", "player", "box", "target"]
            .iter()
            .enumerate()
            .map(|(id, name)| format!("<tile id='{id}' type='{name}'/>")),
    );
    let map = format!(
        "<map orientation='orthogonal' width='5' height='1' tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' name='art' tilewidth='16' tileheight='16' tilecount='32' columns='8'><image source='tiles.png' width='128' height='64'/>{tiles}</tileset>\
         <layer name='all' width='5' height='1'><data encoding='csv'>1,2,3,4,1</data></layer></map>"
    );
    let mut editor = Driver::on_file(&folder.path().join("one.tmx"), map);
    editor.wait_until("the tileset", Driver::is_skinned);
    assert_eq!(editor.board(), ["#@$.#"]);
}

#[test]
fn decoration_plays_no_part_and_follows_its_cells() {
    let mut editor = Driver::on(&(SKIN.to_owned() + &sokoban("One", "#@$ .#", "")));
    let cells = |editor: &mut Driver| {
        Vec::from_iter(
            editor.saved_levels().remove(0).decoration.into_keys().map(|Cell { x, y }| [x, y]),
        )
    };
    editor.paint("Decoration: moss", &[[0, 0], [2, 0]]);
    editor.drag_with(PointerButton::Secondary, &[[1, 0]]);
    assert_eq!(editor.board()[0], "######");
    editor.press(Modifiers::SHIFT, Key::X);
    assert_eq!(cells(&mut editor), [[3, 0], [5, 0]]);
    editor.paint("Select", &[[3, 0]]);
    let copied = editor.copy();
    editor.keys(&[Key::ArrowLeft]);
    editor.send(Event::PointerMoved(editor.centre([0, 2])));
    editor.send(Event::Paste(copied));
    assert_eq!(cells(&mut editor), [[2, 0], [5, 0], [0, 2]]);
}
