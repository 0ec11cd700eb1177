#!/bin/sh
# Usage: array.sh NAME SHARDS TASKS COMMAND...
#
# Submits "COMMAND --shard i/SHARDS" to Slurm for each i of TASKS, a list such as
# 1-5000 or 3,1500-1502. Slurm bounds the numbers in a job array, by default at
# 1,000, so each further thousand is an array of its own. It prints the arrays'
# ids, as --dependency takes them. The tasks write to NAME-*.out.
set -eu
name=$1 shards=$2 tasks=$3
shift 3
size=$(scontrol show config | awk '$1 == "MaxArraySize" { print $3 - 1 }')

# arrays prints a line for each array: what to add to its numbers, and those numbers.
arrays() {
	if [ "$shards" -le "$size" ]; then
		echo 0 "$tasks"
		return
	fi
	echo "$tasks" | tr , '\n' | awk -F- -v size="$size" '{
		for (first = $1; first <= $NF; first = last + 1) {
			offset = first ? int((first - 1) / size) * size : 0
			last = $NF < offset + size ? $NF : offset + size
			runs[offset] = runs[offset] "," (first - offset) "-" (last - offset)
		}
	} END { for (offset in runs) print offset, substr(runs[offset], 2) }' | sort -n
}

ids=
while read -r offset numbers; do
	[ "$offset" = 0 ] && log=$name-%a.out || log=$name-$offset+%a.out
	id=$(sbatch --parsable --job-name="$name" --array="$numbers" --output="$log" /dev/stdin "$offset" "$shards" "$@" <<'TASK'
#!/bin/sh
shard=$(($1 + SLURM_ARRAY_TASK_ID))/$2
shift 2
exec "$@" --shard "$shard"
TASK
	)
	ids=$ids:${id%%;*}
done <<END
$(arrays)
END
echo "${ids#:}"
