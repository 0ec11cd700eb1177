package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lratify/lratify/internal/version"
)

func manCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "man",
		Short:  "Print the manual page",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Print(manPage(command.Root()))
			return err
		},
	}
}

// manPage sets every command's help as one page of roff.
func manPage(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH LRATIFY 1 \"\" \"lratify %s\"\n.SH NAME\nlratify \\- %s\n", version.String(), root.Short)
	page.WriteString(".SH SYNOPSIS\n.B lratify\n.I COMMAND\n[flags] [arguments]\n")
	verbatim := func(text string) {
		if text = strings.TrimRight(text, "\n"); text != "" {
			escaped := strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n", "\n\\&").Replace(text)
			fmt.Fprintf(&page, ".PP\n.nf\n\\&%s\n.fi\n", escaped)
		}
	}
	var describe func(*cobra.Command)
	describe = func(parent *cobra.Command) {
		for _, command := range parent.Commands() {
			if command.IsAvailableCommand() && command.Name() != "completion" {
				fmt.Fprintf(&page, ".SH \"%s\"\n", strings.ToUpper(command.CommandPath()))
				verbatim(command.UseLine())
				verbatim(command.Long)
				verbatim(command.Flags().FlagUsagesWrapped(80))
				verbatim(command.Example)
				describe(command)
			}
		}
	}
	describe(root)
	return page.String()
}
