package report

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// headline says in one line what a failure breaks.
func headline(result *interp.Result) string {
	failure := result.Failure
	var line string
	switch oracles := failure.Oracles(); {
	case failure.Crash != nil:
		line = "the subject " + string(failure.Crash.Kind)
	case len(oracles) == 0 && failure.InModel:
		line = "this expect does not hold for the model"
	case len(oracles) == 0 && failure.Gap == nil:
		line = "this expect does not hold for the subject"
	default:
		var clauses, broken []string
		for _, contract := range failure.Contracts(result.Catalog, result.Trace) {
			broken = append(broken, contract.ID+" ("+contract.Title+")")
		}
		if len(broken) > 0 {
			clauses = append(clauses, "breaks "+strings.Join(broken, " and "))
		}
		if len(oracles) > 0 {
			clauses = append(clauses, "rejected by "+oracleNames(oracles))
		}
		line = strings.Join(clauses, ", ")
	}
	if failure.Gap != nil {
		line += ": the known gap " + failure.Gap.Name
	}
	if failure.Step == nil {
		line = phaseWords[result.Frames[failure.Frame].Phase] + line
	}
	return diag.Harmless(line)
}

var phaseWords = map[interp.Phase]string{interp.Settle: "as all goes quiet, ", interp.Teardown: "at teardown, "}

func oracleNames(oracles []*catalog.Oracle) string {
	names := make([]string, len(oracles))
	for i, oracle := range oracles {
		names[i] = oracle.Name
	}
	if len(names) == 1 {
		return "oracle " + names[0]
	}
	return "oracles " + strings.Join(names, ", ")
}

// repeatLine is the shell command that replays one result.
func (r *Report) repeatLine(result *interp.Result, flags ...string) string {
	// Only a qualification compares the two surroundings.
	if f := result.Failure; f != nil && f.Crash != nil && f.Crash.Kind == interp.Disagreed {
		words := slices.DeleteFunc(slices.Clone(r.Repeat[2:]), func(word string) bool { return word == "--live" })
		return shellescape.QuoteCommand(slices.Concat([]string{r.Repeat[0], "qualify", "--model", result.Trace.Model.Name}, words))
	}
	return shellescape.QuoteCommand(slices.Concat(r.Repeat, flags, []string{Selector(result.Trace)}))
}

// updateLine is the shell command that retires some gaps.
func (r *Report) updateLine(gaps []string) string {
	words := slices.Concat([]string{"fzfa-trace", "run", "--update"}, r.Repeat[min(2, len(r.Repeat)):])
	onlyLive := func(gap *catalog.Gap) bool {
		return slices.Contains(gaps, gap.Name) && !slices.ContainsFunc(gap.Models, func(m *models.Model) bool { return !m.OptIn })
	}
	if !slices.Contains(words, "--live") && slices.ContainsFunc(r.Catalog.Gaps, onlyLive) {
		words = append(words, "--live")
	}
	return shellescape.QuoteCommand(words)
}

// oneLine joins the lines of a text from the catalog.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Mismatch is one place at which two values differ.
type Mismatch struct {
	// Path leads there from the field, such as events[0].echo.
	Path             string
	Expected, Actual string
}

// Values short enough are shown whole. Longer ones are compared part by part, up to a point.
const (
	shortValue    = 72
	longestValue  = 400
	maxMismatches = 12
)

// Mismatches says where differences lie, field by field.
func Mismatches(differences []interp.Difference) []Mismatch {
	var all []Mismatch
	for _, difference := range differences {
		found := compare(nil, difference.Field, difference.Expected, difference.Actual)
		if len(found) > maxMismatches {
			rest := fmt.Sprintf("(%d more differences)", len(found)-maxMismatches)
			found = append(found[:maxMismatches], Mismatch{difference.Field + "[...]", rest, rest})
		}
		all = append(all, found...)
	}
	return all
}

func compare(found []Mismatch, path string, expected, actual value.Value) []Mismatch {
	if expected.Equal(actual) {
		return found
	}
	want, got := expected.String(), actual.String()
	isLong := len(want) > shortValue || len(got) > shortValue
	switch kind := expected.Kind(); {
	case kind != actual.Kind():
	case kind == value.ListKind && (isLong || strings.HasPrefix(want, "[{") && strings.HasPrefix(got, "[{")):
		if expected.Len() != actual.Len() {
			found = append(found, Mismatch{path + " (length)", fmt.Sprint(expected.Len()), fmt.Sprint(actual.Len())})
		}
		for i := range max(expected.Len(), actual.Len()) {
			found = compare(found, fmt.Sprintf("%s[%d]", path, i), item(expected, i), item(actual, i))
		}
		return found
	case kind == value.RecordKind && expected.Get("kind").Equal(actual.Get("kind")):
		for _, field := range expected.Fields() {
			found = compare(found, path+"."+field.Key, field.Value, actual.Get(field.Key))
		}
		for _, field := range actual.Fields() {
			if !expected.Get(field.Key).Present() {
				found = compare(found, path+"."+field.Key, value.Value{}, field.Value)
			}
		}
		return found
	}
	return append(found, Mismatch{path, Clip(want), Clip(got)})
}

func item(list value.Value, i int) value.Value {
	if i >= list.Len() {
		return value.Value{}
	}
	return list.Items()[i]
}

// Clip shortens the spelling of a very long value.
func Clip(text string) string {
	if clipped := fmt.Sprintf("%.*s", longestValue, text); len(clipped) < len(text) {
		return clipped + "..."
	}
	return text
}

var numbers = message.NewPrinter(language.English)

// Plural writes a count with its noun.
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return numbers.Sprintf("%d %s", count, noun)
}
