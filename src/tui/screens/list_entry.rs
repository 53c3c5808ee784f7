//! An entry in a list of levels or of boards: its row, its picture, and the keys that act on it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::variants::VariantChooser;
use super::{Open, Play, Replay, editor};
use crate::game::library::{CatalogPlace, Origin, Pack, puzzles_of_board};
use crate::game::play::Progress;
use crate::game::{Par, Recording, Snapshot};
use crate::tui::job::within;
use crate::tui::widgets::board::{Picture, Scene};
use crate::tui::widgets::{Panel, gauges};
use crate::tui::{Action, Binding, Context, Nav, Page, Screen};
use crate::words::counted;

/// A pack with no more entries than this shows a mark for each.
const MOST_MARKED: usize = 14;

/// What choosing an entry does.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    Replay { tick: usize },
}

/// Opens an entry, if it has something to show. `follow` is told where the player went from there.
pub fn open<S: Screen>(
    chosen: CatalogPlace,
    purpose: Purpose,
    context: &Context,
    follow: fn(&mut S, CatalogPlace),
) -> Nav<S> {
    match purpose {
        Purpose::Play if chosen.entry().offers_kinds() => {
            visit(VariantChooser::new(chosen, context), follow)
        }
        Purpose::Play => visit(Play::listed(chosen, context), follow),
        Purpose::Replay { tick } => Replay::as_given(chosen, context)
            .map_or(Nav::STAY, |replay| visit(replay.at_tick(tick), follow)),
    }
}

fn visit<S: Screen>(
    screen: impl Screen<Answer = Origin>,
    follow: fn(&mut S, CatalogPlace),
) -> Nav<S> {
    Nav::fetch(screen, move |list, last| {
        if let Origin::Listed(place) = last {
            follow(list, place);
        }
    })
}

/// The stars on all the puzzles of each judge board that has been in view, by pack and entry. It is
/// too slow to count them for every frame, so a list starts a new one when it is returned to.
#[derive(Default)]
pub struct BoardStars(RefCell<HashMap<(usize, usize), usize>>);

impl BoardStars {
    fn of(&self, place: &CatalogPlace, progress: &Progress) -> usize {
        const TIME: Duration = Duration::from_millis(5);
        let count = || {
            let puzzles = puzzles_of_board(place, &within(TIME, &|| false));
            puzzles.iter().map(|puzzle| usize::from(progress.stars(puzzle))).sum()
        };
        *self.0.borrow_mut().entry((place.pack, place.entry)).or_insert_with(count)
    }
}

pub fn row(place: &CatalogPlace, totals: &BoardStars, context: &Context) -> [Line<'static>; 2] {
    let entry = place.entry();
    let (puzzle, theme) = (entry.puzzle(), &context.theme);
    let score = match (entry.judge_board().and(puzzle.given_score), context.progress.best(&puzzle))
    {
        (Some(given), _) => {
            let outcome = if given.delivered { "delivered" } else { "spilled" };
            format!(
                "{}×{} {:>3} {outcome:9} ",
                puzzle.start.width(),
                puzzle.start.height(),
                given.score
            )
        }
        (None, Some(best)) => {
            match context.progress.par(&puzzle).score().filter(|&par| par > best.score) {
                Some(par) => format!("{} short ", par - best.score),
                None => if best.helped { "helped " } else { "" }.to_owned(),
            }
        }
        (None, None) => String::new(),
    };
    let stars = match entry.offers_kinds().then(|| totals.of(place, &context.progress)) {
        Some(0) => "  ☆".fg(theme.dim),
        Some(total) => format!("{total:>2}★").fg(theme.key),
        None => gauges::stars(context.progress.stars(&puzzle), theme),
    };
    [format!(" {}", puzzle.level.name).into(), score.fg(theme.dim) + stars]
}

/// How the player stands in a whole pack.
pub fn total(pack: &Pack, context: &Context) -> Line<'static> {
    let (theme, count) = (&context.theme, pack.course().len());
    match count {
        _ if pack.is_large() => counted(count, "level").fg(theme.dim).into(),
        ..=MOST_MARKED => gauges::level_marks(&context.progress.stars_on(pack.course()), theme),
        _ => gauges::star_total(&context.progress.stars_on(pack.course()), theme),
    }
}

pub fn bindings(chosen: &CatalogPlace, context: &Context) -> Vec<Binding> {
    let replay = match context.progress.best(&chosen.puzzle()) {
        Some(_) => Some("replay best"),
        None => chosen.entry().judge_board().map(|_| "replay as given"),
    };
    let others = [
        Binding::quiet(Action::Open, "open a file"),
        Binding::quiet(Action::Edit, "open in the editor"),
    ];
    replay.map(|label| Binding::new(Action::Replay, label)).into_iter().chain(others).collect()
}

pub fn handle<S: Screen>(
    action: Action,
    chosen: &CatalogPlace,
    context: &Context,
    follow: fn(&mut S, CatalogPlace),
) -> Nav<S> {
    match action {
        Action::Open => Nav::open(Open::new()),
        Action::Edit => editor::open(snapshot(chosen, context), context),
        Action::Replay => match Replay::of_best(chosen.clone(), context) {
            Some(replay) => visit(replay, follow),
            None => open(chosen.clone(), Purpose::Replay { tick: 0 }, context, follow),
        },
        _ => Nav::STAY,
    }
}

/// The entry as its thumbnail has it.
fn snapshot(chosen: &CatalogPlace, context: &Context) -> Snapshot {
    let (puzzle, best) = (chosen.puzzle(), context.progress.best(&chosen.puzzle()));
    let board = best.as_ref().map_or(&puzzle.start, |best| &best.board);
    Snapshot::of_puzzle(&puzzle, context.progress.par(&puzzle), board, chosen.entry().source())
}

#[derive(Default)]
pub struct Thumbnail {
    /// Kept, so that it is not run again for every frame.
    run: Option<Recording>,
}

impl Thumbnail {
    pub fn draw(&mut self, page: &mut Page, area: Rect, chosen: &CatalogPlace, context: &Context) {
        let (theme, puzzle) = (&context.theme, chosen.puzzle());
        let (level, best) = (&puzzle.level, context.progress.best(&puzzle));
        let shown = best.as_ref().map_or(&puzzle.start, |best| &best.board);
        self.run.take_if(|run| (run.board(), &run.fixed) != (shown, &level.board));
        let run = self.run.get_or_insert_with(|| Recording::of_level(level, shown.clone()));
        let scene =
            if best.is_some() { Scene::of_run(run) } else { Scene::new(run.board(), &run.fixed) };
        let mut facts = vec![format!("{}×{}", level.board.width(), level.board.height())];
        facts.extend((!level.limits.is_free()).then(|| level.limits.to_string()));
        facts.extend(match context.progress.par(&puzzle) {
            Par::Claimed(par) => Some(format!("par {par}, unconfirmed")),
            par => par.proven().map(|par| format!("par {par}")),
        });
        facts.extend(best.map(|best| {
            format!("your best {}{}", best.score, if best.helped { ", with help" } else { "" })
        }));
        let mut panel = Panel::new(page, area, theme);
        panel.add(area.height.saturating_sub(6), Picture(scene, theme));
        panel.gap();
        panel.centred_text(&facts.join(" · "), theme.text);
        panel.centred_text(&chosen.pack().about, theme.dim);
    }
}
