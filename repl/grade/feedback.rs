//! What a student is told.

use hornlet::visible;

use super::Marks;
use super::assignment::Assignment;
use crate::messages;

/// The text of a student's file in `--feedback`.
pub fn letter(assignment: &Assignment, marks: &Marks) -> String {
    let (score, most) = (marks.score(assignment), assignment.most_points());
    let mut text = format!("{}: {score} of {most} points\n\n{}", visible(&marks.submission.name), loading(marks));
    let mut hidden = 0;
    for (test, verdict) in assignment.tests.iter().zip(&marks.verdicts) {
        hidden += usize::from(test.is_hidden);
        let name = if test.is_hidden { format!("hidden test {hidden}") } else { visible(&test.name) };
        let outcome = if verdict.has_passed() { "passed" } else { "FAILED" };
        text += &format!("{outcome}  {name} ({} of {})\n", verdict.points(test), test.points);
        text.extend(
            verdict.details().lines().map(|line| format!("    {}", visible(line)).trim_end().to_owned() + "\n"),
        );
    }
    text
}

/// What was missing, and what loading said, with a blank line after each.
pub fn loading(marks: &Marks) -> String {
    let problems = marks.submission.problems.iter().map(|problem| format!("error: {}", visible(problem)));
    problems.chain(marks.messages.iter().map(messages::plain)).map(|text| text + "\n\n").collect()
}
