package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"fzfa-trace/models"
)

func TestBuiltinCatalog(t *testing.T) {
	c, diags := NewLibrary(builtin, known).For("")
	if diags != nil {
		t.Fatal(diags.Errs())
	}
	first := c.Contracts[0]
	if c.Contract("FZFA-C01") != first || c.Contract("FZFA-C02") != nil {
		t.Errorf("contracts are not sorted and found by ID: %v", c.Contracts)
	}
	if !slices.Equal(first.Reach, producer.Orderings) || first.Witness.Builtin == nil {
		t.Errorf("FZFA-C01 = %+v", first)
	}
	defect := c.Defects[0]
	if !slices.Equal(c.ContractsOf(defect.CaughtBy), []*Contract{first}) || defect.Witness.Path != "producer/late-answer.trace" {
		t.Errorf("defect = %+v", defect)
	}
	if got := c.Gaps[0].Models; !slices.Equal(got, []*models.Model{message}) {
		t.Errorf("the gap's models = %v, want the only one with its names", got)
	}
}

func TestReferencesResolveAfterTheOverlay(t *testing.T) {
	c := load(t, `
oracle "added" { compare = ["token"] }
oracle "published-state" { compare = ["total"] }`)
	replaced := c.Contract("FZFA-C01").Oracles[0]
	if !slices.Equal(replaced.Compare, []string{"total"}) || c.Defects[0].CaughtBy != replaced {
		t.Errorf("built-in blocks refer to %+v", replaced)
	}
	if len(c.Oracles) != 3 || c.Oracles[1] != replaced {
		t.Errorf("the replacement did not take the old oracle's place: %v", c.Oracles)
	}
}

func TestNearestFileIsLoadedOnce(t *testing.T) {
	dir := userDir(t, `oracle "added" { compare = ["token"] }`)
	library := NewLibrary(builtin, known)
	var catalogs [4]*Catalog
	var group sync.WaitGroup
	for i := range catalogs {
		group.Go(func() {
			catalogs[i], _ = library.For(filepath.Join(dir, strings.Repeat("sub/", i)))
			if ok, err := catalogs[i].Rules(message).Gaps[0].Applies(printing("hi", "worker")); !ok {
				t.Errorf("a shared catalog's gap does not apply: %v", err)
			}
		})
	}
	group.Wait()
	if len(slices.Compact(catalogs[:])) != 1 || len(catalogs[0].Oracles) != 3 {
		t.Errorf("folders under one contracts.hcl got %v", catalogs)
	}
	if alone, _ := library.For(""); len(alone.Oracles) != 2 {
		t.Error("the user's block leaked into the built-in catalog")
	}
	if sources := library.Sources(); len(sources) != 3 || sources[Nearest(dir)[0]] == nil {
		t.Errorf("sources = %q", sources)
	}
}

func TestUserWitness(t *testing.T) {
	for _, test := range []struct {
		path            string
		onDisk, builtin bool
	}{
		{"producer/late-answer.trace", false, true},
		{"producer/late-answer.trace", true, false},
		{"producer/mine.trace", false, false},
	} {
		dir := userDir(t, fmt.Sprintf("contract \"A\" {\ntitle = \"t\"\npromise = \"p\"\nwitness = %q\n}", test.path))
		if test.onDisk {
			if err := os.CopyFS(dir, fstest.MapFS{test.path: {}}); err != nil {
				t.Fatal(err)
			}
		}
		want := filepath.Join(dir, test.path)
		if test.builtin {
			want = test.path
		}
		c, _ := NewLibrary(builtin, known).For(dir)
		if got := c.Contract("A").Witness; got.Path != want || (got.Builtin != nil) != test.builtin {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestByteOrderMarkAndCRLF(t *testing.T) {
	c := load(t, "\ufeffcontract \"A\" {\r\n\ttitle = \"t\"\r\n\tpromise = <<-END\r\n\t\tone\r\n\t\ttwo\r\n\tEND\r\n}")
	if got := c.Contract("A").Promise; got != "one\ntwo" {
		t.Errorf("promise = %q", got)
	}
}

func BenchmarkLoad600Lines(b *testing.B) {
	files := fstest.MapFS{}
	for i := range 24 {
		renamed := strings.NewReplacer("C01", fmt.Sprint("C", i), "published-state", fmt.Sprint("o", i), "stale-callback-publishes", fmt.Sprint("d", i))
		files[fmt.Sprint(i, ".hcl")] = &fstest.MapFile{Data: []byte(renamed.Replace(string(builtin["producer.hcl"].Data)))}
	}
	for b.Loop() {
		if _, diags := NewLibrary(files, known).For(""); diags != nil {
			b.Fatal(diags)
		}
	}
}
