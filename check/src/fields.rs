//! The problems of a level's fields.

use gridwright_formats::{Level, Pack};
use gridwright_rules::Problem;

/// What is wrong with the values that a level gives its pack's fields, with the severities that its policy
/// gives them. `meta` is the level's [`Level::meta`], which an editor can keep from one edit to the next.
pub fn field_problems(pack: &Pack, level: &Level, meta: &toml::Table) -> Vec<Problem> {
    let placed = |problem: Problem| {
        let line = problem.line.or(level.line());
        level.policy().weigh(problem.on_line(line))
    };
    // The `meta` of a level that can't be read may be unread too.
    let all = level.any_draft().map(|_| pack.field_problems(level, meta));
    all.into_iter().flatten().filter_map(placed).collect()
}
