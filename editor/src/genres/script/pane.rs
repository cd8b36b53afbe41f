//! The pane in which a script is edited.

use std::sync::Arc;

use egui::mutex::Mutex;
use egui::style::ScrollAnimation;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Align2, Button, Frame, Id, Panel, RichText, ScrollArea, TextBuffer, TextEdit, TextStyle,
    Ui, pos2,
};
use gridwright_formats::{Level, Pack};
use gridwright_rules::script::{Draft, Line, Mistake, Origin, Rules, Script, Section};
use gridwright_rules::{Severity, capitalised, counted};

use super::impact::Baseline;
use super::{highlight, mechanics};
use crate::document::Document;
use crate::job::Pending;
use crate::theme;
use crate::widgets::progress;

const GUTTER: f32 = 34.0;

/// Each changed level's index, what has become of it, and whether that is for the worse.
type Changes = Vec<(usize, String, bool)>;

/// The work of checking the levels under new rules, with how many are done and what they have shown.
struct Comparison {
    work: Pending<()>,
    found: Arc<Mutex<(usize, Changes)>>,
}

#[derive(Default)]
pub(crate) struct RulesPane {
    /// The last sound rules before the designer began to type, and the rules that typing has made of them.
    versions: Option<[Arc<Rules>; 2]>,
    baselines: Vec<Arc<Baseline>>,
    /// The comparison, with the version of the document that it is for.
    comparison: Option<(u64, Comparison)>,
    /// The place to put the cursor at.
    wanted: Option<Mistake>,
    /// Whether the text has been scrolled to its rules, as it is when the pane opens.
    has_scrolled: bool,
}

fn draft_of(level: &Level) -> Option<&Draft> {
    level.any_draft()?.downcast::<Script>()
}

