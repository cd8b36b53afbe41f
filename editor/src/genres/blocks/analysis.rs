use std::sync::Arc;

use egui::Ui;
use gridwright_check::{Report, Verdict};
use gridwright_rules::blocks::{Blocks, Draft, Puzzle};
use gridwright_rules::{Genre, capitalised, listed};
use gridwright_solver::blocks::{Luck, Playtest, Previewed, Profile, Queues, bot_game};
use gridwright_solver::{Bot, Control, Limits};

use super::survival::{self, COLORS};
use crate::commands::Command;
use crate::genre_traits::{Analysed, Analysis, DraftEdit, Editable};
use crate::theme;
use crate::widgets::figures;

const BATCHES: [u64; 5] = [6, 14, 30, 50, 100];

#[derive(Clone)]
struct Findings {
    puzzle: Puzzle,
    queues: Option<Queues>,
    previewed: Option<Previewed>,
    /// One playtest for each bot. A puzzle has none, since speed plays no part in it.
    playtests: Vec<Playtest>,
    bot: Bot,
}

impl Analysed for Blocks {
    const HAS_BOTS: bool = true;

    fn analyse(
        draft: &Draft,
        report: &Report,
        bot: Bot,
        control: &Control,
        publish: &dyn Fn(Arc<dyn Analysis>),
    ) {
        let Some(puzzle) = Self::validate(draft).puzzle else { return };
        let is_uncounted = report.queues.is_none() && report.verdict == Verdict::Solvable;
        let queues = if is_uncounted {
            Queues::count(&puzzle, &Limits::default(), control)
        } else {
            report.queues.clone()
        };
        let playtests = Bot::ALL
            .into_iter()
            .filter(|_| Self::has_plot(draft))
            .map(|bot| Playtest::new(&puzzle, bot, 0))
            .collect();
        let mut findings = Findings { puzzle, queues, previewed: None, playtests, bot };
        // The result is cached, and computing it on this thread saves a frame from waiting for it.
        Luck::of_bag_and_chance();
        // Small batches come first, so that the plot shows at once and then sharpens.
        for games in BATCHES {
            findings
                .playtests
                .iter_mut()
                .for_each(|playtest| playtest.play(&findings.puzzle, games, control));
            publish(Arc::new(findings.clone()));
        }
        if let Some(queues) = &findings.queues {
            findings.previewed =
                Previewed::count(&findings.puzzle, Some(queues), &Limits::default(), control);
            publish(Arc::new(findings));
        }
    }
}

impl Findings {
    fn bots(&self, ui: &mut Ui, playtest: &Playtest, asked: &mut Vec<Command>) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for bot in Bot::ALL {
                let name = egui::RichText::new(capitalised(bot.name()))
                    .color(theme::readable(ui, COLORS[bot as usize]));
                asked.extend(
                    ui.add(egui::Button::new(name).frame_when_inactive(bot == self.bot))
                        .clicked()
                        .then_some(Command::Bot(bot)),
                );
            }
        });
        let (profile, jumps) = (Profile::of(self.bot), playtest.jumps());
        let wins = ("Bot's win rate", format!("{:.0}%", playtest.wins.rate() * 100.0));
        let others = [
            (
                "Tops out at level",
                playtest.top_out_level().map_or("–".into(), |level| level.to_string()),
            ),
            ("Jumps at level", if jumps.is_empty() { "–".into() } else { listed(&jumps) }),
            ("Games", playtest.wins.total.to_string()),
        ];
        figures(
            ui,
            "playtest",
            (!self.puzzle.draft().goals.is_empty()).then_some(wins).into_iter().chain(others),
        );
        ui.weak(format!("A model's estimate: {profile}."));
        asked.extend(ui.button(Command::WatchBot.name()).clicked().then_some(Command::WatchBot));
        if self.puzzle.queue().length().is_none() {
            let [bag, chance] = Luck::of_bag_and_chance();
            figures(
                ui,
                "luck",
                [
                    ("", "Bag, or chance".to_owned()),
                    (
                        "Longest drought",
                        format!("{}, or {}", bag.longest_drought, chance.longest_drought),
                    ),
                    (
                        "Repeats",
                        format!("{:.0}%, or {:.0}%", bag.repeats * 100.0, chance.repeats * 100.0),
                    ),
                ],
            );
        }
    }
}

impl Analysis for Findings {
    fn show(&self, ui: &mut Ui, asked: &mut Vec<Command>) -> Option<DraftEdit> {
        if let Some(queues) = self.queues.as_ref().filter(|_| !self.puzzle.queue().is_fixed()) {
            ui.strong(queues.to_string());
            if !queues.unsolved.is_empty() {
                ui.weak(format!("These can't: {}", queues.unsolved.join(", ")));
            }
            if let Some(previewed) =
                self.previewed.filter(|own| own.hides_pieces && queues.share.count > 0)
            {
                ui.label(capitalised(&previewed.to_string()))
                    .on_hover_text("By the best play that goes only by the previews, the hold and the queue's pattern");
            }
        }
        self.playtests.get(self.bot as usize).inspect(|playtest| self.bots(ui, playtest, asked));
        None
    }

    fn plot(&self, ui: &mut Ui) -> Option<DraftEdit> {
        survival::show(ui, &self.puzzle, &self.playtests, self.bot);
        None
    }

    fn bot_game(&self, seed: u64) -> Option<String> {
        Some(Blocks::write_moves(&bot_game(&self.puzzle, self.bot, seed)))
    }
}
