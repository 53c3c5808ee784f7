//! The list of a catalog: the campaign's chapters, a folder of levels, or a judge file's boards.

use std::rc::Rc;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::open::Open;
use super::{Editor, Play, Replay};
use crate::formats::text::counted;
use crate::game::{Catalog, Entry, Origin, Pack, Recording};
use crate::store::{Store, folder};
use crate::tui::action::Action;
use crate::tui::canvas::{Canvas, Target, centred, take_columns, take_last_rows, take_rows, wrap};
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Gesture, Input, Nav, Pointer, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Scale, Scene, draw_picture};
use crate::tui::widgets::{Menu, gauges};

/// A longer pack gets no total, which would mean looking up every entry's save.
const MOST_TOTALLED: usize = 200;
const PAGE: usize = 15;

/// What choosing an entry does.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    Replay,
}

/// Every pack has a row, and the open one has its entries beneath it.
enum Row {
    Pack(usize),
    Entry(usize),
}

pub struct Levels {
    catalog: Rc<Catalog>,
    pack: usize,
    entry: usize,
    purpose: Purpose,
    menu: Menu,
    /// The chosen entry's best run, for its thumbnail.
    best_run: Option<Recording>,
}

impl Levels {
    /// Opens on the bookmarked level, or else on the first that has not been delivered.
    pub fn of_campaign(context: &mut Context) -> Levels {
        let (catalog, warnings) = folder::campaign_and_own_levels(&context.store);
        context.notices.extend(warnings);
        let mut list = Levels::new(catalog, 0, Purpose::Play);
        let bookmarked = context
            .store
            .bookmark()
            .and_then(|bookmark| Origin::find(&list.catalog, bookmark.puzzle));
        let is_dry = |origin: &Origin| context.store.best(origin.setup().fingerprint).is_none();
        list.go_to(
            bookmarked
                .or_else(|| std::iter::successors(Some(list.origin()), Origin::next).find(is_dry)),
        );
        list
    }

    pub fn of_pack(pack: Pack, entry: usize, purpose: Purpose) -> Levels {
        Levels::new(pack.into(), entry, purpose)
    }

    fn new(catalog: Catalog, entry: usize, purpose: Purpose) -> Levels {
        Levels {
            catalog: Rc::new(catalog),
            pack: 0,
            entry,
            purpose,
            menu: Menu::default(),
            best_run: None,
        }
    }

    /// The screen for the chosen entry.
    pub fn open(&self, context: &mut Context) -> Option<Box<dyn Screen>> {
        Some(match self.purpose {
            Purpose::Play => Box::new(Play::new(self.origin(), context)),
            Purpose::Replay => Box::new(Replay::as_given(self.origin(), context)?),
        })
    }

    fn origin(&self) -> Origin {
        Origin::Listed { catalog: Rc::clone(&self.catalog), pack: self.pack, entry: self.entry }
    }

    fn entries(&self) -> &[Entry] {
        &self.catalog.packs[self.pack].entries
    }

    fn chosen(&self) -> &Entry {
        &self.entries()[self.entry]
    }

    /// Whether this is a judge file's picker.
    fn has_boards(&self) -> bool {
        self.catalog.chapters == 0 && self.entries()[0].given().is_some()
    }

    fn go_to(&mut self, origin: Option<Origin>) {
        if let Some(Origin::Listed { catalog, pack, entry }) = origin
            && Rc::ptr_eq(&catalog, &self.catalog)
        {
            (self.pack, self.entry) = (pack, entry);
        }
    }

    fn row(&self, index: usize) -> Row {
        match index.checked_sub(self.pack + 1) {
            None => Row::Pack(index),
            Some(entry) if entry < self.entries().len() => Row::Entry(entry),
            Some(_) => Row::Pack(index - self.entries().len()),
        }
    }

    fn draw_chosen(&mut self, canvas: &mut Canvas, mut area: Rect, store: &Store) {
        let (theme, setup) = (canvas.theme, self.chosen().setup().clone());
        let (level, best) = (&setup.level, store.best(setup.fingerprint));
        if self.best_run.as_ref().map(Recording::board) != best.as_ref().map(|best| &best.board) {
            self.best_run =
                best.as_ref().map(|best| Recording::new(level.board.clone(), best.board.clone()));
        }
        let mut words = take_last_rows(&mut area, 5);
        let scene = match &self.best_run {
            Some(run) => Scene::of_run(run),
            None => Scene::new(&setup.start, &level.board),
        };
        draw_picture(canvas, area, &scene, Scale::Usual);
        let mut facts = vec![format!("{}×{}", level.board.width(), level.board.height())];
        facts.extend(level.par.map(|par| format!("par {par}")));
        facts.extend(best.map(|best| {
            format!("your best {}{}", best.score, if best.helped { ", with help" } else { "" })
        }));
        take_rows(&mut words, 1);
        canvas.line(&mut words, Line::from(facts.join(" · ")).centered());
        for line in wrap(&self.catalog.packs[self.pack].about, words.width.saturating_sub(2)) {
            canvas.line(&mut words, Line::from(line.fg(theme.dim)).centered());
        }
    }
}

