package interp

import "strings"

// Seams names the subject's functions that the models drive, directly or through one another.
var Seams = []string{
	"fzfa-make-source", "fzfa--source-fetch", "fzfa--multi-candidates-fetch",
	"fzfa-source--restart", "fzfa-source--debounce-restart", "fzfa-source--stop",
	"fzfa--read", "fzfa--tag",
	"fzfa--make-poll-fn", "fzfa--multi-poll-bumps", "fzfa--multi-poll-commit", "fzfa--poll-generation",
	"fzfa--source-async-out", "fzfa--source-submit", "fzfa--source-clear-request", "fzfa--source-request-owned-p",
	"fzfa--source-materialize-session-output", "fzfa--source-terminal-request-output", "fzfa--async-note-producer-failure",
	"fzfa--bridge-defcustoms", "fzfa--print", "fzfa--minibuffer-owner-p",
}

// Probed lists the functions, besides the models' needs, that a Subject must know whether it lacks.
var Probed = append([]string{"fzfa--sessions-push"}, Seams...)

// missingSeam returns the seam whose absence caused a failure, if that is what did.
// Which seams a step reaches through others differs between versions, so no model can declare that.
func (b *Replayer) missingSeam(failure *Failure) []string {
	if failure == nil || failure.Crash == nil {
		return nil
	}
	name, isVoid := strings.CutPrefix(failure.Crash.Text, "(void-function ")
	if !isVoid || failure.Crash.Kind != LispError {
		return nil
	}
	return b.Lacks([]string{strings.TrimSuffix(name, ")")})
}
