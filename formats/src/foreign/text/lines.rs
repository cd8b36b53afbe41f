//! Tells what each line could be, on its own.

use std::collections::HashMap;

use gridwright_rules::{RunLengthError, expand_counts};

use crate::legend::sokoban_symbol;
use crate::{Legend, ParseError};

const SYMBOLS: &str = "#$.*@+ -_\t";
/// What one line, and a whole file, may expand to.
const MOST_A_LINE: usize = 257 * 257;
const MOST_A_FILE: usize = 64 << 20;
/// What forums and chats put around code.
const WRAPPERS: [&str; 12] = [
    "[code]", "[/code]", "[pre]", "[/pre]", "<pre>", "</pre>", "<code>", "</code>", "<br>",
    "<br/>", "<br />", "`",
];

pub(super) struct Line {
    /// From 1.
    pub(super) number: usize,
    /// Without quote marks and spaces at its end.
    pub(super) text: String,
    pub(super) kind: Kind,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    Text,
    /// Between `Comment:` and `Comment-End:`, where nothing has a meaning.
    Comment,
    /// Nothing but symbols and the letters that stand for them.
    Rows(Vec<String>),
    /// A row with a typo, if it stands among others.
    Doubtful(String),
    /// Run-length text that is past a limit.
    Overlong(RunLengthError),
}

/// `row` with the spaces and the wide forms that word processors and input methods bring.
pub(in crate::foreign) fn with_plain_symbols(row: &str) -> String {
    let plain = |c: char| match c {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{1a}' | '\n' => {
            String::new()
        }
        '…' => "...".into(),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c).into(),
        _ if c != '\t' && c.is_whitespace() => " ".into(),
        _ => c.into(),
    };
    if row.is_ascii() && !row.contains(['\n', '\u{1a}']) {
        row.replace("&nbsp;", " ")
    } else {
        row.chars().map(plain).collect()
    }
}

/// The key of a line like `Author: Name`, in lower case, and its value.
pub(super) fn field(text: &str) -> Option<(String, &str)> {
    let (key, value) = text.trim_start().trim_start_matches(';').split_once([':', '：'])?;
    Some((key.trim().to_lowercase(), value.trim()))
}

pub(super) fn is_comment_start(text: &str) -> bool {
    field(text).is_some_and(|(key, _)| key == "comment")
}

pub(super) fn is_comment_end(text: &str) -> bool {
    ["comment-end", "comment_end", "comment end"]
        .iter()
        .any(|end| text.trim().trim_end_matches(':').eq_ignore_ascii_case(end))
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Vec<Line>, ParseError> {
    let mut letters = HashMap::new();
    for (own, meaning) in
        legend.0.iter().filter_map(|(own, meaning)| Some((own.parse::<char>().ok()?, meaning)))
    {
        let unknown = || {
            ParseError::new(
                None,
                format!(
                    "the legend's {meaning:?} is no Sokoban tile; use wall, floor, box, target, player, box_on_target or player_on_target"
                ),
            )
        };
        letters.insert(own, sokoban_symbol(meaning).ok_or_else(unknown)?);
    }
    let mut lines: Vec<Line> = (1..)
        .zip(text.split('\n'))
        .map(|(number, text)| Line {
            number,
            text: without_colors(text).trim_end().into(),
            kind: Kind::Text,
        })
        .collect();

    // A `Comment:` opens a block only if that is closed before the next one.
    let mut opened = None;
    for index in 0..lines.len() {
        if is_comment_start(&lines[index].text) && !lines[index].text.starts_with(';') {
            opened = Some(index);
        } else if let Some(start) = opened.take_if(|_| is_comment_end(&lines[index].text)) {
            lines[start..=index].iter_mut().for_each(|line| line.kind = Kind::Comment);
        }
    }

    let mut expanded = 0;
    for line in lines.iter_mut().filter(|line| line.kind == Kind::Text) {
        line.text = unquoted(&line.text).to_owned();
        line.kind = kind(&line.text, &letters);
        expanded += if let Kind::Rows(rows) = &line.kind {
            rows.iter().map(|row| row.len() + 1).sum()
        } else {
            0
        };
        if expanded > MOST_A_FILE + text.len() {
            return Err(ParseError::new(
                Some(line.number),
                "the run-length boards expand to more than 64 MiB",
            ));
        }
    }
    Ok(lines)
}

/// Text that was copied from a terminal has its colour codes.
fn without_colors(text: &str) -> String {
    fn after_code(part: &str) -> &str {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix('m')
            .unwrap_or(part)
    }
    let mut parts = text.split("\x1b[");
    parts.next().into_iter().chain(parts.map(after_code)).collect()
}

fn unquoted(mut text: &str) -> &str {
    while let Some(rest) = text.trim_start().strip_prefix('>') {
        text = rest;
    }
    text
}

/// What is left of a line without markup, a chat's prefix, or the quotes of source code.
fn unwrapped(text: &str) -> &str {
    let mut text = text;
    while let Some(rest) = WRAPPERS
        .iter()
        .find_map(|mark| text.trim_start().strip_prefix(mark).or_else(|| text.strip_suffix(mark)))
    {
        text = rest;
    }
    let speaker = text
        .starts_with(['[', '<'])
        .then(|| text.rsplit_once(": ").or_else(|| text.rsplit_once("> ")))
        .flatten();
    let literal = ['"', '\''].into_iter().find_map(|quote| {
        text.trim().trim_end_matches(',').strip_prefix(quote)?.strip_suffix(quote)
    });
    speaker.map(|(_, said)| said).or(literal).unwrap_or(text).trim_end()
}

fn kind(text: &str, letters: &HashMap<char, char>) -> Kind {
    let plain = with_plain_symbols(text);
    let row = unwrapped(&plain);
    let is_of =
        |row: &str, more: &str| row.chars().all(|c| SYMBOLS.contains(c) || more.contains(c));
    let translated: String = row.chars().map(|c| letters.get(&c).copied().unwrap_or(c)).collect();
    let row = if is_of(&translated, "") && translated.contains('#') { &translated } else { row };
    let has_wall = row.contains('#') || row.matches(['W', 'w']).count() > 1;
    if row.trim().is_empty() {
        Kind::Text
    } else if is_of(row, "") || has_wall && is_of(row, "WPBTwpbt") {
        Kind::Rows(vec![row.into()])
    } else if row.contains('#') && is_of(row, "pPbB0123456789()|") {
        match expand_counts(row.trim_start().chars(), MOST_A_LINE) {
            Ok(cells) => Kind::Rows(
                String::from_iter(cells).trim_end_matches('|').split('|').map(Into::into).collect(),
            ),
            Err(error @ (RunLengthError::TooLong(_) | RunLengthError::TooDeep)) => {
                Kind::Overlong(error)
            }
            Err(_) if row.ends_with(['#', '|']) => Kind::Doubtful(row.into()),
            Err(_) => Kind::Text,
        }
    } else if [row.trim_start().chars().next(), row.chars().last()]
        .iter()
        .any(|end| matches!(end, Some('#' | 'W')))
    {
        Kind::Doubtful(row.into())
    } else {
        Kind::Text
    }
}
