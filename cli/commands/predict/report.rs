//! What `predict` prints.

use std::collections::BTreeSet;

use gridwright_check::Record;
use gridwright_check::people::{Calibration, Place};
use gridwright_rules::counted;
use serde_json::{Value, json};

use super::Finding;
use crate::shared::results::Results;
use crate::shared::table::rounded;
use crate::shared::text::{place, printable};

fn level_lines(record: &Record, Finding { prediction, plays, summary }: &Finding) -> Vec<String> {
    let outlook = match prediction {
        None => "0% of attempts will win, since it is unsolvable".into(),
        Some(Err(cause)) => format!("no prediction: {cause}"),
        Some(Ok(own)) => {
            let [rate, low, high] =
                [own.win_rate, own.interval[0], own.interval[1]].map(|share| share * 100.0);
            format!("{rate:.0}% of attempts will win ({low:.0} to {high:.0})")
        }
    };
    let causes = prediction.iter().flatten().flat_map(|own| own.causes.clone());
    let errors = record
        .problems
        .iter()
        .filter(|own| own.is_error())
        .map(|own| format!("error[{}]: {}", own.code, own.message));
    let figures =
        summary.figures(plays).into_iter().map(|(name, value)| format!("{name}: {value}"));
    let details = errors
        .chain(causes)
        .chain(figures)
        .chain(summary.findings().into_iter().map(|(words, _)| words));
    let head = format!("{}: level {}: {outlook}", place(&record.file, record.line), record.id);
    [head].into_iter().chain(details.map(|line| format!("  {line}"))).collect()
}

pub(super) fn text(
    results: &Results,
    findings: &[Finding],
    fits: &[Calibration],
    is_saved: bool,
) -> String {
    let mut lines = Vec::from_iter(
        results.levels.iter().zip(findings).flat_map(|(record, own)| level_lines(record, own)),
    );
    let predictions = results
        .levels
        .iter()
        .zip(findings)
        .filter_map(|(record, own)| Some((record, own.prediction.as_ref()?.as_ref().ok()?)));
    let bases = BTreeSet::from_iter(
        predictions.map(|(record, own)| format!("{}: {}", record.genre, own.basis.explanation())),
    );
    lines.push(counted(findings.len(), "level"));
    lines.extend(bases.into_iter().chain(fits.iter().flat_map(Calibration::sentences)));
    if is_saved && !fits.is_empty() {
        lines.push("The fit is stored in the pack.".into());
    } else if !fits.is_empty() {
        lines.extend([
            "To keep the fit, add --save, or copy these lines into gridwright.toml:".into(),
            "[check.people]".into(),
        ]);
        for fit in fits {
            let numbers =
                Vec::from_iter(fit.table.iter().map(|(key, number)| format!("{key} = {number:?}")));
            lines.push(format!("{} = {{ {} }}", fit.genre.name(), numbers.join(", ")));
        }
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn level_fields(Finding { prediction, plays, summary }: &Finding) -> Value {
    let mut fields = match prediction {
        None => {
            json!({ "predicted_win_rate": 0.0, "predicted_win_rate_interval": [0.0, 0.0], "prediction_basis": "proof" })
        }
        Some(Err(cause)) => json!({ "no_prediction": cause }),
        Some(Ok(own)) => json!({
            "predicted_win_rate": (own.win_rate * 1e5).round() / 1e5,
            "predicted_win_rate_interval": own.interval.map(rounded),
            "prediction_basis": own.basis.name(),
            "hard_because": own.causes,
        }),
    };
    let place = |own: &Place| json!({ "attempts": own.attempts, "description": own.description, "seed": own.seed, "moves": own.moves });
    if *plays != Default::default() {
        fields["plays"] = json!({
            "attempts": plays.wins().total,
            "wins": plays.wins().count,
            "players": summary.players,
            "winners": summary.winners,
            "seconds_to_win": summary.seconds_to_win.map(rounded),
            "undos": summary.undos,
            "restarts": summary.restarts,
            "stars": summary.stars.map(rounded),
            "given_up": Vec::from_iter(summary.given_up.iter().map(place)),
            "losing_move": summary.losing_move.as_ref().map(place),
            "shorter_win": summary.shorter_win.as_ref().map(place),
            "on_other_boards": plays.on_other_boards,
            "rejected": plays.rejected.len(),
        });
    }
    fields
}

pub(super) fn json(
    mut results: Results,
    findings: &[Finding],
    fits: &[Calibration],
    remarks: &[String],
) -> serde_json::Result<String> {
    for (record, finding) in results.levels.iter_mut().zip(findings) {
        if let Value::Object(fields) = level_fields(finding) {
            record.figures.extend(fields);
        }
    }
    let fit = |fit: &Calibration| {
        let disagreements = fit.disagreements.iter().map(|own| {
            json!({ "level": own.level, "attempts": own.wins.total, "wins": own.wins.count, "expected": rounded(own.expected) })
        });
        json!({
            "genre": fit.genre.name(),
            "model": fit.table,
            "levels": fit.levels,
            "left_out_error": rounded(fit.left_out_error),
            "uncalibrated_error": rounded(fit.usual_error),
            "disagreements": Vec::from_iter(disagreements),
        })
    };
    let mut report = serde_json::to_value(results)?;
    (report["calibrations"], report["remarks"]) = (fits.iter().map(fit).collect(), remarks.into());
    Ok(report.to_string() + "\n")
}
