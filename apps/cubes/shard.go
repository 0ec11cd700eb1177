package cubes

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Shard is every Count-th cube, from cube Index on. Shard 0 is shard Count, so
// tasks may be numbered from 0 or from 1.
type Shard struct{ Index, Count int }

// MaxShards bounds their number.
const MaxShards = 1 << 30

// ParseShard reads "i/n".
func ParseShard(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(i)
	count, badCount := strconv.Atoi(n)
	if badIndex != nil || badCount != nil || count < 1 || count > MaxShards || index < 0 || index > count {
		return Shard{}, fmt.Errorf("the shard %q is not i/n, with i from 1 to n", text)
	}
	return shardOf(index, count), nil
}

func shardOf(number, count int) Shard { return Shard{(number+count-1)%count + 1, count} }

// ShardAt returns the one that has the thing at a place, which counts from 0.
func ShardAt(place, count int) Shard { return shardOf(place+1, count) }

// shard returns a cube's. The parts of a cube go to shards in a row, from a place that is far from those of its neighbours' parts.
func (c Cube) shard(count int) Shard {
	const stride = 1_000_003
	var number int64
	for _, i := range c.path {
		number = (number*stride + int64(i)) % int64(count)
	}
	return shardOf(int(number), count)
}

// ListShards writes shards' numbers as sbatch --array takes them.
func ListShards(numbers []int) string {
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	return ranges(len(numbers), len(numbers), func(i int) bool { return numbers[i] == numbers[i-1]+1 }, func(i int) string { return strconv.Itoa(numbers[i]) })
}

// ListOtherShards is [ListShards] for those up to a count that are not among the numbers.
func ListOtherShards(numbers []int, count int) string {
	var runs []string
	next := 1
	for _, number := range append(slices.Sorted(slices.Values(numbers)), count+1) {
		if number == next+1 {
			runs = append(runs, strconv.Itoa(next))
		} else if number > next {
			runs = append(runs, fmt.Sprint(next, "-", number-1))
		}
		next = number + 1
	}
	return strings.Join(runs, ",")
}

// ranges names so many things, up to the most runs. A thing that follows the one before it is in that one's run.
func ranges(count, most int, follows func(i int) bool, name func(i int) string) string {
	var runs []string
	for first, last := 0, 0; first < count; first = last + 1 {
		if len(runs) == most {
			return strings.Join(runs, ",") + " and more"
		}
		for last = first; last+1 < count && follows(last+1); last++ {
		}
		if runs = append(runs, name(first)); last > first {
			runs[len(runs)-1] += "-" + name(last)
		}
	}
	return strings.Join(runs, ",")
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// SlurmShard returns the shard of a task in a Slurm job array, or all cubes outside
// one. If count is 0 it is the size of the array, which must then have no gaps.
func SlurmShard(getenv func(string) string, count int) (Shard, error) {
	variable := func(name string) int {
		n, _ := strconv.Atoi(getenv("SLURM_ARRAY_TASK_" + name))
		return min(max(0, n), MaxShards)
	}
	id := getenv("SLURM_ARRAY_TASK_ID")
	switch gapless := variable("MAX") == 0 || variable("MAX")-variable("MIN")+1 == variable("COUNT"); {
	case id == "" && count > 0:
		return Shard{}, errors.New("--shards is for a task of a Slurm array; elsewhere give --shard i/n")
	case id == "":
		return Shard{1, 1}, nil
	case id != strconv.Itoa(variable("ID")):
		return Shard{}, fmt.Errorf("SLURM_ARRAY_TASK_ID is %q, which is no task's number", id)
	case count > 0:
		return ParseShard(fmt.Sprint(id, "/", count))
	case variable("COUNT") == 0 || !gapless:
		return Shard{}, errors.New("this Slurm array does not tell how many shards there are; give --shards N")
	}
	return shardOf(variable("ID"), variable("COUNT")), nil
}
