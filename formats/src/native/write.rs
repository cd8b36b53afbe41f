//! Writes a pack as TOML, and changes as little as it can of the text that the pack was read from.

use std::collections::BTreeMap;

use gridwright_rules::{AnyDraft, AnyGenre, Listed, with_any_genre, with_draft};
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, Value, value};

use super::keys::all_genre_key_names;
use super::level::read_level;
use super::{setup, sheets};
use crate::genres::{GenreFormat, format_of, is_later_key};
use crate::header::InheritedRules;
use crate::table::fields::{Fields, Lines};
use crate::table::patch::{one_per_line, set, update};
use crate::table::{cells, meta};
use crate::{Level, Pack, SavedGame};

pub(crate) fn write(pack: &Pack) -> String {
    let mut header = pack.header.table.clone();
    // A file that had no `format` key doesn't gain one, unless it has no levels to show that it is
    // a pack, or an earlier Gridwright must refuse it.
    let (old, version) = (header.get("format").and_then(Item::as_integer), version_of(pack));
    if old.is_some() {
        update(&mut header, "format", old, Some(version));
    } else if pack.header.endings.is_none() || pack.levels.is_empty() || version > 1 {
        put_first(&mut header, "format", version.into());
    }
    if version > 1 {
        pack.header.foreign_keys.iter().for_each(|key| meta::take_in(&mut header, key));
    }
    for (key, new) in [("title", &pack.title), ("author", &pack.author), ("notes", &pack.notes)] {
        let old = header.get(key).and_then(Item::as_str).map(str::to_owned);
        update(&mut header, key, old, new.clone());
    }
    let mut later: BTreeMap<usize, DocumentMut> = BTreeMap::new();
    for (key, levels_above) in &pack.header.later_keys {
        // Only a table with a heading can stay after a level, where a plain key would become one of
        // the level's keys.
        let is_headed = |item: &Item| {
            item.as_table().is_some_and(|table| !table.is_dotted()) || item.is_array_of_tables()
        };
        if header.get(key).is_some_and(is_headed)
            && let Some((key, table)) = header.remove_entry(key)
        {
            let place =
                if *levels_above == pack.header.levels { usize::MAX } else { *levels_above };
            later.entry(place).or_default().insert_formatted(&key, table);
        }
    }
    let mut text = DocumentMut::from(header).to_string();
    for (index, level) in pack.levels.iter().enumerate() {
        text.extend(later.remove(&index).map(|tables| tables.to_string()));
        let own = match &level.origin.broken_text {
            Some(broken) if level.any_draft().is_none() => {
                let above = level.origin.table.decor().prefix().and_then(RawString::as_str);
                format!("{}{broken}", above.unwrap_or("\n"))
            }
            _ => level_text(level, &pack.header.rules, version),
        };
        if pack.header.endings.is_none() && !own.starts_with('\n') {
            text.push('\n');
        }
        text.push_str(&own);
        if !own.ends_with('\n') {
            text.push('\n');
        }
    }
    text.extend(later.values().map(ToString::to_string));
    text.push_str(&pack.header.trailing);
    match &pack.header.endings {
        Some(endings) => endings.restore(&text),
        None => text,
    }
}

/// The oldest version of the format that can hold the pack.
fn version_of(pack: &Pack) -> i64 {
    let old = pack.header.table.get("format").and_then(Item::as_integer).unwrap_or(1);
    let of_levels = pack.levels.iter().map(|level| {
        level.any_draft().map_or(old, |draft| with_draft!(draft, |own: G| G::format_of(own)))
    });
    let has_key = |genre: &&AnyGenre| {
        with_any_genre!(**genre, |G| G::pack_keys())
            .iter()
            .any(|key| pack.header.table.contains_key(key.name))
    };
    let of_keys = AnyGenre::ALL.iter().filter(has_key).map(|&genre| format_of(genre).min(old));
    let of_rules = |&genre: &AnyGenre| {
        with_any_genre!(genre, |G| G::format_of_pack(&pack.header.rules.of(genre)))
    };
    of_levels.chain(of_keys).chain(AnyGenre::ALL.iter().map(of_rules)).max().unwrap_or(1)
}

