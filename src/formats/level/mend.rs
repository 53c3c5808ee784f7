//! Undoing what chats, web pages and word processors do to TOML. Lines keep their numbers.

use crate::formats::text;

/// `text` without the text around the level, and with plain spaces and quotation marks.
pub fn mend(text: &str) -> String {
    // In GBK and Shift JIS, the second byte of a character may be a backslash.
    let text = text.replace("\u{fffd}\\", "\u{fffd}");
    // Mail puts a mark before every line that it quotes.
    let is_quoted = text.lines().all(|line| line.starts_with('>') || line.trim().is_empty());
    let lines: Vec<&str> = text
        .split('\n')
        .map(|line| line.strip_prefix('>').filter(|_| is_quoted).unwrap_or(line))
        .collect();
    let first_key = lines.iter().position(|line| key_of(line).is_some()).unwrap_or(0);
    let is_fence = |line: &&str| ["```", "~~~"].iter().any(|fence| line.trim().starts_with(fence));
    let fenced = lines[..first_key].iter().any(is_fence);
    let closed = lines[first_key..].iter().position(is_fence).filter(|_| fenced);
    let signed_off =
        || lines.len() - lines.iter().rev().take_while(|line| is_trailing_text(line)).count();
    let level = &lines[..closed.map_or_else(signed_off, |count| first_key + count)];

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
    let key =
        text::fold(key).collect::<String>().trim_matches([' ', '"', '\'', '>']).to_lowercase();
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    (!key.is_empty() && key.chars().all(is_word)).then_some(key)
}

/// Whether a line above the first key is clearly not meant as part of the level.
fn is_heading(line: &str) -> bool {
    let line: String = text::fold(line).collect();
    let word = line.split([' ', ':', '[', ']']).find(|word| !word.is_empty()).unwrap_or("");
    !super::KEYS.contains(&word.to_lowercase().as_str())
}

/// Whether a line at the end is clearly not meant as part of the level.
fn is_trailing_text(line: &str) -> bool {
    is_heading(line)
        && !text::fold(line).any(|c| c.is_ascii_digit() || "=[\"".contains(c))
        && !line.contains("'''")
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
