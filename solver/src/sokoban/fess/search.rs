//! One feature-space search. It puts moves off but drops none, so running out of them is a proof.

use super::atlas::{self, Link};
use super::frontier::{Frontier, Rank, Standing};
use super::guide::{Child, Choice, Features, Guide};
use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, Id, Position, Roamer, Step, Way};
use crate::sokoban::deadlock::{Judge, frozen, movable, urgent_boxes};
use crate::sokoban::portfolio::{Commons, Progress};

/// How many of a position's moves are queued at first. Most never get a turn, so the rest are
/// worked out again when they are due.
const FIRST_BATCH: usize = 6;

/// On a vast floor only this many of a box's moves are kept, besides its single pushes, from which
/// all others can still be made.
const MOST_A_BOX: usize = 512;

struct Node {
    id: Id,
    standing: Standing,
    /// A root is its own parent.
    parent: u32,
    /// The best node on the way here.
    peak: u32,
    /// How many nodes have this one as their peak.
    followers: u32,
    is_lost: bool,
}

#[derive(Clone, Copy)]
enum Task {
    Move {
        node: u32,
        step: Step,
    },
    /// Queue the node's moves from the one with this place in order of rank.
    More {
        node: u32,
        from: u32,
    },
}

pub(super) struct Search<const N: usize> {
    way: Way,
    guide: Box<dyn Guide<N>>,
    judge: Judge<N>,
    roamer: Roamer,
    roots: Vec<Position<N>>,
    frontier: Frontier<Task>,
    nodes: Vec<Node>,
    /// A bit for each position of the atlas.
    entered: Vec<u64>,
    children: Vec<Child>,
    best: Option<(Rank, Bits<N>)>,
    /// The bytes that dropping this search gives back.
    pub(super) held: usize,
}

impl<const N: usize> Search<N> {
    pub(super) fn new(
        commons: &Commons<N>,
        way: Way,
        guide: Box<dyn Guide<N>>,
        held: usize,
    ) -> Self {
        Self {
            way,
            guide,
            judge: Judge::new(way, commons.distances(way).live, commons.roamer.clone()),
            roamer: commons.roamer.clone(),
            roots: commons.maze.roots(way),
            frontier: Frontier::new(),
            nodes: Vec::new(),
            entered: Vec::new(),
            children: Vec::new(),
            best: None,
            held,
        }
    }

    /// The boxes of the best position so far.
    pub(super) fn best(&self) -> Option<Bits<N>> {
        self.best.map(|(_, boxes)| boxes)
    }

    /// Searches until the meter's work reaches `until`.
    pub(super) fn run(
        &mut self,
        commons: &Commons<N>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        while meter.worked() < until && !commons.is_settled() {
            let meeting = if let Some(root) = self.roots.pop() {
                self.enter(commons, root, None, 0, meter)?
            } else {
                meter.work(20)?;
                match self.frontier.pop() {
                    None => return Ok(Progress::Exhausted),
                    Some((_, Task::Move { node, .. } | Task::More { node, .. }))
                        if self.nodes[node as usize].is_lost =>
                    {
                        None
                    }
                    Some((weight, Task::Move { node, step })) => {
                        let boxes =
                            commons.atlas.pages().positions.get(self.nodes[node as usize].id).boxes;
                        self.enter(commons, step.applied(boxes), Some((node, step)), weight, meter)?
                    }
                    Some((_, Task::More { node, from })) => {
                        let position =
                            commons.atlas.pages().positions.get(self.nodes[node as usize].id);
                        self.generate(
                            commons,
                            &position.boxes,
                            &commons.maze.reach(&position),
                            meter,
                        )?;
                        self.queue(node, from as usize, meter)?;
                        None
                    }
                }
            };
            if let Some(id) = meeting {
                return Ok(Progress::Solved(commons.atlas.pushes_through(
                    &commons.maze,
                    &mut self.roamer,
                    id,
                    meter,
                )?));
            }
        }
        Ok(Progress::Paused)
    }

