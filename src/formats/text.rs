//! Users' text: making it safe to show, and seeing through the ways that it gets typed.

use unicode_width::UnicodeWidthStr;

/// The most characters in a level's name or a pack's title.
pub const LONGEST_NAME: usize = 1000;
/// The most characters in an `about` or a `hint`.
pub const LONGEST_TEXT: usize = 10_000;

/// What bytes that are not UTF-8 become.
pub const UNREADABLE: char = char::REPLACEMENT_CHARACTER;
pub const NOT_UTF_8: &str =
    "some of its text is not UTF-8 and can't be read; save the file as UTF-8";

/// `text` without control or bidirectional characters. Line ends and tabs become spaces.
pub fn clean(text: &str) -> String {
    let spaced = |c: char| if is_line_end(c) || c == '\t' { ' ' } else { c };
    text.replace("\r\n", "\n").chars().map(spaced).filter(|&c| !is_unsafe(c)).collect()
}

/// `text` for a message, with whatever would act on a terminal or not show spelt out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' | '\n' | '\r' => escaped.extend(c.escape_default()),
            _ if c.is_ascii_control() => escaped += &format!("\\x{:02x}", c as u8),
            _ if is_unsafe(c) || is_invisible(c) => escaped.extend(c.escape_unicode()),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The start of `text`, escaped, and short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut chars = text.trim().chars().map(|c| if c == '\t' { ' ' } else { c });
    let start: String = chars.by_ref().take(LONGEST).collect();
    escape(&start) + if chars.next().is_some() { "…" } else { "" }
}

/// As much of `text` as takes so many columns, with an ellipsis if that is not all.
pub fn shortened(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let starts = text.char_indices().map(|(index, _)| &text[..index]);
    starts.take_while(|start| start.width() < columns).last().unwrap_or_default().to_owned() + "…"
}

/// A name for the file of a level that is called `name`.
pub fn file_name(name: &str, extension: &str) -> String {
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(8).collect();
    format!("{}.{extension}", if words.is_empty() { "level".to_owned() } else { words.join("-") })
}

/// "4:05", "1:04:05".
pub fn clock(time: std::time::Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

/// The characters of `text` as a plain keyboard would have typed them: full-width forms narrowed,
/// every kind of space and quotation mark made ASCII, and invisible characters dropped.
pub(super) fn fold(text: &str) -> impl Iterator<Item = char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    text.chars().filter(|&c| !is_invisible(c)).map(|c| match c {
        '！'..='～' => char::from((c as u32 - FULL_WIDTH_OFFSET) as u8),
        '“' | '”' | '„' | '«' | '»' | '″' | '「' | '」' => '"',
        '‘' | '’' => '\'',
        '‐'..='―' | '−' => '-',
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether `c` takes no room: what web pages, editors and DOS leave in text unseen.
fn is_invisible(c: char) -> bool {
    is_bidirectional(c)
        || matches!(c, '\0' | '\x1a' | '\u{ad}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}')
        || matches!(c, '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2064}')
}

fn is_bidirectional(c: char) -> bool {
    matches!(
        c,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    )
}

/// Whether `c` would act on a terminal, or is no character at all.
fn is_unsafe(c: char) -> bool {
    c.is_control() || is_line_end(c) || is_bidirectional(c) || matches!(c, '\u{fffe}' | '\u{ffff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_keeps_the_words_and_drops_the_controls() {
        assert_eq!(clean("a\r\nb\tc\x1b[2J\u{9b}\u{202e}水 👩‍🔧"), "a b c[2J水 👩‍🔧");
    }

    #[test]
    fn escaping_shows_what_was_there() {
        assert_eq!(escape("\x1b[2J\n\u{202e}\u{200b}水"), r"\x1b[2J\n\u{202e}\u{200b}水");
    }

    #[test]
    fn folding_gives_what_was_meant() {
        assert_eq!(fold("１\u{200b}０，\u{3000}“５”、−").collect::<String>(), "10, \"5\",-");
    }
}
