//! Reads one level from its table.

use std::sync::Arc;

use gridwright_rules::{AnyDraft, AnyGenre, Code, Problem, with_any_genre};
use toml_edit::{Item, TableLike};

use super::keys::{genre_key_names, level_key_names};
use super::{setup, sheets, unknown};
use crate::genres::GenreFormat;
use crate::header::InheritedRules;
use crate::level::Origin;
use crate::table::cells;
use crate::table::fields::Fields;
use crate::table::rows::Rows;
use crate::{Level, SavedGame};

type Spanned<'a> = (&'a dyn TableLike, Option<std::ops::Range<usize>>);

pub(crate) fn listed_tables(item: &Item) -> Option<Vec<Spanned<'_>>> {
    match item {
        Item::ArrayOfTables(tables) => {
            Some(tables.iter().map(|table| (table as _, table.span())).collect())
        }
        _ => item
            .as_array()?
            .iter()
            .map(|value| Some((value.as_inline_table()? as _, value.span())))
            .collect(),
    }
}

pub(super) fn read_level(
    mut fields: Fields<'_>,
    position: usize,
    line: Option<usize>,
    pack_rules: &InheritedRules,
) -> Level {
    fields.is_first_format = !pack_rules.is_later_format;
    let id = fields.value("id", "text in quotes", |item| {
        item.as_str().map(str::to_owned).or_else(|| Some(item.as_integer()?.to_string()))
    });
    let [title, author, notes, solution] =
        ["title", "author", "notes", "solution"].map(|key| fields.text(key));
    let saved_games = fields.value(
        "saved_games",
        "a list of tables with `moves`, and perhaps a `title`",
        |item| {
            let text = |table: &dyn TableLike, key| table.get(key)?.as_str().map(str::to_owned);
            listed_tables(item)?
                .into_iter()
                .map(|(table, _)| Some(SavedGame::new(text(table, "title"), text(table, "moves")?)))
                .collect()
        },
    );
    let pinned = fields.value("pinned", "a list of cells, like [[2, 1]]", cells::read);
    let (world, tags, decoration) = setup::read_labels(&mut fields);
    // TOML's integers end at 2⁶³, so larger seeds are text.
    let seed = fields.value("seed", "a whole number from 0", |item| match item.as_str() {
        Some(digits) => digits.parse().ok(),
        None => item.as_integer()?.try_into().ok(),
    });
    for key in ["genre", "board"] {
        if !fields.has(key) {
            fields.problems.push(
                Problem::new(Code::BadValue, format!("the level has no `{key}`")).on_line(line),
            );
        }
    }

    let policy = fields.has("check").then(|| Arc::new(super::policy::read(&mut fields)));
    let genre = fields.choice("genre", AnyGenre::ALL, AnyGenre::name);
    let rows = Rows::read(&mut fields, "board");
    let genre = genre.map(|named| {
        let (table, rows) =
            (fields.table_like(), rows.as_ref().map_or(&[][..], |rows| &rows.texts));
        let takes_over = |&own: &AnyGenre| {
            with_any_genre!(own, |G| G::FORMAT > 1
                && G::takes_over(named, table, rows, &pack_rules.of(own)))
        };
        AnyGenre::ALL.iter().copied().find(takes_over).unwrap_or(named)
    });
    let draft = genre.and_then(|genre| {
        with_any_genre!(genre, |G| read_draft::<G>(&mut fields, rows.as_ref(), pack_rules))
    });
    // A draft that lacks one of its rules would not be the level that the designer meant.
    let mut is_as_meant = !fields.problems.iter().any(Problem::is_error);
    let tiles = |genre: AnyGenre| draft.as_ref().map_or(genre.usual_tiles(), |draft| draft.tiles());
    let genre_and_tiles = genre.map(|genre| (genre, tiles(genre)));
    if genre.is_some() || !fields.has("genre") {
        is_as_meant &= unknown::report(&mut fields, &level_key_names(genre_and_tiles), genre);
    }

    let genre_keys =
        genre_and_tiles.into_iter().flat_map(|(genre, tiles)| genre_key_names(genre, tiles));
    let decoration_line = fields.line("decoration");
    let origin = Origin {
        line,
        row_lines: rows.map(|rows| rows.lines).unwrap_or_default(),
        solution_line: fields.line("solution"),
        key_lines: genre_keys.filter_map(|key| Some((key, fields.line(key)?))).collect(),
        problems: fields.problems,
        foreign_keys: fields.foreign.into_iter().map(|(key, _)| key).collect(),
        own_policy: policy.clone(),
        policy,
        ..Origin::default()
    };
    let mut level = Level {
        title,
        author,
        notes,
        solution,
        seed,
        saved_games: saved_games.unwrap_or_default(),
        pinned: pinned.unwrap_or_default(),
        world,
        tags,
        decoration,
        ..Level::unreadable(id.unwrap_or_else(|| position.to_string()), origin)
    };
    level.set_draft(draft.filter(|_| is_as_meant));
    if let Some(warning) = setup::stray_decoration(&level) {
        Arc::make_mut(&mut level.origin).problems.push(warning.on_line(decoration_line));
    }
    level
}

fn read_draft<G: GenreFormat>(
    fields: &mut Fields<'_>,
    rows: Option<&Rows<'_>>,
    pack_rules: &InheritedRules,
) -> Option<Box<dyn AnyDraft>> {
    let rules = pack_rules.of(G::GENRE);
    let defined = G::defined_tiles(&mut fields.scratch(), &rules);
    let board = rows.and_then(|rows| sheets::read_board(fields, rows, &defined));
    let mut draft = G::read_keys(fields, board, &rules)?;
    sheets::read_further::<G>(fields, &mut draft);
    Some(Box::new(draft))
}
