//! Converts a map's properties to a level's keys.

use gridwright_rules::{AnyGenre, Code, Problem};
use toml::{Table, Value};

use super::budget::Budget;
use crate::genres::{DEFAULT_GENRE, first_genres, is_later_key, own_key, own_keys};
use crate::native::common_level_keys;
use crate::spelling::simplified;
use crate::table::key::Shape;
use crate::{Demand, ParseError};

/// Editors write a property that was never filled in as empty text, which is not a valid value for
/// these keys.
const FILLED_TEXT_KEYS: [&str; 3] = ["id", "genre", "solution"];

/// How a property is read as one of a level's keys.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    /// Text is the key's value as it stands.
    Text,
    /// Text is parsed as a TOML value.
    Toml,
}

impl Syntax {
    /// `None` if the property is not a key of this genre or of a first one, and so goes to `meta`.
    fn of_key(name: &str, genre: AnyGenre) -> Option<Self> {
        let own =
            first_genres().flat_map(own_keys).filter(|key| !key.is_later).chain(own_keys(genre));
        let key = common_level_keys()
            .filter(|key| !key.is_later)
            .chain(own)
            .find(|key| key.name == name && name != "board")?;
        Some(Self::of_shape(&key.shape))
    }

    fn of_shape(shape: &Shape) -> Self {
        match shape {
            Shape::Text | Shape::Choice(_) => Self::Text,
            Shape::Either(shapes) => Self::of_shape(&shapes[0]),
            _ => Self::Toml,
        }
    }
}

/// Whether a map's property with this name becomes a key of the level.
pub(crate) fn is_level_key(key: &str) -> bool {
    is_key_of(DEFAULT_GENRE, key)
}

/// The same for a map of this genre.
pub(super) fn is_key_of(genre: AnyGenre, key: &str) -> bool {
    Syntax::of_key(key, genre).is_some()
}

/// The genre that the properties name.
pub(super) fn genre(properties: &Table) -> Option<AnyGenre> {
    let (_, given) = properties.iter().find(|(name, _)| name.eq_ignore_ascii_case("genre"))?;
    let given = simplified(given.as_str()?);
    AnyGenre::from_name(&given)
}

/// Editors and exporters write 20 as 20.0.
pub(super) fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64)
}

fn with_whole_numbers(value: Value) -> Value {
    match value {
        Value::Float(number) => whole(number).map_or(value, Value::Integer),
        Value::Array(items) => Value::Array(items.into_iter().map(with_whole_numbers).collect()),
        Value::Table(table) => Value::Table(
            table.into_iter().map(|(key, own)| (key, with_whole_numbers(own))).collect(),
        ),
        other => other,
    }
}

/// The properties that are named in `foreign` go to `meta`, though the genre has such keys.
pub(super) fn of(
    id: String,
    genre: AnyGenre,
    properties: &Table,
    foreign: &[String],
    budget: &Budget,
) -> Result<Table, ParseError> {
    let mut keys =
        Table::from_iter([("id".into(), id.into()), ("genre".into(), genre.name().into())]);
    let mut meta = Table::new();
    for (name, value) in properties {
        let key = name.to_lowercase();
        let is_unfilled = value.as_str().is_some_and(|text| text.trim().is_empty());
        let syntax = Syntax::of_key(&key, genre)
            .filter(|_| !(foreign.contains(&key) || is_unfilled && is_later_key(genre, &key)));
        let is_toml = syntax == Some(Syntax::Toml);
        let value = match value.clone() {
            Value::String(text)
                if text.trim().is_empty()
                    && (is_toml || FILLED_TEXT_KEYS.contains(&key.as_str())) =>
            {
                continue;
            }
            _ if key == "genre" && self::genre(properties).is_some() => continue,
            Value::String(text) if is_toml => {
                budget.spend_on_values(&text)?;
                text.trim().parse().unwrap_or(Value::String(text))
            }
            value if is_toml && key != "meta" => with_whole_numbers(value),
            value if syntax.is_some() => value,
            value => {
                meta.insert(name.clone(), value);
                continue;
            }
        };
        keys.insert(key, value);
    }
    if !meta.is_empty()
        && let Value::Table(own) = keys.entry("meta").or_insert(Table::new().into())
    {
        own.extend(meta);
    }
    Ok(keys)
}

/// Warns of properties that look like a limit or a demand, but go to `meta` and have no effect.
/// They may be the game's own data, so this is not an error.
pub(super) fn lookalikes(genre: AnyGenre, properties: &Table) -> impl Iterator<Item = Problem> {
    let has = move |key| own_key(genre, key).is_some();
    let meant = move |name: &str| match simplified(name).as_str() {
        _ if is_level_key(&name.to_lowercase()) => None,
        "movelimit" | "maxmoves" | "moves" if has("move_limit") => Some("`move_limit`".to_owned()),
        "goal" if has("goals") => Some("`goals`".to_owned()),
        word => Demand::KEYS
            .iter()
            .find(|(_, key)| simplified(key) == word)
            .map(|(_, key)| format!("`{key}` in the property `check`")),
    };
    properties.keys().filter_map(move |name| {
        let message = format!(
            "the property {name:?} is kept in `meta`, and plays no part; did you mean {}?",
            meant(name)?
        );
        Some(Problem::new(Code::UnknownKey, message))
    })
}
