//! Changing a level file's values, and keeping its comments, its order and its spelling.

use toml_edit::{DocumentMut, Item, RawString, TableLike};

use super::{LIMIT_KEYS, STOCK_KEYS, format_for, mend, parse, write};
use crate::formats::{SavedText, text};
use crate::rules::{Level, PipeKind};

/// `file`, changed as little as will make it hold `level`. `None` if it is no level file.
pub fn update(file: &[u8], level: &Level) -> Option<Vec<u8>> {
    let saved = SavedText::read(file).ok()?;
    let old = parse(&saved.text).ok()?;
    let fresh: DocumentMut = write(level).parse().ok()?;
    // Bare rows have no keys yet. They and any notes around them stay, as comments.
    let is_bare = !saved.text.lines().any(super::has_key);
    let mut document = if is_bare { DocumentMut::new() } else { as_toml(&saved.text)? };
    let mut comments: String = saved.text.lines().filter(|_| is_bare).map(as_comment).collect();
    for (key, differs) in [
        ("format", is_bare || format_for(&old) < format_for(level)),
        ("name", is_bare || old.name != level.name),
        ("about", old.about != level.about),
        ("hint", old.hint != level.hint),
        ("board", is_bare || old.board != level.board),
        ("start", old.start != level.start),
        ("par", old.par != level.par),
        ("solution", old.solution != level.solution),
    ] {
        if differs {
            comments += &set(document.as_table_mut(), key, fresh.get(key));
        }
    }
    let stock = PipeKind::ALL.map(|kind| old.stock[kind] != level.stock[kind]);
    comments += &set_table(&mut document, "stock", STOCK_KEYS.into_iter().zip(stock), &fresh);
    let (was, is) = (old.limits, level.limits);
    let limits = [was.changes() != is.changes(), was.is_turn() != is.is_turn()];
    comments += &set_table(&mut document, "limits", LIMIT_KEYS.into_iter().zip(limits), &fresh);
    let text = document.to_string();
    let line_end = if comments.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let text = text + line_end + &comments;
    (parse(&text).ok()? == *level).then(|| saved.encode(&text))
}

/// Where the text has to be mended first, the lines around the level become comments.
fn as_toml(text: &str) -> Option<DocumentMut> {
    text.parse().ok().or_else(|| {
        let mended = mend::mend(text);
        let mut mended = mended.lines();
        let lines = text.lines().map(|line| match mended.next().unwrap_or_default() {
            "" if !line.trim_matches(['>', ' ']).is_empty() => as_comment(line),
            kept => format!("{kept}\n"),
        });
        lines.collect::<String>().parse().ok()
    })
}

fn as_comment(line: &str) -> String {
    format!("# {}\n", text::clean(line))
}

/// Takes from `fresh` those `keys` of the table `name` that differ.
fn set_table<'k>(
    document: &mut DocumentMut,
    name: &str,
    keys: impl Iterator<Item = (&'k str, bool)>,
    fresh: &DocumentMut,
) -> String {
    let key = spelling(document.as_table(), name);
    let Some(table) = document.get_mut(&key).and_then(Item::as_table_like_mut) else {
        document.extend(fresh.get(name).map(|table| (name, table.clone())));
        return String::new();
    };
    let value = |key| fresh.get(name)?.get(key);
    keys.filter(|&(_, differs)| differs).map(|(key, _)| set(table, key, value(key))).collect()
}

/// Sets or removes a key. Returns the comments that are left with no line to stand by.
fn set(table: &mut dyn TableLike, key: &str, value: Option<&Item>) -> String {
    let key = spelling(table, key);
    match (table.get_mut(&key).and_then(Item::as_value_mut), value.and_then(Item::as_value)) {
        (Some(old), Some(new)) => {
            let decor = old.decor().clone();
            *old = new.clone();
            *old.decor_mut() = decor;
        }
        (None, Some(new)) => drop(table.insert(&key, Item::Value(new.clone()))),
        (Some(_), None) => return remove(table, &key),
        (None, None) => {}
    }
    String::new()
}

