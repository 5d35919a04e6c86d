package lsp

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// TestLifecycle sends each body as it is. Where an answer is due, it must be the next thing that the server sends.
func TestLifecycle(t *testing.T) {
	const document = `"textDocument":{"uri":"untitled:t","version":1,"languageId":"","text":"trace \"t\"\nmodel producer\nstop\n"}`
	message := func(members string) string { return `{"jsonrpc":"2.0",` + members + `}` }
	open := message(`"method":"textDocument/didOpen","params":{` + document + `}`)
	format := message(`"id":1,"method":"textDocument/formatting","params":{` + document + `,"options":{"tabSize":2,"insertSpaces":true}}`)
	initialize := message(`"id":"a","method":"initialize","params":{"processId":null,"rootUri":null,"capabilities":{}}`)

	near, far := net.Pipe()
	defer near.Close() //nolint:errcheck // a pipe's Close cannot fail
	_ = near.SetDeadline(time.Now().Add(time.Minute))
	served := make(chan error, 1)
	go func() { served <- Serve(t.Context(), far) }()
	answers := jsonrpc2.NewStream(near).(frames)
	for _, step := range []struct{ send, want string }{
		{format, "1 error -32002"},
		{open, ""},
		{message(`"id":2,"method":"initialize"`), "2 error -32602"},
		{initialize, `"a" result`},
		{initialize, `"a" error -32600`},
		{format, "1 error -32602"},
		{message(`"method":"initialized"`), ""},
		{message(`"method":"$/unheardOf"`), ""},
		{message(`"method":"shutdown"`), ""},
		{message(`"method":"textDocument/didOpen"`), "window/logMessage"},
		{message(`"method":"textDocument/didOpen","params":null`), "window/logMessage"},
		{message(`"method":"textDocument/didChange","params":{` + document + `}`), "window/logMessage"},
		{message(`"method":"$/cancelRequest","params":[]`), "window/logMessage"},
		{message(`"method":"$/cancelRequest","params":{"id":99}`), ""},
		{message(`"id":99,"result":null`), ""},
		{"not JSON", "null error -32700"},
		{message(`"id":3,"method":"shutdown","params":{]`), "null error -32700"},
		{"[]", "null error -32600"},
		{"7", "null error -32600"},
		{"{}", "null error -32600"},
		{message(`"id":4,"method":"$/unheardOf"`), "4 error -32601"},
		{message(`"id":5,"method":"exit"`), "5 error -32601"},
		{message(`"id":6,"method":"textDocument/hover","params":{"position":"x"}`), "6 error -32602"},
		{open, "textDocument/publishDiagnostics"},
		{format, "1 result"},
		{message(`"id":7,"method":"shutdown"`), "7 result"},
		{open, ""},
		{format, "1 error -32600"},
		{message(`"id":8,"method":"shutdown"`), "8 error -32600"},
		{message(`"method":"exit"`), ""},
	} {
		if _, err := fmt.Fprintf(near, "Content-Length: %d\r\n\r\n%s", len(step.send), step.send); err != nil {
			t.Fatalf("%s: %v", step.send, err)
		}
		if step.want == "" {
			continue
		}
		var answer struct {
			ID, Result json.RawMessage
			Method     string
			Error      *struct{ Code int }
		}
		body, _, err := answers.ReadFrame(t.Context())
		if err := errors.Join(err, json.Unmarshal(body, &answer)); err != nil {
			t.Fatalf("%s: %v", step.send, err)
		}
		got := answer.Method
		if answer.Error != nil {
			got = fmt.Sprintf("%s error %d", answer.ID, answer.Error.Code)
		} else if answer.Result != nil {
			got = fmt.Sprintf("%s result", answer.ID)
		}
		if got != step.want {
			t.Fatalf("%s: got %s, want %s", step.send, body, step.want)
		}
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}

func TestRangedChanges(t *testing.T) {
	e := newEditor(t)
	e.write("trace \"😀\"\r\nmodel producer\r\nstpo\r\n")
	change := func(line, from, toLine, to uint32, text string) protocol.TextDocumentContentChangeEvent {
		return &protocol.TextDocumentContentChangePartial{Text: text, Range: protocol.Range{
			Start: protocol.Position{Line: line, Character: from}, End: protocol.Position{Line: toLine, Character: to},
		}}
	}
	// Each range is in the text that the one before it left.
	e.check(e.server.DidChange(t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument: protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.id, Version: 2},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{
			change(0, 9, 0, 9, "!"), change(2, 0, 2, 0, "fetch   \"a\"\r\n"), change(3, 2, 3, 99, "op"), change(0, 0, 0, 0, "# c\r\n"),
		},
	}))
	edits, err := e.server.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: e.id})
	e.check(err)
	if got, want := strings.ReplaceAll(edits[0].NewText, "\r", ""), "# c\ntrace \"😀!\"\nmodel producer\nfetch \"a\"\nstop\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
