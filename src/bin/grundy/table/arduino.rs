//! A table as a header for Arduino sketches, or any C or C++.
//!
//! An AVR copies every plain `const` array into RAM, and so does an ESP8266. This one stays in
//! flash, which those chips read by other instructions, so it comes with a function that reads it.

use super::source::{self, Language, bits_to_hold};
use crate::failure::Failure;
use crate::nimbers::Nimbers;
use std::io::Write;

/// The largest array that an AVR's compiler takes.
const MOST_AVR_BYTES: u64 = 32_767;

pub fn write(nimbers: &mut Nimbers<'_>) -> Result<(), Failure> {
    let (largest, noun) = (nimbers.largest()?, nimbers.noun());
    let above_all = largest.checked_add(1).ok_or_else(|| {
        Failure::bad_input(format!(
            "a {noun} of {largest} leaves no value to mark a heap outside the table; use --format c"
        ))
    })?;
    let (first, last) = nimbers.heaps.clone().into_inner();
    let about = source::description(nimbers);
    let header = Header {
        checksum: source::checksum(&about),
        name: source::identifier(nimbers),
        noun,
        heaps: if nimbers.is_grid() { &["a", "b"] } else { &["heap"] },
        first,
        last,
        cell_bits: bits_to_hold(largest),
        answer_bits: bits_to_hold(above_all),
    };
    writeln!(nimbers.clock.out, "/* {about} */")?;
    write!(nimbers.clock.out, "{}", header.before_values())?;
    source::write_values(nimbers, Language::C, header.cell_bits)?;
    Ok(write!(nimbers.clock.out, "{}", header.after_values())?)
}

struct Header {
    name: String,
    /// In the guard, so that a second table of this name is an error and is not skipped.
    checksum: u32,
    noun: &'static str,
    /// The parameters of the function.
    heaps: &'static [&'static str],
    first: u64,
    last: u64,
    cell_bits: u32,
    /// The function's result also holds a value that is no nimber of the table.
    answer_bits: u32,
}

impl Header {
    fn before_values(&self) -> String {
        let Self { name, checksum, first, last, cell_bits, answer_bits, .. } = self;
        let (prefix, length) = (name.to_uppercase(), last - first + 1);
        let lengths = format!("[{length}]").repeat(self.heaps.len());
        let bytes = length.pow(self.heaps.len() as u32) * u64::from(cell_bits / 8);
        let on_avr = match bytes {
            ..=MOST_AVR_BYTES => "#include <avr/pgmspace.h>".into(),
            _ => {
                format!("#error \"{bytes} bytes: an array on AVR holds at most {MOST_AVR_BYTES}\"")
            }
        };
        format!(
            "\
#ifndef {prefix}_TABLE_{checksum:08X}_H
#define {prefix}_TABLE_{checksum:08X}_H

#include <stdint.h>
#include <string.h>

#if defined(__AVR__)
{on_avr}
#elif defined(ESP8266)
#include <pgmspace.h>
#endif

#if defined(__AVR__) && FLASHEND > 0xFFFF
/* A pointer reaches only the first 64 KiB, which are left to the data that needs one. */
#define {prefix}_IN_FLASH __attribute__((__section__(\".progmemx.{name}\")))
#define {prefix}_READ(to, offset, size) memcpy_PF(to, pgm_get_far_address({name}_table) + (offset), size)
#elif defined(__AVR__) || defined(ESP8266)
#define {prefix}_IN_FLASH PROGMEM
#define {prefix}_READ(to, offset, size) memcpy_P(to, (const char *){name}_table + (offset), size)
#else
#define {prefix}_IN_FLASH
#define {prefix}_READ(to, offset, size) memcpy(to, (const char *){name}_table + (offset), size)
#endif

/* The smallest heap and the largest. */
#define {prefix}_FIRST {first}u
#define {prefix}_LAST {last}u
/* What {name}_at() gives for a heap outside the table. */
#define {prefix}_NONE UINT{answer_bits}_MAX

/* Read this only through {name}_at(). */
static const uint{cell_bits}_t {name}_table{lengths} {prefix}_IN_FLASH"
        )
    }

    fn after_values(&self) -> String {
        let Self { name, first, last, cell_bits, answer_bits, noun, .. } = self;
        let prefix = name.to_uppercase();
        // A narrow parameter would silently turn a heap past the table into one inside it.
        let heap_bits = bits_to_hold(last.saturating_add(1)).max(32);
        // Below the first heap the difference wraps round, so one comparison checks both ends.
        let index =
            |heap: &str| if *first == 0 { heap.into() } else { format!("{heap} - {first}u") };
        let parameters = self.for_each_heap(", ", |heap| format!("uint{heap_bits}_t {heap}"));
        let is_outside =
            self.for_each_heap(" || ", |heap| format!("{} > {}u", index(heap), last - first));
        let cell = self.for_each_heap(&format!(" * {}u + ", last - first + 1), |heap| {
            format!("({})", index(heap))
        });
        format!(
            "
/* The {noun} of a position: 0 if the player to move loses. */
static inline uint{answer_bits}_t {name}_at({parameters}) {{
    uint{cell_bits}_t nimber;
    if ({is_outside}) return {prefix}_NONE;
    {prefix}_READ(&nimber, ({cell}) * sizeof nimber, sizeof nimber);
    return nimber;
}}

#endif
"
        )
    }

    fn for_each_heap(&self, between: &str, text: impl Fn(&str) -> String) -> String {
        self.heaps.iter().map(|heap| text(heap)).collect::<Vec<_>>().join(between)
    }
}
