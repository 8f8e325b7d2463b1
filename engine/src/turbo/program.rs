//! Translating a whole program: its files, what is wrong with them, and how its goal is run.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::domains::{Key, Scope};
use super::goals::{Target, Translator, Uses, chain, node};
use super::sections::{Item, Sections, last_rule, stray_full_stop};
use super::{BYTES_PER_BYTE, Mistake, Queries, built_in, recognise, token};
use crate::machine::Machine;
use crate::source::translation::{Shape, Translated};
use crate::source::{Text, files, words};
use crate::syntax::Span;
use crate::term::{Atom, Result};

/// One of a program's clauses.
pub struct Clause {
    pub part: usize,
    pub translated: Arc<Translated>,
    /// Its predicate, by the name that it has here.
    pub key: Key,
}

#[derive(Default)]
pub struct Program {
    /// The main file, and those that it includes.
    pub parts: Vec<(Atom, Text)>,
    /// In the order of the source, but with the goal's last.
    pub clauses: Vec<Clause>,
    /// The predicates whose facts can change, and the others that have no clauses.
    pub dynamic: Vec<Key>,
    pub empty: Vec<Key>,
    /// What is to be run after loading, if there is a goal.
    pub start: Option<Translated>,
    /// Whether that could read, use a file or exit.
    pub needs_user: bool,
    /// In order, each with its part.
    pub mistakes: Vec<(usize, Box<Mistake>)>,
    /// The names that the clauses which were left out may have defined.
    pub skipped: Vec<(String, usize, Span)>,
    /// The included files that could not be opened.
    pub missing: Vec<String>,
    /// Whether it cannot be run at all. Its one mistake then says why.
    pub is_refused: bool,
    pub(super) comments: Vec<Vec<Span>>,
    pub(super) scope: Scope,
    pub(super) target: Target,
}

impl Program {
    /// Translates a file that has been read. `target` is told the program's predicates.
    pub fn new(m: &mut Machine, file: Atom, target: impl FnOnce(&Machine, Vec<&Key>) -> Target) -> Result<Program> {
        let text = files::file_mut(m, file).text.clone();
        m.heap.afford(text.content.len() * BYTES_PER_BYTE)?;
        let (mut sections, mut names) = (Sections::default(), vec![file]);
        sections.read(text.clone(), &mut |name, part| {
            let (file, text) = included(m, name, names[part])?;
            names.extend((!names.contains(&file)).then_some(file));
            Some(text)
        });
        declare_heads(&mut sections);
        let Sections { parts, scope, items, mistakes, comments, skipped, missing, is_visual, is_quiet, .. } = sections;
        let (parts, target) = (names.into_iter().zip(parts).collect(), target(m, scope.predicates.keys().collect()));
        let mut program = Program { parts, mistakes, skipped, missing, comments, scope, target, ..Program::default() };
        let refusal = program.translate(m, &items, is_visual, is_quiet)?;
        let windows = || windowed_call(&program.scope, &text.content);
        if let Some(refusal) = recognise::later_version(&text.content).or_else(windows).map(|it| (0, it)).or(refusal) {
            (program.mistakes, program.is_refused) = (vec![refusal], true);
        }
        program.mistakes.sort_by_key(|(part, mistake)| (*part, mistake.span.start));
        Ok(program)
    }

    /// Has queries read by this program's declarations.
    pub fn enter(self, m: &mut Machine) {
        m.state::<Queries>().0 = Some((self.scope, self.target));
    }

    /// The program's predicates that have had to take another name.
    pub fn renamed(&self) -> Vec<String> {
        let renamed = self.scope.predicates.keys().filter(|key| self.target.name(key) != key.0);
        renamed.map(|key| format!("`{}/{}` is called `{}`", key.0, key.1, self.target.name(key))).collect()
    }

