//! How a tuned level differs from the one that its designer made: as a size, and in words.

use std::collections::BTreeMap;

use gridwright_rules::match3::{Color, Draft, Place, Spawner, Stack, Tile};
use gridwright_rules::{Cell, listed_cells};

/// What each change costs. The unit is about one layer on one cell.
const LAYER: f64 = 0.75;
const ELEMENT: f64 = 1.5;
/// For a goal's count, times the logarithm of the ratio: a tenth costs as much as three layers.
const COUNT: f64 = 25.0;
/// For colour weights at all, and then times the share of new pieces that get another colour.
const WEIGHTS: [f64; 2] = [4.0, 80.0];
const NEW_COLOR: f64 = 6.0;
const COLOR_COUNT: f64 = 25.0;

/// Both levels must be unfolded, and of one size.
pub(super) struct Difference<'a> {
    pub(super) before: &'a Draft,
    pub(super) after: &'a Draft,
}

/// An element or an obstacle that has come, gone or changed its layers.
struct Repainted<'a> {
    cell: Cell,
    name: &'a str,
    layers: [u8; 2],
    /// A large element is named once, by its top left cell.
    is_corner: bool,
}

impl<'a> Difference<'a> {
    fn repainted(&self) -> Vec<Repainted<'a>> {
        let (before, after, mut found) = (self.before, self.after, Vec::new());
        for (cell, &tile) in before.board.iter() {
            if tile == Tile::Obstacle && after.board[cell] != tile {
                found.push(Repainted { cell, name: "obstacle", layers: [1, 0], is_corner: true });
            }
            for &place in Place::ALL {
                let both = [before, after].map(|draft| draft.element_at(cell, place));
                let layers =
                    both.map(|own| own.map_or(0, |(_, stack): (_, Stack)| stack.layers.get()));
                if let Some((element, stack)) =
                    both[0].or(both[1]).filter(|_| layers[0] != layers[1])
                {
                    found.push(Repainted {
                        cell,
                        name: &element.name,
                        layers,
                        is_corner: stack.is_corner,
                    });
                }
            }
        }
        found
    }

    /// Each goal whose count differs, with its name.
    fn recounted(&self) -> impl Iterator<Item = (&'a str, [u32; 2])> {
        self.before.goals.list().zip(self.after.goals.list()).filter_map(|(old, new)| {
            let counts = [old.count()?.get(), new.count()?.get()];
            (old != new).then(|| (self.after.goal_name(new), counts))
        })
    }

    fn reweighted(&self) -> impl Iterator<Item = Spawner> {
        Spawner::ALL
            .into_iter()
            .filter(|&kind| self.before.weights[kind as usize] != self.after.weights[kind as usize])
    }

    pub(super) fn size(&self) -> f64 {
        let paint = |Repainted { layers: [old, new], .. }: &Repainted<'_>| {
            LAYER * f64::from(old.abs_diff(*new))
                + if old.min(new) == &0 { ELEMENT - LAYER } else { 0.0 }
        };
        let ratios =
            self.recounted().map(|(_, [old, new])| (f64::from(new) / f64::from(old)).ln().abs());
        let weights = self.reweighted().map(|kind| {
            let pairs = Color::ALL
                .map(|color| [self.before, self.after].map(|own| share(own, kind, color)));
            let moved = pairs.iter().map(|[old, new]| (new - old).max(0.0)).sum::<f64>();
            let added = pairs.iter().filter(|&&[old, new]| old == 0.0 && new > 0.0).count();
            WEIGHTS[0] + WEIGHTS[1] * moved + NEW_COLOR * added as f64
        });
        let colors = self.before.color_count().get().abs_diff(self.after.color_count().get());
        self.repainted().iter().map(paint).sum::<f64>()
            + COUNT * ratios.map(|ratio| ratio * ratio).sum::<f64>().sqrt()
            + weights.fold(0.0, f64::max)
            + COLOR_COUNT * f64::from(colors)
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.repainted().iter().map(|own| own.cell));
        cells.dedup();
        cells
    }

    pub(super) fn descriptions(&self) -> Vec<String> {
        let (before, after, mut lines) = (self.before, self.after, Vec::new());
        if let Some(limit) = after.move_limit.filter(|_| after.move_limit != before.move_limit) {
            lines.push(format!("set the move limit to {limit}"));
        }
        if after.color_count() != before.color_count() {
            lines.push(format!("use {} colours", after.color_count().get()));
        }
        lines.extend(self.recounted().map(|(name, [old, new])| {
            format!("ask for {new} {} in place of {old}", counted(name, new))
        }));
        let mut groups = BTreeMap::<_, Vec<Cell>>::new();
        for Repainted { cell, name, layers, .. } in
            self.repainted().into_iter().filter(|own| own.is_corner)
        {
            // What is removed comes first, since something may take its place.
            groups
                .entry((layers[1] > 0, name, if layers[1] == 0 { [1, 0] } else { layers }))
                .or_default()
                .push(cell);
        }
        lines.extend(groups.into_iter().map(|((_, name, layers), cells)| {
            let cells = listed_cells(&cells);
            match layers {
                [_, 0] => format!("remove the {name} at {cells}"),
                [0, 1] => format!("put a {name} at {cells}"),
                [0, new] => format!("put a {name} of {new} layers at {cells}"),
                [old, 1] => format!("give 1 layer in place of {old} to the {name} at {cells}"),
                [old, new] => {
                    format!("give {new} layers in place of {old} to the {name} at {cells}")
                }
            }
        }));
        for kind in self.reweighted() {
            let is_only = kind == Spawner::A && self.reweighted().count() == 1;
            let place =
                if is_only { String::new() } else { format!(" at spawner {}", kind.name()) };
            let shares =
                Color::ALL.map(|color| [before, after].map(|own| 100.0 * share(own, kind, color)));
            let most = shares.iter().map(|[old, new]| (new - old).abs()).fold(0.0, f64::max);
            // The other colours only make up the difference.
            let is_news = |&(_, [old, new]): &(_, [f64; 2])| {
                (new - old).abs() > 0.9 * most || old == 0.0 && new > 0.0
            };
            lines.extend(Color::ALL.map(Color::name).into_iter().zip(shares).filter(is_news).map(
                |(color, [old, new])| match old {
                    0.0 => format!("bring in {color}, as {new:.1}% of new pieces{place}"),
                    _ => format!(
                        "make {new:.1}% of new pieces{place} {color}, in place of {old:.1}%"
                    ),
                },
            ));
        }
        lines
    }
}

/// How much of what a spawner draws has this colour, from 0 to 1.
fn share(draft: &Draft, kind: Spawner, color: Color) -> f64 {
    let (weights, dealt) = (&draft.weights[kind as usize], draft.dealt_colors());
    match weights.values().map(|weight| f64::from(weight.get())).sum::<f64>() {
        0.0 => f64::from(u8::from(dealt.contains(&color))) / dealt.len() as f64,
        total => weights.get(&color).map_or(0.0, |weight| f64::from(weight.get())) / total,
    }
}

/// A goal's name as it reads after a count.
fn counted(name: &str, count: u32) -> &str {
    match (name, count) {
        ("ingredients", 1) => "ingredient",
        ("boxes", 1) => "box",
        ("line", 2..) => "lines",
        ("bomb", 2..) => "bombs",
        ("rainbow", 2..) => "rainbows",
        ("propeller", 2..) => "propellers",
        _ => name,
    }
}
