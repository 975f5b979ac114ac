/* Nimbers, winners and opponents for impartial games, in memory that you lend.
 * The manual is docs/c.md. Written by cbindgen from capi/src: do not edit.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A pointer may be NULL or misaligned: that gives a status. Otherwise it must point to what its
 * type and size say, and text must end with a NUL. Results are written only with GRUNDY_OK, unless
 * a function says otherwise. Nothing that you pass to a call may lie inside its workspace.
 */

#ifndef GRUNDY_H
#define GRUNDY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A workspace of so many bytes is enough for any solver that plays by a table.
#define GRUNDY_TABLE_WORKSPACE 512

// The size of the largest save. Each is 9 bytes, and 8 for each heap or word; a Chomp board is one
// word.
#define GRUNDY_MAX_SAVE_BYTES 137

// The steps after which grundy_value gives up.
#define GRUNDY_VALUE_STEPS (1 << 26)

// The most heaps in a grundy_position.
#define GRUNDY_MAX_HEAPS 16

// The most words in the position of a game of your own.
#define GRUNDY_MAX_WORDS 4

// Every status but GRUNDY_OK. A number never changes its meaning, and later releases may add more:
// below 10 is no failure, 10 to 39 is bad input, 40 to 59 is out of reach, 60 to 79 is a bad save.
enum grundy_code
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The budget is spent. Make the same call again to go on.
    GRUNDY_PENDING = 1,
    // There is no such move: the position is lost, the game is over, or the list has ended.
    GRUNDY_NO_MOVE = 2,
    // A pointer is NULL or is not aligned for its type. A position, a move, a reply, a save and a
    // nimber need only 4 bytes of alignment, and a workspace none.
    GRUNDY_BAD_POINTER = 10,
    // A convention, level, side, part or size is out of range.
    GRUNDY_BAD_ARGUMENT = 11,
    // The solver was never opened, or was moved or overwritten, or is inside another call.
    GRUNDY_NOT_OPEN = 12,
    // The octal code, the subtraction set, or the number of heaps or words is not allowed,
    // or the game is all zeros.
    GRUNDY_BAD_RULES = 13,
    // The position is not one of this game's, or none is loaded.
    GRUNDY_BAD_POSITION = 14,
    // The move is not legal in this position.
    GRUNDY_ILLEGAL_MOVE = 15,
    // The text is not a position. grundy_text_load tells why and where.
    GRUNDY_BAD_TEXT = 16,
    // The text is not UTF-8.
    GRUNDY_NOT_UTF8 = 17,
    // The buffer is too short for what is to be written to it.
    GRUNDY_BUFFER_TOO_SHORT = 18,
    // The callbacks lead from a position back to itself.
    GRUNDY_CYCLE = 19,
    // The position has no nimber, as happens only in a `digraph`.
    GRUNDY_INFINITE_VALUE = 20,
    // The table is damaged, newer than this library, or for other rules.
    GRUNDY_WRONG_TABLE = 21,
    // The file could not be written.
    GRUNDY_NOT_WRITTEN = 22,
    // The workspace is too small, or malloc has failed in a text call.
    GRUNDY_OUT_OF_MEMORY = 40,
    // A line of play is longer than the stack in the workspace holds.
    GRUNDY_STACK_FULL = 41,
    // A nimber is past 32,767 in a search, or 65,535 in a sweep.
    GRUNDY_NIMBER_TOO_LARGE = 42,
    // Play reaches more heaps than a position holds.
    GRUNDY_TOO_MANY_PARTS = 43,
    // grundy_value gave up after GRUNDY_VALUE_STEPS steps.
    GRUNDY_TOO_MUCH_WORK = 44,
    // The text or the game to export is past a limit. The call's message tells which.
    GRUNDY_PAST_LIMIT = 45,
    // No formula or table of a lookup game covers the position in this convention.
    GRUNDY_NOT_COVERED = 46,
    // Nothing was saved here: the bytes are erased.
    GRUNDY_SAVE_EMPTY = 60,
    // The save is cut short, or its CRC or its contents are wrong.
    GRUNDY_SAVE_DAMAGED = 61,
    // The save is whole, but in a later format.
    GRUNDY_SAVE_NEWER = 62,
    // The save is whole, but of another game.
    GRUNDY_SAVE_OTHER_GAME = 63,
    // A fault in this library.
    GRUNDY_INTERNAL_ERROR = 99,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum grundy_code grundy_code;
