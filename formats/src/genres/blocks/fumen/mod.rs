//! Fumen, the format in which players of falling-block games share boards. A level is a page that
//! sets up a new field, together with the following pages that place pieces on it.

mod pages;
mod search;

use std::num::NonZeroU32;
use std::sync::Arc;

use gridwright_rules::blocks::{self, Blocks, Event, Piece, Position, Queue, Spin, Tile};
use gridwright_rules::{Game, Genre, Grid, Outcome, counted};

use self::pages::{EMPTY, HEIGHT, Page, WIDTH};
use crate::foreign::losses::note_losses;
use crate::{Level, Pack, ParseError, Written, limits};

/// What starts a comment that gives the queue: `#Q=[held](first)rest`.
const QUIZ: &str = "#Q=";
/// The keys of a solution are worked out for at most this many pieces in one file.
const MAX_REPLAYED: usize = 2000;
const MAX_PAGES: usize = 1_000_000;

/// Whether `text` has anything that looks like a fumen, whole or not.
pub(crate) fn occurs_in(text: &str) -> bool {
    search::occurrences(text).next().is_some()
}

pub(crate) fn read(text: &str) -> Result<Pack, ParseError> {
    let (mut pack, mut allowance, mut page_count) = (Pack::default(), MAX_REPLAYED, 0);
    for occurrence in search::occurrences(text) {
        let pages = occurrence.pages()?;
        page_count += pages.len();
        limits::within(page_count, MAX_PAGES, "pages of fumen")?;
        let is_named = |page: &Page| {
            page.piece.is_none()
                && page.comment.as_ref().is_some_and(|comment| !comment.starts_with(QUIZ))
        };
        for run in pages.chunk_by(|page, next| {
            !page.ends_game() && next.field == page.next_field() && !is_named(next)
        }) {
            limits::check_levels(pack.levels.len() + 1)?;
            let mut level = level(run, pack.levels.len() + 1, &mut allowance);
            Arc::make_mut(&mut level.origin).line = Some(occurrence.line);
            pack.levels.push(level);
        }
    }
    Ok(pack)
}

fn level(pages: &[Page], position: usize, allowance: &mut usize) -> Level {
    let field = &pages[0].field[..WIDTH * HEIGHT];
    let top = field
        .iter()
        .position(|&tile| tile != Tile::Empty)
        .map_or(HEIGHT - 20, |index| index / WIDTH)
        .min(HEIGHT - 4);
    let mut draft =
        blocks::Draft::new(Grid::from_fn(WIDTH as u16, (HEIGHT - top) as u16, |cell| {
            field[(top + usize::from(cell.y)) * WIDTH + usize::from(cell.x)]
        }));

    let line: Vec<Position> = pages.iter().filter_map(Page::locked).collect();
    let (quizzes, mut words): (Vec<&str>, Vec<&str>) = pages
        .iter()
        .filter_map(|page| page.comment.as_deref())
        .partition(|comment| comment.starts_with(QUIZ));
    let quiz = quizzes.first().map(|quiz| {
        quiz[QUIZ.len()..]
            .chars()
            .take_while(|&c| c != ';')
            .filter_map(Piece::from_letter)
            .map(Piece::letter)
            .collect()
    });
    let placed = line.iter().map(|at| at.piece.letter()).collect();
    draft.queue = quiz
        .into_iter()
        .chain([placed])
        .find(|queue: &String| !queue.is_empty())
        .unwrap_or(draft.queue);

    // The goal is what the pieces achieve.
    let played = allowance.checked_sub(line.len()).filter(|_| !line.is_empty()).and_then(|left| {
        *allowance = left;
        play(&draft, &line)
    });
    draft.goals.t_spins = played
        .as_ref()
        .and_then(|game| NonZeroU32::new(game.state().counts().t_spins.iter().sum()));
    let cells = |field: &[Tile]| {
        field[..WIDTH * HEIGHT].iter().filter(|&&tile| tile != Tile::Empty).count()
    };
    let (start, end) = (
        cells(&Page::new(pages[0].field, None, None).next_field()),
        pages.last().map_or(0, |last| cells(&last.next_field())),
    );
    let rows = |before: usize| {
        NonZeroU32::new(((before + 4 * line.len()).saturating_sub(end) / WIDTH) as u32)
    };
    match end {
        _ if line.is_empty() => {}
        0 => draft.goals.perfect_clear = rows(cells(field)),
        _ if rows(start).is_some() => draft.goals.lines = rows(start),
        _ => draft.goals.survive = NonZeroU32::new(line.len() as u32),
    }
    let solution = played.and_then(|played| {
        // The goals may be met before the last page.
        let mut game = Game::<Blocks>::new(Blocks::validate(&draft).puzzle?, 0);
        _ = game.play_all(played.moves());
        (game.outcome() == Outcome::Won).then(|| game.moves_text())
    });
    words.retain(|words| !words.is_empty());
    let (title, notes) = (
        words.first().map(|&title| title.into()),
        (words.len() > 1).then(|| words[1..].join("\n")),
    );
    Level { title, notes, solution, ..Level::of(position.to_string(), Box::new(draft)) }
}

