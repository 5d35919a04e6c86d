package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"fzfa-trace/grammar/diag"
)

// diagnose returns what check reports, and what the models say of each expect.
func (o *outline) diagnose(ctx context.Context, checked hcl.Diagnostics) []protocol.Diagnostic {
	diags := []protocol.Diagnostic{}
	for _, d := range checked {
		diags = append(diags, o.convert(d))
	}
	for _, trace := range o.file.Traces {
		if !trace.Broken {
			diags = append(diags, o.diagnoseExpects(ctx, trace)...)
		}
	}
	return diags
}

func (o *outline) convert(d *hcl.Diagnostic) protocol.Diagnostic {
	severity := protocol.DiagnosticSeverityError
	if d.Severity == hcl.DiagWarning {
		severity = protocol.DiagnosticSeverityWarning
	}
	message := strings.TrimSpace(d.Summary + ". " + d.Detail)
	switch {
	case d.Subject == nil:
		return o.diagnostic(severity, o.contractLine(), message)
	case d.Subject.Filename == o.path:
		return o.diagnostic(severity, o.rangeOf(*d.Subject), message)
	default:
		return o.relayed(severity, o.standIn(d), *d.Subject, message)
	}
}

func (o *outline) diagnostic(severity protocol.DiagnosticSeverity, at protocol.Range, message string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: at, Severity: severity, Source: protocol.NewOptional(serverName),
		Message: protocol.String(oneLine(strings.ReplaceAll(message, filepath.Dir(o.path)+"/", ""))),
	}
}

// relayed shows at one place what is wrong at another.
func (o *outline) relayed(severity protocol.DiagnosticSeverity, at protocol.Range, cause hcl.Range, message string) protocol.Diagnostic {
	d := o.diagnostic(severity, at, fmt.Sprintf("%s:%d: %s", cause.Filename, cause.Start.Line, message))
	if filepath.IsAbs(cause.Filename) {
		line := protocol.Position{Line: uint32(max(0, cause.Start.Line-1))}
		d.RelatedInformation = []protocol.DiagnosticRelatedInformation{{
			Location: protocol.Location{URI: uri.File(cause.Filename), Range: protocol.Range{Start: line, End: line}},
			Message:  "It is written here.",
		}}
	}
	return d
}

var leadingLine = regexp.MustCompile(`^[1-9][0-9]*`)

// standIn picks the line of the document for an error in another file:
// the one that the error names, else the include that leads there, else the first contract line.
func (o *outline) standIn(d *hcl.Diagnostic) protocol.Range {
	_, after, _ := strings.Cut(d.Detail, " "+o.path+":")
	if line, err := strconv.Atoi(leadingLine.FindString(after)); err == nil {
		return o.between(o.line(line - 1))
	}
	if s := o.includeOf(d.Subject.Filename); s != nil {
		return o.rangeOf(s.Range)
	}
	return o.contractLine()
}

func (o *outline) contractLine() protocol.Range {
	for _, trace := range o.file.Traces {
		if len(trace.Contracts) > 0 {
			return o.between(o.line(trace.Contracts[0].Range.Start.Line - 1))
		}
	}
	return o.between(o.line(0))
}

func oneLine(text string) string { return diag.Harmless(strings.ReplaceAll(text, "\n", " ")) }
