//! A level as the solver sees it: the cells that water can reach, and the ways between them.

use super::stop::StopSignal;
use crate::rules::{Board, Breach, Cell, Flow, Level, Pipe, PipeKind, Side, Solution};

/// Cells are numbered as by [`crate::rules::Board::index`].
pub struct LevelGraph<'a> {
    pub level: &'a Level,
    pub stop: StopSignal<'a>,
    pub inlet: usize,
    pub outlet: usize,
    /// The cells that water could reach, the ends too, the nearest to the inlet first.
    pub cells: Vec<usize>,
    /// For each of those, the first tick on which water could get there.
    pub soonest: Vec<u32>,
    /// For each cell, the mask of sides through which it could be joined to a neighbour.
    ways: Vec<u8>,
    /// How many of the reachable cells are free, and how many hold a fixed cross.
    free: usize,
    fixed_crosses: usize,
}

impl<'a> LevelGraph<'a> {
    /// Surveys the level, unless it is stopped first.
    pub fn new(level: &'a Level, stop: &'a dyn Fn() -> bool) -> Option<LevelGraph<'a>> {
        let board = &level.board;
        let inlet = board.index(board.inlet());
        let mut graph = LevelGraph {
            level,
            stop: StopSignal::new(stop),
            inlet,
            outlet: board.index(board.outlet()),
            cells: vec![inlet],
            soonest: vec![0],
            ways: vec![0; board.codes().len()],
            free: 0,
            fixed_crosses: 0,
        };
        let may_open = |at, side| level.can_change(at) || level.start().get(at).opens(side);
        let mut done = 0;
        while let Some(&cell) = graph.cells.get(done) {
            if graph.stop.is_set_after_step() {
                return None;
            }
            graph.free += usize::from(graph.is_free(cell));
            graph.fixed_crosses += usize::from(graph.is_fixed_cross(cell));
            let at = board.pos(cell);
            for side in Side::ALL.into_iter().filter(|&side| may_open(at, side)) {
                let next =
                    board.neighbour(at, side).filter(|&next| may_open(next, side.opposite()));
                let Some(next) = next.map(|next| board.index(next)) else { continue };
                if graph.ways[next] == 0 {
                    graph.cells.push(next);
                    graph.soonest.push(graph.soonest[done] + 1);
                }
                graph.ways[cell] |= side.bit();
                graph.ways[next] |= side.opposite().bit();
            }
            done += 1;
        }
        Some(graph)
    }

    /// How many cells the board has, reachable or not.
    pub fn area(&self) -> usize {
        self.ways.len()
    }

    pub fn reaches_outlet(&self) -> bool {
        self.ways[self.outlet] != 0
    }

    /// Whether the player has a choice of what it holds.
    pub fn is_free(&self, cell: usize) -> bool {
        let level = self.level;
        level.board.codes()[cell] == Cell::Empty.code()
            && (!level.limits.is_turn() || level.can_change(level.board.pos(cell)))
    }

    pub fn is_fixed_cross(&self, cell: usize) -> bool {
        self.level.start().codes()[cell] == Pipe::Cross.openings() && !self.is_free(cell)
    }

    pub fn is_end(&self, cell: usize) -> bool {
        cell == self.inlet || cell == self.outlet
    }

    /// The reachable cells that hold a pipe or could, row by row.
    pub fn pipe_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.area()).filter(|&cell| self.ways[cell] != 0 && !self.is_end(cell))
    }

    /// The cell through `side`, which must not be the edge.
    pub fn step(&self, cell: usize, side: Side) -> usize {
        self.level.board.step(cell, side)
    }

    pub fn has_way(&self, cell: usize, side: Side) -> bool {
        self.ways[cell] & side.bit() != 0
    }

    /// The neighbours that `cell` could be joined to.
    pub fn ways(&self, cell: usize) -> impl Iterator<Item = (Side, usize)> {
        Side::in_mask(self.ways[cell]).map(move |side| (side, self.step(cell, side)))
    }

    /// The cell's colour on a checkerboard, as the fewest ticks that it can be ahead of the
    /// outlet: 0 or 1. Water changes colour on every tick.
    pub fn parity(&self, cell: usize) -> usize {
        let board = &self.level.board;
        board.pos(cell).distance(board.outlet()) % 2
    }

    /// The most crosses that can be wet, fixed ones too.
    pub fn most_crosses(&self) -> usize {
        self.fixed_crosses + self.supply(PipeKind::Cross)
    }

    /// The stock of a kind, if it could run out.
    pub fn limit(&self, kind: PipeKind) -> Option<usize> {
        self.level.stock[kind].filter(|&most| most < self.free && !self.level.limits.is_turn())
    }

    /// The most pipes of a kind that can be laid.
    fn supply(&self, kind: PipeKind) -> usize {
        let is_ruled_out = kind == PipeKind::Cross && self.level.limits.is_turn();
        if is_ruled_out { 0 } else { self.limit(kind).unwrap_or(self.free) }
    }

    /// A score that no board can beat. The outlet must be within reach.
    pub fn bound(&self) -> usize {
        let supply = PipeKind::ALL.into_iter().map(|kind| self.supply(kind)).sum();
        let most = self.cells.len() - 2 - self.free + self.free.min(supply);
        // A single front wets one pipe on each tick but the last, and the colours fix their parity.
        let is_out_of_step = self.most_crosses() == 0 && most % 2 == self.parity(self.inlet);
        most.saturating_sub(usize::from(is_out_of_step))
    }

    /// The level with these pipes on its free cells, if the flow finds that it delivers. Under
    /// limits, the cells that get none are left as they start.
    pub fn solution(&self, pipe_at: impl Fn(usize) -> Option<Pipe>) -> Option<Solution> {
        let level = self.level;
        let mut board = level.untouched().clone();
        for cell in self.pipe_cells().filter(|&cell| self.is_free(cell)) {
            pipe_at(cell).into_iter().for_each(|pipe| board.set(board.pos(cell), Cell::Pipe(pipe)));
        }
        within_stock(level, board, |cell| self.is_free(cell))
    }
}

/// `board` as a solution, without those of its dry pipes that the stock has no room for.
pub fn within_stock(
    level: &Level,
    mut board: Board,
    can_erase: impl Fn(usize) -> bool,
) -> Option<Solution> {
    while level.limits.changes().is_some()
        && !level.stock.is_unlimited()
        && let Err(Breach::OverStock(kind)) = level.check(&board)
    {
        let flow = Flow::run(&board);
        let (spare, _) = board.cells().find(|&(at, cell)| {
            cell.pipe().map(Pipe::kind) == Some(kind)
                && flow.wetted_on(at).is_none()
                && can_erase(board.index(at))
        })?;
        board.set(spare, Cell::Empty);
    }
    level.verify(board)
}
