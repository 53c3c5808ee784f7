//! Long routes without crosses, found quickly on a board of any size.
//!
//! A short route is widened two dry cells at a time, by swapping joins along alternating paths as
//! in bipartite matching. That may pinch off loops, which are then spliced back in or dropped.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::graph::LevelGraph;
use crate::rules::{Dice, Pipe, PipeKind, Side, Solution, Stock, Tally};

/// How many rounds in a row may gain nothing before the search ends.
const PATIENCE: usize = 6;
/// In how many portions a limited stock is handed out, so that thrifty changes come first.
const PORTIONS: usize = 24;

/// Calls `found` with a route after each round, until it can do no better or is stopped.
pub fn search(graph: &LevelGraph, found: &mut dyn FnMut(Solution)) {
    let prices = [(1, 1), (1, 20), (20, 1)];
    let Some(mut snake) = prices.into_iter().find_map(|prices| Snake::cheapest(graph, prices))
    else {
        return;
    };
    let is_rationed =
        [PipeKind::Straight, PipeKind::Elbow].iter().any(|&kind| graph.limit(kind).is_some());
    let mut portions_left = if is_rationed { PORTIONS } else { 1 };
    let (mut best, mut idle, mut reach) = (0, 0, 16);
    while idle < PATIENCE && !graph.stop.is_set() {
        let solution = snake.solution();
        let gain = solution.as_ref().map_or(0, |solution| solution.score().saturating_sub(best));
        solution.into_iter().for_each(&mut *found);
        best += gain;
        idle = if gain > 0 { 0 } else { idle + 1 };
        if portions_left > 0 {
            snake.ration(portions_left);
            (portions_left, idle) = (portions_left - 1, 0);
        } else if reach < graph.cells.len() && gain * reach < graph.cells.len() {
            // Looking further for each hole is worth its cost only once the gains are few.
            (reach, idle) = (4 * reach, 0);
        }
        snake.shake();
        snake.widen(reach);
        snake.splice_loops();
    }
}

/// A route from the inlet to the outlet, and for a while some loops beside it.
struct Snake<'a> {
    graph: &'a LevelGraph<'a>,
    /// For each cell, the mask of sides on which it is joined.
    joins: Vec<u8>,
    laid: Tally,
    /// How much of the stock may be used so far.
    allowed: Stock,
    dice: Dice,
    /// For each cell that the current search has reached, the side that it came in by.
    came_by: Vec<Option<Side>>,
}

