//! Opens a file or standard input as UTF-8, however it was saved.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// `-` is standard input. UTF-16 is recognised with or without a byte order mark.
pub fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(named)?)
    };
    let mut source = BufReader::new(source);
    let unmarked = match source.fill_buf().map_err(named)? {
        [1..0x80, 0, ..] => Some(encoding_rs::UTF_16LE),
        [0, 1..0x80, ..] => Some(encoding_rs::UTF_16BE),
        _ => None,
    };
    Ok(BufReader::new(
        DecodeReaderBytesBuilder::new().encoding(unmarked).strip_bom(true).build(source),
    ))
}

/// Text that is not UTF-8 was most likely saved by Windows in its Western encoding.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let text = std::str::from_utf8(bytes)
        .map_or_else(|_| encoding_rs::WINDOWS_1252.decode(bytes).0, Into::into);
    // Line numbers go by LF, so a file that ends its lines with CR alone gets those.
    if text.contains('\r') && !text.contains('\n') { text.replace('\r', "\n").into() } else { text }
}
