//! The `skin` table.

use std::collections::BTreeMap;

use gridwright_rules::{Code, Cutout, Pictures, Skin};
use toml_edit::{Array, InlineTable, Item, TableLike, Value};

use crate::table::fields::Fields;
use crate::table::key::{Key, Shape};
use crate::table::patch::{self, headed_table};

const MAX_PICTURES: usize = 10_000;
/// The keys of [`Pictures::Facing`], in its order.
const WAYS: [&str; 4] = ["left", "up", "right", "down"];
const FORMS: &str = "[column, row], an image's name, a list of those, `{ joins = … }`, or a table of `left`, `up`, `right` and `down`";

pub(super) fn key() -> Key {
    let members = [
        Key::new("image", Shape::Text).described("The sprite sheet, a PNG file."),
        Key::new("tile_size", Shape::Integer.or(Shape::pair(Shape::Integer))),
        Key::new("margin", Shape::AMOUNT),
        Key::new("spacing", Shape::AMOUNT),
        Key::new("smooth", Shape::Flag),
        Key::new("tiles", Shape::OpenTable).described("Each tile's pictures, by its name."),
        Key::new("decorations", Shape::OpenTable),
    ];
    Key::table("skin", members).described("The game's own art.").later()
}

/// Whether this is an attempt at a skin, and not a game's own data.
pub(super) fn is_meant(item: &Item) -> bool {
    ["tiles", "decorations", "tile_size"].iter().any(|key| item.get(key).is_some())
}

/// As much of the skin as can be read.
pub(super) fn read(pack: &mut Fields<'_>) -> Option<Skin> {
    let mut found = None;
    pack.table(&key(), |own| {
        let skin: &mut Skin = found.insert(Skin::default());
        (skin.image, skin.is_smooth) = (own.text("image"), own.flag("smooth") == Some(true));
        let size =
            own.value("tile_size", "a number of pixels from 1, or [width, height]", |item| {
                let value = item.as_value()?;
                numbers(value)
                    .or(number(value).map(|side| [side; 2]))
                    .filter(|size| !size.contains(&0))
            });
        skin.tile_size = size.unwrap_or(skin.tile_size);
        [skin.margin, skin.spacing] = ["margin", "spacing"].map(|key| {
            own.value(key, "a number of pixels", |item| number(item.as_value()?)).unwrap_or(0)
        });
        [skin.tiles, skin.decorations] = ["tiles", "decorations"].map(|key| read_named(own, key));
        let mut cutouts =
            skin.tiles.values().chain(skin.decorations.values()).flat_map(Pictures::cutouts);
        if cutouts.any(|cutout| matches!(cutout, Cutout::OnSheet(_))) && !own.has("tile_size") {
            own.report(
                Code::BadValue,
                "image",
                "`tile_size` is missing, so it is taken to be 16".into(),
            );
        }
    });
    found
}

fn read_named(skin: &mut Fields<'_>, key: &str) -> BTreeMap<String, Pictures> {
    let (mut all, mut count) = (BTreeMap::new(), 0);
    skin.open_table(key, |own| {
        for (name, _) in own.table_like().iter() {
            let found = own.value(name, FORMS, |item| pictures(&item.clone().into_value().ok()?));
            count += found.as_ref().map_or(1, |own| own.cutouts().len());
            if count > MAX_PICTURES {
                return own.report(
                    Code::BadValue,
                    name,
                    format!("`{key}` may have {MAX_PICTURES} pictures"),
                );
            }
            all.extend(found.map(|found| (name.to_owned(), found)));
        }
    });
    all
}

fn number<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    value.as_integer()?.try_into().ok()
}

fn numbers<T: TryFrom<i64>, const N: usize>(value: &Value) -> Option<[T; N]> {
    value.as_array()?.iter().map(number).collect::<Option<Vec<T>>>()?.try_into().ok()
}

