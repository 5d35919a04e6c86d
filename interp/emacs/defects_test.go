package emacs_test

import (
	"strings"
	"testing"

	"fzfa-trace/interp/emacs/emacstest"
)

func TestTheDefectsFileMayOnlyDefine(t *testing.T) {
	config := emacstest.Config(t, `(defvar fzfa--test-list (list 0)) (defvar fzfa--test-table (make-hash-table))
(defvar fzfa--test-flag nil) (defun fzfa--test-caller () (fzfa--test-absent))`)
	load := func(source string) string {
		writeFile(t, config.Dir, "fzfa-trace-defects.el", ";;; -*- lexical-binding: t -*-\n"+source+"\n(provide 'fzfa-trace-defects)")
		return openError(t, config)
	}
	if got := load(`(require 'fzfa) (require 'fzfa-ugrep) (require 'fzfa-trace-fault) (require 'ert) (require 'cl-lib)
(defvar my-count 0) (defvar my-own-hook nil) (defvar fzfa-max-candidates) (cl-defstruct my-thing part)
(fzfa-trace-defstate my-state nil "State.")
(defun fzfa-my-defect ()
  (fzfa-trace-around fzfa--source-fetch (&rest all) (pcase all (` + "`" + `(,a . ,_) (cl-incf (fzfa-source-total a)))) (apply original all)))`); got != "" {
		t.Errorf("a file that only defines: %s", got)
	}

	changes := map[string]string{
		"(defun fzfa--source-fetch (&rest _) nil)":                "redefines fzfa--source-fetch",
		"(fmakunbound 'fzfa--tag)":                                "redefines fzfa--tag",
		"(fset 'string-pad #'ignore)":                             "redefines string-pad",
		"(fset 'fzfa-trace-audit #'ignore)":                       "redefines fzfa-trace-audit",
		"(advice-add 'fzfa-source--stop :before #'ignore)":        "advises fzfa-source--stop",
		"(advice-add 'fzfa-ugrep :override #'ignore)":             "advises fzfa-ugrep",
		"(defun fzfa--test-absent () nil)":                        "defines fzfa--test-absent",
		"(setq fzfa--test-flag t)":                                "sets fzfa--test-flag",
		"(setcar fzfa--test-list 1)":                              "sets fzfa--test-list",
		"(puthash 1 1 fzfa--test-table)":                          "sets fzfa--test-table",
		"(setq completion-ignore-case t)":                         "sets completion-ignore-case",
		"(add-hook 'minibuffer-setup-hook #'ignore)":              "sets minibuffer-setup-hook",
		"(add-hook 'fzfa-trace-install-hook #'ignore)":            "sets fzfa-trace-install-hook",
		"(with-eval-after-load 'fzfa-ugrep (ignore))":             "sets after-load-alist",
		"(run-with-timer 9 nil #'ignore)":                         "sets timer-list",
		"(put 'fzfa--test-caller 'changed t)":                     "changes the properties of fzfa--test-caller",
		"(require 'ring) (require 'fzfa-test-part) (require 'rx)": "redefines fzfa--print",
	}
	writeFile(t, config.Dir, "fzfa-test-part.el", "(defun fzfa--print (&rest _)) (provide 'fzfa-test-part)")
	var source strings.Builder
	for change := range changes {
		source.WriteString(change + "\n")
	}
	got := load(source.String())
	if !strings.HasPrefix(got, "cannot load "+config.Dir+"/fzfa-trace-defects.el. As it loads, it ") {
		t.Fatalf("got %q", got)
	}
	for change, want := range changes {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not named as %q in %q", change, want, got)
		}
	}
}
