//! One run of the command: the engine that the options ask for, the jobs that they give it, and the exit status.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use hornlet::toplevel::{self, More};
use hornlet::{Builder, Diagnostic, Engine, Error, PROGRAMS, Query, Result, Severity, StandIns};

use crate::options::Options;
use crate::terminal::{self, Keyboard, Restorer, Screen, grouped, piped, text_editor};
use crate::{json, messages};

pub const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
pub const ERROR: u8 = 2;
const LIMIT: u8 = 3;

/// How long after `--timeout` the process is ended from outside, if it is waiting where the engine cannot see.
const GRACE: Duration = Duration::from_millis(500);

pub struct Session<'o> {
    pub options: &'o Options,
    pub screen: Screen,
    /// There is one if standard input is a terminal.
    pub keyboard: Option<Keyboard>,
    deadline: Option<Instant>,
    whereabouts: Whereabouts,
}

/// Where the query was when a limit or Ctrl-C came, until that has been told.
#[derive(Clone, Default)]
struct Whereabouts(Arc<Mutex<Option<Diagnostic>>>);

impl Whereabouts {
    fn replace(&self, place: Option<Diagnostic>) -> Option<Diagnostic> {
        std::mem::replace(&mut *self.0.lock().ok()?, place)
    }

    fn tell(&self, screen: &Screen) {
        self.replace(None).iter().for_each(|place| _ = messages::show(screen, place));
    }
}

/// Does what the options ask, and gives the exit status.
pub fn run(options: &Options) -> u8 {
    let deadline = options.timeout.and_then(|time| Instant::now().checked_add(time));
    let (mut builder, _restorer) = (Engine::builder(), Restorer);
    let (screen, whereabouts) = (Screen::new(&builder.protocol()), Whereabouts::default());
    let mut session = Session { options, screen, keyboard: None, deadline, whereabouts };
    let is_ending = Arc::default();
    if let Some(deadline) = deadline {
        session.start_watchdog(deadline, Arc::clone(&is_ending));
    }
    let mut engine = session.engine(builder);
    let outcome = session.work(&mut engine);
    if is_ending.swap(true, Ordering::Relaxed) {
        // The watchdog is reporting the limit, and will end the process.
        thread::sleep(GRACE);
        return LIMIT;
    }
    let mut status = outcome.unwrap_or_else(|error| session.end_with(&mut engine, &error));
    if status != LIMIT {
        let last = session.wind_up(&mut engine);
        status = if status == SUCCESS { last } else { status };
    }
    session.screen.erase_status();
    // The system frees the memory faster than dropping it would.
    std::mem::forget(engine);
    status
}

