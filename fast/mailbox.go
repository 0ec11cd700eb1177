package fast

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// mailboxRoom is how many bytes of findings a worker may have waiting for the coordinator.
const mailboxRoom = 8 << 20

// A mailbox takes jobs from the coordinator to one worker, and their findings back in the same order.
// How long either side waits for it makes no difference to what they find.
type mailbox struct {
	jobs chan job
	done chan *findings
	room *semaphore.Weighted
}

// newMailbox returns one for up to so many jobs at a time, which can then be sent with no wait.
func newMailbox(jobs int) *mailbox {
	return &mailbox{make(chan job, jobs), make(chan *findings, jobs), semaphore.NewWeighted(mailboxRoom)}
}

// handIn gives the coordinator some findings, once there is room for them.
func (m *mailbox) handIn(ctx context.Context, f *findings) error {
	f.held = min(f.size(), mailboxRoom)
	if m.room.Acquire(ctx, f.held) != nil {
		return context.Cause(ctx)
	}
	m.done <- f
	return nil
}

// collect returns the findings of the oldest job, which is for the given stretch.
func (m *mailbox) collect(ctx context.Context, s stretch) (*findings, error) {
	poll(m.done, s)
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case f := <-m.done:
		m.room.Release(f.held)
		return f, nil
	}
}

// poll waits up to about a millisecond for a channel to have something, without going to sleep.
// Most waits are shorter than the time that a thread takes to wake. It waits less for a stretch
// of only a few lemmas, which means that the whole proof takes next to no time.
func poll[T job | *findings](c <-chan T, s stretch) {
	const looks = 1 << 14
	for range min(s.size()-1, shortStretch) {
		for range looks {
			if len(c) > 0 {
				return
			}
		}
		runtime.Gosched()
	}
}
