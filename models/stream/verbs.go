package stream

import (
	"cmp"
	"slices"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/grep"
	"fzfa-trace/models/value"
)

var verbs = []*models.Verb{
	{
		Name: "cap", Help: "sets fzfa-max-line-length, which starts at 256; a longer row is dropped, or with cut shortened; none (nil) and zero turn it off",
		Params: []models.Param{
			{Name: "width", Type: models.Number, Words: []string{"none", "zero"}, Small: caps[:2], Draw: models.From(caps)},
			{Name: "how", Words: []string{"cut"}, Optional: true, Draw: models.From([]value.Value{{}, value.Word("cut")})},
		},
		Lane: models.FrontendLane, Weight: 10,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(s.checkClosed(), models.Unless(args[0].Int() > 0 || !args[1].Present(), "Give a width to cut at."))
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			if s.cap = args[0].Int(); args[1].Present() {
				s.cap = -s.cap
			}
		}),
	},
	{
		Name: "open", Help: "opens a picker over a new command, or over the last command's rows as a list, a function or a producer that answers at once or later",
		Params: []models.Param{{Name: "kind", Words: lispKinds, Optional: true, Small: kinds, Draw: models.Draw(drawKind)}},
		Lane:   models.FrontendLane, Weight: 30, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(s.checkClosed(), models.Unless(!args[0].Present() || len(s.rows) > 0, "Have a command write some rows first."))
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			if s.kind = cmp.Or(args[0].Text(), command); s.kind == command {
				s.reader = reader{}
			} else {
				s.Reach(otherKind)
			}
			s.offered = s.rows
			s.Act(value.Word(s.kind), value.List(s.rows...))
		}),
	},
	{
		Name: "emit", Help: "the command writes the bytes of TEXT, in one piece",
		Params: []models.Param{{Name: "text", Type: models.Text, Small: value.Texts("alpha\n", "be", "\x00\n").Items(), Draw: models.Draw(drawPiece)}},
		Lane:   models.ProducerLane, Weight: 50, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error { return cmp.Or(s.checkRunning(), s.check(args[0].Text())) }),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.read(args[0].Text())
			s.publish(args[0])
		}),
	},
	{
		Name: "exit", Help: "the command ends, with status 0 unless another is given, or is killed by a signal",
		Params: []models.Param{{Name: "status", Type: models.Number, Words: []string{"killed"}, Optional: true, Small: endings[:2], Draw: models.From(endings)}},
		Lane:   models.ProducerLane, Weight: 12, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			return cmp.Or(s.checkRunning(), models.Unless(args[0].Int() < 256, "A status is at most 255."))
		}),
		Apply: models.Apply(func(s *state, args models.Args) {
			s.end(!args[0].Present())
			s.publish(cmp.Or(args[0], value.Int(0)))
		}),
	},
	{
		Name: "edit", Help: "the user edits the command line, so that a new command replaces the old", Lane: models.FrontendLane, Weight: 4,
		Check: models.Check(func(s *state, _ models.Args) error { return s.checkCommand() }),
		Apply: models.Apply(func(s *state, _ models.Args) {
			s.Reach(replaced)
			s.reader, s.waiting = reader{}, true
		}),
	},
	{
		Name: "redraw", Help: "the frontend asks for its rows again", Lane: models.FrontendLane, Weight: 5,
		Check: models.Check((*state).checkOpen), Apply: func(models.State, models.Args) {},
	},
	{
		Name: "search", Help: "opens fzfa-ugrep over these files; an Info file or emms/cache has a late NUL, and any other the line \"text\"",
		Params: []models.Param{{Name: "paths", Type: models.Lines, Small: folders[:1], Draw: models.From(folders)}},
		Lane:   models.FrontendLane, Needs: grep.Model.Needs, Weight: 4, Staple: true,
		Check: models.Check(func(s *state, args models.Args) error {
			found, err := grep.Ordinary(args[0].Items())
			return cmp.Or(s.checkClosed(), err, models.Unless(len(found) > 0, "Name an ordinary file too: only its row shows that the search ran."),
				models.Unless(s.cap == 0 || s.cap >= 80, "A cap below 80 could cut these rows. The grep model tests that."))
		}),
		Apply: models.Apply((*state).search),
	},
	{
		Name: "quit", Help: "leaves the picker with C-g", Lane: models.FrontendLane, Weight: 6, Staple: true,
		Check: models.Check((*state).checkOpen), Apply: models.Apply(func(s *state, _ models.Args) { s.Teardown() }),
	},
}

func (s *state) checkClosed() error {
	return models.Unless(s.kind == closed, "A picker is open. Quit it first.")
}

func (s *state) checkOpen(models.Args) error {
	return models.Unless(s.kind != closed, "No picker is open.")
}

func (s *state) checkCommand() error {
	return models.Unless(s.kind == command, "No picker over a command is open.")
}

func (s *state) checkRunning() error {
	return cmp.Or(s.checkCommand(), models.Unless(!s.exited, "The command has ended."))
}

// publish offers what has been read, and tells the driver how many rows and endings fzf-native will then have read.
func (s *state) publish(written value.Value) {
	ended := 0
	if s.exited || s.failed {
		ended = 1
	}
	if s.waiting = s.waiting && len(s.rows)+ended == 0; !s.waiting {
		s.offered = s.rows
	}
	s.Act(written, value.Int(len(s.rows)), value.Int(ended))
}

func (s *state) search(args models.Args) {
	s.Reach(searched)
	found, _ := grep.Ordinary(args[0].Items())
	s.kind, s.offered = ugrep, value.ListOf(found, func(path value.Value) value.Value { return value.Text(path.Text() + ":1:text") }).Items()
	slices.SortFunc(s.offered, func(a, b value.Value) int { return strings.Compare(a.Text(), b.Text()) })
	s.Act(args[0], value.List(found...))
}
