//! Tells a collection's boards from the text around them.

use std::ops::Range;

use gridwright_rules::{Code, Problem};

use super::lines::{Kind, Line};

#[derive(Default)]
pub(super) struct Board {
    pub(super) lines: Range<usize>,
    /// In the usual symbols, each with its line's number.
    pub(super) rows: Vec<(usize, String)>,
    /// Why it can't be read, if its rows don't show that.
    pub(super) fault: Option<Problem>,
}

pub(super) fn find(lines: &[Line]) -> Vec<Board> {
    let is_clean =
        |index: usize| lines.get(index).is_some_and(|line| matches!(line.kind, Kind::Rows(_)));
    // A row with a typo counts as a row, so that it is reported instead of cutting its board in two.
    let is_row = |index: usize| match &lines[index].kind {
        Kind::Rows(_) | Kind::Overlong(_) => true,
        Kind::Doubtful(row) => {
            let is_walled = ['#', 'W']
                .into_iter()
                .any(|wall| row.trim_start().starts_with(wall) && row.ends_with(wall));
            let is_drawn =
                !row.split(|c: char| !c.is_alphabetic() || c == 'W').any(|word| word.len() > 3);
            is_walled && is_drawn || is_clean(index.wrapping_sub(1)) && is_clean(index + 1)
        }
        Kind::Text | Kind::Comment => false,
    };
    let indices: Vec<usize> = (0..lines.len()).filter(|&index| is_row(index)).collect();
    let runs: Vec<Range<usize>> = indices
        .chunk_by(|one, next| one + 1 == *next)
        .map(|run| run[0]..run[0] + run.len())
        .collect();

    let mut boards: Vec<Board> = Vec::new();
    let is_one_blank_apart = |one: &Range<usize>, next: &Range<usize>| {
        one.end + 1 == next.start && lines[one.end].text.trim().is_empty()
    };
    let is_single = |run: &Range<usize>| {
        run.len() == 1 && matches!(&lines[run.start].kind, Kind::Rows(rows) if rows.len() == 1)
    };
    // A board whose every row is followed by an empty line has been double-spaced.
    for group in runs
        .chunk_by(|one, next| is_single(one) && is_single(next) && is_one_blank_apart(one, next))
    {
        let whole = Board::of(lines, group[0].start..group[group.len() - 1].end, false);
        let parts = if group.len() > 1 && whole.count("@+") != 1 {
            group.iter().map(|run| Board::of(lines, run.clone(), false)).collect()
        } else {
            whole.parted(lines)
        };
        for part in parts {
            // Two halves that make a level only together have an empty row between them.
            let half = boards.last().filter(|last| {
                is_one_blank_apart(&last.lines, &part.lines)
                    && !last.is_complete()
                    && !part.is_complete()
            });
            let joined = half
                .filter(|half| half.count("#") > 0 && part.count("#") > 0)
                .map(|half| Board::of(lines, half.lines.start..part.lines.end, true));
            match joined.filter(Board::is_complete) {
                Some(joined) => drop(boards.splice(boards.len() - 1.., [joined])),
                None => boards.push(part),
            }
        }
    }
    boards.retain(Board::is_level);
    boards
}

fn is_rule(row: &str) -> bool {
    let row = row.trim();
    row.chars()
        .next()
        .is_some_and(|first| "-_*.+".contains(first) && row.chars().all(|c| c == first))
}

impl Board {
    fn of(lines: &[Line], range: Range<usize>, keeps_blanks: bool) -> Self {
        let mut board = Self { lines: range.clone(), ..Self::default() };
        for line in &lines[range] {
            match &line.kind {
                Kind::Rows(rows) => {
                    board.rows.extend(rows.iter().map(|row| (line.number, row.clone())))
                }
                Kind::Doubtful(row) => board.rows.push((line.number, row.clone())),
                Kind::Overlong(error) => {
                    board.rows.push((line.number, line.text.clone()));
                    board.fault = Some(
                        Problem::new(Code::BadBoard, format!("the board can't be read: {error}"))
                            .on_line(Some(line.number)),
                    );
                }
                _ => board.rows.extend(keeps_blanks.then(|| (line.number, String::new()))),
            }
        }
        board.drop_rules();
        board.dedent();
        board.spell_out_letters();
        board
    }

