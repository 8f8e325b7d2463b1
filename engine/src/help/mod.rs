//! help/1, apropos/1, completion and the reference page, all from the one declaration of each predicate: its row in a
//! table of built-ins, or its `%!` comment.

mod descriptions;
pub mod toolkit;
mod topics;

use std::fmt::Write;

pub use descriptions::{Description, describe_library, describe_program};

use crate::builtins::predicates::is_protected;
use crate::builtins::streams::print;
use crate::builtins::{arity_in, builtins};
use crate::database::Definition;
use crate::machine::Machine;
use crate::source::library::{self, EXPORTS, FILES};
use crate::term::{Atom, Cell, Functor, Result};
use toolkit::Kit;
use topics::{apropos, help, how_to_load, introduce};

builtins! {
    "version is det", "Prints the name and version of this Prolog.",
        |m, []| print(m, concat!("Hornlet ", env!("CARGO_PKG_VERSION"), "\n"));
    "help is det", "Says how to find things out.", introduce;
    "help(+Topic) is det",
        "Describes the predicates that have a name, the one that is Name/Arity, or those of a library.", help;
    "apropos(+Word) is det", "Lists the predicates whose name or description has Word in it.", apropos;
    "$reference", "Prints docs/reference.md.", reference;
}

/// The predicates that the compiler and the machine know by themselves.
const CONTROL: &str = "
%!  true is det.
%   Succeeds.
%!  ! is det.
%   The cut. It commits to this clause, and to the choices made since the clause was entered.
%!  ,(:First, :Second) is nondet.
%   Written `First, Second`. Both goals succeed.
%!  ;(:Either, :Or) is nondet.
%   Written `Either ; Or`. One goal succeeds, or the other.
%!  ->(:Condition, :Then) is nondet.
%   Written `( Condition -> Then ; Else )`. Runs Then for the first solution of Condition, or Else if it has none.
%!  *->(:Condition, :Then) is nondet.
%   Like `->`, but runs Then for every solution of Condition.
%!  \\+(:Goal) is semidet.
%   Goal has no solution. It binds nothing.
%!  :(+Module, :Goal) is nondet.
%   Written `Module:Goal`. Runs Goal in Module.
%!  call(:Goal) is nondet.
%   Runs Goal. A cut inside it cuts only Goal.
%!  call(:Closure, ?Argument) is nondet.
%   Runs Closure with Argument added to its own. call/3 and beyond add more.
%!  catch(:Goal, ?Catcher, :Recovery) is nondet.
%   Runs Goal. If that throws a ball which unifies with Catcher, it is undone and Recovery runs instead.
";

/// Where a predicate is defined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home<'t> {
    BuiltIn,
    Library(&'t str),
    Toolkit(&'t str),
    Program(&'t str),
}

impl Home<'_> {
    fn text(self) -> String {
        match self {
            Home::BuiltIn => "built-in".into(),
            Home::Library(stem) => format!("library({})", library::title(stem)),
            Home::Toolkit(name) => format!("library({name})"),
            Home::Program(file) => file.into(),
        }
    }
}

/// A predicate's declaration.
#[derive(Clone)]
pub struct Doc<'t> {
    name: &'t str,
    arity: usize,
    /// As in `append(?List1, ?List2, ?Both) is nondet`.
    pub modes: &'t str,
    help: String,
    home: Home<'t>,
}

impl<'t> Doc<'t> {
    fn new(modes: &'t str, help: String, home: Home<'t>) -> Doc<'t> {
        let mut doc = Doc { name: "", arity: 0, modes, help, home };
        let head = doc.head();
        let plain = head.strip_suffix("//").unwrap_or(head);
        doc.name = plain.split('(').next().unwrap_or(plain).trim_matches('\'');
        doc.arity = arity_in(plain) + head.len() - plain.len();
        doc
    }

    /// The modes without the determinism.
    pub fn head(&self) -> &'t str {
        self.modes.rsplit_once(" is ").map_or(self.modes, |(head, _)| head)
    }

    /// The positions of the arguments that must be given.
    pub fn inputs(&self) -> Vec<usize> {
        let args = self.head().split_once('(').map_or("", |(_, args)| args).split(", ").take(self.arity);
        args.enumerate().filter(|(_, arg)| arg.starts_with(['+', ':'])).map(|(position, _)| position).collect()
    }
}

/// The declarations in a Prolog text. Several `%!` lines in a row share the help that follows them.
fn documented<'t>(text: &'t str, home: Home<'t>) -> Vec<Doc<'t>> {
    let (mut docs, mut lines) = (Vec::new(), text.lines().peekable());
    while lines.peek().is_some() {
        let modes: Vec<&str> = std::iter::from_fn(|| lines.next_if(|line| line.starts_with("%!"))).collect();
        let help = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("%!"))?.strip_prefix('%'));
        let help = help.map(str::trim).skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty());
        let help = help.collect::<Vec<_>>().join(" ");
        docs.extend(modes.iter().map(|line| Doc::new(line[2..].trim().trim_end_matches('.'), help.clone(), home)));
    }
    docs
}

