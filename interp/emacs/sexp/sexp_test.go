package sexp

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fzfa-trace/models/value"
)

func read(text string) (value.Value, error) {
	var r Reader
	r.Reset([]byte(text))
	v := r.Value()
	return v, r.Err()
}

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"(1 -2 a ; note\r\n nil [b])":                   `[1, -2, a, [], [b]]`,
		`("a" a "a\"" "a\"b" "a\\" "a" "a\"b" - -a -0)`: `["a", a, "a\"", "a\"b", "a\\", "a", "a\"b", -, -a, 0]`,
		`(:kind log :text "x")`:                         `{kind: log, text: "x"}`,
		`("a" "b" . 0)`:                                 `{items: ["a", "b"], dotted: 0}`,
		`"\n\t\e\"\\\ a"`:                               `"\n\t\x1b\"\\a"`,
		`"\377\xff\x00E9\u4f60\U0001F600"`:              `"\xff\xffé你😀"`,
		`"\x3fff80\1010"`:                               `"\x80A0"`,
		"\"\\1\x11\\x41\x12\"":                          `"\x01\x11A\x12"`,
		`#("ab" 0 2 (face bold k nil))`:                 `"ab"{face: bold, k: nil}`,
		`#("ab" 0 1 (k 1) 1 2 (k 1))`:                   `"ab"{k: 1}`,
		`#("ab" 0 1 (k 1))`:                             `"ab"{spans: [[0, 1, {k: 1}]]}`,
		`#("a\x100001" 1 2 (invisible t display ""))`:   `"a"{tag: 1}`,
	} {
		if got, err := read(text); err != nil || got.String() != want {
			t.Errorf("%s: got %s, %v, want %s", text, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "1:1: expected plain data",
		"(a\n (\"你\" b":          "2:8: a list is not closed",
		"(a]":                    "1:3: expected plain data",
		`"abc`:                   "1:5: a string is not closed",
		`"\xg"`:                  "1:4: an escape in a string has no digits",
		`"\u12"`:                 "1:6: an escape in a string has too few digits",
		`"\C-a"`:                 "1:4: an escape in a string names a key",
		"(#.(kill-emacs))":       "1:2: ",
		"(#1=(a) #1#)":           "1:2: ",
		"#<buffer a>":            "1:1: expected plain data",
		strings.Repeat("(", 1e6): "1:101: lists are nested more than 100 deep",
	} {
		_, readErr := read(text)
		_, parseErr := Parse([]byte(text))
		for _, err := range []error{readErr, parseErr} {
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%.20s: got %v, want %s", text, err, want)
			}
		}
	}
}

func TestParseKeepsWhatIsWritten(t *testing.T) {
	form, err := Parse([]byte("; note\n(:a 1  :a\n(0 . 1.5) () 'x #s(r [\"\\n\"]) #(\"a\" 0 1(k v)))\n"))
	if want := `(:a 1 :a (0 . 1.5) nil 'x #s(r ["\n"]) #("a" 0 1 (k v)))`; err != nil || form.String() != want {
		t.Fatalf("got %s, %v", form, err)
	}
	if pair := form.Items[3]; pair.At != 17 || pair.IsList() || !form.IsList() {
		t.Errorf("got %+v", pair)
	}
}

func drawValue(t *rapid.T, depth int) value.Value {
	name := rapid.StringMatching(`[a-m][a-z0-9-]{0,5}`)
	text := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	fields := func(depth int) (fields []value.Field) {
		for _, key := range rapid.SliceOfNDistinct(name, 1, 3, rapid.ID).Draw(t, "keys") {
			fields = append(fields, value.Entry(key, drawValue(t, depth)))
		}
		return fields
	}
	switch rapid.IntRange(0, min(5, 2+3*depth)).Draw(t, "kind") {
	case 0:
		return value.Int(rapid.Int().Draw(t, "integer"))
	case 1:
		return value.Word(name.Draw(t, "word"))
	case 2:
		return value.Text(text.Draw(t, "text"))
	case 3:
		return value.Text(text.Draw(t, "candidate")+"x", fields(0)...)
	case 4:
		return value.Record(fields(depth - 1)...)
	default:
		return value.ListOf(make([]int, rapid.IntRange(0, 4).Draw(t, "length")), func(int) value.Value { return drawValue(t, depth-1) })
	}
}

func TestRoundTrip(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		want := drawValue(t, 3)
		text := string(Append(nil, want))
		if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Fatalf("%q is not one line of ASCII", text)
		}
		if got, err := read(text); err != nil || !got.Equal(want) {
			t.Fatalf("%s: got %s, %v, want %s", text, got, err, want)
		}
	})
}

// FuzzRead requires that no input crashes a reader, and that a form's spelling reads back as that form.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{`(:a #("b\377" 0 2 (k (0 . 1))) [1 "\u4f60"])`, "'(a\\ b ,@c) ; x", `#s(a #[1])`, "#1=(#.a)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = read(text)
		form, err := Parse([]byte(text))
		if err != nil {
			return
		}
		if again, err := Parse([]byte(form.String())); err != nil || again.String() != form.String() {
			t.Errorf("%q became %q, then %q, %v", text, form, again, err)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	reply := []byte("(" + strings.Repeat(`(3 [0 1 2] 4 3 7 12 9 "na\x00efve" 11 none 13 ((:total 3 :token 2)))`, 1000) + ")")
	b.SetBytes(int64(len(reply)))
	var r Reader
	for b.Loop() {
		r.Reset(reply)
		r.Value()
	}
}
