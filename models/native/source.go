package native

import (
	"fzfa-trace/models"
	"fzfa-trace/models/value"
)

// Uncommitted is a source's committed generation before it has one.
const Uncommitted = -1

// Source is the contract of one source whose candidates come from a command.
type Source struct {
	// Index is its position among the sources.
	Index value.Value
	// Handle is nil while no command runs.
	Handle          *Handle
	Command         value.Value
	Committed       int
	Total, Filtered int
	// Refresh redraws the frontend.
	Refresh func()

	backend *Backend
	claim   *claim
	// seen is the generation of the last status.
	seen      int
	debouncer models.Debouncer
	// life goes up with each restart and stop, so that a spawn can tell that it was overtaken.
	life int
}

// NewSource returns a source that runs nothing yet.
func (b *Backend) NewSource(index int, refresh func()) *Source {
	return &Source{Index: value.Int(index), backend: b, Refresh: refresh, Committed: Uncommitted}
}

// Downgraded reports whether the source can no longer ask its handle anything.
func (s *Source) Downgraded() bool { return s.backend.Downgraded }

// Start runs command in a source that has no handle, and reports whether that returned.
func (s *Source) Start(command value.Value) bool {
	s.Command = command
	b, life := s.backend, s.life
	if b.Bridge(); !b.world.Call(models.SpawnSeam) {
		return false
	}
	b.spawned = command
	if handle := b.newHandle(s.Index, command, s.life != life); s.life == life {
		s.Handle = handle
	} else {
		b.world.Reach(overtakenSpawn)
		b.world.Unsure = true
		b.overtaken.Add(b.world, value.Int(handle.Number))
		b.stop(handle)
	}
	return true
}

// Restart replaces the running command. An empty one, or the word none, leaves the source without a handle.
func (s *Source) Restart(command value.Value) {
	if s.Handle != nil {
		s.backend.world.Reach(replacedHandle)
	}
	s.release()
	s.Command, s.Committed, s.Total, s.Filtered = command, Uncommitted, 0, 0
	s.debouncer.Restarted(s.backend.world)
	if command.Text() == "" || command.Is("none") || s.Start(command) {
		s.Refresh()
	}
}

// RestartSoon restarts once typing has paused, and not too soon after the last restart.
func (s *Source) RestartSoon(command value.Value) {
	s.debouncer.Soon(s.backend.world, func() { s.Restart(command) })
}

// Stop ends the command and whatever was waiting.
func (s *Source) Stop() {
	s.debouncer.Cancel(s.backend.world)
	s.release()
}

func (s *Source) release() {
	s.life++
	s.backend.stop(s.Handle)
	s.Handle, s.claim = nil, nil
}
