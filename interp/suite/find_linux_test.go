package suite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// These names cannot be made on every system.

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

const (
	aTrace    = "trace \"t\"\nmodel producer\ncontract MINE\nstop\n"
	aContract = "contract \"MINE\" {\n title = \"t\"\n promise = \"p\"\n}\n"
)

func TestNamesThatAreNotUTF8(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/caf\xe9/contracts.hcl", aContract)
	write(t, dir+"/caf\xe9/\xff/\xe9.trace", aTrace)
	if found, err := NewLoader().Load([]string{dir}); err != nil || len(found.Jobs) != 1 {
		t.Fatalf("got %+v, %v", found, err)
	}
	write(t, dir+"/caf\xe9/r\xe8gles.hcl", aContract+"# more")
	if _, err := NewLoader().Load([]string{dir}); err == nil {
		t.Error("a misnamed catalog was passed over")
	}
}

func TestCatalogWithACapital(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/Contracts.hcl", aContract)
	write(t, dir+"/traces/a.trace", aTrace)
	if diags := NewLoader().Check(dir+"/traces/a.trace", nil).Diagnostics; diags[len(diags)-1].Summary != "Misnamed catalog" {
		t.Error(diags.Errs())
	}
}

func TestMisnamedFilesAreKnownHoweverTheyWereSaved(t *testing.T) {
	for form, save := range map[string]func(string) string{
		"CR":      strings.NewReplacer("\n", "\r").Replace,
		"BOM":     func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"Latin-1": func(text string) string { return "# caf\xe9\n" + text },
		"UTF-16":  func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" },
	} {
		for name, text := range map[string]string{"b.traces": aTrace, "contract.hcl": aContract} {
			dir := t.TempDir()
			write(t, dir+"/a.trace", "trace \"t\"\nmodel producer\nstop\n")
			write(t, dir+"/"+name, save("# A comment.\n"+text))
			if _, err := NewLoader().Load([]string{dir}); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s as %s: got %v", name, form, err)
			}
		}
	}
}
