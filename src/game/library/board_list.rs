//! Which of a judge file's boards are listed, and in what order.

use std::cmp::Reverse;

use crate::game::GivenScore;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoardList {
    #[default]
    ByNumber,
    BestFirst,
    WorstFirst,
    BySize,
    Spilling,
}

impl BoardList {
    /// The next list that has any board, given each one's side and score, and their indices.
    pub fn next(self, boards: &[(usize, GivenScore)]) -> (BoardList, Vec<usize>) {
        use BoardList::*;
        let next = [BestFirst, WorstFirst, BySize, Spilling, ByNumber][self as usize];
        let mut indices: Vec<usize> = (0..boards.len()).collect();
        match next {
            ByNumber => {}
            BestFirst => indices.sort_by_key(|&index| Reverse(boards[index].1.score)),
            WorstFirst => indices.sort_by_key(|&index| boards[index].1.score),
            BySize => indices.sort_by_key(|&index| boards[index].0),
            Spilling => indices.retain(|&index| !boards[index].1.delivered),
        }
        if next == Spilling && indices.is_empty() { next.next(boards) } else { (next, indices) }
    }
}
