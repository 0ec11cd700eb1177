#!/bin/sh
# Usage: slurm.sh CUBES.icnf RECEIPTS SHARDS [TASKS]
#
# Submits a job array that works on the cubes, and a job that joins them once the
# array has ended, however it ended. If join.out then lists missing shards, run
# this again with that list as TASKS. The files must be on a shared disk.
set -eu
cubes=$1 receipts=$2 shards=$3 tasks=${4:-1-$3}

array=$(sbatch --parsable --array="$tasks" --output=work-%a.out /dev/stdin "$cubes" "$receipts" "$shards" <<'END'
#!/bin/sh
exec lratify cubes work "$1" -o "$2" --shards "$3"
END
)
sbatch --parsable --dependency="afterany:${array%%;*}" --output=join.out /dev/stdin "$cubes" "$receipts" "$shards" <<'END'
#!/bin/sh
exec lratify cubes join "$1" "$2" --shards "$3"
END
