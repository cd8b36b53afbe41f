use std::collections::BTreeMap;
use std::sync::Arc;

use gridwright_rules::{AnyGenre, Cell, Cutout, Game, Genre, Pictures, Skin, with_draft};
use tiny_skia::{ColorU8, Pixmap};

use super::*;
use crate::{Art, Picture, Scene, Theme};

const SIDE: u32 = 4;

/// The colour of the sheet's tile in this column and row.
fn color([column, row]: [u16; 2]) -> [u8; 3] {
    [10 + 30 * column as u8, 10 + 30 * row as u8, 200]
}

/// A sheet of 8×8 tiles. Each has one colour, and a black pixel in its top left corner.
fn sheet() -> Vec<u8> {
    let mut pixmap = Pixmap::new(8 * SIDE, 8 * SIDE).unwrap();
    for (index, pixel) in (0..).zip(pixmap.pixels_mut()) {
        let at = [index % (8 * SIDE), index / (8 * SIDE)];
        let [red, green, blue] = if at.map(|own| own % SIDE) == [0, 0] {
            [0; 3]
        } else {
            color(at.map(|own| (own / SIDE) as u16))
        };
        *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }
    pixmap.encode_png().unwrap()
}

fn at(column: u16, row: u16) -> Pictures {
    Pictures::one(Cutout::OnSheet([column, row]))
}

fn artwork_of(tiles: Vec<(&str, Pictures)>, bytes: Result<Vec<u8>, String>) -> Arc<Artwork> {
    let mut skin = Skin::default();
    (skin.image, skin.tile_size) = (Some("sheet.png".into()), [SIDE as u16; 2]);
    skin.tiles = tiles.into_iter().map(|(name, pictures)| (name.to_owned(), pictures)).collect();
    skin.decorations.insert("moss".into(), at(7, 7));
    Arc::new(Artwork::load(Some(&skin), [], &|_| bytes.clone()))
}

fn pixels(scene: &Scene) -> Pixmap {
    Pixmap::decode_png(&Picture::of(scene, Theme::Light, 16).png().unwrap()).unwrap()
}

fn pixel(pixels: &Pixmap, x: u32, y: u32) -> [u8; 3] {
    pixels.pixel(x, y).map(|own| [own.red(), own.green(), own.blue()]).unwrap()
}

fn middle(pixels: &Pixmap, [x, y]: [u32; 2]) -> [u8; 3] {
    pixel(pixels, x * 16 + 8, y * 16 + 8)
}

fn drawn(genre: AnyGenre, rows: &[&str], tiles: Vec<(&str, Pictures)>, moss: &[Cell]) -> Pixmap {
    let (draft, decoration) = (
        genre.parse_board(rows).unwrap(),
        BTreeMap::from_iter(moss.iter().map(|&cell| (cell, "moss".to_owned()))),
    );
    pixels(
        &Costume::new(&artwork_of(tiles, Ok(sheet())), &*draft, &decoration, None)
            .dress(Scene::of_any(&*draft)),
    )
}

#[test]
fn enlarged_pixels_stay_square() {
    let pixels = drawn(AnyGenre::Sokoban, &["#@$."], vec![("wall", at(1, 0))], &[]);
    assert_eq!(
        [pixel(&pixels, 3, 3), pixel(&pixels, 4, 3), pixel(&pixels, 15, 15)],
        [[0; 3], color([1, 0]), color([1, 0])]
    );
}

#[test]
fn a_tile_is_found_by_any_of_its_names_and_a_stack_by_its_own() {
    let tiles = vec![("Crate", at(1, 0)), ("box_on_target", at(2, 0)), ("hero", at(3, 0))];
    let pixels = drawn(AnyGenre::Sokoban, &["@$*."], tiles, &[]);
    assert_eq!([0, 1, 2].map(|x| middle(&pixels, [x, 0])), [[3, 0], [1, 0], [2, 0]].map(color));
}

#[test]
fn walls_in_the_shape_of_their_block_of_pictures_show_that_block() {
    let rows = ["# ###", "# ###", "# ###", "     ", "# ###"];
    let pixels =
        drawn(AnyGenre::Sokoban, &rows, vec![("wall", Pictures::joined_block([2, 1]))], &[]);
    for (column, x) in (2..).zip([0, 2, 3, 4]) {
        for (row, y) in (1..).zip([0, 1, 2, 4]) {
            assert_eq!(middle(&pixels, [x, y]), color([column, row]));
        }
    }
}

