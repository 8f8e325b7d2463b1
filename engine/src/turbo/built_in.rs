//! Translating calls of the dialect's built-in predicates.

use super::Mistake;
use super::domains::{Domain, Key};
use super::goals::{Translator, chain, node};
use super::parser::{Form, Parsed, Tree};
use super::values::list;
use crate::source::translation::{Node, Shape, built_ins};
use crate::syntax::Span;

/// These are about the screen, the speaker and the pace of the program, and do nothing.
const IDLE: &str = "makewindow/8 makewindow/11 clearwindow/0 removewindow/0 removewindow/2 shiftwindow/1 gotowindow/1 \
    existwindow/1 resizewindow/0 resizewindow/4 framewindow/1 framewindow/4 colorsetup/1 window_attr/1 attribute/1 \
    field_attr/4 scr_attr/3 scr_char/3 cursor/2 cursorform/2 scroll/2 textmode/2 text/0 sound/2 beep/0 trace/1 \
    randominit/1 flush/1 filemode/2 storage/3 storage/0 keypressed/0 sleep/1 break/1 snowcheck/1";

/// These have no counterpart, but the rest of a program that calls one may be of use.
const ABSENT: &str = "edit/2 edit/13 editmsg/8 dir/3 dir/6 disk/1 unreadchar/1 getbacktrack/1 cutbacktrack/1";

/// What a goal cannot call while nobody is there.
const ATTENDED: &str = "readln readint readreal readchar readterm inkey eof exit save consult file_str openread \
    openwrite openappend openmodify existfile deletefile renamefile";

const DRAWING: &str = "graphics/3 initgraph/5 dot/3 line/4 line/5 forward/1 back/1 right/1 left/1 pendown/0 penup/0 \
    pencolor/1 penpos/3 putpixel/3 circle/3";
const HARDWARE: &str = "bios/3 bios/4 membyte/3 memword/3 port_byte/2 ptr_dword/3";
const WINDOWED: [&str; 6] = ["vpi_", "win_", "dlg_", "dialog_", "lbox_", "toolbar_"];

fn is_among(table: &str, (name, arity): &Key) -> bool {
    table.split(' ').any(|it| it.split_once('/').is_some_and(|it| it.0 == name && it.1.parse() == Ok(*arity)))
}

fn signature(key: &Key) -> Option<[&'static str; 3]> {
    built_ins().find(|[name, letters, _]| *name == key.0 && letters.len() == key.1)
}

/// Whether a fact of this name is more likely a goal that a stray full stop has cut off.
pub fn is_only_a_goal(key: &Key) -> bool {
    signature(key).is_some()
        || is_among(IDLE, key)
        || matches!(&*key.0, "write" | "writef" | "not" | "retract" | "assert" | "asserta" | "assertz")
}

/// Why a program that calls a predicate, and does not define it, cannot be run.
pub fn obstacle(key: &Key) -> Option<&'static str> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| key.0.starts_with(prefix));
    let obstacles = [
        (is_windowed(&key.0), "windowed programs of Visual Prolog are not supported"),
        (is_among(DRAWING, key), "Turbo Prolog's graphics are not supported"),
        (starts(&["db_", "chain_", "bt_"]), "Turbo Prolog's external databases are not supported"),
        (is_among(HARDWARE, key), "access to memory, ports and the BIOS is not supported"),
    ];
    obstacles.into_iter().find(|it| it.0).map(|it| it.1)
}

pub fn is_windowed(name: &str) -> bool {
    WINDOWED.iter().any(|prefix| name.starts_with(prefix))
}

