//! What opening the valve would do to the board as it stands.

use super::Work;
use crate::game::Par;
use crate::rules::two_star_score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// No pipes lead from the inlet to the outlet.
    Unjoined,
    /// They do, but a leak ends the run first, on this tick.
    Spills(usize),
    /// It delivers, as it did before the player touched it.
    AsGiven,
    /// With so many stars, if anything is known of par.
    Delivers(Option<u8>, Option<NextStar>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextStar {
    pub more_pipes: usize,
    pub stars: u8,
}

impl Outlook {
    pub fn of(work: &Work, par: Par) -> Outlook {
        let (flow, score) = (work.flow(), work.flow().score());
        if flow.delivered() && work.is_as_given() {
            Outlook::AsGiven
        } else if flow.delivered() {
            let steps = par.score().into_iter().flat_map(|par| [two_star_score(par), par]);
            let next = steps.filter(|&step| step > score).min();
            Outlook::Delivers(
                par.score().map(|_| par.stars(score)),
                next.map(|step| NextStar { more_pipes: step - score, stars: par.stars(step) }),
            )
        } else if work.race().outlet_tick().is_some() {
            Outlook::Spills(flow.tick())
        } else {
            Outlook::Unjoined
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::play::work::tests::work;
    use crate::rules::testing::board;

    fn outlook(laid: &str, par: Par) -> Outlook {
        let mut work = work(&board(laid).without_pipes().to_string(), &[]);
        work.adopt(&board(laid));
        Outlook::of(&work, par)
    }

    #[test]
    fn a_line_to_the_outlet_is_no_delivery_if_a_leak_comes_first() {
        assert_eq!(outlook("> ─ . W", Par::Proven(2)), Outlook::Unjoined);
        assert_eq!(outlook("> ┼ ─ ─ W", Par::Proven(3)), Outlook::Spills(2));
    }

    #[test]
    fn the_next_star_is_the_nearest_score_that_earns_more() {
        let next = |more_pipes, stars| Some(NextStar { more_pipes, stars });
        for (par, expected) in [
            (Par::Proven(10), Outlook::Delivers(Some(1), next(6, 2))),
            // Four fifths of 4, rounded up, is 4: no score earns two stars.
            (Par::Proven(4), Outlook::Delivers(Some(1), next(2, 3))),
            (Par::Proven(2), Outlook::Delivers(Some(3), None)),
            (Par::Unknown, Outlook::Delivers(None, None)),
        ] {
            assert_eq!(outlook("> ─ ─ W", par), expected);
        }
    }
}
