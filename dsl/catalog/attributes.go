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
	"github.com/zclconf/go-cty/cty"

	"fzfa-trace/models"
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

func (r *resolver) stringOf(expr hcl.Expression) (string, bool) {
	v, diags := expr.Value(nil)
	if diags.HasErrors() || v.Type() != cty.String || v.IsNull() || strings.TrimSpace(v.AsString()) == "" {
		r.errorf(expr.Range(), "String required", "Write some fixed text in double quotes.")
		return "", false
	}
	return strings.TrimSpace(v.AsString()), true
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
		return r.checkUse(use{name{"actual", field}, at}, among)
	})
}

// models reads a name or a list of names. It returns none if any is wrong,
// because their fields could then not be told from misspelt ones.
func (r *resolver) models(attribute *hcl.Attribute) []*models.Model {
	if attribute == nil {
		return r.known
	}
	items, notList := hcl.ExprList(attribute.Expr)
	if notList.HasErrors() {
		items = []hcl.Expression{attribute.Expr}
	} else if len(items) == 0 {
		r.errorf(attribute.Expr.Range(), "No model", "Name at least one model, or leave model out.")
	}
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
func reference[T any](r *resolver, expr hcl.Expression, kind string, decoded []*T) *T {
	traversal, diags := hcl.AbsTraversalForExpr(expr)
	if diags.HasErrors() || len(traversal) != 2 || traversal.RootName() != kind {
		r.errorf(expr.Range(), "Reference required", "Write %s.NAME, without quotes.", kind)
		return nil
	}
	u := useOf(traversal)
	if position, ok := r.positions[u.name]; ok {
		return decoded[position]
	}
	var valid []string
	if r.suggesting() {
		valid = decodeAll(r.blocks[kind], block.name)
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
	return Witness{Path: onDisk}
}