/// Plays as much of `line` as can be played. A fumen has no keys, so a T spins wherever it can.
fn play(draft: &blocks::Draft, line: &[Position]) -> Option<Game<Blocks>> {
    let mut game = Game::<Blocks>::new(Blocks::validate(draft).puzzle?, 0);
    for &goal in line {
        let keys = |spin| game.state().keys_to_spin(game.puzzle(), goal, spin);
        let spun = (goal.piece == Piece::T).then(|| keys(Some(Spin::Full))).flatten();
        let Some(keys) = spun.or_else(|| keys(None)) else { break };
        game.play_all(&keys).ok()?;
    }
    Some(game)
}

pub(crate) fn write(pack: &Pack) -> Written {
    let (mut left_out, mut levels, mut text, mut altered) =
        (Vec::new(), Vec::new(), String::new(), 0);
    for level in &pack.levels {
        match level_pages(level) {
            Ok(pages) => {
                text += &format!("v115@{}\n", pages::encode(&pages));
                let keys = |level: &Level| {
                    let draft = level.draft_of::<Blocks>()?;
                    Some((
                        draft.queue.parse::<Queue>(),
                        draft.goals,
                        draft.rules,
                        draft.curve.clone(),
                        draft.visible_rows(),
                        level.solution.is_some(),
                    ))
                };
                altered += usize::from(
                    keys(&self::level(&pages, 1, &mut { MAX_REPLAYED })) != keys(level),
                );
                levels.push(level);
            }
            Err(cause) => left_out.push(format!("level {:?}, which {cause}", level.id)),
        }
    }
    left_out.extend((altered > 0).then(|| {
        format!(
            "some of the queue, goals, rules, curve or solution of {}",
            counted(altered, "level")
        )
    }));
    note_losses(pack, &levels, &["author", "notes", "saved_games"], &mut left_out);
    left_out.extend(
        pack.title
            .as_ref()
            .or(pack.author.as_ref())
            .or(pack.notes.as_ref())
            .map(|_| "the pack's own title, author and notes".into()),
    );
    Written { text, levels: levels.len(), left_out }
}

fn level_pages(level: &Level) -> Result<Vec<Page>, &'static str> {
    let Some(draft) = level.draft_of::<Blocks>() else {
        return Err("is not a blocks level that can be read");
    };
    let (board, mut field) = (&draft.board, EMPTY);
    if usize::from(board.width()) != WIDTH {
        return Err("is not 10 wide");
    }
    for (cell, &tile) in board.iter().filter(|(_, tile)| **tile != Tile::Empty) {
        let row =
            HEIGHT.checked_sub((board.height() - cell.y).into()).ok_or("is higher than 23 rows")?;
        field[row * WIDTH + usize::from(cell.x)] = tile;
    }
    let title = level.title.clone().filter(|title| !title.starts_with(QUIZ));
    let mut pages = vec![Page::new(field, None, title)];
    let Some(puzzle) = Blocks::validate(draft).puzzle else { return Ok(pages) };

    let seed = level.seed.unwrap_or(0);
    let line = level
        .solution
        .as_deref()
        .and_then(|moves| placements(&puzzle, seed, moves))
        .unwrap_or_default();
    let length = if puzzle.queue().is_fixed() {
        usize::MAX
    } else {
        line.len() + usize::from(!line.is_empty())
    };
    let queue: String = puzzle.queue().pieces(seed).take(length).map(Piece::letter).collect();
    let mut quiz =
        queue.split_at_checked(1).map(|(first, rest)| format!("{QUIZ}[]({first}){rest}"));
    for piece in
        line.iter().copied().map(Some).chain((line.is_empty() && quiz.is_some()).then_some(None))
    {
        pages.push(Page::new(pages[pages.len() - 1].next_field(), piece, quiz.take()));
    }
    Ok(pages)
}

/// The positions at which a solution locks its pieces, if fumen pages can show them.
fn placements(puzzle: &blocks::Puzzle, seed: u64, moves: &str) -> Option<Vec<Position>> {
    let (mut state, mut events) = (Blocks::start(puzzle, seed), Vec::new());
    Blocks::parse_moves(moves)
        .ok()?
        .into_iter()
        .try_for_each(|key| Blocks::step(puzzle, &mut state, key, &mut events).ok().map(drop))?;
    let locked = |event: &Event| if let Event::Locked(at) = *event { Some(at) } else { None };
    let line: Vec<Position> = events.iter().filter_map(locked).collect();
    (line.iter().all(|&at| pages::holds(at))
        && !events.iter().any(|event| matches!(event, Event::Rose { .. })))
    .then_some(line)
}
