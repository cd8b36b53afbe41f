//! What every genre must do, tried on each level of the starter pack.

use gridwright_art::{Art, Scene};
use gridwright_check::{Report, Settings, Verdict, check_level};
use gridwright_formats::{Format, Level, Pack};
use gridwright_rules::{Draft, Game, Genre, GenreKind, Outcome, with_genre};
use gridwright_solver::Control;

fn starter() -> Vec<(Level, Draft)> {
    let pack = Pack::parse(include_str!("../levels/starter.toml"), Format::Toml).expect("a pack");
    pack.levels.into_iter().map(|level| (level.clone(), level.draft.expect("a draft"))).collect()
}

fn check(level: &Level) -> Report {
    check_level(level, &Settings::default(), &Control::new())
}

#[test]
fn the_starter_pack_has_every_genre() {
    for genre in GenreKind::ALL {
        assert!(starter().iter().any(|(_, draft)| draft.genre() == *genre), "{genre:?}");
    }
}

#[test]
fn a_solution_wins_from_its_text_and_undoes_to_the_start() {
    fn replay<G: Genre>(draft: &G::Draft, report: Report) {
        let puzzle = G::validate(draft).puzzle.expect("a puzzle");
        let mut game = Game::<G>::new(puzzle, report.seed.unwrap_or(0));
        let start = G::rows(game.state());
        let Some(solution) = report.solution else {
            return assert_eq!(game.outcome(), Outcome::Playing);
        };
        game.play_text(&solution.text).expect("legal moves");
        assert_eq!((game.outcome(), game.moves_text()), (Outcome::Won, solution.text));
        let end = G::rows(game.state());
        game.seek(0);
        assert_eq!(G::rows(game.state()), start);
        game.seek(usize::MAX);
        assert_eq!(G::rows(game.state()), end);
    }
    for (level, draft) in starter() {
        let report = check(&level);
        assert_eq!(
            (report.verdict, &report.problems),
            (Verdict::Solvable, &vec![]),
            "{}",
            level.id
        );
        with_genre!(&draft, |draft: G| replay::<G>(draft, report));
    }
}

#[test]
fn a_stored_solution_settles_a_level_without_a_search() {
    for (mut level, _) in starter() {
        let found = check(&level);
        (level.solution, level.seed) = (found.solution.map(|solution| solution.text), found.seed);
        let report = check(&level);
        assert_eq!(report.verdict, Verdict::Solvable);
        assert!(level.solution.is_none() || report.nodes == 0, "{}", level.id);
    }
}

#[test]
fn a_draft_survives_being_written_afresh() {
    for (level, draft) in starter() {
        let mut pack = Pack::default();
        pack.levels.push(Level::new(level.id, draft));
        assert_eq!(
            Pack::parse(&pack.write(Format::Toml).text, Format::Toml).unwrap().levels,
            pack.levels
        );
    }
}

#[test]
fn drafts_and_games_are_drawn_in_every_cell() {
    fn opening<G: Art>(draft: &G::Draft) -> Scene {
        G::game_scene(&Game::new(G::validate(draft).puzzle.expect("a puzzle"), 0))
    }
    for (level, draft) in starter() {
        for scene in [Scene::of(&draft), with_genre!(&draft, |draft: G| opening::<G>(draft))] {
            let cells = usize::from(scene.width * scene.height);
            assert!(cells > 0 && scene.items.len() >= cells, "{}", level.id);
        }
    }
}
