//! What `riser explain` prints with `--json`. Cells are counted from 1.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::Explained;
use crate::game::review::{Fault, Finding};
use crate::reasoner::{Letters, Step, Technique};
use crate::rules::{Board, Edge, Pos};

fn place(at: Pos) -> [usize; 2] {
    [at.row + 1, at.col + 1]
}

fn places(cells: &[Pos]) -> Vec<[usize; 2]> {
    cells.iter().copied().map(place).collect()
}

/// A sentence, and the cells that its letters stand for.
#[derive(Serialize)]
pub struct Said {
    text: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    letters: BTreeMap<char, [usize; 2]>,
}

impl Said {
    pub fn new(sentence: &str) -> Said {
        let (text, Letters(letters)) = Letters::in_print(sentence);
        Said {
            text,
            letters: letters.into_iter().map(|(at, letter)| (letter, place(at))).collect(),
        }
    }
}

impl fmt::Display for Said {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.letters
            .iter()
            .try_for_each(|(letter, [row, col])| write!(f, " [{letter}: row {row}, column {col}]"))
    }
}

#[derive(Serialize)]
pub struct FindingReport {
    kind: &'static str,
    #[serde(flatten)]
    pub said: Said,
    cells: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cross: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arms: Option<[usize; 2]>,
}

impl FindingReport {
    pub fn new(finding: &Finding, board: &Board) -> FindingReport {
        let (kind, lane) = match finding.fault {
            Fault::Early(lane) => ("early", Some(lane)),
            Fault::Late(lane) => ("late", Some(lane)),
            Fault::Stuck { .. } => ("stuck", None),
            Fault::OutletShutOff | Fault::Unjoined => ("unjoined", None),
            Fault::IdleCross => ("idle_cross", None),
            _ => ("dry", None),
        };
        FindingReport {
            kind,
            said: Said::new(&finding.text(board)),
            cells: places(&finding.cells),
            cross: lane.map(|lane| place(lane.cross)),
            arms: lane.map(|lane| [lane.to_end, lane.to_outlet]),
        }
    }
}

#[derive(Serialize)]
pub struct Report {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    review: Vec<FindingReport>,
    solved: bool,
    par: Option<usize>,
    proven: bool,
    grade: Option<String>,
    finished: bool,
    unique: Option<bool>,
    steps: Vec<StepReport>,
}

impl Report {
    pub(super) fn new(explained: Option<&Explained>, review: Vec<FindingReport>) -> Report {
        let grade = explained.and_then(|explained| explained.argument.grade());
        Report {
            review,
            solved: grade.is_some(),
            par: explained.map(|explained| explained.solution.score()),
            proven: explained.is_none_or(|explained| explained.is_par),
            grade: grade.map(|grade| grade.to_string()),
            finished: explained.is_none_or(|explained| explained.argument.is_finished()),
            unique: explained.and_then(|explained| explained.is_unique),
            steps: explained
                .iter()
                .flat_map(|explained| &explained.argument.steps)
                .map(StepReport::from)
                .collect(),
        }
    }
}

#[derive(Serialize)]
struct StepReport {
    technique: &'static str,
    #[serde(flatten)]
    said: Said,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    more: Vec<Said>,
    joins: Vec<(usize, usize, String)>,
    walls: Vec<(usize, usize, String)>,
    cells: Vec<[usize; 2]>,
    dry: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ticks: Vec<(usize, usize, usize, Option<usize>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    routes: Vec<Vec<[usize; 2]>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chain: Vec<StepReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    free: Option<bool>,
}

impl From<&Step> for StepReport {
    fn from(step: &Step) -> StepReport {
        let edges = |edges: &[Edge]| {
            edges.iter().map(|(at, side)| (at.row + 1, at.col + 1, side.to_string())).collect()
        };

        let ticks = step.ticks.iter().map(|it| (it.at.row + 1, it.at.col + 1, it.least, it.most));

        StepReport {
            technique: step.technique.key(),
            said: Said::new(&step.text),
            more: step.more.iter().map(|claim| Said::new(&claim.text)).collect(),
            joins: edges(&step.marks.joins),
            walls: edges(&step.marks.walls),
            cells: places(&step.cells),
            dry: places(&step.marks.dry),
            ticks: ticks.collect(),
            routes: step.routes.iter().map(|route| places(route)).collect(),
            chain: step.links().iter().map(StepReport::from).collect(),
            free: (step.technique == Technique::Choice).then_some(step.free == Some(true)),
        }
    }
}
