//! A run's results as JUnit XML: a suite for each file, and a case for each level.

use gridwright_check::{Note, Record, Verdict};

use super::{human, markup, place};
use crate::results::Results;

pub(super) fn text(results: &Results) -> String {
    let counts = |records: &[Record], errors: usize| {
        let (failures, skipped) = (
            records.iter().filter(|record| record.fails()).count(),
            records.iter().filter(|record| is_skipped(record)).count(),
        );
        let seconds: f64 = records.iter().map(|record| record.seconds).sum();
        format!(
            r#"tests="{}" failures="{failures}" errors="{errors}" skipped="{skipped}" time="{:.3}""#,
            records.len() + errors,
            seconds.abs()
        )
    };
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gridwright\" {}>\n",
        counts(&results.levels, results.errors.len())
    );
    for records in results.levels.chunk_by(|one, next| one.file == next.file) {
        let cases: String = records.iter().map(case).collect();
        text += &format!(
            "  <testsuite name=\"{}\" {}>\n{cases}  </testsuite>\n",
            markup(&records[0].file),
            counts(records, 0)
        );
    }
    for error in &results.errors {
        let (file, message) = (markup(&error.file), markup(&error.message));
        text += &format!("  <testsuite name=\"{file}\" {}>\n", counts(&[], 1));
        text += &format!(
            "    <testcase name=\"{file}\" classname=\"{file}\"><error message=\"{message}\"/></testcase>\n  </testsuite>\n"
        );
    }
    text + "</testsuites>\n"
}

fn is_skipped(record: &Record) -> bool {
    record.verdict == Verdict::Unknown && !record.fails()
}

fn case(record: &Record) -> String {
    let line = |note: &Note| {
        markup(&format!(
            "{}: {}[{}]: {}",
            place(&record.file, note.line),
            note.severity,
            note.code,
            note.message
        )) + "\n"
    };
    let notes: String = record.problems.iter().map(line).collect();
    let body = if record.fails() {
        let (code, message) = record
            .problems
            .first()
            .map_or(("", record.verdict.name()), |note| (&note.code, &note.message));
        format!(
            r#"<failure type="{}" message="{}">{notes}</failure>"#,
            markup(code),
            markup(message)
        )
    } else {
        let skipped = if is_skipped(record) {
            format!(r#"<skipped message="unknown: {}"/>"#, markup(&record.summary))
        } else {
            String::new()
        };
        if notes.is_empty() {
            skipped
        } else {
            format!("{skipped}<system-out>{notes}</system-out>")
        }
    };
    let (name, file) = (markup(&human::name(record)), markup(&record.file));
    format!(
        "    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\" time=\"{:.3}\">{body}</testcase>\n",
        record.seconds
    )
}
