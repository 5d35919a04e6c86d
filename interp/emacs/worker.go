package emacs

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/guard"
	"fzfa-trace/interp/emacs/sexp"
	"fzfa-trace/models/value"
)

// maxStray bounds the stray output that is kept, and maxReply a whole reply.
const (
	maxStray = 4 << 10
	maxReply = 1 << 30
)

// worker is one Emacs. It answers each request with one line that starts with its marker.
type worker struct {
	greeting
	guard  *guard.Guard
	input  *os.File
	output *os.File
	lines  *bufio.Scanner
	marker []byte
	// culprit is the file that kept this Emacs from starting, if it has named one.
	culprit string
	// terminal is nil for a batch worker.
	terminal *terminal
	// request and reader are kept from one exchange to the next, for their buffers.
	request []byte
	reader  sexp.Reader
	given   given
	// candidates is the table that this Emacs has sent so far.
	candidates []value.Value
}

func startBatch(command *exec.Cmd) (*worker, error) {
	theirInput, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirInput.Close() //nolint:errcheck // Emacs has its own copy
	output, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirOutput.Close() //nolint:errcheck // Emacs has its own copy
	command.Stdin, command.Stdout, command.Stderr = theirInput, theirOutput, theirOutput
	return startWorker(command, input, output, nil)
}

// startWorker starts Emacs in a session of its own, away from the user's terminal. It takes over input and output.
func startWorker(command *exec.Cmd, input, output *os.File, t *terminal) (*worker, error) {
	w := &worker{input: input, output: output, lines: bufio.NewScanner(output), marker: []byte(rand.Text()), terminal: t}
	w.lines.Buffer(make([]byte, 64<<10), maxReply)
	command.Env = append(command.Env, "FZFA_TRACE_MARKER="+string(w.marker))
	var err error
	if w.guard, err = guard.Start(command); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot start Emacs: %w", err), input.Close(), output.Close())
	}
	return w, nil
}

// exchange sends w.request and returns the reply, which is good until the next exchange.
// If the crash is fatal, or there is an error, there is no reply and the worker has been stopped.
func (w *worker) exchange(ctx context.Context, timeout time.Duration) ([]byte, *interp.Crash, error) {
	expire := func(at time.Time) { _, _ = w.input.SetDeadline(at), w.output.SetDeadline(at) }
	expire(time.Now().Add(timeout))
	defer context.AfterFunc(ctx, func() { expire(time.Now()) })()

	converse := w.converseInBatch
	if w.terminal != nil {
		// Steps wait for real timers, so each gets the whole time.
		converse = func() ([]byte, string, error) {
			return w.converseInTerminal(func() {
				if expire(time.Now().Add(timeout)); ctx.Err() != nil {
					expire(time.Now())
				}
			})
		}
	}
	reply, aside, err := converse()
	switch {
	case bytes.HasPrefix(reply, []byte("?")):
		w.reader.Reset(reply[1:])
		crash := w.gaveUp(w.reader.Value())
		w.stop()
		return nil, crash, nil
	case reply != nil && aside != "":
		return reply, &interp.Crash{Kind: interp.StrayOutput, Text: strings.TrimSpace(aside)}, nil
	case reply != nil:
		return reply, nil, nil
	}
	// A pseudo-terminal ends with EIO, where a pipe ends with no error.
	closed := err == nil && (w.lines.Err() == nil || errors.Is(w.lines.Err(), syscall.EIO))
	crash := &interp.Crash{Kind: interp.Hung, Text: fmt.Sprintf("No answer within %s.", timeout.Round(100*time.Millisecond))}
	if ending := w.stop(); closed {
		crash = &interp.Crash{Kind: interp.Died, Text: "Emacs ended: " + ending + "."}
	}
	crash.Text = strings.TrimSpace(crash.Text + "\n" + aside)
	return nil, crash, cmp.Or(ctx.Err(), err)
}

// gaveUp reads the last words of an Emacs that has met a prompt, or a file that does not load.
func (w *worker) gaveUp(why value.Value) *interp.Crash {
	if w.culprit = why.Get("file").Text(); w.culprit != "" {
		return &interp.Crash{Kind: interp.Died, Text: why.Get("error").Text()}
	}
	crash := &interp.Crash{Kind: interp.Prompted, Text: "It waited for a key.", Backtrace: why.Get("backtrace").Text()}
	if prompt := why.Get("prompt").Text(); prompt != "" {
		crash.Text = fmt.Sprintf("It prompted with %q.", prompt)
	}
	return crash
}

// converseInBatch returns the reply, or nil if none came, and whatever else Emacs wrote.
func (w *worker) converseInBatch() ([]byte, string, error) {
	// If Emacs is gone the write fails, and the read below gets its last words.
	_, _ = w.input.Write(w.request)
	var stray []byte
	for w.lines.Scan() {
		before, reply, found := bytes.Cut(w.lines.Bytes(), w.marker)
		if len(stray) < maxStray && (len(before) > 0 || !found) {
			stray = append(append(stray, before[:min(len(before), maxStray)]...), '\n')
		}
		if found && w.lines.Err() == nil {
			return reply, string(stray), nil
		}
	}
	return nil, string(stray), nil
}

// stop kills Emacs and whatever it started, and says how it ended.
func (w *worker) stop() string {
	ending := w.guard.Stop()
	_, _ = w.input.Close(), w.output.Close()
	if w.terminal != nil {
		_ = w.terminal.mailbox.Close()
	}
	return ending
}
