# Checks the replies that budget.c prints against the plain rules. Prints the most instructions and the stack.
function is_move(a, b, to_a, to_b) {
  return to_a >= 0 && to_b >= 0 && (to_a < a && to_b == b || to_a == a && to_b < b || to_a < a && a - to_a == b - to_b)
}

function fail(why) {
  print "FAILED: " why ": " $0 >"/dev/stderr"
  has_failed = 1
  exit 1
}

BEGIN {
  PERFECT = 3; UNPROVED = 0; WINNING = 1; LOST = 2
  # Positions come in an order in which each follows its options. One that no lost option has marked is lost.
  for (misere = 0; misere <= 1; misere++) {
    won[misere, 0, 0] = misere
    for (a = 0; a <= 99; a++) for (b = 0; b <= 99; b++) {
      if (won[misere, a, b]) continue
      for (take = 1; take <= 99; take++) won[misere, a + take, b] = won[misere, a, b + take] = won[misere, a + take, b + take] = 1
    }
  }
}

$1 == "stack" { stack = $2; next }

{
  misere = $1; level = $2; verdict = $3
  if (NF != 8 || !is_move($5, $6, $7, $8)) fail("an illegal move")
  if (verdict == WINNING && won[misere, $7, $8]) fail("a winning move that loses")
  if (verdict == LOST && won[misere, $5, $6]) fail("a won position called lost")
  if (verdict == UNPROVED && level == PERFECT) fail("an unproved reply of perfect")
  lost += verdict == LOST
  games += $7 + $8 == 0
  if ($4 > most) most = $4
}

END {
  if (has_failed) exit 1
  if (games < 200 || lost < 200) fail("too few games, or lost positions")
  print most, stack
}
