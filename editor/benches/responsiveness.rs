//! How soon the editor answers: `cargo bench -p gridwright-editor -- LEVELS`, with a Sokoban collection.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use eframe::App;
use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, vec2};
use gridwright_editor::Editor;
use gridwright_formats::{Level, Pack, load};
use gridwright_rules::sokoban::Tile;
use gridwright_rules::{Cell, Draft, Grid};

const VERDICTS: [&str; 4] = ["Solvable", "Unsolvable", "Invalid", "Unknown"];
const FRAME: Duration = Duration::from_micros(16_667);
/// A place on any board that has been fitted to the window.
const MIDDLE: Pos2 = Pos2::new(620.0, 380.0);

/// The editor without a screen: frames are built and turned into triangles, but not drawn.
struct Window {
    context: Context,
    editor: Editor,
    opened: Instant,
}

impl Window {
    fn new(levels: Vec<Level>) -> Self {
        Self::under(Pack::default(), levels)
    }

    fn under(mut pack: Pack, levels: Vec<Level>) -> Self {
        let context = Context::default();
        pack.levels = levels;
        Self { editor: Editor::new(&context, pack, None), context, opened: Instant::now() }
    }

    /// Returns whether the frame shows a verdict.
    fn frame(&mut self, events: Vec<Event>) -> bool {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let input = RawInput {
            screen_rect,
            events,
            time: Some(self.opened.elapsed().as_secs_f64()),
            ..RawInput::default()
        };
        let mut output =
            self.context.run_ui(input, |ui| self.editor.ui(ui, &mut eframe::Frame::_new_kittest()));
        output.textures_delta.clear();
        let has_verdict = output.shapes.iter().any(|shape| matches!(&shape.shape, Shape::Text(text) if VERDICTS.contains(&text.galley.text())));
        std::hint::black_box(self.context.tessellate(output.shapes, 1.0));
        has_verdict
    }

    /// Times a frame, and then waits for the next as a window does. A thread that never waits would
    /// have to share its core with the solver.
    fn timed_frame(&mut self, events: Vec<Event>) -> (bool, Duration) {
        let started = Instant::now();
        let timed = (self.frame(events), started.elapsed());
        std::thread::sleep(FRAME.saturating_sub(timed.1));
        timed
    }

    fn time_to_verdict(&mut self, mut events: Vec<Event>) -> Duration {
        let started = Instant::now();
        while !self.frame(std::mem::take(&mut events)) {}
        started.elapsed()
    }
}

fn key(modifiers: Modifiers, key: Key) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        .into()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort_unstable();
    let [median, slow] =
        [50, 95].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1000.0);
    println!("{what}: median {median:.2} ms, 95th percentile {slow:.2} ms");
}

/// Flipping a level makes a new board that is as hard as the old one.
fn edits(levels: &[Level]) {
    let time = |level: &Level| {
        let mut window = Window::new(vec![level.clone()]);
        window.time_to_verdict(Vec::new());
        window.time_to_verdict(key(Modifiers::SHIFT, Key::X))
    };
    report("from an edit to the frame with its verdict", levels.iter().map(time).collect());
}

fn frames(what: &str, window: &mut Window) {
    let mut time = |events| window.timed_frame(events);
    let hovering: Vec<_> = (0..200).map(|_| time(vec![Event::PointerMoved(MIDDLE)])).collect();
    assert!(hovering.iter().all(|(has_verdict, _)| !has_verdict), "the solver must be running");
    report(&format!("a frame, {what}"), hovering.into_iter().map(|(_, time)| time).collect());
    time(vec![Event::PointerButton {
        pos: MIDDLE,
        button: PointerButton::Primary,
        pressed: true,
        modifiers: Modifiers::NONE,
    }]);
    let stroke = (0..50u8)
        .map(|step| time(vec![Event::PointerMoved(MIDDLE + vec2(5.0, 0.0) * f32::from(step))]).1);
    report(&format!("a frame of a stroke, {what}"), stroke.collect());
}

/// A level that keeps the solver busy: its targets fill a room behind one door.
fn endless(width: u16, height: u16) -> Level {
    let board = Grid::from_fn(width, height, |Cell { x, y }| match (x, y) {
        (..36, ..5) => Tile::Target,
        (17, 5) => Tile::Player,
        (_, ..=5) => Tile::Wall,
        (..36, 7..37) if x % 3 == 1 && y % 2 == 1 => Tile::Box,
        _ => Tile::Floor,
    });
    Level::new("endless", Draft::Sokoban(board))
}

/// Times frames of the overview, while it is scrolled.
fn overview(window: &mut Window) {
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, -40.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    };
    window.frame(vec![Event::PointerButton {
        pos: MIDDLE,
        button: PointerButton::Primary,
        pressed: false,
        modifiers: Modifiers::NONE,
    }]);
    for page in ["thumbnails", "table of levels"] {
        for events in [
            key(Modifiers::COMMAND, Key::K),
            Vec::new(),
            vec![Event::Text(page.into())],
            key(Modifiers::NONE, Key::Enter),
        ] {
            window.frame(events);
            window.frame(Vec::new());
        }
        let time = |_| {
            let (has_verdict, time) =
                window.timed_frame(vec![Event::PointerMoved(MIDDLE), wheel.clone()]);
            assert!(!has_verdict, "the overview must be open");
            time
        };
        report(&format!("a frame of the {page}, 10,000 levels"), (0..200).map(time).collect());
    }
}

fn idle(mut window: Window) {
    while window.opened.elapsed() < Duration::from_secs(2) {
        window.frame(Vec::new());
    }
    let requests = Arc::new(AtomicUsize::new(usize::from(window.context.has_requested_repaint())));
    let counter = Arc::clone(&requests);
    window.context.set_request_repaint_callback(move |_| _ = counter.fetch_add(1, Relaxed));
    window.frame(Vec::new());
    std::thread::sleep(Duration::from_secs(2));
    println!("frames asked for in 2 idle seconds: {}", requests.load(Relaxed));
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().skip(1).find(|argument| argument != "--bench");
    let levels =
        load(&PathBuf::from(path.ok_or("give the path of a Sokoban collection")?))?.0.levels;
    edits(&levels);
    let garden =
        load(&PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../levels/garden/garden.toml"))?.0;
    let meta = garden.levels[0].meta().unwrap_or_default();
    let labelled = |(mut level, number): (Level, usize)| {
        level.rename(number.to_string());
        level.world = Some(format!("World {}", number / 100));
        meta.iter().for_each(|(key, value)| level.set_meta(key, Some(value)));
        level
    };
    let many =
        std::iter::once(endless(70, 60)).chain(levels.iter().cloned().cycle()).zip(0..10_000);
    let mut window = Window::under(garden.clone(), many.map(labelled).collect());
    frames("10,000 levels with a skin, worlds and fields", &mut window);
    overview(&mut window);
    drop(window);
    frames("a 130×100 board", &mut Window::new(vec![endless(130, 100)]));
    idle(Window::under(garden.clone(), garden.levels));
    Ok(())
}
