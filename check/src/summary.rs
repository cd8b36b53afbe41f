use gridwright_rules::{AnyDraft, AnyGenre, counted, with_any_genre, with_draft};
use gridwright_solver::Share;

use crate::checked::Checked;
use crate::{Report, Solution};

impl Report {
    /// The figures of the level `draft` for a table, each with its column's heading. A genre's levels
    /// all have the same headings.
    pub fn table_figures(&self, draft: &dyn AnyDraft) -> Vec<(&'static str, Option<f64>)> {
        let mut all = vec![
            ("Difficulty", self.difficulty.map(|estimate| estimate.value)),
            ("Solution's moves", self.solution.as_ref().map(|solution| solution.moves as f64)),
        ];
        all.extend(with_draft!(draft, |own: G| G::table_figures(own, self)));
        all
    }

    /// The findings that are shown beside the verdict, in a few words each.
    pub fn details(&self) -> Vec<String> {
        let played = self.playtest.as_ref().filter(|playtest| playtest.has_goals());
        let mut played =
            played.map(|playtest| format!("a bot wins {:.0}%", playtest.wins().rate() * 100.0));
        // Where chance deals the game, the length of one win says little, so the win rate leads.
        let [first, second] = match (&self.survey, &self.solution, self.seed) {
            (Some(survey), Some(solution), Some(seed)) => {
                let Share { count, total } = survey.wins;
                let surveyed = (total > 0).then(|| {
                    format!("the skilled bot wins {count} of {}", counted(total as usize, "game"))
                });
                [
                    played.take().or(surveyed),
                    Some(format!("seed {seed} is won in {}", solution.length())),
                ]
            }
            _ => [
                self.solution.as_ref().map(Solution::length),
                self.seed.map(|seed| format!("seed {seed}")),
            ],
        };
        let of_search = [first, second, self.limit.map(|limit| limit.explanation().to_owned())];
        let of_genre =
            AnyGenre::ALL.iter().flat_map(|&genre| with_any_genre!(genre, |G| G::details(self)));
        let of_policy = [
            self.difficulty.map(|estimate| format!("difficulty {:.1}", estimate.value)),
            played,
            self.cut_short
                .filter(|&limit| self.limit != Some(limit))
                .map(|limit| format!("{} for its figures", limit.explanation())),
        ];
        let mut details: Vec<String> = of_search.into_iter().flatten().chain(of_genre).collect();
        details.extend(of_policy.into_iter().flatten());
        details
    }
}
