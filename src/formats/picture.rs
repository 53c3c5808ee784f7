//! A board and its water as text, for a chat or a bug report. Wet pipes are heavy.

use itertools::Itertools;

use super::judge;
use crate::rules::{Board, Flow, Pos};
use crate::words::counted;

/// In the order of [`crate::rules::Pipe::ALL`].
pub const WET: [char; 7] = ['━', '┃', '┏', '┓', '┛', '┗', '╋'];
const MOST_SPILLS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Numbering {
    Ticks,
    Codes,
}

impl Numbering {
    /// The number that a cell shows once `tick` has run.
    pub(super) fn number(self, board: &Board, flow: &Flow, tick: usize, at: Pos) -> Option<usize> {
        match self {
            Numbering::Ticks => flow.wetted_on(at).filter(|&wetted| wetted <= tick),
            Numbering::Codes => Some(judge::code_of(board.get(at).code()).into()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PictureOptions {
    /// `None` for the end of the run.
    pub tick: Option<usize>,
    pub labels: Option<Numbering>,
    pub colour: bool,
}

/// The board, with its labels in a grid beside it, and then how the run stands.
pub fn write(board: &Board, options: PictureOptions) -> String {
    let flow = Flow::run(board);
    let tick = options.tick.map_or(flow.tick(), |tick| tick.min(flow.tick()));
    let digits = if options.labels == Some(Numbering::Ticks) { tick.to_string().len() } else { 2 };
    let glyph = |at: Pos| {
        let (cell, is_wet) = (board.get(at), flow.is_wet_by(at, tick));
        let glyph = cell.pipe().filter(|_| is_wet).map_or(cell.glyph(), |pipe| pipe.pick(WET));
        if options.colour && is_wet { format!("\x1b[36m{glyph}\x1b[0m") } else { glyph.to_string() }
    };
    let mut text = String::new();
    for row in 0..board.height() {
        let cells = || (0..board.width()).map(|col| Pos::new(row, col));
        text += &cells().map(glyph).join(" ");
        if let Some(labels) = options.labels {
            let label = |at| {
                labels
                    .number(board, &flow, tick, at)
                    .map_or(".".to_owned(), |number| number.to_string())
            };
            text += "   ";
            text.extend(cells().map(|at| format!(" {:>digits$}", label(at))));
        }
        text.push('\n');
    }
    text + &standing(&flow, tick)
}

fn standing(flow: &Flow, tick: usize) -> String {
    let wet = counted(flow.score_at(tick), "wet pipe");
    if tick < flow.tick() {
        return format!("Tick {tick} of {}: {wet}.\n", flow.tick());
    }
    let ending = ending(flow);
    let spills: String =
        flow.spills().iter().take(MOST_SPILLS).map(|spill| format!("  {spill}\n")).collect();
    format!("{ending} on tick {tick}: {wet}.\n{spills}")
}

pub(super) fn ending(flow: &Flow) -> &'static str {
    if flow.delivered() { "Delivered" } else { "Spilled" }
}
