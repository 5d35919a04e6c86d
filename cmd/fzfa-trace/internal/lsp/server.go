// Package lsp is the language server for .trace files. It runs the models, and never Emacs.
//
// Edits are taken in the order that they arrive, and each makes a new, immutable document.
// A checker for each open file publishes the diagnostics of its newest text. Requests work on
// the document as it was when they arrived, and wait neither for a checker nor for each other.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const serverName = "fzfa-trace"

// ErrNoShutdown is the error for an editor that says exit without shutdown.
var ErrNoShutdown = errors.New("the editor sent exit without shutdown")

// server's fields belong to the goroutine that reads the connection.
type server struct {
	protocol.UnimplementedServer
	client   protocol.Client
	catalogs *catalogs
	open     map[uri.URI]*checker
	markup   protocol.MarkupKind
	shutDown bool
	// serving lasts until exit is called.
	serving context.Context
	exit    context.CancelCauseFunc
}

// Serve talks to one editor until it says exit, the stream ends or ctx is done.
func Serve(ctx context.Context, stream io.ReadWriteCloser) error {
	ctx, exit := context.WithCancelCause(ctx)
	defer exit(nil)
	// protocol.NewServer would handle each message in its own goroutine, so that an edit could overtake another.
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(stream), jsonrpc2.WithCodec(codec{}))
	s := &server{
		client: protocol.ClientDispatcher(conn), catalogs: &catalogs{byPath: map[string]stampedLoader{}},
		open:   map[uri.URI]*checker{},
		markup: protocol.MarkupKindPlainText, serving: ctx, exit: exit,
	}
	conn.Go(ctx, s.handler())
	select {
	case <-conn.Done():
	case <-ctx.Done():
	}
	if cause := context.Cause(ctx); errors.Is(cause, ErrNoShutdown) {
		return cause
	}
	return conn.Err()
}

func (s *server) handler() jsonrpc2.Handler {
	handle := protocol.CancelHandler(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler))
	return func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		isCall := request.IsCall()
		// jsonrpc2 recycles ctx on return. A child that could be cancelled by it would go on watching it, and panic.
		result, err := handle(context.WithoutCancel(ctx), request)
		if !isCall && errors.Is(err, jsonrpc2.ErrMethodNotFound) {
			return nil, nil // An error for a notification would end the connection.
		}
		return result, err
	}
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	if can := params.Capabilities.TextDocument; can != nil && can.Hover != nil && slices.Contains(can.Hover.ContentFormat, protocol.MarkupKindMarkdown) {
		s.markup = protocol.MarkupKindMarkdown
	}
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: serverName},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync:           &protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull)},
			CompletionProvider:         &protocol.CompletionOptions{},
			HoverProvider:              protocol.Boolean(true),
			DefinitionProvider:         protocol.Boolean(true),
			DocumentFormattingProvider: protocol.Boolean(true),
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	if !s.shutDown {
		s.exit(ErrNoShutdown)
	}
	s.exit(nil)
	return nil
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.edit(params.TextDocument.URI, params.TextDocument.Version, params.TextDocument.Text)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	for _, change := range params.ContentChanges {
		whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument)
		if !ok {
			return errors.New("the editor sent part of a document, and the server asked for whole ones")
		}
		s.edit(params.TextDocument.URI, params.TextDocument.Version, whole.Text)
	}
	return nil
}

func (s *server) edit(at uri.URI, version int32, content string) {
	at = uri.URI(strings.Clone(string(at))) // A message's strings may not outlive its handler.
	if s.open[at] == nil {
		s.open[at] = &checker{client: s.client, catalogs: s.catalogs}
	}
	s.open[at].start(s.serving, &document{uri: at, path: at.FsPath(), version: version, text: newText([]byte(content))})
}

func (s *server) DidClose(ctx context.Context, params *protocol.DidCloseTextDocumentParams) error {
	at := params.TextDocument.URI
	if c := s.open[at]; c != nil {
		c.stop()
		delete(s.open, at)
	}
	return s.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: at, Diagnostics: []protocol.Diagnostic{}})
}

// detach returns a document as it is now, and lets the connection go on to later messages.
func (s *server) detach(ctx context.Context, id protocol.TextDocumentIdentifier) (*document, error) {
	c := s.open[id.URI]
	if c == nil {
		return nil, fmt.Errorf("%w: %s is not open", jsonrpc2.ErrInvalidParams, id.URI)
	}
	doc := c.newest
	jsonrpc2.Async(ctx)
	return doc, nil
}
