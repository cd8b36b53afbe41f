//! The result that `gridwright check` would give each level, as far as it is known yet.

use std::cell::RefCell;
use std::sync::Arc;

use gridwright_check::{Estimate, Lineup, Settings, Verdict, field_problems};
use gridwright_formats::Pack;
use gridwright_rules::{Code, Problem, Severity};

use crate::badge::Badge;
use crate::document::{CheckVersion, Checked, Document, Effort, Revision};

/// How much is known about a level's difficulty.
#[derive(Clone, Copy, PartialEq)]
enum Rating {
    /// The level has not been rated yet.
    Pending,
    /// The quick check found no verdict, but the longer search of `check` might.
    NeedsFullSearch,
    /// The level may have a difficulty, but it was not found in the time that `check` allows.
    TimedOut,
    /// The rating is finished. A level that can't be won has no estimate.
    Known(Option<Estimate>),
}

impl Rating {
    fn of(revision: &Revision) -> Self {
        let Some(Checked { effort, report, includes_policy, .. }) = revision.checked() else {
            return Self::Pending;
        };
        match revision.difficulty.get() {
            Some(None) if report.solution.is_some() => Self::TimedOut,
            Some(&estimate) => Self::Known(estimate),
            None if report.limit.is_none() || !includes_policy => Self::Pending,
            None if effort == Effort::Quick => Self::NeedsFullSearch,
            None => report.difficulty.map_or(Self::TimedOut, |known| Self::Known(Some(known))),
        }
    }

    fn estimate(self) -> Option<Estimate> {
        if let Self::Known(estimate) = self { estimate } else { None }
    }
}

/// Why `check` or an export might not find a solution that the editor found.
#[derive(Clone, Copy, PartialEq)]
enum SlowSearch {
    /// The search was in time only thanks to several threads, and an export gives each level one.
    NeedsThreads,
    /// The search took longer than their time limit.
    TooSlow,
}

impl SlowSearch {
    fn of(checked: &Checked) -> Option<Self> {
        if checked.effort == Effort::Quick || checked.report.solution.as_ref()?.is_stored {
            return None;
        }
        let (time, limit) = (checked.search_time?, Settings::default().limits.time?);
        let threads = rayon::current_num_threads().try_into().unwrap_or(u32::MAX);
        let slowness = if time > limit { Self::TooSlow } else { Self::NeedsThreads };
        (time.saturating_mul(threads) > limit).then_some(slowness)
    }
}

/// The problems that come from comparing a level with the rest of the pack.
#[derive(Default)]
struct Relations {
    problems: Vec<Problem>,
    /// The index of the previous level in the world, and the ratings of that and of this one, if the policy
    /// compares them.
    compared: Option<(usize, [Rating; 2])>,
    of_fields: Vec<Problem>,
}

/// A level's badge, and the problems that explain it.
pub(crate) struct LevelStatus {
    /// `None` while a check that could still fail the level is running.
    pub(crate) badge: Option<Badge>,
    /// Errors, then warnings.
    pub(crate) problems: Vec<Problem>,
    /// Whether storing the solver's solution would remove one of the problems.
    pub(crate) needs_solution: bool,
}

/// A level's badge, after the [`Revision::progress`] at which it was worked out.
type KnownBadge = (u32, Option<Badge>);

#[derive(Default)]
pub(crate) struct Badges {
    check_version: Option<CheckVersion>,
    /// The levels as they were at the last update. `relations` has an entry for each.
    levels: Vec<Arc<Revision>>,
    relations: Vec<Relations>,
    header: Arc<Pack>,
    /// The skin's problems, which `check` reports with the first level.
    of_skin: Vec<Problem>,
    /// Why the folder's policy can't be read, which keeps every level from passing.
    policy_error: Option<Problem>,
    known: RefCell<Vec<Option<KnownBadge>>>,
}

impl Badges {
    /// Compares the levels again if the document has changed, or a difficulty that a policy
    /// compares.
    pub(crate) fn sync(&mut self, document: &Document) {
        let levels = document.levels();
        let ratings = |pair: [usize; 2]| pair.map(|index| Rating::of(&levels[index]));
        let is_fresh = |(index, relations): (usize, &Relations)| {
            relations.compared.is_none_or(|(before, compared)| compared == ratings([before, index]))
        };
        let mut is_stale = false;
        if self.check_version.replace(document.check_version()) != Some(document.check_version()) {
            is_stale =
                !(Arc::ptr_eq(&self.header, document.header()) && self.apply_isolated_edit(levels));
            self.header = Arc::clone(document.header());
            let error = document.policy_error().map(|fault| Problem::new(Code::BadValue, fault));
            is_stale |= error != self.policy_error;
            self.policy_error = error;
        }
        if !is_stale && self.relations.iter().enumerate().all(is_fresh) {
            return;
        }
        let lineup = Lineup::of_pack(
            document.header(),
            levels.iter().map(|revision| (revision.as_checked(), revision.likeness())),
        );
        let relate = |index: usize| {
            let compared =
                lineup.predecessor(index).map(|before| (before, ratings([before, index])));
            let difficulty = |asked| compared?.1[usize::from(asked == index)].estimate();
            let mut problems = lineup.problems(index, difficulty);
            if let Some((_, [Rating::TimedOut, Rating::Known(Some(_))])) = compared {
                problems.extend(lineup.undecided_jump(index));
            }
            Relations { problems, compared, of_fields: of_fields(&self.header, &levels[index]) }
        };
        self.relations = (0..levels.len()).map(relate).collect();
        (self.levels, self.known) = (levels.to_vec(), vec![None; levels.len()].into());
    }

