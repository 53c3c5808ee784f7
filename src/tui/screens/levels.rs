//! The list of a catalog: the campaign's chapters, or a folder of levels.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::boards::{self, Purpose};
use super::list_entry::{self, Thumbnail};
use crate::game::{CatalogPlace, Fingerprint, Origin, Pack, PackEntry, Progress, wrong_par};
use crate::rules::Limits;
use crate::solver;
use crate::store::folder;
use crate::tui::action::Action;
use crate::tui::areas::list_and_picture;
use crate::tui::canvas::{Canvas, Target};
use crate::tui::context::Context;
use crate::tui::job::{Job, within};
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Gesture, Input, Nav, Pointer, Screen};
use crate::tui::widgets::{Menu, gauges};
use crate::words::counted;

/// A longer pack gets no total, which would mean looking up every entry's save.
const MOST_TOTALLED: usize = 200;
/// A pack with no more entries than this shows a mark for each.
const MOST_MARKED: usize = 14;
const PAGE: usize = 15;
/// How long the pars of people's own files are checked for: each, and in all.
const CHECK_TIME: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(30)];

/// Every pack has a row, and the open one has its entries beneath it.
enum Row {
    Pack(usize),
    Entry(usize),
}

pub struct Levels {
    chosen: CatalogPlace,
    menu: Menu,
    thumbnail: Thumbnail,
    /// The search for wrong pars, and those that it has found.
    par_check: Option<Job<WrongPars>>,
    wrong_pars: WrongPars,
}

type WrongPars = HashSet<Fingerprint>;

impl Levels {
    /// Opens on the bookmarked level, or else on the first that has not been delivered.
    pub fn of_campaign(context: &Context) -> Levels {
        let (catalog, warnings) = folder::campaign_and_own_levels(&context.store);
        warnings.into_iter().for_each(|warning| context.notify(warning));
        let first = CatalogPlace::first_in(catalog);
        let bookmarked = context.store.bookmark().and_then(|bookmark| first.find(bookmark.puzzle));
        let is_dry = |place: &CatalogPlace| context.store.stars(&place.puzzle()) == 0;
        let chosen = bookmarked.or_else(|| first.onwards().find(is_dry));
        Levels::new(chosen.unwrap_or(first))
    }

    pub fn new(chosen: CatalogPlace) -> Levels {
        Levels {
            chosen,
            menu: Menu::default(),
            thumbnail: Thumbnail::default(),
            par_check: None,
            wrong_pars: WrongPars::new(),
        }
    }

    /// The screen for the chosen entry.
    pub fn open(&self, context: &Context) -> Option<Box<dyn Screen>> {
        boards::open(self.chosen.clone(), Purpose::Play, context)
    }

    fn entries(&self) -> &[PackEntry] {
        &self.chosen.pack().entries
    }

    fn is_campaign(&self) -> bool {
        self.chosen.catalog.packs[0].is_chapter
    }

    fn go_to(&mut self, place: Option<CatalogPlace>) {
        let is_here = |place: &CatalogPlace| Rc::ptr_eq(&place.catalog, &self.chosen.catalog);
        if let Some(place) = place.filter(is_here) {
            self.chosen = CatalogPlace { limits: Limits::Free, ..place };
        }
    }

    /// `None` if there is no par to doubt. The tests prove those of the campaign.
    fn check_pars(&self, context: &Context) -> Option<Job<WrongPars>> {
        let entries = self
            .chosen
            .catalog
            .packs
            .iter()
            .filter(|pack| !pack.is_chapter)
            .flat_map(|pack| &pack.entries);
        let puzzles = entries.filter(|entry| entry.judge_board().is_none()).map(PackEntry::puzzle);
        let puzzles: Vec<_> =
            puzzles.filter(|puzzle| puzzle.level.par.is_some()).map(Arc::clone).collect();
        (!puzzles.is_empty()).then(|| {
            Job::start(context, CHECK_TIME[1], move |stop, report| {
                let mut wrong = WrongPars::new();
                for puzzle in puzzles.iter().take_while(|_| !stop()) {
                    let result =
                        solver::solve(&puzzle.level, &within(CHECK_TIME[0], stop), &mut |_| {});
                    if wrong_par(&puzzle.level, &result).is_some() {
                        wrong.insert(puzzle.fingerprint);
                        report(wrong.clone());
                    }
                }
                wrong
            })
        })
    }

    fn entry_row(&self, entry: &PackEntry, context: &Context) -> [Line<'static>; 2] {
        let [name, standing] = list_entry::row(entry, context);
        let is_wrong = self.wrong_pars.contains(&entry.puzzle().fingerprint);
        [
            name,
            if is_wrong {
                Line::from_iter(
                    ["wrong par ".fg(context.theme.bad)].into_iter().chain(standing.spans),
                )
            } else {
                standing
            },
        ]
    }

