# Sourced by the other scripts, under `set -euo pipefail`: installs what is missing and builds.
# All that it prints goes to stderr. 
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
preset=release
build_dir=$root/build

# use_preset NAME: another of CMakePresets.json, which has a build folder of its own.
use_preset() {
  preset=$1
  build_dir=$root/build-$1
}

fail() {
  echo "saber: $*" >&2
  exit 2
}

install_missing_packages() {
  command -v dpkg-query >/dev/null ||
    fail "this set-up needs Debian 12. Elsewhere, install what scripts/packages.txt lists and use CMake."
  local wanted missing
  mapfile -t wanted < <(grep -v -e '^#' -e '^$' "$root/scripts/packages.txt")
  mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}" | sort -u) \
    <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
      sed -n 's/^installed //p' | sort -u))
  ((${#missing[@]} > 0)) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "packages are missing. As root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}"
  "${apt[@]}" update || echo "Some package lists could not be updated; trying with those at hand."
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" ||
    fail "could not install the packages. As root, run: apt-get install ${missing[*]}"
}

configure() {
  # CMake refuses a build tree that was made for a checkout at another path.
  if [[ -f $build_dir/build.ninja ]] && grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build_dir/CMakeCache.txt"; then
    return 0
  fi
  (cd "$root" && cmake --preset "$preset" --fresh -DCMAKE_CXX_COMPILER_LAUNCHER=ccache) || fail "CMake failed."
}

# Ninja's default is more jobs than cores, and a compiler that includes LLVM's headers can take 1 GiB.
job_count() {
  local cores gibibytes
  cores=$(nproc)
  gibibytes=$(awk '/^MemTotal:/ { print int($2 / 1048576) + 1 }' /proc/meminfo)
  echo $((cores < gibibytes ? cores : gibibytes))
}

# set_up TARGET...
set_up() {
  mkdir -p "$build_dir" || fail "cannot write to $root. Copy the checkout to a folder of your own."
  (
    flock --nonblock 9 || { echo "Waiting for another build in $build_dir" && flock 9; }
    install_missing_packages
    configure
    ninja -C "$build_dir" -j "$(job_count)" "$@" 9>&- |
      sed -u -e '/^ninja: Entering/d' -e '/^ninja: no work/d' -e '/Re-checking globbed/d' ||
      fail "the build failed."
  ) 9>"$build_dir/.lock" </dev/null >&2
}
