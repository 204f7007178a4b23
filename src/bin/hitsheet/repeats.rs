//! Finds the line of a key that is given twice. Such a key is refused once the text has been read,
//! when its place is no longer known.

use hitsheet::Error;

/// Adds the line to a `duplicate_field` error about `json`, which starts on line `first`.
pub fn locate(mut error: Error, json: &str, first: usize) -> Error {
    let key = fold(error.path.rsplit('.').next().unwrap_or_default());
    if error.code == "duplicate_field"
        && let Some(before) = lines_before_repeat(json, &key)
    {
        error.message = format!("Line {}: {}", first + before, error.message);
    }
    error
}

fn fold(key: &str) -> String {
    key.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// `json` is known to be valid, so only its texts, comments and braces need telling apart.
fn lines_before_repeat(json: &str, key: &str) -> Option<usize> {
    // For each open object, whether it has had the key.
    let (mut open, mut text, mut rest) = (Vec::new(), "", json);
    loop {
        let (mark, after) = rest[rest.find(['"', '/', '{', '}', ':'])?..].split_at(1);
        rest = after;
        match mark {
            "\"" => {
                let mut escaped = false;
                let ends = |letter| {
                    let is_plain = !std::mem::take(&mut escaped);
                    escaped = is_plain && letter == '\\';
                    is_plain && letter == '"'
                };
                (text, rest) = rest.split_once(ends)?;
            }
            "/" if rest.starts_with('*') => rest = rest[1..].split_once("*/")?.1,
            "/" => rest = rest.split_once('\n')?.1,
            "{" => open.push(false),
            "}" => _ = open.pop(),
            _ if fold(text) == key && std::mem::replace(open.last_mut()?, true) => {
                return Some(json[..json.len() - rest.len()].matches('\n').count());
            }
            _ => {}
        }
    }
}
