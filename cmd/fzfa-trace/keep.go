package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/cmd/fzfa-trace/internal/save"
	"fzfa-trace/dsl"
	"fzfa-trace/interp/search"
)

// Keeping holds the flag that says where a search's failures go.
type Keeping struct {
	Out string `default:"fzfa-trace-failures" placeholder:"DIR" help:"Where failures are saved. Default: fzfa-trace-failures."`
}

// How long one failure may be shrunk: in general, and after Ctrl-C.
const (
	shrinkBudget  = 20 * time.Second
	hurriedBudget = 500 * time.Millisecond
)

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// keep confirms, shrinks and saves each finding, and adds it to the report. It does so after Ctrl-C too.
func (k Keeping) keep(ctx context.Context, s *session, summary *search.Summary, origin func(*search.Finding) (name, comment string)) error {
	budget, findings := shrinkBudget, summary.Findings()
	if ctx.Err() != nil {
		ctx, budget = context.WithoutCancel(ctx), hurriedBudget
	}
	var group errgroup.Group
	group.SetLimit(s.Jobs)
	for _, finding := range findings {
		group.Go(func() error {
			if err := finding.Confirm(ctx, s.Runner, budget); err != nil || budget == hurriedBudget {
				return err
			}
			return s.ConfirmLive(ctx, finding.Trial)
		})
	}
	// Whatever came of that, each finding is still a failure worth saving.
	confirming := group.Wait()
	for _, finding := range findings {
		suffix, comment := origin(finding)
		if finding.Flaky {
			comment = "Flaky: it did not fail in the same way in a fresh Emacs.\n" + comment
		}
		trace, err := search.Regression(finding.Trial, finding.Cause, s.Catalog, comment)
		if err != nil {
			return err
		}
		cause := cmp.Or(finding.Cause.Gap, finding.Cause.Oracle, finding.Cause.What)
		name := notInName.ReplaceAllString(strings.ToLower(fmt.Sprintf("%s %.80s %s", trace.Model.Name, cause, suffix)), "-")
		source := dsl.Print(trace)
		path, err := save.Beside(filepath.Join(k.Out, name+".trace"), source)
		if err != nil {
			return fmt.Errorf("cannot save this failure: %w\n%s", err, source)
		}
		result, err := finding.Placed(s.loader.Check(path, source).File, s.Catalog)
		if err != nil {
			return err
		}
		s.report.Findings = append(s.report.Findings, report.Finding{Finding: finding, Result: result})
	}
	if ctx.Err() != nil {
		return nil
	}
	return subjectError(confirming)
}
