package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/mem"

	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
	"github.com/lratify/lratify/internal/process"
)

// A benchmark is one call of this program, with what it has learned so far.
type benchmark struct {
	settings
	ctx      context.Context
	machine  results.Machine
	journal  *journal
	programs map[string]*results.Program // by the word for it in a tool; nil if it is missing
	digests  map[string]results.Input    // by path
	written  map[string]bool             // the paths of the inputs that are up to date
	makers   map[string]string           // what writes each input that a program makes, by its name in lower case
	entered  map[string]bool             // the names of the tools that are used
	solved   []attempt
}

func open(ctx context.Context, s settings) (*benchmark, error) {
	b := &benchmark{settings: s, ctx: ctx, programs: map[string]*results.Program{}, digests: map[string]results.Input{}, written: map[string]bool{},
		makers: map[string]string{}, entered: map[string]bool{}}
	processors, err := cpu.InfoWithContext(ctx)
	if err != nil {
		return nil, err
	}
	memory, err := mem.VirtualMemoryWithContext(ctx)
	if err != nil {
		return nil, err
	}
	b.machine = results.Machine{CPU: processors[0].ModelName, Cores: runtime.GOMAXPROCS(0), Memory: int64(memory.Total >> 20), System: runtime.GOOS + "/" + runtime.GOARCH, Go: runtime.Version()}
	b.limits.Memory = cmp.Or(b.limits.Memory, b.machine.Memory*9/10)
	if s.profile == "" && b.program("{lratify}") == nil {
		return nil, fmt.Errorf("there is no program %s; make build writes bin/lratify", s.lratify)
	}
	if err := os.MkdirAll(b.input(""), 0o777); err != nil {
		return nil, err
	}
	b.journal, err = openJournal(filepath.Join(s.out, "journal.jsonl"))
	return b, err
}

// input returns the path for an input. Inputs are kept, as the recorded commands name them, and proofs take long to make.
func (b *benchmark) input(name string) string { return filepath.Join(b.out, "inputs", name) }

// placeholders returns the values that any command may use.
func (b *benchmark) placeholders() map[string]string {
	return map[string]string{"lratify": b.lratify, "api": b.api(), "cores": fmt.Sprint(b.machine.Cores), "out": filepath.Join(b.scratch(), "out")}
}

// scratch is a folder that is emptied for each run.
func (b *benchmark) scratch() string { return filepath.Join(b.out, "inputs", ".scratch") }

// program identifies a program, or a script that a tool needs. It returns nil if there is none.
func (b *benchmark) program(word string) *results.Program {
	if p, known := b.programs[word]; known {
		return p
	}
	b.programs[word] = nil
	name := cmp.Or(map[string]string{"{lratify}": b.lratify, "{api}": b.api()}[word], word)
	path, err := exec.LookPath(name)
	if err != nil {
		path = name
	}
	if file, err := digestFile(path); err == nil {
		b.programs[word] = &results.Program{Name: filepath.Base(name), SHA256: file.SHA256}
	}
	return b.programs[word]
}

// usable leaves out the tools that are skipped, and the built-in ones that are not installed.
// A user's own tool stays, so that it is reported if it fails to start.
func (b *benchmark) usable(all []tools.Tool, wanted func(tools.Tool) bool) (usable []tools.Tool) {
	for _, t := range all {
		if !wanted(t) || b.skips(t.Name) && !(t.Ours() && len(usable) == 0) {
			continue
		}
		installed := true
		for _, word := range t.Programs() {
			_, known := b.programs[word]
			if b.program(word) == nil {
				if installed = false; !known {
					log.Printf("not on PATH: %s", word)
				}
			}
		}
		if installed || !t.Optional {
			usable, b.entered[t.Name] = append(usable, t), true
		}
	}
	return usable
}

// identify lists the programs that have been used, with their versions. A user's tool has
// an entry of its own for that, as several may run through one program, such as sh.
func (b *benchmark) identify() (programs []results.Program) {
	versions := map[string]string{} // by the word for a program
	for _, t := range slices.Concat(b.tools.Checkers, b.tools.Solvers, b.tools.Converters) {
		if len(t.Version) == 0 {
			continue
		}
		if word := t.Version[0][0]; t.Optional && b.programs[word] != nil {
			versions[word] = b.version(t)
		} else if p := b.programs[slices.Concat(t.Needs, t.Run[0])[0]]; !t.Optional && b.entered[t.Name] && p != nil {
			programs = append(programs, results.Program{Name: t.Name, Version: b.version(t), SHA256: p.SHA256})
		}
	}
	for word, p := range b.programs {
		if p != nil {
			name := word // in full, as two builds may differ only in their folders
			if strings.HasPrefix(word, "{") {
				name = p.Name
			}
			programs = append(programs, results.Program{Name: name, Version: versions[word], SHA256: p.SHA256})
		}
	}
	slices.SortFunc(programs, func(p, q results.Program) int {
		return cmp.Or(strings.Compare(p.Name, q.Name), strings.Compare(p.Version, q.Version))
	})
	return slices.Compact(programs)
}

// version returns the first line that a tool's command for that prints.
func (b *benchmark) version(t tools.Tool) string {
	command, err := t.Version.Fill(b.placeholders())
	if err != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(b.ctx, 10*time.Second)
	defer cancel()
	printed, _ := process.Command(ctx, command[0]).CombinedOutput() // some print it with their usage, and fail
	line, _, _ := bytes.Cut(bytes.TrimSpace(printed), []byte("\n"))
	return strings.Join(strings.Fields(string(line)), " ")
}

// digest describes a file or a folder. It is worked out once, so the input must be complete.
func (b *benchmark) digest(path string) (results.Input, error) {
	if input, known := b.digests[path]; known {
		return input, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return results.Input{}, err
	}
	describe := digestFile
	if info.IsDir() {
		describe = digestFolder
	}
	input, err := describe(path)
	if err == nil {
		b.digests[path] = input
	}
	return input, err
}

func digestFile(path string) (results.Input, error) {
	file, err := os.Open(path)
	if err != nil {
		return results.Input{}, err
	}
	hash := sha256.New()
	size, err := io.Copy(hash, file)
	return results.Input{Path: path, Bytes: size, SHA256: fmt.Sprintf("%x", hash.Sum(nil))}, errors.Join(err, file.Close())
}

func digestFolder(path string) (results.Input, error) {
	hash, size := sha256.New(), int64(0)
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := digestFile(filepath.Join(path, name))
		size += file.Bytes
		fmt.Fprintf(hash, "%s  %s\n", file.SHA256, name)
		return err
	})
	return results.Input{Path: path, Bytes: size, SHA256: fmt.Sprintf("%x", hash.Sum(nil))}, err
}
