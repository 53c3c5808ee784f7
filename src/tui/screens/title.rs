//! The first screen. It reads no level, so that the game starts at once.

use std::time::Duration;

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::endless::EndlessSetup;
use super::progress::ProgressScreen;
use super::{
    ArcadeScreen, Daily, Levels, Open, Play, Purpose, SettingsScreen, Start, arcade, editor,
};
use crate::formats::text::shortened;
use crate::game::library::{CatalogPlace, Generated, Origin};
use crate::game::play::Bookmark;
use crate::store::listed;
use crate::tui::page::to_u16;
use crate::tui::widgets::{Menu, Panel, gauges, logo};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen, Status};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Continue,
    Levels,
    Daily,
    Endless,
    More,
    Arcade,
    Progress,
    Editor,
    Open,
    Settings,
}

const ITEMS: [(Item, &str, &str); 10] = [
    (Item::Continue, "Continue", "Pick up where you left off."),
    (Item::Levels, "Levels", "The campaign, and levels of your own."),
    (Item::Daily, "Daily", "Three puzzles a day, the same for everyone."),
    (Item::Endless, "Endless", "New levels, in any size and difficulty."),
    (Item::More, "More", "Arcade, progress, editor, files and settings."),
    (Item::Arcade, "Arcade", "Build while the water is coming."),
    (Item::Progress, "Progress", "How far you have come, in every mode."),
    (Item::Editor, "Editor", "Make a level, and share it."),
    (Item::Open, "Open", "A level, a pack, a judge file or a code."),
    (Item::Settings, "Settings", "Theme, glyphs, pace and more."),
];
/// So many are shown until the player asks for more.
const FIRST_ITEMS: usize = 5;

pub struct Title {
    /// What to open at once.
    start: Option<Start>,
    menu: Menu,
    shows_all: bool,
    paused_arcade: Option<ArcadeScreen>,
}

impl Title {
    pub fn new(start: Start) -> Title {
        Title { start: Some(start), menu: Menu::default(), shows_all: false, paused_arcade: None }
    }

    pub(super) fn open_arcade(game: ArcadeScreen) -> Nav<Title> {
        Nav::fetch(game, |title: &mut Title, left| {
            (title.paused_arcade, title.shows_all) = (Some(left), true);
        })
    }

    fn carry_on(context: &Context) -> Nav<Title> {
        match context.progress.bookmark() {
            Some(Bookmark::Puzzle { puzzle, generated, .. })
                if let Some(kept) = context.store.bookmarked(puzzle, generated.is_some()) =>
            {
                Nav::open(match (generated, listed::find(&context.progress, puzzle)) {
                    (Some(generated), _) => Play::new(Origin::Generated(generated), kept, context),
                    (_, listed) => {
                        Play::listed(listed.unwrap_or_else(|| CatalogPlace::alone(kept)), context)
                    }
                })
            }
            Some(Bookmark::Next(next) | Bookmark::Puzzle { generated: Some(next), .. }) => {
                Play::open(Origin::Generated(next), context, Nav::open)
            }
            _ => Nav::open(Levels::of_campaign(Some(Purpose::Play), context)),
        }
    }

    fn rows(&self) -> usize {
        if self.shows_all { ITEMS.len() } else { FIRST_ITEMS }
    }

    fn note(&self, item: Item, context: &Context) -> Line<'static> {
        let (theme, finishes) = (&context.theme, &context.progress.records().finishes);
        match (item, context.progress.bookmark()) {
            (Item::Continue, Some(bookmark)) => {
                let name = match &bookmark {
                    Bookmark::Campaign => "the campaign",
                    Bookmark::Next(Generated::Endless(_)) => "Endless",
                    Bookmark::Next(Generated::Daily(..)) => "Daily",
                    Bookmark::Puzzle { name, .. } => name,
                };
                shortened(name, 18).fg(theme.dim).into()
            }
            // Finding the time zone is slow, and a new player's first frame need not wait for it.
            (Item::Daily, _) if finishes.iter().next().is_some() => {
                let today = (context.today)();
                let mut marks = gauges::level_marks(&finishes.stars_on(today), theme);
                marks.spans.insert(0, format!("streak {} ", finishes.streak(today)).fg(theme.dim));
                if finishes.streak(today) > 0 { marks } else { Line::default() }
            }
            (Item::Arcade, ..) if self.paused_arcade.is_some() => "paused".fg(theme.dim).into(),
            (Item::More, ..) => if self.shows_all { "-" } else { "+" }.fg(theme.dim).into(),
            _ => Line::default(),
        }
    }
}

impl Screen for Title {
    type Answer = ();

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        [Menu::bindings("go"), vec![Binding::quiet(Action::Open, "open a file")]].concat()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        let item = match input.action() {
            Some(Action::Open) => Some(Item::Open),
            Some(Action::Quit) if self.status().guards_quitting => {
                return arcade::ask_before_quitting();
            }
            Some(Action::Quit) => return Nav::QUIT,
            _ => self.menu.pick(&input, self.rows()).map(|row| ITEMS[row].0),
        };
        match item {
            None => Nav::STAY,
            Some(Item::Continue) => Title::carry_on(context),
            Some(Item::Levels) => Nav::open(Levels::of_campaign(None, context)),
            Some(Item::Daily) => Nav::open(Daily::new((context.today)())),
            Some(Item::Progress) => Nav::open(ProgressScreen::new(context)),
            Some(Item::Endless) => Nav::open(EndlessSetup::new(context)),
            Some(Item::Arcade) => Title::open_arcade(
                self.paused_arcade.take().unwrap_or_else(|| ArcadeScreen::new(None, context)),
            ),
            Some(Item::Editor) => editor::open_latest(context),
            Some(Item::Open) => Nav::open(Open::new()),
            Some(Item::Settings) => Nav::open(SettingsScreen::default()),
            Some(Item::More) => {
                self.shows_all = !self.shows_all;
                Nav::STAY
            }
        }
    }

    fn update(&mut self, _: Duration, context: &Context) -> Nav<Self> {
        self.start.take().map_or(Nav::STAY, |start| start.open(context))
    }

    fn status(&self) -> Status {
        let guards_quitting = self.paused_arcade.as_ref().is_some_and(ArcadeScreen::has_points);
        Status { shows_date: true, guards_quitting, ..Status::default() }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (theme, body, rows) = (&context.theme, page.parts.body, to_u16(ITEMS.len()));
        let is_large = body.width >= 76 && body.height >= 20;
        let area = if is_large { page.centred(72, 20) } else { page.centred(32, rows + 4) };
        let mut panel = Panel::new(page, area, theme);
        if is_large {
            logo::masthead(&mut panel, "Lay the pipes. Open the valve. Wet as many as you can.");
        } else {
            panel.line(Line::from("R I S E R".fg(theme.water).bold()).centered());
        }
        let mut items = ITEMS;
        if context.progress.bookmark().is_none() {
            items[0] = (Item::Continue, "Play", "Start here. The first levels teach the rules.");
        }
        let notes = items.map(|(item, ..)| self.note(item, context));
        let shown = self.rows();
        self.menu.draw(&mut panel, shown, &|row| [items[row].1.into(), notes[row].clone()]);
        panel.gap();
        panel.indent();
        panel.text(items[self.menu.row].2, theme.dim);
    }
}
