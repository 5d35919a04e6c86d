package update

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"fzfa-trace/cmd/fzfa-trace/internal/save"
	"fzfa-trace/dsl"
	"fzfa-trace/interp"
)

// site is one written expect, which a definition may bring into many traces.
type site struct {
	Stale
	firstUse *dsl.Step
	users    []traceID
	// A site is stale if any use is, and wanted if any use is in a trace that was asked for.
	stale, wanted, included bool
	// conflict describes two uses or orders that need different values.
	conflict string
}

// traceID is the same for a trace however often, and by whichever path, its file was read.
type traceID struct {
	file *file
	name string
}

// file holds the sites of one file on disk, by their offset.
type file struct {
	*dsl.File
	sites map[int]*site
}

func (f *file) inOrder() []*site {
	return slices.SortedFunc(maps.Values(f.sites), func(a, b *site) int { return cmp.Compare(a.At.Start.Byte, b.At.Start.Byte) })
}

type findings struct {
	files []*file
	// named finds a file by any path that led to it, and by its real one.
	named    map[string]*file
	readings map[*dsl.Trace]map[*dsl.Expect]reading
}

// survey replays the jobs, and looks at every trace of the files, since one that was not asked for may share a definition with one that was.
func survey(ctx context.Context, runner interp.Runner, files []*dsl.File, jobs []interp.Job) (*findings, error) {
	f := &findings{named: map[string]*file{}, readings: map[*dsl.Trace]map[*dsl.Expect]reading{}}
	wanted := map[*dsl.Trace]bool{}
	readings := make([]map[*dsl.Expect]reading, len(jobs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, runner.Jobs))
	for i, job := range jobs {
		group.Go(func() (err error) {
			readings[i], err = read(ctx, runner, job)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, job := range jobs {
		wanted[job.Trace], f.readings[job.Trace] = true, readings[i]
	}
	for _, loaded := range files {
		for path, source := range loaded.Sources() {
			if err := f.register(path, source); err != nil {
				return nil, err
			}
		}
		for _, trace := range loaded.Traces {
			f.add(trace, wanted[trace])
		}
	}
	slices.SortFunc(f.files, func(a, b *file) int { return cmp.Compare(a.Path, b.Path) })
	return f, nil
}

func (f *findings) register(path string, source []byte) error {
	identity := path
	if absolute, err := filepath.Abs(path); err == nil {
		// A built-in file is not on disk, and keeps its name.
		resolved, _ := filepath.EvalSymlinks(absolute)
		identity = cmp.Or(resolved, path)
	}
	known := f.named[identity]
	if known == nil {
		known = &file{&dsl.File{Path: path, Source: source}, map[int]*site{}}
		f.files = append(f.files, known)
	}
	f.named[identity], f.named[path] = known, known
	if !bytes.Equal(known.Source, source) {
		return fmt.Errorf("%s: %w", path, save.ErrChanged)
	}
	return nil
}

func (f *findings) idOf(trace *dsl.Trace) traceID {
	return traceID{f.named[trace.File.Path], trace.Name}
}

func (f *findings) add(trace *dsl.Trace, wanted bool) {
	id := f.idOf(trace)
	interp.Walk(trace.Steps, func(step *dsl.Step) {
		if step.Expect == nil {
			return
		}
		at, r := step.Origin.Range, f.readings[trace][step.Expect]
		home := f.named[at.Filename]
		s := home.sites[at.Start.Byte]
		if s == nil {
			s = &site{Stale: Stale{At: at, Field: trace.Model.Fields[step.Expect.Field].Name}, firstUse: step}
			home.sites[at.Start.Byte] = s
		}
		s.users = append(s.users, id)
		s.wanted, s.included = s.wanted || wanted, s.included || home != id.file
		if !r.value.Present() {
			s.stale = s.stale || !step.Expect.Value.Present()
			return
		}
		if !s.Value.Present() {
			s.Value, s.firstUse = r.value, step
		}
		s.stale = s.stale || r.other.Present() || !step.Expect.Value.Equal(r.value)
		if s.conflict == "" {
			s.conflict = s.conflictWith(step, r)
		}
	})
}

func (s *site) conflictWith(step *dsl.Step, r reading) string {
	switch first := brief(s.Value); {
	case !r.value.Equal(s.Value):
		return fmt.Sprintf("it is %s in the use on line %d and %s in the use on line %d",
			first, useLine(s.firstUse), brief(r.value), useLine(step))
	case r.other.Present():
		return fmt.Sprintf("it is %s in one order and %s in another", first, brief(r.other))
	}
	return ""
}

func useLine(step *dsl.Step) int { return cmp.Or(step.Origin.Use, &step.Origin.Range).Start.Line }

// affected returns the traces that use a stale site.
func (f *findings) affected() map[traceID]bool {
	traces := map[traceID]bool{}
	for _, file := range f.files {
		for _, s := range file.sites {
			for _, user := range s.users {
				traces[user] = traces[user] || s.stale
			}
		}
	}
	return traces
}