    /// Expands a position. Returns where the two ways meet, if they now do.
    fn enter(
        &mut self,
        commons: &Commons<N>,
        position: Position<N>,
        arrival: Option<(u32, Step)>,
        weight: u16,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Id>, Limit> {
        let Commons { maze, atlas, .. } = commons;
        let (own, other) = (self.way as usize, self.way.reversed() as usize);
        let parent = arrival.map(|(node, _)| &self.nodes[node as usize]);
        let (position, reach) = maze.normalised(position);

        // 1. Skip a position that this search has entered, or that any has found lost.
        let id = atlas.pages().enter(&position, meter)?;
        if self.entered.len() <= id.index() / 64 {
            self.entered.resize(id.index() / 64 + 1, 0);
        }
        if has(&self.entered, id) {
            return Ok(None);
        }
        self.entered[id.index() / 64] |= 1 << (id.index() % 64);
        let mut link = atlas.pages().links[id.index()][own];
        if let (Link::From(_), Some((_, step))) = (link, arrival)
            && self.judge.fits_pattern(commons.lessons(self.way), &position, step.to, meter)?
        {
            return Ok(None);
        }
        if let (Link::Unseen, Some(parent), Some((_, step))) = (link, parent, arrival) {
            let is_lost = self.judge.is_lost(
                maze,
                commons.lessons(self.way),
                (&position, &reach),
                step.to,
                meter,
            )?;
            link = if is_lost { Link::Lost } else { Link::From(parent.id) };
        }
        let hash = atlas::hash(&position.boxes);
        {
            let links = &mut atlas.pages().links[id.index()];
            if links[own] == Link::Unseen {
                links[own] = link;
            }
            match (links[own], links[other]) {
                (Link::Lost, _) => return Ok(None),
                (_, Link::Root | Link::From(_)) => return Ok(Some(id)),
                _ => atlas.note(self.way, hash),
            }
        }

        // 2. Find its moves, and see whether one leads to where a search from the other end has been.
        meter.node()?;
        let parent = parent.map(|parent| parent.standing);
        let Some(here) = self.generate(commons, &position.boxes, &reach, meter)? else {
            return Ok(None);
        };
        let hash_after = |step: Step| hash ^ atlas::key(step.from) ^ atlas::key(step.to);
        let find = |way, step: Step| {
            let is_possible = atlas.may_have(way, hash_after(step));
            is_possible.then(|| {
                atlas.pages().positions.find(&maze.normalised(step.applied(position.boxes)).0)
            })?
        };
        for met in self.children.iter().filter_map(|child| find(self.way.reversed(), child.step)) {
            let links = &mut atlas.pages().links[met.index()];
            if matches!(links[other], Link::Root | Link::From(_)) {
                if links[own] == Link::Unseen {
                    links[own] = Link::From(id);
                }
                return Ok(Some(met));
            }
        }

        // 3. Queue the advisors' moves, and the best of the others.
        if self.best.is_none_or(|(rank, _)| here.rank < rank) {
            self.best = Some((here.rank, position.boxes));
        }
        let standing = self.frontier.admit(parent, here.rank, self.guide.cell(&here), weight);
        let node = self.nodes.len() as u32;
        let above = arrival.map_or(node, |(parent, _)| parent);
        let is_peak = parent.is_none_or(|parent| here.rank < parent.rank);
        let peak = if is_peak { node } else { self.nodes[above as usize].peak };
        self.nodes.push(Node { id, standing, parent: above, peak, followers: 0, is_lost: false });
        let is_fresh = |step| find(self.way, step).is_none_or(|id| !has(&self.entered, id));
        let choice = Choice {
            boxes: &position.boxes,
            reach: &reach,
            here,
            children: &self.children,
            is_fresh: &is_fresh,
        };
        let mut advised = Vec::new();
        self.guide.advise(maze, &choice, &mut advised);
        for child in advised {
            self.frontier.push(
                standing,
                0,
                child.features.rank,
                Task::Move { node, step: child.step },
            );
        }
        self.queue(node, 0, meter)?;
        self.audit(commons, peak, meter)?;
        Ok(None)
    }

    /// Takes a longer look at a peak each time that the search below it has grown fourfold in
    /// vain. If it is lost, so is all that came from the first lost position on the way to it.
    fn audit(
        &mut self,
        commons: &Commons<N>,
        peak: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let followers = &mut self.nodes[peak as usize].followers;
        *followers += 1;
        if *followers < 16 || !followers.is_power_of_two() || followers.ilog2() % 2 == 1 {
            return Ok(());
        }
        let patience = (*followers as usize * 8).min(20_000);
        let mut first_lost = None;
        let mut node = peak as usize;
        loop {
            let Node { id, parent, .. } = self.nodes[node];
            let position = commons.atlas.pages().positions.get(id);
            if parent as usize == node
                || !self.judge.is_lost_at_length(&commons.maze, &position, patience, meter)?
            {
                break;
            }
            first_lost = Some((node, position));
            node = parent as usize;
        }
        let Some((first, position)) = first_lost else { return Ok(()) };
        self.judge.learn(&commons.maze, commons.lessons(self.way), &position, patience, meter)?;
        self.nodes[first].is_lost = true;
        for node in first..self.nodes.len() {
            self.nodes[node].is_lost |= self.nodes[self.nodes[node].parent as usize].is_lost;
        }
        meter.work((self.nodes.len() - first) / 4)
    }

    /// Lists a position's moves. Returns its own features, unless no box can move.
    fn generate(
        &mut self,
        commons: &Commons<N>,
        boxes: &Bits<N>,
        reach: &Bits<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Features>, Limit> {
        let (maze, way) = (&commons.maze, self.way);
        let (live, goals) = (&commons.distances(way).live, maze.goals(way));
        let open = maze.floor - *boxes;
        let mut loose = *boxes & movable(maze, way, live, &open, reach);
        if way == Way::Push {
            loose &= urgent_boxes(maze, live, boxes, reach, meter)?;
        }
        self.children.clear();
        if loose.is_empty() {
            return Ok(None);
        }
        self.roamer.place(boxes, 1 + maze.regions(open - *reach).count());
        let guide_work = self.guide.enter(boxes);
        meter.work(50 + 20 * N + 3 * boxes.len() + 3 * guide_work)?;
        let mut here = None;
        for from in loose {
            self.roamer.roam(way, from, reach, live);
            let rest = *boxes - Bits::single(from);
            self.guide.lift(from, &rest);
            let assess = |stop| {
                self.guide.assess(maze, &rest, self.roamer.step(stop).to, self.roamer.shape(stop))
            };
            let (start, stops) = (&self.roamer.stops()[0], &self.roamer.stops()[1..]);
            here = here.or_else(|| Some(assess(start)));
            let crowded = rest.neighbours(maze.stride);
            meter.work(20 + guide_work)?;
            let nearest = self.children.len() + 4;
            for stop in stops {
                meter.work(8 + N)?;
                let step = self.roamer.step(stop);
                let may_freeze =
                    way == Way::Push && stop.is_cornered() && crowded.contains(step.to);
                if !may_freeze
                    || frozen(maze, way, live, step.applied(*boxes).boxes).is_within(&goals)
                {
                    self.children.push(Child { step, features: assess(stop) });
                }
            }
            if self.children.len() > nearest + MOST_A_BOX {
                self.children[nearest..].select_nth_unstable_by_key(MOST_A_BOX, Child::order);
                self.children.truncate(nearest + MOST_A_BOX);
            }
        }
        Ok(here)
    }

    /// Queues a batch of the moves just listed, from the one in place `from`.
    fn queue(&mut self, node: u32, from: usize, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let (standing, cost) = (self.nodes[node as usize].standing, self.guide.cost());
        let end = (from * 4).max(FIRST_BATCH).min(self.children.len());
        if end < self.children.len() {
            let (_, next, _) = self.children.select_nth_unstable_by_key(end, Child::order);
            self.frontier.push(
                standing,
                cost,
                next.features.rank,
                Task::More { node, from: end as u32 },
            );
        }
        let batch = &mut self.children[..end];
        batch.sort_unstable_by_key(Child::order);
        for child in &batch[from..] {
            self.frontier.push(
                standing,
                cost,
                child.features.rank,
                Task::Move { node, step: child.step },
            );
        }
        let bytes = size_of::<Node>() + (end - from + 1) * Frontier::<Task>::ENTRY_BYTES;
        self.held += bytes;
        meter.hold(bytes)
    }
}

fn has(set: &[u64], id: Id) -> bool {
    set.get(id.index() / 64).is_some_and(|word| word >> (id.index() % 64) & 1 == 1)
}
