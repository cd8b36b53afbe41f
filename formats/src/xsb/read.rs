use std::sync::Arc;

use gridwright_rules::{Draft, Grid, Problem};

use super::boards;
use crate::level::Origin;
use crate::{Level, Pack, native};

pub(crate) fn read(text: &str) -> Pack {
    let text = text.replace("\r\n", "\n");
    let lines: Vec<&str> = text.split(['\n', '\r']).map(str::trim_end).collect();
    let mut pack = Pack::default();
    let mut read_up_to = 0;
    for board in boards::find(&lines) {
        let title_line = title_line(&lines[read_up_to..board.start]).map(|line| read_up_to + line);
        read_notes(&mut pack, &lines[..title_line.unwrap_or(board.start)], read_up_to);
        let mut level = read_board(pack.levels.len() + 1, &lines[board.clone()], board.start + 1);
        level.title = title_line.map(|line| without_comment_mark(lines[line]).to_owned());
        pack.levels.push(level);
        read_up_to = board.end;
    }
    read_notes(&mut pack, &lines, read_up_to);
    pack
}

fn read_board(position: usize, rows: &[&str], first_line: usize) -> Level {
    let row_lines = (first_line..first_line + rows.len()).map(Some).collect();
    let mut origin = Origin { line: Some(first_line), row_lines, ..Origin::default() };
    let board = Grid::parse(rows).map_err(|error| {
        let line = first_line + usize::from(error.row().unwrap_or(0));
        origin.problems.push(Problem::from(error).on_line(Some(line)));
        origin.table = native::unreadable_sokoban(rows);
    });
    Level {
        draft: board.ok().map(Draft::Sokoban),
        ..Level::unreadable(position.to_string(), origin)
    }
}

/// Which of the lines before a board is its title: the last with text, if that stands apart.
fn title_line(lines: &[&str]) -> Option<usize> {
    let has_text = |line: &&str| !without_comment_mark(line).is_empty();
    let last = lines.iter().rposition(has_text)?;
    let stands_apart = last == 0 || !has_text(&lines[last - 1]);
    (stands_apart && field(lines[last]).is_none()).then_some(last)
}

/// Gives the fields in `lines[start..]` to the level above them, or before any level to the pack.
fn read_notes(pack: &mut Pack, lines: &[&str], start: usize) {
    for (index, line) in lines.iter().enumerate().skip(start) {
        let field = field(line).filter(|(_, value)| !value.is_empty());
        let slot = match (field, pack.levels.last_mut()) {
            (Some((Field::Title, _)), Some(level)) => Some(&mut level.title),
            (Some((Field::Author, _)), Some(level)) => Some(&mut level.author),
            (Some((Field::Solution, _)), Some(level)) => {
                Arc::make_mut(&mut level.origin).solution_line = Some(index + 1);
                Some(&mut level.solution)
            }
            (Some((Field::Title, _)), None) => Some(&mut pack.title),
            (Some((Field::Author, _)), None) => Some(&mut pack.author),
            _ => None,
        };
        match slot.zip(field) {
            Some((slot, (_, value))) => *slot = Some(value.to_owned()),
            None => pack.skipped_lines += usize::from(!without_comment_mark(line).is_empty()),
        }
    }
}

#[derive(Clone, Copy)]
enum Field {
    Title,
    Author,
    Solution,
}

fn field(line: &str) -> Option<(Field, &str)> {
    let (key, value) = without_comment_mark(line).split_once(':')?;
    let field = match key.trim().to_ascii_lowercase().as_str() {
        "title" => Field::Title,
        "author" => Field::Author,
        "solution" => Field::Solution,
        _ => return None,
    };
    Some((field, value.trim()))
}

fn without_comment_mark(line: &str) -> &str {
    line.trim_start().trim_start_matches(';').trim_start()
}
