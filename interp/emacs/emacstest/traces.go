package emacstest

import (
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
)

// Jobs checks the traces in source, which must be valid, and pairs them with the built-in catalog.
func Jobs(t testing.TB, source string) []interp.Job {
	t.Helper()
	checked := suite.NewLoader().Check("test.trace", []byte(source))
	if checked.Diagnostics.HasErrors() {
		t.Fatal(checked.Diagnostics.Errs())
	}
	var jobs []interp.Job
	for _, trace := range checked.File.Traces {
		jobs = append(jobs, interp.Job{Trace: trace, Catalog: checked.Catalog})
	}
	return jobs
}

// Run replays the traces in source.
func Run(t testing.TB, runner interp.Runner, source string) []*interp.Result {
	t.Helper()
	results, err := runner.Run(t.Context(), Jobs(t, source), interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// StaleAnswersPublish is Lisp that breaks FZFA-C01 in any subject.
const StaleAnswersPublish = `
(advice-add 'fzfa-make-source :around
  (lambda (make &rest arguments)
    (let* ((spec (plist-get arguments :spec)) (producer (plist-get spec :candidates)) source newest)
      (if (not (eq producer 'fzfa-trace-produce))
          (apply make arguments)
        (setq source
              (funcall make :spec
                       (plist-put (copy-sequence spec) :candidates
                                  (lambda (query callback)
                                    (let ((request (setq newest (list query))))
                                      (funcall producer query
                                               (lambda (list)
                                                 (when (and (not (eq request newest))
                                                            (not (equal list '("late"))))
                                                   (setf (fzfa-source-snapshot source) list))
                                                 (funcall callback list))))))))))))`
