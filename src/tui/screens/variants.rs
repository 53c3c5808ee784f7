//! Choosing what to make of a judge board: a free level, a repair puzzle or a turn puzzle.

use std::time::Duration;

use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{Play, Replay};
use crate::game::library::{Attainable, CatalogPlace, Origin, Variant, Variants};
use crate::game::{FewestChanges, Recording};
use crate::rules::Limits;
use crate::tui::job::{NO_LIMIT, within};
use crate::tui::widgets::board::{Picture, Scene};
use crate::tui::widgets::{Heading, Menu, Panel, gauges};
use crate::tui::{Action, Attention, Binding, Context, Input, Job, Nav, Page, Screen, Status};
use crate::words::counted;

/// Keys wait this long for the best puzzle to be chosen. Most small boards need far less.
const FIRST_LOOK: Duration = Duration::from_millis(300);
const TIME_PER_VARIANT: Duration = Duration::from_secs(2);

pub struct VariantChooser {
    place: CatalogPlace,
    as_given: Recording,
    variants: Variants,
    job: Job<Variants>,
    search: Search,
    /// What is offered, each with the stars that it has earned.
    rows: Vec<(Variant, u8)>,
    menu: Menu,
}

#[derive(Clone, Copy, PartialEq)]
enum Search {
    FirstLook,
    Running,
    Done,
}

impl VariantChooser {
    pub fn new(place: CatalogPlace, context: &Context) -> VariantChooser {
        let puzzle = place.entry().puzzle();
        let as_given = Recording::new(puzzle.level.board.clone(), puzzle.start.clone());
        let variants = Variants::of(puzzle.start.clone());
        let mut found = variants.clone();
        let job = Job::start(context, NO_LIMIT, move |stop, report| {
            let first_look = within(FIRST_LOOK, stop);
            found.search(|| &first_look, |_| {});
            report(found.clone());
            found.search(|| within(TIME_PER_VARIANT, stop), |found| report(found.clone()));
            found
        });
        let (search, rows, menu) = (Search::FirstLook, Vec::new(), Menu::default());
        VariantChooser { place, as_given, variants, job, search, rows, menu }
    }

    fn with(&self, limits: Limits) -> CatalogPlace {
        CatalogPlace { limits, ..self.place.clone() }
    }

    /// The choice stays with its puzzle, so that a late answer never changes what Enter opens.
    fn list_offers(&mut self, context: &Context) {
        let (progress, chosen) = (&context.progress, self.chosen());
        let offered = self.variants.offered(|limits| {
            let puzzle = self.with(limits).puzzle();
            progress.best(&puzzle).is_some() || progress.work(&puzzle).is_some()
        });
        let rank =
            |&row: &usize| (Some(offered[row].limits) == chosen, self.variants.rank(&offered[row]));
        self.menu.row = (0..offered.len()).rev().max_by_key(rank).unwrap_or(0);
        let with_stars = |it: Variant| (it, progress.stars(&self.with(it.limits).puzzle()));
        self.rows = offered.into_iter().map(with_stars).collect();
    }

    fn chosen(&self) -> Option<Limits> {
        self.rows.get(self.menu.row).map(|(variant, _)| variant.limits)
    }

    /// Keeps up with a player who has gone on to other boards.
    fn follow(&mut self, last: Origin, context: &Context) -> Nav<Self> {
        match last {
            Origin::Listed(last) if !last.entry().offers_kinds() => {
                Nav::answer(Origin::Listed(last))
            }
            Origin::Listed(last)
                if (last.pack, last.entry) != (self.place.pack, self.place.entry) =>
            {
                *self = VariantChooser::new(CatalogPlace { limits: Limits::Free, ..last }, context);
                Nav::STAY
            }
            _ => Nav::STAY,
        }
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
                FewestChanges::Exactly(0) | FewestChanges::AtLeast(0) => String::new(),
                FewestChanges::Exactly(changes) => {
                    format!(" Delivering takes {}.", counted(changes, "change"))
                }
                FewestChanges::AtLeast(changes) => {
                    format!(" Delivering takes at least {}.", counted(changes, "change"))
                }
                FewestChanges::NoRoute => " No pipes can make it deliver.".to_owned(),
            }
    }

    fn row(&self, row: usize, context: &Context) -> [Line<'static>; 2] {
        let (theme, (variant, stars)) = (&context.theme, self.rows[row]);
        let mut name = variant.limits.to_string();
        name[..1].make_ascii_uppercase();
        let reach = match variant.attainable {
            Attainable::NoDelivery => {
                return [name.fg(theme.dim).into(), "can't deliver".fg(theme.dim).into()];
            }
            _ if self.variants.is_solved_as_given(&variant) => "at par as given ".to_owned(),
            Attainable::Par(par) => format!("par {par} "),
            Attainable::Between(best, bound) => format!("{best} to {bound} "),
            Attainable::Unknown => String::new(),
        };
        [name.into(), reach.fg(theme.text) + gauges::stars(stars, theme)]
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
        // The rows are all one board, so the next is another board, as in the list of them.
        bindings.retain(|binding| !binding.actions.contains(&Action::Next));
        bindings.push(Binding::new(Action::Replay, "replay as given"));
        for (action, label) in [(Action::Next, "next"), (Action::Previous, "previous")] {
            bindings.extend(self.neighbour(action).map(|_| Binding::new(action, label)));
        }
        bindings.push(Binding::new(Action::Back, "back"));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        match (self.menu.pick(&input, self.rows.len()), input.action()) {
            (Some(row), _) => {
                Nav::ask(Play::listed(self.with(self.rows[row].0.limits), context), Self::follow)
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
            self.search = if news.is_last { Search::Done } else { Search::Running };
            self.variants = news.value;
            self.list_offers(context);
        }
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status { is_busy: self.search == Search::FirstLook, ..Status::default() }
    }

    fn attend(&mut self, attention: Attention, context: &Context) {
        if attention == Attention::Returned && self.search != Search::FirstLook {
            self.list_offers(context);
        }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (theme, (list, picture)) = (&context.theme, page.list_and_picture(39));
        let rows: Vec<_> = (0..self.rows.len()).map(|row| self.row(row, context)).collect();
        let mut panel = Panel::new(page, list, theme);
        panel.take(list.height.saturating_sub(15) / 2);
        panel.line("  Play it as".fg(theme.water).bold());
        self.menu.draw(&mut panel, rows.len(), &|row| rows[row].clone());
        panel.indent();
        if self.search != Search::Done {
            panel.line("looking for puzzles…".fg(theme.dim));
        }
        let about = self.chosen().map(about).unwrap_or_default();
        for (text, ink) in [(self.standing(), theme.text), (about, theme.dim)] {
            panel.take(panel.page.gap());
            panel.text(&text, ink);
        }
        panel.place(picture.unwrap_or_default(), Picture(Scene::of_run(&self.as_given), theme));
    }
}
