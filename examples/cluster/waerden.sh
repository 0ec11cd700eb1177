#!/bin/sh
# Usage: [SLURM=1] waerden.sh [LENGTH N [SHARDS]]
#
# Shows that W(2; 4, 4) is at most 35: however the numbers from 1 to 35 are given two
# colours, some arithmetic progression of length 4 has only one. It goes from the
# encoding to a referee's check, and writes its files in the current folder.
# The shards run one after another or, with SLURM=1, as job arrays.
set -eu
length=${1:-4} n=${2:-35} shards=${3:-4} here=$(dirname "$0")

# run NAME TASKS COMMAND... runs some shards of a command, and waits for them. They may fail.
run() {
	name=$1 tasks=$2
	shift 2
	if [ -n "${SLURM:-}" ]; then
		arrays=$("$here/array.sh" "$name" "$shards" "$tasks" "$@")
		sbatch --quiet --wait --dependency="afterany:$arrays" --output=/dev/null --wrap=true
		return
	fi
	for i in $(echo "$tasks" | tr , '\n' | awk -F- '{ for (i = $1; i <= $NF; i++) print i }'); do
		"$@" --shard "$i/$shards" >>"$name-$i.out" 2>&1 || true
	done
}
work() { run work "$1" lratify cubes work broken.icnf -o receipts --formula broken.cnf --cube-timeout 10m; }
status() { lratify cubes status broken.icnf receipts --shards "$shards"; }

echo "== Encode. Variable i says that the number i is red."
awk -v k="$length" -v n="$n" 'BEGIN {
	for (step = 1; step < n; step++) for (first = 1; first + (k - 1) * step <= n; first++) for (sign = -1; sign <= 1; sign += 2) {
		for (i = 0; i < k; i++) clauses[count + 1] = clauses[count + 1] sign * (first + i * step) " "
		count++
	}
	print "p cnf", n, count
	for (i = 1; i <= count; i++) print clauses[i] 0
}' >waerden.cnf

echo "== Break the symmetry. The middle number may as well be red: if it is not, swap the colours."
awk -v n="$n" 'BEGIN {
	middle = int((n + 1) / 2)
	printf "%d %d %d", middle, middle, middle
	for (i = 1; i <= n; i++) if (i != middle) printf " %d %d", i, -i
	print " 0"
}' >symmetry.dsr
lratify check --quiet waerden.cnf symmetry.dsr --derived broken.cnf --evidence symmetry.json

echo "== Split into cubes, and solve one shard."
lratify cubes split --quiet broken.cnf -o broken.icnf --depth 4
work 1

echo "== Split cube 2 again, as if it had run out of time. What is done stays done."
[ -e receipts/splits/2.cubes ] || lratify cubes resplit broken.icnf receipts 2 --depth 2

for attempt in 1 2 3; do
	lratify cubes resplit --quiet broken.icnf receipts # any that have run out of time
	unfinished=$(status | sed -n 's/^shards  *unfinished.*: //p')
	[ -n "$unfinished" ] || break
	echo "== Solve the shards $unfinished (attempt $attempt)."
	work "$unfinished"
done
status

echo "== Join the receipts, and put the whole argument in one bundle."
lratify cubes join --quiet broken.icnf receipts --formula broken.cnf --evidence cubes.json
lratify replay --quiet symmetry.json cubes.json --evidence waerden.json

echo "== The referee rechecks it in shards. The reports can only attest, and so the exit status is 4."
run recheck "1-$shards" lratify replay waerden.json --formula waerden.cnf --reports reports
lratify replay --quiet waerden.json --formula waerden.cnf --reports reports --shards "$shards" || [ $? = 4 ]

echo "== The referee rechecks it in one run."
exec lratify replay waerden.json --formula waerden.cnf
