//! Plainer glyphs, for terminals that lack those that riser draws.

/// Console fonts have little more than the glyphs of the IBM PC.
pub fn to_console(glyph: char) -> char {
    match glyph {
        _ if "─│┌┐┘└├┤┬┴┼═║╔╗╝╚╬█░▒←↑→↓▲▼◀▶·•»×".contains(glyph) => {
            glyph
        }
        '━' => '─',
        '┃' | '╵' | '╷' => '│',
        '╋' => '┼',
        '╭' | '┏' => '┌',
        '╮' | '┓' => '┐',
        '╯' | '┛' => '┘',
        '╰' | '┗' => '└',
        _ => to_ascii(glyph),
    }
}

/// The ASCII for a glyph that riser draws. Letters, as in a level's name, stay as they are.
pub fn to_ascii(glyph: char) -> char {
    match glyph {
        '─' | '━' | '–' | '—' | '☆' => '-',
        '│' | '┃' => '|',
        '╵' => '\'',
        '╷' => ',',
        '╌' => '.',
        '╎' => ':',
        '┌' => 'F',
        '┐' => '7',
        '┘' => 'J',
        '└' => 'L',
        '═' => '=',
        '║' => 'H',
        '←' | '◀' | '‹' => '<',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '→' | '▶' | '›' => '>',
        '★' | '✦' => '*',
        '·' | '…' | '░' | '▁' => '.',
        '▒' | '▂' | '▃' => ':',
        '•' => '%',
        '∘' | '○' => 'o',
        '●' => '*',
        '✓' => '@',
        '»' => '>',
        '×' => 'x',
        '✕' => 'X',
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '▛' | '▙' => '[',
        '▜' | '▟' => ']',
        '║'..='╬' | '▀'..='▟' => '#',
        '─'..='╿' => '+',
        _ => glyph,
    }
}