#else
typedef int32_t grundy_code;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A solver for one game, inside a workspace. It keeps what it learns for later questions.
//
// Each question takes a budget: about that many steps, a step being one move looked at or one
// entry of a table. With GRUNDY_PENDING, ask the same again to go on, or ask something else.
typedef struct grundy_solver grundy_solver;

// A solver for positions in the notation. It holds one position, and the move that was last chosen
// in it. It keeps its tables from position to position. Budgets are as for grundy_solver.
typedef struct grundy_text_solver grundy_text_solver;

// The result of a call: GRUNDY_OK or a grundy_code.
typedef int32_t grundy_status;

// The rules of a game of your own. A search needs it to end always. Start from all zeros: only `next_move`
// and `play` are required, and later releases may add optional members at the end.
//
// A position is the game's words, and a move is any number you choose. Each function must give
// the same result for the same arguments, and must return: no exception and no longjmp.
typedef struct {
    // Sets `next` to the first move if `after` is NULL, else to the move that follows `after`, in
    // any fixed order. Returns false if there is none.
    bool (*next_move)(void *context, const uint64_t *position, const uint64_t *after, uint64_t *next);
    // Plays a legal move.
    void (*play)(void *context, uint64_t *position, uint64_t played);
    // Passed to each function.
    void *context;
    // The most moves that a game lasts; it sizes the stack. If 0, a quarter of the workspace is
    // the stack, and grundy_bytes_needed assumes 64.
    uint32_t longest_game;
    // How many positions grundy_bytes_needed is to make room for in the cache. If 0, it assumes
    // 1024.
    uint32_t positions;
    // Whether the other functions can work on this position. It guards them against a wrong save.
    bool (*is_valid)(void *context, const uint64_t *position);
    // Turns a position into one representative of those with the same game tree, such as mirror
    // images.
    void (*canonical)(void *context, uint64_t *position);
    // If the position is the sum of two simpler ones, sets both and returns true. They start as
    // zeros. `rest` is split again, and `part` is not.
    bool (*split)(void *context, const uint64_t *position, uint64_t *part, uint64_t *rest);
    // If a formula or a table gives the position's nimber, sets it and returns true.
    bool (*known_value)(void *context, const uint64_t *position, uint64_t *nimber);
} grundy_callbacks;

// A position. Set the member for your game, as in `{.heaps = {3, 5, 6}}` or
// `{.rows = {7, 7, 7, 7}}`.
typedef union {
    // Nim, Wythoff and heap games: as many sizes as the game has heaps.
    uint64_t heaps[GRUNDY_MAX_HEAPS];
    // Chomp: the row lengths from the poisoned row on, then zeros.
    uint8_t rows[64];
    // A game of your own: as many words as it has.
    uint64_t words[GRUNDY_MAX_WORDS];
} grundy_position;

// GRUNDY_NORMAL or GRUNDY_MISERE.
typedef uint32_t grundy_convention;

// GRUNDY_WHOLE_TABLE, or when the toy moves in a strategy.
typedef uint32_t grundy_strategy;

// What grundy_export writes. Start from all zeros: only the first four members are required.
typedef struct {
    // The rules. A position may repeat.
    const grundy_callbacks *rules;
    // The name of that variable, by which the header calls the rules.
    const char *rules_name;
    // What starts each name in the header.
    const char *name;
    // The file to write.
    const char *path;
    // Where play begins.
    grundy_position start;
    // The words of a position, up to GRUNDY_MAX_WORDS. 0 stands for 1.
    size_t words;
    // Whether the last mover wins or loses.
    grundy_convention convention;
    // How much of the game the table covers.
    grundy_strategy strategy;
    // Whether the toy is to win soonest and hold out longest.
    bool keeps_remoteness;
    // The most bytes for the table; 0 for no limit.
    size_t max_bytes;
} grundy_export_options;

