//! Finds the tile that a name in a map stands for, by the legend and the genre's tile table.

use gridwright_rules::{AnyGenre, Genre, Look, Role, Sheet, Symbol, TileKind, with_any_genre};

use crate::Legend;
use crate::genres::{GenreFormat, wall_of};
use crate::spelling::simplified;

/// Longer text, such as a tile's custom data, is not a name.
const LONGEST_NAME: usize = 100;

/// What a name stands for: a symbol in one of the level's sheets.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) symbol: char,
    /// The tile with that symbol. `None` if a legend gave a symbol that the board does not have,
    /// which is reported when the board is read.
    pub(super) tile: Option<&'static TileKind>,
    /// Whether it is the ground that a cell with nothing in it holds anyway.
    pub(super) is_bare_ground: bool,
    /// The further tiles of a legend's entry such as `random+jelly1`.
    companions: [Option<&'static TileKind>; 3],
}

impl Meaning {
    fn new(genre: AnyGenre, symbol: char, tile: Option<&'static TileKind>) -> Self {
        let table = genre.usual_tiles();
        let is_ground = tile.is_some_and(|tile| tile.id == table.bare_ground().id);
        let is_bare_ground = is_ground && symbol == table.board().nothing;
        Self { symbol, tile, is_bare_ground, companions: [None; 3] }
    }

    /// What a name means in a genre. A layer of tiles is often named in the plural.
    fn of_name(genre: AnyGenre, name: &str) -> Option<Self> {
        let word = simplified(name);
        let words = [Some(word.as_str()), word.strip_suffix('s'), word.strip_suffix("es")];
        let tile = words.into_iter().flatten().find_map(|word| genre.usual_tiles().named(word))?;
        Some(Self::new(genre, tile.symbol, Some(tile)))
    }

    /// What one name means, or several with `+` between them.
    fn of_names(genre: AnyGenre, text: &str) -> Option<Self> {
        if ["outside", "void"].contains(&&*simplified(text)) {
            let is_outside = |tile: &&TileKind| tile.look == Look::Outside;
            let tile = wall_of(genre).or(genre.usual_tiles().tiles().iter().find(is_outside))?;
            return Some(Self::new(genre, tile.symbol, Some(tile)));
        }
        let all: Vec<Self> =
            text.split('+').map(|name| Self::of_name(genre, name)).collect::<Option<_>>()?;
        let companions = [1, 2, 3].map(|index| all.get(index)?.tile);
        let is_bare_ground = all.iter().all(|own| own.is_bare_ground);
        (all.len() <= 4).then(|| Self { companions, is_bare_ground, ..all[0] })
    }

    /// Each of the tiles that it stands for, as a meaning of its own.
    pub(super) fn with_companions(self) -> impl Iterator<Item = Self> {
        let own =
            move |tile: &'static TileKind| Self { symbol: tile.symbol, tile: Some(tile), ..self };
        std::iter::once(self).chain(self.companions.into_iter().flatten().map(own))
    }

    /// What the right side of a legend's entry means: a board symbol, or a name.
    fn of_legend(genre: AnyGenre, text: &str) -> Option<Self> {
        let Ok(symbol) = text.parse() else { return Self::of_names(genre, text) };
        let (symbol, usual_form) = with_any_genre!(genre, |G| (
            G::legend_symbol(symbol)?,
            <G as Genre>::Tile::from_symbol(symbol).map(Symbol::symbol)
        ));
        let table = genre.usual_tiles();
        let tile = usual_form.and_then(|symbol| table.with_symbol(table.board(), symbol));
        Some(Self::new(genre, symbol, tile))
    }

    /// The sheet that it is written in, unless that is the board.
    pub(super) fn further_sheet(self) -> Option<Sheet> {
        self.tile.map(|tile| tile.layer.sheet).filter(|sheet| !sheet.is_board())
    }

    pub(super) fn role(self) -> Role {
        self.tile.map_or(Role::Piece, |tile| tile.role)
    }

    /// Meanings are equal if their keys are.
    pub(super) fn key(self) -> (Option<usize>, char) {
        (self.further_sheet().map(|sheet| sheet.index), self.symbol)
    }
}

/// What a legend says of a name.
#[derive(Clone, Copy)]
pub(super) enum Choice<'a> {
    Tile(&'a str),
    /// The name stands for no tile. A hidden layer with this name is left out.
    Ignore,
    /// The layer with this name is left out, even if its tiles have names of their own.
    Skip,
    /// The layer with this name counts, although it is hidden.
    Show,
    /// The layer with this name gives the size of the board's cells.
    Grid,
}

fn choices<'a>(legend: &'a Legend, name: &str) -> impl Iterator<Item = Choice<'a>> {
    let choice = |text: &'a str| match simplified(text).as_str() {
        "ignore" | "nothing" => Choice::Ignore,
        "skip" => Choice::Skip,
        "show" => Choice::Show,
        "grid" => Choice::Grid,
        _ => Choice::Tile(text),
    };
    let entries = legend.0.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(name.trim()));
    entries.map(move |(_, text)| choice(text))
}

pub(super) fn choice<'a>(legend: &'a Legend, name: &str) -> Option<Choice<'a>> {
    choices(legend, name).next()
}

pub(super) fn shortened(name: &str) -> String {
    name.chars().take(LONGEST_NAME).collect()
}

/// What a tile or an object of a map is in a genre.
pub(super) enum Reading {
    Tile(Meaning),
    Ignored,
    /// It means nothing, and is reported under this name.
    Unknown(String),
}

impl Reading {
    pub(super) fn meaning(&self) -> Option<Meaning> {
        if let Self::Tile(meaning) = *self { Some(meaning) } else { None }
    }
}

/// All the names of a tile or an object, the most specific first.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Names(Vec<String>);

impl Names {
    /// Adds less specific names.
    pub(super) fn then(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names = names.into_iter().map(|name| shortened(name.as_ref()));
        self.0.extend(names.filter(|name| !name.is_empty()));
        self
    }

    /// Adds a tile's number as two names: with its tileset or layer, as in `dungeon:4`, and alone.
    pub(super) fn then_number(self, owner: &str, number: i64) -> Self {
        let owner: String = owner.chars().take(LONGEST_NAME - 20).collect();
        self.then([format!("{owner}:{number}"), number.to_string()])
    }

    pub(super) fn all(&self) -> &[String] {
        &self.0
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn reading(&self, genre: AnyGenre, legend: &Legend) -> Reading {
        let mut unknown = self.0.first().cloned().unwrap_or_default();
        for name in &self.0 {
            let is_meaning = |choice: &Choice<'_>| !matches!(choice, Choice::Show | Choice::Grid);
            let found = match choices(legend, name).find(is_meaning) {
                Some(Choice::Tile(text)) => Meaning::of_legend(genre, text).or_else(|| {
                    unknown = format!("{name}={text}");
                    None
                }),
                None if simplified(name) != "ignore" => Meaning::of_name(genre, name),
                _ => return Reading::Ignored,
            };
            if let Some(meaning) = found {
                return Reading::Tile(meaning);
            }
        }
        Reading::Unknown(unknown)
    }
}
