//! Things that are not there: predicates, files and libraries, and what may have been meant.

use super::source_clause::SourceClause;
use super::{ErrorReport, Omissions, calls, translated};
use crate::arithmetic::Evaluator;
use crate::builtins::predicates::indicated;
use crate::database::{Definition, ModuleKind, PredId};
use crate::help::{self, toolkit};
use crate::machine::Machine;
use crate::source::library::{self, Library};
use crate::source::words::{self, indicator, listed, plain_indicator};
use crate::source::{Diagnostic, SourceSpan, exports, files};
use crate::syntax::{atom_text, ligature_in};
use crate::term::{Atom, Cell, Functor};

/// Libraries that courses use and that we lack, each with the names that give it away.
const LACKING: [(&str, &str); 2] =
    [("clpr", "{} maximize minimize"), ("thread", "thread_create thread_join concurrent_maplist")];

/// Words from other languages, and what to write here.
const FOREIGN: [(&str, &str); 10] = [
    (
        "fd_domain fd_labeling fd_all_different",
        "this is GNU Prolog's: see in/2, label/1 and the rest of library(clpfd)",
    ),
    ("exit quit", "to leave, type `halt.`"),
    ("println writeline", "to print a term and end the line, use writeln/1"),
    ("printf", "to print with a template, use format/2"),
    ("get_dict put_dict del_dict dict_pairs dict_create is_dict", "dicts are not supported: use library(assoc)"),
    ("load", "to load a file, use consult/1"),
    ("readint readreal readchar", "to read a term, use read/1"),
    ("if", "a choice is written `( Condition -> Then ; Else )`"),
    ("and", "goals are joined by a comma"),
    ("or", "alternatives are joined by `;`"),
];

/// Explains the call of a predicate that does not exist. The clause's goal is that call.
pub fn unknown_predicate(m: &mut Machine, module: Atom, functor: Functor, clause: Option<&SourceClause>) -> Diagnostic {
    let name = m.heap.atoms.shared_text(functor.name());
    let is_clause = matches!((&*name, functor.arity()), (":-" | "-->", 2));
    let is_nonterminal = clause.is_some_and(|clause| clause.calls_nonterminal(m, functor));
    let mut error = match (&*name, functor.arity()) {
        _ if is_nonterminal => Diagnostic::error(format!("unknown nonterminal {}", nonterminal(m, functor))),
        _ if is_clause => Diagnostic::error("a rule cannot be run as a goal"),
        (":-" | "?-", 1) => Diagnostic::error(format!("a goal does not start with `{name}`")),
        _ => Diagnostic::error(format!("unknown predicate {}", indicator(m, functor))),
    };
    if let Some(clause) = clause {
        let caller =
            clause.pred.map(|pred| m.db[pred].functor).filter(|it| !m.state::<Library>().generated.contains(it));
        let shown = if clause.is_grammar_rule { nonterminal } else { indicator };
        let caller = caller.map(|caller| format!("called in this clause of {}", shown(m, caller)));
        error = clause.mark(error, clause.goal.1.clone(), caller.unwrap_or_default());
    }
    let has_word = |words: &str| words.split(' ').any(|word| word == &*name);
    let is_own_name = program(m).any(|pred| m.db[pred].functor.name() == functor.name() && !is_bundled(m, pred));
    if is_clause {
        error.help("put it in a file and consult that, or type `[user].` and then the rules")
    } else if matches!(&*name, ":-" | "?-") {
        error.help(format!("leave out the `{name}`"))
    } else if let Some((span, letters)) = ligature_in(&name) {
        error.help(format!("`{}` is a ligature, which is one character: type the letters `{letters}`", &name[span]))
    } else if let Some(place) = m.state::<Omissions>().skipped.get(&*name) {
        error.on(place, "this clause was skipped").help("correct that clause, and load the file again")
    } else if clause.is_some_and(|clause| clause.is_translated() && clause.pred.is_some()) {
        translated::unknown(m, functor, error)
    } else if let Some(pred) = hidden(m, module, functor) {
        let owner = m.db[pred].module;
        let fix = if exports::is_exported(m, owner, functor) { "import it" } else { "export it" };
        let owner = m.heap.name(owner);
        error.help(format!("it is inside the module `{owner}`: {fix}, or write `{owner}:` before the goal"))
    } else if calls::is_asserted(m, functor) {
        let error = error.note("the program asserts clauses for it, but has not done so yet");
        error.help(format!("add `:- dynamic {}.` so that it fails until then", plain_indicator(m, functor)))
    } else if let Some(file) =
        library::exporter(&name, functor.arity()).filter(|file| file.needs_import && !is_nonterminal && !is_own_name)
    {
        error.help(format!(
            "it belongs to a library: first add `:- use_module(library({})).`",
            library::title(file.stem)
        ))
    } else if let Some(advice) = tool(m, module, functor, true).filter(|_| !is_nonterminal && !is_own_name) {
        error.help(advice)
    } else if let Some(error) = resembling(m, module, functor, is_nonterminal, &error) {
        error
    } else if is_nonterminal {
        error.help(format!("define it with `-->`; or, if it is a word of the input, write `[{}]`", atom_text(&name)))
    } else if let Some((library, _)) = LACKING.iter().find(|(_, names)| has_word(names)) {
        error.note(format!("it belongs to `library({library})`, which is not supported"))
    } else if let Some((_, advice)) = FOREIGN.iter().find(|(words, _)| has_word(words)) {
        error.help(*advice)
    } else if functor.arity() > 0 && Evaluator::knows(&m.heap, functor) {
        error.help(format!("`{name}` is an arithmetic function, not a goal: compute with `is`, as in `X is 1 + 2`"))
    } else if let Some(advice) = tool(m, module, functor, false) {
        error.help(advice)
    } else if clause.is_some_and(|clause| clause.pred.is_some()) {
        let declaration = plain_indicator(m, functor);
        error.help(format!("define it, or add `:- dynamic {declaration}.` if it should fail when it has no clauses"))
    } else if program(m).next().is_none() {
        error.help("no program is loaded: facts and rules go in a file, which `[name].` loads")
    } else {
        error
    }
}

