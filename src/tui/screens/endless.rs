//! Choosing what Endless mode generates.

use std::sync::Arc;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Constraint::Length;
use ratatui::style::Stylize;

use super::{Dialog, Play, making};
use crate::formats::text::clock;
use crate::game::library::{Generated, Origin, Wanted};
use crate::game::play::{Bookmark, EndlessRecord};
use crate::game::{Difficulty, Puzzle, PuzzleKind, Recipe};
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
    choice: Recipe,
    /// The player gave the seed, so it stays whatever else they change.
    is_seed_given: bool,
    menu: Menu,
    preview: Preview,
}

/// The level of the choice.
enum Preview {
    Due(Wanted),
    Making(Wanted, Job<Option<(Generated, Arc<Puzzle>)>>),
    Made(Arc<Puzzle>),
    /// The player did not wait for it. If they then cancel, it must not start again by itself.
    Shelved(Wanted),
}

impl EndlessSetup {
    /// With the choices of the last game, if that was an endless one.
    pub fn new(context: &Context) -> EndlessSetup {
        let seed = (context.fresh_seed)();
        let choice = match context.progress.bookmark() {
            Some(
                Bookmark::Endless(last)
                | Bookmark::Puzzle { generated: Some(Generated::Endless(last)), .. },
            ) => Recipe { seed, ..last },
            _ => Recipe { kind: PuzzleKind::Classic, side: 6, difficulty: Difficulty::Easy, seed },
        };
        let preview = Preview::Due(Wanted::Fresh(choice));
        EndlessSetup { choice, is_seed_given: false, menu: Menu::default(), preview }
    }

    /// Calls off the making of any earlier choice.
    fn choose(&mut self, choice: Recipe, is_seed_given: bool) {
        let wanted = match is_seed_given {
            true => Wanted::Exactly(Generated::Endless(choice)),
            false => Wanted::Fresh(choice),
        };
        (self.choice, self.is_seed_given, self.preview) =
            (choice, is_seed_given, Preview::Due(wanted));
    }

    fn start(&mut self, context: &Context) -> Nav<Self> {
        let origin = Origin::Generated(Generated::Endless(self.choice));
        let visit = |play| Nav::ask(play, EndlessSetup::follow);
        match self.preview {
            Preview::Made(ref puzzle) => visit(Play::new(origin, Arc::clone(puzzle), context)),
            Preview::Due(wanted) | Preview::Making(wanted, _) | Preview::Shelved(wanted) => {
                self.preview = Preview::Shelved(wanted);
                making::play(wanted, context, visit)
            }
        }
    }

    fn follow(&mut self, last: Origin, context: &Context) -> Nav<Self> {
        if let Some(level @ Generated::Endless(last)) = last.generated() {
            if context.progress.records().finishes.get(level).is_some() {
                self.choose(Recipe { seed: (context.fresh_seed)(), ..last }, false);
            } else {
                (self.choice, self.preview) = (last, Preview::Due(Wanted::Exactly(level)));
            }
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
                setup.choose(Recipe { seed, ..setup.choice }, true);
                setup.menu = Menu::default();
            },
        )
    }

    fn step(&mut self, by: isize) {
        let (mut choice, row) = (self.choice, ROWS[self.menu.row]);
        match row {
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
        if choice != self.choice {
            self.choose(choice, self.is_seed_given || row == Row::Seed);
        }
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
        match self.preview {
            Preview::Due(wanted) => {
                let now = context.now;
                let make = Job::start(context, NO_LIMIT, move |stop, _| {
                    making::make(wanted, now, stop, &drop)
                });
                self.preview = Preview::Making(wanted, make);
            }
            Preview::Making(_, ref job) => {
                if let Some((made, puzzle)) = job.news().and_then(|news| news.value) {
                    (self.choice, self.preview) = (made.recipe(), Preview::Made(puzzle));
                }
            }
            Preview::Made(_) | Preview::Shelved(_) => {}
        }
        Nav::STAY
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        let Recipe { kind, side, difficulty, seed } = self.choice;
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
        let record = context.progress.records().finishes.endless_record(kind, difficulty);
        if record.delivered > 0 {
            panel.line(format!("Your record at {kind}, {difficulty}").fg(theme.water));
            panel.text(&record_words(record), theme.text);
        }
        panel.rest = picture.unwrap_or_default();
        if let Preview::Made(puzzle) = &self.preview {
            let Puzzle { level, start, .. } = &**puzzle;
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
            let is_shelved = matches!(self.preview, Preview::Shelved(_));
            panel.centred_text(
                if is_shelved { "Not made yet." } else { "Making the level…" },
                theme.dim,
            );
        }
        page.show(frame, panel);
    }
}
