package native

import (
	"math/rand/v2"
	"slices"
	"strings"

	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// The settings up to lastMatching decide what a request matches. The next two only decide how it looks.
const (
	limitSetting = iota
	caseSetting
	fuzzySetting
	filterLengthSetting
	filterLogicSetting
	highlightSetting
	highlighterSetting
	lineLengthSetting
	settingCount
	lastMatching = filterLogicSetting
)

// Settings holds the user's options.
type Settings [settingCount]value.Value

// setting is one option with the values that a trace can give it, the default first.
type setting struct {
	name    string
	choices []value.Value
}

func words(names ...string) []value.Value { return value.ListOf(names, value.Word).Items() }

var options = [settingCount]setting{
	limitSetting:        {"limit", []value.Value{value.Int(100), value.Int(1), value.Int(2), value.None}},
	caseSetting:         {"case", words("smart", "ignore", "respect")},
	fuzzySetting:        {"fuzzy", words("true", "false")},
	filterLengthSetting: {"filter-length", []value.Value{value.None, value.Int(2)}},
	filterLogicSetting:  {"filter-logic", words("or", "and")},
	highlightSetting:    {"highlight", []value.Value{value.Int(200), value.Int(5), value.None}},
	highlighterSetting:  {"highlighter", words("plain", "fancy")},
	lineLengthSetting:   {"line-length", []value.Value{value.Int(256), value.Int(80), value.None}},
}

var defaults, optionNames = func() (settings Settings, names []string) {
	for i, option := range options {
		settings[i], names = option.choices[0], append(names, option.name)
	}
	return settings, names
}()

func (s *Settings) bridged() value.Value {
	return value.Record(
		value.Entry("case", s[caseSetting]), value.Entry("fuzzy", s[fuzzySetting]),
		value.Entry("highlight", s[highlightSetting]), value.Entry("line-length", s[lineLengthSetting]),
	)
}

func (s *Settings) look() value.Value { return value.List(s[highlightSetting], s[highlighterSetting]) }

func (s *Settings) matchesLike(other *Settings) bool {
	return slices.EqualFunc(s[:lastMatching+1], other[:lastMatching+1], value.Value.Equal)
}

func (s *Settings) looksLike(other *Settings) bool {
	return s[highlightSetting].Equal(other[highlightSetting]) && s[highlighterSetting].Equal(other[highlighterSetting])
}

// Set is the verb that changes an option.
var Set = &models.Verb{
	Name: "set", Help: "changes one of the user's options: " + optionsHelp(),
	Params: []models.Param{
		{Name: "option", Words: optionNames, Small: words("case", "highlight")},
		{
			Name: "value", Type: models.Scalar, Small: words("ignore", "none"),
			Draw: func(_ models.State, random *rand.Rand) value.Value {
				return models.Pick(random, models.Pick(random, options[:]).choices)
			},
		},
	},
	// A value fits the option that was drawn about one time in five.
	Lane: models.FrontendLane, Outermost: true, Weight: 40,
	Check: models.Check(func(host Host, args models.Args) error {
		at := slices.Index(optionNames, args[0].Text())
		numeric := slices.ContainsFunc(options[at].choices, func(v value.Value) bool { return v.Int() > 0 })
		switch {
		case at == limitSetting && host.LimitFixed():
			return models.Refusal("A picker reads its limit when it opens. Set it before that.")
		case !slices.ContainsFunc(options[at].choices, args[1].Equal) && (!numeric || args[1].Int() < 1):
			return models.Refusal("That is not a value of this option. The doc command lists them.")
		default:
			return models.Unless(!host.Native().Settings[at].Equal(args[1]), "The option has that value already.")
		}
	}),
	Apply: models.Apply(func(host Host, args models.Args) {
		host.Native().Settings[slices.Index(optionNames, args[0].Text())] = args[1]
	}),
}

func optionsHelp() string {
	var parts []string
	for _, option := range options {
		var forms []string
		for _, choice := range option.choices {
			if choice.Kind() == value.IntKind {
				choice = value.Word("N")
			}
			forms = append(forms, choice.Text())
		}
		parts = append(parts, option.name+" "+strings.Join(slices.Compact(forms), "|"))
	}
	return strings.Join(parts, ", ")
}
