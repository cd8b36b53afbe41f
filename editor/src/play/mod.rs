//! Playing a level in place. A session has its own copy of the level, so the draft can't change.

mod timeline;

use egui::{RichText, Ui};
use gridwright_check::Verdict;
use gridwright_rules::{Draft, Game, Outcome, with_genre};

use self::timeline::Timeline;
use crate::canvas::Canvas;
use crate::genres::Playable;
use crate::sprites::Sprites;
use crate::theme;

/// A game of any genre.
pub(crate) trait Session {
    /// Draws the board, and plays what the input asks for.
    fn board(&mut self, ui: &mut Ui, sprites: &mut Sprites, takes_keys: bool);
    /// The counters and the outcome.
    fn status(&self, ui: &mut Ui);
    fn timeline(&mut self, ui: &mut Ui);
    /// Goes back or forward along the moves.
    fn step(&mut self, by: isize);
}

/// A game of `draft`, unless that is invalid. It plays `solution` by itself, if there is one.
pub(crate) fn start(draft: &Draft, seed: u64, solution: Option<&str>) -> Option<Box<dyn Session>> {
    with_genre!(draft, |draft: G| Some(Box::new(Play::<G>::new(draft, seed, solution)?)))
}

struct Play<G: Playable> {
    game: Game<G>,
    hand: G::Hand,
    timeline: Timeline,
}

impl<G: Playable> Play<G> {
    fn new(draft: &G::Draft, seed: u64, solution: Option<&str>) -> Option<Self> {
        let mut game = Game::new(G::validate(draft).puzzle?, seed);
        game.play_text(solution.unwrap_or_default()).ok()?;
        game.seek(0);
        let timeline = Timeline::new(solution.is_some(), game.line_length());
        Some(Self { game, hand: G::Hand::default(), timeline })
    }
}

impl<G: Playable> Session for Play<G> {
    fn board(&mut self, ui: &mut Ui, sprites: &mut Sprites, takes_keys: bool) {
        self.timeline.advance(ui, &mut self.game);
        let scene = G::game_scene(&self.game);
        let canvas = Canvas::new(ui, &scene);
        canvas.draw(sprites, &scene.items);
        canvas.describe(ui, || G::rows(self.game.state()));
        for attempt in G::moves(ui, &canvas, &self.game, &mut self.hand) {
            if takes_keys
                && self.game.outcome() == Outcome::Playing
                && self.game.play(attempt).is_ok()
            {
                self.timeline.pause();
                ui.request_repaint();
            }
        }
    }

    fn status(&self, ui: &mut Ui) {
        let (text, color) = match self.game.outcome() {
            Outcome::Playing => ("Playing", theme::accent(ui)),
            Outcome::Won => ("Won", theme::verdict(ui, Verdict::Solvable)),
            Outcome::Lost => ("Lost", theme::verdict(ui, Verdict::Unsolvable)),
        };
        ui.label(RichText::new(text).heading().color(color));
        egui::Grid::new("counters").show(ui, |ui| {
            for (name, value) in G::counters(&self.game) {
                ui.weak(name);
                ui.label(value);
                ui.end_row();
            }
        });
        ui.weak(G::CONTROLS);
    }

    fn timeline(&mut self, ui: &mut Ui) {
        self.timeline.show(ui, &mut self.game);
    }

    fn step(&mut self, by: isize) {
        self.timeline.pause();
        self.game.seek(self.game.moves().len().saturating_add_signed(by));
    }
}
