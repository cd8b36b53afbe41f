//! `gridwright tune`

use gridwright_check::{Gate, Settings};
use gridwright_formats::Pack;
use gridwright_rules::{AnyGenre, with_any_genre, with_draft};
use gridwright_solver::{Bot, Control};

use crate::genres::CliGenre;
use crate::shared::genre_flags::{GenreFlags, TakesGenreFlags};
use crate::shared::level_edit::LevelEdit;
use crate::shared::pack_edit::PackEdit;
use crate::shared::parsers::{bot, difficulty, share};
use crate::shared::progress::Progress;
use crate::shared::status::{Outcome, Status};
use crate::shared::tuning::TuneRequest;

/// Bring match-3 levels to a win rate, edit a pack to follow a difficulty curve, or sort
/// it by difficulty.
#[derive(clap::Args)]
pub(crate) struct Tune {
    #[command(flatten)]
    pack: PackEdit,
    /// The bot's target win rate, like 0.4 or 40%. Several values form a curve from the first level
    /// to the last [default: the level's `target_win_rate`, or else 0.5]
    #[arg(long, value_name = "SHARE", value_delimiter = ',', value_parser = share)]
    win_rate: Vec<f64>,
    /// Target difficulties from 0 to 10, instead of win rates. Levels of every genre are brought to
    /// them by small edits.
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = difficulty, conflicts_with = "win_rate")]
    difficulty: Vec<f64>,
    /// The bot whose win rate is measured.
    #[arg(long, default_value = "skilled", value_parser = bot())]
    bot: Bot,
    /// Tune the win rate that is predicted for people, in place of a bot's. Levels of every genre are then brought
    /// to --win-rate.
    #[arg(long, conflicts_with_all = ["bot", "difficulty"])]
    predicted: bool,
    #[command(flatten)]
    genre_flags: GenreFlags<Self>,
    /// Sort each world's levels by difficulty. Without --win-rate or --difficulty, no level is edited.
    #[arg(long)]
    order: bool,
}

/// Interpolates linearly between evenly spaced points. `share` is 0 at the first point and 1 at the
/// last.
fn interpolate(points: &[f64], share: f64) -> Option<f64> {
    let place = share * points.len().checked_sub(1)? as f64;
    let (from, to) = (points.get(place.floor() as usize)?, points.get(place.ceil() as usize)?);
    Some(from + (to - from) * place.fract())
}

impl Tune {
    pub(crate) fn run(self) -> Outcome {
        let flags = &self.genre_flags.matches;
        for &genre in AnyGenre::ALL {
            with_any_genre!(genre, |G| G::check_tune_flags(flags))?;
        }
        let ((mut input, control), settings) = (self.pack.start()?, self.pack.search.settings());
        let only_sorts = self.order && self.win_rate.is_empty() && self.difficulty.is_empty();
        let edits = self.pack.each(&mut input, &control, |level, position, limited| {
            let mut edit = LevelEdit::default();
            if only_sorts {
                return edit;
            }
            let Some(draft) = level.any_draft().map(ToOwned::to_owned) else {
                edit.fail(Status::Failed, "not tuned: it can't be read".into());
                return edit;
            };
            let request = TuneRequest {
                difficulty: interpolate(&self.difficulty, position),
                win_rate: interpolate(&self.win_rate, position),
                bot: self.bot,
                is_predicted: self.predicted,
                settings: &settings,
                flags,
            };
            with_draft!(&*draft, |own: G| G::tune(level, own, &request, limited))
        });
        if self.order {
            order(&mut input.pack, settings, &control);
        }
        self.pack.finish(&input, edits, &control)
    }
}

impl TakesGenreFlags for Tune {
    fn add_flags(genre: AnyGenre, command: clap::Command) -> clap::Command {
        with_any_genre!(genre, |G| G::add_tune_flags(command))
    }
}

/// Sorts each world by difficulty. Levels without a difficulty come last, in the order that they had.
fn order(pack: &mut Pack, mut settings: Settings, control: &Control) {
    settings.rates_difficulty = true;
    let all = Vec::from_iter(0..pack.levels.len());
    let progress = Progress::new(all.len());
    let records =
        Gate::new([("", &*pack)]).check(&all, &settings, None, control, || progress.advance(1));
    if !control.is_cancelled() {
        // A level takes the place of one in its own world.
        let mut places = Vec::from_iter(0..records.len());
        places.sort_by_key(|&index| &records[index].world);
        let difficulty = |index: usize| records[index].difficulty.unwrap_or(f64::MAX);
        let mut sorted = places.clone();
        sorted.sort_by(|&one, &other| {
            records[one]
                .world
                .cmp(&records[other].world)
                .then(difficulty(one).total_cmp(&difficulty(other)))
        });
        let old = pack.levels.clone();
        places
            .into_iter()
            .zip(sorted)
            .for_each(|(place, index)| pack.levels[place] = old[index].clone());
    }
}
