package native

import (
	"slices"

	"fzfa-trace/models"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/value"
)

// finish gives the newest request a final result, with its counts if counted.
func (b *Backend) finish(h *Handle, counted bool) {
	r := h.request
	if r.state == "failed" {
		b.world.Reach(retriedFailure)
	}
	b.world.Work += len(h.pool)
	matches := completion.Matching(value.List(slices.Clip(h.pool)...), r.query).Items()
	r.state, r.grown, r.early, r.found, r.total = "complete", false, false, value.Int(len(matches)), value.Int(len(h.pool))
	if !counted {
		r.found, r.total = value.Value{}, value.Value{}
	}
	if limit := r.settings[limitSetting].Int(); limit > 0 && limit < len(matches) {
		matches = slices.Clone(matches[:limit])
	}
	r.matches = value.List(matches...)
	h.Generation++
	b.world.Record(matchEvent, h.source, r.matches, models.OrNone(r.found), models.OrNone(r.total))
}

// complete finishes the newest request as the real matcher does: before any output, its result is not final.
func (b *Backend) complete(h *Handle) {
	b.finish(h, true)
	h.request.early = h.silent()
}

func (b *Backend) noticeExit(h *Handle) {
	h.exitSeen = true
	h.Generation++
	b.world.Record(outputEvent, h.source, value.Int(len(h.pool)))
}

func (h *Handle) inFlight() bool {
	r := h.request
	return r != nil && (r.state == "queued" || r.state == "running" || r.grown)
}

// silent reports whether the command runs and has written nothing.
func (h *Handle) silent() bool { return len(h.pool) == 0 && !h.exit.Present() }

func (h *Handle) exitUnseen() bool { return h.exit.Present() && !h.exitSeen }
