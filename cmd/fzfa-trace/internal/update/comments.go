package update

import (
	"strings"

	"fzfa-trace/dsl"
	"fzfa-trace/grammar"
	"fzfa-trace/models/value"
)

// item is an item of a written list, with the comments that go where it goes.
type item struct {
	spelling string
	above    []string
	after    string
	// commented is also true for a comment inside the spelling.
	commented bool
}

// list is a written list. Its own comments stand after its opening bracket and before its closing one.
type list struct {
	opening string
	items   []item
	closing []string
}

// withComments spells a site's new list with the comments of the old one, each beside its item.
// It returns "" if such an item is gone, or if either value is not a list.
func (t *text) withComments(s *site, old *grammar.Value, comments []grammar.Token, indent string) string {
	if old.List == nil || s.Value.Kind() != value.ListKind {
		return ""
	}
	written := t.listOf(old, comments)
	unused := map[string][]item{}
	for i, v := range s.firstUse.Expect.Value.Items() {
		unused[v.String()] = append(unused[v.String()], written.items[i])
	}
	inner, lines := indent+"  ", []string{"[" + written.opening}
	for _, v := range s.Value.Items() {
		next := item{spelling: dsl.FormatValue(v, inner, len(inner)+len(","))}
		if same := unused[v.String()]; len(same) > 0 {
			next, unused[v.String()] = same[0], same[1:]
		}
		lines = append(append(lines, next.above...), next.spelling+","+next.after)
	}
	for _, gone := range unused {
		for _, each := range gone {
			if each.commented {
				return ""
			}
		}
	}
	return strings.Join(append(lines, written.closing...), "\n"+inner) + "\n" + indent + "]"
}

func (t *text) listOf(old *grammar.Value, comments []grammar.Token) list {
	values := old.List.Items
	written := list{items: make([]item, len(values))}
	for i, v := range values {
		written.items[i].spelling = strings.ReplaceAll(string(v.Range().SliceBytes(t.source)), "\r\n", "\n")
	}
	next := 0
	for _, comment := range comments {
		offset, line := int(comment.Offset), int(comment.Line)
		for next < len(values) && values[next].Range().End.Byte <= offset {
			next++
		}
		switch {
		case next < len(values) && values[next].Range().Start.Byte < offset:
			written.items[next].commented = true
		case next > 0 && values[next-1].Range().End.Line == line:
			written.items[next-1].after, written.items[next-1].commented = " "+comment.Text, true
		case old.Range().Start.Line == line:
			written.opening = " " + comment.Text
		case next < len(values):
			written.items[next].above, written.items[next].commented = append(written.items[next].above, comment.Text), true
		default:
			written.closing = append(written.closing, comment.Text)
		}
	}
	return written
}