// The rules of a game, from grundy_nim, grundy_chomp and the like. Copy it freely, and leave its
// fields alone. If the rules are not allowed, the first call that takes them says so.
typedef struct {
    const void *kind;
    const void *data;
    size_t length;
    uint16_t numbers;
    uint16_t variant;
} grundy_game;

// A move in Nim.
typedef struct {
    // The heap, counted from 0.
    uint32_t heap;
    // The tokens taken.
    uint64_t take;
} grundy_nim_move;

// A move in Wythoff's game. One number is 0, or the two are equal.
typedef struct {
    // Taken from the first heap.
    uint64_t first;
    // Taken from the second heap.
    uint64_t second;
} grundy_wythoff_move;

// A move in Chomp: the top left square of the bite.
typedef struct {
    // 0 is the poisoned row.
    uint32_t row;
    // 0 is the poisoned column.
    uint32_t column;
} grundy_chomp_move;

// A move in a heap game.
typedef struct {
    // The heap, counted from 0.
    uint32_t heap;
    // The tokens taken.
    uint64_t take;
    // 0, or the smaller heap that the rest is split into. It goes to the first heap that is empty.
    uint64_t split;
} grundy_heap_move;

// A move. Use the member for your game.
typedef union {
    // Nim.
    grundy_nim_move nim;
    // Wythoff's game.
    grundy_wythoff_move wythoff;
    // Chomp.
    grundy_chomp_move chomp;
    // Octal games, subtraction games, Grundy's game and subtract-a-square.
    grundy_heap_move heaps;
    // A game of your own.
    uint64_t custom;
} grundy_move;

// GRUNDY_BEGINNER, GRUNDY_EASY, GRUNDY_MEDIUM, GRUNDY_HARD or GRUNDY_PERFECT; or GRUNDY_BEGINNER + n
// for a strength n from 0 to 10. From strength 2 up, it never misses a move that wins at once.
typedef uint32_t grundy_level;

// GRUNDY_HUMAN or GRUNDY_COMPUTER.
typedef uint32_t grundy_side;

// All that is needed to resume a game.
typedef struct {
    // The position.
    grundy_position position;
    // Whether the last mover wins or loses.
    grundy_convention convention;
    // The opponent's level.
    grundy_level level;
    // The side to move.
    grundy_side turn;
} grundy_save;

// GRUNDY_P or GRUNDY_N; where a position can repeat, also GRUNDY_D.
typedef uint32_t grundy_outcome;

// What is proved of the opponent's move: GRUNDY_UNPROVED, GRUNDY_WINNING or GRUNDY_LOST; where a
// position can repeat, also GRUNDY_DRAWN.
typedef uint32_t grundy_verdict;

// The opponent's choice.
typedef struct {
    // A legal move.
    grundy_move choice;
    // What is proved of it.
    grundy_verdict verdict;
} grundy_reply;

// What grundy_text_write writes: GRUNDY_TEXT_POSITION to GRUNDY_TEXT_FAULT.
typedef uint32_t grundy_part;

// Every position that play reaches is covered.
#define GRUNDY_WHOLE_TABLE 0

// Only the toy's own perfect play is covered, where it begins.
#define GRUNDY_TOY_FIRST 1

// The same, where the human begins.
#define GRUNDY_TOY_SECOND 2

// The same, where either may.
#define GRUNDY_TOY_EITHER 3

// Success.
#define GRUNDY_OK 0

// The loaded position, in its usual spelling.
#define GRUNDY_TEXT_POSITION 0

// The chosen move in words, such as "take 2 from heap 2". The wording may change between releases.
#define GRUNDY_TEXT_MOVE 1

// The position after the chosen move. Load it to play the move.
#define GRUNDY_TEXT_AFTER 2

// Why the last grundy_text_load was refused; empty if it was not.
#define GRUNDY_TEXT_FAULT 3

// The last mover wins.
#define GRUNDY_NORMAL 0

// The last mover loses.
#define GRUNDY_MISERE 1

