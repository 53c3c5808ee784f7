//! The sentences that count ticks.

use super::Name;
use super::counts::shade;
use crate::reasoner::evidence::{Evidence, barred_ways};
use crate::reasoner::facts::Facts;
use crate::reasoner::graph::Walk;
use crate::reasoner::windows::{Bound, Count};
use crate::rules::Side;
use crate::words::{counted, in_words};

/// Puts the counts of some evidence into words.
pub struct Times<'a> {
    pub evidence: &'a Evidence,
    pub facts: &'a Facts,
}

fn when(count: &Count) -> String {
    match (count.bound, count.ticks()) {
        (Bound::Least, 0) => "by OUT's tick".to_owned(),
        (Bound::Least, least) => format!("at least {} before OUT", counted(least as usize, "tick")),
        (Bound::Most, ..0) => "after the run has ended".to_owned(),
        (Bound::Most, 0) => "no sooner than OUT".to_owned(),
        (Bound::Most, most) => format!("at most {} before OUT", counted(most as usize, "tick")),
    }
}

impl Times<'_> {
    fn name(&self, cell: usize) -> Name<'_> {
        Name(cell, &self.facts.grid)
    }

    /// Where a count comes from, as a clause that can follow it.
    fn because(&self, count: &Count) -> String {
        let ((origin, ticks), way) = (count.origin(), &count.way);
        let (is_outlet, name) = (origin == self.facts.grid.outlet, self.name(origin));
        let is_rising = |pair: &[(usize, i32)]| pair[0].1 < pair[1].1;
        let rising = way.windows(2).take_while(|pair| is_rising(pair)).count();
        let (own, other) = (shade(0, self.facts), shade(1, self.facts));
        let goal = match ticks {
            1.. => format!("{name}, a {other} cell, which can't fill on {own} OUT's own tick"),
            _ => name.to_string(),
        };
        let leak = if ticks == 0 {
            format!(", a {own} cell, which fills with {own} OUT")
        } else {
            String::new()
        };
        let walk = Walk::from_inlet(self.facts);
        let leads_there =
            |(door, region)| door == way[rising].0 && walk.region(region).contains(&origin);
        let is_door = way[rising].0 == origin || walk.doors().any(leads_there);
        match (count.bound, way.len()) {
            (_, 1) if is_outlet => String::new(),
            (Bound::Least, 1) if ticks == 0 => String::new(),
            (Bound::Least, 1) => format!(", as it is {other} and OUT is {own}"),
            (Bound::Most, 1) if ticks == 0 => format!(", as it leaks and is {own}, like OUT"),
            (Bound::Most, 1) => ", as it leaks".to_owned(),
            (Bound::Most, _) if is_outlet => ", counting from OUT".to_owned(),
            (Bound::Most, _) => format!(", counting from the leak at {name}{leak}"),
            _ if way[rising..].windows(2).any(is_rising) => format!(", counting from {goal}"),
            _ if rising == 0 && is_door => format!(", as water must pass it on the way to {goal}"),
            _ if rising == 0 => format!(", as only the numbered way is in time to feed {goal}"),
            _ => {
                let (joins, fork) = (counted(rising, "join"), self.name(way[rising].0));
                match is_door {
                    true => format!(
                        ", as it is {joins} from {fork}, which water must pass on the way to {goal}"
                    ),
                    false => format!(
                        ", as it is {joins} from {fork}, and only the numbered way from there is \
                         in time to feed {goal}"
                    ),
                }
            }
        }
    }

    /// When `cell` fills, by one end of its window, and why.
    fn time(&self, bound: Bound, cell: usize) -> String {
        self.evidence
            .count(bound, cell)
            .map(|count| when(count) + &self.because(count))
            .unwrap_or_default()
    }

    fn fills(&self, bound: Bound, cell: usize) -> String {
        let verb = if self.facts.is_wet(cell) { "fills" } else { "would fill" };
        format!("{} {verb} {}", self.name(cell), self.time(bound, cell))
    }

    /// `told` are all the cells that are too early.
    pub fn too_early(&self, told: &[usize]) -> String {
        let others: Vec<_> = told
            .iter()
            .filter(|&&cell| cell != self.evidence.subject)
            .map(|&cell| self.name(cell))
            .collect();
        let company = match others.len() {
            0 => String::new(),
            1 => format!(", and so is {}", others[0]),
            2..=3 => format!(", and so are {}", in_words(&others)),
            more => format!(", and so are {more} more lit cells"),
        };
        format!(
            "{}. That is too early to leak{company}.",
            self.fills(Bound::Least, self.evidence.subject)
        )
    }

    pub fn mistimed_end(
        &self,
        (door, side): (usize, Side),
        has_company: bool,
        is_early: bool,
    ) -> String {
        let (bound, fate) = match is_early {
            true => (Bound::Least, "leak too early"),
            false => (Bound::Most, "fill after the run has ended"),
        };
        let place = if has_company {
            "any lit cell".to_owned()
        } else {
            self.name(self.evidence.subject).to_string()
        };
        format!(
            "{}. If the corridor to its {side} stopped at {place}, that dead end would {fate}. \
             So {}.",
            self.fills(bound, door),
            if has_company { "each joins the next" } else { "the corridor goes on" }
        )
    }

    pub fn ends_too_soon(&self, cell: usize) -> String {
        let way = self
            .evidence
            .count(Bound::Least, self.facts.grid.outlet)
            .map_or(&[][..], |count| &count.way);
        let joins = way.windows(2).take_while(|pair| pair[0].1 < pair[1].1).count();
        let Some(&(fork, ticks)) = way.get(joins) else { return String::new() };
        format!(
            "OUT is only {} on from {}, whose water needs {} to wet {}. So the run ends too soon.",
            counted(joins, "join"),
            self.name(fork),
            counted(ticks as usize, "tick"),
            self.name(cell)
        )
    }

    pub fn never_filled(&self, cell: usize) -> String {
        let (windows, name) = (self.facts.windows(), self.name(cell));
        let (least, most) = (self.time(Bound::Least, cell), self.time(Bound::Most, cell));
        let claim = if windows.is_unfed(cell) {
            format!("{}. No neighbour can feed it{}.", self.own_time(cell), self.rivals(cell, None))
        } else if windows.most(cell) < 0 {
            format!("By its quickest way, {name} would fill {most}.")
        } else {
            format!("{name} would have to fill {least}, and yet {most}.")
        };
        claim + &self.barred(cell, None)
    }

    fn barred(&self, cell: usize, feeder: Option<usize>) -> String {
        let sentence = |[early, late]: [Count; 2]| {
            let [one, other, end] =
                [early.cell(), late.cell(), late.origin().0].map(|it| self.name(it));
            let source = match late.way.len() {
                1 => "leaks".to_owned(),
                cells => format!(
                    "is {} from {}",
                    counted(cells - 1, "join"),
                    self.source(&late).unwrap_or(end.to_string())
                ),
            };
            format!(" {one} fills {}, too early to join {other}, which {source}.", when(&early))
        };
        barred_ways(cell, feeder, self.facts).into_iter().map(sentence).collect()
    }

    /// The leak that a count of the most ticks starts from, unless it starts from the outlet.
    fn source(&self, count: &Count) -> Option<String> {
        let end = Some(count.origin().0).filter(|&end| end != self.facts.grid.outlet)?;
        Some(format!("the leak at {}", self.name(end)))
    }

    fn own_time(&self, cell: usize) -> String {
        let counts = [Bound::Least, Bound::Most].map(|bound| self.evidence.count(bound, cell));
        match counts.map(|count| count.map(when)) {
            [None, None] => format!("{} needs water", self.name(cell)),
            [Some(_), None] => self.fills(Bound::Least, cell),
            [None, Some(_)] => self.fills(Bound::Most, cell),
            [Some(least), Some(most)] => format!("{} fills {least} and {most}", self.name(cell)),
        }
    }

    /// Why each neighbour but `feeder` can't feed `cell`, as a list after a colon.
    fn rivals(&self, cell: usize, feeder: Option<usize>) -> String {
        let windows = self.facts.windows();
        let mistimed = |rival, to| {
            let count = self.evidence.count(windows.mismatch(rival, to)?[1], rival)?;
            let (name, when) = (self.name(rival), when(count));
            Some(match (count.bound, self.source(count)) {
                (Bound::Least, _) => format!("{name} is too early, {when}"),
                (Bound::Most, Some(leak)) => format!("{name} is too late, {when}, by {leak}"),
                (Bound::Most, None) => format!("{name} is too late, {when}"),
            })
        };
        let why = |(_, rival)| match mistimed(rival, cell) {
            Some(why) => why,
            None if rival == self.facts.grid.outlet => "OUT feeds nothing".to_owned(),
            None if windows.is_downstream(rival, cell) => {
                let others = self.facts.ways(rival).filter(|&(_, next)| next != cell);
                let whys: Vec<_> = others.filter_map(|(_, next)| mistimed(next, rival)).collect();
                let since = if whys.is_empty() {
                    String::new()
                } else {
                    format!(", as {}", in_words(&whys))
                };
                format!("{} gets its water from it{since}", self.name(rival))
            }
            None => format!("{} gets no water in time", self.name(rival)),
        };
        let whys: Vec<_> =
            self.facts.ways(cell).filter(|&(_, next)| Some(next) != feeder).map(why).collect();
        if whys.is_empty() { String::new() } else { format!(": {}", whys.join("; ")) }
    }

    pub fn only_feeder(&self, cell: usize, feeder: usize) -> String {
        format!(
            "{}. Only {} can feed it{}.{}",
            self.own_time(cell),
            self.name(feeder),
            self.rivals(cell, Some(feeder)),
            self.barred(cell, Some(feeder))
        )
    }

    pub fn out_of_step(&self, early: usize, late: usize) -> String {
        let (early, late) = (self.fills(Bound::Least, early), self.fills(Bound::Most, late));
        format!("{early}. {late}. Joined cells are one tick apart, so these don't join.")
    }
}
