# Prints each field of the JSON lines in $released that those in $today lack, or give another value.
# With $any_order, a released line may be anywhere among today's.

# jq would round a long number, so its digits are kept as text.
def parse:
  if test("[0-9]{16}") then
    gsub("(?<text>\"(\\\\.|[^\"\\\\])*\")|(?<digits>[0-9]{16,})"; .text // "{\"digits\":\"\(.digits)\"}")
  else . end
  | fromjson;

def lines: split("\n") | map(select(. != "") | parse);

# These fields are sentences for people, and may be reworded.
def is_prose: . == "error" or . == "rules";

def changes($old; $new; $path):
  if ($old | type) != ($new | type) then "\($path): \($old | tojson) became \($new | tojson)"
  elif ($old | type) == "object" then
    ($old | keys[]) as $key
    | if $new | has($key) | not then "\($path).\($key) is gone"
      elif ($key | is_prose) and ($new[$key] | type) == "string" then empty
      else changes($old[$key]; $new[$key]; "\($path).\($key)") end
  elif ($old | type) == "array" then
    if ($old | length) != ($new | length) then "\($path): \($old | length) items became \($new | length)"
    else ($old | keys[]) as $index | changes($old[$index]; $new[$index]; "\($path)[\($index)]") end
  elif $old != $new then "\($path): \($old | tojson) became \($new | tojson)"
  else empty end;

($released | lines) as $old | ($today | lines) as $new
| if $old == [] then "the released command printed nothing"
  elif $any_order then $old[] | . as $line | select(all($new[]; [changes($line; .; "")] != [])) | "\(tojson) is gone"
  else changes($old; $new; "lines") end
