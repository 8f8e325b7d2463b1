//! why/1,2: the proof of each answer, or a picture of the first.
//!
//! Every goal that succeeds is added to a list that backtracking shortens, so at an answer the list is the proof.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::event::{Control, Event, Observer, Port, Verdict};
use super::frame::{Call, Scope, origin};
use super::names::{Namer, variables_in};
use super::observed::{Ending, Notes, Reporter};
use super::tables::Manner;
use crate::builtins::streams;
use crate::database::ModuleKind;
use crate::draw::{Node, Style, Tree};
use crate::explain::flags;
use crate::machine::Machine;
use crate::source::words::counted;
use crate::term::{Atom, Cell, Functor, Result};

pub struct Proofs {
    /// The goals that have succeeded, latest first.
    proved: Notes,
    /// The answers of tables that have yet to be derived again.
    unproved: Notes,
    answers: usize,
    /// How many goals have been printed.
    printed: usize,
    is_picture: bool,
    picture: Option<String>,
}

impl Proofs {
    pub fn new(m: &mut Machine, is_picture: bool) -> Proofs {
        let (proved, unproved) = (Notes::new(m, "proved"), Notes::new(m, "unproved"));
        Proofs { proved, unproved, answers: 0, printed: 0, is_picture, picture: None }
    }

    fn add(&self, m: &mut Machine, call: Cell) {
        let list = m.heap.cons(call, self.proved.get(m));
        self.proved.set(m, list);
    }

    /// The proof of the present answer. If it is too big, the levels nearest the root are kept.
    fn tree(&mut self, m: &mut Machine, scope: &Scope) -> Result<Tree> {
        let mut steps: FxHashMap<Option<Cell>, Vec<Cell>> = FxHashMap::default();
        for step in m.heap.elements(self.proved.get(m)) {
            steps.entry(Call::load(m, step)?.scope.parent).or_default().push(step);
        }
        let total = steps.values().map(Vec::len).sum::<usize>();
        let (mut names, query) = (Namer::load(m), scope.clause.map(|it| (it.head(&m.heap), it.body(&m.heap))));
        let (variables, goal) = query.unwrap_or((Cell::NIL, Cell::TRUE));
        let only =
            steps.get(&None).filter(|goals| goals.len() == 1).map(|goals| Call::load(m, goals[0])).transpose()?;
        let (root, top) = match only.filter(|call| call.goal == goal) {
            Some(call) => (node(m, &mut names, &call)?, Some(call.cell)),
            None => (Node { label: names.goal_text(m, goal, 1200)?, ..Node::default() }, None),
        };

        let (mut tree, mut shown) = (Tree::new(root), usize::from(top.is_some()));
        let mut waiting = VecDeque::from([(Tree::ROOT, top)]);
        while let Some((parent, call)) = waiting.pop_front() {
            if !steps.contains_key(&call) {
                tree[parent].style = Style::Success;
            }
            for &step in steps.get(&call).into_iter().flatten().rev() {
                if shown >= flags(m).nodes {
                    tree.add(parent, Node { label: "...".to_owned(), style: Style::Faded, ..Node::default() });
                    break;
                }
                let child = node(m, &mut names, &Call::load(m, step)?)?;
                waiting.push_back((tree.add(parent, child), Some(step)));
                shown += 1;
                m.heap.afford(shown * size_of::<Node>() * 2)?;
            }
        }
        self.printed += shown.max(1);
        let bindings = names.bindings(m, &variables_in(&m.heap, variables))?;
        tree.title =
            format!("Answer {}{}{}", self.answers, if bindings.is_empty() { "" } else { ": " }, bindings.join(", "));
        if shown < total {
            let goals = counted(total, "goal");
            tree.caption = format!("This proof has {goals}. To see more of them, raise the flag explain_nodes.");
        }
        Ok(tree)
    }
}

fn node(m: &mut Machine, names: &mut Namer, call: &Call) -> Result<Node> {
    names.look_in(m, &call.scope);
    let note = match (call.kind(m), call.pred) {
        _ if call.tabled(m).is_some() => match call.entered {
            Some(clause) => format!("from the table, by {}", origin(m, clause.clause(m))),
            None => "from the table".to_owned(),
        },
        (ModuleKind::User, _) => origin(m, call.entered.and_then(|clause| clause.clause(m))),
        (ModuleKind::Library, _) => "library".to_owned(),
        (_, Some(_)) => "built-in".to_owned(),
        (_, None) => "not provable".to_owned(),
    };
    Ok(Node { label: names.goal_text(m, call.goal, 1200)?, note, ..Node::default() })
}

impl Observer for Proofs {
    fn observe(&mut self, m: &mut Machine, event: Event) -> Result<Verdict> {
        match event {
            Event::Port(Port::Exit, call, _) => self.add(m, call.cell),
            Event::Control(Control::Otherwise(known), scope, _)
                if m.heap.functor(known) == Some(Functor::NOT) && !scope.in_library =>
            {
                let stored = scope.store(&mut m.heap);
                let negation = Call::new(Atom::USER, known, None, scope, Cell::NIL).store(&mut m.heap, stored);
                self.add(m, negation);
            }
            Event::Answer(_) if self.printed >= flags(m).nodes.max(1) => return Ok(Verdict::Stop),
            Event::Answer(scope) => {
                self.answers += 1;
                let tree = self.tree(m, &scope)?;
                if self.is_picture {
                    self.picture = Some(tree.to_svg());
                } else {
                    let outline = tree.to_text(streams::width(m));
                    streams::print(m, &format!("{}{outline}", if self.answers > 1 { "\n" } else { "" }))?;
                }
            }
            _ => {}
        }
        Ok(Verdict::Continue)
    }
}

impl Reporter for Proofs {
    fn finish(&mut self, _: &mut Machine, ending: &Ending) -> Result<String> {
        if let Some(picture) = self.picture.take() {
            return Ok(picture);
        }
        Ok(match (&ending.stopped, ending.answers) {
            (Some(stopped), 0) => format!("No proof of {} was found.\n{stopped}\n", ending.goal),
            (Some(stopped), _) => format!("\n{stopped}\n"),
            (None, 0) if ending.raised.is_none() => format!("{} has no proof. why_not/1 says why.\n", ending.goal),
            (None, _) => String::new(),
        })
    }

    fn manner(&self) -> Manner {
        Manner::Proved(self.unproved)
    }

    fn wants_more(&self) -> bool {
        !self.is_picture
    }
}
