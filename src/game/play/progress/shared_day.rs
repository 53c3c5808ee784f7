//! A day's results for a chat: a pipe that winds through its three puzzles.
//!
//! It is drawn from stars and help alone. Even a score would tell par.

use jiff::civil::Date;

use crate::game::play::{Finish, Finishes, Help};
use crate::words::star_glyphs;

const PIECES_A_STAR: usize = 3;

/// The pieces at the left and the right of each puzzle's row, dry and then wet.
const ENDS: [[[char; 2]; 2]; 3] =
    [[['○', '●'], ['┐', '┓']], [['┌', '┏'], ['┘', '┛']], [['└', '┗'], ['○', '●']]];

impl Finishes {
    pub fn shared_day(&self, date: Date, today: Date) -> String {
        let streak = Some(self.streak(today)).filter(|&streak| streak > 0 && date == today);
        let mut text = format!("Riser daily {date}");
        text.extend(streak.map(|streak| format!(" · streak {streak}")));
        // The picture comes first and has no spaces, so that it lines up in any font.
        for (row, (kind, finish)) in self.of_day(date).into_iter().enumerate() {
            text += &format!("\n{} {} {}", pipe(row, finish), kind.title(), words(finish));
        }
        text
    }
}

/// The water runs a third of the way for each star, past a cross for each time that help was had.
fn pipe(row: usize, finish: Option<Finish>) -> String {
    let stars = finish.map_or(0, |finish| usize::from(finish.stars));
    let helps = match finish.and_then(|finish| finish.effort).unwrap_or_default().help {
        Help::None => 0,
        Help::Hints(hints) => hints.max(1) as usize,
        Help::Solution => usize::MAX,
    };
    let piece = |place: usize| match place {
        _ if place >= stars * PIECES_A_STAR => '╌',
        _ if place % 2 == 1 && place / 2 < helps => '╋',
        _ => '━',
    };
    let mut pieces: Vec<char> = (0..3 * PIECES_A_STAR).map(piece).collect();
    let mut are_wet = [stars > 0, stars == 3];
    if row == 1 {
        pieces.reverse();
        are_wet.reverse();
    }
    let [left, right] = [0, 1].map(|end| ENDS[row][end][usize::from(are_wet[end])]);
    format!("{left}{}{right}", String::from_iter(pieces))
}

fn words(finish: Option<Finish>) -> String {
    let Some(Finish { stars, effort, keeps_streak }) = finish else {
        return "not solved".to_owned();
    };
    let effort = effort.map(|effort| format!(" {}", effort.words())).unwrap_or_default();
    let later = if keeps_streak { "" } else { " (played later)" };
    format!("{}{effort}{later}", star_glyphs(stars))
}
