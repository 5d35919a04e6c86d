package grep

import (
	"cmp"
	"math/rand/v2"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// The narrowest row still shows the longest path, its line number and one character.
const (
	minWidth = maxPath + len(":1:x")
	maxWidth = 4000
)

var (
	// Most of these come close to a name that is left out, or would trouble a shell.
	ordinaryPaths = value.Texts("notes.txt", "src/main.c", "a b.txt", "information", "old.info/readme", "emms/history", "cache", "it's $HOME").Items()
	latePaths     = value.Texts("manual.info", "emms/cache", "manual.info-1", "doc/my manual.info", "doc/elisp.info-12", "emacs/emms/cache").Items()
	caps          = []value.Value{value.Int(80), value.None, value.Int(defaultCap), value.Int(minWidth), value.Word("zero")}
)

var verbs = []*models.Verb{
	{
		Name: "write", Help: "writes an ordinary file of one line, whose row PATH:1:TEXT is WIDTH characters wide (default 64)",
		Params: []models.Param{
			{Name: "path", Type: models.Text, Small: ordinaryPaths[:1], Draw: models.From(ordinaryPaths)},
			{Name: "width", Type: models.Number, Optional: true, Small: []value.Value{{}, value.Int(2 * defaultCap)}, Draw: models.Draw(drawWidth)},
		},
		Lane: models.SourceLane, Weight: 10, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(s.checkNew(args[0].Text()), checkWidth(args[1]),
				models.Unless(exclusion(args[0].Text()) == "", "A file of that name is not ordinary. Write it with write-late."))
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			width := cmp.Or(args[1].Int(), minWidth)
			s.rows[args[0].Text()], s.searched = width, false
			s.Act(args[0], value.Int(width))
		}),
	},
	{
		Name: "write-late", Help: "writes an Info file or an emms/cache, with a NUL byte after more text than ugrep inspects",
		Params: []models.Param{{Name: "path", Type: models.Text, Small: latePaths[:2], Draw: models.From(latePaths)}},
		Lane:   models.SourceLane, Weight: 8, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(s.checkNew(args[0].Text()), models.Unless(exclusion(args[0].Text()) != "",
				"The command need only leave out NAME.info, NAME.info-N and emms/cache. Use such a name."))
		}),
		Apply: models.Apply(func(s *state, args models.Args) { s.rows[args[0].Text()], s.searched = 0, false }),
	},
	{
		Name: "cap", Help: "sets fzfa-max-line-length, which starts at 256; none (nil) and zero turn the cap off",
		Params: []models.Param{{Name: "width", Type: models.Number, Words: []string{"none", "zero"}, Small: caps[:2], Draw: models.From(caps)}},
		Lane:   models.FrontendLane, Weight: 5, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(checkWidth(args[0]), models.Unless(!s.cap.Equal(args[0]), "The cap is that already."))
		}),
		Apply: models.Apply(func(s *state, args models.Args) { s.cap, s.searched = args[0], false }),
	},
	{
		Name: "search", Help: "runs the command that fzfa-ugrep builds, over the files written so far",
		Lane: models.ProducerLane, Weight: 14, Staple: true,
		Check: models.Check((*state).checkSearch), Apply: models.Apply((*state).search),
	},
}

func checkWidth(width value.Value) error {
	return models.Unless(width.Kind() != value.IntKind || width.Int() >= minWidth && width.Int() <= maxWidth, "Write a width from 64 to 4000.")
}

func (s *state) checkSearch(models.Args) error {
	for _, width := range s.rows {
		if width > 0 {
			return models.Unless(!s.searched, "Nothing has changed since the last search.")
		}
	}
	return models.Refusal("Write an ordinary file first: only a search that finds one shows that others were left out.")
}

// drawWidth mostly stays close to the cap.
func drawWidth(s *state, random *rand.Rand) value.Value {
	if random.IntN(4) == 0 {
		return value.Value{}
	}
	return value.Int(cmp.Or(s.cap.Int(), defaultCap) + models.Pick(random, []int{-1, 0, 1, 2, 300}))
}
