use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use gridwright_editor::Editor;
use gridwright_formats::{Format, Level, Pack};

pub(crate) const BOTH: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A level of one `row` between two walls, with further `keys`.
pub(crate) fn sokoban(title: &str, row: &str, keys: &str) -> String {
    let wall = "#".repeat(row.len());
    format!(
        "[[level]]\ngenre = 'sokoban'\ntitle = '{title}'\nboard = ['{wall}', '{row}', '{wall}']\n{keys}\n"
    )
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub(crate) struct Driver(pub(crate) Harness<'static, Editor>);

impl Driver {
    pub(crate) fn empty() -> Self {
        Self::on("format = 1")
    }

    pub(crate) fn on(toml: &str) -> Self {
        Self::keeping_state(toml, None)
    }

    pub(crate) fn keeping_state(toml: &str, folder: Option<&Path>) -> Self {
        let pack = Pack::parse(toml, Format::Toml).expect("a pack");
        let builder = Harness::builder().with_size([1280.0, 720.0]).allow_missing_glyphs();
        let mut driver =
            Self(builder.build_eframe(|creation| Editor::new(&creation.egui_ctx, pack, folder)));
        driver.settle();
        driver
    }

    pub(crate) fn level(genre: &str, rows: &[&str]) -> Self {
        Self::on(&format!("[[level]]\ngenre = {genre:?}\nboard = {rows:?}"))
    }

    /// An editor with a change that is not saved.
    pub(crate) fn edited() -> Self {
        let mut editor = Self::level("sokoban", &["@$. "]);
        editor.paint("Wall", &[[3, 0]]);
        editor
    }

    /// Writes a file, and opens it.
    pub(crate) fn on_file(path: &Path, content: impl AsRef<[u8]>) -> Self {
        std::fs::write(path, content).expect("a file");
        let mut editor = Self::empty();
        editor.open(path);
        editor
    }

    pub(crate) fn open(&mut self, path: &Path) {
        self.press(Modifiers::COMMAND, Key::O);
        self.enter_path(path);
    }

    pub(crate) fn settle(&mut self) {
        self.0.run_steps(3);
    }

    pub(crate) fn shows(&self, label: &str) -> bool {
        self.0.query_all_by_label(label).next().is_some()
    }

    pub(crate) fn mentions(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// What the list says of the level with this name.
    pub(crate) fn badge(&self, name: &str) -> String {
        self.0.get_by_role_and_label(Role::Button, name).value().unwrap_or_default()
    }

    #[track_caller]
    pub(crate) fn wait_for_badge(&mut self, name: &str, badge: &str) {
        self.wait_until(&format!("{name}: {badge}"), |editor| {
            editor.shows(name) && editor.badge(name) == badge
        });
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, label: &str) {
        self.wait_until(label, |editor| editor.shows(label));
    }

    /// Runs frames until something has come about, since verdicts come from other threads.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, what: &str, has_come: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !has_come(self) {
            assert!(
                started.elapsed() < Duration::from_secs(60),
                "{what:?} never came: {:?}",
                self.0
            );
            std::thread::sleep(Duration::from_millis(2));
            self.0.step();
        }
    }

    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        self.0.get_by_role_and_label(Role::Button, label).click();
        self.settle();
    }

    #[track_caller]
    pub(crate) fn click_with(&mut self, modifiers: Modifiers, label: &str) {
        self.0.get_by_role_and_label(Role::Button, label).click_modifiers(modifiers);
        self.settle();
    }

    /// Types into whatever has the keyboard. As in a window, each letter comes with its key.
    pub(crate) fn type_keys(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            Key::from_name(&letter).inspect(|&key| self.0.key_press(key));
            self.0.event(Event::Text(letter));
        }
        self.settle();
    }

    pub(crate) fn enter(&mut self, text: &str) {
        self.type_keys(text);
        self.keys(&[Key::Enter]);
    }

    /// Runs the first command that the palette finds for these words.
    pub(crate) fn command(&mut self, words: &str) {
        self.press(Modifiers::COMMAND, Key::K);
        self.enter(words);
    }

    /// Runs a command that becomes possible once work on other threads has ended.
    pub(crate) fn command_when_possible(&mut self, name: &str) {
        let started = Instant::now();
        while started.elapsed() < Duration::from_secs(60) {
            self.press(Modifiers::COMMAND, Key::K);
            self.send(Event::Text(name.into()));
            if self.shows(name) {
                return self.click(name);
            }
            self.keys(&[Key::Escape]);
        }
        panic!("{name} never became possible");
    }

    pub(crate) fn drop_file(&mut self, path: &Path) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle();
    }

    /// The sounds that are played from now on.
    pub(crate) fn listen(&mut self) -> Arc<Mutex<Vec<Vec<f32>>>> {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let own = Arc::clone(&heard);
        self.0
            .state_mut()
            .set_speaker(move |samples| own.lock().expect("no panic").push(samples.to_vec()));
        heard
    }

    /// Clicks an entry of a menu, whose name the window may show elsewhere too.
    #[track_caller]
    pub(crate) fn choose(&mut self, menu: &str, entry: &str) {
        self.0.get_all_by_role_and_label(Role::Button, menu).next().expect(menu).click();
        self.settle();
        self.0.get_all_by_role_and_label(Role::Button, entry).last().expect(entry).click();
        self.settle();
    }

    /// Replaces the text of a field.
    #[track_caller]
    pub(crate) fn fill(&mut self, role: Role, label: &str, text: &str) {
        self.0.get_by_role_and_label(role, label).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        text.chars().for_each(|letter| self.0.event(Event::Text(letter.into())));
        self.keys(&[Key::Enter]);
    }

    /// Scrolls to a section of the forms, and opens it.
    #[track_caller]
    pub(crate) fn unfold(&mut self, section: &str) {
        self.0.get_by_label(section).click_accesskit();
        self.settle();
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.0.event(event);
        self.settle();
    }

    pub(crate) fn copy(&mut self) -> String {
        self.0.event(Event::Copy);
        self.copied()
    }

    /// The text that the next frame puts on the clipboard.
    pub(crate) fn copied(&mut self) -> String {
        self.0.step();
        let copied = |command: &OutputCommand| {
            if let OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None }
        };
        self.0.output().platform_output.commands.iter().find_map(copied).expect("copied text")
    }

    /// The pack as it would be saved.
    pub(crate) fn saved(&mut self) -> String {
        let folder = tempfile::tempdir().expect("a folder");
        let path = folder.path().join("saved.toml");
        self.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.enter_path(&path);
        std::fs::read_to_string(path).expect("a saved file")
    }

    pub(crate) fn saved_levels(&mut self) -> Vec<Level> {
        Pack::parse(&self.saved(), Format::Toml).expect("a pack").levels
    }

    pub(crate) fn undo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    pub(crate) fn rect(&self, label: &str) -> Rect {
        self.0.get_by_label(label).rect()
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub(crate) fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.press(Modifiers::NONE, key));
    }

    pub(crate) fn enter_path(&mut self, path: &Path) {
        self.0
            .get_by_role_and_label(Role::TextInput, "Path")
            .type_text(&path.display().to_string());
        self.settle();
        self.keys(&[Key::Enter]);
    }

    pub(crate) fn board(&self) -> Vec<String> {
        let text = self.0.get_by_label("Board").value().expect("the board as text");
        text.split('\n').map(str::to_owned).collect()
    }

    pub(crate) fn centre(&self, [x, y]: [i16; 2]) -> Pos2 {
        let rect = self.0.get_by_label("Board").rect();
        let side = rect.height() / self.board().len() as f32;
        rect.min + vec2(f32::from(x) + 0.5, f32::from(y) + 0.5) * side
    }

    /// Presses on the first cell, jumps to each of the others in one frame, and lets go.
    pub(crate) fn drag_with(&mut self, button: PointerButton, cells: &[[i16; 2]]) {
        let path: Vec<Pos2> = cells.iter().map(|&cell| self.centre(cell)).collect();
        self.drag_along(button, &path);
    }

    pub(crate) fn drag_along(&mut self, button: PointerButton, path: &[Pos2]) {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.0.event(Event::PointerMoved(path[0]));
        self.0.event(event(path[0], true));
        path[1..].iter().for_each(|&pos| self.0.event(Event::PointerMoved(pos)));
        self.0.event(event(path[path.len() - 1], false));
        self.settle();
    }

    pub(crate) fn drag(&mut self, cells: &[[i16; 2]]) {
        self.drag_with(PointerButton::Primary, cells);
    }

    /// Paints with a brush that is under one of the palette's tabs.
    pub(crate) fn paint_from(&mut self, tab: &str, brush: &str, cells: &[[i16; 2]]) {
        self.click(tab);
        self.paint(brush, cells);
    }

    pub(crate) fn paint(&mut self, brush: &str, cells: &[[i16; 2]]) {
        self.click(brush);
        self.drag(cells);
    }
}
