//! What must hold of the readers, the writer and format/2 for any bytes. The targets in .ci/fuzz call these too.

use std::time::Duration;

use hornlet_engine::{Engine, Error, MemoryFiles, Severity, Term};

/// An engine with no files and no output, which is in the standard's mode for half of all inputs.
fn engine(data: &[u8]) -> Engine {
    let builder = Engine::builder().iso(data.len() % 2 == 1).memory_limit(16 << 20);
    builder.inference_limit(100_000).time_limit(Duration::from_secs(10)).build()
}

fn holds(engine: &mut Engine, goal: &str, input: Term) {
    let outcome = engine.query(goal).and_then(|query| query.bind("Input", input.clone())?.succeeds());
    assert_eq!(outcome, Ok(true), "{goal}\nwith Input = {input}");
}

/// Any text can be read to its end with no error but syntax errors, and can be loaded.
pub fn reader(data: &[u8]) {
    let (mut engine, text) = (engine(data), String::from_utf8_lossy(data));
    let goal = "open_string(Input, S), repeat, catch(read(S, T), error(syntax_error(_), _), fail), T == end_of_file";
    holds(&mut engine, goal, Term::string(&text));
    let loaded = engine.consult_text("any.pl", &text);
    assert!(!matches!(loaded, Err(Error::Panic(_))), "{loaded:?}\nfrom {text:?}");
}

/// Any program in Turbo Prolog can be loaded, and asked its last line. What it is translated to loads with no error.
pub fn turbo(data: &[u8]) {
    let (files, text) = (MemoryFiles::new(1 << 20), String::from_utf8_lossy(data));
    files.write("any.pro", format!("predicates clauses\n{text}")).unwrap();
    let engine = || {
        let builder = Engine::builder().file_system(files.clone()).allow_files(true).memory_limit(16 << 20);
        builder.inference_limit(100_000).time_limit(Duration::from_secs(10)).build()
    };
    let mut original = engine();
    let loaded = original.consult("any.pro").map(drop);
    let asked = original.query_in_dialect(text.lines().last().unwrap_or("")).and_then(|query| query.succeeds());
    assert!(![loaded.err(), asked.err()].iter().any(|it| matches!(it, Some(Error::Panic(_)))), "from {text:?}");
    if let Some(translation) = engine().translate("any.pro").unwrap() {
        files.write("any.pl", &translation).unwrap();
        let mut errors = engine().check(["any.pl"]).unwrap();
        errors.retain(|it| it.severity == Severity::Error && !it.message.starts_with("unknown predicate"));
        assert!(errors.is_empty(), "{errors:?}\nin {translation}\nfrom {text:?}");
    }
}

/// Any term reads back from its quoted text, with or without operators, and can be laid out as a clause.
pub fn writer(data: &[u8]) {
    let goal = "op(200, yf, post), op(500, xfy, right), op(500, fy, pre),
        forall(member(Ignore, [true, false]),
               (   format(string(Text), '~W', [Input, [quoted(true), ignore_ops(Ignore)]]),
                   term_string(Copy, Text, [double_quotes(string)]),
                   Copy =@= Input
               )),
        portray_clause(Input)";
    holds(&mut engine(data), goal, Term::list(terms(data)));
    holds(&mut engine(data), "portray_clause(Input)", terms(data).pop().unwrap_or(Term::atom("a")));
}

/// Any template and arguments give text, failure or a standard error. A zero byte ends the template.
pub fn format(data: &[u8]) {
    let (template, arguments) = data.split_at(data.iter().position(|&byte| byte == 0).unwrap_or(data.len()));
    let input = Term::compound("-", [Term::string(&String::from_utf8_lossy(template)), Term::list(terms(arguments))]);
    let goal = "Input = Template-Arguments, ignore(catch(format(string(_), Template, Arguments), error(_, _), true))";
    holds(&mut engine(data), goal, input);
}

/// Runs the bytes as a program for a stack machine that builds terms.
fn terms(data: &[u8]) -> Vec<Term> {
    const NAMES: [&str; 32] = [
        "a", "A", "", "[]", "{}", ".", ",", "|", ";", "->", "!", "-", "+", "*", "^", "=", ":-", ":", "\\+", "$", "is",
        "dynamic", "/*", "'", "é", "→", "pre", "post", "right", "findall", "$VAR", "~w",
    ];
    let (mut stack, mut bytes) = (Vec::new(), data.iter().copied().take(512));
    while let Some(byte) = bytes.next() {
        let (name, small) = (NAMES[usize::from(byte % 32)], i64::from(byte % 32) - 8);
        let mut take = |count| -> Vec<u8> { bytes.by_ref().take(count).collect() };
        let term = match (byte / 32, byte % 8) {
            (0 | 1, _) => Term::atom(name),
            (2, _) => small.into(),
            (3, 0) => Term::atom(&String::from_utf8_lossy(&take(3))),
            (3, 1) => Term::string(&String::from_utf8_lossy(&take(3))),
            (3, 2) => i64::from_le_bytes(take(8).try_into().unwrap_or_default()).into(),
            (3, 3) => {
                let float = f64::from_le_bytes(take(8).try_into().unwrap_or_default());
                if float.is_finite() { float } else { 0.5 }.into()
            }
            (3, number) => Term::variable(&format!("V{number}")),
            (kind, _) => {
                let arity = [1, 2, 2, 3][usize::from(kind - 4)];
                let arguments = stack.split_off(stack.len().saturating_sub(arity));
                if arguments.is_empty() { Term::atom(name) } else { Term::compound(name, arguments) }
            }
        };
        stack.push(term);
    }
    stack
}