    /// Splits boards that have only a ruled line between them.
    fn parted(self, lines: &[Line]) -> Vec<Self> {
        if self.count("@+") < 2 {
            return vec![self];
        }
        let indices: Vec<usize> = self.lines.clone().collect();
        let parts =
            indices.split(|&index| is_rule(&lines[index].text)).filter(|part| !part.is_empty());
        let parts: Vec<Self> =
            parts.map(|part| Self::of(lines, part[0]..part[0] + part.len(), false)).collect();
        if !parts.is_empty() && parts.iter().all(Self::is_complete) { parts } else { vec![self] }
    }

    /// A line of one symbol right above or below the walls is decoration, unless it is as wide as they are.
    fn drop_rules(&mut self) {
        let widest =
            self.rows.iter().filter(|(_, row)| !is_rule(row)).map(|(_, row)| row.len()).max();
        for _ in 0..2 {
            if let [.., (_, walls), (_, last)] = &self.rows[..]
                && is_rule(last)
                && last.trim().len() > 2
                && Some(last.len()) != widest
                && walls.chars().all(|c| "#W ".contains(c))
            {
                self.rows.pop();
            }
            self.rows.reverse();
        }
    }

    fn dedent(&mut self) {
        let filled =
            || self.rows.iter().map(|(_, row)| row.as_bytes()).filter(|row| !row.is_empty());
        let first = filled().next().unwrap_or_default();
        let shared = |row: &[u8]| {
            row.iter()
                .zip(first)
                .take_while(|(own, first)| own == first && b" \t".contains(own))
                .count()
        };
        let indent = filled().map(shared).min().unwrap_or(0);
        for (line, row) in &mut self.rows {
            row.drain(..indent.min(row.len()));
            if row.contains('\t') && self.fault.is_none() {
                self.fault = Some(
                    Problem::new(
                        Code::BadBoard,
                        "this row has a tab, which could stand for any number of cells",
                    )
                    .on_line(Some(*line)),
                );
            }
        }
    }

    /// Tutorials write `W P B T` for wall, player, box and target, with dots for floor. Without a
    /// `W` or a `T`, the letters are those of `.sok`, where a capital stands on a target.
    fn spell_out_letters(&mut self) {
        let is_tutorial =
            self.count("Ww") > self.count("#") || self.count("Tt") > 0 && self.count("@+$") == 0;
        let (letters, symbols) = if is_tutorial {
            ("WPBTwpbt.", b"#@$.#@$. ".as_slice())
        } else {
            ("pPbB", b"@+$*".as_slice())
        };
        // Among the usual symbols, a lone letter is more likely a typo than a second player or notation.
        if is_tutorial || self.count("@+") == 0 || self.count("$*") == 0 {
            for (_, row) in &mut self.rows {
                *row = row
                    .chars()
                    .map(|c| letters.find(c).map_or(c, |index| symbols[index].into()))
                    .collect();
            }
        }
    }

    fn count(&self, symbols: &str) -> usize {
        self.rows.iter().flat_map(|(_, row)| row.chars()).filter(|&c| symbols.contains(c)).count()
    }

    fn is_complete(&self) -> bool {
        self.count("@+") == 1 && self.count("$*") > 0 && self.count("$") == self.count(".+")
    }

    /// Whether these rows are a level, and not a rule or a banner.
    fn is_level(&self) -> bool {
        let is_clean =
            self.rows.iter().all(|(_, row)| row.chars().all(|c| "#$.*@+ -_".contains(c)));
        let is_walled = self.rows.len() > 2 && self.count("#") > 0 && is_clean;
        self.fault.is_some() && self.count("#") > 0
            || is_walled
            || self.count("@+") > 0 && self.count("$*") > 0
            || self.count("#") > 0 && self.count("@$") > 0
    }
}
