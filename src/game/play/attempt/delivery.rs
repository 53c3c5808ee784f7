//! What a delivered run earns.

use std::sync::Arc;

use super::Attempt;
use crate::game::library::{Lesson, Pack};
use crate::game::play::{Finish, Finishes};
use crate::game::{Best, Par};

pub struct Delivery {
    pub score: usize,
    pub earlier_best: Option<Arc<Best>>,
    pub milestone: Option<Milestone>,
    earlier_par: Par,
}

/// What ends with a delivery: of the last level of its course, or of the last one that was still to
/// do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    Chapter,
    Campaign,
}

/// How a delivery stands against par, which the solver may still be finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AgainstPar {
    /// It beat this score, which was the best known.
    Beat(usize),
    Par,
    ShortOfPar(usize),
    ShortOfClaim(usize),
    BestKnown,
    ShortOfBestKnown(usize),
}

impl Attempt {
    /// Runs the board, and gives what it earns, if anything. A delivery is saved at once, so that
    /// quitting in mid-run costs nothing.
    pub fn open_valve(&mut self) -> Option<Delivery> {
        self.shown = None;
        let solution = self.level().verify(self.work.board().clone())?;
        (!self.work.is_as_given()).then_some(())?;
        if let Some(elsewhere) = self.progress.stored_work(self.work.puzzle()) {
            self.work.catch_up_with(&elsewhere);
        }
        let (score, helped, board) =
            (solution.score(), self.work.is_helped(), solution.board().clone());
        let (earlier_best, earlier_par) = (self.best(), self.par());
        self.par.offer(solution);
        self.offer_best(Best { score, par: score, par_is_proven: false, helped, board });
        let finish = |puzzle, finishes: &Finishes| Finish {
            stars: self.par().stars(score),
            effort: Some(self.work.effort()),
            keeps_streak: finishes.is_on_time(puzzle),
        };
        self.progress.update_records(|records| {
            records.techniques.extend(self.lessons().filter_map(Lesson::technique));
            if let Some(puzzle) = self.origin.generated() {
                records.finishes.add(puzzle, finish(puzzle, &records.finishes));
            }
        });
        self.place_bookmark();
        let milestone = self.milestone(earlier_best.is_none());
        Some(Delivery { score, earlier_best, milestone, earlier_par })
    }

    /// Counts a board of the player's that would deliver their best yet, as if they had run it.
    pub fn count_delivery(&mut self) {
        let is_best = self.best().is_none_or(|best| best.score < self.work.flow().score());
        if is_best && *self.work.board() != self.work.puzzle().start {
            self.open_valve();
        }
    }

    pub fn against_par(&self, delivery: &Delivery) -> AgainstPar {
        let score = delivery.score;
        match (delivery.earlier_par.score(), self.par()) {
            (Some(earlier), now) if score > earlier && now.score() == Some(score) => {
                AgainstPar::Beat(earlier)
            }
            (_, Par::Proven(par)) if score >= par => AgainstPar::Par,
            (_, Par::Proven(par)) => AgainstPar::ShortOfPar(par - score),
            (_, Par::Claimed(par)) => AgainstPar::ShortOfClaim(par - score),
            (_, Par::BestKnown(best)) if score < best => AgainstPar::ShortOfBestKnown(best - score),
            _ => AgainstPar::BestKnown,
        }
    }

    /// The days in a row up to today, if this puzzle counts towards a streak and there is one.
    pub fn streak(&self) -> Option<usize> {
        let finishes = &self.progress.records().finishes;
        self.origin.generated().filter(|&puzzle| finishes.is_on_time(puzzle))?;
        Some(finishes.streak(self.today?)).filter(|&days| days > 0)
    }

    fn milestone(&self, is_first_delivery: bool) -> Option<Milestone> {
        let place = self.origin.campaign().filter(|place| !place.is_challenge())?;
        let is_delivered =
            |pack: &Pack| is_first_delivery && !self.progress.stars_on(pack.course()).contains(&0);
        let next = place.next().filter(|next| next.pack().is_chapter());
        match next {
            Some(_) if place.catalog.chapters().all(is_delivered) => Some(Milestone::Campaign),
            Some(next) => {
                (next.entry == 0 || is_delivered(place.pack())).then_some(Milestone::Chapter)
            }
            None => Some(Milestone::Campaign),
        }
    }
}
