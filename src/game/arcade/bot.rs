//! A plain player at a person's pace, which holds the curve to its promise.

use std::time::Duration;

use super::course::route;
use super::{Round, RoundResult};
use crate::rules::{Cell, Dice};

const KEY_PRESS: Duration = Duration::from_millis(333);
const FIRST_LOOK: Duration = Duration::from_secs(2);

/// Plans one route. Each pipe goes to the earliest gap in it that it fits, or else on the nearest
/// cell that is out of the way.
fn play(seed: u64, number: usize) -> Round {
    let mut round = Round::new(seed, number);
    let mut dice = Dice::new(seed);
    let plan = (0..500).find_map(|_| route(round.fixed(), round.goal(), &mut dice)).unwrap();
    let mut cursor = round.board().mouth().unwrap();
    round.advance(FIRST_LOOK);
    while round.result().is_none() {
        let (board, next) = (round.board(), round.queue().next().unwrap());
        let gap = plan.iter().find(|&&(at, pipe)| pipe == next && board.get(at) == Cell::Empty);
        let spare = board.positions().filter(|&at| {
            round.fixed().get(at) == Cell::Empty && plan.iter().all(|&(used, _)| used != at)
        });
        let dump =
            spare.min_by_key(|&at| at.distance(cursor) + usize::from(board.get(at) != Cell::Empty));
        match cursor.toward(gap.map(|&(at, _)| at).or(dump).unwrap()) {
            Some(side) => cursor = board.neighbour(cursor, side).unwrap(),
            None => drop(round.lay(cursor)),
        }
        round.advance(KEY_PRESS);
    }
    round
}

fn wins_in_100(number: usize) -> usize {
    (0..100).filter(|&seed| play(seed, number).result() == Some(RoundResult::Won)).count()
}

#[test]
fn the_first_round_is_nearly_always_passed_and_the_tenth_rarely() {
    let wins: Vec<_> = (1..=10).map(wins_in_100).collect();
    println!("wins in 100, by round: {wins:?}");
    assert!(wins[0] >= 97 && (1..=10).contains(&wins[9]), "{wins:?}");
    assert!((30..=85).contains(&wins[5]), "{wins:?}");
}

#[test]
fn a_recording_goes_from_the_bare_board_to_the_last_one() {
    let round = play(3, 2);
    let recording = round.recording();
    assert_eq!(&*recording.board_at(0.0), round.fixed());
    assert_eq!(&*recording.board_at(recording.length() as f64), round.board());
    for at in round.flow().pipes() {
        let wetted = recording.lead_in + round.flow().wetted_on(at).unwrap() - 1;
        assert_eq!(recording.board_at(wetted as f64).get(at), round.board().get(at));
    }
}
