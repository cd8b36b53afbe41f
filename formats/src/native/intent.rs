//! Guesses what an unknown key was meant to do. If a limit, a goal or a demand were ignored, a level
//! could pass that its designer means to fail.

use gridwright_rules::{AnyGenre, with_any_genre};
use toml_edit::Item;

use super::lookalike::{holds_level, is_board};
use crate::Demand;
use crate::genres::{GenreFormat, format_of, own_key, own_keys};
use crate::spelling::{probably_meant, simplified};
use crate::table::unknown_key::{LIMIT_WORDS, MOVE_WORDS, UnknownKey};

/// What an unknown key was written for.
pub(super) enum Intent {
    /// A rule, a goal or a limit that the genre has under this key.
    Rule(String),
    /// A demand, which belongs under this key.
    Demand(String),
    /// A kind of limit or goal that the genre does not have, with the nearest key that it has.
    Unsupported(&'static str),
    /// A level.
    Level,
}

impl Intent {
    /// `genre` is that of the level that has the key, and `None` for one of the pack's own keys.
    pub(super) fn of(
        key: &str,
        item: &Item,
        genre: Option<AnyGenre>,
        has_later_keys: bool,
    ) -> Option<Self> {
        if holds_level(item) || key == "board" && is_board(item) {
            return Some(Self::Level);
        }
        // A key outside a level may be meant for any genre that has keys.
        let is_candidate = |own: &&AnyGenre| match genre {
            Some(genre) => genre == **own,
            None => !own_keys(**own).is_empty() && format_of(**own) == 1,
        };
        let of = |key: &str, item: &Item| {
            let key = UnknownKey::new(key, item);
            let in_genre =
                |&genre: &AnyGenre| with_any_genre!(genre, |G| of_rule::<G>(&key, has_later_keys));
            let all = || AnyGenre::ALL.iter().filter(is_candidate).filter_map(in_genre);
            let rule = || all().find(|intent| matches!(intent, Self::Rule(_)));
            // In a genre that has a move limit, `max_moves` is likelier to mean that than the demand.
            let limit =
                rule().filter(|rule| matches!(rule, Self::Rule(key) if key == "move_limit"));
            limit
                .filter(|_| key.name.contains("move"))
                .or_else(|| of_demand(&key.name, item))
                .or_else(rule)
                .or_else(|| all().next())
        };
        // Inside one of the game's own tables, such as `[settings]`, only exact names count.
        let inner = || {
            let is_ours = |key: &str| {
                ["move_limit", "goals", "no_shortcuts"].contains(&key)
                    || Demand::KEYS.iter().any(|(_, own)| *own == key)
            };
            item.as_table_like()?.iter().find(|(key, _)| is_ours(key)).and_then(|(k, v)| of(k, v))
        };
        of(key, item).or_else(inner)
    }

