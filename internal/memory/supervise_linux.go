package memory

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/lratify/lratify/internal/usage"
)

// stderrVariable tells the child which descriptor is the real standard error.
// Its descriptor 2, to which the runtime writes a crash dump, leads to the parent.
const stderrVariable = "LRATIFY_STDERR"

// limit returns the least of the limits on this process's memory, in bytes.
func limit() (least uint64, limited bool) {
	least = math.MaxInt64
	if bytes, err := memlimit.FromCgroup(); err == nil {
		least = min(least, bytes)
	}
	for _, resource := range []int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var r syscall.Rlimit
		if syscall.Getrlimit(resource, &r) == nil {
			least = min(least, r.Cur)
		}
	}
	return least, least < math.MaxInt64
}

// Supervise runs this same command as a child, in the environment env, if memory is
// limited. It passes the signals on to the child, and returns how that ended.
// It returns nil if the caller is to do
// the work itself: in the child, and where there is no limit or no child can start.
func Supervise(env []string, signals ...os.Signal) *Exit {
	bytes, limited := limit()
	if descriptor, err := strconv.Atoi(os.Getenv(stderrVariable)); err == nil {
		syscall.CloseOnExec(descriptor)
		os.Stderr = os.NewFile(uintptr(descriptor), os.Stderr.Name())
		os.Unsetenv(stderrVariable)
		// Near the limit, collecting garbage is better than dying of it.
		debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), int64(bytes/8*7)))
		return nil
	}
	if !limited {
		return nil
	}
	return supervise(bytes, env, signals)
}

func supervise(limit uint64, env []string, signals []os.Signal) *Exit {
	stderr, err := syscall.Dup(2) // a child inherits it, with those that the shell opened
	if err != nil {
		return nil
	}
	defer syscall.Close(stderr)
	var dump bytes.Buffer
	child := &exec.Cmd{Path: "/proc/self/exe", Args: os.Args, Env: append(env, fmt.Sprint(stderrVariable, "=", stderr)),
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: &dump, SysProcAttr: &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}}
	received := make(chan os.Signal, 1)
	signal.Notify(received, signals...)
	defer signal.Stop(received)
	runtime.LockOSThread() // the child dies with the thread that started it
	defer runtime.UnlockOSThread()
	if child.Start() != nil {
		return nil
	}
	go func() { _ = child.Process.Signal(<-received) }() // it may have ended
	_ = child.Wait()                                     // its state says more
	exit := &Exit{Code: child.ProcessState.ExitCode(), Process: child.Process.Pid}
	if exit.Crash = crash(child.ProcessState, dump.Bytes(), limit); exit.Crash == nil {
		_, _ = dump.WriteTo(os.Stderr) // it was an output named /dev/stderr
	}
	return exit
}

// crash returns why the child did not end by itself, or nil if it did.
func crash(state *os.ProcessState, dump []byte, limit uint64) error {
	says := func(pattern string) bool { return len(dump) > 0 && regexp.MustCompile(pattern).Match(dump) }
	switch status := state.Sys().(syscall.WaitStatus); {
	case status.Signaled() && status.Signal() == syscall.SIGKILL && !outOfTime(state):
		return fmt.Errorf("killed after using %d MiB, as happens when a cgroup is out of memory: the limit is %d MiB", usage.PeakMemoryOf(state)>>20, limit>>20)
	case state.ExitCode() != 0 && says(`out of memory|cannot allocate memory|failed to (create|reserve)|pthread_create failed`):
		return fmt.Errorf("out of memory: the limit is %d MiB", limit>>20)
	case status.Signaled():
		return errors.New(state.String())
	case state.ExitCode() != 0 && says(`(?m)^(fatal error|panic): `):
		return fmt.Errorf("internal error: %s", dump)
	}
	return nil
}

// outOfTime reports whether the child has reached a limit on processor time, which kills it too.
func outOfTime(state *os.ProcessState) bool {
	var seconds syscall.Rlimit
	return syscall.Getrlimit(syscall.RLIMIT_CPU, &seconds) == nil && uint64((state.UserTime()+state.SystemTime()).Seconds())+1 >= seconds.Max
}
