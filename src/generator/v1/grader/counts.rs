//! The grader's techniques that count over the whole board.

use super::{Findings, Known};
use crate::rules::Shapes;

pub fn nothing_is_dry(known: &Known) -> Findings {
    known.cells().map(|cell| (cell, !Shapes::DRY)).collect()
}

pub fn crosses_are_placed(known: &Known) -> Findings {
    let free = known.cells().filter(|&cell| known.is_free(cell));
    let (placed, others): (Vec<_>, Vec<_>) =
        free.partition(|&cell| known.shapes[cell].must_be(Shapes::CROSS));
    let is_spent = known.cross_stock == Some(placed.len());
    others.into_iter().filter(|_| is_spent).map(|cell| (cell, !Shapes::CROSS)).collect()
}

fn most_crosses(known: &Known) -> usize {
    let free = known.may_be(Shapes::CROSS).filter(|&cell| known.is_free(cell)).count();
    known.may_be(Shapes::CROSS).count() - free + known.cross_stock.unwrap_or(free).min(free)
}

pub fn no_cross_no_leak(known: &Known) -> Findings {
    let has_none = most_crosses(known) == 0;
    known.cells().filter(|_| has_none).map(|cell| (cell, !Shapes::LOOSE)).collect()
}

/// Loose ends = 2 × crosses − 2 × loops.
pub fn loose_ends(known: &Known) -> Findings {
    let (crosses, (pieces, loops)) = (most_crosses(known), known.pieces());
    let fewest = |cell: usize| known.shapes[cell].fewest_loose_ends();
    let left = (2 * crosses).saturating_sub(known.cells().map(fewest).sum::<usize>() + 2 * loops);
    if left >= 2 {
        return Findings::new();
    }
    let at_most = |cell| (cell, Shapes::with_loose_ends_up_to(fewest(cell) + left));
    let mut found: Findings = known.cells().map(at_most).collect();
    if known.may_be(Shapes::CROSS).count() == crosses {
        found.extend(known.may_be(Shapes::CROSS).map(|cell| (cell, Shapes::CROSS)));
    }
    let closing = known.undecided_sides().filter(|&(cell, _, next)| pieces[cell] == pieces[next]);
    found.extend(closing.map(|(cell, side, _)| (cell, !Shapes::joining(side))));
    found
}

/// Whether a cell could be a dead end, and whether a cross: the ways not to have two joins.
fn oddities(shapes: Shapes) -> [isize; 2] {
    [Shapes::with_joins(1), Shapes::with_joins(3) | Shapes::with_joins(4)]
        .map(|odd| shapes.may_be(odd).into())
}

fn plus([tips, crosses]: [isize; 2], shapes: Shapes, times: isize) -> [isize; 2] {
    let [tip, cross] = oddities(shapes);
    [tips + times * tip, crosses + times * cross]
}

/// Each join has one end on each colour, so the two colours have the same number of ends.
pub fn checkerboard(known: &Known) -> Findings {
    let join_counts = |cell: usize| {
        (1..=4).filter(move |&joins| known.shapes[cell].may_be(Shapes::with_joins(joins)))
    };
    let sign = |cell| 1 - 2 * known.colour(cell) as isize;
    let crosses = most_crosses(known) as isize;
    let mut allowed = [2 * (crosses - known.pieces().1 as isize), crosses];
    // How far colour 0 is ahead if every open cell is a plain pipe.
    let (mut ahead, mut open, mut room) = (0, Vec::new(), [[0; 2]; 2]);
    for cell in known.cells() {
        let (shapes, colour) = (known.shapes[cell], known.colour(cell));
        if let (Some(joins), None) = (join_counts(cell).next(), join_counts(cell).nth(1)) {
            ahead += sign(cell) * joins as isize;
            allowed = plus(allowed, shapes, -isize::from(shapes.may_be(Shapes::ANY_PIPE)));
        } else {
            ahead += sign(cell) * 2;
            room[colour] = plus(room[colour], shapes, 1);
            open.push(cell);
        }
    }
    let is_ruled_out = |&(cell, joins): &(usize, usize)| {
        let ([tips, crosses], mut room) = (plus(allowed, Shapes::with_joins(joins), -1), room);
        room[known.colour(cell)] = plus(room[known.colour(cell)], known.shapes[cell], -1);
        let lead = |own: usize| 2 * crosses.min(room[own][1]) + tips.min(room[1 - own][0]);
        !(-lead(0)..=lead(1)).contains(&(ahead + sign(cell) * (joins as isize - 2)))
    };
    let options = open.iter().flat_map(|&cell| join_counts(cell).map(move |joins| (cell, joins)));
    options.filter(is_ruled_out).map(|(cell, joins)| (cell, !Shapes::with_joins(joins))).collect()
}
