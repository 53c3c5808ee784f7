//! A finding in words: one claim, and what to try.

use super::{Fault, Finding, Lane};
use crate::reasoner::Named;
use crate::rules::{Board, EndTiming};
use crate::words::{counted, in_words};

impl Finding {
    pub fn title(&self) -> &'static str {
        match self.fault {
            Fault::Early(_) | Fault::Stuck { .. } => "Too early",
            Fault::Late(_) => "Too late",
            Fault::OutletShutOff | Fault::ShutOff { .. } => "Shut off",
            Fault::DeadEnds { .. } => "Dry dead ends",
            Fault::Pull => "Room for a pull",
            Fault::Colours { .. } => "Dark and light",
            Fault::Dry { .. } => "Dry cells",
            Fault::IdleCross => "An idle cross",
            Fault::Unjoined => "Not joined to OUT",
        }
    }

    /// Its cells are [`Named`].
    pub fn text(&self, board: &Board) -> String {
        let names: Vec<_> = self.cells.iter().take(5).map(|&at| Named(at, board)).collect();
        let (count, is_one) = (self.cells.len(), self.cells.len() == 1);
        let cells = if count > 4 { format!("{count} tinted cells") } else { in_words(&names) };
        let (are, them) = if is_one { ("is", "it") } else { ("are", "them") };
        let pipes_off = |lane: Lane| lane.end.timing.map_or(0, EndTiming::pipes_off);
        let race = |lane: Lane| {
            format!(
                "From the cross at {}, OUT is {} away",
                Named(lane.cross, board),
                lane.to_outlet
            )
        };
        match self.fault {
            Fault::Early(Lane { to_end: 0, to_outlet, .. }) => format!(
                "The cross at {cells} leaks, and OUT is still {to_outlet} away. Give each open \
                 side an arm, or lay a plain pipe."
            ),
            Fault::Early(lane) => format!(
                "{} and the leak {cells} only {}. To end there it needs {} more, \
                 as arms change by twos. Give it cells of a longer arm{}.",
                race(lane),
                lane.to_end,
                pipes_off(lane),
                if lane.can_move_cross { ", or move the cross nearer OUT" } else { "" }
            ),
            Fault::Late(lane) => format!(
                "{} but the stream to {} is {}. To end there it needs {} fewer, \
                 as arms change by twos. Give its cells to a shorter arm{}.",
                race(lane),
                names[0],
                lane.to_end,
                pipes_off(lane),
                if lane.can_move_cross { ", or move the cross away from OUT" } else { "" }
            ),
            Fault::Stuck { tick, outlet } => format!(
                "The stream at {cells} can go no further, and leaks after tick {tick}. No way to \
                 OUT takes fewer than {outlet}. Send it another way."
            ),
            Fault::OutletShutOff => {
                "Your pipes leave the water no way to OUT. Take some back.".to_owned()
            }
            Fault::ShutOff { spare } => format!(
                "Your pipes shut off {cells}, and par leaves {} dry. Open a way to {them}.",
                if spare == 0 { "no cell".to_owned() } else { format!("only {spare}") }
            ),
            Fault::DeadEnds { needed, laid, left } => {
                let crosses = counted(needed, "cross");
                let supply = match left.map(|left| laid + left) {
                    Some(all) if all < needed => format!(
                        "That takes {crosses}, which is {} too many. Leave {them} a second way",
                        needed - all
                    ),
                    _ if laid == 0 => format!("That takes {crosses}, and you have laid none"),
                    _ if laid < needed => format!("That takes {crosses}, and you have laid {laid}"),
                    _ => "Move the end of a stream there, or open a loop to get two more ends"
                        .to_owned(),
                };
                let ends = if is_one { "a dead end" } else { "dead ends" };
                format!(
                    "{cells} {are} {ends}, and still dry. Only a stream that ends in a leak there \
                     can wet {them}. {supply}."
                )
            }
            Fault::Pull => {
                format!("{cells} are dry, and lie beside your line. Pull it through them.")
            }
            Fault::Colours { dark, light, most, needs } => format!(
                "{dark} dark and {light} light cells are dry. One line takes the colours by turns, \
                 so it can add just {most}, and par needs {needs}. Try a cross, or another way."
            ),
            Fault::Dry { needs } => format!(
                "{cells} {are} dry, and par needs {needs} more. Reroute the pipes beside {them}{}.",
                if needs % 2 == 1 {
                    ": a detour adds pipes only in twos, so move the end of a stream"
                } else {
                    ""
                }
            ),
            Fault::IdleCross => format!(
                "The cross at {cells} gains nothing: a plain pipe would do. Use it where the water \
                 can split."
            ),
            Fault::Unjoined => format!("The water stops at {cells}, and no pipes lead on to OUT."),
        }
    }
}
