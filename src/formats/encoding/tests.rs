use encoding_rs::{Encoding, GB18030, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::*;

fn assert_read_and_saved_alike(text: &str, encoding: &'static Encoding) {
    let bytes = encoding.encode(&text.replace('\n', "\r\n")).0.into_owned();
    let saved = SavedText::read(&bytes).unwrap();
    assert_eq!((saved.text.as_str(), saved.encode(text)), (text, bytes));
}

#[test]
fn a_name_in_an_older_encoding_is_read_and_saved_as_it_was() {
    for (encoding, names) in [
        (WINDOWS_1252, &["Größe", "Créé", "Ação"][..]),
        (GBK, &["绕过石头", "第一关"]),
        (GB18030, &["接水管游戏 𠀀"]),
        (WINDOWS_1251, &["Вода", "Обход камня"]),
        (SHIFT_JIS, &["水道管", "はじめの一歩", "ソ表"]),
    ] {
        for name in names {
            assert_read_and_saved_alike(
                &format!("name = \"{name}\"\nboard = \"> . W\"\n"),
                encoding,
            );
        }
    }
}

#[test]
fn pipes_and_numbers_are_not_taken_for_prose() {
    let level = "name = \"水管\"\nboard = \"\"\"\n> ─ ┐\n. ┌ ┘\n. └ W\n\"\"\"\n";
    for (encoding, text) in [
        (GBK, level),
        (SHIFT_JIS, level),
        (GBK, "→ · W\n"),
        (GBK, "１７ ３６\n０ ０\n"),
        (GBK, "17、36\n0、0\n"),
        (GBK, "17 36\n0 0\n输出\n0\n"),
        (WINDOWS_1252, "17\u{a0}5\u{a0}6\n3\u{a0}5\u{a0}12\n9\u{a0}5\u{a0}36\n"),
    ] {
        assert_read_and_saved_alike(text, encoding);
    }
}

#[test]
fn text_that_the_encoding_cannot_hold_is_saved_as_utf8() {
    let saved = SavedText::read(b"name = \"Gr\xf6\xdfe\"\n").unwrap();
    assert_eq!(saved.encode("Größe ─\n"), "Größe ─\n".as_bytes());
}

#[test]
fn wide_text_is_read_and_saved_as_it_was_with_or_without_a_mark() {
    // Long enough for a pair of surrogates to lie across two reads.
    let text = "name = \"水 🔧\"\n".repeat(3000);
    for file in [text.clone(), format!("\u{feff}{text}")] {
        let forms: [Vec<u8>; 4] = [
            file.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            file.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            file.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
            file.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
        ];
        for bytes in forms {
            let saved = SavedText::read(&bytes).unwrap();
            assert!(saved.text == text && saved.encode(&text) == bytes, "{:?}", &bytes[..8]);
        }
    }
}
