//! One attempt at a level: its game, its clock, its animation and its record.

use std::collections::VecDeque;
use std::time::Duration;

use gridwright_art::{Animation, Flourish, Scene};
use gridwright_rules::{Game, Outcome, ReplayError};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::controls::{Controls, Gesture, Hand, Input};

/// How much faster moves are animated while others are queued, as in a walk to a tapped cell.
const WALKING_SPEED: f32 = 2.5;
/// A game's clock stops during an animation that is longer than this, such as a line clear.
const BRIEF_SECONDS: f32 = 0.1;
/// The most that one frame adds to the clock, so that a stutter doesn't cost the player the game.
const LONGEST_FRAME: f32 = 0.25;

/// What [`AnySitting::record`] gave when the page was closed. It is empty for a new attempt.
#[derive(Deserialize)]
pub(crate) struct SoFar {
    lines: Vec<(usize, String)>,
    undos: u32,
}

pub(crate) trait AnySitting {
    /// The buttons and the help, and whether the seed matters.
    fn controls(&self) -> Value;
    fn take(&mut self, input: &Input);
    fn undo(&mut self);
    /// Stops the clock until the next move.
    fn pause(&mut self);
    /// Lets time pass, and returns the board and all else that there is to show.
    fn frame(&mut self, seconds: f32, may_shake: bool) -> (Scene, Value);
    /// An attempt's `lines` and `undos`, as a recording has them.
    fn record(&self) -> Value;
}

pub(crate) struct Sitting<G: Controls> {
    game: Game<G>,
    hand: Hand,
    animation: Option<(Animation, f32)>,
    flourish: Option<Flourish>,
    /// Moves that wait for the animation to end.
    queue: VecDeque<G::Move>,
    /// While the clock runs: the time that has passed, but is not yet a move.
    clock: Option<Duration>,
    /// The lines of play that ended in an undo: how many moves each kept of the one before, and its own.
    lines: Vec<(usize, String)>,
    /// The last of those lines, whole.
    abandoned: Vec<G::Move>,
    undos: u32,
}

impl<G: Controls> Sitting<G> {
    pub(crate) fn new(
        mut game: Game<G>,
        SoFar { mut lines, undos }: SoFar,
    ) -> Result<Self, ReplayError> {
        let mut abandoned = Vec::new();
        for (kept, moves) in &lines {
            abandoned = game.moves().to_vec();
            game.seek(*kept);
            game.play_text(moves)?;
        }
        lines.pop();
        Ok(Self {
            game,
            hand: Hand::default(),
            animation: None,
            flourish: None,
            queue: VecDeque::new(),
            clock: None,
            lines,
            abandoned,
            undos,
        })
    }

    fn has_clock(&self) -> bool {
        G::waiting(Duration::ZERO).is_some() || G::tick(&self.game).is_some()
    }

    fn show_move(&mut self, before: &G::State) {
        self.animation = Some((G::animate(before, &self.game), 0.0));
        self.flourish = G::flourish(&self.game).or(self.flourish.take());
    }

    fn play(&mut self, attempt: G::Move) {
        if self.game.outcome() == Outcome::Playing {
            let before = self.game.state().clone();
            match self.game.play(attempt) {
                Ok(()) => self.show_move(&before),
                Err(_) => self.animation = Some((G::animate_refusal(&self.game, attempt), 0.0)),
            }
        }
    }

    fn run_clock(&mut self, seconds: f32) {
        let Some(waited) = self.clock else { return };
        let time = waited + Duration::from_secs_f32(seconds.clamp(0.0, LONGEST_FRAME));
        let remaining = if let Some((tick, interval)) = G::tick(&self.game) {
            time.checked_sub(interval).inspect(|_| self.play(tick)).map_or(time, |_| Duration::ZERO)
        } else if self.animation.as_ref().is_some_and(|(own, _)| own.seconds() > BRIEF_SECONDS) {
            waited
        } else {
            let before = self.game.state().clone();
            let remaining = self.game.wait(time);
            if remaining < time && !self.game.events().is_empty() {
                self.show_move(&before);
            }
            remaining
        };
        self.clock = Some(remaining).filter(|_| self.game.outcome() == Outcome::Playing);
    }

