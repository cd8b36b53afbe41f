//! A level's floor, and what a person sees in a position at a glance.

use gridwright_rules::Cell;
use gridwright_rules::sokoban::{Move, Puzzle};

/// A cell's index, on a board that has a border of walls.
pub(super) type Square = u32;

const FAR: u32 = u32::MAX;
/// What a box costs, beyond the way to its nearest target, if the targets that it can reach are taken.
const DETOUR: u32 = 4;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// In order.
    pub(super) boxes: Vec<Square>,
    pub(super) player: Square,
}

pub(super) struct Room {
    stride: u32,
    is_floor: Vec<bool>,
    is_target: Vec<bool>,
    /// For each target, the pushes that take a lone box there from each square.
    distances: Vec<Vec<u32>>,
    /// The least of those.
    nearest: Vec<u32>,
}

impl Room {
    pub(super) fn of(puzzle: &Puzzle) -> (Self, Position) {
        let board = puzzle.start().board();
        let stride = u32::from(board.width()) + 2;
        let square = |cell: Cell| (u32::from(cell.y) + 1) * stride + u32::from(cell.x) + 1;
        let none = vec![false; stride as usize * (usize::from(board.height()) + 2)];
        let (mut is_floor, mut is_target, mut boxes) = (none.clone(), none, Vec::new());
        for cell in board.cells().filter(|&cell| puzzle.area()[cell]) {
            is_floor[square(cell) as usize] = true;
            is_target[square(cell) as usize] = board[cell].has_target();
            boxes.extend(board[cell].has_box().then(|| square(cell)));
        }
        let mut room =
            Self { stride, is_floor, is_target, distances: Vec::new(), nearest: Vec::new() };
        let targets = (0..room.is_floor.len()).filter(|&at| room.is_target[at]);
        room.distances =
            targets.take(super::MOST_BOXES).map(|at| room.pushes_to(at as Square)).collect();
        let nearest = |at: usize| room.distances.iter().map(|own| own[at]).min().unwrap_or(FAR);
        room.nearest = (0..room.is_floor.len()).map(nearest).collect();
        (room, Position { boxes, player: square(puzzle.start().player()) })
    }

    pub(super) fn squares(&self) -> usize {
        self.is_floor.len()
    }

    fn steps(&self) -> [i32; 4] {
        let down = self.stride.cast_signed();
        [-1, -down, 1, down]
    }

    /// The steps between two squares, as if there were no walls.
    pub(super) fn steps_between(&self, one: Square, other: Square) -> u32 {
        (one % self.stride).abs_diff(other % self.stride)
            + (one / self.stride).abs_diff(other / self.stride)
    }

    fn pushes_to(&self, target: Square) -> Vec<u32> {
        let (mut pushes, mut open) =
            (vec![FAR; self.squares()], std::collections::VecDeque::from([target]));
        pushes[target as usize] = 0;
        while let Some(to) = open.pop_front() {
            for step in self.steps() {
                let from = to.wrapping_add_signed(step);
                if self.is_floor[from as usize]
                    && self.is_floor[from.wrapping_add_signed(step) as usize]
                    && pushes[from as usize] == FAR
                {
                    pushes[from as usize] = pushes[to as usize] + 1;
                    open.push_back(from);
                }
            }
        }
        pushes
    }

    /// The squares that the player can walk to.
    fn reach(&self, position: &Position) -> Vec<Square> {
        let (mut is_free, mut reached, mut next) =
            (self.is_floor.clone(), vec![position.player], 0);
        position.boxes.iter().chain(&reached).for_each(|&at| is_free[at as usize] = false);
        while let Some(&from) = reached.get(next) {
            let around = self.steps().map(|step| from.wrapping_add_signed(step));
            reached
                .extend(around.into_iter().filter(|&to| std::mem::take(&mut is_free[to as usize])));
            next += 1;
        }
        reached
    }

    /// The position after a push, with the player on the first square that they can walk to.
    fn after(&self, position: &Position, [from, to]: [Square; 2]) -> Position {
        let mut boxes =
            Vec::from_iter(position.boxes.iter().map(|&at| if at == from { to } else { at }));
        boxes.sort_unstable();
        self.settled(Position { boxes, player: from })
    }

    fn settled(&self, position: Position) -> Position {
        Position {
            player: self.reach(&position).into_iter().min().unwrap_or(position.player),
            ..position
        }
    }

    pub(super) fn is_won(&self, position: &Position) -> bool {
        position.boxes.iter().all(|&at| self.is_target[at as usize])
    }

    /// Whether the box can reach no target from where it is pushed to, or is stuck there in a block of four.
    fn is_obvious_loss(&self, boxes: &[Square], [from, to]: [Square; 2]) -> bool {
        let is_blocked = |&at: &Square| {
            at == to || !self.is_floor[at as usize] || at != from && boxes.contains(&at)
        };
        let is_astray = |&at: &Square| self.is_floor[at as usize] && !self.is_target[at as usize];
        let is_stuck = |corner: Square| {
            let block = [0, 1, self.stride, self.stride + 1].map(|offset| corner + offset);
            block.iter().all(is_blocked) && block.iter().any(is_astray)
        };
        self.nearest[to as usize] == FAR
            || [0, 1, self.stride, self.stride + 1].into_iter().any(|back| is_stuck(to - back))
    }

    /// Each push as the box's old and new square, with the position after it unless it obviously loses.
    pub(super) fn pushes(&self, position: &Position) -> Vec<([Square; 2], Option<Position>)> {
        let (boxes, mut all) = (&position.boxes, Vec::new());
        for player in self.reach(position) {
            for step in self.steps() {
                let from = player.wrapping_add_signed(step);
                let to = from.wrapping_add_signed(step);
                if boxes.contains(&from) && self.is_floor[to as usize] && !boxes.contains(&to) {
                    let is_sound = !self.is_obvious_loss(boxes, [from, to]);
                    all.push(([from, to], is_sound.then(|| self.after(position, [from, to]))));
                }
            }
        }
        all
    }

    /// The start, and the position after each push of some legal moves.
    pub(super) fn positions_along(&self, start: &Position, moves: &[Move]) -> Vec<Position> {
        let (mut line, mut player) = (vec![self.settled(start.clone())], start.player);
        for played in moves {
            let (dx, dy) = played.direction.delta();
            let step = i32::from(dy) * self.stride.cast_signed() + i32::from(dx);
            player = player.wrapping_add_signed(step);
            if let Some(last) = line.last().filter(|last| last.boxes.contains(&player)) {
                line.push(self.after(last, [player, player.wrapping_add_signed(step)]));
            }
        }
        line
    }

    /// The pushes that are left, as a person judges them: the nearest box and target are paired first.
    pub(super) fn plain_pushes(&self, boxes: &[Square]) -> u32 {
        let mut pairs = Vec::with_capacity(boxes.len() * boxes.len());
        for (target, distances) in self.distances.iter().enumerate() {
            pairs.extend(
                boxes.iter().enumerate().map(|(own, &at)| (distances[at as usize], target, own)),
            );
        }
        pairs.sort_unstable();
        let (mut targets_taken, mut boxes_taken, mut sum) = (0u128, 0u128, 0u32);
        for (pushes, target, own) in pairs {
            if targets_taken >> target & 1 == 0 && boxes_taken >> own & 1 == 0 {
                (targets_taken, boxes_taken) =
                    (targets_taken | 1 << target, boxes_taken | 1 << own);
                let roundabout = self.nearest[boxes[own] as usize].saturating_add(DETOUR);
                sum = sum.saturating_add(if pushes == FAR { roundabout } else { pushes });
            }
        }
        sum
    }
}
