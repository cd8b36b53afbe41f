//! Colours, spacing and type, in light and dark.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Ui, Visuals, vec2};
use gridwright_art::{Rgba, Theme};
use gridwright_check::Verdict;
use gridwright_rules::Severity;

pub(crate) fn install(context: &egui::Context) {
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(20.0));
        restyle(&mut style.visuals);
    });
}

fn restyle(visuals: &mut Visuals) {
    let is_dark = visuals.dark_mode;
    let pick = |light, dark| hex(if is_dark { dark } else { light });
    visuals.panel_fill = pick(0xf1efea, 0x1e2129);
    visuals.window_fill = pick(0xfaf9f6, 0x252933);
    visuals.extreme_bg_color = pick(0xffffff, 0x15171c);
    visuals.faint_bg_color = pick(0xe9e6df, 0x252933);
    visuals.selection.bg_fill = pick(0xcfe0fb, 0x2c4a7c);
    visuals.selection.stroke = Stroke::new(1.0, pick(0x1c4a94, 0xd6e5ff));
    visuals.weak_text_color = Some(pick(0x6c6f78, 0x939bad));
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.fg_stroke.color = pick(0x2b2e36, 0xd0d5e0);
    widgets.noninteractive.bg_stroke.color = pick(0xd9d5cb, 0x323744);
    widgets.inactive.fg_stroke.color = pick(0x2b2e36, 0xd0d5e0);
    for (widget, fill) in [
        (&mut widgets.inactive, pick(0xe2ded4, 0x323744)),
        (&mut widgets.hovered, pick(0xd6d1c5, 0x3e4555)),
        (&mut widgets.active, pick(0xc8c2b4, 0x4a5266)),
        (&mut widgets.open, pick(0xd6d1c5, 0x3e4555)),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.corner_radius = CornerRadius::same(5);
    }
}

pub(crate) fn modal(context: &egui::Context, name: &str) -> egui::Modal {
    egui::Modal::new(egui::Id::unique(name))
        .frame(egui::Frame::popup(&context.global_style()).inner_margin(16))
}

pub(crate) fn art(ui: &Ui) -> Theme {
    if ui.visuals().dark_mode { Theme::Dark } else { Theme::Light }
}

pub(crate) fn color(Rgba([red, green, blue, alpha]): Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub(crate) fn accent(ui: &Ui) -> Color32 {
    pick(ui, 0x2f6fdb, 0x6ba3ff)
}

pub(crate) fn verdict(ui: &Ui, verdict: Verdict) -> Color32 {
    match verdict {
        Verdict::Solvable => pick(ui, 0x1f8552, 0x4cc38a),
        Verdict::Unsolvable => severity(ui, Severity::Error),
        Verdict::Unknown => pick(ui, 0x6c6f78, 0x939bad),
        Verdict::Invalid => pick(ui, 0xbf5417, 0xf59252),
    }
}

pub(crate) fn severity(ui: &Ui, severity: Severity) -> Color32 {
    match severity {
        Severity::Error => pick(ui, 0xcc3340, 0xff6b72),
        Severity::Warning => pick(ui, 0x9c6f00, 0xe8bd45),
    }
}

fn pick(ui: &Ui, light: u32, dark: u32) -> Color32 {
    hex(if ui.visuals().dark_mode { dark } else { light })
}

fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}
