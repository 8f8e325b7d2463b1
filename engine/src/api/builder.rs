//! Setting an engine up.

use std::fmt;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::monitor::Monitor;
use super::{Diagnostic, Engine, InterruptHandle, Interruption, Progress, Protocol, StandIns, Terminal, TracerMode};
use crate::builtins::flags;
use crate::explain;
use crate::host::streams::{Buffering, Device, StreamId, Streams};
use crate::host::{Clock, FileSystem};
use crate::source::{files, report};

/// Choice points hold heap indices in 32 bits.
const MAX_MEMORY: u64 = 16 << 30;

/// Sets up an [`Engine`]. Until it is told otherwise, an engine has no input, discards its output, may use no files,
/// and is limited only to 1 GB of memory.
///
/// ```
/// use std::time::Duration;
/// use hornlet_engine::{Engine, Error};
///
/// let mut engine = Engine::builder()
///     .input("world.\n".as_bytes())
///     .capture_output()
///     .inference_limit(100_000)
///     .time_limit(Duration::from_secs(10))
///     .memory_limit(64 << 20)
///     .build();
/// engine.run("read(Name), format('hello, ~w', [Name])")?;
/// assert_eq!(engine.streams().take_output(), "hello, world");
/// assert_eq!(engine.run("catch((repeat, fail), _, true)"), Err(Error::InferenceLimit));
/// # Ok::<(), Error>(())
/// ```
#[must_use]
pub struct Builder(
    pub(super) Engine,
    /// The files that may be loaded, which are looked for once the file system is settled.
    pub(super) Vec<String>,
);

/// # Streams and files
impl Builder {
    fn streams(mut self, change: impl FnOnce(&mut Streams)) -> Builder {
        change(self.0.machine.state());
        self
    }

    /// Sets standard input. A reader that would block may return `ErrorKind::Interrupted` now and then, so that the
    /// engine can look at its limits and interrupts.
    pub fn input(self, reader: impl Read + Send + 'static) -> Builder {
        self.streams(|streams| streams.set_input(Box::new(reader)))
    }

    /// Takes standard input from a person, with prompts and single keys.
    pub fn terminal(self, terminal: impl Terminal + 'static) -> Builder {
        self.streams(|streams| streams.terminal = Some(Box::new(terminal)))
    }

    /// Sets standard output. It is buffered, and flushed whenever the engine returns or waits for input.
    pub fn output(self, writer: impl Write + Send + 'static) -> Builder {
        self.streams(|streams| streams.standard(StreamId::USER_OUTPUT).attach(Device::Writer(Box::new(writer))))
    }

    /// Keeps standard output for [`Streams::take_output`](crate::Streams::take_output). What is kept counts against
    /// the memory limit.
    pub fn capture_output(self) -> Builder {
        self.streams(|streams| streams.standard(StreamId::USER_OUTPUT).attach(Device::Memory))
    }

    /// Sets standard error, which takes traces, the lines of `time/1` and the reports of tests.
    pub fn error_output(self, writer: impl Write + Send + 'static) -> Builder {
        self.streams(|streams| streams.standard(StreamId::USER_ERROR).attach(Device::Writer(Box::new(writer))))
    }

    /// Flushes standard output after every line, for a person who is watching it.
    pub fn line_buffered(self, on: bool) -> Builder {
        let buffering = if on { Buffering::Line } else { Buffering::Full };
        self.streams(|streams| streams.standard(StreamId::USER_OUTPUT).buffering = buffering)
    }

    /// Lets `ansi_format/3` write colours.
    pub fn colour(self, on: bool) -> Builder {
        self.streams(|streams| streams.colour = on)
    }

    /// Lets the tracer write colours, and `ansi_format/3` too when it writes to standard error.
    pub fn error_colour(self, on: bool) -> Builder {
        self.streams(|streams| streams.error_colour = on)
    }

    /// Wraps the engine's own reports on standard output, such as proofs, to the number of columns that `width` gives
    /// at the time. What programs write is never wrapped.
    pub fn width(self, width: impl Fn() -> Option<usize> + Send + 'static) -> Builder {
        self.streams(|streams| streams.output_width = Some(Box::new(width)))
    }

    /// The same for standard error, and so for traces.
    pub fn error_width(self, width: impl Fn() -> Option<usize> + Send + 'static) -> Builder {
        self.streams(|streams| streams.error_width = Some(Box::new(width)))
    }

    /// The engine's [`Protocol`], for a top level to add its side of the session to.
    pub fn protocol(&mut self) -> Protocol {
        self.0.machine.state::<Streams>().protocol.clone()
    }

    /// Lets programs read, write and load any file that the process can, or any in [`Builder::file_system`].
    pub fn allow_files(mut self, allowed: bool) -> Builder {
        self.0.machine.host.files_allowed = allowed;
        self
    }

    /// Replaces the operating system's files and environment. Programs still need [`Builder::allow_files`].
    pub fn file_system(mut self, files: impl FileSystem + 'static) -> Builder {
        self.0.machine.host.files = Box::new(files);
        self
    }

    /// Lets programs load these files even where files are not allowed, as they can any that the host has consulted.
    pub fn allow_loading(mut self, files: impl IntoIterator<Item: AsRef<Path>>) -> Builder {
        self.1.extend(files.into_iter().map(|file| file.as_ref().to_string_lossy().into_owned()));
        self
    }

