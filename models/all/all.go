// Package all lists the models that are written in Go.
package all

import (
	"fzfa-trace/models"
	"fzfa-trace/models/chooser"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/grep"
	"fzfa-trace/models/live"
	"fzfa-trace/models/native"
	"fzfa-trace/models/picker"
	"fzfa-trace/models/poller"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/stream"
)

// Models holds them, in the order that the reference lists them.
var Models = []*models.Model{
	producer.Model,
	completion.Model,
	poller.Model,
	native.Model,
	picker.Model,
	chooser.Model,
	grep.Model,
	live.Model,
	stream.Model,
}
