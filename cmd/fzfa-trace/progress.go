package main

import (
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// progress is a bar on standard error. Its zero value, for a pipe, shows nothing.
type progress struct {
	container *mpb.Progress
	bar       *mpb.Bar
}

// newProgress starts a bar that counts up to total, or without end if total is 0.
func newProgress(unit string, total int) progress {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return progress{}
	}
	container := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40))
	style, counter := mpb.BarFillerBuilder(mpb.BarStyle()), decor.CountersNoUnit("%d of %d "+unit)
	if total == 0 {
		style, counter = mpb.SpinnerStyle().PositionLeft(), decor.CurrentNoUnit("%d "+unit)
	}
	bar := container.New(int64(total), style, mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Elapsed(decor.ET_STYLE_MMSS), decor.Name(" "), counter))
	return progress{container, bar}
}

func (p progress) add(count int) {
	if p.bar != nil {
		p.bar.IncrBy(count)
	}
}

func (p progress) done() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.container.Wait()
	}
}
