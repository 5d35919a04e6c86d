package report

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"

	"fzfa-trace/interp"
)

// summaryBudget leaves room for the last lines under GitHub's limit of 1 MiB for a job summary.
const summaryBudget = 1_000_000

var statusIcons = map[interp.Status]string{
	interp.Failed: "❌", interrupted: "⏹️", interp.Known: "⚠️", interp.Resolved: "🔹", interp.Skipped: "➖", interp.Passed: "✅",
}

func writeMarkdown(w io.Writer, d *document) error {
	head := fmt.Sprintf("## %s %s\n\n%s\n\n%s\n\n", statusIcons[d.Status], d.Verdict(), d.Summary, prose(d.Tested))
	contracts := contractTable(d.Contracts)
	checks := d.byUrgency()
	sections, cuts := fitSections(checks, summaryBudget-len(head)-len(contracts))
	failed := d.countStatus(interp.Failed)
	rest := strings.Join(sections[failed:], "")
	if rest != "" {
		rest = "### Checks\n\n" + rest
	}
	if cuts != "" {
		head += "**To stay under GitHub's limit of 1 MiB, this summary leaves out " + cuts + ".** `--format html` has everything.\n\n"
	}
	_, err := io.WriteString(w, head+strings.Join(sections[:failed], "")+contracts+rest)
	return err
}

// fitSections returns a section for each check, empty if there is no room, and says what it left out.
// Whatever did not pass is first named, then given its steps; what passed gets the room that is left.
func fitSections(checks []*check, room int) (sections []string, cuts string) {
	sections = make([]string, len(checks))
	fit := func(i int, withSteps bool) bool {
		section := checkSection(checks[i], withSteps)
		growth := len(section) - len(sections[i])
		if growth > room {
			return false
		}
		sections[i], room = section, room-growth
		return true
	}
	pressing := 0
	for pressing < len(checks) && checks[pressing].Status != interp.Passed {
		fit(pressing, false)
		pressing++
	}
	var unnamed, stepless int
	for i := range pressing {
		if sections[i] == "" {
			unnamed++
		} else if !fit(i, true) {
			stepless++
		}
	}
	next := pressing
	for unnamed+stepless == 0 && next < len(checks) && fit(next, true) {
		next++
	}
	var parts []string
	note := func(count int, format string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf(format, Plural(count, "check")))
		}
	}
	note(len(checks)-next, "%s that passed")
	note(stepless, "the steps of %s")
	note(unnamed, "%s that did not pass")
	return sections, strings.Join(parts, ", and ")
}

func contractTable(rows []*standing) string {
	if len(rows) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("### Contracts\n\n| contract | title | status | notes |\n| --- | --- | --- | --- |\n")
	for i, s := range rows {
		if out.Len() > summaryBudget/4 {
			fmt.Fprintf(&out, "\nThere is no room for %s more.\n", Plural(len(rows)-i, "contract"))
			break
		}
		fmt.Fprintf(&out, "| %s | %s | %s %s | %s |\n", prose(s.ID), prose(s.Title), statusIcons[s.Tone()], s.Status, lineBroken(s.Remarks(), prose))
	}
	return out.String() + "\n"
}

func checkSection(c *check, withSteps bool) string {
	var out strings.Builder
	open, word := "", c.Word()
	if c.Status != interp.Passed || c.Shifted() {
		open = " open"
	}
	if c.Shift != "" {
		word += ", " + string(c.Shift)
	}
	fmt.Fprintf(&out, "<details%s><summary>%s <b>%s</b> %s <code>%s</code></summary>\n\n", open, statusIcons[c.Status], word, c.Kind, html.EscapeString(shown(c.Name)))
	var lines []string
	if c.Place != nil {
		lines = append(lines, code(c.Place.String()))
	}
	for _, line := range append([]string{c.Message}, c.Notes...) {
		if line != "" {
			lines = append(lines, prose(line))
		}
	}
	if c.Repeat != "" {
		lines = append(lines, "Repeat with "+code(c.Repeat))
	}
	// After a tag, no text is at the start of a line, where it could open a block.
	fmt.Fprintf(&out, "<span>%s</span>\n\n", strings.Join(lines, "<br>"))
	if withSteps && c.Trace != nil {
		stepTable(&out, c.Trace)
	}
	return out.String() + "</details>\n\n"
}

func stepTable(out *strings.Builder, t *timeline) {
	out.WriteString("| line | step | what changed |\n| ---: | --- | --- |\n")
	var faults []*fault
	for _, m := range t.Steps {
		if m.Idle() {
			continue
		}
		line, step, changed := "", cell(m.Text), lineBroken(m.Changed, cell)
		if m.Place != nil {
			line = fmt.Sprint(m.Place.Line)
		}
		if m.Depth > 0 {
			step = strings.Repeat("↳ ", m.Depth) + step + " during " + string(m.Inside)
		}
		for _, mark := range m.Marks() {
			step += " *" + prose(mark) + "*"
		}
		if m.Failure != nil {
			step, faults = step+" **← differs here**", append(faults, m.Failure)
		}
		if !m.Compared {
			changed = "*not compared*"
		}
		fmt.Fprintf(out, "| %s | %s | %s |\n", line, step, changed)
	}
	for _, f := range faults {
		faultTable(out, f)
	}
	out.WriteString("\n")
}

func faultTable(out *strings.Builder, f *fault) {
	if len(f.Mismatches) > 0 {
		fmt.Fprintf(out, "\n| field | expected | %s |\n| --- | --- | --- |\n", f.Whose())
	}
	for _, m := range f.Mismatches {
		fmt.Fprintf(out, "| %s | %s | %s |\n", cell(m.Path), cell(m.Expected), cell(m.Actual))
	}
	if len(f.Output) > 0 {
		fmt.Fprintf(out, "\n<pre>%s</pre>\n", html.EscapeString(visibleLines(f.Output)))
	}
}

func lineBroken(lines []string, escape func(string) string) string {
	escaped := make([]string, len(lines))
	for i, line := range lines {
		escaped[i] = escape(line)
	}
	return strings.Join(escaped, "<br>")
}

var (
	// inlineMarkup matches what Markdown, its tables, or GitHub's links, mathematics and emoji could act on.
	inlineMarkup = regexp.MustCompile("[\\\\`*_~\\[\\]<>&|$:@#!]|\\.[[:alpha:]]")
	backticks    = regexp.MustCompile("`+")
)

// shown is text as a page shows it: on one line, and not endless.
func shown(text string) string { return visible(Clip(text)) }

// prose escapes text that stands inside a line.
func prose(text string) string { return inlineMarkup.ReplaceAllString(shown(text), `\$0`) }

// code puts text in a code span.
func code(text string) string {
	text = shown(text)
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// cell is code for a table, which splits its rows before it looks for spans.
func cell(text string) string { return strings.ReplaceAll(code(text), "|", `\|`) }
