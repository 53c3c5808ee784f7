//! The list of a judge file's boards, which may be many thousands.

use std::rc::Rc;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;

use super::dialog::Dialog;
use super::kinds::Kinds;
use super::list_entry::{self, Thumbnail};
use super::waiting::Waiting;
use super::{Play, Replay};
use crate::game::{BoardOrder, CatalogPlace, GivenScore, Origin, PackEntry, SortBy};
use crate::tui::action::Action;
use crate::tui::areas::list_and_picture;
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::input::narrowed;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::{Chosen, Menu, gauges};
use crate::words::counted;

/// What choosing a board does.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    Replay,
}

pub struct Boards {
    chosen: CatalogPlace,
    purpose: Purpose,
    order: BoardOrder,
    /// Each board's side and score, once an order has needed them.
    scores: Option<Vec<(usize, GivenScore)>>,
    /// The indices of the boards in the list. It is never empty.
    listed: Vec<usize>,
    /// The number that is being typed.
    typed: Option<usize>,
    none_spills: bool,
    menu: Menu,
    thumbnail: Thumbnail,
}

impl Boards {
    pub fn new(chosen: CatalogPlace, purpose: Purpose) -> Boards {
        Boards {
            listed: (0..chosen.pack().entries.len()).collect(),
            chosen,
            purpose,
            order: BoardOrder::default(),
            scores: None,
            typed: None,
            none_spills: false,
            menu: Menu::default(),
            thumbnail: Thumbnail::default(),
        }
    }

    fn count(&self) -> usize {
        self.chosen.pack().entries.len()
    }

    fn row(&self) -> usize {
        self.listed.iter().position(|&index| index == self.chosen.entry).unwrap_or(0)
    }

    /// A board that the list leaves out brings them all back.
    fn go_to(&mut self, index: usize) {
        if !self.listed.contains(&index) {
            self.order.only_spilled = false;
            self.arrange();
        }
        self.chosen.entry = index;
    }

    fn reorder(&mut self, order: BoardOrder, context: &Context) -> Nav {
        self.order = order;
        if self.scores.is_some() {
            self.arrange();
            return Nav::Stay;
        }
        let boards = self.chosen.pack().entries.iter().filter_map(PackEntry::judge_board);
        let boards: Vec<_> = boards.map(|board| board.given.clone()).collect();
        let score =
            move || boards.iter().map(|board| (board.width(), GivenScore::of(board))).collect();
        Nav::push(Waiting::new("Scoring every board…", context, score, |scores, _| {
            Nav::Return(Reply::Scored(scores))
        }))
    }

    fn arrange(&mut self) {
        let Some(scores) = &self.scores else { return };
        self.none_spills = self.order.indices(scores).is_empty();
        self.order.only_spilled &= !self.none_spills;
        self.listed = self.order.indices(scores);
        self.chosen.entry = self.listed[0];
    }

    fn ask_for_board(&self) -> Nav {
        let (count, question) = (self.count(), format!("A board, from 1 to {}.", self.count()));
        Nav::push(Dialog::text("Go to", question.clone(), "", move |typed, _| {
            let number = narrowed(typed).parse().ok().filter(|number| (1..=count).contains(number));
            Ok(Nav::Return(Reply::GoToBoard(number.ok_or_else(|| question.clone())? - 1)))
        }))
    }

    /// A digit that would go past the last board starts a new number.
    fn type_digit(&mut self, earlier: Option<usize>, digit: usize) {
        let longer = earlier.map(|number| 10 * number + digit);
        self.typed =
            longer.into_iter().chain([digit]).find(|number| (1..=self.count()).contains(number));
        self.typed.into_iter().for_each(|number| self.go_to(number - 1));
    }

    fn summary(&self) -> String {
        let which = match self.order.only_spilled {
            _ if self.none_spills => return "none spills".to_owned(),
            true => format!("{} spilled", self.listed.len()),
            false => counted(self.count(), "board"),
        };
        let by = match self.order.sort_by {
            SortBy::Number => "",
            SortBy::HighestScore => ", best first",
            SortBy::LowestScore => ", worst first",
            SortBy::Size => ", by size",
        };
        self.typed.map_or(which + by, |number| format!("board {number}_"))
    }
}

/// The screen for a board or a level, if it has something to show.
pub fn open(place: CatalogPlace, purpose: Purpose, context: &Context) -> Option<Box<dyn Screen>> {
    Some(match purpose {
        Purpose::Play if place.entry().offers_kinds() => Box::new(Kinds::new(place, context)),
        Purpose::Play => Box::new(Play::listed(place, context)),
        Purpose::Replay => Box::new(Replay::as_given(place, context)?),
    })
}

impl Screen for Boards {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Boards".to_owned()]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let own = vec![
            Binding::new(Action::GoTo, "go to a board").optional(),
            Binding::new(Action::Sort, "sort").optional(),
            Binding::new(
                Action::Filter,
                if self.order.only_spilled { "all boards" } else { "only spills" },
            )
            .optional(),
        ];
        let confirm = if self.purpose == Purpose::Play { "play" } else { "replay" };
        [Menu::bindings(confirm), own, list_entry::bindings(&self.chosen, context)].concat()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let typed = self.typed.take();
        self.none_spills = false;
        let input = match input {
            Input::Key(key) => {
                key.typed()
                    .and_then(|digit| digit.to_digit(10))
                    .into_iter()
                    .for_each(|digit| self.type_digit(typed, digit as usize));
                return Nav::Stay;
            }
            Input::Action(Action::GoTo) => return self.ask_for_board(),
            Input::Action(Action::Sort) => return self.reorder(self.order.next_sort(), context),
            Input::Action(Action::Filter) => {
                return self.reorder(
                    BoardOrder { only_spilled: !self.order.only_spilled, ..self.order },
                    context,
                );
            }
            Input::Action(Action::Next) => Input::Action(Action::DOWN),
            Input::Action(Action::Previous) => Input::Action(Action::UP),
            other => other,
        };
        self.menu.row = self.row();
        let chosen = self.menu.handle(&input, self.listed.len());
        self.chosen.entry = self.listed[self.menu.row];
        match (chosen, input) {
            (Some(Chosen::Entered(_)), _) => {
                Nav::Push(open(self.chosen.clone(), self.purpose, context).into_iter().collect())
            }
            (_, Input::Action(action)) => list_entry::handle(action, &self.chosen, context),
            _ => Nav::Stay,
        }
    }

    fn receive(&mut self, reply: Reply, _: &Context) -> Nav {
        match reply {
            Reply::GoToBoard(index) => self.go_to(index),
            Reply::Visited(Origin::Listed(last))
                if Rc::ptr_eq(&last.catalog, &self.chosen.catalog) =>
            {
                self.go_to(last.entry)
            }
            Reply::Scored(scores) => {
                self.scores = Some(scores);
                self.arrange();
            }
            _ => {}
        }
        Nav::Stay
    }

    fn takes_digits(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (theme, (mut list, picture)) = (canvas.theme, list_and_picture(area, 42));
        let pack = self.chosen.pack();
        gauges::pair(
            canvas,
            &mut list,
            format!("  {}", pack.title).fg(theme.water).bold(),
            format!(" {} ", self.summary()).fg(theme.dim),
        );
        self.menu.row = self.row();
        self.menu.draw(canvas, list, self.listed.len(), |row| {
            list_entry::row(&pack.entries[self.listed[row]], context)
        });
        if let Some(picture) = picture {
            self.thumbnail.draw(canvas, picture, &self.chosen, &context.store);
        }
    }
}
