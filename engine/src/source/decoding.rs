//! A source file as it was saved: from its bytes to its text, and what its author should know about that.

use super::{Diagnostic, Severity, Text};
use crate::host::streams::{Encoding, plain_text};
use crate::syntax;

/// How much of a file is enough to guess its encoding from, counted from the first line that is not UTF-8.
const SAMPLE: usize = 1 << 16;

/// How the files of word processors start, and what they are.
const DOCUMENTS: [(&str, &str); 2] = [("{\\rtf", "rich text (RTF)"), ("%PDF-", "PDF")];

/// Decodes a file, and gives remarks on it. Its byte order mark says how, or else its `:- encoding(Name).`, or else the
/// encoding that it was `asked` to be loaded in. Without those it is UTF-8 if it can be.
pub fn decode(name: &str, bytes: &[u8], asked: Option<Encoding>) -> (Text, Vec<Diagnostic>) {
    let (marked, mark) = Encoding::marked(bytes).unzip();
    let bytes = &bytes[mark.unwrap_or(0)..];
    let odd = str::from_utf8(bytes).err().map(|error| error.valid_up_to());
    let guess = |odd: usize| {
        let line = bytes[..odd].iter().rposition(|byte| b"\r\n".contains(byte)).unwrap_or(odd.saturating_sub(SAMPLE));
        Encoding::guess(&bytes[line..bytes.len().min(odd + SAMPLE)])
    };
    let read = |encoding: Encoding| {
        let (content, is_malformed) = encoding.decode(bytes);
        (encoding, Text::new(name, plain_text(&content)), is_malformed)
    };
    let first = read(marked.or(asked).or_else(|| odd.map(guess)).unwrap_or(Encoding::UTF8));
    // A directive that could be found is in ASCII, so it cannot rightly name UTF-16.
    let named = |name: &str| Encoding::named(name).filter(|it| marked.is_some() || it.decode(b":-").0 == ":-");
    let declared = syntax::encoding_directives(&first.1.content).find_map(|(name, _)| named(&name));
    let (encoding, text, is_malformed) = declared.filter(|&it| marked.is_none() && it != first.0).map_or(first, read);

    let (title, mut remarks) = (encoding.title(), Vec::new());
    if text.content.contains('\0') {
        return (text, remarks);
    }
    if let Some(odd) = odd.filter(|_| marked.or(asked).or(declared).is_none()) {
        let note = Diagnostic::new(Severity::Note, format!("{name} is not UTF-8, so it is read as {title}"));
        let at = plain_text(&encoding.decode(&bytes[..odd]).0).len();
        let note = at_character(note, &text, at, format!("the byte 0x{:02X}", bytes[odd]));
        remarks.push(note.help("if this is wrong, save the file as UTF-8, or start it with `:- encoding(Name).`"));
    }
    if let Some(at) = text.content.find(char::REPLACEMENT_CHARACTER).filter(|_| is_malformed) {
        let warning = Diagnostic::warning(format!("{name} is read as {title}, but some of its bytes are not"));
        remarks.push(at_character(warning, &text, at, "no character").help("retype it, and save the file as UTF-8"));
    }
    for (other, span) in syntax::encoding_directives(&text.content).take(2) {
        let message = match Encoding::named(&other) {
            None => format!("there is no encoding `{other}`"),
            Some(other) if other != encoding => format!("this file cannot also be {}", other.title()),
            Some(_) => continue,
        };
        remarks.push(Diagnostic::warning(message).at(&text, span, "").note(format!("the file is read as {title}")));
    }
    if let Some((span, letters)) = syntax::first_ligature(&text.content) {
        let warning = Diagnostic::warning(format!("`{}` is a ligature", &text.content[span.clone()]));
        let warning = warning.at(&text, span, format!("one character, not the letters `{letters}`"));
        remarks.push(warning.help("text that is copied from a PDF often has these: type each such name again"));
    }
    (text, remarks)
}

fn at_character(diagnostic: Diagnostic, text: &Text, at: usize, label: impl Into<String>) -> Diagnostic {
    let length = text.content.get(at..).and_then(|rest| rest.chars().next()).map_or(0, char::len_utf8);
    diagnostic.at(text, at..at + length, label)
}

/// Says so if a file with a `clause` that cannot be read is not plain text at all.
pub fn not_plain_text(text: &Text, clause: &str) -> Option<Diagnostic> {
    if let Some((_, format)) = DOCUMENTS.iter().find(|(start, _)| text.content.starts_with(start)) {
        let error = Diagnostic::error(format!("{} is saved as {format}, not as plain text", text.name));
        return Some(error.help("save it as plain text; in TextEdit, first choose Format > Make Plain Text"));
    }
    clause.contains('\0').then(|| {
        Diagnostic::error(format!("{} is not a text file", text.name))
            .note("it has zero bytes, as a Word document does, or UTF-16 that lacks its byte order mark")
            .help("save it as plain text, in UTF-8")
    })
}