impl Session<'_> {
    fn engine(&mut self, builder: Builder) -> Engine {
        let (options, screen) = (self.options, self.screen.clone());
        let Screen { out, err } = screen.clone();
        let mut builder = builder
            .programs(PROGRAMS)
            .stand_ins(if options.test { StandIns::Refused } else { StandIns::Noted })
            .arguments(&options.arguments)
            .editor(text_editor::open)
            .allow_files(!options.sandbox)
            .allow_loading(options.files.iter().filter(|_| options.sandbox))
            .memory_limit(options.stack_limit)
            .iso(options.iso)
            .debug(options.debug)
            .collect_always(options.collect_always)
            .error_colour(screen.err.has_colour)
            .error_width(move || err.width())
            .error_output(screen.err.clone());
        builder = match options.json {
            true => builder.capture_output(),
            false => builder
                .output(out.clone())
                .line_buffered(out.is_terminal)
                .colour(out.has_colour)
                .width(move || out.width()),
        };
        let (quiet, interrupt) = (options.quiet, builder.interrupt_handle());
        if io::stdin().is_terminal() {
            let keyboard = Keyboard::new(screen.clone(), interrupt.clone(), options.wants_toplevel());
            self.keyboard = Some(keyboard.clone());
            builder = builder.terminal(keyboard.clone());
            if options.wants_toplevel() {
                let (screen, whereabouts) = (screen.clone(), self.whereabouts.clone());
                builder = builder.on_interrupt(move || keyboard.offer_tracer(|| whereabouts.tell(&screen)));
            }
        } else if options.echo {
            builder = builder.input(piped::Echo(screen.out.clone()));
        } else {
            builder = builder.input(piped::Input::default());
        }
        if options.wants_toplevel() {
            // Without the handler Ctrl-C ends the process, which is all that the other jobs need.
            let _ = ctrlc::set_handler(move || interrupt.interrupt());
            if screen.err.is_capable && self.keyboard.is_some() {
                let screen = screen.clone();
                builder = builder.on_progress(move |progress| screen.show_status(progress));
            }
        }
        let whereabouts = self.whereabouts.clone();
        let mut engine = builder
            .on_stop(move |place| _ = whereabouts.replace(Some(place.clone())))
            .on_diagnostic(move |diagnostic| {
                let is_wanted = !(quiet && diagnostic.severity == Severity::Note);
                if is_wanted && !messages::show(&screen, diagnostic) {
                    // Nobody reads the messages any more, and a loop might make them for ever. Files have been flushed.
                    terminal::exit(FAILURE);
                }
            })
            .build();
        engine.set_inference_limit(options.max_inferences);
        engine
    }

    /// The engine, with what is left of `--timeout` for its next call.
    pub fn timed<'e>(&self, engine: &'e mut Engine) -> &'e mut Engine {
        engine.set_time_limit(self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())));
        engine
    }

    fn work(&self, engine: &mut Engine) -> Result<u8> {
        let options = self.options;
        if options.translate {
            return self.translate(engine);
        }
        let is_sound = match self.prepare(engine) {
            Ok(Some(is_sound)) => is_sound,
            Ok(None) => return Ok(FAILURE),
            Err(error @ Error::Aborted) if options.wants_toplevel() => {
                self.report(&error);
                false
            }
            Err(error) => return Err(error),
        };
        let succeeded = match (&options.query, &options.toplevel) {
            _ if options.check => is_sound,
            _ if options.test => self.test(engine)? && is_sound,
            (Some(text), _) => self.answer(self.timed(engine).query_in_dialect(toplevel::without_prompt(text))?)?,
            (None, Some(goal)) if !options.wants_toplevel() => self.timed(engine).query_in_dialect(goal)?.succeeds()?,
            _ => self.converse(engine).map(|()| true)?,
        };
        Ok(if succeeded { SUCCESS } else { FAILURE })
    }

    /// Loads the files and runs the goals of `-g`. Unless one of those fails, says whether the files had no errors.
    fn prepare(&self, engine: &mut Engine) -> Result<Option<bool>> {
        let (options, mut is_sound) = (self.options, true);
        let batch = if options.check { options.files.len() } else { 1 };
        for files in options.files.chunks(batch) {
            let engine = self.timed(engine);
            match if options.check { engine.check(files) } else { engine.consult(&files[0]) } {
                Ok(diagnostics) => is_sound &= self.review(&diagnostics)?,
                Err(error @ Error::Exception { .. }) => {
                    self.end_with(engine, &error);
                    return Ok(None);
                }
                Err(error) => return self.review(&engine.take_diagnostics()).and(Err(error)),
            }
        }
        for goal in &options.goals {
            if !self.timed(engine).query_in_dialect(goal)?.succeeds()? {
                self.end_with(engine, &Error::Usage(format!("the goal `{goal}` failed")));
                return Ok(None);
            }
        }
        if options.query.is_none() && !options.check && !options.test {
            self.timed(engine).run_main()?;
        }
        Ok(Some(is_sound))
    }

    /// Prints as much of a Turbo Prolog program as can be translated, and gives the exit status.
    fn translate(&self, engine: &mut Engine) -> Result<u8> {
        let [file] = &self.options.files[..] else { return Err(Error::Usage("--translate takes one file".into())) };
        let text = self.timed(engine).translate(file).unwrap_or_else(|error| {
            self.report(&error);
            None
        });
        let is_sound = self.review(&engine.take_diagnostics())? && text.is_some();
        toplevel::Frontend::print(self, &text.unwrap_or_default())?;
        Ok(if is_sound { SUCCESS } else { FAILURE })
    }

    /// Says whether a file was free of errors. The diagnostics have been shown already, but not as JSON.
    fn review(&self, diagnostics: &[Diagnostic]) -> Result<bool> {
        if self.options.json && self.options.query.is_none() {
            for diagnostic in diagnostics.iter().filter(|it| it.severity != Severity::Note) {
                json::print(&self.screen, json::diagnostic(diagnostic), String::new())?;
            }
        }
        Ok(diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error))
    }

    /// Prints the answers for `-e`, and says whether there were any.
    fn answer(&self, mut query: Query) -> Result<bool> {
        if !self.options.json {
            return toplevel::answer(self, query, if self.options.all { More::All } else { More::None });
        }
        let mut found = false;
        while let Some(answer) = query.next() {
            json::print(&self.screen, json::answer(&answer?), query.streams().take_output())?;
            found = true;
            if !self.options.all {
                break;
            }
        }
        if !found {
            json::print(&self.screen, json::failure(), query.streams().take_output())?;
        }
        query.close().map(|()| found)
    }

    /// Runs the tests, and says whether there were some and none failed.
    fn test(&self, engine: &mut Engine) -> Result<bool> {
        if !self.timed(engine).run("plunit:current_test(_, _, _, _, _)")? {
            let message = "there are no tests: they stand between `:- begin_tests(Name).` and `:- end_tests(Name).`";
            self.end_with(engine, &Error::Usage(message.into()));
            return Ok(false);
        }
        if !self.options.json {
            return self.timed(engine).run("plunit:run_counted_tests");
        }
        let (mut tests, mut outcomes) = (self.timed(engine).query(json::TESTS)?, Vec::new());
        while let Some(answer) = tests.next() {
            let object = json::test(&answer?)?;
            outcomes.push(object["outcome"].clone());
            json::print(&self.screen, object, tests.streams().take_output())?;
        }
        json::print(&self.screen, json::summary(&outcomes), tests.streams().take_output())?;
        Ok(outcomes.iter().all(|outcome| outcome != "failed"))
    }

    /// Runs the goals of `at_halt/1` if `halt` has not, and gives the status that they and any lost output call for.
    fn wind_up(&self, engine: &mut Engine) -> u8 {
        let status = match self.timed(engine).run("halt") {
            Ok(_) => SUCCESS,
            Err(Error::Halt(status)) => status as u8,
            Err(error) => self.end_with(engine, &error),
        };
        let output = engine.streams().take_output();
        let last_words = || json::print(&self.screen, json::error(&Error::Halt(status.into())), output.clone());
        if !output.is_empty() && last_words().is_err() || engine.streams().has_lost_output() {
            self.complain("some of the output could not be written".into());
            return ERROR;
        }
        status
    }

    /// Reports the error that ends the run, and gives the exit status.
    fn end_with(&self, engine: &mut Engine, error: &Error) -> u8 {
        let test = if self.options.test { RunningTest::of(engine) } else { None };
        if self.options.json {
            let mut object = json::error(error);
            if let Some(test) = &test {
                (object["unit"], object["name"]) = (test.unit.as_str().into(), test.name.as_str().into());
            }
            if let Err(unwritten @ Error::Usage(_)) = json::print(&self.screen, object, engine.streams().take_output())
            {
                self.report(&unwritten);
                return ERROR;
            }
        }
        self.report(error);
        if let Some(RunningTest { unit, name, passed }) = test {
            self.screen.note(&format!("Test {unit}:{name} was running, and {passed} had passed."));
        }
        match *error {
            // A program must not pass its tests by leaving before they are over.
            Error::Halt(_) | Error::Aborted if self.options.test => {
                self.complain("the program halted before its tests were over".into());
                FAILURE
            }
            Error::Halt(status) => status as u8,
            Error::OutputClosed if self.options.test || self.options.check => FAILURE,
            Error::OutputClosed => SUCCESS,
            Error::InferenceLimit | Error::TimeLimit => LIMIT,
            Error::Aborted => FAILURE,
            _ => ERROR,
        }
    }

    /// Tells the user of an error, if it is one that needs telling.
    pub fn report(&self, error: &Error) {
        match error {
            Error::Halt(_) | Error::OutputClosed => {}
            Error::Aborted if self.keyboard.as_ref().is_some_and(Keyboard::has_reported_abort) => {}
            Error::Aborted => {
                self.whereabouts.tell(&self.screen);
                self.screen.note("Stopped.");
            }
            Error::InferenceLimit => {
                let limit = grouped(self.options.max_inferences.unwrap_or_default());
                self.report_limit(format!("stopped at the limit of {limit} inferences (--max-inferences)"));
            }
            Error::TimeLimit => self.report_limit(out_of_time(self.options)),
            Error::Panic(_) => {
                let mut diagnostic = error.diagnostic();
                diagnostic.notes.push("this is a fault in Hornlet, not in your program, which is still loaded".into());
                messages::show(&self.screen, &diagnostic);
            }
            _ => _ = messages::show(&self.screen, &error.diagnostic()),
        }
    }

    fn report_limit(&self, message: String) {
        let Some(mut place) = self.whereabouts.replace(None) else { return self.complain(message) };
        let words = std::mem::replace(&mut place.message, message);
        if place.excerpts.is_empty() {
            place.notes.insert(0, words);
        }
        place.severity = Severity::Error;
        messages::show(&self.screen, &place);
    }

    fn complain(&self, message: String) {
        messages::show(&self.screen, &Error::Usage(message).diagnostic());
    }

    /// Keeps `--timeout` while the process waits for a key, or for a pipe that nobody empties.
    fn start_watchdog(&self, deadline: Instant, is_ending: Arc<AtomicBool>) {
        let (screen, wants_json) = (self.screen.clone(), self.options.json);
        let message = Error::Usage(out_of_time(self.options));
        thread::spawn(move || {
            thread::sleep(deadline.saturating_duration_since(Instant::now()).saturating_add(GRACE));
            drop(Restorer);
            // The last words may be held up by the same pipe, so they get only so long.
            thread::spawn(move || {
                if !is_ending.swap(true, Ordering::Relaxed) {
                    messages::show(&screen, &message.diagnostic());
                    let _ = wants_json.then(|| json::print(&screen, json::error(&Error::TimeLimit), String::new()));
                    terminal::exit(LIMIT);
                }
            });
            thread::sleep(GRACE);
            terminal::exit(LIMIT);
        });
    }
}

/// The test that was cut short when a run ended.
struct RunningTest {
    unit: String,
    name: String,
    passed: u64,
}

impl RunningTest {
    fn of(engine: &mut Engine) -> Option<RunningTest> {
        engine.set_time_limit(Some(GRACE));
        engine.set_inference_limit(None);
        let answer = engine.query("plunit:running_test(Unit, Name, Passed)").ok()?.next()?.ok()?;
        let (unit, name) = (answer.get("Unit").ok()?, answer.get("Name").ok()?);
        Some(RunningTest { unit, name, passed: answer.get("Passed").ok()? })
    }
}

fn out_of_time(options: &Options) -> String {
    format!("stopped at the time limit of {} s (--timeout)", options.timeout.unwrap_or_default().as_secs_f64())
}
