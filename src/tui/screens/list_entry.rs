//! An entry in a list of levels or of boards: its row, its thumbnail and the keys that act on it.

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::open::Open;
use super::{Editor, Replay};
use crate::game::{CatalogPlace, PackEntry, Par, Progress, Recording, ShownBoard};
use crate::store::Store;
use crate::tui::action::Action;
use crate::tui::areas::{take_last_rows, take_rows, wrap};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Nav};
use crate::tui::widgets::board::{Scale, Scene, draw_picture};
use crate::tui::widgets::gauges;

pub fn row(entry: &PackEntry, context: &Context) -> [Line<'static>; 2] {
    let (puzzle, theme) = (entry.puzzle(), &context.theme);
    let score = match (entry.judge_board().and(puzzle.given_score), context.store.best(puzzle)) {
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
            match Par::of(puzzle, Some(&best)).score().filter(|&par| par > best.score) {
                Some(par) => format!("{} short ", par - best.score),
                None => if best.helped { "helped " } else { "" }.to_owned(),
            }
        }
        (None, None) => String::new(),
    };
    [
        format!(" {}", puzzle.level.name).into(),
        score.fg(theme.dim) + gauges::stars(context.store.stars(puzzle), theme),
    ]
}

pub fn bindings(chosen: &CatalogPlace, context: &Context) -> Vec<Binding> {
    let replay = match context.store.best(&chosen.puzzle()) {
        Some(_) => Some("replay best"),
        None => chosen.entry().judge_board().map(|_| "replay as given"),
    };
    let others = [
        Binding::new(Action::Open, "open a file").optional(),
        Binding::quiet(Action::Edit, "open in the editor"),
        Binding::family(&[Action::Next, Action::Previous], "next, previous").in_footer(false),
    ];
    replay.map(|label| Binding::new(Action::Replay, label)).into_iter().chain(others).collect()
}

pub fn handle(action: Action, chosen: &CatalogPlace, context: &Context) -> Nav {
    match action {
        Action::Open => Nav::push(Open::new()),
        Action::Edit => {
            Nav::Push(vec![Editor::of_shown_board(shown_board(chosen, &context.store), context)])
        }
        Action::Replay => {
            let replay = Replay::of_best(chosen.clone(), context);
            replay
                .or_else(|| Replay::as_given(chosen.clone(), context))
                .map_or(Nav::Stay, Nav::push)
        }
        _ => Nav::Stay,
    }
}

/// The entry as its thumbnail has it.
fn shown_board(chosen: &CatalogPlace, store: &Store) -> ShownBoard {
    let (puzzle, best) = (chosen.puzzle(), store.best(&chosen.puzzle()));
    let board = best.as_ref().map_or(&puzzle.start, |best| &best.board);
    ShownBoard::new(
        &puzzle.level,
        Par::of(&puzzle, best.as_deref()),
        board,
        chosen.entry().source(),
    )
}

#[derive(Default)]
pub struct Thumbnail {
    /// Kept, so that it is not run again for every frame.
    best_run: Option<Recording>,
}

impl Thumbnail {
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        mut area: Rect,
        chosen: &CatalogPlace,
        store: &Store,
    ) {
        let (theme, puzzle) = (canvas.theme, chosen.puzzle());
        let (level, best) = (&puzzle.level, store.best(&puzzle));
        if self.best_run.as_ref().map(Recording::board) != best.as_ref().map(|best| &best.board) {
            self.best_run =
                best.as_ref().map(|best| Recording::of_level(level, best.board.clone()));
        }
        let mut words = take_last_rows(&mut area, 6);
        let scene = match &self.best_run {
            Some(run) => Scene::of_run(run),
            None => Scene::new(&puzzle.start, &level.board),
        };
        draw_picture(canvas, area, &scene, Scale::Usual);
        let mut facts = vec![format!("{}×{}", level.board.width(), level.board.height())];
        facts.extend((!level.limits.is_free()).then(|| level.limits.to_string()));
        facts.extend(Par::of(&puzzle, best.as_deref()).proven().map(|par| format!("par {par}")));
        facts.extend(best.map(|best| {
            format!("your best {}{}", best.score, if best.helped { ", with help" } else { "" })
        }));
        take_rows(&mut words, 1);
        for (text, ink) in [(&facts.join(" · "), theme.text), (&chosen.pack().about, theme.dim)] {
            for line in wrap(text, words.width.saturating_sub(2)) {
                canvas.line(&mut words, Line::from(line.fg(ink)).centered());
            }
        }
    }
}
