package lsp

import (
	"context"
	"errors"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// phase is how far the protocol's life cycle has come.
type phase int

const (
	uninitialized phase = iota
	running
	shutDown
)

// The methods that the server has.
var (
	requests = []string{
		protocol.MethodInitialize, protocol.MethodShutdown, protocol.MethodTextDocumentCompletion,
		protocol.MethodTextDocumentHover, protocol.MethodTextDocumentDefinition, protocol.MethodTextDocumentFormatting,
	}
	notifications = []string{
		protocol.MethodTextDocumentDidOpen, protocol.MethodTextDocumentDidChange, protocol.MethodTextDocumentDidClose,
		protocol.MethodCancelRequest,
	}
)

func (s *server) handler() jsonrpc2.Handler {
	dispatch := protocol.CancelHandler(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		// jsonrpc2 recycles ctx on return. A child that could be cancelled by it would go on watching it, and panic.
		ctx = context.WithoutCancel(ctx)
		if !request.IsCall() {
			// An error for a notification would end the connection.
			if err := s.notified(ctx, request, dispatch); err != nil {
				_ = s.client.LogMessage(ctx, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: request.Method() + " was dropped: " + err.Error()})
			}
			return nil, nil
		}
		if err := s.refusal(request.Method()); err != nil {
			return nil, err
		}
		result, err := dispatch(ctx, request)
		if errors.Is(err, jsonrpc2.ErrParse) {
			// The message was JSON, or it would not have come this far.
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidParams, "the params do not fit the method")
		}
		return result, err
	}
}

func (s *server) notified(ctx context.Context, request *jsonrpc2.Request, dispatch jsonrpc2.Handler) (err error) {
	switch method := request.Method(); {
	case method == protocol.MethodExit && s.phase == shutDown:
		s.exit(nil)
	case method == protocol.MethodExit:
		s.exit(ErrNoShutdown)
	case s.phase == running && slices.Contains(notifications, method):
		_, err = dispatch(ctx, request)
	}
	return err
}

// refusal returns the error for a request that cannot be made now, or nil.
func (s *server) refusal(method string) error {
	switch initialize := method == protocol.MethodInitialize; {
	case s.phase == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case s.phase == uninitialized && !initialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.phase == running && initialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case !slices.Contains(requests, method):
		return jsonrpc2.ErrMethodNotFound
	}
	return nil
}

func (s *server) Shutdown(context.Context) error {
	s.phase = shutDown
	for _, c := range s.open {
		c.stop()
	}
	return nil
}
