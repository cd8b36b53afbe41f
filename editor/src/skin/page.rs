//! The page on which the designer picks each tile's pictures.

use std::path::PathBuf;

use egui::{Button, CentralPanel, DragValue, Key, Modifiers, Panel, Sense, Ui, vec2};
use gridwright_art::{Artwork, Costume, Scene, Sprite};
use gridwright_rules::{
    AnyGenre, Cutout, Pictures, Severity, Skin, TileTable, capitalised, counted,
};

use super::images::Image;
use super::looks::Looks;
use super::sheet::Sheet;
use super::slot::{Manner, Slot, free_name};
use crate::commands::{Command, ImageUse};
use crate::document::{Document, Gesture};
use crate::theme;
use crate::widgets::{TileButton, dialog, form, scrolling, typing};

#[derive(Default)]
pub(crate) struct SkinPage {
    /// The slot that the next picture is for. Until one is chosen, that is the first.
    chosen: Option<Slot>,
    /// How the designer wants the slot's pictures used, if not as they are now.
    manner: Option<Manner>,
    /// For four directions: the one that the next picture is for.
    way: usize,
    sheet: Sheet,
    /// An image that could be a new sheet, or a single picture.
    undecided: Option<Image>,
    /// The name for the next decoration.
    new_name: String,
    /// Whether the field for that name is to take the keyboard.
    wants_name: bool,
}

fn table_of(document: &Document) -> TileTable {
    document.draft().map_or(AnyGenre::ALL[0].usual_tiles(), |draft| draft.tiles()).clone()
}

fn skin_of(document: &Document) -> Skin {
    document.header().skin().cloned().unwrap_or_default()
}

fn edit(document: &mut Document, gesture: Option<Gesture>, change: impl FnOnce(&mut Skin)) {
    let mut skin = skin_of(document);
    change(&mut skin);
    if skin != skin_of(document) {
        document.edit_header(gesture, |pack| pack.set_skin(Some(skin)));
    }
}

fn use_as_sheet(document: &mut Document, image: Image) {
    edit(document, None, |skin| {
        // A new version of a sheet has the same grid as the old one.
        if skin.image.replace(image.name).is_none() {
            skin.tile_size = [image.tile_side; 2];
        }
    });
}

impl SkinPage {
    /// Uses images that were dropped or chosen. Returns a message for the status bar.
    pub(crate) fn take_images(
        &mut self,
        document: &mut Document,
        paths: &[PathBuf],
        purpose: Option<ImageUse>,
    ) -> Result<String, String> {
        let images: Vec<Image> = paths
            .iter()
            .map(|path| Image::read(document.header(), path))
            .collect::<Result<_, _>>()?;
        let slots = Slot::tiles(&table_of(document));
        let named = |image: &Image| {
            slots.iter().find(|slot| matches!(slot, Slot::Tile(Some(tile)) if Artwork::is_name_of(&image.stem, tile)))
        };
        match (&images[..], purpose) {
            ([only], Some(ImageUse::Picture)) => {
                self.pick(document, Cutout::Image(only.name.clone()), false)
            }
            ([only], None) if named(only).is_none() && skin_of(document).image.is_some() => {
                self.undecided = Some(only.clone())
            }
            ([only], _) if purpose.is_some() || named(only).is_none() => {
                use_as_sheet(document, only.clone());
                return Ok("Check the tile size, and then click each tile's picture.".into());
            }
            _ => {
                edit(document, None, |skin| {
                    for image in &images {
                        let decoration = Slot::Decoration(image.stem.clone());
                        named(image)
                            .unwrap_or(&decoration)
                            .set(skin, Some(Pictures::one(Cutout::Image(image.name.clone()))));
                    }
                });
                let tiles = images.iter().filter_map(named).count();
                return Ok(format!(
                    "By their names, the images are {} and {}.",
                    counted(tiles, "tile"),
                    counted(images.len() - tiles, "decoration")
                ));
            }
        }
        Ok(String::new())
    }

    pub(crate) fn is_asking(&self) -> bool {
        self.undecided.is_some()
    }

    /// Chooses the next slot or the previous one, going round.
    pub(crate) fn step(&mut self, document: &Document, by: isize) {
        let (slots, slot) = (Self::slots(document), self.slot(document));
        let at = slots.iter().position(|own| *own == slot).unwrap_or(0).cast_signed() + by;
        self.choose(slots[at.rem_euclid(slots.len().cast_signed()).cast_unsigned()].clone());
    }

    fn choose(&mut self, slot: Slot) {
        self.wants_name = slot == Slot::NewDecoration;
        (self.chosen, self.manner, self.way) = (Some(slot), None, 0);
    }

    fn slots(document: &Document) -> Vec<Slot> {
        let decorations = skin_of(document).decorations.into_keys().map(Slot::Decoration);
        Slot::tiles(&table_of(document))
            .into_iter()
            .chain(decorations)
            .chain([Slot::NewDecoration])
            .collect()
    }

    fn slot(&self, document: &Document) -> Slot {
        let mut slots = Self::slots(document);
        self.chosen
            .clone()
            .filter(|own| slots.contains(own))
            .unwrap_or_else(|| slots.swap_remove(0))
    }