    fn animate(&mut self, seconds: f32) {
        let speed = if self.queue.is_empty() { 1.0 } else { WALKING_SPEED };
        self.animation.take_if(|(animation, time)| {
            *time += seconds * speed;
            *time >= animation.seconds()
        });
        if self.animation.is_none() {
            self.queue.pop_front().into_iter().for_each(|next| self.play(next));
        }
    }

    /// The moves played, told from where they leave the last line that was abandoned.
    fn line(&self) -> (usize, String) {
        let moves = self.game.moves();
        let kept = moves.iter().zip(&self.abandoned).take_while(|(own, old)| own == old).count();
        (kept, G::write_moves(&moves[kept..]))
    }
}

impl<G: Controls> AnySitting for Sitting<G> {
    fn controls(&self) -> Value {
        let has_chance = G::has_chance(self.game.puzzle());
        json!({ "buttons": G::buttons(&self.game), "help": G::HELP, "has_chance": has_chance })
    }

    fn take(&mut self, input: &Input) {
        // A quick player has planned from where the walk ends.
        std::mem::take(&mut self.queue).into_iter().for_each(|next| self.play(next));
        self.animation = None;
        let moves = match *input {
            Input::Button(index) => G::buttons(&self.game)
                .get(index)
                .map(|button| G::pressed(&self.game, &mut self.hand, button.action))
                .unwrap_or_default(),
            Input::Drag(ends) => G::gestured(&self.game, &mut self.hand, Gesture::of(ends)),
        };
        if let Some((&first, rest)) = moves.split_first() {
            self.queue = rest.iter().copied().collect();
            self.play(first);
            let runs = self.has_clock() && self.game.outcome() == Outcome::Playing;
            self.clock = runs.then(|| self.clock.unwrap_or_default());
        }
    }

    fn undo(&mut self) {
        if self.game.moves().is_empty() {
            return;
        }
        let line = self.line();
        if !line.1.is_empty() {
            self.lines.push(line);
            self.abandoned = self.game.moves().to_vec();
        }
        self.game.seek(G::before_last(&self.game));
        self.queue.clear();
        (self.animation, self.clock, self.hand.picked) = (None, None, None);
        self.undos += 1;
    }

    fn pause(&mut self) {
        self.clock = None;
    }

    fn frame(&mut self, seconds: f32, may_shake: bool) -> (Scene, Value) {
        self.flourish = self.flourish.take().and_then(|own| own.after(seconds));
        self.animate(seconds);
        self.run_clock(seconds);
        let moving = self.animation.as_ref().and_then(|(animation, time)| animation.at(*time));
        let (mut scene, caption) = moving.unwrap_or_else(|| (G::game_scene(&self.game), None));
        self.flourish.iter().for_each(|own| own.adorn(&mut scene, may_shake));
        let is_playing = self.game.outcome() == Outcome::Playing;
        let is_paused = is_playing && self.has_clock() && self.clock.is_none();
        let status = json!({
            "caption": caption.or(is_paused.then_some("Paused. Any move goes on.")),
            "counters": G::counters(&self.game),
            "cursor": self.hand.cursor.map(|cell| [cell.x, cell.y]),
            "picked": self.hand.picked.map(|cell| [cell.x, cell.y]),
            "is_moving": self.animation.is_some() || self.flourish.is_some() || self.clock.is_some(),
            "outcome": self.game.outcome().name(),
            "moves": self.game.moves().len(),
        });
        (scene, status)
    }

    fn record(&self) -> Value {
        let lines = Vec::from_iter(self.lines.iter().cloned().chain([self.line()]));
        json!({ "lines": lines, "undos": self.undos, "outcome": self.game.outcome().name() })
    }
}
