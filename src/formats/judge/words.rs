//! Telling a line of numbers from a line of text, and finding the numbers.

use crate::formats::text;

/// Stands for a word among numbers that is not a whole number from 0 up.
pub const NOT_A_NUMBER: u32 = u32::MAX;
/// Stands for any number from here up.
const HUGE: u32 = u32::MAX - 1;

#[derive(Debug, PartialEq)]
pub enum Content {
    Blank,
    Text,
    Numbers(Numbers),
}

#[derive(Debug, Default, PartialEq)]
pub struct Numbers {
    pub values: Vec<u32>,
    /// The first word among them whose value does not say what it was.
    pub odd: Option<String>,
    /// A word before or after them that was taken for a label.
    pub label: Option<String>,
    /// Whether the line ends with the heading of the answers.
    pub answers_follow: bool,
}

pub fn read(line: &str) -> Content {
    if let Ok(side @ ..HUGE) = line.parse() {
        return Content::Numbers(Numbers { values: vec![side], ..Numbers::default() });
    }
    let line = plain(line);
    let (tag, body) = match without_comment(&line).rsplit_once([':', '=']) {
        Some((tag, body)) if words(tag).filter_map(value).count() < 4 => (Some(tag), body),
        _ => (None, without_comment(&line)),
    };
    let mut words: Vec<(&str, Option<u32>)> = words(body).map(|word| (word, value(word))).collect();
    let is_number = |word: &(&str, Option<u32>)| word.1.is_some();
    let Some(first) = words.iter().position(is_number) else {
        let is_blank = words.is_empty() && body.len() == line.len();
        return if is_blank { Content::Blank } else { Content::Text };
    };
    // A page pasted as one line has its answers on the end.
    let answers =
        words[first..].iter().position(|word| !is_number(word) && announces_answers(word.0));
    words.truncate(answers.map_or(words.len(), |offset| first + offset + 1));
    let last = words.iter().rposition(is_number).unwrap_or(first);

    let core = &words[first..=last];
    let numbers = core.iter().filter(|word| is_number(word)).count();
    // Prose has numbers too, so a row must have far more of them than it has words.
    let labels = first + usize::from(tag.is_some()) + usize::from(last + 1 < words.len());
    let is_size = matches!(core, [_, ("x" | "X" | "×" | "*", _), _]);
    if numbers * 3 < core.len() * 2 || numbers < 4 * labels || is_size {
        return Content::Text;
    }
    let odd = core.iter().find(|(_, value)| value.is_none_or(|value| value >= HUGE));
    let label = words[..first].last().or(words.get(last + 1));
    Content::Numbers(Numbers {
        values: core.iter().map(|(_, value)| value.unwrap_or(NOT_A_NUMBER)).collect(),
        odd: odd.map(|(word, _)| text::excerpt(word)),
        label: label.map(|(word, _)| *word).or(tag).map(text::excerpt),
        answers_follow: answers.is_some(),
    })
}

/// Whether `heading` says that the expected output comes next.
pub fn announces_answers(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| heading.contains(word));
    has(&["output", "answer", "expected", "result", "输出", "輸出", "答案", "结果"])
        && !has(&["input", "输入", "輸入"])
}

/// `line` folded, and without the markup of a web page or of a string in a program.
fn plain(line: &str) -> String {
    let mut plain = if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        line.to_owned()
    } else {
        text::fold(line).collect()
    };
    if plain.contains(['&', '\\', '^']) {
        for space in ["^M", "&nbsp;", "&#160;", r"\n", r"\r", r"\t"] {
            plain = plain.replace(space, " ");
        }
    }
    if plain.contains('<') {
        let is_tag = |tag: &str| tag.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic());
        let untagged =
            plain.split('<').enumerate().map(|(index, part)| match part.split_once('>') {
                Some((tag, after)) if index > 0 && is_tag(tag) => after,
                _ => part,
            });
        plain = untagged.collect::<Vec<_>>().join(" ");
    }
    plain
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

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c| match c {
        ' ' | ',' | ';' | '|' | '│' | '"' | '\'' | '`' | '>' => true,
        _ => matches!(c, '[' | ']' | '{' | '}' | '(' | ')'),
    };
    text.split(is_gap).filter(|word| !matches!(*word, "" | "/")).flat_map(unglued)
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

/// The value of a word that is meant as a number, such as `5`, `+5`, `5.0`, `5e0` or `-5`.
fn value(word: &str) -> Option<u32> {
    word.parse().map(|whole: u32| whole.min(HUGE)).ok().or_else(|| {
        let number: f64 =
            word.parse().ok().filter(|_| word.contains(|c: char| c.is_ascii_digit()))?;
        let is_whole = number >= 0.0 && number.trunc() == number;
        Some(if is_whole { (number as u32).min(HUGE) } else { NOT_A_NUMBER })
    })
}
