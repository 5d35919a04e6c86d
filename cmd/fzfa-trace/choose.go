package main

import (
	"fmt"
	"slices"
	"strings"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models"
)

// home is the catalog for a command that starts from no trace, with the loader that read it.
type home struct {
	*catalog.Catalog
	loader *suite.Loader
}

func loadHome() (home, error) {
	loader := suite.NewLoader()
	cat, err := loader.Catalog()
	return home{cat, loader}, err
}

// chooseModels resolves a --model list in the home catalog. Without one, it gives the models that are not opt-in.
func chooseModels(names []string) (home, []*models.Model, error) {
	h, err := loadHome()
	if err != nil {
		return h, nil, err
	}
	if len(names) == 0 {
		return h, slices.DeleteFunc(slices.Clone(h.Models), func(m *models.Model) bool { return m.OptIn }), nil
	}
	var chosen []*models.Model
	for _, name := range names {
		model := h.Model(strings.TrimSpace(name))
		if model == nil {
			return h, nil, fmt.Errorf("unknown model %q. %s", name, diag.Suggest(name, h.ModelNames()))
		}
		if !slices.Contains(chosen, model) {
			chosen = append(chosen, model)
		}
	}
	return h, chosen, nil
}

// omitModels has the report name the models that were not chosen.
func (s *session) omitModels(chosen []*models.Model) {
	var names []string
	for _, model := range s.Catalog.Models {
		if !slices.Contains(chosen, model) {
			names = append(names, model.Name)
		}
	}
	if len(names) > 0 {
		what := fmt.Sprintf("%s: %s. Choose with --model", report.Plural(len(names), "model"), strings.Join(names, ", "))
		s.report.LeftOut = append(s.report.LeftOut, report.Omission{Name: "models", What: what})
	}
}

// suppliedModels returns every model but those that need an extra which the user has not supplied. The report names those.
func (s *session) suppliedModels() []*models.Model {
	return slices.DeleteFunc(slices.Clone(s.Catalog.Models), func(m *models.Model) bool {
		extras := models.Extras(s.Subject.Lacks(m.Needs))
		if len(extras) > 0 {
			s.report.LeftOut = append(s.report.LeftOut, report.Wanting("the "+m.Name+" model", extras[0]))
		}
		return len(extras) > 0
	})
}

// omitExtras takes from the results the built-in traces that need an extra, unless a path has asked for them:
// by naming their file, or a folder that has no others.
func omitExtras(r *report.Report, paths []string) {
	within := func(result *interp.Result, path string) bool {
		return strings.HasPrefix(result.Trace.File.Path, strings.TrimSuffix(path, "/")+"/")
	}
	onlyExtras := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return slices.ContainsFunc(r.Results, func(result *interp.Result) bool {
			return within(result, path) && len(models.Extras(result.Missing)) == 0
		})
	})
	counts := map[string]int{}
	r.Results = slices.DeleteFunc(r.Results, func(result *interp.Result) bool {
		file, extras := result.Trace.File.Path, models.Extras(result.Missing)
		asksFor := func(path string) bool {
			return path == file || strings.HasPrefix(path, file+":") || within(result, path)
		}
		if len(extras) == 0 || !strings.HasPrefix(file, suite.Builtin) || slices.ContainsFunc(onlyExtras, asksFor) {
			return false
		}
		counts[extras[0]]++
		return true
	})
	for _, extra := range []string{models.Module, models.Helm} {
		if counts[extra] > 0 {
			r.LeftOut = append(r.LeftOut, report.Wanting(report.Plural(counts[extra], "trace"), extra))
		}
	}
}
