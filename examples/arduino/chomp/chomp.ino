// Chomp over the serial monitor, at 115200 baud. A bite takes a square and all to its right and below. The corner is
// poisoned, so whoever is left with it loses.
//
// chomp.h has the rules and the opponent. Its first lines give the command that made it.
#include "chomp.h"

static chomp_position bar = chomp_start();
static int level = CHOMP_PERFECT;
static uint32_t seed;

static void draw() {
    Serial.println(F("  12345678"));
    for (uint8_t row = 0; chomp_at(bar, row) > 0; row++) {
        Serial.print(static_cast<char>('a' + row));
        Serial.print(' ');
        for (uint8_t column = 0; column < chomp_at(bar, row); column++) {
            Serial.print(row + column == 0 ? 'x' : '#');
        }
        Serial.println();
    }
}

// Waits for a line that is not blank. Returns false unless it is a letter and then a digit.
static bool read_line(char &letter, uint8_t &number) {
    char typed[3] = {};
    for (uint8_t length = 0;;) {
        const int next = Serial.read();
        if ((next == '\n' || next == '\r') && length > 0) {
            letter = toLowerCase(typed[0]), number = typed[1] - '0';
            return length == 2 && isDigit(typed[1]);
        }
        if (next > ' ' && length < sizeof typed) {
            typed[length++] = next;
        }
    }
}

// The move that bites at this square, or -1.
static int bite_at(uint8_t row, uint8_t column) {
    for (int move = chomp_count_moves(bar) - 1; move >= 0; move--) {
        const bool starts_in_row =
            chomp_taken(bar, move, row) > 0 && (row == 0 || chomp_taken(bar, move, row - 1) == 0);
        if (starts_in_row && chomp_at(chomp_play(bar, move), row) == column) {
            return move;
        }
    }
    return -1;
}

static void say_bite(const __FlashStringHelper *words, int move) {
    uint8_t row = 0;
    while (chomp_taken(bar, move, row) == 0) {
        row++;
    }
    Serial.print(words);
    Serial.print(static_cast<char>('a' + row));
    Serial.println(chomp_at(chomp_play(bar, move), row) + 1);
}

// Plays a move. If that ends the game, says so and sets up the next.
static bool ends_game(int move, const __FlashStringHelper *words) {
    bar = chomp_play(bar, move);
    const bool is_over = chomp_is_over(bar);
    if (is_over) {
        Serial.println(words);
        bar = chomp_start();
    }
    return is_over;
}

void setup() { Serial.begin(115200); }

void loop() {
    draw();
    Serial.println(F("Your bite, such as c4; l1 to l4 for a level; or h for a hint?"));
    char letter;
    uint8_t number;
    const bool is_read = read_line(letter, number);
    const int bite = is_read ? bite_at(letter - 'a', number - 1) : -1;
    seed += micros();
    if (is_read && letter == 'l' && number >= 1 && number <= 4) {
        level = CHOMP_EASY + number - 1;
    } else if (letter == 'h') {
        say_bite(F("Try "), chomp_hint(bar));
    } else if (bite < 0) {
        Serial.println(F("That is no square to bite."));
    } else if (!ends_game(bite, F("You win."))) {
        // The whole table covers every position, so there is always a reply.
        const int reply = chomp_reply(bar, level, &seed);
        say_bite(F("I bite "), reply);
        ends_game(reply, F("I win."));
    }
}
