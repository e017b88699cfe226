# Sourced by the scripts here, which then run from the top of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
checkout=$(pwd -P)
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
unset PYTHONDONTWRITEBYTECODE # or every process would compile what it imports again

step() {
  echo "== $* (at ${SECONDS}s)"
}

# For downloads, which may fail or stall. A check is never retried.
retry() {
  local pause
  for pause in 10 60; do
    timeout 600 "$@" && return
    echo "Trying again in ${pause}s: $*" >&2
    sleep "$pause"
  done
  timeout 600 "$@"
}

uv=$checkout/.venv/bin/uv
python=$checkout/.venv/bin/python
export UV_HTTP_TIMEOUT=180
export OMP_NUM_THREADS=1 # two jobs share the cores, and BLAS threads spin while they wait
