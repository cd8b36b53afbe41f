//! Which levels are listed.

use gridwright_formats::Field;

use crate::badge::Badge;
use crate::checking::Badges;
use crate::document::{Document, Revision, keyword};

#[derive(Default)]
pub(super) struct Filter {
    /// A level must have each of these somewhere.
    pub(super) words: String,
    pub(super) badge: Option<Badge>,
}

impl Filter {
    pub(super) fn is_empty(&self) -> bool {
        self.words.trim().is_empty() && self.badge.is_none()
    }

    pub(super) fn matching(&self, document: &Document, badges: &Badges) -> Vec<usize> {
        let text = self.words.to_lowercase();
        // Each word comes with the fields whose defaults have it.
        let with_defaults = |word| {
            let has_word = |field: &&Field| {
                field
                    .default
                    .as_ref()
                    .is_some_and(|value| keyword(&field.name, value).contains(word))
            };
            (word, Vec::from_iter(document.header().fields().iter().filter(has_word)))
        };
        let words: Vec<(&str, _)> = text.split_whitespace().map(with_defaults).collect();
        let has = |revision: &Revision, (word, fields): &(&str, Vec<&Field>)| {
            revision.keywords().contains(word)
                || fields.iter().any(|field| !revision.meta().contains_key(&field.name))
        };
        let passes = |&index: &usize| {
            let revision = &document.levels()[index];
            words.iter().all(|word| has(revision, word))
                && (self.badge.is_none()
                    || badges.badge(index, revision).map(Badge::group) == self.badge)
        };
        (0..document.levels().len()).filter(passes).collect()
    }
}
