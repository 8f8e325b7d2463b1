//! Every link in the manual leads to a file of the project, and to a heading that it has.

use std::fs;

use regex::Regex;

use crate::support::manual;

#[test]
fn links_lead_somewhere() {
    let link = Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let anchor = |heading: &str| heading.trim().to_lowercase().replace(' ', "-").replace(|it| !is_kept(it), "");
    let (mut checked, mut broken) = (0, Vec::new());
    for page in manual() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            let has_heading = |wanted: &str| {
                let text = fs::read_to_string(&target).unwrap_or_default();
                text.lines().any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == wanted)
            };
            checked += 1;
            if !target.exists() || found.get(2).is_some_and(|wanted| !has_heading(wanted.as_str())) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert_ne!(checked, 0);
    assert_eq!(broken, [""; 0]);
}

fn is_kept(character: char) -> bool {
    character.is_alphanumeric() || "-_".contains(character)
}
