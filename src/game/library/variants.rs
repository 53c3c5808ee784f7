//! The puzzles that one judge board makes, what each of them can reach, and which are worth
//! playing.

use std::sync::Arc;

use super::CatalogPlace;
use crate::game::{GivenScore, Puzzle};
use crate::rules::{Board, Level, Limits};
use crate::solver::{self, FewestChanges};

/// Repair is offered with up to so many changes, and with the fewest that deliver.
const USUAL_CHANGES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attainable {
    Par(usize),
    /// The best score found, and one that no board beats.
    Between(usize, usize),
    NoDelivery,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub limits: Limits,
    pub attainable: Attainable,
    /// How many cells the best board that was found changes.
    moves: usize,
}

impl Variant {
    fn unsolved(limits: Limits) -> Variant {
        Variant { limits, attainable: Attainable::Unknown, moves: 0 }
    }

    fn score(&self) -> Option<usize> {
        match self.attainable {
            Attainable::Par(score) | Attainable::Between(score, _) => Some(score),
            Attainable::NoDelivery | Attainable::Unknown => None,
        }
    }

    fn is_settled(&self) -> bool {
        matches!(self.attainable, Attainable::Par(_) | Attainable::NoDelivery)
    }
}

#[derive(Clone, Debug)]
pub struct Variants {
    given: Board,
    /// Its score as given, if it delivers.
    delivered: Option<usize>,
    pub fewest_changes: FewestChanges,
    /// The quickest to solve first.
    all: Vec<Variant>,
}

fn usual_limits() -> impl Iterator<Item = Limits> {
    (1..=USUAL_CHANGES).map(Limits::Repair).chain([Limits::Turn(None), Limits::Free])
}

fn level(given: &Board, limits: Limits) -> Level {
    Level::new("", given.without_pipes()).starting_from(Some(given.clone()), limits)
}

/// The repair that is offered besides the usual ones, where those are too few to deliver.
fn long_repair(fewest: FewestChanges) -> Option<Limits> {
    match fewest {
        FewestChanges::Exactly(changes) if changes > USUAL_CHANGES => Some(Limits::Repair(changes)),
        _ => None,
    }
}

impl Variants {
    pub fn of(given: Board) -> Variants {
        let GivenScore { score, delivered } = GivenScore::of(&given);
        Variants {
            given,
            delivered: delivered.then_some(score),
            fewest_changes: FewestChanges::AtLeast(0),
            all: usual_limits().map(Variant::unsolved).collect(),
        }
    }

    /// Works on each question that is still open, until the test that `timer` gives for it says to
    /// stop, and reports after each.
    pub fn search<S: Fn() -> bool>(&mut self, timer: impl Fn() -> S, report: impl Fn(&Variants)) {
        if let FewestChanges::AtLeast(_) = self.fewest_changes {
            self.fewest_changes =
                solver::fewest_changes(&level(&self.given, Limits::Free), &timer());
            if let Some(limits) = long_repair(self.fewest_changes) {
                self.all.insert(USUAL_CHANGES, Variant::unsolved(limits));
            }
            report(self);
        }
        for index in 0..self.all.len() {
            let stop = timer();
            if !self.all[index].is_settled() && !stop() {
                self.all[index] = self.solved(self.all[index].limits, &stop);
                report(self);
            }
        }
    }

    fn solved(&self, limits: Limits, stop: &dyn Fn() -> bool) -> Variant {
        let result = solver::solve(&level(&self.given, limits), stop, &mut |_| {});
        let attainable = match (&result.best, result.proven) {
            (Some(best), true) => Attainable::Par(best.score()),
            (Some(best), false) => Attainable::Between(best.score(), result.bound),
            (None, true) => Attainable::NoDelivery,
            (None, false) => Attainable::Unknown,
        };
        let moves = result.best.map_or(0, |best| {
            best.board()
                .cells()
                .filter(|&(at, cell)| cell != self.given.get(at) && cell.pipe().is_some())
                .count()
        });
        Variant { limits, attainable, moves }
    }

    /// Whether its par is what the board scores already.
    pub fn is_solved_as_given(&self, variant: &Variant) -> bool {
        self.delivered.is_some_and(|given| variant.attainable == Attainable::Par(given))
    }

    /// Whether it beats the board as given, and any repair with fewer changes.
    fn is_puzzle(&self, variant: &Variant) -> bool {
        let is_tighter = |other: &&Variant| {
            other.limits.changes().is_some() && other.limits.changes() < variant.limits.changes()
        };
        let tighter = self.all.iter().filter(is_tighter).filter_map(Variant::score);
        variant.score() > tighter.chain(self.delivered).max()
    }

    /// Its puzzles, and any others that have been played. The free level is always among them, as
    /// it is also the way to change a board at will.
    pub fn offered(&self, is_played: impl Fn(Limits) -> bool) -> Vec<Variant> {
        let mut offered = self.all.clone();
        offered.retain(|it| it.limits.is_free() || self.is_puzzle(it) || is_played(it.limits));
        offered
    }

    /// How good a puzzle it is: the greater, the better.
    pub fn rank(&self, variant: &Variant) -> impl Ord + use<> {
        (self.is_puzzle(variant), variant.is_settled(), self.merit(variant))
    }

    /// The pipes gained for each move, in hundredths. Opening the valve counts as a move, so that
    /// one obvious change does not always come first.
    fn merit(&self, variant: &Variant) -> usize {
        let gain = variant.score().unwrap_or(0).saturating_sub(self.delivered.unwrap_or(0));
        100 * gain / (variant.moves + 1)
    }
}

/// All the puzzles that a judge board makes. `stop` cuts short the search for
/// the fewest changes that deliver.
pub fn puzzles_of_board(place: &CatalogPlace, stop: &dyn Fn() -> bool) -> Vec<Arc<Puzzle>> {
    let fewest = solver::fewest_changes(&level(&place.entry().puzzle().start, Limits::Free), stop);
    let least = match fewest {
        FewestChanges::AtLeast(changes) => FewestChanges::Exactly(changes),
        known => known,
    };
    let all = usual_limits().chain(long_repair(least));
    all.map(|limits| CatalogPlace { limits, ..place.clone() }.puzzle()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    fn offered(given: &str, played: Option<Limits>) -> Vec<Limits> {
        let mut variants = Variants::of(board(given));
        variants.search(|| || false, |_| {});
        variants.offered(|limits| Some(limits) == played).iter().map(|it| it.limits).collect()
    }

    #[test]
    fn what_is_solved_as_given_is_offered_only_to_someone_who_has_played_it() {
        assert_eq!(offered("> ─ ─ W", None), [Limits::Free]);
        assert!(offered("> ─ ─ W", Some(Limits::Repair(3))).contains(&Limits::Repair(3)));
    }

    #[test]
    fn a_repair_is_offered_only_if_its_last_change_adds_to_par() {
        let repairs = offered("> │ │ W", None).into_iter().filter_map(Limits::changes);
        assert_eq!(Vec::from_iter(repairs), [2]);
    }

    #[test]
    fn the_list_is_in_order_and_the_puzzle_that_gains_most_for_its_moves_ranks_first() {
        let mut variants = Variants::of(board("> ─ ─ ┐ / ┌ ─ │ ┘ / └ ─ ─ W / . . . ."));
        variants.search(|| || false, |_| {});
        let offered = variants.offered(|_| true);
        assert!(offered.iter().filter_map(|it| it.limits.changes()).eq(1..=4));
        assert_eq!(
            offered.iter().rev().max_by_key(|it| variants.rank(it)).unwrap().limits,
            Limits::Repair(1)
        );
    }
}
