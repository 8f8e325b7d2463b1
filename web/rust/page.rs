//! The page as a device: what the engine writes to, reads from, and is stopped by.

use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hornlet::toplevel::diagnostics::render;
use hornlet::{
    Builder, ClausePlace, Clock, Diagnostic, InterruptHandle, MemoryFiles, Protocol, Terminal, TracerStop, visible,
};
use serde_json::{Value, json};

use crate::host;
use crate::request::Request;
use crate::workspace::plain_name;

/// How long a query runs before it shows its output and looks for a request to stop.
const TURN: Duration = Duration::from_millis(40);
/// How much output is held back at most, in bytes.
const MOST_UNSENT: usize = 1 << 16;
/// How many written files are offered at once.
const MOST_FILES: usize = 100;

#[derive(Clone)]
pub struct Page {
    files: MemoryFiles,
    interrupt: InterruptHandle,
    pub protocol: Protocol,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    columns: Option<usize>,
    channel: &'static str,
    unsent: Vec<u8>,
    turn_end: Duration,
    /// The time spent waiting for the page, which is all that a worker can know of its processor time.
    idle: Duration,
    /// Whether the running query has been asked to stop.
    is_stopping: bool,
    /// The port for which the next key is wanted.
    tracer_stop: Option<Value>,
    /// Where the query was when it was stopped.
    whereabouts: Option<Diagnostic>,
}

impl State {
    fn flush(&mut self) {
        if !self.unsent.is_empty() {
            host::send(&json!({ "kind": "text", "channel": self.channel }), &std::mem::take(&mut self.unsent));
        }
    }
}

impl Page {
    /// Gives an engine the page for its streams, its clock and its messages.
    pub fn attach(mut builder: Builder, files: &MemoryFiles) -> (Page, Builder) {
        let (interrupt, protocol) = (builder.interrupt_handle(), builder.protocol());
        // Until its first query an engine takes no turns, which would lose a request that is not for it.
        let state = State { turn_end: Duration::MAX, ..State::default() };
        let page = Page { files: files.clone(), interrupt, protocol, state: Arc::new(state.into()) };
        let [reporter, tracer, stopper, output, error] = std::array::from_fn(|_| page.clone());
        let builder = builder
            .terminal(page.clone())
            .clock(page.clone())
            .output(Channel(page.clone(), "output"))
            .error_output(Channel(page.clone(), "error"))
            .width(move || output.columns())
            .error_width(move || error.columns())
            .colour(true)
            .error_colour(true)
            .on_diagnostic(move |diagnostic| reporter.show(diagnostic))
            .on_tracer_stop(move |stop| tracer.state().tracer_stop = Some(tracer_stop(stop)))
            .on_stop(move |place| _ = stopper.state().whereabouts.get_or_insert_with(|| place.clone()))
            .on_progress(|it| {
                host::send(&json!({ "kind": "progress", "inferences": it.inferences, "memory": it.memory }), &[]);
            });
        (page, builder)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn flush(&self) {
        self.state().flush();
    }

    pub fn send(&self, message: &Value, bytes: &[u8]) {
        self.flush();
        host::send(message, bytes);
    }

    fn write(&self, channel: &'static str, bytes: &[u8]) {
        let mut state = self.state();
        if state.channel != channel || state.unsent.len() > MOST_UNSENT {
            state.flush();
        }
        state.channel = channel;
        state.unsent.extend(bytes);
    }

    /// Writes a text of the top level's own.
    pub fn print(&self, channel: &'static str, text: &str) {
        self.protocol.record(text);
        self.write(channel, text.as_bytes());
    }

    pub fn note(&self, text: &str) {
        self.print("note", &format!("% {}\n", visible(text)));
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        let text = render(diagnostic, true, self.columns()) + "\n";
        self.protocol.record(&text);
        self.send(&json!({ "kind": "message", "severity": diagnostic.severity.to_string() }), text.as_bytes());
    }

    pub fn report_stop(&self) {
        let whereabouts = self.state().whereabouts.take();
        whereabouts.iter().for_each(|place| self.show(place));
        self.note("Stopped.");
    }

    /// Sends the files that have been written.
    pub fn offer_files(&self) {
        let written = self.files.take_written();
        for path in written.iter().take(MOST_FILES) {
            let name = plain_name(&path.to_string_lossy());
            self.send(&json!({ "kind": "file", "name": name }), &self.files.read(path).unwrap_or_default());
        }
        if written.len() > MOST_FILES {
            self.note(&format!("{} files were written, and only the first {MOST_FILES} are offered.", written.len()));
        }
    }

    /// The next request within a time, and its bytes.
    pub fn receive(&self, time: Option<Duration>) -> Option<(Request, Vec<u8>)> {
        self.flush();
        let (before, request, after) = (host::Clock.elapsed(), host::receive(time), host::Clock.elapsed());
        let mut state = self.state();
        (state.idle, state.turn_end) = (state.idle + after.saturating_sub(before), after + TURN);
        request
    }

    pub fn begin_query(&self, columns: Option<usize>) {
        let mut state = self.state();
        (state.columns, state.turn_end) = (columns, host::Clock.elapsed() + TURN);
        (state.is_stopping, state.whereabouts) = (false, None);
    }

    pub fn columns(&self) -> Option<usize> {
        self.state().columns
    }

    pub fn is_stopping(&self) -> bool {
        self.state().is_stopping
    }

    /// The next request within a time, while a query runs. A stop holds until the query is over, cleanup and all.
    fn listen(&self, time: Option<Duration>) -> Option<Request> {
        let request = self.receive(time).map(|(request, _)| request);
        let mut state = self.state();
        state.is_stopping |= matches!(request, Some(Request::Stop));
        if state.is_stopping {
            self.interrupt.interrupt();
        }
        request
    }

    /// Tells the page of a `Wait`, and gives the first reply that suits it.
    fn wait<T>(&self, wait: Value, suits: impl Fn(Request) -> Option<T>) -> io::Result<T> {
        if !self.is_stopping() {
            self.offer_files();
            self.send(&json!({ "kind": "wait", "wait": wait }), &[]);
        }
        while !self.is_stopping() {
            if let Some(reply) = self.listen(None).and_then(&suits) {
                return Ok(reply);
            }
        }
        self.interrupt.interrupt();
        Err(ErrorKind::Interrupted.into())
    }

    pub fn wait_for_key(&self, wait: Value) -> io::Result<char> {
        self.wait(wait, |request| if let Request::Key { key } = request { key.chars().next() } else { None })
    }
}

impl Terminal for Page {
    fn read_line(&mut self, prompt: &str) -> io::Result<String> {
        let suits = |request| if let Request::Line { line } = request { Some(line) } else { None };
        Ok(self.wait(json!({ "for": "line", "prompt": prompt }), suits)?.map_or(String::new(), |line| line + "\n"))
    }

