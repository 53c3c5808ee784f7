//! Choosing what to make of a judge board: a free level, a repair puzzle or a turn puzzle.

use std::time::Duration;

use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{Play, Replay};
use crate::game::{Attainable, CatalogPlace, FewestChanges, Origin, Progress, Recording, Variants};
use crate::rules::Limits;
use crate::tui::job::{NO_LIMIT, within};
use crate::tui::page::to_u16;
use crate::tui::widgets::board::{Picture, Scene};
use crate::tui::widgets::{Heading, Menu, Panel, gauges};
use crate::tui::{Action, Attention, Binding, Context, Input, Job, Nav, Page, Screen};
use crate::words::counted;

const TIME_PER_VARIANT: Duration = Duration::from_secs(2);

pub struct VariantChooser {
    place: CatalogPlace,
    as_given: Recording,
    variants: Variants,
    job: Job<Variants>,
    /// For each row.
    stars: Vec<u8>,
    menu: Menu,
}

impl VariantChooser {
    pub fn new(place: CatalogPlace, context: &Context) -> VariantChooser {
        let puzzle = place.entry().puzzle().clone();
        let as_given = Recording::new(puzzle.level.board.clone(), puzzle.start.clone());
        let job = Job::start(context, NO_LIMIT, move |stop, report| {
            let mut variants = Variants::default();
            while !stop() && variants.solve_next(&puzzle.start, &within(TIME_PER_VARIANT, stop)) {
                report(variants.clone());
            }
            variants
        });
        let mut chooser = VariantChooser {
            place,
            as_given,
            variants: Variants::default(),
            job,
            stars: Vec::new(),
            menu: Menu::default(),
        };
        chooser.count_stars(context);
        chooser
    }

    fn with(&self, limits: Limits) -> CatalogPlace {
        CatalogPlace { limits, ..self.place.clone() }
    }

    fn count_stars(&mut self, context: &Context) {
        let stars = |&(limits, _): &(Limits, _)| context.store.stars(&self.with(limits).puzzle());
        self.stars = self.variants.rows.iter().map(stars).collect();
    }

    /// Keeps up with a player who has gone on to other boards.
    fn follow(&mut self, last: Origin, context: &Context) -> Nav<Self> {
        match last {
            Origin::Listed(last) if !last.entry().offers_kinds() => {
                Nav::answer(Origin::Listed(last))
            }
            Origin::Listed(last) if last.entry != self.place.entry => {
                *self = VariantChooser::new(CatalogPlace { limits: Limits::Free, ..last }, context);
                self.choose(last.limits);
                Nav::STAY
            }
            _ => Nav::STAY,
        }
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

impl Screen for VariantChooser {
    type Answer = Origin;

    fn heading(&self) -> Heading {
        Heading::new(self.place.title(), &self.place.entry().puzzle().level.name)
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        let mut bindings = Menu::bindings("play");
        bindings.push(Binding::new(Action::Replay, "replay as given"));
        for (action, label) in [(Action::Next, "next"), (Action::Previous, "previous")] {
            bindings.extend(self.neighbour(action).map(|_| Binding::new(action, label)));
        }
        bindings.push(Binding::new(Action::Back, "back"));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        match (self.menu.pick(&input, self.variants.rows.len()), input.action()) {
            (Some(row), _) => {
                Nav::ask(Play::listed(self.with(self.variants.rows[row].0), context), Self::follow)
            }
            (_, Some(Action::Replay)) => Replay::as_given(self.with(Limits::Free), context)
                .map_or(Nav::STAY, |replay| Nav::ask(replay, Self::follow)),
            (_, Some(action @ (Action::Next | Action::Previous))) => self
                .neighbour(action)
                .map_or(Nav::STAY, |other| Nav::replace(VariantChooser::new(other, context))),
            (_, Some(Action::Back)) => Nav::answer(Origin::Listed(self.with(Limits::Free))),
            _ => Nav::STAY,
        }
    }

    fn update(&mut self, _: Duration, context: &Context) -> Nav<Self> {
        if let Some(news) = self.job.news() {
            let chosen = self.variants.rows[self.menu.row].0;
            self.variants = news.value;
            self.choose(chosen);
            self.count_stars(context);
        }
        Nav::STAY
    }

    fn attend(&mut self, _: Attention, context: &Context) {
        self.count_stars(context);
    }

    fn draw(&mut self, frame: &mut Frame, page: &mut Page, context: &Context) {
        let (theme, (list, picture)) = (&context.theme, page.list_and_picture(39));
        let rows: Vec<_> =
            (0..self.variants.rows.len()).map(|row| self.row(row, context)).collect();
        let mut panel = Panel::new(list, theme);
        panel.take(list.height.saturating_sub(15) / 2);
        panel.line("  Play it as".fg(theme.water).bold());
        self.menu.draw(frame, page, theme, panel.take(to_u16(rows.len())), rows.len(), |row| {
            rows[row].clone()
        });
        panel.indent();
        for (text, ink) in
            [(self.standing(), theme.text), (about(self.variants.rows[self.menu.row].0), theme.dim)]
        {
            panel.take(page.gap());
            panel.text(&text, ink);
        }
        panel.place(picture.unwrap_or_default(), Picture(Scene::of_run(&self.as_given), theme));
        page.show(frame, panel);
    }
}
