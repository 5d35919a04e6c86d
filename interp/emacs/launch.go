package emacs

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// loadTimeout is the least time that Emacs gets to compile or load, which can be slow on a busy machine.
const loadTimeout = time.Minute

// largePages spares a batch worker most of its page faults. It makes a live one slower.
// The user's own setting comes later, and so wins.
const largePages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216:glibc.malloc.trim_threshold=268435456"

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
	// missing lists the needs that are not met.
	missing value.Value
	layouts map[*models.Model]layout
}

// job is a function of the boot file, with the kind of Emacs that runs it.
type job struct {
	function string
	live     bool
}

func (l *launcher) start(j job) (*worker, error) {
	command, start := exec.Command(l.config.Emacs, "-Q", "--batch"), startBatch
	command.Env = []string{largePages}
	if j.live {
		// Outside batch, even -Q creates the user's Emacs folder.
		command, start = exec.Command(l.config.Emacs, "-Q", "-nw", "--init-directory", l.sources.adapter), startInTerminal
	}
	for _, dir := range l.config.LoadPath {
		command.Args = append(command.Args, "-L", dir)
	}
	command.Args = append(command.Args, "-l", filepath.Join(l.sources.adapter, "fzfa-trace-boot.el"), "-f", j.function)
	command.Dir = l.sources.subject
	command.Env = slices.Concat(command.Env, os.Environ(),
		[]string{"FZFA_TRACE_SUBJECT=" + l.sources.subject, "FZFA_TRACE_NATIVE=" + l.config.Native})
	return start(command)
}

func (l *launcher) launchBatch(ctx context.Context) (*worker, error) {
	return l.launch(ctx, job{function: "fzfa-trace-boot-serve"})
}

func (l *launcher) launchLive(ctx context.Context) (*worker, error) {
	return l.launch(ctx, job{function: "fzfa-trace-boot-live", live: true})
}

// launch starts a worker, after filling the cache if this Emacs has not done so before.
func (l *launcher) launch(ctx context.Context, j job) (*worker, error) {
	needs := slices.Clone(interp.Probed)
	for _, model := range l.config.Models {
		needs = append(needs, interp.Needs(model)...)
	}
	hello := value.List(value.Word("hello"), value.Texts(slices.Compact(slices.Sorted(slices.Values(needs)))...))
	w, answer, err := l.open(ctx, j, hello)
	if err == nil && answer.Is("uncompiled") {
		w.stop()
		if err = l.compile(ctx); err == nil {
			w, answer, err = l.open(ctx, j, hello)
		}
	}
	if err != nil {
		return nil, err
	}
	w.greeting = greeting{answer.Get("emacs").Text(), answer.Get("missing"), map[*models.Model]layout{}}
	for _, model := range l.config.Models {
		if model.Live != j.live {
			continue
		}
		if w.layouts[model], err = layoutOf(model, answer.Get("fields").Get(model.Name)); err != nil {
			w.stop()
			return nil, err
		}
	}
	return w, nil
}

func (l *launcher) compile(ctx context.Context) error {
	l.compiling.Lock()
	defer l.compiling.Unlock()
	if l.compiled {
		return nil
	}
	w, _, err := l.open(ctx, job{function: "fzfa-trace-boot-compile"}, value.List())
	if l.compiled = err == nil; l.compiled {
		w.stop()
	}
	return err
}

// open starts an Emacs and has a first exchange with it. What it prints while loading is not held against it.
func (l *launcher) open(ctx context.Context, j job, request value.Value) (*worker, value.Value, error) {
	w, err := l.start(j)
	if err != nil {
		return nil, value.Value{}, err
	}
	w.request = append(sexp.Append(nil, request), '\n')
	reply, crash, err := w.exchange(ctx, max(loadTimeout, l.config.Timeout))
	if err != nil {
		return nil, value.Value{}, err
	}
	if crash.Fatal() {
		text := strings.ReplaceAll(crash.Text, l.sources.subject, l.config.Dir)
		return nil, value.Value{}, fmt.Errorf("cannot load fzfa from %s with %s. %s", l.config.Dir, l.config.Emacs, text)
	}
	w.reader.Reset(reply)
	return w, w.reader.Value(), nil
}
