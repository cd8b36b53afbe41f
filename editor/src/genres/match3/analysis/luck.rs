//! How much of the level is luck, and which seeds are fair. Each is worked out when it is asked for.

use std::sync::{Arc, OnceLock};

use egui::Ui;
use egui::mutex::Mutex;
use gridwright_rules::match3::Puzzle;
use gridwright_rules::{Severity, capitalised, counted};
use gridwright_solver::match3::{Luck, fair_seeds_with};
use gridwright_solver::{Bot, Control};

use crate::job::Pending;
use crate::theme;
use crate::widgets::figures;

const SEEDS: usize = 10;

/// Work that was asked for, and the first of its results, in words.
struct Work<T>(Pending<T>, Arc<Mutex<Vec<String>>>);

/// Is given each of those results.
type Tell<'a> = &'a dyn Fn(String);

#[derive(Default)]
pub(super) struct LuckPanel {
    luck: OnceLock<Work<Luck>>,
    seeds: OnceLock<Work<Vec<u64>>>,
}

impl LuckPanel {
    /// Returns the seeds that the level is to list, if the designer has taken them.
    pub(super) fn show(&self, ui: &mut Ui, puzzle: &Puzzle) -> Option<Vec<u64>> {
        let measure = |puzzle: &Puzzle, control: &Control, tell: Tell<'_>| {
            Luck::of_with(puzzle, 0, control, |bot, wins| {
                tell(format!("{} bot {:.0}%", bot.name(), wins.rate() * 100.0))
            })
            .ok_or_else(String::new)
        };
        if let Some(luck) = on_demand(ui, "Measure luck and skill", &self.luck, puzzle, measure) {
            let percent = |share: f64| format!("{:.0}%", share * 100.0);
            let rates = Bot::ALL.into_iter().zip(luck.wins);
            let rates = rates.map(|(bot, wins)| {
                (format!("{} bot", capitalised(bot.name())), percent(wins.rate()))
            });
            let others = [
                ("Skill gap", format!("{:.0} points", luck.skill_gap() * 100.0)),
                (
                    "The seed decides",
                    luck.deal_share.map_or("nothing".into(), |share| {
                        format!("{} of a result", percent(share))
                    }),
                ),
                ("Unlucky, lucky seed", luck.seed_range.map(percent).join(", ")),
            ];
            figures(ui, "luck", rates.chain(others.map(|(name, value)| (name.to_owned(), value))));
        }
        let find = |puzzle: &Puzzle, control: &Control, tell: Tell<'_>| {
            Some(fair_seeds_with(puzzle, SEEDS, 0, control, |seed| tell(format!("seed {seed}"))))
                .filter(|seeds| !seeds.is_empty())
                .ok_or_else(|| "No fair seed was found.".into())
        };
        let seeds = on_demand(ui, "Find fair seeds", &self.seeds, puzzle, find)?;
        ui.label(format!(
            "Fair seeds: {}",
            Vec::from_iter(seeds.iter().map(u64::to_string)).join(", ")
        ));
        ui.button(format!("List the {} in the level", counted(seeds.len(), "seed")))
            .clicked()
            .then(|| seeds.clone())
    }
}

/// A button that starts some work. Once that has ended, this gives its result.
fn on_demand<'a, T: Send + Sync + 'static>(
    ui: &mut Ui,
    name: &str,
    slot: &'a OnceLock<Work<T>>,
    puzzle: &Puzzle,
    work: fn(&Puzzle, &Control, Tell<'_>) -> Result<T, String>,
) -> Option<&'a T> {
    match slot.get().map(|Work(pending, _)| pending.result.get()) {
        None if ui.button(name).clicked() => {
            let (puzzle, told) = (puzzle.clone(), Arc::new(Mutex::new(Vec::new())));
            let own = Arc::clone(&told);
            slot.get_or_init(|| {
                Work(
                    Pending::start(ui, move |control| {
                        work(&puzzle, control, &|text| own.lock().push(text))
                    }),
                    told,
                )
            });
        }
        None => {}
        Some(None) => {
            let told = slot.get().map(|Work(_, told)| told.lock().join(", ")).unwrap_or_default();
            ui.horizontal_wrapped(|ui| (ui.spinner(), ui.weak(format!("Playing… {told}"))));
        }
        Some(Some(Err(cause))) => _ = ui.colored_label(theme::severity(ui, Severity::Error), cause),
        Some(Some(Ok(result))) => return Some(result),
    }
    None
}
