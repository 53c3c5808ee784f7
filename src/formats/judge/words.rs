//! Cleaning a line, and telling its rows of numbers from its text.

use itertools::Itertools;

use super::{end_in, is_code};
use crate::formats::text::{self, UNREADABLE};

/// Stands for a word among numbers that is not a whole number from 0 up.
pub const NOT_A_NUMBER: u32 = u32::MAX;
/// Stands for any number from here up.
const HUGE: u32 = u32::MAX - 1;
/// So many numbers in a row are data, whatever stands beside them.
const LONG_ROW: usize = 4;

/// A word, and its value if it is a number.
pub type Word<'a> = (&'a str, Option<u32>);

pub enum Part<'a> {
    /// It is labelled if the line has words too.
    Row { words: &'a [Word<'a>], is_labelled: bool },
    /// With the ends whose codes stand in it beside other numbers.
    Text { announces_answers: bool, ends: u8 },
}

/// `line` folded, and with a line end or a space for the markup of a web page or of a program.
pub fn clean(line: &str) -> String {
    const ROW_TAGS: [&str; 7] = ["br", "tr", "p", "div", "pre", "li", "table"];
    let mut clean = if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        line.to_owned()
    } else {
        line.split(text::is_line_end).map(|line| text::fold(line).collect::<String>()).join("\n")
    };
    // Among numbers alone, what can't be read is another encoding's space or comma.
    let numbers = clean.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    if clean.contains(UNREADABLE) && !clean.contains(char::is_alphabetic) && numbers.count() > 1 {
        clean = clean.replace(UNREADABLE, " ");
    }
    if clean.contains(['&', '\\', '^', ']', '}', ')']) {
        clean = ["^M", "&nbsp;", "&#160;", r"\r", r"\t"]
            .iter()
            .fold(clean, |line, space| line.replace(space, " "));
        clean =
            [r"\n", "],", "]]", "},", "),"].iter().fold(clean, |line, end| line.replace(end, "\n"));
    }
    let mut parts = clean.split('<');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |untagged, part| match part.split_once('>') {
        Some((tag, after)) if tag.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic()) => {
            let name = tag.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default();
            untagged
                + if ROW_TAGS.iter().any(|row| row.eq_ignore_ascii_case(name)) { "\n" } else { " " }
                + after
        }
        _ => untagged + " " + part,
    })
}

/// Hands `take` the parts of a clean line, in order.
pub fn split(line: &str, take: &mut impl FnMut(Part)) {
    let body = without_comment(line);
    let (words, comment): (Vec<Word>, Vec<Word>) =
        (words(body).collect(), words(&line[body.len()..]).collect());
    let runs = runs(&words);
    let longest = runs.iter().max_by_key(|run| run.len());
    let mut done = 0;
    for run in &runs {
        let (row, is_labelled) = (&words[run.clone()], run.len() < words.len());
        let are_codes = || {
            row.iter().all(|&(_, value)| {
                value.and_then(|value| value.try_into().ok()).is_some_and(is_code)
            })
        };
        if !is_labelled
            || row.len() >= LONG_ROW
            || Some(run) == longest && row.len() > 1 && are_codes()
        {
            as_text(&words[done..run.start])
                .filter(|text| done > 0 || is_more_than_a_label(text))
                .into_iter()
                .for_each(&mut *take);
            take(Part::Row { words: row, is_labelled });
            done = run.end;
        }
    }
    for rest in [&words[done..], &comment] {
        as_text(rest)
            .filter(|text| done == 0 || is_more_than_a_label(text))
            .into_iter()
            .for_each(&mut *take);
    }
}

fn is_more_than_a_label(text: &Part) -> bool {
    !matches!(text, Part::Text { announces_answers: false, ends: 0 })
}

/// `None` for a rule or a code fence.
fn as_text(words: &[Word]) -> Option<Part<'static>> {
    let is_fence = matches!(words, [("text" | "txt" | "plain" | "plaintext", _)]);
    let is_wordy = |c: char| c.is_alphanumeric() || c == UNREADABLE;
    words.iter().find(|(word, _)| !is_fence && word.contains(is_wordy))?;
    let announces_answers = announces_answers(&words.iter().map(|word| word.0).collect::<String>());
    let numbers = words
        .chunk_by(|one, next| one.1.is_some() && next.1.is_some())
        .filter(|run| run.len() > 1 && !announces_answers);
    Some(Part::Text {
        announces_answers,
        ends: numbers.fold(0, |ends, run| ends | ends_in(run.iter().filter_map(|word| word.1))),
    })
}

