package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/suite"
)

// Shared holds the flags that every command takes.
type Shared struct {
	Fzfa    string        `env:"FZFA_DIR" aliases:"subject" placeholder:"DIR" help:"The folder that holds fzfa.el, or (as --subject) the package that your catalog names. Default: the nearest at or above this one."`
	Emacs   string        `env:"EMACS" placeholder:"PATH" help:"The Emacs to run, 29.1 or later. Default: emacs."`
	Jobs    int           `short:"j" default:"${cores}" placeholder:"N" help:"How many Emacs processes to run at once. Default: one for each core."`
	Timeout time.Duration `default:"${timeout}" help:"How long fzfa may take over one trace, or over one step in a terminal."`
	Strict  bool          `help:"Fail on known gaps."`
	Skip    bool          `negatable:"" help:"Pass although some traces could not run, as when bisecting. Default: that is status 3."`
	Format  string        `enum:"text,json,junit,github,markdown,html" default:"text" help:"The report's format: ${enum}."`
	Verbose bool          `short:"v" help:"Show every check, and each step with what it changed."`

	LiveFlags
}

// reporting lists the commands that write a report.
var reporting = []string{"run", "fuzz", "explore", "qualify", "mutate"}

const maxJobs = 256

func flagDefaults() kong.Vars {
	return kong.Vars{
		"cores": strconv.Itoa(min(maxJobs, runtime.GOMAXPROCS(0))), "timeout": emacs.DefaultTimeout.String(),
	}
}

// Validate is called by kong.
func (s *Shared) Validate(line *kong.Context) error {
	for _, given := range line.Path {
		if given.Flag != nil && given.Flag.Name == "fzfa" && s.Fzfa == "" {
			return errors.New("--fzfa needs a folder")
		}
	}
	if command, _, _ := strings.Cut(line.Command(), " "); s.Format != "text" && !slices.Contains(reporting, command) {
		return fmt.Errorf("--format is for the commands %s", strings.Join(reporting, ", "))
	}
	if s.Jobs < 1 || s.Jobs > maxJobs || s.Timeout <= 0 {
		return fmt.Errorf("--jobs must be from 1 to %d, and --timeout above zero", maxJobs)
	}
	return nil
}

// session is a runner with the subject that it must close.
type session struct {
	interp.Runner
	loader *suite.Loader
	report *report.Report
	close  func()
}

// goLive has the session replay in a terminal too what can be, and the report's command repeat that.
func (s *session) goLive(mode interp.LiveMode) {
	s.Live, s.report.Repeat = mode, append(s.report.Repeat, "--live")
}

// openSearch opens a session for a command that has nothing to do without a subject, and will keep every job busy.
func (s *Shared) openSearch(ctx context.Context, command string, h home) (*session, error) {
	dir, err := s.subjectDir(h.Catalog)
	if err != nil {
		return nil, err
	}
	if dir == "" {
		return nil, fmt.Errorf("%s needs a subject, since a model compared with itself cannot fail. Name one with --fzfa DIR or FZFA_DIR", command)
	}
	opened, err := s.open(ctx, command, h.Catalog, dir, s.Jobs)
	if err == nil {
		opened.loader = h.loader
	}
	return opened, err
}

// open has Emacs load the subject in dir, if that is not empty. Eager is how many workers to start at once.
func (s *Shared) open(ctx context.Context, command string, cat *catalog.Catalog, dir string, eager int) (*session, error) {
	opened := &session{
		Runner: interp.Runner{Catalog: cat, Strict: s.Strict, Jobs: s.Jobs}, close: func() {},
		report: &report.Report{Command: command, Catalog: cat, Strict: s.Strict, AllowSkips: s.Skip, Repeat: s.repeat(cat, dir)},
	}
	if dir != "" {
		pool, err := emacs.Open(ctx, s.config(cat, dir), eager)
		if err != nil {
			return nil, cannotRun{err}
		}
		opened.Subject, opened.close, opened.report.Nearest = describedIn(opened.report, pool), pool.Close, pool.Nearest
	}
	return opened, nil
}

// repeat returns the start of the command line that replays a trace in the same way.
func (s *Shared) repeat(cat *catalog.Catalog, dir string) []string {
	words := []string{"fzfa-trace", "run"}
	if dir != "" && dir == s.Fzfa {
		words = append(words, map[bool]string{false: "--fzfa", true: "--subject"}[cat.Foreign], dir)
	}
	if dir != "" && s.Emacs != os.Getenv("EMACS") {
		words = append(words, "--emacs", s.Emacs)
	}
	if dir != "" {
		words = append(words, s.words()...)
	}
	if s.Strict {
		words = append(words, "--strict")
	}
	return words
}

// finish writes a report and returns the error that gives its exit status.
func (s *Shared) finish(r *report.Report) error {
	status, err := report.Write(os.Stdout, r, s.Format, s.Verbose)
	return cmp.Or(err, map[interp.Status]error{interp.Failed: errFailed, report.Interrupted: context.Canceled, report.Untested: errUntested}[status])
}

// subjectError marks an error from a replay as the subject's, unless a file or a signal is at fault.
func subjectError(err error) error {
	if err == nil || errors.As(err, new(*suite.Invalid)) {
		return err
	}
	return cannotRun{err}
}
