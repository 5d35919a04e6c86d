package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"
)

// becomeGuard makes this process the parent of every descendant that loses its own,
// and renames it, so that killing the tool by name leaves the guard to do its work.
func becomeGuard() {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	_ = os.WriteFile("/proc/self/comm", []byte(guardName), 0)
}

// children returns the process ids of pid's children.
func children(pid int) []string {
	var ids []string
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, thread := range threads {
		list, _ := os.ReadFile(thread)
		ids = append(ids, strings.Fields(string(list))...)
	}
	return ids
}
