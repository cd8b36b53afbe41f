//! The keys of a pack and of its levels: those that all genres share, and the complete lists.

use std::sync::LazyLock;

use gridwright_rules::{AnyGenre, TileTable};

use super::VERSION;
use super::policy::CHECK;
use super::setup;
use crate::genres::{all_pack_keys, first_genres, is_later_key, own_keys};
use crate::setup::Setup;
use crate::table::key::{Key, Shape};

/// The keys of a pack, apart from `level`.
pub(crate) static PACK_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let mut keys = vec![Key::new("format", Shape::Between(1, VERSION as u32))];
    keys.extend(text_labels());
    keys.extend(all_pack_keys().cloned());
    keys.extend([CHECK.clone(), meta()]);
    keys.extend(setup::pack_keys());
    keys
});

/// The keys of any level that do not change its game or what is demanded of it.
static LABEL_KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let id = Key::new("id", Shape::Text.or(Shape::Integer))
        .described("The level's identifier, which must be unique in the pack.");
    let saved_game = Shape::Table(["title", "moves"].map(|key| Key::new(key, Shape::Text)).into());
    let others = [
        Key::new("saved_games", Shape::list(saved_game)),
        Key::new("pinned", Shape::list(Shape::pair(Shape::Integer)))
            .described("Cells, as [x, y], that the design assistants must not change."),
        meta(),
        Key::new("solution", Shape::Text)
            .described("The stored solution: moves that should win the level."),
        Key::new("seed", Shape::Integer.or(Shape::Text))
            .described("The random seed that the stored solution is played with."),
    ];
    [id].into_iter().chain(text_labels()).chain(others).chain(setup::level_keys()).collect()
});

/// The other keys of any level.
static GAME_KEYS: LazyLock<[Key; 3]> = LazyLock::new(|| {
    [Key::choice("genre", AnyGenre::ALL, AnyGenre::name), Key::new("board", rows()), CHECK.clone()]
});

fn text_labels() -> [Key; 3] {
    ["title", "author", "notes"].map(|name| Key::new(name, Shape::Text))
}

fn meta() -> Key {
    Key::new("meta", Shape::OpenTable)
        .described("Your game's own data, which Gridwright keeps and exports. Only the fields that the pack defines are checked.")
}

/// The shape of a sheet.
pub(crate) fn rows() -> Shape {
    Shape::list(Shape::Text).or(Shape::Text)
}

pub(super) fn is_label(name: &str) -> bool {
    name == "skin" || LABEL_KEYS.iter().any(|key| key.name == name)
}

/// Whether format 1 lacked this key, which is no genre's own.
pub(super) fn is_later_common_key(name: &str) -> bool {
    Setup::KEYS.contains(&name) || LABEL_KEYS.iter().any(|key| key.is_later && key.name == name)
}

/// The keys that a level of any genre may have.
pub(crate) fn common_level_keys() -> impl Iterator<Item = &'static Key> {
    LABEL_KEYS.iter().chain(&*GAME_KEYS)
}

pub(crate) fn pack_key_names() -> Vec<&'static str> {
    PACK_KEYS.iter().map(|key| key.name).chain(["level"]).collect()
}

/// The names of a genre's own keys, and of the further sheets in `tiles`.
pub(super) fn genre_key_names(
    genre: AnyGenre,
    tiles: &TileTable,
) -> impl Iterator<Item = &'static str> {
    let sheets = tiles.written_sheets();
    own_keys(genre).iter().map(|key| key.name).chain(sheets.map(|sheet| sheet.key))
}

/// The [`genre_key_names`] that format 1 has. A level may use any others for data of its own.
pub(super) fn all_genre_key_names() -> impl Iterator<Item = &'static str> {
    first_genres().flat_map(|genre| {
        genre_key_names(genre, genre.usual_tiles()).filter(move |name| !is_later_key(genre, name))
    })
}

/// The names of all keys of a level with this genre and tile table. A level whose genre is unknown
/// may have the keys of any genre.
pub(crate) fn level_key_names(level: Option<(AnyGenre, &TileTable)>) -> Vec<&'static str> {
    let common = common_level_keys().map(|key| key.name);
    match level {
        Some((genre, tiles)) => common.chain(genre_key_names(genre, tiles)).collect(),
        None => common.chain(all_genre_key_names()).collect(),
    }
}
