# shellcheck shell=bash
# Installs what the checks need beyond Rust.

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

need_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local sudo=()
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

need_venv() {
  python3 -m venv "$1" || { need_packages python3-venv && python3 -m venv "$1"; }
}

# cargo_for TARGET ARGUMENTS...: runs a cargo that has the standard library for TARGET. Where rustup
# cannot add it, a second toolchain comes from conda-forge, at the oldest version that we support.
cargo_for() {
  local target=$1 toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/ninefold/rust-$1
  shift
  if [ ! -d "$toolchain" ] && timeout 120 rustup target add "$target" 2>/dev/null; then
    cargo "$@"
    return
  fi
  [ -x "$toolchain/bin/cargo" ] ||
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
      rust=1.94.0 "rust-std-$target=1.94.0"
  PATH=$toolchain/bin:$PATH cargo "$@"
}

# side_by_side FIRST SECOND: runs two functions at once, since each often keeps only one core busy.
# The second one's output follows the first one's.
side_by_side() {
  local log first second status=0
  log=$(mktemp)
  "$1" &
  first=$!
  "$2" >"$log" 2>&1 &
  second=$!
  wait "$first" || status=$?
  wait "$second" || status=$?
  cat "$log" && rm "$log"
  return "$status"
}
