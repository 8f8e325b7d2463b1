//! The top level's frontend on a terminal, or on pipes.

use hornlet::toplevel::{self, Frontend};
use hornlet::{Engine, Error, Query, Result};

use crate::session::Session;
use crate::terminal::{BOLD, Keyboard, RED};

const HINT: &str = "; for more, a for all, Enter to stop";
const HINT_IF_ABBREVIATED: &str = "; for more, w to print in full, Enter to stop";

impl Session<'_> {
    /// Greets the user, and answers their queries.
    pub fn converse(&self, engine: &mut Engine) -> Result<()> {
        if !self.options.quiet {
            let name = self.screen.err.paint(BOLD, concat!("Hornlet ", env!("CARGO_PKG_VERSION")));
            self.screen.message(&format!("{name}. End each query with a full stop. Try `help.` or `halt.`\n"));
        }
        toplevel::run(self, engine)
    }
}

impl Frontend for Session<'_> {
    fn has_person(&self) -> bool {
        self.keyboard.is_some()
    }

    fn read_query(&self, prompt: &str, predicates: Vec<String>) -> Result<Option<String>> {
        let query = self.keyboard.as_ref().map_or(Ok(None), |keyboard| keyboard.read_query(prompt, predicates));
        query.map_err(|error| Error::Usage(format!("cannot read a query: {error}")))
    }

    fn ask(&self, answer: &str, is_abbreviated: bool) -> Option<char> {
        let hint = if is_abbreviated { HINT_IF_ABBREVIATED } else { HINT };
        let (out, (show, hide)) = (&self.screen.out, self.screen.hint_after(answer, hint));
        let key = self.keyboard.as_ref()?.reply_to(|| _ = out.print(answer).and_then(|()| out.decorate(&show)));
        let _ = out.decorate(hide);
        key.ok()?
    }

    fn log(&self, query: &str) -> Result<()> {
        self.screen.out.protocol.record(query);
        if self.options.echo && self.keyboard.is_none() { self.screen.out.draw(query) } else { Ok(()) }
    }

    fn open<'e>(&self, engine: &'e mut Engine, query: &str) -> Result<Query<'e>> {
        self.timed(engine).toplevel_query(query)
    }

    fn print(&self, text: &str) -> Result<()> {
        self.screen.out.print(text)
    }

    fn verdict(&self, word: &str, is_true: bool) -> String {
        self.screen.out.paint(if is_true { BOLD } else { RED }, word)
    }

    fn width(&self) -> Option<usize> {
        self.screen.width()
    }

    fn note(&self, text: &str) {
        self.screen.note(text);
    }

    fn report(&self, error: &Error) -> bool {
        let is_news = *error != Error::Aborted || !self.keyboard.as_ref().is_some_and(Keyboard::has_reported_abort);
        if is_news {
            Session::report(self, error);
        }
        is_news
    }
}
