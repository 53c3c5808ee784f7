//! What a delivered run earns.

use std::sync::Arc;

use super::Attempt;
use crate::game::{Best, Origin, Par};

pub struct Delivery {
    pub score: usize,
    pub helped: bool,
    pub earlier_best: Option<Arc<Best>>,
    /// It delivers the campaign's last level, or the last one that was still to do.
    pub ends_campaign: bool,
    earlier_par: Par,
}

/// How a delivery stands against par, which the solver may still be finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AgainstPar {
    /// It beat this score, which was the best known.
    Beat(usize),
    Par,
    ShortOfPar(usize),
    BestKnown,
    ShortOfBestKnown(usize),
}

impl Attempt {
    /// Runs the board. A delivery is saved at once, so that quitting in mid-run costs nothing.
    pub fn open_valve(&mut self) -> Option<Delivery> {
        self.hint = None;
        let solution = self.level().verify(self.puzzle.board().clone())?;
        let (score, helped, board) =
            (solution.score(), self.puzzle.helped(), solution.board().clone());
        let (earlier_best, earlier_par) = (self.best(), self.par());
        self.par.offer(solution);
        self.offer_best(Best { score, par: score, par_is_proven: false, helped, board });
        if let Some(date) = self.origin().and_then(Origin::daily) {
            self.progress.add_daily(date, self.par().stars(score));
        }
        if Some(score) >= self.par().score() {
            self.move_bookmark_on();
        }
        let ends_campaign = self.ends_campaign(earlier_best.is_none());
        Some(Delivery { score, helped, earlier_best, ends_campaign, earlier_par })
    }

    pub fn against_par(&self, delivery: &Delivery) -> AgainstPar {
        let score = delivery.score;
        match (delivery.earlier_par.score(), self.par()) {
            (Some(earlier), now) if score > earlier && now.score() == Some(score) => {
                AgainstPar::Beat(earlier)
            }
            (_, Par::Proven(par)) if score >= par => AgainstPar::Par,
            (_, Par::Proven(par)) => AgainstPar::ShortOfPar(par - score),
            (_, Par::BestKnown(best)) if score < best => AgainstPar::ShortOfBestKnown(best - score),
            _ => AgainstPar::BestKnown,
        }
    }

    /// The days in a row up to this one, if this is a daily puzzle.
    pub fn streak(&self) -> Option<usize> {
        self.origin()?.daily().map(|date| self.progress.streak(date))
    }

    /// Par has been reached, so Continue has something better to offer.
    fn move_bookmark_on(&self) {
        let Some(origin) = self.origin() else { return };
        if let Some(next) = origin.campaign().and_then(|listing| listing.next()) {
            self.progress.set_bookmark(Some((&Origin::Listed(next.clone()), next.setup())));
        } else if origin.daily().is_some() {
            self.progress.set_bookmark(None);
        }
    }

    fn ends_campaign(&self, is_first_delivery: bool) -> bool {
        let Some(origin) = self.origin() else { return false };
        origin.campaign().is_some_and(|listing| {
            let chapters = listing.catalog.chapters();
            let mut stars = chapters.flat_map(|pack| self.progress.stars_in(pack));
            origin.next().is_none_or(|next| next.campaign().is_none())
                || (is_first_delivery && stars.all(|stars| stars > 0))
        })
    }
}
