//! table/1, and the built-ins that look at tables or abolish them.

use std::sync::Arc;

use super::modes::Mode;
use super::table::TableId;
use super::{Tables, with_tables};
use crate::builtins::builtins;
use crate::builtins::predicates::{expect_unprotected, indicated};
use crate::compile::MAX_ARGUMENTS;
use crate::database::{Definition, ModuleKind, PredId};
use crate::load::loading_file;
use crate::machine::{Flow, Machine};
use crate::term::{Atom, Cell, Error, Functor, Result};

builtins! {
    "table(:Predicates) is det",
        "Has these predicates keep their answers, so that left recursion ends and no call is solved twice. Each is \
         Name/Arity, Name//Arity, or a head with modes such as path(_, _, min).", table;
    "untable(:Predicates) is det", "Makes tabled predicates ordinary again, and abolishes their tables.", untable;
    "abolish_all_tables is det", "Forgets the answers of all tabled predicates.", abolish_all;
    "abolish_table_subgoals(:Goal) is det", "Abolishes the tables whose calls unify with Goal.", abolish_subgoals;
    "current_table(:Goal, -Table) is nondet",
        "There is a Table for Goal, apart from the names of its variables. An unbound Goal is each such call in turn.",
        current_table;
    "$table_contents(-Contents)", "Contents has table(Module:Goal, Status, Answers) for each table.", contents;
    "$expect_tabled(:Goal)", "Raises the error of tnot/1 unless Goal is tabled.", expect_tabled;
}

/// The options after `as` that ask for what every table here has.
const PLAIN_OPTIONS: [&str; 3] = ["variant", "private", "shared"];

/// One predicate of a declaration.
struct Declared {
    module: Atom,
    functor: Functor,
    modes: Vec<(usize, Mode)>,
    is_dynamic: bool,
}

/// The parts of a comma list or a list.
fn parts(m: &Machine, term: Cell) -> Option<[Cell; 2]> {
    m.heap.unpack(term, Atom::COMMA).or_else(|| m.heap.unpack(term, Atom::DOT))
}

fn read_declaration(m: &mut Machine, declaration: Cell) -> Result<Vec<Declared>> {
    m.heap.expect_acyclic(declaration)?;
    let (mut waiting, mut found) = (vec![(m.context, declaration, false)], Vec::new());
    while let Some((module, term, is_dynamic)) = waiting.pop() {
        m.heap.afford(found.len() * size_of::<Declared>())?;
        m.poll()?;
        let (module, term) = m.heap.strip_module(module, term);
        if let Some([first, rest]) = parts(m, term) {
            waiting.extend([(module, rest, is_dynamic), (module, first, is_dynamic)]);
        } else if let Some([inner, options]) = m.heap.unpack_named(term, "as") {
            waiting.push((module, inner, is_dynamic | asks_for_dynamic(m, options)?));
        } else if term != Cell::NIL {
            found.push(Declared { is_dynamic, ..read_predicate(m, module, term)? });
        }
    }
    Ok(found)
}

/// Checks the options after `as`, and tells whether `dynamic` is among them.
fn asks_for_dynamic(m: &mut Machine, options: Cell) -> Result<bool> {
    let (mut waiting, mut is_dynamic) = (vec![options], false);
    while let Some(option) = waiting.pop() {
        m.poll()?;
        match (parts(m, option), m.heap.expect_name(option)) {
            (Some(both), _) => waiting.extend(both),
            (_, Ok("dynamic")) => is_dynamic = true,
            (_, Ok(name)) if name == "[]" || PLAIN_OPTIONS.contains(&name) => {}
            _ if option.is_var() => return Err(Error::instantiation()),
            _ => return Err(Error::domain("table_option", option)),
        }
    }
    Ok(is_dynamic)
}

fn read_predicate(m: &mut Machine, module: Atom, term: Cell) -> Result<Declared> {
    let head = m.heap.functor(term).ok_or_else(|| Error::expected("predicate_indicator", term))?;
    let mut declared = Declared { module, functor: head, modes: Vec::new(), is_dynamic: false };
    if matches!((head.name(), head.arity()), (Atom::SLASH | Atom::DOUBLE_SLASH, 2)) {
        (declared.module, declared.functor) = indicated(m, module, term)?;
    } else {
        for (position, arg) in m.heap.args(term).to_vec().into_iter().enumerate() {
            declared.modes.extend(Mode::of(m, module, arg)?.map(|mode| (position, mode)));
        }
    }
    if declared.functor.arity() > MAX_ARGUMENTS {
        let reason = format!("a tabled predicate may have at most {MAX_ARGUMENTS} arguments");
        return Err(Error::representation("max_tabled_arity").because(reason));
    }
    Ok(declared)
}