    /// Translates the clauses and then the goal. It gives the first call that shows the program cannot be run.
    fn translate(
        &mut self,
        m: &mut Machine,
        items: &[Item],
        is_visual: bool,
        is_quiet: bool,
    ) -> Result<Option<(usize, Box<Mistake>)>> {
        let (mut uses, mut refusal) = (FxHashMap::<Key, Vec<Uses>>::default(), None);
        let has_own_goal = self.scope.predicates.keys().any(|key| key.0 == "goal");
        let goal_name = if has_own_goal { "goal_section" } else { "goal" };
        let (rules, goal): (Vec<&Item>, Vec<&Item>) = items.iter().partition(|item| item.head.is_some());
        for Item { part, head, body, span, line } in rules.into_iter().chain(goal) {
            m.poll()?;
            let mut translator = Translator::new(m, &self.scope, &self.target, &self.parts[*part].1.content);
            let key = head.as_ref().and_then(|head| head.predicate()).unwrap_or((goal_name.into(), 0));
            let clause = match (head, body) {
                (Some(head), _) => translator.clause(&key, head, body.as_ref(), span),
                (_, None) => continue,
                (_, Some(body)) => translator.goal_clause(goal_name, body, span).map(|(mut head, body, bindings)| {
                    // A clause that could not be read may have had a `write`.
                    let skipped: FxHashSet<&String> = self.skipped.iter().map(|it| &it.0).collect();
                    let writes = |it: &Uses| it.writes || it.called.iter().any(|(key, _)| skipped.contains(&key.0));
                    let can_write = reaches(&translator.uses, &uses, writes);
                    self.needs_user = reaches(&translator.uses, &uses, |it| it.needs_user);
                    let start = if !can_write || is_visual && !bindings.is_empty() {
                        translator.show_answers(head.clone(), bindings)
                    } else {
                        head = node(goal_name, [], span);
                        let once = node("->", [head.clone(), node("true", [], span)], span);
                        chain(";", vec![once, node("true", [], span)], span)
                    };
                    self.start = Some(translator.finish(start, *line));
                    node(":-", [head, body], span)
                }),
            };
            match clause.map(|clause| translator.finish(clause, *line)) {
                Ok(translated) => {
                    let singletons = singletons(&translated).filter(|_| head.is_some() && !is_quiet);
                    self.mistakes
                        .extend(translator.warnings.into_iter().map(Box::new).chain(singletons).map(|it| (*part, it)));
                    self.clauses.push(Clause {
                        part: *part,
                        key: defined_by(&translated),
                        translated: translated.into(),
                    });
                }
                Err(mistake) => self.mistakes.push((*part, mistake)),
            }
            for (called, span) in translator.uses.called.iter().filter(|it| !self.scope.predicates.contains_key(&it.0))
            {
                refusal = refusal.or_else(|| Some((*part, Mistake::error(span.clone(), built_in::obstacle(called)?))));
            }
            uses.entry(key).or_default().push(translator.uses);
        }
        let changed: FxHashSet<&Key> = uses.values().flatten().flat_map(|it| &it.changed).collect();
        let defined: FxHashSet<&Key> = self.clauses.iter().map(|clause| &clause.key).collect();
        for (key, predicate) in &self.scope.predicates {
            let own = (self.target.name(key), key.1);
            if predicate.database.is_some() || changed.contains(key) {
                self.dynamic.push(own);
            } else if !defined.contains(&own) {
                self.empty.push(own);
            }
        }
        Ok(refusal)
    }
}

fn defined_by(clause: &Translated) -> Key {
    let head = match &clause.term.shape {
        Shape::Term(neck, parts) if neck == ":-" => &parts[0].shape,
        fact => fact,
    };
    if let Shape::Term(name, args) = head { (name.clone(), args.len()) } else { Key::default() }
}

/// The file that an `include` names. DOS ignores case, and its folders mean nothing here.
fn included(m: &mut Machine, name: &str, asker: Atom) -> Option<(Atom, Text)> {
    let path = name.replace("\\\\", "/").replace('\\', "/");
    let name = path.rsplit('/').next()?;
    let beside = std::path::Path::new(m.heap.name(asker)).with_file_name(name);
    let neighbours = files::neighbours(m, &beside.to_string_lossy());
    let alike = neighbours.iter().filter_map(|it| it.rsplit(['/', '\\']).next());
    let alike = alike.filter(|it| it.to_lowercase() == name.to_lowercase());
    let (lower, upper) = (name.to_lowercase(), name.to_uppercase());
    let mut spellings = [&*path, name, &lower, &upper].into_iter().chain(alike);
    let file = spellings.find_map(|it| files::find(m, it, Some(asker)).filter(|&it| !files::is_bundled(m, it)))?;
    let (content, _) = files::read(m, file).ok()?;
    m.heap.afford(content.len() * BYTES_PER_BYTE).ok()?;
    Some((file, Text::new(m.heap.name(file), content)))
}

