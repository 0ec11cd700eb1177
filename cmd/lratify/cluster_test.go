//go:build cluster

package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lratify/lratify/internal/needs"
)

// A cluster is a one-node Slurm on loopback, with all its files in one folder. Its arrays
// have at most three tasks, so that four shards need two, as 1,001 would by default.
type cluster struct {
	*testing.T
	dir string
}

const slurmConf = `ClusterName=lratify
SlurmctldHost=%[1]s(127.0.0.1)
SlurmctldPort=%[2]d
SlurmdPort=%[3]d
SlurmUser=%[4]s
SlurmdUser=%[4]s
AuthInfo=socket=%[5]s/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=%[5]s/state
SlurmdSpoolDir=%[5]s/spool
SlurmctldPidFile=%[5]s/slurmctld.pid
SlurmdPidFile=%[5]s/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize=4
NodeName=%[1]s NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
`

func (c cluster) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c cluster) run(args ...string) string {
	c.Helper()
	command := exec.Command(args[0], args[1:]...)
	command.Dir = c.dir
	out, err := command.CombinedOutput()
	if err != nil {
		c.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

// daemon starts one in the foreground, to be stopped when the test ends.
func (c cluster) daemon(args ...string) {
	var log bytes.Buffer
	command := exec.Command(needs.Program(c, args[0]), args[1:]...)
	command.Stdout, command.Stderr, command.WaitDelay = &log, &log, time.Second
	c.must(command.Start())
	c.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // it may have ended already
		if _ = command.Wait(); c.Failed() {
			c.Logf("%s:\n%s", args[0], &log)
		}
	})
}

func (c cluster) await(what string, done func() bool) {
	c.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.Fatal("waited in vain for ", what)
		}
	}
}

func (c cluster) has(name, text string) func() bool {
	return func() bool {
		contents, err := os.ReadFile(filepath.Join(c.dir, name))
		return err == nil && strings.Contains(string(contents), text)
	}
}

func (c cluster) freePort() int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	c.must(err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

func startSlurm(t *testing.T) cluster {
	c := cluster{t, t.TempDir()}
	in := func(name string) string { return filepath.Join(c.dir, name) }
	host, hostErr := os.Hostname()
	me, userErr := user.Current()
	c.must(errors.Join(hostErr, userErr))
	host, _, _ = strings.Cut(host, ".")
	if addresses, _ := net.LookupIP(host); len(addresses) == 0 || !addresses[0].IsLoopback() {
		t.Fatalf("Slurm listens at the address of the host's name, and that of %s is not a loopback one", host)
	}
	c.must(errors.Join(
		os.WriteFile(in("munge.key"), []byte(rand.Text()+rand.Text()), 0o600),
		os.WriteFile(in("slurm.conf"), fmt.Appendf(nil, slurmConf, host, c.freePort(), c.freePort(), me.Username, c.dir), 0o600),
		os.Mkdir(in("state"), 0o700), os.Mkdir(in("spool"), 0o700)))
	t.Setenv("SLURM_CONF", in("slurm.conf"))
	c.daemon("munged", "--foreground", "--force", "--key-file", in("munge.key"), "--socket", in("munge.socket"), "--pid-file", in("munge.pid"), "--seed-file", in("munge.seed"))
	c.await("munge", c.has("munge.pid", ""))
	c.daemon("slurmctld", "-D")
	c.daemon("slurmd", "-D")
	c.await("the node", func() bool {
		out, _ := exec.Command("sinfo", "--noheader", "--format=%T").Output()
		return string(out) == "idle\n"
	})
	return c
}

// stalling is a solver that waits to be killed, the first time that task 3 runs it.
const stalling = `#!/bin/sh
if [ "$SLURM_ARRAY_TASK_ID" = 3 ] && [ ! -e stalled ]; then echo yes >stalled; exec sleep 600; fi
exec %q "$@"
`

// startStalling returns a cluster whose cadical stalls once.
func startStalling(t *testing.T) cluster {
	cadical := needs.Program(t, "cadical")
	c := startSlurm(t)
	c.must(os.WriteFile(filepath.Join(c.dir, "cadical"), fmt.Appendf(nil, stalling, cadical), 0o700))
	t.Setenv("PATH", c.dir+":"+os.Getenv("PATH"))
	return c
}

func (c cluster) killStalled() {
	c.await("task 3", c.has("stalled", "yes"))
	for task := range strings.FieldsSeq(c.run("squeue", "--noheader", "--array", "--format=%i")) {
		if strings.HasSuffix(task, "_3") {
			c.run("scancel", "--signal=KILL", task)
		}
	}
}

func TestClusterFromEncodingToReferee(t *testing.T) {
	script, _ := filepath.Abs("../../examples/cluster/waerden.sh")
	c := startStalling(t)
	var out bytes.Buffer
	command := exec.CommandContext(t.Context(), script)
	command.Dir, command.Env, command.Stdout, command.Stderr = c.dir, append(os.Environ(), "SLURM=1"), &out, &out
	c.must(command.Start())
	c.killStalled()
	err := command.Wait()
	for _, want := range []string{"Solve the shards 3 (attempt 2)", "after 1 further split", "\ns ATTESTED\n", "\nc rechecked  waerden.cnf is unsatisfiable (by a chain)\n"} {
		if err != nil || !strings.Contains(out.String(), want) || !strings.HasSuffix(out.String(), "\ns VERIFIED\n") {
			t.Fatalf("%v: want %q in\n%s", err, want, &out)
		}
	}
	if !c.has("recheck-3+1.out", "shard 4/4 holds")() {
		t.Error(c.run("ls"))
	}
}

func TestClusterWithSlurm(t *testing.T) {
	root, _ := filepath.Abs("../..")
	c := startStalling(t)
	c.run("lratify", "cubes", "split", root+"/check/testdata/cases/cnf/pigeons4-messy.cnf", "-o", "f.icnf", "--depth", "4")
	idle := func() bool { return c.run("squeue", "--noheader") == "" }

	c.run(root+"/examples/cluster/slurm.sh", "f.icnf", "receipts", "4")
	c.killStalled()
	c.await("the first join", idle)
	if !c.has("join.out", "missing shards, of 4: 3\n")() || c.has("join.out", "s VERIFIED")() {
		t.Fatal(c.run("cat", "join.out"))
	}

	c.run(root+"/examples/cluster/slurm.sh", "f.icnf", "receipts", "4", "3")
	if c.await("the second join", idle); !c.has("join.out", "\ns VERIFIED\n")() {
		t.Fatal(c.run("cat", "join.out"))
	}
}

func TestClusterWithParallel(t *testing.T) {
	needs.Program(t, "parallel")
	root, _ := filepath.Abs("../..")
	c := cluster{t, t.TempDir()}
	c.run("lratify", "cubes", "split", root+"/check/testdata/cases/cnf/pigeons4-messy.cnf", "-o", "a b.icnf")
	c.run("cp", root+"/check/testdata/cases/cnf/pigeons4-messy.cnf", "a b.cnf")
	for formula, claim := range map[string]string{"": "the formula of a b.icnf", "a b.cnf": "a b.cnf"} {
		t.Setenv("FORMULA", formula)
		out := c.run(root+"/examples/cluster/parallel.sh", "a b.icnf", "it's here"+formula, "3")
		if !strings.Contains(out, "rechecked  "+claim+" is unsatisfiable") || !strings.HasSuffix(out, "\ns VERIFIED\n") {
			t.Error(out)
		}
	}
}
