"""The end of a file's first lines."""

# Import it, and play:
#
#   import game
#   position = game.START
#   options = game.moves(position)  # the positions that moves leave; none once the game is over
#   position = game.reply(options[0], game.PERFECT)  # or BEGINNER, EASY, MEDIUM or HARD
#
# `hint` gives a best option, and `outcome` who wins. For a display, `at` tells what stands on a place,
# and `taken` what a move takes from each.
