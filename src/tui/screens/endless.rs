//! Choosing what Endless mode generates.

use ratatui::layout::Rect;

use super::Play;
use super::dialog::Dialog;
use crate::game::{Endless, Generated, Origin};
use crate::generator::{Difficulty, PuzzleKind};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, centred, take_columns, take_rows};
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::{Chosen, Menu};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Start,
    Kind,
    Size,
    Difficulty,
    Seed,
}

const ROWS: [Row; 5] = [Row::Start, Row::Kind, Row::Size, Row::Difficulty, Row::Seed];

pub struct EndlessSetup {
    choice: Endless,
    menu: Menu,
}

impl EndlessSetup {
    /// With the choices of the last game, if that was an endless one.
    pub fn new(context: &Context) -> EndlessSetup {
        let seed = (context.fresh_seed)();
        let choice = match context.store.bookmark().and_then(|bookmark| bookmark.generated) {
            Some(Generated::Endless(last)) => Endless { seed, ..last },
            _ => Endless { kind: PuzzleKind::Classic, side: 6, difficulty: Difficulty::Easy, seed },
        };
        EndlessSetup { choice, menu: Menu::default() }
    }

    fn ask_for_seed(&self) -> Dialog {
        let question = "The same seed gives the same level everywhere.";
        Dialog::text("Seed", question, &self.choice.seed.to_string(), |text, _| {
            let seed = text.parse().map_err(|_| "A seed is a whole number, 0 or more.")?;
            Ok(Nav::Return(Reply::Seed(seed)))
        })
    }

    fn step(&mut self, by: i8) {
        let choice = &mut self.choice;
        match ROWS[self.menu.row] {
            Row::Kind => choice.kind = stepped(&PuzzleKind::ALL, choice.kind as usize, by),
            Row::Size => choice.side = choice.side.saturating_add_signed(by.into()),
            Row::Difficulty => {
                choice.difficulty = stepped(&Difficulty::ALL, choice.difficulty as usize, by)
            }
            Row::Seed => choice.seed = choice.seed.saturating_add_signed(by.into()),
            Row::Start => {}
        }
        let sides = choice.kind.sides();
        choice.side = choice.side.clamp(*sides.start(), *sides.end());
    }
}

fn stepped<T: Copy>(all: &[T], place: usize, by: i8) -> T {
    all[(place + all.len()).saturating_add_signed(by.into()) % all.len()]
}

fn about(kind: PuzzleKind, difficulty: Difficulty) -> &'static str {
    match (kind, difficulty) {
        (PuzzleKind::Classic, _) => {
            "Every level has a way to fill each open cell. Finding it is par."
        }
        (_, Difficulty::Easy) => "One solution, and no guessing. One long pipe fills the board.",
        (_, Difficulty::Medium) => {
            "One solution, and no guessing. It takes a cross, and an eye for doors and colours."
        }
        (_, Difficulty::Hard) => {
            "One solution, and no guessing. It takes counting the ticks of a race."
        }
    }
}

impl Screen for EndlessSetup {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Endless".to_owned()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let confirm = if ROWS[self.menu.row] == Row::Seed { "type a seed" } else { "start" };
        [Menu::bindings(confirm), vec![Binding::family(&[Action::LEFT, Action::RIGHT], "change")]]
            .concat()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let chosen = self.menu.handle(&input, ROWS.len());
        match (chosen, ROWS[self.menu.row], input) {
            (Some(Chosen::Entered(_)), Row::Seed, _) => return Nav::push(self.ask_for_seed()),
            (Some(Chosen::Entered(_)), ..) | (Some(_), Row::Start, _) => {
                return Play::open(Origin::Generated(Generated::Endless(self.choice)), context);
            }
            (.., Input::Action(Action::LEFT)) => self.step(-1),
            (.., Input::Action(Action::RIGHT)) => self.step(1),
            _ => {}
        }
        Nav::Stay
    }

    fn receive(&mut self, reply: Reply, _: &Context) -> Nav {
        match reply {
            Reply::Seed(seed) => (self.choice.seed, self.menu) = (seed, Menu::default()),
            Reply::Visited(Origin::Generated(Generated::Endless(last))) => self.choice = last,
            _ => {}
        }
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Endless { kind, side, difficulty, seed } = self.choice;
        let rows = [
            ("Start", String::new()),
            ("Kind", kind.to_string()),
            ("Size", format!("{side}×{side}")),
            ("Difficulty", difficulty.to_string()),
            ("Seed", seed.to_string()),
        ];
        let mut page = centred(area, 38, 10);
        self.menu.draw_form(canvas, take_rows(&mut page, 5), &rows, 10);
        take_rows(&mut page, 1);
        take_columns(&mut page, 2);
        canvas.text(&mut page, about(kind, difficulty), canvas.theme.dim);
    }
}
