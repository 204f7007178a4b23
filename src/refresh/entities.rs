//! Reads character references as a browser or a wiki would.

/// Those that a name or a number is likely to hold. Any other stays, and is then reported.
const NAMED: &[(&str, char)] = &[
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
    ("nbsp", '\u{a0}'),
    ("thinsp", '\u{2009}'),
    ("minus", '−'),
    ("ndash", '–'),
    ("rsquo", '’'),
];

const LONGEST: usize = "&#x10ffff;".len();

pub(super) fn decode(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let reference = piece.split_once(';').filter(|(name, _)| name.len() < LONGEST);
        if let Some((name, rest)) = reference
            && let Some(character) = character(name)
        {
            decoded.push(character);
            decoded.push_str(rest);
        } else {
            decoded.extend(["&", piece]);
        }
    }
    decoded
}

fn character(name: &str) -> Option<char> {
    let Some(number) = name.strip_prefix('#') else {
        return NAMED.iter().find(|(known, _)| *known == name).map(|&(_, character)| character);
    };
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    char::from_u32(u32::from_str_radix(digits, radix).ok()?)
}
