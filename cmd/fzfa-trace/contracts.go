package main

import (
	"fmt"
	"os"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/dsl/catalog"
	"fzfa-trace/grammar/diag"
	"fzfa-trace/interp"
	"fzfa-trace/interp/suite"
)

type contractsCommand struct {
	ID string `arg:"" optional:"" help:"Print only this contract."`
}

func (c *contractsCommand) Run() error {
	cat, err := suite.NewLoader().Catalog()
	if err != nil {
		return err
	}
	contracts := cat.Contracts
	if c.ID != "" {
		if contracts = []*catalog.Contract{cat.Contract(c.ID)}; contracts[0] == nil {
			return fmt.Errorf("unknown contract %q. %s", c.ID, diag.Suggest(c.ID, interp.ContractIDs(cat)))
		}
	}
	report.Contracts(os.Stdout, cat, contracts)
	return nil
}