fn cutout(value: &Value) -> Option<Cutout> {
    match value {
        Value::String(file) => Some(Cutout::Image(file.value().clone())),
        Value::InlineTable(table) if table.len() == 2 => {
            Some(Cutout::Area(table.get("image")?.as_str()?.into(), numbers(table.get("area")?)?))
        }
        _ => numbers(value).map(Cutout::OnSheet),
    }
}

fn cutouts(value: &Value) -> Option<Vec<Cutout>> {
    value.as_array().filter(|list| !list.is_empty())?.iter().map(cutout).collect()
}

fn pictures(value: &Value) -> Option<Pictures> {
    let table = value.as_inline_table();
    let joined = || {
        let joins = table.filter(|table| table.len() == 1)?.get("joins")?;
        let listed = || Some(Pictures::Joined(cutouts(joins)?.try_into().ok()?));
        numbers(joins).map(Pictures::joined_block).or_else(listed)
    };
    let facing = || {
        let table = table.filter(|table| table.len() == WAYS.len())?;
        let all: Option<Vec<_>> = WAYS.iter().map(|way| cutout(table.get(way)?)).collect();
        Some(Pictures::Facing(all?.try_into().ok()?))
    };
    cutout(value)
        .map(Pictures::one)
        .or_else(|| cutouts(value).map(Pictures::Variants))
        .or_else(joined)
        .or_else(facing)
}

fn list(numbers: impl IntoIterator<Item = impl Into<i64>>) -> Value {
    numbers.into_iter().map(Into::<i64>::into).collect::<Array>().into()
}

fn cutout_value(cutout: &Cutout) -> Value {
    match cutout {
        Cutout::OnSheet(place) => list(*place),
        Cutout::Image(file) => file.into(),
        Cutout::Area(file, area) => {
            InlineTable::from_iter([("image", file.into()), ("area", list(*area))]).into()
        }
        _ => Array::new().into(),
    }
}

fn pictures_value(pictures: &Pictures) -> Value {
    let each = pictures.cutouts().iter().map(cutout_value);
    let joins = |value: Value| InlineTable::from_iter([("joins", value)]).into();
    match (pictures, pictures.cutouts()) {
        (_, [only]) => cutout_value(only),
        (_, [first @ Cutout::OnSheet(corner), ..])
            if *pictures == Pictures::joined_block(*corner) =>
        {
            joins(cutout_value(first))
        }
        (Pictures::Joined(_), _) => joins(each.collect::<Array>().into()),
        (Pictures::Facing(_), _) => InlineTable::from_iter(WAYS.into_iter().zip(each)).into(),
        _ => each.collect::<Array>().into(),
    }
}

/// Changes the pack's table, which now reads as `old`, so that it reads as `new`. Entries that could not
/// be read stay.
pub(crate) fn write(pack: &mut dyn TableLike, old: Option<&Skin>, new: Option<&Skin>) {
    let Some(new) = new else { return drop(old.and_then(|_| pack.remove("skin"))) };
    let plain = Skin::default();
    let old = old.unwrap_or(&plain);
    headed_table(pack, "skin", |table| {
        patch::update(table, "image", old.image.as_ref(), new.image.as_ref());
        if old.tile_size != new.tile_size || old != new && !table.contains_key("tile_size") {
            let [width, height] = new.tile_size.map(i64::from);
            patch::set(
                table,
                "tile_size",
                Some(if width == height { width.into() } else { list(new.tile_size) }),
            );
        }
        let pixels = |count: u16| (count > 0).then_some(i64::from(count));
        patch::update(table, "margin", pixels(old.margin), pixels(new.margin));
        patch::update(table, "spacing", pixels(old.spacing), pixels(new.spacing));
        patch::update(
            table,
            "smooth",
            old.is_smooth.then_some(true),
            new.is_smooth.then_some(true),
        );
        for (key, old, new) in
            [("tiles", &old.tiles, &new.tiles), ("decorations", &old.decorations, &new.decorations)]
        {
            headed_table(table, key, |named| {
                for name in
                    old.keys().chain(new.keys()).filter(|&name| old.get(name) != new.get(name))
                {
                    patch::set(named, name, new.get(name).map(pictures_value));
                }
            });
        }
    });
}
