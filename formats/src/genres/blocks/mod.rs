//! Falling blocks in files.

mod curve;
#[cfg(feature = "foreign")]
mod export;
#[cfg(feature = "foreign")]
pub(crate) mod fumen;
mod keys;
mod pack;
mod values;

use gridwright_rules::Grid;
use gridwright_rules::blocks::{Blocks, Curve, Draft, Kicks, Piece, Tile};
use toml_edit::{Item, TableLike};

use super::GenreFormat;
use crate::table::fields::Fields;
use crate::table::key::Key;
use crate::table::unknown_key::{COUNT_WORDS, LIMIT_WORDS, MOVE_WORDS, UnknownKey};
#[cfg(feature = "foreign")]
use crate::{Level, export::record::Record};

impl GenreFormat for Blocks {
    type PackRules = ();

    const NEAREST_LIMIT: &str = "queue";

    fn format_of(Draft { goals, rules, curve, .. }: &Draft) -> i64 {
        let is_later = goals.has_spins()
            || goals.score.is_some()
            || goals.seconds.is_some()
            || rules.half_turns
            || rules.kicks == Kicks::SrsPlus
            || curve.adapt.is_some()
            || !curve.bursts.is_empty()
            || curve.burst_warning != Curve::default().burst_warning;
        1 + i64::from(is_later)
    }

    fn keys() -> &'static [Key] {
        &*keys::ALL
    }

    fn read_keys(fields: &mut Fields<'_>, board: Option<Grid<Tile>>, (): &()) -> Option<Draft> {
        pack::read(fields, board)
    }

    fn write_keys(table: &mut dyn TableLike, old: &Draft, new: &Draft, _: &Self::PackRules) {
        pack::write(table, old, new);
    }

    fn is_move_limit(key: &UnknownKey<'_>) -> bool {
        key.is(&["pieces"])
            || key.has(&["piece"]) && (key.has(LIMIT_WORDS) || key.has(COUNT_WORDS))
            || key.has(MOVE_WORDS) && key.has(COUNT_WORDS)
    }

    fn key_meant_by(key: &UnknownKey<'_>) -> Option<&'static str> {
        match key.name.as_str() {
            "queue" | "pieces" | "sequence" | "next" if is_queue(key.item) => Some("queue"),
            "curve" if key.item.is_table_like() => Some("curve"),
            "lockdelay" => Some("curve.lock_delay"),
            "lockresets" => Some("curve.lock_resets"),
            _ => None,
        }
    }

    #[cfg(feature = "foreign")]
    const FIELD_NAMES: &[(&str, &[&str])] = &[
        ("queue", &["queue", "pieces", "sequence"]),
        ("goals.lines", &["lines", "targetlines", "linegoal"]),
    ];

    #[cfg(feature = "foreign")]
    fn export(draft: &Draft, level: &Level, record: &mut Record) {
        export::write(draft, level, record);
    }
}

/// Whether a value is text, or a list of texts, with no letters but those that a queue can have.
fn is_queue(item: &Item) -> bool {
    let are_pieces = |text: &str| {
        text.chars().all(|c| Piece::from_letter(c).is_some() || !c.is_alphabetic() || c == 'p')
    };
    item.as_str().is_some_and(are_pieces)
        || item
            .as_array()
            .is_some_and(|list| list.iter().all(|piece| piece.as_str().is_some_and(are_pieces)))
}
