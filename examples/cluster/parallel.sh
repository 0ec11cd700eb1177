#!/bin/sh
# Usage: parallel.sh CUBES.icnf RECEIPTS SHARDS
#
# Works on the cubes with GNU parallel, a shard to a core, and joins them. Run it
# again after an interruption: what is done is skipped.
set -eu
export CUBES="$1" RECEIPTS="$2" SHARDS="$3"

seq "$SHARDS" | parallel 'lratify cubes work "$CUBES" -o "$RECEIPTS" --shard {}/"$SHARDS" --jobs 1 --quiet' || true
exec lratify cubes join "$CUBES" "$RECEIPTS" --shards "$SHARDS"
