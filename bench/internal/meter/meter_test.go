package meter_test

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lratify/lratify/bench/internal/meter"
	"github.com/lratify/lratify/internal/needs"
	"github.com/lratify/lratify/internal/process"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "hog" {
		held := []byte(strings.Repeat("x", 200<<20))
		if os.Args[2] == "stays" {
			time.Sleep(time.Hour)
		}
		runtime.KeepAlive(held)
		return
	}
	if len(os.Args) > 4 && os.Args[1] == "meter" {
		_, _ = meter.Meter(os.Args[2]).Run(context.Background(), os.Args[4:], nil, os.Args[3], meter.Limits{Time: time.Hour, Memory: 100})
		return
	}
	m.Run()
}

func buildParent(t *testing.T) meter.Meter {
	needs.Program(t, "sh")
	parent := meter.Meter(filepath.Join(t.TempDir(), "parent"))
	if _, err := process.Go(t.Context(), ".", nil, "build", "-o", string(parent), "../../parent"); err != nil {
		t.Fatal(err)
	}
	return parent
}

func TestOutcomes(t *testing.T) {
	parent := buildParent(t)
	self, _ := os.Executable()
	shell := func(script string) []string { return []string{"sh", "-c", script, self} }
	for name, c := range map[string]struct {
		args []string
		want meter.Outcome
	}{
		"any status":         {shell("exit 20"), meter.Done},
		"missing":            {[]string{"no-such-program"}, meter.NoStart},
		"missing in a shell": {shell("no-such-program"), meter.NoStart},
		"not a program":      {[]string{"./meter.go"}, meter.NoStart},
		"late":               {shell("sleep 600 & sleep 600"), meter.OutOfTime},
		"a large child":      {shell(`"$0" hog stays; true`), meter.OutOfMemory},
		"briefly large":      {shell(`"$0" hog ends`), meter.OutOfMemory},
		"refused memory":     {shell("echo std::bad_alloc >&2; kill -ABRT $$"), meter.OutOfMemory},
		"killed":             {shell("kill -KILL $$"), meter.OutOfMemory},
		"a fault":            {shell("kill -SEGV $$"), meter.Crashed},
		"a fault in a shell": {shell("exit 139"), meter.Crashed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			limits := meter.Limits{Time: time.Minute, Memory: 100}
			if name == "late" {
				limits.Time = 100 * time.Millisecond
			}
			if got, err := parent.Run(t.Context(), c.args, nil, filepath.Join(t.TempDir(), "log"), limits); err != nil || got.Outcome != c.want {
				t.Errorf("%+v, %v; want %s", got, err, c.want)
			}
		})
	}
}
