//! Tells a collection's boards from the text around them.

use std::ops::Range;

use gridwright_rules::Symbol;
use gridwright_rules::sokoban::Tile;

/// The lines of each board. A row with a typo counts as a row, so that it is reported instead of
/// cutting its board in two.
pub(super) fn find(lines: &[&str]) -> Vec<Range<usize>> {
    let is_clean_at = |index: usize| lines.get(index).is_some_and(|line| is_clean(line));
    let is_row = |index: usize| {
        let line = lines[index].trim();
        let is_enclosed = index > 0 && is_clean_at(index - 1) && is_clean_at(index + 1);
        is_clean_at(index)
            || line.starts_with('#') && (line.ends_with('#') || is_enclosed)
            || is_enclosed && line.ends_with('#')
            || is_encoded(line)
    };
    let mut boards = Vec::new();
    let mut start = 0;
    for end in (0..=lines.len()).filter(|&index| index == lines.len() || !is_row(index)) {
        if is_board(&lines[start..end]) {
            boards.push(start..end);
        }
        start = end + 1;
    }
    boards
}

fn is_symbol(character: char) -> bool {
    Tile::from_symbol(character).is_some()
}

fn is_clean(line: &str) -> bool {
    !line.is_empty() && line.chars().all(is_symbol)
}

/// Whether this is a row that is quoted or run-length encoded, and no title like `#12`.
fn is_encoded(line: &str) -> bool {
    line.chars().all(|c| is_symbol(c) || c.is_ascii_digit() || "|()>".contains(c))
        && line.contains('#')
        && line.ends_with(['#', '|', ')'])
}

/// Whether these rows are a level, and not a rule or a banner.
fn is_board(rows: &[&str]) -> bool {
    let has = |symbols: &[char]| rows.iter().any(|row| row.contains(symbols));
    let is_walled = rows.len() > 2 && has(&['#']) && rows.iter().all(|row| is_clean(row));
    let has_pieces = has(&['@', '+']) && has(&['$', '*']);
    is_walled || has_pieces || has(&['#']) && has(&['@', '$'])
}
