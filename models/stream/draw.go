package stream

import (
	"math/rand/v2"
	"slices"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var (
	lispKinds = []string{"list", "function", "sync", "async"}
	kinds     = append([]value.Value{{}}, value.ListOf(lispKinds, value.Word).Items()...)
	// The small caps lie at the lengths of the short lines.
	caps    = []value.Value{value.Int(4), value.None, value.Int(5), value.Word("zero")}
	endings = []value.Value{{}, value.Int(1), {}, value.Int(127), value.Word("killed")}
	folders = []value.Value{
		value.Texts("notes.txt", "manual.info"),
		value.Texts("a b.txt", "src/main.c", "emms/cache", "doc/elisp.info-12"),
	}
	lines = []string{
		"alpha\n", "beta\n", "beta\n", "a b\r\n", "café\r\n", "你好你好你\n", "\n", "\x1b[1;31mred\x1b[0m\n", "cut\x1b[3\n",
		"x\xffy\n", "é\xc3\n", "bad\x00row\n", strings.Repeat("é", defaultCap) + "\n", strings.Repeat("x", defaultCap+1) + "\n",
	}
)

func drawKind(s *state, random *rand.Rand) value.Value {
	if len(s.rows) == 0 {
		return value.Value{}
	}
	return models.Pick(random, kinds)
}

// drawPiece goes on with the unfinished line, adds some more, and half the time stops at any byte of the last.
func drawPiece(s *state, random *rand.Rand) value.Value {
	piece, last := "", "\n"
	if fitting := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, s.partial) }); len(fitting) > 0 {
		last = models.Pick(random, fitting)[len(s.partial):]
	}
	for range random.IntN(3) {
		piece, last = piece+last, models.Pick(random, lines)
	}
	if random.IntN(2) == 0 {
		last = last[:1+random.IntN(len(last))]
	}
	return value.Text(piece + last)
}
