package emacs

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"fzfa-trace/dsl/sexp"
	"fzfa-trace/dsl/value"
	"fzfa-trace/interp"
)

// loadTimeout is the least time that Emacs gets to compile or load, which can be slow on a busy machine.
const loadTimeout = time.Minute

// launcher starts workers that have the adapter and the subject loaded.
type launcher struct {
	config  Config
	sources sources
	// compiling lets one Emacs fill the cache while the others wait for it.
	compiling sync.Mutex
	compiled  bool
}

// greeting is a worker's account of itself.
type greeting struct {
	emacsVersion string
	// missing lists the needs that are not met, and fields the fields of each model's driver.
	missing, fields value.Value
}

func (l *launcher) command(function string) *exec.Cmd {
	command := exec.Command(l.config.Emacs, "-Q", "--batch", "-l", filepath.Join(l.sources.adapter, "fzfa-trace-boot.el"), "-f", function)
	command.Dir = l.sources.subject
	command.Env = append(os.Environ(), "FZFA_TRACE_SUBJECT="+l.sources.subject)
	return command
}

// launch starts a worker, after filling the cache if this Emacs has not done so before.
func (l *launcher) launch(ctx context.Context) (*worker, greeting, error) {
	var needs []string
	for _, model := range l.config.Models {
		needs = append(needs, interp.Needs(model)...)
	}
	hello := value.List(value.Word("hello"), value.Texts(needs...))
	w, answer, err := l.open(ctx, "fzfa-trace-boot-serve", hello)
	if err == nil && answer.Is("uncompiled") {
		w.stop()
		if err = l.compile(ctx); err == nil {
			w, answer, err = l.open(ctx, "fzfa-trace-boot-serve", hello)
		}
	}
	return w, greeting{answer.Get("emacs").Text(), answer.Get("missing"), answer.Get("fields")}, err
}

func (l *launcher) compile(ctx context.Context) error {
	l.compiling.Lock()
	defer l.compiling.Unlock()
	if l.compiled {
		return nil
	}
	w, _, err := l.open(ctx, "fzfa-trace-boot-compile", value.List())
	if l.compiled = err == nil; l.compiled {
		w.stop()
	}
	return err
}

// open starts an Emacs and has a first exchange with it. What it prints while loading is not held against it.
func (l *launcher) open(ctx context.Context, function string, request value.Value) (*worker, value.Value, error) {
	w, err := startWorker(l.command(function))
	if err != nil {
		return nil, value.Value{}, err
	}
	w.request = append(sexp.Append(nil, request), '\n')
	reply, accident, err := w.exchange(ctx, max(loadTimeout, l.config.Timeout))
	if err != nil {
		return nil, value.Value{}, err
	}
	if accident.Fatal() {
		text := strings.ReplaceAll(accident.Text, l.sources.subject, l.config.Dir)
		return nil, value.Value{}, fmt.Errorf("cannot load fzfa from %s with %s. %s", l.config.Dir, l.config.Emacs, text)
	}
	w.reader.Reset(reply)
	return w, w.reader.Value(), nil
}
