//! The rules of a delivered run, as clauses.
//!
//! Two cells are *joined* when water runs from one into the other. A cell is *late* when it is
//! wetted on the last tick or the one before, and only then may it have an opening that is not a
//! join. Every wet cell is fed by a join and [`Ticks`] keeps the timing consistent, so the joins
//! lead back to the inlet and each cell is wetted on just the tick that the flow would give it.

mod count;
mod countdown;
mod reach;
mod ticks;

use self::count::Counter;
use self::reach::Reach;
use self::ticks::Ticks;
use super::graph::LevelGraph;
use super::sat::{Conflict, Lit, Sat, Satisfiability, Theory, Trail};
use crate::rules::{Board, Flow, Pipe, PipeKind, Side, Solution};

/// The most reachable cells that a model is built for.
const MAX_CELLS: usize = 64 * 64;

/// What is to be decided about one cell. Arrays go by [`Side`] or by [`PipeKind`].
#[derive(Clone, Copy)]
struct Unknowns {
    wet: Lit,
    late: Lit,
    kinds: [Lit; 3],
    joins: [Lit; 4],
    ins: [Lit; 4],
    outs: [Lit; 4],
}

impl Unknowns {
    const DRY: Unknowns = Unknowns {
        wet: Lit::FALSE,
        late: Lit::FALSE,
        kinds: [Lit::FALSE; 3],
        joins: [Lit::FALSE; 4],
        ins: [Lit::FALSE; 4],
        outs: [Lit::FALSE; 4],
    };
}

/// What is known about water beyond the clauses.
#[derive(Clone)]
struct FlowTheory {
    ticks: Ticks,
    reach: Reach,
}

impl Theory for FlowTheory {
    fn assert(&mut self, lit: Lit, place: usize, trail: &mut Trail) -> Result<(), Conflict> {
        self.reach.notice(lit);
        self.ticks.assert(lit, place, trail)
    }

    fn check(&mut self, trail: &Trail) -> Result<(), Conflict> {
        self.reach.check(trail)
    }

    fn retract(&mut self, place: usize) {
        self.ticks.retract(place);
    }

    fn explain(&self, lit: Lit, reasons: &mut Vec<Lit>) {
        self.ticks.explain(lit, reasons);
    }
}

#[derive(Clone)]
pub struct Model<'a> {
    graph: &'a LevelGraph<'a>,
    sat: Sat<FlowTheory>,
    /// For each reachable cell, its place in [`LevelGraph::cells`] and in `unknowns`.
    places: Vec<usize>,
    unknowns: Vec<Unknowns>,
    /// Counts of the dry cells: of each colour, and of both. They are built when first needed.
    dry: [Option<Counter>; 3],
    has_limits: bool,
}

