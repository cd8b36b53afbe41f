//! A run's results, for people. The styles are dropped unless they go to a terminal.

use anstyle::{AnsiColor, Style};
use gridwright_check::{Note, Record, Verdict};
use gridwright_formats::Level;
use gridwright_rules::counted;

use super::Detail;
use super::findings::UNKNOWN_ADVICE;
use super::phrases::{name, skipped, summary, worlds};
use crate::genres::for_genre_of;
use crate::shared::run::Run;
use crate::shared::status::Status;
use crate::shared::text::{place, printable};

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const FAINT: Style = Style::new().dimmed();
/// The maximum number of a board's columns and rows to show.
const WINDOW: [usize; 2] = [72, 14];

pub(super) fn text(run: &Run, detail: Detail) -> String {
    let mut lines = Vec::new();
    for (index, record) in run.results.levels.iter().enumerate() {
        if detail == Detail::Problems
            && record.verdict == Verdict::Solvable
            && record.problems.is_empty()
        {
            continue;
        }
        let style = match record.verdict {
            Verdict::Solvable => GOOD,
            Verdict::Unknown => DOUBTFUL,
            Verdict::Unsolvable | Verdict::Invalid => BAD,
        };
        let summary = if record.summary.is_empty() {
            String::new()
        } else {
            format!(" ({})", printable(&record.summary))
        };
        lines.push(format!(
            "{}: {}: {style}{}{style:#}{summary}",
            printable(&place(&record.file, record.line)),
            printable(&name(record)),
            record.verdict.name()
        ));
        let facts = record
            .solution
            .clone()
            .filter(|_| detail == Detail::Solutions)
            .into_iter()
            .chain(for_genre_of!(record, remark(record)));
        let playtest = run.playtests.get(index).and_then(Option::as_ref);
        let games = playtest
            .and_then(|playtest| for_genre_of!(record, playtest_lines(playtest)))
            .unwrap_or_default();
        let boosted =
            record.figures.contains_key("boosters").then(|| "played with its boosters".to_owned());
        let luck = for_genre_of!(record, luck_lines(record)).unwrap_or_default();
        lines.extend(
            facts
                .chain(boosted)
                .chain(games)
                .chain(luck)
                .map(|line| format!("  {}", printable(&line))),
        );
        lines.extend(
            record
                .problems
                .iter()
                .flat_map(|note| problem(run, record, note))
                .map(|line| format!("  {line}")),
        );
        if Status::of(record) == Status::Unknown && run.results.is_failure(record) {
            lines.push(format!("  {FAINT}help:{FAINT:#} {UNKNOWN_ADVICE}"));
        }
    }
    if run.playtests.iter().any(Option::is_some) {
        lines.push(
            "These are a bot's figures. People's will differ: compare levels by them.".into(),
        );
    }
    if let Some(changes) = &run.results.changes {
        lines.push(format!("Against the baseline, {} changed.", counted(changes.len(), "level")));
        lines.extend(
            changes.iter().map(|change| {
                printable(&format!("{}: {change}", place(&change.file, change.line)))
            }),
        );
    }
    if detail != Detail::Problems {
        lines.extend(worlds(&run.results).iter().map(|line| printable(line)));
        lines.extend(
            skipped(&run.results).iter().map(|line| format!("{FAINT}{}{FAINT:#}", printable(line))),
        );
    }
    lines.push(summary(&run.results));
    lines.join("\n") + "\n"
}

fn problem(run: &Run, record: &Record, note: &Note) -> Vec<String> {
    let style = if note.is_error() { BAD } else { DOUBTFUL };
    let [place, severity, code, message] =
        [&place(&record.file, note.line), &note.severity, &note.code, &note.message]
            .map(|text| printable(text));
    let mut lines = vec![format!("{place}: {style}{severity}[{code}]{style:#}: {message}")];
    if let Some((input, level)) = run.source(record) {
        lines.extend(input.excerpt(note));
        lines.extend(board(level, note, style));
    }
    lines.extend(note.advice().map(|advice| format!("  {FAINT}help:{FAINT:#} {advice}")));
    lines
}

/// The part of the board around a problem's cells, with a mark under each.
fn board(level: &Level, note: &Note, style: Style) -> Vec<String> {
    let Some((rows, &first)) =
        level.any_draft().zip(note.cells.first()).map(|(draft, first)| (draft.rows(), first))
    else {
        return Vec::new();
    };
    let size = [rows.first().map_or(0, String::len), rows.len()];
    let [columns, shown] = [0, 1].map(|axis| {
        let start = usize::from(first[axis])
            .saturating_sub(WINDOW[axis] / 3)
            .min(size[axis].saturating_sub(WINDOW[axis]));
        start..size[axis].min(start + WINDOW[axis])
    });
    let mut lines = Vec::new();
    for y in shown {
        let number = level.row_line(y as u16).map(|line| line.to_string()).unwrap_or_default();
        lines
            .push(format!("{FAINT}{number:>6} |{FAINT:#} {}", rows[y][columns.clone()].trim_end()));
        let marks: String = columns
            .clone()
            .map(|x| if note.cells.contains(&[x as u16, y as u16]) { '^' } else { ' ' })
            .collect();
        lines.extend(
            marks
                .contains('^')
                .then(|| format!("{FAINT}       |{FAINT:#} {style}{}{style:#}", marks.trim_end())),
        );
    }
    lines
}
