//! A run's results as JUnit XML: a test suite for each file, and a test case for each level.

use std::time::Duration;

use gridwright_check::{Record, Verdict};
use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::escape::{with_apostrophes, xml_characters};
use super::findings::{self, Finding, INTERRUPTED};
use super::phrases;
use crate::shared::results::Results;
use crate::shared::text::place;

const PROGRAM: &str = "gridwright";

pub(super) fn text(results: &Results) -> Result<String, SerializeError> {
    let mut report = Report::new(PROGRAM);
    report.set_time(time(&results.levels));
    for records in results.levels.chunk_by(|one, next| one.file == next.file) {
        let mut suite = suite(&records[0].file, records);
        suite.add_test_cases(records.iter().map(|record| case(results, record)));
        report.add_test_suite(suite);
    }
    let errors = results.errors.iter().map(|error| error_suite(&error.file, &error.text()));
    report.add_test_suites(errors.chain(results.interrupted.then(|| error_suite("", INTERRUPTED))));
    // A skipped file is not a test, so it is listed as output and doesn't count as a test case.
    if !results.skipped.is_empty() {
        let mut suite = suite("skipped files", &[]);
        suite.set_system_out(lines(phrases::skipped(results)));
        report.add_test_suite(suite);
    }
    Ok(with_apostrophes(&report.to_string()?))
}

fn suite(name: &str, records: &[Record]) -> TestSuite {
    let mut suite = TestSuite::new(xml_characters(name));
    suite.set_time(time(records));
    suite
}

/// The suite for a file that can't be read or written, or for the whole run if `file` is empty.
fn error_suite(file: &str, message: &str) -> TestSuite {
    let name = if file.is_empty() { PROGRAM } else { file };
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(xml_characters(message));
    let mut case = TestCase::new(xml_characters(name), status);
    case.set_classname(xml_characters(name));
    let mut suite = suite(name, &[]);
    suite.add_test_case(case);
    suite
}

fn case(results: &Results, record: &Record) -> TestCase {
    let findings = findings::of_level(results, record);
    let line = |finding: &Finding<'_>| {
        let place = place(finding.file, finding.line);
        format!("{place}: {}[{}]: {}", finding.severity.name(), finding.code, finding.message)
    };
    let details = lines(findings.iter().map(line));
    let name = xml_characters(&phrases::name(record));
    let mut case = TestCase::new(name, TestCaseStatus::success());
    if let Some(first) = findings.first() {
        if results.is_failure(record) {
            case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            case.status
                .set_type(xml_characters(first.code))
                .set_message(xml_characters(&first.message))
                .set_description(details);
        } else {
            if record.verdict == Verdict::Unknown {
                case.status = TestCaseStatus::skipped();
                case.status.set_message(xml_characters(&format!("unknown: {}", record.summary)));
            }
            case.set_system_out(details);
        }
    }
    let file = xml_characters(&record.file);
    case.set_classname(&file).set_time(time(std::slice::from_ref(record)));
    case.extra.insert("file".into(), file.into());
    if !record.world.is_empty() {
        case.add_property(("world".to_owned(), xml_characters(&record.world)));
    }
    case
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| xml_characters(&line) + "\n").collect()
}

/// A report that `merge` reads may hold any number, so one that is not a duration counts as zero.
fn time(records: &[Record]) -> Duration {
    let seconds = records.iter().map(|record| record.seconds).sum();
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}
