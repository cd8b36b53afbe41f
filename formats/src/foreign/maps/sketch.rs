//! Named things on a grid, which is all that a map is to Gridwright.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gridwright_rules::match3::Layer;
use gridwright_rules::{Code, GenreKind, Problem, listed};
use toml::{Table, Value};

use super::names::{self, Meaning};
use crate::level::Origin;
use crate::{Format, Legend, Level, Pack};

const MOST_CELLS: usize = 1 << 21;
const MAX_SIDE: i64 = 256;
/// Properties that are the level's own keys. All others go to `meta`.
const TEXT_KEYS: [&str; 7] = ["id", "genre", "title", "author", "notes", "solution", "queue"];
const VALUE_KEYS: [&str; 12] = [
    "pinned",
    "check",
    "height",
    "curve",
    "seed",
    "colors",
    "move_limit",
    "goals",
    "rules",
    "weights",
    "saved_games",
    "meta",
];

#[derive(Default)]
pub(super) struct Sketch {
    /// The map's columns and rows, unless it is only as large as what is on it.
    pub(super) size: Option<[i64; 2]>,
    pub(super) properties: BTreeMap<String, Value>,
    /// The cells of each kind of thing, by its names, the most telling first.
    things: BTreeMap<Vec<String>, Vec<[i64; 2]>>,
    cells: usize,
}

impl Sketch {
    pub(super) fn put(&mut self, mut names: Vec<String>, at: [i64; 2]) {
        names.retain(|name| !name.is_empty());
        self.cells += 1;
        if self.cells <= MOST_CELLS {
            self.things
                .entry(names)
                .or_default()
                .push(at.map(|length| length.clamp(-1 << 40, 1 << 40)));
        }
    }

    /// Puts a thing on each cell whose middle is in a rectangle, or else on the one under the
    /// rectangle's own middle. Lengths are in cells.
    pub(super) fn cover(&mut self, names: &[String], low: [f64; 2], high: [f64; 2]) {
        let [columns, rows] = [0, 1].map(|axis| {
            let (first, end) = (low[axis].round() as i64, high[axis].round() as i64);
            let middle = low[axis].midpoint(high[axis]).floor() as i64;
            if first < end {
                first..end.min(first.saturating_add(MAX_SIDE + 1))
            } else {
                middle..middle.saturating_add(1)
            }
        });
        for y in rows {
            if self.cells <= MOST_CELLS {
                columns.clone().for_each(|x| self.put(names.to_vec(), [x, y]));
            }
        }
    }

    fn genre(&self, legend: &Legend) -> GenreKind {
        let given = self.properties.get("genre").and_then(Value::as_str);
        let given = GenreKind::ALL
            .iter()
            .copied()
            .find(|genre| given.is_some_and(|given| given.eq_ignore_ascii_case(genre.name())));
        let is = |genre, names: &Vec<String>| meaning(genre, names, legend);
        let has_player = self.things.keys().any(|names| {
            is(GenreKind::Sokoban, names).is_some_and(|found| "@+".contains(found.symbol))
        });
        let has_own = |genre: &GenreKind| {
            self.things
                .keys()
                .any(|names| is(GenreKind::Sokoban, names).is_none() && is(*genre, names).is_some())
        };
        let other = [GenreKind::Match3, GenreKind::Blocks]
            .into_iter()
            .find(has_own)
            .filter(|_| !has_player);
        given.or(other).unwrap_or(GenreKind::Sokoban)
    }

    pub(super) fn into_level(self, id: String, legend: &Legend) -> Level {
        let genre = self.genre(legend);
        let (mut known, mut unknown) = (Vec::new(), BTreeSet::new());
        for (names, cells) in &self.things {
            match meaning(genre, names, legend) {
                Some(meaning) => known.extend(cells.iter().map(|&at| (at, meaning))),
                None => {
                    unknown.insert(format!("{:?}", names.first().map_or("", String::as_str)));
                }
            }
        }
        let corners =
            self.size.into_iter().flat_map(|size| [[0, 0], size.map(|side| side.max(1) - 1)]);
        let places: Vec<[i64; 2]> = known.iter().map(|&(at, _)| at).chain(corners).collect();
        let low = [0, 1].map(|axis| places.iter().map(|at| at[axis]).min().unwrap_or(0));
        let size = [0, 1].map(|axis| {
            places.iter().map(|at| (at[axis] - low[axis]).saturating_add(1)).max().unwrap_or(1)
        });

        let mut level = if size.iter().any(|&side| side > MAX_SIDE) || self.cells > MOST_CELLS {
            let message = format!(
                "the map is {}×{} with {} tiles, and the limit is {MAX_SIDE}×{MAX_SIDE} with {MOST_CELLS}",
                size[0], size[1], self.cells
            );
            Level::unreadable(
                id,
                Origin {
                    problems: vec![Problem::new(Code::BadBoard, message)],
                    ..Origin::default()
                },
            )
        } else {
            let placed = known
                .into_iter()
                .map(|(at, meaning)| ([0, 1].map(|axis| (at[axis] - low[axis]) as usize), meaning));
            level_of(
                keys(id, genre, self.properties),
                layers(genre, size.map(|side| side as usize), placed),
            )
        };
        if !unknown.is_empty() {
            let message = format!(
                "{} mean nothing here, and were left out; --legend maps them, as in Rock=wall or Grass=ignore",
                listed(&Vec::from_iter(unknown))
            );
            Arc::make_mut(&mut level.origin)
                .problems
                .push(Problem::new(Code::UnmappedTile, message));
        }
        level
    }
}

