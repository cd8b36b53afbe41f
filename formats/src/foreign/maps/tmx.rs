//! Writes a level as a Tiled map, with a tileset of its genre's tiles.

use gridwright_rules::{AnyDraft, TileLayer, with_draft};

use super::keys::is_key_of;
use super::tileset::MapTileset;
use crate::foreign::xml::{escaped, is_unwritable};
use crate::genres::{GenreFormat, all_pack_keys};
use crate::{Level, Pack, Written, native};

/// A layer of the level as CSV, unless it is a further sheet with nothing on it.
fn layer_csv(draft: &dyn AnyDraft, layer: TileLayer, tileset: &MapTileset) -> Option<String> {
    let (table, sheet) = (draft.tiles(), layer.sheet);
    let in_sheet = table.tiles().iter().filter(|stack| stack.layer.sheet == sheet);
    // A map can leave a cell empty, so a symbol that means no more than that needs no tile.
    let drawn =
        in_sheet.filter(|stack| stack.symbol != sheet.nothing || *stack == table.bare_ground());
    let numbers: Vec<(char, String)> = drawn
        .filter_map(|stack| {
            let part = table.parts(stack).find(|part| part.layer == layer)?;
            let index = tileset.tiles.iter().position(|tile| tile.name == part.name)?;
            Some((stack.symbol, (index + 1).to_string()))
        })
        .collect();
    let number = |symbol| {
        numbers.iter().find(|(own, _)| *own == symbol).map_or("0", |(_, number)| number.as_str())
    };
    let csv = |row: &String| row.chars().map(number).collect::<Vec<_>>().join(",");
    let mut plain = draft.to_owned();
    // A script has several characters for one stack, such as a capital and a small letter.
    for cell in draft.cells().filter(|&cell| {
        sheet.is_board() && table.with_symbol(sheet, draft.symbol(sheet, cell)).is_none()
    }) {
        if let Some(stack) =
            table.tiles().iter().find(|stack| table.parts(stack).eq(draft.tiles_at(cell)))
        {
            plain.erase(cell);
            plain.set_symbol(sheet, cell, stack.symbol);
        }
    }
    let rows = plain.sheet_rows(sheet)?;
    Some(rows.iter().filter(|row| !row.is_empty()).map(csv).collect::<Vec<_>>().join(",\n"))
}

/// The keys of a pack's TOML, and whether that TOML has comments.
fn keys(pack: &Pack) -> (toml::Table, bool) {
    let text = native::write(pack);
    let keys: toml::Table = text.parse().unwrap_or_default();
    // Only its comments are lost when the text is read and written again.
    let has_comments = text.matches('#').count() > keys.to_string().matches('#').count();
    (keys, has_comments)
}

/// The keys of a level as it would be saved alone.
fn level_keys(level: Level) -> (toml::Table, bool) {
    let mut pack = Pack::default();
    pack.levels.push(level);
    let (all, has_comments) = keys(&pack);
    let own = all.get("level").and_then(|levels| levels.get(0)?.as_table().cloned());
    (own.unwrap_or_default(), has_comments)
}

/// Describes the parts of the pack and the level that a map has no place for.
fn losses(pack: &Pack, level: &Level, draft: &dyn AnyDraft) -> Vec<String> {
    let mut alone = Pack { header: pack.header.clone(), ..Pack::default() };
    (alone.title, alone.author, alone.notes) =
        (pack.title.clone(), pack.author.clone(), pack.notes.clone());
    let ((header, has_comments), (own, has_own_comments)) =
        (keys(&alone), level_keys(level.clone()));
    // The pack's rules are written as the level's own.
    let of_pack = header
        .keys()
        .filter(|key| !(*key == "format" || all_pack_keys().any(|own| own.name == *key)))
        .map(|key| match key.as_str() {
            "check" => "the pack's policy, in its `check` table".to_owned(),
            _ => format!("the pack's `{key}`"),
        });
    let of_level = own.keys().filter(|key| !is_sheet(key, draft) && !is_key_of(draft.genre(), key));
    let has_unwritable =
        own.values().filter_map(toml::Value::as_str).any(|text| text.contains(is_unwritable));
    of_pack
        .chain(of_level.map(|key| match level.has_label(key) {
            true => format!("the level's `{key}`"),
            false => format!("the level's unknown key `{key}`"),
        }))
        .chain((has_comments || has_own_comments).then(|| "the comments".into()))
        .chain(has_unwritable.then(|| "control characters, which XML can't hold".into()))
        .collect()
}

