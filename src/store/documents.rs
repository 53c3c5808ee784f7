//! The files kept for each puzzle, and the bookmark for Continue.
//!
//! Boards and levels are held as a level file writes them, so a save outlives its source.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::disk::Document;
use crate::formats::{level, text};
use crate::game::library::Generated;
use crate::game::play::{Bookmark, Effort, Help, Move, Pieces, Work};
use crate::game::{
    Best, Difficulty, Fingerprint, GivenScore, History, KnownSides, Puzzle, PuzzleKind, Recipe,
};
use crate::rules::{Board, Cell, Flow, Pos};

#[derive(Serialize, Deserialize)]
pub struct WorkFields {
    level: String,
    /// The board that play began from, where pipes came with the level.
    start: Option<String>,
    /// The score to beat, and whether it delivered.
    mark: Option<(usize, bool)>,
    board: String,
    helped: bool,
    undo: Vec<MoveFields>,
    redo: Vec<MoveFields>,
    /// The cells that have a pencil mark, counted row by row from 0.
    #[serde(default)]
    marks: BTreeSet<usize>,
    /// For cells counted likewise, the masks of the sides that are noted as joins and as walls.
    #[serde(default)]
    notes: BTreeMap<usize, (u8, u8)>,
    #[serde(default)]
    checkpoints: Vec<MoveFields>,
    /// One more checkpoint, which formats 3 and 4 may have.
    #[serde(skip_serializing)]
    idea: Option<MoveFields>,
    effort: Option<EffortFields>,
}

#[derive(Serialize, Deserialize)]
struct MoveFields {
    /// As [`Move::packed`].
    #[serde(default)]
    packed: String,
    /// Format 1 had these instead: row, column and glyph, counted from 0.
    #[serde(default, skip_serializing)]
    cells: Vec<(usize, usize, char)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    helped: bool,
}

impl MoveFields {
    fn new(step: &Move) -> MoveFields {
        MoveFields { packed: step.packed().to_owned(), cells: Vec::new(), helped: step.was_helped }
    }

    fn into_move(self, board: &Board) -> Option<Move> {
        let cell = |&(row, col, glyph)| {
            let at = Some(Pos::new(row, col)).filter(|&at| board.contains(at))?;
            Some((board.index(at), Cell::from_glyph(glyph)?.pipe().into()))
        };
        let mut step = match &self.cells[..] {
            [] => Move::unpack(&self.packed)?,
            cells => Move::new(cells.iter().map(cell).collect::<Option<Vec<_>>>()?),
        };
        step.was_helped = self.helped;
        Some(step)
    }
}

impl Document for Work {
    const FORMAT: u64 = 4;

    type Fields = WorkFields;

    fn to_fields(&self) -> WorkFields {
        let (puzzle, Pieces { board, marks, notes, .. }) = (self.puzzle(), self.pieces());
        let (history, checkpoints) = (self.history(), self.checkpoints());
        WorkFields {
            level: level::write(&puzzle.level),
            start: (puzzle.start != *puzzle.level.start()).then(|| puzzle.start.to_string()),
            mark: puzzle.given_score.map(|mark| (mark.score, mark.delivered)),
            board: board.to_string(),
            helped: self.is_helped(),
            marks: marks.clone(),
            notes: notes
                .iter()
                .map(|(&index, known)| (index, (known.joins, known.walls)))
                .collect(),
            checkpoints: checkpoints.iter().map(MoveFields::new).collect(),
            idea: None,
            effort: Some(self.effort().into()),
            undo: history.undo.iter().map(MoveFields::new).collect(),
            redo: history.redo.iter().map(MoveFields::new).collect(),
        }
    }

    fn from_fields(fields: WorkFields) -> Option<Work> {
        let level = level::read(fields.level.as_bytes()).ok()?;
        let start = fields.start.as_deref().map(level::read_board).transpose().ok()?;
        start.as_ref().map(|start| level.check(start)).transpose().ok()?;
        let given_score = fields.mark.map(|(score, delivered)| GivenScore { score, delivered });
        let puzzle = Arc::new(Puzzle { given_score, ..Puzzle::new(level, start) });
        let moves = |moves: Vec<MoveFields>| {
            moves.into_iter().map(|step| step.into_move(&puzzle.start)).collect::<Option<Vec<_>>>()
        };
        let history = History { undo: moves(fields.undo)?.into(), redo: moves(fields.redo)? };
        let checkpoints = moves(fields.checkpoints.into_iter().chain(fields.idea).collect())?;
        let pieces = Pieces::new(&puzzle.level, level::read_board(&fields.board).ok()?)?;
        let known = |(joins, walls): (u8, u8)| KnownSides {
            joins: joins & Cell::OPENINGS,
            walls: walls & !joins & Cell::OPENINGS,
        };
        let notes = fields.notes.into_iter().map(|(index, masks)| (index, known(masks))).collect();
        let help = if fields.helped { Help::Hints(0) } else { Help::None };
        let effort = fields.effort.map_or(Effort { help, ..Effort::default() }, Effort::from);
        let pieces = Pieces { marks: fields.marks, notes, ..pieces };
        Work::resume(puzzle, pieces, history, checkpoints, effort, fields.helped)
    }
}