    fn row(&self, index: usize) -> Row {
        match index.checked_sub(self.chosen.pack + 1) {
            None => Row::Pack(index),
            Some(entry) if entry < self.entries().len() => Row::Entry(entry),
            Some(_) => Row::Pack(index - self.entries().len()),
        }
    }
}

impl Screen for Levels {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Levels".to_owned()]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let mut bindings = Menu::bindings("play");
        if self.chosen.catalog.packs.len() > 1 {
            bindings.push(Binding::family(&[Action::LEFT, Action::RIGHT], "chapter"));
        }
        bindings.extend(list_entry::bindings(&self.chosen, context));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let (last, packs) = (self.entries().len() - 1, self.chosen.catalog.packs.len());
        match input {
            Input::Action(Action::Confirm) => return Nav::Push(Vec::from_iter(self.open(context))),
            Input::Action(Action::UP | Action::Previous) => self.go_to(self.chosen.previous()),
            Input::Action(Action::DOWN | Action::Next) => self.go_to(self.chosen.next()),
            Input::Action(Action::LEFT) => {
                (self.chosen.pack, self.chosen.entry) = ((self.chosen.pack + packs - 1) % packs, 0)
            }
            Input::Action(Action::RIGHT) => {
                (self.chosen.pack, self.chosen.entry) = ((self.chosen.pack + 1) % packs, 0)
            }
            Input::Action(Action::PageUp) => {
                self.chosen.entry = self.chosen.entry.saturating_sub(PAGE)
            }
            Input::Action(Action::PageDown) => {
                self.chosen.entry = last.min(self.chosen.entry + PAGE)
            }
            Input::Action(Action::First) => self.chosen.entry = 0,
            Input::Action(Action::Last) => self.chosen.entry = last,
            Input::Action(action) => return list_entry::handle(action, &self.chosen, context),
            Input::Pointer(Pointer {
                gesture: Gesture::Press,
                target: Target::Item(index),
                ..
            }) => match self.row(index) {
                Row::Entry(entry) if entry == self.chosen.entry => {
                    return Nav::Push(Vec::from_iter(self.open(context)));
                }
                Row::Entry(entry) => self.chosen.entry = entry,
                Row::Pack(pack) => (self.chosen.pack, self.chosen.entry) = (pack.min(packs - 1), 0),
            },
            _ => {}
        }
        Nav::Stay
    }

    fn receive(&mut self, reply: Reply, _: &Context) -> Nav {
        if let Reply::Visited(Origin::Listed(place)) = reply {
            self.go_to(Some(place));
        }
        Nav::Stay
    }

    fn poll(&mut self, context: &Context) -> Nav {
        self.par_check = self.par_check.take().or_else(|| self.check_pars(context));
        if let Some(news) = self.par_check.as_ref().and_then(Job::news) {
            self.wrong_pars = news.value;
        }
        Nav::Stay
    }

    fn uncover(&mut self, context: &Context) {
        if self.is_campaign() {
            self.par_check = None;
            // The editor may have added a level, or changed one.
            self.chosen.catalog = Rc::new(folder::campaign_and_own_levels(&context.store).0);
            self.chosen.pack = self.chosen.pack.min(self.chosen.catalog.packs.len() - 1);
            self.chosen.entry = self.chosen.entry.min(self.entries().len() - 1);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (list, picture) = list_and_picture(area, if area.width > 92 { 42 } else { 36 });
        let mut menu = std::mem::take(&mut self.menu);
        menu.row = self.chosen.pack + 1 + self.chosen.entry;
        menu.draw(canvas, list, self.chosen.catalog.packs.len() + self.entries().len(), |index| {
            match self.row(index) {
                Row::Pack(pack) => {
                    pack_row(&self.chosen.catalog.packs[pack], pack == self.chosen.pack, context)
                }
                Row::Entry(entry) => self.entry_row(&self.entries()[entry], context),
            }
        });
        self.menu = menu;
        if let Some(picture) = picture {
            self.thumbnail.draw(canvas, picture, &self.chosen, &context.store);
        }
    }
}

fn pack_row(pack: &Pack, is_open: bool, context: &Context) -> [Line<'static>; 2] {
    let (theme, count) = (&context.theme, pack.entries.len());
    let total = match count {
        ..=MOST_MARKED => gauges::level_marks(&context.store.stars_in(pack), theme),
        _ if count <= MOST_TOTALLED => gauges::star_total(&context.store.stars_in(pack), theme),
        _ => counted(count, "board").fg(theme.dim).into(),
    };
    [pack.title.clone().fg(if is_open { theme.water } else { theme.dim }).bold().into(), total]
}
