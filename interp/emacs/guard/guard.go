// Package guard runs Emacs under a second copy of this program. When that Emacs ends, or this program does,
// however it does, the copy ends all that Emacs has started, and removes its temporary files.
// A process group would not do: Emacs gives each of its children a session of its own.
//
// The copy takes over in this package's init. With so few imports, that runs before the slow ones of other packages.
package guard

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
	"time"
)

// Guard is the process that runs one Emacs.
type Guard struct {
	process *exec.Cmd
	// The guard waits for the end of alive, which only this program holds open, and writes to ending how Emacs ended.
	alive, ending *os.File
}

// guardName is the guard's first argument. The descriptor of its first pipe and Emacs's command line follow.
const guardName = "lisp-guard"

// gracePeriod is how long a child has between TERM and KILL.
const gracePeriod = time.Second

// Every program that can start a worker, a test too, must be able to act as its guard.
func init() {
	if os.Args[0] == guardName {
		pipe, _ := strconv.Atoi(os.Args[1])
		syscall.CloseOnExec(pipe)
		syscall.CloseOnExec(pipe + 1)
		_, _ = io.WriteString(os.NewFile(uintptr(pipe+1), "ending"), supervise(os.Args[2:], os.NewFile(uintptr(pipe), "alive")))
		syscall.Exit(0)
	}
}

// Start starts command under a guard.
func Start(command *exec.Cmd) (*Guard, error) {
	self, err := os.Executable()
	theirAlive, alive, aliveErr := os.Pipe()
	ending, theirEnding, endingErr := os.Pipe()
	defer theirAlive.Close()  //nolint:errcheck // the guard has its own copy
	defer theirEnding.Close() //nolint:errcheck // the guard has its own copy
	command.Path, command.Args = self, append([]string{guardName, strconv.Itoa(3 + len(command.ExtraFiles))}, command.Args...)
	command.ExtraFiles = slices.Concat(command.ExtraFiles, []*os.File{theirAlive, theirEnding})
	// In a session of its own, the guard outlives a Ctrl-C or a kill of our group.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err = errors.Join(err, aliveErr, endingErr); err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, errors.Join(err, alive.Close(), ending.Close())
	}
	return &Guard{command, alive, ending}, nil
}

// Stop ends Emacs and all that it started, and says how Emacs ended.
func (g *Guard) Stop() string {
	_ = g.alive.Close()
	ending, _ := io.ReadAll(g.ending)
	_, _ = g.ending.Close(), g.process.Wait()
	return string(ending)
}

// supervise is the life of a guard. It returns how Emacs ended.
func supervise(args []string, alive *os.File) string {
	becomeGuard()
	quit := make(chan os.Signal, 3)
	signal.Notify(quit, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	input, err := os.Stdin.Stat()
	if err != nil {
		return err.Error()
	}
	temporary, err := os.MkdirTemp("", "fzfa-trace-")
	if err != nil {
		return "cannot make a temporary folder in TMPDIR: " + err.Error()
	}
	defer os.RemoveAll(temporary) //nolint:errcheck // nobody may be left to tell
	_ = os.Setenv("TMPDIR", temporary)
	emacs, err := syscall.ForkExec(args[0], args, &syscall.ProcAttr{
		Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setsid: true, Setctty: input.Mode()&os.ModeCharDevice != 0},
	})
	if err != nil {
		return err.Error()
	}
	go func() {
		_, _ = io.Copy(io.Discard, alive)
		quit <- syscall.SIGHUP
	}()
	ending := make(chan string, 1)
	go func() { ending <- reap(emacs, func() { quit <- syscall.SIGCHLD }) }()
	<-quit

	// The rounds after the first catch what was started meanwhile. They are counted, since a child may be another user's.
	how, patience := syscall.SIGTERM, gracePeriod
	for range 100 {
		for _, pid := range descendants(os.Getpid()) {
			if pid == emacs {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
			_ = syscall.Kill(pid, how)
		}
		select {
		case text := <-ending:
			return text
		case <-time.After(patience):
			how, patience = syscall.SIGKILL, 20*time.Millisecond
		}
	}
	return "it left a process that cannot be killed"
}

// reap waits until this process has no children. It calls ended when emacs ends, and returns how that did.
func reap(emacs int, ended func()) (ending string) {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		if errors.Is(err, syscall.ECHILD) {
			return ending
		}
		if pid == emacs {
			if ending = fmt.Sprint("exit status ", status.ExitStatus()); status.Signaled() {
				ending = fmt.Sprint("signal: ", status.Signal())
			}
			ended()
		}
	}
}

func descendants(pid int) []int {
	var all []int
	for _, word := range children(pid) {
		if child, err := strconv.Atoi(word); err == nil {
			all = append(append(all, child), descendants(child)...)
		}
	}
	return all
}
