package build

import (
	"context"
	"errors"

	"github.com/wqrun/wqrun/runner/internal/diff"
)

// compare ends a dry run: it finds what publishing the copy would change.
func (w work) compare(ctx context.Context, hasDatabase bool) (err error) {
	published := ""
	if hasDatabase {
		published = w.options.Engine.Path
	}
	comparison, err := diff.Against(ctx, w.db, published)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, comparison.Close()) }()
	w.result.Diff, err = comparison.Report(ctx, diff.Options{Examples: diff.DefaultExamples})
	return err
}
