//! A run's results as the annotations of GitHub Actions.

use gridwright_check::Verdict;

use super::{human, plain};
use crate::results::Results;

pub(super) fn text(results: &Results) -> String {
    let mut text: String = results
        .errors
        .iter()
        .map(|error| annotation("error", &error.file, error.line, "unreadable", &error.message))
        .collect();
    for record in &results.levels {
        let name = || human::name(record);
        if record.verdict == Verdict::Unknown {
            text += &annotation(
                "warning",
                &record.file,
                record.line,
                "unknown",
                &format!("{}: {}", name(), record.summary),
            );
        }
        for note in &record.problems {
            let advice =
                note.advice().map(|advice| format!("\nhelp: {advice}")).unwrap_or_default();
            text += &annotation(
                if note.is_error() { "error" } else { "warning" },
                &record.file,
                note.line,
                &note.code,
                &format!("{}: {}{advice}", name(), note.message),
            );
        }
    }
    text.extend(results.changes.iter().flatten().map(|change| {
        annotation("notice", &change.file, change.line, "changed", &change.to_string())
    }));
    text + &human::summary(results) + "\n"
}

fn annotation(kind: &str, file: &str, line: Option<usize>, title: &str, message: &str) -> String {
    let data =
        |text: &str| plain(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let line = line.map(|line| format!(",line={line}")).unwrap_or_default();
    format!(
        "::{kind} file={}{line},title={}::{}\n",
        property(file.trim_start_matches("./")),
        property(title),
        data(message)
    )
}
