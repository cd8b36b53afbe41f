//! What the records of a pack and of each level hold, apart from what a genre adds.

use gridwright_rules::with_draft;

use super::record::{Record, TooLarge};
use super::setup;
use crate::genres::{DEFAULT_GENRE, GenreFormat};
use crate::spelling::simplified;
use crate::{Field, Legend, Level, Pack};

const VERSION: u32 = 1;

/// Each board symbol that the legend replaces, with the game's own letter for it. One legend serves
/// the whole pack, so a name in it stands for the symbol that it has in the default genre.
pub(super) fn letters(legend: &Legend) -> Result<Vec<(char, char)>, String> {
    let named = |name| DEFAULT_GENRE.usual_tiles().named(&simplified(name)).map(|tile| tile.symbol);
    let mut letters = Vec::new();
    for (own, meaning) in &legend.0 {
        let symbol = meaning.parse().ok().or_else(|| named(meaning));
        letters.push(symbol.zip(own.parse().ok()).ok_or_else(|| {
            format!(
                "the legend's {own}={meaning} is not a letter for a tile or a symbol, like W=wall"
            )
        })?);
    }
    Ok(letters)
}

pub(super) fn of_pack(pack: &Pack, levels: usize, is_y_up: bool) -> Result<Record, TooLarge> {
    let mut record = Record::new(None);
    record.put("export_version", VERSION);
    record.put_labels(&pack.title, &pack.author);
    record.put("y_up", is_y_up);
    record.put("level_count", levels);
    setup::put_pack(&mut record, pack);
    record.put_meta(pack.meta()).map(|()| record)
}

/// `None` for a level without a draft.
pub(super) fn of_level(
    level: &Level,
    is_y_up: bool,
    letters: &[(char, char)],
    fields: &[(&Field, String)],
) -> Option<Result<Record, TooLarge>> {
    let draft = level.any_draft()?;
    let lettered = |symbol| {
        letters.iter().find(|&&(own, _)| own == symbol).map_or(symbol, |&(_, letter)| letter)
    };
    let mut rows: Vec<String> =
        draft.rows().iter().map(|row| row.chars().map(lettered).collect()).collect();
    if is_y_up {
        rows.reverse();
    }
    let mut record = Record::new(is_y_up.then_some(rows.len() as u16));
    record.put("id", level.id.as_str());
    record.put_labels(&level.title, &level.author);
    setup::put_labels(&mut record, level);
    record.put("genre", draft.genre().name());
    record.put("width", rows.first().map_or(0, |row| row.chars().count()));
    record.put("height", rows.len());
    record.put("rows", rows);
    with_draft!(draft, |own: G| G::export(own, level, &mut record));
    setup::put_par(&mut record, level);
    setup::put_decoration(&mut record, level, draft.size());
    let mut meta = level.meta().unwrap_or_default();
    setup::put_fields(&mut record, fields, &mut meta);
    Some(record.put_meta(Some(meta)).map(|()| record))
}
