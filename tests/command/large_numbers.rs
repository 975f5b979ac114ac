//! A JSON number that a double cannot hold has its digits beside it, as a string.

use crate::object;
use serde_json::{Value, json};

const LARGEST_SAFE: u64 = (1 << 53) - 1;

/// Checks the rule on every field, and counts the `_exact` ones.
fn exact_fields(value: &Value) -> usize {
    fn is_large(value: &Value) -> bool {
        value.as_f64().is_some_and(|number| number > LARGEST_SAFE as f64)
            || value.as_array().is_some_and(|items| items.iter().any(is_large))
    }
    fn digits(value: &Value) -> Value {
        value
            .as_array()
            .map_or_else(|| value.to_string().into(), |items| items.iter().map(digits).collect())
    }
    match value {
        Value::Array(items) => items.iter().map(exact_fields).sum(),
        Value::Object(fields) => (fields.iter())
            .map(|(name, field)| {
                let exact = fields.get(&format!("{name}_exact"));
                assert_eq!(
                    exact,
                    is_large(field).then(|| digits(field)).as_ref(),
                    "{name} in {value}"
                );
                usize::from(exact.is_some()) + exact_fields(field)
            })
            .sum(),
        _ => 0,
    }
}

#[test]
fn the_digits_start_at_two_to_the_53() {
    assert_eq!(
        object("value *9007199254740991"),
        json!({"position": "*9007199254740991", "nimber": LARGEST_SAFE})
    );
    assert_eq!(object("value *9007199254740992")["nimber_exact"], "9007199254740992");
    assert_eq!(object("solve nim 9007199254740992 1")["nimber_exact"], "9007199254740993");
}

#[test]
fn every_command_keeps_the_rule() {
    for (arguments, expected) in [
        ("value nim 18446744073709551615", 1),
        ("solve --all nim 18446744073709551615 2", 1),
        ("options {*9007199254740993, *3, *18446744073709551615}", 2),
        ("table nim --from 9007199254740990 --to 9007199254740991", 0),
        ("table nim --from 9007199254740990 --to 9007199254740993", 2),
        ("table nim --from 18446744073709551615 --to 18446744073709551615", 3),
        ("table kayles --from 18446744073709551610 --to 18446744073709551615", 2),
        ("analyze kayles --to 1000", 0),
        // `to` and `max_nimber`; then `to` and `counts`.
        ("analyze nim --to 9007199254740993", 2),
        ("analyze subtract:1 --to 18446744073709551615", 2),
        ("analyze kayles --to 18446744073709551615", 2),
    ] {
        assert_eq!(exact_fields(&object(arguments)), expected, "{arguments}");
    }
}
