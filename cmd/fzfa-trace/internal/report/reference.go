package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"fzfa-trace/models"
)

// Reference writes the declarations of models as Markdown that also reads well in a terminal.
func Reference(w io.Writer, chosen []*models.Model) error {
	var page strings.Builder
	common := models.WithCommonFields()
	for _, model := range chosen {
		fmt.Fprintf(&page, "## %s\n\n%s\n\n", model.Name, model.Help)
		if model.OptIn {
			page.WriteString("It is slow, so `fuzz` runs it only if `--model` names it.\n\n")
		}
		var verbs []string
		for _, verb := range model.Verbs {
			verbs = append(verbs, verbEntry(verb))
		}
		own := model.Fields[len(common):]
		referenceSection(&page, "### Verbs", verbs)
		referenceSection(&page, "### Fields, for `expect` and oracles", fieldEntries(own, false))
		referenceSection(&page, "### Facts, only for conditions, as `model.NAME`", fieldEntries(own, true))
		referenceSection(&page, "### Seams, for `during` and `fail`", codeList(model.Seams))
		referenceSection(&page, "### Events, for rules and monitors", eventEntries(model.Events))
		referenceSection(&page, "### Orderings, for a contract's `reach`", codeList(slices.Sorted(slices.Values(model.Orderings))))
	}
	referenceSection(&page, "## Fields of every model", fieldEntries(common, false))
	_, err := io.WriteString(w, strings.TrimSuffix(page.String(), "\n"))
	return err
}

func referenceSection(page *strings.Builder, heading string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(page, "%s\n\n%s\n\n", heading, strings.Join(lines, "\n"))
	}
}

var typeNames = map[models.Type]string{
	models.Choice:     "one of the words",
	models.Text:       "a string",
	models.Number:     "an integer from 1 to 1,000,000,000",
	models.Name:       "a word",
	models.Label:      "a label",
	models.Candidates: "a list of strings, which may have properties",
	models.Lines:      "a list of strings",
	models.Scalar:     "an integer, a word or a string",
}

func verbEntry(verb *models.Verb) string {
	entry := fmt.Sprintf("- `%s`: %s.", verb.Usage(), strings.TrimSuffix(verb.Help, "."))
	if verb.Outermost {
		entry += " Not inside `during`."
	}
	for _, param := range verb.Params {
		entry += fmt.Sprintf("\n  - `%s`: %s", param.Name, typeNames[param.Type])
		if param.Type != models.Choice && len(param.Words) > 0 {
			entry += ", or `" + strings.Join(param.Words, "` or `") + "`"
		}
	}
	return entry
}

func eventEntries(events []*models.Event) []string {
	var entries []string
	for _, event := range events {
		entries = append(entries, strings.TrimSuffix(fmt.Sprintf("- `%s(%s)`: %s", event.Name, strings.Join(event.Params, ", "), event.Help), ": "))
	}
	return entries
}

func fieldEntries(fields []models.Field, facts bool) []string {
	var entries []string
	for _, field := range fields {
		switch {
		case field.Fact != facts:
		case field.Private:
			entries = append(entries, fmt.Sprintf("- `%s` (private): %s", field.Name, field.Help))
		default:
			entries = append(entries, fmt.Sprintf("- `%s`: %s", field.Name, field.Help))
		}
	}
	return entries
}

// codeList fills lines with names.
func codeList[S ~string](names []S) []string {
	const width = 100
	var lines []string
	for i, name := range names {
		word := "`" + string(name) + "`"
		if i < len(names)-1 {
			word += ","
		}
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
