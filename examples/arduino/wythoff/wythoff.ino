// Wythoff's game over the serial monitor, at 115200 baud. A move takes any number from one heap, or the same number
// from both, and whoever takes the last one wins. The sketch wins whenever it can.
//
// wythoff_table.h is the output of: grundy table wythoff --to 63 --format arduino
#include "wythoff_table.h"

struct Heaps {
    uint8_t a, b;
};

// No game is on while both are 0.
static Heaps heaps = {0, 0};

static bool is_move(Heaps from, Heaps to) {
    const int a = from.a - to.a, b = from.b - to.b;
    return a >= 0 && b >= 0 && a + b > 0 && (a == 0 || b == 0 || a == b);
}

// A move to nimber 0 wins. If there is none, take one from the larger heap and hope.
static Heaps best_move(Heaps from) {
    for (uint8_t take = 1; take <= from.a || take <= from.b; take++) {
        const uint8_t a = from.a - take, b = from.b - take;
        const Heaps options[] = {{a, from.b}, {from.a, b}, {a, b}};
        for (const Heaps option : options) {
            if (is_move(from, option) && wythoff_at(option.a, option.b) == 0) {
                return option;
            }
        }
    }
    (from.a > from.b ? from.a : from.b)--;
    return from;
}

// Waits for a line. Returns false unless it is two heaps that the table has.
static bool read_heaps(Heaps &typed) {
    uint16_t numbers[2] = {0, 0};
    uint8_t count = 0;
    bool is_valid = true, is_in_number = false;
    for (;;) {
        while (!Serial.available()) {
        }
        const int letter = Serial.read();
        if (letter == '\n' || letter == '\r') {
            if (count > 0 || !is_valid) {
                typed = {static_cast<uint8_t>(numbers[0]), static_cast<uint8_t>(numbers[1])};
                return is_valid && count == 2;
            }
        } else if (isDigit(letter) && is_valid && (is_in_number || count < 2)) {
            count += !is_in_number;
            numbers[count - 1] = 10 * numbers[count - 1] + (letter - '0');
            is_valid = numbers[count - 1] <= WYTHOFF_LAST;
        } else if (letter != ' ') {
            is_valid = false;
        }
        is_in_number = isDigit(letter);
    }
}

static void reply(Heaps from) {
    if (from.a + from.b == 0) {
        Serial.println(F("You win."));
        heaps = from;
        return;
    }
    heaps = best_move(from);
    Serial.print(F("I leave "));
    Serial.print(heaps.a);
    Serial.print(' ');
    Serial.print(heaps.b);
    Serial.println(heaps.a + heaps.b == 0 ? F(", and win.") : F("."));
}

void setup() { Serial.begin(115200); }

void loop() {
    const bool is_on = heaps.a + heaps.b > 0;
    Serial.println(is_on ? F("What do you leave?") : F("Two heaps to start from?"));
    Heaps typed;
    if (!read_heaps(typed)) {
        Serial.print(F("Type two numbers from 0 to "));
        Serial.println(WYTHOFF_LAST);
    } else if (is_on && !is_move(heaps, typed)) {
        Serial.println(F("Take from one heap, or the same from both."));
    } else {
        reply(typed);
    }
}
