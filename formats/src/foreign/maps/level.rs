//! Makes a level from a map's layout.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gridwright_rules::{AnyGenre, Cell, Code, Problem, Role, listed, with_any_genre};
use toml::Table;

use super::budget::Budget;
use super::grid::{Fault, Grid, MAX_SIDE};
use super::layout::Layout;
use super::names::{Meaning, Names, Reading};
use super::shape::{Place, Point};
use super::{board, keys, visibility};
use crate::foreign::keyed;
use crate::genres::{DEFAULT_GENRE, GenreFormat, first_genres};
use crate::level::Origin;
use crate::{Legend, Level, ParseError};

pub(super) fn of(
    layout: &Layout,
    id: String,
    legend: &Legend,
    budget: &Budget,
) -> Result<Level, ParseError> {
    let kinds = layout.kinds.in_order();
    let genre = genre_of(layout, legend);
    let readings: Vec<Reading> = kinds.iter().map(|names| names.reading(genre, legend)).collect();
    let meanings: Vec<Option<Meaning>> = readings.iter().map(Reading::meaning).collect();
    let board = Grid::new(layout, &meanings, legend, budget)
        .and_then(|grid| board_of(&grid, layout, genre, budget));
    let (mut level, hidden) = match board {
        Ok(Board { rows, hidden, frame }) => {
            let read = |foreign: &[String]| {
                let keys = keys::of(id.clone(), genre, &layout.properties, foreign, budget)?;
                Ok::<_, ParseError>(keyed::level(&keys, &rows, layout.line))
            };
            let first = read(&[])?;
            let mut level = if first.origin.foreign_keys.is_empty() {
                first
            } else {
                read(&first.origin.foreign_keys)?
            };
            let scenery = level
                .any_draft()
                .and_then(|draft| layout.art.scenery(draft, frame, &meanings, legend));
            Arc::make_mut(&mut level.origin).scenery = scenery.map(Arc::new);
            (level, hidden)
        }
        Err(Fault::Board(line, message)) => (unreadable(id, line, message), None),
        Err(Fault::File(error)) => return Err(error),
    };
    let warnings =
        unmapped(&readings).into_iter().chain(keys::lookalikes(genre, &layout.properties));
    let problems = &mut Arc::make_mut(&mut level.origin).problems;
    problems.extend(warnings.map(|warning| warning.on_line(layout.line)).chain(hidden));
    Ok(level)
}

/// A level whose board could not be built.
pub(super) fn unreadable(id: String, line: Option<usize>, message: String) -> Level {
    let problems = vec![Problem::new(Code::BadBoard, message).on_line(line)];
    Level::unreadable(id, Origin { problems, ..Origin::default() })
}

pub(super) fn genre_of(layout: &Layout, legend: &Legend) -> AnyGenre {
    let named = keys::genre(&layout.properties).or(legend.1);
    named.unwrap_or_else(|| genre_of_tiles(&layout.kinds.in_order(), legend))
}

/// The genre of a map that doesn't name one. It is the default genre, unless the map lacks that
/// genre's player and has a tile that only another genre knows.
fn genre_of_tiles(kinds: &[&Names], legend: &Legend) -> AnyGenre {
    let meaning = |names: &Names, genre| names.reading(genre, legend).meaning();
    let is_unknown =
        |names: &Names, genre| matches!(names.reading(genre, legend), Reading::Unknown(_));
    let mut default_tiles = kinds.iter().filter_map(|names| meaning(names, DEFAULT_GENRE));
    if default_tiles.any(|meaning| meaning.role() == Role::Player) {
        return DEFAULT_GENRE;
    }
    let has_own_tile = |&genre: &AnyGenre| {
        let all_fit = !kinds.iter().any(|names| is_unknown(names, genre));
        let is_evidence = |meaning: Meaning| {
            all_fit
                || meaning
                    .tile
                    .is_none_or(|tile| with_any_genre!(genre, |G| G::is_distinctive(tile)))
        };
        kinds.iter().any(|names| {
            is_unknown(names, DEFAULT_GENRE) && meaning(names, genre).is_some_and(is_evidence)
        })
    };
    first_genres().find(has_own_tile).unwrap_or(DEFAULT_GENRE)
}

fn unmapped(readings: &[Reading]) -> Option<Problem> {
    let name = |reading: &Reading| match reading {
        Reading::Unknown(name) => Some(format!("{name:?}")),
        _ => None,
    };
    let unknown = Vec::from_iter(readings.iter().filter_map(name).collect::<BTreeSet<_>>());
    let message = format!(
        "{} mean nothing here, and were left out; --legend maps them, as in Rock=wall or Grass=ignore",
        listed(&unknown)
    );
    (!unknown.is_empty()).then(|| Problem::new(Code::UnmappedTile, message))
}

struct Board {
    /// The rows of each sheet, under its key.
    rows: Table,
    /// The warning about hidden items among them.
    hidden: Option<Problem>,
    /// Where its first cell is on the map, and a cell's size in pixels.
    frame: (Place, Point),
}

fn board_of(
    grid: &Grid<'_>,
    layout: &Layout,
    genre: AnyGenre,
    budget: &Budget,
) -> Result<Board, Fault> {
    let placed = grid.placed()?;
    let [low, high] = grid.bounds(&placed);
    let size = [0, 1].map(|axis| high[axis].abs_diff(low[axis]) as usize + 1);
    if size.iter().any(|&side| side > MAX_SIDE as usize) {
        let message = format!(
            "the map is {}×{} with all that is on it, and the limit is {MAX_SIDE}×{MAX_SIDE}",
            size[0], size[1]
        );
        return Err(Fault::Board(layout.line, message));
    }
    budget.spend(size[0] * size[1])?;

    let cell = |at: Place| Cell::new((at[0] - low[0]) as u16, (at[1] - low[1]) as u16);
    let mut hidden = BTreeMap::<_, Vec<Cell>>::new();
    for tile in &placed {
        if let Some(label) = tile.hidden_by {
            hidden.entry(label).or_default().push(cell(tile.at));
        }
    }
    let rows = board::rows(genre, size, placed.iter().map(|tile| (cell(tile.at), tile.meaning)));
    budget.spend((rows.len() - 1) * size[0] * size[1])?;
    Ok(Board { rows, hidden: visibility::warning(&hidden), frame: (low, grid.side()) })
}
