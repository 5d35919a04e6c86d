package mutate

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func generateIn(text string, names, defaults []string) (*Set, error) {
	source, err := Parse("", map[string][]byte{"fzfa.el": []byte(text)})
	if err != nil {
		return nil, err
	}
	return source.Generate(names, defaults, map[string]string{"old": "new"})
}

func generate(t *testing.T, source string) []*Mutant {
	t.Helper()
	// The last call gives every function a fault, which is left out.
	set, err := generateIn("(defmacro opaque (name &rest body))\n(defun f (a &optional (b (c)))\n"+source+"\n(last) t)", []string{"f"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return set.Mutants[:len(set.Mutants)-1]
}

func TestFaults(t *testing.T) {
	for source, want := range map[string]string{
		`"(doc (string))" (declare (indent (x))) (interactive (list (x)))`:        ``,
		`'(when a (b)) (quote (setq a b)) [(setq a b)] #s(x (setq a b))`:          ``,
		`(fzfa--log "%s" (pop a)) (when a (fzfa--log "x")) (when fzfa-debug (b))`: ``,
		`(opaque (x) (y)) (list ?\( ?) ?" ?\; ?\C-\) ?\N{DIGIT ONE} "\"(") ; (z)`: ``,
		"`(when a ,(pop b) `(,(pop c)))":                                          `drop the write (pop b)`,
		`(when a b)`:                                                              `force a to t; force a to nil`,
		`(cond (a 1) (t 2))`:                                                      `force a to t; force a to nil`,
		`(list (and a (b)) (or c (eq d e)))`:                                      `drop the test a from and; drop the test c from or; drop the test (eq d e) from or`,
		`(when-let* ((a (b)) ((c))) a)`:                                           `force (b) to nil; force (c) to t; force (c) to nil`,
		`(setf (x a) 1 b 2)`:                                                      `drop the write (setf (x a) 1); drop the write (setf b 2)`,
		`(let ((when (a)) (push b)) (c) (list (d)))`:                              `drop the call (c)`,
		"(pcase (a) (`(and ,b) (c)) ((or 'd 'e) b))":                              `drop the call (c)`,
		`(condition-case e (a) ((error quit) (b e)))`:                             `drop the call (a); drop the call (b e)`,
		`(list (lambda (or a) (b a)) #'(lambda () (c) (d)))`:                      `drop the call (c); drop the call (d)`,
		`(list (seq-filter (lambda (a) (eq a b)) c))`:                             `force (eq a b) to t; force (eq a b) to nil`,
		`(list (copy-sequence a) (append b nil))`:                                 `drop the copy (copy-sequence a); drop the copy (append b nil)`,
		`(cl-loop for (push a) in (b) when c do (d) (e) collect (f))`:             `force c to t; force c to nil; drop the call (d); drop the call (e)`,
		`(when) (if) (let) (setq) (cond a) (when-let* a) (dolist)`:                `drop the write (setq)`,
		// Dropping either write gives the same text.
		`(setq a (setq a 1))`: `drop the write (setq a (setq a 1))`,
	} {
		var changes []string
		for _, mutant := range generate(t, source) {
			changes = append(changes, mutant.Change)
		}
		if got := strings.Join(changes, "; "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}

func TestDefinitionsAndPlaces(t *testing.T) {
	clean := "(defvar early)\n(defun f ()\n  \"é\" (if a ; why\n\t(setq b (c)\n d 1)))\n(defvar late)"
	want := []string{
		`3:11 (defvar early)(defun f () "é" (if (or a t) (progn (setq b (c)) (setq d 1))))`,
		`3:11 (defvar early)(defun f () "é" (if (and a nil) (progn (setq b (c)) (setq d 1))))`,
		`4:8 (defvar early)(defun f () "é" (if a (progn (c) (setq d 1))))`,
		`5:2 (defvar early)(defun f () "é" (if a (progn (setq b (c)) 1)))`,
	}
	for _, source := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")} {
		set, err := generateIn(source, []string{"f", "f"}, nil)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, m := range set.Mutants {
			got = append(got, fmt.Sprintf("%d:%d %s", m.Line, m.Column, m.Definition()))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got:\n%s", strings.Join(got, "\n"))
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]string{
		"\n (defun fetch ()":          "fzfa.el:2:2: this ( is never closed",
		"(a))":                        "fzfa.el:1:4: this ) has no partner",
		`(a "b)`:                      `fzfa.el:1:4: this " has no partner`,
		"a '":                         "ends after a quote",
		strings.Repeat("(", 1000000):  "nested more than 500 deep",
		"(defun fetsh ())":            `Did you mean "fetsh"?`,
		"(defsubst fetch () (pop a))": "compiled into its callers",
		"(defun fetch () a)":          "nothing to mutate",
	} {
		if _, err := generateIn(source, []string{"fetch"}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %s", source, err, want)
		}
	}
}

func TestAbsentSeamsAreNamed(t *testing.T) {
	set, err := generateIn("(defun fzfa--tag () (pop a))", nil, []string{"fzfa--read", "fzfa--tag"})
	if err != nil || !slices.Equal(set.Absent, []string{"fzfa--read"}) {
		t.Errorf("got %v, %v", set, err)
	}
}

func TestADefaultFollowsItsRenameOnceThatHasHappened(t *testing.T) {
	for _, name := range []string{"old", "new"} {
		set, err := generateIn("(defun "+name+" () (last) t)", nil, []string{"old"})
		if err != nil || len(set.Absent) > 0 || set.Mutants[0].Function != name {
			t.Errorf("%s: got %+v, %v", name, set, err)
		}
	}
}