/// The ends that some numbers hold, unless they list the codes in order, as the problem's text
/// does.
pub fn ends_in(numbers: impl Iterator<Item = u32> + Clone) -> u8 {
    let is_list = numbers.clone().filter(|&number| end_in(number) != 0).count() > 2
        && numbers.clone().is_sorted_by(|a, b| a < b);
    if is_list { 0 } else { numbers.fold(0, |ends, number| ends | end_in(number)) }
}

/// The stretches of numbers. One short word between two numbers is a slip, and part of the stretch.
fn runs(words: &[Word]) -> Vec<std::ops::Range<usize>> {
    let is_slip = |word: &str| {
        !matches!(word, ":" | "=")
            && word.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>() < 4
    };
    let mut runs: Vec<std::ops::Range<usize>> = Vec::new();
    for at in (0..words.len()).filter(|&at| words[at].1.is_some()) {
        match runs.last_mut() {
            Some(run)
                if run.end == at
                    || run.end + 1 == at && words.len() > 3 && is_slip(words[run.end].0) =>
            {
                run.end = at + 1
            }
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// Whether `heading` says that the expected output comes next.
fn announces_answers(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| heading.contains(word));
    has(&["output", "answer", "expected", "result", "输出", "輸出", "答案", "结果"])
        && !has(&["input", "输入", "輸入"])
}

fn without_comment(line: &str) -> &str {
    let starts_comment = |&(at, _): &(usize, &str)| match line.as_bytes()[at..] {
        // Not `Case #1`, nor a spreadsheet's `#N/A`.
        [b'#', next, ..] => at == 0 || !(next.is_ascii_digit() || next.is_ascii_uppercase()),
        [b'#'] | [b'/', b'/' | b'*', ..] => true,
        _ => false,
    };
    &line[..line.match_indices(['#', '/']).find(starts_comment).map_or(line.len(), |(at, _)| at)]
}

pub fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let is_gap = |c| match c {
        ' ' | ',' | ';' | '|' | '│' | '"' | '\'' | '`' | '>' => true,
        _ => matches!(c, '[' | ']' | '{' | '}' | '(' | ')'),
    };
    let marked = text.split(is_gap).flat_map(|word| word.split_inclusive([':', '=']));
    let parted = marked.flat_map(|word| {
        <[&str; 2]>::from(word.split_at(word.len() - usize::from(word.ends_with([':', '=']))))
    });
    parted
        .filter(|word| !matches!(*word, "" | "/"))
        .flat_map(unglued)
        .map(|word| (word, value(word)))
}

/// `word`, or its two parts if it is a heading and a number that have lost the break between them.
/// A stray letter or two is left on, as the typing error that it is.
fn unglued(word: &str) -> impl Iterator<Item = &str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let cut = word.find(|c| is_digit(c) != word.starts_with(is_digit)).unwrap_or(0);
    let (before, after) = word.split_at(cut);
    let text = if word.starts_with(is_digit) { after } else { before };
    let letters: usize = text.chars().take_while(|c| c.is_alphabetic()).map(char::len_utf8).sum();
    let parts = if cut > 0 && letters >= 4 { [before, after] } else { [word, ""] };
    parts.into_iter().filter(|part| !part.is_empty())
}

/// The value of a word that is meant as a number, such as `5`, `+5`, `5.0`, `5e0`, `-5` or `1O`.
fn value(word: &str) -> Option<u32> {
    word.parse().map(|whole: u32| whole.min(HUGE)).ok().or_else(|| {
        let is_mistyped = word.chars().all(|c| c.is_ascii_digit() || "Ool".contains(c));
        if is_mistyped && word.contains(|c: char| c.is_ascii_digit() || c == 'O') && word.len() <= 2
        {
            return Some(NOT_A_NUMBER);
        }
        let number: f64 =
            word.parse().ok().filter(|_| word.contains(|c: char| c.is_ascii_digit()))?;
        let is_whole = number >= 0.0 && number.trunc() == number;
        Some(if is_whole { (number as u32).min(HUGE) } else { NOT_A_NUMBER })
    })
}
