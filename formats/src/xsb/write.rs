use gridwright_rules::{Draft, counted};

use super::boards;
use crate::{Level, Pack, Written};

pub(crate) fn write(pack: &Pack) -> Written {
    let mut text = field("Title", &pack.title) + &field("Author", &pack.author);
    let mut left_out = Vec::new();
    let mut written: Vec<&Level> = Vec::new();
    for level in &pack.levels {
        match board_text(level) {
            Ok(board) => {
                text += if text.is_empty() { "" } else { "\n" };
                text += &board;
                text += &field("Title", &level.title);
                text += &field("Author", &level.author);
                text += &field("Solution", &level.solution);
                written.push(level);
            }
            Err(cause) => left_out.push(format!("level {:?}, which {cause}", level.id)),
        }
    }

    let renamed =
        (1..).zip(&written).filter(|(position, level)| level.id != usize::to_string(position));
    let with_meta = written.iter().filter(|level| level.meta().is_some());
    for (what, count) in [("id", renamed.count()), ("meta", with_meta.count())] {
        left_out
            .extend((count > 0).then(|| format!("the `{what}` of {}", counted(count, "level"))));
    }
    left_out.extend(pack.meta().map(|_| "the pack's `meta`".to_owned()));
    Written { text, left_out }
}

fn board_text(level: &Level) -> Result<String, &'static str> {
    let rows = match &level.draft {
        Some(Draft::Sokoban(board)) => board.rows(),
        Some(_) => return Err("is not Sokoban"),
        None => return Err("could not be read"),
    };
    // Readers drop spaces at a line's end, so floor is spelt out where that would shrink the board.
    let ends_in_floor = rows.iter().all(|row| row.ends_with(' '));
    let spelt = |row: &String| match row.trim_end() {
        trimmed if trimmed.is_empty() || ends_in_floor => row.replace(' ', "-"),
        trimmed => trimmed.to_owned(),
    };
    let rows: Vec<String> = rows.iter().map(spelt).collect();
    let lines: Vec<&str> = rows.iter().map(String::as_str).collect();
    if boards::find(&lines).is_empty() {
        return Err("has too little in it to be told from plain text");
    }
    Ok(rows.join("\n") + "\n")
}

/// A field takes one line, so that no title can pass for a board.
fn field(key: &str, value: &Option<String>) -> String {
    let line = |value: &String| format!("{key}: {}\n", value.replace(char::is_control, " "));
    value.as_ref().filter(|value| !value.is_empty()).map(line).unwrap_or_default()
}