    /// Advice on what to write instead, which follows the key's name in a message.
    pub(super) fn advice(&self, is_in_level: bool) -> String {
        let own_data = "The game's own data goes in `meta`";
        match self {
            Self::Rule(key) if !is_in_level && !key.starts_with("rules") => {
                format!("did you mean `{key}` in each [[level]]? {own_data}")
            }
            Self::Rule(key) | Self::Demand(key) => format!("did you mean `{key}`? {own_data}"),
            Self::Unsupported(key) => {
                format!(
                    "there is no such limit or goal, and the nearest key is `{key}`. {own_data}"
                )
            }
            Self::Level => "it holds a level, and each level must be headed `[[level]]`".into(),
        }
    }
}

/// The demand that a key was meant to be.
fn of_demand(name: &str, item: &Item) -> Option<Intent> {
    const TABLES: &[&str] =
        &["policy", "policies", "checks", "demand", "demands", "constraints", "lint", "validation"];
    if TABLES.contains(&name) && (item.is_table_like() || item.is_array_of_tables())
        || item.is_table_like() && probably_meant(name, &["check", "requirements"]).is_some()
    {
        return Some(Intent::Demand("check".into()));
    }
    let name = name.replace("imum", "").replace("fewest", "min").replace("most", "max");
    let is_near = |own: &str| {
        let own = simplified(own);
        let (bound, measure) = own.split_at(3);
        // The words may be in the other order, as in `pushes_min`. A plain `win_rate` can only be
        // meant as a bound.
        own.len().abs_diff(name.len()) <= 1 && strsim::osa_distance(&name, &own) <= 1
            || name.strip_prefix(measure) == Some(bound)
            || measure == "winrate" && name.ends_with(measure) && !name.starts_with("max")
    };
    let bounds = Demand::KEYS.iter().map(|&(_, key)| key);
    let key = bounds.chain(["no_shortcuts"]).find(|own| is_near(own)).or_else(|| {
        let is_setting = |own: &&str| match *own {
            "bot" => item.is_str(),
            "games" => item.is_integer(),
            _ => item.is_array(),
        };
        ["bot", "games", "allow", "warn", "deny"]
            .into_iter()
            .filter(is_setting)
            .find(|own| *own == name)
    })?;
    Some(Intent::Demand(format!("check.{key}")))
}

/// The limit, goal or rule that a key was meant to be in a level of `G`.
fn of_rule<G: GenreFormat>(key: &UnknownKey<'_>, has_later_keys: bool) -> Option<Intent> {
    let sheet = || {
        let mut further = G::usual_tiles().written_sheets().map(|sheet| sheet.key);
        further.find(|own| *own == key.name && (has_later_keys || !G::LATER_SHEETS.contains(own)))
    };
    of_limit::<G>(key)
        .or_else(|| of_table_member(key, G::GENRE, has_later_keys).map(Intent::Rule))
        .or_else(|| of_whole_table(key, G::GENRE))
        .or_else(|| G::key_meant_by(key).or_else(sheet).map(|own| Intent::Rule(own.into())))
}

fn of_limit<G: GenreFormat>(key: &UnknownKey<'_>) -> Option<Intent> {
    let is_move_limit = key.is_number()
        && (key.is(&["moves", "turns", "steps", "swaps", "limit", "movs", "move"])
            || key.has(MOVE_WORDS) && key.has(LIMIT_WORDS)
            || G::is_move_limit(key));
    if let Some(own) = own_key(G::GENRE, "move_limit").filter(|_| is_move_limit) {
        return Some(Intent::Rule(own.name.into()));
    }
    let is_time = key.is(&["time", "timer", "seconds", "secs", "duration", "countdown", "timeout"])
        || key.has(&["time", "second"]) && key.has(LIMIT_WORDS);
    let goals = own_key(G::GENRE, "goals").into_iter().flat_map(|goals| goals.members());
    if is_time && key.is_number() && goals.map(|goal| goal.name).any(|name| name == "seconds") {
        return Some(Intent::Rule("goals.seconds".into()));
    }
    let is_minimum = key.has(MOVE_WORDS) && key.name.starts_with("min");
    let is_limit = is_move_limit
        || key.is_number() && (is_time || is_minimum || key.has(&["limit"]))
        || key.is(&["limit", "limits"]) && !key.item.is_str();
    is_limit.then_some(Intent::Unsupported(G::NEAREST_LIMIT))
}

/// The dotted name of the member of `goals` or of `rules` that a key was meant to be.
fn of_table_member(key: &UnknownKey<'_>, genre: AnyGenre, has_later_keys: bool) -> Option<String> {
    const GOAL_WORDS: &[&str] =
        &["", "target", "goal", "min", "required", "towin", "toclear", "collect", "clear"];
    let members = |table| {
        let all = own_key(genre, table).into_iter().flat_map(|table| table.members());
        all.filter(|member| has_later_keys || !member.is_later)
    };
    let is_goal = |goal: &str| {
        let rest = key.name.replacen(&simplified(goal), "", 1);
        // A number called `level` is a label far more often than a goal.
        goal != "level"
            && !key.item.is_str()
            && rest.len() < key.name.len()
            && GOAL_WORDS.contains(&rest.as_str())
    };
    if let Some(goal) = members("goals").find(|goal| is_goal(goal.name)) {
        return Some(format!("goals.{}", goal.name));
    }
    let rule = members("rules").find(|rule| simplified(rule.name) == key.name)?;
    Some(format!("rules.{}", rule.name))
}

/// Recognises other names for `goals`, and goals or rules in a genre that has none.
fn of_whole_table(key: &UnknownKey<'_>, genre: AnyGenre) -> Option<Intent> {
    let is_clearly_goals = key.is(&["goal", "goals", "objective", "objectives"])
        || key.has(&["wincondition", "victorycondition"]);
    let may_be_goals = !key.item.is_str()
        && (key.is(&["target", "targets", "mission", "missions", "collect", "win", "tasks"])
            || key.has(&["goal", "objective"]));
    if let Some(goals) = own_key(genre, "goals").filter(|_| is_clearly_goals || may_be_goals) {
        return Some(Intent::Rule(goals.name.into()));
    }
    let is_unsupported_rules =
        key.is(&["rules"]) && key.item.is_table_like() && own_key(genre, "rules").is_none();
    (is_clearly_goals || is_unsupported_rules).then_some(Intent::Unsupported("check"))
}
