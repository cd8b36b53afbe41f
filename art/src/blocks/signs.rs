//! What a game tells its player on and beside the well: labels, the names of clears, threats and new levels.

use gridwright_rules::blocks::{Award, Puzzle, Spin, State};

use super::place::item;
use super::sprite::{Sprite, TINTS};
use crate::{Flourish, Item};

/// The distance between two letters, as a share of their size.
const PITCH: f32 = 0.62;
/// The middle of the margin on the left, as a column of the well.
const LEFT: f32 = -3.4;

/// A line of capitals, centred on a place in the well.
fn text(puzzle: &Puzzle, words: &str, [x, y]: [f32; 2], scale: f32, is_bright: bool) -> Vec<Item> {
    let first = x - (words.len() - 1) as f32 * PITCH * scale / 2.0;
    let letter = |(index, letter): (usize, char)| {
        let own =
            item(puzzle, Sprite::Letter { letter: letter.to_ascii_uppercase(), is_bright }, [0, 0]);
        Item { at: [own.at[0] + first + index as f32 * PITCH * scale, own.at[1] - y], scale, ..own }
    };
    words.chars().enumerate().filter(|&(_, own)| own != ' ').map(letter).collect()
}

/// A plain single goes without saying.
fn words(award: Award) -> impl DoubleEndedIterator<Item = String> {
    let words = [
        award.is_back_to_back.then_some("B2B"),
        (award.spin == Some(Spin::Mini)).then_some("Mini"),
        award.spin.map(|_| "T-spin"),
        award.size().filter(|_| award.lines > 1 || award.spin.is_some()),
    ];
    words
        .into_iter()
        .flatten()
        .map(String::from)
        .chain((award.combo > 0).then(|| format!("Combo {}", award.combo)))
}

pub(super) fn beside(puzzle: &Puzzle, state: &State) -> Vec<Item> {
    let (rules, top, mut items) = (puzzle.draft().rules, f32::from(puzzle.height()), Vec::new());
    let labels =
        [("Hold", LEFT, rules.hold), ("Next", f32::from(puzzle.width()) + 2.3, rules.previews > 0)];
    for (label, x, _) in labels.into_iter().filter(|&(.., is_used)| is_used) {
        items.extend(text(puzzle, label, [x, top], 0.7, false));
    }
    for (line, word) in (0u8..).zip(state.award().into_iter().flat_map(words).rev()) {
        items.extend(text(
            puzzle,
            &word,
            [LEFT + 0.3, (top / 2.0 - 3.0).max(0.0) + f32::from(line)],
            0.85,
            true,
        ));
    }
    let [waiting, due] = state.incoming(puzzle).map(|rows| rows.min(puzzle.height().into()) as i8);
    items.extend((0..waiting).map(|y| item(puzzle, Sprite::Threat { is_due: y < due }, [-1, y])));
    items
}

pub(super) fn level_up(puzzle: &Puzzle, level: u8) -> Flourish {
    let (width, height) = (puzzle.width() as i8, puzzle.height() as i8);
    let glow = Sprite::Glow(level % TINTS.len() as u8);
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| item(puzzle, glow, [x, y])));
    let place = [f32::from(width - 1) / 2.0, f32::from(height) * 0.65];
    let scale = (f32::from(width) / 6.0).min(1.6);
    Flourish::of(cells.chain(text(puzzle, &format!("Level {level}"), place, scale, true)).collect())
}
