# Sourced by the scripts here. Moves into a temporary copy of the working tree that has nothing
# built or installed in it, so that no stale binary can pass and the checkout stays as it is.
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/velha"
git ls-files -z --cached --others --exclude-standard |
  tar --create --null --files-from=- --ignore-failed-read |
  tar --extract --directory="$scratch/velha"
cd "$scratch/velha"
git init --quiet
git add --all
git -c user.name=ci -c user.email=ci@localhost -c commit.gpgsign=false commit --quiet -m "Copy"

# The tests need compilers, two browsers, the sandbox, and OpenSSL for a cluster's certificate.
install_tools() {
  missing=()
  { command -v cc && command -v c++ && command -v make; } >/dev/null || missing+=(build-essential)
  command -v javac >/dev/null || missing+=(default-jdk-headless)
  command -v bwrap >/dev/null || missing+=(bubblewrap)
  command -v openssl >/dev/null || missing+=(openssl)
  command -v chromium >/dev/null || missing+=(chromium)
  command -v firefox-esr >/dev/null || missing+=(firefox-esr)
  if ((${#missing[@]})); then
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
}