impl<'a> Model<'a> {
    /// Every delivered run, whatever its stock and its score: see [`Model::demand`] for those.
    /// There is none if the level is too large, or the search is stopped.
    pub fn new(graph: &'a LevelGraph<'a>) -> Option<Model<'a>> {
        let count = Some(graph.cells.len()).filter(|&count| count <= MAX_CELLS)?;
        let mut places = vec![0; graph.area()];
        graph.cells.iter().enumerate().for_each(|(place, &cell)| places[cell] = place);
        let (inlet, outlet) = (places[graph.inlet], places[graph.outlet]);
        let water =
            FlowTheory { ticks: Ticks::new(count, inlet, outlet), reach: Reach::new(count, inlet) };
        let unknowns = vec![Unknowns::DRY; count];
        let mut model = Model {
            graph,
            sat: Sat::new(water),
            places,
            unknowns,
            dry: Default::default(),
            has_limits: false,
        };
        model.for_each_cell(Model::add_joins)?;
        model.for_each_cell(Model::add_pipe)?;
        model.for_each_cell(Model::add_timing)?;
        for (place, &soonest) in graph.soonest.iter().enumerate() {
            model.sat.theory.ticks.add_duration(model.unknowns[place].wet, soonest);
        }
        Some(model)
    }

    /// Every run within the stock that scores `score` or more.
    pub fn of_all_runs(graph: &'a LevelGraph<'a>, score: usize) -> Option<Model<'a>> {
        let mut model = Model::new(graph)?;
        model.add_countdown(1)?;
        model.demand(score).map(|()| model)
    }

    fn at(&self, cell: usize) -> Unknowns {
        self.unknowns[self.places[cell]]
    }

    fn at_mut(&mut self, cell: usize) -> &mut Unknowns {
        &mut self.unknowns[self.places[cell]]
    }

    /// Adds something for each reachable cell, unless the search is stopped.
    fn for_each_cell(&mut self, mut add: impl FnMut(&mut Self, usize)) -> Option<()> {
        let graph = self.graph;
        graph
            .cells
            .iter()
            .try_for_each(|&cell| (!graph.stop.is_set_after_step()).then(|| add(self, cell)))
    }

    fn add_joins(&mut self, cell: usize) {
        for (side, next) in self.graph.ways(cell).filter(|&(_, next)| next > cell) {
            let [join, forth, back] = [(); 3].map(|()| self.sat.variable());
            self.sat.require([!join, forth, back]);
            self.sat.require([!forth, !back]);
            for (from, side, to, runs) in
                [(cell, side, next, forth), (next, side.opposite(), cell, back)]
            {
                self.sat.require([!runs, join]);
                self.at_mut(from).joins[side as usize] = join;
                self.at_mut(from).outs[side as usize] = runs;
                self.at_mut(to).ins[side.opposite() as usize] = runs;
                let (from, to) = (self.places[from], self.places[to]);
                self.sat.theory.ticks.add_step(runs, from, to);
                self.sat.theory.reach.add_step(runs, from, side, to);
            }
        }
    }

    fn add_pipe(&mut self, cell: usize) {
        let Unknowns { joins, ins, outs, .. } = self.at(cell);
        if self.graph.is_end(cell) {
            self.sat.require(if cell == self.graph.inlet { outs } else { ins });
            self.at_mut(cell).late = (cell == self.graph.outlet).into();
            return;
        }
        let sat = &mut self.sat;
        let (wet, late) = (sat.variable(), sat.variable());
        let (level, is_free) = (self.graph.level, self.graph.is_free(cell));
        let turning = level
            .start()
            .get(level.board.pos(cell))
            .pipe()
            .filter(|_| is_free && level.limits.is_turn());
        let cross = if is_free && turning.is_none() {
            sat.variable()
        } else {
            self.graph.is_fixed_cross(cell).into()
        };
        sat.prefer(wet);
        sat.theory.reach.add_cell(wet, self.places[cell]);
        sat.require([!late, wet]);
        sat.require(ins.into_iter().chain([!wet]));
        for [join, right, opposite, left] in turns(joins) {
            sat.require([!join, wet]);
            sat.require([cross, !join, !right, !opposite]);
            sat.require([late, !wet, !cross, join]);
            sat.require([late, !wet, right, opposite, left]);
        }
        // This follows from the rest, but only after the way in has been chosen.
        for [out, right, opposite, _] in turns(outs) {
            sat.require([cross, !out, !right]);
            sat.require([cross, !out, !opposite]);
        }
        let mut kinds = [!cross, !cross, cross];
        if let Some(pipe) = turning {
            kinds = PipeKind::ALL.map(|kind| if kind == pipe.kind() { wet } else { Lit::FALSE });
            add_shapes(sat, Unknowns { wet, late, kinds, joins, ins, outs });
        } else if is_free {
            sat.require([!cross, wet]);
            // Straights and elbows need telling apart only to be counted.
            if self.graph.limit(PipeKind::Straight).or(self.graph.limit(PipeKind::Elbow)).is_some()
            {
                kinds = [sat.variable(), sat.variable(), cross];
                add_shapes(sat, Unknowns { wet, late, kinds, joins, ins, outs });
            }
        }
        *self.at_mut(cell) = Unknowns { wet, late, kinds, joins, ins, outs };
    }

    fn add_timing(&mut self, cell: usize) {
        if self.graph.is_end(cell) {
            return;
        }
        let Unknowns { late, outs, .. } = self.at(cell);
        let parity = self.graph.parity(cell);
        self.sat.theory.ticks.add_deadline(late, self.places[cell], parity);
        for (side, next) in self.graph.ways(cell) {
            let (out, next_late) = (outs[side as usize], self.at(next).late);
            if parity == 0 {
                self.sat.require([!late, !out]);
            } else {
                self.sat.require([!out, !late, next_late]);
                self.sat.require([!out, late, !next_late]);
            }
        }
    }

    pub fn require_wet(&mut self, cell: usize) {
        self.sat.require([self.at(cell).wet]);
    }

    /// Requires one of these sides of cells to be a join, or not to be, as it says.
    pub fn require_any_edge(&mut self, edges: impl IntoIterator<Item = (usize, Side, bool)>) {
        let literal = |(cell, side, is_join): (usize, Side, bool)| {
            let is_way = self.graph.ways(cell).any(|(way, _)| way == side);
            if is_way { self.at(cell).joins[side as usize] } else { Lit::FALSE }.is(is_join)
        };
        let literals: Vec<_> = edges.into_iter().map(literal).collect();
        self.sat.require(literals);
    }

    /// Rules out the joins and the kinds of pipe that were just found.
    pub fn rule_out_last(&mut self) {
        let literals =
            self.unknowns.iter().flat_map(|cell| cell.joins.into_iter().chain(cell.kinds));
        let others: Vec<_> = literals.map(|lit| lit.is(!self.sat.holds(lit))).collect();
        self.sat.require(others);
    }

    /// Requires `cell` to hold `pipe`, or to be dry.
    pub fn require_pipe(&mut self, cell: usize, pipe: Pipe) {
        let keeps = self.keeps(cell, pipe);
        self.sat.require([keeps]);
    }

    /// A literal that holds only of boards on which `cell` can hold `pipe`, or is dry.
    fn keeps(&mut self, cell: usize, pipe: Pipe) -> Lit {
        if self.graph.ways(cell).next().is_none() {
            return Lit::TRUE;
        }
        let (keeps, Unknowns { wet, kinds, joins, .. }) = (self.sat.variable(), self.at(cell));
        let closed = Side::in_mask(!pipe.openings()).map(|side| !joins[side as usize]);
        for lit in closed.chain([kinds[pipe.kind() as usize]]) {
            self.sat.require([!keeps, !wet, lit]);
        }
        keeps
    }

    /// Lets no more than `most` wet cells hold something other than they do in `laid`.
    pub fn limit_changes(&mut self, laid: &Board, most: usize) -> Option<()> {
        let graph = self.graph;
        let changes = graph.pipe_cells().filter(|&cell| graph.is_free(cell)).map(|cell| match laid
            .get(laid.pos(cell))
            .pipe()
        {
            Some(pipe) => !self.keeps(cell, pipe),
            None => self.at(cell).wet,
        });
        let changes = changes.collect();
        self.at_most(most, changes).map(drop)
    }

    /// Rules out the runs that wet the same cells as `board` on the same ticks. Any other run wets
    /// other cells, or has water go from one cell to another that is not a tick later in `board`.
    pub fn rule_out(&mut self, board: &Board) {
        let flow = Flow::run(board);
        let tick = |cell| flow.wetted_on(board.pos(cell));
        let mut changes = Vec::new();
        for &cell in &self.graph.cells {
            let Unknowns { wet, outs, .. } = self.at(cell);
            changes.extend((!self.graph.is_end(cell)).then(|| wet.is(tick(cell).is_none())));
            let out_of_step = self
                .graph
                .ways(cell)
                .filter(|&(_, next)| tick(cell).is_some_and(|own| tick(next) != Some(own + 1)));
            changes.extend(out_of_step.map(|(side, _)| outs[side as usize]));
        }
        self.sat.require(changes);
    }

    /// Starts the search from `board`, and leaves no choice about the joins of `frozen` cells.
    pub fn follow(&mut self, board: &Board, frozen: impl Fn(usize) -> bool) {
        let flow = Flow::run(board);
        let tick = |cell| flow.wetted_on(board.pos(cell));
        for &cell in &self.graph.cells {
            let (at, Unknowns { late, kinds, joins, outs, .. }) = (board.pos(cell), self.at(cell));
            for kind in PipeKind::ALL {
                let is_kind = board.get(at).pipe().map(Pipe::kind) == Some(kind);
                self.sat.prefer(kinds[kind as usize].is(is_kind));
            }
            self.sat.prefer(late.is(flow.is_late(at)));
            for (side, next) in self.graph.ways(cell) {
                let is_joined = flow.joins(board, at, side);
                let join = joins[side as usize].is(is_joined);
                self.sat.prefer(join);
                self.sat.prefer(outs[side as usize].is(is_joined && tick(cell) < tick(next)));
                if frozen(cell) {
                    self.sat.require([join]);
                }
            }
        }
    }

    /// Searches with about so much `effort`, which counts the literals propagated.
    pub fn solve(&mut self, effort: u64) -> Satisfiability {
        self.sat.solve(effort, &|| self.graph.stop.is_set_after_step())
    }

    pub fn effort_spent(&self) -> u64 {
        self.sat.effort
    }

    /// The board that was just found. Where a late pipe can turn either way, it follows `liked`,
    /// or the start if changes are counted.
    pub fn solution(&self, liked: &Board) -> Option<Solution> {
        let level = self.graph.level;
        let liked = if level.limits.changes().is_some() { level.start() } else { liked };
        self.graph.solution(|cell| self.pipes(cell, liked).next())
    }

    /// The board that was just found, with late pipes turned away from wet neighbours that they
    /// don't join, where they can be.
    pub fn solution_apart(&self) -> Option<Solution> {
        let level = self.graph.level;
        self.graph.solution(|cell| {
            let faces_water = |pipe: &Pipe| {
                let is_loose = |side: Side| {
                    pipe.openings() & side.bit() != 0
                        && !self.sat.holds(self.at(cell).joins[side as usize])
                };
                let is_wet = |next| self.sat.holds(self.at(next).wet);
                self.graph.ways(cell).any(|(side, next)| is_loose(side) && is_wet(next))
            };
            let is_counted = level.limits.changes().is_some();
            self.pipes(cell, level.start()).min_by_key(|pipe| !is_counted && faces_water(pipe))
        })
    }

    /// The pipes that fit what was just found of `cell`, with that of `liked` first.
    fn pipes(&self, cell: usize, liked: &Board) -> impl Iterator<Item = Pipe> {
        let Unknowns { wet, kinds, joins, .. } = self.at(cell);
        let pipes = liked.get(liked.pos(cell)).pipe().into_iter().chain(Pipe::ALL);
        pipes.filter(move |pipe| {
            let mut closed = Side::in_mask(!pipe.openings());
            self.sat.holds(wet)
                && self.sat.holds(kinds[pipe.kind() as usize])
                && closed.all(|side| !self.sat.holds(joins[side as usize]))
        })
    }
}

/// Ties a free cell's straight and elbow to its joins. A late cell's joins may allow either.
fn add_shapes(sat: &mut Sat<FlowTheory>, cell: Unknowns) {
    let Unknowns { wet, late, kinds: [straight, elbow, cross], joins, .. } = cell;
    sat.require([!wet, straight, elbow, cross]);
    sat.require([!straight, !elbow]);
    for shape in [straight, elbow] {
        sat.require([!shape, wet]);
        sat.require([!shape, !cross]);
    }
    for [join, right, opposite, _] in turns(joins) {
        sat.require([!straight, !join, !right]);
        sat.require([!elbow, !join, !opposite]);
        sat.require([late, !straight, !join, opposite]);
        sat.require([late, !elbow, join, opposite]);
    }
}

/// A cell's four sides clockwise, starting from each in turn.
fn turns(sides: [Lit; 4]) -> [[Lit; 4]; 4] {
    [0, 1, 2, 3].map(|first| [0, 1, 2, 3].map(|turn| sides[(first + turn) % 4]))
}
