"""The same for a game whose rules are the user's own."""

# Import it, give it the function of your rules, and play:
#
#   import game
#   game.use(rule)
#   options = game.moves(game.START)  # the positions that moves leave; none once the game is over
#   position = game.reply(options[0], game.PERFECT)  # or EASY, MEDIUM or HARD
#
# `hint` gives a best option, and `outcome` who wins.
