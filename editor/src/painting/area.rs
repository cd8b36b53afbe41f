use crate::canvas::Place;

/// A rectangle of places, which may reach off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: Place,
    pub(crate) size: [i32; 2],
}

impl Area {
    /// The smallest that has both places.
    pub(crate) fn spanning(a: Place, b: Place) -> Self {
        Self {
            min: [0, 1].map(|axis| a[axis].min(b[axis])),
            size: [0, 1].map(|axis| (a[axis] - b[axis]).abs() + 1),
        }
    }

    /// The place past its last column and row.
    pub(crate) fn end(self) -> Place {
        [0, 1].map(|axis| self.min[axis] + self.size[axis])
    }

    pub(crate) fn contains(self, place: Place) -> bool {
        (0..2).all(|axis| (self.min[axis]..self.end()[axis]).contains(&place[axis]))
    }

    /// The nearest place that is inside.
    pub(crate) fn nearest(self, place: Place) -> Place {
        [0, 1].map(|axis| place[axis].min(self.end()[axis] - 1).max(self.min[axis]))
    }

    pub(crate) fn places(self) -> impl Iterator<Item = Place> {
        (self.min[1]..self.end()[1])
            .flat_map(move |y| (self.min[0]..self.end()[0]).map(move |x| [x, y]))
    }

    pub(crate) fn is_on_rim(self, place: Place) -> bool {
        (0..2).any(|axis| place[axis] == self.min[axis] || place[axis] == self.end()[axis] - 1)
    }
}

/// The places from `from` to `to`, each touching the last.
pub(super) fn line(from: Place, to: Place) -> impl Iterator<Item = Place> {
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    (0..=steps).map(move |step| {
        let share = step as f32 / steps.max(1) as f32;
        [0, 1].map(|axis| from[axis] + ((to[axis] - from[axis]) as f32 * share).round() as i32)
    })
}
