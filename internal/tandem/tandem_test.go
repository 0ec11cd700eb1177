package tandem_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/lratify/lratify/internal/tandem"
)

// These tests run in a bubble, where a deadlock or a goroutine that is left behind fails at once.

// pipes returns a Pair's readers, and the writers of two pipes that hold nothing.
func pipes(t *testing.T) (*tandem.Pair, [2]io.Reader, [2]*io.PipeWriter) {
	firstOut, firstIn := io.Pipe()
	secondOut, secondIn := io.Pipe()
	pair, first, second := tandem.New(firstOut, secondOut)
	t.Cleanup(func() {
		pair.Close()
		firstOut.Close()
		secondOut.Close()
	})
	return pair, [2]io.Reader{first, second}, [2]*io.PipeWriter{firstIn, secondIn}
}

func send(w *io.PipeWriter, data []byte) {
	_, err := w.Write(data)
	w.CloseWithError(err)
}

func expect(t *testing.T, r io.Reader, want []byte) {
	t.Helper()
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, want) {
		t.Errorf("read %d bytes that are not the %d written, error %v", len(got), len(want), err)
	}
}

// large is more than stays in memory.
func large() []byte {
	data := make([]byte, 5<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	return data
}

func TestOneIsDrainedWhileTheOtherIsAwaited(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	for full := range 2 {
		synctest.Test(t, func(t *testing.T) {
			_, readers, writers := pipes(t)
			data := large()
			go func() {
				send(writers[full], data)
				send(writers[1-full], []byte("flushed at last"))
			}()
			expect(t, readers[1-full], []byte("flushed at last"))
			expect(t, readers[full], data)
		})
	}
}

func TestNothingIsDrainedUnlessAReaderWaits(t *testing.T) {
	for _, separate := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			pair, readers, writers := pipes(t)
			data, sent := large(), make(chan bool, 1)
			if separate {
				pair.Separate()
				go expect(t, readers[0], nil)
			}
			go func() {
				send(writers[1], data)
				sent <- true
			}()
			if synctest.Wait(); len(sent) > 0 {
				t.Error("the second pipe has been drained")
			}
			writers[0].Close()
			expect(t, readers[1], data)
			synctest.Wait()
		})
	}
}

func TestSeparateLosesNothing(t *testing.T) {
	data := large()[:1<<18]
	for seed := range uint64(40) {
		synctest.Test(t, func(t *testing.T) {
			pair, readers, writers := pipes(t)
			go send(writers[0], data)
			go send(writers[1], data[1:])
			go func() {
				for range seed {
					runtime.Gosched()
				}
				pair.Separate()
			}()
			go expect(t, iotest.HalfReader(readers[0]), data)
			expect(t, readers[1], data[1:])
			synctest.Wait()
		})
	}
}

func TestErrorFollowsWhatCameBeforeIt(t *testing.T) {
	broken := errors.New("broken")
	pair, first, second := tandem.New(strings.NewReader("whole"), io.MultiReader(strings.NewReader("part"), iotest.ErrReader(broken)))
	defer pair.Close()
	expect(t, first, []byte("whole"))
	if got, err := io.ReadAll(second); string(got) != "part" || err != broken {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCloseEndsAWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pair, readers, _ := pipes(t)
		go func() {
			synctest.Wait()
			pair.Close()
		}()
		if _, err := readers[0].Read(make([]byte, 1)); err != io.ErrClosedPipe {
			t.Errorf("got %v", err)
		}
	})
}

// The writer is stuck once no more can be drained, so the reader that waits for it must hear of that.
func TestFailedDrainEndsAWait(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	synctest.Test(t, func(t *testing.T) {
		_, readers, writers := pipes(t)
		go send(writers[1], large())
		if _, err := readers[0].Read(make([]byte, 1)); err == nil || !strings.Contains(err.Error(), "$TMPDIR") {
			t.Errorf("got %v", err)
		}
	})
}