/// The way to a tool that has not been imported. Unless it must be exact, its name or its arity may be a slip.
fn tool(m: &mut Machine, module: Atom, functor: Functor, is_exact: bool) -> Option<String> {
    let (kits, name, arity) = (toolkit::kits(m), m.heap.name(functor.name()), functor.arity());
    let tools = || kits.iter().flat_map(|kit| kit.tools.iter().map(move |tool| (kit, tool)));
    // A short name, such as `best`, is as likely to be a predicate of the program's that is still to be written.
    let telling = || tools().filter(|it| !is_exact && it.1.name.contains('_'));
    let near = words::nearest(name, telling().filter(|it| it.1.arity == arity).map(|it| &*it.1.name));
    let (kit, tool) = (tools().find(|it| it.1.name == name && it.1.arity == arity))
        .or_else(|| telling().find(|it| it.1.name == name))
        .or_else(|| telling().find(|it| Some(&*it.1.name) == near && it.1.arity == arity))?;
    let named = Functor::new(m.heap.atoms.intern(&tool.name), tool.arity);
    let (name, line) = (indicator(m, named), format!("`:- use_module(library({})).`", kit.name));
    m.db.visible(module, named).is_none().then(|| format!("the toolkit has {name}: to use that, first add {line}"))
}

/// A predicate as grammar rules name it.
fn nonterminal(m: &Machine, functor: Functor) -> String {
    format!("`{}//{}`", atom_text(m.heap.name(functor.name())), functor.arity().saturating_sub(2))
}

/// The predicates that the program defines.
fn program(m: &Machine) -> impl Iterator<Item = PredId> {
    let own = m.db.predicates().filter(|(_, it)| matches!(it.definition(), Definition::Static | Definition::Dynamic));
    own.filter(|(_, it)| m.db.module_kind(it.module) == ModuleKind::User).map(|(pred, _)| pred)
}

fn is_bundled(m: &Machine, pred: PredId) -> bool {
    m.db[pred].module != Atom::USER && m.db[pred].file.is_some_and(|file| files::is_bundled(m, file))
}

