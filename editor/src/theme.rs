//! Colours, spacing and type, in light and dark.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Ui, Visuals, vec2};
use gridwright_art::{Rgba, Theme};
use gridwright_check::Verdict;
use gridwright_rules::Severity;

/// Marks a place on a picture, whose colours may be any.
pub(crate) const MARKER: Color32 = Color32::from_rgb(0xff, 0xd2, 0x3f);
/// The least contrast of text with its background, by WCAG's level AA.
const READABLE: f32 = 4.5;

pub(crate) fn install(context: &egui::Context) {
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 22.0;
        // A scroll bar that is always seen says that there is more.
        style.spacing.scroll = egui::style::ScrollStyle::solid();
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
    visuals.weak_text_color = Some(pick(0x565962, 0xa3abbc));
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
    pick(ui, 0x1f57b8, 0x7aadff)
}

pub(crate) fn verdict(ui: &Ui, verdict: Verdict) -> Color32 {
    match verdict {
        Verdict::Solvable => pick(ui, 0x14633c, 0x4cc38a),
        Verdict::Unsolvable => severity(ui, Severity::Error),
        Verdict::Unknown => pick(ui, 0x565962, 0xa3abbc),
        Verdict::Invalid => pick(ui, 0x963e0e, 0xf59252),
    }
}

pub(crate) fn severity(ui: &Ui, severity: Severity) -> Color32 {
    match severity {
        Severity::Error => pick(ui, 0xad1d2b, 0xff858b),
        Severity::Warning => pick(ui, 0x755200, 0xe8bd45),
    }
}

fn contrast(one: Color32, other: Color32) -> f32 {
    let luminance = |color: Color32| {
        let linear = egui::Rgba::from(color);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    };
    (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
}

/// `color`, made darker or lighter until it can be told from `other` as text must be.
pub(crate) fn apart_from(other: Color32, color: Color32) -> Color32 {
    let far = if contrast(other, Color32::BLACK) > contrast(other, Color32::WHITE) {
        Color32::BLACK
    } else {
        Color32::WHITE
    };
    let mut shades = (0..20u8).map(|step| color.lerp_to_gamma(far, f32::from(step) / 20.0));
    shades.find(|&shade| contrast(shade, other) >= READABLE).unwrap_or(far)
}

/// The shade of a plot's colour in which its name is written.
pub(crate) fn readable(ui: &Ui, color: Color32) -> Color32 {
    apart_from(ui.visuals().widgets.inactive.bg_fill, color)
}

fn pick(ui: &Ui, light: u32, dark: u32) -> Color32 {
    hex(if ui.visuals().dark_mode { dark } else { light })
}

fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_of_text_is_readable_on_every_background_in_both_themes() {
        assert!((contrast(hex(0x767676), Color32::WHITE) - 4.54).abs() < 0.01);
        for theme in [egui::Theme::Light, egui::Theme::Dark] {
            let context = egui::Context::default();
            install(&context);
            context.set_theme(theme);
            let mut output = context.run_ui(egui::RawInput::default(), |ui| {
                let visuals = ui.visuals();
                let verdicts =
                    [Verdict::Solvable, Verdict::Unsolvable, Verdict::Unknown, Verdict::Invalid]
                        .map(|own| verdict(ui, own));
                let others = [
                    visuals.text_color(),
                    visuals.weak_text_color(),
                    accent(ui),
                    severity(ui, Severity::Warning),
                    readable(ui, hex(0xe08b1a)),
                ];
                let fills = [
                    visuals.panel_fill,
                    visuals.window_fill,
                    visuals.extreme_bg_color,
                    visuals.faint_bg_color,
                    visuals.widgets.inactive.bg_fill,
                    color(art(ui).backdrop()),
                ];
                let plain = verdicts
                    .into_iter()
                    .chain(others)
                    .flat_map(|ink| fills.map(|fill| [ink, fill]));
                let tinted =
                    verdicts.map(|ink| [ink, visuals.panel_fill.blend(ink.gamma_multiply(0.12))]);
                let selected = [visuals.text_color(), visuals.selection.stroke.color]
                    .map(|ink| [ink, visuals.selection.bg_fill]);
                let banners =
                    verdicts.map(|fill| [Color32::WHITE, apart_from(Color32::WHITE, fill)]);
                for [ink, fill] in plain.chain(tinted).chain(selected).chain(banners) {
                    assert!(contrast(ink, fill) >= READABLE, "{theme:?}: {ink:?} on {fill:?}");
                }
            });
            output.textures_delta.clear();
        }
    }
}
