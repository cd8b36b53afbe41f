//! Spreads quick typing over several frames, so that each key meets what the one before it has opened.

use std::collections::VecDeque;

use egui::{Event, Key};

/// The frames that a dialog or a field needs to appear and to take the keyboard.
const SETTLING_FRAMES: u8 = 2;

#[derive(Default)]
pub(crate) struct Pacing {
    waiting: VecDeque<Event>,
    pause: u8,
}

impl Pacing {
    /// Holds back some of a frame's events, and lets earlier ones through. With `is_flowing`, as in a text
    /// field or a game, ordinary keys needn't wait for each other. Returns whether another frame is needed.
    pub(crate) fn pace(&mut self, events: &mut Vec<Event>, is_flowing: bool) -> bool {
        // A held key must not run ahead of what is shown.
        let is_behind = !self.waiting.is_empty() && !is_flowing;
        self.waiting.extend(
            events
                .drain(..)
                .filter(|event| !(is_behind && matches!(event, Event::Key { repeat: true, .. }))),
        );
        if self.pause > 0 {
            self.pause -= 1;
            return true;
        }
        while let Some(event) = self.waiting.pop_front() {
            let pressed = if let Event::Key { key, pressed: true, modifiers, .. } = event {
                Some((key, modifiers))
            } else {
                None
            };
            events.push(event);
            let Some((key, modifiers)) = pressed else { continue };
            events.extend(self.waiting.pop_front_if(|next| matches!(next, Event::Text(_))));
            if modifiers.command
                || [Key::Enter, Key::Tab, Key::Escape, Key::F1, Key::F2].contains(&key)
            {
                self.pause = SETTLING_FRAMES;
            }
            if self.pause > 0 || !is_flowing {
                break;
            }
        }
        self.pause > 0 || !self.waiting.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use egui::Modifiers;

    use super::*;

    #[test]
    fn what_is_typed_after_enter_waits_and_nothing_is_lost() {
        let key = |key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let typed = vec![
            key(Key::A),
            Event::Text("a".into()),
            key(Key::B),
            key(Key::Enter),
            key(Key::Num1),
        ];
        for (is_flowing, lengths) in [(true, &[4, 0, 0, 1][..]), (false, &[2, 1, 1, 0, 0, 1])] {
            let (mut pacing, mut frames) = (Pacing::default(), vec![typed.clone()]);
            while pacing.pace(frames.last_mut().unwrap(), is_flowing) {
                frames.push(Vec::new());
            }
            assert_eq!(Vec::from_iter(frames.iter().map(Vec::len)), lengths);
            assert_eq!(frames.concat(), typed);
        }
    }
}