/// The definition that another module of the program's own has for a name.
fn hidden(m: &Machine, module: Atom, functor: Functor) -> Option<PredId> {
    program(m).find(|&pred| m.db[pred].functor == functor && m.db[pred].module != module && !is_bundled(m, pred))
}

/// Adds the predicates that have the same name, or else one that has nearly the same. The program's own come first.
fn resembling(
    m: &Machine,
    module: Atom,
    functor: Functor,
    is_nonterminal: bool,
    error: &Diagnostic,
) -> Option<Diagnostic> {
    let (name, arity) = (m.heap.name(functor.name()), functor.arity());
    let own = program(m).filter(|&pred| m.db.visible(module, m.db[pred].functor) == Some(pred));
    let own: Vec<_> =
        own.map(|it| (m.heap.name(m.db[it].functor.name()), m.db[it].functor.arity(), Some(it))).collect();
    let imports = m.db.predicates().map(|(_, it)| it).filter(|it| matches!(it.definition(), Definition::Imported(_)));
    let imports: Vec<_> =
        imports.filter(|it| it.module != Atom::SYSTEM).map(|it| m.heap.name(it.functor.name())).collect();
    let is_seen = |&(name, arity): &(&str, usize)| {
        library::exporter(name, arity).is_none_or(|file| !file.needs_import) || imports.contains(&name)
    };
    // The library's main/0 says that it is unknown itself when the program has no main/1.
    let ours = help::names(m).filter(|&it| it != (name, arity) && (!is_nonterminal || it.0 == name)).filter(is_seen);
    let ours: Vec<_> = ours.map(|(name, arity)| (name, arity, None)).collect();
    let named = |name: &str| {
        let group = if own.iter().any(|it| it.0 == name) { &own } else { &ours };
        let mut found: Vec<_> = group.iter().filter(|it| it.0 == name).copied().collect();
        found.sort_by_key(|it| (it.1.abs_diff(arity), it.1));
        Some(found).filter(|found| !found.is_empty())
    };
    // A word that is known from elsewhere is no slip for a built-in's name: `exit` does not mean `edit`.
    let is_foreign = FOREIGN.iter().flat_map(|(words, _)| words.split(' ')).any(|word| word == name);
    let fitting = own.iter().chain(ours.iter().filter(|_| !is_foreign)).filter(|it| it.1 == arity).map(|it| it.0);
    let near = || words::nearest(name, fitting).or_else(|| words::nearest(name, own.iter().map(|it| it.0)));
    let mut found = named(name).or_else(|| named(near()?))?;
    let (other, other_arity, pred) = found[0];
    found.sort_by_key(|it| it.1);
    let quoted = |name: &str, arity: usize| match arity {
        2.. if is_nonterminal => format!("`{}//{}`", atom_text(name), arity - 2),
        _ => format!("`{}/{arity}`", atom_text(name)),
    };
    let place = pred.and_then(|pred| SourceSpan::of_first(m, pred));
    let is_grammar = place.as_ref().is_some_and(|place| place.text.content[place.span.clone()].contains("-->"));
    let error = error.clone().help(if other != name {
        format!("did you mean {}?", quoted(other, other_arity))
    } else if is_grammar && !is_nonterminal && other_arity > arity {
        format!("`{name}` is a grammar rule: call it through phrase/2, with the list that it should parse")
    } else {
        let (others, verb) =
            (listed(found.iter().map(|it| quoted(name, it.1)), "and"), if found.len() == 1 { "is" } else { "are" });
        format!(
            "there {verb} {others}, but this has {}",
            words::arguments(if is_nonterminal { arity - 2 } else { arity })
        )
    });
    Some(match place.filter(|_| !error.excerpts.is_empty()) {
        Some(place) => {
            let clause = &place.text.content[place.span.clone()];
            let head = clause.lines().next()?.split(":-").next()?.trim_end();
            error.at(
                &place.text,
                place.span.start..place.span.start + head.len(),
                format!("{} is defined here", quoted(other, other_arity)),
            )
        }
        None => error,
    })
}

