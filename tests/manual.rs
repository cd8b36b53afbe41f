//! The manual keeps up with the code.

use gridwright_rules::Code;

#[test]
fn every_problem_code_is_listed_with_its_severity() {
    for code in Code::ALL {
        let row = format!("| `{}` | {} |", code.name(), code.severity().name());
        assert!(include_str!("../docs/problems.md").contains(&row), "{row}");
    }
}
