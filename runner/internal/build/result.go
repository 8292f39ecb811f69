package build

import (
	"fmt"
	"time"

	"github.com/wqrun/wqrun/runner/internal/check"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/source"
)

// Status is what became of a node.
type Status string

// Blocked means that a parent failed. Stale means not selected, and out of date or never built.
const (
	Built     Status = "built"
	Unchanged Status = "unchanged"
	Failed    Status = "failed"
	Blocked   Status = "blocked"
	Stale     Status = "stale"
)

// NodeResult is what became of a node.
type NodeResult struct {
	Node   *graph.Node
	Status Status
	// IsStale means out of date or never built. A node that was built on a stale parent is stale too.
	IsStale bool
	// Rows is -1 where there is no count, as for a view.
	Rows     int64
	Duration time.Duration
	Err      error
}

// TestResult is what a test found, in this run or, if nothing it reads has changed, in an earlier one.
type TestResult struct {
	check.Result
	IsReused bool
}

// Summary is a model that the project wants shown after a build.
type Summary struct {
	Title   string
	Rows    output.Rows
	Omitted int64
}

// Result is what a build or a test run did.
type Result struct {
	Database  string
	StartedAt time.Time
	// BuildID is the build that the database holds now, or 0.
	BuildID     int
	IsPublished bool
	IsDemo      bool
	// FailedDatabase is where a failed candidate was kept.
	FailedDatabase string

	Migrations []string
	Inputs     []*source.Input
	Dropped    []string
	Nodes      []NodeResult
	Tests      []TestResult
	Summaries  []Summary
	// Notes are for the user to read; they fail nothing.
	Notes []string
}

func (r *Result) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Event is a node or a test that has finished, or the name of one that has started.
type Event struct {
	Done, Total int
	Started     string
	Node        *NodeResult
	Test        *TestResult
}