fn meaning(genre: GenreKind, names: &[String], legend: &Legend) -> Option<Meaning> {
    names.iter().find_map(|name| {
        match legend.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, chosen)) => names::chosen(genre, chosen),
            None => names::meaning(genre, name),
        }
    })
}

/// The rows of the board, and of each further layer that has anything.
fn layers(
    genre: GenreKind,
    [width, height]: [usize; 2],
    placed: impl Iterator<Item = ([usize; 2], Meaning)>,
) -> Table {
    let ground = match genre {
        GenreKind::Sokoban => ' ',
        GenreKind::Match3 => '-',
        GenreKind::Blocks => '.',
    };
    let mut grids = BTreeMap::from([("board", vec![vec![ground; width]; height])]);
    for ([x, y], Meaning { layer, symbol }) in placed {
        let cell = &mut grids
            .entry(layer.map_or("board", Layer::name))
            .or_insert_with(|| vec![vec!['.'; width]; height])[y][x];
        *cell = match (genre, *cell, symbol) {
            (GenreKind::Sokoban, '.', '$')
            | (GenreKind::Sokoban, '$' | '*', '.')
            | (GenreKind::Sokoban, '*', '$') => '*',
            (GenreKind::Sokoban, '.', '@')
            | (GenreKind::Sokoban, '@' | '+', '.')
            | (GenreKind::Sokoban, '+', '@') => '+',
            // Two things in one cell are the designer's to sort out: this symbol is reported.
            (GenreKind::Sokoban, old, new) if old != new && old != ' ' && new != ' ' => '!',
            (GenreKind::Sokoban, old, ' ') => old,
            (GenreKind::Match3 | GenreKind::Blocks, old, '.') if old != '-' => old,
            (_, _, new) => new,
        };
    }
    let rows = |grid: Vec<Vec<char>>| {
        Value::Array(grid.into_iter().map(|row| String::from_iter(row).into()).collect())
    };
    grids.into_iter().map(|(key, grid)| (key.to_owned(), rows(grid))).collect()
}

fn keys(id: String, genre: GenreKind, properties: BTreeMap<String, Value>) -> Table {
    let mut table =
        Table::from_iter([("id".to_owned(), id.into()), ("genre".to_owned(), genre.name().into())]);
    let mut meta = Table::new();
    for (name, value) in properties {
        match name.to_lowercase() {
            key if TEXT_KEYS.contains(&key.as_str()) => table.insert(key, value),
            key if VALUE_KEYS.contains(&key.as_str()) => table
                .insert(key, value.as_str().and_then(|text| text.parse().ok()).unwrap_or(value)),
            _ => meta.insert(name, value),
        };
    }
    if let Some(Value::Table(own)) =
        (!meta.is_empty()).then(|| table.entry("meta").or_insert(Table::new().into()))
    {
        own.extend(meta);
    }
    table
}

/// Reads the keys as a pack's level would be read, so that they are checked in the same way.
fn level_of(keys: Table, layers: Table) -> Level {
    let rows = |rows: &Value| {
        rows.as_array().into_iter().flatten().map(|row| format!("  {row},\n")).collect::<String>()
    };
    let mut text = String::from("[[level]]\n");
    text.extend(keys.iter().map(|(key, value)| format!("{key} = {value}\n")));
    text.extend(layers.iter().map(|(key, value)| format!("{key} = [\n{}]\n", rows(value))));
    let mut level = Pack::parse(&text, Format::Toml)
        .ok()
        .and_then(|mut pack| pack.levels.pop())
        .unwrap_or_else(|| {
            let problems =
                vec![Problem::new(Code::BadValue, "the map's properties can't be held in a pack")];
            Level::unreadable("1".into(), Origin { problems, ..Origin::default() })
        });
    let origin = Arc::make_mut(&mut level.origin);
    (origin.line, origin.solution_line, origin.row_lines) = (None, None, Vec::new());
    origin.key_lines.clear();
    origin.table.decor_mut().clear();
    for problem in &mut origin.problems {
        (problem.line, problem.column) = (None, None);
        if problem.message.starts_with("'!' at") {
            problem.message =
                format!("two things that can't share a cell are at {}", listed(&problem.cells));
        }
    }
    level
}
