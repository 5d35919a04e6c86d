// Package all lists the models.
package all

import (
	"fzfa-trace/models"
	"fzfa-trace/models/chooser"
	"fzfa-trace/models/completion"
	"fzfa-trace/models/grep"
	"fzfa-trace/models/live"
	"fzfa-trace/models/message"
	"fzfa-trace/models/native"
	"fzfa-trace/models/picker"
	"fzfa-trace/models/poller"
	"fzfa-trace/models/producer"
	"fzfa-trace/models/stream"
)

// Models holds every model, in the order that the reference lists them.
var Models = []*models.Model{
	producer.Model,
	completion.Model,
	poller.Model,
	message.Model,
	native.Model,
	picker.Model,
	chooser.Model,
	grep.Model,
	live.Model,
	stream.Model,
}

// Named returns the model with the given name, or nil.
func Named(name string) *models.Model {
	for _, model := range Models {
		if model.Name == name {
			return model
		}
	}
	return nil
}

// Names lists the models' names.
func Names() []string {
	names := make([]string, len(Models))
	for i, model := range Models {
		names[i] = model.Name
	}
	return names
}
