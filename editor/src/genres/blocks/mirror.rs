//! Mirrors a blocks level, which swaps J with L and S with Z. Pieces spawn off centre and kicks are
//! not symmetric, so a game is mirrored by where each piece locks, and not key by key.

use gridwright_rules::blocks::{Blocks, Draft, Event, Facing, Move, Piece, Position, Tile};
use gridwright_rules::{Game, Genre};

use crate::genre_traits::BoardChange;

/// How many seeds are tried in search of one that deals the mirrored pieces. That is enough for one
/// bag, but seldom for two.
const MOST_SEEDS: u64 = 200_000;

fn mirrored_piece(piece: Piece) -> Piece {
    match piece {
        Piece::J => Piece::L,
        Piece::L => Piece::J,
        Piece::S => Piece::Z,
        Piece::Z => Piece::S,
        other => other,
    }
}

/// Mirrors the queue, and the colours of a board that has been flipped.
pub(super) fn pieces(draft: &mut Draft) {
    draft.board = draft.board.map(|&tile| match tile {
        Tile::Block(piece) => Tile::Block(mirrored_piece(piece)),
        other => other,
    });
    // The queue keywords `bag` and `random` contain none of J, L, S and Z, so they stay as they
    // are.
    let letter = |letter: char| match Piece::from_letter(letter).map(mirrored_piece) {
        Some(piece) if letter.is_ascii_lowercase() => piece.letter().to_ascii_lowercase(),
        Some(piece) => piece.letter(),
        None => letter,
    };
    draft.queue = draft.queue.chars().map(letter).collect();
}

fn start(draft: &Draft, seed: u64) -> Option<Game<Blocks>> {
    Some(Game::new(Blocks::validate(draft).puzzle?, seed))
}

/// A seed that deals the mirror images of the pieces that `moves` use.
pub(super) fn seed(change: &BoardChange<'_, Draft>, moves: &str) -> Option<u64> {
    let (mut game, mirrored) =
        (start(change.from, change.seed)?, Blocks::validate(change.to).puzzle?);
    game.play_text(moves).ok()?;
    let state = game.state();
    let used = state.counts().pieces as usize + usize::from(state.held().is_some());
    let wanted: Vec<_> =
        game.puzzle().queue().pieces(change.seed).take(used).map(mirrored_piece).collect();
    let deals =
        |&seed: &u64| mirrored.queue().pieces(seed).take(wanted.len()).eq(wanted.iter().copied());
    std::iter::once(change.seed).chain(0..MOST_SEEDS).find(deals)
}

/// The moves that lock each piece on the mirror image of its cells, if they give the same outcome
/// as `moves`.
pub(super) fn moves(change: &BoardChange<'_, Draft>, moves: &str, seed: u64) -> Option<String> {
    let (mut game, mut mirrored) = (start(change.from, change.seed)?, start(change.to, seed)?);
    let mut since_lock = Vec::new();
    for key in Blocks::parse_moves(moves).ok()? {
        game.play(key).ok()?;
        since_lock.push(key);
        if key == Move::Hold {
            mirrored.play(key).ok()?;
            since_lock.clear();
        }
        for event in game.events() {
            let &Event::Locked(at) = event else { continue };
            let goal = reflected(at, game.puzzle().width())?;
            let spin = game.state().award().and_then(|award| award.spin);
            mirrored
                .play_all(&mirrored.state().keys_to_spin(mirrored.puzzle(), goal, spin)?)
                .ok()?;
            since_lock.clear();
        }
    }
    let opposite = |key| match key {
        Move::Left => Move::Right,
        Move::Right => Move::Left,
        Move::Clockwise => Move::Anticlockwise,
        Move::Anticlockwise => Move::Clockwise,
        other => other,
    };
    mirrored.play_all(&Vec::from_iter(since_lock.into_iter().map(opposite))).ok()?;
    (mirrored.outcome() == game.outcome()).then(|| mirrored.moves_text())
}

fn reflected(at: Position, width: u8) -> Option<Position> {
    let cells = at.cells().map(|[x, y]| [width.cast_signed() - 1 - x, y]);
    // A piece turns about one of its own cells.
    let positions = |[x, y]: [i8; 2]| {
        Facing::ALL.map(|facing| Position { piece: mirrored_piece(at.piece), facing, x, y })
    };
    let covers = |position: &Position| position.cells().iter().all(|cell| cells.contains(cell));
    cells.into_iter().flat_map(positions).find(covers)
}
