//! Between bytes and characters, however an editor saved them.

use encoding_rs::WINDOWS_1252;

/// How a stream's characters are held as bytes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Encoding {
    /// On input, a byte that is not part of a UTF-8 sequence is read as Windows-1252.
    Utf8,
    Latin1,
    Octet,
    Utf16Le,
    Utf16Be,
}

/// A character at the front of some bytes, and how many of them it takes.
pub(super) type Scanned = (char, usize);

impl Encoding {
    pub(super) const NAMES: &[(&str, Encoding)] = &[
        ("utf8", Encoding::Utf8),
        ("iso_latin_1", Encoding::Latin1),
        ("octet", Encoding::Octet),
        ("utf16le", Encoding::Utf16Le),
        ("utf16be", Encoding::Utf16Be),
        ("text", Encoding::Utf8),
        ("ascii", Encoding::Latin1),
        ("unicode_le", Encoding::Utf16Le),
        ("unicode_be", Encoding::Utf16Be),
    ];

    /// The encoding that a file's first bytes show, and the length of its byte order mark.
    pub(super) fn detect(start: &[u8]) -> (Encoding, usize) {
        match start {
            [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
            [0xFF, 0xFE, ..] => (Encoding::Utf16Le, 2),
            [0xFE, 0xFF, ..] => (Encoding::Utf16Be, 2),
            [1..=127, 0, 1..=255, 0, ..] => (Encoding::Utf16Le, 0),
            [0, 1..=127, 0, 1..=255, ..] => (Encoding::Utf16Be, 0),
            _ => (Encoding::Utf8, 0),
        }
    }

    /// The first character. There is none if `bytes` is empty, or if it ends inside one and is not `complete`.
    #[inline]
    pub(super) fn scan(self, bytes: &[u8], complete: bool) -> Option<Scanned> {
        let &first = bytes.first()?;
        match self {
            Encoding::Utf8 if !first.is_ascii() => scan_utf8(bytes, complete),
            Encoding::Utf8 | Encoding::Latin1 | Encoding::Octet => Some((first.into(), 1)),
            Encoding::Utf16Le => scan_utf16(bytes, complete, u16::from_le_bytes),
            Encoding::Utf16Be => scan_utf16(bytes, complete, u16::from_be_bytes),
        }
    }

    /// Like `scan`, but CR LF and a lone CR are each one newline.
    #[inline]
    pub(super) fn scan_any_newline(self, bytes: &[u8], complete: bool) -> Option<Scanned> {
        match self.scan(bytes, complete)? {
            ('\r', length) => match self.scan(&bytes[length..], complete) {
                Some(('\n', more)) => Some(('\n', length + more)),
                None if !complete => None,
                _ => Some(('\n', length)),
            },
            other => Some(other),
        }
    }

    /// Appends the bytes of `text`. A character that the encoding lacks is written as a Prolog escape.
    pub(super) fn encode(self, text: &str, bytes: &mut Vec<u8>) {
        match self {
            Encoding::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Encoding::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Encoding::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Encoding::Latin1 | Encoding::Octet => text.chars().for_each(|character| match u8::try_from(character) {
                Ok(byte) => bytes.push(byte),
                Err(_) => bytes.extend(format!("\\x{:X}\\", u32::from(character)).bytes()),
            }),
        }
    }
}

fn scan_utf8(bytes: &[u8], complete: bool) -> Option<Scanned> {
    let start = &bytes[..bytes.len().min(4)];
    if let Some(character) = start.utf8_chunks().next()?.valid().chars().next() {
        return Some((character, character.len_utf8()));
    }
    if !complete && str::from_utf8(start).is_err_and(|error| error.error_len().is_none()) {
        return None;
    }
    Some((WINDOWS_1252.decode_without_bom_handling(&start[..1]).0.chars().next()?, 1))
}

fn scan_utf16(bytes: &[u8], complete: bool, unit: fn([u8; 2]) -> u16) -> Option<Scanned> {
    match char::decode_utf16(bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]))).next() {
        Some(Ok(character)) => Some((character, 2 * character.len_utf16())),
        _ if !complete && bytes.len() < 4 => None,
        _ => Some((char::REPLACEMENT_CHARACTER, bytes.len().min(2))),
    }
}

/// The text of a source file.
pub struct Decoded {
    pub text: String,
    /// Whether some bytes were not UTF-8, and were read as Windows-1252.
    pub windows_1252: bool,
}

/// Decodes a whole file, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (encoding, mark) = Encoding::detect(bytes);
    let mut rest = &bytes[mark..];
    let utf8 = (encoding == Encoding::Utf8).then(|| str::from_utf8(rest));
    if let Some(Ok(text)) = utf8
        && !text.contains('\r')
    {
        return Decoded { text: text.to_owned(), windows_1252: false };
    }
    let mut text = String::with_capacity(rest.len());
    while let Some((character, length)) = encoding.scan_any_newline(rest, true) {
        text.push(character);
        rest = &rest[length..];
    }
    Decoded { text, windows_1252: matches!(utf8, Some(Err(_))) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_a_file_gives_the_same_text() {
        let clean = "likes(zoé, '€ 𝄞').\nend.\n";
        for newline in ["\n", "\r\n", "\r"] {
            for encoding in [Encoding::Utf8, Encoding::Utf16Le, Encoding::Utf16Be] {
                for mark in ["", "\u{feff}"] {
                    let mut bytes = Vec::new();
                    encoding.encode(&format!("{mark}{}", clean.replace('\n', newline)), &mut bytes);
                    let decoded = decode(&bytes);
                    assert_eq!((decoded.text.as_str(), decoded.windows_1252), (clean, false));
                }
            }
        }
    }

    #[test]
    fn bytes_that_are_not_utf8_are_windows_1252() {
        let decoded = decode(b"caf\xe9 \x80 \xc3\xa9 \xe9");
        assert_eq!((decoded.text.as_str(), decoded.windows_1252), ("café € é é", true));
    }

    #[test]
    fn a_character_cut_short_waits_for_more_bytes() {
        assert_eq!(Encoding::Utf8.scan(b"\xe2\x82", false), None);
        assert_eq!(Encoding::Utf8.scan(b"\xe9\n", false), Some(('é', 1)));
        assert_eq!(Encoding::Utf16Le.scan(b"\x34\xd8", false), None);
        assert_eq!(Encoding::Utf8.scan_any_newline(b"\r", false), None);
    }
}