impl Translator<'_> {
    /// The goals that a call stands for, if it is of a built-in.
    pub fn built_in(&mut self, key: &Key, tree: &Tree) -> Parsed<Option<Vec<Node>>> {
        let (name, span) = (key.0.as_str(), &tree.span);
        self.uses.writes |= matches!(name, "write" | "writef");
        self.uses.needs_user |= ATTENDED.split(' ').any(|it| it == name);
        let goal = match (name, &tree.parts[..]) {
            _ if self.is_query && is_meant_for_hornlet(name, &tree.parts) => return Ok(None),
            ("write", args) => return args.iter().map(|arg| self.write(arg, span)).collect::<Parsed<_>>().map(Some),
            ("writef", [template, args @ ..]) => {
                let args = [self.term(template, &Domain::Text)?, self.printables(args, span)?];
                self.support("write_formatted", args, span)
            }
            ("format", [text, template, args @ ..]) => {
                let (template, args) = (self.term(template, &Domain::Text)?, self.printables(args, span)?);
                let args = [template, args, self.term(text, &Domain::Text)?];
                self.support("formatted", args, span)
            }
            ("not", [_, ..]) => {
                let goals = Tree::new(Form::And, tree.parts.clone(), span.clone())?;
                node("\\+", self.branches(&[goals])?, span)
            }
            ("findall", [template, goal, all]) => {
                let (goal, outer) = (self.body(goal)?, std::mem::take(&mut self.before));
                let element = match self.domain_of(all) {
                    Domain::List(element) => element,
                    _ => self.domain_of(template).into(),
                };
                let template = self.term(template, &element)?;
                let goals = [goal].into_iter().chain(std::mem::replace(&mut self.before, outer)).collect();
                node("findall", [template, chain(",", goals, span), self.term(all, &Domain::List(element))?], span)
            }
            ("trap", [goal, code, handler]) => {
                let (goal, code) = (self.body(goal)?, self.term(code, &Domain::Integer)?);
                let zero = self.support("zero_if_free", [list(vec![code], span)], span);
                let handler = chain(",", vec![zero, self.body(handler)?, node("fail", [], span)], span);
                node(
                    "catch",
                    [goal, node("error", [self.variable("_", span), self.variable("_", span)], span), handler],
                    span,
                )
            }
            ("assert" | "asserta" | "assertz" | "retract" | "retractall", [fact, database @ ..])
                if database.len() < 2 =>
            {
                return self.change(name, fact, database.first(), span).map(Some);
            }
            ("save" | "consult", [file, database @ ..]) if database.len() < 2 => {
                let (mut heads, mut domains) = (Vec::new(), Vec::new());
                for key in self.database(database.first(), span)? {
                    let args = self.scope.arguments(&key);
                    let head = node(&self.target.name(&key), args.iter().map(|arg| self.hint(arg, span)), span);
                    heads.push(node("-", [node(&key.0, [], span), head], span));
                    domains.extend(args);
                }
                let mut args = vec![self.term(file, &Domain::Text)?, self.in_program(list(heads, span))];
                if name == "save" {
                    args.push(list(self.functor_hints(&domains, span)?, span));
                }
                self.support(&format!("{name}_facts"), args, span)
            }
            ("readterm", [domain, term]) | ("term_str", [domain, term, _]) => {
                let domain = Domain::Named(domain.predicate().unwrap_or_default().0.into());
                let mut args = vec![self.term(term, &domain)?];
                if let Some(text) = tree.parts.get(2) {
                    args = vec![self.printable(args.remove(0), &domain)?, self.term(text, &Domain::Text)?];
                }
                self.support(name, args, span)
            }
            ("errorexit", []) => self.support(name, [node("error", [], span)], span),
            ("upper_lower", [upper, lower]) => {
                let domain =
                    Some(self.domain_of(upper)).filter(|it| *it != Domain::Any).unwrap_or(self.domain_of(lower));
                let args = self.terms(&tree.parts, [&domain; 2])?;
                self.support(name, args, span)
            }
            (_, args) if is_among(ABSENT, key) => {
                let mistake = Mistake::warning(span.clone(), format!("`{name}/{}` is not supported", key.1));
                self.warnings.push(*mistake.label("this call fails"));
                // Its variables count as used.
                self.terms(args, std::iter::repeat(&Domain::Any)).map(|_| node("fail", [], span))?
            }
            (_, args) if is_among(IDLE, key) => {
                let mut args = self.terms(args, std::iter::repeat(&Domain::Any))?;
                args.retain(|arg| matches!(arg.shape, Shape::Variable(_)));
                return Ok(Some(Vec::from_iter(
                    (!args.is_empty()).then(|| self.support("zero_if_free", [list(args, span)], span)),
                )));
            }
            (_, args) => {
                let Some([_, letters, other]) = signature(key) else { return Ok(None) };
                let domain = |letter| match letter {
                    'i' => &Domain::Integer,
                    'r' => &Domain::Real,
                    'c' => &Domain::Char,
                    't' => &Domain::Text,
                    _ => &Domain::Any,
                };
                let args = self.terms(args, letters.chars().map(domain))?;
                match other.strip_prefix('@').or(other.is_empty().then_some(name)) {
                    Some(name) => self.support(name, args, span),
                    None => node(other, args, span),
                }
            }
        };
        Ok(Some(vec![goal]))
    }

    fn write(&mut self, tree: &Tree, span: &Span) -> Parsed<Node> {
        let (domain, value) = (self.domain_of(tree), self.term(tree, &Domain::Any)?);
        Ok(match self.prints_plainly(&domain, span)? {
            true => node("write", [value], span),
            false => self.support("write_value", [self.printable(value, &domain)?], span),
        })
    }

    fn printables(&mut self, trees: &[Tree], span: &Span) -> Parsed<Node> {
        let printable =
            |tree| self.term(tree, &Domain::Any).and_then(|value| self.printable(value, &self.domain_of(tree)));
        Ok(list(trees.iter().map(printable).collect::<Parsed<_>>()?, span))
    }

    /// The predicates of the database that a tree names, or else of the unnamed one, in the order of their declarations.
    fn database(&self, name: Option<&Tree>, span: &Span) -> Parsed<Vec<Key>> {
        let name =
            name.and_then(Tree::predicate).map(|key| key.0).filter(|name| name != "dbasedom").unwrap_or_default();
        let mut own: Vec<_> = self.scope.predicates.iter().filter(|it| it.1.database.as_ref() == Some(&name)).collect();
        own.sort_by_key(|it| it.1.position);
        own.into_iter().map(|(key, _)| self.scope.copy(1 + key.1, span).map(|()| key.clone())).collect()
    }

    /// The goals that assert or retract a fact.
    fn change(&mut self, name: &str, fact: &Tree, database: Option<&Tree>, span: &Span) -> Parsed<Vec<Node>> {
        let name = if name == "assert" { "assertz" } else { name };
        let (scope, target, blank) = (self.scope, self.target, self.variable("_", span));
        let any = |key: &Key| node(&target.name(key), vec![blank.clone(); key.1], span);
        let key = fact
            .predicate()
            .filter(|key| matches!(fact.form, Form::Name(_)) || self.scope.predicates.contains_key(key));
        let Some(key) = key else {
            let fact = self.term(fact, &Domain::Any)?;
            if name.starts_with("assert") {
                return Ok(vec![node(name, [fact], span)]);
            }
            // A free variable stands for a fact of any predicate of the database.
            let keys = self.database(database, span)?;
            let heads = keys.iter().filter(|&key| !scope.predicates[key].is_single).map(any).collect();
            return Ok(vec![self.support(&format!("{name}_among"), [fact, self.in_program(list(heads, span))], span)]);
        };
        let is_replaced = name.starts_with("assert") && self.scope.predicates.get(&key).is_some_and(|it| it.is_single);
        let mut goals = Vec::from_iter(is_replaced.then(|| node("retractall", [any(&key)], span)));
        goals.push(node(name, [self.own(&key, fact)?], span));
        self.uses.changed.push(key);
        Ok(goals)
    }
}

/// Whether a query that calls a name which the dialect and Hornlet both have means Hornlet's predicate.
fn is_meant_for_hornlet(name: &str, args: &[Tree]) -> bool {
    let Some(first) = args.first() else { return false };
    match (name, &first.form) {
        ("consult", Form::Text(file)) => [".pro", ".pl"].iter().any(|ending| file.to_lowercase().ends_with(ending)),
        ("consult", Form::Name(_) | Form::List) | ("format", Form::Text(_) | Form::Name(_)) => true,
        ("trace", Form::Name(switch)) => switch != "on" && switch != "off",
        ("trace" | "sleep", _) => true,
        _ => false,
    }
}
