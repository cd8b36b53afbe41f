use crate::{Item, Scene};

const FADE_SECONDS: f32 = 1.2;
const SHAKE_SECONDS: f32 = 0.35;
/// In cells.
const SHAKE_WIDTH: f32 = 0.25;
/// In radians a second.
const SHAKE_RATE: f32 = 55.0;

/// A flash and a shake that mark a great moment. Unlike an [`Animation`](crate::Animation), it lets play go on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flourish {
    pub(crate) items: Vec<Item>,
    age: f32,
}

impl Flourish {
    pub(crate) fn of(items: Vec<Item>) -> Self {
        Self { items, age: 0.0 }
    }

    /// Lets time pass. Returns `None` once it is over.
    pub fn after(self, seconds: f32) -> Option<Self> {
        Some(Self { age: self.age + seconds, ..self }).filter(|own| own.age < FADE_SECONDS)
    }

    /// Draws it over a scene of its game.
    pub fn adorn(&self, scene: &mut Scene, may_shake: bool) {
        let left = 1.0 - (self.age / FADE_SECONDS).powi(2);
        scene
            .items
            .extend(self.items.iter().map(|&item| Item { opacity: item.opacity * left, ..item }));
        if may_shake && self.age < SHAKE_SECONDS {
            let shift =
                SHAKE_WIDTH * (SHAKE_RATE * self.age).sin() * (1.0 - self.age / SHAKE_SECONDS);
            scene.items.iter_mut().for_each(|item| item.at[0] += shift);
        }
    }
}

#[cfg(test)]
mod tests {
    use gridwright_rules::Cell;

    use super::*;
    use crate::Sprite;

    #[test]
    fn it_shakes_briefly_unless_it_may_not_and_then_fades() {
        let item = Item::new(Sprite::Flash, Cell::new(1, 1));
        let shown = |seconds, may_shake| {
            let mut scene = Scene::new(3, 3);
            Flourish::of(vec![item]).after(seconds)?.adorn(&mut scene, may_shake);
            Some((scene.items[0].at != item.at, scene.items[0].opacity > 0.5))
        };
        assert_eq!(
            [shown(0.03, true), shown(0.03, false), shown(1.0, true), shown(2.0, true)],
            [Some((true, true)), Some((false, true)), Some((false, false)), None]
        );
    }
}
