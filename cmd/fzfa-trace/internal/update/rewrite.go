package update

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"fzfa-trace/cmd/fzfa-trace/internal/save"
	"fzfa-trace/dsl"
	"fzfa-trace/grammar"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models/value"
)

// rewrite saves a file with new values at sites, which are in order, and says in each that it leaves why it did.
// It returns what it wrote, or nil.
func rewrite(file *dsl.File, sites []*site) []byte {
	if len(sites) == 0 {
		return nil
	}
	text := scan(file)
	var content []byte
	var done []*site
	copied := 0
	for _, s := range sites {
		spelling, err := text.spell(s)
		if err != nil {
			s.Left = err.Error()
			continue
		}
		at := s.firstUse.Expect.ValueRange
		content = append(append(content, file.Source[copied:at.Start.Byte]...), spelling...)
		copied, done = at.End.Byte, append(done, s)
	}
	if len(done) == 0 {
		return nil
	}
	content = append(content, file.Source[copied:]...)
	if err := replace(file, content); err != nil {
		for _, s := range done {
			s.Left = err.Error()
		}
		return nil
	}
	return content
}

func replace(file *dsl.File, content []byte) error {
	// The new values can take a file past a limit.
	cat := suite.NewLoader().Check(file.Path, []byte{}).Catalog
	if _, diags := (dsl.Loader{Models: suite.ModelsOf(cat)}).Parse(file.Path, content); diags.HasErrors() {
		return fmt.Errorf("the file would become invalid: %s", diags[0].Summary)
	}
	err := save.Replace(file.Path, file.Source, content)
	if errors.Is(err, save.ErrChanged) {
		return errors.New("the file changed meanwhile")
	}
	return err
}

// text is a valid file as it is written.
type text struct {
	source []byte
	tokens []grammar.Token
	// written holds each expect statement by its offset.
	written map[int]written
}

type written struct {
	// value is nil for a bare expect.
	value *grammar.Value
	// params are those of the definition around it.
	params map[string]bool
}

func scan(file *dsl.File) *text {
	t := &text{source: file.Source, written: map[int]written{}}
	t.tokens, _ = grammar.Tokens(file.Path, file.Source)
	tree, _ := grammar.Parse(file.Path, file.Source)
	t.index(tree.Statements, nil)
	return t
}

func (t *text) index(statements []*grammar.Statement, params map[string]bool) {
	for _, s := range statements {
		switch {
		case s.Expect != nil:
			t.written[s.Range.Start.Byte] = written{s.Expect.Value, params}
		case s.Define != nil:
			own := map[string]bool{}
			for _, param := range s.Define.Params {
				own[param.Word.Value] = true
			}
			t.index(s.Block().Statements, own)
		case s.Block() != nil:
			t.index(s.Block().Statements, params)
		}
	}
}

func (t *text) between(from, to int) []grammar.Token {
	at := func(offset int) int {
		return sort.Search(len(t.tokens), func(i int) bool { return int(t.tokens[i].Offset) >= offset })
	}
	return t.tokens[at(from):at(to)]
}

// spell returns what replaces the value of a site.
func (t *text) spell(s *site) (string, error) {
	at, old := s.firstUse.Expect.ValueRange, t.written[s.At.Start.Byte]
	tokens := t.between(at.Start.Byte, at.End.Byte)
	for i, token := range tokens {
		isKey := i+1 < len(tokens) && tokens[i+1].Kind == grammar.Colon
		if token.Kind == grammar.Word && old.params[token.Text] && !isKey {
			return "", fmt.Errorf("it uses the parameter %s. It should be %s", token.Text, brief(s.Value))
		}
	}
	if holdsWord(s.Value, old.params) {
		return "", fmt.Errorf("a word of %s would be read as a parameter", brief(s.Value))
	}
	before := string(t.source[bytes.LastIndexByte(t.source[:at.Start.Byte], '\n')+1 : at.Start.Byte])
	indent, space := before[:len(before)-len(strings.TrimLeft(before, " \t"))], ""
	if strings.TrimRight(before, " \t") == before {
		space = " "
	}
	var spelling string
	if comments := slices.DeleteFunc(slices.Clone(tokens), func(t grammar.Token) bool { return t.Kind != grammar.Comment }); len(comments) == 0 {
		spelling = dsl.FormatValue(s.Value, indent, utf8.RuneCountInString(before+space))
	} else if spelling = t.withComments(s, old.value, comments, indent); spelling == "" {
		return "", fmt.Errorf("a comment inside it would lose its place. It should be %s", brief(s.Value))
	}
	return space + strings.ReplaceAll(spelling, "\n", t.newlineAt(at.Start.Byte)), nil
}

// newlineAt returns the ending of the line that holds offset or, for a last line without one, of the line above.
func (t *text) newlineAt(offset int) string {
	end := bytes.LastIndexByte(t.source[:offset], '\n')
	if next := bytes.IndexByte(t.source[offset:], '\n'); next >= 0 {
		end = offset + next
	}
	if end > 0 && t.source[end-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func holdsWord(v value.Value, words map[string]bool) bool {
	return v.Kind() == value.WordKind && words[v.Text()] ||
		slices.ContainsFunc(v.Items(), func(item value.Value) bool { return holdsWord(item, words) }) ||
		slices.ContainsFunc(v.Fields(), func(field value.Field) bool { return holdsWord(field.Value, words) })
}
