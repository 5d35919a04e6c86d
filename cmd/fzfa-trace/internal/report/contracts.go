package report

import (
	"fmt"
	"io"
	"strings"

	"fzfa-trace/dsl/catalog"
	"fzfa-trace/grammar/diag"
)

// Contracts writes what the catalog says of some contracts. It gives no status: only qualify can.
func Contracts(w io.Writer, cat *catalog.Catalog, contracts []*catalog.Contract) {
	for i, contract := range contracts {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "%s  %s\n", good(contract.ID), diag.Harmless(contract.Title))
		rows := func(heading string, items ...string) {
			for _, item := range items {
				fmt.Fprintf(w, "  %-9s %s\n", heading, diag.Harmless(oneLine(item)))
				heading = ""
			}
		}
		rows("promise", contract.Promise)
		if contract.Witness.Path == "" {
			rows("witness", "none: nothing tests this contract yet")
		} else {
			rows("witness", contract.Witness.Shown())
		}
		rows("oracles", oracleRows(cat, contract)...)
		if len(contract.Reach) > 0 {
			rows("reach", strings.ReplaceAll(strings.Trim(fmt.Sprint(contract.Reach), "[]"), " ", ", "))
		}
		rows("nearby", contract.Nearby...)
		rows("evidence", contract.Evidence...)
		for _, gap := range cat.Gaps {
			if gap.Contract == contract {
				rows("known gap", strings.TrimSuffix(gap.Name+": "+gap.Harm, ": "))
			}
		}
		rows("open", contract.Open...)
	}
}

func oracleRows(cat *catalog.Catalog, contract *catalog.Contract) []string {
	var rows []string
	for _, oracle := range contract.Oracles {
		defects := 0
		for _, defect := range cat.Defects {
			if defect.CaughtBy == oracle {
				defects++
			}
		}
		checks := oracle.Compare
		if len(oracle.Rules) > 0 {
			checks = append([]string{Plural(len(oracle.Rules), "rule")}, checks...)
		}
		if len(oracle.Asserts) > 0 {
			checks = append([]string{Plural(len(oracle.Asserts), "assert")}, checks...)
		}
		rows = append(rows, fmt.Sprintf("%s: %s (%s)", oracle.Name, strings.Join(checks, ", "), Plural(defects, "defect")))
	}
	return rows
}
