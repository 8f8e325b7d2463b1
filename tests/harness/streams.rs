//! What the engine asks of the streams and the terminal that its host supplies.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex};

use hornlet::{Engine, Terminal};

/// A terminal and a screen that write down, in one place, what is asked of them.
#[derive(Clone, Default)]
pub struct Console {
    lines: VecDeque<&'static str>,
    pub log: Arc<Mutex<String>>,
}

impl Terminal for Console {
    fn read_line(&mut self, prompt: &str) -> io::Result<String> {
        write!(self, "<{prompt}>")?;
        Ok(self.lines.pop_front().unwrap_or_default().to_owned())
    }

    fn read_key(&mut self) -> io::Result<Option<char>> {
        write!(self, "<key>").map(|()| Some('k'))
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.log.lock().unwrap().push_str(str::from_utf8(bytes).unwrap());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What is shown, with each prompt in angle brackets, when some lines are typed to a goal.
fn session(goal: &str, lines: &[&'static str]) -> String {
    let console = Console { lines: lines.iter().copied().collect(), ..Console::default() };
    let mut engine = Engine::builder().terminal(console.clone()).output(console.clone()).colour(true).build();
    assert!(engine.run(goal).unwrap());
    console.log.lock().unwrap().clone()
}

#[test]
fn a_question_is_shown_before_its_answer_is_read_and_takes_the_place_of_the_prompt() {
    assert_eq!(session("write('Name? '), read(f(ann))", &["f(\n", "ann).\n"]), "Name? <><|: >");
    assert_eq!(session("write(press), get_single_char(0'k)", &[]), "press<key>");
}

#[test]
fn a_program_can_change_the_prompt_for_one_line_or_for_good() {
    let goal = "prompt('|: ', 'go '), prompt1('first '), read(a), read(b), read(c)";
    assert_eq!(session(goal, &["a. b.\n", "c.\n"]), "<first ><go >");
}

#[test]
fn a_terminal_can_be_read_again_after_its_end() {
    assert_eq!(session("read(end_of_file), read(a)", &["", "a.\n"]), "<|: ><|: >");
}

#[test]
fn colour_takes_no_room_in_a_column_and_is_not_captured() {
    let goal = "ansi_format([bold, fg(red)], '~w', [a]), format('~t~4|'), \
                with_output_to(atom(A), ansi_format(bold, b, [])), write(A)";
    assert_eq!(session(goal, &[]), "\x1b[1;31ma\x1b[0m   b");
}

#[test]
fn input_may_arrive_a_byte_at_a_time() {
    struct Trickle(&'static [u8]);
    impl Read for Trickle {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut bytes[..1])
        }
    }
    let mut engine = Engine::builder().input(Trickle("f('€', 1.5).\r\né".as_bytes())).build();
    assert!(engine.run(r"read(f('€', 1.5)), get_char('\n'), get_char(é), get_char(end_of_file)").unwrap());
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    let mut engine = Engine::builder().output(io::Cursor::new([0; 0])).build();
    assert!(engine.run("catch((write(a), flush_output, fail), error(io_error(write, _), _), true)").unwrap());
    assert!(engine.run("write(a)").is_err());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_even_if_the_file_is_never_closed() {
    let console = Console::default();
    let mut engine = Engine::builder().allow_files(true).error_output(console.clone()).build();
    assert!(engine.run("tell('/dev/full'), write(a)").unwrap());
    assert!(console.log.lock().unwrap().starts_with("warning: could not write /dev/full"));
}
