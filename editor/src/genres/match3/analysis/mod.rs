//! A bot's games of the current level, and what they show.

mod curves;
mod losses;
mod luck;

use std::sync::Arc;

use egui::{Color32, Ui};
use gridwright_check::Report;
use gridwright_rules::match3::{Draft, EndBonus, Flow, Match3, MoveKind, Puzzle, Swap};
use gridwright_rules::{Cell, Genre, Severity, capitalised};
use gridwright_solver::match3::{Playtest, bot_game};
use gridwright_solver::{Bot, Control, Share};

use self::luck::LuckPanel;
use crate::canvas::Canvas;
use crate::commands::{Command, Overlay};
use crate::genre_traits::{Analysed, Analysis, DraftEdit};
use crate::theme;
use crate::widgets::figures;

/// Every win rate that the editor shows is of this many games, from the seed 0.
pub(super) const GAMES: u64 = 2000;

const KINDS: [(MoveKind, &str, Color32); 6] = [
    (MoveKind::Three, "three", Color32::from_rgb(0x8a, 0x93, 0xa8)),
    (MoveKind::Square, "square", Color32::from_rgb(0x3f, 0xa3, 0x4d)),
    (MoveKind::Four, "four", Color32::from_rgb(0x17, 0xa8, 0xb8)),
    (MoveKind::Crossing, "crossing", Color32::from_rgb(0xe0, 0x7b, 0x1a)),
    (MoveKind::Five, "five", Color32::from_rgb(0xe0, 0x4f, 0xc4)),
    (MoveKind::Blast, "blast", Color32::from_rgb(0xe5, 0x48, 0x4d)),
];

const MOVES: Overlay = Overlay {
    name: "Moves",
    description: "The swaps that the painted pieces allow, by what they make",
};
const NO_REFILL: Overlay =
    Overlay { name: "No refill", description: "Cells that no new piece can reach" };
const CLEARS: Overlay =
    Overlay { name: "Clears", description: "How often the bot clears each cell" };
const MISSES: Overlay =
    Overlay { name: "Misses", description: "How many of the lost games left each cell unfinished" };

#[derive(Clone)]
struct Findings {
    puzzle: Puzzle,
    moves: Vec<(Swap, MoveKind)>,
    without_refill: Vec<Cell>,
    playtest: Playtest,
    boosted_wins: Option<Share>,
    luck: Arc<LuckPanel>,
}

/// Plays up to `games` in all, in batches that start small, and calls `progress` after each.
pub(super) fn play(
    playtest: &mut Playtest,
    puzzle: &Puzzle,
    games: u64,
    control: &Control,
    mut progress: impl FnMut(&Playtest),
) {
    while playtest.games < games && playtest.capped.0 < 20 && !control.is_cancelled() {
        playtest.play(puzzle, playtest.games.clamp(25, 400).min(games - playtest.games), control);
        progress(playtest);
    }
}

/// The win rate that the panel would come to show for a level.
pub(super) fn wins(draft: &Draft, bot: Bot, control: &Control) -> Option<Share> {
    let puzzle = Match3::validate(draft).puzzle?;
    let mut playtest = Playtest::new(&puzzle, bot, 0).without_overtime();
    play(&mut playtest, &puzzle, GAMES, control, |_| {});
    (!control.is_cancelled()).then(|| playtest.wins())
}

impl Analysed for Match3 {
    const OVERLAYS: &'static [Overlay] = &[MOVES, NO_REFILL, CLEARS, MISSES];
    const HAS_BOTS: bool = true;

    fn analyse(
        draft: &Draft,
        _: &Report,
        bot: Bot,
        control: &Control,
        publish: &dyn Fn(Arc<dyn Analysis>),
    ) {
        let Some(puzzle) = Self::validate(draft).puzzle else { return };
        let refilled = Flow::of(&puzzle).refilled;
        let mut playtest = Playtest::new(&puzzle, bot, 0);
        let mut findings = Findings {
            moves: draft.rules.graded_moves(&puzzle.draft().painted()).collect(),
            without_refill: draft
                .board
                .cells()
                .filter(|&cell| puzzle.can_hold_piece(cell) && !refilled[cell])
                .collect(),
            playtest: playtest.clone(),
            puzzle: puzzle.clone(),
            boosted_wins: None,
            luck: Arc::default(),
        };
        play(&mut playtest, &puzzle, GAMES, control, |playtest| {
            findings.playtest.clone_from(playtest);
            publish(Arc::new(findings.clone()));
        });
        if !draft.boosters.is_empty() {
            findings.boosted_wins = wins(&draft.boosted(), bot, control);
            publish(Arc::new(findings));
        }
    }
}

fn edit(change: impl FnOnce(&mut Draft) + 'static) -> DraftEdit {
    Box::new(move |draft| draft.downcast_mut::<Match3>().map_or((), change))
}

fn percent(share: Share) -> String {
    format!("{:.0}%", share.rate() * 100.0)
}

impl Findings {
    fn has_goals(&self) -> bool {
        !self.playtest.goals_left.is_empty()
    }

    fn opening_moves(&self, ui: &mut Ui) {
        for (kind, name, color) in KINDS {
            let count = self.moves.iter().filter(|&&(_, own)| own == kind).count();
            if count > 0 {
                ui.colored_label(theme::readable(ui, color), format!("{count} × {name}"));
            }
        }
    }

