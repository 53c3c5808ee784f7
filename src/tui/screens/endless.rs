//! Choosing what Endless mode generates.

use super::{Dialog, Play};
use crate::game::library::{Generated, Origin};
use crate::game::play::Bookmark;
use crate::game::{Difficulty, PuzzleKind, Recipe};
use crate::tui::input::narrowed;
use crate::tui::widgets::{Chosen, Heading, Menu, Panel};
use crate::tui::{Binding, Context, Input, Nav, Page, Screen};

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
    choice: Recipe,
    menu: Menu,
}

impl EndlessSetup {
    /// With the choices of the last game, if that was an endless one.
    pub fn new(context: &Context) -> EndlessSetup {
        let seed = (context.fresh_seed)();
        let choice = match context.progress.bookmark() {
            Some(
                Bookmark::Next(Generated::Endless(last))
                | Bookmark::Puzzle { generated: Some(Generated::Endless(last)), .. },
            ) => Recipe { seed, ..last },
            _ => Recipe { kind: PuzzleKind::Classic, side: 6, difficulty: Difficulty::Easy, seed },
        };
        EndlessSetup { choice, menu: Menu::default() }
    }

    fn start(&self, context: &Context) -> Nav<Self> {
        let origin = Origin::Generated(Generated::Endless(self.choice));
        let visit = |play| Nav::ask(play, EndlessSetup::follow);
        Play::open(origin, context, visit)
    }

    fn follow(&mut self, last: Origin, context: &Context) -> Nav<Self> {
        if let Some(level @ Generated::Endless(last)) = last.generated() {
            let is_done = context.progress.records().finishes.get(level).is_some();
            self.choice =
                Recipe { seed: if is_done { (context.fresh_seed)() } else { last.seed }, ..last };
        }
        Nav::STAY
    }

    fn ask_for_seed(&self) -> Nav<Self> {
        let question = "A seed gives the same level to everyone who has this version.";
        let parse = |text: &str| {
            narrowed(text).parse().map_err(|_| "A seed is a whole number, 0 or more.".to_owned())
        };
        Nav::fetch(
            Dialog::text("Seed", question, &self.choice.seed.to_string(), parse),
            |setup: &mut Self, seed| {
                setup.choice.seed = seed;
                setup.menu = Menu::default();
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
            Row::Start => return,
        }
        let sides = choice.kind.sides();
        choice.side = choice.side.clamp(*sides.start(), *sides.end());
    }
}

fn stepped<T: Copy>(all: &[T], place: usize, by: isize) -> T {
    all[(place + all.len()).saturating_add_signed(by) % all.len()]
}

fn about(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easy => "It has a cross, and a race to watch.",
        Difficulty::Medium => "Joining everything up may lose the race.",
        Difficulty::Hard => "It has two crosses, and several ways to lose the race.",
    }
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

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let Recipe { kind, side, difficulty, seed } = self.choice;
        let rows = [
            ("Start", String::new()),
            ("Kind", kind.to_string()),
            ("Size", format!("{side}×{side}")),
            ("Difficulty", difficulty.to_string()),
            ("Seed", seed.to_string()),
        ];
        let (theme, area) = (&context.theme, page.centred(38, 10));
        let mut panel = Panel::new(page, area, theme);
        self.menu.draw_form(&mut panel, &rows, 10);
        panel.gap();
        panel.indent();
        panel.text(&format!("{} {}", super::daily::about(kind), about(difficulty)), theme.dim);
    }
}
