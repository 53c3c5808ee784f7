//! `riser check`: whether levels are right, and whether their ideas hold.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use serde::Serialize;

use super::messages;
use super::output::VerdictOutput;
use super::search::seconds;
use super::status_line::StatusLine;
use crate::game::editor::Survey;
use crate::game::library::{Pack, PackEntry};
use crate::game::{Fingerprint, Puzzle, unconfirmed_par, wrong_par};
use crate::rules::{Flow, GivenPipes, Limits, PipeKind, Solution};
use crate::store::{folder, shown};
use crate::words::counted;
use crate::{formats, solver};

/// Check levels: par, solution, route and duplicates
///
/// It also counts par solutions and decoys, and gives the best score without crosses and the
/// reasoner's grade. riser exits with 1 if any level is wrong.
#[derive(clap::Args)]
pub struct Args {
    /// Levels, packs, judge files, share codes and folders, with the folders inside them
    #[arg(required = true, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Give each of a level's searches no longer than this
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// Print one object a level
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    file: String,
    /// Which level of the file, from 1, if it has several.
    case: Option<usize>,
    ok: bool,
    problems: Vec<String>,
    par: Option<usize>,
    proven: bool,
    /// The file's par, if the search has neither reached it nor ruled it out.
    unconfirmed: Option<usize>,
    solutions: usize,
    all_counted: bool,
    decoys: usize,
    all_decoys_counted: bool,
    /// The percentage of the solution's pipes that fill while two or more streams run.
    race: usize,
    without_crosses: Option<usize>,
    grade: Option<String>,
    #[serde(skip)]
    noun: &'static str,
    #[serde(skip)]
    summary: Vec<String>,
}

impl Report {
    fn failed(path: &Path, error: &anyhow::Error) -> Report {
        Report { file: shown(path), problems: vec![format!("{error:#}")], ..Report::default() }
    }

    fn place(&self) -> String {
        self.case.map_or(self.file.clone(), |case| format!("{}, {} {case}", self.file, self.noun))
    }
}

/// What a level has in common with its turns and reflections.
type CanonicalForm = ([u64; 2], usize, [Option<usize>; 3], Limits);

struct Checker<'a> {
    args: &'a Args,
    /// Where each level was first seen.
    seen: HashMap<CanonicalForm, String>,
    checked: usize,
    wrong: usize,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (mut checker, mut files) =
        (Checker { args, seen: HashMap::new(), checked: 0, wrong: 0 }, Vec::new());
    for path in &args.paths {
        match folder::files_under(path) {
            Ok(found) => files.extend(found),
            Err(error) => checker.print(Report::failed(path, &error))?,
        }
    }
    for (file, number) in files.iter().zip(1..) {
        checker.check_file(file, &format!("File {number} of {}", files.len()))?;
    }
    if !args.json {
        writeln!(
            VerdictOutput,
            "{} checked, {} wrong.",
            counted(checker.checked, "level"),
            checker.wrong
        )?;
    }
    Ok(if checker.wrong == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Checker<'_> {
    fn check_file(&mut self, file: &Path, progress: &str) -> anyhow::Result<()> {
        let pack = match formats::load(file) {
            Ok(loaded) => Pack::of_file(loaded, GivenPipes::Keep),
            Err(error) => return self.print(Report::failed(file, &error)),
        };
        let noun = pack.noun();
        if pack.left_out.is_empty() {
            messages::warn(&pack.warnings);
        }
        for (case, error) in &pack.left_out {
            let failed = Report::failed(file, &error.clone().into());
            self.print(Report { case: Some(*case), noun, ..failed })?;
        }
        let has_several = pack.entries.len() + pack.left_out.len() > 1;
        for (entry, case) in pack.entries.iter().zip(pack.numbers()) {
            let mut report = examine(&entry.puzzle(), self.args.time_limit, progress);
            (report.file, report.case) = (shown(file), has_several.then_some(case));
            report.noun = noun;
            match self.seen.get(&canonical_form(entry)) {
                Some(first) => report
                    .problems
                    .push(format!("it is a duplicate of {first}, perhaps turned or mirrored")),
                None => drop(self.seen.insert(canonical_form(entry), report.place())),
            }
            self.print(report)?;
        }
        Ok(())
    }

    fn print(&mut self, mut report: Report) -> anyhow::Result<()> {
        report.ok = report.problems.is_empty();
        self.checked += 1;
        self.wrong += usize::from(!report.ok);
        let line = match (self.args.json, report.ok) {
            (true, _) => serde_json::to_string(&report)?,
            (false, true) => format!("ok     {}: {}", report.place(), report.summary.join(", ")),
            (false, false) => format!("WRONG  {}: {}", report.place(), report.problems.join("; ")),
        };
        Ok(writeln!(VerdictOutput, "{line}")?)
    }
}

