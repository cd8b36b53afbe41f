//! What a new level starts as.

use gridwright_formats::{Format, Pack};
use gridwright_rules::Draft;

const TEMPLATES: &str = include_str!("templates.toml");

/// Each template's name, and its level.
pub(crate) static ALL: std::sync::LazyLock<Vec<(String, Draft)>> = std::sync::LazyLock::new(|| {
    let levels = Pack::parse(TEMPLATES, Format::Toml).map(|pack| pack.levels).unwrap_or_default();
    levels.into_iter().filter_map(|level| level.title.zip(level.draft)).collect()
});

#[test]
fn every_template_can_be_read() {
    assert_eq!(ALL.len(), TEMPLATES.matches("[[level]]").count());
}
