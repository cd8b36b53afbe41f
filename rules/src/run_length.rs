/// The most characters that run-length text may expand to.
const MAX_LENGTH: usize = 10_000_000;
/// How deep its groups may nest.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RunLengthError {
    #[error("its counts expand to more than {MAX_LENGTH} characters")]
    TooLong,
    #[error("its brackets nest more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("its brackets don't pair up")]
    Unbalanced,
    #[error("a count has nothing after it to repeat")]
    LooseCount,
    #[error("a count is zero")]
    Zero,
}

/// Expands counts, which come first and apply to a character or a bracketed group: `2(3ab)`.
pub(crate) fn expand(text: impl Iterator<Item = char>) -> Result<Vec<char>, RunLengthError> {
    let mut expanded = Vec::new();
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    for character in text {
        match character {
            '0'..='9' => {
                let digit = character as usize - '0' as usize;
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            }
            '(' if groups.len() == MAX_DEPTH => return Err(RunLengthError::TooDeep),
            '(' => groups.push((expanded.len(), count.take())),
            ')' if count.is_some() => return Err(RunLengthError::LooseCount),
            ')' => {
                let (start, times) = groups.pop().ok_or(RunLengthError::Unbalanced)?;
                repeat_tail(&mut expanded, start, times)?;
            }
            _ => {
                let start = expanded.len();
                expanded.push(character);
                repeat_tail(&mut expanded, start, count.take())?;
            }
        }
    }
    match (count, groups.is_empty()) {
        (Some(_), _) => Err(RunLengthError::LooseCount),
        (None, false) => Err(RunLengthError::Unbalanced),
        (None, true) => Ok(expanded),
    }
}

fn repeat_tail(
    text: &mut Vec<char>,
    start: usize,
    times: Option<usize>,
) -> Result<(), RunLengthError> {
    let tail = start..text.len();
    let end = tail.len().saturating_mul(times.unwrap_or(1)).saturating_add(start);
    // Throwing a group away would let a short text cost any amount of work.
    if times == Some(0) {
        return Err(RunLengthError::Zero);
    }
    if end > MAX_LENGTH {
        return Err(RunLengthError::TooLong);
    }
    while text.len() < end {
        text.extend_from_within(tail.clone());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, RunLengthError> {
        expand(text.chars()).map(String::from_iter)
    }

    #[test]
    fn counts_apply_to_characters_and_nested_groups() {
        assert_eq!(expanded("12ab").unwrap(), "aaaaaaaaaaaab");
        assert_eq!(expanded("2(3(ab)c)(d)").unwrap(), "abababcabababcd");
        assert_eq!(expanded("99999999999999999999999()").unwrap(), "");
    }

    #[test]
    fn malformed_and_explosive_text_is_refused() {
        assert_eq!(expanded("a3"), Err(RunLengthError::LooseCount));
        assert_eq!(expanded("(a3)"), Err(RunLengthError::LooseCount));
        assert_eq!(expanded("2(a"), Err(RunLengthError::Unbalanced));
        assert_eq!(expanded("a)"), Err(RunLengthError::Unbalanced));
        assert_eq!(expanded("0(9999999a)"), Err(RunLengthError::Zero));
        assert_eq!(expanded("9999(9999(9999a))"), Err(RunLengthError::TooLong));
        assert_eq!(expanded(&"(".repeat(33)), Err(RunLengthError::TooDeep));
    }
}
