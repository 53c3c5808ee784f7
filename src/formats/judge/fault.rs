//! Why the numbers ahead are no board, in words.

use std::io::Read;

use super::grammar::{Flaw, Form, Span};
use super::numbers::{Numbers, Quoted, gap};
use super::words::{self, NOT_A_NUMBER};
use super::{SIDES, is_code};
use crate::formats::Error;
use crate::formats::text::excerpt;
use crate::rules::{Cell, MAX_SIDE};
use crate::words::counted;

/// The fault of board `number`, taken to be the one of `spans` that has rows or gets furthest.
pub fn likeliest(numbers: &mut Numbers<impl Read>, spans: &[Span], number: usize) -> Option<Error> {
    let flaws = spans.iter().rev().filter_map(|&span| {
        let span = as_meant(numbers, span);
        let flaw = span.read(numbers).err()?;
        let reached = match flaw {
            Flaw::Side => span.start,
            Flaw::Code(at) | Flaw::Row { at, .. } | Flaw::CutShort(at) => at,
            // A side on a line of its own would hardly head a board that ends in the middle of one.
            Flaw::Ends(_)
                if numbers.is_lone(span.start) && !numbers.follows(span.end(), gap::ROW) =>
            {
                span.start
            }
            Flaw::Ends(_) => span.end(),
        };
        let is_board_a_line = span.form == Form::Rows
            && numbers
                .value(span.start)
                .is_some_and(|side| u64::from(side).pow(2) + 1 == span.side as u64);
        let has_rows = span.has_rows
            && !is_board_a_line
            && (span.form == Form::Sided || span.looks_like_rows(numbers));
        Some(((has_rows, span.form == Form::Sided, reached), span, flaw))
    });
    let (_, span, flaw) = flaws.max_by_key(|&(rank, ..)| rank)?;
    run_together(numbers).or_else(|| Some(describe(numbers, span, flaw, number)))
}

/// `span`, allowing for a slip in its first row or in its side.
pub fn as_meant(numbers: &mut Numbers<impl Read>, span: Span) -> Span {
    let mut at = span.first_cell;
    let [first, second, third] = [(); 3].map(|()| {
        let length = numbers.row_length(at);
        at += length;
        length
    });
    match span.form {
        Form::Sided
            if numbers.is_lone(span.start) && first > 1 && first.abs_diff(span.side) <= 1 =>
        {
            Span { has_rows: true, ..span }
        }
        Form::Rows if second > 1 && second == third => Span { side: second, ..span },
        _ => span,
    }
}

fn describe(numbers: &mut Numbers<impl Read>, span: Span, flaw: Flaw, number: usize) -> Error {
    let (side, word) = (span.side, numbers.word(span.start));
    let (at, cause) = match flaw {
        Flaw::Side if side == NOT_A_NUMBER as usize => {
            (span.start, format!("`{word}` cannot be the side of board {number}"))
        }
        Flaw::Side if side > MAX_SIDE => {
            let side = if span.form == Form::Sided { word } else { side.to_string() };
            (
                span.start,
                format!("board {number} has a side of {side}, past the limit of {MAX_SIDE}"),
            )
        }
        Flaw::Side => (
            span.start,
            format!("board {number} has a side of {side}, and the least is {}", SIDES.start()),
        ),
        Flaw::Code(at) => (at, bad_code(numbers.value(at).unwrap_or(0), &numbers.word(at))),
        Flaw::Row { row, at } => return bad_row(numbers, span, row, at, number),
        Flaw::CutShort(at) => (
            at - 1,
            format!("board {number} ends after {} of {} cells", at - span.first_cell, side * side),
        ),
        Flaw::Ends(error) => {
            return Error::new(format_args!("board {number} has {error}"))
                .on_line(numbers.line_of(span.start));
        }
    };
    on_row(numbers, at, cause)
}

