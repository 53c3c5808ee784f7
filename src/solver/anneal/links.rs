//! A board as bare links between cells, which may break the rules. It is quick to change and run.

use crate::rules::{Cell, Flow, Kind, Pipe, Side, Solution};
use crate::solver::graph::LevelGraph;

const DRY: u16 = u16::MAX;
/// In [`LinkedBoard::laid`], the cells with one link: they could hold a straight or an elbow.
const EITHER: usize = 3;

/// A cell and one of its sides.
pub type Link = (usize, Side);

pub struct LinkedBoard<'a> {
    graph: &'a LevelGraph<'a>,
    /// For each cell, the mask of its links, and the openings that it has whatever the player does.
    links: Vec<u8>,
    fixed: Vec<u8>,
    linked: i64,
    /// The cells with an opening that is no link.
    leaks: Vec<usize>,
    /// How many free cells need each [`Kind`], and how many need [`EITHER`].
    laid: [i64; 4],
    stock: Option<[i64; 3]>,
    /// As the last run left them.
    ticks: Vec<u16>,
    /// The cells in the order that they were wetted, each with its links but the one that fed it.
    queue: Vec<(u32, u8)>,
}

/// A run in which no leak stops the water.
pub struct Run {
    /// The tick that wets the outlet, and how many cells are wet by then, the ends too.
    pub finish: u16,
    pub wet: usize,
}

impl<'a> LinkedBoard<'a> {
    pub fn new(graph: &'a LevelGraph<'a>) -> LinkedBoard<'a> {
        let limits = Kind::ALL.map(|kind| graph.limit(kind));
        let stock = limits.map(|most| most.unwrap_or(graph.cells.len()) as i64);
        LinkedBoard {
            graph,
            links: vec![0; graph.area()],
            fixed: graph.level.board.codes().iter().map(|code| code & Cell::OPENINGS).collect(),
            linked: 0,
            leaks: Vec::new(),
            laid: [0; _],
            stock: limits.iter().any(Option::is_some).then_some(stock),
            ticks: vec![DRY; graph.area()],
            queue: vec![(0, 0); graph.cells.len()],
        }
    }

    /// Takes on the links between the wet cells of `solution`.
    pub fn trace(&mut self, solution: &Solution) {
        let (graph, board, flow) = (self.graph, solution.board(), Flow::run(solution.board()));
        for &cell in &graph.cells {
            for (side, _) in graph.ways(cell) {
                let is_due = flow.links(board, board.pos(cell), side);
                if is_due != (self.links[cell] & side.bit() != 0) {
                    self.switch(&[(cell, side)]);
                }
            }
        }
    }

    /// Makes each of `links`, or breaks it if it is there.
    pub fn switch(&mut self, links: &[Link]) {
        for &(cell, side) in links {
            self.toggle(cell, side);
            self.toggle(self.graph.step(cell, side), side.opposite());
        }
    }

    #[inline]
    fn toggle(&mut self, cell: usize, side: Side) {
        /// The place in [`LinkedBoard::laid`] for each mask of links.
        const NEEDS: [usize; 16] = [3, 3, 3, 1, 3, 0, 1, 2, 3, 1, 0, 2, 1, 2, 2, 2];
        let (before, fixed) = (self.links[cell], self.fixed[cell]);
        let after = before ^ side.bit();
        self.links[cell] = after;
        for (links, times) in [(before, -1), (after, 1)] {
            let times = times * i64::from(links != 0);
            self.linked += times;
            self.laid[NEEDS[usize::from(links)]] += times * i64::from(fixed == 0);
        }
    }

    /// How many cells have a link.
    pub fn linked(&self) -> i64 {
        self.linked
    }

    pub fn crosses(&self) -> i64 {
        self.laid[Kind::Cross as usize]
    }

    /// How many more pipes it needs than there are.
    pub fn over_stock(&self) -> i64 {
        let Some(stock) = self.stock else { return 0 };
        let [straights, elbows, crosses] = [0, 1, 2].map(|kind| stock[kind] - self.laid[kind]);
        let either = straights.max(0) + elbows.max(0) - self.laid[EITHER];
        [straights, elbows, crosses, either].iter().map(|&left| (-left).max(0)).sum()
    }

    /// `None` unless the water gets to the outlet, and in the end to every link.
    pub fn run(&mut self) -> Option<Run> {
        /// A bit for each mask of links that is odd.
        const ODD: u16 = 0x6996;
        let (graph, width) = (self.graph, self.graph.level.board.width());
        let steps = [1, width, usize::MAX, width.wrapping_neg()];
        let (ticks, links, fixed, queue) =
            (&mut self.ticks[..], &self.links[..], &self.fixed[..], &mut self.queue[..]);
        ticks.fill(DRY);
        self.leaks.clear();
        (ticks[graph.inlet], queue[0]) = (0, (graph.inlet as u32, links[graph.inlet]));
        let (mut done, mut reached) = (0, 1);
        while done < reached {
            let (cell, mut exits) = (queue[done].0 as usize, queue[done].1);
            let tick = ticks[cell] + 1;
            while exits != 0 {
                let way = exits.trailing_zeros() as usize % 4;
                let next = cell.wrapping_add(steps[way]);
                exits &= exits - 1;
                if ticks[next] == DRY {
                    let own = links[next];
                    (ticks[next], queue[reached]) = (tick, (next as u32, own & !(1 << (way ^ 2))));
                    reached += 1;
                    if (fixed[next] & !own != 0) | (fixed[next] == 0) & (ODD >> (own & 15) & 1 == 1)
                    {
                        self.leaks.push(next);
                    }
                }
            }
            done += 1;
        }
        let finish = ticks[graph.outlet];
        let late =
            queue[..reached].iter().rev().take_while(|&&(cell, _)| ticks[cell as usize] > finish);
        (finish != DRY && reached as i64 == self.linked)
            .then(|| Run { finish, wet: reached - late.count() })
    }

    /// Whether the last run wetted `cell` no later than the outlet.
    pub fn is_wet(&self, cell: usize) -> bool {
        self.ticks[cell] <= self.ticks[self.graph.outlet]
    }

    pub fn leaks(&self) -> &[usize] {
        &self.leaks
    }

    /// The ticks on which the last run wetted a cell that leaks.
    pub fn leak_ticks(&self) -> impl Iterator<Item = u16> {
        self.leaks.iter().map(|&cell| self.ticks[cell])
    }

    /// The pipes that the last run wetted in time, if they are within the stock and deliver.
    pub fn solution(&self) -> Option<Solution> {
        (self.over_stock() == 0).then_some(())?;
        let straight = Kind::Straight as usize;
        let spare = std::cell::Cell::new(
            self.stock.map_or(i64::MAX, |stock| stock[straight] - self.laid[straight]),
        );
        self.graph.solution(|cell| {
            let links = Some(self.links[cell]).filter(|_| self.is_wet(cell))?;
            let must_bend = links.count_ones() == 1 && spare.replace(spare.get() - 1) <= 0;
            Pipe::ALL.into_iter().find(|pipe| {
                pipe.openings() & links == links && !(must_bend && pipe.kind() == Kind::Straight)
            })
        })
    }
}
