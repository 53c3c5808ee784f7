//! Choosing what to make of a judge board: a free level, a repair puzzle or a turn puzzle.

use std::time::Duration;

use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;
use ratatui_core::text::Line;

use super::{Play, Replay};
use crate::game::{Attainable, CatalogPlace, Origin, Progress, Recording, Variants};
use crate::rules::Limits;
use crate::solver::FewestChanges;
use crate::tui::action::Action;
use crate::tui::areas::{list_and_picture, take_rows, to_u16};
use crate::tui::canvas::Canvas;
use crate::tui::context::Context;
use crate::tui::job::{Job, NO_LIMIT, within};
use crate::tui::reply::Reply;
use crate::tui::screen::{Binding, Input, Nav, Screen};
use crate::tui::widgets::board::{Scale, Scene, draw_picture};
use crate::tui::widgets::{Menu, gauges};
use crate::words::counted;

const TIME_PER_VARIANT: Duration = Duration::from_secs(2);

pub struct Kinds {
    place: CatalogPlace,
    as_given: Recording,
    variants: Variants,
    job: Job<Variants>,
    /// For each row.
    stars: Vec<u8>,
    menu: Menu,
}

impl Kinds {
    pub fn new(place: CatalogPlace, context: &Context) -> Kinds {
        let puzzle = place.entry().puzzle().clone();
        let as_given = Recording::new(puzzle.level.board.clone(), puzzle.start.clone());
        let job = Job::start(context, NO_LIMIT, move |stop, report| {
            let mut variants = Variants::default();
            while !stop() && variants.solve_next(&puzzle.start, &within(TIME_PER_VARIANT, stop)) {
                report(variants.clone());
            }
            variants
        });
        let mut kinds = Kinds {
            place,
            as_given,
            variants: Variants::default(),
            job,
            stars: Vec::new(),
            menu: Menu::default(),
        };
        kinds.uncover(context);
        kinds
    }

    fn with(&self, limits: Limits) -> CatalogPlace {
        CatalogPlace { limits, ..self.place.clone() }
    }

    fn choose(&mut self, chosen: Limits) {
        self.menu.row =
            self.variants.rows.iter().position(|&(limits, _)| limits == chosen).unwrap_or(0);
    }

    fn neighbour(&self, action: Action) -> Option<CatalogPlace> {
        let other = if action == Action::Next { self.place.next() } else { self.place.previous() };
        other.filter(|other| other.entry().offers_kinds())
    }

    fn standing(&self) -> String {
        let flow = &self.as_given.flow;
        let given = format!(
            "As given, it {} with a score of {}.",
            if flow.delivered() { "delivers" } else { "spills" },
            flow.score()
        );
        given
            + &match self.variants.fewest_changes {
                None | Some(FewestChanges::Exactly(0) | FewestChanges::AtLeast(0)) => String::new(),
                Some(FewestChanges::Exactly(changes)) => {
                    format!(" Delivering takes {}.", counted(changes, "change"))
                }
                Some(FewestChanges::AtLeast(changes)) => {
                    format!(" Delivering takes at least {}.", counted(changes, "change"))
                }
                Some(FewestChanges::NoRoute) => " No pipes can make it deliver.".to_owned(),
            }
    }

    fn row(&self, row: usize, context: &Context) -> [Line<'static>; 2] {
        let (theme, (limits, attainable)) = (&context.theme, self.variants.rows[row]);
        let mut name = limits.to_string();
        name[..1].make_ascii_uppercase();
        let reach = match attainable {
            Some(Attainable::NoDelivery) => {
                return [name.fg(theme.dim).into(), "can't deliver".fg(theme.dim).into()];
            }
            Some(Attainable::Par(par)) => format!("par {par} "),
            Some(Attainable::Between(best, bound)) => format!("{best} to {bound} "),
            Some(Attainable::Unknown) => "unknown ".to_owned(),
            None => "… ".to_owned(),
        };
        [name.into(), reach.fg(theme.text) + gauges::stars(self.stars[row], theme)]
    }
}

fn about(limits: Limits) -> String {
    match limits {
        Limits::Turn(_) => "Rotate the pipes. None can be added or taken away.".to_owned(),
        Limits::Repair(most) => {
            format!("Get the best delivery by changing at most {}.", counted(most, "cell"))
        }
        _ => "Lay any pipe in any cell.".to_owned(),
    }
}

impl Screen for Kinds {
    fn heading(&self) -> [String; 2] {
        [self.place.title(), self.place.entry().puzzle().level.name.clone()]
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = Menu::bindings("play");
        bindings.push(Binding::new(Action::Replay, "replay as given"));
        for (action, label) in [(Action::Next, "next"), (Action::Previous, "previous")] {
            bindings.extend(self.neighbour(action).map(|_| Binding::new(action, label)));
        }
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        match (self.menu.handle(&input, self.variants.rows.len()), input) {
            (Some(chosen), _) => {
                Nav::push(Play::listed(self.with(self.variants.rows[chosen.row()].0), context))
            }
            (_, Input::Action(Action::Replay)) => {
                Replay::as_given(self.with(Limits::Free), context).map_or(Nav::Stay, Nav::push)
            }
            (_, Input::Action(action @ (Action::Next | Action::Previous))) => self
                .neighbour(action)
                .map_or(Nav::Stay, |other| Nav::replace(Kinds::new(other, context))),
            _ => Nav::Stay,
        }
    }

    fn receive(&mut self, reply: Reply, context: &Context) -> Nav {
        match reply {
            Reply::Visited(Origin::Listed(last)) if !last.entry().offers_kinds() => {
                Nav::Return(Reply::Visited(Origin::Listed(last)))
            }
            Reply::Visited(Origin::Listed(last)) if last.entry != self.place.entry => {
                let mut other = Kinds::new(CatalogPlace { limits: Limits::Free, ..last }, context);
                other.choose(last.limits);
                Nav::replace(other)
            }
            _ => Nav::Stay,
        }
    }

    fn parting_reply(&self) -> Option<Reply> {
        Some(Reply::Visited(Origin::Listed(self.with(Limits::Free))))
    }

    fn poll(&mut self, context: &Context) -> Nav {
        if let Some(news) = self.job.news() {
            let chosen = self.variants.rows[self.menu.row].0;
            if std::mem::replace(&mut self.variants, news.value).rows.len()
                != self.variants.rows.len()
            {
                self.choose(chosen);
                self.uncover(context);
            }
        }
        Nav::Stay
    }

    fn uncover(&mut self, context: &Context) {
        self.stars = self
            .variants
            .rows
            .iter()
            .map(|&(limits, _)| context.store.stars(&self.with(limits).puzzle()))
            .collect();
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (theme, rows, gap) =
            (canvas.theme, self.variants.rows.len(), u16::from(area.height > 14));
        let (mut list, picture) = list_and_picture(area, 39);
        let above = list.height.saturating_sub(15) / 2;
        take_rows(&mut list, above);
        canvas.line(&mut list, "  Play it as".fg(theme.water).bold());
        let mut menu = std::mem::take(&mut self.menu);
        menu.draw(canvas, take_rows(&mut list, to_u16(rows)), rows, |row| self.row(row, context));
        self.menu = menu;
        let mut words = list.inner(ratatui_core::layout::Margin::new(2, gap));
        canvas.text(&mut words, &self.standing(), theme.text);
        take_rows(&mut words, gap);
        canvas.text(&mut words, &about(self.variants.rows[self.menu.row].0), theme.dim);
        if let Some(picture) = picture {
            draw_picture(canvas, picture, &Scene::of_run(&self.as_given), Scale::Usual);
        }
    }
}
