# Sourced by the other scripts, under `set -euo pipefail`: installs what is missing and builds.
# It prints only its progress and its errors, to stderr. The rest goes to set-up.log in the build folder.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
preset=release
build_dir=$root/build
package_lists=("$root/scripts/packages.txt" "$root/scripts/development-packages.txt")

# use_preset NAME: another of CMakePresets.json, which has a build folder of its own.
use_preset() {
  preset=$1
  build_dir=$root/build-$1
}

# For a script that only builds and runs saber.
skip_development_packages() {
  package_lists=("$root/scripts/packages.txt")
}

fail() {
  echo "saber: $*" >&2
  exit 2
}

# fail_with_log MESSAGE: shows the end of the log, from ninja's first failure if there is one.
fail_with_log() {
  if grep -q '^FAILED: ' "$log"; then
    sed -n '/^FAILED: /,$p' "$log" | grep -v '^\[[0-9]*/[0-9]*\] ' | cut -c 1-400 | sed -n 1,60p
  else
    tail -n 20 "$log"
  fi
  fail "$* The whole log is $log"
}

# Prints the lines of the package lists of which no package is installed. A line is a name, or `NAME | OTHER`.
missing_packages() {
  awk 'FILENAME == "-" { if ($1 == "installed") installed[$2]; next }
    /^[^#]/ { for (i = 1; i <= NF; i += 2) if ($i in installed) next; print }' - "${package_lists[@]}" \
    < <(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
}

install_missing_packages() {
  command -v dpkg-query >/dev/null ||
    fail "this set-up needs Debian 12 or 13, or Ubuntu 24.04." \
      "Elsewhere, install what scripts/packages.txt lists and use CMake."
  local missing
  mapfile -t missing < <(missing_packages)
  ((${#missing[@]} > 0)) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  local by_hand="As root, run \`apt-get satisfy ${missing[*]@Q}\`."
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "packages are missing. $by_hand"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${#missing[@]} package(s): ${missing[*]}"
  "${apt[@]}" update >>"$log" 2>&1 || echo "Some package lists could not be updated; trying with those at hand."
  "${apt[@]}" satisfy -y --no-install-recommends "${missing[@]}" >>"$log" 2>&1 ||
    fail_with_log "could not install the packages. $by_hand"
}

configure() {
  # CMake refuses a build tree that was made for a checkout at another path.
  if [[ -f $build_dir/build.ninja ]] && grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build_dir/CMakeCache.txt"; then
    return 0
  fi
  (cd "$root" && cmake --preset "$preset" --fresh -DCMAKE_CXX_COMPILER_LAUNCHER=ccache) >>"$log" 2>&1 ||
    fail_with_log "CMake failed."
}

# The cores that a container's CPU quota allows, rounded up, under cgroups of version 2 or 1. Nothing if it has none.
cpu_quota() {
  local cgroup=/sys/fs/cgroup
  { cat $cgroup/cpu.max || paste $cgroup/cpu/cpu.cfs_{quota,period}_us || true; } 2>/dev/null |
    awk '$1 + 0 > 0 && $2 > 0 { print int(($1 + $2 - 1) / $2) }'
}

# Ninja's default is more jobs than cores, and a compiler that includes LLVM's headers can take 1 GiB.
job_count() {
  local cores quota gibibytes
  cores=$(nproc)
  quota=$(cpu_quota)
  ((${quota:-cores} >= cores)) || cores=$quota
  gibibytes=$(awk '/^MemTotal:/ { print int($2 / 1048576) + 1 }' /proc/meminfo)
  echo $((cores < gibibytes ? cores : gibibytes))
}

# Reads ninja's output. Says once that a build has begun, and on a terminal keeps one line up to date.
show_progress() {
  local line has_begun=false
  while IFS= read -r line; do
    [[ $line =~ ^\[([0-9]+/[0-9]+)\]\  && $line != *'Re-checking globbed'* ]] || continue
    $has_begun || echo "Building saber; the log is $log"
    has_begun=true
    [[ ! -t 1 ]] || printf '\r%s steps\033[K' "${BASH_REMATCH[1]}"
  done
  if $has_begun && [[ -t 1 ]]; then printf '\r\033[K'; fi
}

# set_up TARGET...
set_up() {
  mkdir -p "$build_dir" || fail "cannot write to $root. Copy the checkout to a folder of your own."
  (
    flock --nonblock 9 || { echo "Waiting for another build in $build_dir" && flock 9; }
    log=$build_dir/set-up.log
    : >"$log"
    install_missing_packages
    configure
    NINJA_STATUS='[%f/%t] ' ninja -C "$build_dir" -j "$(job_count)" "$@" 9>&- 2>&1 | tee -a "$log" | show_progress ||
      fail_with_log "the build failed."
  ) 9>"$build_dir/.lock" </dev/null >&2
}
