// Command lratify checks SAT solvers' proofs.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/guard"
	"github.com/lratify/lratify/internal/memory"
	"github.com/lratify/lratify/internal/version"
)

// stopSignals end a command with no verdict, once it has cleaned up.
var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

func main() {
	memory.TuneCollector()
	os.Exit(int(execute()))
}

func execute() exitCode {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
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
	group("Tools on checked refutations:", solveCommand(), smtCommand(), cubesCommand(), interpolateCommand(), mcCommand(), checkThmCommand(), replayCommand())
	group("Trusting checkers:", auditCommand(), exportCommand())
	root.AddCommand(manCommand())
	var help bytes.Buffer // held back, as it quotes the "s" lines
	root.SetOut(&help)
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == dratTrimName {
		root.SetArgs(append([]string{dratTrimName}, os.Args[1:]...))
	}

	command := root
	err := guard.Run(func() (err error) {
		if command, err = root.ExecuteContextC(ctx); err != nil || help.Len() == 0 {
			return err
		}
		if err := checkNoFiles(command); err != nil {
			return err
		}
		return deliver(os.Stdout, &help, exitOK)
	})
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return code
	}
	if _, ok := errors.AsType[*check.InternalError](err); ok {
		fmt.Println("s UNKNOWN")
		fmt.Fprintln(os.Stderr, "lratify:", err)
		return exitUnknown
	}
	fmt.Fprintf(os.Stderr, "lratify: %v\nRun '%s --help' for usage.\n", err, command.CommandPath())
	return exitBadInput
}

// checkNoFiles refuses help, or the version, for a command line that names files.
// A script would take its exit code 0 for a verdict on them.
func checkNoFiles(command *cobra.Command) error {
	if command.Name() == cobra.ShellCompRequestCmd {
		return nil
	}
	rest := command.Flags().Args()
	if command.Name() == "help" {
		command = command.Root()
	}
	command, rest, err := command.Find(rest)
	if len(rest) > 0 && slices.Contains(command.ValidArgs, rest[0]) {
		rest = rest[1:]
	}
	if err == nil && len(rest) > 0 {
		err = fmt.Errorf("help and --version (-h, -v) check nothing, so they do not go with the argument %s", rest[0])
	}
	return err
}

// printUsage is what a command does that needs a subcommand.
func printUsage(command *cobra.Command, _ []string) error {
	fmt.Fprint(os.Stderr, command.UsageString())
	return exitBadInput // 0 would read as a verdict
}
