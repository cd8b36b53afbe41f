//! The elements that a new one can start as.

use std::num::NonZeroU32;

use egui::{Button, Ui};
use gridwright_rules::capitalised;
use gridwright_rules::match3::{Color, Element, ElementId, Layers, Place};

/// A name, what is special about the element, and the change that makes it so.
type Preset = (&'static str, &'static str, fn(&mut Element));

const PRESETS: [Preset; 10] = [
    ("barrel", "falls and swaps", |own| own.falls = true),
    ("stone", "only blasts break it", |own| own.is_hit_by_match = false),
    ("vase", "only one colour breaks it", |own| own.color = Some(Color::Blue)),
    ("chest", "covers 2×2", |own| {
        (own.size, own.layers) = ([2, 2], Layers::new(4).unwrap_or(own.layers))
    }),
    ("hive", "yields for each hit", |own| own.yields = Some("bees".into())),
    ("vine", "spreads", |own| own.spreads = true),
    ("clock", "counts down", |own| (own.falls, own.countdown) = (true, NonZeroU32::new(15))),
    ("pearl", "falls to an exit", |own| {
        (own.falls, own.is_collected, own.is_hit_by_match, own.is_hit_by_blast) =
            (true, true, false, false);
    }),
    ("grass", "lies under a piece", |own| own.place = Place::Under),
    ("ice", "covers a piece until a blast", |own| {
        (own.place, own.is_hit_by_match) = (Place::Over, false)
    }),
];

/// Shows a button for each, and returns the one that is clicked. It has yet to get a symbol.
pub(super) fn menu(ui: &mut Ui) -> Option<Element> {
    ui.spacing_mut().item_spacing.y = 1.0;
    let clicked = PRESETS.iter().filter(|(name, what, _)| {
        ui.add(Button::new(format!("{}: {what}", capitalised(name)))).clicked()
    });
    let &(name, _, change) = clicked.last()?;
    let mut element = Element::new(ElementId::BOX, name);
    change(&mut element);
    Some(element)
}
