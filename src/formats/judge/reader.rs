//! Finding the boards of a judge file, and accounting for every number between them.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::grammar::{Form, Span, any_gap};
use super::numbers::{Numbers, Quoted, gap};
use super::words::{NOT_A_NUMBER, ends_in};
use super::{BOTH_ENDS, end_in, fault, is_code, json};
use crate::formats::Error;
use crate::rules::{Board, Cell, Flow};
use crate::words::counted;

/// The most cells that are held back, beside those of the last board.
const MOST_HELD: usize = 1 << 20;
/// A board with more cells than this can't be read by chance.
const MOST_DOUBTED: usize = 4096;
/// The most numbers between two boards that are no answers.
const MOST_STRAYS: usize = 200;
/// The most numbers that may come before the first count for no reason.
const LONGEST_PREAMBLE: usize = 24;
const MOST_LINE_NUMBERS: usize = 100_000;

pub struct Reader<'a> {
    numbers: Numbers<Box<dyn Read + 'a>>,
    is_json: bool,
    /// A slip can shift a board and leave it valid, so each is held until what follows bears it
    /// out. The first `sure` of them may be given out.
    held: VecDeque<Board>,
    sure: usize,
    held_cells: usize,
    found: usize,
    last: Option<LastBoard>,
    /// The sum of the counts, since files may have been joined.
    promised: Option<usize>,
    /// How many more answers there can be, and whether the last text announced some.
    unanswered: usize,
    is_in_answers: bool,
    /// The first line with numbers that were passed over and might have mattered.
    ignored: Option<usize>,
}

struct Reading {
    span: Span,
    board: Board,
    /// What follows it does not bear it out.
    is_doubtful: bool,
}

struct LastBoard {
    board: Board,
    span: Span,
    fills_lines: bool,
}

/// So many numbers that are no part of a board.
#[derive(Clone, Copy)]
enum Stray {
    /// The text before them says so.
    Answers(usize),
    /// They belong to the text around them: a date, say, or a table's header.
    Text(usize),
    /// 1, 2, 3 and so on, as a copy from a web page's code box has above or below the text.
    LineNumbers(usize),
    Unexplained {
        count: usize,
        ends: u8,
    },
}