    /// Adds programs that can be loaded by name even where files are not allowed, each as its file name and its text.
    ///
    /// A module among them whose first line is `% name.pro: what it is` joins the toolkit, unless that line goes on
    /// with `part of`. Then `library(name)` loads it, and `help/1` and the messages know its exports.
    ///
    /// ```
    /// let mut engine = hornlet_engine::Engine::builder().programs(&[("greek.pro", "human(socrates).")]).build();
    /// assert!(engine.run("consult(greek), human(socrates)")?);
    /// # Ok::<(), hornlet_engine::Error>(())
    /// ```
    pub fn programs(mut self, programs: &[(&'static str, &'static str)]) -> Builder {
        for (name, text) in programs {
            files::add_program(&mut self.0.machine, name, text);
        }
        self
    }

    /// Says how one of [`Builder::programs`] may stand in for a missing file.
    pub fn stand_ins(mut self, policy: StandIns) -> Builder {
        *self.0.machine.state() = policy;
        self
    }
}

/// # Time and chance
impl Builder {
    /// Replaces the operating system's clock, for the time limit as well as for programs.
    pub fn clock(mut self, clock: impl Clock + 'static) -> Builder {
        let m = &mut *self.0.machine;
        m.host.clock = Arc::new(clock);
        m.evaluator.clock = m.host.clock.clone();
        self
    }

    /// Makes the random numbers the same in every run, even after `set_random(seed(random))`.
    pub fn random_seed(mut self, seed: u64) -> Builder {
        let m = &mut *self.0.machine;
        m.host.seeds.seed(seed);
        m.evaluator.random = m.host.seeds.fork();
        self
    }
}

/// # Limits
impl Builder {
    /// Limits each query, with all its answers, and each consult to so many inferences and retries.
    /// A program can neither catch nor lift this.
    pub fn inference_limit(mut self, inferences: u64) -> Builder {
        self.0.set_inference_limit(Some(inferences));
        self
    }

    /// Limits the time for which each query, with all its answers, and each consult may run. The host's own time
    /// between answers is not counted. A program can neither catch nor lift this.
    pub fn time_limit(mut self, time: Duration) -> Builder {
        self.0.set_time_limit(Some(time));
        self
    }

    /// Limits all the memory that a program can make the engine hold, in bytes, up to 16 GB. Passing the limit raises
    /// a resource error, which a program can catch.
    pub fn memory_limit(mut self, bytes: usize) -> Builder {
        self.0.machine.heap.set_limit((bytes as u64).min(MAX_MEMORY) as usize);
        self
    }
}

/// # The language
impl Builder {
    /// Follows the ISO standard's syntax, arithmetic and errors where SWI-Prolog departs from them.
    pub fn iso(mut self, on: bool) -> Builder {
        self.0.machine.set_iso(on);
        self
    }

    /// Sets the flag `argv`.
    pub fn arguments(mut self, arguments: impl IntoIterator<Item: AsRef<str>>) -> Builder {
        let m = &mut *self.0.machine;
        let arguments: Vec<_> = arguments.into_iter().map(|argument| m.heap.atom(argument.as_ref())).collect();
        let list = m.heap.list(&arguments);
        // Only a list too large for the memory limit is refused, and then the flag stays as it was.
        let _ = flags::set(m, "argv", list);
        self
    }

    /// Starts in debug mode. Unlike `debug/0`, this has every goal interpreted, so the tracer knows all its ancestors.
    pub fn debug(mut self, on: bool) -> Builder {
        explain::step_thoroughly(&mut self.0.machine, on);
        explain::set_mode(&mut self.0.machine, if on { TracerMode::Debug } else { TracerMode::Off });
        self
    }

    /// Collects garbage at every opportunity. This is slow, and is for testing the engine.
    pub fn collect_always(mut self, on: bool) -> Builder {
        self.0.machine.collector.always = on;
        self
    }
}

/// # Callbacks
impl Builder {
    /// Is given each diagnostic as it arises, in order with the program's output.
    pub fn on_diagnostic(mut self, report: impl FnMut(&Diagnostic) + Send + 'static) -> Builder {
        report::set_reporter(&mut self.0.machine, Box::new(report));
        self
    }

    /// Decides what an interrupted query does, which is otherwise to abort. The query waits for the decision.
    pub fn on_interrupt(mut self, decide: impl FnMut() -> Interruption + Send + 'static) -> Builder {
        self.0.machine.state::<Monitor>().on_interrupt = Some(Box::new(decide));
        self
    }

    /// Is told where in the program a query is, if that is known, when a limit or an interrupt comes. For a recursion
    /// the diagnostic has its first calls and its latest. This comes before [`Builder::on_interrupt`].
    ///
    /// ```
    /// use hornlet_engine::{Engine, Error};
    ///
    /// let (sender, places) = std::sync::mpsc::channel();
    /// let builder = Engine::builder().inference_limit(10_000);
    /// let mut engine = builder.on_stop(move |place| _ = sender.send(place.clone())).build();
    /// engine.consult_text("up.pl", "up(N) :- M is N + 1, up(M).")?;
    /// assert_eq!(engine.run("up(0)"), Err(Error::InferenceLimit));
    /// assert_eq!(places.try_recv().unwrap().place(), Some(("up.pl", 1, 22)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn on_stop(mut self, report: impl FnMut(&Diagnostic) + Send + 'static) -> Builder {
        self.0.machine.state::<Monitor>().on_stop = Some(Box::new(report));
        self
    }

    /// Is told about ten times a second how a running query is getting on.
    pub fn on_progress(mut self, report: impl FnMut(Progress) + Send + 'static) -> Builder {
        self.0.machine.state::<Monitor>().on_progress = Some(Box::new(report));
        self
    }

    /// The engine's [`InterruptHandle`], for a terminal or a callback that needs it.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        self.0.interrupt_handle()
    }

    /// The engine.
    pub fn build(mut self) -> Engine {
        self.1.iter().for_each(|file| files::permit(&mut self.0.machine, file));
        self.0
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Builder").field(&self.0).finish()
    }
}
