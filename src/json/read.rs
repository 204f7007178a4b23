//! Reads JSON as people write it: comments and trailing commas are fine, and a fault names its line.

use super::Json;
use crate::{Error, text};

/// The deepest nesting read. The deepest real scenario has 6 levels.
pub(crate) const MAX_DEPTH: usize = 32;

pub(crate) fn too_deep() -> Error {
    Error::new("too_large", format_args!("The input is nested more than {MAX_DEPTH} levels deep."))
}

impl Json {
    /// Reads JSON text, allowing a byte order mark, comments and trailing commas.
    ///
    /// # Errors
    /// `invalid_json`, with the line, the column and the cause; `too_large` past 32 levels.
    pub fn parse(source: &str) -> Result<Self, Error> {
        Self::parse_from_line(source, 1)
    }

    /// As [`Json::parse`], for text that starts at line `first_line` of a longer file.
    ///
    /// # Errors
    /// As [`Json::parse`].
    pub fn parse_from_line(source: &str, first_line: usize) -> Result<Self, Error> {
        let mut reader = Reader { source, rest: source, first_line };
        let value = reader.value(0)?;
        match reader.peek() {
            None => Ok(value),
            Some(_) => Err(reader.expected("nothing more")),
        }
    }
}

struct Reader<'a> {
    source: &'a str,
    rest: &'a str,
    first_line: usize,
}

impl Reader<'_> {
    /// The next character after any space and comments.
    fn peek(&mut self) -> Option<char> {
        loop {
            let next = self.rest.chars().next()?;
            if text::is_space(next) {
                self.take();
            } else if self.rest.starts_with("//") {
                while !matches!(self.take(), None | Some('\n' | '\r')) {}
            } else if self.rest.starts_with("/*") {
                self.rest = &self.rest[2..];
                while !self.rest.starts_with("*/") && self.take().is_some() {}
                self.rest = self.rest.get(2..).unwrap_or("");
            } else {
                return Some(next);
            }
        }
    }

    fn take(&mut self) -> Option<char> {
        let mut chars = self.rest.chars();
        let next = chars.next();
        self.rest = chars.as_str();
        next
    }

    fn take_if(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.take().is_some()
    }

    fn value(&mut self, depth: usize) -> Result<Json, Error> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        match self.peek() {
            Some('{') => {
                let mut entries = Vec::new();
                self.sequence('}', &mut |reader| {
                    let key = reader.string()?;
                    if !reader.take_if(':') {
                        return Err(reader.expected("a colon"));
                    }
                    entries.push((key.into(), reader.value(depth + 1)?));
                    Ok(())
                })?;
                Ok(Json::Object(entries))
            }
            Some('[') => {
                let mut items = Vec::new();
                self.sequence(']', &mut |reader| {
                    items.push(reader.value(depth + 1)?);
                    Ok(())
                })?;
                Ok(Json::List(items))
            }
            Some('"') => Ok(self.string()?.into()),
            _ => self.word(),
        }
    }

    fn sequence(
        &mut self,
        close: char,
        item: &mut dyn FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.take();
        while !self.take_if(close) {
            item(self)?;
            if !self.take_if(',') && self.peek() != Some(close) {
                return Err(self.expected(&format!("a comma or {close}")));
            }
        }
        Ok(())
    }

    fn word(&mut self) -> Result<Json, Error> {
        let in_word =
            |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.');
        let (word, rest) = self.rest.split_at(self.rest.bytes().take_while(in_word).count());
        let value = match word {
            "true" => Json::Bool(true),
            "false" => Json::Bool(false),
            "null" => Json::Null,
            _ => match text::parse_plain_number(word) {
                Some(number) => Json::Number(number),
                None => return Err(self.expected("a value (text needs double quotes)")),
            },
        };
        self.rest = rest;
        Ok(value)
    }

    fn string(&mut self) -> Result<String, Error> {
        if !self.take_if('"') {
            return Err(self.expected("a name in double quotes"));
        }
        let mut string = String::new();
        loop {
            if self.rest.is_empty() || self.rest.starts_with(['\n', '\r']) {
                return Err(self.fault("the text has no closing straight quote (\")"));
            }
            match self.take() {
                Some('"') | None => return Ok(string),
                Some('\\') => match self.escape() {
                    Some(escaped) => string.push(escaped),
                    None => return Err(self.fault("this is not an escape; write \\\\ for \\")),
                },
                Some(other) => string.push(other),
            }
        }
    }

    fn escape(&mut self) -> Option<char> {
        Some(match self.take()? {
            'n' => '\n',
            't' => '\t',
            'r' => '\r',
            'b' => '\u{8}',
            'f' => '\u{c}',
            'u' => {
                let first = self.code_unit()?;
                if let Some(whole) = char::from_u32(first.into()) {
                    return Some(whole);
                }
                self.rest = self.rest.strip_prefix("\\u")?;
                char::decode_utf16([first, self.code_unit()?]).next()?.ok()?
            }
            same @ ('"' | '\\' | '/') => same,
            _ => return None,
        })
    }

    fn code_unit(&mut self) -> Option<u16> {
        (0..4).try_fold(0, |unit, _| Some(unit * 16 + self.take()?.to_digit(16)? as u16))
    }

    fn expected(&mut self, wanted: &str) -> Error {
        match self.peek() {
            Some('“' | '”' | '„' | '‘' | '’') => {
                self.fault("use straight quotes (\"), not curly ones")
            }
            Some(found) => self.fault(&format!("expected {wanted}, but found {found}")),
            None => self.fault(&format!("expected {wanted}, but the text ends")),
        }
    }

    fn fault(&self, cause: &str) -> Error {
        let (mut line, mut column) = (self.first_line, 1_usize);
        for passed in self.source[..self.source.len() - self.rest.len()].chars() {
            (line, column) = if passed == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        Error::new("invalid_json", format_args!("Line {line}, column {column}: {cause}."))
    }
}
