package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"fzfa-trace/interp"
)

var writers = map[string]func(io.Writer, *document) error{
	"text": writeText, "json": writeJSON, "junit": writeJUnit, "github": writeGitHub, "markdown": writeMarkdown, "html": writeHTML,
}

// Write writes the report in a format, and returns the command's status.
// Verbose adds every check to text, Markdown and annotations; the other formats always have them.
func Write(w io.Writer, r *Report, format string, verbose bool) (interp.Status, error) {
	write, known := writers[format]
	if !known {
		return "", fmt.Errorf("unknown format %q", format)
	}
	d := newDocument(r, verbose || format == "json" || format == "html")
	d.verbose = verbose
	return d.Status, write(w, d)
}

func writeJSON(w io.Writer, d *document) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(d)
}

// visible puts text on one line, spelling control characters and raw bytes as a trace would.
func visible(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if strconv.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			out.WriteString(text[:size])
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}

// visibleLines makes each line visible, and joins them.
func visibleLines(lines []string) string {
	shown := make([]string, len(lines))
	for i, line := range lines {
		shown[i] = visible(line)
	}
	return strings.Join(shown, "\n")
}