    /// Gives the chosen slot a picture, and goes on to the next tile that has none.
    fn pick(&mut self, document: &mut Document, cutout: Cutout, adds: bool) {
        let (mut slot, skin) = (self.slot(document), skin_of(document));
        let manner = if adds {
            Manner::Variants
        } else {
            self.manner.unwrap_or_else(|| Manner::of(slot.pictures(&skin)))
        };
        let is_new = slot.pictures(&skin).is_none();
        if slot == Slot::NewDecoration && !self.new_name.trim().is_empty() {
            slot = Slot::Decoration(free_name(&skin, std::mem::take(&mut self.new_name).trim()));
        }
        edit(document, None, |skin| {
            slot.set(skin, manner.picked(slot.pictures(skin), cutout, self.way))
        });
        let is_done = match manner {
            Manner::Variants => false,
            Manner::Facing => self.way == 3,
            Manner::One | Manner::Joined => true,
        };
        if !is_done {
            let added = skin_of(document)
                .decorations
                .into_keys()
                .find(|name| !skin.decorations.contains_key(name));
            (self.chosen, self.manner) = (Some(added.map_or(slot, Slot::Decoration)), Some(manner));
            self.way = (self.way + 1) % 4;
        } else if matches!(slot, Slot::Tile(_)) && (is_new || manner == Manner::Facing) {
            let mut later =
                Self::slots(document).into_iter().skip_while(|own| *own != slot).skip(1);
            self.choose(later.find(|own| own.pictures(&skin).is_none()).unwrap_or(slot));
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        looks: &mut Looks,
        takes_keys: bool,
        asked: &mut Vec<Command>,
    ) {
        let gesture = ui.memory(|memory| memory.focused()).or(ui.dragged_id());
        Panel::right("skin's settings").exact_size(280.0).resizable(false).show(ui, |ui| {
            scrolling(ui, "settings", |ui| settings(ui, document, looks, gesture, asked))
        });
        Panel::left("skin's tiles")
            .exact_size(180.0)
            .resizable(false)
            .show(ui, |ui| scrolling(ui, "tiles", |ui| self.list(ui, document, looks)));
        CentralPanel::default_margins().show(ui, |ui| {
            let manner = self.heading(ui, document, asked);
            let (skin, artwork) = (skin_of(document), looks.sprites.artwork());
            if artwork.sheet().is_none() && !looks.is_loading() {
                ui.add_space(40.0);
                ui.heading("Drop a PNG sprite sheet on the window");
                ui.weak("Single images work too. One that is named like a tile, such as wall.png, becomes that tile.");
            }
            let marked = self.slot(document).pictures(&skin).map_or(&[][..], Pictures::cutouts);
            let reach = if manner == Manner::Joined { 4 } else { 1 };
            if let Some(place) = self.sheet.show(ui, artwork, &skin, marked, reach, takes_keys) {
                self.pick(document, Cutout::OnSheet(place), ui.input(|input| input.modifiers.shift));
                ui.request_repaint();
            }
        });
        self.ask_about_image(ui, document);
    }

    fn list(&mut self, ui: &mut Ui, document: &Document, looks: &mut Looks) {
        let (table, skin, chosen) = (table_of(document), skin_of(document), self.slot(document));
        let costume = Costume::of_tiles(looks.sprites.artwork(), &table);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.weak("Tiles");
        let mut has_decorations = false;
        for slot in Self::slots(document) {
            if !matches!(slot, Slot::Tile(_)) && !std::mem::replace(&mut has_decorations, true) {
                ui.add_space(6.0);
                ui.weak("Decorations");
            }
            let scene = match &slot {
                Slot::Tile(Some(tile)) => costume.swatch(tile, &table),
                Slot::Tile(None) => costume.swatch_of([Sprite::Outside]),
                Slot::Decoration(name) => costume.swatch_of([costume.decoration_sprite(name)]),
                Slot::NewDecoration => Scene::default(),
            };
            let (label, is_chosen) = (slot.label(&table), slot == chosen);
            let response = TileButton { scene, label: &label, shows_label: true, is_chosen }
                .show(ui, &mut looks.sprites);
            let state = if slot.pictures(&skin).is_some() {
                "It has a picture."
            } else {
                "It has no picture yet."
            };
            let key = ui.scope_id().with("scrolled to");
            if is_chosen && ui.data(|data| data.get_temp(key)) != Some(label.clone()) {
                ui.data_mut(|data| data.insert_temp(key, label));
                response.scroll_to_me(None);
            }
            if response.on_hover_text(state).clicked() {
                self.choose(slot);
            }
        }
    }

    /// Shows what is to be picked, and returns how its pictures are used.
    fn heading(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        asked: &mut Vec<Command>,
    ) -> Manner {
        let (slot, skin) = (self.slot(document), skin_of(document));
        let mut manner = self.manner.unwrap_or_else(|| Manner::of(slot.pictures(&skin)));
        ui.horizontal(|ui| {
            ui.heading(format!("Picking: {}", slot.label(&table_of(document))));
            self.name_field(ui, document, &slot);
        });
        ui.horizontal_wrapped(|ui| {
            for (own, name) in Manner::ALL {
                if ui.add(Button::selectable(manner == own, name)).clicked() {
                    (manner, self.manner, self.way) = (own, Some(own), 0);
                }
            }
        });
        ui.horizontal(|ui| {
            let command = Command::ChooseImage(ImageUse::Picture);
            asked.extend(ui.button(command.name()).clicked().then_some(command));
            if ui
                .add_enabled(slot.pictures(&skin).is_some(), Button::new("Remove the picture"))
                .clicked()
            {
                edit(document, None, |skin| slot.set(skin, None));
            }
        });
        ui.weak(match manner {
            Manner::One => "Click its picture, or use the arrow keys and Space.".to_owned(),
            Manner::Variants => "Click each variant, or click one again to take it out.".into(),
            Manner::Joined => "Click the top left corner of its block of 4×4 pictures.".into(),
            Manner::Facing => format!("Click the picture that faces {}.", Manner::WAYS[self.way]),
        });
        manner
    }

    fn name_field(&mut self, ui: &mut Ui, document: &mut Document, slot: &Slot) {
        let old = match slot {
            Slot::Tile(_) => return,
            Slot::Decoration(name) => name.clone(),
            Slot::NewDecoration => self.new_name.clone(),
        };
        let id = ui.scope_id().with(("decoration's name", slot.label(&table_of(document))));
        let typed = typing::text_field(ui, id, &old, |text| {
            typing::wide(text).hint_text("Its name in the export").desired_width(170.0)
        });
        std::mem::take(&mut self.wants_name).then(|| typing::focus(&typed.response));
        typed.response.accessible_name("Decoration's name");
        if *slot == Slot::NewDecoration {
            self.new_name = typed.text;
        } else if typed.is_left && !["", &old].contains(&typed.text.trim()) {
            let mut skin = skin_of(document);
            let new = free_name(&skin, typed.text.trim());
            skin.decorations
                .remove(&old)
                .into_iter()
                .for_each(|own| _ = skin.decorations.insert(new.clone(), own));
            document.edit_pack(None, |pack| {
                pack.set_skin(Some(skin));
                let names = pack.levels.iter_mut().flat_map(|level| level.decoration.values_mut());
                names.filter(|name| **name == old).for_each(|name| name.clone_from(&new));
            });
            self.chosen
                .take_if(|own| own == slot)
                .inspect(|_| self.chosen = Some(Slot::Decoration(new)));
        }
    }

    fn ask_about_image(&mut self, ui: &Ui, document: &mut Document) {
        let Some(image) = self.undecided.take() else { return };
        let picture = format!("The picture of {}", self.slot(document).label(&table_of(document)));
        let answer = theme::modal(ui, "image").show(ui, |ui| {
            ui.heading(format!("What is {}?", image.stem));
            dialog::buttons(ui, &[&picture, "The new sprite sheet", "Cancel"])
        });
        match answer.inner {
            Some(0) => self.pick(document, Cutout::Image(image.name), false),
            Some(1) => use_as_sheet(document, image),
            None if !ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) => {
                self.undecided = Some(image)
            }
            _ => {}
        }
    }
}

