package interp_test

import (
	"context"
	"strings"
	"testing"

	"fzfa-trace/interp"
	"fzfa-trace/interp/emacs/emacstest"
	"fzfa-trace/interp/suite"
	"fzfa-trace/models/value"
)

// twoFaced is one subject in scripted surroundings and another in a terminal.
type twoFaced struct {
	mimic
	live mimic
}

func (s twoFaced) Replay(ctx context.Context, plans []*interp.Plan, setup interp.Setup) ([]interp.Observation, error) {
	if setup.Live {
		return s.live.Replay(ctx, plans, setup)
	}
	return s.mimic.Replay(ctx, plans, setup)
}

func TestOnlyAQualificationFailsOnALawfulDisagreement(t *testing.T) {
	// The known gap empty-prompt-command allows either value.
	subject := twoFaced{live: mimic{frame: 2, instead: map[string]value.Value{"prompt-command": value.True}}}
	for mode, want := range map[interp.LiveMode]string{interp.LiveToo: "", interp.LiveAlike: "prompt-command is true there, and false in scripted"} {
		runner := interp.Runner{Catalog: suite.BuiltIn(), Subject: subject, Live: mode}
		result := emacstest.Run(t, runner, "trace \"t\"\nmodel chooser\nsource \"files\" [\"alpha\"]\ncall\nquit\n")[0]
		if failure := result.Failure; !result.WentLive || (failure == nil) != (want == "") || failure != nil && !strings.Contains(failure.Crash.Text, want) {
			t.Errorf("in mode %d, live is %t and the failure %+v", mode, result.WentLive, failure)
		}
	}
}
