package emacs

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// loadTimeout is the least time that Emacs gets to compile or load, which can be slow on a busy machine.
const loadTimeout = time.Minute

// largePages has glibc take memory in large pages and keep it, since Emacs frees most of its heap at each collection.
// That saves a tenth of a worker's time. Other C libraries ignore it, and a setting of the user's takes its place.
const largePages = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304:glibc.malloc.trim_threshold=268435456:glibc.malloc.mmap_threshold=33554432"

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
	// unfit lists the functions whose parameters the drivers cannot fill.
	unfit   value.Value
	layouts map[string]layout
}

// job is a function of the boot file, with the kind of Emacs that runs it.
type job struct {
	function string
	live     bool
	// temporary is where its temporary folder is made.
	temporary string
}

var batchJob = job{function: "fzfa-trace-boot-serve"}

func (l *launcher) start(j job) (*worker, error) {
	command, start := exec.Command(l.config.Emacs, "-Q", "--batch"), startBatch
	if j.live {
		// Outside batch, even -Q creates the user's Emacs folder.
		command, start = exec.Command(l.config.Emacs, "-Q", "-nw", "--init-directory", l.sources.adapter), startInTerminal
	}
	command.Args = append(command.Args, "-l", filepath.Join(l.sources.adapter, "fzfa-trace-boot.el"), "-f", j.function)
	command.Dir = l.sources.subject
	command.Env = append(append([]string{largePages}, os.Environ()...),
		"FZFA_TRACE_CACHE="+filepath.Dir(l.sources.adapter), "FZFA_TRACE_SUBJECT="+l.description(), "FZFA_TRACE_NATIVE="+l.sources.native)
	// Emacs runs in another folder than we do.
	temporary, err := filepath.Abs(cmp.Or(j.temporary, os.TempDir()))
	if err != nil {
		return nil, err
	}
	command.Env = append(command.Env, "TMPDIR="+temporary)
	return start(command)
}

// description is the property list that tells the boot file what to load.
func (l *launcher) description() string {
	described := l.config.Package
	var pinned, libraries []value.Value
	for _, name := range slices.Sorted(maps.Keys(described.Pinned)) {
		pinned = append(pinned, value.Texts(name, described.Pinned[name]))
	}
	for _, entry := range l.sources.libraries {
		libraries = append(libraries, value.Text(filepath.Base(entry)))
	}
	out := []byte("(")
	add := func(key string, v value.Value) { out = sexp.Append(append(out, " :"+key+" "...), v) }
	add("main", value.Text(described.Main))
	add("prefixes", value.Texts(described.Prefixes...))
	add("shared", value.Texts(described.Shared...))
	add("pinned", value.List(pinned...))
	add("options", l.options())
	add("bindings", l.sources.bindings.pairs())
	add("libraries", value.List(libraries...))
	for key, name := range map[string]string{"feature": described.Feature, "setup": described.Setup, "live-setup": described.LiveSetup} {
		if name != "" {
			add(key, value.Text(name))
		}
	}
	for key, entry := range map[string]string{"adapter": l.sources.adapter, "subject": l.sources.subject, "drivers": l.sources.drivers} {
		if entry != "" {
			add(key, value.Text(filepath.Base(entry)))
		}
	}
	return string(out) + ")"
}

// options lists (MODEL NAME VARIABLE FIRST-VALUE) for each that the catalog declares.
func (l *launcher) options() value.Value {
	var options []value.Value
	for _, model := range l.config.Models {
		for _, option := range model.Options {
			options = append(options, value.List(value.Word(model.Name), value.Word(option.Name), value.Text(option.Variable), option.Values[0]))
		}
	}
	return value.List(options...)
}

func (l *launcher) launchBatch(ctx context.Context) (*worker, error) {
	return l.launch(ctx, batchJob)
}

func (l *launcher) launchLive(ctx context.Context) (*worker, error) {
	return l.launch(ctx, job{function: "fzfa-trace-boot-live", live: true})
}

func (l *launcher) needs() []string {
	needs := slices.Clone(l.config.Package.Probes)
	for _, model := range l.config.Models {
		needs = append(needs, model.AllNeeds()...)
	}
	return slices.Compact(slices.Sorted(slices.Values(needs)))
}

// launch starts a worker, after filling the cache if this Emacs has not done so before. Its greeting answers for needs.
func (l *launcher) launch(ctx context.Context, j job, needs ...string) (*worker, error) {
	hello := value.List(value.Word("hello"), value.ListOf(needs, func(need string) value.Value { return value.Text(l.sources.bindings.name(need)) }))
	// After an edit there is nothing to load yet, which is known without starting an Emacs.
	if builds, _ := os.ReadDir(filepath.Join(l.sources.subject, "compiled")); len(builds) == 0 {
		if err := l.compile(ctx); err != nil {
			return nil, err
		}
	}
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
	if answer.Is("uncompiled") {
		w.stop()
		return nil, fmt.Errorf("the cache in %s was changed during this run. Run again", filepath.Dir(l.sources.adapter))
	}
	w.greeting = greeting{answer.Get("emacs").Text(), answer.Get("missing"), answer.Get("unfit"), map[string]layout{}}
	for _, model := range l.config.Models {
		if model.Live != j.live && !model.AlsoLive {
			continue
		}
		w.layouts[model.Name], err = layoutOf(model, answer.Get("fields").Get(model.Name))
		if err = cmp.Or(checkVerbs(model, answer.Get("verbs").Get(model.Name)), err); err != nil {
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
	// Its drafts are renamed into the cache, which is atomic only within one file system.
	w, _, err := l.open(ctx, job{function: "fzfa-trace-boot-compile", temporary: filepath.Dir(l.sources.adapter)}, value.List())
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
		return nil, value.Value{}, l.blame(w.culprit, crash.Text)
	}
	w.reader.Reset(reply)
	return w, w.reader.Value(), nil
}

// blame is the error for an Emacs that did not start. Culprit is the file at fault, if that is known.
func (l *launcher) blame(culprit, text string) error {
	name := filepath.Base(culprit)
	culprit, text = l.sources.inUsersTerms(culprit), l.sources.inUsersTerms(text)
	switch {
	case name == models.DefectsFile:
		return fmt.Errorf("cannot load %s. %s", culprit, text)
	case culprit != "" && culprit == l.sources.driverPaths[name]:
		return fmt.Errorf("cannot load the driver %s. %s", culprit, text)
	case culprit != "":
		text = culprit + ": " + text
	}
	return fmt.Errorf("cannot load %s from %s with %s. %s", l.config.Package.Feature, l.config.Dir, l.config.Emacs, text)
}
