package main

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp/emacs"
	"fzfa-trace/interp/suite"
	"fzfa-trace/traces"
)

type showCommand struct {
	Name string `arg:"" optional:"" help:"A contract, oracle, monitor, gap, defect, built-in trace, Elisp file or Elisp function. Default: list them."`
}

// shown is one thing that show can print.
type shown struct {
	kind, name string
	// comment starts a comment in its language, and place says where it is written.
	comment, place string
	text           string
}

var lineSuffix = regexp.MustCompile(`:\d+(:\d+)?$`)

func (c *showCommand) Run() error {
	cat, err := suite.NewLoader().Catalog()
	if err != nil {
		return err
	}
	var all []shown
	for _, s := range cat.Sources() {
		all = append(all, shown{s.Kind, s.Name, "#", fmt.Sprintf("%s:%d", s.At.Filename, s.At.Start.Line), s.Text})
	}
	all = slices.Concat(all, files(traces.FS, "*.hcl", "catalog"), files(traces.FS, "*/*.trace", "trace"))
	lisp := append(files(traces.FS, "lisp/*.el", "elisp"), files(emacs.Lisp, "lisp/*.el", "elisp")...)
	all = append(all, lisp...)
	if c.Name == "" {
		for _, s := range all {
			fmt.Printf("%-10s %s\n", s.kind, s.name)
		}
		return nil
	}
	for _, file := range lisp {
		all = append(all, definitions(file)...)
	}
	wanted := lineSuffix.ReplaceAllString(strings.TrimPrefix(c.Name, suite.Builtin), "")
	var found, names []string
	for _, s := range all {
		if names = append(names, s.name); slices.Contains([]string{s.name, s.kind + "." + s.name, path.Base(s.name)}, wanted) {
			found = append(found, s.String())
		}
	}
	if len(found) == 0 {
		return fmt.Errorf("there is nothing named %q. %s", c.Name, diag.Suggest(wanted, names))
	}
	_, err = fmt.Print(strings.Join(found, "\n"))
	return err
}

// String leaves a whole file as it is, since the first line of Elisp has a meaning.
func (s shown) String() string {
	if s.place == "" {
		return s.text
	}
	return fmt.Sprintf("%s %s\n%s", s.comment, s.place, s.text)
}

func files(in fs.FS, pattern, kind string) []shown {
	names, _ := fs.Glob(in, pattern) // The files are embedded, and the patterns fixed.
	found := make([]shown, len(names))
	for i, name := range names {
		text, _ := fs.ReadFile(in, name)
		found[i] = shown{kind: kind, name: name, text: string(text)}
	}
	return found
}

// definition matches a top-level form that defines a name, in Lisp that is indented as usual.
var definition = regexp.MustCompile(`(?m)^\((?:cl-)?def\w+ \(?([^\s()]+).*\n(?:(?:[^(;\n].*|\n[^(;\n].*)\n)*`)

func definitions(file shown) []shown {
	var found []shown
	for _, at := range definition.FindAllStringSubmatchIndex(file.text, -1) {
		place := fmt.Sprintf("%s%s:%d", suite.Builtin, file.name, strings.Count(file.text[:at[0]], "\n")+1)
		found = append(found, shown{"function", file.text[at[2]:at[3]], ";;", place, file.text[at[0]:at[1]]})
	}
	return found
}
