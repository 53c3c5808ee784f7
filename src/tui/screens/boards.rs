//! The list of a judge file's boards, which may be many thousands.

use std::time::Duration;

use ratatui::style::Stylize;

use super::list_entry::{self, BoardStars, Thumbnail};
use super::{Purpose, Waiting, go_to};
use crate::game::GivenScore;
use crate::game::library::{BoardList, CatalogPlace, PackEntry};
use crate::tui::widgets::{Heading, Menu, Panel};
use crate::tui::{Action, Attention, Binding, Context, Input, Nav, Page, Screen};
use crate::words::counted;

pub struct Boards {
    chosen: CatalogPlace,
    purpose: Purpose,
    opens_at_once: bool,
    list: BoardList,
    /// Each board's side and score, once an order has needed them.
    scores: Option<Vec<(usize, GivenScore)>>,
    /// The indices of the boards in the list. It is never empty.
    listed: Vec<usize>,
    menu: Menu,
    thumbnail: Thumbnail,
    stars: BoardStars,
}

impl Boards {
    pub fn new(chosen: CatalogPlace, purpose: Purpose, opens_at_once: bool) -> Boards {
        Boards {
            listed: (0..chosen.pack().entries.len()).collect(),
            chosen,
            purpose,
            opens_at_once,
            list: BoardList::default(),
            scores: None,
            menu: Menu::default(),
            thumbnail: Thumbnail::default(),
            stars: BoardStars::default(),
        }
    }

    /// With the bad boards, which keep their numbers.
    fn count(&self) -> usize {
        self.chosen.pack().entries.len() + self.chosen.pack().left_out.len()
    }

    fn go_to_number(&mut self, number: usize) {
        let index = self.chosen.pack().numbers().position(|own| own == number);
        self.go_to(index.unwrap_or(self.chosen.entry));
    }

    fn row(&self) -> usize {
        self.listed.iter().position(|&index| index == self.chosen.entry).unwrap_or(0)
    }

    /// A board that the list leaves out brings them all back.
    fn go_to(&mut self, index: usize) {
        if !self.listed.contains(&index) {
            (self.list, self.listed) =
                (BoardList::ByNumber, (0..self.chosen.pack().entries.len()).collect());
        }
        self.chosen.entry = index;
    }

    fn sort(&mut self, context: &Context) -> Nav<Self> {
        if self.scores.is_some() {
            self.arrange();
            return Nav::STAY;
        }
        let boards = self.chosen.pack().entries.iter().filter_map(PackEntry::judge_board);
        let boards: Vec<_> = boards.map(|board| board.given.clone()).collect();
        let score =
            move || boards.iter().map(|board| (board.width(), GivenScore::of(board))).collect();
        Nav::fetch(
            Waiting::new("Scoring every board…", context, score),
            |boards: &mut Boards, scores| {
                boards.scores = Some(scores);
                boards.arrange();
            },
        )
    }

    fn follow(&mut self, last: CatalogPlace) {
        self.go_to(last.entry);
    }

    fn open(&self, context: &Context) -> Nav<Self> {
        list_entry::open(self.chosen.clone(), self.purpose, context, Boards::follow)
    }

    fn arrange(&mut self) {
        let Some(scores) = &self.scores else { return };
        (self.list, self.listed) = self.list.next(scores);
        self.chosen.entry = self.listed[0];
    }

    fn summary(&self) -> String {
        let all = counted(self.count(), "board");
        match self.list {
            BoardList::ByNumber => all,
            BoardList::BestFirst => all + ", best first",
            BoardList::WorstFirst => all + ", worst first",
            BoardList::BySize => all + ", by size",
            BoardList::Spilling => format!("{} spilled", self.listed.len()),
        }
    }
}

impl Screen for Boards {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("", "Boards")
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let own = vec![
            Binding::optional(Action::GoTo, "go to a board"),
            Binding::optional(Action::Sort, "sort"),
        ];
        let confirm = if self.purpose == Purpose::Play { "play" } else { "replay" };
        [Menu::bindings(confirm), own, list_entry::bindings(&self.chosen, context)].concat()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        match input {
            Input::Action(Action::GoTo) => {
                return Nav::fetch(
                    go_to::number("A board", 1..=self.count()),
                    Boards::go_to_number,
                );
            }
            Input::Action(Action::Sort) => return self.sort(context),
            _ => {}
        }
        self.menu.row = self.row();
        let is_picked = self.menu.pick(&input, self.listed.len()).is_some();
        self.chosen.entry = self.listed[self.menu.row];
        match input.action() {
            _ if is_picked => self.open(context),
            Some(action) => list_entry::handle(action, &self.chosen, context, Boards::follow),
            None => Nav::STAY,
        }
    }

    fn update(&mut self, _: Duration, context: &Context) -> Nav<Self> {
        let nav =
            if std::mem::take(&mut self.opens_at_once) { self.open(context) } else { Nav::STAY };
        // The tick that was asked for is one of that board's run.
        if let Purpose::Replay { tick } = &mut self.purpose {
            *tick = 0;
        }
        nav
    }

    fn attend(&mut self, attention: Attention, _: &Context) {
        if attention == Attention::Returned {
            self.stars = BoardStars::default();
        }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (theme, pack, (list, picture)) =
            (&context.theme, self.chosen.pack(), page.list_and_picture(42));
        let mut panel = Panel::new(page, list, theme);
        panel.pair(
            format!("  {}", pack.title).fg(theme.water).bold(),
            format!(" {} ", self.summary()).fg(theme.dim),
        );
        self.menu.row = self.row();
        self.menu.draw(&mut panel, self.listed.len(), &|row| {
            let place = CatalogPlace { entry: self.listed[row], ..self.chosen.clone() };
            list_entry::row(&place, &self.stars, context)
        });
        if let Some(picture) = picture {
            self.thumbnail.draw(page, picture, &self.chosen, context);
        }
    }
}
