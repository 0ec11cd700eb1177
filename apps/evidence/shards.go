package evidence

// This file spreads a replay over many machines. Each rechecks a shard of the proofs, and leaves a report.
// Anyone can write a report, so those never come to more than [Attested].

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/internal/evidence/replay"
	"github.com/lratify/lratify/internal/output"
)

// A report says that every proof of a shard holds.
type report struct {
	Bundles []bundle.Digest `json:"bundles"` // in their order, on which the shards depend
	Shard   string          `json:"shard"`
	Tool    bundle.Tool     `json:"tool"`
}

const reportName = "shard-%d-of-%d.json"

func reportPath(dir string, shard cubes.Shard) string {
	return filepath.Join(dir, fmt.Sprintf(reportName, shard.Index, shard.Count))
}

func (d *Dossier) digests(ctx context.Context) (digests []bundle.Digest, _ error) {
	for _, path := range d.paths {
		digest, err := File{Path: path}.Hash(ctx, nil)
		if digests = append(digests, digest); err != nil {
			return nil, err
		}
	}
	return digests, nil
}

// owners returns the shard of each record. All the records of one claim have the same. The best of them counts, so
// a shard with only some would pass a proof that is gone, on the strength of one that it has left to another.
func (d *Dossier) owners(count int) []cubes.Shard {
	owners, byClaim := make([]cubes.Shard, len(d.Records)), make(map[bundle.Digest]cubes.Shard, len(d.Records))
	for place, record := range d.Records {
		id := certify.Restate(record).ID()
		owners[place] = cmp.Or(byClaim[id], cubes.ShardAt(place, count))
		byClaim[id] = owners[place]
	}
	return owners
}

// ReplayShard checks how the claims fit together, and a shard of their proofs. If all that holds, it
// returns a report for a folder. Otherwise it removes any earlier one, and [Judge] says what is wrong.
func (d *Dossier) ReplayShard(ctx context.Context, shard cubes.Shard, dir string) (Argument, *output.File, error) {
	digests, err := d.digests(ctx)
	if err != nil {
		return nil, nil, err
	}
	owners := d.owners(shard.Count)
	argument, err := d.replay(ctx, func(place int) (string, bool) {
		return "shard " + owners[place].String(), owners[place] != shard
	})
	if err != nil {
		return nil, nil, err
	}
	if replay.Weakest(argument) < replay.Deferred {
		return argument, nil, output.RemoveStale(reportPath(dir, shard))
	}
	write := func(w io.Writer) error {
		return json.NewEncoder(w).Encode(report{digests, shard.String(), bundle.Self()})
	}
	return argument, &output.File{Path: reportPath(dir, shard), Write: write}, os.MkdirAll(dir, 0o777)
}

// Gather leaves every proof to the reports in a folder. If count is 0, their names say how many shards
// there are. If some are missing, or are for other bundles, the error lists them and matches [ErrFalse].
func (d *Dossier) Gather(ctx context.Context, dir string, count int) (Argument, error) {
	digests, err := d.digests(ctx)
	if err != nil {
		return nil, err
	}
	reported := map[int][]int{}                        // by how many shards there are
	names, _ := fs.Glob(os.DirFS(dir), "shard-*.json") // the pattern is well formed
	for _, name := range names {
		var r report
		text, _ := os.ReadFile(filepath.Join(dir, name)) // one that cannot be read is missing
		if json.Unmarshal(text, &r) != nil || !slices.Equal(r.Bundles, digests) {
			continue
		}
		if shard, err := cubes.ParseShard(r.Shard); err == nil && reportPath("", shard) == name {
			reported[shard.Count] = append(reported[shard.Count], shard.Index)
		}
	}
	if count == 0 {
		for some, shards := range reported { // of several runs, the one that lacks the fewest
			if count == 0 || cmp.Or(some-len(shards)-(count-len(reported[count])), some-count) < 0 {
				count = some
			}
		}
	}
	if len(reported[count]) == 0 {
		return nil, certify.Falsef("%s has no report for these bundles, given in this order", dir)
	} else if len(reported[count]) < count {
		return nil, certify.Falsef("missing shards, of %d: %s", count, cubes.ListOtherShards(reported[count], count))
	}
	owners := d.owners(count)
	return d.replay(ctx, func(place int) (string, bool) {
		return fmt.Sprintf("shard %v, which reports that it holds", owners[place]), true
	})
}
