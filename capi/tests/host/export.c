// Writes the headers that exported.c plays by into the current folder, and tries what must be refused.
#include "../own_games.h"
#include "check.h"

#include <string.h>

static char message[512];

static grundy_status export(grundy_export_options options) { return grundy_export(&options, message, sizeof message); }

static void forgets_a_pin(void *context, uint64_t *position) {
    (void)context;
    *position &= *position - 1;
}

int main(void) {
    const grundy_export_options row = {
        .rules = &pins, .rules_name = "pins", .name = "row", .path = "row.h", .start = {.words = {0x7FF}}};
    OK(export(row));
    grundy_export_options options = row;
    options.name = "misere", options.path = "misere.h", options.convention = GRUNDY_MISERE;
    OK(export(options));
    // The firmware's `changed` are other rules than these.
    options.name = "stale", options.path = "stale.h", options.rules_name = "changed";
    OK(export(options));
    OK(export((grundy_export_options){.rules = &fibonacci_nim,
                                      .rules_name = "fibonacci_nim",
                                      .name = "coins",
                                      .path = "coins.h",
                                      .start = {.words = {40, 39}},
                                      .words = 2,
                                      .keeps_remoteness = true}));

    options = row, options.max_bytes = 10;
    EXPECT(export(options), GRUNDY_PAST_LIMIT);
    CHECK(strstr(message, "the data needs ") != NULL);
    options = row, options.name = "my game";
    EXPECT(export(options), GRUNDY_BAD_RULES);
    options = row, options.path = "no/such/folder.h";
    EXPECT(export(options), GRUNDY_NOT_WRITTEN);
    options = row, options.rules_name = NULL;
    EXPECT(export(options), GRUNDY_BAD_POINTER);
    options = row, options.words = 5;
    EXPECT(export(options), GRUNDY_BAD_RULES);
    grundy_callbacks slipped = pins;
    slipped.canonical = forgets_a_pin;
    options = row, options.rules = &slipped;
    EXPECT(export(options), GRUNDY_BAD_RULES);
    CHECK(strstr(message, "canonical") != NULL);
    EXPECT(grundy_export(NULL, NULL, 0), GRUNDY_BAD_POINTER);
    return 0;
}
