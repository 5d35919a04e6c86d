package catalog

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/dsl/expr"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// The readers in this file take nil for an attribute that was left out. They report
// what is wrong and return what is right, so that decoding goes on.

// content reads a block's body by its schema.
func (r *resolver) content(body hcl.Body, required, optional []string, blocks ...hcl.BlockHeaderSchema) *hcl.BodyContent {
	schema := &hcl.BodySchema{Blocks: blocks}
	for i, attribute := range slices.Concat(required, optional) {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: attribute, Required: i < len(required)})
	}
	if status, ok := body.(*hclsyntax.Body).Attributes["status"]; ok {
		r.errorf(status.NameRange, "Status is computed", "No file can declare a status. Remove it, and run qualify to compute it.")
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: status.Name})
	}
	content, diags := body.Content(schema)
	r.diags = append(r.diags, diags...)
	return content
}

func (r *resolver) stringOf(written hcl.Expression) (string, bool) {
	v, _ := expr.Constant(written) // What is wrong with it matters less than what belongs here.
	text := strings.TrimSpace(v.Text())
	if v.Kind() != value.TextKind || text == "" {
		r.errorf(written.Range(), "String required", "Write some fixed text in double quotes.")
		return "", false
	}
	return text, true
}

func (r *resolver) flag(attribute *hcl.Attribute) bool {
	if attribute == nil {
		return false
	}
	v, _ := expr.Constant(attribute.Expr)
	if v != value.True && v != value.False {
		r.errorf(attribute.Expr.Range(), "True or false required", "Write true or false, without quotes.")
	}
	return v == value.True
}

func (r *resolver) count(attribute *hcl.Attribute) int {
	if attribute == nil {
		return 0
	}
	v, _ := expr.Constant(attribute.Expr)
	if v.Kind() != value.IntKind || v.Int() < 0 {
		r.errorf(attribute.Expr.Range(), "Number required", "Write a whole number, 0 or more.")
	}
	return v.Int()
}

// oneOrMore returns the items of a list, or anything else as the only item.
func (r *resolver) oneOrMore(attribute *hcl.Attribute, kind string) []hcl.Expression {
	if attribute == nil {
		return nil
	}
	items, notList := hcl.ExprList(attribute.Expr)
	if notList.HasErrors() {
		return []hcl.Expression{attribute.Expr}
	}
	if len(items) == 0 {
		r.errorf(attribute.Expr.Range(), "No "+kind, "Name at least one %s, or leave %s out.", kind, attribute.Name)
	}
	return items
}

// entry is a key that is spelled out, and its value.
type entry struct {
	key   string
	at    hcl.Range
	value hcl.Expression
}

// entries reads { KEY = VALUE }. kind says what a key names.
func (r *resolver) entries(attribute *hcl.Attribute, kind string) []entry {
	if attribute == nil {
		return nil
	}
	pairs, _ := hcl.ExprMap(attribute.Expr)
	if len(pairs) == 0 {
		r.errorf(attribute.Expr.Range(), "Record required", "Write each %s and its value, as in { total = 0 }.", kind)
	}
	var entries []entry
	seen := map[string]bool{}
	for _, pair := range pairs {
		switch key, _ := expr.Constant(pair.Key); {
		case key.Kind() != value.TextKind || key.Text() == "":
			r.errorf(pair.Key.Range(), "Name required", "Spell out the name of a %s.", kind)
		case seen[key.Text()]:
			r.errorf(pair.Key.Range(), "Duplicate "+kind, "Give %q once.", key.Text())
		default:
			seen[key.Text()] = true
			entries = append(entries, entry{key.Text(), pair.Key.Range(), pair.Value})
		}
	}
	return entries
}

func (r *resolver) text(attribute *hcl.Attribute) string {
	if attribute == nil {
		return ""
	}
	text, _ := r.stringOf(attribute.Expr)
	return text
}

func (r *resolver) list(attribute *hcl.Attribute) []hcl.Expression {
	if attribute == nil {
		return nil
	}
	items, diags := hcl.ExprList(attribute.Expr)
	if diags.HasErrors() {
		r.errorf(attribute.Expr.Range(), "List required", "Write %s as a list in square brackets.", attribute.Name)
	}
	return items
}

