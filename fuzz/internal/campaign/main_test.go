package campaign_test

import (
	"runtime/debug"
	"testing"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // The heap is tiny, and the lanes' tables would start a collection in each check.
	m.Run()
}
