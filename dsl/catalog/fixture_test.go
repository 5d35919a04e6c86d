package catalog

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

var (
	producer = &models.Model{
		Name: "producer",
		New:  func(*models.World) models.State { return nil },
		Verbs: []*models.Verb{
			{Name: "fetch", Params: []models.Param{{Name: "query", Type: models.Text}}},
			{Name: "run", Params: []models.Param{{Name: "n", Type: models.Number, Optional: true}}},
			models.Settle,
		},
		Fields:    []models.Field{{Name: "snapshot"}, {Name: "total"}, {Name: "filtered"}, {Name: "last-result"}, {Name: "token"}},
		Orderings: []models.Ordering{"current-delivery", "stale-delivery"},
		Events: []*models.Event{
			{Name: "ask", Params: []string{"source", "request"}},
			{Name: "answer", Params: []string{"source", "request", "list"}},
			{Name: "draw", Params: []string{"list"}},
		},
	}
	message = &models.Model{
		Name: "message",
		New:  func(*models.World) models.State { return nil },
		Verbs: []*models.Verb{
			{Name: "minibuffer", Params: []models.Param{{Name: "state", Words: []string{"owned", "none"}}}},
			{Name: "print", Params: []models.Param{
				{Name: "text", Type: models.Text}, {Name: "from", Words: []string{"owner", "worker", "other"}},
			}},
		},
		Fields: []models.Field{{Name: "events"}, {Name: "minibuffer", Fact: true}},
	}
	known = []*models.Model{producer, message}

	builtin = fstest.MapFS{
		"producer/late-answer.trace": {Data: []byte(`trace "late"`)},
		"producer.hcl": {Data: []byte(`
contract "FZFA-C01" {
  title    = "Only the newest producer callback may publish"
  promise  = "Once a new fetch starts, an older callback changes nothing."
  witness  = "producer/late-answer.trace"
  oracles  = [oracle.published-state]
  reach    = ["current-delivery", "stale-delivery"] # what the generator must reach
  nearby   = ["equal queries", "duplicate candidates"]
  evidence = ["fzfa-source-fetch-stale-callback-discarded"]
  open     = []
}

oracle "published-state" {
  model   = "producer"
  compare = ["snapshot", "total", "filtered", "last-result", "token"]
  assert {
    condition = actual.total == length(actual.snapshot)
    message   = "total must count the snapshot"
  }
}

defect "stale-callback-publishes" {
  inject    = "fzfa-trace-defect-stale-publish"
  caught_by = oracle.published-state
}`)},
		"message.hcl": {Data: []byte(`
contract "FZFA-C10" {
  title   = "Messages"
  promise = "A message is shown once."
  oracles = [oracle.events]
}

oracle "events" { compare = ["events"] }

oracle "token" {
  compare = ["token"]
  pin     = true
}

known_gap "worker-buffer-message" {
  contract = contract.FZFA-C10
  when     = step.from == "worker" && model.minibuffer == "owned"
  accept   = { events = [{ kind = "log", text = step.text, echo = true, buffer = "worker" }] }
}`)},
	}
)

// userDir returns a new folder whose contracts.hcl holds source.
func userDir(t testing.TB, source string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, UserFile), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func load(t testing.TB, source string) *Catalog {
	t.Helper()
	c, diags := NewLibrary(builtin, known).For(userDir(t, source))
	if diags.HasErrors() {
		t.Fatal(diags.Errs())
	}
	return c
}

func printing(text, from string) *Scope {
	return &Scope{
		Verb:     message.Verb("print"),
		Args:     models.Args{value.Text(text), value.Word(from)},
		Expected: []value.Value{value.List(), value.Word("owned")},
	}
}

func fetched(snapshot value.Value, total int) *Scope {
	state := []value.Value{snapshot, value.Int(total), value.Int(0), value.List(), value.None}
	return &Scope{Verb: producer.Verb("fetch"), Args: models.Args{value.Text("a")}, Expected: state, Actual: state}
}
