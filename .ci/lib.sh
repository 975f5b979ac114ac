# shellcheck shell=bash
# Shared by the CI scripts, which run from the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# All workspaces compile in one folder, so that what they have in common is built once. What they
# produce still lands in each one's own target/. A copy of the crate must use `copies` instead:
# Cargo would take its build for that of the crate itself.
export CARGO_BUILD_BUILD_DIR=$PWD/target
# shellcheck disable=SC2034 # The scripts use it.
copies=$PWD/target/copies
# Nothing here is debugged, or edited and built again.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_TEST_DEBUG=false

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
    CARGO_BUILD_BUILD_DIR=$copies cargo install --quiet --locked --debug "$1" --version "$2" \
      --config 'profile.dev.package."*".opt-level=0'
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