fn examine(puzzle: &Puzzle, limit: Duration, progress: &str) -> Report {
    let status = &StatusLine::new();
    let timed = |doing| status.timer(format!("{progress}: {doing}"), limit);
    let level = &puzzle.level_with_best();
    let result = solver::solve(level, &timed("finding par"), &mut |_| {});
    let par = result.best.as_ref().map(Solution::score);
    let own = puzzle
        .level
        .solution
        .as_ref()
        .map(|_| puzzle.level.verified_solution().as_ref().map(Solution::score));
    let problems = [
        par.is_none().then(|| {
            if result.proven { "there is no route" } else { "no route was found in time" }
                .to_owned()
        }),
        wrong_par(level, &result),
        (result.proven
            && !level.limits.is_free()
            && level.verify(level.start().clone()).map(|given| given.score()) == par
            && par.is_some())
        .then(|| "it is solved as given".to_owned()),
        own.and_then(|own| match own {
            None => Some("the solution does not deliver".to_owned()),
            Some(own) => level
                .par
                .filter(|&par| own < par)
                .map(|par| format!("the solution scores {own}, short of the file's par of {par}")),
        }),
    ];
    let mut report = Report {
        problems: problems.into_iter().flatten().collect(),
        par,
        proven: result.proven,
        all_counted: result.proven,
        ..Report::default()
    };
    match &result.best {
        Some(best) if result.proven => {
            let survey = Survey::of(level, best, timed, |_| {});
            report.summary = [vec![format!("par {}", best.score())], survey.summary()].concat();
            (report.solutions, report.all_counted) =
                (survey.census.solutions.len(), survey.census.is_complete);
            (report.decoys, report.all_decoys_counted) =
                (survey.decoys.found.len(), survey.decoys.is_complete);
            report.race = Flow::run(best.board()).race_share();
            report.without_crosses =
                survey.without_crosses.and_then(|plain| plain.best).map(|best| best.score());
            report.grade = survey.grade.map(|grade| grade.to_string());
        }
        Some(best) => {
            report.summary = vec![format!(
                "par is from {} to {}, not proven in time",
                best.score(),
                result.bound
            )]
        }
        None => {}
    }
    if let Some(doubt) = unconfirmed_par(level, &result) {
        report.unconfirmed = level.par;
        report.summary.push(doubt);
    }
    report
}

/// A judge board's pipes are part of it, and those of a share code are only someone's attempt.
fn canonical_form(entry: &PackEntry) -> CanonicalForm {
    let level = &entry.puzzle().level;
    let start = entry.judge_board().map_or(level.start(), |board| &board.given);
    let stock = PipeKind::ALL.map(|kind| level.stock[kind]);
    let images = level.board.symmetries().zip(start.symmetries());
    let forms = images.map(|(board, start)| {
        (
            [&board, &start].map(|image| Fingerprint::of_board(image).0),
            board.width(),
            stock,
            level.limits,
        )
    });
    forms.min().unwrap_or_default()
}