/// Checks that a name is one that the program may define.
fn expect_programs(m: &mut Machine, module: Atom, functor: Functor) -> Result<()> {
    if m.db.module_kind(module) != ModuleKind::User {
        return Err(Error::permission("modify", "static_procedure", m.heap.indicator(functor)));
    }
    expect_unprotected(m, module, functor)
}

fn table(m: &mut Machine, [declaration]: [Cell; 1]) -> Result<Flow> {
    let (all, file, mut dynamic) = (read_declaration(m, declaration)?, loading_file(m), Vec::new());
    for &Declared { module, functor, .. } in &all {
        expect_programs(m, module, functor)?;
    }
    for Declared { module, functor, modes, is_dynamic } in all {
        let (pred, modes) = (own_predicate(m, module, functor), (!modes.is_empty()).then(|| Arc::from(modes)));
        with_tables(m, |tables, m| {
            if tables.space.predicates.get(&pred).is_some_and(|tabled| tabled.modes != modes) {
                tables.untable(m, pred);
            }
            let tabled = tables.space.predicates.entry(pred).or_default();
            (tabled.modes, tabled.file) = (modes, file.or(tabled.file));
        });
        set_tabled(m, pred, true);
        if is_dynamic {
            let indicator = m.heap.indicator(functor);
            dynamic.push(m.heap.qualified(module, indicator));
        }
    }
    let dynamic = m.heap.list(&dynamic);
    Ok(if dynamic == Cell::NIL { Flow::Succeed } else { m.call_system("dynamic", &[dynamic]) })
}

/// The predicate that a declaration in a module is about: the module's own, or one that it imports from the program.
fn own_predicate(m: &mut Machine, module: Atom, functor: Functor) -> PredId {
    let own = m.db.intern_predicate(module, functor);
    let is_programs = |&pred: &PredId| m.db.module_kind(m.db[pred].module) == ModuleKind::User;
    match m.db[own].definition() {
        Definition::Imported(_) => m.db.visible(module, functor).filter(is_programs).unwrap_or(own),
        _ => own,
    }
}

/// What table/1 is to be given to table a predicate as it is now.
pub fn declaration(m: &mut Machine, pred: PredId, modes: Option<&[(usize, Mode)]>) -> Cell {
    let Some(modes) = modes else { return m.heap.indicator(m.db[pred].functor) };
    let mut args = vec![Cell::atom(Atom::PLUS); m.db[pred].functor.arity()];
    for &(position, mode) in modes {
        args[position] = mode.to_term(&mut m.heap, m.db[pred].module);
    }
    m.heap.compound(m.db[pred].functor.name(), &args)
}

fn set_tabled(m: &mut Machine, pred: PredId, is_tabled: bool) {
    m.db[pred].tabled = is_tabled;
    m.db.unlink(m.db[pred].functor);
}

fn untable(m: &mut Machine, [declaration]: [Cell; 1]) -> Result<()> {
    for Declared { module, functor, .. } in read_declaration(m, declaration)? {
        expect_programs(m, module, functor)?;
        let pred = own_predicate(m, module, functor);
        with_tables(m, |tables, m| tables.untable(m, pred));
    }
    Ok(())
}

impl Tables {
    fn untable(&mut self, m: &mut Machine, pred: PredId) {
        self.abolish(m, self.space.tables_of(pred));
        self.space.predicates.remove(&pred);
        set_tabled(m, pred, false);
    }

    fn all_tables(&self) -> Vec<TableId> {
        self.space.tabled_predicates().into_iter().flat_map(|pred| self.space.tables_of(pred)).collect()
    }

    /// Abolishes all tables, as any may have followed from the clauses that have gone, and takes back a file's
    /// declarations.
    pub(super) fn unload(&mut self, m: &mut Machine, file: Option<Atom>) {
        self.abolish(m, self.all_tables());
        for pred in self.space.tabled_predicates() {
            if file.is_some() && self.space.predicates[&pred].file == file {
                self.untable(m, pred);
            }
        }
    }

    /// The tabled predicates that a program may look into, which those of a sealed module are not.
    fn open_predicates(&self, m: &Machine) -> Vec<PredId> {
        self.space.tabled_predicates().into_iter().filter(|&pred| m.is_users(pred)).collect()
    }

    /// `Module:Goal` for a table.
    fn qualified_goal(&mut self, m: &mut Machine, id: TableId) -> Result<Cell> {
        let goal = self.goal(m, id, &[])?;
        Ok(m.heap.qualified(m.db[self.space[id].pred].module, goal))
    }
}

