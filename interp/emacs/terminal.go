package emacs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// requestKey tells Emacs that a request waits in the mailbox. It is C-^.
const requestKey = "\x1e"

// terminal is the person at a live worker: it presses keys and reads the screen.
//
// Emacs writes a cue into its own output whenever it has finished drawing, so
// all that comes before a cue is the screen to which it refers.
type terminal struct {
	screen
	// mailbox is a nameless file that Emacs has as descriptor 3. It holds the request.
	mailbox *os.File
	// greeted is true once Emacs has answered, and so reads keys.
	greeted bool
	// keys counts those pressed for this request, and sights has one entry for each of its frames.
	keys   int
	sights []sight
}

func startInTerminal(command *exec.Cmd) (*worker, error) {
	mailbox, err := os.CreateTemp("", "fzfa-trace")
	if err != nil {
		return nil, err
	}
	ours, theirs, err := openTerminal()
	if err = cmp.Or(os.Remove(mailbox.Name()), err); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open a pseudo-terminal: %w", err), mailbox.Close())
	}
	defer theirs.Close() //nolint:errcheck // Emacs has its own copy
	command.Stdin, command.Stdout, command.Stderr, command.ExtraFiles = theirs, theirs, theirs, []*os.File{mailbox}
	// Emacs asks a vt100 no questions, and every terminfo database has one.
	command.Env = append(command.Env, "TERM=vt100", fmt.Sprint("LINES=", screenRows), fmt.Sprint("COLUMNS=", screenColumns))
	w, err := startWorker(command, ours, ours, &terminal{screen: newScreen(), mailbox: mailbox})
	if err != nil {
		return nil, errors.Join(err, mailbox.Close())
	}
	w.lines.Split(scanWholeLines)
	return w, nil
}

// openTerminal returns both ends of a pseudo-terminal. Ours obeys deadlines, which the one from pty does not.
func openTerminal() (ours, theirs *os.File, err error) {
	master, theirs, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer master.Close() //nolint:errcheck // ours is a copy
	err = pty.Setsize(master, &pty.Winsize{Rows: screenRows, Cols: screenColumns})
	descriptor, copyErr := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err = cmp.Or(err, copyErr, unix.SetNonblock(descriptor, true)); err != nil {
		return nil, nil, errors.Join(err, theirs.Close(), unix.Close(descriptor))
	}
	return os.NewFile(uintptr(descriptor), master.Name()), theirs, nil
}

// scanWholeLines keeps line ends, which move the cursor.
func scanWholeLines(data []byte, atEOF bool) (int, []byte, error) {
	if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
		return end, data[:end], nil
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// converseInTerminal follows cues until the reply comes. If none does, it returns the last screen.
// It calls stepped at the end of each step.
func (w *worker) converseInTerminal(stepped func()) ([]byte, string, error) {
	t := w.terminal
	if err := t.post(w.request); err != nil {
		return nil, "", err
	}
	if t.greeted {
		_, _ = w.input.WriteString(requestKey)
	}
	for w.lines.Scan() {
		drawing, reply, found := bytes.Cut(w.lines.Bytes(), w.marker)
		_, _ = t.Write(drawing)
		if !found || w.lines.Err() != nil {
			continue
		}
		cue, isCue := bytes.CutPrefix(reply, []byte("!"))
		if !isCue {
			t.greeted = true
			return bytes.TrimSpace(reply), "", nil
		}
		steps := len(t.sights)
		if err := w.follow(cue); err != nil {
			return nil, "", err
		}
		if len(t.sights) > steps {
			stepped()
		}
	}
	return nil, fmt.Sprintf("Steps finished: %d. Keys pressed: %d. The last screen:\n%s", max(0, len(t.sights)-1), t.keys, t.picture()), nil
}

func (t *terminal) post(request []byte) error {
	t.keys, t.sights = 0, nil
	_, writeErr := t.mailbox.WriteAt(request, 0)
	_, seekErr := t.mailbox.Seek(0, io.SeekStart)
	return errors.Join(writeErr, seekErr, t.mailbox.Truncate(int64(len(request))))
}

// follow does what a cue says. Each carries the number of the key whose effects have been drawn.
func (w *worker) follow(text []byte) error {
	w.reader.Reset(text)
	t, cue := w.terminal, w.reader.Value()
	if drawn := cue.Get("drawn").Int(); drawn != t.keys {
		return fmt.Errorf("the live Emacs has drawn the screen of key %d, but %d were pressed", drawn, t.keys)
	}
	switch {
	case cue.Get("press").Present():
		var keys strings.Builder
		for _, key := range cue.Get("press").Items() {
			t.keys++
			keys.WriteString(key.Text())
		}
		_, _ = w.input.WriteString(keys.String())
	case cue.Get("notice").Present():
		t.lookFor(cue.Get("notice").Text())
	default:
		t.sights = append(t.sights, t.look())
	}
	return w.reader.Err()
}
