package update

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fzfa-trace/cmd/fzfa-trace/internal/save"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

// Retirement is a known gap that a trace found resolved.
type Retirement struct {
	Gap *catalog.Gap
	// Path is the user's catalog.
	Path string
	// Left says why the gap was not retired. It is empty for one that was.
	Left string
}

// Retire records in the user's catalog each gap that results resolve, unless a trace still shows it.
// The built-in traces have a say even if they were not asked for, since they would fail from then on.
func (o *Outcome) Retire(ctx context.Context, runner interp.Runner, results []*interp.Result) error {
	for _, result := range results {
		for _, gap := range result.Catalog.Gaps {
			if result.Resolved[gap] == 0 {
				continue
			}
			if found := (Retirement{Gap: gap, Path: catalogFile(result.Catalog)}); !slices.Contains(o.Retirements, found) {
				o.Retirements = append(o.Retirements, found)
			}
		}
	}
	if runner.Subject == nil || len(o.Retirements) == 0 {
		o.Retirements = nil
		return nil
	}
	builtin, err := suite.NewLoader().Load([]string{suite.Builtin})
	if err != nil {
		return err
	}
	others, err := runner.Run(ctx, builtin.Jobs, interp.Setup{})
	if err != nil {
		return err
	}
	for i := range o.Retirements {
		r := &o.Retirements[i]
		if r.Left = stillShown(r.Gap, slices.Concat(results, others)); r.Left == "" {
			if err := o.record(r); err != nil {
				r.Left = err.Error()
			}
		}
	}
	return nil
}

// stillShown says why a gap cannot be taken for fixed, or returns "".
func stillShown(gap *catalog.Gap, results []*interp.Result) string {
	for _, result := range results {
		if slices.ContainsFunc(result.Catalog.Gaps, func(g *catalog.Gap) bool { return g.Name == gap.Name && result.Known[g] > 0 }) {
			return fmt.Sprintf("the trace %q still shows it", result.Trace.Name)
		}
		cutShort := result.Failure != nil && result.Failure.Gap == nil || result.Status == interp.Skipped && len(models.Extras(result.Missing)) == 0
		if cutShort && slices.Contains(gap.Models, result.Trace.Model) {
			return fmt.Sprintf("the trace %q did not run to its end, and might show it", result.Trace.Name)
		}
	}
	return ""
}

// catalogFile returns the user's file of a catalog or, if it has none, where that belongs.
func catalogFile(cat *catalog.Catalog) string {
	for _, block := range cat.Sources() {
		if !strings.HasPrefix(block.At.Filename, suite.Builtin) {
			return block.At.Filename
		}
	}
	return filepath.Join(cmp.Or(suite.Checkout(), "."), catalog.UserFile)
}

func (o *Outcome) record(r *Retirement) error {
	old, err := os.ReadFile(r.Path)
	block := catalog.Retirement(r.Gap)
	if bytes.Contains(old, []byte("\r\n")) {
		block = strings.ReplaceAll(block, "\n", "\r\n")
	}
	content := append(slices.Clip(old), block...)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		content = bytes.TrimPrefix(content, []byte("\n"))
		err = save.Create(r.Path, content)
	case err == nil && bytes.Contains(old, []byte(strings.TrimSpace(block))):
		// The trace lies outside the folders that this catalog governs.
		return nil
	case err == nil:
		err = save.Replace(r.Path, old, content)
	}
	if err == nil {
		o.Written[r.Path] = content
	}
	return err
}
