# What the released C tests check beyond the contract, and so may change.

# The wording of a fault in a text, and the character that it marks. It must still be described.
s/fault == place && strstr(written(solver, GRUNDY_TEXT_FAULT), cause)/fault <= strlen(position) \&\& *written(solver, GRUNDY_TEXT_FAULT)/
