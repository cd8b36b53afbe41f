//! The `[check]` table.

use std::sync::LazyLock;

use gridwright_rules::{AnyGenre, Code, Severity};
use toml_edit::{Document, Item};

use crate::table::fields::{Fields, Lines};
use crate::table::key::{Key, Shape};
use crate::{Demand, ParseError, Policy};

const MAX_GAMES: u32 = 1_000_000;
const BOTS: &[&str] = &["random", "casual", "skilled", "expert"];
/// The keys that list problem codes, each with the severity that it gives them.
const SEVERITY_KEYS: [(&str, Option<Severity>); 3] =
    [("allow", None), ("warn", Some(Severity::Warning)), ("deny", Some(Severity::Error))];

static PEOPLE: LazyLock<Key> = LazyLock::new(|| {
    let model = |genre: &AnyGenre| {
        Key::new(genre.name(), Shape::Named(Vec::new(), Box::new(Shape::Number)))
    };
    Key::table("people", AnyGenre::ALL.iter().map(model)).described(
        "For each genre, the model that `gridwright predict` has fitted to your players.",
    )
});

pub(super) static CHECK: LazyLock<Key> = LazyLock::new(|| {
    let bounds = Demand::KEYS
        .map(|(demand, key)| Key::new(key, Shape::NumberFromZero(is_share(demand).then_some(1))));
    let settings = [
        Key::new("no_shortcuts", Shape::Flag),
        Key::choice("bot", BOTS, |name| name),
        Key::new("games", Shape::Between(1, MAX_GAMES)),
        PEOPLE.clone(),
    ];
    let severities = SEVERITY_KEYS.map(|(key, _)| Key::new(key, Shape::list(Shape::Text)));
    Key::table("check", bounds.into_iter().chain(settings).chain(severities))
        .described("The policy: the requirements that `gridwright check` enforces.")
});

fn is_share(demand: Demand) -> bool {
    matches!(
        demand,
        Demand::MinWinRate
            | Demand::MaxWinRate
            | Demand::MinSolvableQueues
            | Demand::MinSolvableWithPreviews
            | Demand::MinPredictedWinRate
            | Demand::MaxPredictedWinRate
    )
}

fn number(item: &Item) -> Option<f64> {
    item.as_float().or(item.as_integer().map(|whole| whole as f64)).filter(|own| own.is_finite())
}

pub(super) fn read(fields: &mut Fields<'_>) -> Policy {
    let mut policy = Policy::default();
    fields.table(&CHECK, |fields| {
        for (demand, key) in Demand::KEYS {
            let (expected, most) = if is_share(demand) {
                ("a share from 0 to 1", 1.0)
            } else {
                ("a number from 0", f64::MAX)
            };
            let number = |item: &Item| number(item).filter(|number| (0.0..=most).contains(number));
            policy.bounds.extend(fields.value(key, expected, number).map(|bound| (demand, bound)));
        }
        let predicted = &Demand::KEYS[Demand::MinPredictedWinRate as usize..][..2];
        for pair in Demand::KEYS[..Demand::MaxShuffles as usize].chunks(2).chain([predicted]) {
            if policy
                .bounds
                .get(&pair[0].0)
                .zip(policy.bounds.get(&pair[1].0))
                .is_some_and(|(low, high)| low > high)
            {
                fields.report(
                    Code::BadValue,
                    pair[0].1,
                    format!("`{}` is above `{}`", pair[0].1, pair[1].1),
                );
            }
        }
        fields.table(&PEOPLE, |fields| {
            for &genre in AnyGenre::ALL {
                let model = fields.value(genre.name(), "a table of numbers", |item| {
                    item.as_table_like()?
                        .iter()
                        .map(|(key, own)| Some((key.into(), number(own)?)))
                        .collect()
                });
                policy.people.extend(model.map(|model| (genre, model)));
            }
        });
        policy.no_shortcuts = fields.flag("no_shortcuts");
        policy.bot = fields.choice("bot", BOTS, |name| name);
        policy.games =
            fields.value("games", &format!("a whole number from 1 to {MAX_GAMES}"), |item| {
                u32::try_from(item.as_integer()?)
                    .ok()
                    .filter(|&games| games <= MAX_GAMES)?
                    .try_into()
                    .ok()
            });
        for (key, severity) in SEVERITY_KEYS {
            let names = fields.value(key, "a list of problem codes in quotes", |item| {
                item.as_array()?.iter().map(|name| name.as_str()).collect::<Option<Vec<_>>>()
            });
            if let Err(cause) =
                names.into_iter().flatten().try_for_each(|name| policy.set_severity(name, severity))
            {
                fields.report(Code::BadValue, key, cause);
            }
        }
    });
    policy
}

/// Parses the text of a [`Policy::FILE`].
pub(crate) fn parse_settings(text: &str) -> Result<Document<&str>, ParseError> {
    crate::conflict::check(text)?;
    if !super::can_be_parsed(text) {
        return Err(ParseError::new(
            None,
            "a policy may have at most 4 MiB and 250,000 keys and values",
        ));
    }
    Document::parse(text).map_err(|error| super::salvage::syntax_error(text, &error))
}

/// Reads a policy file. Returns its policy, and whether it inherits the policy of the folders above
/// it.
pub(crate) fn read_file(text: &str) -> Result<(Policy, bool), ParseError> {
    let document = parse_settings(text)?;
    let lines = Lines::of(text);
    let mut fields = Fields::new(document.as_table(), &lines);
    if let Some(misplaced) = document.get("check").and_then(|check| check.get("inherit")) {
        let cause = "`inherit` belongs at the top of the file, above `[check]`";
        return Err(ParseError::new(lines.number(misplaced.span()), cause));
    }
    let policy = (read(&mut fields), fields.flag("inherit") == Some(true));
    fields.report_unknown(&["check", "inherit", "source"], |_| Code::UnknownRule);
    fields.problems.first().map_or(Ok(policy), |problem| Err(ParseError::from(problem)))
}