fn bad_row(
    numbers: &mut Numbers<impl Read>,
    span: Span,
    row: usize,
    at: usize,
    number: usize,
) -> Error {
    let (length, due) = (numbers.row_length(at), span.row_length());
    // A line with as many words as a row is that row, spoilt.
    let quoted = |rows: std::ops::RangeInclusive<usize>, which| {
        rows.filter_map(|row| numbers.quote(span.first_cell + row * due, which))
            .cloned()
            .collect::<Vec<_>>()
    };
    let texts = quoted(usize::from(span.form != Form::Sided)..=row, Quoted::TextBefore);
    for (line, quote) in quoted(row..=row, Quoted::Row).iter().chain(&texts) {
        let words: Vec<_> = words::words(quote).collect();
        let slip = words
            .iter()
            .skip_while(|word| word.1.is_none() && words.len() > due)
            .find(|word| word.1.is_none());
        if let Some((word, _)) =
            slip.filter(|_| (due..=due + 1).contains(&words.len()) && !quote.contains([':', '=']))
        {
            return Error::new(format_args!("`{}` is not a number", excerpt(word)))
                .on_line(*line)
                .quoting(quote);
        }
    }
    // A lone number is more likely the next board's side than a row.
    let is_over =
        length == 0 || length == 1 && due > 2 || numbers.follows(at, gap::TEXT) && row > 0;
    if is_over {
        let cause = format!("board {number} ends after {row} of {} rows", span.side);
        // Text among the rows is likely the missing one.
        return match texts.first().filter(|(line, _)| *line < numbers.line_of(at - 1)) {
            Some((line, quote)) => {
                Error::new(format_args!("this is not a row of numbers, so {cause}"))
                    .on_line(*line)
                    .quoting(quote)
            }
            None => Error::new(cause).on_line(numbers.line_of(at - 1)),
        };
    }
    on_row(
        numbers,
        at,
        format!(
            "row {} of board {number} has {} where {due} are due",
            row + 1,
            counted(length, "number")
        ),
    )
}

/// A fault at the number `at`, with its row quoted.
pub fn on_row(numbers: &mut Numbers<impl Read>, at: usize, cause: String) -> Error {
    let start = (0..=at).rev().find(|&start| numbers.follows(start, gap::ROW));
    let quote = start.map(|start| {
        let words: Vec<_> =
            (start..start + numbers.row_length(start).min(40)).map(|at| numbers.word(at)).collect();
        let plain = if words.len() > 1 { words.join(" ") } else { String::new() };
        numbers.quote(start, Quoted::Row).map_or(plain, |(_, quote)| quote.clone())
    });
    Error::new(cause).on_line(numbers.line_of(at)).quoting(&quote.unwrap_or_default())
}

/// The fault if the first row has several numbers that are each two codes, end to end.
fn run_together(numbers: &mut Numbers<impl Read>) -> Option<Error> {
    let is_cell = |value: u32| u8::try_from(value).is_ok_and(is_code);
    let is_pair = |&value: &u32| {
        value > 40 && [10, 100].iter().any(|unit| is_cell(value / unit) && is_cell(value % unit))
    };
    let pairs: Vec<_> =
        (0..numbers.row_length(0)).filter_map(|at| numbers.value(at)).filter(is_pair).collect();
    // The side of each board on a long line may look like a pair, but they are all alike.
    let example = pairs.last().filter(|&last| pairs.iter().skip(1).any(|pair| pair != last))?;
    Some(on_row(
        numbers,
        0,
        format!("numbers such as {example} have run together, as when line breaks are lost"),
    ))
}

fn bad_code(value: u32, word: &str) -> String {
    let openings = counted((value & u32::from(Cell::OPENINGS)).count_ones() as usize, "opening");
    match value {
        0..16 => format!("{value} is none of the seven pipes: it would have {openings}"),
        16..32 => {
            format!("{value} would be an inlet with {openings}, and an inlet has one opening")
        }
        32..48 => {
            format!("{value} would be an outlet with {openings}, and an outlet has one opening")
        }
        NOT_A_NUMBER => format!("`{word}` is not a whole number from 0 up"),
        _ => format!("{word} is no cell's code: the highest is 40"),
    }
}
