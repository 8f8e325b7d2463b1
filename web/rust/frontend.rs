//! The top level's frontend in a page.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use hornlet::toplevel::{self, Frontend, PROMPT};
use hornlet::{Engine, Error, PROGRAMS, Query, Result};
use serde_json::{Value, json};

use crate::page::Page;
use crate::request::{self, Request};
use crate::workspace::{Program, Workspace};
use crate::{editor, host};

/// The engine reads its clock in more places when it has a time limit, and the clock is what notices a stop.
const FOR_EVER: Duration = Duration::from_secs(1 << 32);

/// The life of one engine.
struct Session<'w> {
    page: Page,
    workspace: RefCell<&'w mut Workspace>,
    program: RefCell<Program>,
    /// The query that has been read and not yet opened. It may be left for the next engine.
    next: RefCell<Option<request::Query>>,
    /// How the latest query has gone, until the page has been told that it is over.
    outcome: Cell<Option<&'static str>>,
    /// The engine's count of inferences when that query began, and when it ended.
    inferences: Cell<(u64, u64)>,
}

/// Runs one engine after another.
pub fn run() {
    host::send(&json!({ "kind": "bundled", "names": PROGRAMS.iter().map(|it| it.0).collect::<Value>() }), &[]);
    let (mut workspace, mut next) = (Workspace::new(), None);
    loop {
        let (page, builder) = Page::attach(workspace.builder(), &workspace.files);
        let mut engine = builder.time_limit(FOR_EVER).build();
        // The page gathers output for itself, and shows half a line as soon as a whole one.
        let _ = engine.run("system:set_stream(user_output, buffer(false))");
        let session = Session {
            page,
            workspace: RefCell::new(&mut workspace),
            program: RefCell::default(),
            next: RefCell::new(next),
            outcome: Cell::new(None),
            inferences: Cell::default(),
        };
        let end = toplevel::run(&session, &mut engine);
        next = session.next.take();
        match &next {
            None => session.wind_up(&mut engine, end),
            Some(query) if query.afresh => {}
            Some(_) => session.page.note("The program is loaded afresh, into an empty database."),
        }
        session.page.flush();
    }
}

impl Session<'_> {
    fn wind_up(&self, engine: &mut Engine, end: Result<()>) {
        match end {
            Ok(()) => drop(engine.run("halt")),
            Err(error) => _ = self.report(&error),
        }
        self.page.note("Halted. The next query starts with an empty database.");
        self.outcome.set(Some("halted"));
        self.finish(PROMPT);
    }

    /// Tells the page that its query is over, unless it knows.
    fn finish(&self, prompt: &str) {
        if let Some(outcome) = self.outcome.take() {
            let (before, after) = self.inferences.take();
            let inferences = after.saturating_sub(before);
            self.page.offer_files();
            self.page
                .send(&json!({ "kind": "done", "outcome": outcome, "inferences": inferences, "prompt": prompt }), &[]);
        }
    }

    fn wait_for_query(&self) -> request::Query {
        loop {
            let response = match self.page.receive(None) {
                Some((Request::Query { query }, _)) => return query,
                Some((Request::Check { files, program }, _)) => editor::check(&files, &program),
                Some((Request::Decode { name }, bytes)) => editor::decode(&name, &bytes),
                Some((Request::Catalogue, _)) => editor::catalogue(),
                // These were meant for a query that is over.
                Some((Request::Key { .. } | Request::Line { .. } | Request::Stop, _)) | None => continue,
            };
            self.page.send(&response, &[]);
        }
    }
}

impl Frontend for Session<'_> {
    fn has_person(&self) -> bool {
        true
    }

    fn read_query(&self, prompt: &str, _predicates: Vec<String>) -> Result<Option<String>> {
        self.finish(prompt);
        let query = self.next.take().unwrap_or_else(|| self.wait_for_query());
        self.page.begin_query(query.columns);
        self.outcome.set(Some("true"));
        let text = query.text.clone();
        // The top level takes this one for the end of its input, and opens nothing.
        self.next.replace(Some(query).filter(|_| text.trim() != "end_of_file."));
        Ok(Some(text))
    }

    fn ask(&self, answer: &str, is_abbreviated: bool) -> Option<char> {
        self.page.print("answer", answer);
        self.page.wait_for_key(json!({ "for": "answer", "isAbbreviated": is_abbreviated })).ok()
    }

    fn log(&self, query: &str) -> Result<()> {
        self.page.protocol.record(query);
        Ok(())
    }

    fn open<'e>(&self, engine: &'e mut Engine, text: &str) -> Result<Query<'e>> {
        let (asked, mut program) = (self.next.take().unwrap_or_default(), self.program.borrow_mut());
        self.inferences.set((u64::MAX, 0));
        // The top level goes on after an error of this kind.
        let refuse = |error: Error| Error::Syntax(error.diagnostic().into());
        self.workspace.borrow_mut().update(&asked.files, &mut program.changes).map_err(refuse)?;
        if program.is_stale(engine, &asked) {
            self.next.replace(Some(asked));
            return Err(Error::Halt(0));
        }
        program.load(engine, asked.program.as_deref(), &self.page)?;
        program.spy(engine, &asked.spy);
        self.inferences.set((engine.inferences(), 0));
        if self.page.is_stopping() {
            return Err(Error::Aborted);
        }
        let mut query = engine.toplevel_query(text)?;
        if asked.trace {
            query.trace();
        }
        Ok(query)
    }

    fn closed(&self, engine: &Engine, outcome: &Result<bool>) {
        self.inferences.set((self.inferences.get().0, engine.inferences()));
        self.outcome.set(Some(match outcome {
            Ok(true) => "true",
            Ok(false) => "false",
            Err(Error::Aborted) => "stopped",
            Err(_) => "error",
        }));
    }

    fn print(&self, text: &str) -> Result<()> {
        self.page.print("answer", text);
        Ok(())
    }

    fn verdict(&self, word: &str, is_true: bool) -> String {
        format!("\x1b[{}m{word}\x1b[0m", if is_true { "1" } else { "1;31" })
    }

    fn width(&self) -> Option<usize> {
        self.page.columns()
    }

    fn note(&self, text: &str) {
        self.page.note(text);
    }

    fn report(&self, error: &Error) -> bool {
        match error {
            Error::Halt(_) => {}
            Error::Aborted => self.page.report_stop(),
            _ => self.page.show(&error.diagnostic()),
        }
        true
    }
}
