//! Between bytes and characters, however an editor saved them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EncoderResult, UTF_8, UTF_16BE, UTF_16LE};

/// What DOS put at the end of a text file.
const CTRL_Z: char = '\x1A';
/// CP/M and some DOS editors filled a file's last record, which has this many bytes, with Ctrl-Z.
const RECORD: usize = 128;

/// How a stream's characters are held as bytes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Encoding {
    /// Each byte is the character of that code. The Encoding Standard lacks this, and means Windows-1252 by its name.
    Latin1,
    Octet,
    Standard(&'static encoding_rs::Encoding),
}

/// A character at the front of some bytes, and how many of them it takes.
pub type Scanned = (char, usize);

impl Encoding {
    pub const UTF8: Encoding = Encoding::Standard(UTF_8);

    const NAMES: &[(&str, Encoding)] = &[
        ("utf8", Encoding::UTF8),
        ("iso_latin_1", Encoding::Latin1),
        ("octet", Encoding::Octet),
        ("utf16le", Encoding::Standard(UTF_16LE)),
        ("utf16be", Encoding::Standard(UTF_16BE)),
        ("text", Encoding::UTF8),
        ("ascii", Encoding::Latin1),
        ("unicode_le", Encoding::Standard(UTF_16LE)),
        ("unicode_be", Encoding::Standard(UTF_16BE)),
    ];

    /// The encoding that has a name in SWI-Prolog, or a label in the Encoding Standard, such as `cp1251`.
    pub fn named(name: &str) -> Option<Encoding> {
        if let Some(&(_, encoding)) = Encoding::NAMES.iter().find(|(known, _)| *known == name) {
            return Some(encoding);
        }
        let labelled = |label: &str| encoding_rs::Encoding::for_label(label.as_bytes());
        let found = labelled(name).or_else(|| labelled(&name.replace('_', "-")))?;
        // The others have states, so their characters cannot be read one at a time.
        (found.is_ascii_compatible() || [UTF_16LE, UTF_16BE].contains(&found)).then_some(Encoding::Standard(found))
    }

    /// The name by which a program knows the encoding.
    pub fn name(self) -> &'static str {
        Encoding::NAMES.iter().find(|(_, known)| *known == self).map_or(self.title(), |(name, _)| name)
    }

    /// The name by which an editor knows it.
    pub fn title(self) -> &'static str {
        match self {
            Encoding::Latin1 | Encoding::Octet => "ISO-8859-1",
            Encoding::Standard(encoding) => encoding.name(),
        }
    }

    /// The encoding that a byte order mark shows, and the mark's length.
    pub fn marked(start: &[u8]) -> Option<(Encoding, usize)> {
        encoding_rs::Encoding::for_bom(start).map(|(encoding, length)| (Encoding::Standard(encoding), length))
    }

    /// The likeliest encoding of a text that is not UTF-8.
    pub fn guess(bytes: &[u8]) -> Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, false);
        // Given a Western country, it wants more evidence than one `hélène` before it leaves Windows-1252.
        Encoding::Standard(detector.guess(Some(b"fr"), Utf8Detection::Deny))
    }

    /// A whole text, and whether it had bytes that are no character. Those become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> (Cow<'_, str>, bool) {
        match self {
            Encoding::Latin1 | Encoding::Octet => (encoding_rs::mem::decode_latin1(bytes), false),
            Encoding::Standard(encoding) => encoding.decode_without_bom_handling(bytes),
        }
    }

    pub fn is_unicode(self) -> bool {
        self == Encoding::UTF8 || self.unit() == 2
    }

    /// How many bytes the shortest character takes.
    #[inline]
    fn unit(self) -> usize {
        if self == Encoding::Standard(UTF_16LE) || self == Encoding::Standard(UTF_16BE) { 2 } else { 1 }
    }

    /// The first character. There is none if `bytes` is empty, or if it ends inside one and is not `complete`.
    #[inline]
    pub fn scan(self, bytes: &[u8], complete: bool) -> Option<Scanned> {
        let &first = bytes.first()?;
        match self {
            Encoding::Standard(encoding) if !first.is_ascii() || self.unit() > 1 => {
                let start = &bytes[..bytes.len().min(4)];
                let whole = (1..=start.len()).find_map(|length| {
                    let text = encoding.decode_without_bom_handling_and_without_replacement(&start[..length])?;
                    Some((text.chars().next()?, length))
                });
                let is_malformed = complete || start.len() == 4;
                whole.or(is_malformed.then_some((char::REPLACEMENT_CHARACTER, self.unit().min(start.len()))))
            }
            _ => Some((first.into(), 1)),
        }
    }

    /// Like `scan`, but CR LF and a lone CR are each one newline, and a final Ctrl-Z is the end.
    #[inline]
    pub fn scan_text(self, bytes: &[u8], complete: bool) -> Option<Scanned> {
        match self.scan(bytes, complete)? {
            ('\r', length) => match self.scan(&bytes[length..], complete) {
                Some(('\n', more)) => Some(('\n', length + more)),
                None if !complete => None,
                _ => Some(('\n', length)),
            },
            (CTRL_Z, _) if bytes.len() <= RECORD && bytes.iter().all(|byte| b"\x1A\r\n\0".contains(byte)) => None,
            other => Some(other),
        }
    }

    /// Appends the bytes of `text`. A character that the encoding lacks is written as a Prolog escape.
    #[inline]
    pub fn encode(self, text: &str, bytes: &mut Vec<u8>) {
        if self == Encoding::UTF8 {
            bytes.extend_from_slice(text.as_bytes());
        } else if self.unit() == 2 {
            let order = if self == Encoding::Standard(UTF_16LE) { u16::to_le_bytes } else { u16::to_be_bytes };
            bytes.extend(text.encode_utf16().flat_map(order));
        } else {
            for character in text.chars() {
                if self.encode_character(character, bytes).is_none() {
                    bytes.extend(format!("\\x{:X}\\", u32::from(character)).bytes());
                }
            }
        }
    }

    fn encode_character(self, character: char, bytes: &mut Vec<u8>) -> Option<()> {
        let Encoding::Standard(encoding) = self else { return u8::try_from(character).ok().map(|it| bytes.push(it)) };
        let (mut encoder, mut encoded) = (encoding.new_encoder(), [0; 8]);
        let (result, _, length) =
            encoder.encode_from_utf8_without_replacement(character.encode_utf8(&mut [0; 4]), &mut encoded, true);
        (result == EncoderResult::InputEmpty).then(|| bytes.extend(&encoded[..length]))
    }
}

/// A text with `\n` at the end of every line, and without a byte order mark or a final Ctrl-Z.
pub fn plain_text(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let padding = text.trim_end_matches([CTRL_Z, '\r', '\n', '\0']).len();
    let text = text[padding..].find(CTRL_Z).map_or(text, |end| &text[..padding + end]);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_cut_short_waits_for_more_bytes() {
        assert_eq!(Encoding::UTF8.scan(b"\xe2\x82", false), None);
        assert_eq!(Encoding::UTF8.scan(b"\xe2\x82", true), Some((char::REPLACEMENT_CHARACTER, 1)));
        assert_eq!(Encoding::Standard(UTF_16LE).scan(b"\x34\xd8", false), None);
        assert_eq!(Encoding::UTF8.scan_text(b"\r", false), None);
    }

    #[test]
    fn only_a_final_ctrl_z_ends_a_text() {
        assert_eq!(plain_text("a.\r\n\x1A\x1A\r\n"), "a.\n");
        assert_eq!(plain_text("a.\x1Ab.\n"), "a.\x1Ab.\n");
    }
}
