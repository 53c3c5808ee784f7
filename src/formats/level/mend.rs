//! Undoing what chats, web pages and word processors do to TOML. Lines keep their numbers.

use crate::formats::text;

/// `text` without the text around the level, and with plain spaces and quotation marks.
pub fn mend(text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let first_key = lines.iter().position(|line| key_of(line).is_some()).unwrap_or(0);
    let is_fence = |line: &&str| ["```", "~~~"].iter().any(|fence| line.trim().starts_with(fence));
    let fenced = lines[..first_key].iter().any(is_fence);
    let closed = lines[first_key..].iter().position(is_fence).filter(|_| fenced);
    let level = &lines[..closed.map_or(lines.len(), |count| first_key + count)];

    let mut mended = String::with_capacity(text.len());
    for (index, line) in level.iter().enumerate() {
        if index >= first_key || !is_heading(line) {
            mended += &mend_line(line);
        }
        mended.push('\n');
    }
    mended
}

/// The key that `line` sets, in lower case.
pub fn key_of(line: &str) -> Option<String> {
    let (key, _) = line.split_once(['=', '＝'])?;
    let key = text::fold(key).collect::<String>().trim().trim_matches(['"', '\'']).to_lowercase();
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    (!key.is_empty() && key.chars().all(is_word)).then_some(key)
}

/// Whether a line above the first key is clearly not meant as part of the level.
fn is_heading(line: &str) -> bool {
    let line: String = text::fold(line).collect();
    let word = line.split([' ', ':', '[', ']']).find(|word| !word.is_empty()).unwrap_or("");
    !super::KEYS.contains(&word.to_lowercase().as_str())
}

/// Folds all of `line` but the inside of a quoted value, which is the user's own text.
fn mend_line(line: &str) -> String {
    let is_quote = |c: char| matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '„' | '＂');
    let start = line
        .find(is_quote)
        .map_or(0, |at| line.len() - line[at..].trim_start_matches(is_quote).len());
    let end = line.trim_end_matches(|c| !is_quote(c)).trim_end_matches(is_quote).len();
    if key_of(line).is_some() && start < end {
        let (before, inside, after) = (&line[..start], &line[start..end], &line[end..]);
        text::fold(before).chain(inside.chars()).chain(text::fold(after)).collect()
    } else {
        text::fold(line).collect()
    }
}