fn level_text(level: &Level, pack_rules: &InheritedRules, version: i64) -> String {
    let mut table = level.origin.table().into_owned();
    let old = read_level(Fields::new(&table, &Lines::default()), 0, None, pack_rules);
    // Where a key of the game's own would now be taken for Gridwright's, it moves into `meta`.
    let (moved, foreign): (Vec<String>, Vec<String>) = old
        .origin
        .foreign_keys
        .iter()
        .cloned()
        .partition(|key| version > 1 || needs_key(level, key, pack_rules));
    for key in &moved {
        if level.origin.foreign_keys.contains(key) || !needs_key(level, key, pack_rules) {
            meta::take_in(&mut table, key);
        } else {
            // It leant on the pack that the level came from, and is written anew below.
            table.remove(key);
        }
    }
    // An unchanged level keeps its exact text, since printing its table would regroup dotted keys.
    if let Some(text) = &level.origin.text
        && moved.is_empty()
        && table.contains_key("id")
        && (Level { origin: level.origin.clone(), ..old.clone() }) == *level
    {
        return text.to_string();
    }
    if table.contains_key("id") {
        update(&mut table, "id", Some(&old.id), Some(&level.id));
    } else {
        put_first(&mut table, "id", level.id.as_str().into());
    }
    if let Some(draft) = level.any_draft() {
        if old.any_draft().is_none_or(|old| old.genre() != draft.genre()) {
            remove_genre_keys(&mut table, &foreign);
        }
        let genre = |draft: &dyn AnyDraft| draft.genre().name();
        // A level that only its content made one of a later genre may no longer have that content.
        let was =
            old.any_draft().filter(|own| format_of(own.genre()) == 1 || *own == draft).map(genre);
        let named = table.get("genre").and_then(Item::as_str).filter(|&name| name == genre(draft));
        let was = was.or(named.map(|_| genre(draft)));
        update(&mut table, "genre", was, Some(genre(draft)));
    }
    update(&mut table, "title", old.title.as_ref(), level.title.as_ref());
    update(&mut table, "author", old.author.as_ref(), level.author.as_ref());
    setup::write_world_and_tags(&mut table, &old, level);
    if let Some(draft) = level.any_draft() {
        write_draft(&mut table, old.any_draft(), draft, pack_rules, &foreign);
    }
    if old.seed != level.seed {
        let seed =
            |seed: u64| i64::try_from(seed).map_or_else(|_| seed.to_string().into(), Value::from);
        set(&mut table, "seed", level.seed.map(seed));
    }
    update(&mut table, "solution", old.solution.as_ref(), level.solution.as_ref());
    update(&mut table, "notes", old.notes.as_ref(), level.notes.as_ref());
    if old.pinned != level.pinned {
        set(&mut table, "pinned", (!level.pinned.is_empty()).then(|| cells::value(&level.pinned)));
    }
    setup::write_decoration(&mut table, &old, level);
    if old.saved_games != level.saved_games {
        let game = |game: &SavedGame| {
            InlineTable::from_iter(
                game.title.iter().map(|title| ("title", title)).chain([("moves", &game.moves)]),
            )
            .into()
        };
        set(
            &mut table,
            "saved_games",
            (!level.saved_games.is_empty())
                .then(|| one_per_line(level.saved_games.iter().map(game))),
        );
    }

    // A new level may have been given its `meta` before it had any other key.
    if old.any_draft().is_none() && level.any_draft().is_some() {
        table
            .sort_values_by(|one, _, other, _| (one.get() == "meta").cmp(&(other.get() == "meta")));
    }
    if table.decor().prefix().is_none() {
        table.decor_mut().set_prefix("\n");
    }
    let mut document = DocumentMut::new();
    document.insert("level", ArrayOfTables::from_iter([table]).into());
    document.to_string()
}

/// Whether a level that is written afresh has this key.
fn needs_key(level: &Level, key: &str, pack_rules: &InheritedRules) -> bool {
    let mut fresh = Table::new();
    level.any_draft().inspect(|draft| write_draft(&mut fresh, None, *draft, pack_rules, &[]));
    fresh.contains_key(key) || level.has_label(key)
}

fn remove_genre_keys(table: &mut Table, foreign: &[String]) {
    let genre = table.get("genre").and_then(Item::as_str).and_then(AnyGenre::from_name);
    let is_later = |key: &str| {
        genre.is_some_and(|genre| is_later_key(genre, key)) && foreign.iter().all(|own| own != key)
    };
    table.retain(|key, _| !is_later(key) && all_genre_key_names().all(|own| own != key));
}

/// Changes a level's table, which now reads as `old`, so that it reads as `new`. Its `foreign` keys stay.
fn write_draft(
    table: &mut Table,
    old: Option<&dyn AnyDraft>,
    new: &dyn AnyDraft,
    pack_rules: &InheritedRules,
    foreign: &[String],
) {
    let old = old.filter(|old| old.genre() == new.genre());
    with_draft!(new, |new: G| {
        let rules = &pack_rules.of(G::GENRE);
        match old.and_then(|old| old.downcast::<G>()) {
            Some(old) => G::write_keys(table, old, new, rules),
            None => G::write_keys(table, &G::without_keys(new, rules), new, rules),
        }
    });
    sheets::write(table, old, new, foreign);
}

fn put_first(table: &mut Table, key: &str, new: Value) {
    table.insert(key, value(new));
    table.sort_values_by(|a, _, b, _| (a.get() != key).cmp(&(b.get() != key)));
}
