use super::matches::find_matches;
use super::specials::{self, Pair};
use super::turn::Turn;
use super::{Event, Piece, Slot, Swap};

impl Turn<'_> {
    /// Clears every match at once, with all that they set off. Returns the pieces cleared, unless
    /// nothing was hit. `swap` is the move just made, for a move's first wave.
    pub(super) fn clear(&mut self, swap: Option<Swap>) -> Option<Vec<Piece>> {
        let rules = self.puzzle.draft().rules;

        // 1. Swapped specials fire as a pair, and not again on their own.
        let pair = swap.and_then(|swap| specials::pair(&self.state.board, swap));
        if let Some((swap, pair)) = swap.zip(pair.as_ref()) {
            self.happen(Event::Fired { cell: swap.cells()[0], hits: pair.hits.clone() });
        }
        let Pair { spent, hits: mut pending, turned, wipes_all } = pair.unwrap_or_default();
        turned.into_iter().for_each(|(cell, piece)| self.happen(Event::Turned { cell, piece }));
        let board = &self.state.board;
        let mut hit = board.map(|_| false);
        spent.into_iter().for_each(|cell| hit[cell] = true);

        // 2. Matches hit their pieces, and the boxes beside them.
        let mut made = Vec::new();
        for found in find_matches(board) {
            let cells = found.cells();
            let beside = cells.iter().flat_map(|&cell| board.neighbours(cell));
            pending.extend(beside.filter(|&cell| board[cell].layers() > 0));
            pending.extend(&cells);
            made.extend(specials::made_by(&found, swap, rules));
            self.events.push(Event::Matched { cells });
        }

        // 3. Specials that are hit fire in turn. Each cell is hit once, on the board as it stood.
        while let Some(cell) = pending.pop() {
            if !std::mem::replace(&mut hit[cell], true)
                && let Some(special) = board[cell].piece().filter(|piece| piece.is_special())
            {
                let hits = specials::blast(board, cell, special);
                pending.extend(&hits);
                self.events.push(Event::Fired { cell, hits });
            }
        }

        // 4. What was hit goes, and the new specials take their places.
        let hit = Some(hit.find(|&hit| hit)).filter(|hit| !hit.is_empty())?;
        let mut cleared = Vec::new();
        for cell in hit {
            let slot = self.state.board[cell];
            let piece = slot.piece().filter(|&piece| piece != Piece::Ingredient);
            cleared.extend(piece);
            match slot {
                _ if piece.is_some() => self.happen(Event::Cleared { cell }),
                Slot::Locked(_) => self.happen(Event::Freed { cell }),
                Slot::Box(_) | Slot::Spreader => self.happen(Event::Cracked { cell }),
                _ => {}
            }
            let is_wiped = piece.is_some() || wipes_all || made.iter().any(|&(at, _)| at == cell);
            if is_wiped && self.state.jelly[cell] > 0 {
                self.happen(Event::Wiped { cell });
            }
        }
        made.into_iter().for_each(|(cell, piece)| self.happen(Event::Made { cell, piece }));
        Some(cleared)
    }
}
