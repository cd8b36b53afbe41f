//! A table of attempts and wins, as spreadsheets and analytics tools save it.

use csv::{ReaderBuilder, StringRecord, Trim};

use crate::ParseError;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The headings that each column may have, in small letters and without spaces. The first that is found counts.
const COLUMNS: [&[&str]; 3] = [
    &["level", "levelid", "id", "levelnumber", "levelname"],
    &["attempts", "plays", "tries", "starts"],
    &["wins", "won", "solved", "completions", "completes"],
];
/// Titles and comments above the headings may take this many lines.
const MOST_LINES_ABOVE: usize = 20;
const MOST_ATTEMPTS: u64 = 1_000_000_000_000;

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// What it calls the level.
    pub level: String,
    /// How often the level was tried.
    pub attempts: u64,
    /// How many of those were won.
    pub wins: u64,
    /// The row's line in its file.
    pub line: usize,
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<StringRecord, csv::Error>> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    reader.from_reader(text.as_bytes()).into_records()
}

fn simplified(heading: &str) -> String {
    heading.replace(|letter: char| !letter.is_alphanumeric(), "").to_lowercase()
}

/// The places of the three columns, if this row has their headings.
fn columns(row: &StringRecord) -> Option<[usize; 3]> {
    let place = |name: &&str| row.iter().position(|heading| simplified(heading) == *name);
    let [level, attempts, wins] = COLUMNS.map(|names| names.iter().find_map(place));
    Some([level?, attempts?, wins?])
}

/// A whole number, which may have its thousands set apart, one or two zeros after a decimal mark, or an exponent.
fn count(text: &str) -> Option<u64> {
    if text.contains(['e', 'E']) {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && (0.0..=MOST_ATTEMPTS as f64).contains(&number))
            .then_some(number as u64);
    }
    let whole =
        [".0", ".00", ",0", ",00"].iter().find_map(|end| text.strip_suffix(end)).unwrap_or(text);
    let groups = Vec::from_iter(whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']));
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3)
        && (groups.len() == 1 || (1..=3).contains(&groups[0].len()) && !whole.starts_with('0'));
    groups.concat().parse().ok().filter(|&count| is_grouped && count <= MOST_ATTEMPTS)
}

pub(super) fn parse(text: &str) -> Result<Vec<Tally>, ParseError> {
    let headed = |separator: u8| {
        let mut above =
            rows(text, separator).take(MOST_LINES_ABOVE + 1).map_while(Result::ok).enumerate();
        above.find_map(|(index, row)| Some((separator, index, columns(&row)?, row)))
    };
    let (separator, above, places, headings) = SEPARATORS.into_iter().find_map(headed).ok_or_else(|| {
        let cause = "this is neither a page's recording, nor a table with the columns `level`, `attempts` and `wins`";
        ParseError::new(None, cause)
    })?;
    let (mut tallies, mut line, mut counted) = (Vec::new(), 1, 0);
    for (index, row) in rows(text, separator).enumerate() {
        let row = row.map_err(|error| ParseError::new(Some(line), error.to_string()))?;
        // The reader takes a row to start at the empty lines before it.
        let start = row.position().map_or(0, |own| own.byte() as usize);
        let start = start
            + text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        let fault = |cause: String| ParseError::new(Some(line), cause);
        let is_twice = |&&place: &&usize| {
            row.iter().filter(|own| simplified(own) == simplified(&row[place])).count() > 1
        };
        if index == above
            && let Some(&place) = places.iter().find(is_twice)
        {
            return Err(fault(format!("two columns are called {:?}", &row[place])));
        }
        if index <= above || row.iter().all(str::is_empty) || row == headings {
            continue;
        }
        if row.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            return Err(fault(
                "this row has more cells than there are headings; a number like 1,200 needs quotes"
                    .into(),
            ));
        }
        let [level, attempts, wins] = places.map(|place| row.get(place).unwrap_or_default());
        let number = |name, text| {
            count(text)
                .ok_or_else(|| fault(format!("`{name}` must be a whole number, and is {text:?}")))
        };
        let (attempts, wins) = (number("attempts", attempts)?, number("wins", wins)?);
        if wins > attempts {
            return Err(fault(format!("there are more wins ({wins}) than attempts ({attempts})")));
        }
        tallies.push(Tally { level: level.into(), attempts, wins, line });
    }
    Some(tallies)
        .filter(|all| !all.is_empty())
        .ok_or_else(|| ParseError::new(Some(line), "the table has no rows under its headings"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        for text in [
            "level,attempts,wins\n7,1200,30\n",
            "sep=;\nLevel ID;Country;Wins;Attempts\n7;DE;30;1.200\n;;;\n",
            "# Funnel, March\n\n\"Level\",\"Attempts\",\"Wins\",\n\"7\",\"1,200\",\"30\",\n",
            "\tlevel_id\tplays\tcompletions\n0\t7\t1200.0\t30.0",
            "level,attempts,wins\n7,1.20E+03,3e1",
            "level | attempts | wins\n7 | 1\u{202f}200 | 30,00",
        ] {
            let rows = Vec::from_iter(
                parse(text).unwrap().into_iter().map(|own| (own.level, own.attempts, own.wins)),
            );
            assert_eq!(rows, [("7".into(), 1200, 30)], "{text}");
        }
    }

    #[test]
    fn a_doubtful_row_is_an_error_with_its_line() {
        for (row, cause) in [
            ("7,1,200,30", "more cells"),
            ("7,100,0.350", "`wins` must be a whole number"),
            ("7,100,35%", "`wins` must be a whole number"),
            ("7,100", "`wins` must be a whole number"),
            ("7,-1,0", "`attempts` must be a whole number"),
            ("7,10,11", "more wins"),
        ] {
            let error = parse(&format!("level,attempts,wins\n1,2,1\n\n{row}\n")).unwrap_err();
            assert!(error.line == Some(4) && error.cause.contains(cause), "{row}: {error}");
        }
        assert!(
            parse("level,wins,attempts,Wins\n1,1,2,2").unwrap_err().cause.contains("two columns")
        );
    }
}
