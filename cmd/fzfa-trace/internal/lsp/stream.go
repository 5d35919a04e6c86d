package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"go.lsp.dev/jsonrpc2"
)

// frames is what jsonrpc2's stream can do besides.
type frames interface {
	ReadFrame(context.Context) ([]byte, int64, error)
}

// stream answers a body that is not a message, on which jsonrpc2 would end the connection.
type stream struct{ jsonrpc2.Stream }

func newStream(conn io.ReadWriteCloser) stream { return stream{jsonrpc2.NewStream(conn)} }

func (s stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, size, err := s.Stream.(frames).ReadFrame(ctx)
		if err != nil {
			return nil, 0, err
		}
		problem := jsonrpc2.ErrParse
		if json.Valid(body) {
			// The next frame is read into the same bytes.
			message, err := jsonrpc2.DecodeMessage(bytes.Clone(body))
			if err == nil {
				return message, size, nil
			}
			problem = jsonrpc2.ErrInvalidRequest
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, problem)); err != nil {
			return nil, 0, err
		}
	}
}
