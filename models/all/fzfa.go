package all

import (
	"io/fs"

	"fzfa-trace/models"
	"fzfa-trace/traces"
)

// Fzfa describes the package that the built-in models test.
func Fzfa() models.Package {
	drivers, _ := fs.Sub(traces.Lisp, "lisp") // It fails only on a malformed name.
	return models.Package{
		Feature: "fzfa", Main: "fzfa.el", Pattern: "fzfa*.el",
		Prefixes: []string{"fzf"},
		Shared:   []string{"vertico-mode", "icomplete-mode", "ivy-mode"},
		// The models assume these, so a changed default is no failure. A virtual millisecond is 1/1024 s.
		Pinned: map[string]string{
			"fzfa-project-backend":        "nil",
			"fzfa-max-candidates":         "100",
			"fzfa-case-mode":              "smart",
			"fzfa-fuzzy":                  "t",
			"fzfa-highlight":              "200",
			"fzfa-max-line-length":        "256",
			"fzfa-separator":              "?#",
			"fzfa-input-throttle":         "0.1953125",  // 200 ms
			"fzfa-shell-command-debounce": "0.1953125",  // 200 ms
			"fzfa-shell-command-throttle": "0.48828125", // 500 ms
			"vertico-mode":                "nil",
			"icomplete-mode":              "nil",
			"ivy-mode":                    "nil",
		},
		Drivers: []models.DriverFolder{{Path: "builtin:lisp", FS: drivers, Early: true}},
		Setup:   "fzfa-trace-backend-install", LiveSetup: "fzfa-trace-live-scorer-install",
		Native: "fzf-native",
	}
}
