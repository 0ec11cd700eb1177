#!/bin/sh
# Usage: [FORMULA=F.cnf] [LIMIT=2h] parallel.sh CUBES RECEIPTS SHARDS
#
# Works on the cubes with GNU parallel, a shard to a core and each cube for at most
# LIMIT, and joins them. Run it again after an interruption: what is done is skipped.
set -eu
export CUBES="$1" RECEIPTS="$2" SHARDS="$3"

seq "$SHARDS" | parallel 'lratify cubes work "$CUBES" -o "$RECEIPTS" --shard {}/"$SHARDS" --jobs 1 --quiet \
	${FORMULA:+"--formula=$FORMULA"} --cube-timeout="${LIMIT:-0}"' || true
exec lratify cubes join "$CUBES" "$RECEIPTS" --shards "$SHARDS" ${FORMULA:+"--formula=$FORMULA"}