#[derive(Serialize, Deserialize)]
pub struct BestFields {
    score: usize,
    par: usize,
    #[serde(default)]
    par_is_proven: bool,
    helped: bool,
    board: String,
}

impl Document for Best {
    type Fields = BestFields;

    fn to_fields(&self) -> BestFields {
        BestFields {
            score: self.score,
            par: self.par,
            par_is_proven: self.par_is_proven,
            helped: self.helped,
            board: self.board.to_string(),
        }
    }

    fn from_fields(fields: BestFields) -> Option<Best> {
        let BestFields { score, par, par_is_proven, helped, board } = fields;
        let board = level::read_board(&board).ok()?;
        let flow = Flow::run(&board);
        let adds_up = flow.delivered() && flow.score() == score && par <= board.codes().len();
        adds_up.then_some(Best { score, par, par_is_proven, helped, board })
    }
}

#[derive(Serialize, Deserialize)]
pub struct BookmarkFields {
    name: String,
    /// All zeros where there is none.
    puzzle: Fingerprint,
    #[serde(flatten)]
    generated: GeneratedFields,
}

impl Document for Bookmark {
    const FORMAT: u64 = 2;
    type Fields = BookmarkFields;

    fn to_fields(&self) -> BookmarkFields {
        let (name, puzzle, generated) = match self.clone() {
            Bookmark::Campaign => (String::new(), None, None),
            Bookmark::Next(next) => (String::new(), None, Some(next)),
            Bookmark::Puzzle { name, puzzle, generated } => (name, Some(puzzle), generated),
        };
        let generated = generated.map(GeneratedFields::from).unwrap_or_default();
        BookmarkFields { name, puzzle: puzzle.unwrap_or(Fingerprint(0)), generated }
    }

    fn from_fields(BookmarkFields { name, puzzle, generated }: BookmarkFields) -> Option<Bookmark> {
        Some(match (puzzle.0, generated.read()) {
            (0, next) => next.map_or(Bookmark::Campaign, Bookmark::Next),
            (_, generated) => Bookmark::Puzzle { name: text::clean(&name), puzzle, generated },
        })
    }
}

/// Side, difficulty and seed.
#[derive(Clone, Serialize, Deserialize)]
struct EndlessFields(usize, Difficulty, u64);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GeneratedFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    endless: Option<EndlessFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<Date>,
    #[serde(default)]
    kind: PuzzleKind,
}

impl From<Generated> for GeneratedFields {
    fn from(generated: Generated) -> GeneratedFields {
        let (endless, kind) = match generated {
            Generated::Endless(Recipe { kind, side, difficulty, seed }) => {
                (Some(EndlessFields(side, difficulty, seed)), kind)
            }
            Generated::Daily(_, kind) => (None, kind),
        };
        GeneratedFields { endless, daily: generated.date(), kind }
    }
}

impl GeneratedFields {
    pub fn read(self) -> Option<Generated> {
        let GeneratedFields { endless, daily, kind } = self;
        let Some(EndlessFields(side, difficulty, seed)) = endless else {
            return daily.map(|date| Generated::Daily(date, kind));
        };
        let level = Generated::Endless(Recipe { kind, side, difficulty, seed });
        kind.sides().contains(&side).then_some(level)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct EffortFields {
    milliseconds: u64,
    /// These count as hints.
    checks: u32,
    hints: u32,
    saw_solution: bool,
    helped: bool,
}

impl From<Effort> for EffortFields {
    fn from(Effort { time, help }: Effort) -> EffortFields {
        EffortFields {
            milliseconds: time.as_millis().try_into().unwrap_or(u64::MAX),
            checks: 0,
            hints: if let Help::Hints(hints) = help { hints } else { 0 },
            saw_solution: help == Help::Solution,
            helped: help != Help::None,
        }
    }
}

impl From<EffortFields> for Effort {
    fn from(fields: EffortFields) -> Effort {
        let help = match fields {
            EffortFields { saw_solution: true, .. } => Help::Solution,
            EffortFields { helped: false, .. } => Help::None,
            EffortFields { hints, checks, .. } => Help::Hints(hints.saturating_add(checks)),
        };
        Effort { time: Duration::from_millis(fields.milliseconds), help }
    }
}
