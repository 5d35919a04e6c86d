package report

import "io"

// Write writes the report in a format. Verbose only concerns the text format.
func Write(w io.Writer, r *Report, format string, verbose bool) error {
	return Text(w, r, verbose)
}