    pub(crate) fn set_skin_problems(&mut self, problems: &[Problem]) {
        self.known.get_mut().iter_mut().take(1).for_each(|first| *first = None);
        let policy = self.levels.first().map(|first| first.as_checked().policy());
        self.of_skin =
            problems.iter().filter_map(|problem| policy?.weigh(problem.clone())).collect();
    }

    /// Handles the common case of an edit to one level that has no duplicate, before or after it.
    /// Returns whether this was such an edit. It saves comparing a whole pack in each frame of a
    /// stroke.
    fn apply_isolated_edit(&mut self, levels: &[Arc<Revision>]) -> bool {
        if levels.len() != self.levels.len() {
            return false;
        }
        let mut changed =
            (0..levels.len()).filter(|&index| !Arc::ptr_eq(&levels[index], &self.levels[index]));
        let (Some(index), None) = (changed.next(), changed.next()) else { return false };
        let (old, new) = (&self.levels[index], &levels[index]);
        let has_duplicate = |own: &Revision| {
            let mut others = levels[..index].iter().chain(&levels[index + 1..]);
            own.likeness().is_some() && others.any(|other| other.likeness() == own.likeness())
        };
        let [before, after] = [old, new].map(|revision| {
            let level = revision.as_checked();
            (&level.id, level.genre_name(), level.policy(), &level.world)
        });
        let is_isolated = before == after && !has_duplicate(old) && !has_duplicate(new);
        if is_isolated {
            self.relations[index].of_fields = of_fields(&self.header, new);
            (self.levels[index], self.known.get_mut()[index]) = (Arc::clone(new), None);
        }
        is_isolated
    }

    /// The badge of the level at `index` in the document of the last update.
    pub(crate) fn badge(&self, index: usize, revision: &Revision) -> Option<Badge> {
        let (checked, relations) = (revision.checked()?, self.relations.get(index)?);
        let problems = checked.report.problems.iter().chain(self.others(index, revision));
        let worst = problems.map(|problem| problem.severity).max();
        let is_rated = |rating| relations.compared.is_some_and(|(_, both)| both.contains(&rating));
        let slowness = SlowSearch::of(&checked);
        Some(match checked.report.verdict {
            Verdict::Invalid => Badge::Invalid,
            Verdict::Unsolvable => Badge::Unsolvable,
            _ if worst == Some(Severity::Error) => Badge::Failing,
            Verdict::Unknown => Badge::Unknown,
            Verdict::Solvable if checked.search_time.is_none() => return None,
            Verdict::Solvable if !checked.includes_policy || is_rated(Rating::Pending) => {
                return None;
            }
            Verdict::Solvable if is_rated(Rating::NeedsFullSearch) => Badge::Unknown,
            Verdict::Solvable if slowness == Some(SlowSearch::TooSlow) => Badge::Unknown,
            Verdict::Solvable if worst.is_some() || slowness.is_some() => Badge::Warned,
            Verdict::Solvable => Badge::Passes,
        })
    }

    /// Every level's badge. Only those of levels whose checks have gone on are worked out again.
    pub(crate) fn all(&self) -> Vec<Option<Badge>> {
        let mut known = self.known.borrow_mut();
        let badge = |(index, revision): (usize, &Arc<Revision>)| {
            let progress = revision.progress();
            known[index].take_if(|(then, _)| *then != progress);
            known[index].get_or_insert_with(|| (progress, self.badge(index, revision))).1
        };
        self.levels.iter().enumerate().map(badge).collect()
    }

