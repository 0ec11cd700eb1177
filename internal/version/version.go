// Package version tells which lratify is running.
package version

import "runtime/debug"

// String returns the module's version, which the go command records in the binary.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