/// The numbers that have been passed over since the last board.
#[derive(Default)]
struct Strays {
    count: usize,
    ends: u8,
    /// Whether text has come among them.
    is_apart: bool,
    /// Why the first that might have been a board was none.
    fault: Option<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(input: impl Read + 'a) -> Reader<'a> {
        let (input, is_json, failure) = match json::as_lines(input) {
            Ok((input, is_json)) => (input, is_json, None),
            Err(error) => (Box::new(io::empty()) as Box<dyn Read>, false, Some(error)),
        };
        let mut numbers = Numbers::new(input);
        numbers.failure = failure;
        Reader {
            numbers,
            is_json,
            held: VecDeque::new(),
            sure: 0,
            held_cells: 0,
            found: 0,
            last: None,
            promised: None,
            unanswered: 0,
            is_in_answers: false,
            ignored: None,
        }
    }

    /// The next board. A file without any is an error.
    pub fn next_board(&mut self) -> Result<Option<Board>, Error> {
        while self.sure == 0
            && (self.held.len() < 2
                || self.held_cells - self.held[self.held.len() - 1].codes().len() <= MOST_HELD)
        {
            if !self.read_board().map_err(|error| self.in_this_file(error))? {
                self.sure = self.held.len();
                break;
            }
        }
        self.sure = self.sure.saturating_sub(1);
        Ok(self.held.pop_front().inspect(|board| self.held_cells -= board.codes().len()))
    }

    /// Every board, or its fault. A fault is the whole file's if it leaves no board, or if it
    /// leaves in doubt where the others lie.
    pub fn read_each(&mut self) -> Result<Vec<Result<Board, Error>>, Error> {
        let mut all = Vec::new();
        while let Some(read) = self.next_board().transpose() {
            all.push(match read {
                Err(fault) if !self.skip_bad_board() => return Err(fault),
                read => read,
            });
        }
        match all.first() {
            Some(Err(fault)) if all.iter().all(Result::is_err) => Err(fault.clone()),
            _ => Ok(all),
        }
    }

    /// Goes on to the next board that is written in rows, and says whether just one lay before it.
    fn skip_bad_board(&mut self) -> bool {
        let (numbers, mut ends, mut rows) = (&mut self.numbers, [0, 0], 0);
        let has_extra_row =
            self.held.len() == 1 && self.last.take().is_some_and(|it| it.span.has_rows);
        if self.found == 0 && numbers.is_lone(0) && numbers.is_lone(1) {
            self.promised = numbers.value(0).map(|count| count as usize);
        }
        let is_at_end = numbers.value(0).is_none();
        while let length @ 1.. = numbers.row_length(0)
            && (rows == 0 || !starts_board(numbers, 0))
        {
            for (count, end) in ends.iter_mut().zip([Cell::INLET, Cell::OUTLET]) {
                *count +=
                    numbers.codes(0..length).iter().filter(|&&it| end_in(it.into()) == end).count();
            }
            rows += usize::from(length > 1);
            numbers.use_up(length);
        }
        let is_one_board = match has_extra_row {
            true => ends.contains(&0),
            false => self.held.is_empty() && ends.iter().any(|&count| count <= 1),
        };
        (self.found, self.last) = (self.found + usize::from(!has_extra_row), None);
        (self.held, self.held_cells) = Default::default();
        is_one_board && !is_at_end && self.numbers.failure.is_none()
    }

    fn in_this_file(&self, error: Error) -> Error {
        let error = error.in_unreadable_text(self.numbers.is_damaged());
        // The lines that JSON was turned into are not the file's.
        if self.is_json { error.on_no_line() } else { error }
    }

    /// Whether the next board has yet to arrive, so that it is time to show what is known.
    pub fn may_wait(&self) -> bool {
        self.sure == 0 && self.numbers.would_wait(0)
    }

    /// What was odd about a file that has been read to its end.
    pub fn warnings(&self) -> Vec<String> {
        let miscount = self.promised.filter(|&promised| promised != self.found).map(|promised| {
            format!(
                "the count says {}, but the file has {}",
                counted(promised, "board"),
                self.found
            )
        });
        let place = |line| if self.is_json { String::new() } else { format!("line {line}: ") };
        let ignored = self.ignored.map(|line| place(line) + "ignored numbers that make no board");
        miscount.into_iter().chain(ignored).collect()
    }

    /// Says whether there was another board.
    fn read_board(&mut self) -> Result<bool, Error> {
        let mut strays = Strays::default();
        while self.numbers.value(0).is_some() {
            if self.numbers.follows(0, gap::TEXT) {
                self.is_in_answers = self.numbers.follows(0, gap::ANSWERS) && self.found > 0;
            }
            if let Some(fault) = self.extra_row() {
                return Err(fault);
            }
            let stray = match self.choose(strays.count == 0) {
                Some(found) if !found.is_doubtful => return self.accept(found).map(|()| true),
                doubtful => match (self.stray(strays.count == 0), doubtful) {
                    (None, Some(found)) => return self.accept(found).map(|()| true),
                    (stray, _) => stray,
                },
            };
            let stray = stray.or_else(|| self.preamble()).or_else(|| self.leftover(&strays));
            let Some(stray) = stray else { return Err(self.fault()) };
            self.pass_over(stray, &mut strays)?;
        }
        match (self.numbers.failure.take(), self.found) {
            (Some(failure), _) => Err(failure),
            (None, 0) => Err(strays.fault.unwrap_or_else(|| self.no_board())),
            _ => Ok(false),
        }
    }

    fn is_owed_a_board(&self) -> bool {
        self.promised > Some(self.found)
    }

    /// Where the next board could lie, in the order that they are tried. One that starts at 1 has
    /// a count before it.
    fn spans(&mut self) -> Vec<Span> {
        let (is_apart, is_owed) =
            (self.numbers.follows(0, gap::TEXT) || self.is_in_answers, self.is_owed_a_board());
        let (starts_row, is_joined_on) =
            (self.numbers.follows(0, gap::ROW), self.promised == Some(self.found));
        let (is_lone, is_side_apart) = (self.numbers.is_lone(0), self.numbers.row_length(1) <= 2);
        let is_possible =
            |&(form, start): &(Form, usize)| match self.last.as_ref().filter(|_| !is_apart) {
                _ if start > 0 && !starts_row => false,
                Some(_) if start > 0 && !is_lone && !is_joined_on => false,
                // A number too many or too few would pass for a count, or for a change of form.
                Some(last) if !last.fills_lines => {
                    form == Form::Sided && (start == 0 || is_joined_on)
                }
                Some(last) => {
                    start == 0
                        || form == Form::Sided && is_side_apart
                        || !is_owed
                        || last.span.form != Form::Sided
                }
                None => true,
            };
        // A count above a side and its rows is not itself a side, though a short row may make it
        // fit.
        let is_count = is_lone
            && self.numbers.is_lone(1)
            && self.numbers.row_length(2) > 2
            && starts_board(&mut self.numbers, 1);
        let starts = if self.found == 0 { [1, 0] } else { [0, 1] };
        let tried = Form::ALL
            .into_iter()
            .flat_map(|form| starts.map(|start| (form, start)))
            .filter(is_possible)
            .filter(|&(_, start)| start > 0 || !is_count);
        tried.filter_map(|(form, start)| form.span(&mut self.numbers, start)).collect()
    }

    /// The first board that what follows bears out, or failing that, any that can be read.
    fn choose(&mut self, is_straight_on: bool) -> Option<Reading> {
        let is_more_of_the_same = is_straight_on
            && self.promised != Some(self.found)
            && !self.numbers.follows(0, gap::TEXT);
        if let Some(last) =
            self.last.as_ref().filter(|last| is_more_of_the_same && last.span.form == Form::Sided)
            && let Some(span) = Form::Sided
                .span(&mut self.numbers, 0)
                .filter(|span| span.has_rows || !last.span.has_rows)
            && let Ok(board) = span.read(&mut self.numbers)
        {
            return Some(Reading { span, board, is_doubtful: false });
        }
        let mut doubtful: Option<Reading> = None;
        for span in self.spans() {
            let Ok(board) = span.read(&mut self.numbers) else { continue };
            if self.is_borne_out(span, 2) {
                return Some(Reading { span, board, is_doubtful: false });
            }
            if fault::as_meant(&mut self.numbers, span).has_rows == span.has_rows
                && doubtful.as_ref().is_none_or(|first| {
                    span.fills_lines(&mut self.numbers)
                        && !first.span.fills_lines(&mut self.numbers)
                })
            {
                doubtful = Some(Reading { span, board, is_doubtful: true });
            }
        }
        doubtful
    }

    /// Whether its rows end where something else starts, or so many more `boards` follow, or text.
    fn is_borne_out(&mut self, span: Span, boards: usize) -> bool {
        let end = span.end();
        if boards == 0
            || span.side * span.side > MOST_DOUBTED
            || self.is_sure(span)
            || self.numbers.follows(end, gap::TEXT)
        {
            return true;
        }
        let fills_lines = span.fills_lines(&mut self.numbers);
        let forms = &Form::ALL[..if fills_lines { Form::ALL.len() } else { 1 }];
        let starts = end..=end + usize::from(self.numbers.follows(end, gap::ROW));
        starts.flat_map(|start| forms.iter().map(move |form| (form, start))).any(|(form, start)| {
            let next = form
                .span(&mut self.numbers, start)
                .filter(|next| next.read(&mut self.numbers).is_ok());
            next.is_some_and(|next| self.is_borne_out(next, boards - 1))
        })
    }

    /// Whether it is whole rows, with no text among them and no further row after them.
    fn is_sure(&mut self, span: Span) -> bool {
        let (numbers, end) = (&mut self.numbers, span.end());
        span.has_rows
            && !any_gap(numbers.gaps(span.first_cell + 1..end), gap::TEXT)
            && (span.form == Form::Sided && numbers.would_wait(end)
                || numbers.follows(end, gap::TEXT)
                || numbers.is_lone(end))
    }

    fn accept(&mut self, Reading { span, board, .. }: Reading) -> Result<(), Error> {
        if span.start > 0 {
            self.take_count()?;
        }
        self.held_cells += board.codes().len();
        self.held.push_back(board.clone());
        if self.is_sure(span) {
            self.sure = self.held.len();
        }
        let fills_lines = span.fills_lines(&mut self.numbers);
        self.numbers.use_up(span.end());
        (self.found, self.unanswered, self.is_in_answers) =
            (self.found + 1, self.unanswered + 1, false);
        self.last = Some(LastBoard { board, span, fills_lines });
        Ok(())
    }

    /// The number before a board is a count, unless it is the answer to the one before.
    fn take_count(&mut self) -> Result<(), Error> {
        match self.numbers.value(0).unwrap_or(0) {
            NOT_A_NUMBER => {
                let cause = format!("`{}` cannot be the count of boards", self.numbers.word(0));
                return Err(fault::on_row(&mut self.numbers, 0, cause));
            }
            _ if self.is_in_answers && self.numbers.is_lone(0) => self.unanswered = 0,
            // A size, as in `5 5`.
            side if self.numbers.value(1) == Some(side) && self.numbers.row_length(0) == 2 => {}
            count if self.found == 0 || self.promised == Some(self.found) => {
                self.promised = Some(self.found + count as usize)
            }
            _ => drop(self.ignored.get_or_insert(self.numbers.line_of(0))),
        }
        Ok(())
    }

    /// Whether the `count` numbers ahead end with the score of the last board.
    fn ends_with_score(&mut self, count: usize) -> bool {
        self.last.as_ref().is_some_and(|last| {
            self.numbers.value(count - 1) == Some(Flow::run(&last.board).score() as u32)
        })
    }

    /// What the numbers ahead are, if they can be no part of a board.
    fn stray(&mut self, is_first: bool) -> Option<Stray> {
        let length = self.numbers.follows(0, gap::ROW).then(|| self.numbers.row_length(0))?;
        if let Some(column) = self.line_numbers() {
            return Some(column);
        }
        if self.is_in_answers && length <= self.unanswered {
            return Some(Stray::Answers(length));
        }
        // The smallest board is five numbers.
        let (most, numbers) = (self.found.max(4), &mut self.numbers);
        let lone = (0..=most)
            .take_while(|&at| numbers.is_lone(at) && (at == 0 || !numbers.follows(at, gap::TEXT)))
            .count();
        let (count, is_labelled) = (length.max(lone), numbers.follows(0, gap::LABELLED));
        let is_before_text = numbers.follows(count, gap::TEXT);
        if is_before_text
            && [1, self.unanswered, self.found].contains(&count)
            && self.ends_with_score(count)
        {
            return Some(if self.is_in_answers {
                Stray::Text(count)
            } else {
                Stray::Unexplained { count, ends: 0 }
            });
        }
        let (is_owed, numbers) = (self.is_owed_a_board(), &mut self.numbers);
        let values: Vec<u32> = (0..length)
            .filter_map(|at| numbers.value(at))
            .filter(|&value| length == 1 || value != NOT_A_NUMBER)
            .collect();
        let is_after_text = numbers.follows(0, gap::TEXT);
        let is_in_text = is_labelled || is_before_text && (self.found == 0 || is_after_text);
        let ends = ends_in(values.iter().copied());
        if values.len() > 1 && values[0] <= 1 && values.is_sorted_by(|a, b| a + 1 == *b) {
            let heads_rows = numbers.row_length(length) == length + 1;
            return Some(if heads_rows {
                Stray::Text(length)
            } else {
                Stray::Unexplained { count, ends }
            });
        }
        let is_stray = if length > 1 {
            let codes =
                values.iter().filter(|&&value| u8::try_from(value).is_ok_and(is_code)).count();
            let is_list =
                2 * values.len() > length && values.is_sorted_by(|a, b| a < b) && ends == 0;
            is_labelled && (is_list || 4 * codes <= 3 * length)
        } else {
            let could_be_a_cell = is_first
                && !is_after_text
                && self.last.as_ref().is_some_and(|last| !last.fills_lines);
            let is_cut_off = is_owed && numbers.value(lone).is_none();
            // The two before a row are its count and its side, and 0 is more likely a bad side.
            let is_spare = lone > 2 && numbers.value(lone - 2) != Some(0);
            lone <= most && (is_before_text || is_spare) && !could_be_a_cell && !is_cut_off
        };
        // Among text or boards in rows, a number on its own is no cell, whatever its value.
        let has_rows = self.last.as_ref().is_none_or(|last| last.span.has_rows);
        let is_no_cell = length == 1 && !is_owed && (is_in_text || has_rows);
        is_stray.then_some(if is_in_text && ends == 0 {
            Stray::Text(length)
        } else {
            Stray::Unexplained { count: length, ends: if is_no_cell { 0 } else { ends } }
        })
    }

    /// No three codes count up by one, so these are no cells.
    fn line_numbers(&mut self) -> Option<Stray> {
        let numbers = &mut self.numbers;
        let first = numbers.value(0).filter(|&first| first <= 1)? as usize;
        let counts_on = |&at: &usize| {
            // The number before a row is its side.
            let is_side = !numbers.is_lone(at + 1) && !numbers.follows(at + 1, gap::TEXT);
            numbers.is_lone(at) && numbers.value(at) == Some((first + at) as u32) && !is_side
        };
        let count = (0..MOST_LINE_NUMBERS).take_while(counts_on).count();
        (count > self.unanswered.max(2) || count > 2 && !self.is_in_answers)
            .then_some(Stray::LineNumbers(count))
    }

    /// The few numbers before a file in the judge's own layout.
    fn preamble(&mut self) -> Option<Stray> {
        if self.found > 0 || self.starts_rows() {
            return None;
        }
        let numbers = &mut self.numbers;
        let count = (1..=LONGEST_PREAMBLE).find(|&at| {
            let is_counted =
                numbers.value(at) > Some(0) && numbers.is_lone(at) && numbers.is_lone(at + 1);
            let board = Form::Sided.span(numbers, at + 1).filter(|span| span.has_rows);
            is_counted && board.is_some_and(|span| span.read(numbers).is_ok())
        })?;
        // A row with an end in it is what is left of a board.
        let has_end = (0..count).any(|at| {
            !numbers.is_lone(at) && numbers.value(at).is_some_and(|value| end_in(value) != 0)
        });
        (!has_end).then_some(Stray::Unexplained { count, ends: 0 })
    }

    /// The next row, if every board has come and it can neither be a part of the last nor start
    /// another.
    fn leftover(&mut self, strays: &Strays) -> Option<Stray> {
        let (last, numbers) = (self.last.as_ref()?, &mut self.numbers);
        let count = numbers.follows(0, gap::ROW).then(|| numbers.row_length(0))?;
        let values: Vec<u32> = (0..count).filter_map(|at| numbers.value(at)).collect();
        let is_apart = numbers.follows(0, gap::TEXT) || strays.is_apart;
        // Some contests end their data with zeros, and give no count.
        let is_end = is_apart || values == [0, 0];
        let is_complete = self.promised.map_or(is_end, |promised| promised <= self.found);
        let ends = if count == 1 && last.span.has_rows { 0 } else { ends_in(values.into_iter()) };
        let starts_board = match count {
            1 => !numbers.is_lone(1) && !numbers.follows(1, gap::TEXT),
            _ => ends != 0,
        };
        (is_complete && (last.fills_lines || is_apart) && !starts_board && !self.starts_rows())
            .then_some(Stray::Unexplained { count, ends })
    }

    /// Whether the numbers ahead have the shape of a board in rows, whatever is wrong with it.
    fn starts_rows(&mut self) -> bool {
        self.spans().into_iter().any(|span| {
            let span = fault::as_meant(&mut self.numbers, span);
            let has_second_row = self.numbers.row_length(span.first_cell + span.row_length()) > 1;
            span.has_rows && span.looks_like_rows(&mut self.numbers) && has_second_row
        })
    }

    fn pass_over(&mut self, stray: Stray, strays: &mut Strays) -> Result<(), Error> {
        let (Stray::Answers(count)
        | Stray::Text(count)
        | Stray::LineNumbers(count)
        | Stray::Unexplained { count, .. }) = stray;
        strays.is_apart |= self.numbers.follows(0, gap::TEXT);
        match stray {
            Stray::Answers(_) => self.unanswered -= count,
            Stray::LineNumbers(_) => drop(self.ignored.get_or_insert(self.numbers.line_of(0))),
            _ => {
                strays.fault = strays.fault.take().or_else(|| Some(self.fault()));
                strays.count += count;
            }
        }
        if let Stray::Unexplained { ends, .. } = stray {
            self.ignored.get_or_insert(self.numbers.line_of(0));
            strays.ends |= ends;
        }
        let is_lost_board =
            strays.ends == BOTH_ENDS || strays.ends != 0 && strays.count > 1 && count == 1;
        match strays.fault.take_if(|_| is_lost_board || strays.count > MOST_STRAYS + self.found) {
            Some(fault) => return Err(fault),
            None => self.numbers.use_up(count),
        }
        Ok(())
    }

    /// The fault if a single row like those of the last board comes straight after it.
    fn extra_row(&mut self) -> Option<Error> {
        let (last, numbers) =
            (self.last.as_ref().filter(|last| last.span.has_rows)?.span, &mut self.numbers);
        let length = last.row_length();
        let is_row = !numbers.follows(0, gap::TEXT)
            && numbers.row_length(0) == length
            && numbers.codes(length - last.side..length).iter().all(|&code| is_code(code));
        let is_extra = is_row && (numbers.follows(length, gap::TEXT) || numbers.is_lone(length));
        let are_answers = is_extra && length <= self.found && self.ends_with_score(length);
        let cause =
            || format!("this row is one more than the {} of board {}", last.side, self.found);
        (is_extra && !are_answers).then(|| fault::on_row(&mut self.numbers, 0, cause()))
    }

    fn fault(&mut self) -> Error {
        let (spans, numbers) = (self.spans(), &mut self.numbers);
        let fault = fault::likeliest(numbers, &spans, self.found + 1);
        let fault = fault.unwrap_or_else(|| {
            fault::on_row(numbers, 0, "these numbers belong to no board".to_owned())
        });
        numbers.failure.clone().unwrap_or(fault)
    }

    fn no_board(&self) -> Error {
        match self.numbers.quote(0, Quoted::TextBefore) {
            Some((line, quote)) => {
                Error::new("no board: there are no rows of numbers, and no `board =` line")
                    .on_line(*line)
                    .quoting(quote)
            }
            None => Error::new("no board: there is nothing in it"),
        }
    }
}

/// Whether the numbers from `at` are a side above rows, whatever is wrong with those, or are sound
/// rows that stand apart.
fn starts_board(numbers: &mut Numbers<impl Read>, at: usize) -> bool {
    if numbers.is_lone(at) {
        let span = Form::Sided.span(numbers, at);
        return span.is_some_and(|span| fault::as_meant(numbers, span).has_rows);
    }
    (numbers.follows(at, gap::TEXT) || numbers.gaps(at..at + 1)[0] & gap::LINES > 1)
        && Form::Rows.span(numbers, at).is_some_and(|span| span.read(numbers).is_ok())
}
