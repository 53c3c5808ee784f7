//! The player's progress over all modes.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Margin};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::game::library::campaign;
use crate::game::play::Finishes;
use crate::game::{Difficulty, PuzzleKind, Technique};
use crate::tui::page::to_u16;
use crate::tui::widgets::{Heading, Panel, draw_scrollbar, gauges};
use crate::tui::{Action, Binding, Context, Input, Nav, Page, Screen, Status, Theme};
use crate::words::counted;

const COLUMN: u16 = 36;

/// What stands at the left of a row, and at its right.
type Row = [Line<'static>; 2];

pub struct ProgressScreen {
    /// Each chapter's title, and the stars of each of its levels.
    chapters: Vec<(String, Vec<u8>)>,
    scrolled: usize,
}

impl ProgressScreen {
    pub fn new(context: &Context) -> ProgressScreen {
        let catalog = campaign::catalog();
        let chapters = catalog
            .chapters()
            .map(|pack| (pack.title.clone(), context.progress.stars_on(&pack.entries)));
        ProgressScreen { chapters: chapters.collect(), scrolled: 0 }
    }

    fn campaign(&self, context: &Context) -> Vec<Row> {
        let theme = &context.theme;
        let all: Vec<u8> = self.chapters.iter().flat_map(|(_, stars)| stars).copied().collect();
        let mut rows = vec![[section("Campaign", theme), gauges::star_total(&all, theme)]];
        rows.extend(
            self.chapters
                .iter()
                .map(|(title, stars)| [title.clone().into(), gauges::level_marks(stars, theme)]),
        );
        rows.extend([[Line::default(), gauges::marks_legend(theme)], Row::default()]);

        let met = context.progress.records().techniques.len();
        rows.push(figure("Techniques met", format!("{met} of {}", Technique::PROVING.len())));
        rows
    }
}

fn section(name: &'static str, theme: &Theme) -> Line<'static> {
    name.fg(theme.water).bold().into()
}

fn figure(name: &'static str, value: String) -> Row {
    [name.into(), value.into()]
}

fn other_modes(context: &Context) -> Vec<Row> {
    let (theme, records) = (&context.theme, context.progress.records());
    let finishes = &records.finishes;
    let dailies: Vec<_> = finishes.iter().filter(|(puzzle, _)| puzzle.date().is_some()).collect();
    let at_par = dailies.iter().filter(|(_, finish)| finish.stars == 3).count();
    let mut rows = vec![
        [section("Daily", theme), Line::default()],
        figure("Streak", counted(finishes.streak((context.today)()), "day")),
        figure("Longest streak", counted(finishes.longest_streak(), "day")),
        figure("Puzzles at par", format!("{at_par} of {} delivered", dailies.len())),
        Row::default(),
    ];
    rows.extend(endless(finishes, theme));
    let best = records
        .arcade
        .first()
        .map(|best| format!("{}, round {}", counted(best.points, "point"), best.round));
    rows.extend([
        Row::default(),
        [section("Arcade", theme), Line::default()],
        figure("Best", best.unwrap_or_else(|| "not played".to_owned())),
    ]);
    rows
}

fn endless(finishes: &Finishes, theme: &Theme) -> Vec<Row> {
    let columns = |cell: &dyn Fn(Difficulty) -> String| {
        Difficulty::ALL.map(|grade| format!("{:>7}", cell(grade))).concat()
    };
    let mut rows = vec![[
        section("Endless, at par", theme),
        columns(&|grade| grade.to_string()).fg(theme.dim).into(),
    ]];
    rows.extend(PuzzleKind::ALL.map(|kind| {
        figure(kind.title(), columns(&|grade| finishes.endless_at_par(kind, grade).to_string()))
    }));
    rows
}

impl Screen for ProgressScreen {
    type Answer = ();

    fn heading(&self) -> Heading {
        Heading::new("", "Progress")
    }

    fn bindings(&self, _: &Context) -> Vec<Binding> {
        vec![
            Binding::quiet(Action::Confirm, "done"),
            Binding::family(&[Action::UP, Action::DOWN], "scroll").in_footer(false),
        ]
    }

    fn handle(&mut self, input: Input, _: &mut Context) -> Nav<Self> {
        match input {
            Input::Action(Action::UP) => self.scrolled = self.scrolled.saturating_sub(1),
            Input::Action(Action::DOWN) => self.scrolled += 1,
            _ => return Nav::CLOSE,
        }
        Nav::STAY
    }

    fn status(&self) -> Status {
        Status { shows_date: true, ..Status::default() }
    }

    fn draw(&mut self, page: &mut Page, context: &Context) {
        const GAP: u16 = 4;
        let mut columns = vec![self.campaign(context), other_modes(context)];
        if page.parts.body.width < 2 * COLUMN + GAP {
            columns = vec![columns.join(&Row::default())];
        }
        let rows = columns.iter().map(Vec::len).max().unwrap_or(0);
        let area = page.centred(to_u16(columns.len()) * (COLUMN + GAP) - GAP, to_u16(rows));
        let hidden = rows.saturating_sub(area.height.into());
        self.scrolled = self.scrolled.min(hidden);
        draw_scrollbar(page, area.outer(Margin::new(1, 0)), self.scrolled, hidden, &context.theme);
        let places =
            Layout::horizontal(columns.iter().map(|_| Length(COLUMN))).spacing(GAP).split(area);
        for (rows, &place) in columns.into_iter().zip(places.iter()) {
            let mut panel = Panel::new(page, place, &context.theme);
            for [left, right] in rows.into_iter().skip(self.scrolled) {
                panel.pair(left, right);
            }
        }
    }
}
