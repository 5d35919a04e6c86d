// Package lsp is the language server for .trace files. It runs the models, and never Emacs.
//
// Edits are taken in the order that they arrive, and each makes a new, immutable document.
// A checker for each open file publishes the diagnostics of its newest text. Requests work on
// the document as it was when they arrived, and wait neither for a checker nor for each other.
package lsp

import (
	"context"
	"errors"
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
	phase    phase
	// serving lasts until exit is called.
	serving context.Context
	exit    context.CancelCauseFunc
}

// Serve talks to one editor until it says exit, the stream ends or ctx is done.
func Serve(ctx context.Context, stream io.ReadWriteCloser) error {
	ctx, exit := context.WithCancelCause(ctx)
	defer exit(nil)
	// protocol.NewServer would handle each message in its own goroutine, so that an edit could overtake another.
	conn := jsonrpc2.NewConn(newStream(stream), jsonrpc2.WithCodec(codec{}))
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

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	if can := params.Capabilities.TextDocument; can != nil && can.Hover != nil && slices.Contains(can.Hover.ContentFormat, protocol.MarkupKindMarkdown) {
		s.markup = protocol.MarkupKindMarkdown
	}
	s.phase = running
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

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	if params.TextDocument.URI == "" {
		return errors.New("it names no document")
	}
	s.edit(params.TextDocument.URI, params.TextDocument.Version, newText([]byte(params.TextDocument.Text)))
	return nil
}

// DidChange takes ranges too, though the server asks for whole documents.
func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	doc, err := s.newest(params.TextDocument.URI)
	if err != nil {
		return err
	}
	edited := doc.text
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			edited = newText([]byte(change.Text))
		case *protocol.TextDocumentContentChangePartial:
			edited = edited.replace(change.Range, change.Text)
		}
	}
	s.edit(doc.uri, params.TextDocument.Version, edited)
	return nil
}

func (s *server) edit(at uri.URI, version int32, content text) {
	at = uri.URI(strings.Clone(string(at))) // A message's strings may not outlive its handler.
	if s.open[at] == nil {
		s.open[at] = &checker{client: s.client, catalogs: s.catalogs}
	}
	s.open[at].start(s.serving, &document{uri: at, path: at.FsPath(), version: version, text: content})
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
	doc, err := s.newest(id.URI)
	if err == nil {
		jsonrpc2.Async(ctx)
	}
	return doc, err
}

func (s *server) newest(at uri.URI) (*document, error) {
	c := s.open[at]
	if c == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%q is not open", string(at))
	}
	return c.newest, nil
}
