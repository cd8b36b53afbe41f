//! Converts levels to and from the text on the clipboard.

use gridwright_formats::{Format, Level, Pack};
use gridwright_rules::{AnyDraft, AnyGenre, with_any_genre};

use crate::catalogue;
use crate::commands::PlainText;
use crate::genre_traits::Editable;

/// The keys that no plain text loses. Pasting gives a level a new number as its id.
const BASIC_KEYS: [&str; 3] = ["id", "genre", "board"];

/// Whole levels as text: one alone in its genre's plain format if that loses nothing, and otherwise as a
/// pack that has the rules of `header`.
pub(crate) fn text_of(levels: &[Level], header: &Pack) -> String {
    let whole = written(levels.to_vec(), header.with_only_rules(), Format::Toml);
    let [level] = levels else { return whole };
    let plain = level.any_draft().and_then(|draft| catalogue::plain_text_of(draft.genre()));
    plain
        .filter(|&plain| has_only_keys_of(&whole, plain))
        .map(|plain| plain_text_of(levels, plain))
        .filter(|text| reads_back(text, level))
        .unwrap_or(whole)
}

/// Pasted text without the word "Solution" and the quotes that moves often come with.
pub(crate) fn moves_in(text: &str) -> &str {
    let text = text.trim();
    let labelled =
        text.split_at_checked(8).filter(|(word, _)| word.eq_ignore_ascii_case("solution"));
    labelled
        .map_or(text, |(_, rest)| rest.trim_start_matches([':', '=', ' ']))
        .trim()
        .trim_matches(['"', '\''])
}

/// Levels as other tools and forums write them. The text is empty if the format can hold no board.
pub(crate) fn plain_text_of(levels: &[Level], plain: PlainText) -> String {
    written(levels.to_vec(), Pack::default(), plain.format)
}

fn written(levels: Vec<Level>, mut pack: Pack, format: Format) -> String {
    pack.levels = levels;
    pack.write(format).text
}

/// Whether a pack of one level has no comment, and no key that the plain format lacks.
fn has_only_keys_of(pack: &str, plain: PlainText) -> bool {
    let table: toml::Table = pack.parse().unwrap_or_default();
    let level = table.get("level").and_then(|levels| levels.get(0)?.as_table());
    let has_comment = pack.lines().any(|line| line.trim_start().starts_with('#'));
    let fits = |key: &str| BASIC_KEYS.contains(&key) || plain.keys.contains(&key);
    !has_comment && level.is_some_and(|level| level.keys().all(|key| fits(key)))
}

/// Whether reading the text gives the same level, and its id is only a number, which need not be kept.
fn reads_back(plain: &str, level: &Level) -> bool {
    let read = Pack::parse(plain, Format::of_text(plain)).unwrap_or_default().levels.pop();
    read.is_some_and(|mut read| {
        read.id.clone_from(&level.id);
        read == *level && level.id.parse::<usize>().is_ok()
    })
}

/// Reads pasted levels for the pack `header`. The text may be in any file format, or in a form that
/// a genre recognises. With the levels comes a message, if some of the text could not be read.
pub(crate) fn levels_in(text: &str, header: &Pack) -> Result<(Vec<Level>, Option<String>), String> {
    let bare_board = |genre: &AnyGenre| -> Option<Box<dyn AnyDraft>> {
        with_any_genre!(*genre, |G| Some(Box::new(G::parse_pasted(text)?)))
    };
    if let Some(mut draft) = AnyGenre::ALL.iter().find_map(bare_board) {
        header.hand_down_rules(&mut *draft);
        return Ok((vec![Level::of("1", draft)], None));
    }
    let parse = |text: &str, format| {
        Pack::parse(text, format).map_err(|error| format!("The pasted text can't be read: {error}"))
    };
    let format = Format::of_text(text);
    // Bare `[[level]]` tables have no pack's rules of their own, so they take this pack's.
    let rules = header.with_only_rules();
    let is_bare = text.trim_start().starts_with("[[level]]");
    let above = if is_bare { rules.write(Format::Toml).text } else { String::new() };
    let pack = parse(&format!("{above}{text}"), format).or_else(|_| parse(text, format))?;
    let remark = pack.problems().first().map(|problem| format!("Pasted, but {}.", problem.message));
    let mut levels = pack.levels;
    if format == Format::Toml {
        // Writing the levels and reading them back drops the policy of the pack that they came in.
        levels = parse(&written(levels, rules, format), format)?.levels;
    }
    if levels.is_empty() {
        return Err("The pasted text has no level in it.".into());
    }
    Ok((levels, remark))
}
