package mutate

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// parsed reads a package whose files are separated by form feeds.
func parsed(t *testing.T, text string) *Source {
	t.Helper()
	files := map[string][]byte{}
	for i, content := range strings.Split(text, "\f") {
		files[fmt.Sprintf("%c.el", 'a'+i)] = []byte(content)
	}
	source, err := Parse("", files)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

// changes spells each changed function with its changed lines, and then the other changes.
func changes(d *Diff) string {
	var all []string
	for _, function := range d.functions {
		var lines []int
		for _, mark := range function.marks {
			lines = append(lines, function.file.line(mark))
		}
		all = append(all, fmt.Sprint(function.file.name, " ", function.item(1), " ", slices.Compact(lines)))
	}
	for _, other := range d.Others {
		all = append(all, other.String())
	}
	return strings.Join(all, "; ")
}

func TestWhatIsNoChange(t *testing.T) {
	const base = `(defun f (a) "Doc." (lambda () "Doc." a) (cl-flet ((g () "Doc." 1)) (g)))
		(defvar v 1 "Doc.") (defcustom c 1 "Doc." :type 'integer) (cl-defstruct s "Doc." (x nil :documentation "Doc."))
		(defmacro m () "Doc." 1) (cl-defmethod h :around ((a t)) "Doc." a) (defvar-keymap k :doc "Doc.")`
	forms := strings.Split(base, "\n")
	for name, head := range map[string]string{
		"docstrings":    strings.ReplaceAll(base, "Doc.", "Other\nwords."),
		"no docstring":  strings.Replace(base, `"Doc."`, "", 1),
		"comments":      strings.ReplaceAll(base, " ", " ; (why\n\t"),
		"CRLF and BOM":  "\ufeff" + strings.ReplaceAll(base, "\n", "\r\n"),
		"another order": forms[2] + forms[0] + forms[1],
		"another file":  strings.Join(forms, "\f"),
	} {
		if got := changes(Compare(parsed(t, base), parsed(t, head))); got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestChangedLines(t *testing.T) {
	// A bar is a line break.
	for _, test := range []struct{ name, base, head, want string }{
		{"an atom", "(defun f ()|(a)|(b|1))", "(defun f ()|(a)|(b|2))", "a.el f [4]"},
		{"a string that is the value", `(defun f ()|"a")`, `(defun f ()|"b")`, "a.el f [2]"},
		{"spaces in a string", `(defun f ()|(a "b c"))`, `(defun f ()|(a "b  c"))`, "a.el f [2]"},
		{"a parameter", "(defun f (a)|a)", "(defun f (a b)|a)", "a.el f [1]"},
		{"a deletion", "(defun f ()|(a)|(b)|(c))", "(defun f ()|(a)|(c))", "a.el f [3]"},
		{"a deletion at the end", "(defun f ()|(a)|(b)|(c))", "(defun f ()|(a)|(b))", "a.el f [3]"},
		{"the last parameter", "(defun f (a)|1)", "(defun f ()|1)", "a.el f [1]"},
		{"a swap", "(defun f ()|(a)|(b|1)|(c))", "(defun f ()|(b|1)|(a)|(c))", "a.el f [2 4]"},
		{"a new guard", "(defun f ()|(a|1))", "(defun f ()|(when b|(a|1)))", "a.el f [2 3]"},
		{"a moved parenthesis", "(defun f ()|(when a|(b))|(c))", "(defun f ()|(when a|(b)|(c)))", "a.el f [2 4]"},
		{"a second file", "(defun f () 1)\f(defun g () 1)", "(defun f () 1)\f|(defun g () 2)", "b.el g [2]"},
		{"a wrapped definition", "(with-eval-after-load 'x|(defun f ()|1))", "(with-eval-after-load 'x|(defun f ()|2))", "a.el f [3]"},
		{"one method", "(cl-defmethod f ((a t)) 1)|(cl-defmethod f ((a list)) 1)", "(cl-defmethod f ((a t)) 1)|(cl-defmethod f ((a list)) 2)", "a.el f [2]"},
		{"a variable", "(defvar v|1)", "(defvar v|2)|(add-hook 'a 'b)", "a.el:2: changed (defvar v ...); a.el:3: added (add-hook 'a ...)"},
		{
			"a macro in a macro", "(defmacro m () 1)(defmacro n () '(m))|(defun f ()|(n))(defun g () 1)", "(defmacro m () 2)(defmacro n () '(m))|(defun f ()|(n))(defun g () 1)",
			"a.el f [3]; a.el:1: changed (defmacro m ...)",
		},
		{"a rename that misses a caller", "(defun f () 1)|(defun g ()|(f))", "(defun h () 1)|(defun g ()|(f))", "a.el h [1]; a.el g [3]; a.el:1: removed (defun f ...)"},
		{"a new function whose body is old", "(defun f () (a))", "(defun f () (a))|(defun g () (a))", "a.el g [2]"},
	} {
		base, head := parsed(t, strings.ReplaceAll(test.base, "|", "\n")), parsed(t, strings.ReplaceAll(test.head, "|", "\n"))
		if got := changes(Compare(base, head)); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestOnlyChangesAreMutated(t *testing.T) {
	const base = "(defun f () (when a (b)) (setq c 1 d 2))(defun g () (e) 1)\f(defsubst h () (pop a))(defun i () (j) 1)"
	set := Compare(parsed(t, base), parsed(t, strings.NewReplacer("d 2", "d 3", "pop a", "pop b", "(j)", "(k)").Replace(base))).Generate()
	var got []string
	for _, m := range set.Mutants {
		got = append(got, m.File+" "+m.Change)
	}
	if want := []string{"a.el drop the write (setq d 3)", "b.el drop the call (k)"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if len(set.Unmutated) != 1 || set.Unmutated[0].Name != "h" {
		t.Errorf("left out %v", set.Unmutated)
	}
}
