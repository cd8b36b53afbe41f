//! A text field that keeps what is being typed, even while that is no valid value.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Response, TextEdit, Ui};

#[derive(Clone)]
struct Typing {
    first: String,
    text: String,
    /// The pass in which the field was last shown. What is older belongs to a field that has gone.
    pass: u64,
}

/// What happened in a text field in this frame.
pub(crate) struct Typed {
    pub(crate) response: Response,
    /// What the field shows.
    pub(crate) text: String,
    /// The value from before the typing began.
    pub(crate) first: String,
    /// Whether `text` has changed. Escape changes it back to `first`.
    pub(crate) is_changed: bool,
    /// Whether the field has just been left, other than by Escape.
    pub(crate) is_left: bool,
    /// Whether it was left by Enter.
    pub(crate) is_entered: bool,
}

/// Shows a field with `value`, or with what is being typed in its place. `build` gives the field its look.
pub(crate) fn text_field(
    ui: &mut Ui,
    id: Id,
    value: &str,
    build: impl FnOnce(&mut String) -> TextEdit<'_>,
) -> Typed {
    let (key, pass) = (id.with("typing"), ui.cumulative_pass_nr());
    let earlier = ui.data(|data| data.get_temp::<Typing>(key)).filter(|own| own.pass + 1 >= pass);
    let was_typing = earlier.is_some();
    let Typing { first, mut text, .. } =
        earlier.unwrap_or_else(|| Typing { first: value.into(), text: value.into(), pass });
    let response = ui.add(build(&mut text).id(id));
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let [is_escaped, is_entered] = [Key::Escape, Key::Enter]
        .map(|key| was_typing && !has_focus && ui.input(|input| input.key_pressed(key)));
    let is_changed = response.changed() || is_escaped && text != first;
    if is_escaped {
        text.clone_from(&first);
    }
    ui.data_mut(|data| match has_focus {
        true => {
            _ = data.insert_temp(key, Typing { first: first.clone(), text: text.clone(), pass })
        }
        false => data.remove::<Typing>(key),
    });
    Typed {
        response,
        text,
        first,
        is_changed,
        is_left: was_typing && !has_focus && !is_escaped,
        is_entered,
    }
}

/// A field of one line that takes all the width there is.
pub(crate) fn wide(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(f32::INFINITY)
}

/// Gives a widget the keyboard. In a text field, what is typed next replaces all the text.
pub(crate) fn focus(response: &Response) {
    response.request_focus();
    response.scroll_to_me(None);
    if let Some(mut state) = TextEdit::load_state(&response.ctx, response.id) {
        state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(0),
            CCursor::new(usize::MAX >> 1),
        )));
        state.store(&response.ctx, response.id);
    }
    response.ctx.request_repaint();
}

/// Has the field with this name take the keyboard when it is next shown.
pub(crate) fn ask_for_focus(context: &egui::Context, name: &str) {
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| data.insert_temp(Id::unique("wanted field"), (name.to_owned(), pass)));
    context.request_repaint();
}

/// Gives the keyboard to the field with this name, if that has been asked for.
pub(crate) fn answer_focus(response: &Response, name: &str) {
    let (key, pass) = (Id::unique("wanted field"), response.ctx.cumulative_pass_nr());
    let wanted = response.ctx.data(|data| data.get_temp::<(String, u64)>(key));
    if wanted.is_some_and(|(own, asked)| own == name && asked + 3 >= pass) && response.enabled() {
        response.ctx.data_mut(|data| data.remove::<(String, u64)>(key));
        focus(response);
    }
}
