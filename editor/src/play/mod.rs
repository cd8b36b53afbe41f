//! Playing a level in place. A session has its own copy of the level, so the draft can't change.

mod timeline;

use std::collections::VecDeque;
use std::time::Duration;

use egui::{DragValue, RichText, Ui};
use gridwright_art::{Animation, Costume, Flourish};
use gridwright_check::Verdict;
use gridwright_rules::{AnyDraft, Game, Genre, Outcome, Severity, counted, with_draft};

use self::timeline::Timeline;
use crate::canvas::{Canvas, View};
use crate::commands::Command;
use crate::document::Win;
use crate::genre_traits::Playable;
use crate::preferences::HintDelay;
use crate::sound::Cue;
use crate::sprites::Sprites;
use crate::theme;
use crate::widgets::figures;

/// How much faster moves are animated while others are queued, as in a walk to a clicked cell.
const WALKING_SPEED: f64 = 2.5;

/// A game's clock stops during an animation that is longer than this, such as a line clear.
const BRIEF_SECONDS: f32 = 0.1;
/// The most seconds that one frame adds to a game's clock, so that a stutter doesn't cost the
/// player the game.
const LONGEST_FRAME: f64 = 0.25;

/// What a game is drawn with.
pub(crate) struct Stage<'a> {
    pub(crate) view: &'a mut View,
    pub(crate) sprites: &'a mut Sprites,
    pub(crate) costume: &'a Costume,
    pub(crate) takes_input: bool,
    pub(crate) hint_delay: HintDelay,
    pub(crate) may_shake: bool,
}

/// A game of any genre.
pub(crate) trait Session {
    /// Draws the board, and plays what the input asks for.
    fn board(&mut self, ui: &mut Ui, stage: Stage<'_>);
    /// What has become due to be heard, each with the seconds until it is.
    fn take_cues(&mut self) -> Vec<(Cue, f32)>;
    /// The keys that the game itself uses, and that would otherwise be commands.
    fn own_keys(&self) -> &'static [egui::Key];
    /// Plays moves from here, or from the start if only that is legal. Returns what to tell the designer, or
    /// `None` if the text is not moves.
    fn paste(&mut self, text: &str) -> Option<String>;
    /// Shows the counters and the outcome.
    fn status(&mut self, ui: &mut Ui, asked: &mut Vec<Command>);
    fn timeline(&mut self, ui: &mut Ui);
    /// Goes back or forward along the moves.
    fn step(&mut self, by: isize);
    fn ask_for_hint(&mut self);
    /// The game's moves and seed, if it has been won.
    fn win(&self) -> Option<Win>;
    /// The same as [`Self::win`], but only if the designer made at least one of the moves.
    fn own_win(&self) -> Option<Win>;
}

/// Starts a game of `draft`, unless the level is invalid. If `moves` are given, the game replays
/// them.
pub(crate) fn start(
    draft: &dyn AnyDraft,
    seed: u64,
    moves: Option<&str>,
) -> Option<Box<dyn Session>> {
    with_draft!(draft, |draft: G| {
        let mut game = Game::<G>::new(G::validate(draft).puzzle?, seed);
        game.play_text(moves.unwrap_or_default()).ok()?;
        game.seek(0);
        Some(Box::new(Play::new(game, moves.is_some())))
    })
}

struct Play<G: Playable> {
    game: Game<G>,
    input_state: G::InputState,
    timeline: Timeline,
    /// The last move's animation, and how far it has got.
    animation: Option<(Animation, f64)>,
    flourish: Option<Flourish>,
    /// Moves that wait for the animation to end.
    queue: VecDeque<G::Move>,
    /// When the last frame was drawn, and when the board last came to rest.
    clock: Option<(f64, f64)>,
    wants_hint: bool,
    /// Whether the designer has made a move, and not only watched.
    is_own: bool,
    /// Whether the clock is running, in a genre that has one.
    is_clock_running: bool,
    /// Seconds that have passed, but are not yet recorded as a wait move.
    waited: f64,
    cues: Vec<(Cue, f32)>,
}

impl<G: Playable> Play<G> {
    fn new(game: Game<G>, is_running: bool) -> Self {
        let timeline = Timeline::new(is_running);
        Self {
            game,
            input_state: G::InputState::default(),
            timeline,
            animation: None,
            flourish: None,
            queue: VecDeque::new(),
            clock: None,
            wants_hint: false,
            is_own: false,
            is_clock_running: false,
            waited: 0.0,
            cues: Vec::new(),
        }
    }

