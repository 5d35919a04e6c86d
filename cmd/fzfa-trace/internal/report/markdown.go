package report

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"

	"fzfa-trace/interp"
)

// summaryBudget leaves room for the last lines under GitHub's limit of 1 MiB for a job summary.
const summaryBudget = 1_000_000

var statusIcons = map[interp.Status]string{
	interp.Failed: "❌", Untested: "🚫", Interrupted: "⏹️", interp.Known: "⚠️", interp.Resolved: "🔹", interp.Skipped: "➖", interp.Passed: "✅",
}

func writeMarkdown(w io.Writer, d *document) error {
	sections := []string{fmt.Sprintf("## %s %s\n\n%s", statusIcons[d.Status], d.Verdict(), paragraph(d.Overview(), prose))}
	sections = append(sections, bullets("Not tested", d.Untested, d, func(o *obstacle) string { return prose(o.Sentence() + ". " + o.Advice) }))
	for i, c := range d.Causes {
		sections = append(sections, checkSection(c.Shortest, i < itemsListed, slices.Concat(c.Sentences(), c.ChangeLines(d.verbose), []string{c.Spread()})...))
	}
	sections = append(sections,
		bullets("Against the base", d.Shifts(), d, func(c *check) string { return "**" + string(c.Shift) + "** " + code(c.Title()) }),
		codeSections(d), contractTable(d.Contracts))
	if d.verbose {
		sections = append(sections, gapTable(d.Gaps), "### Checks\n\n")
		for _, c := range d.byUrgency() {
			if !d.leads(c) {
				sections = append(sections, checkSection(c, false))
			}
		}
	}
	var out strings.Builder
	for i, section := range sections {
		if out.Len()+len(section) > summaryBudget {
			fmt.Fprintf(&out, "**To stay under GitHub's limit of 1 MiB, this summary leaves out its last %s.** `--format html` has everything.\n",
				Plural(len(sections)-i, "section"))
			break
		}
		out.WriteString(section)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// paragraph opens with a tag, after which no text is at the start of a line, where it could open a block.
func paragraph(lines []string, escape func(string) string) string {
	return "<span>" + lineBroken(lines, escape) + "</span>\n\n"
}

func bullets[T any](heading string, all []T, d *document, spell func(T) string) string {
	items, more := all, ""
	if !d.verbose {
		items, more = listed(all, itemsListed)
	}
	if len(items) == 0 {
		return ""
	}
	list := "### " + heading + "\n\n"
	for _, item := range items {
		list += "- <span>" + spell(item) + "</span>\n"
	}
	return list + "\n" + more + "\n\n"
}

func gapTable(gaps []*gapSummary) string {
	if len(gaps) == 0 {
		return ""
	}
	table := "### Known gaps\n\n| gap | contract | status | for a user |\n| --- | --- | --- | --- |\n"
	for _, gap := range gaps {
		table += fmt.Sprintf("| %s | %s | %s %s | %s |\n", prose(gap.Name), prose(gap.Contract), statusIcons[gap.Status], gap.Word(), prose(gap.Harm))
	}
	return table + "\n"
}

func contractTable(rows []*standing) string {
	if len(rows) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("### Contracts\n\n| contract | title | status | notes |\n| --- | --- | --- | --- |\n")
	for _, s := range rows {
		fmt.Fprintf(&out, "| %s | %s | %s %s | %s |\n", prose(s.ID), prose(s.Title), statusIcons[s.Tone()], s.Status, lineBroken(s.Remarks(), prose))
	}
	return out.String() + "\n"
}

func checkSection(c *check, isOpen bool, remarks ...string) string {
	var out strings.Builder
	open, word := "", c.Word()
	if isOpen {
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
	for _, line := range slices.Concat([]string{c.Message}, remarks, c.Notes) {
		if line != "" {
			lines = append(lines, prose(line))
		}
	}
	if c.Repeat != "" {
		lines = append(lines, "Repeat with "+code(c.Repeat))
	}
	out.WriteString(paragraph(lines, func(line string) string { return line }))
	if c.Trace != nil {
		stepTable(&out, c.Trace)
	}
	return out.String() + "</details>\n\n"
}

func stepTable(out *strings.Builder, t *timeline) {
	out.WriteString("| line | step | what happened |\n| ---: | --- | --- |\n")
	var faults []*fault
	for _, m := range t.Rows() {
		step, changed := cell(m.Text), lineBroken(m.Effects(), cell)
		if m.Depth > 0 {
			step = strings.Repeat("↳ ", m.Depth) + step
		}
		if m.Remark() != "" {
			step += " " + prose(m.Remark())
		}
		for _, mark := range m.Marks() {
			step += " *" + prose(mark) + "*"
		}
		if m.Failure != nil {
			step, faults = step+" **← fails here**", append(faults, m.Failure)
		}
		if !m.Compared && m.Failure == nil {
			changed = "*not judged*"
		}
		fmt.Fprintf(out, "| %s | %s | %s |\n", m.Line(), step, changed)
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
		fmt.Fprintf(out, "\n<pre>%s</pre>\n", html.EscapeString(visibleLines(clipped(f.Output))))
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
func prose(text string) string { return inlineMarkup.ReplaceAllString(visible(text), `\$0`) }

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
