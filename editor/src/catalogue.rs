//! What the genres add to the menus, gathered in the order of the list of genres.

use std::sync::LazyLock;

use gridwright_formats::{Format, Level, Pack};
use gridwright_rules::{AnyGenre, with_any_genre};

use crate::commands::{BoardEdit, Overlay, PlainText, Task};
use crate::genre_traits::{Analysed, Assisted, Editable};

/// The levels that a new level can start as. Each one's title is its name in the menus.
pub(crate) static TEMPLATES: LazyLock<Vec<Level>> = LazyLock::new(|| {
    Pack::parse(&template_text(), Format::Toml).map(|pack| pack.levels).unwrap_or_default()
});

/// The templates of all the genres, as one pack.
pub(crate) fn template_text() -> String {
    let all = gather(|genre| with_any_genre!(genre, |G| vec![G::TEMPLATES]));
    format!("format = 1\n\n{}", all.join("\n"))
}

pub(crate) fn board_edits() -> Vec<BoardEdit> {
    gather(board_edits_of)
}

pub(crate) fn board_edits_of(genre: AnyGenre) -> Vec<BoardEdit> {
    with_any_genre!(genre, |G| G::BOARD_EDITS.iter().map(|&(edit, _)| edit).collect())
}

pub(crate) fn plain_texts() -> Vec<PlainText> {
    gather(plain_text_of)
}

pub(crate) fn plain_text_of(genre: AnyGenre) -> Option<PlainText> {
    with_any_genre!(genre, |G| G::PLAIN_TEXT)
}

pub(crate) fn overlays() -> Vec<Overlay> {
    gather(|genre| overlays_of(genre).to_vec())
}

pub(crate) fn overlays_of(genre: AnyGenre) -> &'static [Overlay] {
    with_any_genre!(genre, |G| G::OVERLAYS)
}

/// The tasks that edit a level come first, then those that replace it, then those that add one.
pub(crate) fn tasks() -> Vec<Task> {
    let mut tasks = gather(|genre| with_any_genre!(genre, |G| G::TASKS.to_vec()));
    tasks.sort_by_key(|task| (task.generates(), task.adds_level()));
    tasks
}

/// The items of every genre. One that several genres share is listed once.
fn gather<T: PartialEq, I: IntoIterator<Item = T>>(items_of: impl Fn(AnyGenre) -> I) -> Vec<T> {
    let mut all = Vec::new();
    for item in AnyGenre::ALL.iter().copied().flat_map(items_of) {
        if !all.contains(&item) {
            all.push(item);
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_template_can_be_read_and_every_genre_has_one() {
        let named = TEMPLATES.iter().filter(|level| level.title.is_some());
        let mut genres: Vec<_> =
            named.filter_map(|level| Some(level.any_draft()?.genre())).collect();
        assert_eq!(genres.len(), template_text().matches("[[level]]").count());
        genres.dedup();
        assert_eq!(genres, AnyGenre::ALL);
    }

    #[test]
    fn no_template_is_unsolvable() {
        let mut settings = gridwright_check::Settings::default();
        settings.is_brief = true;
        for level in TEMPLATES.iter() {
            let report =
                gridwright_check::check_level(level, &settings, &gridwright_solver::Control::new());
            assert_ne!(report.verdict, gridwright_check::Verdict::Unsolvable, "{:?}", level.title);
        }
    }
}