// The player to move loses.
#define GRUNDY_P 0

// The player to move wins.
#define GRUNDY_N 1

// Neither player can force a win.
#define GRUNDY_D 2

// Strength 0. Moves at random, and passes over a move that wins at once.
#define GRUNDY_BEGINNER 4

// Strength 4. Moves at random 3 times in 4.
#define GRUNDY_EASY 0

// Strength 7. Moves at random 3 times in 8.
#define GRUNDY_MEDIUM 1

// Strength 9. Moves at random 1 time in 8.
#define GRUNDY_HARD 2

// Strength 10. Wins every won position, and drags out a lost one.
#define GRUNDY_PERFECT 3

// The level chose at random, or memory or time ran out.
#define GRUNDY_UNPROVED 0

// The move wins against any defence.
#define GRUNDY_WINNING 1

// Every move loses to best play.
#define GRUNDY_LOST 2

// The move holds the draw, and none wins.
#define GRUNDY_DRAWN 3

// The person who holds the toy.
#define GRUNDY_HUMAN 0

// Their opponent.
#define GRUNDY_COMPUTER 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// On a desktop: solves a game of your own, checks its optional callbacks against plain play, and
// writes a header with the table and an opponent. That header needs only your rules and this one's
// types. Unless `size` is 0, `message` gets the reason for any failure, cut to fit.
grundy_status grundy_export(const grundy_export_options *options, char *message, size_t size);

// Lists the legal moves: the first if `after` is NULL, else the one that follows it. `after` and
// `next` may be the same. GRUNDY_NO_MOVE ends the list; with no first move, the game is over.
grundy_status grundy_next_move(grundy_game game,
                               const grundy_position *position,
                               const grundy_move *after,
                               grundy_move *next);

// Checks a move and plays it. If it is refused, the position is unchanged.
grundy_status grundy_play(grundy_game game, grundy_position *position, const grundy_move *played);

// The size of workspace for every question about this position and those that follow from it.
// GRUNDY_OUT_OF_MEMORY if no workspace could be so large.
grundy_status grundy_bytes_needed(grundy_game game,
                                  grundy_convention convention,
                                  const grundy_position *position,
                                  size_t *bytes);

// Chomp: bite off a square with all to its right and below, but never the poisoned top left one.
// Rows + columns can be at most 64.
grundy_game grundy_chomp(void);

// A game of your own whose position is one word. The callbacks are not copied.
grundy_game grundy_custom(const grundy_callbacks *callbacks);

// As grundy_custom, for a position of 1 to GRUNDY_MAX_WORDS words. It needs about three times the
// memory.
grundy_game grundy_custom_wide(const grundy_callbacks *callbacks, size_t words);

// The octal game with a code such as "0.77" (Kayles) or "0.137" (Dawson's chess). The code is not
// copied. `heaps`, 1 to GRUNDY_MAX_HEAPS, counts the empty heaps that splits will need.
grundy_game grundy_octal(const char *code, size_t heaps);

// A move takes one of `count` numbers from one heap. The set is not copied, and must be
// aligned as its type asks.
grundy_game grundy_subtraction(const uint64_t *set, size_t count, size_t heaps);

// A move splits a heap into two of different sizes. `heaps` is as for grundy_octal.
grundy_game grundy_grundys_game(size_t heaps);

// A move takes a square number from one heap.
grundy_game grundy_subtract_a_square(size_t heaps);

// As grundy_wythoff, in far less flash: a lookup game is answered by formulas and const tables
// alone, and links no search. What they do not cover gives GRUNDY_NOT_COVERED.
// They cover all of Wythoff's game but the nimbers past its table, of heaps below 64.
grundy_game grundy_wythoff_lookup(void);

// The same as grundy_nim, which is all formula.
grundy_game grundy_nim_lookup(size_t heaps);

// Chomp as a lookup game. It covers normal play inside the const table of 5x7, and on hooks and
// two rows of any size.
grundy_game grundy_chomp_lookup(void);

// grundy_octal("0.77", heaps) as a lookup game. It covers normal play on heaps of any size.
grundy_game grundy_kayles_lookup(size_t heaps);

