package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/spectool/spectool/cmd/internal/cli"
)

func commandsPage() string {
	p := newPage("Commands and flags", "This is what `--help` prints. [Commands](../commands.md) has the exit codes.")
	root := cli.Command()
	p.paragraph("## Every command")
	p.flags(root.PersistentFlags())
	p.commands(root)
	return p.String()
}

func (p *page) commands(parent *cobra.Command) {
	for _, command := range parent.Commands() {
		if command.Hidden {
			continue
		}
		if !command.HasSubCommands() {
			p.command(command)
		}
		p.commands(command)
	}
}

func (p *page) command(command *cobra.Command) {
	p.paragraph("## " + strings.TrimPrefix(command.CommandPath(), "spectool "))
	p.paragraph(code(command.UseLine()))
	if command.Long == "" {
		p.paragraph(command.Short + ".")
	}
	p.paragraph(command.Long)
	if len(command.Aliases) > 0 {
		p.paragraph("It is also called " + code(strings.Join(command.Aliases, "`, `")) + ".")
	}
	p.flags(command.LocalFlags())
	if command.Example != "" {
		p.paragraph("```text\n" + strings.TrimSpace(strings.ReplaceAll(command.Example, "\n  ", "\n")) + "\n```")
	}
}

func (p *page) flags(set *pflag.FlagSet) {
	var rows [][]string
	set.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(flag)
		name := code(strings.TrimSpace("--" + flag.Name + " " + value))
		if flag.Shorthand != "" {
			name = code("-"+flag.Shorthand) + ", " + name
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, flag.DefValue) {
			usage += " (default " + flag.DefValue + ")"
		}
		rows = append(rows, []string{name, capitalize(usage)})
	})
	p.table([]string{"Flag", "Meaning"}, rows)
}

// capitalize leaves alone a text that starts with a name, such as spectool.yaml or git's.
func capitalize(text string) string {
	first, _, _ := strings.Cut(text, " ")
	if first == "" || strings.Trim(first, "abcdefghijklmnopqrstuvwxyz',") != "" || first == "spectool" {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
