//! The shapes on a board, as SVG path data.

use std::collections::{BTreeMap, HashSet};

use crate::rules::{Board, Cell, Flow, Pipe, Pos, Side};

/// The side of a cell, in the picture's units.
pub const CELL: usize = 20;
pub const HALF: usize = CELL / 2;

pub fn centre(at: Pos) -> (usize, usize) {
    (at.col * CELL + HALF, at.row * CELL + HALF)
}

/// Every pipe, inlet and outlet at a place that is `wanted`. Those that join are one line, so
/// that no seams show.
pub fn pipes(board: &Board, wanted: &dyn Fn(Pos) -> bool) -> String {
    let onward = |at, side| board.neighbour_facing(at, side).filter(|&next| wanted(next));
    let openings = board.cells().filter(|&(at, _)| wanted(at));
    let mut openings: Vec<(Pos, Side)> = openings
        .flat_map(|(at, cell)| Side::in_mask(cell.openings()).map(move |side| (at, side)))
        .collect();
    // Loose ends first, which leaves only rings to be started in the middle.
    openings.sort_by_cached_key(|&(at, side)| onward(at, side).is_some());

    let mut drawn = HashSet::new();
    let mut path = String::new();
    for (mut at, entry) in openings {
        let mut pen = Pen::new(at, entry, true);
        while drawn.insert((at, pen.heading.opposite())) && pen.pass(board.get(at)) {
            drawn.insert((at, pen.heading));
            let Some(next) = onward(at, pen.heading) else { break };
            at = next;
        }
        path += &pen.finish();
    }
    path
}

/// When a front sets out and how far it goes, in half cells, and how often it turns.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Journey {
    pub colour: &'static str,
    pub start: usize,
    pub length: usize,
    bends: usize,
}

/// The way of each front, from the inlet or a cross until it meets water, leaks or is outrun.
/// Fronts on like journeys are kept together, since one element can animate them all.
pub fn streams(
    board: &Board,
    flow: &Flow,
    colour_at: impl Fn(Pos) -> &'static str,
) -> BTreeMap<Journey, Vec<String>> {
    let is_cross = |at: &Pos| board.get(*at) == Cell::Pipe(Pipe::Cross);
    let mut streams = BTreeMap::<_, Vec<_>>::new();
    for source in flow.pipes().filter(is_cross).chain([board.inlet()]) {
        let start = flow.wetted_on(source).unwrap_or(0);
        let tick_beyond = |at, side| flow.wetted_on(board.neighbour_facing(at, side)?);
        let is_exit = |&side: &Side| tick_beyond(source, side).is_none_or(|tick| tick > start);
        for side in Side::in_mask(board.get(source).openings()).filter(is_exit) {
            let (mut at, mut pen) = (source, Pen::new(source, side, false));
            pen.straight(1);
            while let Some(next) = board.neighbour_facing(at, pen.heading)
                && flow.wetted_on(next) > flow.wetted_on(at)
            {
                at = next;
                if is_cross(&at) || at == board.outlet() {
                    pen.straight(1);
                    break;
                }
                pen.pass(board.get(at));
            }
            let journey = Journey {
                colour: colour_at(at),
                start: 2 * start,
                length: pen.length,
                bends: pen.bends,
            };
            streams.entry(journey).or_default().push(pen.finish());
        }
    }
    streams
}

/// The squares of `size` cells a side whose top left cells are at `corners`, given row by row.
pub fn squares(corners: &[Pos], size: usize) -> String {
    let runs = corners.chunk_by(|left, right| *right == Pos::new(left.row, left.col + size));
    runs.map(|run| {
        let (x, y, height) = (run[0].col * CELL, run[0].row * CELL, size * CELL);
        format!("M{x} {y}h{}v{height}H{x}z", run.len() * height)
    })
    .collect()
}

/// Draws along the middle of pipes.
struct Pen {
    path: String,
    heading: Side,
    /// Half cells gone straight on and not yet written.
    pending: usize,
    length: usize,
    bends: usize,
}

impl Pen {
    /// On the `side` of a cell and facing in if `entering`, or else in its middle and facing out.
    fn new(at: Pos, side: Side, entering: bool) -> Pen {
        let ((x, y), (right, down)) = (centre(at), offset(side, usize::from(entering)));
        let path = format!("M{} {}", x as isize + right, y as isize + down);
        let heading = if entering { side.opposite() } else { side };
        Pen { path, heading, pending: 0, length: 0, bends: 0 }
    }

    fn straight(&mut self, halves: usize) {
        self.pending += halves;
        self.length += halves;
    }

    /// Goes through the cell ahead and says so, or stops in its middle if it is an end.
    fn pass(&mut self, cell: Cell) -> bool {
        let entry = self.heading.opposite();
        match Side::in_mask(cell.openings()).find(|&side| side != entry) {
            None => self.straight(1),
            Some(_) if cell.opens(self.heading) => self.straight(2),
            Some(exit) => {
                self.flush();
                let ((x, y), (right, down)) = (offset(self.heading, 1), offset(exit, 1));
                let clockwise = u8::from(exit == self.heading.clockwise());
                self.path += &format!("a{HALF} {HALF} 0 0 {clockwise} {} {}", x + right, y + down);
                self.heading = exit;
                self.length += 2;
                self.bends += 1;
            }
        }
        !cell.is_end()
    }

    fn flush(&mut self) {
        match offset(self.heading, std::mem::take(&mut self.pending)) {
            (0, 0) => {}
            (right, 0) => self.path += &format!("h{right}"),
            (_, down) => self.path += &format!("v{down}"),
        }
    }

    /// The path, or nothing if the pen never moved.
    fn finish(mut self) -> String {
        self.flush();
        if self.length == 0 { String::new() } else { self.path }
    }
}

/// How far right and down it is to go `halves` half cells toward `side`.
fn offset(side: Side, halves: usize) -> (isize, isize) {
    let far = (halves * HALF) as isize;
    [(far, 0), (0, far), (-far, 0), (0, -far)][side as usize]
}
