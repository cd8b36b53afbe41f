//! The table as a file for a spreadsheet.

use super::columns::{Column, Entry};
use crate::checking::Badges;
use crate::document::Document;

/// What a spreadsheet reads as a part of a number, a date or a time.
const NUMBER_WORDS: [&str; 16] = [
    "", "e", "am", "pm", "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct",
    "nov", "dec",
];

/// `text` with an apostrophe in front, if a spreadsheet would otherwise run it or make something else of it.
fn as_text(text: &str) -> String {
    let (plain, lower) = (text.trim(), text.trim().to_lowercase());
    let is_formula = plain.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r', '\n', '\'']);
    let letters = String::from_iter(lower.chars().filter(|own| own.is_alphabetic()));
    let is_number_word = |word: &&str| {
        letters == *word || word.len() == 3 && letters.starts_with(word) && letters.len() <= 9
    };
    let is_number =
        plain.contains(|own: char| own.is_ascii_digit()) && NUMBER_WORDS.iter().any(is_number_word);
    // A plain whole number reads back as it was written.
    let is_kept = text.parse::<u32>().is_ok_and(|number| number.to_string() == text);
    let is_changed = is_formula || is_number && !is_kept || ["true", "false"].contains(&&*lower);
    format!("{}{text}", if is_changed { "'" } else { "" })
}

pub(super) fn write(document: &Document, badges: &Badges, rows: &[usize]) -> Vec<u8> {
    let columns = Column::all(document);
    let cell = |column: &Column, index| match column.entry(document, badges, index) {
        Entry::Text(text) => as_text(&text),
        other => other.text(),
    };
    let headings = Vec::from_iter(columns.iter().map(|column| as_text(column.heading())));
    let records =
        rows.iter().map(|&index| Vec::from_iter(columns.iter().map(|column| cell(column, index))));
    // Without the byte-order mark, Excel takes the file for the system's old encoding.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for record in std::iter::once(headings).chain(records) {
        writer
            .write_record(record)
            .expect("each record has every column, and memory can be written to");
    }
    writer.into_inner().expect("memory can be written to")
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn only_text_that_a_spreadsheet_would_change_is_marked() {
        for text in [
            "=1+1",
            " @SUM(A1)",
            "-x",
            "\tcmd",
            "007",
            "1-2",
            "3/4",
            "1e5",
            "May 1",
            "2 pm",
            "TRUE",
            "12345678901234567890",
            "'tis",
        ] {
            assert_eq!(as_text(text), format!("'{text}"));
        }
        for text in ["12", "3 boxes", "Level 1", "Mayhem", "숲", "a=b"] {
            assert_eq!(as_text(text), text);
        }
    }
}