    fn win_figures(&self, ui: &mut Ui) {
        let (wins, total) = (self.playtest.wins(), self.playtest.games);
        let [low, high] = wins.interval().map(|bound| bound * 100.0);
        let target =
            self.puzzle.draft().target_win_rate.map(|target| format!(", target {target}%"));
        let rows = [
            Some((
                "Bot's win rate",
                format!("{} ({low:.0} to {high:.0}){}", percent(wins), target.unwrap_or_default()),
            )),
            self.boosted_wins.map(|wins| ("With boosters", percent(wins))),
            Some(("Near misses", percent(Share { count: self.playtest.near_misses(), total }))),
        ];
        figures(ui, "wins", rows.into_iter().flatten());
    }

    /// Shows the remaining figures, and returns an edit if the suggested stars are taken.
    fn other_figures(&self, ui: &mut Ui) -> Option<DraftEdit> {
        let playtest = &self.playtest;
        let total = playtest.wins().count;
        let earned = playtest
            .stars_earned
            .filter(|_| total > 0)
            .map(|all| all.map(|count| percent(Share { count, total })));
        let rows = [
            Some(("Games", playtest.games.to_string())),
            Some((
                "Shuffles a game",
                format!("{:.2}", playtest.shuffles as f64 / playtest.games.max(1) as f64),
            )),
            earned.map(|shares| ("Wins with each star", shares.join(", "))),
            playtest
                .stars()
                .map(|stars| ("Suggested stars", stars.map(|score| score.to_string()).join(", "))),
        ];
        figures(ui, "playtest", rows.into_iter().flatten());
        let stars = playtest.stars()?.map(|score| score.try_into().unwrap_or(u32::MAX));
        let assumed = playtest.assumed_bonus;
        assumed.inspect(|points| {
            _ = ui.weak(format!(
                "These need an end bonus of {points} points a move left, which rewards skill."
            ))
        });
        ui.button(if assumed.is_some() {
            "Use these stars and that bonus"
        } else {
            "Use these stars"
        })
        .clicked()
        .then(|| {
            edit(move |draft| {
                draft.stars = Some(stars);
                assumed.inspect(|_| draft.rules.end_bonus = EndBonus::Points);
            })
        })
    }
}

impl Analysis for Findings {
    fn draw(&self, ui: &Ui, canvas: &Canvas, overlay: Overlay) {
        match overlay {
            MOVES => {
                for (kind, _, color) in KINDS {
                    for (swap, _) in self.moves.iter().filter(|&&(_, own)| own == kind) {
                        canvas.trace(&swap.cells(), color, 0.0, false);
                    }
                }
            }
            NO_REFILL => {
                let color = theme::severity(ui, Severity::Warning).gamma_multiply(0.4);
                self.without_refill.iter().for_each(|&cell| canvas.shade(cell, color));
            }
            CLEARS => {
                let (counts, color) = (&self.playtest.clears, Color32::from_rgb(0xff, 0x9a, 0x1f));
                let most = counts.iter().map(|(_, &count)| count).max().unwrap_or(0).max(1);
                counts.iter().for_each(|(cell, &count)| {
                    canvas.shade(cell, color.gamma_multiply(0.7 * count as f32 / most as f32))
                });
            }
            MISSES => losses::draw(ui, canvas, &self.playtest),
            _ => {}
        }
    }

    fn show(&self, ui: &mut Ui, asked: &mut Vec<Command>) -> Option<DraftEdit> {
        if !self.moves.is_empty() {
            ui.horizontal_wrapped(|ui| self.opening_moves(ui));
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for bot in Bot::ALL {
                let button = ui.selectable_label(bot == self.playtest.bot, capitalised(bot.name()));
                asked.extend(button.clicked().then_some(Command::Bot(bot)));
            }
        });
        let mut edits = Vec::new();
        if self.has_goals() {
            self.win_figures(ui);
            losses::show(ui, &self.playtest, asked);
        } else {
            ui.weak("The level is endless. Add a goal to see a win rate.");
        }
        edits.extend(self.other_figures(ui));
        asked.extend(ui.button(Command::WatchBot.name()).clicked().then_some(Command::WatchBot));
        if self.has_goals() && Match3::has_chance(&self.puzzle) {
            edits.extend(
                self.luck
                    .show(ui, &self.puzzle)
                    .map(|seeds| edit(|draft| draft.fair_seeds = seeds)),
            );
        }
        edits.pop()
    }

    fn plot(&self, ui: &mut Ui) -> Option<DraftEdit> {
        curves::show(ui, &self.playtest)
            .map(|moves| edit(move |draft| draft.move_limit = moves.try_into().ok()))
    }

    fn headline(&self) -> Option<String> {
        let is_telling =
            self.has_goals() && Match3::has_chance(&self.puzzle) && self.playtest.games > 0;
        is_telling.then(|| format!("a bot wins {}", percent(self.playtest.wins())))
    }

    fn bot_game(&self, seed: u64) -> Option<String> {
        Some(Match3::write_moves(&bot_game(&self.puzzle, self.playtest.bot, seed)))
    }
}