fn exported(file: &'static library::File) -> impl Iterator<Item = Doc<'static>> {
    let home = if file.is_system { Home::BuiltIn } else { Home::Library(file.stem) };
    let is_exported = |doc: &Doc| library::exporter(doc.name, doc.arity).is_some_and(|it| it.stem == file.stem);
    documented(file.text, home).into_iter().filter(is_exported)
}

fn native(m: &Machine) -> impl Iterator<Item = Doc<'static>> {
    let rows = library::builtins(m).map(|builtin| Doc::new(builtin.modes, builtin.help.into(), Home::BuiltIn));
    rows.chain(documented(CONTROL, Home::BuiltIn))
}

/// Every public predicate's declaration, by name.
fn docs(m: &Machine) -> Vec<Doc<'static>> {
    let mut all: Vec<_> = native(m).chain(FILES.iter().flat_map(exported)).collect();
    all.retain(|doc| !doc.name.starts_with('$'));
    all.sort_by_key(|doc| (doc.name, doc.arity));
    all
}

/// The same, followed by the toolkit's, in the order of its export lists.
fn docs_with<'t>(m: &Machine, kits: &'t [Kit]) -> Vec<Doc<'t>> {
    let tools = kits.iter().flat_map(|kit| kit.tools.iter().map(|tool| (Home::Toolkit(&kit.name), tool)));
    let declared = tools.map(|(home, tool)| {
        let found = documented(&tool.text.content, home)
            .into_iter()
            .find(|it| (it.name, it.arity) == (&*tool.name, tool.arity));
        found.unwrap_or_else(|| Doc { arity: tool.arity, ..Doc::new(&tool.name, String::new(), home) })
    });
    let mut all: Vec<Doc<'t>> = docs(m);
    all.extend(declared);
    all
}

/// The declaration of a built-in or a library predicate.
pub fn doc(m: &Machine, functor: Functor) -> Option<Doc<'static>> {
    let (name, arity) = (m.heap.name(functor.name()), functor.arity());
    let in_prolog = library::exporter(name, arity).into_iter().flat_map(exported);
    in_prolog.chain(native(m)).find(|doc| (doc.name, doc.arity) == (name, arity))
}

/// The name and arity of every public built-in and library predicate.
pub fn names(m: &Machine) -> impl Iterator<Item = (&'static str, usize)> {
    let all = native(m).map(|doc| (doc.name, doc.arity)).chain(EXPORTS.iter().map(|it| (it.0, it.1)));
    all.filter(|(name, _)| !name.starts_with('$'))
}

/// The names that a query can call, in order.
pub fn completions(m: &mut Machine) -> Vec<String> {
    let own = m.db.predicates().filter(|(_, it)| it.module == Atom::USER && it.definition() != Definition::None);
    let own = own.map(|(_, it)| m.heap.name(it.functor.name()));
    let mut all: Vec<String> = own.chain(names(m).map(|(name, _)| name)).map(String::from).collect();
    all.retain(|name| name.starts_with(char::is_alphabetic));
    all.sort();
    all.dedup();
    all
}

const PREFACE: &str = "\
# Reference

Every predicate here can be called with no import, except those of library(clpfd) and library(clp/bounds), which count
as built-ins do, and those of the toolkit, which come last. `help(Name)` shows the same lines. This page is made from the
declarations in the source, by `RECORD=1 cargo test --test main reference`.

A **built-in** counts one inference, plus the goals that it is given to run. A **library** predicate is Prolog like any
other: each goal in its source counts, and `listing/1` shows it. A program may define any of these names for itself,
except the control constructs and the built-ins marked †.

| Mark | Argument | Word | Solutions |
|---|---|---|---|
| `+` | must be given | det | one |
| `-` | is a result | semidet | none or one |
| `?` | may be either | nondet | any number |
| `@` | is only looked at | multi | one or more |
| `:` | is a goal, or names a predicate | failure, erroneous | none |
";

fn reference(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    let kits = toolkit::kits(m);
    let (mut all, mut out) = (docs_with(m, &kits), String::from(PREFACE));
    all.sort_by_key(|doc| doc.home);
    for group in all.chunk_by(|a, b| a.home == b.home) {
        let _ = match group[0].home {
            Home::Library(stem) => write!(out, "\n## library({})\n", library::title(stem)),
            Home::Toolkit(name) => write!(out, "\n## The toolkit: library({name})\n\n{}\n", how_to_load(name)),
            _ => write!(out, "\n## Built-ins\n"),
        };
        out.push_str("\n| Predicate | Meaning |\n|---|---|\n");
        for Doc { name, arity, modes, help, .. } in group {
            let mark = if is_protected(name, *arity) { " †" } else { "" };
            let _ = writeln!(out, "| `{}`{mark} | {} |", modes.replace('|', "\\|"), help.replace('|', "\\|"));
        }
    }
    print(m, &out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_public_predicate_is_declared_once_with_modes_and_help() {
        let m = crate::Engine::new().machine;
        let (mut names, docs) = (names(&m).collect::<Vec<_>>(), docs(&m));
        names.sort_unstable();
        let count = |name: &(&str, usize)| docs.iter().filter(|doc| (doc.name, doc.arity) == *name).count();
        names.retain(|name| count(name) != 1);
        assert_eq!(names, [], "these have no declaration, or several");
        let is_whole = |doc: &&Doc| doc.modes.contains(" is ") && !doc.help.is_empty();
        let partial: Vec<&str> = docs.iter().filter(|doc| !is_whole(doc)).map(|doc| doc.modes).collect();
        assert_eq!(partial, [""; 0], "these lack their determinism or their help");
    }
}
