//go:build !linux

package guard

import (
	"os/exec"
	"strconv"
	"strings"
)

// becomeGuard does nothing: only Linux lets a process adopt the descendants that lose their parent.
func becomeGuard() {}

// children returns the process ids of pid's children.
func children(pid int) []string {
	list, _ := exec.Command("pgrep", "-P", strconv.Itoa(pid)).Output()
	return strings.Fields(string(list))
}
