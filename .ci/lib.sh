# shellcheck shell=bash
# Shared by the CI scripts, which run from the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of these Debian packages that are missing.
need_packages() {
  local package missing=() as_root=()
  for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# need_crate NAME VERSION: installs the program of that name, unoptimised, which builds soonest.
need_crate() {
  grep -q "^$1 v$2:" <<<"$(cargo install --list)" ||
    cargo install --quiet --locked --debug "$1" --version "$2" \
      --config profile.dev.debug=false --config 'profile.dev.package."*".opt-level=0'
}

# lint_package FOLDER [CLIPPY ARGUMENTS...]
lint_package() (
  cd "$1"
  shift
  cargo fmt --check
  cargo clippy --quiet --locked "$@" -- -D warnings
)

# must_fail PATTERN COMMAND...: shows that a check can fail, and for the reason that PATTERN matches.
must_fail() {
  local report
  if report=$("${@:2}" 2>&1) || ! grep -Eq "$1" <<<"$report"; then
    printf '%s\nThis should have failed with "%s": %s\n' "$report" "$1" "${*:2}" >&2
    exit 1
  fi
}