pub fn undefined_export(m: &mut Machine, module: Atom, functor: Functor, place: &SourceSpan) -> Diagnostic {
    let error = Diagnostic::error(format!("the module exports {}, but does not define it", indicator(m, functor)));
    let export = SourceClause::read(m, &place.text, place.span.start).and_then(|clause| {
        let is_export = |cell| indicated(m, module, cell).is_ok_and(|it| it.1 == functor);
        clause.parts(m, &clause.body).into_iter().find(|part| is_export(part.0))
    });
    let error = error.at(&place.text, export.map_or(place.span.clone(), |part| part.1), "");
    resembling(m, module, functor, false, &error).unwrap_or(error)
}

/// What a ball says is not supported, if it says that.
pub fn unsupported(m: &Machine, ball: Cell) -> Option<String> {
    let [kind, what] = m.heap.unpack_named(m.heap.unpack::<2>(ball, Atom::ERROR)?[0], "existence_error")?;
    let is_library = m.heap.unpack_named::<1>(what, "library").is_some();
    (is_library || m.heap.expect_name(kind).ok()? == "feature").then(|| words::plain_term(m, what))
}

pub(super) fn unknown_source(m: &mut Machine, report: &ErrorReport, spec: Cell) -> Diagnostic {
    if let Some([name]) = m.heap.unpack_named(spec, "library") {
        let (name, error) =
            (words::plain_term(m, name), report.error(format!("{} is not supported", words::term(m, spec)), ""));
        // `clpb` is another solver, and no slip for `clpz`.
        if files::program_named(m, &name).is_some() {
            return error.help(format!("`{name}` is a bundled program: load it with `:- ensure_loaded({name}).`"));
        }
        let mut names: Vec<&str> = library::provided().filter(|&other| other != "clpz").collect();
        names.extend(toolkit::names(m));
        return match words::nearest(&name, names) {
            Some(near) => error.help(format!("did you mean `library({near})`?")),
            None => error.note("its predicates are missing"),
        };
    }
    if let Some(alias) = m.heap.functor(spec).filter(|it| it.arity() == 1).map(|it| m.heap.name(it.name())) {
        let help = format!("it is looked for in each Folder for which `file_search_path({alias}, Folder)` holds");
        return report.error(format!("cannot find the file {}", words::term(m, spec)), "").help(help);
    }
    let Ok(name) = files::spelling(m, spec) else {
        let error = report.error(format!("{} is not the name of a file", words::term(m, spec)), "");
        return error.help("put the name in quotes, as in `'my file.pl'`");
    };
    if name.contains(char::is_control) {
        let error = report.error(format!("cannot find the file {}", words::term(m, spec)), "");
        return error.help("in quotes, `\\` starts an escape such as `\\t`: between folders write `/` or `\\\\`");
    }
    if files::is_folder(m, &name) {
        let error = report.error(format!("`{}` is a folder, not a file", words::shortened(&name)), "");
        return error.help("name the Prolog files that are in it");
    }
    let error = report.error(format!("cannot find the file `{}`", words::shortened(&name)), "");
    let neighbours = files::neighbours(m, &name);
    let bare = |name: &str| {
        let endings = [".txt", ".rtf", ".pl", ".pro"];
        endings.iter().fold(&*name.to_lowercase(), |name, ending| name.strip_suffix(ending).unwrap_or(name)).to_owned()
    };
    let stems: Vec<String> = neighbours.iter().map(|other| bare(other)).collect();
    let wanted = bare(&name);
    let same = stems.iter().map(String::as_str).find(|stem| *stem == wanted);
    let near = same.or_else(|| words::nearest(&wanted, stems.iter().map(String::as_str)));
    let near = near.and_then(|near| stems.iter().position(|stem| stem == near)).map(|position| &neighbours[position]);
    match near.filter(|near| **near != name) {
        Some(near) => error.help(format!("did you mean `{near}`?")),
        None if neighbours.contains(&name) => error
            .note("a bundled program has that name, but here it may not stand in for a file of yours")
            .help(format!("check the folder that Prolog was started in; for the bundled one, write `{wanted}`")),
        None => error.help("check the name, and the folder that Prolog was started in"),
    }
}
