//! Which of a judge file's boards are listed, and in what order.

use std::cmp::Reverse;

use crate::game::GivenScore;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SortBy {
    #[default]
    Number,
    HighestScore,
    LowestScore,
    Size,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardOrder {
    pub sort_by: SortBy,
    pub only_spilled: bool,
}

impl BoardOrder {
    pub fn next_sort(self) -> BoardOrder {
        let all = [SortBy::Number, SortBy::HighestScore, SortBy::LowestScore, SortBy::Size];
        BoardOrder { sort_by: all[(self.sort_by as usize + 1) % all.len()], ..self }
    }

    /// The indices to list, given each board's side and how it does.
    pub fn indices(self, boards: &[(usize, GivenScore)]) -> Vec<usize> {
        let is_listed = |&index: &usize| !(self.only_spilled && boards[index].1.delivered);
        let mut indices: Vec<usize> = (0..boards.len()).filter(is_listed).collect();
        match self.sort_by {
            SortBy::Number => {}
            SortBy::HighestScore => indices.sort_by_key(|&index| Reverse(boards[index].1.score)),
            SortBy::LowestScore => indices.sort_by_key(|&index| boards[index].1.score),
            SortBy::Size => indices.sort_by_key(|&index| boards[index].0),
        }
        indices
    }
}
