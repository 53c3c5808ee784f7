//! Choosing what Endless mode generates.

use std::sync::Arc;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::Play;
use super::dialog::Dialog;
use crate::formats::text::clock;
use crate::game::{Endless, EndlessRecord, Generated, Origin, Puzzle};
use crate::generator::{Difficulty, PuzzleKind};
use crate::tui::action::Action;
use crate::tui::areas::{centred, list_and_picture, take_columns, take_last_rows, take_rows};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::input::narrowed;
use crate::tui::job::{Job, NO_LIMIT};
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::board::{Scale, Scene, draw_picture};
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
    /// The level that was made last, and the making of the next. That can't be stopped, so there is
    /// only ever one, however fast the choice changes.
    preview: Option<(Endless, Arc<Puzzle>)>,
    making: Option<Job<(Endless, Arc<Puzzle>)>>,
}

impl EndlessSetup {
    /// With the choices of the last game, if that was an endless one.
    pub fn new(context: &Context) -> EndlessSetup {
        let seed = (context.fresh_seed)();
        let choice = match context.store.bookmark().and_then(|bookmark| bookmark.generated) {
            Some(Generated::Endless(last)) => Endless { seed, ..last },
            _ => Endless { kind: PuzzleKind::Classic, side: 6, difficulty: Difficulty::Easy, seed },
        };
        EndlessSetup { choice, menu: Menu::default(), preview: None, making: None }
    }

    fn chosen_level(&self) -> Option<&Arc<Puzzle>> {
        self.preview.as_ref().filter(|(made, _)| *made == self.choice).map(|(_, puzzle)| puzzle)
    }

    fn start(&self, context: &Context) -> Nav {
        let origin = Origin::Generated(Generated::Endless(self.choice));
        match self.chosen_level() {
            Some(puzzle) => Nav::push(Play::new(origin, Arc::clone(puzzle), context)),
            None => Play::open(origin, context),
        }
    }

    fn ask_for_seed(&self) -> Dialog {
        let question = "The same seed gives the same level everywhere.";
        Dialog::text("Seed", question, &self.choice.seed.to_string(), |text, _| {
            let seed =
                narrowed(text).parse().map_err(|_| "A seed is a whole number, 0 or more.")?;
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
        (PuzzleKind::Repair, _) => [
            "Mend a spoilt board with 2 changes.",
            "Mend a spoilt board with 3 changes.",
            "Mend a spoilt board with 4 changes.",
        ][difficulty as usize],
        (PuzzleKind::Turn, _) => [
            "Turn the pipes into one long line.",
            "Turn the pipes. There is a cross, so a stream may leak.",
            "Turn the pipes, and count the ticks of a race.",
        ][difficulty as usize],
        (_, Difficulty::Easy) => "One solution, and no guessing. One long pipe fills the board.",
        (_, Difficulty::Medium) => {
            "One solution, and no guessing. It takes a cross, and an eye for doors and colours."
        }
        (_, Difficulty::Hard) => {
            "One solution, and no guessing. It takes counting the ticks of a race."
        }
    }
}

fn record_words(record: EndlessRecord) -> String {
    let fastest = record
        .fastest
        .map(|(time, side)| format!("\nFastest without help: {} ({side}×{side})", clock(time)));
    format!(
        "{} at par, of {} delivered{}",
        record.at_par,
        record.delivered,
        fastest.unwrap_or_default()
    )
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
                return self.start(context);
            }
            (.., Input::Action(Action::LEFT)) => self.step(-1),
            (.., Input::Action(Action::RIGHT)) => self.step(1),
            _ => {}
        }
        Nav::Stay
    }

    fn receive(&mut self, reply: Reply, context: &Context) -> Nav {
        match reply {
            Reply::Seed(seed) => (self.choice.seed, self.menu) = (seed, Menu::default()),
            Reply::Visited(Origin::Generated(Generated::Endless(last))) => {
                let is_won =
                    context.store.records().finishes.get(Generated::Endless(last)).is_some();
                self.choice = Endless {
                    seed: if is_won { (context.fresh_seed)() } else { last.seed },
                    ..last
                };
            }
            _ => {}
        }
        Nav::Stay
    }

    fn poll(&mut self, context: &Context) -> Nav {
        if let Some(news) = self.making.as_ref().and_then(Job::news) {
            (self.preview, self.making) = (Some(news.value), None);
        }
        if self.making.is_none() && self.chosen_level().is_none() {
            let choice = self.choice;
            self.making = Some(Job::start(context, NO_LIMIT, move |_, _| {
                (choice, Generated::Endless(choice).generate(&drop))
            }));
        }
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let Endless { kind, side, difficulty, seed } = self.choice;
        let rows = [
            ("Start", String::new()),
            ("Kind", kind.to_string()),
            ("Size", format!("{side}×{side}")),
            ("Difficulty", difficulty.to_string()),
            ("Seed", seed.to_string()),
        ];
        let (theme, (list, picture)) = (canvas.theme, list_and_picture(area, 38));
        let mut page = centred(list, 38, 13);
        self.menu.draw_form(canvas, take_rows(&mut page, 5), &rows, 10);
        take_rows(&mut page, 1);
        take_columns(&mut page, 2);
        canvas.text(&mut take_rows(&mut page, 4), about(kind, difficulty), theme.dim);
        let record = context.store.records().finishes.endless_record(kind, difficulty);
        if record.delivered > 0 {
            canvas.line(&mut page, format!("Your record at {kind}, {difficulty}").fg(theme.water));
            canvas.text(&mut page, &record_words(record), theme.text);
        }
        let Some(mut picture) = picture else { return };
        let Some(puzzle) = self.chosen_level() else {
            return canvas.write(
                centred(picture, picture.width, 1),
                Line::from("Making the level…".fg(theme.dim)).centered(),
            );
        };
        let caption = format!("{} · par {}", puzzle.level.name, puzzle.level.par.unwrap_or(0));
        canvas.write(take_last_rows(&mut picture, 2), Line::from(caption).centered());
        draw_picture(
            canvas,
            picture,
            &Scene::new(&puzzle.start, &puzzle.level.board),
            Scale::Usual,
        );
    }
}