// texts returns the strings among items that pass check, without repeats. check may be nil.
func (r *resolver) texts(items []hcl.Expression, check func(string, hcl.Range) bool) []string {
	var texts []string
	seen := map[string]bool{}
	for _, item := range items {
		if text, ok := r.stringOf(item); ok && !seen[text] && (check == nil || check(text, item.Range())) {
			seen[text] = true
			texts = append(texts, text)
		}
	}
	return texts
}

func (r *resolver) oneOf(kind string, valid []string) func(string, hcl.Range) bool {
	return func(written string, at hcl.Range) bool {
		ok := slices.Contains(valid, written)
		if !ok {
			r.unknown(at, kind, written, valid)
		}
		return ok
	}
}

func (r *resolver) observedFields(attribute *hcl.Attribute, among []*models.Model) []string {
	return r.texts(r.list(attribute), func(field string, at hcl.Range) bool {
		return r.checkUse(use{name{"actual", field}, at}, &context{models: among})
	})
}

// models reads a name or a list of names. It returns none if any is wrong,
// because their fields could then not be told from misspelt ones.
func (r *resolver) models(attribute *hcl.Attribute) []*models.Model {
	if attribute == nil {
		return r.known
	}
	items := r.oneOrMore(attribute, "model")
	var valid []string
	for _, m := range r.known {
		valid = append(valid, m.Name)
	}
	var named []*models.Model
	before := len(r.diags)
	for _, written := range r.texts(items, r.oneOf("model", valid)) {
		named = append(named, r.known[slices.Index(valid, written)])
	}
	if len(r.diags) > before {
		return nil
	}
	return named
}

// reference resolves KIND.NAME among the decoded blocks of that kind, or returns nil.
func reference[T any](r *resolver, written hcl.Expression, kind string, decoded []*T) *T {
	traversal, diags := hcl.AbsTraversalForExpr(written)
	if diags.HasErrors() || len(traversal) != 2 || traversal.RootName() != kind {
		r.errorf(written.Range(), "Reference required", "Write %s.NAME, without quotes.", kind)
		return nil
	}
	u := useOf(traversal)
	if position, ok := r.positions[u.name]; ok {
		if !builtinAt(written.Range()) {
			r.wanted[u.name] = true
		}
		return decoded[position]
	}
	var valid []string
	if r.suggesting() {
		valid = mapped(r.blocks[kind], block.name)
	}
	r.unknown(u.at, kind, u.member, valid)
	return nil
}

var lispSuffix = regexp.MustCompile(`^[a-z0-9-]+$`)

// lispFunction reads a name that Emacs will call. The prefix keeps a catalog from naming just any function.
func (r *resolver) lispFunction(attribute *hcl.Attribute, prefix string) string {
	function := r.text(attribute)
	if suffix, ok := strings.CutPrefix(function, prefix); function != "" && (!ok || !lispSuffix.MatchString(suffix)) {
		r.errorf(attribute.Expr.Range(), "Invalid function name",
			"Write %q followed by lower-case letters, digits and hyphens.", prefix)
	}
	return function
}

func (r *resolver) severity(attribute *hcl.Attribute) Severity {
	return map[string]Severity{"low": Low, "high": High}[r.choice(attribute, []string{"low", "normal", "high"})]
}

func (r *resolver) witness(attribute *hcl.Attribute, in block) Witness {
	written := r.text(attribute)
	if written == "" {
		return Witness{}
	}
	builtin := Witness{Builtin: r.builtin, Path: path.Clean(written)}
	if in.dir == "" {
		return builtin
	}
	onDisk := filepath.FromSlash(written)
	if !filepath.IsAbs(onDisk) {
		onDisk = filepath.Join(in.dir, onDisk)
	}
	if _, err := os.Lstat(onDisk); err != nil {
		if _, err := fs.Stat(r.builtin, builtin.Path); err == nil {
			return builtin
		}
	}
	return Witness{Path: onDisk, At: attribute.Expr.Range()}
}

func builtinAt(at hcl.Range) bool { return strings.HasPrefix(at.Filename, builtinPrefix) }
