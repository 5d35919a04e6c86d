package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// peakMegabytes returns the most memory that a process has had resident, or 0 if it is gone.
func peakMegabytes(pid string) float64 {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes float64
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1024
}

func children(pid string) (pids []string) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		pids = append(pids, strings.Fields(string(text))...)
	}
	return pids
}

func BenchmarkMemory(b *testing.B) {
	tool := built(b)
	for _, cases := range []string{"10000", "1000000"} {
		b.Run(cases, func(b *testing.B) {
			var ours, emacs float64
			for b.Loop() {
				command := tool("fuzz --model producer,completion,message --steps 100 --cases " + cases)
				if err := command.Start(); err != nil {
					b.Fatal(err)
				}
				for pid := strconv.Itoa(command.Process.Pid); peakMegabytes(pid) > 0; time.Sleep(20 * time.Millisecond) {
					ours = max(ours, peakMegabytes(pid))
					for _, guard := range children(pid) {
						for _, worker := range children(guard) {
							emacs = max(emacs, peakMegabytes(worker))
						}
					}
				}
				if err := command.Wait(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(ours, "tool-MB")
			b.ReportMetric(emacs, "emacs-MB")
		})
	}
}
