# shellcheck shell=bash
# Shared by the CI scripts, which run from the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# All workspaces compile in one folder, so that what they have in common is built once. What they
# produce still lands in each one's own target/. A copy of the crate must use `copies` instead:
# Cargo would take its build for that of the crate itself.
export CARGO_BUILD_BUILD_DIR=$PWD/${GRUNDY_BUILD_DIR:-target}
# shellcheck disable=SC2034 # The scripts use it.
copies=$PWD/target/copies
# Nothing here is debugged, or edited and built again.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

# Installs those of these Debian packages that are missing.
need_packages() {
  local package missing=() as_root=()
  for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  (
    flock 9 # Only one apt can run at a time.
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  ) 9>"${TMPDIR:-/tmp}/grundy-packages-$UID.lock"
}

# need_crate NAME VERSION: installs the program of that name, unoptimised, which builds soonest.
need_crate() {
  grep -q "^$1 v$2:" <<<"$(cargo install --list)" ||
    CARGO_BUILD_BUILD_DIR=$copies cargo install --quiet --locked --debug "$1" --version "$2" \
      --config 'profile.dev.package."*".opt-level=0'
}

# Puts Python's linter, type checker and test runner on the PATH.
need_python_tools() {
  local tools=$PWD/target/python
  need_packages python3-venv
  mkdir -p target
  (
    flock 9
    [ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
    "$tools/bin/pip" install --quiet --disable-pip-version-check --requirement python/tools.txt
  ) 9>"$tools.lock"
  PATH=$tools/bin:$PATH
  export PYTHONDONTWRITEBYTECODE=1
}

# Puts MicroPython's Unix port on the PATH. Debian 12 has none, and conda-forge does.
need_micropython() {
  local port=$PWD/target/micropython
  PATH=$PATH:$port/bin
  command -v micropython >/dev/null && return
  if command -v micromamba >/dev/null; then
    micromamba create --quiet -y -p "$port" -c conda-forge micropython
  else
    need_packages micropython
  fi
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

# Whether this is a run of `.ci/full`.
is_full() { [ -n "${GRUNDY_FULL_CI:-}" ]; }

run_parts() {
  local part start
  for part; do
    echo "=== .ci/$part"
    start=$SECONDS
    ".ci/$part"
    echo "=== .ci/$part took $((SECONDS - start)) s"
  done
}

# Puts `grundy` on the PATH: the one that the tests build, or in a full run the release build.
build_command() {
  if is_full; then
    CARGO_BUILD_BUILD_DIR=$PWD/target cargo build --quiet --locked --release --features cli
    PATH=$PWD/target/release:$PATH
  else
    CARGO_BUILD_BUILD_DIR=$PWD/target cargo test --quiet --locked --features cli,embedded-storage --test command --no-run
    PATH=$PWD/target/debug:$PATH
  fi
}

# commands_in PAGE...: the lines of the manual that run `grundy`.
# shellcheck disable=SC2016 # The backticks fence a block.
commands_in() { sed -En '/^```sh/,/^```$/ { /^(printf .*\| )?grundy /p }' "$@"; }

# run_commands FILE: runs them in the file's folder.
run_commands() (cd "$(dirname "$1")" && bash -e -o pipefail "$1" >/dev/null)

# unpack_project PAGE FOLDER: writes the project of a firmware guide to FOLDER/game, beside a link to
# this checkout. Each file is the block that follows a line with only its name.
unpack_project() {
  ln -s "$PWD" "$2/grundy"
  mkdir -p "$2"/game/{src,.cargo}
  awk -v project="$2/game/" '
    /^`[A-Za-z.\/]+`:$/ { file = project substr($0, 2, length($0) - 3) }
    /^```/ { if (inside) file = ""; inside = !inside; next }
    inside && file { print > file }' "$1"
}
