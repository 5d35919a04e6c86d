package emacs

import (
	"io"
	"os/exec"
	"strconv"
	"syscall"
)

// guard is a shell that kills a process group when this program ends, however it ends.
// It waits on a pipe that only this program holds open.
type guard struct {
	group int
	shell *exec.Cmd
	leash io.WriteCloser
}

// Emacs puts each of its children in a group of its own, so those go first, while it is held still.
// They get TERM, which lets the one that removes a temporary folder finish.
const guardScript = `read -r _
kill -s STOP "$0"
for child in $(pgrep -P "$0"); do kill -s TERM -- "-$child" "$child"; done
kill -s KILL -- "-$0"`

func guardGroup(group int) (*guard, error) {
	shell := exec.Command("/bin/sh", "-c", guardScript, strconv.Itoa(group))
	// In a group of its own, the guard outlives a Ctrl-C or a kill of ours.
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	leash, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &guard{group: group, shell: shell, leash: leash}, shell.Start()
}

// unleash has the guard do now what it would do at this program's end.
func (g *guard) unleash() {
	_ = g.leash.Close()
	_ = g.shell.Wait()
}

// kill ends the group of an idle Emacs, which has no children. The caller then waits for its leader, whose id is not reused before that.
func (g *guard) kill() {
	_ = syscall.Kill(-g.group, syscall.SIGKILL)
	_ = g.shell.Process.Kill()
	_ = g.shell.Wait()
}
