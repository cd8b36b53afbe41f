//! Whole-box moves: everywhere that one box can be taken while the others stay put.

use gridwright_rules::Direction;

use super::maze::{Maze, Position, Push, Way};
use super::obstacles::{Cut, Obstacles};
use crate::bits::{Bits, PerSquare, Square, Stride};

/// One box moved any distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) from: Square,
    pub(crate) to: Square,
    /// Where the player ends up.
    pub(crate) player: Square,
}

impl Step {
    #[inline]
    pub(crate) fn applied<const N: usize>(self, boxes: Bits<N>) -> Position<N> {
        Position { boxes: boxes.moved(self.from, self.to), player: self.player }
    }
}

/// How badly the boxes cut the floor up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) regions: u32,
    /// Ways around walls that are closed.
    pub(crate) closed_loops: u32,
}

/// A square that the box gets to, with the player on the sides that connect.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) square: Square,
    /// The side that the player arrives on.
    side: Direction,
    sides: u8,
    cut: Cut,
    pub(crate) pushes: u16,
    previous: u32,
}

impl Stop {
    /// Whether the box has a wall or another box beside it along both axes.
    #[inline]
    pub(crate) fn is_cornered(&self) -> bool {
        let open = self.cut.open_sides;
        open & 5 != 5 && open & 10 != 10
    }
}

#[derive(Clone)]
pub(crate) struct Roamer {
    stride: Stride,
    obstacles: Obstacles,
    seen: PerSquare<u8>,
    stops: Vec<Stop>,
    regions: u32,
    /// The shape without the lifted box.
    rest: Shape,
}

impl Roamer {
    pub(crate) fn new<const N: usize>(maze: &Maze<N>) -> Self {
        let (obstacles, seen) = (Obstacles::new(maze), maze.per_square(0));
        Self {
            stride: maze.stride,
            obstacles,
            seen,
            stops: Vec::new(),
            regions: 1,
            rest: Shape::default(),
        }
    }

    /// Sets up a position, whose floor is in `regions` parts if shapes are wanted.
    pub(crate) fn place<const N: usize>(&mut self, boxes: &Bits<N>, regions: usize) {
        self.obstacles.place(boxes);
        self.regions = regions as u32;
    }

    /// Moves the box on `from` in every way, by a player with `reach`, until `is_enough`.
    /// The first stop is where it stands.
    #[inline]
    pub(crate) fn roam_until<const N: usize>(
        &mut self,
        way: Way,
        from: Square,
        reach: &Bits<N>,
        live: &Bits<N>,
        is_enough: impl FnMut(Square) -> bool,
    ) -> bool {
        self.obstacles.lift(Some(from));
        self.forget();
        let is_reached = |&side: &Direction| reach.contains(self.stride.step(from, side));
        let side = Direction::ALL.into_iter().find(is_reached).unwrap_or(Direction::Left);
        self.arrive(from, side, 0, 0);
        let regions = (self.regions + 1).saturating_sub(self.stops[0].cut.regions.into());
        self.rest = Shape { regions, closed_loops: self.obstacles.closed_loops() };
        self.run(way, live, is_enough)
    }

    /// Every stop of the box on `from`, which must be beside `reach`.
    pub(crate) fn roam<const N: usize>(
        &mut self,
        way: Way,
        from: Square,
        reach: &Bits<N>,
        live: &Bits<N>,
    ) {
        self.roam_until(way, from, reach, live, |_| false);
    }

    /// Where a further box could be taken from any of `starts`, with the player on any side.
    pub(crate) fn spread<const N: usize>(
        &mut self,
        way: Way,
        starts: Bits<N>,
        floor: &Bits<N>,
    ) -> Bits<N> {
        self.obstacles.lift(None);
        self.forget();
        for start in starts {
            for side in Direction::ALL {
                if self.obstacles.is_open(self.stride.step(start, side))
                    && self.seen[start] >> side as u8 & 1 == 0
                {
                    self.arrive(start, side, 0, 0);
                }
            }
        }
        self.run(way, floor, |_| false);
        self.stops.iter().map(|stop| stop.square).collect::<Bits<N>>() | starts
    }

    /// Leaves the box of the last roam off the board.
    pub(crate) fn discard(&mut self) {
        self.obstacles.discard();
    }

    /// The stops of the last roam or spread, nearest first.
    #[inline]
    pub(crate) fn stops(&self) -> &[Stop] {
        &self.stops
    }

    #[inline]
    pub(crate) fn step(&self, stop: &Stop) -> Step {
        Step {
            from: self.stops[0].square,
            to: stop.square,
            player: self.stride.step(stop.square, stop.side),
        }
    }

    #[inline]
    pub(crate) fn shape(&self, stop: &Stop) -> Shape {
        Shape {
            regions: self.rest.regions + u32::from(stop.cut.regions) - 1,
            closed_loops: self.rest.closed_loops + u32::from(stop.cut.closed_loops),
        }
    }

    /// The pushes that lead to a stop of a forward roam.
    pub(crate) fn pushes_to(&self, stop: &Stop) -> Vec<Push> {
        let earlier = |stop: &&Stop| (stop.pushes > 0).then(|| &self.stops[stop.previous as usize]);
        let path = std::iter::successors(Some(stop), earlier).filter(|stop| stop.pushes > 0);
        let push = |stop: &Stop| Push {
            from: self.stride.step(stop.square, stop.side),
            direction: stop.side.opposite(),
        };
        let mut pushes: Vec<Push> = path.map(push).collect();
        pushes.reverse();
        pushes
    }

    fn forget(&mut self) {
        self.stops.drain(..).for_each(|stop| self.seen[stop.square] = 0);
    }

    #[inline]
    fn arrive(&mut self, square: Square, side: Direction, pushes: u16, previous: usize) {
        let cut = self.obstacles.cut(square);
        let sides = cut.linked[side as usize];
        self.seen[square] |= sides;
        self.stops.push(Stop { square, side, sides, cut, pushes, previous: previous as u32 });
    }

    #[inline]
    fn run<const N: usize>(
        &mut self,
        way: Way,
        live: &Bits<N>,
        mut is_enough: impl FnMut(Square) -> bool,
    ) -> bool {
        let mut next = 0;
        while let Some(&Stop { square, sides, pushes, cut, .. }) = self.stops.get(next) {
            let across = cut.open_sides >> 2 | cut.open_sides << 2;
            let mut usable = sides & if way == Way::Push { across } else { 15 };
            while usable != 0 {
                let side = Direction::ALL[usable.trailing_zeros() as usize % 4];
                usable &= usable - 1;
                let to =
                    self.stride.step(square, if way == Way::Push { side.opposite() } else { side });
                if self.seen[to] >> side as u8 & 1 == 0
                    && live.contains(to)
                    && (way == Way::Push || self.obstacles.is_open(self.stride.step(to, side)))
                {
                    self.arrive(to, side, pushes.saturating_add(1), next);
                    if is_enough(to) {
                        return true;
                    }
                }
            }
            next += 1;
        }
        false
    }
}