    /// Animates the move that has just been made, and has it heard.
    fn show_move(&mut self, before: &G::State) {
        let (animation, cue) = (G::animate(before, &self.game), G::cue(&self.game));
        // Time that merely passes makes no sound.
        let is_wait = self.game.moves().last().is_some_and(|&last| G::time_of(last).is_some());
        if !(is_wait && cue == Cue::Move) && self.cues.iter().all(|&(own, _)| own != cue) {
            self.cues.push((cue, 0.0));
        }
        self.cues.extend(
            (self.game.outcome() == Outcome::Won).then_some((Cue::Win, animation.seconds())),
        );
        self.animation = Some((animation, 0.0));
        self.flourish = G::flourish(&self.game).or(self.flourish.take());
    }

    fn play(&mut self, attempt: G::Move) {
        let before = self.game.state().clone();
        let played = self.game.play(attempt);
        self.is_own |= played.is_ok();
        match played {
            Ok(()) => self.show_move(&before),
            Err(_) => self.animation = Some((G::animate_refusal(&self.game, attempt), 0.0)),
        }
        self.wants_hint = false;
    }

    fn seek(&mut self, played: usize) {
        let (before, is_next) = (
            self.game.state().clone(),
            played == self.game.moves().len() + 1 && played <= self.game.line_length(),
        );
        self.game.seek(played);
        self.animation = None;
        if is_next {
            self.show_move(&before);
        }
        self.queue.clear();
        (self.wants_hint, self.is_clock_running, self.waited) = (false, false, 0.0);
    }

    fn has_clock() -> bool {
        G::waiting(Duration::ZERO).is_some()
    }

    fn run_clock(&mut self, seconds: f64) {
        if self.animation.as_ref().is_some_and(|(animation, _)| animation.seconds() > BRIEF_SECONDS)
        {
            return;
        }
        let (before, time) = (
            self.game.state().clone(),
            Duration::from_secs_f64(self.waited + seconds.clamp(0.0, LONGEST_FRAME)),
        );
        let remaining = self.game.wait(time);
        self.waited = remaining.as_secs_f64();
        if remaining < time && !self.game.events().is_empty() {
            self.show_move(&before);
        }
    }

    /// Lets `seconds` pass, and starts the moves that fall due in them.
    fn advance(&mut self, seconds: f64) {
        let mut remaining =
            seconds * if self.queue.is_empty() { self.timeline.speed() } else { WALKING_SPEED };
        loop {
            if let Some((animation, time)) = &mut self.animation {
                *time += remaining;
                remaining = *time - f64::from(animation.seconds());
                if remaining < 0.0 {
                    return;
                }
            }
            self.animation = None;
            if let Some(attempt) = self.queue.pop_front() {
                self.play(attempt);
            } else if self.timeline.is_running && self.game.moves().len() < self.game.line_length()
            {
                let wait =
                    self.game.next_move().and_then(G::time_of).unwrap_or_default().as_secs_f64();
                if wait > 0.0 && self.waited + remaining < wait {
                    return self.waited += remaining;
                }
                remaining -= (wait - self.waited).max(0.0);
                self.seek(self.game.moves().len() + 1);
            } else {
                return self.timeline.is_running = false;
            }
        }
    }
}

impl<G: Playable> Session for Play<G> {
    fn take_cues(&mut self) -> Vec<(Cue, f32)> {
        std::mem::take(&mut self.cues)
    }

