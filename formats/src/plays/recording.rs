//! What a shared page records, as a file of JSON or as a code.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use serde::Deserialize;

use crate::ParseError;

pub(super) const CODE_START: &str = "gridwright-plays(";
const VERSION: u32 = 1;
/// The limit on what the codes of one text unpack to.
const MAX_BYTES: u64 = (super::MAX_MEBIBYTES as u64) << 20;

/// One person's play of one page.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Recording {
    /// A random name that the page gave them.
    pub player: String,
    /// In the order in which they were played.
    pub attempts: Vec<Attempt>,
    /// Their latest rating of each level that they rated.
    #[serde(default)]
    pub ratings: Vec<Rating>,
}

/// A game from its start to its end, as the page reports it. Nothing in it has been checked.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Attempt {
    /// A random name, which is the same in each recording that has this attempt.
    pub id: String,
    /// The level's id.
    pub level: String,
    /// A hash of the level's board and rules.
    pub board: String,
    /// The game's seed, in decimal digits.
    pub seed: String,
    /// Each line of play: how many moves it keeps of the one before, and the moves after those. Every line but
    /// the last ended in an undo.
    pub lines: Vec<(usize, String)>,
    /// How often a move was taken back.
    pub undos: u32,
    /// How long it took.
    pub seconds: f64,
    /// How it ended.
    pub ending: Ending,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The level was won.
    Won,
    /// The rules ended the game.
    Lost,
    /// The player started again.
    Restarted,
    /// The player said so.
    GaveUp,
    /// The player left the level, and had not come back.
    Unfinished,
}

impl Ending {
    /// Words for a person.
    pub const fn name(self) -> &'static str {
        ["won", "lost", "restarted", "gave up", "left"][self as usize]
    }
}

/// How much a player liked a level.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The level's id.
    pub level: String,
    /// As [`Attempt::board`].
    pub board: String,
    /// From 1 to 5.
    pub stars: u8,
}

pub(super) fn parse(json: &[u8]) -> Result<Recording, ParseError> {
    #[derive(Deserialize)]
    struct Head {
        gridwright_plays: u32,
    }
    let fault = |error: serde_json::Error| {
        ParseError::new(
            Some(error.line()),
            format!("this is not a whole recording of plays: {error}"),
        )
    };
    let Head { gridwright_plays: version } = serde_json::from_slice(json).map_err(fault)?;
    if version > VERSION {
        return Err(ParseError::new(
            None,
            format!("recording version {version} is newer than this Gridwright"),
        ));
    }
    serde_json::from_slice(json).map_err(fault)
}

/// Reads every code in a text, such as an email. A code may be broken into lines, and quoted with `>`.
pub(super) fn decode_all(text: &str) -> Result<Vec<Recording>, ParseError> {
    let mut room = MAX_BYTES;
    let decode = |(start, _): (usize, &str)| {
        let fault = |cause: &str| {
            ParseError::new(
                Some(text[..start].matches('\n').count() + 1),
                format!("the code that starts here {cause}"),
            )
        };
        let (code, _) = text[start + CODE_START.len()..]
            .split_once(')')
            .ok_or_else(|| fault("is cut short: it has no closing bracket"))?;
        let letters = code.replace(|letter: char| letter.is_whitespace() || letter == '>', "");
        let damaged = || fault("is damaged; ask for it again, or for the file");
        let (packed, mut json) =
            (BASE64_STANDARD.decode(letters).map_err(|_| damaged())?, Vec::new());
        GzDecoder::new(&packed[..]).take(room + 1).read_to_end(&mut json).map_err(|_| damaged())?;
        room = room
            .checked_sub(json.len() as u64)
            .ok_or_else(|| fault("takes the text past 64 MiB"))?;
        parse(&json).map_err(|error| fault(&format!("can't be used: {}", error.cause)))
    };
    let all = text.match_indices(CODE_START).map(decode).collect::<Result<Vec<_>, _>>()?;
    Some(all)
        .filter(|all| !all.is_empty())
        .ok_or_else(|| ParseError::new(None, "there is other text before the recording's `{`"))
}
