//! How bots fare under curves.

use std::num::NonZeroU32;

use gridwright_rules::blocks::{Adaptation, Blocks, Burst, Decimal, Draft, Move, Tile};
use gridwright_rules::{Game, Grid};

use super::puzzle;
use crate::blocks::{Playtest, bot_game};
use crate::{Bot, Control};

fn long_game(change: impl FnOnce(&mut Draft)) -> Draft {
    let mut draft = Draft::new(Grid::from_fn(0, 0, |_| Tile::Empty));
    change(&mut draft);
    draft
}

fn played(draft: &Draft, bot: Bot, games: u64) -> Playtest {
    let mut playtest = Playtest::new(&puzzle(draft), bot, 0);
    playtest.play(&puzzle(draft), games, &Control::new());
    playtest
}

fn steady(draft: &mut Draft, seconds: f64) {
    let [time, none] = [seconds, 0.0].map(|own| Decimal::new(own).unwrap());
    (draft.curve.base, draft.curve.step, draft.curve.floor) = (time, none, none);
}

#[test]
fn a_slower_curve_is_never_harder() {
    for (bot, pieces) in Bot::ALL.into_iter().zip([24, 150, 150, 150]) {
        let wins = [0.001, 0.01, 0.03, 0.1, 0.4, 5.0].map(|seconds| {
            let draft = long_game(|draft| {
                steady(draft, seconds);
                draft
                    .curve
                    .lock_delay
                    .extend(Decimal::new((seconds * 15.0).min(0.5)).map(|delay| (0, delay)));
                draft.goals.survive = NonZeroU32::new(pieces);
            });
            played(&draft, bot, 100).wins
        });
        println!("{bot:?}: {:?}", wins.map(|own| own.count));
        let is_never_harder = |slower: usize| {
            wins[..slower].iter().all(|faster| faster.interval()[0] <= wins[slower].interval()[1])
        };
        assert!(
            (0..wins.len()).all(is_never_harder) && wins[0].count < wins[5].count,
            "{bot:?}: {wins:?}"
        );
    }
}

#[test]
fn the_casual_bot_feels_a_curve_that_leaves_time_for_every_key() {
    let mut draft = long_game(|draft| draft.goals.level = NonZeroU32::new(15));
    let usual = played(&draft, Bot::Casual, 200).wins.rate();
    steady(&mut draft, 5.0);
    let slow = played(&draft, Bot::Casual, 200).wins.rate();
    assert!(usual > 0.05 && slow > usual + 0.3, "{usual}, {slow}");
}

#[test]
fn the_better_bots_tuck_and_build_the_spins_that_a_goal_asks_for() {
    let mut draft = Draft::new(Grid::parse(&["##........", "......####"]).unwrap());
    (draft.queue, draft.goals.survive) = ("I".into(), NonZeroU32::new(1));
    let tucks =
        |bot| (0..10).any(|seed| bot_game(&puzzle(&draft), bot, seed).contains(&Move::Sink));
    assert_eq!(Bot::ALL.map(tucks), [false, false, true, true]);

    let draft = long_game(|draft| draft.goals.t_spins_by_size[1] = NonZeroU32::new(3));
    let [casual, skilled, expert] =
        [Bot::Casual, Bot::Skilled, Bot::Expert].map(|bot| played(&draft, bot, 20));
    println!("{:?}", [&skilled, &expert].map(|own| (own.wins, own.pieces)));
    assert!(casual.wins.count == 0 && skilled.wins.count > 10 && expert.wins.count > 15);
}

#[test]
fn an_adapting_curve_and_an_opponent_show_in_a_playtest_and_replay_alike() {
    let mut draft = long_game(|draft| draft.goals.level = NonZeroU32::new(6));
    draft.curve.adapt = Some(Adaptation::default());
    let speed = |draft: &Draft, bot| played(draft, bot, 30).pressures[1].speed().unwrap();
    assert!(speed(&draft, Bot::Expert) > speed(&draft, Bot::Casual) + 10.0);
    let alone = played(&draft, Bot::Casual, 60);
    draft.curve.bursts.extend(Burst::new(12.0, 4));
    let opposed = played(&draft, Bot::Casual, 60);
    assert!(
        opposed.survival()[1].1 < alone.survival()[1].1 - 0.2 && opposed.pressures[0].risen > 60
    );
    let mut game = Game::<Blocks>::new(puzzle(&draft), 0);
    game.play_all(&bot_game(&puzzle(&draft), Bot::Casual, 0)).unwrap();
    assert_eq!(u64::from(game.state().counts().pieces), played(&draft, Bot::Casual, 1).pieces);
}
