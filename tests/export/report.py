"""Does as report.c, for game.py in the current folder. It runs in MicroPython too."""

import sys

sys.path.insert(0, "")
import game


def asked(question, *arguments):
    try:
        return question(*arguments)
    except LookupError:
        return "?"


def move(options, option):
    return -1 if option is None else -2 if option == "?" else options.index(option)


for line in sys.stdin:
    position = int(line)
    options = game.moves(position)
    numbers = [{game.LOST: 0, game.WON: 1, game.DRAWN: 2, "?": -2}[asked(game.outcome, position)]]
    remoteness = asked(game.remoteness, position) if hasattr(game, "remoteness") else None
    numbers.append({None: -1, "?": -2}.get(remoteness, remoteness))
    for level in game.EASY, game.MEDIUM, game.HARD, game.PERFECT, game.BEGINNER:
        numbers.append(move(options, asked(game.reply, position, level)))
    numbers.append(int(game.short_sighted(position, game.HARD, 2) == game.HARD))
    numbers += [move(options, asked(game.hint, position)), int(position == game.START)]
    numbers += [game.at(position, place) for place in range(game.PLACES)]
    print(*(numbers + options))
