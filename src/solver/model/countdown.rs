//! The last ticks of the run, spelled out cell by cell.
//!
//! Pockets far apart can be filled only by fronts that reach them together, and a solver finds
//! such endings far sooner when it can count back from the last tick. A cell's colour fixes the
//! parity of its tick, so the count goes in *beats* of two ticks: late cells are on beat 0.

use super::{Model, Unknowns};
use crate::solver::sat::Lit;

/// For each reachable cell, one literal for each beat.
type ByBeat = Vec<Vec<Lit>>;

impl Model<'_> {
    /// Names the last `beats` beats, which rules nothing out but shortens proofs.
    pub fn add_countdown(&mut self, beats: usize) -> Option<()> {
        self.within(beats).map(drop)
    }

    /// Keeps only the runs that have a *neck*: a single front, `beats` beats before the end.
    /// Every front that reaches a pocket must then branch off after it.
    pub fn require_neck(&mut self, beats: usize) -> Option<()> {
        let graph = self.graph;
        let within = self.within(beats)?;
        let mut on = vec![vec![Lit::FALSE; beats + 1]; within.len()];
        self.for_each_cell(|model, cell| {
            let (within, on) = (&within[model.places[cell]], &mut on[model.places[cell]]);
            on[0] = within[0];
            for beat in 1..=beats {
                on[beat] = model.sat.variable();
                model.sat.require([!within[beat], within[beat - 1], on[beat]]);
                model.sat.require([!on[beat], within[beat]]);
                model.sat.require([!on[beat], !within[beat - 1]]);
            }
        })?;
        // Each pipe is fed by a neighbour from the tick before, which ties the ending to the neck.
        for cell in graph.pipe_cells() {
            let parity = graph.parity(cell);
            for beat in 0..=beats - parity {
                let feeders =
                    graph.ways(cell).map(|(_, next)| on[self.places[next]][beat + parity]);
                let clause: Vec<Lit> = feeders.chain([!on[self.places[cell]][beat]]).collect();
                self.sat.require(clause);
            }
        }
        let cells = graph.pipe_cells().filter(|&cell| graph.parity(cell) == 1);
        let necks: Vec<Lit> = cells.map(|cell| on[self.places[cell]][beats]).collect();
        self.sat.require(necks.iter().copied());
        self.at_most(1, necks).map(drop)
    }

    /// Literals that say a cell is wetted on a given beat or nearer to the end.
    fn within(&mut self, beats: usize) -> Option<ByBeat> {
        let graph = self.graph;
        let mut within = Vec::new();
        self.for_each_cell(|model, cell| {
            let Unknowns { wet, late, .. } = model.at(cell);
            let mut lits = vec![late];
            // A run may be so short that even the inlet is late.
            if cell == graph.inlet {
                lits[0] = model.sat.variable();
            }
            for beat in 0..beats {
                lits.push(model.sat.variable());
                model.sat.require([!lits[beat], lits[beat + 1]]);
            }
            model.sat.require([!lits[beats], wet, graph.is_end(cell).into()]);
            within.push(lits);
        })?;
        self.for_each_cell(|model, cell| {
            let Unknowns { joins, outs, .. } = model.at(cell);
            // Water that leaves colour 0 enters the next beat.
            let gain = 1 - graph.parity(cell);
            for (side, next) in graph.ways(cell) {
                let (here, there) = (&within[model.places[cell]], &within[model.places[next]]);
                for (&here, &there) in here[gain..].iter().zip(there) {
                    model.sat.require([!outs[side as usize], !here, there]);
                    model.sat.require([!joins[side as usize], !there, here]);
                }
            }
        })?;
        Some(within)
    }
}
