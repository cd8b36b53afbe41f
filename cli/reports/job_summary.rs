//! The job summary of GitHub Actions. It lists every finding, while only a few annotations are
//! shown.

use std::fs::OpenOptions;
use std::io::Write;

use super::escape::escape_html;
use super::{findings, phrases};
use crate::shared::console::diagnostic;
use crate::shared::results::Results;
use crate::shared::status::Status;
use crate::shared::text::place;

/// GitHub drops a step's summary if it is over 1 MiB.
const MAX_BYTES: usize = 900_000;

/// Adds to the summary, if the runner has named a file for it.
pub(super) fn append(results: &Results) {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return;
    };
    let written = OpenOptions::new().append(true).create(true).open(&path).and_then(|mut file| {
        let room = MAX_BYTES.saturating_sub(file.metadata()?.len() as usize);
        file.write_all(text(results, room).as_bytes())
    });
    if let Err(error) = written {
        diagnostic(format!("warning: {}: the job summary is not written: {error}", path.display()));
    }
}

fn text(results: &Results, room: usize) -> String {
    let findings = findings::of(results);
    let findings = findings.iter().map(|finding| {
        let kind = format!("{} ({})", finding.severity.name(), finding.code);
        row([&kind, &place(finding.file, finding.line), &finding.message])
    });
    let skipped =
        results.skipped.iter().map(|skipped| row(["skipped", &skipped.file, &skipped.reason]));
    let worlds = phrases::worlds(results).into_iter().map(|line| row(["world", "", &line]));
    let (mut rows, mut left_out) = (String::new(), 0);
    for row in findings.chain(worlds).chain(skipped) {
        if left_out == 0 && rows.len() + row.len() <= room {
            rows += &row;
        } else {
            left_out += 1;
        }
    }
    let outcome = if results.status() == Status::Passed { "passed" } else { "failed" };
    let mut text = format!("### Gridwright: {outcome}\n\n{}\n\n", phrases::summary(results));
    if !rows.is_empty() {
        text += &format!(
            "<table>\n<tr><th>Kind</th><th>Place</th><th>Message</th></tr>\n{rows}</table>\n\n"
        );
    }
    if left_out > 0 {
        text += &format!("There is no room for {left_out} more. `--format json` has them all.\n\n");
    }
    text
}

/// Markdown leaves an HTML table's text alone, so a title can't become a link or a picture.
fn row(cells: [&str; 3]) -> String {
    let cell = |text: &str| {
        let entity =
            |text: String, mark: char| text.replace(mark, &format!("&#{};", u32::from(mark)));
        format!(
            "<td>{}</td>",
            ['|', '[', '*', '`', '$', '@'].into_iter().fold(escape_html(text), entity)
        )
    };
    format!("<tr>{}</tr>\n", cells.map(cell).concat())
}
