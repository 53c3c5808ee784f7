//! Which of a judge file's boards are listed, and in what order.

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
        indices.retain(|&index| next != Spilling || !boards[index].1.delivered);
        indices.sort_by_cached_key(|&index| match (next, boards[index]) {
            (BestFirst, (_, given)) => usize::MAX - given.score,
            (WorstFirst, (_, given)) => given.score,
            (BySize, (side, _)) => side,
            (ByNumber | Spilling, _) => index,
        });
        if next == Spilling && indices.is_empty() { next.next(boards) } else { (next, indices) }
    }
}
