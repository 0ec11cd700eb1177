package version

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"runtime"
	"sync"
)

// SHA256 returns the digest of the binary that is running, or "" if that cannot be read.
var SHA256 = sync.OnceValue(func() string {
	path, _ := os.Executable()
	if runtime.GOOS == "linux" {
		path = "/proc/self/exe" // which is still this binary if a new one has taken its name
	}
	binary, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer binary.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, binary); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
})
