//! The first screen. It reads no level, so that the game starts at once.

use std::time::Duration;

use jiff::civil::Date;
use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::daily::Daily;
use super::endless::EndlessSetup;
use super::open::Open;
use super::progress::ProgressScreen;
use super::{ArcadeScreen, Editor, Levels, Play, SettingsScreen};
use crate::game::arcade::Arcade;
use crate::generator::PuzzleKind;
use crate::tui::action::Action;
use crate::tui::areas::{centred, take_columns, take_rows, to_u16};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::logo::{draw_logo, draw_sample_board};
use crate::tui::widgets::{Menu, gauges};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Continue,
    Levels,
    Daily,
    Endless,
    Arcade,
    Progress,
    Editor,
    Open,
    Settings,
    Quit,
}

const ITEMS: [(Item, &str, &str); 10] = [
    (Item::Continue, "Continue", "Pick up where you left off."),
    (Item::Levels, "Levels", "The campaign, and levels of your own."),
    (Item::Daily, "Daily", "Three puzzles a day, the same for everyone."),
    (Item::Endless, "Endless", "New levels, in any size and difficulty."),
    (Item::Arcade, "Arcade", "Build while the water is coming."),
    (Item::Progress, "Progress", "How far you have come, in every mode."),
    (Item::Editor, "Editor", "Make a level, and share it."),
    (Item::Open, "Open", "A level, a judge file or a share code."),
    (Item::Settings, "Settings", "Theme, glyphs, pace and more."),
    (Item::Quit, "Quit", "Your progress is saved as you play."),
];

pub struct Title {
    menu: Menu,
    has_streak_to_show: bool,
    /// Finding the time zone takes longer than all the rest of start-up, so it waits a frame.
    today: Option<Date>,
    /// With the seed that the player asked for.
    paused_arcade: Option<(Arcade, Option<u64>)>,
}

impl Title {
    pub fn new(context: &Context) -> Title {
        Title {
            menu: Menu::default(),
            has_streak_to_show: has_streak_to_show(context),
            today: None,
            paused_arcade: None,
        }
    }
}

impl Screen for Title {
    fn heading(&self) -> [String; 2] {
        Default::default()
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        [Menu::bindings("go"), vec![Binding::quiet(Action::Open, "open a file")]].concat()
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let item = match input {
            Input::Action(Action::Open) => Some(Item::Open),
            Input::Action(Action::Quit) => Some(Item::Quit),
            _ => self.menu.handle(&input, ITEMS.len()).map(|chosen| ITEMS[chosen.row()].0),
        };
        match item {
            None => Nav::Stay,
            Some(Item::Continue) => continue_playing(context),
            Some(Item::Levels) => Nav::push(Levels::of_campaign(context)),
            Some(Item::Daily) => Nav::push(Daily::new((context.today)(), PuzzleKind::Logic)),
            Some(Item::Progress) => Nav::push(ProgressScreen::new(context)),
            Some(Item::Endless) => Nav::push(EndlessSetup::new(context)),
            Some(Item::Arcade) => Nav::push(match self.paused_arcade.take() {
                Some((game, seed)) => ArcadeScreen::resume(game, seed),
                None => ArcadeScreen::new(None, context),
            }),
            Some(Item::Editor) => Nav::Push(vec![Editor::latest(context)]),
            Some(Item::Open) => Nav::push(Open::new()),
            Some(Item::Settings) => Nav::push(SettingsScreen::default()),
            Some(Item::Quit) if self.has_unsaved_work() => super::arcade::ask_before_quitting(),
            Some(Item::Quit) => Nav::Quit,
        }
    }

    fn receive(&mut self, reply: Reply, _: &Context) -> Nav {
        if let Reply::ArcadeLeft(game, seed) = reply {
            self.paused_arcade = Some((*game, seed));
        }
        Nav::Stay
    }

    fn advance(&mut self, _: Duration, context: &Context) {
        self.today = has_streak_to_show(context).then(context.today);
    }

    fn has_unsaved_work(&self) -> bool {
        self.paused_arcade.as_ref().is_some_and(|(game, _)| game.points() > 0)
    }

    fn is_animating(&self) -> bool {
        self.has_streak_to_show && self.today.is_none()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        const MENU_WIDTH: u16 = 32;
        let theme = canvas.theme;
        let (bookmark, records) = (context.store.bookmark(), context.store.records());
        let daily = self
            .today
            .map(|today| (records.finishes.streak(today), records.finishes.stars_on(today)));
        let mut menu = if area.width >= 76 && area.height >= 20 {
            let mut page = centred(area, 72, 20);
            draw_logo(canvas, &mut page);
            canvas.line(
                &mut page,
                Line::from("Lay the pipes. Open the valve. Wet as many as you can.".fg(theme.dim))
                    .centered(),
            );
            take_rows(&mut page, 2);
            draw_sample_board(canvas, take_columns(&mut page, 36));
            take_columns(&mut page, 4);
            page
        } else {
            let mut page = centred(area, MENU_WIDTH, to_u16(ITEMS.len()) + 4);
            canvas.line(&mut page, Line::from("R I S E R".fg(theme.water).bold()).centered());
            page
        };
        self.menu.draw(canvas, take_rows(&mut menu, to_u16(ITEMS.len())), ITEMS.len(), |row| {
            let (item, name, _) = ITEMS[row];
            let note = match (item, &bookmark, daily) {
                (Item::Continue, None, _) => return ["Play".into(), Line::default()],
                (Item::Continue, Some(bookmark), _) => {
                    bookmark.name.chars().take(18).collect::<String>().fg(theme.dim).into()
                }
                (Item::Daily, _, Some((streak @ 1.., stars))) => Line::from_iter(
                    [format!("streak {streak} ").fg(theme.dim)]
                        .into_iter()
                        .chain(gauges::level_marks(&stars, theme)),
                ),
                (Item::Arcade, ..) if self.paused_arcade.is_some() => "paused".fg(theme.dim).into(),
                _ => Line::default(),
            };
            [name.into(), note]
        });
        take_rows(&mut menu, 1);
        take_columns(&mut menu, 2);
        let is_new = self.menu.row == 0 && bookmark.is_none();
        canvas.text(
            &mut menu,
            if is_new {
                "Start here. The first levels teach the rules."
            } else {
                ITEMS[self.menu.row].2
            },
            theme.dim,
        );
    }
}

fn has_streak_to_show(context: &Context) -> bool {
    context.store.records().finishes.iter().any(|(_, finish)| finish.keeps_streak)
}

/// The bookmarked puzzle, over the level list if it is in the campaign.
fn continue_playing(context: &Context) -> Nav {
    match context.store.bookmarked_origin() {
        Some(origin) => Play::open(origin, context),
        None => {
            let list = Levels::of_campaign(context);
            let level = list.open(context);
            Nav::Push([Box::new(list) as Box<dyn Screen>].into_iter().chain(level).collect())
        }
    }
}
