package mutate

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
