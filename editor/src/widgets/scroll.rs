//! A scrolling area that says when some of it is out of sight.

use egui::{Align2, Button, Frame, Rect, ScrollArea, Ui, Vec2, vec2};

const CUE: Vec2 = vec2(96.0, 20.0);

/// Returns what `show` does, and the height of all the content.
pub(crate) fn scrolling<T>(ui: &mut Ui, name: &str, show: impl FnOnce(&mut Ui) -> T) -> (T, f32) {
    let key = ui.scope_id().with((name, "paging"));
    let paging: Option<f32> = ui.data_mut(|data| data.remove_temp(key));
    let output = ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        paging.inspect(|points| ui.scroll_with_delta(vec2(0.0, -points)));
        Frame::NONE.inner_margin(egui::Margin::symmetric(1, 2)).show(ui, show).inner
    });
    let (seen, height) = (output.inner_rect, output.content_size.y);
    if height - output.state.clamped_offset().y - seen.height() > 6.0 {
        let rect: Rect = Align2::CENTER_BOTTOM.anchor_size(seen.center_bottom(), CUE);
        if ui
            .place(rect, Button::new("More below").small().selected(true).corner_radius(10))
            .clicked()
        {
            ui.data_mut(|data| data.insert_temp(key, seen.height() * 0.8));
            ui.request_repaint();
        }
    }
    (output.inner, height)
}
