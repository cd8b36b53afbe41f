//! Starting games, going on to the next level, and the sounds.

use gridwright_check::Verdict;

use super::Editor;
use crate::commands::Page;
use crate::play::{self, Session};

impl Editor {
    /// A game of the current level, which replays `moves` if there are any.
    pub(super) fn new_game(
        &self,
        seed: Option<u64>,
        moves: Option<&str>,
    ) -> Option<Box<dyn Session>> {
        let current = self.document.current()?;
        let seed = seed.or_else(|| current.report()?.seed).or(current.level.seed).unwrap_or(0);
        play::start(current.level.any_draft()?, seed, moves)
    }

    pub(super) fn show_game(&mut self, game: Option<Box<dyn Session>>) {
        (self.playing, self.page) = (game, Page::Level);
        self.saga.set_open(false);
        self.painting.deselect();
    }

    pub(super) fn start_playing(&mut self, seed: Option<u64>, moves: Option<&str>) {
        self.show_game(self.new_game(seed, moves));
    }

    pub(super) fn watch_bot(&mut self, seed: u64) {
        let moves = self.document.current().and_then(|current| current.analysis()?.bot_game(seed));
        self.start_playing(Some(seed), moves.as_deref());
    }

    /// The first level from `first` on that can be played.
    pub(super) fn next_playable(&self, first: usize) -> Option<usize> {
        let levels = self.document.levels();
        (first..levels.len()).find(|&index| {
            levels[index].level.any_draft().is_some()
                && levels[index].verdict() != Some(Verdict::Invalid)
        })
    }

    pub(super) fn play_from(&mut self, first: usize) {
        let Some(index) = self.next_playable(first) else {
            return self.message = Some("No level from there on can be played.".into());
        };
        self.document.select(index);
        self.sync_with_level();
        self.start_playing(None, None);
        self.message = (index > first).then(|| {
            format!("No. {} is malformed, so play goes on with no. {}.", first + 1, index + 1)
        });
    }

    /// Records the designer's win in the level's revision, so that it can be stored after the game
    /// has ended.
    pub(super) fn keep_win(&self) {
        let win = self.playing.as_ref().and_then(|session| session.own_win());
        if let Some(((shown, _), win)) = self.shown.as_ref().zip(win) {
            *shown.own_win.lock() = Some(win);
        }
    }

    pub(super) fn sound_cues(&mut self) {
        for (cue, delay) in self.playing.iter_mut().flat_map(|session| session.take_cues()) {
            self.speaker
                .iter()
                .filter(|_| !self.preferences.is_muted)
                .for_each(|play| play(&cue.samples(delay)));
        }
    }
}
