//! Sokoban in plain text: XSB, `.sok`, and whatever else a person would see boards in.

mod boards;
mod lines;
mod notes;
mod write;

pub(super) use lines::with_plain_symbols;
pub(super) use write::write;

use self::notes::Notes;
use crate::{Legend, Pack, ParseError};

pub(super) fn read(text: &str, legend: &Legend) -> Result<Pack, ParseError> {
    let text = crate::decode::with_line_feeds(text)
        .replace(['\u{85}', '\u{c}', '\u{2028}', '\u{2029}'], "\n");
    let lines = lines::read(&text, legend)?;
    let boards = boards::find(&lines);

    // The text before the first board, between each two, and after the last.
    let starts = std::iter::once(0).chain(boards.iter().map(|board| board.lines.end));
    let ends = boards.iter().map(|board| board.lines.start).chain([lines.len()]);
    let gaps: Vec<_> = starts.zip(ends).map(|(start, end)| &lines[start..end]).collect();
    let mut notes = Notes::of_gaps(&gaps).into_iter();

    let mut pack = Pack::default();
    notes.next().into_iter().for_each(|notes| notes.give_to_pack(&mut pack));
    for ((position, board), notes) in (1..).zip(boards).zip(notes) {
        let mut level = super::sokoban_level(position, &board.rows, board.fault);
        notes.give_to_level(&mut level);
        pack.levels.push(level);
    }
    Ok(pack)
}
