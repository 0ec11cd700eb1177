// Command lratify checks SAT solvers' proofs.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/version"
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
		Version:       version.String(),
		Example:       "  lratify check formula.cnf proof.drat",
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          printUsage,
	}
	root.SetVersionTemplate("lratify {{.Version}}\n")
	cobra.EnableCommandSorting = false
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Checking proofs:", checkCommand(), dratTrimCommand(), explainCommand())
	group("Tools on checked refutations:", solveCommand(), cubesCommand(), interpolateCommand(), mcCommand(), checkThmCommand(), replayCommand())
	group("Trusting checkers:", auditCommand(), exportCommand())
	root.AddCommand(manCommand())
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, topic []string) error {
		_, _, err := root.Find(topic)
		return err
	}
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

// printUsage is what a command does that needs a subcommand.
func printUsage(command *cobra.Command, _ []string) error {
	fmt.Fprint(os.Stderr, command.UsageString())
	return exitBadInput // 0 would read as a verdict
}
