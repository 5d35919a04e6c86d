package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"fzfa-trace/cmd/fzfa-trace/internal/report"
	"fzfa-trace/interp"
	"fzfa-trace/interp/qualify"
	"fzfa-trace/interp/search"
	"fzfa-trace/models"
)

type fuzzCommand struct {
	Model []string `placeholder:"M" help:"Some of the models that doc lists. Default: all that run in batch."`
	Seeding
	Cases *int          `env:"FZFA_FUZZ_CASES" placeholder:"N" help:"How many cases for each model. Default: 5000, or no limit with --for."`
	For   time.Duration `placeholder:"TIME" help:"Stop after this time, such as 60s."`
	Shard shard         `placeholder:"K/N" help:"Run only the K-th of N equal parts of the campaign."`
	Live  bool          `help:"Replay each chooser case in a real terminal too."`
	Keeping
}

const defaultCases = 5000

// shard is the value of --shard.
type shard struct{ index, count int }

// UnmarshalText is called by kong.
func (s *shard) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text)+"\n", "%d/%d\n", &s.index, &s.count)
	if err != nil || s.index < 1 || s.index > s.count || s.count > 1_000_000 {
		return errors.New("write K/N, with K from 1 to N, such as 2/4")
	}
	return nil
}

func (c *fuzzCommand) campaign(chosen []*models.Model) (*search.Campaign, error) {
	campaign := &search.Campaign{
		Models: chosen, Seed: c.Seed, Cases: defaultCases, Steps: c.Steps, Budget: c.For, Shard: c.Shard.index, Shards: c.Shard.count,
	}
	if c.Cases != nil {
		campaign.Cases = *c.Cases
	}
	if err := c.check(campaign.Cases); err != nil {
		return nil, err
	}
	if c.For < 0 {
		return nil, errors.New("--for cannot be negative")
	}
	if c.Cases == nil && c.For > 0 {
		campaign.Cases = 0
	}
	if campaign.Share() == 0 {
		return nil, fmt.Errorf("shard %d/%d of %s has none to run. Ask for more cases or fewer shards",
			c.Shard.index, c.Shard.count, report.Plural(campaign.Cases, "case"))
	}
	return campaign, nil
}

func (c *fuzzCommand) Run(ctx context.Context, shared *Shared) error {
	h, chosen, err := chooseModels(c.Model)
	if err != nil {
		return err
	}
	campaign, err := c.campaign(chosen)
	if err != nil {
		return err
	}
	session, err := shared.openSearch(ctx, "fuzz", h)
	if err != nil {
		return err
	}
	defer session.close()
	r := session.report
	r.Whole = true
	session.omitModels(campaign.Models)
	qualifier := qualify.Qualifier{Runner: session.Runner, Models: campaign.Models, Witness: session.loader.Witness}
	r.Unproven, r.Unwatched = qualifier.Unproven(), qualifier.Unwatched()
	if r.SelfTest, err = qualifier.SelfTest(ctx); err != nil {
		return subjectError(err)
	}
	total := 0
	if campaign.Cases > 0 {
		total = campaign.Share() * len(campaign.Models)
	}
	bar := newProgress("cases", total)
	campaign.Progress = bar.add
	if c.Live {
		session.goLive(interp.LiveToo)
	}
	r.Campaign, err = campaign.Run(ctx, session.Runner)
	if bar.done(); err != nil {
		return subjectError(err)
	}
	switch {
	case ctx.Err() != nil:
		r.SelfTest = slices.DeleteFunc(r.SelfTest, (*qualify.DefectOutcome).Fails)
	case len(r.Campaign.Findings()) == 0:
		if err := qualifier.Pursue(ctx, r.SelfTest); err != nil {
			return subjectError(err)
		}
	}
	if err := c.keep(ctx, session, r.Campaign, generatedOrigin(r.Campaign)); err != nil {
		return err
	}
	return shared.finish(r)
}

// generatedOrigin says how to make a finding's case again.
func generatedOrigin(summary *search.Summary) func(*search.Finding) (name, comment string) {
	return func(f *search.Finding) (string, string) {
		return fmt.Sprintf("seed-%d", summary.Seed), fmt.Sprintf("Found in: fzfa-trace gen --model %s --seed %d --steps %d --case %d",
			f.Trial.Plan.Trace.Model.Name, summary.Seed, summary.Steps, f.Case)
	}
}
