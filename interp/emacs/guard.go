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

func guardGroup(group int) (*guard, error) {
	shell := exec.Command("/bin/sh", "-c", `read -r _; kill -s KILL -- "-$0"`, strconv.Itoa(group))
	// In a group of its own, the guard outlives a Ctrl-C or a kill of ours.
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	leash, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &guard{group: group, shell: shell, leash: leash}, shell.Start()
}

// kill ends the group now. The caller then waits for its leader, whose id is not reused before that.
func (g *guard) kill() {
	_ = syscall.Kill(-g.group, syscall.SIGKILL)
	_ = g.shell.Process.Kill()
	_ = g.shell.Wait()
}
