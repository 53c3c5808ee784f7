//! A day's three puzzles, and the calendar that leads to earlier days.

use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::{Play, Share};
use crate::game::PuzzleKind;
use crate::game::library::{Generated, Origin};
use crate::game::play::Finishes;
use crate::tui::widgets::{Heading, Menu, Panel, gauges};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen, Status, Target};
use crate::words::counted;

const LIST_WIDTH: u16 = 36;
const DAY_WIDTH: u16 = 5;

pub struct Daily {
    date: Date,
    /// The day that it was at the last frame.
    today: Option<Date>,
    menu: Menu,
    /// The puzzle to open at once.
    opens: Option<Generated>,
}

impl Daily {
    pub fn new(date: Date) -> Daily {
        Daily { date, today: None, menu: Menu::default(), opens: None }
    }

    pub fn playing(date: Date, kind: PuzzleKind) -> Daily {
        let mut daily = Daily { opens: Some(Generated::Daily(date, kind)), ..Daily::new(date) };
        daily.menu.row = Generated::of_day(date)
            .iter()
            .position(|&known| Some(known) == daily.opens)
            .unwrap_or(0);
        daily
    }

    /// What stands under the list of the day's puzzles.
    fn add_standing(&self, panel: &mut Panel, context: &Context) {
        let (finishes, today) = (&context.progress.records().finishes, (context.today)());
        let (theme, (kind, finish)) = (panel.theme, finishes.of_day(self.date)[self.menu.row]);
        let (words, ink) = match finish.and_then(|finish| finish.effort) {
            Some(effort) => (format!("Solved in {}.", effort.words()), theme.good),
            None => (about(kind).to_owned(), theme.text),
        };
        panel.text(&words, ink);

        if !panel.is_compact {
            // The streak stays put, however many rows those words took.
            panel.take(panel.rest.height.saturating_sub(3));
        }
        panel.line(
            "Streak ".fg(theme.dim) + counted(finishes.streak(today), "day").fg(theme.key).bold(),
        );
        let rule = match finishes.streak_days().contains(&today) {
            _ if self.date != today && finishes.is_on_time(Generated::Daily(self.date, kind)) => {
                "You opened it on its day, so it counts for your streak."
            }
            _ if self.date != today => "An earlier day leaves your streak as it is.",
            true => "It is safe for today.",
            false if finishes.streak(today) == 0 => "Deliver any of the three to start one.",
            false => "Deliver any of the three to keep it going.",
        };
        panel.text(rule, theme.dim);
    }

    fn add_month(&self, panel: &mut Panel, finishes: &Finishes, today: Date) {
        let (theme, first) = (panel.theme, self.date.first_of_month());
        let row = panel.line(
            ("‹ ".fg(theme.key) + first.strftime("%B %Y").to_string().bold() + " ›".fg(theme.key))
                .centered(),
        );
        panel.target(row, Target::Action(Action::PageDown));
        panel.target(Rect { width: row.width / 2, ..row }, Target::Action(Action::PageUp));
        panel.line(" Mo   Tu   We   Th   Fr   Sa   Su".fg(theme.dim));
        let (weeks, before) =
            (panel.take(12), u16::from(first.weekday().to_monday_zero_offset().unsigned_abs()));
        for (day, place) in
            first.series(1.day()).take_while(|day| day.month() == first.month()).zip(before..)
        {
            let number =
                format!("{:>3}", day.day()).fg(if day > today { theme.rule } else { theme.text });
            let number =
                Line::from(if day == today { number.fg(theme.key).bold() } else { number });
            let marks = (day <= today)
                .then(|| gauges::level_marks(&finishes.stars_on(day), theme).centered());
            let style = if day == self.date { theme.selection() } else { Style::new() };
            let cell =
                Rect::new(weeks.x + place % 7 * DAY_WIDTH, weeks.y + place / 7 * 2, DAY_WIDTH, 2);
            panel.place(cell, Text::from_iter([number].into_iter().chain(marks)).style(style));
            panel.target(cell, Target::Day(day));
        }
        panel.line(gauges::marks_legend(theme).centered());
    }
}