impl RulesPane {
    pub(crate) fn show(&mut self, ui: &mut Ui, document: &mut Document) {
        let Some(draft) = document.draft().and_then(mechanics::scripted) else { return };
        let rules = Arc::clone(draft.rules());
        ui.add_space(6.0);
        ui.weak(match rules.origin() {
            _ if rules.is_built() => "These rules come from the level's mechanics. Typing makes them a script of your own.".into(),
            Origin::File(name) => format!("The rules in {name}. Saving the pack saves them too."),
            _ => "Every level that has these rules changes with them.".to_owned(),
        });
        Panel::bottom("rules' findings")
            .frame(Frame::NONE)
            .exact_size(120.0)
            .resizable(false)
            .show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.findings(ui, document, &rules));
            });
        let id = Id::unique("rules' text");
        if let Some(text) =
            ScrollArea::both().auto_shrink(false).show(ui, |ui| self.text(ui, id, &rules)).inner
        {
            let new = Arc::new(rules.edited(&text));
            let first = self
                .versions
                .take()
                .filter(|[_, last]| *last == rules)
                .map_or(Arc::clone(&rules), |[first, _]| first);
            self.versions = Some([first, Arc::clone(&new)]);
            let selected = document.selected();
            document.edit_pack(Some(id), |pack| replace_rules(pack, selected, draft, &new));
        }
    }

    /// Returns the text if it has been changed.
    fn text(&mut self, ui: &mut Ui, id: Id, rules: &Rules) -> Option<String> {
        let mut text = rules.text().to_owned();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
            let job = highlight::job(ui, text.as_str(), rules.mistakes());
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let field = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .desired_width(f32::INFINITY)
            .layouter(&mut layouter);
        let mut output = ui
            .horizontal_top(|ui| {
                ui.add_space(GUTTER);
                field.show(ui)
            })
            .inner;
        output.response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::MultilineTextInput, true, "The rules")
        });
        let rects = (1..)
            .zip(&output.galley.rows)
            .map(|(line, row)| (line, row.rect().translate(output.galley_pos.to_vec2())));
        let is_first = !std::mem::replace(&mut self.has_scrolled, true);
        let heading = is_first
            .then(|| Line::all(rules.text()).iter().position(|own| own.section == Section::Rules))
            .flatten();
        for (line, rect) in rects {
            if heading == Some(line) {
                ui.scroll_to_rect_animation(
                    rect.with_min_x(rect.min.x - GUTTER).with_max_x(rect.min.x),
                    Some(Align::Min),
                    ScrollAnimation::none(),
                );
            }
            if ui.clip_rect().y_range().intersects(rect.y_range()) {
                let is_wrong = rules.mistakes().iter().any(|own| own.line == line);
                let color = if is_wrong {
                    theme::severity(ui, Severity::Error)
                } else {
                    ui.visuals().weak_text_color()
                };
                ui.painter().text(
                    pos2(output.galley_pos.x - 10.0, rect.center().y),
                    Align2::RIGHT_CENTER,
                    line,
                    TextStyle::Small.resolve(ui.style()),
                    color,
                );
            }
            if let Some(mistake) = self.wanted.take_if(|own| own.line == line) {
                let start: usize =
                    rules.text().split_inclusive('\n').take(line - 1).map(str::len).sum();
                let before = rules
                    .text()
                    .char_indices()
                    .take_while(|&(at, _)| at < start + mistake.column)
                    .count();
                output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(before))));
                output.state.clone().store(ui, id);
                output.response.request_focus();
                ui.scroll_to_rect(
                    rect.with_min_x(rect.min.x - GUTTER).with_max_x(rect.min.x),
                    Some(Align::Center),
                );
            }
        }
        (text != rules.text()).then_some(text)
    }

    fn findings(&mut self, ui: &mut Ui, document: &mut Document, rules: &Arc<Rules>) {
        let error = theme::severity(ui, Severity::Error);
        for mistake in rules.mistakes() {
            if ui
                .add(
                    Button::selectable(
                        false,
                        RichText::new(capitalised(&mistake.to_string())).color(error),
                    )
                    .wrap(),
                )
                .clicked()
            {
                self.wanted = Some(mistake.clone());
            }
        }
        if !rules.mistakes().is_empty() {
            return;
        }
        let versions = self.versions.clone().filter(|[first, last]| {
            last == rules && first.mistakes().is_empty() && first.text() != last.text()
        });
        let Some([first, _]) = versions else { return drop(ui.weak("No mistakes.")) };
        if self.comparison.as_ref().is_none_or(|(version, _)| *version != document.version()) {
            self.comparison = Some((document.version(), self.compare(ui, document, &first, rules)));
        }
        let Some((_, Comparison { work, found })) = &self.comparison else { return };
        let (ending, (done, changes)) = (work.result.get(), found.lock().clone());
        match ending {
            None => progress(ui, "Under the new rules: checked", done, self.baselines.len()),
            Some(Err(crash)) => _ = ui.colored_label(error, crash),
            Some(Ok(())) => {
                _ = ui.weak(format!(
                    "Your change is known to affect {} of {}.",
                    changes.len(),
                    counted(self.baselines.len(), "level")
                ))
            }
        }
        for (index, change, is_worse) in changes {
            let text = RichText::new(format!("{} {change}", document.levels()[index].name));
            if ui
                .add(
                    Button::selectable(false, if is_worse { text.color(error) } else { text })
                        .wrap(),
                )
                .clicked()
            {
                document.select(index);
            }
        }
    }

    fn compare(
        &mut self,
        ui: &Ui,
        document: &Document,
        first: &Arc<Rules>,
        rules: &Arc<Rules>,
    ) -> Comparison {
        let drafts = document
            .levels()
            .iter()
            .enumerate()
            .filter_map(|(index, own)| Some((index, draft_of(&own.level)?.clone())));
        let drafts = Vec::from_iter(drafts.filter(|(_, draft)| draft.rules() == rules));
        let baseline = |(_, draft): &(usize, Draft)| {
            let fresh = Baseline::new(draft.clone(), first);
            self.baselines
                .iter()
                .find(|own| own.draft == fresh.draft)
                .cloned()
                .unwrap_or_else(|| Arc::new(fresh))
        };
        self.baselines = drafts.iter().map(baseline).collect();
        let found = Arc::new(Mutex::new((0, Changes::new())));
        let (baselines, own, context) =
            (self.baselines.clone(), Arc::clone(&found), ui.ctx().clone());
        let work = Pending::start(ui, move |control| {
            for ((index, draft), before) in
                drafts.iter().zip(&baselines).take_while(|_| !control.is_cancelled())
            {
                let change =
                    before.compare(draft, control).map(|(text, is_worse)| (*index, text, is_worse));
                let (done, changes) = &mut *own.lock();
                *done += 1;
                changes.extend(change);
                context.request_repaint();
            }
            Ok(())
        });
        Comparison { work, found }
    }
}

/// Gives `new` to the level at `selected`, whose draft is `draft`, and to all that shared its rules.
fn replace_rules(pack: &mut Pack, selected: usize, draft: Draft, new: &Arc<Rules>) {
    let old = Arc::clone(draft.rules());
    if pack.shared_rules().is_none_or(|shared| shared == old)
        && pack.attachment("".as_ref()).is_none_or(|(_, text)| text.is_some())
    {
        pack.share_rules(new);
    }
    pack.levels[selected].set_draft(Some(Box::new(draft)));
    let drafts =
        pack.levels.iter_mut().filter_map(|level| level.any_draft_mut()?.downcast_mut::<Script>());
    drafts.filter(|draft| *draft.rules() == old).for_each(|draft| draft.set_rules(Arc::clone(new)));
}
