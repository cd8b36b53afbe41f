//! The names of each genre's tiles.

use gridwright_rules::GenreKind;
use gridwright_rules::blocks::Piece;
use gridwright_rules::match3::{Color, Layer};

use crate::legend::{SOKOBAN, plain, sokoban_symbol};

/// A symbol, in the board or in a further layer.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Meaning {
    pub(super) layer: Option<Layer>,
    pub(super) symbol: char,
}

/// A genre's tiles, in the order of its tileset. The first is bare ground.
pub(super) fn tiles(genre: GenreKind) -> Vec<(String, Meaning)> {
    let tile = |name: &str, layer, symbol| (name.to_owned(), Meaning { layer, symbol });
    if genre == GenreKind::Sokoban {
        return SOKOBAN[..5].iter().map(|(symbol, names)| tile(names[0], None, *symbol)).collect();
    }
    if genre == GenreKind::Blocks {
        let pieces = Piece::ALL.map(|piece| {
            tile(&format!("piece{}", piece.letter().to_ascii_lowercase()), None, piece.letter())
        });
        return [tile("empty", None, '.'), tile("garbage", None, '#')]
            .into_iter()
            .chain(pieces)
            .collect();
    }
    let board = [
        ("empty", '.'),
        ("random", '?'),
        ("obstacle", '#'),
        ("hole", '-'),
        ("rainbow", '*'),
        ("ingredient", 'i'),
        ("spreader", '%'),
    ];
    let mut tiles: Vec<_> = board
        .into_iter()
        .chain(Color::ALL.map(Color::name).into_iter().zip("rybgpocw".chars()))
        .map(|(name, symbol)| tile(name, None, symbol))
        .collect();
    tiles.extend(('1'..='9').map(|layers| tile(&format!("box{layers}"), None, layers)));
    tiles.extend(
        ('1'..='9').map(|layers| tile(&format!("jelly{layers}"), Some(Layer::Jelly), layers)),
    );
    tiles.extend(('A'..='D').map(|kind| {
        tile(&format!("spawner{}", kind.to_ascii_lowercase()), Some(Layer::Spawners), kind)
    }));
    let marks = [
        ("lock", Layer::Locks, 'x'),
        ("row", Layer::Specials, '-'),
        ("column", Layer::Specials, '|'),
        ("bomb", Layer::Specials, 'b'),
        ("exit", Layer::Exits, 'x'),
    ];
    tiles.extend(marks.map(|(name, layer, symbol)| tile(name, Some(layer), symbol)));
    tiles
}

/// What a name means in a genre. A layer of tiles is often named in the plural.
pub(super) fn meaning(genre: GenreKind, name: &str) -> Option<Meaning> {
    let word = plain(name);
    let words = [Some(word.as_str()), word.strip_suffix('s'), word.strip_suffix("es")];
    if genre == GenreKind::Sokoban {
        return words
            .into_iter()
            .flatten()
            .find_map(sokoban_symbol)
            .map(|symbol| Meaning { layer: None, symbol });
    }
    let tiles = tiles(genre);
    words.into_iter().flatten().find_map(|word| {
        let word = match word {
            "wall" | "solid" | "block" if genre == GenreKind::Blocks => "garbage",
            "wall" | "solid" => "obstacle",
            "box" | "crate" => "box1",
            "jelly" => "jelly1",
            "spawner" => "spawnera",
            "floor" | "ground" | "background" | "ignore" => "empty",
            other => other,
        };
        tiles.iter().find(|(own, _)| own == word).map(|&(_, meaning)| meaning)
    })
}

/// What a legend's right side means: a name, or a board symbol.
pub(super) fn chosen(genre: GenreKind, text: &str) -> Option<Meaning> {
    let symbol = if genre == GenreKind::Sokoban { sokoban_symbol(text) } else { text.parse().ok() };
    symbol.map(|symbol| Meaning { layer: None, symbol }).or_else(|| meaning(genre, text))
}