// grundy_octal("0.137", heaps) as a lookup game. It covers normal play on heaps of any size.
grundy_game grundy_dawsons_chess_lookup(size_t heaps);

// grundy_octal("0.07", heaps) as a lookup game. It covers normal play on heaps of any size.
grundy_game grundy_dawsons_kayles_lookup(size_t heaps);

// Makes a solver that plays a game of your own by a table alone, in the table's convention. It
// links no search. The callbacks must list the same moves in the same order as the rules in Rust,
// and the position must be the packed one, from the lowest byte of the first word on.
// The table's bytes are not copied.
grundy_status grundy_open_table(const grundy_callbacks *callbacks,
                                size_t words,
                                const uint8_t *table,
                                size_t table_size,
                                void *workspace,
                                size_t size,
                                grundy_solver **solver);

// As grundy_open_table, for a table of Rust's `Chomp`. Its positions and moves are those of
// grundy_chomp_lookup.
grundy_status grundy_open_chomp_table(const uint8_t *table,
                                      size_t table_size,
                                      void *workspace,
                                      size_t size,
                                      grundy_solver **solver);

// Nim on 1 to GRUNDY_MAX_HEAPS heaps: take any number of tokens from one heap.
grundy_game grundy_nim(size_t heaps);

// Wythoff's game on `heaps[0]` and `heaps[1]`: take any number from one, or the same from both.
grundy_game grundy_wythoff(void);

// Writes a save to the start of `buffer`, and its length to `written` unless that is NULL.
// `tag` is a number of your choice for each game and each set of rules. With one slot, any
// `sequence` will do. The bytes are the same on every target, and the same as Rust writes.
grundy_status grundy_save_write(grundy_game game,
                                uint8_t tag,
                                const grundy_save *save,
                                uint8_t sequence,
                                void *buffer,
                                size_t size,
                                size_t *written);

// Reads the later whole save in two slots of `size` bytes each. With one slot, `second` is NULL.
// GRUNDY_SAVE_OTHER_GAME if it has another tag: a toy with several games tries each.
grundy_status grundy_save_read(grundy_game game,
                               uint8_t tag,
                               const void *first,
                               const void *second,
                               size_t size,
                               grundy_save *save);

// The slot, 0 or 1, to erase and write next, and the sequence number to write with. The latest
// save is in the other, so a loss of power at any moment leaves a whole one.
grundy_status grundy_save_next_slot(const void *first,
                                    const void *second,
                                    size_t size,
                                    uint8_t *slot,
                                    uint8_t *sequence);

// Lowers `level` to random play, unless no more than `last_moves` of the game are left. Call it
// once a turn, before grundy_solver_reply, for an opponent that sees only the end. It is not
// sliced, and looks at up to about 2,000 moves for each that it sees.
grundy_status grundy_short_sighted(grundy_game game,
                                   const grundy_position *position,
                                   uint8_t last_moves,
                                   grundy_level *level);

// Makes a solver in a workspace of any alignment and contents. The solver lasts while the
// workspace is left alone and the game's code, set or callbacks stay valid. There is nothing to
// close.
grundy_status grundy_open(grundy_game game,
                          grundy_convention convention,
                          void *workspace,
                          size_t size,
                          grundy_solver **solver);

// The position's nimber. That is a value in normal play, whatever the solver's convention.
grundy_status grundy_solver_value(grundy_solver *solver,
                                  const grundy_position *position,
                                  uint32_t budget,
                                  uint64_t *nimber);

// Who wins. It often costs far less than the nimber.
grundy_status grundy_solver_outcome(grundy_solver *solver,
                                    const grundy_position *position,
                                    uint32_t budget,
                                    grundy_outcome *outcome);

// One winning move. GRUNDY_NO_MOVE if the position is lost or the game is over.
grundy_status grundy_solver_winning_move(grundy_solver *solver,
                                         const grundy_position *position,
                                         uint32_t budget,
                                         grundy_move *winning);

