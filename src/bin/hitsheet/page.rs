//! A file that is written back in the encoding that it came in, all at once or not at all.

use encoding_rs::WINDOWS_1252;
use hitsheet::refresh::MAX_BYTES;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

pub struct Page {
    /// With its byte order mark, if it has one.
    pub text: String,
    encoding: Encoding,
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
    /// Not Unicode. Windows-1252 has a character for every byte, so any such file survives it.
    Legacy,
}

impl Page {
    /// `-` is standard input.
    pub fn read(path: &Path) -> io::Result<Self> {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_BYTES {
            let limit = MAX_BYTES / 1_000_000;
            return Err(io::Error::other(format!("A page may be at most {limit} MB long.")));
        }
        let (encoding, text) = match bytes[..] {
            [0xff, 0xfe, ..] | [1..0x80, 0, ..] => {
                (Encoding::Utf16Little, utf16(&bytes, u16::from_le_bytes)?)
            }
            [0xfe, 0xff, ..] | [0, 1..0x80, ..] => {
                (Encoding::Utf16Big, utf16(&bytes, u16::from_be_bytes)?)
            }
            _ => match String::from_utf8(bytes) {
                Ok(text) => (Encoding::Utf8, text),
                Err(error) => {
                    let (text, _) = WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
                    (Encoding::Legacy, text.into_owned())
                }
            },
        };
        if text.contains('\0') {
            return Err(io::Error::other("It is not text in UTF-8, UTF-16 or a Windows encoding."));
        }
        Ok(Self { text, encoding })
    }

    /// Whether any character can be added. A page of plain ASCII may declare that it cannot.
    pub fn is_unicode(&self) -> bool {
        if self.encoding != Encoding::Utf8 {
            return self.encoding != Encoding::Legacy;
        }
        let head = self.text[..self.text.floor_char_boundary(1024)].to_ascii_lowercase();
        let declared = head.split_once("charset=").map(|(_, name)| name.trim_matches(['"', '\'']));
        declared.is_none_or(|name| name.starts_with("utf"))
    }

    pub fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            Encoding::Utf8 => text.into(),
            Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Legacy => WINDOWS_1252.encode(text).0.into_owned(),
        }
    }

    /// Writes a new file beside the old one, and only then gives it the old one's name.
    pub fn replace(&self, path: &Path, text: &str) -> io::Result<()> {
        // A link should go on pointing at the page.
        let path = fs::canonicalize(path)?;
        let permissions = fs::metadata(&path)?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("It is read-only."));
        }
        let draft = path.with_file_name(format!(".hitsheet-{}.tmp", std::process::id()));
        let mut file = File::create_new(&draft)?;
        let written = (file.set_permissions(permissions))
            .and_then(|()| file.write_all(&self.encode(text)))
            .and_then(|()| file.sync_all());
        drop(file);
        written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| {
            let _ = fs::remove_file(&draft);
        })
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> io::Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    let text = String::from_utf16(&units).ok().filter(|_| odd.is_empty());
    text.ok_or_else(|| io::Error::other("It starts as UTF-16, but is damaged or cut off."))
}
