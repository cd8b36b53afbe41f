//! Levels as text, for other programs and from them.

use gridwright_formats::{Format, Level, Pack};
use gridwright_rules::{Draft, Grid, match3};

/// A Sokoban level as the plain text that other tools and forums use, and any other as a pack.
pub(crate) fn text_of(level: &Level) -> String {
    let mut pack = Pack::default();
    pack.levels.push(level.clone());
    let plain = pack.write(Format::Xsb).text;
    if plain.is_empty() { pack.write(Format::Toml).text } else { plain }
}

/// The levels in `text`: a pack, Sokoban boards, a fumen, or the bare rows of a match-3 board.
pub(crate) fn levels_in(text: &str) -> Result<Vec<Level>, String> {
    let rows: Vec<&str> = text.split_whitespace().collect();
    if text.contains(|symbol: char| symbol == '?' || symbol.is_ascii_lowercase())
        && rows.len() > 1
        && let Ok(board) = Grid::parse(&rows)
    {
        return Ok(vec![Level::new("1", Draft::Match3(match3::Draft::new(board)))]);
    }
    let pack = Pack::parse(text, Format::of_text(text))
        .map_err(|error| format!("The pasted text can't be read: {error}"))?;
    Some(pack.levels)
        .filter(|levels| !levels.is_empty())
        .ok_or_else(|| "The pasted text has no level in it.".into())
}
