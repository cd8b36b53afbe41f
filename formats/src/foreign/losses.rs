//! Names the parts of a pack that a format has no place for.

use gridwright_rules::counted;

use crate::setup::Setup;
use crate::{Level, Pack};

/// Adds to `left_out` the keys that are in use but that the format can't hold. It checks the keys
/// that only packs have, and those in `others`.
pub(crate) fn note_losses(
    pack: &Pack,
    levels: &[&Level],
    others: &[&str],
    left_out: &mut Vec<String>,
) {
    for key in ["id", "meta", "pinned", "seed", "world", "tags", "decoration"].iter().chain(others)
    {
        let has = |(position, level): &(usize, &&Level)| match *key {
            "id" => level.id != position.to_string(),
            "meta" => level.meta().is_some(),
            "author" => level.author.is_some(),
            "pinned" => !level.pinned.is_empty(),
            "seed" => level.seed.is_some(),
            "notes" => level.notes.is_some(),
            "solution" => level.solution.is_some(),
            "saved_games" => !level.saved_games.is_empty(),
            _ => level.has_label(key),
        };
        let count = (1..).zip(levels).filter(has).count();
        left_out.extend((count > 0).then(|| format!("the `{key}` of {}", counted(count, "level"))));
    }
    left_out.extend(pack.meta().map(|_| "the pack's `meta`".to_owned()));
    let set_up = Setup::KEYS.iter().filter(|key| pack.header.table.contains_key(key));
    left_out.extend(set_up.map(|key| format!("the pack's `{key}`")));
}
