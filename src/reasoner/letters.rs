//! How a sentence names cells. It is written with [`Named`], and spelt with letters when it is
//! shown, so that sentences can be put together first.

use std::fmt;

use crate::rules::{Board, Pos};

/// The earlier letters are those of the streams.
const LETTERS: &str = "PQRSTUVWXYZ";

/// A cell of a board in a sentence. The two ends have names of their own.
#[derive(Clone, Copy)]
pub struct Named<'a>(pub Pos, pub &'a Board);

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Named(at, board) if at == board.inlet() => f.write_str("IN"),
            Named(at, board) if at == board.outlet() => f.write_str("OUT"),
            Named(at, _) => write!(f, "{{{},{}}}", at.row, at.col),
        }
    }
}

/// The words of a sentence, each stretch with the cell that is named after it.
fn stretches(sentence: &str) -> impl Iterator<Item = (&str, Option<Pos>)> {
    sentence.split('}').map(|stretch| {
        let (words, place) = stretch.split_once('{').unwrap_or((stretch, ""));
        let place = place.split_once(',');
        (words, place.and_then(|(row, col)| Some(Pos::new(row.parse().ok()?, col.parse().ok()?))))
    })
}

/// The cells that have been given letters.
#[derive(Clone, Debug, Default)]
pub struct Letters(pub Vec<(Pos, char)>);

impl Letters {
    /// For beside a board that shows the letters.
    pub fn spell(&mut self, sentence: &str) -> String {
        self.spell_all_but(sentence, None)
    }

    /// For where there is no such board: the first cell that comes just once has its coordinates.
    pub fn in_print(sentence: &str) -> (String, Letters) {
        let cells: Vec<Pos> = stretches(sentence).filter_map(|(_, at)| at).collect();
        let once = cells.iter().find(|at| cells.iter().filter(|other| other == at).count() == 1);
        let mut letters = Letters::default();
        (letters.spell_all_but(sentence, once.copied()), letters)
    }

    fn spell_all_but(&mut self, sentence: &str, placed: Option<Pos>) -> String {
        let mut name = |at: Pos| {
            let letter = (Some(at) != placed).then(|| self.letter(at)).flatten();
            letter.map_or_else(|| at.brief(), String::from)
        };
        stretches(sentence)
            .map(|(words, at)| words.to_owned() + &at.map(&mut name).unwrap_or_default())
            .collect()
    }

    fn letter(&mut self, at: Pos) -> Option<char> {
        if self.of(at).is_none() {
            let free = LETTERS.chars().find(|&letter| self.0.iter().all(|it| it.1 != letter));
            self.0.push((at, free?));
        }
        self.of(at)
    }

    pub fn of(&self, at: Pos) -> Option<char> {
        self.0.iter().find(|it| it.0 == at).map(|it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::board;

    #[test]
    fn a_cell_keeps_its_letter_and_print_has_one_pair_of_coordinates() {
        let board = &board("> . . . W");
        let [a, b, c, out] = [1, 2, 3, 4].map(|col| Named(Pos::new(0, col), board));
        let (sentence, mut letters) =
            (format!("{a} feeds {b}, and {a} is not {c}."), Letters::default());
        assert_eq!(letters.spell(&sentence), "P feeds Q, and P is not R.");
        assert_eq!(letters.spell(&format!("{c} feeds {out}.")), "R feeds OUT.");
        assert_eq!(Letters::in_print(&sentence).0, "P feeds (1,3), and P is not Q.");
    }
}
