package lsp

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const header = "trace \"t\"\nmodel producer\n"

// editor is a client that edits one file.
type editor struct {
	protocol.UnimplementedClient
	t         testing.TB
	server    protocol.Server
	conn      jsonrpc2.Conn
	served    chan error
	published chan *protocol.PublishDiagnosticsParams
	dir       string
	id        protocol.TextDocumentIdentifier
	version   int32
	text      string
}

func newEditor(t testing.TB, formats ...protocol.MarkupKind) *editor {
	e := &editor{t: t, dir: filepath.Join(t.TempDir(), "a é#"), served: make(chan error, 1), published: make(chan *protocol.PublishDiagnosticsParams, 1000)}
	e.check(os.Mkdir(e.dir, 0o777))
	e.id.URI = uri.File(filepath.Join(e.dir, "main.trace"))
	near, far := net.Pipe()
	go func() { e.served <- Serve(t.Context(), far) }()
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	e.conn.Go(t.Context(), protocol.ClientHandler(e, jsonrpc2.MethodNotFoundHandler))
	t.Cleanup(func() { _ = e.conn.Close() })
	e.server = protocol.ServerDispatcher(e.conn)
	_, err := e.server.Initialize(t.Context(), &protocol.InitializeParams{Capabilities: protocol.ClientCapabilities{
		TextDocument: &protocol.TextDocumentClientCapabilities{Hover: &protocol.HoverClientCapabilities{ContentFormat: formats}},
	}})
	e.check(err)
	e.check(e.server.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: e.id.URI}}))
	return e
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.published <- params
	return nil
}

func (e *editor) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) save(name, content string) {
	e.check(os.WriteFile(filepath.Join(e.dir, name), []byte(content), 0o666))
}

// write replaces the text, and returns the position of the ‸ in it.
func (e *editor) write(marked string) protocol.TextDocumentPositionParams {
	before, after, _ := strings.Cut(marked, "‸")
	e.version, e.text = e.version+1, before+after
	e.check(e.server.DidChange(e.t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id, Version: e.version},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: e.text}},
	}))
	column := len(utf16.Encode([]rune(before[strings.LastIndexByte(before, '\n')+1:])))
	return protocol.TextDocumentPositionParams{TextDocument: e.id, Position: protocol.Position{Line: uint32(strings.Count(before, "\n")), Character: uint32(column)}}
}

func (e *editor) next() *protocol.PublishDiagnosticsParams {
	e.t.Helper()
	select {
	case params := <-e.published:
		return params
	case <-time.After(time.Minute):
		e.t.Fatal("no diagnostics arrived")
		return nil
	}
}

// diagnostics waits for those of the newest text.
func (e *editor) diagnostics() []protocol.Diagnostic {
	e.t.Helper()
	for {
		if params := e.next(); params.Version == protocol.NewOptional(e.version) {
			return params.Diagnostics
		}
	}
}

func (e *editor) hover(marked string) string {
	hover, err := e.server.Hover(e.t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.write(marked)})
	if e.check(err); hover == nil || hover.Contents == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

// covered returns the text in a range on one line.
func covered(text string, at protocol.Range) string {
	line := utf16.Encode([]rune(strings.Split(text, "\n")[at.Start.Line]))
	return string(utf16.Decode(line[at.Start.Character:at.End.Character]))
}

func wantParts(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if absent, ok := strings.CutPrefix(part, "!"); ok == strings.Contains(got, absent) {
			t.Errorf("want %q in:\n%s", part, got)
		}
	}
}
