//! The checkerboard: each join has one end on each colour, so the colours have as many ends.

use super::Found;
use super::counts::most_crosses;
use crate::reasoner::facts::{Fact, Facts, Pieces};
use crate::reasoner::reason::{ColourCount, Flaw, Reason};
use crate::rules::Shapes;

/// Dry cells, dead ends and crosses: the ways that a cell can differ from a plain pipe's two joins.
#[derive(Clone, Copy, Default, PartialEq)]
struct Oddities {
    dry: isize,
    tips: isize,
    crosses: isize,
}

impl Oddities {
    fn possible_in(shapes: Shapes) -> Oddities {
        let may_have = |joins| isize::from(shapes.may_be(Shapes::with_joins(joins)));
        Oddities { dry: may_have(0), tips: may_have(1), crosses: may_have(3).max(may_have(4)) }
    }

    fn plus(self, other: Oddities, times: isize) -> Oddities {
        Oddities {
            dry: self.dry + times * other.dry,
            tips: self.tips + times * other.tips,
            crosses: self.crosses + times * other.crosses,
        }
    }

    /// The most joins that this allowance can put the colour `own` ahead by.
    fn lead(self, own: Oddities, other: Oddities) -> isize {
        2 * self.crosses.min(own.crosses) + 2 * self.dry.min(other.dry) + self.tips.min(other.tips)
    }
}

/// The count, and what could still put it right.
#[derive(Clone, Copy)]
struct Balance {
    lead: isize,
    allowed: Oddities,
    /// By parity, how many cells could be odd in each way.
    room: [Oddities; 2],
}

impl Balance {
    fn can_even_out(self) -> bool {
        let [zero, one] = self.room;
        (-self.allowed.lead(zero, one)..=self.allowed.lead(one, zero)).contains(&self.lead)
    }

    /// Once a cell of `parity`, which could be `odd` in those ways, has so many `joins`.
    fn given(mut self, parity: usize, odd: Oddities, joins: usize) -> Balance {
        self.lead += sign(parity) * (joins as isize - 2);
        self.allowed = self.allowed.plus(Oddities::possible_in(Shapes::with_joins(joins)), -1);
        self.room[parity] = self.room[parity].plus(odd, -1);
        self
    }
}

fn sign(parity: usize) -> isize {
    1 - 2 * parity as isize
}

pub fn checkerboard(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (count, balance, open) = tally(facts);
    if !balance.can_even_out() {
        return Err(Flaw::Colours(count));
    }
    for (parity, joins) in (0..2).flat_map(|parity| (0..=4).map(move |joins| (parity, joins))) {
        let shapes = Shapes::with_joins(joins);
        let candidates = open.iter().filter(|&&(cell, _)| {
            facts.grid.parity(cell) == parity && facts.shapes(cell).may_be(shapes)
        });
        let is_ruled_out = |&&(_, odd): &&_| !balance.given(parity, odd, joins).can_even_out();
        let is_every_one = candidates.clone().all(|candidate| is_ruled_out(&candidate));
        for &(cell, _) in candidates.filter(is_ruled_out) {
            let only = (!is_every_one).then_some(cell);
            found.add(Reason::Colours { count, parity, joins, only }, [Fact::Is(cell, !shapes)]);
        }
    }
    Ok(())
}

/// The last is the cells whose number of joins is not known.
fn tally(facts: &Facts) -> (ColourCount, Balance, Vec<(usize, Oddities)>) {
    let crosses = most_crosses(facts) as isize;
    let tips = 2 * (crosses - Pieces::of(facts).loops as isize);
    let mut allowed = Oddities { dry: facts.grid.most_dry as isize, tips, crosses };
    let mut count =
        ColourCount { cells: [0; 2], lead: 0, has_odd_cells: false, is_one_stream: crosses == 0 };
    let (mut open, mut room) = (Vec::new(), [Oddities::default(); 2]);
    for cell in facts.cells() {
        let (shapes, parity) = (facts.shapes(cell), facts.grid.parity(cell));
        let (odd, is_end) = (Oddities::possible_in(shapes), facts.is_end(cell));
        let known = (0..=4).find(|&joins| shapes.must_be(Shapes::with_joins(joins)));
        count.cells[parity] += usize::from(!is_end && known != Some(0));
        count.lead += sign(parity) * known.unwrap_or(2) as isize;
        count.has_odd_cells |= !is_end && matches!(known, Some(1 | 3 | 4));
        if known.is_none() {
            room[parity] = room[parity].plus(odd, 1);
            open.push((cell, odd));
        } else if !is_end {
            allowed = allowed.plus(odd, -1);
        }
    }
    (count, Balance { lead: count.lead, allowed, room }, open)
}