    fn read_key(&mut self) -> io::Result<Option<char>> {
        let stop = self.state().tracer_stop.take();
        let wait = stop.map_or(json!({ "for": "key" }), |stop| json!({ "for": "tracer", "stop": stop }));
        self.wait_for_key(wait).map(Some)
    }
}

/// Whatever may take long looks at the time limit, so the clock is where a query takes turns with the page's requests.
impl Clock for Page {
    fn elapsed(&self) -> Duration {
        let now = host::Clock.elapsed();
        if now >= self.state().turn_end {
            while self.listen(Some(Duration::ZERO)).is_some() {}
        }
        now
    }

    fn sleep(&self, time: Duration) {
        self.listen(Some(time));
    }

    fn unix_time(&self) -> Duration {
        host::Clock.unix_time()
    }

    fn cpu_time(&self) -> Duration {
        host::Clock.elapsed().saturating_sub(self.state().idle)
    }
}

/// Standard output or standard error.
struct Channel(Page, &'static str);

impl Write for Channel {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(self.1, bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn tracer_stop(stop: &TracerStop) -> Value {
    let place = |clause: &Option<ClausePlace>| {
        clause.as_ref().map(|it| json!({ "file": plain_name(&it.file), "line": it.line, "lastLine": it.last_line }))
    };
    let frames = stop.stack.iter();
    let frames = frames
        .map(|it| json!({ "depth": it.depth, "goal": it.goal, "clause": place(&it.clause), "bindings": it.bindings }));
    json!({ "port": stop.port, "clause": place(&stop.clause), "stack": frames.collect::<Value>() })
}
