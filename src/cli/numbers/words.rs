//! What `solve` says about words in capitals, such as those of `SEND + MORE = MONEY`.

/// The longest rule that is shown in digits beside each solution, in bytes. Longer ones would wrap.
const MAX_SHOWN_RULE_BYTES: usize = 100;

/// Suggests `--words`, if the rules look as if they were meant for it.
pub fn hint(rules: &[String]) -> Option<String> {
    let word = rules.iter().find_map(|rule| first_word(rule))?;
    if ["AND", "OR", "NOT", "MOD", "IN"].contains(&word) {
        return Some(format!("write {} in small letters", word.to_lowercase()));
    }
    Some(format!("{word} was taken as one number; if each letter is a digit, add --words"))
}

/// The first rule that has a word in capitals, if it is short enough to show beside each solution.
pub fn first_with_a_word(rules: &[String]) -> Option<&str> {
    let rule = rules.iter().find(|rule| first_word(rule).is_some())?;
    Some(without_comment(rule)).filter(|rule| rule.len() <= MAX_SHOWN_RULE_BYTES)
}

/// The rule with each letter of each word replaced by its value.
pub fn in_digits(rule: &str, names: &[String], values: &[i64]) -> String {
    let digit = |letter: char| {
        let place = names.iter().position(|name| name.chars().eq([letter]));
        place.map_or_else(|| letter.to_string(), |place| values[place].to_string())
    };
    let part = |part: &str| match is_in_capitals(part.trim_end_matches(is_between_names)) {
        true => part.chars().map(digit).collect(),
        false => part.to_owned(),
    };
    rule.split_inclusive(is_between_names).map(part).collect()
}

fn first_word(rule: &str) -> Option<&str> {
    let has_letters = |name: &str| name.chars().filter(|c| c.is_uppercase()).count() > 1;
    without_comment(rule).split(is_between_names).find(|name| is_in_capitals(name) && has_letters(name))
}

fn without_comment(rule: &str) -> &str {
    rule.split('#').next().unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

fn is_between_names(symbol: char) -> bool {
    !symbol.is_alphanumeric() && symbol != '_'
}

fn is_in_capitals(name: &str) -> bool {
    name.chars().all(|c| c.is_uppercase() || c.is_ascii_digit())
}
