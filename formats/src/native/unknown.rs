//! Reports the unknown keys of a pack or a level, as errors or as warnings.

use gridwright_rules::{AnyGenre, Code, Problem};

use toml_edit::Item;

use super::intent::Intent;
use super::keys::{is_label, is_later_common_key};
use crate::genres::{first_genres, is_later_key};
use crate::spelling::probably_meant;
use crate::table::fields::{Fields, advice};

/// Each unknown key is compared with every known key, which would take too long for a large table
/// of data.
const MAX_KEYS: usize = 1000;

/// Reports the keys that are not `known`, in a level of `genre` or else in the pack. Returns false
/// if one of them is a misspelt key that changes the game, so that what was read is not what the
/// designer meant.
pub(super) fn report(fields: &mut Fields<'_>, known: &[&str], genre: Option<AnyGenre>) -> bool {
    for (key, cause) in fields.foreign.clone() {
        let message = format!(
            "unknown key `{key}`; it plays no part, since as Gridwright's key it would be wrong: {cause}"
        );
        fields.report(Code::UnknownKey, &key, message);
    }
    let unknown: Vec<_> = fields.unknown(known).take(MAX_KEYS + 1).collect();
    if let Some(&(key, _)) = unknown.get(MAX_KEYS) {
        let message = format!(
            "there are more than {MAX_KEYS} unknown keys here; the game's own data goes in `meta`"
        );
        fields.problems.push(Problem::new(Code::UnknownRule, message).on_line(fields.line(key)));
        return true;
    }
    let is_later = |name: &str| {
        is_later_common_key(name)
            || first_genres()
                .any(|own| genre.is_none_or(|genre| genre == own) && is_later_key(own, name))
    };
    let first_known = Vec::from_iter(known.iter().copied().filter(|name| !is_later(name)));
    let mut is_as_meant = true;
    for (key, item) in unknown {
        let mut judgement = Judgement::of(fields, (key, item), known, genre, true);
        // What was a warning in format 1 stays one there.
        if fields.is_first_format && judgement.code == Code::UnknownRule {
            let first = Judgement::of(fields, (key, item), &first_known, genre, false);
            if first.code == Code::UnknownKey {
                fields.foreign.push((key.to_owned(), judgement.advice.clone()));
                judgement = Judgement { advice: judgement.advice, ..first };
            } else {
                judgement = first;
            }
        }
        is_as_meant &= judgement.is_as_meant;
        fields.report(judgement.code, key, format!("unknown key `{key}`; {}", judgement.advice));
    }
    is_as_meant
}

/// What to make of one unknown key.
struct Judgement {
    code: Code,
    advice: String,
    is_as_meant: bool,
}

impl Judgement {
    fn of(
        fields: &Fields<'_>,
        (key, item): (&str, &Item),
        known: &[&str],
        genre: Option<AnyGenre>,
        has_later_keys: bool,
    ) -> Self {
        let misspelt = probably_meant(key, known);
        let is_rule =
            misspelt.is_some_and(|key| key != "level" && !fields.has(key) && !is_label(key));
        match Intent::of(key, item, genre, has_later_keys) {
            // The key may be the game's own data after all, so the level keeps its draft.
            Some(intent) if !is_rule || !matches!(intent, Intent::Rule(_)) => Self {
                code: Code::UnknownRule,
                advice: intent.advice(known.contains(&"board")),
                is_as_meant: true,
            },
            _ => Self {
                code: if is_rule { Code::UnknownRule } else { Code::UnknownKey },
                advice: advice(misspelt, known),
                is_as_meant: !is_rule || misspelt == Some("check"),
            },
        }
    }
}
