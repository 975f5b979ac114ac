//! The characters that keyboards, word processors and PDFs put in place of the plain ones.

/// The lower-case ASCII character that this one stands for; itself if there is none.
pub(crate) fn plain(letter: char) -> char {
    if letter.is_ascii() && letter != '`' {
        letter.to_ascii_lowercase()
    } else {
        look_alike(letter)
    }
}

fn look_alike(letter: char) -> char {
    let place_after = |first: char| u32::from(letter) - u32::from(first);
    let ascii = |first: u8, place: u32| char::from(first + place as u8).to_ascii_lowercase();
    match letter {
        '`' | '´' | 'ʼ' | '‘'..='‛' => '\'',
        '“'..='‟' | '«' | '»' => '"',
        '‐'..='―' | '−' | '﹣' => '-',
        '∗' | '⋆' => '*',
        '×' | '✕' | '✖' | '⨯' => 'x',
        '·' | '⋅' | '∙' | '•' | '․' => '.',
        '∣' | '│' => '|',
        '⊕' => '+',
        '、' => ',',
        // Full-width forms, then the bold and italic alphabets and digits of typeset formulas.
        '！'..='～' => ascii(b'!', place_after('！')),
        '𝐀'..='𝚣' => ascii(b'a', place_after('𝐀') % 26),
        'ℎ' => 'h',
        '𝟎'..='𝟿' => ascii(b'0', place_after('𝟎') % 10),
        _ => letter,
    }
}

/// The plain letters that a character spells: several for a ligature, else one.
pub(crate) fn spelled_out(letter: char) -> impl Iterator<Item = char> {
    let ligature = match letter {
        'ﬀ' => "ff",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        'ﬃ' => "ffi",
        'ﬄ' => "ffl",
        'ﬅ' | 'ﬆ' => "st",
        _ => "",
    };
    ligature.chars().chain(ligature.is_empty().then(|| plain(letter)))
}

/// Soft hyphens, joiners, marks of writing direction and variation selectors, which come along
/// unseen when text is pasted.
pub(crate) fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{AD}' | '\u{34F}' | '\u{61C}' | '\u{180E}' | '\u{FEFF}'
            | '\u{200B}'..='\u{200F}'
            | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{206F}'
            | '\u{FE00}'..='\u{FE0F}'
    )
}

pub(crate) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || is_invisible(letter)
}

pub(crate) fn is_quote(letter: char) -> bool {
    matches!(plain(letter), '"' | '\'')
}

/// The comma, and the no-break and thin spaces that typesetters put between thousands.
pub(crate) fn can_part_thousands(letter: char) -> bool {
    matches!(letter, ',' | '\u{A0}' | '\u{2006}'..='\u{200A}' | '\u{202F}')
}

/// The bracket that closes this one.
pub(crate) fn closer_of(opener: char) -> Option<char> {
    match opener {
        '(' => Some(')'),
        '[' => Some(']'),
        '{' => Some('}'),
        _ => None,
    }
}
