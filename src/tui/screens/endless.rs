//! Choosing what Endless mode generates.

use ratatui::layout::Rect;

use super::Play;
use super::dialog::Dialog;
use crate::game::{Endless, Generated, Origin};
use crate::generator::{Difficulty, SIDES};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, centred, take_columns, take_rows};
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::{Chosen, Menu};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Start,
    Size,
    Difficulty,
    Seed,
}

const ROWS: [Row; 4] = [Row::Start, Row::Size, Row::Difficulty, Row::Seed];

pub struct EndlessSetup {
    choice: Endless,
    menu: Menu,
}

impl EndlessSetup {
    /// With the size and difficulty of the last game, if that was an endless one.
    pub fn new(context: &Context) -> EndlessSetup {
        let (side, difficulty) =
            match context.store.bookmark().and_then(|bookmark| bookmark.generated) {
                Some(Generated::Endless(last)) => (last.side, last.difficulty),
                _ => (6, Difficulty::Easy),
            };
        EndlessSetup {
            choice: Endless { side, difficulty, seed: (context.fresh_seed)() },
            menu: Menu::default(),
        }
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
            Row::Size => {
                choice.side =
                    choice.side.saturating_add_signed(by.into()).clamp(*SIDES.start(), *SIDES.end())
            }
            Row::Difficulty => {
                choice.difficulty = Difficulty::ALL
                    [(choice.difficulty as usize + 3).saturating_add_signed(by.into()) % 3]
            }
            Row::Seed => choice.seed = choice.seed.saturating_add_signed(by.into()),
            Row::Start => {}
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
        let Endless { side, difficulty, seed } = self.choice;
        let rows = [
            ("Start", String::new()),
            ("Size", format!("{side}×{side}")),
            ("Difficulty", difficulty.to_string()),
            ("Seed", seed.to_string()),
        ];
        let mut page = centred(area, 38, 9);
        self.menu.draw_form(canvas, take_rows(&mut page, 4), &rows, 10);
        take_rows(&mut page, 1);
        take_columns(&mut page, 2);
        canvas.text(
            &mut page,
            "Every level has a way to fill each open cell. Finding it is par.",
            canvas.theme.dim,
        );
    }
}
