// Command fzfa-trace tests order and ownership bugs in fzfa.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp/suite"
)

type cli struct {
	Shared

	Run   runCommand   `cmd:"" help:"Replay traces on fzfa, and judge what it does."`
	Check checkCommand `cmd:"" help:"Validate traces, without Emacs."`
	Fmt   fmtCommand   `cmd:"" help:"Format traces."`

	Gen     genCommand     `cmd:"" help:"Print generated traces."`
	Fuzz    fuzzCommand    `cmd:"" help:"Replay generated traces, and shrink and save those that fail."`
	Explore exploreCommand `cmd:"" help:"Replay every ordering up to a depth."`
	Shrink  shrinkCommand  `cmd:"" help:"Print the smallest trace that fails in the same way."`

	Qualify   qualifyCommand   `cmd:"" help:"Show that each oracle can fail, and give each contract's status."`
	Mutate    mutateCommand    `cmd:"" help:"Make single faults in fzfa, and show which of them the traces catch."`
	Contracts contractsCommand `cmd:"" help:"Print the catalog."`
	Show      showCommand      `cmd:"" help:"Print a block of the catalog, a built-in trace or a driver, ready to copy."`

	Import importCommand `cmd:"" help:"Print a trace or a failure artifact of fzfa's own fuzzer as a trace."`
	Export exportCommand `cmd:"" help:"Print a trace in fzfa's own format."`

	Init       initCommand       `cmd:"" help:"Set up traces, a catalog and a workflow in an fzfa checkout."`
	Doc        docCommand        `cmd:"" help:"Print the models' verbs and fields."`
	Completion completionCommand `cmd:"" help:"Print a completion script for bash, zsh or fish."`
	Lsp        lspCommand        `cmd:"" help:"Serve an editor over standard input and output."`
}

// The exit statuses.
const (
	exitFailed      = 1
	exitInvalid     = 2
	exitCannotRun   = 3
	exitInterrupted = 130
)

// These end a command whose output has said what failed, or what could not run.
var (
	errFailed   = errors.New("failed")
	errUntested = errors.New("not tested")
)

// cannotRun marks an error as Emacs's or the subject's.
type cannotRun struct{ error }

func (e cannotRun) Unwrap() error { return e.error }

func main() { os.Exit(execute()) }

func execute() int {
	// A campaign keeps little and discards much, so collecting at the default pace would dominate.
	debug.SetGCPercent(250)
	debug.SetMemoryLimit(1 << 30)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal lets a command keep what it has found. A second one ends the program at once.
	context.AfterFunc(ctx, stop)

	var args cli
	parser := kong.Must(&args,
		kong.Name("fzfa-trace"), kong.Description("Tests order and ownership bugs in fzfa."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.BindTo(ctx, (*context.Context)(nil)), flagDefaults())
	if completeLine(parser) {
		return 0
	}
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		fmt.Fprintf(os.Stderr, "fzfa-trace: %s\nTry: fzfa-trace --help\n", err)
		return exitInvalid
	}
	return exitStatus(command.Run(&args.Shared))
}

// exitStatus says what went wrong, unless the output has, and returns the status for it.
func exitStatus(err error) int {
	var invalid *suite.Invalid
	var condition hcl.Diagnostics
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFailed):
		return exitFailed
	case errors.Is(err, errUntested):
		return exitCannotRun
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "fzfa-trace: interrupted")
		return exitInterrupted
	case errors.As(err, &invalid):
		diag.Write(os.Stderr, invalid.Diagnostics, invalid.Sources)
		return exitInvalid
	case errors.As(err, &condition):
		diag.Write(os.Stderr, condition, nil)
		return exitInvalid
	}
	fmt.Fprintln(os.Stderr, "fzfa-trace:", err)
	if errors.As(err, new(cannotRun)) {
		return exitCannotRun
	}
	return exitInvalid
}