// The opponent's move, also when it is lost. GRUNDY_NO_MOVE if the game is over. With
// GRUNDY_PENDING, or a status from 40 to 59, `reply` is the best so far: it is legal, but may be
// unproved. Give a new `seed` for each move: a timer or a counter will do. Only the first slice
// reads it.
grundy_status grundy_solver_reply(grundy_solver *solver,
                                  const grundy_position *position,
                                  grundy_level level,
                                  uint32_t seed,
                                  uint32_t budget,
                                  grundy_reply *reply);

// A few words for any status, such as "illegal move". Never NULL, and valid for good.
const char *grundy_status_name(grundy_status status);

// The nimber of a position such as "nim 1 3 + wythoff 4 7", in one call. Its tables come from
// malloc, take at most `size` bytes, and are freed before it returns. GRUNDY_TOO_MUCH_WORK after
// GRUNDY_VALUE_STEPS steps: a grundy_text_solver takes any other bound.
grundy_status grundy_value(const char *position, void *workspace, size_t size, uint64_t *nimber);

// The size of workspace for grundy_value, or for every question to a grundy_text_solver about this
// position. GRUNDY_OUT_OF_MEMORY if no workspace could hold the work for its nimber.
// For Cram, Node Kayles, heaps past 2^24 and misere play it is advice: only the work tells.
grundy_status grundy_text_bytes_needed(const char *position, grundy_convention convention, size_t *bytes);

// Makes a solver in a workspace of any alignment and contents. Its position and its tables come
// from malloc, and the tables take at most `size` bytes. It lasts until grundy_text_close, or until
// another text solver is opened in that workspace: either frees what it holds.
//
// On a processor with no atomic swap, such as the Cortex-M0, only one thread at a time may open or
// close text solvers.
grundy_status grundy_text_open(grundy_convention convention, void *workspace, size_t size, grundy_text_solver **solver);

// Frees what the solver holds. Its workspace is then yours again.
grundy_status grundy_text_close(grundy_text_solver *solver);

// Reads a position in place of the last. The text is not kept. If it is refused, the solver has no
// position, `fault` (unless NULL) gets the offset in bytes of the place, and GRUNDY_TEXT_FAULT
// says why.
grundy_status grundy_text_load(grundy_text_solver *solver, const char *position, size_t *fault);

// The position's nimber. That is a value in normal play, whatever the solver's convention.
grundy_status grundy_text_value(grundy_text_solver *solver, uint32_t budget, uint64_t *nimber);

// Who wins. It often costs far less than the nimber.
grundy_status grundy_text_outcome(grundy_text_solver *solver, uint32_t budget, grundy_outcome *outcome);

// Chooses a winning move, for grundy_text_write. GRUNDY_NO_MOVE if the position is lost or drawn,
// or the game is over.
grundy_status grundy_text_winning_move(grundy_text_solver *solver, uint32_t budget);

// Chooses the opponent's move, for grundy_text_write, as grundy_solver_reply does: also with
// GRUNDY_PENDING, or a status from 40 to 59, there is one. `verdict` may be NULL.
grundy_status grundy_text_reply(grundy_text_solver *solver,
                                grundy_level level,
                                uint32_t seed,
                                uint32_t budget,
                                grundy_verdict *verdict);

// As grundy_short_sighted, for the solver's position.
grundy_status grundy_text_short_sighted(grundy_text_solver *solver, uint8_t last_moves, grundy_level *level);

// Lists the legal moves: chooses the one after the chosen move, or the first if none is chosen, as
// after grundy_text_load. GRUNDY_NO_MOVE ends the list and leaves none chosen.
grundy_status grundy_text_next_move(grundy_text_solver *solver);

// Writes UTF-8 text and a NUL, as snprintf does: with GRUNDY_BUFFER_TOO_SHORT the text is cut, and
// `length` (unless NULL) still gets its whole length without the NUL. If `size` is 0, `buffer` may
// be NULL. GRUNDY_NO_MOVE if the part needs a chosen move and there is none.
grundy_status grundy_text_write(grundy_text_solver *solver,
                                grundy_part part,
                                char *buffer,
                                size_t size,
                                size_t *length);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GRUNDY_H */
