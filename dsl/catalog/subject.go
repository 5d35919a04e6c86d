package catalog

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"fzfa-trace/models"
)

// foreign reports whether a user's files test another package than the built-in ones do, and so stand alone.
func foreign(builtin, user layer) bool {
	isSubject := func(b block) bool { return b.Type == "subject" }
	theirs, ours := slices.IndexFunc(user.blocks, isSubject), slices.IndexFunc(builtin.blocks, isSubject)
	return theirs >= 0 && (ours < 0 || user.blocks[theirs].name() != builtin.blocks[ours].name())
}

func (r *resolver) subject() {
	for i, b := range r.blocks["subject"] {
		if i > 0 {
			r.errorf(b.DefRange, "Second subject", "A catalog tests one package. Give the other a folder of its own.")
		}
		attributes := r.content(b.Body, nil, []string{"main", "files", "functions", "prefixes", "shared", "pinned", "setup", "live_setup", "native"}).Attributes
		r.Subject = models.Package{
			Feature:   b.name(),
			Main:      cmp.Or(r.text(attributes["main"]), b.name()+".el"),
			Pattern:   cmp.Or(r.text(attributes["files"]), b.name()+"*.el"),
			Prefixes:  r.texts(r.list(attributes["prefixes"]), nil),
			Functions: r.texts(r.list(attributes["functions"]), nil),
			Shared:    r.texts(r.list(attributes["shared"]), nil),
			Setup:     r.text(attributes["setup"]),
			LiveSetup: r.text(attributes["live_setup"]),
			Native:    r.text(attributes["native"]),
			Pinned:    map[string]string{},
		}
		if r.Subject.Prefixes == nil {
			r.Subject.Prefixes = []string{b.name() + "-"}
		}
		for _, pin := range r.entries(attributes["pinned"], "variable") {
			r.Subject.Pinned[pin.key], _ = r.stringOf(pin.value)
		}
	}
	r.Subject.Drivers = mapped(r.blocks["driver"], r.driver)
	r.bindings()
}

func (r *resolver) driver(b block) models.DriverFolder {
	dir, pattern := path.Split(b.name())
	folder := models.DriverFolder{Early: r.flag(r.content(b.Body, nil, []string{"early"}).Attributes["early"])}
	if b.dir == "" {
		folder.Path = builtinPrefix + path.Clean(dir)
		folder.FS, _ = fs.Sub(r.builtin, path.Clean(dir)) // It fails only on a malformed name.
	} else {
		folder.Path = filepath.Join(b.dir, filepath.FromSlash(dir))
		folder.FS = os.DirFS(folder.Path)
	}
	notLisp := func(name string) bool { return path.Ext(name) != ".el" || name[0] == '.' }
	names, _ := fs.Glob(folder.FS, pattern) // A bad pattern matches nothing.
	if folder.Files = slices.DeleteFunc(names, notLisp); len(folder.Files) == 0 {
		present, _ := fs.Glob(folder.FS, "*.el")
		r.unknown(b.LabelRanges[0], "Elisp file", pattern, present)
	}
	return folder
}

var symbolName = regexp.MustCompile(`^[A-Za-z][\w*+/<>=!$%&~^-]*$`)

func (r *resolver) symbol(attribute *hcl.Attribute) string {
	name := r.text(attribute)
	if name != "" && !symbolName.MatchString(name) {
		r.errorf(attribute.Expr.Range(), "Invalid symbol", "Write the name of one Lisp symbol, without a quote.")
	}
	return name
}

func (r *resolver) bindings() {
	if len(r.blocks["binding"]) == 0 {
		return
	}
	var valid []string
	add := func(source []byte) {
		r.Subject.EachSymbol(source, func(symbol string, _ int) { valid = append(valid, symbol) })
	}
	for _, m := range r.known {
		add([]byte(strings.Join(m.AllNeeds(), " ")))
	}
	for _, folder := range r.Subject.Drivers {
		for _, name := range folder.Files {
			source, _ := fs.ReadFile(folder.FS, name) // Loading the driver says why it cannot be read.
			add(source)
		}
	}
	r.Subject.Bindings = map[string]string{}
	for _, b := range r.blocks["binding"] {
		r.oneOf("name that a driver uses", valid)(b.name(), b.LabelRanges[0])
		r.Subject.Bindings[b.name()] = r.symbol(r.content(b.Body, []string{"to"}, nil).Attributes["to"])
	}
}

// equipment are the types of block that decide what a worker loads.
var equipment = []string{"subject", "driver", "binding", "model", "option", "event", "field", "verb"}

// SharesWorkers reports whether one Emacs can replay the traces of both catalogs.
func (c *Catalog) SharesWorkers(other *Catalog) bool {
	of := func(c *Catalog) []block {
		return slices.DeleteFunc(slices.Clone(c.declared), func(b block) bool { return !slices.Contains(equipment, b.Type) })
	}
	return c == other || slices.Equal(c.Subject.Probes, other.Subject.Probes) && slices.EqualFunc(of(c), of(other), func(a, b block) bool { return a.sameAs(b) && (a.Type != "driver" || a.dir == b.dir) })
}

// Extends reports whether the user's catalog changes what a worker loads.
func (c *Catalog) Extends() bool {
	return slices.ContainsFunc(c.declared, func(b block) bool { return b.dir != "" && slices.Contains(equipment, b.Type) })
}
