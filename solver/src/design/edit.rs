//! Edits, and the variants of a level that they make.

use gridwright_rules::Cell;

/// A repair of more spots is hardly the same level, and comes last.
pub(super) const SMALL_REPAIR: usize = 4;

/// Something that an edit changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Spot {
    Cell(Cell),
    /// A key, and a place in its value.
    Key(&'static str, usize),
}

impl Spot {
    pub(super) fn cell(self) -> Option<Cell> {
        if let Self::Cell(cell) = self { Some(cell) } else { None }
    }
}

type Change<D> = Box<dyn Fn(&mut D) + Send + Sync>;

pub(super) struct Edit<D> {
    pub(super) words: String,
    pub(super) spots: Vec<Spot>,
    /// How much it disturbs a level besides its spots, in spots.
    pub(super) upset: f64,
    /// Whether it may change spots that earlier edits have, as tidying up after them does.
    pub(super) is_tidying: bool,
    pub(super) change: Change<D>,
}

impl<D> Edit<D> {
    pub(super) fn of_cells(
        cells: &[Cell],
        words: String,
        change: impl Fn(&mut D) + Send + Sync + 'static,
    ) -> Self {
        Self {
            words,
            spots: cells.iter().copied().map(Spot::Cell).collect(),
            upset: 0.0,
            is_tidying: false,
            change: Box::new(change),
        }
    }

    pub(super) fn of_key(
        key: &'static str,
        place: usize,
        words: String,
        change: impl Fn(&mut D) + Send + Sync + 'static,
    ) -> Self {
        Self {
            words,
            spots: vec![Spot::Key(key, place)],
            upset: 0.0,
            is_tidying: false,
            change: Box::new(change),
        }
    }

    pub(super) fn tidying(self) -> Self {
        Self { is_tidying: true, ..self.upsetting(-0.1) }
    }

    pub(super) fn upsetting(self, upset: f64) -> Self {
        Self { upset: self.upset + upset, ..self }
    }
}

/// A level with the edits that made it.
#[derive(Clone)]
pub(super) struct Variant<D> {
    pub(super) draft: D,
    pub(super) words: Vec<String>,
    pub(super) spots: Vec<Spot>,
    pub(super) upset: f64,
}

impl<D> Variant<D> {
    pub(super) fn cost(&self) -> f64 {
        cost(self.spots.len(), self.upset)
    }
}

pub(super) fn cost(spots: usize, upset: f64) -> f64 {
    spots as f64 + upset + if spots > SMALL_REPAIR { 10.0 } else { 0.0 }
}

pub(super) fn child<D: Clone>(parent: &Variant<D>, edit: &Edit<D>) -> Variant<D> {
    let mut child = parent.clone();
    (edit.change)(&mut child.draft);
    child.words.push(edit.words.clone());
    child.spots.extend(edit.spots.iter().filter(|spot| !parent.spots.contains(spot)));
    child.upset += edit.upset;
    child
}
