//! What the keys of other keyboards and of input methods stand for.

/// Each character of the first text is on the key of the one below it.
const SAME_KEYS: [[&str; 2]; 4] = [
    // Russian.
    ["йцукенгшщзхъфывапролджэячсмитьбю", "qwertyuiop[]asdfghjkl;'zxcvbnm,."],
    ["ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ№", "QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>#"],
    // The French number row, and where a Belgian or a Mac's differs.
    ["&é\"'(-è_çà§!", "123456789068"],
    // Chinese and Japanese punctuation.
    ["\u{3000}。、・ー》", " .,/->"],
];

/// The character on the same key of a US keyboard, if `typed` is from a known other one.
pub fn stand_in(typed: char) -> Option<char> {
    let mut pairs = SAME_KEYS.iter().flat_map(|[other, usual]| other.chars().zip(usual.chars()));
    narrow(typed).or_else(|| pairs.find(|&(other, _)| other == typed).map(|(_, usual)| usual))
}

/// A typed number, with an input method's full-width digits as plain ones.
pub fn narrowed(typed: &str) -> String {
    typed.chars().map(|wide| narrow(wide).unwrap_or(wide)).collect()
}

fn narrow(wide: char) -> Option<char> {
    let offset = ('！'..='～').position(|each| each == wide)?;
    ('!'..='~').nth(offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_keyboards_stand_for_the_usual_keys() {
        let usual = |text: &str| text.chars().filter_map(stand_in).collect::<String>();
        assert_eq!(usual("рролдДйЮ"), "hhjklLq>");
        assert_eq!(usual("&é\"'(-è_çà"), "1234567890");
        assert_eq!(usual("３ｕＵ？\u{3000}"), "3uU? ");
        assert_eq!(usual("aλ水"), "");
    }
}
