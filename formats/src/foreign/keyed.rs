//! Makes a level from the keys and rows that another program's file gives.

use std::sync::Arc;

use gridwright_rules::{Code, Problem, listed_cells};
use toml::{Table, Value};

use crate::level::Origin;
use crate::{Level, conflict, native};

/// Stands for two tiles that can't share a cell. No board has this symbol, so it is reported.
pub(crate) const CLASH: char = '!';

/// Reads the keys as a pack's level would be read, so that they are checked in the same way.
pub(crate) fn level(keys: &Table, layers: &Table, line: Option<usize>) -> Level {
    let rows = |rows: &Value| {
        rows.as_array().into_iter().flatten().map(|row| format!("  {row},\n")).collect::<String>()
    };
    let mut text = String::from("[[level]]\n");
    text.extend(
        keys.iter()
            .map(|(key, value)| format!("{} = {value}\n", toml_edit::Key::new(key).display_repr())),
    );
    text.extend(layers.iter().map(|(key, value)| format!("{key} = [\n{}]\n", rows(value))));
    let mut level = conflict::check(&text)
        .and_then(|()| native::read(&text, &text))
        .ok()
        .and_then(|mut pack| pack.levels.pop())
        .unwrap_or_else(|| {
            let problems =
                vec![Problem::new(Code::BadValue, "the level's fields can't be held in a pack")];
            Level::unreadable("1".into(), Origin { problems, ..Origin::default() })
        });
    let origin = Arc::make_mut(&mut level.origin);
    (origin.line, origin.solution_line, origin.row_lines) = (None, None, Vec::new());
    origin.key_lines.clear();
    for problem in &mut origin.problems {
        (problem.line, problem.column) = (line, None);
        if problem.message.starts_with(&format!("{:?} at", CLASH)) {
            problem.message = format!(
                "two things that can't share a cell are at {}",
                listed_cells(&problem.cells)
            );
        }
    }
    level
}
