package report

import (
	"bufio"
	"cmp"
	"embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"fzfa-trace/interp"
	"fzfa-trace/models"
)

//go:embed page.html page.css
var pageFiles embed.FS

var lanes = []models.Lane{models.FrontendLane, models.SourceLane, models.ProducerLane, models.TimerLane}

var headings = map[kind]string{
	commandKind: "Notes", traceKind: "Traces", campaignKind: "Campaigns", gapKind: "Gaps that a search met", defectKind: "Defects",
	variantKind: "Variants", oracleKind: "Oracles", eventKind: "Events", mutantKind: "Mutants", functionKind: "Functions",
}

// page is a document in the order in which it is read.
type page struct {
	*document
	// Groups has the checks that belong to no cause.
	Groups []*group
}

type group struct {
	Heading string
	Checks  []*check
}

// fold is a check that the page shows open or closed.
type fold struct {
	*check
	Open bool
}

func writeHTML(w io.Writer, d *document) error {
	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"shown": shown, "visible": visible, "lines": visibleLines, "wires": wires, "lanes": func() []models.Lane { return lanes },
		"flowing": flowing, "split": strings.Split, "rows": rows, "clipped": clipped,
		"open": func(c *check) fold { return fold{c, true} }, "closed": func(c *check) fold { return fold{c, false} },
	}).ParseFS(pageFiles, "page.*")
	if err != nil {
		return err
	}
	p := page{document: d}
	for _, c := range d.byUrgency() {
		if c.Status == interp.Failed && !c.explained {
			continue
		}
		at := slices.IndexFunc(p.Groups, func(g *group) bool { return g.Heading == headings[c.Kind] })
		if at < 0 {
			at, p.Groups = len(p.Groups), append(p.Groups, &group{Heading: headings[c.Kind]})
		}
		p.Groups[at].Checks = append(p.Groups[at].Checks, c)
	}
	out := bufio.NewWriter(w)
	return cmp.Or(layout.Execute(out, p), out.Flush())
}

// flowing puts changes in one run of text, in which a line does not break after a field's name.
func flowing(changes []string) string {
	joined := make([]string, len(changes))
	for i, change := range changes {
		joined[i] = strings.Replace(visible(change), " ", "\u00a0", 1)
	}
	return strings.Join(joined, "\u00a0· ")
}

// row is a step as the page draws it.
type row struct {
	*moment
	// Ending has the steps that end with this one, innermost first. Their verdicts are drawn under it,
	// so that a failure follows the steps inside the call that failed.
	Ending []*moment
}

func rows(t *timeline) []row {
	var all []row
	var open []*moment
	steps := t.Rows()
	for i, m := range steps {
		r := row{moment: m}
		for open = append(open, m); len(open) > 0 && (i+1 == len(steps) || steps[i+1].Depth <= open[len(open)-1].Depth); {
			r.Ending, open = append(r.Ending, open[len(open)-1]), open[:len(open)-1]
		}
		all = append(all, r)
	}
	return all
}

// wire is an arrow as page.css draws it: out of one step, down the margin of a lane, and into another.
type wire struct {
	arrow
	// Top and Bottom are lines of the timeline's grid.
	Top, Bottom int
	// Lane is the leftmost of the two steps' lanes. Out and In count the lanes from there to each step.
	Lane, Out, In int
	// Track keeps wires that overlap apart.
	Track int
}

// tracks is how many wires fit side by side in a lane's margin.
const tracks = 4

func wires(t *timeline) []wire {
	gridRow := map[int]int{}
	for i, m := range t.Rows() {
		gridRow[m.row] = i + 1
	}
	// The settle and the teardown stand in the first lane.
	laneOf := func(step int) int { return max(0, slices.Index(lanes, t.Steps[step].Lane)) }
	var all []wire
	last := make([][tracks]arrow, len(lanes))
	for _, a := range slices.SortedStableFunc(slices.Values(t.Arrows), func(a, b arrow) int { return a.To - b.To }) {
		from, to := laneOf(a.From), laneOf(a.To)
		lane := min(from, to)
		track := slices.IndexFunc(last[lane][:], func(other arrow) bool { return other.To < a.From || other.From == a.From })
		if track < 0 {
			track = tracks - 1
		}
		last[lane][track] = a
		all = append(all, wire{arrow: a, Top: gridRow[a.From], Bottom: gridRow[a.To], Lane: lane, Out: from - lane, In: to - lane, Track: track})
	}
	return all
}
