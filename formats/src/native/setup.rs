//! The keys that say how a pack is presented: its worlds, fields, skin and par, and each level's world,
//! tags and decoration. Format 1 lacked them all.

use std::collections::{BTreeMap, BTreeSet};

use gridwright_rules::{Cell, Code, Problem, listed_cells};
use toml_edit::{Array, Item, Table};

use super::policy::{self, CHECK};
use super::{field, skin};
use crate::setup::Setup;
use crate::spelling::probably_meant;
use crate::table::fields::Fields;
use crate::table::key::{Key, Shape};
use crate::table::{cells, patch};
use crate::{Fewest, Level, Policy};

pub(super) fn pack_keys() -> [Key; 4] {
    let world = Shape::Named(Vec::new(), Box::new(Shape::Table(vec![CHECK.clone()])));
    [
        skin::key(),
        field::key(),
        Key::new("world", world).described("The policies of worlds, by their names.").later(),
        Key::choice("par", Fewest::ALL, Fewest::name)
            .described("What each level's par is the proved fewest of, in an export.")
            .later(),
    ]
}

pub(super) fn level_keys() -> [Key; 3] {
    let decoration = Shape::Named(Vec::new(), Box::new(Shape::list(Shape::pair(Shape::Integer))));
    [
        Key::new("world", Shape::Text).described("The name of the world that the level is in."),
        Key::new("tags", Shape::list(Shape::Text)),
        Key::new("decoration", decoration)
            .described("The cells of each of the skin's decorations."),
    ]
    .map(Key::later)
}

/// Reads a key that is surely Gridwright's if it `is_meant` so, and may otherwise be the game's own.
fn read_key<T>(
    fields: &mut Fields<'_>,
    key: &str,
    is_meant: impl Fn(&Item) -> bool,
    read: impl FnOnce(&mut Fields<'_>) -> T,
) -> Option<T> {
    if is_meant(fields.table_like().get(key)?) {
        Some(read(fields))
    } else {
        fields.later(key, read)
    }
}

/// Reads a pack's setup. The problems that it returns don't keep the pack from being opened.
pub(super) fn read(fields: &mut Fields<'_>) -> (Setup, Vec<Problem>) {
    let has_policy = |item: &Item| {
        item.as_table_like()
            .is_some_and(|all| all.iter().any(|(_, own)| own.get("check").is_some()))
    };
    let worlds = read_key(fields, "world", has_policy, read_worlds).unwrap_or_default();
    let earlier = fields.problems.len();
    let skin = read_key(fields, "skin", skin::is_meant, skin::read).flatten();
    for problem in &mut fields.problems[earlier..] {
        let warning = Problem::new(Code::BadSkin, format!("in the skin, {}", problem.message));
        *problem = warning.on_line(problem.line).in_column(problem.column);
    }
    let defined = read_key(fields, "field", field::is_meant, field::read).unwrap_or_default();
    let par =
        fields.later("par", |fields| fields.choice("par", Fewest::ALL, Fewest::name)).flatten();
    (
        Setup { skin, skin_line: fields.line("skin"), fields: defined, worlds, par },
        fields.problems.split_off(earlier),
    )
}

fn read_worlds(pack: &mut Fields<'_>) -> BTreeMap<String, Policy> {
    let mut all = BTreeMap::new();
    pack.open_table("world", |worlds| {
        for (name, _) in worlds.table_like().iter() {
            worlds.open_table(name, |own| {
                all.insert(name.to_owned(), policy::read(own));
                own.report_unknown(&["check"], |_| Code::UnknownRule);
            });
        }
    });
    all
}

/// Warns of each policy whose world has no level, since it would silently demand nothing.
pub(super) fn idle_worlds(setup: &Setup, levels: &[Level], line: Option<usize>) -> Vec<Problem> {
    let used = BTreeSet::from_iter(levels.iter().filter_map(|level| level.world.as_deref()));
    let some = Vec::from_iter(used.iter().copied().take(1000));
    let warning = |name: &String| {
        let advice = probably_meant(name, &some).map(|meant| format!("; did you mean {meant:?}?"));
        let message =
            format!("the world {name:?} has a policy, but no level{}", advice.unwrap_or_default());
        Problem::new(Code::UnknownKey, message).on_line(line)
    };
    setup
        .worlds
        .keys()
        .filter(|name| !used.contains(name.as_str()))
        .take(100)
        .map(warning)
        .collect()
}

/// A level's world, tags and decoration.
pub(super) type Labels = (Option<String>, Vec<String>, BTreeMap<Cell, String>);

pub(super) fn read_labels(fields: &mut Fields<'_>) -> Labels {
    let world = fields.later("world", |fields| fields.text("world")).flatten();
    let tags = fields.later("tags", |fields| fields.texts("tags")).flatten();
    let expected =
        "a table of names and their cells, like { flower = [[2, 1]] }, with no cell twice";
    let decoration = fields.later_value("decoration", expected, |item| {
        let mut all = BTreeMap::new();
        for (name, own) in item.as_table_like()?.iter() {
            for cell in cells::read(own)? {
                all.insert(cell, name.to_owned()).is_none().then_some(())?;
            }
        }
        Some(all)
    });
    let world = world.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty());
    (world, tags.unwrap_or_default(), decoration.unwrap_or_default())
}

pub(super) fn stray_decoration(level: &Level) -> Option<Problem> {
    let [width, height] = level.any_draft()?.size();
    let stray = Vec::from_iter(
        level.decoration.keys().copied().filter(|cell| cell.x >= width || cell.y >= height),
    );
    (!stray.is_empty()).then(|| {
        let message =
            format!("the decoration at {} is off the board, and is left out", listed_cells(&stray));
        Problem::new(Code::BuriedLayer, message)
    })
}

pub(super) fn write_world_and_tags(table: &mut Table, old: &Level, new: &Level) {
    patch::update(table, "world", old.world.as_ref(), new.world.as_ref());
    if old.tags != new.tags {
        patch::set(
            table,
            "tags",
            new.has_label("tags").then(|| Array::from_iter(&new.tags).into()),
        );
    }
}

pub(super) fn write_decoration(table: &mut Table, old: &Level, new: &Level) {
    let by_name = |level: &Level| {
        let mut all = BTreeMap::<String, Vec<Cell>>::new();
        level
            .decoration
            .iter()
            .for_each(|(&cell, name)| all.entry(name.clone()).or_default().push(cell));
        all
    };
    let (old, new) = (by_name(old), by_name(new));
    for name in old.keys().chain(new.keys()).filter(|&name| old.get(name) != new.get(name)) {
        patch::update_table(table, "decoration", |named| {
            patch::set(named, name, new.get(name).map(|own| cells::value(own)))
        });
    }
}