/// The key's comments go to the key after it, or else are returned.
fn remove(table: &mut dyn TableLike, key: &str) -> String {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let above = text(table.key(key).and_then(|key| key.leaf_decor().prefix()));
    let next = table.iter().skip_while(|&(name, _)| name != key).nth(1);
    let next = next.filter(|(_, item)| item.is_value()).map(|(name, _)| name.to_owned());
    let removed = table.remove(key);
    let beside = text(removed.as_ref().and_then(|item| item.as_value()?.decor().suffix()));
    let lines = above.lines().chain([beside.trim()]).filter(|line| line.contains('#'));
    let comments: String = lines.map(|line| format!("{line}\n")).collect();
    let Some(mut next) = next.and_then(|next| table.key_mut(&next)) else { return comments };
    let own = text(next.leaf_decor().prefix());
    next.leaf_decor_mut().set_prefix(comments + &own);
    String::new()
}

/// `key` in the letter case that the file has it in.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table
        .iter()
        .map(|(name, _)| name)
        .find(|name| name.eq_ignore_ascii_case(key))
        .unwrap_or(key)
        .to_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::formats::level::read;
    use crate::rules::testing::{levels, seeded};

    const FILE: &str = "# My pond\r\nBoard = '> . W' # tiny\r\n# Checked twice.\r\npar = 1 # sure\r\n\
                        name = 'Pond'\r\n\r\n[stock] # mean\r\ncross = 0\r\n# The end.\r\n";

    fn changed(file: &str, change: impl FnOnce(&mut Level)) -> String {
        let mut level = read(file.as_bytes()).unwrap();
        change(&mut level);
        String::from_utf8(update(file.as_bytes(), &level).unwrap()).unwrap()
    }

    #[test]
    fn what_did_not_change_stays_to_the_byte() {
        assert_eq!(changed(FILE, |_| {}), FILE);
        assert_eq!(
            changed(FILE, |level| level.name = "Lake".into()),
            FILE.replace("'Pond'", "\"Lake\"")
        );
        assert_eq!(
            changed(FILE, |level| level.stock[PipeKind::Cross] = Some(2)),
            FILE.replace("= 0", "= 2")
        );
    }

    #[test]
    fn a_key_that_goes_leaves_its_comments() {
        assert_eq!(changed(FILE, |level| level.par = None), FILE.replace("par = 1 ", ""));
    }

    #[test]
    fn the_words_around_a_pasted_level_become_comments() {
        let pasted = "Try this:\n```toml\nboard = “> . W”\n```\n";
        let kept = "# Try this:\n# ```toml\nboard = \"> . W\"\npar = 1\n# ```\n";
        assert_eq!(changed(pasted, |level| level.par = Some(1)), kept);
    }

    #[test]
    fn bare_rows_become_a_level_file_that_keeps_their_notes() {
        for rows in ["> . .\n. . W\n", "> 7 .\n. . W\n"] {
            let saved = changed(&format!("# Mine\n{rows}"), |level| level.par = Some(2));
            assert!(saved.contains("# Mine") && saved.contains("par = 2"), "{saved}");
        }
    }

    #[test]
    fn mixed_line_ends_stay_as_they_are() {
        let file = "board = '> . W'\r\npar = 1\nname = 'Pond'\n";
        assert_eq!(SavedText::read(file.as_bytes()).unwrap().encode(file), file.as_bytes());
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn any_level_goes_into_any_file_with_every_comment(level in levels(6)) {
            let inline =
                "board = '> . W' # tiny\nstock = { cross = 0, elbow = 1 } # mean\npar = 1 # sure";
            for file in [FILE, inline, "board = '> . W'\nstock.cross = 0 # mean", "> . W"] {
                let updated = update(file.as_bytes(), &level).unwrap();
                prop_assert_eq!(&read(&updated).unwrap(), &level);
                let updated = String::from_utf8(updated).unwrap();
                for comment in file.lines().filter_map(|line| line.split_once('#')) {
                    prop_assert!(updated.contains(comment.1), "{}", updated);
                }
            }
        }
    }
}
