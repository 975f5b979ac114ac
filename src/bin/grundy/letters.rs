//! How characters show on a terminal.

/// Whether a character outside ASCII has no shape of its own, as a mark of direction has none.
pub fn is_invisible(letter: char) -> bool {
    // The standard library knows them: they are the ones that it escapes.
    !letter.is_ascii() && !letter.is_whitespace() && letter.escape_debug().len() > 1
}

/// What to show for a character, so that one that takes no room can still be pointed at.
pub fn visible(letter: char) -> char {
    match letter {
        _ if letter.is_control() || letter.is_whitespace() => ' ',
        _ if is_invisible(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    }
}

/// The columns that a terminal gives a character. Of the wide ones, only full-width forms and
/// their comma can come before a fault.
pub fn width(letter: char) -> usize {
    if matches!(letter, '！'..='～' | '、' | '﹣') { 2 } else { 1 }
}