    fn own_keys(&self) -> &'static [egui::Key] {
        G::OWN_KEYS
    }

    fn paste(&mut self, text: &str) -> Option<String> {
        let moves = G::parse_moves(text).ok().filter(|moves| !moves.is_empty())?;
        let attempt = |start: usize| {
            let mut game = self.game.fork();
            game.seek(start);
            let ending = game.play_all(&moves);
            (game.moves().len() - start, start, game, ending)
        };
        let (legal, start, mut game, ending) = std::cmp::max_by_key(
            attempt(0),
            attempt(self.game.moves().len()),
            |(legal, _, game, _)| (*legal, game.outcome() == Outcome::Won),
        );
        if legal > 0 {
            game.seek(start);
            *self = Self { is_own: true, ..Self::new(game, true) };
        }
        Some(match ending {
            Ok(()) => format!("Playing {} from the clipboard.", counted(legal, "move")),
            Err(error) => format!("The pasted moves stop early: {error}."),
        })
    }

    fn board(
        &mut self,
        ui: &mut Ui,
        Stage { view, sprites, costume, takes_input, hint_delay, may_shake }: Stage<'_>,
    ) {
        let now = ui.input(|input| input.time);
        let (last_frame, mut at_rest) = self.clock.unwrap_or((now, now));
        self.flourish = self.flourish.take().and_then(|own| own.after((now - last_frame) as f32));
        let was_moving = self.animation.is_some() || self.timeline.is_running;
        self.advance(if was_moving { now - last_frame } else { 0.0 });
        let lost_focus =
            ui.input(|input| input.events.contains(&egui::Event::WindowFocused(false)));
        let toggles =
            Self::has_clock() && takes_input && ui.input(|input| input.key_pressed(egui::Key::Q));
        self.is_clock_running = self.is_clock_running != toggles
            && takes_input
            && !lost_focus
            && self.game.outcome() == Outcome::Playing;
        if self.is_clock_running {
            self.run_clock(if toggles { 0.0 } else { now - last_frame });
            ui.request_repaint();
        }
        let frame =
            self.animation.as_ref().and_then(|(animation, time)| animation.at(*time as f32));
        let (mut scene, caption) = frame.unwrap_or_else(|| (G::game_scene(&self.game), None));
        if let Some(flourish) = &self.flourish {
            flourish.adorn(&mut scene, may_shake);
            ui.request_repaint();
        }
        let scene = costume.dress(scene);
        let canvas = Canvas::new(ui, &scene, view);
        canvas.draw(sprites, &scene.items);
        canvas.describe(ui, || G::rows(self.game.state()));
        G::news(&self.game).inspect(|news| canvas.announce(ui, news));
        caption.inspect(|caption| canvas.banner(ui, caption, theme::accent(ui)));

        let is_waiting = G::WAITS_FOR_ANIMATION && self.animation.is_some();
        match self.game.outcome() {
            _ if is_waiting => {}
            Outcome::Playing => {
                let moves = if takes_input {
                    G::moves(ui, &canvas, &self.game, &mut self.input_state)
                } else {
                    Vec::new()
                };
                if let Some((&first, rest)) = moves.split_first() {
                    (self.timeline.is_running, self.queue) =
                        (false, rest.iter().copied().collect());
                    self.play(first);
                    self.is_clock_running = Self::has_clock();
                    // While the clock runs, a move must not wait for the previous move's animation.
                    while self.is_clock_running
                        && let Some(next) = self.queue.pop_front()
                    {
                        self.play(next);
                    }
                }
                if Self::has_clock()
                    && !self.is_clock_running
                    && !self.timeline.is_running
                    && !self.wants_hint
                {
                    canvas.banner(ui, "Paused. A game key goes on.", theme::accent(ui));
                }
                if !self.timeline.is_running {
                    let idle = Duration::from_secs_f64(if was_moving {
                        0.0
                    } else {
                        (now - at_rest).max(0.0)
                    });
                    G::draw_hints(
                        ui,
                        &canvas,
                        &self.game,
                        &mut self.input_state,
                        self.wants_hint,
                        hint_delay.duration().map(|delay| delay.saturating_sub(idle)),
                    );
                }
            }
            Outcome::Won => {
                canvas.banner(ui, "The level is won", theme::verdict(ui, Verdict::Solvable))
            }
            Outcome::Lost => {
                canvas.banner(ui, "The game is over", theme::verdict(ui, Verdict::Unknown))
            }
        }
        if was_moving || self.animation.is_some() || self.is_clock_running {
            at_rest = now;
            ui.request_repaint();
        }
        self.clock = Some((now, at_rest));
    }

