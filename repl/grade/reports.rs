//! The four forms of the report.

use std::error::Error;

use hornlet::visible;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::assignment::Assignment;
use super::{Format, Marks, feedback};

pub fn write(format: Format, assignment: &Assignment, class: &[Marks]) -> Result<String, String> {
    let report = match format {
        Format::Table => Ok(table(assignment, class)),
        Format::Csv => csv(assignment, class),
        Format::Gradescope => Ok(class.iter().map(|marks| format!("{:#}\n", gradescope(assignment, marks))).collect()),
        Format::Junit => junit(assignment, class),
    };
    report.map_err(|error| format!("cannot make the report: {error}"))
}

fn table(assignment: &Assignment, class: &[Marks]) -> String {
    let numbers = (1..=assignment.tests.len()).map(|number| number.to_string());
    let mut students = vec![["submission".into(), "score".into()].into_iter().chain(numbers.clone()).collect()];
    for marks in class {
        let score = format!("{}/{}", marks.score(assignment), assignment.most_points());
        let signs = marks.verdicts.iter().map(|verdict| if verdict.has_passed() { "+" } else { "-" }.to_owned());
        let remarks = marks.remarks().join("; ");
        students.push([marks.submission.name.clone(), score].into_iter().chain(signs).chain([remarks]).collect());
    }
    let mut tests = vec![["", "test", "points", "passed"].map(String::from).to_vec()];
    for ((position, test), number) in assignment.tests.iter().enumerate().zip(numbers) {
        let passed = class.iter().filter(|marks| marks.verdicts[position].has_passed()).count();
        let name = format!("{}{}", test.name, if test.is_hidden { " (hidden)" } else { "" });
        tests.push(vec![number, name, test.points.to_string(), format!("{passed}/{}", class.len())]);
    }
    format!("{}\n{}", aligned(&students), aligned(&tests))
}

fn aligned(rows: &[Vec<String>]) -> String {
    let on_one_line = |cell: &String| visible(&cell.replace(['\n', '\t'], " "));
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(on_one_line).collect()).collect();
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut text = String::new();
    for row in &rows {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width())));
        text += cells.collect::<Vec<_>>().join("  ").trim_end();
        text.push('\n');
    }
    text
}

fn csv(assignment: &Assignment, class: &[Marks]) -> Result<String, Box<dyn Error>> {
    // A spreadsheet would take these for formulas.
    let text = |name: &str| match name.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{}", visible(name)),
        false => visible(name),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let names = assignment.tests.iter().map(|test| &*test.name);
    writer.write_record(["submission", "score", "max"].into_iter().chain(names).map(text))?;
    for marks in class {
        let points = assignment.tests.iter().zip(&marks.verdicts).map(|(test, verdict)| verdict.points(test));
        let numbers = [marks.score(assignment), assignment.most_points()].into_iter().chain(points);
        writer.write_record([text(&marks.submission.name)].into_iter().chain(numbers.map(|it| it.to_string())))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn gradescope(assignment: &Assignment, marks: &Marks) -> Value {
    let number = |points: f64| if points == f64::from(points as u32) { json!(points as u32) } else { json!(points) };
    let tests = assignment.tests.iter().zip(&marks.verdicts).map(|(test, verdict)| {
        json!({
            "name": test.name,
            "score": number(verdict.points(test)),
            "max_score": number(test.points),
            "status": if verdict.has_passed() { "passed" } else { "failed" },
            "output": verdict.details(),
            "visibility": if test.is_hidden { "hidden" } else { "visible" },
        })
    });
    json!({
        "score": number(marks.score(assignment)),
        "output": feedback::loading(marks).trim_end(),
        "output_format": "text",
        "test_output_format": "text",
        "tests": tests.collect::<Value>(),
    })
}

fn junit(assignment: &Assignment, class: &[Marks]) -> Result<String, Box<dyn Error>> {
    // XML cannot hold these two, even escaped.
    let text = |text: &str| visible(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    let mut report = Report::new("grades");
    for marks in class {
        let name = text(&marks.submission.name);
        let mut suite = TestSuite::new(&*name);
        suite.add_property(("score", &*marks.score(assignment).to_string()));
        suite.add_property(("max", &*assignment.most_points().to_string()));
        for (test, verdict) in assignment.tests.iter().zip(&marks.verdicts) {
            let mut status = TestCaseStatus::success();
            if !verdict.has_passed() {
                status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                let details = text(if test.is_hidden { "a hidden test failed" } else { verdict.details() });
                status.set_message(details.lines().take(3).collect::<Vec<_>>().join("; ")).set_description(details);
            }
            let mut case = TestCase::new(text(&test.name), status);
            case.set_classname(&*name);
            suite.add_test_case(case);
        }
        let said = feedback::loading(marks);
        if !said.is_empty() {
            suite.set_system_err(text(&said));
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}
