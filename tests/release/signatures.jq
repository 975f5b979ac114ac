# jq -rn -f signatures.jq RELEASED.json TODAY.json
# Compares two outputs of rustdoc. Fails if a public item's arguments, result, field or associated
# type is not what it was. Bounds, and the names of arguments and lifetimes, are not compared.
# An item is known by its public paths, so it may move if it is re-exported.

def item($crate): $crate.index[tostring] // empty;
def kind: .inner | keys[0];
def is_shown: any(.attrs[]; tojson | contains("doc(hidden)")) | not;
def is_public: .visibility == "public" and is_shown;

# A {path, item} for everything that can be named through this module.
def exports($crate; $prefix):
  .inner.module.items[]? | item($crate) | select(is_public) | .inner.use as $use
  | if $use.is_glob then $use.id | item($crate) | exports($crate; $prefix)
    else
      "\($prefix)::\($use.name // .name // empty)" as $path
      | if $use then $use.id | item($crate) else . end
      | {$path, item: .}, exports($crate; $path)
    end;

# Spells a type. `$names` has a name for each id, and for `Self`.
def spell($names):
  def list: map(spell($names)) | join(", ");
  if type == "array" then "(\(list))"
  elif type != "object" then tostring
  elif has("id") then
    ($names[.id | tostring] // .path) + (.args | if . then spell($names) else "" end)
  elif .angle_bracketed then
    .angle_bracketed | [.args[] | select(.lifetime // "'static" | . == "'static")] + .constraints
    | if . == [] then "" else "<\(list)>" end
  elif .generic then $names[.generic] // .generic
  elif .borrowed_ref then
    .borrowed_ref | "&" + (if .lifetime == "'static" then "'static " else "" end)
      + (if .is_mutable then "mut " else "" end) + (.type | spell($names))
  elif .sig then
    .sig | "fn\([.inputs[][1]] | spell($names)) -> \(.output // [] | spell($names))"
  elif .qualified_path.name == "Bytes" and .qualified_path.self_type.tuple then
    # A tuple packs as its first member and a tuple of the rest, so both spellings are one type.
    def flat: if last.tuple then .[:-1] + (last.tuple | flat) else . end;
    "\(.qualified_path.self_type.tuple | flat | spell($names))::Bytes"
  elif .qualified_path then .qualified_path | "\(.self_type | spell($names))::\(.name)"
  elif .impl_trait then "impl \([.impl_trait[].trait_bound.trait // empty] | list)"
  elif .tuple then .tuple | spell($names)
  elif .expr then .expr
  elif .slice then "[\(.slice | spell($names))]"
  elif .array then "[\(.array.type | spell($names)); \(.array.len)]"
  else [.[] | select(. != null and . != [])] | map(spell($names)) | join(" ")
  end;

# A line for this item's type if it has one, and the lines of its members.
def signatures($crate; $names; $path):
  def members($names; $path; is_wanted):
    item($crate) | select(is_wanted) | signatures($crate; $names; "\($path)::\(.name)");
  def fields: .kind | objects | (.tuple // (.plain // .struct).fields)[];
  kind as $kind | .inner[$kind]
  | if $kind | IN("function", "struct_field") then "\($path): \(spell($names))"
    elif $kind | IN("constant", "static", "type_alias", "assoc_const", "assoc_type") then
      "\($path): \(.type // empty | spell($names))"
    elif $kind == "variant" then fields | members($names; $path; is_shown)
    elif $kind == "trait" then .items[] | members($names; $path; is_shown)
    elif $kind | IN("struct", "enum") then
      (fields | members($names; $path; is_public)),
      (.variants[]? | members($names; $path; is_shown)),
      (.impls[] | item($crate).inner.impl | select(.blanket_impl == null)
        | ($names + {Self: (.for | spell($names))}) as $names
        | if .trait == null then .items[] | members($names; $path; is_public)
          # A trait fixes the types of its methods.
          else "<\($names.Self) as \(.trait | spell($names))>" as $path
            | .items[] | members($names; $path; is_shown and kind == "assoc_type")
          end)
    else empty
    end;

def exports: . as $crate | [.root | item($crate) | exports($crate; "grundy")];

# The lines of the items at `$paths`. A type is named by the first of those that leads to it.
def lines($paths):
  . as $crate | [exports[] | select(.path | IN($paths[]))] as $exports
  | (.paths | map_values(.path | "\(first)::\(last)"))
    + ($exports | sort_by(.path) | reverse | map({key: "\(.item.id)", value: .path}) | from_entries)
  | . as $names | [$exports[] | .path as $path | .item | signatures($crate; $names; $path)];

# Leaves out a struct's last parameter if it has a default: what holds for any value of it holds
# for the default, which is what a released program means.
def without_defaults($crate):
  [$crate | exports[] | .path as $path | .item.inner.struct.generics.params[-1]?
    | select(.kind[]?.default) | {$path, name}] as $defaults
  | map(reduce $defaults[] as {$path, $name} (.; gsub("(?<kept>\($path)<[^<>]*), \($name)>"; "\(.kept)>")));

[inputs] as [$released, $today]
| ($released | exports | map(.path)) as $paths
| ($released | lines($paths) | without_defaults($released)) as $were
| ($today | lines($paths) | without_defaults($today)) as $are
| ($were - $are) as $lost
| if $lost == [] then "\($were | length) released signatures hold."
  else
    [$lost[] | (split(": ")[0] + ": ") as $name
      | "A released signature has changed:\n  was \(.)\n",
        ($are[] | select(startswith($name)) | "  is  \(.)\n")]
    | add | halt_error
  end
