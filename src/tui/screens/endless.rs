//! Choosing what Endless mode generates.

use std::sync::Arc;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Constraint::Length;
use ratatui::style::Stylize;

use super::{Dialog, Play};
use crate::formats::text::clock;
use crate::game::{Difficulty, Endless, EndlessRecord, Generated, Origin, Puzzle, PuzzleKind};
use crate::tui::input::narrowed;
use crate::tui::job::NO_LIMIT;
use crate::tui::widgets::board::{Picture, Scene};
use crate::tui::widgets::{Chosen, Heading, Menu, Panel, wrapped};
use crate::tui::{Binding, Context, Input, Job, Nav, Page, Screen};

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

    fn start(&self, context: &Context) -> Nav<Self> {
        let origin = Origin::Generated(Generated::Endless(self.choice));
        let visit = |play| Nav::ask(play, EndlessSetup::follow);
        match self.chosen_level() {
            Some(puzzle) => visit(Play::new(origin, Arc::clone(puzzle), context)),
            None => Play::open(origin, context, visit),
        }
    }

    fn follow(&mut self, last: Origin, context: &Context) -> Nav<Self> {
        if let Some(level @ Generated::Endless(last)) = last.generated() {
            let is_won = context.store.records().finishes.get(level).is_some();
            self.choice =
                Endless { seed: if is_won { (context.fresh_seed)() } else { last.seed }, ..last };
        }
        Nav::STAY
    }

    fn ask_for_seed(&self) -> Nav<Self> {
        let question = "The same seed gives the same level everywhere.";
        let parse = |text: &str| {
            narrowed(text).parse().map_err(|_| "A seed is a whole number, 0 or more.".to_owned())
        };
        Nav::fetch(
            Dialog::text("Seed", question, &self.choice.seed.to_string(), parse),
            |setup: &mut Self, seed| {
                (setup.choice.seed, setup.menu) = (seed, Menu::default());
            },
        )
    }

    fn step(&mut self, by: isize) {
        let choice = &mut self.choice;
        match ROWS[self.menu.row] {
            Row::Kind => choice.kind = stepped(&PuzzleKind::ALL, choice.kind as usize, by),
            Row::Size => choice.side = choice.side.saturating_add_signed(by),
            Row::Difficulty => {
                choice.difficulty = stepped(&Difficulty::ALL, choice.difficulty as usize, by)
            }
            Row::Seed => choice.seed = choice.seed.saturating_add_signed(by as i64),
            Row::Start => {}
        }
        let sides = choice.kind.sides();
        choice.side = choice.side.clamp(*sides.start(), *sides.end());
    }
}

fn stepped<T: Copy>(all: &[T], place: usize, by: isize) -> T {
    all[(place + all.len()).saturating_add_signed(by) % all.len()]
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
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("", "Endless")
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        Menu::form_bindings(if ROWS[self.menu.row] == Row::Seed { "type a seed" } else { "start" })
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        match (self.menu.handle(&input, ROWS.len()), ROWS[self.menu.row]) {
            (Some(Chosen::Entered(_)), Row::Seed) => return self.ask_for_seed(),
            (Some(Chosen::Entered(_)), _) | (Some(Chosen::Pointed(_)), Row::Start) => {
                return self.start(context);
            }
            (Some(Chosen::Stepped(_, by)), _) => self.step(by),
            _ => {}
        }
        Nav::STAY
    }

    fn update(&mut self, _: Duration, context: &Context) -> Nav<Self> {
        if let Some(news) = self.making.as_ref().and_then(Job::news) {
            (self.preview, self.making) = (Some(news.value), None);
        }
        if self.making.is_none() && self.chosen_level().is_none() {
            let choice = self.choice;
            self.making = Some(Job::start(context, NO_LIMIT, move |_, _| {
                (choice, Generated::Endless(choice).generate(&drop))
            }));
        }
        Nav::STAY
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        let Endless { kind, side, difficulty, seed } = self.choice;
        let rows = [
            ("Start", String::new()),
            ("Kind", kind.to_string()),
            ("Size", format!("{side}×{side}")),
            ("Difficulty", difficulty.to_string()),
            ("Seed", seed.to_string()),
        ];
        let (theme, (list, picture)) = (&context.theme, page.list_and_picture(38));
        let mut panel = Panel::new(list.centered(Length(38), Length(13)), theme);
        self.menu.draw_form(frame, page, theme, panel.take(5), &rows, 10);
        panel.gap();
        panel.indent();
        panel.add(4, wrapped(about(kind, difficulty)).fg(theme.dim));
        let record = context.store.records().finishes.endless_record(kind, difficulty);
        if record.delivered > 0 {
            panel.line(format!("Your record at {kind}, {difficulty}").fg(theme.water));
            panel.text(&record_words(record), theme.text);
        }
        panel.rest = picture.unwrap_or_default();
        if let Some(Puzzle { level, start, .. }) = self.chosen_level().map(|puzzle| &**puzzle) {
            panel.add(
                panel.rest.height.saturating_sub(2),
                Picture(Scene::new(start, &level.board), theme),
            );
            panel.centred_text(
                &format!("{} · par {}", level.name, level.par.unwrap_or(0)),
                theme.text,
            );
        } else {
            panel.take(panel.rest.height / 2);
            panel.centred_text("Making the level…", theme.dim);
        }
        page.show(frame, panel);
    }
}
