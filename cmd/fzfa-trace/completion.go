package main

import (
	"strings"

	"github.com/alecthomas/kong"
	kongcompletion "github.com/jotaen/kong-completion"
	"github.com/posener/complete"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of: ${enum}."`
}

// Help is called by kong.
func (c *completionCommand) Help() string {
	return `Add a line to your shell's start-up file:

  bash, zsh:  eval "$(fzfa-trace completion bash)"    (or zsh)
  fish:       fzfa-trace completion fish | source`
}

func (c *completionCommand) Run(ctx *kong.Context) error {
	return (&kongcompletion.Completion{Shell: c.Shell, Code: true}).Run(ctx)
}

// completeLine answers a shell that asks for completions, and reports whether one did.
func completeLine(parser *kong.Kong) bool {
	root, err := kongcompletion.Command(parser)
	parser.FatalIfErrorf(err)
	predictValues(root, parser.Model.Node)
	return complete.New(parser.Model.Name, root).Complete()
}

// predictValues goes by the names and placeholders in the help, so a new flag needs no more than those.
func predictValues(command complete.Command, node *kong.Node) {
	files := complete.PredictFiles("*")
	predictors := map[string]complete.Predictor{
		"model": complete.PredictFunc(predictModels), "dir": complete.PredictDirs("*"), "path": files, "file": files,
	}
	for _, flag := range node.Flags {
		for _, name := range []string{flag.Name, strings.ToLower(flag.PlaceHolder)} {
			if predictor := predictors[name]; predictor != nil && !flag.IsBool() {
				command.GlobalFlags["--"+flag.Name] = predictor
			}
		}
	}
	for i, arg := range node.Positional {
		if predictor := predictors[arg.Name]; predictor != nil {
			command.Args.(*kongcompletion.PositionalPredictor).Predictors[i] = predictor
		}
	}
	for _, child := range node.Children {
		if sub, ok := command.Sub[child.Name]; ok {
			predictValues(sub, child)
		}
	}
}

// predictModels completes the last name of a list with commas.
func predictModels(args complete.Args) []string {
	h, err := loadHome()
	if err != nil {
		return nil
	}
	before, names := args.Last[:strings.LastIndex(args.Last, ",")+1], h.ModelNames()
	for i, name := range names {
		names[i] = before + name
	}
	return names
}
