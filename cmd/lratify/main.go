// Command lratify checks SAT solvers' proofs.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/internal/guard"
)

func main() {
	tuneCollector()
	os.Exit(int(execute()))
}

func execute() exitCode {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Ignore(syscall.SIGPIPE) // a closed pipe is then a failed write like any other

	root := &cobra.Command{
		Use:           "lratify",
		Short:         "Check SAT solvers' proofs",
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(root *cobra.Command, _ []string) error {
			fmt.Fprint(os.Stderr, root.UsageString())
			return exitBadInput // 0 would read as a verdict
		},
	}
	root.SetVersionTemplate("lratify {{.Version}}\n")
	cobra.EnableCommandSorting = false
	root.AddCommand(checkCommand(), dratTrimCommand(), auditCommand(), exportCommand(), manCommand())
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == dratTrimName {
		root.SetArgs(append([]string{dratTrimName}, os.Args[1:]...))
	}

	command := root
	err := guard.Run(func() (err error) {
		command, err = root.ExecuteContextC(ctx)
		return err
	})
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return code
	}
	if _, ok := errors.AsType[*guard.Panic](err); ok {
		fmt.Println("s UNKNOWN")
		fmt.Fprintln(os.Stderr, "lratify: internal error:", err)
		return exitUnknown
	}
	fmt.Fprintf(os.Stderr, "lratify: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
	return exitBadInput
}

// version is the module's version, which the go command records in the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
