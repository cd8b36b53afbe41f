//! The formula for people's odds in Sokoban. `docs/people.md` says how it was fitted.

use gridwright_solver::sokoban::Hardness;

use crate::formula::{Basis, Formula, Term};

pub(super) const FORMULA: Formula = Formula {
    basis: Basis::People,
    base: 3.124,
    terms: &[
        Term {
            name: "restarts",
            weight: -0.705,
            easy: 1.0,
            cause: |own| {
                let restarts = (own * own).exp2() - 1.0;
                format!(
                    "Pushes that look good lead into traps: a simulated player gets stuck about {restarts:.0} times."
                )
            },
        },
        Term {
            name: "winnable_share",
            weight: 0.093,
            easy: 0.0,
            cause: |own| {
                format!(
                    "The way is narrow: only {:.0}% of the positions that look open can be won.",
                    (100.0 * own.exp2()).max(1.0)
                )
            },
        },
        Term {
            name: "walking",
            weight: -0.445,
            easy: 1.3,
            cause: |_| "The player must keep walking round the boxes between pushes.".into(),
        },
        Term {
            name: "detours",
            weight: -0.205,
            easy: 0.0,
            cause: |own| {
                format!(
                    "Boxes must be pushed away from their targets: it takes {:.1} times the pushes that it seems to.",
                    own.exp2()
                )
            },
        },
    ],
    error: 0.577,
};

/// In the order of the formula's terms.
pub(super) fn figures(hardness: &Hardness) -> Vec<f64> {
    vec![
        hardness.restarts.sqrt(),
        hardness.winnable_share.log2(),
        (hardness.moves.max(1) as f64 / hardness.pushes.max(1) as f64).log2(),
        (hardness.pushes.max(1) as f64 / f64::from(hardness.plain_pushes.max(1))).log2(),
    ]
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use gridwright_rules::sokoban::Sokoban;
    use gridwright_solver::Control;
    use rayon::prelude::*;

    use super::FORMULA;
    use crate::checked::Checked;
    use crate::people::{Sample, fit_formula};

    fn ranks(values: &[f64]) -> Vec<f64> {
        let above = |own: &f64| values.iter().map(|other| own.total_cmp(other) as i8 as f64).sum();
        values.iter().map(above).collect()
    }

    fn rank_correlation(one: &[f64], other: &[f64]) -> f64 {
        let dot = |one: &[f64], other: &[f64]| {
            one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>()
        };
        let [one, other] = [one, other].map(ranks);
        dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
    }

    /// With `--nocapture`, it prints the numbers for the formula and for the manual.
    #[test]
    #[ignore = "needs GRIDWRIGHT_CORPUS"]
    fn the_formula_is_the_fit_to_real_play_and_ranks_collections_that_are_left_out() {
        let folder = PathBuf::from(std::env::var_os("GRIDWRIGHT_CORPUS").unwrap()).join("people");
        let levels = gridwright_formats::load(&folder.join("sokoban.xsb")).unwrap().0.levels;
        let table = std::fs::read_to_string(folder.join("sokoban.tsv")).unwrap();
        let rows =
            Vec::from_iter(table.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))));
        let collections = Vec::from_iter(rows.iter().map(|row| &row[2..4]));
        let sample = |index: usize| {
            let draft = levels[index].any_draft().unwrap().downcast::<Sokoban>().unwrap();
            let [attempts, wins] = [5, 6].map(|column| rows[index][column].parse::<f64>().unwrap());
            // Each collection counts the same, since one of them has a third of the levels.
            let size = collections.iter().filter(|own| **own == collections[index]).count();
            Sample {
                figures: Sokoban::formula_figures(draft, None, &Control::new()).unwrap().0,
                seen: ((wins + 0.5) / (attempts - wins + 0.5)).ln(),
                weight: 1.0 / size as f64,
            }
        };
        let samples: Vec<_> = (0..rows.len()).into_par_iter().map(sample).collect();
        let fit = |samples: &[Sample]| fit_formula(samples, &vec![0.0; FORMULA.terms.len()], 3.0);
        let left_out = |index: usize| {
            let others =
                samples.iter().zip(&collections).filter(|(_, own)| **own != collections[index]);
            let (base, weights) = fit(&Vec::from_iter(others.map(|(own, _)| own.clone())));
            base + weights
                .iter()
                .zip(&samples[index].figures)
                .map(|(weight, own)| weight * own)
                .sum::<f64>()
        };
        let (expected, seen): (Vec<_>, Vec<_>) =
            (0..rows.len()).map(|index| (left_out(index), samples[index].seen)).unzip();
        let misses =
            Vec::from_iter(expected.iter().zip(&seen).map(|(one, other)| (one - other).abs()));
        let error = (misses.iter().map(|own| own * own).sum::<f64>() / rows.len() as f64).sqrt();
        let inside = misses.iter().filter(|&&own| own < 1.96 * FORMULA.error).count() as f64
            / rows.len() as f64;
        let (correlation, (base, weights)) = (rank_correlation(&expected, &seen), fit(&samples));
        println!(
            "base {base:.3}, weights {weights:.3?}, error {error:.3}, ρ {correlation:.3}, inside {inside:.3}"
        );

        assert!(correlation >= 0.70 && inside > 0.92);
        let shipped =
            FORMULA.terms.iter().map(|term| term.weight).chain([FORMULA.base, FORMULA.error]);
        assert!(
            shipped
                .zip(weights.into_iter().chain([base, error]))
                .all(|(own, fitted)| (own - fitted).abs() < 0.02)
        );
    }
}
