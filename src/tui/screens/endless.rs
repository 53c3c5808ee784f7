//! Choosing what Endless mode generates.

use ratatui::layout::Rect;

use super::Play;
use super::dialog::Dialog;
use crate::game::{Endless, Origin};
use crate::generator::{Difficulty, SIDES};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, centred, take_columns, take_rows};
use crate::tui::context::Context;
use crate::tui::screen::{Answer, Binding, Input, Nav, Screen};
use crate::tui::widgets::{Chosen, Menu};

const START: usize = 0;
const SIZE: usize = 1;
const DIFFICULTY: usize = 2;
const SEED: usize = 3;

pub struct EndlessSetup {
    choice: Endless,
    menu: Menu,
}

impl EndlessSetup {
    /// With the size and difficulty of the last game, if that was an endless one.
    pub fn new(context: &Context) -> EndlessSetup {
        let (side, difficulty) =
            match context.store.bookmark().and_then(|bookmark| bookmark.generated()) {
                Some(Origin::Endless(last)) => (last.side, last.difficulty),
                _ => (6, Difficulty::Easy),
            };
        EndlessSetup {
            choice: Endless { side, difficulty, seed: (context.fresh_seed)() },
            menu: Menu::default(),
        }
    }

    fn step(&mut self, by: i8) {
        let choice = &mut self.choice;
        match self.menu.row {
            SIZE => {
                choice.side =
                    choice.side.saturating_add_signed(by.into()).clamp(*SIDES.start(), *SIDES.end())
            }
            DIFFICULTY => {
                choice.difficulty = Difficulty::ALL
                    [(choice.difficulty as usize + 3).saturating_add_signed(by.into()) % 3]
            }
            SEED => choice.seed = choice.seed.saturating_add_signed(by.into()),
            _ => {}
        }
    }
}

impl Screen for EndlessSetup {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Endless".to_owned()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let confirm = if self.menu.row == SEED { "type a seed" } else { "start" };
        [Menu::bindings(confirm), vec![Binding::family(&[Action::LEFT, Action::RIGHT], "change")]]
            .concat()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let question = "The same seed gives the same level everywhere.";
        match (self.menu.handle(&input, SEED + 1), input) {
            (Some(Chosen::Entered(SEED)), _) => {
                return Nav::push(Dialog::text("Seed", question, &self.choice.seed.to_string()));
            }
            (Some(Chosen::Pointed(START) | Chosen::Entered(_)), _) => {
                return Nav::push(Play::new(Origin::Endless(self.choice), context));
            }
            (_, Input::Action(Action::LEFT)) => self.step(-1),
            (_, Input::Action(Action::RIGHT)) => self.step(1),
            (_, Input::Answer(Answer::Text(text))) => match text.parse() {
                Ok(seed) => (self.choice.seed, self.menu.row) = (seed, START),
                Err(_) => {
                    return Nav::push(Dialog::text(
                        "Seed",
                        "A seed is a whole number, 0 or more.",
                        &text,
                    ));
                }
            },
            _ => {}
        }
        Nav::Stay
    }

    fn uncover(&mut self, context: &mut Context) {
        if let Some(Origin::Endless(last)) = context.last_origin.take() {
            self.choice.seed = last.seed;
        }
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