fn abolish_all(m: &mut Machine, []: [Cell; 0]) -> Result<()> {
    with_tables(m, |tables, m| tables.abolish(m, tables.all_tables()));
    Ok(())
}

/// The predicate that a goal runs, and the goal as its clauses see it.
fn resolve(m: &mut Machine, goal: Cell) -> Result<(Option<PredId>, Cell)> {
    let (module, goal) = m.heap.strip_module(m.context, goal);
    let pred = m.db.visible(module, m.heap.expect_callable(goal)?);
    Ok((pred, pred.map_or(goal, |pred| m.with_meta_arguments(pred, module, goal))))
}

fn abolish_subgoals(m: &mut Machine, [goal]: [Cell; 1]) -> Result<()> {
    let (Some(pred), goal) = resolve(m, goal)? else { return Ok(()) };
    with_tables(m, |tables, m| {
        // Most keys can be ruled out without making their terms.
        let args: Vec<Cell> = m.heap.args(goal).iter().map(|&arg| m.heap.deref(arg)).collect();
        let may_unify = |(a, b): (&Cell, &Cell)| a == b || !a.is_simple() || !b.is_simple();
        let mut doomed = Vec::new();
        for id in tables.space.tables_where(pred, |key| key.iter().zip(&args).all(may_unify)) {
            let call = tables.goal(m, id, &[])?;
            doomed.extend(m.unifiable(goal, call).then_some(id));
        }
        tables.abolish(m, doomed);
        Ok(())
    })
}

fn handle(m: &mut Machine, id: TableId) -> Cell {
    m.heap.build("$table", &[Cell::int(id.0.into())])
}

fn current_table(m: &mut Machine, [goal, table]: [Cell; 2]) -> Result<Flow> {
    let (module, plain) = m.heap.strip_module(m.context, goal);
    let [module, plain] = m.heap.unpack(plain, Atom::COLON).unwrap_or([module.into(), plain]);
    let asked = m.heap.optional(plain, crate::term::Heap::expect_callable)?;
    let mut found = Vec::new();
    with_tables(m, |tables, m| -> Result<()> {
        for pred in tables.open_predicates(m) {
            let (home, functor) = (m.db[pred].module, m.db[pred].functor);
            let seen_from = module.as_atom().unwrap_or(home);
            if asked.is_some_and(|asked| asked != functor) || m.db.visible(seen_from, functor) != Some(pred) {
                continue;
            }
            let ids = match asked {
                Some(_) => {
                    let goal = m.with_meta_arguments(pred, seen_from, plain);
                    tables.table_of(m, pred, goal)?.into_iter().collect()
                }
                None => tables.space.tables_of(pred),
            };
            for id in ids {
                let parts =
                    [seen_from.into(), if asked.is_some() { plain } else { tables.goal(m, id, &[])? }, handle(m, id)];
                m.heap.reserve(found.len())?;
                found.push(m.heap.list(&parts));
            }
        }
        Ok(())
    })?;
    let wanted = m.heap.list(&[module, plain, table]);
    Ok(m.one_of(wanted, found))
}

fn contents(m: &mut Machine, [contents]: [Cell; 1]) -> Result<bool> {
    let mut found = Vec::new();
    with_tables(m, |tables, m| -> Result<()> {
        let preds = tables.open_predicates(m).into_iter();
        let ids: Vec<TableId> = preds.flat_map(|pred| tables.space.tables_of(pred)).collect();
        for id in ids {
            let (mut answers, mut from) = (Vec::new(), 0);
            while let Some(answer) = tables.space[id].next_answer(from) {
                m.heap.reserve(2 * answers.len())?;
                answers.push(tables.answer_goal(m, id, answer)?);
                from = answer + 1;
            }
            let status = if tables.space[id].is_final() { "complete" } else { "unfinished" };
            let parts = [tables.qualified_goal(m, id)?, m.heap.atom(status), m.heap.list(&answers)];
            found.push(m.heap.build("table", &parts));
        }
        Ok(())
    })?;
    let list = m.heap.list(&found);
    Ok(m.unify(contents, list))
}

fn expect_tabled(m: &mut Machine, [goal]: [Cell; 1]) -> Result<()> {
    let (module, plain) = m.heap.strip_module(m.context, goal);
    let functor = m.heap.expect_callable(plain)?;
    match m.resolve(module, functor)? {
        Some(pred) if m.db[pred].tabled => Ok(()),
        // Calling it will say that it is unknown.
        None if !crate::compile::is_control(functor) => Ok(()),
        _ => Err(Error::permission("tnot", "non_tabled_procedure", m.heap.indicator(functor))),
    }
}