pub fn about(kind: PuzzleKind) -> &'static str {
    match kind {
        PuzzleKind::Logic => "One solution, and no guessing.",
        PuzzleKind::Repair => "A spoilt board, and only a few changes to mend it with.",
        PuzzleKind::Turn => "Turn the pipes until every one is wet.",
        PuzzleKind::Classic => "Fill every open cell, any way that you can.",
    }
}

impl Screen for Daily {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("", "Daily")
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let has_result = context.progress.records().finishes.stars_on(self.date) != [0; 3];
        let mut bindings = Menu::row_bindings("play");
        bindings.extend([
            Binding::family(&[Action::LEFT, Action::RIGHT], "day"),
            Binding::family(&[Action::PageUp, Action::PageDown], "month").in_footer(false),
            Binding::new(Action::First, "today").in_footer(self.date != (context.today)()),
        ]);

        bindings.extend(has_result.then(|| Binding::new(Action::Share, "share result")));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav<Self> {
        let (date, today) = (self.date, (context.today)());
        self.date = today.min(match (input.action(), input.pressed()) {
            (Some(Action::Share), _) => return Nav::open(Share::of_day(date, context)),
            (Some(Action::LEFT), _) => date.saturating_sub(1.day()),
            (Some(Action::RIGHT), _) => date.saturating_add(1.day()),
            (Some(Action::PageUp), _) => date.saturating_sub(1.month()),
            (Some(Action::PageDown), _) => date.saturating_add(1.month()),
            (Some(Action::First), _) => today,
            (_, Some(Target::Day(day))) => day,
            _ => {
                let picked = self.menu.pick(&input, 3).map(|row| Generated::of_day(date)[row]);
                // The release of a click can come before the next frame.
                self.opens = picked.or(self.opens);
                date
            }
        });
        Nav::STAY
    }

    fn update(&mut self, _: Duration, context: &Context) -> Nav<Self> {
        let today = (context.today)();
        if self.today.replace(today) == Some(self.date) || self.date > today {
            self.date = today;
        }
        self.opens
            .take()
            .map_or(Nav::STAY, |wanted| Play::open(Origin::Generated(wanted), context, Nav::open))
    }

    fn status(&self) -> Status {
        Status { shows_date: true, ..Status::default() }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        let (theme, finishes, today) =
            (&context.theme, &context.progress.records().finishes, (context.today)());
        let (widths, body) = ([LIST_WIDTH, 4, 7 * DAY_WIDTH], page.parts.body);
        let has_calendar = body.width >= widths.iter().sum() && body.height >= 15;
        let widths = if has_calendar { widths } else { [LIST_WIDTH, 0, 0] };
        let [list, _, calendar] =
            page.centred(widths.iter().sum(), 15).layout(&Layout::horizontal(widths));
        let name = if self.date == today {
            "Today".to_owned()
        } else {
            self.date.strftime("%A").to_string()
        };
        let (mut panel, puzzles) = (Panel::new(page, list, theme), finishes.of_day(self.date));
        panel.is_compact = list.height <= 12;
        panel.line(format!("  {name}, {}", self.date.strftime("%-d %B %Y")).fg(theme.water).bold());
        panel.gap();
        self.menu.draw(&mut panel, puzzles.len(), &|row| {
            let (kind, finish) = puzzles[row];
            let side = Generated::Daily(self.date, kind).side();
            [
                Span::raw(format!("{:9}", kind.title())) + format!("{side}×{side}").fg(theme.dim),
                gauges::stars(finish.map_or(0, |finish| finish.stars), theme).into(),
            ]
        });
        panel.gap();
        panel.indent();
        self.add_standing(&mut panel, context);
        if has_calendar {
            panel.rest = calendar;
            self.add_month(&mut panel, finishes, today);
        }
    }
}
