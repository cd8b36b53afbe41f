//! Runs a task's search on the current thread pool.

use std::time::Duration;

use egui::mutex::Mutex;
use gridwright_formats::{Level, Pack};
use gridwright_rules::{AnyDraft, with_draft};
use gridwright_solver::design::{AnyRecipe, AnySuggestion, Request, generate_any, suggest_any};
use gridwright_solver::{Bot, Control};

use crate::commands::{Difficulty, Shape, Task, TaskKind};
use crate::genre_traits::Assisted;
use crate::geometry::Area;
use crate::painting::crop;

pub(crate) const MOST_SUGGESTIONS: usize = 8;
const GENERATING_TIME: Duration = Duration::from_secs(30);

/// What to search for.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    pub(crate) task: Task,
    pub(crate) difficulty: Difficulty,
    /// `None` for that of the level.
    pub(crate) shape: Option<Shape>,
    pub(crate) seed: u64,
    pub(crate) bot: Bot,
    /// What tuning aims for, in percent.
    pub(crate) win_rate: u8,
}

impl Search {
    /// Calls `publish` with the whole list each time that it changes. `header` is the level's pack.
    pub(super) fn run(
        self,
        level: &Level,
        header: &Pack,
        control: &Control,
        publish: &(dyn Fn(&[AnySuggestion]) + Sync),
    ) {
        let Some(draft) = level.any_draft() else { return };
        let all = Mutex::new(Vec::new());
        let add = |suggestion: &AnySuggestion| {
            let mut all = all.lock();
            if all.iter().all(|other: &AnySuggestion| *other.draft != *suggestion.draft) {
                all.push(suggestion.clone());
                publish(&all);
            }
        };
        match self.task.kind {
            TaskKind::Edit(purpose) => {
                let mut request = Request::new(purpose);
                (request.pinned, request.count, request.seed) =
                    (level.pinned.clone(), MOST_SUGGESTIONS, self.seed);
                suggest_any(draft, &request, control, publish);
            }
            TaskKind::Tune => with_draft!(draft, |own: G| G::tune(
                own,
                &level.pinned,
                (self.bot, self.win_rate),
                control,
                &add
            )),
            TaskKind::Replace | TaskKind::Add => {
                generate_any(&self.recipe(level, draft, header), control, &add);
            }
        }
    }

    /// A recipe for levels like this one, under the pack's rules.
    pub(super) fn recipe(self, level: &Level, draft: &dyn AnyDraft, header: &Pack) -> AnyRecipe {
        let mut recipe = AnyRecipe::of(draft.genre());
        header.hand_down_rules(&mut **recipe.template.insert(draft.to_owned()));
        (recipe.size, recipe.pinned) = (draft.size(), level.pinned.clone());
        (recipe.count, recipe.seed, recipe.time) =
            (MOST_SUGGESTIONS, self.seed, Some(GENERATING_TIME));
        with_draft!(draft, |own: G| G::adjust_recipe(self.task, own, &mut recipe));
        if let Some(Shape { size, amount }) = self.shape {
            recipe.amount = amount;
            // Pins, and walls that are to be kept, belong to a board of the level's own size.
            if size != recipe.size && self.task.adds_level() {
                (recipe.size, recipe.pinned) = (size, Vec::new());
                recipe
                    .template
                    .iter_mut()
                    .for_each(|own| _ = crop(&mut **own, Area::of_size(size)));
            }
        }
        recipe.difficulty = recipe.usual_difficulties()[self.difficulty as usize];
        recipe
    }
}
