//! The table's columns, and what each level has in them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use gridwright_formats::Field;
use toml::Value;

use crate::badge::Badge;
use crate::checking::Badges;
use crate::document::Document;
use crate::panels::values::{Label, text_of};

#[derive(Clone, PartialEq)]
pub(super) enum Column {
    Number,
    World,
    Id,
    Label(Label),
    Check,
    /// The board's columns or rows.
    Side(usize),
    Genre,
    /// A figure from the level's report, by its heading.
    Figure(&'static str),
    Field(Box<Field>),
}

/// What a level has in one column.
#[derive(PartialEq)]
pub(super) enum Entry {
    Number(f64),
    Flag(bool),
    Text(String),
    Nothing,
}

impl Entry {
    /// Numbers come before text, and text is compared without regard to case.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let rank = |entry: &Self| match entry {
            Self::Number(number) => (0, *number),
            Self::Flag(flag) => (1, f64::from(u8::from(*flag))),
            Self::Text(text) => text.parse().map_or((2, 0.0), |number| (0, number)),
            Self::Nothing => (3, 0.0),
        };
        let ((kind, number), (other_kind, other_number)) = (rank(self), rank(other));
        kind.cmp(&other_kind).then(number.total_cmp(&other_number)).then_with(|| {
            match (self, other) {
                (Self::Text(one), Self::Text(other)) => one
                    .chars()
                    .flat_map(char::to_lowercase)
                    .cmp(other.chars().flat_map(char::to_lowercase)),
                _ => Ordering::Equal,
            }
        })
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Text(text) => text.clone(),
            Self::Nothing => String::new(),
        }
    }
}

impl Column {
    /// The columns that apply to the pack. Each genre's figures join them once one of its levels is checked.
    pub(super) fn all(document: &Document) -> Vec<Self> {
        let mut genres = BTreeMap::new();
        for revision in document.levels() {
            let known = revision
                .level
                .any_draft()
                .map(|draft| genres.entry(draft.genre()).or_insert_with(Vec::new));
            known
                .filter(|known| known.is_empty())
                .into_iter()
                .for_each(|known| *known = revision.figures());
        }
        let mut all = vec![
            Self::Number,
            Self::Label(Label::Title),
            Self::World,
            Self::Check,
            Self::Figure("Difficulty"),
        ];
        all.extend(
            document.header().fields().iter().map(|field| Self::Field(Box::new(field.clone()))),
        );
        all.push(Self::Label(Label::Tags));
        for (heading, _) in genres.values().flatten() {
            all.extend(Some(Self::Figure(heading)).filter(|own| !all.contains(own)));
        }
        all.extend([
            Self::Side(0),
            Self::Side(1),
            Self::Genre,
            Self::Id,
            Self::Label(Label::Author),
            Self::Label(Label::Notes),
        ]);
        all
    }

    pub(super) fn heading(&self) -> &str {
        match self {
            Self::Number => "No.",
            Self::World => "World",
            Self::Id => "Id",
            Self::Label(label) => label.name(),
            Self::Check => "Check",
            Self::Side(axis) => ["Columns", "Rows"][*axis],
            Self::Genre => "Genre",
            Self::Figure(heading) => heading,
            Self::Field(field) => &field.name,
        }
    }

    pub(super) fn width(&self) -> f32 {
        match self {
            Self::Number => 62.0,
            Self::Label(Label::Notes) => 260.0,
            Self::Label(Label::Title) => 170.0,
            Self::World | Self::Id | Self::Label(_) | Self::Field(_) => 124.0,
            Self::Check | Self::Genre => 96.0,
            Self::Side(_) | Self::Figure(_) => 34.0 + 6.6 * self.heading().len() as f32,
        }
    }

    pub(super) fn entry(&self, document: &Document, badges: &Badges, index: usize) -> Entry {
        let revision = &document.levels()[index];
        let level = &revision.level;
        let text = |text: &str| (!text.is_empty()).then(|| Entry::Text(text.into()));
        let entry = match self {
            Self::Number => Some(Entry::Number(index as f64 + 1.0)),
            Self::World => level.world.as_deref().and_then(text),
            Self::Id => text(&level.id),
            Self::Label(label) => text(&label.of(level)),
            Self::Check => badges.badge(index, revision).map(Badge::adjective).and_then(text),
            Self::Side(axis) => {
                level.any_draft().map(|draft| Entry::Number(draft.size()[*axis].into()))
            }
            Self::Genre => level.genre_name().and_then(text),
            Self::Figure(heading) => {
                let figure = revision
                    .figures()
                    .into_iter()
                    .find(|(own, _)| own == heading)
                    .and_then(|(_, figure)| figure);
                figure.map(|figure| Entry::Number((figure * 10.0).round() / 10.0))
            }
            Self::Field(field) => field.value_in(revision.meta()).and_then(|value| match *value {
                Value::Integer(whole) if whole.unsigned_abs() < 1 << 53 => {
                    Some(Entry::Number(whole as f64))
                }
                Value::Float(number) if number.is_finite() => Some(Entry::Number(number)),
                Value::Boolean(flag) => Some(Entry::Flag(flag)),
                _ => text(&text_of(value)),
            }),
        };
        entry.unwrap_or(Entry::Nothing)
    }
}