#[test]
fn ground_gets_every_variant_and_what_moves_keeps_the_first() {
    let variants =
        |row| Pictures::Variants((0..3).map(|column| Cutout::OnSheet([column, row])).collect());
    let pixels = drawn(
        AnyGenre::Sokoban,
        &[&"#".repeat(20), &"$".repeat(20)],
        vec![("wall", variants(0)), ("box", variants(1))],
        &[],
    );
    let seen =
        |y| std::collections::BTreeSet::from_iter((0..20).map(|x| middle(&pixels, [x, y]))).len();
    assert_eq!([seen(0), seen(1)], [3, 1]);
}

#[test]
fn decoration_lies_on_floor_and_walls_and_under_pieces() {
    let moss = [0, 1, 2].map(|x| Cell::new(x, 0));
    let pixels =
        drawn(AnyGenre::Sokoban, &["# $@."], vec![("wall", at(0, 0)), ("box", at(1, 0))], &moss);
    assert_eq!([0, 1, 2].map(|x| middle(&pixels, [x, 0])), [[7, 7], [7, 7], [1, 0]].map(color));
}

#[test]
fn the_player_faces_the_way_of_its_last_step() {
    let ways = Pictures::Facing(Box::new([0, 1, 2, 3].map(|column| Cutout::OnSheet([column, 0]))));
    let draft = AnyGenre::Sokoban.parse_board(&["@ $."]).unwrap();
    let costume =
        Costume::of_tiles(&artwork_of(vec![("player", ways)], Ok(sheet())), draft.tiles());
    let scene = with_draft!(&*draft, |own: G| {
        let mut game = Game::<G>::new(G::validate(own).puzzle.unwrap(), 0);
        game.play_text("r").unwrap();
        G::game_scene(&game)
    });
    assert_eq!(middle(&pixels(&costume.dress(scene)), [1, 0]), color([2, 0]));
}

#[test]
fn each_brush_of_each_genre_can_have_a_picture() {
    for &genre in AnyGenre::ALL {
        let table = genre.usual_tiles();
        for tile in table.palette() {
            let costume =
                Costume::of_tiles(&artwork_of(vec![(&tile.name, at(5, 2))], Ok(sheet())), table);
            assert_eq!(
                middle(&pixels(&costume.swatch(tile, table)), [0, 0]),
                color([5, 2]),
                "{}",
                tile.name
            );
        }
    }
    let pixels =
        drawn(AnyGenre::Match3, &["rb#"], vec![("red", at(1, 1)), ("obstacle", at(2, 2))], &[]);
    assert_eq!([0, 2].map(|x| middle(&pixels, [x, 0])), [[1, 1], [2, 2]].map(color));
}

#[test]
fn an_image_that_cannot_be_used_gives_a_warning_and_our_own_art() {
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 50_000, 50_000).write_header().unwrap());
    let draft = AnyGenre::Sokoban.parse_board(&["#@$."]).unwrap();
    for (bytes, place, words) in [
        (Err("no such file".into()), 0, "no such file"),
        (Ok(sheet()[..60].to_vec()), 0, "not a sound PNG"),
        (Ok(b"GIF89a, as some programs save it".to_vec()), 0, "not a sound PNG"),
        (Ok(huge), 0, "50000×50000"),
        (Ok(sheet()), 8, "`wall` is not within"),
    ] {
        let artwork = artwork_of(vec![("wall", at(place, 0))], bytes);
        assert!(artwork.problems()[0].message.contains(words), "{:?}", artwork.problems());
        let dressed = Costume::of_tiles(&artwork, draft.tiles()).dress(Scene::of_any(&*draft));
        assert_eq!(dressed.items, Scene::of_any(&*draft).items);
    }
}

#[test]
fn a_swatch_has_none_of_the_decoration_of_its_level() {
    let draft = AnyGenre::Sokoban.parse_board(&["#@$."]).unwrap();
    let artwork = artwork_of(vec![("wall", at(1, 0))], Ok(sheet()));
    let [bare, mossy] = [None, Some((Cell::new(0, 0), "moss".to_owned()))].map(|moss| {
        let costume = Costume::new(&artwork, &*draft, &BTreeMap::from_iter(moss), None);
        pixels(&costume.swatch_of([]))
    });
    assert_eq!(bare, mossy);
}