/// Adds the predicates that have clauses to those that are declared, and leaves out goals that only look like facts.
fn declare_heads(sections: &mut Sections) {
    let Sections { scope, items, mistakes, lacks_declarations, .. } = sections;
    let has_declarations = !scope.predicates.is_empty() && !*lacks_declarations;
    for item in std::mem::take(items) {
        if let Some((head, key)) = item.head.as_ref().and_then(|head| Some((head, head.predicate()?)))
            && !scope.predicates.contains_key(&key)
        {
            let is_goal = item.body.is_none() && built_in::is_only_a_goal(&key);
            if let Some(rule) = last_rule(items, item.part).filter(|_| is_goal) {
                mistakes.push((item.part, stray_full_stop(rule)));
                continue;
            }
            if has_declarations && mistakes.len() <= crate::diagnostics::lint::MAX_MESSAGES {
                mistakes.push((item.part, undeclared(scope, &key, &head.span)));
            }
            scope.predicates.entry(key).or_default();
        }
        items.push(item);
    }
}

fn undeclared(scope: &Scope, (name, arity): &Key, span: &Span) -> Box<Mistake> {
    let declared = || scope.predicates.iter().filter(|it| !it.1.declarations.is_empty()).map(|it| it.0);
    let near = words::nearest(name, declared().map(|key| &*key.0));
    let other = declared().find(|key| key.0 == *name).or_else(|| declared().find(|key| Some(&*key.0) == near));
    let help = other.map_or("add it to `predicates`".into(), |key| format!("did you mean `{}/{}`?", key.0, key.1));
    Mistake::warning(span.clone(), format!("`{name}/{arity}` is not declared"))
        .label("the clause is loaded")
        .help(&help)
}

fn singletons(clause: &Translated) -> Option<Box<Mistake>> {
    let singles: Vec<_> =
        clause.variables.iter().filter(|it| it.occurrences == 1 && !it.name.starts_with('_')).collect();
    let (first, names) = (singles.first()?, words::listed(singles.iter().map(|it| format!("`{}`", it.name)), "and"));
    let message = match singles.len() {
        1 => format!("the variable {names} appears only once in this clause"),
        _ => format!("the variables {names} appear only once in this clause"),
    };
    let help = "check the spelling; or write `_` for anything, or put text that starts with a capital in double quotes";
    Some(Mistake::warning(first.offset..first.offset + first.name.len(), message).help(help))
}

/// Whether a goal, or a clause that it can reach, passes a test.
fn reaches(goal: &Uses, clauses: &FxHashMap<Key, Vec<Uses>>, test: impl Fn(&Uses) -> bool) -> bool {
    let (mut waiting, mut seen) = (vec![goal], FxHashSet::default());
    while let Some(uses) = waiting.pop() {
        if test(uses) {
            return true;
        }
        waiting.extend(
            uses.called.iter().filter(|(key, _)| seen.insert(key)).filter_map(|(key, _)| clauses.get(key)).flatten(),
        );
    }
    false
}

/// A call of the windowing library. It is looked for among tokens, since much of such a program cannot be read.
fn windowed_call(scope: &Scope, text: &str) -> Option<Box<Mistake>> {
    let own: FxHashSet<&str> = scope.predicates.keys().chain(scope.functors.keys()).map(|key| &*key.0).collect();
    let (tokens, _) = token::tokens(text);
    let call = tokens
        .windows(2)
        .find(|it| built_in::is_windowed(it[0].word()) && it[1].is("(") && !own.contains(it[0].word()))?;
    Some(Mistake::error(call[0].span.clone(), built_in::obstacle(&(call[0].word().into(), 0))?))
}
