package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"fzfa-trace/interp/emacs/emacstest"
)

// cost is what some runs of a command took, children included.
type cost struct {
	wall, cpu time.Duration
	output    string
}

func (c *cost) run(b *testing.B, command *exec.Cmd) {
	b.Helper()
	started := time.Now()
	output, err := command.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", command, err, output)
	}
	c.wall += time.Since(started)
	c.cpu += command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	c.output = string(output)
}

// number returns the figure that a pattern captures in the last output.
func (c *cost) number(b *testing.B, pattern string) float64 {
	b.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(c.output)
	if match == nil {
		b.Fatalf("no %s in:\n%s", pattern, c.output)
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)
	if err != nil {
		b.Fatal(err)
	}
	return number
}

func (c *cost) report(b *testing.B, whose string) {
	b.ReportMetric(c.wall.Seconds()/float64(b.N), whose+"-wall-s")
	b.ReportMetric(c.cpu.Seconds()/float64(b.N), whose+"-cpu-s")
	b.ReportMetric(0, "ns/op")
}

// built builds the real binary, warms its cache, and returns a way to call it on the subject.
func built(b *testing.B) func(args string) *exec.Cmd {
	b.Helper()
	binary := filepath.Join(b.TempDir(), "fzfa-trace")
	new(cost).run(b, exec.Command("go", "build", "-o", binary, "."))
	tool := func(args string) *exec.Cmd {
		command := exec.Command(binary, append(strings.Fields(args), "--fzfa", emacstest.SubjectDir(), "--emacs", emacstest.Emacs(b))...)
		command.Dir = filepath.Dir(binary)
		return command
	}
	new(cost).run(b, tool("run"))
	return tool
}

// withHarness returns a way to run Emacs with the byte-compiled fzfa and harness in FZFA_HARNESS_DIR.
func withHarness(b *testing.B) func(args ...string) *exec.Cmd {
	b.Helper()
	dir := os.Getenv("FZFA_HARNESS_DIR")
	for _, file := range []string{"fzfa.elc", "fzfa-fuzz-core.elc", "fzfa-fuzz-state.elc"} {
		if _, err := os.Stat(filepath.Join(dir, file)); err != nil || os.Getenv("FZFA_DIR") == "" {
			b.Skipf("this benchmark needs FZFA_DIR, and %s in FZFA_HARNESS_DIR", file)
		}
	}
	return func(args ...string) *exec.Cmd {
		command := exec.Command(emacstest.Emacs(b), append([]string{"-Q", "--batch", "--eval", "(provide 'fzf-native)", "-L", dir}, args...)...)
		command.Env = append(os.Environ(), "FZFA_FUZZ_SEED=1", "FZFA_FUZZ_CASES=5000", "FZFA_FUZZ_STEPS=100")
		return command
	}
}

const allSteps = `([\d,]+) steps in`

// BenchmarkWeeklyCampaign sets a whole fuzz against the harness's campaign, each with its self-test.
// The harness looks for a project root in every case, so it runs in a git checkout, as it does for its users.
func BenchmarkWeeklyCampaign(b *testing.B) {
	harness, tool, dir := withHarness(b), built(b), b.TempDir()
	new(cost).run(b, exec.Command("git", "init", dir))
	campaign := func() *exec.Cmd {
		command := harness("-l", "fzfa-fuzz-state", "-f", "fzfa-fuzz-state-selftest-batch", "-f", "fzfa-fuzz-state-batch")
		command.Dir = dir
		return command
	}
	new(cost).run(b, campaign())
	var theirs, ours cost
	var ratios []float64
	for b.Loop() {
		theirsBefore, oursBefore := theirs.wall, ours.wall
		theirs.run(b, campaign())
		ours.run(b, tool("fuzz --model producer,completion,message --cases 5000 --steps 100"))
		ratios = append(ratios, float64(theirs.wall-theirsBefore)/float64(ours.wall-oursBefore))
	}
	theirs.report(b, "harness")
	ours.report(b, "ours")
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "median-times-faster")
}

// harnessProducer times the harness's producer cases alone, and then counts their steps.
const harnessProducer = `(let ((started (float-time)) (steps 0) (cases 20000))
  (dotimes (i cases) (fzfa-fuzz-state--producer-case (1+ i) (fzfa-fuzz-rng-create :state (1+ i)) 100))
  (let ((seconds (- (float-time) started)))
    (dotimes (i cases)
      (setq steps (+ steps (length (fzfa-fuzz-state--producer-trace (fzfa-fuzz-rng-create :state (1+ i)) 100)))))
    (princ (format "%d steps a second" (/ steps seconds)))))`

// BenchmarkProducerSteps counts our start-up and self-test against us, and leaves out the harness's.
func BenchmarkProducerSteps(b *testing.B) {
	harness, tool := withHarness(b), built(b)
	var theirs, ours cost
	var theirRate float64
	for b.Loop() {
		theirs.run(b, harness("-l", "fzfa-fuzz-state", "--eval", harnessProducer))
		theirRate += theirs.number(b, `(\d+) steps a second`)
		ours.run(b, tool("fuzz --model producer --cases 100000 --steps 100"))
	}
	theirRate /= float64(b.N)
	ourRate := ours.number(b, allSteps) * float64(b.N) / ours.wall.Seconds()
	b.ReportMetric(theirRate, "harness-steps/s")
	b.ReportMetric(ourRate, "ours-steps/s")
	b.ReportMetric(ourRate/theirRate, "times-faster")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkReplays sets the built-in traces against an Emacs that only loads fzfa.
func BenchmarkReplays(b *testing.B) {
	harness, tool := withHarness(b), built(b)
	var floor, ours cost
	for b.Loop() {
		for range 10 {
			floor.run(b, harness("-l", "fzfa"))
			ours.run(b, tool("run"))
		}
	}
	b.ReportMetric(floor.wall.Seconds()/float64(10*b.N), "emacs-wall-s")
	b.ReportMetric(ours.wall.Seconds()/float64(10*b.N), "ours-wall-s")
	b.ReportMetric(float64(ours.wall)/float64(floor.wall), "times-emacs")
	b.ReportMetric(0, "ns/op")
}

func BenchmarkCommands(b *testing.B) {
	tool := built(b)
	for _, args := range []string{"explore --model producer --depth 7", "fuzz", "qualify", "run --base " + emacstest.SubjectDir()} {
		b.Run(strings.Fields(args)[0], func(b *testing.B) {
			var ours cost
			for b.Loop() {
				ours.run(b, tool(args))
			}
			ours.report(b, "ours")
		})
	}
}

func BenchmarkCheck(b *testing.B) {
	tool := built(b)
	for _, files := range []int{1000, 10000} {
		b.Run(strconv.Itoa(files), func(b *testing.B) {
			dir := b.TempDir()
			for i := range files {
				source := fmt.Sprintf("# File %d.\ntrace \"t\"\nmodel producer\ncontract FZFA-C01\n\n", i)
				for j := range 15 {
					source += fmt.Sprintf("fetch \"q%d\" as r%[1]d\ndeliver r%[1]d [\"alpha\"{origin: %d}, \"beta\"]\nexpect total 2\n", j, i)
				}
				if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(i)+".trace"), []byte(source), 0o600); err != nil {
					b.Fatal(err)
				}
			}
			var ours cost
			for b.Loop() {
				ours.run(b, tool("check "+dir))
			}
			ours.report(b, "ours")
		})
	}
}
