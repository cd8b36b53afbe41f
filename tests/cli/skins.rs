//! A game's own art in pictures and reports.

use std::io::Cursor;

use crate::sandbox::Sandbox;

const LEVEL: &str = "[[level]]\ngenre = 'sokoban'\nboard = ['######', '#@$ .#', '######']\n";
const SKIN: &str =
    "skin = { image = 'art/tiles.png', tile_size = 2, tiles = { wall = [0, 0], box = [1, 0] } }\n";
const COLORS: [[u8; 3]; 4] = [[250, 1, 2], [3, 250, 4], [5, 6, 250], [250, 250, 7]];

/// A sheet of four tiles in a row, each of two pixels and one colour.
fn sheet() -> Vec<u8> {
    let (mut bytes, pixels) =
        (Vec::new(), Vec::from_iter((0..16).flat_map(|index| COLORS[index % 8 / 2])));
    let mut encoder = png::Encoder::new(&mut bytes, 8, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut own| own.write_image_data(&pixels)).expect("an image");
    bytes
}

/// How many cells' worth of each of the sheet's colours `render` draws.
fn rendered(sandbox: &Sandbox, file: &str) -> [f32; 4] {
    let ran = sandbox.run(&format!("render {file} -o out.png --cell 10"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    let bytes = std::fs::read(sandbox.path("out.png")).expect("a picture");
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().expect("a PNG");
    let mut pixels = vec![0; reader.output_buffer_size().expect("a size")];
    let step = reader.next_frame(&mut pixels).expect("pixels").color_type.samples();
    COLORS.map(|color| pixels.chunks(step).filter(|own| own[..3] == color).count() as f32 / 100.0)
}

#[test]
fn pictures_and_the_page_use_the_skin_with_crisp_pixels() {
    let sandbox = Sandbox::with(&[("game/pack.toml", &[SKIN, LEVEL].concat())]);
    sandbox.write("game/art/tiles.png", sheet());
    assert_eq!(rendered(&sandbox, "game/pack.toml"), [14.0, 1.0, 0.0, 0.0]);
    for (line, file) in [
        ("render game/pack.toml -o out.svg", "out.svg"),
        ("check game/pack.toml --html out.html", "out.html"),
    ] {
        assert_eq!(sandbox.run(line).status, 0);
        assert_eq!(sandbox.read(file).matches("data:image/png").count(), 2, "{file}");
    }
    assert_eq!(sandbox.run("convert game/pack.toml moved.toml").status, 0);
    assert_eq!(rendered(&sandbox, "moved.toml")[0], 14.0);
}

#[test]
fn a_missing_damaged_or_huge_image_gives_a_warning_and_our_own_art() {
    let mut huge = Vec::new();
    drop(
        png::Encoder::new(&mut huge, 50_000, 50_000)
            .write_header()
            .map(|mut own| own.write_chunk(png::chunk::IDAT, &[0])),
    );
    for (image, cause) in [
        (None, "tiles.png"),
        (Some(sheet()[..50].to_vec()), "can't be used"),
        (Some(b"GIF89a".to_vec()), "can't be used"),
        (Some(huge), "50000×50000"),
    ] {
        let sandbox = Sandbox::with(&[("pack.toml", &[SKIN, LEVEL].concat())]);
        image.into_iter().for_each(|bytes| sandbox.write("art/tiles.png", bytes));
        let ran = sandbox.run("check pack.toml");
        assert!(
            ran.status == 0 && ran.out.contains("warning[bad-skin]") && ran.out.contains(cause),
            "{}",
            ran.out
        );
        assert_eq!(rendered(&sandbox, "pack.toml"), [0.0; 4]);
    }
}

#[test]
fn a_tiled_map_and_an_ldtk_project_are_drawn_in_their_own_tilesets() {
    let tiles = String::from_iter(
        ["wall", "player", "box", "target"]
            .iter()
            .enumerate()
            .map(|(id, name)| format!("<tile id='{id}' type='{name}'/>")),
    );
    let tileset = format!(
        "<tileset name='art' tilewidth='2' tileheight='2' tilecount='4' columns='4'><image source='tiles.png' width='8' height='2'/>{tiles}</tileset>"
    );
    let map = "<map orientation='orthogonal' width='6' height='1' tilewidth='2' tileheight='2'><tileset firstgid='1' source='art/set.tsx'/>\
               <layer name='all' width='6' height='1'><data encoding='csv'>1,2,3,0,4,1</data></layer></map>";
    let project = serde_json::json!({
        "jsonVersion": "1.5.3",
        "defs": {
            "layers": [{ "uid": 1, "identifier": "Ground", "type": "IntGrid", "gridSize": 2, "tilesetDefUid": 9,
                "intGridValues": [{ "value": 1, "identifier": "wall" }, { "value": 2, "identifier": "player" }, { "value": 3, "identifier": "box" }, { "value": 4, "identifier": "target" }] }],
            "entities": [],
            "tilesets": [{ "uid": 9, "identifier": "Art", "relPath": "art/tiles.png", "tileGridSize": 2, "pxWid": 8, "pxHei": 2, "enumTags": [], "customData": [] }]
        },
        "levels": [{ "identifier": "One", "pxWid": 12, "pxHei": 2, "fieldInstances": [], "layerInstances": [{
            "__identifier": "Ground", "__type": "IntGrid", "__cWid": 6, "__cHei": 1, "__gridSize": 2, "__tilesetDefUid": 9, "layerDefUid": 1,
            "intGridCsv": [1, 2, 3, 0, 4, 1], "gridTiles": [], "entityInstances": [],
            "autoLayerTiles": [{ "px": [0, 0], "src": [0, 0], "f": 0, "t": 0 }, { "px": [10, 0], "src": [4, 0], "f": 1, "t": 2 }]
        }] }]
    });
    let sandbox = Sandbox::with(&[
        ("one.tmx", map),
        ("art/set.tsx", &tileset),
        ("all.ldtk", &project.to_string()),
    ]);
    sandbox.write("art/tiles.png", sheet());
    assert_eq!(rendered(&sandbox, "one.tmx"), [2.0, 1.0, 1.0, 1.0]);
    assert_eq!(rendered(&sandbox, "all.ldtk"), [1.0, 0.0, 1.0, 0.0]);
}

#[test]
fn the_manuals_example_has_no_mistake() {
    let example = include_str!("../../docs/skins.md")
        .split("```toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let sandbox = Sandbox::with(&[("pack.toml", example)]);
    sandbox.write("target.png", sheet());
    sandbox.write("tiles.png", include_bytes!("../../levels/garden/tiles.png"));
    assert_eq!(sandbox.run("check pack.toml --deny warnings").status, 0);
}
