package cubes

import (
	"errors"
	"fmt"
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