/// The sheet's file and grid, the warnings, and the current level as it now looks.
fn settings(
    ui: &mut Ui,
    document: &mut Document,
    looks: &mut Looks,
    gesture: Option<Gesture>,
    asked: &mut Vec<Command>,
) {
    ui.add_space(6.0);
    if let Some(current) = document.current() {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 220.0), Sense::hover());
        looks.thumbnail(ui, current, rect);
    }
    let command = Command::ChooseImage(ImageUse::Sheet);
    asked.extend(ui.button(command.name()).clicked().then_some(command));
    edit(document, gesture, |skin| {
        if let Some(name) = &skin.image {
            ui.add(egui::Label::new(name.rsplit('/').next().unwrap_or(name)).truncate())
                .on_hover_text(name);
            let [width, height] = &mut skin.tile_size;
            let was_square = width == height;
            let pixels = |ui: &mut Ui, name, value: &mut u16, least| {
                form::line(ui, name, |ui| {
                    ui.add(
                        DragValue::new(value)
                            .range(least..=1024)
                            .clamp_existing_to_range(false)
                            .speed(0.1),
                    )
                })
                .changed()
            };
            if pixels(ui, "Tile width", width, 1) && was_square {
                *height = *width;
            }
            pixels(ui, "Tile height", height, 1);
            pixels(ui, "Margin", &mut skin.margin, 0);
            pixels(ui, "Spacing", &mut skin.spacing, 0);
        }
        ui.checkbox(&mut skin.is_smooth, "Smooth enlarged pictures");
    });
    if document.header().skin().is_some() && ui.button("Remove the skin").clicked() {
        document.edit_header(None, |pack| pack.set_skin(None));
    }
    for problem in looks.problems() {
        ui.colored_label(theme::severity(ui, Severity::Warning), capitalised(&problem.message));
    }
}