fn is_sheet(key: &str, draft: &dyn AnyDraft) -> bool {
    draft.tiles().sheets().iter().any(|sheet| sheet.key == key)
}

/// The level's keys, except for its sheets, as the map's properties. A table is written as TOML
/// text.
fn properties(level: &Level, draft: &dyn AnyDraft) -> String {
    // A level without its origin spells out the rules that it inherited from its pack.
    let (mut table, _) = level_keys(Level { origin: Default::default(), ..level.clone() });
    table.retain(|key, _| !is_sheet(key, draft) && !level.has_label(key));
    let (own, _) = level_keys(level.clone());
    table.extend(own.into_iter().filter(|(key, _)| key == "meta" || key == "check"));
    let text = |key: &str, value: &toml::Value| {
        value.as_str().filter(|_| key != "seed").map_or_else(|| value.to_string(), str::to_owned)
    };
    table
        .iter()
        .map(|(key, value)| {
            format!(
                "  <property name=\"{}\" value=\"{}\"/>\n",
                escaped(key),
                escaped(&text(key, value))
            )
        })
        .collect()
}

pub(in crate::foreign) fn write(pack: &Pack) -> Written {
    let refusal = |level: &Level| with_draft!(level.any_draft()?, |own: G| G::map_refusal(own));
    let first = pack.levels.iter().enumerate().find_map(|(index, level)| {
        Some((index, level, level.any_draft().filter(|_| refusal(level).is_none())?))
    });
    let others = pack
        .levels
        .iter()
        .enumerate()
        .filter(|&(index, _)| first.is_none_or(|(first, ..)| first != index));
    let mut left_out: Vec<String> = others
        .map(|(_, level)| match refusal(level) {
            Some(cause) => format!("level {:?}, which {cause}", level.id),
            None => format!("level {:?}, since a map holds one level that can be read", level.id),
        })
        .collect();
    let Some((_, level, draft)) = first else {
        return Written { text: String::new(), levels: 0, left_out };
    };
    left_out.extend(losses(pack, level, draft));

    let (tileset, rows) = (MapTileset::of_level(draft), draft.rows());
    let MapTileset { file, side, tiles } = &tileset;
    let (width, count) = (rows.first().map_or(0, |row| row.chars().count()), tiles.len());
    let (size, tile_size) = (
        format!("width=\"{width}\" height=\"{}\"", rows.len()),
        format!("tilewidth=\"{side}\" tileheight=\"{side}\""),
    );
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text += &format!(
        "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" {size} {tile_size} infinite=\"0\">\n"
    );
    text += &format!(" <properties>\n{} </properties>\n", properties(level, draft));
    text += &format!(
        " <tileset firstgid=\"1\" name=\"{}\" {tile_size} tilecount=\"{count}\" columns=\"{count}\">\n",
        draft.genre().name()
    );
    text += &format!(
        "  <image source=\"{file}\" width=\"{}\" height=\"{side}\"/>\n",
        count * usize::from(*side)
    );
    text.extend(
        tiles
            .iter()
            .enumerate()
            .map(|(id, tile)| format!("  <tile id=\"{id}\" type=\"{}\"/>\n", escaped(&tile.name))),
    );
    text += " </tileset>\n";
    let layers = draft.tiles().layers().iter().filter(|layer| layer.sheet.is_written);
    let layers = layers.filter_map(|&layer| Some((layer.name, layer_csv(draft, layer, &tileset)?)));
    for (id, (name, csv)) in (1..).zip(layers) {
        text += &format!(
            " <layer id=\"{id}\" name=\"{name}\" {size}>\n  <data encoding=\"csv\">\n{csv}\n</data>\n </layer>\n"
        );
    }
    Written { text: text + "</map>\n", levels: 1, left_out }
}
