//! What the commands about the pack's levels and worlds do.

use gridwright_formats::Level;

use super::Editor;
use super::dialogs::Dialog;
use crate::catalogue::TEMPLATES;
use crate::commands::{Command, Page};
use crate::document::Document;
use crate::genres::mechanics;
use crate::panels::worlds::Naming;

impl Editor {
    pub(super) fn perform_on_pack(&mut self, context: &egui::Context, command: Command) {
        use Command::*;
        let document = &mut self.document;
        let of_world = Vec::from_iter(document.levels_of(document.world()));
        let listed = self.list.matching(document, &self.badges);
        let (at, chosen) = (document.selected(), document.chosen());
        let neighbour = |by: isize| {
            if by < 0 {
                listed.iter().rfind(|&&index| index < at)
            } else {
                listed.iter().find(|&&index| index > at)
            }
        };
        match command {
            NewLevel(template) => self.add_level(new_level(&self.document, template)),
            NewEmpty | NewLevelAlike => self.add_level(empty_level(&self.document)),
            Duplicate => {
                document.select(chosen.last().copied().unwrap_or(at));
                document.insert(
                    chosen.iter().map(|&index| document.levels()[index].level.clone()).collect(),
                );
            }
            DeleteLevel => document.delete(),
            MoveLevel(by) => document.step_chosen(by < 0),
            StepLevel(by) => match neighbour(by) {
                Some(&next) if self.playing.is_some() => self.play_from(next),
                next => document.select(next.copied().unwrap_or(at)),
            },
            ExtendLevels(by) => {
                self.list.extend_to(document, &listed, neighbour(by).copied().unwrap_or(at))
            }
            SelectAllLevels => document.choose(
                listed.first().copied().filter(|_| !listed.contains(&at)).unwrap_or(at),
                listed,
            ),
            GoTo(index) => document.select(index),
            OrderLevels => document.order_by_difficulty(Vec::from_iter(0..document.levels().len())),

            NewWorld => self.dialog = Some(Dialog::World(Naming::of_new_world(context, document))),
            RenameWorld => {
                self.dialog = Some(Dialog::World(Naming::of_current_world(context, document)))
            }
            MoveToWorld(index) => document.move_to_world(
                index.and_then(|index| Some((*document.worlds().get(index)?).to_owned())),
            ),
            MoveWorld(by) => document.step_world(by < 0),
            SelectWorld => document.choose(at, of_world),
            FoldWorld => self.list.fold(document),
            OrderWorld => document.order_by_difficulty(of_world),
            PlayWorld => self.play_from(of_world.first().copied().unwrap_or(0)),
            _ => unreachable!("{command:?} is not about the pack"),
        }
    }

    fn add_level(&mut self, level: Option<Level>) {
        self.document.insert(Vec::from_iter(level));
        self.page = Page::Level;
    }

    pub(super) fn name_world(&mut self, naming: &Naming) {
        let (document, name) = (&mut self.document, naming.name.trim());
        match naming.takes_chosen {
            None => document.rename_world(name),
            Some(true) => document.move_to_world(Some(name.into())),
            Some(false) => {
                let (at, mut first) = (document.end_of(document.world()), empty_level(document));
                first.iter_mut().for_each(|level| level.world = Some(name.into()));
                document.insert_at(at, Vec::from_iter(first), at);
            }
        }
    }
}

fn new_level(document: &Document, template: &Level) -> Option<Level> {
    let mut draft = template.any_draft()?.to_owned();
    document.header().hand_down_rules(&mut *draft);
    // A game's file may have no fields for a template's goals and rules, so those are the current level's.
    let has_rules = draft.genre().parse_board(&draft.rows()).is_ok_and(|bare| *bare != *draft);
    let model = document.draft().filter(|own| own.genre() == draft.genre());
    if let Some(model) = model.filter(|_| has_rules && document.is_patched()) {
        draft = model.to_owned();
        model.cells().for_each(|cell| draft.erase(cell));
    }
    Some(Level::of("", draft))
}

/// An empty level of the current one's genre, with its script if it has one.
fn empty_level(document: &Document) -> Option<Level> {
    let genre = document.current().and_then(|current| current.level.genre_name());
    let template = TEMPLATES.iter().find(|own| own.genre_name() == genre).or(TEMPLATES.first());
    document.draft().and_then(mechanics::emptied).or_else(|| new_level(document, template?))
}
