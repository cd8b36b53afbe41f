//! A whole Sokoban game on `rules` and `formats`: `cargo run --example tiny_game -- levels/starter.toml`.

use std::error::Error;
use std::path::PathBuf;

use gridwright_rules::sokoban::Sokoban;
use gridwright_rules::{Draft, Game, Genre, Outcome};

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("give the path of a pack")?);
    let mut input = std::io::stdin().lines();
    for level in gridwright_formats::load(&path)?.0.levels {
        let Some(Draft::Sokoban(board)) = &level.draft else { continue };
        let mut game =
            Game::<Sokoban>::new(Sokoban::validate(board).puzzle.ok_or("an invalid level")?, 0);
        while game.outcome() == Outcome::Playing {
            println!(
                "{}\nType l, u, r or d, or z to undo.",
                Sokoban::rows(game.state()).join("\n")
            );
            match input.next().transpose()?.as_deref() {
                None => return Ok(()),
                Some("z") => game.undo(),
                Some(moves) => game.play_text(moves).unwrap_or_else(|error| println!("{error}")),
            }
        }
        println!("Won in {} moves.", game.moves().len());
    }
    Ok(())
}