    /// The level's badge, with the problems that explain it.
    pub(crate) fn status(&self, index: usize, revision: &Revision) -> LevelStatus {
        let badge = self.badge(index, revision);
        let mut problems = revision.report().map_or(Vec::new(), |report| report.problems.clone());
        problems.extend(self.others(index, revision).cloned());
        if let Some(Relations { compared: Some((_, [Rating::NeedsFullSearch, _])), .. }) =
            self.relations.get(index)
        {
            let message = "the level before has no verdict, so `max_difficulty_jump` can't be \
                           judged; show that level to search it for longer";
            problems.push(Problem::new(Code::PolicyUndecided, message));
        }
        let needs_solution = revision.checked().as_ref().and_then(SlowSearch::of).is_some();
        if needs_solution {
            let message = "a fresh search takes so long that `check` or an export may give up; \
                           store the solution, and they need none";
            problems.push(Problem::new(Code::PolicyUndecided, message));
        }
        problems.sort_by_key(|problem| !problem.is_error());
        LevelStatus { badge, problems, needs_solution }
    }

    /// The problems that are not in the level's own report.
    fn others<'a>(
        &'a self,
        index: usize,
        revision: &'a Revision,
    ) -> impl Iterator<Item = &'a Problem> {
        let related = self
            .relations
            .get(index)
            .into_iter()
            .flat_map(|own| own.problems.iter().chain(&own.of_fields));
        related
            .chain(self.of_skin.iter().filter(move |_| index == 0))
            .chain(revision.fault.get())
            .chain(&self.policy_error)
    }
}

fn of_fields(header: &Pack, revision: &Revision) -> Vec<Problem> {
    // Without fields, no level's `meta` has to be parsed.
    if header.fields().is_empty() {
        Vec::new()
    } else {
        field_problems(header, revision.as_checked(), revision.meta())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use gridwright_check::check_level;
    use gridwright_formats::{Format, Pack};
    use gridwright_solver::{Control, Limit};

    use super::*;

    #[test]
    fn a_level_is_not_ticked_while_the_one_that_it_is_compared_with_has_no_difficulty() {
        for (effort, keys, badge) in [
            (Effort::Quick, "", Badge::Unknown),
            (Effort::Full, "", Badge::Warned),
            (Effort::Full, "deny = ['policy-undecided']", Badge::Failing),
        ] {
            let level = |row| {
                format!("[[level]]\ngenre = 'sokoban'\nboard = ['######', '{row}', '######']\n")
            };
            let text = format!(
                "{}{}[level.check]\nmax_difficulty_jump = 9\n{keys}",
                level("#@$. #"),
                level("#@$ .#")
            );
            let document = Document::new(Pack::parse(&text, Format::Toml).unwrap());
            let [before, revision] = document.levels() else { panic!("two levels") };
            let check =
                |own: &Revision| check_level(&own.level, &Settings::default(), &Control::new());
            let (mut unknown, report) = (check(before), check(revision));
            (unknown.verdict, unknown.limit, unknown.solution) =
                (Verdict::Unknown, Some(Limit::Time), None);
            before.record(effort, unknown);
            revision.difficulty.get_or_init(|| report.difficulty);
            revision.record(Effort::Full, report.clone());
            revision.record_with_policy(&revision.report().unwrap(), report);
            let mut badges = Badges::default();
            badges.sync(&document);
            assert_eq!(badges.badge(1, revision), Some(badge));
        }
    }

    #[test]
    fn a_win_that_check_would_not_wait_for_is_ticked_only_if_it_is_stored() {
        for (keys, seconds, badge) in [
            ("", 0, Badge::Passes),
            ("", 60, Badge::Unknown),
            ("solution = 'RR'", 60, Badge::Passes),
        ] {
            let text = "[[level]]\ngenre = 'sokoban'\nboard = ['######', '#@$ .#', '######']\n";
            let document =
                Document::new(Pack::parse(&format!("{text}{keys}"), Format::Toml).unwrap());
            let (revision, mut badges) = (&document.levels()[0], Badges::default());
            let mut report = check_level(&revision.level, &Settings::default(), &Control::new());
            report.time = Duration::from_secs(seconds);
            revision.record(Effort::Unlimited, report);
            badges.sync(&document);
            assert_eq!(badges.badge(0, revision), Some(badge));
        }
    }

    #[test]
    fn a_win_that_came_from_an_earlier_one_is_judged_by_a_fresh_search() {
        for (time, badge) in [(Duration::ZERO, Badge::Passes), (Duration::MAX, Badge::Unknown)] {
            let text = "[[level]]\ngenre = 'sokoban'\nboard = ['######', '#@$ .#', '######']\n";
            let document = Document::new(Pack::parse(text, Format::Toml).unwrap());
            let (revision, mut badges) = (&document.levels()[0], Badges::default());
            let report = check_level(&revision.level, &Settings::default(), &Control::new());
            revision.record_helped(Effort::Full, report);
            badges.sync(&document);
            assert_eq!(badges.badge(0, revision), None);
            revision.record_search_time(time);
            assert_eq!(badges.badge(0, revision), Some(badge));
            assert_eq!(badges.status(0, revision).needs_solution, badge == Badge::Unknown);
        }
    }
}
