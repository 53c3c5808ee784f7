//! A day's three puzzles, and the calendar that leads to earlier days.

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui_core::layout::Rect;
use ratatui_core::style::Stylize;

use super::Play;
use super::share::Share;
use crate::game::{Finishes, Generated};
use crate::generator::{PuzzleKind, daily_kinds};
use crate::tui::action::Action;
use crate::tui::areas::{centred, take_columns, take_rows};
use crate::tui::canvas::{Canvas, Target};
use crate::tui::context::Context;
use crate::tui::screen::{Binding, Input, Nav, Pointer, Screen};
use crate::tui::widgets::{Menu, gauges};
use crate::words::counted;

const LIST_WIDTH: u16 = 36;
const DAY_WIDTH: u16 = 5;

pub struct Daily {
    date: Date,
    menu: Menu,
}

impl Daily {
    pub fn new(date: Date, kind: PuzzleKind) -> Daily {
        let mut menu = Menu::default();
        menu.row = daily_kinds(date).iter().position(|&known| known == kind).unwrap_or(0);
        Daily { date, menu }
    }

    fn draw_day(&mut self, canvas: &mut Canvas, mut area: Rect, finishes: &Finishes, today: Date) {
        let (theme, puzzles, gap) =
            (canvas.theme, finishes.of_day(self.date), u16::from(area.height > 12));
        let name = if self.date == today {
            "Today".to_owned()
        } else {
            self.date.strftime("%A").to_string()
        };
        canvas.line(
            &mut area,
            format!("  {name}, {}", self.date.strftime("%-d %B %Y")).fg(theme.water).bold(),
        );
        take_rows(&mut area, gap);
        self.menu.draw(canvas, take_rows(&mut area, 3), puzzles.len(), |row| {
            let (kind, finish) = puzzles[row];
            [
                kind.title().into(),
                gauges::stars(finish.map_or(0, |finish| finish.stars), theme).into(),
            ]
        });
        take_rows(&mut area, gap);
        take_columns(&mut area, 2);
        let (kind, finish) = puzzles[self.menu.row];
        match finish.and_then(|finish| finish.effort) {
            Some(effort) => canvas.text(
                &mut take_rows(&mut area, 2),
                &format!("Solved in {}.", effort.words()),
                theme.good,
            ),
            None => canvas.text(&mut take_rows(&mut area, 2), about(kind), theme.text),
        }
        take_rows(&mut area, gap);
        canvas.line(
            &mut area,
            "Streak ".fg(theme.dim) + counted(finishes.streak(today), "day").fg(theme.key).bold(),
        );
        let rule = match finishes.streak_days().contains(&today) {
            _ if self.date != today => "An earlier day leaves your streak as it is.",
            true => "It is safe for today.",
            false if finishes.streak(today) == 0 => "Deliver any of the three to start one.",
            false => "Deliver any of the three to keep it going.",
        };
        canvas.text(&mut area, rule, theme.dim);
    }

    fn draw_month(&self, canvas: &mut Canvas, mut area: Rect, finishes: &Finishes, today: Date) {
        let (theme, first) = (canvas.theme, self.date.first_of_month());
        let row = canvas.line(
            &mut area,
            ("‹ ".fg(theme.key) + first.strftime("%B %Y").to_string().bold() + " ›".fg(theme.key))
                .centered(),
        );
        canvas.target(row, Target::Action(Action::PageDown));
        canvas.target(Rect { width: row.width / 2, ..row }, Target::Action(Action::PageUp));
        canvas.line(&mut area, " Mo   Tu   We   Th   Fr   Sa   Su".fg(theme.dim));
        let before = u16::from(first.weekday().to_monday_zero_offset().unsigned_abs());
        for (day, place) in
            first.series(1.day()).take_while(|day| day.month() == first.month()).zip(before..)
        {
            let mut cell =
                Rect::new(area.x + place % 7 * DAY_WIDTH, area.y + place / 7 * 2, DAY_WIDTH, 2);
            if day == self.date {
                canvas.style(cell, theme.selection());
            }
            canvas.target(cell, Target::Day(day));
            let number =
                format!("{:>3}", day.day()).fg(if day > today { theme.rule } else { theme.text });
            canvas.line(&mut cell, if day == today { number.fg(theme.key).bold() } else { number });
            if day <= today {
                canvas.line(
                    &mut cell,
                    gauges::level_marks(&finishes.stars_on(day), theme).centered(),
                );
            }
        }
        take_rows(&mut area, 12);
        canvas.line(&mut area, gauges::marks_legend(theme).centered());
    }
}

fn about(kind: PuzzleKind) -> &'static str {
    match kind {
        PuzzleKind::Logic => "One solution, and no guessing.",
        PuzzleKind::Repair => "A spoilt board, and only a few changes to mend it with.",
        PuzzleKind::Turn => "Turn the pipes until every one is wet.",
        PuzzleKind::Classic => "Fill every open cell, any way that you can.",
    }
}

impl Screen for Daily {
    fn heading(&self) -> [String; 2] {
        [String::new(), "Daily".to_owned()]
    }

    fn bindings(&self, context: &Context) -> Vec<Binding> {
        let has_result = context.store.records().finishes.stars_on(self.date) != [0; 3];
        let mut bindings = vec![
            Binding::new(Action::Confirm, "play"),
            Binding::family(&[Action::UP, Action::DOWN], "choose"),
            Binding::family(&[Action::LEFT, Action::RIGHT], "day"),
            Binding::family(&[Action::PageUp, Action::PageDown], "month").in_footer(false),
            Binding::new(Action::First, "today").in_footer(self.date != (context.today)()),
        ];
        bindings.extend(has_result.then(|| Binding::new(Action::Share, "share result")));
        bindings
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Nav {
        let (date, today) = (self.date, (context.today)());
        let wanted = match input {
            Input::Action(Action::Share) => return Nav::push(Share::of_day(date, context)),
            Input::Action(Action::LEFT) => date.saturating_sub(1.day()),
            Input::Action(Action::RIGHT) => date.saturating_add(1.day()),
            Input::Action(Action::PageUp) => date.saturating_sub(1.month()),
            Input::Action(Action::PageDown) => date.saturating_add(1.month()),
            Input::Action(Action::First) => today,
            Input::Pointer(Pointer { target: Target::Day(day), .. }) => day,
            _ => {
                let chosen = self
                    .menu
                    .handle(&input, 3)
                    .map(|chosen| Generated::Daily(date, daily_kinds(date)[chosen.row()]));
                return chosen
                    .map_or(Nav::Stay, |wanted| Nav::push(Play::when_made(wanted, context)));
            }
        };
        self.date = wanted.min(today);
        Nav::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let (records, today) = (context.store.records(), (context.today)());
        let whole_width = LIST_WIDTH + 4 + 7 * DAY_WIDTH;
        let has_calendar = area.width >= whole_width && area.height >= 15;
        let mut page = centred(area, if has_calendar { whole_width } else { LIST_WIDTH }, 15);
        self.draw_day(canvas, take_columns(&mut page, LIST_WIDTH), &records.finishes, today);
        if has_calendar {
            take_columns(&mut page, 4);
            self.draw_month(canvas, page, &records.finishes, today);
        }
    }
}
