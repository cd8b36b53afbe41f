use gridwright_rules::sokoban::{Sokoban, Tile};
use gridwright_rules::{Draft, Genre, Grid};

use super::lines::{is_comment_end, is_comment_start};
use crate::foreign::{note_losses, one_line, sokoban_levels};
use crate::{Format, Legend, Pack, Written};

const MOVES_A_LINE: usize = 70;

pub(in crate::foreign) fn write(pack: &Pack, format: Format) -> Written {
    let mut left_out = Vec::new();
    let levels = sokoban_levels(pack, &mut left_out, board_text);
    let mut parts = vec![
        field("Collection", &pack.title) + &field("Author", &pack.author) + &comment(&pack.notes),
    ];
    for (level, board) in &levels {
        let mut text = format!(
            "{board}{}{}{}",
            field("Title", &level.title),
            field("Author", &level.author),
            comment(&level.notes)
        );
        if format == Format::Sok {
            text.extend(level.solution.iter().map(|moves| game("Solution", moves)));
            let title = |title: &Option<String>| {
                format!("Saved game: {}", one_line(title.as_deref().unwrap_or_default()))
            };
            text.extend(
                level
                    .saved_games
                    .iter()
                    .map(|saved| game(title(&saved.title).trim_end(), &saved.moves)),
            );
        } else {
            text += &field("Solution", &level.solution);
        }
        // With nothing between them, two boards that are each short of a level would be read as one.
        let is_whole = matches!(&level.draft, Some(Draft::Sokoban(board)) if Sokoban::validate(board).puzzle.is_some());
        if text.len() == board.len() && !is_whole {
            text += "Title:\n";
        }
        parts.push(text);
    }
    parts.retain(|part| !part.is_empty());
    let written: Vec<_> = levels.iter().map(|(level, _)| *level).collect();
    note_losses(
        pack,
        &written,
        if format == Format::Sok { &[] } else { &["saved_games"] },
        &mut left_out,
    );
    Written { text: parts.join("\n"), levels: written.len(), left_out }
}

/// Readers drop spaces around a board, so floor is spelt out where they would get another one.
fn board_text(board: &Grid<Tile>) -> Result<String, &'static str> {
    let spellings: [fn(&String) -> String; 2] =
        [|row| row.trim_end().into(), |row| row.replace(' ', "-")];
    let mut texts = spellings
        .into_iter()
        .map(|spelt| board.rows().iter().map(|row| spelt(row) + "\n").collect::<String>());
    let reads_back = |text: &String| {
        let levels =
            super::read(text, &Legend::default()).map(|pack| pack.levels).unwrap_or_default();
        !text.contains("\n\n")
            && matches!(&levels[..], [level] if matches!(&level.draft, Some(Draft::Sokoban(read)) if read == board))
    };
    texts.find(reads_back).ok_or("has too little in it to be told from plain text")
}

/// A field takes one line, so that no title can pass for a board.
fn field(key: &str, value: &Option<String>) -> String {
    value
        .as_ref()
        .filter(|value| !value.is_empty())
        .map(|value| format!("{key}: {}\n", one_line(value)))
        .unwrap_or_default()
}

fn comment(notes: &Option<String>) -> String {
    let line = |line: &str| {
        let line = line.split('\t').map(one_line).collect::<Vec<_>>().join("\t");
        format!(
            "{}{line}\n",
            if is_comment_start(&line) && !line.starts_with(';') || is_comment_end(&line) {
                ";"
            } else {
                ""
            }
        )
    };
    notes
        .as_ref()
        .map(|notes| {
            format!("Comment:\n{}Comment-End:\n", notes.lines().map(line).collect::<String>())
        })
        .unwrap_or_default()
}

fn game(title: &str, moves: &str) -> String {
    let mut text = format!("\n{title}\n");
    let mut length = 0;
    let mut letters = moves.chars().filter(|c| "lurdLURD0123456789()*[]{}".contains(*c)).peekable();
    while let Some(letter) = letters.next() {
        text.push(letter);
        length += 1;
        // A line of counts alone would not be seen as moves, so none starts with one.
        if length >= MOVES_A_LINE && letters.peek().is_some_and(char::is_ascii_alphabetic) {
            text.push('\n');
            length = 0;
        }
    }
    text + "\n"
}