impl<'a> Snake<'a> {
    /// A cheap route at these prices for a straight and an elbow, if it is within the stock.
    fn cheapest(graph: &'a LevelGraph<'a>, (straight, elbow): (u32, u32)) -> Option<Snake<'a>> {
        let mut snake = Snake {
            graph,
            joins: vec![0; graph.area()],
            laid: Tally::default(),
            allowed: graph.level.stock,
            dice: Dice::new(0),
            came_by: vec![None; graph.area()],
        };
        let mut queue = BinaryHeap::from([(Reverse(0), graph.inlet, 0)]);
        while snake.came_by[graph.outlet].is_none() {
            let (Reverse(cost), cell, side) = queue.pop()?;
            if graph.stop.is_set_after_step() {
                return None;
            }
            let entry = Side::ALL[side];
            if snake.came_by[cell].is_none() {
                snake.came_by[cell] = Some(entry);
                for (exit, next) in
                    snake.ways(cell).filter(|&(_, next)| snake.came_by[next].is_none())
                {
                    let price = if exit == entry.opposite() { straight } else { elbow };
                    let cost = cost + price * u32::from(graph.is_free(cell));
                    queue.push((Reverse(cost), next, exit.opposite() as usize));
                }
            }
        }
        let route = snake.way_back(graph.outlet, graph.inlet);
        snake.came_by.fill(None);
        snake.swap_within_stock(&route).then_some(snake)
    }

    /// The neighbours that a snake can go on to. It can't pass a cross, which would split it.
    fn ways(&self, cell: usize) -> impl Iterator<Item = (Side, usize)> + use<'a> {
        let graph = self.graph;
        graph.ways(cell).filter(move |&(_, next)| !graph.is_fixed_cross(next))
    }

    fn is_joined(&self, cell: usize, side: Side) -> bool {
        self.joins[cell] & side.bit() != 0
    }

    /// Whether a snake could pass through `cell`, and doesn't.
    fn is_hole(&self, cell: usize) -> bool {
        self.joins[cell] == 0 && !self.graph.is_fixed_cross(cell) && self.ways(cell).count() >= 2
    }

    /// Whether `cell` is a hole beside a pipe: no alternating path leads to any other.
    fn is_hole_beside_pipe(&self, cell: usize) -> bool {
        self.is_hole(cell) && self.ways(cell).any(|(_, next)| self.joins[next] != 0)
    }

    fn way_back(&self, mut cell: usize, start: usize) -> Vec<(usize, Side)> {
        let mut steps = Vec::new();
        while let Some(side) = self.came_by[cell].filter(|_| cell != start) {
            steps.push((cell, side));
            cell = self.graph.step(cell, side);
        }
        steps
    }

    /// Makes each of these joins that is missing, and breaks each that is there.
    fn swap(&mut self, steps: &[(usize, Side)]) {
        for &(cell, side) in steps {
            for (cell, side) in [(cell, side), (self.graph.step(cell, side), side.opposite())] {
                let kind = |mask| {
                    Pipe::with_openings(mask).filter(|_| self.graph.is_free(cell)).map(Pipe::kind)
                };
                let (before, after) = (kind(self.joins[cell]), kind(self.joins[cell] ^ side.bit()));
                self.joins[cell] ^= side.bit();
                before.into_iter().for_each(|kind| self.laid[kind] -= 1);
                after.into_iter().for_each(|kind| self.laid[kind] += 1);
            }
        }
    }

    fn swap_within_stock(&mut self, steps: &[(usize, Side)]) -> bool {
        self.swap(steps);
        let fits = self.allowed.exceeded_by(&self.laid).is_none();
        if !fits {
            self.swap(steps);
        }
        fits
    }

    /// Allows one more of the `portions` in which the rest of the stock is handed out.
    fn ration(&mut self, portions: usize) {
        for kind in PipeKind::ALL {
            let (laid, stock) = (self.laid[kind], self.graph.limit(kind));
            self.allowed[kind] =
                stock.map(|most| laid + most.saturating_sub(laid).div_ceil(portions));
        }
    }

    /// Flips some elbows over into holes, since a route can't widen where it runs like a staircase.
    fn shake(&mut self) {
        let graph = self.graph;
        for &cell in graph.cells.iter().take_while(|_| !graph.stop.is_set_after_step()) {
            let turn = Side::ALL
                .into_iter()
                .find(|side| self.joins[cell] == side.bit() | side.clockwise().bit());
            let Some((one, two)) = turn.map(|side| (side, side.clockwise())) else { continue };
            let (first, second) = (graph.step(cell, one), graph.step(cell, two));
            if graph.has_way(first, two)
                && graph.has_way(second, one)
                && self.is_hole(graph.step(first, two))
                && self.dice.below(2) == 0
            {
                self.swap_within_stock(&[(cell, one), (cell, two), (first, two), (second, one)]);
            }
        }
    }

    /// Tries to fill each hole, looking at no more than `reach` cells for a second to go with it.
    fn widen(&mut self, reach: usize) {
        let graph = self.graph;
        let mut waiting: Vec<usize> = graph.cells.iter().rev().copied().collect();
        while let Some(hole) = waiting.pop() {
            if graph.stop.is_set_after_step() {
                return;
            }
            if let Some(other) = self.fill(hole, reach) {
                waiting.extend(self.ways(hole).chain(self.ways(other)).map(|(_, next)| next));
            }
        }
    }

    /// Gives two joins each to `hole` and to a hole of the other colour, which it returns.
    fn fill(&mut self, hole: usize, reach: usize) -> Option<usize> {
        if !self.is_hole_beside_pipe(hole) {
            return None;
        }
        let first = self.alternating_path(hole, None, reach)?;
        let other = first[0].0;
        self.swap(&first);
        let second = self.alternating_path(hole, Some(other), reach);
        if second.is_some_and(|second| self.swap_within_stock(&second)) {
            return Some(other);
        }
        self.swap(&first);
        None
    }

    /// A short path, backwards, from `start` to `goal` or else to some hole. It takes missing and
    /// present joins by turns, so swapping it adds a join at each end and nowhere else.
    fn alternating_path(
        &mut self,
        start: usize,
        goal: Option<usize>,
        reach: usize,
    ) -> Option<Vec<(usize, Side)>> {
        let mut reached = vec![start];
        let mut queue = VecDeque::from([(start, false)]);
        let mut path = None;
        'search: while let Some((cell, by_join)) = queue.pop_front() {
            if reached.len() > reach || self.graph.stop.is_set_after_step() {
                break;
            }
            for (side, next) in self.ways(cell) {
                if self.is_joined(cell, side) != by_join
                    || next == start
                    || self.came_by[next].is_some()
                {
                    continue;
                }
                self.came_by[next] = Some(side.opposite());
                reached.push(next);
                // The nearest hole may be one that can't be filled, so some are passed over.
                if goal.map_or_else(
                    || self.is_hole_beside_pipe(next) && self.dice.below(4) > 0,
                    |goal| next == goal,
                ) {
                    path = Some(self.way_back(next, start));
                    break 'search;
                }
                queue.push_back((next, !by_join));
            }
        }
        reached.into_iter().for_each(|cell| self.came_by[cell] = None);
        path
    }

    /// Joins to the route each loop that runs beside it, or beside one so joined. Drops the rest.
    fn splice_loops(&mut self) {
        let graph = self.graph;
        let mut is_on_line = vec![false; graph.area()];
        let mut route = Vec::new();
        self.trace(graph.inlet, &mut is_on_line, &mut route);
        let mut done = 0;
        while let Some(&cell) = route.get(done) {
            done += 1;
            if graph.stop.is_set_after_step() {
                return;
            }
            for (across, beside) in self.ways(cell) {
                let along = Side::in_mask(self.joins[cell] & self.joins[beside]).find(|&along| {
                    !is_on_line[beside] && graph.has_way(graph.step(cell, along), across)
                });
                let Some(along) = along else { continue };
                let square = [
                    (cell, across),
                    (cell, along),
                    (beside, along),
                    (graph.step(cell, along), across),
                ];
                if self.swap_within_stock(&square) {
                    self.trace(beside, &mut is_on_line, &mut route);
                }
            }
        }
        for &cell in graph.cells.iter().filter(|&&cell| !is_on_line[cell]) {
            Side::in_mask(self.joins[cell]).for_each(|side| self.swap(&[(cell, side)]));
        }
    }

    /// Follows joins from `start` through the cells that are not yet on the line.
    fn trace(&self, start: usize, is_on_line: &mut [bool], route: &mut Vec<usize>) {
        let mut next = Some(start);
        while let Some(cell) = next {
            is_on_line[cell] = true;
            route.push(cell);
            let mut joined =
                Side::in_mask(self.joins[cell]).map(|side| self.graph.step(cell, side));
            next = joined.find(|&next| !is_on_line[next]);
        }
    }

    fn solution(&self) -> Option<Solution> {
        self.graph.solution(|cell| Pipe::with_openings(self.joins[cell]))
    }
}
