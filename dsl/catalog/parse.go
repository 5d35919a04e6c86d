package catalog

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"fzfa-trace/grammar/diag"
)

// layer is the blocks of the built-in files, or of one user's file, before references are resolved.
type layer struct {
	blocks []block
	diags  hcl.Diagnostics
	// unreadable means that blocks may be missing, so resolving would blame good references.
	unreadable bool
}

type block struct {
	*hcl.Block
	// dir is the folder of the user's file, and empty for a built-in block.
	dir string
	// file is the text of the file that holds it, and end is where it ends there.
	file []byte
	end  int
}

// name is a block's labels, joined by spaces.
func (b block) name() string { return strings.Join(b.Labels, " ") }

func (b block) has(attribute string) bool {
	return b.Body.(*hclsyntax.Body).Attributes[attribute] != nil
}

var fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "subject", LabelNames: []string{"feature"}},
	{Type: "driver", LabelNames: []string{"file"}},
	{Type: "binding", LabelNames: []string{"name"}},
	{Type: "model", LabelNames: []string{"name"}},
	{Type: "option", LabelNames: []string{"name"}},
	{Type: "event", LabelNames: []string{"name"}},
	{Type: "field", LabelNames: []string{"name"}},
	{Type: "verb", LabelNames: []string{"name"}},
	{Type: "contract", LabelNames: []string{"id"}},
	{Type: "oracle", LabelNames: []string{"name"}},
	{Type: "monitor", LabelNames: []string{"name"}},
	{Type: "variant", LabelNames: []string{"name"}},
	{Type: "defect", LabelNames: []string{"name"}},
	{Type: "known_gap", LabelNames: []string{"name"}},
	{Type: "retired", LabelNames: []string{"gap"}},
	{Type: "disable", LabelNames: []string{"kind", "name"}},
}}

// readSource returns a file's text without a byte order mark and with plain line ends,
// which HCL would otherwise keep inside a heredoc.
func readSource(from fs.FS, name, shown string) ([]byte, *hcl.Diagnostic) {
	start := hcl.Range{Filename: shown, Start: hcl.InitialPos, End: hcl.InitialPos}
	info, err := fs.Stat(from, name)
	var source []byte
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case info.Size() > maxFileBytes:
		return nil, diag.Errorf(start, "Catalog too large", "A catalog file can hold at most 1 MiB.")
	default:
		source, err = fs.ReadFile(from, name)
	}
	if err != nil {
		return nil, diag.Errorf(start, "Unreadable catalog", "The file cannot be read: %v.", err)
	}
	if !utf8.Valid(source) || bytes.IndexByte(source, 0) >= 0 {
		return nil, diag.Errorf(start, "Not UTF-8", "Save the file as UTF-8 text.")
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(source, []byte("\ufeff")), []byte("\r\n"), []byte("\n")), nil
}

func parse(source []byte, shown, dir string) layer {
	// Every command reads the built-in files, which are known to be within the limits.
	if dir != "" {
		if problem := checkTokens(source, shown); problem != nil {
			return layer{diags: hcl.Diagnostics{problem}, unreadable: true}
		}
	}
	file, diags := hclsyntax.ParseConfig(source, shown, hcl.InitialPos)
	if diags.HasErrors() {
		return layer{diags: diags, unreadable: true}
	}
	if problem := countBlocks(file.Body.(*hclsyntax.Body), map[string]int{}); problem != nil {
		return layer{diags: hcl.Diagnostics{problem}, unreadable: true}
	}
	content, diags := file.Body.Content(fileSchema)
	parsed := layer{diags: diags}
	ends := map[hcl.Body]int{}
	for _, b := range file.Body.(*hclsyntax.Body).Blocks {
		ends[b.Body] = b.CloseBraceRange.End.Byte
	}
	for _, b := range content.Blocks {
		parsed.blocks = append(parsed.blocks, block{b, dir, source, ends[b.Body]})
	}
	return parsed
}
