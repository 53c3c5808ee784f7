//! Every wet cell is joined to the inlet: no piece closes itself off, and an only door is used.

use super::Found;
use super::counts::spare_dry;
use crate::reasoner::facts::{Fact, Facts, Pieces, Walk};
use crate::reasoner::reason::{Closed, Flaw, Need, Reason};
use crate::rules::{Shapes, Side};

pub fn closed_pieces(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (grid, pieces, walk) = (&facts.grid, Pieces::of(facts), Walk::from_inlet(facts));
    let unreached = facts.cells().filter(|&cell| !walk.reaches(cell));
    if let Some(cell) = unreached.clone().find(|&cell| facts.is_wet(cell)) {
        return Err(Flaw::CutOff(cell));
    }
    found.add(Reason::CutOff, unreached.map(|cell| Fact::Is(cell, Shapes::DRY)));
    let (mut exits, mut sizes) = (vec![0; facts.area()], vec![0; facts.area()]);
    for cell in facts.cells() {
        exits[pieces.name(cell)] += facts.undecided(cell).count_ones();
        sizes[pieces.name(cell)] += 1;
    }
    let used_up = |cell, side: Side| {
        let still_open = (facts.shapes(cell) & Shapes::joining(side)).possible_joins();
        (facts.undecided(cell) & (side.bit() | !still_open)).count_ones()
    };
    let least_wet = facts.cells().filter(|&cell| facts.is_wet(cell)).count().max(grid.par + 2);
    for (cell, side, next) in facts.undecided_edges() {
        let both = [pieces.name(cell), pieces.name(next)];
        let names = &both[usize::from(both[0] == both[1])..];
        let ways_out: u32 = names.iter().map(|&name| exits[name]).sum();
        let holds = |end| names.contains(&pieces.name(end));
        let closed = match () {
            _ if ways_out > used_up(cell, side) + used_up(next, side.opposite()) => continue,
            _ if !holds(grid.inlet) => Closed::Island,
            _ if !holds(grid.outlet) => Closed::ShortOfOutlet,
            _ if names.iter().map(|&name| sizes[name]).sum::<usize>() < least_wet => {
                Closed::ShortOfPar
            }
            _ => continue,
        };
        found.add(
            Reason::WouldCloseOff { cells: [cell, next], closed },
            [Fact::Edge(cell, side, false)],
        );
    }
    Ok(())
}

pub fn doors(facts: &Facts, found: &mut Found) -> Result<(), Flaw> {
    let (walk, spare) = (Walk::from_inlet(facts), spare_dry(facts)?);
    let is_open = |&(door, _): &(usize, usize)| facts.undecided(door) != 0 && !facts.is_end(door);
    let needed = |(door, region)| Some((door, region, need(facts, walk.region(region), spare)?));
    let used: Vec<_> = walk.doors().filter(is_open).filter_map(needed).collect();
    let sides = |door, wanted: &dyn Fn(usize) -> bool| {
        facts.ways(door).filter(|&(_, next)| wanted(next)).map(|(side, _)| side.bit()).sum::<u8>()
    };
    for &(door, region, need) in &used {
        let own = used.iter().filter(|used| used.0 == door);
        let inward = sides(door, &|next| walk.is_in_region(region, next));
        let outward = sides(door, &|next| own.clone().all(|used| !walk.is_in_region(used.1, next)));
        let pocket = own.clone().find(|used| used.2 != Need::Outlet).filter(|_| own.count() > 1);
        let reason = match pocket {
            Some(&(_, region, _)) => Reason::Pocket { door, region },
            None => Reason::OnlyDoor { door, region, need },
        };
        let through = [inward, outward].map(|sides| match Side::in_mask(sides).next() {
            Some(side) if side.bit() == sides => Fact::Edge(door, side, true),
            _ => Fact::Is(door, Shapes::joining_any(sides)),
        });
        found.add(reason, through);
    }
    Ok(())
}

fn need(facts: &Facts, region: &[usize], spare_dry: usize) -> Option<Need> {
    let wet = || region.iter().copied().find(|&cell| facts.is_wet(cell));
    match region.len() {
        _ if region.contains(&facts.grid.outlet) => Some(Need::Outlet),
        cells if cells > spare_dry => Some(Need::Cells(cells)),
        _ => wet().map(Need::WetCell),
    }
}