    fn status(&mut self, ui: &mut Ui, asked: &mut Vec<Command>) {
        let (text, color) = match self.game.outcome() {
            Outcome::Playing if self.timeline.is_running && !self.is_own => {
                ("Watching", theme::accent(ui))
            }
            Outcome::Playing => ("Playing", theme::accent(ui)),
            Outcome::Won => ("Won", theme::verdict(ui, Verdict::Solvable)),
            Outcome::Lost => ("Lost", theme::verdict(ui, Verdict::Unsolvable)),
        };
        ui.label(RichText::new(text).heading().color(color));
        figures(ui, "counters", G::counters(&self.game));
        if let Some((notice, moves)) =
            G::notice(&self.input_state).filter(|_| self.game.outcome() == Outcome::Playing)
        {
            ui.colored_label(theme::severity(ui, Severity::Error), notice);
            if ui.button("Go back to before it").clicked() {
                self.seek(moves);
            }
        }
        if G::has_chance(self.game.puzzle()) {
            let mut seed = self.game.seed();
            ui.horizontal(|ui| {
                let label = ui.weak("Seed");
                ui.add(DragValue::new(&mut seed).speed(0.1)).labelled_by(label.id);
                seed = seed.wrapping_add(ui.button("Next deal").clicked().into());
            });
            if seed != self.game.seed() {
                *self = Self::new(Game::new(self.game.puzzle().clone(), seed), false);
            }
        }
        let command =
            if self.game.outcome() == Outcome::Won { Command::StoreWin } else { Command::Hint };
        asked.extend(
            ui.button(command.name())
                .on_hover_text(command.tooltip(ui))
                .clicked()
                .then_some(command),
        );
        let undo = if G::OWN_KEYS.contains(&egui::Key::Z) { "U" } else { "Z" };
        ui.weak(format!("{} {undo} takes back a move, and R restarts.", G::CONTROLS));
    }

    fn timeline(&mut self, ui: &mut Ui) {
        // The button that pauses a replay also pauses a live game.
        self.timeline.is_running |= self.is_clock_running;
        let wanted = self.timeline.show(ui, self.game.moves().len(), self.game.line_length());
        let can_resume = Self::has_clock()
            && self.game.outcome() == Outcome::Playing
            && self.game.next_move().is_none();
        self.is_clock_running = can_resume
            && self.timeline.is_running
            && (self.is_clock_running || wanted.is_some() || self.game.line_length() == 0);
        if self.is_clock_running {
            self.timeline.is_running = false;
        } else if let Some(played) = wanted {
            self.seek(played);
        }
    }

    fn step(&mut self, by: isize) {
        self.timeline.is_running = false;
        self.seek(self.game.moves().len().saturating_add_signed(by));
    }

    fn ask_for_hint(&mut self) {
        (self.wants_hint, self.is_clock_running) = (true, false);
    }

    fn own_win(&self) -> Option<Win> {
        self.win().filter(|_| self.is_own)
    }

    fn win(&self) -> Option<Win> {
        let seed = G::has_chance(self.game.puzzle()).then(|| self.game.seed());
        (self.game.outcome() == Outcome::Won).then(|| (self.game.moves_text(), seed))
    }
}
