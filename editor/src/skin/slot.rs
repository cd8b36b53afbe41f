//! What a skin can have pictures of, and how picking one changes the skin.

use gridwright_art::{Artwork, Costume};
use gridwright_rules::{Cutout, Look, Pictures, Skin, TileKind, TileTable, capitalised};

#[derive(Clone, PartialEq)]
pub(super) enum Slot {
    /// A tile of the level's table, or with `None` the cells outside the level.
    Tile(Option<Box<TileKind>>),
    Decoration(String),
    /// The next picture becomes a decoration.
    NewDecoration,
}

/// How a tile's pictures are used.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Manner {
    #[default]
    One,
    Variants,
    Joined,
    Facing,
}

impl Manner {
    pub(super) const ALL: [(Self, &str); 4] = [
        (Self::One, "One picture"),
        (Self::Variants, "Variants"),
        (Self::Joined, "Joins up"),
        (Self::Facing, "Four directions"),
    ];
    /// The order in which the pictures of [`Self::Facing`] are picked.
    pub(super) const WAYS: [&str; 4] = ["left", "up", "right", "down"];

    pub(super) fn of(pictures: Option<&Pictures>) -> Self {
        match pictures {
            Some(Pictures::Joined(_)) => Self::Joined,
            Some(Pictures::Facing(_)) => Self::Facing,
            Some(several) if several.cutouts().len() > 1 => Self::Variants,
            _ => Self::One,
        }
    }

    /// The pictures after `cutout` is picked. For four directions, it is that of the direction `way`.
    pub(super) fn picked(
        self,
        old: Option<&Pictures>,
        cutout: Cutout,
        way: usize,
    ) -> Option<Pictures> {
        Some(match (self, old, &cutout) {
            (Self::Joined, _, &Cutout::OnSheet(corner)) => Pictures::joined_block(corner),
            (Self::Variants, Some(Pictures::Variants(old)), _) => {
                let mut all = old.clone();
                if all.extract_if(.., |own| *own == cutout).count() == 0 {
                    all.push(cutout);
                }
                (!all.is_empty()).then_some(Pictures::Variants(all))?
            }
            (Self::Facing, Some(Pictures::Facing(old)), _) => {
                let mut all = old.clone();
                all[way] = cutout;
                Pictures::Facing(all)
            }
            (Self::Facing, ..) => {
                Pictures::Facing(Box::new(std::array::from_fn(|_| cutout.clone())))
            }
            _ => Pictures::one(cutout),
        })
    }
}

impl Slot {
    /// The tiles of a table, those of the palette first.
    pub(super) fn tiles(table: &TileTable) -> Vec<Self> {
        let others = table.tiles().iter().filter(|tile| tile.group.is_none());
        let tiles =
            table.palette().chain(others).filter(|tile| Costume::has_place_for(tile, table));
        let has_outside = table.tiles().iter().any(|tile| tile.look == Look::Outside);
        tiles
            .map(|tile| Self::Tile(Some(Box::new(tile.clone()))))
            .chain((!has_outside).then_some(Self::Tile(None)))
            .collect()
    }

    pub(super) fn label(&self, table: &TileTable) -> String {
        match self {
            Self::Tile(Some(tile)) => match &tile.parts[..] {
                &[_, under, over] => format!("{} on {}", table[over].label, table[under].name),
                _ if tile.group.is_none() => capitalised(&tile.name),
                _ => tile.label.clone(),
            },
            Self::Tile(None) => "Outside".into(),
            Self::Decoration(name) => name.clone(),
            Self::NewDecoration => "New decoration".into(),
        }
    }

    /// Its name in the skin, which may be any of a tile's names.
    fn key(&self, skin: &Skin) -> String {
        match self {
            Self::Tile(Some(tile)) => {
                let known = skin.tiles.keys().find(|name| Artwork::is_name_of(name, tile)).cloned();
                known.unwrap_or_else(|| tile.name.replace("ontarget", "_on_target"))
            }
            Self::Tile(None) => Skin::OUTSIDE.into(),
            Self::Decoration(name) => name.clone(),
            Self::NewDecoration => free_name(skin, "decoration"),
        }
    }

    pub(super) fn pictures<'a>(&self, skin: &'a Skin) -> Option<&'a Pictures> {
        if let Self::Tile(_) = self { &skin.tiles } else { &skin.decorations }.get(&self.key(skin))
    }

    pub(super) fn set(&self, skin: &mut Skin, pictures: Option<Pictures>) {
        let key = self.key(skin);
        let all = if let Self::Tile(_) = self { &mut skin.tiles } else { &mut skin.decorations };
        match pictures {
            Some(pictures) => all.insert(key, pictures),
            None => all.remove(&key),
        };
    }
}

/// `name`, with a number if a decoration is called that already.
pub(super) fn free_name(skin: &Skin, name: &str) -> String {
    let mut names =
        std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}{number}")));
    names.find(|own| !skin.decorations.contains_key(own)).unwrap_or_default()
}
