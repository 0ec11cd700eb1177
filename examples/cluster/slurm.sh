#!/bin/sh
# Usage: [FORMULA=F.cnf] [LIMIT=2h] slurm.sh CUBES RECEIPTS SHARDS [TASKS]
#
# Submits job arrays that work on the cubes, each for at most LIMIT, and a job that
# joins them once the arrays have ended, however they ended. If join.out then lists
# missing shards, run this again with that list as TASKS. The files must be on a
# shared disk. It needs array.sh beside it.
set -eu
cubes=$1 receipts=$2 shards=$3 tasks=${4:-1-$3}

arrays=$("$(dirname "$0")/array.sh" work "$shards" "$tasks" \
	lratify cubes work "$cubes" -o "$receipts" ${FORMULA:+"--formula=$FORMULA"} --cube-timeout="${LIMIT:-0}")
sbatch --parsable --dependency="afterany:$arrays" --output=join.out /dev/stdin "$cubes" "$receipts" "$shards" "${FORMULA:-}" <<'END'
#!/bin/sh
exec lratify cubes join "$1" "$2" --shards "$3" ${4:+"--formula=$4"}
END