impl Screen for Levels {
    fn heading(&self) -> [String; 2] {
        [String::new(), if self.has_boards() { "Boards" } else { "Levels" }.to_owned()]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let mut bindings =
            Menu::bindings(if self.purpose == Purpose::Play { "play" } else { "replay" });
        if self.catalog.packs.len() > 1 {
            bindings.push(Binding::family(&[Action::LEFT, Action::RIGHT], "chapter"));
        }
        if context.store.best(self.chosen().setup().fingerprint).is_some() {
            bindings.push(Binding::new(Action::Replay, "replay your best"));
        } else if self.chosen().given().is_some() {
            bindings.push(Binding::new(Action::Replay, "replay as given"));
        }
        bindings.extend([
            Binding::new(Action::Open, "open a file"),
            Binding::quiet(Action::Edit, "open in the editor"),
            Binding::family(&[Action::Next, Action::Previous], "next, previous").in_footer(false),
        ]);
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let (last, packs) = (self.entries().len() - 1, self.catalog.packs.len());
        let open = |list: &Levels, context: &mut Context| {
            Nav::Push(list.open(context).into_iter().collect())
        };
        match input {
            Input::Action(Action::Confirm) => return open(self, context),
            Input::Action(Action::UP | Action::Previous) => self.go_to(self.origin().previous()),
            Input::Action(Action::DOWN | Action::Next) => self.go_to(self.origin().next()),
            Input::Action(Action::LEFT) => {
                (self.pack, self.entry) = ((self.pack + packs - 1) % packs, 0)
            }
            Input::Action(Action::RIGHT) => (self.pack, self.entry) = ((self.pack + 1) % packs, 0),
            Input::Action(Action::PageUp) => self.entry = self.entry.saturating_sub(PAGE),
            Input::Action(Action::PageDown) => self.entry = last.min(self.entry + PAGE),
            Input::Action(Action::First) => self.entry = 0,
            Input::Action(Action::Last) => self.entry = last,
            Input::Action(Action::Open) => return Nav::push(Open::new()),
            Input::Action(Action::Edit) => {
                return Nav::push(Editor::of_origin(&self.origin(), context));
            }
            Input::Action(Action::Replay) => {
                let replay = Replay::of_best(self.origin(), context)
                    .or_else(|| Replay::as_given(self.origin(), context));
                return replay.map_or(Nav::Stay, Nav::push);
            }
            Input::Pointer(Pointer {
                gesture: Gesture::Press,
                target: Target::Item(index),
                ..
            }) => match self.row(index) {
                Row::Entry(entry) if entry == self.entry => return open(self, context),
                Row::Entry(entry) => self.entry = entry,
                Row::Pack(pack) => (self.pack, self.entry) = (pack.min(packs - 1), 0),
            },
            _ => {}
        }
        Nav::Stay
    }

    fn uncover(&mut self, context: &mut Context) {
        self.go_to(context.last_origin.take());
        if self.catalog.chapters > 0 {
            // The editor may have added a level, or changed one.
            self.catalog = Rc::new(folder::campaign_and_own_levels(&context.store).0);
            self.pack = self.pack.min(self.catalog.packs.len() - 1);
            self.entry = self.entry.min(self.entries().len() - 1);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let mut page = centred(area, area.width.min(112) - 2, 32);
        let list_width = if self.has_boards() || page.width > 90 { 40 } else { 33 };
        let is_wide = page.width >= 70;
        let columns = if is_wide { list_width } else { page.width };
        let mut list = take_columns(&mut page, columns);
        take_rows(&mut list, u16::from(area.height > 14));
        let mut menu = std::mem::take(&mut self.menu);
        menu.row = self.pack + 1 + self.entry;
        menu.draw(
            canvas,
            list,
            self.catalog.packs.len() + self.entries().len(),
            |index| match self.row(index) {
                Row::Pack(pack) => pack_row(&self.catalog.packs[pack], pack == self.pack, context),
                Row::Entry(entry) => {
                    entry_row(&self.entries()[entry], &context.store, &context.theme)
                }
            },
        );
        self.menu = menu;
        if is_wide {
            take_columns(&mut page, 1);
            self.draw_chosen(canvas, page, &context.store);
        }
    }
}

fn pack_row(pack: &Pack, is_open: bool, context: &Context) -> [Line<'static>; 2] {
    let (theme, count) = (&context.theme, pack.entries.len());
    let total = match count {
        ..=MOST_TOTALLED => gauges::star_total(context.store.stars(pack).sum(), count, theme),
        _ => counted(count, "board").fg(theme.dim).into(),
    };
    [pack.title.clone().fg(if is_open { theme.water } else { theme.dim }).bold().into(), total]
}

fn entry_row(entry: &Entry, store: &Store, theme: &Theme) -> [Line<'static>; 2] {
    let setup = entry.setup();
    let best = store.best(setup.fingerprint);
    let stars = gauges::stars(best.as_ref().map_or(0, |best| best.stars(&setup.level)), theme);
    let score = match (entry.given().zip(setup.given_score), best) {
        (Some((board, mark)), _) => {
            let outcome = if mark.delivered { "delivered" } else { "spilled" };
            format!("{}×{} {:>3} {outcome:9} ", board.width(), board.height(), mark.score)
        }
        (None, Some(best)) => {
            format!("{}{} ", if best.helped { "helped " } else { "" }, best.score)
        }
        (None, None) => String::new(),
    };
    [format!(" {}", setup.level.name).into(), score.fg(theme.dim) + stars]
}
